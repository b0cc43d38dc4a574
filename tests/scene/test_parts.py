"""A part's heading, scale and mode."""
import numpy as np
import pytest

import oracle

DIAGONALS = {"north-east": (1, -1), "south-east": (1, 1), "south-west": (-1, 1), "north-west": (-1, -1)}
AXES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


@pytest.mark.parametrize("flip", [{}, {"flip": "x"}])
@pytest.mark.parametrize("name, headings", [("glider", DIAGONALS), ("lwss", AXES), ("space-rake", AXES)])
def test_a_ship_or_puffer_goes_where_it_heads(lifegif, name, headings, flip):
    for heading, signs in headings.items():
        info = lifegif.info("--pattern", {"name": name, "heading": heading} | flip)
        assert (np.sign(info["dx"]), np.sign(info["dy"])) == signs


@pytest.mark.parametrize("heading", DIAGONALS)
def test_a_guns_stream_goes_where_it_heads(lifegif, heading):
    cells = oracle.cells_of(lifegif.rle("--pattern", {"name": "gosper-gun", "heading": heading}, start=2000))
    assert tuple(np.sign(max(cells, key=lambda cell: abs(cell[0])))) == DIAGONALS[heading]


@pytest.mark.parametrize("part, cure", [
    ({"name": "glider", "heading": "north"}, '"north-west" or "north-east"'),
    ({"name": "block", "heading": "east"}, "rotate"),
    ({"name": "lwss", "heading": "east", "rotate": 90}, "keep one"), ({"name": "glider", "scale": 2}, "cell_size")])
def test_what_a_part_cannot_do_is_refused_with_its_cure(lifegif, part, cure):
    assert cure in lifegif("--pattern", part, status=2).error


def test_scale_makes_each_cell_a_square(lifegif):
    small = oracle.cells_of(lifegif.rle("--pattern", {"text": "Hi"}))
    large = oracle.cells_of(lifegif.rle("--pattern", {"text": "Hi", "scale": 3}))
    assert set(large) == {(3 * x + u, 3 * y + v) for x, y in small for u in range(3) for v in range(3)}


def test_xor_takes_away_the_cells_that_it_falls_on_without_a_warning(lifegif):
    scene = ["block", {"cells": [[1, 1], [2, 1]], "mode": "xor"}]
    assert set(oracle.cells_of(lifegif.rle("--pattern", scene))) == {(0, 0), (1, 0), (0, 1), (2, 1)}
    assert "warning" not in lifegif("--pattern", scene).error
