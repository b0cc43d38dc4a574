"""Wide, triangular, annotated and odd Wolfram rules, and other programs' spellings."""
import numpy as np
import pytest

import oracle


def cells_after(lifegif, rle, generations, *words):
    return oracle.cells_of(lifegif.rle(lifegif.write("in.rle", rle), *words, start=generations))


@pytest.mark.parametrize("rule", ["R1,C2,S2-3,B3", "r1b3t3s3t4", "r1b04s06", "R1,C0,S2,3,B3,N@ff",
                                  "R1,C0,S4-6,B6,NW222202222", "LifeSuper", "Immigration", "QuadLife",
                                  "b3s23Investigator", "ConwayHistory"])
def test_life_in_another_notation_is_life(lifegif, rule):
    board = oracle.soup(3, 20, 14)
    end = cells_after(lifegif, oracle.rle_of(board, f"{rule}:T20,14"), 9)
    live = {(x + 10, y + 7) for (x, y), state in end.items() if state % 2}
    assert live == {(x, y) for y, x in np.argwhere(oracle.history(board, 10)[-1])}


@pytest.mark.parametrize("typed, name", [
    ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"), ("r2,c2,s3,2,b4,5,6,nm", "R2,C0,S2-3,B4-6"),
    ("LeapLifeHistory", "B2n3/S23-qHistory"), ("b2om/s2-pH", "B2om/S2omH"), ("B4X/S3L", "R1,C0,S3,B4,10,NL")])
def test_a_rule_is_named_as_golly_spells_it(lifegif, typed, name):
    assert lifegif.info("o!", "--rule", typed, "--no-search")["rule"] == name


@pytest.mark.parametrize("rule, family", [("M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15", "Margolus"),
                                          ("B3/S23|B36/S23", "alternating"), ("Nobili32", "32-state"),
                                          ("/2/3History", "two states"), ("R2,C0,S1,B2,N@ff", "6 hexadecimal")])
def test_a_rule_that_cannot_run_is_refused_by_its_cause(lifegif, rule, family):
    assert family in lifegif("glider", "--rule", rule, status=2).error


def test_an_apgcode_brings_its_rule(lifegif):
    facts = lifegif.info("xq4_153/b36s23")
    assert (facts["rule"], facts["kind"]) == ("B36/S23", "spaceship")


@pytest.mark.parametrize("rule, parents, born", [("Immigration", "ABB", 2), ("QuadLife", "ABD", 3)])
def test_a_newborn_takes_its_colour_from_its_parents(lifegif, rule, parents, born):
    assert cells_after(lifegif, f"x = 3, y = 1, rule = {rule}\n{parents}!", 1)[1, 1] == born


@pytest.mark.parametrize("suffix, count", [("L", 12), ("LE", 3), ("LV", 9)])
def test_triangular_neighbourhoods_are_mutual(lifegif, suffix, count):
    def around(x):
        cell = f"#CXRLE Pos={x},0\nx = 1, y = 1, rule = B1/S{suffix}\no!"
        return {(cx - x, y) for cx, y in cells_after(lifegif, cell, 1)}

    assert len(around(0)) == count and around(1) == {(x, -y) for x, y in around(0)}
    assert around(0) <= {(x, y) for y, half in ((-1, 2), (0, 2), (1, 1)) for x in range(-half, half + 1)}


def test_a_step_that_turns_triangles_over_is_no_period(lifegif):
    facts = lifegif.info("o!", "--rule", "R1,C0,S,B1,N@10L")
    assert (facts["kind"], facts["period"], facts["dx"]) == ("spaceship", 2, 2)


@pytest.mark.parametrize("grid", [20, 21, "20x22", "22x20"])
def test_centring_keeps_triangles_the_right_way_up(lifegif, grid):
    ((x, y),) = np.argwhere(lifegif.frames("o!", "--rule", "B4/S3L", "--grid", grid, "--generations", 1,
                                           "--cell-size", 1)[0, ..., 0])
    assert (x + y) % 2 == 0


def test_a_wide_b0_rule_equals_its_narrow_twin(lifegif):
    wide, narrow = (cells_after(lifegif, oracle.rle_of(oracle.soup(1, 9, 9), rule), 7)
                    for rule in ("R1,C0,M0,S0..1,B0..3,NM", "B0123/S01"))
    assert wide == narrow and wide


@pytest.mark.parametrize("number", [1, 57, 73, 105, 129, 255])
def test_an_odd_wolfram_rule_gives_the_usual_picture(lifegif, number):
    rows = [np.eye(1, 79, 39, dtype=int)[0]]
    while len(rows) < 40:
        rows.append(number >> (4 * np.roll(rows[-1], 1) + 2 * rows[-1] + np.roll(rows[-1], -1)) & 1)
    frames = lifegif.frames("o!", "--rule", f"W{number}", "--generations", 40, "--cell-size", 1)
    assert np.array_equal(frames[-1, ..., 0] > 0, rows)


@pytest.mark.parametrize("words", [["--strip", "0,99"], ["--start", 7, "--keyframes", [{"generation": 99}]]])
def test_an_odd_wolfram_rules_grid_fits_a_strip_and_keyframes(lifegif, words):
    command = "o!", "--rule", "W105", "--generations", 1, "--format", "rle", "-o", "-"
    assert b"W105:T199,100" in lifegif(*command, *words).stdout


def test_a_wolfram_rule_without_a_pattern_gets_a_hint(lifegif):
    assert "--pattern 'o!'" in lifegif("--rule", "W30").error


def test_a_style_gives_history_marks_that_suit_a_light_ground(lifegif):
    frame = lifegif.frames("x = 4, y = 1, rule = LifeHistory\nA2.B!", "--style", "wiki", "--generations", 1,
                           "--margin", 0, "--cell-size", 10)[0]
    assert frame[5, 5].max() < 80 and frame[5, 35].min() > 200


@pytest.mark.parametrize("rule", ["Life", "B2/S34H"])
@pytest.mark.parametrize("shape", ["square", "polygon"])
def test_a_figure_shows_the_edge_of_its_grid(lifegif, rule, shape):
    frame = lifegif.frames("o!", "--rule", f"{rule}:T8,8", "--cell-shape", shape, "--start", 1, "--generations", 1,
                           "--view", {"x": -2, "y": -2, "width": 12, "height": 12}, "--cell-size", 20,
                           "--padding", 1)[0, 1:-1, 1:-1, 0]
    row_height = 17 if (rule, shape) == ("B2/S34H", "polygon") else 20
    assert (frame < frame.max() / 2).sum() == pytest.approx(64 * 20 * row_height, rel=0.01)


def test_a_ship_of_a_wide_rule_jumps_to_a_far_start(lifegif):
    wide, narrow = (oracle.cells_of(lifegif.rle("glider", "--rule", rule, start=10 ** 15 + 1))
                    for rule in ("R1,C0,S2-3,B3", "Life"))
    assert wide == narrow
