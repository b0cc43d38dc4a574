"""Cells in their true shape."""
import numpy as np
import pytest

RED, WHITE = (255, 0, 0), (255, 255, 255)
HEXAGONAL = ["--rule", "B2/S34H", "--generations", 1]
VIEW = {"x": -4, "y": -3, "width": 16, "height": 12}


def cover(lifegif, cells, *words):
    frame = lifegif.frames("--pattern", {"cells": cells}, "--view", VIEW, "--cell-shape", "polygon", *words)[0]
    return frame[..., 1] / 255


def centre_of(weights):
    return (np.indices(weights.shape) * weights).sum(axis=(1, 2)) / weights.sum()


def test_a_hexagon_is_regular(lifegif):
    weights = cover(lifegif, [[3, 5]], *HEXAGONAL, "--cell-size", 60)
    radii = np.hypot(*(np.indices(weights.shape) - centre_of(weights)[:, None, None]))
    assert weights.sum() == pytest.approx(60 * 52, rel=0.005)
    assert weights[radii < 29].all() and not weights[radii > 36].any()


@pytest.mark.parametrize("dx, dy", [(1, 0), (0, 1), (1, 1), (-1, -1)])
def test_a_hexagons_neighbours_lie_one_cell_away(lifegif, dx, dy):
    centres = [centre_of(cover(lifegif, [cell], *HEXAGONAL, "--cell-size", 30)) for cell in ([3, 5], [3 + dx, 5 + dy])]
    assert np.hypot(*(centres[0] - centres[1])) == pytest.approx(30, abs=0.1)


def test_hexagons_leave_no_gaps(lifegif):
    cells = [[x, y] for x in range(-4, 12) for y in range(-3, 9)]
    weights = cover(lifegif, cells, *HEXAGONAL, "--cell-size", 11)
    y, x = centre_of(weights).astype(int)
    assert (weights[y - 20:y + 20, x - 20:x + 20] == 1).all()


@pytest.mark.parametrize("size", [4, 9, 20])
def test_a_circle_is_centred_on_its_hexagon(lifegif, size):
    words = [*HEXAGONAL, "--cell-size", size]
    circle = [{"circle": {"x": 3, "y": 5, "width": 1, "height": 1}}]
    ring = cover(lifegif, [[3, 5]], *words, "--start", 1, "--notes", [circle[0] | {"color": "#0f0"}])
    assert np.abs(centre_of(ring) - centre_of(cover(lifegif, [[3, 5]], *words))).max() < 0.5


@pytest.mark.parametrize("style", [[], ["--style", "book"]])
def test_hexagons_have_their_true_shape_by_default(lifegif, style):
    words = ["acorn", *HEXAGONAL, *style]
    assert np.array_equal(lifegif.frames(*words), lifegif.frames(*words, "--cell-shape", "polygon"))
    assert lifegif.frames(*words).shape != lifegif.frames(*words, "--cell-shape", "square").shape


def test_polygons_that_would_be_too_small_get_a_warning(lifegif):
    assert "4 or more" in lifegif("acorn", *HEXAGONAL, "--cell-shape", "polygon", "--cell-size", 3).error
