"""Shots, durations, fades, directions and captions that change."""
import itertools
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import oracle
import decode
from conftest import ROOT, durations_of, frames_of, needs, unsanitized

CANVAS = {"size": "240x160"}
SHOTS = [{"pattern": "glider", "theme": "paper", "label": True, "duration": 1.3},
         {"pattern": "random", "grid": 30, "generations": 200, "trail": 3, "duration": 2},
         {"panels": [{"pattern": "toad"}, {"pattern": "pulsar"}], "style": "book", "title": "Two", "font_size": 9},
         {"pattern": "r-pentomino", "view": "tour", "generations": 90, "theme": "ember", "duration": 0.9},
         {"pattern": "snark", "direction": "reverse", "duration": 1.5}]
TEXT = "random", "--grid", 24, "--seed", 3


def without_repeats(frames):
    return [key for key, _ in itertools.groupby(frame.tobytes() for frame in frames)]


def seconds_of(path):
    """A WebM has each frame's time only in whole milliseconds, and the whole of it exactly."""
    entry = "format=duration" if path.suffix == ".webm" else "packet=duration_time"
    probe = ["ffprobe", "-v", "error", "-show_entries", entry, "-of", "csv=p=0", path]
    return sum(map(float, subprocess.run(probe, capture_output=True, check=True).stdout.split()))


@pytest.mark.parametrize("ending", ["gif", "png", "webp"])
def test_a_shot_is_its_config_alone_on_that_canvas(lifegif, ending):
    lifegif.write("film.json", CANVAS | {"shots": SHOTS})
    frames = lifegif.frames("film.json", name=f"film.{ending}")
    shot_of = np.array(lifegif.plan("film.json")["timeline"])[:, 0]
    for index, shot in enumerate(SHOTS):
        lifegif.write("alone.json", CANVAS | shot)
        alone, own = without_repeats(lifegif.frames("alone.json")), without_repeats(frames[shot_of == index])
        # A loop is cut where its shot ends, and alone it ends on a whole lap.
        assert len(own) > 3 and own == (alone * len(own))[:len(own)]
        assert len(own) % len(alone) == 0 or shot.get("pattern") == "glider"


@needs("ffprobe")
@pytest.mark.parametrize("ending", ["gif", "png", "mp4", "webm", "y4m"])
@pytest.mark.parametrize("top", [{}, {"fps": 24}, {"transition": "fade"}], ids=str)
def test_a_film_lasts_the_sum_of_its_durations(lifegif, ending, top):
    shots = [{"title": "A", "duration": 0.52}, {"pattern": "pulsar", "duration": 1.07, "hold": 0.2},
             {"pattern": "block", "duration": 0.33}, {"pattern": "diehard", "duration": 1.21, "direction": "bounce"}]
    lifegif.write("film.json", CANVAS | top | {"shots": shots})
    lifegif("film.json", "-o", f"film.{ending}")
    assert seconds_of(lifegif.folder / f"film.{ending}") == pytest.approx(3.13, abs=1 / top.get("fps", 30))


@pytest.mark.parametrize("words, frames, seconds", [
    (["pulsar", "--duration", 2], 9, 2.25), (["gosper-gun", "--duration", 3.5], 120, 4),
    (["pulsar", "--duration", 1, "--fps", 10], 12, 1.2), ([*TEXT, "--duration", 6, "--fps", 25], 150, 6),
    ([*TEXT, "--duration", 10], 50, 10), (["r-pentomino", "--duration", 4], 102, 4), (["block", "--duration", 2], 8, 2),
    ([*TEXT, "--duration", 2, "--hold", 0.5], 23, 2)], ids=str)
def test_a_duration_repeats_a_loop_and_fits_the_rest(lifegif, words, frames, seconds):
    lifegif(*words, "--cell-size", 1, "-o", "a.gif")
    durations = durations_of(lifegif.folder / "a.gif")
    assert len(durations) == frames and sum(durations) / 1000 == pytest.approx(seconds, abs=0.05)


