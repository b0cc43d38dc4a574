"""The Python package, with the program under test."""
import importlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import oracle
from conftest import ROOT, frames_of, lay_out_package, needs

pytestmark = needs("pgrep")
HISTORY = np.array(oracle.history(oracle.soup(5, 30, 20), 6), np.uint8)
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    return lay_out_package(tmp_path_factory.mktemp("packages"))


def children(parent):
    return subprocess.run(["pgrep", "-P", str(parent), "-x", "lifegif"], capture_output=True, text=True).stdout.split()


@pytest.fixture
def package(packages, tmp_path, tmp_path_factory, monkeypatch):
    """It works in the test's folder, and must leave no process and no temporary file."""
    temporaries = tmp_path_factory.mktemp("temporaries")
    monkeypatch.syspath_prepend(packages)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(temporaries))
    monkeypatch.setattr(tempfile, "tempdir", None)
    yield importlib.import_module("lifegif")
    assert not list(temporaries.iterdir()) and not children(os.getpid())


def cells_of(picture, tmp_path):
    (tmp_path / "seen.gif").write_bytes(picture.data)
    return frames_of(tmp_path / "seen.gif")[..., 0] // 255


@pytest.mark.bulk
@pytest.mark.parametrize("config", sorted(ROOT.glob("configs/**/*.json")), ids=lambda path: path.name)
def test_a_shipped_config_gives_the_command_lines_bytes(package, lifegif, config):
    [report] = lifegif.lines(config, "-o", "out/")
    written = (lifegif.folder / report["output"]).read_bytes()
    picture = package.render(config)
    assert picture.data == written and picture.frames == report["frames"]
    assert picture.size == (report["width"], report["height"])
    assert package.render(json.loads(config.read_text())).data == written


def test_keys_are_flags_and_nothing_is_left_without_an_output(package, lifegif, tmp_path):
    picture = package.render("gosper-gun", style="book", fps=12.5, gridlines=False, size=(300, 200), seed=None,
                             notes=[{"highlight": "glider"}], generations=np.int64(9))
    assert not list(tmp_path.iterdir())
    assert picture.data == lifegif("gosper-gun", "--style", "book", "--fps", 12.5, "--no-gridlines", "-o", "-",
                                   "--notes", [{"highlight": "glider"}], "--generations", 9, "--size", "300x200").stdout


@pytest.mark.parametrize("what", [GLIDER, frozenset((np.int8(x), np.int8(y)) for x, y in GLIDER), sorted(GLIDER),
                                  np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]]), [[0, 1, 0], [0, 0, 1], [1, 1, 1]],
                                  "bo$2bo$3o!", {"pattern": {"cells": GLIDER}}], ids=range(7))
def test_a_pattern_in_any_form_runs(package, what, capsys):
    assert package.render(what, format="rle", generations=1).data.endswith(b"bo$2bo$3o!\n")
    assert package.info(what)["kind"] == "spaceship" and not capsys.readouterr().err


def test_info_is_the_programs_json(package, lifegif):
    assert package.info("r-pentomino", rule="highlife") == lifegif.info("r-pentomino", "--rule", "highlife")


def changed_in_place():
    board = np.empty_like(HISTORY[0], int)
    for frame in HISTORY:
        board[:] = frame
        yield board


@pytest.mark.parametrize("make", [lambda: HISTORY, lambda: np.asfortranarray(HISTORY), lambda: HISTORY.tolist(),
                                  lambda: list(HISTORY > 0), changed_in_place], ids=range(5))
def test_frames_in_any_form_are_played(package, tmp_path, make):
    assert np.array_equal(cells_of(package.animate(make(), cell_size=1), tmp_path), HISTORY)


@pytest.mark.parametrize("frames", [HISTORY[:1], list(HISTORY[:1]), 255 * HISTORY[:, :, :3]], ids=range(3))
def test_a_lone_or_narrow_frame_is_still_a_frame(package, tmp_path, frames):
    assert np.array_equal(cells_of(package.animate(frames, cell_size=1), tmp_path), np.array(frames) > 0)


