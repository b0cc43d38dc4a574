"""Frames from another program: NumPy's arrays, JSON and text."""
import gzip
import io
import json
import subprocess
import sys

import numpy as np
import pytest

import oracle
from conftest import BINARY, files_in, frames_of, needs, unsanitized

SOUP = "random", "--grid", "70x24", "--seed", 5, "--generations", 12
HISTORY = np.array(oracle.history(oracle.soup(5, 70, 24), 12), np.uint8)
GRAYS = [f"#{state:02x}{state:02x}{state:02x}" for state in range(256)]
WHOLE_TYPES = "i1 i2 i4 i8 u1 u2 u4 u8".split()
REAL_TYPES = ["f2", "f4", "f8", np.dtype(np.longdouble).str[1:], "c8", "c16", np.dtype(np.clongdouble).str[1:]]


def npy(*arrays, version=None):
    file = io.BytesIO()
    for array in arrays:
        np.lib.format.write_array(file, np.asanyarray(array), version)
    return file.getvalue()


def seen(lifegif, content, *words, name="run.npy"):
    """The red of each cell in each frame."""
    lifegif.write(name, content)
    return lifegif.frames(name, "--cell-size", 1, *words)[..., 0]


def as_text(boards, cell=str, between=" "):
    return "\n\n".join("\n".join(between.join(map(cell, row)) for row in board) for board in boards) + "\n"


@pytest.mark.parametrize("output", ["a.gif", "a.png", "a.webp", "a.y4m", "%02d.png", "a.svg", "a.pdf", "a.csv"])
@pytest.mark.parametrize("look",
                         [[], ["--trail", 4, "--envelope", "--plot", "--label", "{population} at {generation}"]])
def test_a_soups_own_generations_give_its_files(lifegif, output, look):
    lifegif.write("run.npy", npy(HISTORY))
    lifegif(*SOUP, *look, "-o", f"soup/{output}")
    lifegif("run.npy", *look, "-o", f"played/{output}")
    assert files_in(lifegif.folder / "played") == files_in(lifegif.folder / "soup") != {}


@pytest.mark.parametrize("look",
                         [["--format", "sheet"], ["--size", "30x12"], ["--strip", "0,3,end"], ["--color-by", "age"],
                          ["--style", "readme-dark"], ["--start", 4, "--step", 3, "--generations", 8],
                          ["--color-by", "change", "--generations", 11],
                          ["--direction", "bounce", "--trail", 2],
                          ["--rulers", "--notes", [{"text": "here", "at": [9, 9]}, {"cells": [[1, 1]]}]],
                          ["--view", {"x": 5, "y": 3, "width": 61, "height": 9}],
                          ["--keyframes", [{"view": {"width": 9, "height": 9}},
                                           {"frame": 5, "generation": 11, "view": "all"}]]], ids=str)
def test_a_recording_has_every_look_of_a_soup(lifegif, look):
    lifegif.write("run.npy", npy(HISTORY))
    assert np.array_equal(lifegif.frames("run.npy", *look, name="a.png"), lifegif.frames(*SOUP, *look, name="b.png"))


@needs("ffmpeg")
@pytest.mark.parametrize("ending", ["mp4", "webm"])
def test_a_recording_gives_the_soups_video(lifegif, ending):
    lifegif.write("run.npy", npy(HISTORY))
    lifegif(*SOUP, "--trail", 3, "-o", f"soup.{ending}")
    lifegif("run.npy", "--trail", 3, "-o", f"run.{ending}")
    assert (lifegif.folder / f"run.{ending}").read_bytes() == (lifegif.folder / f"soup.{ending}").read_bytes()


def test_a_recording_is_a_panel_beside_a_pattern_whose_rule_it_does_not_inherit(lifegif):
    lifegif.write("run.npy", npy(HISTORY))
    top = {"rule": "life", "generations": 12, "label": False, "trail": 2, "envelope": True, "plot": True}
    soup = {"pattern": "random", "grid": "70x24", "seed": 5}
    lifegif.write("a.json", top | {"panels": [{"pattern": "pulsar"}, soup]})
    lifegif.write("b.json", top | {"panels": [{"pattern": "pulsar"}, {"recording": "run.npy"}]})
    assert np.array_equal(lifegif.frames("a.json"), lifegif.frames("b.json"))


