"""Colours that tell of a cell's past or future, against plain NumPy models."""
import numpy as np
import pytest

import oracle

WIDTH, HEIGHT, FRAMES = 70, 24, 40
SOUP = ["random", "--seed", 5, "--density", 0.3, "--grid", f"{WIDTH}x{HEIGHT}", "--cell-size", 1]
BOARDS = np.array(oracle.history(oracle.soup(5, WIDTH, HEIGHT, 0.3), 2 * FRAMES + 1)).astype(bool)
RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
ROLES = ["--color-by", "role", "--colors", {"input": "#0f0", "output": "#f00"}, "--cell-size", 1]


def where(frames, color):
    return (frames == color).all(axis=-1)


def around(board):
    return sum(np.roll(board, (y, x), (0, 1)).astype(int) for y in (-1, 0, 1) for x in (-1, 0, 1)) - board


@pytest.mark.parametrize("color_by", ["age", "part", "role"])
def test_colouring_leaves_the_same_cells_alive(lifegif, color_by):
    frames = lifegif.frames(*SOUP, "--generations", FRAMES, "--color-by", color_by)
    assert np.array_equal(~where(frames, BLACK), BOARDS[:FRAMES])


@pytest.mark.parametrize("start, step", [(0, 1), (7, 3)])
def test_the_envelope_is_every_cell_that_has_lived(lifegif, start, step):
    frames = lifegif.frames(*SOUP, "--start", start, "--step", step, "--generations", FRAMES, "--envelope",
                            "--colors", {"envelope": "#00f"})
    wanted = np.logical_or.accumulate(BOARDS) & ~BOARDS
    assert np.array_equal(where(frames, BLUE), wanted[start:start + FRAMES:step])


@pytest.mark.parametrize("length", ["loop", 1])
def test_the_envelope_of_a_loop_or_its_still_is_whole(lifegif, length):
    view = ["pulsar", "--view", {"x": -2, "y": -2, "width": 17, "height": 17}, "--cell-size", 1]
    ever = ~where(lifegif.frames(*view), BLACK).all(axis=0)
    assert (~where(lifegif.frames(*view, "--generations", length, "--envelope"), BLACK) == ever).all()


def test_change_shows_what_the_next_generation_does(lifegif):
    frames = lifegif.frames(*SOUP, "--generations", FRAMES, "--color-by", "change",
                            "--colors", {"born": "#0f0", "dying": "#f00"})
    now, then = BOARDS[:FRAMES], BOARDS[1:FRAMES + 1]
    assert np.array_equal(where(frames, GREEN), then & ~now) and np.array_equal(where(frames, RED), now & ~then)


@pytest.mark.parametrize("start, step", [(0, 1), (39, 37)])
def test_each_doubling_of_age_has_a_colour_of_its_own(lifegif, start, step):
    ages = np.zeros(BOARDS.shape, int)
    for generation, board in enumerate(BOARDS):
        ages[generation] = (ages[generation - 1] + 1) * board
    levels = np.where(ages, np.ceil(np.log2(np.clip(ages, 1, 33))) + 1, 0)[start:start + FRAMES:step]
    frames = lifegif.frames(*SOUP, "--start", start, "--step", step, "--generations", FRAMES, "--color-by", "age")
    pairs = {(level, tuple(color)) for level, color in zip(levels.ravel(), frames.reshape(-1, 3))}
    assert len(pairs) == len({level for level, _ in pairs}) == len({color for _, color in pairs}) > 5


