"""Grid lines, trails and colours under keyframes."""
import numpy as np
import pytest

VIEW = {"x": -10, "y": -10, "width": 24, "height": 24}
FIGURE = ["r-pentomino", "--padding", 0, "--size", 288]


@pytest.mark.parametrize("look", [["--trail", 3], ["--trail", 40], ["--envelope"], ["--color-by", "age"]])
def test_keyframes_that_stand_still_give_the_steady_cameras_picture(lifegif, look):
    keyframes = [{"view": VIEW}, {"frame": 50, "generation": 50}]
    assert np.array_equal(lifegif.frames(*FIGURE, *look, "--keyframes", keyframes),
                          lifegif.frames(*FIGURE, *look, "--view", VIEW, "--generations", 51))


def zoom_out(lifegif, cells):
    keyframes = [{"view": VIEW}, {"frame": 1, "view": VIEW | {"width": cells, "height": cells}}]
    frames = lifegif.frames(*FIGURE, "--gridlines", "--colors", {"grid": "#f00"}, "--keyframes", keyframes)
    return frames[..., 0] > frames[..., 1]


def test_grid_lines_follow_the_zoom(lifegif):
    lines = zoom_out(lifegif, 36).all(axis=1)
    assert [np.flatnonzero(frame).tolist() for frame in lines] == [[*range(0, 288, step), 287] for step in (12, 8)]


def test_grid_lines_go_where_cells_are_small(lifegif):
    assert zoom_out(lifegif, 144).any(axis=(1, 2)).tolist() == [True, False]


def test_a_style_survives_a_zoom_to_a_giant(lifegif):
    keyframes = [{"view": VIEW}, {"frame": 5, "generation": 2 ** 30, "view": "all"}]
    result = lifegif("gosper-gun", "--style", "book", "--keyframes", keyframes, "--max-memory", "100MB")
    assert "warning" not in result.error
