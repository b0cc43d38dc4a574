"""Other people's decoders see the frames that a plain stepper gives."""
import io
import re
import subprocess
import warnings

import numpy as np
import pytest
from PIL import Image

import oracle
from conftest import ROOT, SHARED, durations_of, frames_of, needs, needs_shared, unsanitized

# width, height, cell, frames, seed, density
SOUPS = {"usual": (40, 30, 3, 12, 1, 0.5), "one pixel": (1, 1, 1, 3, 1, 1), "no change": (9, 7, 2, 4, 1, 0),
         "full tables": (700, 500, 1, 3, 2, 0.5), "ash": (67, 45, 5, 150, 3, 0.2), "one frame": (33, 9, 7, 1, 4, 0.5)}


def tool(*words):
    result = subprocess.run(list(map(str, words)), capture_output=True)
    complaints = [line for line in result.stderr.splitlines() if not re.search(b"vsync|deprecated|bitrate", line)]
    assert result.returncode == 0 and not complaints, result.stderr
    return result.stdout


def by_ffmpeg(path, shape, pixels="gray"):
    raw = tool("ffmpeg", "-v", "warning", "-i", path, "-vsync", 0, "-f", "rawvideo", "-pix_fmt", pixels, "-")
    return np.frombuffer(raw, np.uint8).reshape(-1, *shape[1:])


def render_soup(lifegif, name, output, *words):
    width, height, cell, frames, seed, density = SOUPS[name]
    lifegif("random", "--grid", f"{width}x{height}", "--cell-size", cell, "--generations", frames, "--seed", seed,
            "--density", density, "-o", output, *words)
    return np.array(oracle.history(oracle.soup(seed, width, height, density), frames)).repeat(cell, 1).repeat(cell, 2)


@needs("ffmpeg", "gifsicle", "gif2rgb")
@pytest.mark.parametrize("effort", ["fast", "normal", "max"])
@pytest.mark.parametrize("name", SOUPS)
def test_gif_decodes_everywhere(lifegif, name, effort):
    expected, path = 255 * render_soup(lifegif, name, "a.gif", "--effort", effort), lifegif.folder / "a.gif"
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert np.array_equal(frames_of(path, "L"), expected)
    assert np.array_equal(by_ffmpeg(path, expected.shape), expected)
    assert np.array_equal(frames_of(io.BytesIO(tool("gifsicle", "--unoptimize", path)), "L"), expected)
    # gif2rgb ignores transparency, so giflib gets its say through --check, against gifsicle's own bytes.
    tool("gif2rgb", "-1", "-o", lifegif.folder / "a.rgb", path)
    path.write_bytes(tool("gifsicle", "--unoptimize", "--interlace", path))
    render_soup(lifegif, name, "a.gif", "--effort", effort, "--check")


@needs("ffmpeg", "pngcheck")
@pytest.mark.parametrize("name", SOUPS)
def test_apng_decodes_everywhere(lifegif, name):
    expected, path = 255 * render_soup(lifegif, name, "a.png"), lifegif.folder / "a.png"
    assert np.array_equal(frames_of(path, "L"), expected)
    assert np.array_equal(by_ffmpeg(path, expected.shape), expected)
    assert (b"acTL" in path.read_bytes()) == (len(expected) > 1)
    tool("pngcheck", "-q", path)


LOOKS = {"4 colours": ["--rule", "345/2/4"], "12 colours": ["--gridlines", "--trail", 9, "--label"],
         "256 colours": ["--rule", "2/13/256", "--start", 300], "clear": ["--colors", {"dead": "transparent"}],
         "clear with a trail": ["--colors", {"dead": "transparent"}, "--trail", 3, "--start", 90]}


@needs("ffmpeg", "gifsicle")
@pytest.mark.parametrize("look", LOOKS)
def test_every_format_shows_the_same(lifegif, look):
    def seen(frames):
        return np.where(frames[..., 3:] > 0, frames, 0)

    words = "random", "--grid", "50x30", "--cell-size", 5, "--generations", 20, *LOOKS[look]
    lifegif(*words, "-o", "frames/%04d.png")
    expected = seen(np.concatenate([frames_of(lifegif.folder / f"frames/{n:04}.png", "RGBA") for n in range(20)]))
    assert (expected[..., 3] == 0).any() == ("clear" in look)
    for name, effort in ("a.gif", "normal"), ("b.gif", "max"), ("a.apng", "normal"):
        assert np.array_equal(seen(lifegif.frames(*words, "--effort", effort, name=name, mode="RGBA")), expected)
        assert np.array_equal(seen(by_ffmpeg(lifegif.folder / name, expected.shape, "rgba")), expected)
    tool("gifsicle", "-O2", lifegif.folder / "a.gif")


def test_a_sheet_holds_every_frame_with_its_label(lifegif):
    frames = lifegif.frames("pentadecathlon", "--label")
    sheet = lifegif.frames("pentadecathlon", "--label", "--format", "sheet", name="sheet.png")[0]
    height, width = frames.shape[1:3]
    tiles = [sheet[y:y + height, x:x + width] for y in range(0, len(sheet), height)
             for x in range(0, sheet.shape[1], width)]
    assert np.array_equal(tiles[:15], frames) and len(sheet) > height


@needs("ffmpeg")
def test_y4m_has_the_colours_and_repeats_a_held_frame(lifegif):
    frames = lifegif.frames("toad", "--theme", "ember", "--trail", 2).astype(int)
    lifegif("toad", "--theme", "ember", "--trail", 2, "--fps", 4, "--hold", 0.5, "-o", "a.y4m")
    assert abs(by_ffmpeg(lifegif.folder / "a.y4m", frames.shape, "rgb24") - frames[[0, 1, 1, 1]]).max() <= 2