@pytest.mark.parametrize("kind", WHOLE_TYPES + REAL_TYPES)
def test_every_type_order_and_version_is_read_exactly(lifegif, kind):
    states = np.random.default_rng(1).integers(0, 128 if kind == "i1" else 256, (3, 5, 67))
    colors = {"states": GRAYS[:states.max() + 1]}
    for order, memory, version in ("<", "C", (1, 0)), (">", "C", (2, 0)), ("<", "F", (3, 0)), (">", "F", (1, 0)):
        array = states.astype(order + kind, order=memory)
        assert np.array_equal(seen(lifegif, npy(array, version=version), "--colors", colors), states)
        assert np.array_equal(seen(lifegif, npy(*(np.array(board, order=memory) for board in array)), "--colors",
                                   colors),
                              states)


def test_booleans_are_dead_and_alive(lifegif):
    assert np.array_equal(seen(lifegif, npy(HISTORY.astype(bool))), 255 * HISTORY)
    assert np.array_equal(seen(lifegif, npy(np.asfortranarray(HISTORY.astype(bool)))), 255 * HISTORY)


@pytest.mark.parametrize("kind", WHOLE_TYPES[:4] + REAL_TYPES)
def test_signs_and_fractions_are_shades_in_every_type(lifegif, kind):
    values = np.linspace(-100, 100, 60).reshape(2, 5, 6).astype(">" + kind)
    expected = (values.real.astype(float) + 100) / 200 * 255
    assert np.abs(seen(lifegif, npy(values), "--range", "-100,100") - expected).max() < 1.2


def test_a_narrow_range_of_large_values_keeps_its_shades(lifegif):
    values = 1e12 + np.array([[[0, 0.25, 0.75, 1]]])
    assert seen(lifegif, npy(values), "--range", [1e12, 1e12 + 1]).tolist() == [[[0, 64, 191, 255]]]


@pytest.mark.parametrize("name", ["gray", "viridis", "magma"])
def test_a_colour_map_is_matplotlibs_within_a_step_of_the_palette(lifegif, name):
    colormap = pytest.importorskip("matplotlib").colormaps[name]
    values = np.linspace(0, 1, 2000).reshape(1, 20, 100)
    lifegif.write("run.npy", npy(values))
    frames = lifegif.frames("run.npy", "--colormap", name, "--cell-size", 1, "--label").astype(int)[:, :20]
    left = (frames.shape[2] - 100) // 2
    shades = frames[:, :, left:left + 100]
    step = np.abs(np.diff(shades.reshape(-1, 3), axis=0)).max()
    assert len(np.unique(shades.reshape(-1, 3), axis=0)) >= 190 and step <= 4
    assert np.abs(shades - 255 * colormap(values)[..., :3]).max() <= step


def test_a_list_of_colours_is_a_colour_map_also_for_whole_numbers(lifegif):
    lifegif.write("run.npy", npy([[[0, 1, 2]]]))
    [[row]] = lifegif.frames("run.npy", "--colormap", ["red", "white", "blue"], "--range", "0,2", "--cell-size", 1)
    assert np.abs(row - np.array([[255, 0, 0], [255, 255, 255], [0, 0, 255]])).max() <= 1


def test_values_outside_the_range_get_a_warning_and_no_number_is_the_ground(lifegif):
    lifegif.write("run.npy", npy([[[-3, 0.5, np.nan, 7]]]))
    words = "run.npy", "--cell-size", 1, "--colors", {"dead": "red"}, "--range", "0,1"
    assert "from -3 to 7" in lifegif(*words).error and "warning" not in lifegif(*words[:-1], "-3,7").error
    assert lifegif.frames(*words).tolist() == [[[[0, 0, 0], [128, 128, 128], [255, 0, 0], [255, 255, 255]]]]


def test_the_population_of_shades_is_their_sum(lifegif):
    lifegif.write("run.npy", npy(np.full((1, 10, 10), 0.25)))
    assert lifegif("run.npy", "--format", "csv", "-o", "-").stdout.splitlines()[1] == b"0,25,0,0,10,10"


def test_one_board_is_a_pattern(lifegif):
    lifegif.write("board.npy", npy(HISTORY[0]))
    assert np.array_equal(lifegif.frames("board.npy", *SOUP[1:3], *SOUP[5:]), lifegif.frames(*SOUP))


