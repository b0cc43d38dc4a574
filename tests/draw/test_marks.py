"""Marks on the board, neighbour counts and round cells."""
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest

import oracle

RED, WHITE = (255, 0, 0), (255, 255, 255)
VIEW = {"x": -4, "y": -3, "width": 16, "height": 12}
ONE_CELL = ["--pattern", {"cells": [[3, 5]]}, "--generations", 1, "--view", VIEW]
ITS_RECT = {"x": 3, "y": 5, "width": 1, "height": 1}


def where(frames, color):
    return (frames == color).all(axis=-1)


def middle_of(mask):
    places = np.argwhere(mask)
    return (places.min(axis=0) + places.max(axis=0)) / 2


def reddish(frame):
    return frame[..., 0].astype(int) - frame[..., 1] > 60


@pytest.mark.parametrize("rule", ["Life", "B2/S34H"])
@pytest.mark.parametrize("size", [1, 2, 5, 16])
@pytest.mark.parametrize("mark", [{"cells": [[3, 5]]}, {"box": ITS_RECT, "fill": True}])
def test_a_tint_has_the_pixels_of_its_cell(lifegif, rule, size, mark):
    words = [*ONE_CELL, "--rule", rule, "--cell-size", size, "--cell-shape", "square"]
    tinted = lifegif.frames(*words, "--start", 1, "--notes", [mark | {"color": "#f00"}])
    assert np.array_equal(where(tinted, RED), where(lifegif.frames(*words), WHITE))


@pytest.mark.parametrize("rule", ["Life", "B2/S34H"])
@pytest.mark.parametrize("size", [3, 8, 21])
@pytest.mark.parametrize("mark", [{"circle": ITS_RECT}, {"box": ITS_RECT}, {"line": [[1, 5], [5, 5]]}])
def test_an_outline_is_centred_on_its_cell(lifegif, rule, size, mark):
    words = [*ONE_CELL, "--rule", rule, "--cell-size", size]
    marked = lifegif.frames(*words, "--start", 1, "--notes", [mark | {"color": "#f00"}])[0]
    assert np.abs(middle_of(reddish(marked)) - middle_of(where(lifegif.frames(*words)[0], WHITE))).max() <= 0.5


def test_a_note_stays_on_its_cell_under_a_riding_camera(lifegif):
    words = ["--pattern", [{"name": "glider", "color": "#00f"}, {"name": "block", "at": [-6, 4]}], "--view", "follow",
             "--generations", 12, "--cell-size", 7, "--margin", 6]
    plain = lifegif.frames(*words)
    circled = lifegif.frames(*words, "--notes",
                             [{"circle": {"x": -6, "y": 4, "width": 2, "height": 2}, "color": "#f00"}])
    blocks = np.array([middle_of(where(frame, WHITE)) for frame in plain])
    assert len(np.unique(blocks, axis=0)) > 1
    assert np.abs(np.array([middle_of(reddish(frame)) for frame in circled]) - blocks).max() <= 0.5


def test_a_note_zooms_with_keyframes(lifegif):
    keyframes = [{"view": VIEW}, {"frame": 4, "view": {"x": -30, "y": -9, "width": 80, "height": 60}}]
    notes = [{"circle": {"x": 0, "y": 0, "width": 2, "height": 2}, "color": "#f00"}]
    for frame in lifegif.frames("block", "--keyframes", keyframes, "--notes", notes):
        assert np.abs(middle_of(reddish(frame)) - middle_of(frame[..., 1] > 127)).max() <= 1


def test_during_limits_a_note_to_its_generations(lifegif):
    frames = lifegif.frames("block", "--generations", 5, "--notes",
                            [{"cells": [[3, 0]], "color": "#f00", "during": [1, 2]}])
    assert where(frames, RED).any(axis=(1, 2)).tolist() == [False, True, True, False, False]


def test_a_note_moves_as_it_says(lifegif):
    notes = [{"cells": [[4, 0]], "color": "#f00", "moves": [1, 2, 2]}]
    frames = lifegif.frames("block", "--generations", 5, "--step", 4, "--cell-size", 1, "--notes", notes)
    assert (middle_of(where(frames[1], RED)) - middle_of(where(frames[0], RED))).tolist() == [4, 2]


def test_a_fitted_view_grows_to_hold_a_text(lifegif):
    def ink(*words):
        return reddish(lifegif.frames("block", "--cell-size", 6, "--notes",
                                      [{"text": "far from home", "at": [40, -9], "color": "#f00"}], *words)[0])

    fitted, roomy = ink(), ink("--view", {"x": -50, "y": -50, "width": 150, "height": 100})
    assert fitted.sum() == roomy.sum() > 100


