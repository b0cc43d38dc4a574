"""Arrays look as they do in imshow, and their numbers are NumPy's."""
import html
import re

import numpy as np
import pytest

import oracle
from conftest import SHARED, frames_of, needs_shared
from test_recordings import npy

matplotlib = pytest.importorskip("matplotlib")
MAPS = [name + way for name in "gray viridis magma inferno plasma cividis hot coolwarm".split() for way in ("", "_r")]
GLIDER = np.pad([[0, 1, 0], [0, 0, 1], [1, 1, 1]], ((1, 2), (2, 3)))


def shown(lifegif, array, *words):
    lifegif.write("run.npy", npy(array))
    return lifegif.frames("run.npy", "--cell-size", 1, *words).astype(int)


def texts_of(lifegif, *words):
    """Of a still, as its SVG has them."""
    svg = lifegif(*words, "--format", "svg", "-o", "-").stdout.decode()
    return [html.unescape(re.sub("<[^>]*>", "", text)) for text in re.findall(r"<text[^>]*>(.*?)</text>", svg, re.S)]


def numbers_in(texts):
    return [float(text.replace(",", "")) for text in texts if re.fullmatch(r"-?[\d,.]+(e[-+]\d+)?", text)]


def step_of(name):
    """The most that a channel changes from one of 192 shades to the next, and the rounding of a byte."""
    colors = 255 * matplotlib.colormaps[name](np.linspace(0, 1, 192))[:, :3]
    return np.abs(np.diff(colors, axis=0)).max() + 0.5


