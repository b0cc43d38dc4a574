"""A batch with --manifest: what it skips, what it redraws, and what it removes."""
import json
import shutil
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from conftest import files_in, needs

pytestmark = pytest.mark.threads
RULE = "@RULE Own\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n1002\n2001\n"
BUILD = "site.json", "--manifest", "cache/site.manifest"


def site(lifegif, *renders):
    lifegif.write("site.json", {"renders": list(renders)})


def picture(name, **keys):
    return {"pattern": name, "output": f"out/{name}.gif", **keys}


def redrawn(lifegif, *words, **options):
    return {line["output"] for line in lifegif.lines(*BUILD, *words, **options) if line["status"] == "ok"}


def test_a_file_that_an_item_read_redraws_that_item_alone(lifegif):
    fonts = sorted(Path("/usr/share/fonts").rglob("DejaVuSans*.ttf"))
    if len(fonts) < 2:
        pytest.skip("DejaVu's files are not in /usr/share/fonts")
    versions = {
        "pattern.rle": ("3o!", "2o$2o!"), "part.rle": ("3o!", "2o$2o!"), "panel.rle": ("3o!", "2o$2o!"),
        "shot.rle": ("3o!", "2o$2o!"), "selected.rle": ("2o$2o!", "#C a block\n2o$2o!"),
        "left.rle": ("2o$2o!", "#C a block\n2o$2o!"), "Own.rule": (RULE, RULE + "@COLORS\n1 255 0 0\n"),
        "style.json": ({"theme": "ember"}, {"theme": "dusk"}),
        "frames.txt": ("01\n10\n\n10\n01\n", "11\n10\n\n10\n01\n"),
        "font.ttf": (fonts[0].read_bytes(), fonts[1].read_bytes()),
        "text.ttf": (fonts[0].read_bytes(), fonts[1].read_bytes())}
    for name, first, second in ("image.png", np.eye(4), np.tri(4)), ("run.npy", np.eye(4), np.tri(4)):
        contents = []
        for board in first, second:
            if name == "run.npy":
                np.save(lifegif.folder / name, [board, board.T])
            else:
                Image.fromarray((board * 255).astype(np.uint8)).save(lifegif.folder / name)
            contents.append((lifegif.folder / name).read_bytes())
        versions[name] = contents
    readers = {
        "pattern.rle": {"pattern": "pattern.rle"},
        "part.rle": {"pattern": ["block", {"file": "part.rle", "at": [9, 0]}]},
        "panel.rle": {"panels": [{"pattern": "toad"}, {"pattern": "panel.rle"}]},
        "shot.rle": {"size": 140, "shots": [{"pattern": "toad"}, {"pattern": "shot.rle"}]},
        "selected.rle": {"pattern": "block", "notes": [{"box": "selected.rle"}]},
        "left.rle": {"pattern": ["glider", {"name": "glider", "meets": 0, "leaves": "left.rle"}]},
        "Own.rule": {"pattern": {"rle": "A!"}, "rule": "Own"}, "style.json": {"pattern": "toad", "style": "style.json"},
        "frames.txt": {"recording": "frames.txt"}, "font.ttf": {"pattern": "toad", "label": "x", "font": "font.ttf"},
        "text.ttf": {"pattern": {"text": "a", "font": "text.ttf"}, "generations": 1},
        "image.png": {"pattern": {"image": "image.png"}, "generations": 1}, "run.npy": {"pattern": "run.npy"}}
    for name, (first, _) in versions.items():
        lifegif.write(name, first)
    site(lifegif, *({**keys, "output": f"out/{name}.gif"} for name, keys in readers.items()))
    assert len(redrawn(lifegif)) == len(versions) and not redrawn(lifegif)
    for name, (_, second) in versions.items():
        lifegif.write(name, second)
        assert redrawn(lifegif) == {f"out/{name}.gif"}


def test_a_changed_key_or_output_redraws_its_item(lifegif):
    site(lifegif, picture("toad"), picture("toad", output="out/again.gif"), picture("beacon"))
    lifegif(*BUILD)
    site(lifegif, picture("block"), picture("toad"), picture("toad", output="out/again.gif"), picture("beacon", fps=2))
    assert "beacon.gif is stale" in lifegif(*BUILD, "--check", status=3).error
    assert redrawn(lifegif) == {"out/block.gif", "out/beacon.gif"}
    lifegif.write("out/toad.gif", "damaged")
    assert redrawn(lifegif) == {"out/toad.gif"} and len(redrawn(lifegif, "--force")) == 4


def test_it_removes_only_what_it_made_and_nobody_changed(lifegif):
    site(lifegif, picture("toad"), picture("beacon"), picture("block"), picture("boat", output="out/boat.rle"),
         picture("pulsar", output="out/frames/%d.png"))
    lifegif(*BUILD)
    lifegif.write("out/mine.gif", "mine")
    lifegif.write("out/block.gif", "retouched")
    site(lifegif, picture("toad"), picture("out/boat.rle", output="out/boat.gif"),
         picture("pulsar", output="out/frames/%d.png", generations=2))
    before = files_in(lifegif.folder)
    assert "beacon.gif has left the batch" in lifegif(*BUILD, "--check", status=3).error
    assert files_in(lifegif.folder) == before
    error = lifegif(*BUILD).error
    assert "removed" in error and "block.gif has left the batch, but someone has changed it" in error
    assert list(files_in(lifegif.folder / "out")) == ["block.gif", "boat.gif", "boat.rle", "frames/0.png",
                                                      "frames/1.png",
                                                      "mine.gif", "toad.gif"]
    lifegif(*BUILD, "--check")


