"""Configs and command lines as people guess them. Each works, at once or after the correction in its error."""
import json
import re
import shlex

import pytest

GLIDER = {"rows": [".O.", "..O", "OOO"]}

# What was typed, and the documented config that it means.
WORKING = [
    ({"gridSize": 50, "seed": 42, "pattern": "random"}, {"grid": "50x50", "seed": 42}),
    ({"grid_size": [30, 20], "pattern": "glider", "cellSize": 4},
     {"grid": "30x20", "pattern": "glider", "cell_size": 4}),
    ({"grid": {"rows": 20, "cols": 30}, "seed": 1}, {"grid": "30x20", "seed": 1}),
    ({"grid": {"rows": 20, "columns": 30}, "seed": None, "pattern": None}, {"grid": "30x20"}),
    ({"grid": "30 x 30", "pattern": "Glider", "theme": "dark"}, {"grid": 30, "pattern": "glider", "theme": "gray"}),
    ({"pattern": "Gosper Glider Gun", "theme": "light"}, {"pattern": "gosper-gun", "theme": "paper"}),
    ({"grid": 9, "pattern": [[0, 1, 0], [0, 0, 1], [1, 1, 1]]}, {"grid": 9, "pattern": GLIDER}),
    ({"grid": 9, "pattern": [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]},
     {"grid": 9, "pattern": {**GLIDER, "at": [0, 0]}}),
    ({"grid": 9, "pattern": [" # ", "  #", "###"]}, {"grid": 9, "pattern": GLIDER}),
    ({"grid": 9, "pattern": [". O .", ". . O", "O O O"]}, {"grid": 9, "pattern": GLIDER}),
    ({"grid": 9, "pattern": [[1, 1], [1, 1]]}, {"grid": 9, "pattern": "block"}),
    ({"grid": 20, "pattern": {"name": "glider", "x": 2, "y": 5}},
     {"grid": 20, "pattern": {"name": "glider", "at": [2, 5]}}),
    ({"rule": {"birth": [3, 6], "survival": [2, 3]}, "seed": 5}, {"rule": "B36/S23", "seed": 5}),
    ({"pattern": "toad", "colors": {"background": "navy", "alive": None}},
     {"pattern": "toad", "colors": {"dead": "navy"}}),
]

# What was typed, and what the user has after following the error.
CORRECTED = [
    ({"width": 40, "height": 30, "seed": 42, "frames": 20}, {"grid": "40x30", "seed": 42, "generations": 20}),
    ({"width": 800, "height": 600, "pattern": "pulsar"}, {"size": "800x600", "pattern": "pulsar"}),
    ({"rows": 20, "columns": 30, "steps": 9, "wrap": False}, {"grid": "30x20", "generations": 9, "topology": "plane"}),
    ({"pattern": "gun", "delay": 100, "loop": True}, {"pattern": "gosper-gun", "fps": 10, "plays": 0}),
    ({"pattern": "pi", "iterations": 30, "outputFile": "pi.gif"},
     {"pattern": "pi-heptomino", "generations": 30, "output": "pi.gif"}),
    ({"gridWidth": 16, "gridHeight": 12, "frameRate": 5, "density": 30}, {"grid": "16x12", "fps": 5, "density": 0.3}),
    ({"rules": "B36/S23", "aliveColor": "red", "deadColor": "white", "showGrid": True},
     {"rule": "B36/S23", "colors": {"alive": "red", "dead": "white"}, "gridlines": True}),
    ({"grid": {"width": 12, "height": 10, "wrap": True}, "seed": "glider"},
     {"grid": "12x10", "topology": "torus", "pattern": "glider"}),
    ({"gridSize": 9, "seed": [[0, 1, 0], [0, 0, 1], [1, 1, 1]], "frameDuration": 0.25},
     {"gridSize": 9, "pattern": [[0, 1, 0], [0, 0, 1], [1, 1, 1]], "fps": 4}),
    ({"initialState": [".O.", "..O", "OOO"], "scale": 8}, {"pattern": [".O.", "..O", "OOO"], "cell_size": 8}),
    ({"simulation": {"steps": 12, "seed": 3}, "output": {"file": "a.gif", "fps": 5}},
     {"generations": 12, "seed": 3, "output": "a.gif", "fps": 5}),
    ({"pattern": "Gosper", "generatons": 30}, {"pattern": "gosper-gun", "generations": 30}),
]

COMMANDS = [
    ("--config a.json -o out.gif", "a.json -o out.gif"),
    ("glider --bg white --fg black", "glider --colors '{\"dead\":\"white\",\"alive\":\"black\"}'"),
    ("--transparent glider", "glider --colors '{\"dead\":\"transparent\"}'"),
    ("random --width 30 --height 20 --frames 10", "random --grid 30x20 --generations 10"),
    ("toad --cellSize 8 --gens 4 --out a.gif", "toad --cellSize 8 --generations 4 --output a.gif"),
    ("toad --no-label --loop false --delay=50", "toad --no-label --plays 1 --fps 20"),
]


def written(lifegif, config):
    return lifegif.write("a.json", json.dumps(config, indent=1))


def lines_to_write(error):
    return re.findall(r"write (?:just )?(.*) in its place", error)