def test_arrays_come_through_a_pipe_and_serve_several_renders(lifegif):
    lifegif("-", "--cell-size", 1, "--each", {"start": [0, 2]}, "-o", "{start}.gif", input=npy(*HISTORY))
    for start in 0, 2:
        assert np.array_equal(frames_of(lifegif.folder / f"{start}.gif")[..., 0], 255 * HISTORY[start:])


def test_a_long_recording_is_played_whole_unless_max_frames_is_given(lifegif):
    lifegif.write("run.npy", npy(np.zeros((1500, 2, 2), bool)))
    assert lifegif.plan("run.npy")["frames"] == 1500
    assert 50 < lifegif.plan("run.npy", "--max-frames", 100)["frames"] <= 100


@pytest.mark.parametrize("name, content", [
    ("run.json", json.dumps(HISTORY.tolist())), ("run.json", json.dumps(HISTORY.astype(bool).tolist(), indent=1)),
    ("run.json", json.dumps({"pattern": HISTORY.tolist()})), ("run.json", json.dumps({"recording": HISTORY.tolist()})),
    ("run.txt", np.array2string(HISTORY, threshold=sys.maxsize)), ("run.npy.gz", gzip.compress(npy(HISTORY))),
    ("run.json", "\ufeff" + json.dumps(HISTORY.tolist(), indent=1).replace("\n", "\r\n"))], ids=range(7))
def test_a_nested_array_is_a_recording(lifegif, name, content):
    assert np.array_equal(seen(lifegif, content, name=name), 255 * HISTORY)


@pytest.mark.parametrize("text", [
    as_text(HISTORY), as_text(HISTORY, between=""), as_text(HISTORY, between=","),
    as_text(HISTORY, ".O".__getitem__, ""),
    as_text(HISTORY, ".#".__getitem__, ""), as_text(HISTORY, "{:.18e}".format), as_text(HISTORY).replace("\n", "\r\n"),
    "# my run\n\n" + as_text(HISTORY).replace("\n\n", "\n\n\n# next\n") + "\n\n"], ids=range(8))
def test_grids_parted_by_empty_lines_are_frames(lifegif, text):
    lifegif.write("run.txt", text)
    assert np.array_equal(lifegif.frames("--recording", "run.txt", "--cell-size", 1)[..., 0], 255 * HISTORY)


def test_a_text_of_fractions_is_shades(lifegif):
    lifegif.write("run.txt", "0 0.25\n1 0.75\n\n0 0\n0 0\n")
    frames = lifegif.frames("--recording", "run.txt", "--cell-size", 1)[..., 0]
    assert frames.tolist() == [[[0, 64], [255, 191]], [[0, 0], [0, 0]]]


def test_a_list_of_files_may_mix_formats_and_counts_from_the_config(lifegif):
    lifegif.write("in/0.npy", npy(HISTORY[:2]))
    lifegif.write("in/2.csv", as_text(HISTORY[2:3], between=","))
    lifegif.write("in/3.rle", oracle.rle_of(HISTORY[3], "B3/S23"))
    config = {"recording": ["0.npy", "2.csv", "3.rle"]}
    assert np.array_equal(seen(lifegif, config, name="in/run.json"), 255 * HISTORY[:4])
    assert "also an input" in lifegif("in/run.json", "-o", "in/2.csv", status=2).error


def header(shape, descr="|u1"):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(file, {"descr": descr, "fortran_order": False, "shape": shape})
    return file.getvalue()


WHOLE = npy(HISTORY)


@pytest.mark.parametrize("content, message", [
    (WHOLE[:-1], f"should go on to byte {len(WHOLE)}"), (WHOLE[:500], f"should go on to byte {len(WHOLE)}"),
    (WHOLE[:40], "the header should go on to byte 128"), (WHOLE + b"done\n", "expected another array or the end"),
    (WHOLE.replace(b"shape", b"shope"), "expected its 'shape'"), (WHOLE[:6] + b"\x09" + WHOLE[7:], "version 1, 2 or 3"),
    (npy(HISTORY[0], HISTORY[1].T), "frame 1 has 70 rows and 24 columns, and those before have 24 and 70"),
    (npy(np.array([[None]])), "never unpickles"), (npy([["a"]]), "no kind of number"), (npy([1, 0]), "1 dimension;"),
    (npy(np.zeros((2, 2), [("a", "i4")])), "named fields"), (npy(np.zeros((2, 2, 2, 5))), "4 dimensions"),
    (npy(np.zeros((0, 4, 4))), "no cells"), (npy([[1j]]), "imaginary part"),
    (header((2, 60000, 60000)), "past the limit"), (header((2 ** 40, 2, 2)), "past the limit"),
    (header((2 ** 62, 2 ** 62, 2 ** 62)), "past the limit"),
    (header((999999, 8000, 8000), "<f8") + b"1", "should go on"),
    (header((4, 4)), "python -u"),
    (b"[[[0, 1], [1]]]", "line 1: this row has 1 cells"), (b"[[[0, 1]],\n[[0, 1]", "line 2: the array ends before"),
    (b"PK\3\4", "np.savez")], ids=range(22))