def test_a_loop_that_fills_a_duration_ends_on_a_whole_lap(lifegif):
    shown = [frame for _, frame in lifegif.plan("pentadecathlon", "--duration", 3.7)["timeline"]]
    assert shown == list(range(15)) * 4


@pytest.mark.parametrize("ending", ["gif", "mp4"])
def test_a_loop_keeps_its_pace_under_a_duration(lifegif, ending):
    assert lifegif.plan("pulsar", "--duration", 5, "-o", f"a.{ending}")["fps"] == 4


@pytest.mark.parametrize("ending, fps, shortest", [("gif", 60, 20), ("png", 120, 11), ("webp", 120, 11)])
@pytest.mark.parametrize("words", [["pulsar", "--duration", 2],
                                   ["--shots", [{"title": "T"}, {"pattern": "pulsar"}], "--duration", 1]], ids=str)
def test_a_duration_holds_at_a_rate_that_the_format_cannot_play(lifegif, ending, fps, shortest, words):
    assert "warning" not in lifegif(*words, "--fps", fps, "--size", 200, "-o", f"a.{ending}").error
    durations = [milliseconds for _, milliseconds in decode.play(lifegif.folder / f"a.{ending}")]
    assert sum(durations) == pytest.approx(2000, abs=2) and min(durations) >= shortest


def test_a_fitted_run_still_reaches_its_end(lifegif):
    [panel] = lifegif.plan("r-pentomino", "--duration", 4)["panels"]
    assert panel["generations"][-1] >= 1103


@pytest.mark.parametrize("ending", ["gif", "png", "webp"])
def test_a_fade_goes_through_the_coming_page_in_flat_colours(lifegif, ending):
    shots = [{"pattern": "block"}, {"pattern": "beehive", "theme": "lifewiki", "transition": "fade"}]
    lifegif.write("film.json", CANVAS | {"duration": 1, "shots": shots})
    frames = lifegif.frames("film.json", name=f"film.{ending}")
    grounds, darkest = frames[:, 0, 0, 0].astype(int), frames.min(axis=(1, 2, 3)).astype(int)
    assert len(frames) == 60 and max(len(np.unique(frame)) for frame in frames) == 2
    assert grounds[20] == 0 and (np.diff(grounds[20:31]) > 0).all() and (grounds[30:] == 255).all()
    assert darkest[30] > 230 and (np.diff(darkest[30:40]) < 0).all() and darkest[39] == 0
    lifegif("film.json", "-o", f"film.{ending}", "--check")
    lifegif("film.json", "-o", f"film.{ending}", "--check", "--transition", "cut", status=3)


@needs("gifsicle", "pngcheck", "pdfinfo", "rsvg-convert")
def test_every_format_holds_a_film(lifegif):
    lifegif.write("film.json", CANVAS | {"transition": "fade", "shots": [{"title": "<A> & B"}, *SHOTS[:3]]})
    checks = {"a.gif": ["gifsicle", "-I"], "a.png": ["pngcheck"], "a.svg": ["rsvg-convert"], "a.pdf": ["pdfinfo"]}
    for name, check in checks.items():
        lifegif("film.json", "-o", name)
        result = subprocess.run([*check, lifegif.folder / name], capture_output=True)
        assert result.returncode == 0 and not result.stderr
    assert "cannot hold shots" in lifegif("film.json", "-o", "a.csv", status=2).error


def test_a_sheet_has_each_frame_once_in_its_own_colours(lifegif):
    shots = [{"pattern": "blinker", "colors": {"alive": "red"}}, {"pattern": "block", "colors": {"alive": "blue"}}]
    [sheet] = lifegif.frames("--shots", shots, "--size", "40x40", "--grid", "infinite", "--format", "sheet",
                             name="a.png")
    assert sheet.shape == (40, 120, 3)
    assert [sheet[20, x].tolist() for x in (20, 60, 100)] == [[255, 0, 0], [255, 0, 0], [0, 0, 255]]


