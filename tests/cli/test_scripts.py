"""LifeViewer's scripts."""
from xml.etree import ElementTree

import numpy as np
import pytest

import oracle
from conftest import SHARED, durations_of, frames_of, needs_shared, sample

GLIDER = "x = 3, y = 3\nbo$2bo$3o!\n"


def scripted(lifegif, script, pattern=GLIDER):
    return lifegif.write("post.rle", f"{pattern}#C [[ {script} ]]\n")


def box_of(mask):
    places = np.argwhere(mask)
    return np.array([*places.min(axis=0), *places.max(axis=0)])


def dark(frame):
    return (frame.max(axis=-1) < 40) & np.roll(frame.max(axis=-1) < 40, (3, 3), (0, 1))


def tinged(channel):
    return lambda frame: frame[..., channel].astype(int) - np.delete(frame, channel, axis=-1).max(axis=-1) > 90


@needs_shared
@pytest.mark.parametrize("name, zoom, marks", [
    ("colors", 8, [lambda frame: frame[..., 0] > 240]), ("hex", 32, [dark]), ("paste", 16, [dark]),
    ("triangular", 32, [dark]), ("wiki", 12, [dark]), ("notes", 12, [tinged(0), tinged(1), tinged(2)])])
def test_the_first_frame_lies_within_a_cell_of_lifeviewers(lifegif, name, zoom, marks):
    ours = lifegif.frames(SHARED / "lifeviewer" / f"{name}.rle", "--script")[0]
    theirs = frames_of(SHARED / "lifeviewer" / f"{name}.png")[0]
    assert ours.shape == theirs.shape
    for mark in marks:
        assert np.abs(box_of(mark(ours)) - box_of(mark(theirs))).max() <= zoom


@needs_shared
@pytest.mark.bulk
def test_every_script_of_lifeviewers_tests_renders(lifegif):
    paths = sample(sorted((SHARED / "lifeviewer" / "scripts").iterdir()), 4)
    assert len(lifegif.lines(*paths, "--script", "--max-frames", 20, "-o", "out/")) == len(paths) > 25


def test_without_the_key_one_line_tells_of_the_script(lifegif):
    result = lifegif(scripted(lifegif, "ZOOM 4"), "-o", "-")
    assert result.error.count("--script") == 1
    assert result.stdout == lifegif(lifegif.write("plain.rle", GLIDER), "-o", "-").stdout


def test_one_warning_names_what_is_left_out_and_not_the_viewers_own(lifegif):
    error = lifegif(scripted(lifegif, "AUTOSTART ANGLE 30 THUMBNAIL ZOOM big NOGUI STARS ANGLE 9"), "--script").error
    assert [line.split(": ")[-1] for line in error.splitlines() if "warning" in line] == ["ANGLE, ZOOM, STARS"]


def test_time_follows_the_script(lifegif):
    lifegif(scripted(lifegif, "STARTFROM 4 LOOP 16 STEP 3 GPS 5"), "--script", "-o", "a.gif")
    table = lifegif("post.rle", "--script", "--format", "csv", "-o", "-").stdout.decode()
    assert [row.split(",")[0] for row in table.splitlines()[1:]] == ["4", "7", "10", "13"]
    assert durations_of(lifegif.folder / "a.gif") == [200] * 4


def test_a_tracked_ship_stays_where_it_is(lifegif):
    frames = lifegif.frames(scripted(lifegif, "TRACK 1/4 1/4 ZOOM 8 LOOP 41"), "--script")
    assert np.array_equal(frames[0], frames[40]) and frames[0].any()


def test_waypoints_move_the_camera(lifegif):
    frames = lifegif.frames(scripted(lifegif, "ZOOM 4 GPS 10 PAUSE 1 ZOOM 16", "2o$2o!\n"), "--script")
    assert [len(frames), frames[0].sum() / 765, frames[-1].sum() / 765] == [11, 64, 1024]


def test_a_config_wins_over_the_script(lifegif):
    words = [scripted(lifegif, "WIDTH 600 HEIGHT 480 ZOOM 8 COLOR BACKGROUND Red"), "--script", "--generations", 1]
    frame = lifegif.frames(*words, "--size", 300, "--colors", {"dead": "#00f"})[0]
    assert frame.shape[:2] == (300, 300) and tuple(frame[0, 0]) == (0, 0, 255)


@pytest.mark.parametrize("script, cells", [
    ("RLE a 2o! PASTE a 5 1 RCW", {(0, 0), (5, 1), (5, 2)}), ("PASTEMODE XOR PASTE 2o!", {(1, 0)}),
    ("PASTEMODE COPY PASTE obo! -1 0", {(-1, 0), (1, 0)}), ("PASTET 5 PASTE 3o!", {(0, 0)})])
def test_cells_are_pasted_at_generation_0(lifegif, script, cells):
    assert set(oracle.cells_of(lifegif.rle(scripted(lifegif, script, "o!\n"), "--script"))) == cells


def test_a_labels_text_stays_text(lifegif):
    lifegif(scripted(lifegif, r'ZOOM 8 LABEL 0 5 8 "a\", \"output\": \"<b>"'), "--script", "--generations", 1,
            "-o", "a.svg")
    texts = [element.text for element in ElementTree.parse(lifegif.folder / "a.svg").iter() if element.text]
    assert 'a", "output": "<b>' in texts


@pytest.mark.parametrize("script", [
    "WIDTH 99999999 HEIGHT -1", "STARTFROM 4611686018427387904", "PASTE 99999999999o!", "PASTE C! 0 0", "LABEL 1",
    'LABEL 1 1 1 "open', "ZOOM 0 X 1/0", "POLYFILL -999999 -999999 999999 0 0 999999 1", "T 9 T 3 X 1", "COLOR"])
def test_a_broken_or_greedy_script_still_renders(lifegif, script):
    assert lifegif.lines(scripted(lifegif, script), "--script", "--max-memory", "50MB")[0]["frames"] <= 1200