@pytest.mark.parametrize("typed, meant", WORKING)
def test_what_has_one_reading_works(lifegif, typed, meant):
    result = lifegif(written(lifegif, typed), "-o", "-")
    assert "warning" not in result.error
    assert result.stdout == lifegif(written(lifegif, meant), "-o", "-").stdout


@pytest.mark.parametrize("typed, corrected", CORRECTED)
def test_one_error_gives_every_line_to_write(lifegif, typed, corrected):
    error = lifegif(written(lifegif, typed), status=2).error
    followed = {key: value for key, value in typed.items() if f'"{key}"' not in error}
    for line in lines_to_write(error):
        followed.update(json.loads("{" + line + "}"))
    assert followed == corrected, error
    assert all(re.match(r"lifegif: error: .*a\.json: line \d+: ", line) for line in error.splitlines())
    assert "warning" not in lifegif(written(lifegif, followed)).error


@pytest.mark.parametrize("typed, corrected", COMMANDS)
def test_one_error_gives_every_option_to_write(lifegif, typed, corrected):
    written(lifegif, {"pattern": "toad"})
    error = lifegif(*shlex.split(typed), status=2).error
    assert len(lines_to_write(error)) == len(error.splitlines())
    added = {word for line in lines_to_write(error) for word in shlex.split(line)}
    assert set(shlex.split(corrected)) - set(shlex.split(typed)) <= added <= set(shlex.split(corrected)), error
    assert "warning" not in lifegif(*shlex.split(corrected)).error


def test_a_verb_and_a_bare_output_are_both_explained(lifegif):
    error = lifegif("render", "glider", "out.gif", status=1).error
    assert "leave it out" in error and "put -o before it" in error


def test_mistakes_within_values_and_entries_are_all_listed(lifegif):
    error = lifegif(written(lifegif, {
        "patterns": [{"type": "glider", "position": [1, 1]}, {"name": "block", "rotation": 90}], "rule": "hihglife",
        "colors": {"foreground": "red"}, "panels": [{"fsp": 1}, {"sede": 1}], "renders": [{"stpe": 2}]}),
                    status=2).error
    for cure in ['"pattern"', 'to "name"', 'to "at"', 'to "rotate"', '"HighLife"', 'to "alive"', '"fps": 1',
                 '"seed": 1',
                 '"step": 2']:
        assert cure in error, error


def test_a_list_too_long_for_one_error_says_so(lifegif):
    lines = lifegif(written(lifegif, {f"key number {n}": n for n in range(200)}), status=2).error.splitlines()
    assert len(lines) > 20 and "there are more problems" in lines[-1]


def test_a_key_cannot_add_a_line_to_the_list(lifegif):
    assert len(lifegif(written(lifegif, {"a\nb": 1, "c\nd": 2}), status=2).error.splitlines()) == 2


@pytest.mark.parametrize("typed, line", [({"size": 40, "seed": 1}, '"grid": "40x40"'),
                                         ({"pattern": "toad", "duration": 100}, '"fps": 10')])
def test_a_number_in_another_unit_gets_a_hint(lifegif, typed, line):
    assert lines_to_write(lifegif(written(lifegif, typed)).error) == [line]


@pytest.mark.parametrize("pairs, rule", [([[0, 1], [1, 0]], "life"), ([[1, 1], [2, 2]], "B2/S/C3")])
def test_pairs_that_could_be_a_bitmap_get_both_forms(lifegif, pairs, rule):
    error = lifegif(written(lifegif, {"pattern": pairs, "rule": rule}), status=2).error
    forms = [json.loads(form) for form in re.findall(r"\{.*?\}", error)]
    assert forms == [{"cells": pairs}, {"rows": pairs}]
    populations = [lifegif.info("--pattern", form, "--rule", rule)["population"] for form in forms]
    assert populations == [2, sum(state > 0 for row in pairs for state in row)]


def test_null_undoes_a_lower_layer(lifegif):
    config = {"pattern": "toad", "style": "book", "theme": "ember", "fps": 2, "renders": [{"theme": None, "fps": None}]}
    assert lifegif(written(lifegif, config), "-o", "-").stdout == lifegif("toad", "--style", "book", "-o", "-").stdout


def test_the_short_help_fits_a_screen_and_names_real_options(lifegif):
    short, whole = lifegif("-h").stdout.decode(), lifegif("--help").stdout.decode()
    assert len(short.splitlines()) <= 23 and max(map(len, short.splitlines())) <= 80
    assert lifegif("help").stdout.decode() == short
    assert set(re.findall(r"--[a-z-]+", short)) < set(re.findall(r"--[a-z-]+", whole))


@pytest.mark.parametrize("command, own, foreign",
                         [("info", "--objects", "--fps"), ("gallery", "--page-title", "--objects"),
                          ("list", "--json", "--rule"), ("schema", "Schema", "--json")])
def test_a_command_has_its_own_help(lifegif, command, own, foreign):
    text = lifegif(command, "--help").stdout.decode()
    assert own in text and foreign not in text
    assert text == lifegif("help", command).stdout.decode() == lifegif(command, "-h").stdout.decode()
