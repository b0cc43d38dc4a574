"""A run is a success only if its file is whole. It leaves no temporary file for good, and stops when it is told to."""
import os
import resource
import shutil
import signal
import subprocess
import time

import pytest

from conftest import needs, unsanitized

FORMATS = ["gif", "apng", "png", "sheet", "y4m", "rle", "svg", "pdf", "csv", "webp", "mp4", "webm"]
SOUP = "random", "--grid", 100, "--generations", 30, "--cell-size", 2


def limited_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_the_list_of_formats_is_whole(lifegif):
    assert f"expected {', '.join(map(repr, FORMATS[:-1]))}".replace("'", '"') in lifegif("glider", "--format", "?",
                                                                                         status=2).error


@needs("ffmpeg")
@pytest.mark.parametrize("kind", FORMATS)
def test_a_write_that_fails_at_its_start_middle_or_end_leaves_the_old_file(lifegif, kind):
    words = *SOUP, "--format", kind, "-o", "out"
    lifegif(*words)
    size = (lifegif.folder / "out").stat().st_size
    old = lifegif.write("out", "the old file")
    for limit in 0, size // 2, size - 1:
        lifegif(*words, status=1, preexec_fn=limited_to(limit))
        assert old.read_text() == "the old file" and os.listdir(lifegif.folder) == ["out"], limit


def test_numbered_frames_are_replaced_together_or_not_at_all(lifegif):
    old = lifegif.write("frames/0.png", "the old file")
    lifegif("acorn", "--generations", 300, "--step", 10, "--view", "all", "-o", "sizes/%d.png")
    sizes = [path.stat().st_size for path in (lifegif.folder / "sizes").iterdir()]
    for limit in 0, sorted(sizes)[len(sizes) // 2], max(sizes) - 1:
        lifegif("acorn", "--generations", 300, "--step", 10, "--view", "all", "-o", "frames/%d.png", status=1,
                preexec_fn=limited_to(limit))
        assert old.read_text() == "the old file" and os.listdir(old.parent) == ["0.png"]


def with_ffmpeg(lifegif, script):
    """An environment whose ffmpeg is a shell script around the real one, which it knows as $real."""
    path = lifegif.write("bin/ffmpeg", f"#!/bin/sh\nreal={shutil.which('ffmpeg')}\n{script}\n")
    path.chmod(0o755)
    return {"PATH": f"{path.parent}:{os.environ['PATH']}"}


@needs("ffmpeg")
@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
def test_a_video_that_ffmpeg_cut_short_in_silence_is_refused(lifegif, name):
    env = with_ffmpeg(lifegif, '"$real" "$@"; for last; do :; done; test -f "$last" && truncate -s -9 "$last"; exit 0')
    old = lifegif.write(name, "the old file")
    assert "unfinished" in lifegif("glider", "-o", name, env=env, status=1).error
    assert old.read_text() == "the old file"


@needs("ffmpeg")
def test_ffmpegs_failure_is_seen_where_the_caller_ignores_its_children(lifegif):
    env = with_ffmpeg(lifegif, '"$real" "$@"; exit 1')
    lifegif("glider", "-o", "a.webm", env=env, status=1,
            preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
    assert not (lifegif.folder / "a.webm").exists()


@needs("ffmpeg")
def test_an_ffmpeg_without_h264_suggests_webm(lifegif):
    env = with_ffmpeg(lifegif, '"$real" "$@" | grep -v 264')
    assert "write a WebM" in lifegif("glider", "-o", "a.mp4", env=env, status=1).error


@needs("ffmpeg")
def test_openh264_is_asked_for_where_there_is_no_x264(lifegif):
    script = 'case "$*" in *-encoders*) echo " V libopenh264 H.264";; *) echo "$*" >&2; exit 1;; esac'
    env = with_ffmpeg(lifegif, script)
    assert "-c:v libopenh264" in lifegif("glider", "-o", "a.mp4", env=env, status=1).error


@needs("ffmpeg")
def test_webm_takes_no_option_that_ffmpeg_4_lacks(lifegif):
    env = with_ffmpeg(lifegif, 'case "$*" in *cues_to_front*) exit 1;; esac; exec "$real" "$@"')
    lifegif("glider", "-o", "a.webm", env=env)
    assert (lifegif.folder / "a.webm").read_bytes().startswith(b"\x1aE\xdf\xa3")


@needs("ffmpeg", "ffprobe")
def test_a_videos_colours_are_tagged_where_ffmpeg_ignores_the_flags_for_that(lifegif):
    """As it does from version 7.1 on."""
    env = with_ffmpeg(lifegif, 'for word; do shift; case $skip$word in -color*) skip=1;; 1*) test "$skip" && skip= || '
                               'set -- "$@" "$word";; *) set -- "$@" "$word";; esac; done; exec "$real" "$@"')
    lifegif("glider", "--size", "1280x720", "-o", "a.mp4", env=env)
    probe = ["ffprobe", "-v", "error", "-show_entries", "stream=color_space,color_transfer", "-of", "csv=p=0", "a.mp4"]
    assert subprocess.check_output(probe, cwd=lifegif.folder, text=True).strip() == "smpte170m,iec61966-2-1"


def kill_once(run, has_begun):
    deadline = time.monotonic() + 60
    while not has_begun():
        assert time.monotonic() < deadline and run.poll() is None
        time.sleep(0.01)
    run.kill()
    run.wait()


def test_the_next_run_clears_the_frames_that_a_killed_one_left(lifegif):
    folder = lifegif.write("frames/.notes.1-0.tmp", "someone else's").parent
    kill_once(lifegif.start("random", "--generations", 900000, "-o", "frames/%04d.png"),
              lambda: len(os.listdir(folder)) > 5)
    lifegif("blinker", "-o", "frames/%04d.png")
    assert sorted(os.listdir(folder)) == [".notes.1-0.tmp", "0000.png", "0001.png"]


@needs("ffmpeg")
def test_the_next_video_clears_what_a_killed_one_left(lifegif):
    folder = lifegif.folder / "tmp"
    folder.mkdir()
    env = {"TMPDIR": str(folder)}
    kill_once(lifegif.start("random", "--generations", 900000, "-o", "a.mp4", env=os.environ | env),
              lambda: any(path.stat().st_size for path in folder.iterdir()))
    lifegif("blinker", "-o", "a.mp4", env=env)
    assert not os.listdir(folder)


HEAVY = {"notes": ["block", "--size", 4000, "--font-size", 400, "--notes",
                   [{"text": "Wide " * 20, "at": [0, 0], "size": 400}] * 500, "-o", "a.gif"],
         "webp": ["random", "--grid", 5000, "--cell-size", 1, "--generations", 1, "--color-by", "change", "--effort",
                  "max", "-o", "a.webp"]}


@unsanitized
@pytest.mark.parametrize("phase", HEAVY)
def test_a_long_phase_obeys_the_timeout(lifegif, phase):
    """Each takes many times the processor time that it is allowed here."""
    def limit():
        resource.setrlimit(resource.RLIMIT_CPU, (4, 4))

    assert "timeout" in lifegif(*HEAVY[phase], "--timeout", 1.5, status=1, preexec_fn=limit).error
    assert not os.listdir(lifegif.folder)


def test_a_style_that_only_names_another_is_an_input_too(lifegif):
    lifegif.write("top.json", {"style": "mid.json"})
    middle = lifegif.write("mid.json", {"style": "book"})
    assert "also an input" in lifegif("glider", "--style", "top.json", "--format", "svg", "-o", "mid.json",
                                      status=2).error
    assert "book" in middle.read_text()
