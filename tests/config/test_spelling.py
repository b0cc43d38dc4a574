"""A config in the user's own words gives the bytes of the one in lifegif's, or an error whose advice works."""
import json
import random
import re
import shlex
import string

import pytest

from conftest import ROOT, SHARED, needs_shared

ROWS = [".O.", "..O", "OOO"]
BITS = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
CELLS = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]

# What was typed, and what it means.
MEANINGS = [
    ({"width": 24, "height": 16, "seed": 1, "steps": 9}, {"grid": "24x16", "seed": 1, "generations": 9}),
    ({"rows": 10, "columns": 14, "wrap": False}, {"grid": "14x10", "topology": "plane"}),
    ({"width": 14, "rows": 10}, {"grid": "14x10"}),
    ({"width": 300, "height": 200, "rows": 10, "cols": 15}, {"grid": "15x10", "size": "300x200"}),
    ({"width": 12, "height": 12, "grid": 12}, {"grid": 12}),
    ({"grid": [20, 10], "output": {"width": 300}}, {"grid": "20x10", "size": "300x150"}),
    ({"window_width": 200, "window_height": 160, "cell_size": 10},
     {"grid": "20x16", "size": "200x160", "cell_size": 10}),
    ({"grid": {"size": 12, "wrap": False, "show": True, "color": "red"}, "cell": {"size": 9, "shape": "circle"}},
     {"grid": 12, "topology": "plane", "gridlines": True, "colors": {"grid": "red"}, "cell_size": 9,
      "cell_shape": "round"}),
    ({"N": 12, "MAX_NUMBER_OF_STEPS": 5, "cell-size-px": 3}, {"grid": 12, "generations": 5, "cell_size": 3}),
    ({"grid": 12, "frames": 5, "step": 3}, {"grid": 12, "generations": 15, "step": 3}),
    *[({"pattern": "toad", word: value}, {"pattern": "toad", "fps": 5}) for word, value in [
        ("delay", 200), ("delay", 0.2), ("delay", "200ms"), ("delay", "0.2s"), ("interval_s", 0.2), ("speed_ms", 200),
        ("frameDurationMs", 200), ("duration_ms", 200), ("speed", 5), ("frames_per_second", 5)]],
    ({"pattern": "toad", "delay_seconds": 1}, {"pattern": "toad", "fps": 1}),
    ({"pattern": "toad", "duration_ms": 3000, "loop": False}, {"pattern": "toad", "duration": 3, "plays": 1}),
    ({"pattern": "toad", "initial_delay": 500, "end_pause": 2}, {"pattern": "toad", "hold": [0.5, 2]}),
    *[({"pattern": "toad", "live_color": color}, {"pattern": "toad", "colors": {"alive": "#ff8000"}})
      for color in [[255, 128, 0], [1.0, 0.5, 0.0], {"r": 255, "g": 128, "b": 0}, "rgb(255, 128, 0)", "ff8000",
                    [255, 128, 0, 255]]],
    ({"pattern": "toad", "colors": ["navy", [255, 0, 0]]}, {"pattern": "toad", "colors": {"states": ["navy", "red"]}}),
    ({"pattern": "toad", "theme": {"bg": "navy", "cell": "red"}},
     {"pattern": "toad", "colors": {"dead": "navy", "alive": "red"}}),
    ({"pattern": "toad", "style": "light"}, {"pattern": "toad", "theme": "paper"}),
    ({"pattern": "toad", "cmap": "binary"}, {"pattern": "toad", "theme": "paper"}),
    ({"pattern": "toad", "show_generation": True, "show_population": True},
     {"pattern": "toad", "label": "generation {generation}, population {population}"}),
    ({"grid": 12, "alive_probability": "30%"}, {"grid": 12, "density": 0.3}),
    ({"grid": 12, "seed": {"type": "random", "value": 4, "density": 20}}, {"grid": 12, "seed": 4, "density": 0.2}),
    ({"grid": 12, "rules": {"born": [3, 6], "survive": "23"}, "neighborhood": "Moore"},
     {"grid": 12, "rule": "B36/S23"}),
    ({"pattern": "o!", "rule": 30, "ticks": 8}, {"pattern": "o!", "rule": "W30", "generations": 8}),
    ({"grid": 12, "seed": "glider", "boundary": "dead"}, {"grid": 12, "pattern": "glider", "topology": "plane"}),
    ({"grid": 12, "pattern": "glider", "position": {"row": 2, "col": 5}, "rotation": -90},
     {"grid": 12, "pattern": {"name": "glider", "at": [5, 2], "rotate": 270}}),
    ({"grid": 12, "pattern": {"type": "preset", "name": "glider", "position": "center", "steps": 4}},
     {"grid": 12, "pattern": "glider", "generations": 4}),
    ({"grid": 20, "patterns": [{"type": "lwss", "row": 1, "col": 2, "flip": "horizontal"},
                               {"name": "Mine", "cells": CELLS, "offset": {"x": 9, "y": 9}, "flip_y": True}]},
     {"grid": 20, "pattern": [{"name": "lwss", "at": [2, 1], "flip": "x"}, {"rows": ROWS, "at": [9, 9], "flip": "y"}]}),
    ({"grid": 12, "live_cells": [[x + 4, y + 1] for x, y in CELLS]},
     {"grid": 12, "pattern": {"rows": ROWS, "at": [4, 1]}}),
    *[({word: board, "size_cells": 9}, {"grid": 9, "pattern": ROWS}) for word, board in [
        ("board", BITS), ("grid", [[bool(bit) for bit in row] for row in BITS]), ("initial_state", ROWS),
        ("shape", "\n".join(ROWS)), ("cells", BITS), ("pattern", "{{0, 1, 0}, {0, 0, 1}, {1, 1, 1}}")]],
    *[({word: cells, "grid": 9}, {"grid": 9, "pattern": {"rows": ROWS, "at": [0, 0]}}) for word, cells in [
        ("pattern", [{"x": x, "y": y} for x, y in CELLS]), ("alive", CELLS),
        ("pattern", str({tuple(cell) for cell in CELLS}))]],
    ({"board": [row + [0, 0] for row in BITS] + [[0] * 5] * 2, "wrap": True},
     {"grid": 5, "topology": "torus", "pattern": {"rows": ROWS, "at": [0, 0]}}),
    ({"panels": [{"preset": "toad", "caption": "a"}, {"preset": "beacon", "caption": "b"}], "scale": 5},
     {"panels": [{"pattern": "toad", "label": "a"}, {"pattern": "beacon", "label": "b"}], "cell_size": 5}),
    ({"pattern": "toad", "notes": [{"Text": "a", "position": {"x": 1, "y": 1}, "colour": [255, 0, 0], "_why": 1}]},
     {"pattern": "toad", "notes": [{"text": "a", "at": [1, 1], "color": "red"}]}),
]