def test_a_parts_label_follows_its_ship(lifegif):
    scene = [{"name": "lwss", "heading": "east", "label": "ship"}]
    frames = lifegif.frames("--pattern", scene, "--view", "all", "--generations", 41, "--step", 40, "--cell-size", 4,
                            "--colors", {"text": "#f00"})
    assert (middle_of(reddish(frames[1])) - middle_of(reddish(frames[0]))).tolist() == [0, 80]


@pytest.mark.parametrize("note, cure",
                         [({"text": "a"}, '"at"'), ({"arrow": [[0, 0]]}, "2 to"), ({"at": [0, 0]}, "exactly one"),
                          ({"box": {"width": 9000, "height": 9000}, "fill": True}, "limit"),
                          ({"line": [[0, 0], [1, 1]], "fill": True}, "leave it out")])
def test_a_note_that_cannot_be_is_refused_with_its_cure(lifegif, note, cure):
    assert cure in lifegif("block", "--notes", [note], status=2).error


def test_each_count_of_neighbours_has_a_digit_of_its_own(lifegif):
    board = oracle.soup(1, 12, 9)
    counts = sum(np.roll(board, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)) - board
    frame = lifegif.frames("random", "--seed", 1, "--grid", "12x9", "--generations", 1, "--cell-size", 16,
                           "--neighbors")[0]
    pairs = {((board[y, x], counts[y, x]), frame[16 * y:16 * y + 16, 16 * x:16 * x + 16].tobytes())
             for y in range(9) for x in range(12)}
    assert len(pairs) == len({key for key, _ in pairs}) == len({tile for _, tile in pairs}) > 10


def test_a_count_of_zero_is_left_out(lifegif):
    words = ["block", "--cell-size", 16, "--margin", 2]
    assert not lifegif.frames(*words, "--neighbors")[0, :16].any()


def test_a_round_cell_covers_a_disc(lifegif):
    frame = lifegif.frames(*ONE_CELL, "--cell-size", 40, "--cell-shape", "round")[0]
    assert frame[..., 0].sum() / 255 == pytest.approx(np.pi * (0.47 * 40) ** 2, rel=0.01)


def test_a_rulers_tick_points_at_its_cell(lifegif):
    words = ["--pattern", {"cells": [[5, 5]]}, "--generations", 1, "--view", VIEW, "--cell-size", 9]
    frame = lifegif.frames(*words, "--rulers", "--colors", {"alive": "#f00", "text": "#fff"})[0]
    y, x = middle_of(where(frame, RED)).astype(int)
    left, bottom = x - 9 * 9 - 4, 12 * 9
    assert frame[bottom + 1, x - 2:x + 3].any(axis=1).tolist() == [False, False, True, False, False]
    assert frame[y - 2:y + 3, left - 2].any(axis=1).tolist() == [False, False, True, False, False]


@pytest.mark.parametrize("plot, scale", [({"height": 300}, np.array), ({"height": 300, "log": True}, np.log)])
def test_a_plots_cursor_follows_the_population(lifegif, plot, scale):
    words = ["r-pentomino", "--generations", 200, "--step", 20, "--view", VIEW, "--cell-size", 24, "--theme", "paper"]
    populations = [lifegif.info("r-pentomino", "--start", start, "--no-search")["population"]
                   for start in range(0, 200, 20)]
    cursors = []
    for frame in lifegif.frames(*words, "--plot", plot):
        blue = where(frame, (9, 105, 218))
        cursors.append(middle_of(np.lib.stride_tricks.sliding_window_view(blue, (4, 4)).all(axis=(2, 3))))
    heights, lefts = np.array(cursors).T
    assert np.ptp(np.diff(lefts)) <= 1.5
    assert np.abs(np.polyval(np.polyfit(scale(populations), heights, 1), scale(populations)) - heights).max() <= 1.5
    assert heights[0] > heights[-1] + 100


ASH = ["r-pentomino", "--start", 1103, "--generations", 1, "--cell-size", 9, "--margin", 8]


def test_names_tells_the_r_pentominos_ash(lifegif):
    lifegif(*ASH, "--names", "-o", "a.svg")
    texts = [element.text for element in ElementTree.parse(lifegif.folder / "a.svg").iter()
             if element.tag.endswith("}text")]
    assert Counter(texts) == {"Block": 8, "Beehive": 4, "Blinker": 4, "Boat": 1, "Loaf": 1, "Ship": 1}


def test_names_keep_off_the_cells(lifegif):
    named = lifegif.frames(*ASH, "--names", "--colors", {"alive": "#f00", "text": "#fff"})
    assert np.array_equal(where(named, RED), where(lifegif.frames(*ASH), WHITE)) and where(named, WHITE).any()