def test_a_transparent_film_stays_transparent(lifegif):
    shots = [{"pattern": "blinker", "colors": {"alive": "red"}}, {"title": "End", "transition": "fade"}]
    for name in "a.gif", "a.png", "a.webp":
        frames = lifegif.frames("--shots", shots, "--colors", {"dead": "transparent"}, name=name, mode="RGBA")
        assert (frames[:, 0, 0, 3] == 0).all() and not (frames[-1] == [255, 0, 0, 255]).all(axis=2).any()
    shots[0]["colors"]["dead"] = "transparent"
    assert "either all shots" in lifegif("--shots", shots, status=2).error


def test_a_title_card_is_centred_and_stays_for_three_seconds(lifegif):
    frames = lifegif.frames("--shots", [{"title": "HOH"}], "--label")
    rows, columns = np.nonzero(frames[0, ..., 0])
    assert frames.shape == (90, 480, 640, 3)
    assert abs(columns.min() + columns.max() - 640) < 4 and abs(rows.min() + rows.max() - 480) < 8
    assert np.nonzero(lifegif.frames("--shots", [{"title": "HOH", "label": "more"}])[0, ..., 0])[0].max() > rows.max()


@pytest.mark.parametrize("shots, message", [
    ([{"size": 100}], "for the whole film"), ([{"shots": [{}]}], "for the whole film"), ([], "1 to 256"),
    ([{"panels": [{"duration": 1}]}], "for the whole figure"),
    ([{"pattern": "block"}, {"pattern": "glidr"}], "shot 2: "),
    ([{"title": "A"}, {"pattern": "gosper-gun", "generations": "stable"}], "shot 2: ")], ids=str)
def test_a_fault_names_its_shot(lifegif, shots, message):
    assert message in lifegif("--shots", shots, status=2).error


def test_a_key_that_any_shot_uses_is_not_idle(lifegif):
    shots = [{"title": "A"}, {"pattern": "block"}, {"pattern": "random"}]
    assert "warning" not in lifegif("--shots", shots, "--seed", 3, "--font", "mono", "--plan").error
    assert "seed has no effect" in lifegif("--shots", shots[:2], "--seed", 3, "--plan").error


def test_max_bytes_and_a_gallery_take_a_film(lifegif):
    lifegif.write("in/film.json", {"shots": [{"title": "A"}, {"pattern": "random", "seed": 1}]})
    assert lifegif.lines("in/film.json", "--max-bytes", "30kB")[0]["bytes"] <= 30000
    assert "1 rendered" in lifegif("gallery", "in", "-o", "site").error
    assert "1 unchanged" in lifegif("gallery", "in", "-o", "site").error


@pytest.mark.parametrize("words", [
    [*TEXT], [*TEXT, "--trail", 5, "--envelope", "--plot", "--label"], [*TEXT, "--color-by", "age", "--step", 3],
    ["snark", "--style", "book"], ["space-rake", "--trail", 4], ["breeder", "--view", "tour", "--max-frames", 30],
    ["--pattern", [{"name": "glider", "color": "red"}, {"name": "acorn", "at": [9, 9]}], "--generations", 70],
    ["acorn", "--generations", 4000, "--step", 97, "--size", "99x99", "--grid", "infinite"],
    [*TEXT, "--rule", "B013568/S01"],
    ["gosper-gun", "--generations", 40, "--start", "1e9", "--view", {"width": 40, "height": 20}]], ids=str)
def test_reverse_and_bounce_show_the_forward_frames(lifegif, words):
    forward = lifegif.frames(*words, "--hold", 0)
    assert np.array_equal(lifegif.frames(*words, "--hold", 0, "--direction", "reverse"), forward[::-1])
    assert np.array_equal(lifegif.frames(*words, "--hold", 0, "--direction", "bounce"), [*forward, *forward[-2:0:-1]])


def test_a_bounce_rests_at_both_ends(lifegif):
    plan = lifegif.plan(*TEXT, "--generations", 4, "--direction", "bounce", "--fps", 10, "--hold", [0.2, 0.1])
    assert [frame for _, frame in plan["timeline"]] == [0, 0, 0, 1, 2, 3, 3, 2, 1]