@pytest.mark.parametrize("broken", [{"pattern": "tood"}, {"generatons": 1}])
def test_a_failure_costs_no_picture(lifegif, broken):
    site(lifegif, picture("toad"), picture("beacon"))
    lifegif(*BUILD)
    before = files_in(lifegif.folder / "out")
    site(lifegif, picture("toad", **broken), picture("beacon"))
    lifegif(*BUILD, status=1)
    assert files_in(lifegif.folder / "out") == before
    site(lifegif, picture("beacon"))
    assert not redrawn(lifegif) and list(files_in(lifegif.folder / "out")) == ["beacon.gif"]


def test_shards_keep_each_others_outputs(lifegif):
    site(lifegif, {"grid": 8, "each": {"seed": "0..9"}, "output": "out/{seed}.gif"})
    assert len(redrawn(lifegif, "--shard", "1/2") | redrawn(lifegif, "--shard", "2/2")) == 10
    assert not redrawn(lifegif)


def test_it_holds_in_another_checkout_and_from_another_folder(lifegif):
    lifegif.write("a/site.json", {"renders": [picture("toad"), picture("beacon")]})
    lifegif(*BUILD, cwd=lifegif.folder / "a")
    shutil.move(lifegif.folder / "a", lifegif.folder / "b")
    assert "0 rendered, 2 unchanged" in lifegif("b/site.json", "--manifest", "b/cache/site.manifest").error


def test_a_killed_run_goes_on_where_it_was(lifegif):
    site(lifegif, {"grid": 30, "generations": 600, "each": {"seed": "1..60"}, "output": "out/{seed}.gif"})
    process, journal = lifegif.start(*BUILD, "-q", "-j", 1), lifegif.folder / "cache/site.manifest.journal"
    while process.poll() is None and not (journal.exists() and journal.read_text().count("fingerprint") > 10):
        time.sleep(0.002)
    process.kill()
    assert process.wait() < 0 and 0 < len(redrawn(lifegif)) <= 50 and not journal.exists()


def test_it_replaces_no_other_file(lifegif):
    site(lifegif, picture("toad"))
    lifegif("gallery", "toad", "-o", "gallery")
    before = files_in(lifegif.folder)
    for path, cause in ("site.json", "not a lifegif manifest"), ("gallery/manifest.json", "of a gallery"), \
            ("out/toad.gif", "also an output"), ("gallery", "no plain file"):
        assert cause in lifegif("site.json", "--manifest", path, "--force", status=2).error
    assert files_in(lifegif.folder) == before


@needs("ffmpeg")
def test_a_video_is_checked_by_the_manifest_and_else_passed_over(lifegif):
    site(lifegif, picture("toad"), picture("beacon", output="out/beacon.mp4"))
    lifegif(*BUILD)
    lifegif(*BUILD, "--check")
    site(lifegif, picture("toad"), picture("beacon", output="out/beacon.mp4", fps=2))
    assert "beacon.mp4 is stale" in lifegif(*BUILD, "--check", status=3).error
    result = lifegif("site.json", "--check", "--json")
    assert "beacon.mp4 is not checked" in result.error
    assert [json.loads(line)["status"] for line in result.stdout.splitlines()] == ["unchanged", "unchecked"]


def test_a_range_is_swept_and_each_line_has_its_values(lifegif):
    each = {"seed": "8..10", "rule": ["life", None]}
    swept = [{"seed": seed, "rule": rule} for seed in (8, 9, 10) for rule in ("life", None)]
    lines = lifegif.lines("--grid", 8, "--each", each, "-o", "o/")
    assert [line["each"] for line in lines] == swept == [line["each"] for line in lifegif.lines("info", "--each", each)]
    assert (lifegif.folder / lines[-1]["output"]).read_bytes() == lifegif("--grid", 8, "--seed", 10, "-o", "-").stdout
    assert lifegif.lines("toad")[0]["each"] == {}
    assert "range like" in lifegif("--each", {"seed": "9..1"}, status=2).error
    assert "100,000" in lifegif("--each", {"seed": "-4611686018427387904..4611686018427387904"}, status=2).error


def test_neighbouring_large_numbers_are_told_apart(lifegif):
    site(lifegif, picture("blinker", start=5000000000000001, generations=1))
    lifegif(*BUILD)
    site(lifegif, picture("blinker", start=5000000000000000, generations=1))
    lifegif(*BUILD, "--check", status=3)


def test_a_png_of_another_size_on_paper_is_stale(lifegif):
    lifegif("block", "--print-width", "1in", "--dpi", 600, "-o", "o.png")
    lifegif("block", "--print-width", "1in", "--dpi", 600, "-o", "o.png", "--check")
    lifegif("block", "--print-width", "2in", "--dpi", 300, "-o", "o.png", "--check", status=3)