def test_a_damaged_array_says_what_was_expected_and_the_old_output_stays(lifegif, content, message):
    lifegif.write("run.npy", content)
    old = lifegif.write("run.gif", b"old")
    words = "-o", "run.gif", "--max-memory", "4MB"
    assert "run.npy: " in (error := lifegif("run.npy", *words, status=2).error) and message in error
    assert message in lifegif("-", *words, input=content, status=2).error
    assert old.read_bytes() == b"old"


@pytest.mark.parametrize("words",
                         [["--rule", "highlife"], ["--generations", "loop"], ["--names"], ["--ids"], ["--summary"],
                          ["--color-by", "role"], ["--neighbors"], ["--view", "tour"], ["--label", "{period}"],
                          ["--notes", [{"highlight": "glider"}]], ["--view", {"of": 1}], ["--each-object"],
                          ["--grid", 9], ["--period", 2]], ids=str)
def test_a_key_that_needs_a_rule_says_so(lifegif, words):
    lifegif.write("run.npy", WHOLE)
    error = lifegif("run.npy", *words, status=2).error
    assert "needs a rule" in error or "has no rule" in error


@pytest.mark.parametrize("style", ["book", "wiki", "readme-light", "readme-dark", "slides"])
def test_every_style_suits_states_and_shades(lifegif, style):
    for name, array in ("states.npy", HISTORY * np.arange(70) % 5), ("shades.npy", HISTORY / 3):
        lifegif.write(name, npy(array))
        assert "warning" not in lifegif(name, "--style", style).error


def test_a_generation_past_the_end_is_an_error(lifegif):
    lifegif.write("run.npy", WHOLE)
    for words in ["--start", 12], ["--generations", 13], ["--strip", "0,40"]:
        assert "past the recording's last, which is 11" in lifegif("run.npy", *words, status=2).error


def test_a_gallery_shows_a_recording_and_notices_a_change(lifegif):
    lifegif.write("in/run.npy", WHOLE)
    assert "1 rendered" in lifegif("gallery", "in", "-o", "site").error
    assert "1 unchanged" in lifegif("gallery", "in", "-o", "site").error
    lifegif.write("in/run.npy", npy(1 - HISTORY))
    assert "1 rendered" in lifegif("gallery", "in", "-o", "site").error


def test_no_temporary_file_stays(lifegif):
    (lifegif.folder / "tmp").mkdir()
    lifegif("-", "-o", "a.gif", input=WHOLE, env={"TMPDIR": str(lifegif.folder / "tmp")})
    assert files_in(lifegif.folder / "tmp") == {}
    assert "set TMPDIR" in lifegif("-", "-o", "a.gif", input=WHOLE, env={"TMPDIR": "/no/such"}, status=1).error


@unsanitized
def test_frames_are_not_held_in_memory(lifegif):
    boards = np.random.default_rng(2).integers(0, 4, (3000, 64, 64), np.uint8)
    lifegif("-", "--max-memory", "4MB", "--cell-size", 1, "-j", 1, "-o", "a.y4m", input=npy(boards))
    assert (lifegif.folder / "a.y4m").stat().st_size > 3 * boards.size


def test_numpy_writes_straight_into_the_pipe(lifegif):
    script = "import sys, numpy as np\nfor i in range(3): np.save(sys.stdout.buffer, np.eye(4, k=i))"
    writer = subprocess.Popen([sys.executable, "-u", "-c", script], stdout=subprocess.PIPE)
    subprocess.run([BINARY, "-", "--cell-size", "1", "-o", lifegif.folder / "a.gif"], stdin=writer.stdout, check=True)
    assert writer.wait() == 0
    assert np.array_equal(frames_of(lifegif.folder / "a.gif")[..., 0], [255 * np.eye(4, k=i) for i in range(3)])
