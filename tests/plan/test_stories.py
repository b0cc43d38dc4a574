"""Default pictures tell their pattern's story."""
import json
import shutil
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from conftest import CORPUS, ROOT, SHARED, needs_shared
import oracle

GUN_AND_EATER = ["gosper-gun", {"name": "eater", "at": [40, 26]}]
# Eight gliders that make a Gosper gun, from LifeWiki's collection.
SYNTHESIS = ("16bo$16bobo16bo$16b2o17bobo$obo10bo21b2o$b2o11b2o$bo11b2o3$10b2o20b2o$"
             "11b2o19bobo9b3o$10bo21bo11bo$27bo17bo$27b2o$26bobo!")


def lit(frames):
    return frames.any(axis=(1, 2, 3))


def test_ships_of_two_speeds_stay_in_view(lifegif):
    assert lit(lifegif.frames("--pattern", ["lwss", {"name": "loafer", "at": [0, 10]}])).all()


def test_a_gun_with_its_eater_loops(lifegif):
    assert np.array_equal(lifegif.frames("--pattern", GUN_AND_EATER),
                          lifegif.frames("--pattern", GUN_AND_EATER, "--generations", "loop"))


def test_a_synthesis_runs_from_its_gliders_to_its_working_gun(lifegif):
    assert lifegif.info(SYNTHESIS)["kind"] == "gun"
    frames = lifegif.frames(SYNTHESIS, "--cell-size", 1)
    assert frames[0].sum() == 40 * 765
    assert frames[-1].sum() >= (36 + 5) * 765 and len(frames) > 3 * 30


def test_a_thin_pattern_is_no_sliver(lifegif):
    assert min(lifegif.lines("2o600b2o$2o600b2o!")[0][side] for side in ("width", "height")) >= 32


def test_a_tour_begins_on_whole_cells_where_the_most_happens(lifegif):
    scene = ["block", {"name": "block", "at": [9000, 9000]}, {"name": "gosper-gun", "at": [7000, 300]}]
    words = "--pattern", scene, "--view", "tour", "--generations", 500, "--no-gridlines"
    first, *_, last = lifegif.frames(*words)
    cell_size = lifegif.plan(*words)["panels"][0]["cell_sizes"][0]
    assert cell_size > 4 and first.sum() / 765 == pytest.approx(36 * cell_size ** 2, rel=0.05)
    assert np.ptp(np.argwhere(last.any(axis=2)), axis=0).min() > 400


@pytest.mark.parametrize("count, gap, length", [(10, 200, "auto"), (100, 200, "auto"), (20, 1000, 8000)])
def test_a_tour_does_not_stay_where_ships_have_left(lifegif, count, gap, length):
    fleet = [{"name": "glider", "at": [gap * i, gap * i]} for i in range(count)]
    fleet.append({"name": "glider", "at": [-gap * count, 0], "rotate": 180})
    frames = lifegif.frames("--pattern", fleet, "--view", "tour", "--size", "320x240", "--generations", length)
    assert lit(frames).mean() > 0.9


def test_a_tour_of_what_is_still_begins_on_cells(lifegif):
    scene = ["block", {"name": "block", "at": [9000, 9000]}]
    assert lit(lifegif.frames("--pattern", scene, "--view", "tour", "--generations", 50))[0]


def test_a_tour_begins_at_a_signal_and_not_at_the_densest_wiring(lifegif):
    wiring = "$".join(["40C"] * 40)
    pattern = f"x = 0, y = 0, rule = WireWorld\n{wiring}900$900.BA80C!"
    frame = lifegif.frames(pattern, "--view", "tour", "--generations", 40,
                           "--colors", {"states": ["#f00", "#0f0", "#00f"]})[0]
    assert (frame == (255, 0, 0)).all(axis=2).any()


def test_a_slow_pattern_is_shown_until_it_has_grown(lifegif):
    assert lifegif.frames("breeder")[-1].any(axis=2).mean() > 0.1


@pytest.mark.parametrize("name, period", [("gosper-gun", 30), ("space-rake", 20), ("pulsar", 3)])
def test_a_told_period_closes_a_loop_without_the_study(lifegif, name, period):
    frames = lifegif.frames(name, "--no-search", "--period", period)
    assert len(frames) == period and lit(frames).all()


@pytest.mark.parametrize("words", [["--no-search"], []])
def test_a_wrong_period_is_an_error(lifegif, words):
    assert "period" in lifegif("gosper-gun", "--period", 29, *words, status=2).error


FAR = ["--view", {"x": -1000, "y": -1000, "width": 2000, "height": 2000}, "--size", 100, "--style", "readme-dark"]


def test_in_a_style_a_lone_glider_is_bright(lifegif):
    assert lifegif.frames("glider", *FAR, "--generations", 1).max() > 110


def test_in_a_style_what_changes_stands_out(lifegif):
    scene = ["glider", {"name": "block", "at": [-500, -500]}]
    frame = lifegif.frames("--pattern", scene, *FAR, "--generations", 201, "--step", 200)[1].astype(int)
    warmth = frame[..., 0] - frame[..., 2]
    assert warmth[50:].max() > 50 > warmth[:50].max()


def test_in_a_style_a_signal_shows_on_its_wire(lifegif):
    frame = lifegif.frames("x = 0, y = 0, rule = WireWorld\n300CA300C!", *FAR, "--generations", 1,
                           "--colors", {"states": ["#f00", "#0f0", "#00f"]})[0]
    assert (frame == (255, 0, 0)).all(axis=2).sum() == 1