@pytest.mark.parametrize("seed", range(24))
def test_shades_are_imshows_from_a_file_and_from_a_pipe(lifegif, seed):
    random = np.random.default_rng(seed)
    kind = np.dtype(["f2", "f4", "f8", "i2", "u1", "i8", ">f4", "u4"][seed % 8])
    if kind.kind == "f":
        size = 10.0 ** random.integers(*{2: (-3, 3), 4: (-30, 30), 8: (-300, 300)}[kind.itemsize])
        values = (size * (random.random((3, 37, 53)) + random.integers(-2, 2))).astype(kind)
        values[random.random(values.shape) < 0.01 * (seed % 3)] = random.choice([np.nan, np.inf, -np.inf])
    else:
        values = random.integers(np.iinfo(kind).min // 2, np.iinfo(kind).max // 2, (3, 37, 53)).astype(kind)
    finite = np.ma.masked_invalid(values.astype(float))
    expected = 255 * matplotlib.colormaps["gray"](matplotlib.colors.Normalize(finite.min(), finite.max())(finite))
    expected[np.ma.getmaskarray(finite)] = 255, 0, 0, 255
    words = "--cell-size", 1, "--colors", {"dead": "red"}, "-o"
    lifegif.write("run.npy", npy(values))
    assert "warning" not in lifegif("run.npy", *words, "file.gif").error
    lifegif("-", *words, "pipe.gif", input=npy(*values))
    for name in "file.gif", "pipe.gif":
        assert np.abs(frames_of(lifegif.folder / name) - expected[..., :3]).max() <= step_of("gray")


@pytest.mark.parametrize("value", [0.5, -1e-9, 1e12 + 0.5, np.nan])
def test_a_constant_has_the_first_shade_and_a_legend(lifegif, value):
    color = [0, 0, 0] if np.isnan(value) else [68, 1, 84]
    assert (shown(lifegif, np.full((2, 5, 6), value), "--colormap", "viridis") == color).all()
    assert len(numbers_in(texts_of(lifegif, "run.npy", "--legend", "--plot", "--generations", 1))) > 4


def test_the_widest_range_does_not_overflow(lifegif):
    assert shown(lifegif, [[[-1.7e308, 0, 1.7e308, 1, 2.5]]])[0, 0, :3, 0].tolist() == [0, 128, 255]
    lifegif("run.npy", "--legend", "--plot", "--label", "{population}")


@pytest.mark.parametrize("name", MAPS)
def test_a_map_and_its_bar_are_matplotlibs(lifegif, name):
    low, high = [(0, 1), (-37.5, 120), (1e-5, 3e-4), (1000.01, 1000.09)][MAPS.index(name) // 2 % 4]
    values = np.linspace(low, high, 4000).reshape(1, 10, 400)
    colormap, norm = matplotlib.colormaps[name], matplotlib.colors.Normalize(low, high)
    assert np.abs(shown(lifegif, values, "--colormap", name) - 255 * colormap(norm(values))[..., :3]).max() <= \
        step_of(name)
    words = "--colormap", name, "--legend", "--colors", {"dead": "#00ff00"}
    [frame] = shown(lifegif, values, *words)
    numbers = numbers_in(texts_of(lifegif, "run.npy", "--cell-size", 1, *words))
    drawn = (frame != [0, 255, 0]).any(axis=-1)
    under_bar = np.flatnonzero(drawn.sum(axis=1) > 390)[-1] + 1
    ticks = np.flatnonzero(drawn[under_bar])
    assert len(ticks) == len(numbers) >= 3
    assert np.abs(frame[under_bar - 5, ticks] - 255 * colormap(norm(numbers))[:, :3]).max() <= step_of(name)


@pytest.mark.parametrize("size", [1, -1, 1e-7, 1e9])
@pytest.mark.parametrize("words", [[], ["--range", "-5e9,5e9"]], ids=str)
def test_sums_are_numpys_in_a_table_a_label_and_a_plot(lifegif, size, words):
    values = size * np.random.default_rng(3).random((6, 40, 50)) * np.arange(1, 7)[:, None, None] / 1e4
    values[2, 3, 4] = np.nan
    sums = np.nansum(values, axis=(1, 2))
    lifegif.write("run.npy", npy(values))
    rows = lifegif("run.npy", *words, "--format", "csv", "-o", "-").stdout.decode().splitlines()[1:]
    assert [float(row.split(",")[1]) for row in rows] == pytest.approx(sums, rel=1e-13, abs=0)
    texts = texts_of(lifegif, "run.npy", *words, "--plot", "--label", "is {population}")
    for prefix in "is ", "sum ":
        said = numbers_in(text.removeprefix(prefix) for text in texts if text.startswith(prefix))
        assert said == pytest.approx(sums, rel=1e-5, abs=0)
    levels = numbers_in(texts[1:texts.index("0", 1 + (texts[1] == "0"))])
    assert 2 <= len(levels) <= 7 and np.allclose(np.diff(levels), levels[1] - levels[0], atol=0)
    assert levels[0] <= sums.min() < levels[1]


def test_each_state_has_a_swatch_and_a_curve_with_numpys_counts(lifegif):
    history = np.random.default_rng(1).choice(3, (5, 30, 70), p=[0.5, 0.4, 0.1])
    lifegif.write("run.npy", npy(history))
    words = "--state-names", ["empty", "tree", "fire"], "--colors", {"states": ["blue", "lime", "red"]}, "--plot"
    texts = texts_of(lifegif, "run.npy", *words, "--start", 3, "--generations", 1)
    assert texts[-5:] == [f"{(history[3] == 1).sum()}", f"{(history[3] == 2).sum()}", "empty", "tree", "fire"]
    frame = lifegif.frames("run.npy", *words, "--theme", "paper", "--cell-size", 5)[-1]
    under_board = frame[np.flatnonzero((frame == [0, 0, 255]).all(axis=-1).sum(axis=1) > 50)[-1] + 1:]
    heights = [np.median(np.nonzero((under_board == color).all(axis=-1))[0]) for color in ([0, 255, 0], [255, 0, 0])]
    assert frame[0, 0].tolist() == [255, 255, 255] and heights[0] + 30 < heights[1]


def test_a_rule_of_many_states_has_a_legend_of_them(lifegif):
    words = "random", "--rule", "/2/3", "--generations", 1
    assert texts_of(lifegif, *words, "--legend") == ["0", "1", "2"]
    assert texts_of(lifegif, *words, "--state-names", ["off", "on"]) == ["off", "on", "2"]


def test_panels_share_one_bar_and_their_plots_axes(lifegif):
    ramp = np.linspace(0, 1, 600).reshape(2, 15, 20)
    lifegif.write("a.npy", npy(ramp))
    lifegif.write("b.npy", npy(10 * ramp))
    words = "a.npy", "b.npy", "--panels", "--no-label", "--generations", 1
    assert numbers_in(texts_of(lifegif, *words, "--legend")) == [0, 2, 4, 6, 8, 10]
    numbers = numbers_in(texts_of(lifegif, *words, "--plot"))
    assert numbers[:len(numbers) // 2] == numbers[len(numbers) // 2:] and max(numbers) >= 10 * ramp[0].sum()


@pytest.mark.parametrize("dead, alive", [(0, 255), (-1, 1), (1, 2), (-7, 10 ** 6)])
def test_two_values_are_dead_and_alive(lifegif, dead, alive):
    history = np.array(oracle.history(GLIDER.astype(np.uint8), 4))
    assert np.array_equal(shown(lifegif, np.where(history, alive, dead))[..., 0], 255 * history)
    board = np.where(GLIDER, alive, dead)
    assert np.array_equal(shown(lifegif, board, "--grid", "8x6", "--generations", 4)[..., 0], 255 * history)


def test_two_values_stay_states_that_a_rule_or_the_colours_have(lifegif):
    lifegif.write("board.npy", npy(2 * GLIDER))
    assert ".B$2.B$3B!" in lifegif.rle("board.npy", "--rule", "/2/3")
    frames = shown(lifegif, [2 * GLIDER], "--colors", {"states": ["black", "red", "blue"]})
    assert np.array_equal(frames[0, ..., 2], 255 * GLIDER) and not frames[..., 0].any()


@pytest.mark.parametrize("values", [[-1, 0, 1], [0, 100, 200], list(range(-8000, 8000, 1000)), [3, 70, 71, 255]],
                         ids=str)
def test_a_few_whole_numbers_each_have_a_colour(lifegif, values):
    [colors] = shown(lifegif, np.repeat(values, 2).reshape(1, -1, 2))[:, :, 0]
    apart = np.abs(colors[:, None] - colors).sum(axis=-1) + 999 * np.eye(len(values))
    assert apart.min() > 40
    assert numbers_in(texts_of(lifegif, "run.npy", "--legend")) == values


def test_a_lone_board_of_many_values_is_shown_as_it_is(lifegif):
    ramp = np.arange(256, dtype=np.uint8).reshape(16, 16)
    assert shown(lifegif, ramp)[0, ::15, ::15, 0].tolist() == [[0, 15], [240, 255]]
    assert len(np.unique(shown(lifegif, np.arange(30).reshape(5, 6) % 3).reshape(-1, 3), axis=0)) == 3


@pytest.mark.parametrize("count", [2, 40, 256])
@pytest.mark.parametrize("kind", ["u1", "f4", "still", "rgba", "fortran"])
def test_colours_are_exact(lifegif, count, kind):
    random = np.random.default_rng(count)
    frames = random.integers(0, 256, (count, 3), np.uint8)[random.integers(0, count, (3, 30, 50))]
    array = {"u1": frames, "f4": (frames / 255).astype("f4"), "still": frames[0], "fortran": np.asfortranarray(frames),
             "rgba": np.concatenate([frames, np.full((3, 30, 50, 1), 255)], axis=-1)}[kind]
    assert np.array_equal(shown(lifegif, array, "--theme", "paper"), frames[:1] if kind == "still" else frames)


def test_a_clear_colour_shows_the_ground(lifegif):
    array = np.array([[[[255, 0, 0, 255], [255, 0, 0, 0], [255, 0, 0, 51], [9, 9, 9, 0], [255, 0, 0, 255]]]], np.uint8)
    assert shown(lifegif, array, "--theme", "paper")[0, 0, :3].tolist() == [[255, 0, 0], [255] * 3, [255, 204, 204]]


@pytest.mark.parametrize("axis", range(4))
def test_an_axis_of_length_one_is_dropped(lifegif, axis):
    history = np.array([GLIDER, 1 - GLIDER])
    assert np.array_equal(shown(lifegif, np.expand_dims(history, axis))[..., 0], 255 * history)


@pytest.mark.parametrize("shape, values, status, words", [
    ((20, 30, 3), 5, 0, "array[..., None]"), ((20, 20, 50), 2, 0, "np.moveaxis(array, -1, 0)"),
    ((20, 30, 1), 2, 0, "np.moveaxis(array, -1, 0)"), ((20, 30, 3), 1000, 0, "only 3 or 4 cells wide"),
    ((20, 30, 3), 256, 2, "more than the 256"), ((5, 3, 20, 30), 2, 2, "np.moveaxis(array, 1, -1)"),
    ((5, 20, 30, 2), 2, 2, "axis=3"), ((5, 20, 30, 3), 1000, 2, "from 0 to 255"), ((9, 12), 2, 0, "--recording")],
    ids=str)
def test_a_shape_with_two_meanings_gets_a_notice_or_an_error(lifegif, shape, values, status, words):
    lifegif.write("run.npy", npy(np.random.default_rng(1).integers(0, values, shape)))
    assert words in lifegif("run.npy", status=status).error


def test_narrow_frames_of_zeros_and_ones_are_no_colours(lifegif):
    blinker = np.array([[[0, 1, 0]] * 3, [[0] * 3, [1] * 3, [0] * 3]])
    assert np.array_equal(shown(lifegif, blinker)[..., 0], 255 * blinker)


def test_a_folder_plays_in_the_order_of_its_numbers(lifegif):
    for number in range(12):
        lifegif.write(f"steps/step{number}.npy", npy(np.eye(1, 12, number, int)))
    lifegif.write("steps/README.md", "The frames of a run.")
    assert np.array_equal(lifegif.frames("--recording", "steps", "--cell-size", 1)[:, 0, :, 0], 255 * np.eye(12))
    lifegif.write("table/1.csv", "0,1\n1,0\n")
    assert "also an input" in lifegif("--recording", "table", "-o", "table/1.csv", status=2).error
    lifegif.write("none/notes.txt", "")
    assert "no file with a number" in lifegif("--recording", "none", status=2).error


@pytest.mark.parametrize("style", ["book", "wiki", "readme-light", "slides"])
def test_a_style_draws_no_lines_over_shades(lifegif, style):
    lifegif.write("run.npy", npy(np.full((1, 6, 8), 0.5)))
    [frame] = lifegif.frames("run.npy", "--style", style, "--colormap", ["#ff0000", "blue"], "--cell-size", 20)
    assert (frame == [255, 0, 0]).all(axis=-1).sum() == 120 * 160


@needs_shared
@pytest.mark.parametrize("name, frames, size, colors", [
    ("heat", 3, (8, 16), None), ("small", 2, (2, 4), 4), ("gray-ramp", 3, (8, 16), 192), ("three-groups", 3, (4, 6), 3),
    ("rgb-frames", 3, (6, 8), 2), ("rgb-still", 1, (6, 8), 2), ("one-channel", 3, (6, 8), 2)])
def test_the_reference_arrays(lifegif, name, frames, size, colors):
    assert "warning" not in lifegif(SHARED / f"inputs/arrays/{name}.npy", "--cell-size", 1, "-o", "a.gif").error
    pictures = frames_of(lifegif.folder / "a.gif")
    assert pictures.shape == (frames, *size, 3)
    assert len(np.unique(pictures.reshape(-1, 3), axis=0)) == colors or (pictures.min(), pictures.max()) == (0, 255)