def test_a_newborn_takes_the_commonest_colour_and_the_earliest_on_a_tie(lifegif):
    owners = BOARDS[0] * (np.arange(WIDTH) // 3 % 3 + 1)
    scene = [{"cells": np.argwhere(owners == part + 1)[:, ::-1].tolist(), "color": color,
              "at": np.argwhere(owners == part + 1).min(axis=0)[::-1].tolist()}
             for part, color in enumerate(["#f00", "#0f0", "#00f"])]
    frames = lifegif.frames("--pattern", scene, "--grid", f"{WIDTH}x{HEIGHT}", "--cell-size", 1, "--generations",
                            FRAMES)
    for frame, then in zip(frames, BOARDS[1:]):
        assert np.array_equal(frame, np.array([BLACK, RED, GREEN, BLUE])[owners])
        elected = np.argmax([around(owners == part) for part in (1, 2, 3)], axis=0) + 1
        owners = np.where(owners, owners, elected) * then


def test_a_still_life_keeps_its_colour_and_passes_it_to_no_other(lifegif):
    scene = [{"name": "gosper-gun", "color": "#00f"}, {"name": "eater", "at": [40, 26], "color": "#f00"}]
    frames = lifegif.frames("--pattern", scene, "--generations", 200, "--view", "all", "--cell-size", 1)
    red = where(frames, RED)
    assert red[0].sum() == 7 and np.array_equal(red, red[0] & ~where(frames, BLACK))


def test_a_ship_that_was_made_is_output(lifegif):
    frame = lifegif.frames("gosper-gun", *ROLES, "--start", 120, "--generations", 1, "--view", "all")[0]
    assert where(frame, RED).sum() == 20 and not where(frame, GREEN).any()


def test_a_ship_that_is_used_up_is_input(lifegif):
    scene = ["glider", {"name": "eater", "meets": 0}]
    frames = lifegif.frames("--pattern", scene, *ROLES, "--generations", 30, "--view", "all")
    assert (where(frames, GREEN).sum(axis=(1, 2)) == 5).all() and (where(frames, WHITE).sum(axis=(1, 2)) == 7).all()


def test_a_ship_that_only_passes_by_is_plain(lifegif):
    scene = ["glider", {"name": "block", "at": [40, 0]}]
    frames = lifegif.frames("--pattern", scene, *ROLES, "--generations", 30, "--view", "all")
    assert (where(frames, WHITE).sum(axis=(1, 2)) == 9).all()


def test_a_lone_ship_is_plain(lifegif):
    assert np.array_equal(lifegif.frames("lwss", *ROLES), lifegif.frames("lwss", "--cell-size", 1))


@pytest.mark.parametrize("key", [["--color-by", "age"], ["--color-by", "role"], ["--color-by", "change"]])
def test_a_loop_is_seamless_in_colour(lifegif, key):
    view = ["gosper-gun", "--view", {"x": -2, "y": -2, "width": 45, "height": 30}, "--cell-size", 1, *key]
    late = lifegif.frames(*view, "--start", 600, "--generations", 30)
    assert np.array_equal(lifegif.frames(*view), late)


@pytest.mark.parametrize("color_by, warning", [("part", "starts at the first frame"), ("role", "100,000 cells")])
def test_after_a_far_jump_a_colouring_says_what_it_leaves_out(lifegif, color_by, warning):
    assert warning in lifegif("gosper-gun", "--start", "2^30", "--generations", 4, "--color-by", color_by).error


def test_the_envelope_shows_under_keyframes(lifegif):
    keyframes = [{}, {"frame": 5, "generation": 200, "view": "all"}]
    frames = lifegif.frames("r-pentomino", "--keyframes", keyframes, "--envelope", "--colors", {"envelope": "#00f"})
    assert not where(frames[0], BLUE).any() and where(frames[-1], BLUE).mean() > 0.05


def test_a_gun_that_is_saved_with_a_glider_loops_in_one_colour(lifegif):
    frames = lifegif.frames("--pattern", {"name": "gosper-gun", "advance": 30}, "--color-by", "role",
                            "--colors", {"input": "#f00", "output": "#00f"})
    assert not (frames == (255, 0, 0)).all(axis=-1).any() and (frames == (0, 0, 255)).all(axis=-1).any()


@pytest.mark.bulk
def test_the_envelope_of_a_giant_sees_only_the_frames(lifegif):
    result = lifegif("random", "--grid", 2000, "--envelope", "--step", 2000, "--generations", 2001)
    assert "sees only each frame and the" in result.error
