"""What was asked for is in the picture, or is named in a warning."""
import re

import pytest

from conftest import SHARED, needs_shared


def svg_text(lifegif, *words):
    return " ".join(re.findall(r">([^<]*)</text>", lifegif(*words, "--format", "svg", "-o", "-").stdout.decode()))


def count_of(color, frame):
    return (frame == color).all(axis=-1).sum()


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_a_gliders_marks_do_not_widen_the_view(lifegif, rule):
    marked, plain = (lifegif.lines("--pattern", "2A7.A$2A8.A$8.3A!", "--rule", each)[0] for each in (rule, "Life"))
    assert (marked["size"], marked["frames"]) == (plain["size"], plain["frames"])


@pytest.mark.parametrize("name, start", [("space-rake", 400), ("gosper-gun", 300)])
def test_a_still_holds_its_cells(lifegif, name, start):
    [frame] = lifegif.frames(name, "--start", start, "--generations", 1, "--cell-size", 1)
    assert count_of(255, frame) == lifegif.info(name, "--start", start)["population"]


@needs_shared
def test_a_still_of_a_circuit_with_marks_holds_its_cells(lifegif):
    [path] = (SHARED / "textbook").rglob("solution_faster_trombone_slide.lh")
    [frame] = lifegif.frames(path, "--generations", 1, "--cell-size", 1)
    assert frame.any(axis=-1).sum() == lifegif.info(path)["population"]


@pytest.mark.parametrize("words", [[], ["--max-frames", 10]])
def test_max_frames_does_not_thin_a_table(lifegif, words):
    rows = lifegif("acorn", *words, "--format", "csv", "-o", "-").stdout.decode().splitlines()[1:]
    assert [int(row.split(",")[0]) for row in rows] == list(range(5207))


@pytest.mark.parametrize("words", [["--envelope"], ["--trail", 9], ["--trail", 9, "--cell-shape", "round"]])
def test_a_tint_lies_over_the_envelope_and_the_trail(lifegif, words):
    [frame] = lifegif.frames("r-pentomino", "--start", 10, "--generations", 1, "--cell-size", 8, *words,
                             "--notes", [{"cells": [[0, 0], [1, 1]], "color": "red"}])
    assert count_of((255, 0, 0), frame) == 2 * 8 * 8


def test_names_that_are_left_out_are_warned_of(lifegif):
    assert "names are left out" in lifegif("random", "--grid", 300, "--generations", 1, "--names").error


def test_age_makes_a_ramp_from_a_given_colour(lifegif):
    frames = lifegif.frames("block", "--generations", 40, "--color-by", "age", "--colors", {"alive": "green"})
    middles = [tuple(frame[len(frame) // 2, len(frame) // 2]) for frame in frames]
    assert middles[0] == (0, 128, 0) and len(set(middles)) == 7
    assert all(green > red == blue for red, green, blue in middles)


def test_panels_that_do_not_close_name_the_frames_that_would(lifegif):
    words = "pentadecathlon", "figure-eight", "--panels", "--cell-size", 1, "--json"
    assert "raise max_frames to 120" in lifegif(*words, "--max-frames", 100).error
    assert "warning" not in lifegif(*words, "--max-frames", 120).error


def test_a_far_envelope_has_the_last_generations(lifegif):
    words = "glider", "--start", 60000, "--generations", 1, "--envelope", "--colors", {"envelope": "red"}, "--view", {
        "x": 14900, "y": 14900, "width": 110, "height": 110}, "--cell-size", 1
    assert count_of((255, 0, 0), lifegif.frames(*words)[0]) > 300


def test_a_part_in_the_grounds_colour_is_warned_of(lifegif):
    assert "cannot be seen" in lifegif("--pattern", {"name": "block", "color": "black"}).error


@pytest.mark.parametrize("words", [["--rulers"], ["--strip", "--plot"], ["--strip", "--plot", "--rulers", "--label"]])
def test_a_styles_own_layout_fits(lifegif, words):
    names = ["glider", "block", "lwss", "pulsar", "gosper-gun", "diehard", "queen-bee-shuttle", "copperhead"]
    lines = lifegif.lines(*names, "--style", "slides", *words, "--max-frames", 4, "-o", "out/")
    assert [line["size"] for line in lines] == ["1280x720"] * len(names)


def test_a_title_spans_its_strip_and_keeps_its_words_whole(lifegif):
    panels = [{"title": "Loneliness", "pattern": "2o!"}] * 4
    text = svg_text(lifegif, "--panels", panels, "--strip", "0,1", "--columns", 8, "--style", "slides", "--no-label")
    assert text.split().count("Loneliness") == 4


def test_a_strip_beside_a_tour_is_named_as_left_out(lifegif):
    result = lifegif("acorn", "--view", "tour", "--strip", "5,100", "--max-frames", 8)
    assert "warning: strip" in result.error and "8 frames" in result.error


def test_a_strip_may_begin_before_a_start_at_which_all_has_died(lifegif):
    assert svg_text(lifegif, "diehard", "--start", 200, "--strip", "0,1,end", "--label", "at {generation}") \
        .startswith("at 0 at 1 at 200")
