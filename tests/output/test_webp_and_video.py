"""WebP, and video through ffmpeg."""
import json
import subprocess

import numpy as np
import pytest

import decode
from conftest import ROOT,  frames_of, needs

PICTURES = [["glider"], ["block"], ["toad", "--trail", 2, "--gridlines", "--cell-size", 5],
            ["glider", "--colors", {"dead": "transparent"}, "--cell-size", 3, "--trail", 2],
            ["random", "--rule", "/2/3", "--cell-size", 1, "--grid", "33x31"]]
video = needs("ffmpeg", "ffprobe")


def pixels_of(path):
    return np.array([pixels for pixels, _ in decode.play(path)])


def probe(path):
    words = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", path]
    return json.loads(subprocess.run(words, capture_output=True, check=True).stdout)["streams"][0]


def with_fake_ffmpeg(lifegif, script):
    lifegif.write("bin/ffmpeg", f"#!/bin/sh\n{script}\n").chmod(0o755)
    (lifegif.folder / "tmp").mkdir()
    return {"PATH": f"{lifegif.folder}/bin:/bin:/usr/bin", "TMPDIR": f"{lifegif.folder}/tmp"}


@pytest.mark.parametrize("effort", ["fast", "normal", "max"])
@pytest.mark.parametrize("words", PICTURES)
def test_a_webp_has_the_gifs_pixels(lifegif, words, effort):
    lifegif(*words, "-o", "a.gif")
    lifegif(*words, "--effort", effort, "-o", "a.webp")
    assert np.array_equal(pixels_of(lifegif.folder / "a.webp"), pixels_of(lifegif.folder / "a.gif"))


def test_a_webp_keeps_its_whole_length_and_its_holds(lifegif):
    lifegif("pulsar", "--fps", 30, "--hold", [1, 2], "-o", "a.webp")
    assert [time for _, time in decode.play(lifegif.folder / "a.webp")] == [1033, 34, 2033]


@pytest.mark.parametrize("plays", [0, 1, 3])
def test_a_webp_plays_as_often_as_asked(lifegif, plays):
    lifegif("pulsar", "--plays", plays, "-o", "a.webp")
    assert decode.looping(lifegif.folder / "a.webp") == plays


@pytest.mark.threads
def test_a_webp_has_the_same_bytes_on_any_threads(lifegif):
    words = ["gosper-gun", "--gridlines", "--cell-size", 4, "--format", "webp", "-o", "-"]
    assert lifegif(*words, "-j", 1).stdout == lifegif(*words, "-j", 3).stdout


@pytest.mark.parametrize("words, status", [(["--effort", "fast"], 0), (["--fps", 9], 3), (["--plays", 2], 3),
                                           (["--theme", "paper"], 3)])
def test_check_goes_by_what_a_webp_shows(lifegif, words, status):
    lifegif("pulsar", "-o", "a.webp")
    assert ("is stale" in lifegif("pulsar", *words, "-o", "a.webp", "--check", status=status).error) == bool(status)


def test_a_cut_webp_is_stale(lifegif):
    lifegif("pulsar", "-o", "a.webp")
    lifegif.write("a.webp", (lifegif.folder / "a.webp").read_bytes()[:90])
    assert "is stale" in lifegif("pulsar", "-o", "a.webp", "--check", status=3).error


def test_a_webp_fits_max_bytes(lifegif):
    assert lifegif.lines("random", "--max-bytes", 5000, "-o", "a.webp")[0]["bytes"] <= 5000


@needs("gif2webp")
@pytest.mark.bulk
@pytest.mark.parametrize("name", ["article", "gosper-gun", "r-pentomino", "brians-brain", "zoom"])
def test_a_demos_webp_is_as_small_as_gif2webps(lifegif, name):
    lifegif(ROOT / f"configs/{name}.json", "-o", "a.gif")
    ours = lifegif.lines(ROOT / f"configs/{name}.json", "-o", "a.webp")[0]["bytes"]
    subprocess.run(["gif2webp", "-quiet", "a.gif", "-o", "b.webp"], cwd=lifegif.folder, check=True)
    assert ours <= 1.05 * (lifegif.folder / "b.webp").stat().st_size


def test_a_gallery_shows_webp(lifegif):
    lifegif("gallery", "pulsar", "--format", "webp", "-o", "site")
    assert len(frames_of(lifegif.folder / "site/items/pulsar.webp")) == 3


@pytest.mark.parametrize("generations, advised", [(2, False), (40, True)])
def test_a_large_gif_names_a_smaller_format(lifegif, generations, advised):
    assert (".webp" in lifegif("random", "--grid", 600, "--generations", generations).error) == advised


@video
@pytest.mark.parametrize("ending, codec", [("mp4", "h264"), ("webm", "vp9")])
def test_a_video_has_even_sides_and_every_frame(lifegif, ending, codec):
    lifegif("pulsar", "--size", "101x99", "--grid", "infinite", "-o", f"a.{ending}")
    stream = probe(lifegif.folder / f"a.{ending}")
    assert [stream[key] for key in ("codec_name", "width", "height", "nb_read_frames")] == [codec, 102, 100, "3"]


@video
def test_a_videos_name_is_no_option_and_no_command(lifegif):
    name = "-y $(touch x) a:b.mp4"
    lifegif("blinker", f"--output={name}")
    assert [path.name for path in lifegif.folder.iterdir()] == [name]


@pytest.mark.parametrize("words, laps", [(["--duration", 1], 2), (["--duration", 1.1], 3), (["--duration", 0.1], 1),
                                         (["--duration", 3, "--hold", 1], 2)])
def test_duration_repeats_whole_laps(lifegif, words, laps):
    common = ["pulsar", "--cell-size", 1, "--trail", 2, "--fps", 6]
    lifegif(*common, *words[2:], "-o", "lap.y4m")
    lifegif(*common, *words, "-o", "all.y4m")
    lap = decode.y4m_frames(lifegif.folder / "lap.y4m")
    assert np.array_equal(decode.y4m_frames(lifegif.folder / "all.y4m"), np.concatenate([lap] * laps))


def test_a_video_cannot_be_checked_by_its_bytes(lifegif):
    assert "--check cannot compare mp4" in lifegif("pulsar", "-o", "a.mp4", "--check", status=2).error


def test_a_missing_ffmpeg_is_named_with_its_cure(lifegif):
    assert "install the package ffmpeg" in lifegif("pulsar", "-o", "a.mp4", env={"PATH": "/absent"}, status=1).error


@pytest.mark.parametrize("script, message", [("echo 'No such codec' >&2; exit 1", "ffmpeg failed: No such codec"),
                                             ("cat >/dev/null; echo Full >&2; exit 1", "ffmpeg failed: Full"),
                                             ("cat >/dev/null", "ffmpeg wrote nothing"),
                                             ("exec sleep 60", "timeout")])
def test_a_failing_ffmpeg_leaves_the_old_file_and_no_other(lifegif, script, message):
    old = lifegif.write("a.mp4", "old")
    env = with_fake_ffmpeg(lifegif, f'case "$*" in *-encoders*) echo " libx264 "; exit; esac; {script}')
    timeout = 1 if message == "timeout" else 60
    assert message in lifegif("pulsar", "-o", "a.mp4", "--timeout", timeout, env=env, status=1).error
    assert old.read_text() == "old" and not list((lifegif.folder / "tmp").iterdir())
