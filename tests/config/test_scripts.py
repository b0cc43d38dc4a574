"""LifeViewer's scripts."""
import re
from xml.etree import ElementTree

import numpy as np
import pytest

import oracle
from conftest import SHARED, durations_of, frames_of, needs_shared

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
    paths = sorted((SHARED / "lifeviewer" / "scripts").iterdir())
    assert len(lifegif.lines(*paths, "--script", "--max-frames", 20, "-o", "out/")) == len(paths) > 100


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
    frames = lifegif.frames(scripted(lifegif, "ZOOM 4 GPS 10 PAUSE 1 ZOOM 16", "2o$2o!\n"), "--script",
                            "--no-gridlines")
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


def in_window(lifegif, head, commands):
    return lifegif.write("s.rle", f"{head}\n#C [[ WIDTH 600 HEIGHT 600 THEME Inverse {commands} ]]\n")


HOOK = "x = 10, y = 6, rule = {}\n10o$o$o$o$o$2o!"


# Each box is that of the cells in LifeViewer's own first frame, in cells from the middle of its window.
@pytest.mark.parametrize("head, commands, box", [
    (HOOK.format("B3/S23"), "POI X 9 ZOOM 40 POI Y 7 ZOOM 60", (-5, -3, 5, 3)),
    (HOOK.format("B3/S23"), "X 4 PASTE o! -12 -8", (-21, -7, 1, 7)),
    ("#CXRLE Pos=6,4\n" + HOOK.format("B3/S23"), "PASTE o! -12 -8", (-14, -9, 14, 9)),
    ("#CXRLE Pos=6,4\n" + HOOK.format("B3/S23"), "X 4 Y 2", (-3, -1, 7, 5)),
    (HOOK.format("B3/S23:T40,30"), "PASTE o! 12 8", (-5, -3, 8, 6)),
    ("#CXRLE Pos=2,3\n" + HOOK.format("B3/S23:T40,30"), "PASTE o! -12 -8", (-17, -11, 12, 9)),
    (HOOK.format("B2/S34H"), "X 4 Y 6", (-10.8, -7.9, 1.7, -2.5))])
def test_the_camera_and_pasted_cells_lie_as_in_lifeviewer(lifegif, head, commands, box):
    [frame] = lifegif.frames(in_window(lifegif, head, f"ZOOM 10 {commands}"), "--script", "--generations", 1)
    ys, xs = np.nonzero(frame.max(axis=-1) < 30)
    assert np.allclose((np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]) - 300) / 10, box, atol=0.6)


def test_a_label_counts_from_the_middle_of_a_bounded_grid(lifegif):
    path = in_window(lifegif, HOOK.format("B3/S23:T40,30"), 'ZOOM 10 COLOR LABEL Red LABEL 3 3 10 "o"')
    [frame] = lifegif.frames(path, "--script", "--generations", 1)
    ys, xs = np.nonzero((frame[..., 0] > 200) & (frame[..., 1] < 90))
    assert np.allclose([xs.mean(), ys.mean()], 335, atol=5)


def test_a_labels_variables_are_filled_in(lifegif):
    path = in_window(lifegif, "#N Toad\nb3o$3o!", 'ZOOM 8 LABEL 0 0 8 "#N: gen #G pop #P ##1"')
    assert ">Toad: gen 1 pop 6 #1<" in lifegif(path, "--script", "--format", "svg", "-o", "-").stdout.decode()


def generations_of(lifegif, commands):
    path = in_window(lifegif, "3o!", commands)
    svg = lifegif(path, "--script", "--label", "at {generation}", "--format", "svg", "-o", "-").stdout.decode()
    return [int(number.replace(",", "")) for number in re.findall(r">at ([\d,]+)<", svg)]


def test_a_long_loop_takes_an_odd_step(lifegif):
    assert generations_of(lifegif, "LOOP 2400") == list(range(0, 2400, 3))


def test_a_stop_is_the_last_frame_whatever_the_step(lifegif):
    assert generations_of(lifegif, "STOP 1103 STEP 10") == [*range(0, 1101, 10), 1103]
