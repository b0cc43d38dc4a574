"""Panels, strips, styles and text."""
import math
import re
from pathlib import Path

import numpy as np
import pytest

from conftest import durations_of

DEJAVU = next(Path("/usr/share/fonts").rglob("DejaVuSansMono.ttf"), None)
VIEW = {"x": -3, "y": -3, "width": 20, "height": 20}
BARE = ["--view", VIEW, "--cell-size", 4, "--no-label"]
SPACING = ["--gap", 6, "--padding", 3]


def board_of(frames, column, row=0):
    left, top = 3 + 86 * column, 3 + 86 * row
    return frames[:, top:top + 80, left:left + 80]


def ink_of(frame):
    return np.argwhere((frame != frame[0, 0]).any(axis=-1))


@pytest.mark.parametrize("look", [[], ["--gridlines", "--trail", 3, "--theme", "dusk"], ["--color-by", "age"]])
def test_a_panels_board_has_the_pixels_of_its_config_alone(lifegif, look):
    panels = [{"pattern": "r-pentomino"}, {"pattern": "glider", "step": 2, "generations": 24},
              {"pattern": "acorn", "rule": "/2/3"}, {"pattern": "pulsar"}]
    common = [*BARE, *look, "--generations", 12]
    figure = lifegif.frames("--panels", panels, *common, *SPACING, "--columns", 2)
    for index, panel in enumerate(panels):
        flags = [word for key, value in panel.items() for word in (f"--{key}", value)]
        assert np.array_equal(board_of(figure, index % 2, index // 2), lifegif.frames(*common, *flags))


def test_several_inputs_become_the_panels_of_one_picture(lifegif):
    joined = lifegif.frames("blinker", "pulsar", "--panels", *BARE)
    assert np.array_equal(joined, lifegif.frames("--panels", [{"pattern": "blinker"}, {"pattern": "pulsar"}], *BARE))


def test_a_sweep_becomes_the_panels_of_one_picture(lifegif):
    joined = lifegif.frames("random", "--each", {"seed": [1, 2]}, "--panels", "--style", "book")
    assert np.array_equal(joined, lifegif.frames("random", "--panels", [{"seed": 1}, {"seed": 2}], "--style", "book"))


def test_a_figure_with_a_missing_panel_is_not_written(lifegif):
    lifegif("glider", "nothing.rle", "block", "--panels", "-o", "a.gif", status=2)
    assert not (lifegif.folder / "a.gif").exists()


def test_no_panels_input_is_replaced(lifegif):
    lifegif.write("a.gif", "x = 3, y = 1\n3o!")
    assert "also an input" in lifegif("glider", "a.gif", "--panels", "-o", "a.gif", status=2).error


@pytest.mark.parametrize("limit, frames", [(1200, math.lcm(2, 3, 8)), (20, 8)])
def test_loops_last_their_common_multiple_where_max_frames_allows(lifegif, limit, frames):
    assert len(lifegif.frames("blinker", "pulsar", "figure-eight", "--panels", "--max-frames", limit)) == frames


def test_a_panel_of_one_generation_stands_still(lifegif):
    frames = lifegif.frames("--panels", [{"generations": 1}, {}], "--pattern", "pulsar", *BARE, *SPACING)
    assert len(frames) == 3 and (board_of(frames, 0) == board_of(frames, 1)[0]).all()


def test_panels_of_like_size_share_one_board_size(lifegif):
    frame = lifegif.frames("block", "pond", "--panels", "--no-label", "--gridlines", "--gap", 0, "--padding", 0)[0]
    assert frame.shape[1] == 2 * frame.shape[0]


@pytest.mark.parametrize("strip", ["0,2,end", [0, 2, "end"], [0, 2, 4]])
def test_a_strip_shows_its_generations_in_one_view(lifegif, strip):
    frame = lifegif.frames("glider", "--strip", strip, *BARE, "--padding", 0, name="a.png")[0]
    alone = lifegif.frames("glider", "--generations", 5, *BARE)
    middle = (frame.shape[1] - 80) // 2
    assert all(np.array_equal(frame[:, left:left + 80], alone[generation])
               for left, generation in [(0, 0), (middle, 2), (2 * middle, 4)])


@pytest.mark.parametrize("pattern, panels", [("blinker", 3), ("glider", 5), ("diehard", 6)])
def test_a_bare_strip_takes_each_generation_or_six(lifegif, pattern, panels):
    sizes = [lifegif.lines(pattern, "--strip", *strip, *BARE, "--columns", 1)[0]["height"]
             for strip in ([], [list(range(panels))])]
    assert sizes[0] == sizes[1]


def test_size_is_the_whole_figures(lifegif):
    line = lifegif.lines("glider", "block", "loaf", "--panels", "--style", "slides", "--title", "Three")[0]
    assert line["size"] == "1280x720"


def test_a_gap_parts_a_sheets_frames(lifegif):
    assert lifegif.frames("pulsar", *BARE, "--format", "sheet", "--gap", 5, name="a.png").shape[1:3] == (80, 250)


def test_a_styles_keys_give_way_to_the_configs(lifegif):
    lifegif.write("styles/base.json", {"theme": "dusk", "cell_size": 3})
    lifegif.write("styles/house.json", {"style": "base.json", "cell_size": 5, "trail": 2})
    lifegif.write("a.json", {"pattern": "pulsar", "trail": 4, "style": "styles/house.json"})
    assert np.array_equal(lifegif.frames("a.json"),
                          lifegif.frames("pulsar", "--theme", "dusk", "--cell-size", 5, "--trail", 4))


def test_no_style_warns_of_its_keys(lifegif):
    for style in lifegif.lines("list", "styles"):
        for words in ["-o", "a.gif"], ["-o", "a.rle"], ["--cell-size", 1, "--format", "sheet", "--max-frames", 2]:
            error = lifegif("glider", "--style", style["name"], *words).error
            assert "no effect" not in error.replace("style has no effect", "")


@pytest.mark.parametrize("pattern, pauses", [("pulsar", False), ("diehard", True)])
def test_book_pauses_at_the_ends_of_what_does_not_loop(lifegif, pattern, pauses):
    lifegif(pattern, "--style", "book", "-o", "a.gif")
    first, second, *_, last = durations_of(lifegif.folder / "a.gif")
    assert (first > second) == (last > second) == pauses


@pytest.mark.parametrize("words, cure", [
    (["--style", "bok"], 'did you mean "book"'), (["--style", "round.json"], "circle"), (["--strip", "3,1"], "rise"),
    (["--strip", "9,end"], "leave out one"), (["--panels", [{"fps": 3}]], "whole figure"),
    (["--panels", [{}] * 257], "256"), (["--strip", list(range(257))], "256"), (["--title", "x" * 1001], "1,000"),
    (["--font", "round.json", "--title", "a"], "damaged"), (["--font", "serif"], "font file"),
    (["--title", "a", "--size", "40x20", "--view", "auto"], "raise size")])
def test_a_figure_that_cannot_be_is_refused_with_its_cure(lifegif, words, cure):
    lifegif.write("round.json", {"style": "round.json"})
    assert cure in lifegif("glider", *words, status=2).error


@pytest.mark.parametrize("key", ["--title", "--label"])
@pytest.mark.parametrize("text", ["W" * 200, "Ünïcode — ∑\nand a second line " * 3])
def test_text_is_never_clipped(lifegif, key, text):
    frame = lifegif.frames("block", "--font", "sans", "--padding", 2, key, text)[0]
    ink = ink_of(frame)
    assert (ink.min(axis=0) > 0).all() and (ink.max(axis=0) < np.array(frame.shape[:2]) - 1).all()


def test_a_missing_character_is_named(lifegif):
    assert '"日" (U+65E5)' in lifegif("block", "--title", "日").error


@pytest.mark.skipif(not DEJAVU, reason="DejaVu is not in /usr/share/fonts")
def test_a_font_file_draws_as_the_built_in_one(lifegif):
    assert np.array_equal(*(lifegif.frames("block", "--label", "Life", "--font", font) for font in ("mono", DEJAVU)))


@pytest.mark.parametrize("template, text", [("{kind}, period {period}, {speed}", "spaceship, period 4, c/4 diagonal"),
                                            ("{rule_name} {seed} {nature}", "Life 0 c/4 diagonal"),
                                            ("{author}", "Richard K. Guy")])
def test_a_placeholder_shows_its_fact(lifegif, template, text):
    assert np.array_equal(*(lifegif.frames("glider", "--font", "sans", "--label", label) for label in (template, text)))


def test_a_styled_panel_is_labelled_by_what_tells_it_apart(lifegif):
    rules = [{"rule": "life"}, {"rule": "B36/S23"}]
    labelled = [rules[0] | {"label": "Life"}, rules[1] | {"label": "HighLife"}]
    assert np.array_equal(*(lifegif.frames("glider", "--style", "book", "--panels", each)
                            for each in (rules, labelled)))


def test_a_figure_has_the_same_bytes_with_any_threads(lifegif):
    words = ["glider", "pulsar", "--panels", "--style", "book", "--title", "Two", "-o", "-", "-j"]
    assert lifegif(*words, 1).stdout == lifegif(*words, 3).stdout


def test_max_bytes_shrinks_all_panels(lifegif):
    assert lifegif.lines("pulsar", "r-pentomino", "--panels", "--max-bytes", "40kB")[0]["bytes"] <= 40000


def test_info_describes_each_panel(lifegif):
    lines = lifegif.lines("info", "--panels", [{"pattern": "block"}, {"pattern": "glider"}])
    assert [line["kind"] for line in lines] == ["still life", "spaceship"]


@pytest.mark.parametrize("words", [["--gap", 8], ["--columns", 2], ["--arrow"], ["--names"], ["--font", "mono"],
                                   ["--font-size", 30]])
def test_an_idle_key_of_figures_leaves_the_bytes_alone(lifegif, words):
    plain = ["glider", "--rule", "B36/S23", "-o", "-"]
    result = lifegif(*plain, *words)
    assert "has no effect" in result.error
    assert result.stdout == lifegif(*plain).stdout


def test_a_key_that_cannot_be_drawn_has_no_effect(lifegif):
    result = lifegif("glider", "--neighbors", "--cell-size", 4, "-o", "a.gif")
    assert "neighbors has no effect: digits need cells of 12" in result.error


def test_an_idle_font_leaves_coloured_parts_alone(lifegif):
    plain = ["--pattern", [{"name": "glider", "color": "gold"}], "-o", "-"]
    assert lifegif(*plain, "--font", "pixel").stdout == lifegif(*plain).stdout


def test_a_styles_colours_give_way_to_another_theme(lifegif):
    words = ["block", "--theme", "ember", "--cell-size", 12]
    ruled = lifegif.frames(*words, "--gridlines")[0, 0, 0]
    assert np.array_equal(lifegif.frames(*words, "--style", "book", "--padding", 0)[0, 0, 0], ruled)


def test_a_panel_has_its_own_font(lifegif):
    panels = [{"font": "mono", "font_size": 22}, {}]
    lifegif("block", "--panels", panels, "--label", "a", "--title", "b", "-o", "a.svg")
    texts = re.findall(r"font-size=\"(\d+)\".*?font-family=\"'(.*?)'", (lifegif.folder / "a.svg").read_text())
    assert texts == [("22", "DejaVu Sans Mono"), ("15", "DejaVu Sans"), ("20", "DejaVu Sans")]


def test_a_gallery_redraws_a_figure_only_when_a_panels_file_changes(lifegif):
    def status():
        return lifegif.lines("gallery", "figure.json", "-o", "site")[0]["status"]

    lifegif.write("figure.json", {"panels": [{"pattern": "block"}, {"pattern": "own.rle"}]})
    lifegif.write("own.rle", "3o!")
    assert [status(), status()] == ["ok", "unchanged"]
    lifegif.write("own.rle", "4o!")
    assert status() == "ok"


def test_lines_that_are_called_idle_in_a_style_bring_no_frame(lifegif):
    words = ["pulsar", "--style", "readme-dark", "--cell-size", 1, "-o", "-"]
    assert lifegif(*words, "--gridlines").stdout == lifegif(*words).stdout


def test_a_label_beside_panels_that_have_their_own_is_the_figures_caption(lifegif):
    panels = [{"pattern": "blinker", "label": "one"}, {"pattern": "toad", "label": "two"}]
    svg = lifegif("--panels", panels, "--label", "both at {generation}", "--format", "svg", "-o", "-").stdout.decode()
    heights = {text: float(y) for y, text in re.findall(r'<text x="[^"]*" y="([^"]*)".*>(.*)</text>', svg)}
    assert heights["one"] == heights["two"] < heights["both at 0"] == heights["both at 1"]
