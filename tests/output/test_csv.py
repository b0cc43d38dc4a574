"""The table of populations and bounds."""
import csv

import numpy as np

import oracle


def rows_of(lifegif, *words):
    lifegif(*words, "-o", "a.csv")
    with open(lifegif.folder / "a.csv") as file:
        return [{name: int(number) for name, number in row.items()} for row in csv.DictReader(file)]


def test_each_row_agrees_with_numpy(lifegif):
    wanted = []
    for generation, board in list(enumerate(oracle.history(oracle.soup(3, 30, 20, 0.12), 14)))[2::3]:
        ys, xs = np.nonzero(board)
        wanted.append({"generation": generation, "population": len(xs), "x": xs.min(), "y": ys.min(),
                       "width": np.ptp(xs) + 1, "height": np.ptp(ys) + 1})
    assert rows_of(lifegif, "random", "--seed", 3, "--density", 0.12, "--grid", "30x20", "--start", 2, "--step", 3,
                   "--generations", 12) == wanted


def test_a_dead_pattern_has_zeros(lifegif):
    assert rows_of(lifegif, "diehard")[-1] == {"generation": 130, "population": 0, "x": 0, "y": 0, "width": 0,
                                               "height": 0}


def test_the_rows_are_the_frames_of_the_picture(lifegif):
    assert len(rows_of(lifegif, "gosper-gun")) == len(lifegif.frames("gosper-gun"))


def test_max_bytes_leaves_generations_out(lifegif):
    rows = rows_of(lifegif, "r-pentomino", "--generations", 500, "--max-bytes", 2000)
    assert (lifegif.folder / "a.csv").stat().st_size <= 2000 and rows[-1]["generation"] > 450


def test_check_finds_a_stale_table(lifegif):
    lifegif("glider", "-o", "a.csv")
    lifegif("glider", "-o", "a.csv", "--check")
    lifegif("lwss", "-o", "a.csv", "--check", status=3)