def gif_of(lifegif, config, *flags):
    return lifegif(lifegif.write("a.json", json.dumps(config, indent=1)), *flags, "-o", "-")


def check_printed(lifegif, words, picture):
    """--print-config gives the same picture with no note, and fits the schema."""
    printed = json.loads(lifegif(*words, "--print-config").stdout)
    again = gif_of(lifegif, printed)
    assert again.stdout == picture and "note" not in again.error, printed
    jsonschema = pytest.importorskip("jsonschema")
    schema = json.loads(lifegif("schema").stdout)
    jsonschema.validators.validator_for(schema)(schema).validate(printed)


@pytest.mark.parametrize("typed, meant", MEANINGS, ids=lambda config: json.dumps(config)[:70])
def test_a_guess_gives_what_it_means(lifegif, typed, meant):
    wanted, guessed = gif_of(lifegif, meant), gif_of(lifegif, typed)
    assert guessed.stdout == wanted.stdout
    assert "note" not in wanted.error and "warning" not in guessed.error
    check_printed(lifegif, ["a.json"], wanted.stdout)


def test_one_note_lists_what_was_translated(lifegif):
    lifegif.write("life.json", {"width": 60, "height": 40, "pattern": "glider", "steps": 100,
                                "render": {"delay": 50, "alive_color": [0, 255, 0]}, "author": "A", "_x": 1})
    assert lifegif("life.json").error.splitlines()[:-1] == [
        "lifegif: note: life.json: read width and height as grid, steps as generations, delay as fps and alive_color "
        "as colors; --print-config shows the result"]
    assert lifegif("life.json", "-q").error == ""