def test_sets_of_cells_keep_their_places_on_the_infinite_plane(package, tmp_path):
    frames = [{(x - 7 * step - 10 ** 9, y + step) for x, y in GLIDER} for step in range(3)] + [set()]
    view = {"x": -10 ** 9 - 14, "y": 0, "width": 17, "height": 5}
    boards = cells_of(package.animate(iter(frames), cell_size=1, view=view), tmp_path)
    assert [{(x + view["x"], y) for y, x in np.argwhere(board)} for board in boards] == frames
    assert cells_of(package.animate(frames, cell_size=1), tmp_path).sum(axis=(1, 2)).tolist() == [5, 5, 5, 0]
    with pytest.raises(package.Error, match="frame 1 is a board"):
        package.animate([GLIDER, HISTORY[0]])


def test_arrays_in_a_config_become_panels(package, lifegif):
    np.save("run.npy", HISTORY)
    panels = [{"recording": HISTORY, "label": "a"}, {"recording": Path("run.npy"), "label": "b"}]
    assert package.render({"panels": panels}).data == \
        lifegif("--panels", [panel | {"recording": "run.npy"} for panel in panels], "-o", "-").stdout


def test_a_failure_while_frames_are_sent_ends_an_endless_loop(package):
    def frames():
        yield HISTORY[0]
        while True:
            yield HISTORY[0].T

    with pytest.raises(package.Error, match="frame 1 has 30 rows"):
        package.animate(frames())
    with pytest.raises(package.Error, match="did you mean.*colormap"):
        package.animate(frames(), colormop="magma")


@pytest.mark.parametrize("problem", [ZeroDivisionError, BrokenPipeError, KeyboardInterrupt])
@pytest.mark.parametrize("sent", [0, 500])
def test_an_iterable_that_raises_leaves_the_old_file(package, tmp_path, problem, sent):
    def frames():
        yield from [HISTORY[0]] * sent
        raise problem

    (tmp_path / "a.gif").write_bytes(b"old")
    with pytest.raises(problem):
        package.animate(frames(), "a.gif")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("frames", [[], [1, 2], [{1}], [[[None]]]], ids=str)
def test_what_is_no_frame_is_an_error(package, frames):
    with pytest.raises(package.Error):
        package.animate(frames)


def test_ctrl_c_for_python_alone_ends_the_program_too(package, packages, tmp_path):
    script = "import lifegif; lifegif.render({'grid': 2000, 'generations': 100000, 'timeout': 30}, 'a.gif')"
    python = subprocess.Popen([sys.executable, "-c", script], env=os.environ | {"PYTHONPATH": str(packages)},
                              stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while not children(python.pid) and python.poll() is None:
        time.sleep(0.01)
    time.sleep(0.2)
    [program] = children(python.pid)
    python.send_signal(signal.SIGINT)
    assert b"KeyboardInterrupt" in python.communicate(timeout=60)[1]
    assert not Path("/proc", program).exists() and not list(tmp_path.iterdir())


def test_a_flood_of_warnings_comes_through_at_the_callers_line(package):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        package.animate(HISTORY[:1] / 2 + 1, "out/{seed}.gif", range=[0, 1], each={"seed": "1..700"}, cell_size=1)
    assert sum("the values go from" in str(warning.message) for warning in caught) == 700
    assert {warning.filename for warning in caught} == {__file__}


def test_threads_call_at_once(package):
    def draw(seed):
        return package.animate(np.roll(HISTORY, seed, 2), cell_size=2).data

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(draw, range(24))) == [draw(seed) for seed in range(24)]


def test_texts_and_paths_may_begin_with_a_dash(package, lifegif):
    lifegif.write("--help", "bo$2bo$3o!")
    lifegif.write("-", "bo$2bo$3o!")
    for what in "--help", Path("--help"), Path("-"):
        picture = package.render(what, "-o.svg", title="--version", label="-1 {generation}")
        assert b">--version<" in picture.data and picture.data == (lifegif.folder / "-o.svg").read_bytes()


@needs("ffmpeg")
@pytest.mark.bulk
def test_a_notebook_shows_a_gif_an_svg_and_an_mp4(packages, monkeypatch, tmp_path):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    monkeypatch.setenv("PYTHONPATH", str(packages))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    cells = [nbformat.v4.new_code_cell(f"import lifegif\nlifegif.render('pulsar', format='{name}')")
             for name in ("gif", "svg", "mp4")]
    notebook = nbclient.NotebookClient(nbformat.v4.new_notebook(cells=cells), kernel_name="python3").execute()
    gif, svg, mp4 = (cell.outputs[0].data for cell in notebook.cells)
    assert gif["image/gif"].startswith("R0lGOD") and "<svg" in svg["image/svg+xml"]
    assert mp4["text/html"].startswith('<video src="data:video/mp4;base64,')