@needs_shared
@pytest.mark.bulk
@pytest.mark.parametrize("name", ["sawtooth201", "jaws"])
def test_what_opens_briskly_but_takes_long_gets_a_tour(lifegif, name):
    assert lifegif.lines(CORPUS / f"{name}.rle")[0]["size"] == "640x480"
    [panel] = lifegif.plan(CORPUS / f"{name}.rle")["panels"]
    sizes, steps = panel["cell_sizes"], np.diff(panel["generations"])
    assert sizes[0] >= 2 and sizes[0] > 2 * sizes[-1], "it begins on cells, and pulls back"
    assert steps[0] == 1 and steps.max() > 4, "it begins a generation at a time, and speeds up"


@needs_shared
@pytest.mark.bulk
def test_the_docs_computer_is_current(lifegif):
    for path in (ROOT / "docs/examples/computer.json", *(SHARED / "computers").iterdir()):
        shutil.copy(path, lifegif.folder)
    lifegif("computer.json", "-o", ROOT / "docs/pictures/computer.gif", "--check")


def test_the_docs_computer_shows_signals_on_the_move():
    with Image.open(ROOT / "docs/pictures/computer.gif") as image:
        close_up = [np.asarray(frame.convert("RGB")) for frame in islice(ImageSequence.Iterator(image), 20)]
    assert len({(frame == (0xff, 0xe9, 0x7a)).all(axis=2).tobytes() for frame in close_up}) == 20


def test_far_out_a_rare_kind_of_wire_does_not_hide_the_common_one(lifegif):
    rows = "$".join(["9CB" * 60] * 600)
    frame = lifegif.frames(lifegif.write("wires.rle", f"x = 0, y = 0, rule = WireWorld\n{rows}!"), *FAR,
                           "--generations", 1, "--colors", {"states": ["#f00", "#0f0", "#00f"]})[0]
    assert (frame == (0, 0, 255)).all(axis=2).sum() >= 900


def file_of(folder, item, role):
    return folder / next(file["path"] for file in item["files"] if file["role"] == role)


def poster_lacks_cells(folder, item):
    """Judged where the poster shows whole cells in two colours, which no tour or moving camera does."""
    script = file_of(folder, item, "cells").read_text("utf-8-sig")
    live = json.loads(script[script.index("{"):script.rindex("}") + 1])["live"]
    with Image.open(file_of(folder, item, "poster")) as poster:
        if not live or len(poster.getpalette()) > 6:
            return False
        pixels = np.count_nonzero(np.asarray(poster))
    return pixels not in [len(live["cells"]) // 3 * size ** 2 for size in range(1, 25)]


def leaves_out_more_than_ships(lifegif, path):
    """A view may leave out the far end of a salvo. None of those cells stays where it is."""
    [panel] = lifegif.plan(path, "--max-frames", 120)["panels"]
    left, top, width, height = panel["views"][0]
    if panel["generations"][0] > 0:
        return True
    given, *later = [oracle.cells_of(lifegif.rle(path, start=start)).keys() for start in (0, 13, 30, 61, 92)]
    outside = {(x, y) for x, y in given if not (0 <= x - left < width and 0 <= y - top < height)}
    return not outside or len(outside) == len(given) or bool(outside.intersection(*later))


def live_share(frame):
    """Of a frame's pixels, in the default theme. Dots have the brightness 85."""
    counts = frame.convert("L").histogram()
    return 1 - (counts[0] + counts[85]) / sum(counts)


def faults_of(lifegif, item, path):
    folder = lifegif.folder / "site"
    with Image.open(file_of(folder, item, "animation")) as image:
        frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(image)]
    blank = sum(all(low == high for low, high in frame.getextrema()) for frame in frames)
    if item["kind"] != "dies" and 5 * blank >= len(frames):
        yield "blank"
    if item["kind"] not in ("still life", "dies") and all(frame == frames[0] for frame in frames):
        yield "frozen"
    if min(frames[0].size) < 32:
        yield "sliver"
    if np.median([live_share(frame) for frame in frames]) < 0.004:
        yield "specks"
    is_run = item["kind"] in ("settles", "dies", "unknown")
    if is_run and poster_lacks_cells(folder, item) and leaves_out_more_than_ships(lifegif, path):
        yield "lacks given cells"


FOLLOWED = "a ship of period 1 has one phase, and the camera goes along with it from dot to dot"
EXCEPTIONS = {("moon", "frozen"): FOLLOWED, ("single_cell_orth", "frozen"): FOLLOWED,
              ("herschel_track_1", "lacks given cells"): "it is a loop, from when the track has filled up"}


@needs_shared
@pytest.mark.bulk
@pytest.mark.parametrize("folder, names", [(CORPUS, "*.rle"), (SHARED / "textbook" / "patterns", "*/*.txt")],
                         ids=["LifeWiki", "textbook"])
def test_no_default_gallery_picture_is_wrong(lifegif, folder, names):
    lifegif("gallery", *sorted(folder.glob(names)), "-o", "site", "--timeout", 300)
    items = json.loads((lifegif.folder / "site" / "manifest.json").read_text())["items"]
    paths = {path.name: path for path in folder.glob(names)}
    faults = {(item["id"], fault) for item in items
              for fault in faults_of(lifegif, item, paths[Path(item["input"]).name])}
    specks = {(name, fault) for name, fault in faults if fault == "specks"}
    assert faults - specks - EXCEPTIONS.keys() == set()
    assert 100 * len(specks) <= len(items), specks