def test_a_name_is_a_remark_but_one_of_a_pattern_gets_a_warning(lifegif):
    assert "warning" not in gif_of(lifegif, {"name": "Mine", "grid": 8}).error
    assert '"pattern": "glider"' in gif_of(lifegif, {"name": "glider", "grid": 8}).error


@pytest.mark.parametrize("typed, meant", [
    ("--config a.json", "a.json"), ("render a.json", "a.json"),
    ("glider --bg white --fg 255,0,0", """glider --colors '{"dead": "white", "alive": "red"}'"""),
    ("--transparent glider", """glider --colors '{"dead": "transparent"}'"""),
    ("random --width 30 --height 20 --frames 10 --no-wrap", "random --grid 30x20 --generations 10 --topology plane"),
    ("toad --no-loop --delay=50 --show-grid", "toad --plays 1 --fps 20 --gridlines"),
    ("--shape glider --rows 9 --columns 12", "glider --grid 12x9"),
    ("a.json --width 300 --height 200", "a.json --size 300x200"),
    ("a.json --width 30 --height 20", "a.json --grid 30x20"),
    ("--pattern '{(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}'", "glider")])
def test_flags_go_through_the_same_table(lifegif, typed, meant):
    lifegif.write("a.json", {"grid": 12})
    picture = lifegif(*shlex.split(meant), "-o", "-").stdout
    assert lifegif(*shlex.split(typed), "-o", "-").stdout == picture
    check_printed(lifegif, shlex.split(typed), picture)


@pytest.mark.parametrize("is_there", [False, True])
def test_a_bare_output_is_told_to_get_its_flag_and_nothing_is_written(lifegif, is_there):
    lifegif.write("a.json", {"grid": 12})
    if is_there:
        lifegif.write("out.gif", "mine")
    assert "put -o before it" in lifegif("a.json", "out.gif", status=2).error
    assert [path.read_text() for path in lifegif.folder.glob("*.gif")] == ["mine"] * is_there


@pytest.mark.parametrize("content", [
    CELLS, CELLS + CELLS[-1:], ROWS, [{"x": x, "y": y} for x, y in CELLS], {"alive": CELLS},
    str({tuple(cell) for cell in CELLS}), "{{0, 1, 0}, {0, 0, 1}, {1, 1, 1}};\n"], ids=str)
def test_a_board_is_a_pattern_wherever_it_stands(lifegif, content):
    lifegif.write("board.json", content if isinstance(content, str) else json.dumps(content))
    assert lifegif.info("board.json")["apgcode"] == "xq4_153"


def test_a_repeated_pair_is_a_row_where_the_rule_has_such_states(lifegif):
    assert lifegif.info("--pattern", [[2, 1], [2, 1]], "--rule", "/2/3", "--no-search")["population"] == 4


def test_a_list_of_apgcodes_is_split(lifegif):
    lifegif.write("codes.txt", "xp2_7\n\nxp2_7e\nxp2_318c\n")
    found = [each["apgcode"] for each in lifegif.lines("info", "codes.txt", "--split")]
    assert found == ["xp2_7", "xp2_7e", "xp2_318c"]


def test_a_sweep_takes_other_words_and_names_its_files_as_they_were_typed(lifegif):
    lifegif.write("a.json", {"pattern": "toad", "each": {"theme": ["dark", "light"], "delay": [100, 200]},
                             "output": "{theme}-{fps}.gif"})
    lifegif("a.json")
    wanted = lifegif("toad", "--theme", "paper", "--fps", 5, "-o", "-").stdout
    assert (lifegif.folder / "light-5.gif").read_bytes() == wanted


def test_a_printed_config_finds_its_files_and_lets_the_flags_win(lifegif):
    lifegif.write("sub/p.rle", "3o!")
    lifegif.write("sub/look.json", {"scale": 7})
    lifegif.write("sub/b.json", {"style": "look.json", "colors": {"alive": "red"},
                                 "panels": [{"pattern": "p.rle", "theme": "ember"}, {"pattern": "toad"}]})
    words = "sub/b.json", "--theme", "PAPER", "--colors", {"dead": "ivory"}, "--gridlines", "--hold", 1
    printed = json.loads(lifegif(*words, "--print-config").stdout)
    assert gif_of(lifegif, printed).stdout == lifegif(*words, "-o", "-").stdout
    assert not list(lifegif.folder.rglob("*.gif"))


