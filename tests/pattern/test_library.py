"""Each built-in pattern is what its row says."""
import re

import numpy as np
import pytest

import oracle
from conftest import ROOT

COLUMNS = "name title discoverer kind period dx dy lifespan cells".split()
ROWS = [dict(zip(COLUMNS, line.split("\t"))) for line in (ROOT / "data/library.tsv").read_text().splitlines()
        if not line.startswith("#")]
HERSCHEL = np.array([[1, 0, 0], [1, 1, 1], [1, 0, 1], [0, 0, 1]])


def of_kind(*kinds):
    return pytest.mark.parametrize("row", [row for row in ROWS if row["kind"] in kinds], ids=lambda row: row["name"])


def board_of(row, room):
    places = np.array(list(oracle.cells_of(row["cells"])))
    board = np.zeros(places.max(axis=0)[::-1] + 1, np.uint8)
    board[places[:, 1], places[:, 0]] = 1
    return np.pad(board, room)


def motion_of(row):
    return [int(row[key]) for key in ("period", "dx", "dy")]


def test_there_are_200_names_that_each_find_their_own_pattern(lifegif):
    found = lifegif.lines("info", *(row["name"] for row in ROWS), "--no-search")
    assert [facts["name"] for facts in found] == [row["title"] for row in ROWS] and len(ROWS) >= 200


@of_kind("still life", "oscillator", "spaceship")
def test_what_recurs_first_does_so_after_its_period(row):
    period, dx, dy = motion_of(row)
    first, *later = oracle.history(board_of(row, 30), period + 1)
    returns = [np.array_equal(board, np.roll(first, (dy, dx), (0, 1))) for board in later]
    assert returns.index(True) == period - 1
    assert row["kind"] == ("spaceship" if dx or dy else "oscillator" if period > 1 else "still life")


@of_kind("gun", "puffer")
def test_what_grows_is_proved_to(lifegif, row):
    facts = lifegif.info(row["name"])
    assert [facts[key] for key in ("kind", "period", "dx", "dy")] == [row["kind"], *motion_of(row)]


@of_kind("methuselah")
def test_a_methuselah_lasts_its_lifespan(lifegif, row):
    assert lifegif.info(row["name"])["settles_at"] == int(row["lifespan"])


@of_kind("breeder", "spacefiller")
def test_twice_the_time_gives_four_times_the_cells(lifegif, row):
    early, late = (lifegif.info(row["name"], "--start", start, "--no-search")["population"]
                   for start in (1 << 16, 1 << 17))
    assert late / early == pytest.approx(4, rel=0.05)


@of_kind("reflector")
def test_a_reflector_turns_its_gliders_and_is_whole_again(lifegif, row):
    def nature(cells):
        facts = lifegif.info("--pattern", {"cells": [list(cell) for cell in cells]})
        return facts["kind"], facts["dx"], facts["dy"]

    # It is a multiple of every period here. Some files show gliders that have been turned already.
    before, after = (set(oracle.cells_of(lifegif.rle(row["name"], start=start))) for start in (0, 1680))
    assert nature(before & after)[0] in ("still life", "oscillator")
    assert nature(after - before)[0] == "spaceship" and nature(before - after) != nature(after - before)
    assert len(before) == len(after)


def herschels_in(board):
    shapes = [np.pad(np.rot90(shape, turns), 1) for shape in (HERSCHEL, HERSCHEL[::-1]) for turns in range(4)]
    return {tuple(place) for shape in shapes for place in np.argwhere(
        (np.lib.stride_tricks.sliding_window_view(board, shape.shape) == shape).all(axis=(2, 3)))}


@of_kind("conduit")
def test_a_conduit_moves_its_herschel_in_the_time_of_its_name(row):
    boards = oracle.history(board_of(row, 40), int(re.search(r"\d+", row["name"])[0]) + 1)
    assert herschels_in(boards[0]) and herschels_in(boards[-1]) - herschels_in(boards[0])