@pytest.mark.parametrize("words, gif, apng, loop", [
    ([], [250] * 3, [250] * 3, 0), (["--fps", 30, "--plays", 3], [30] * 3, [1000 / 30] * 3, 2),
    (["--fps", 2.5, "--hold", [1, 2], "--plays", 1], [1400, 400, 2400], [1400, 400, 2400], None),
    (["--fps", 100], [20] * 3, [10] * 3, 0)])
def test_timing(lifegif, words, gif, apng, loop):
    assert ("50 frames a second" in lifegif("pulsar", *words, "-o", "a.gif").error) == (100 in words)
    lifegif("pulsar", *words, "-o", "a.png")
    assert durations_of(lifegif.folder / "a.gif") == gif
    assert durations_of(lifegif.folder / "a.png") == pytest.approx(apng)
    assert Image.open(lifegif.folder / "a.gif").info.get("loop") == loop
    assert Image.open(lifegif.folder / "a.png").info["loop"] == {0: 0, 2: 3, None: 1}[loop]


@pytest.mark.threads
@pytest.mark.parametrize("config", sorted(path.name for path in ROOT.glob("configs/*.json")))
def test_the_same_bytes_however_it_runs(lifegif, config):
    def render(*words, **env):
        return lifegif(ROOT / "configs" / config, "-o", "-", *words, env=env).stdout

    assert render("-j", 1) == render("-j", 8) == render(LIFEGIF_SIMD="off")
    if config in ("gosper-gun.json", "highlife.json", "jvn29.json", "pi-heptomino.json"):
        assert render() == render("--engine", "hashlife") == render("--engine", "bytes")


@needs_shared
def test_the_articles_animation(lifegif):
    reference = SHARED / "article" / "matplotlib-seed42.gif"
    ours, theirs = lifegif.frames(ROOT / "configs/article.json"), frames_of(reference)
    # Pillow's quantizer rounded white to 254 in six of the reference's frames.
    assert np.array_equal(ours, np.where(theirs == 254, 255, theirs))
    assert durations_of(lifegif.folder / "out.gif") == durations_of(reference)
    assert Image.open(lifegif.folder / "out.gif").info["loop"] == Image.open(reference).info["loop"]


@pytest.mark.parametrize("seed, width, height", [(7, 40, 40), (2 ** 32 - 1, 40, 40), (1, 64, 48), (2, 30, 50),
                                                 (3, 100, 20), (4, 33, 77), (5, 13, 13), (6, 200, 150)])
def test_the_layout_is_matplotlibs(lifegif, seed, width, height):
    plt = pytest.importorskip("matplotlib.pyplot")
    plt.switch_backend("Agg")
    figure, axes = plt.subplots()
    axes.imshow(oracle.soup(seed, width, height), interpolation="nearest", cmap="gray")
    plt.axis("off")
    figure.canvas.draw()
    theirs = np.asarray(figure.canvas.buffer_rgba())[..., 0]
    plt.close(figure)
    ours = lifegif.frames("random", "--seed", seed, "--grid", [width, height], "--layout", "matplotlib",
                          "--generations", 1, mode="L")[0]
    reach = [0] if width == height == 40 else [-1, 0, 1]
    assert np.any([np.roll(theirs, (y, x), (0, 1)) == ours for y in reach for x in reach], axis=0).all()


@unsanitized
@needs("time")
def test_memory_does_not_grow_with_frames(lifegif):
    short, long = (lifegif.peak_memory("random", "--grid", 256, "--cell-size", 4, "--generations", frames, "-j", 1)
                   for frames in (200, 2000))
    assert long < 1.1 * short


def test_max_bytes_says_what_it_changed(lifegif):
    error = lifegif("r-pentomino", "--max-bytes", "1MB", "--label").error
    assert 600_000 < (lifegif.folder / "r-pentomino.gif").stat().st_size <= 10 ** 6
    assert "effort is max" in error and "cell_size is" in error and "1104 frames" in error
    assert re.search(r"cell_size is 1 .*step is \d*[13579] ", lifegif("pi-heptomino", "--max-bytes", "8kB").error)
    assert (lifegif.folder / "pi-heptomino.gif").stat().st_size <= 8000
    assert "raise max_bytes" in lifegif("pulsar", "--max-bytes", 60, status=1).error
    assert not (lifegif.folder / "pulsar.gif").exists()


def test_max_bytes_holds_for_rle(lifegif):
    lifegif("r-pentomino", "-o", "a.rle", "--max-bytes", "1MB")
    assert "raise max_bytes" in lifegif("r-pentomino", "-o", "b.rle", "--max-bytes", 50, status=1).error


@needs("gifsicle")
@pytest.mark.parametrize("words", [["block", "--generations", 5], ["diehard", "--start", 125, "--generations", 12]])
def test_check_accepts_equal_frames_that_were_merged(lifegif, words):
    lifegif(*words, "-o", "a.gif")
    tool("gifsicle", "--batch", "-O3", lifegif.folder / "a.gif")
    assert len(durations_of(lifegif.folder / "a.gif")) < words[-1]
    lifegif(*words, "-o", "a.gif", "--check")


def test_check_sees_a_longer_run_of_equal_frames(lifegif):
    lifegif("diehard", "--start", 125, "--generations", 12, "--fps", 10, "-o", "a.gif")
    lifegif("diehard", "--start", 125, "--generations", 13, "--fps", 10, "-o", "a.gif", "--check", status=3)