@pytest.mark.parametrize("typed, named", [
    ({"steps": 5, "frames": 6}, ['"steps" and "frames"']), ({"fps": 5, "delay": 100}, ['"fps" and "delay"']),
    ({"grid": 9, "rows": 8, "cols": 8}, ['"grid"', "different values"]),
    ({"seed": 1, "sim": {"seed": 2}}, ["different values"]), ({"noise": 0.1}, ['unknown key "noise"']),
    ({"render": {"glow": 1}}, ['unknown key "glow"']), ({"speed": 200}, ['"fps"']), ({"delay": 0}, ['"fps"']),
    ({"seed": "hello"}, ["whole number"]), ({"border": {"width": 2}}, ['unknown key "width"']),
    ({"neighborhood": "von_neumann"}, ['"neighborhood"']), ({"birth": [3]}, ["survival"]),
    ({"panels": [{}, {}], "rows": 2, "columns": 1}, ["panels or cells"]), ({"col": 3}, ['"col"']),
    ({"veiw": {"width": 9, "height": 9}}, ['"view"']), ({"colrs": {"alive": "red"}}, ['"colors"'])], ids=str)
def test_what_has_no_one_meaning_is_an_error(lifegif, typed, named):
    error = lifegif(lifegif.write("a.json", typed), status=2).error
    assert all(part in error for part in ["a.json: line 1", *named]), error
    assert '"color"' not in error and '"renders"' not in error


def test_a_width_that_is_no_number_is_taken_for_the_grids(lifegif):
    lifegif.write("a.json", '{"width": "n/a", "height": 20}')
    assert 'use "grid"' in lifegif("a.json", status=2).error


@pytest.mark.parametrize("typed, wrong, followed", [
    ({"size": [40, 30], "pattern": "glider"}, ["size"], {"grid": "40x30"}),
    ({"width": 800, "height": 600, "cell_size": 10}, ["width", "height"], {"grid": "80x60"}),
    ({"generatons": 3}, ["generatons"], {"generations": 3}), ({"width": 9, "hieght": 8}, ["hieght"], {"height": 8})])
def test_the_advice_works(lifegif, typed, wrong, followed):
    error = lifegif(lifegif.write("a.json", typed), status=2).error
    assert json.loads("{%s}" % re.search(r'write ("\w+": [^ ]+)', error)[1]) == followed
    rest = {key: value for key, value in typed.items() if key not in wrong}
    assert "warning" not in gif_of(lifegif, rest | followed | {"generations": 3}).error


@pytest.mark.parametrize("pattern", ["glider", "random"])
def test_a_small_size_is_an_icon_once_the_cells_are_given(lifegif, pattern):
    assert '"grid": "infinite"' in lifegif(lifegif.write("a.json", {"size": 128, "pattern": pattern}), status=2).error
    for more in ["--grid", "infinite"], ["--view", "all"], ["--rule", "B3/S23:T16,16"]:
        assert lifegif.frames("a.json", *more).shape[1:3] == (128, 128)
    assert lifegif.frames("a.json", "--size", "129x20").shape[1:3] == (20, 129)


def slips_of(key):
    letters = key.replace("_", "")
    for place in range(len(letters) + 1):
        head, tail = letters[:place], letters[place:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in string.ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]


def test_no_slip_in_a_key_passes_but_for_words_that_people_mean(lifegif):
    keys = [key for key in json.loads(lifegif("schema").stdout)["properties"] if key not in ("$schema", "description")]
    slips = sorted({slip for key in keys for slip in slips_of(key)} - {key.replace("_", "") for key in keys})
    passed = set()
    for value in 2, True, "red", {"width": 9, "height": 9}:
        lifegif.write("a.json", {"pattern": "block", "renders": [{slip: value} for slip in slips]})
        results = lifegif.lines("info", "a.json", "--no-search", status=1)
        passed |= {slip for slip, result in zip(slips, results) if not result.get("error")}
    assert passed == MEANT_SLIPS