@unsanitized
def test_playing_backward_keeps_no_frames(lifegif):
    words = "random", "--grid", 128, "--generations", 3000, "--envelope", "--cell-size", 1, "-j", 1
    lifegif(*words, "--direction", "reverse", "--max-memory", "4MB", "-o", "a.gif")
    assert len(durations_of(lifegif.folder / "a.gif")) == 3000


def test_captions_change_in_a_fixed_place(lifegif):
    words = *TEXT, "--generations", 6, "--size", "200x200"
    label = [{"text": "two\nlines", "during": [0, 1]}, {"text": "at {generation}", "during": [3, 4]}]
    frames = lifegif.frames(*words, "--label", label)
    assert np.array_equal(frames[:2], lifegif.frames(*words, "--label", "two\nlines")[:2])
    board = np.nonzero((frames[2] != 0).any(axis=(1, 2)))[0].max() + 1
    assert [bool(frame[board:].any()) for frame in frames] == [True, True, False, True, True, False]
    with_default = lifegif.frames(*words, "--label", [*label, {"text": "else"}])
    assert [np.array_equal(a, b) for a, b in zip(frames, with_default)] == [True, True, False, True, True, False]


def size_of(lifegif, part):
    facts = lifegif.info("--pattern", part, "--no-search")
    return facts["width"], facts["height"]


@pytest.mark.parametrize("text", ["Life", "Жизнь", "حياة", "two\nlines"])
@pytest.mark.parametrize("height", [12, 40, 131])
def test_a_text_has_the_height_that_it_is_given(lifegif, text, height):
    assert height - 2 <= size_of(lifegif, {"text": text, "height": height})[1] <= height


def test_a_text_takes_any_font(lifegif):
    font = next(iter(Path("/usr/share/fonts").rglob("DejaVuSerif.ttf")), None)
    if not font:
        pytest.skip("DejaVu Serif is not installed")
    lifegif.write("in/serif.ttf", font.read_bytes())
    lifegif.write("in/a.json", {"pattern": {"text": "Life", "height": 20, "font": "serif.ttf"}})
    shapes = {lifegif.rle("--pattern", {"text": "Life", "height": 20, "font": name})
              for name in ("sans", "mono", "pixel")}
    assert len(shapes | {lifegif.rle("in/a.json")}) == 4
    assert "only a \\\"text\\\"" in json.dumps(lifegif("--pattern", [{"name": "block", "height": 9}], status=2).error)


def test_an_image_is_shrunk_by_its_mean_and_cut_at_the_threshold(lifegif):
    grays = np.random.default_rng(4).integers(0, 256, (60, 90), np.uint8)
    Image.fromarray(grays).save(lifegif.folder / "logo.png")
    means = grays.reshape(20, 3, 30, 3).mean(axis=(1, 3)) / 255
    for members, board in ({}, means < 0.5), ({"threshold": 0.41}, means < 0.41), ({"invert": True}, means >= 0.5):
        part = {"image": "logo.png", "width": 30} | members
        assert set(oracle.cells_of(lifegif.rle("--pattern", part))) == {(x, y) for y, x in zip(*np.nonzero(board))}


@needs("ffprobe")
@pytest.mark.bulk
def test_the_shipped_film_is_a_square_video_and_a_gif_under_8_mb(lifegif):
    for name in "film.mp4", "film.gif":
        result = lifegif(ROOT / "configs/film.json", "-o", name, "--json")
        facts = json.loads(result.stdout)
        assert (facts["width"], facts["height"]) == (1080, 1080)
        assert "warning" not in result.error
        assert seconds_of(lifegif.folder / name) == pytest.approx(40, abs=1 / 30)
    assert (lifegif.folder / "film.gif").stat().st_size < 8e6


def test_the_shipped_banner_holds_its_name_and_has_no_seam(lifegif):
    lifegif(ROOT / "configs/figures/banner.json", "-o", "a.gif")
    frames = frames_of(lifegif.folder / "a.gif")
    assert (frames[:41] == frames[0]).all() and np.array_equal(frames[41:], frames[:40:-1])
