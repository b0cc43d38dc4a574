"""Sizes, colours, grid lines, trails, labels, and zooming."""
import numpy as np
import pytest
from PIL import ImageColor

import oracle


def colours(frame):
    return {tuple(colour) for colour in np.unique(frame.reshape(-1, frame.shape[-1]), axis=0).tolist()}


@pytest.mark.parametrize("grid, size", [("5x5", (120, 120)), ("100x50", (300, 600)), ("700x10", (10, 700)),
                                        ("1920x1080", (1080, 1920)), ("4000x900", (300, 1334))])
def test_the_default_cell_size(lifegif, grid, size):
    assert lifegif.frames("random", "--grid", grid, "--generations", 1).shape[1:3] == size


def test_size_centres_the_view_without_stretching(lifegif):
    frame = lifegif.frames("random", "--grid", 10, "--size", "101x45", "--generations", 1, mode="L")[0]
    assert np.array_equal(frame, 255 * np.pad(oracle.soup(0, 10, 10).repeat(4, 0).repeat(4, 1), ((2, 3), (30, 31))))


def test_each_theme_has_its_listed_colours_and_a_strong_contrast(lifegif):
    def luminance(colour):
        return np.dot((np.array(colour) / 255) ** 2.2, [0.2126, 0.7152, 0.0722]) + 0.05

    themes = lifegif.lines("list", "themes")
    assert len(themes) >= 8
    for theme in themes:
        listed = [ImageColor.getrgb(theme[part]) for part in ("alive", "dead", "grid", "trail")]
        assert colours(lifegif.frames("blinker", "--theme", theme["name"], "--gridlines", "--trail", 1)) == set(listed)
        assert max(map(luminance, listed[:2])) > 7 * min(map(luminance, listed[:2]))


@pytest.mark.parametrize("states", [["red", "#00f"], ["black", "red", "#00f"]])
def test_state_colours_begin_at_one_unless_all_are_given(lifegif, states):
    frame = lifegif.frames("--pattern", "AB!", "--rule", "/2/3", "--colors", {"states": states}, "--generations", 1,
                           "--cell-size", 1, "--margin", 0)[0]
    assert frame.tolist() == [[[255, 0, 0], [0, 0, 255]]]


def test_a_trail_fades_by_generations_whatever_the_step(lifegif):
    frames = lifegif.frames("random", "--grid", 20, "--trail", 4, "--step", 3, "--start", 5, "--generations", 12,
                            "--cell-size", 1, "--colors", {"trail": "#c8c8c8"}, mode="L")
    boards = oracle.history(oracle.soup(0, 20, 20), 17)
    for frame, now in zip(frames, range(5, 17, 3), strict=True):
        assert np.array_equal(frame, np.max([boards[now - age] * level
                                             for age, level in enumerate([255, 200, 150, 100, 50])], axis=0))


@pytest.mark.parametrize("words", [["--cell-size", 1], ["--cell-size", 30], ["--size", "90x200"]])
def test_a_label_has_its_own_strip_and_is_never_cut(lifegif, words):
    text = "WWWW {name} {rule} {population} WWWWWWWWWWWWWWWWWWWWWWWWW {generation}"
    frames = lifegif.frames("glider", "--start", 998, "--label", text, "--colors", {"text": "red"}, *words,
                            "--font", "pixel")
    ink = (frames == (255, 0, 0)).all(axis=3)
    spelled = {"text": text.format(name="Glider", rule="B3/S23", population=5, generation="1,001")}
    assert ink[-1].sum() / len(oracle.cells_of(lifegif.rle("--pattern", spelled))) in (1, 4)
    assert np.nonzero(ink)[1].min() > np.nonzero((frames == 255).all(axis=3))[1].max()


def test_hexagonal_rows_are_offset(lifegif):
    frame = lifegif.frames("--pattern", "2o$obo$b2o!", "--rule", "B/S2H", "--cell-size", 2, "--margin", 0, mode="L")[0]
    ring = frame[:, frame.any(axis=0)]
    assert np.array_equal(ring, ring[:, ::-1]) and ring.shape == (6, 6) and not ring[2:4, 2:4].any()


def test_transmission_states_point_their_way(lifegif):
    east, north, west, south = np.hsplit(lifegif.frames("--pattern", "x = 4, y = 1, rule = JvN29\nIJKL!", "--margin", 0,
                                                        "--cell-size", 15, mode="L")[0], 4)
    assert (east == 0).sum(axis=0).argmax() < 7 and np.array_equal(west, east[:, ::-1])
    assert np.array_equal(north, np.rot90(east)) and np.array_equal(south, north[::-1])


def test_zoomed_out_a_lone_glider_shows_and_density_shades(lifegif):
    view = {"x": -10 ** 9, "y": -10 ** 9, "width": 3 * 10 ** 9, "height": 3 * 10 ** 9}
    assert lifegif.frames("glider", "--view", view, "--size", 100, "--generations", 1, mode="L").max() >= 36
    levels = [np.median(lifegif.frames("random", "--grid", 1600, "--density", density, "--size", 50, "--generations", 1,
                                       mode="L")) for density in (0.005, 0.015, 0.1, 0.5)]
    assert levels == sorted(set(levels))


KEYFRAMES = [{"frame": 0, "generation": 0, "view": {"x": -3, "y": -3, "width": 8, "height": 8}},
             {"frame": 20, "view": {"x": -31, "y": -31, "width": 64, "height": 64}}]


def test_a_zoom_is_geometric_and_does_not_jitter(lifegif):
    frames = lifegif.frames("block", "--keyframes", KEYFRAMES, "--size", 256, "--no-gridlines", mode="L") / 255
    time = np.linspace(0, 1, 21)
    eased = 3 * time ** 2 - 2 * time ** 3
    assert np.sqrt(frames.sum(axis=(1, 2))) == pytest.approx(64 / 8 ** eased, rel=0.02)
    assert abs(frames - frames[:, ::-1, ::-1]).max() < 0.1


def test_keyframes_reach_their_generations_in_every_engine(lifegif):
    path = [{"view": "all"}, {"frame": 4, "generation": 4}, {"frame": 24, "generation": 3000, "view": "all"},
            {"frame": 27}]
    words = "gosper-gun", "--keyframes", path, "--size", "200x100", "--label"
    frames = lifegif.frames(*words, "--engine", "tiles")
    assert np.array_equal(frames, lifegif.frames(*words, "--engine", "hashlife")) and len(frames) == 28
    assert np.array_equal(frames[25], frames[27])
    lifegif("gosper-gun", "--keyframes", path, "-o", "end.rle")
    assert (lifegif.folder / "end.rle").read_text() == lifegif.rle("gosper-gun", start=3000)


def test_black_cells_on_a_clear_ground_shade_as_on_white(lifegif):
    soup = "random", "--grid", "4000x900", "--generations", 1
    clear = lifegif.frames(*soup, "--colors", {"dead": "transparent", "alive": "black"}, mode="RGBA")
    on_white = np.where(clear[..., 3:] > 0, clear[..., :3], 255)
    assert np.array_equal(on_white, lifegif.frames(*soup, "--theme", "paper"))