MEANT_SLIPS = set("""
    cellside cellsshape cellssize color colorbg colormax colourby colourmap generation gps gridh gridn gridw gridx gridy
    map maxframe maxframeh maxframems maxframew maxnframes name ncolumns neighbours ngenerations nstep outputh outputw
    patterns patternx patterny pseed render renderh renderw rle rules seedp seedx seedy side sizex sizey speed startx
    starty statename steps styleh stylew tps trails xsize ysize""".split())

OTHER_WORDS = {
    "generations": ["steps", "iterations", "num_generations", "max_steps", "n_gens", "ticks", "total_generations"],
    "cell_size": ["scale", "pixel_size", "tile_size", "zoom", "pixels_per_cell", "cell_size_px"],
    "fps": ["frame_rate", "frames_per_second", "target_fps"], "seed": ["random_seed", "rng_seed", "random_state"],
    "density": ["probability", "fill", "initial_density", "alive_chance"], "rule": ["rules", "rule_string"],
    "pattern": ["patterns", "initial_pattern", "initial_state", "preset"],
    "gridlines": ["show_grid", "draw_grid_lines"],
    "grid": ["grid_size", "board_size", "dimensions", "world_size"], "size": ["resolution", "image_size"],
    "theme": ["color_scheme"], "label": ["caption"], "trail": ["trail_length"], "start": ["start_generation", "skip"],
    "step": ["steps_per_frame", "stride"], "title": ["heading"], "font_size": ["text_size"]}
SECTIONS = ["simulation", "render", "settings", "options", "animation", "display", "params", "game"]


def respelled(config, chance):
    def cased(word):
        parts = word.split("_")
        return chance.choice([word, word.upper(), "-".join(parts), parts[0] + "".join(map(str.title, parts[1:])),
                              "".join(chance.choice([letter, letter.upper()]) for letter in word)])

    typed = {}
    for key, value in config.items():
        if key in ("panels", "shots") and isinstance(value, list):
            value = [respelled(entry, chance) for entry in value]
        members = {chance.choice([key, *OTHER_WORDS.get(key, [])]): value}
        if key == "fps" and chance.random() < 0.5:
            members = {"delay_ms": 1000 / value}
        if key == "colors" and "states" not in value and not {"input", "output", "envelope"} & set(value):
            members = {f"{use}_color": color for use, color in value.items()}
        if key == "grid" and re.fullmatch(r"\d+x\d+", str(value)):
            members = dict(zip(chance.choice([("cols", "rows"), ("grid_width", "grid_height")]),
                               map(int, value.split("x"))))
        for word, each in members.items():
            home = typed
            for section in chance.sample(SECTIONS, chance.randrange(3)):
                home = home.setdefault(section, {})
            home[cased(word)] = each
    return typed


REAL = [path for path in sorted(ROOT.glob("configs/**/*.json")) if path.stem not in ("film", "life-in-life")]


@pytest.mark.parametrize("path", REAL, ids=lambda path: str(path.relative_to(ROOT)))
def test_a_real_config_gives_the_same_bytes_in_any_words(lifegif, path):
    config = json.loads(path.read_text())
    config.pop("output", None)
    flags = ["--patterns-dir", path.parent, "--format", "gif"]
    wanted = gif_of(lifegif, config, *flags)
    assert "note" not in wanted.error
    for seed in range(3):
        typed = respelled(config, random.Random(f"{path.name} {seed}"))
        assert gif_of(lifegif, typed, *flags).stdout == wanted.stdout, typed
    check_printed(lifegif, ["a.json", *flags], wanted.stdout)


@needs_shared
def test_the_reference_guesses_work_or_name_what_has_no_meaning(lifegif):
    refused = {"first-05": '"size"', "first-10": '"seed"', "first-14": '"size"', "first-20": '"noise"'}
    for path in sorted((SHARED / "inputs/guesses").glob("*.json")):
        error = lifegif(path, "-q", "-o", "a.gif", status=2 if path.stem in refused else 0).error
        assert len(error.splitlines()) == (path.stem in refused) and refused.get(path.stem, "") in error
