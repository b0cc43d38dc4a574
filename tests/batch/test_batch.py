"""Several items in one run, --check, and galleries."""
import json
import shutil
import subprocess
import time

import pytest
from PIL import Image

from conftest import BINARY, CORPUS, files_in, needs, needs_shared

pytestmark = pytest.mark.threads
SWEEP = ["random", "--grid", 30, "--each", json.dumps({"seed": list(range(60))})]


def statuses(lines):
    return {line["input"]: line["status"] for line in lines}


def test_renders_and_sweeps(lifegif):
    lifegif.write("a.json", {"grid": 9, "each": {"seed": [1, 2]}, "output": "o/{index}-{seed}-{rule}.gif", "renders": [
        {"each": {"rule": ["B3/S23", "highlife"]}}, {"seed": 7, "rule": "maze"}]})
    assert [line["output"] for line in lifegif.lines("a.json")] == [
        "o/0-1-B3_S23.gif", "o/1-1-highlife.gif", "o/2-2-B3_S23.gif", "o/3-2-highlife.gif", "o/4-7-maze.gif"]
    alone = lifegif("--grid", 9, "--seed", 2, "--rule", "highlife", "-o", "-").stdout
    assert (lifegif.folder / "o/3-2-highlife.gif").read_bytes() == alone
    lifegif.write("b.json", {"renders": [{"pattern": "toad"}, {}, {"each": {"seed": [5]}}]})
    lifegif("b.json", "glider", "-o", "d/")
    assert list(files_in(lifegif.folder / "d")) == ["b-1.gif", "b-2-5.gif", "glider.gif", "toad.gif"]


def test_one_bad_item_never_stops_the_rest(lifegif):
    lifegif.write("bad.json", '{"seed": }')
    result = lifegif("nothing.rle", "glider", "bad.json", "block", "-o", "o/", "--json", status=1)
    lines = list(map(json.loads, result.stdout.splitlines()))
    assert [line["status"] for line in lines] == ["failed", "ok", "failed", "ok"] and "line 1" in lines[2]["error"]
    path = lifegif.folder / lines[1]["output"]
    assert (lines[1]["frames"], lines[1]["size"], lines[1]["bytes"]) == \
        (4, "{}x{}".format(*Image.open(path).size), path.stat().st_size)
    assert "2 rendered, 0 unchanged, 2 failed" in result.error and "nothing.rle" in result.error


def test_an_item_too_large_for_its_share_gets_all_the_memory(lifegif):
    lifegif("random", "--grid", 2000, "--generations", 1, "--format", "rle", "--each", {"seed": [1, 2, 3, 4]},
            "--max-memory", "24MB", "-j", 4, "-o", "o/")
    assert len(files_in(lifegif.folder / "o")) == 4


def test_clashes_are_refused_before_any_work(lifegif):
    lifegif.write("a.rle", "o!")
    assert "also an input" in lifegif("block", "a.rle", "--format", "rle", "-o", "x/../", status=2).error
    assert "both be written" in lifegif("glider", "block", "-o", "a.gif", status=2).error
    assert files_in(lifegif.folder) == {"a.rle": b"o!"}


@pytest.mark.parametrize("output", ["a.gif", "a.png", "f/%02d.png", "a.y4m", "a.rle"])
def test_check(lifegif, output):
    assert "missing" in lifegif("pulsar", "-o", output, "--check", status=3).error and not files_in(lifegif.folder)
    lifegif("pulsar", "-o", output, "--effort", "fast")
    before = files_in(lifegif.folder)
    lifegif("pulsar", "-o", output, "--check", "--effort", "max")
    assert "stale" in lifegif("pulsar", "-o", output, "--check", "--start", 1, status=3).error
    for timing in (["--fps", 9], ["--plays", 2], ["--hold", 1]) if output in ("a.gif", "a.png") else ():
        lifegif("pulsar", "-o", output, "--check", *timing, status=3)
    assert files_in(lifegif.folder) == before
    name = next(iter(before))
    lifegif.write(name, before[name][:-9])
    lifegif("pulsar", "-o", output, "--check", status=3)


@pytest.fixture
def collection(lifegif):
    lifegif.write("in/a/same.rle", "#N ../../First\nx = 3, y = 1\n3o!")
    lifegif.write("in/b/same.rle", "#N Second\nx = 2, y = 2\n2o$2o!")
    lifegif.write("in/own.rle", "x = 1, y = 1, rule = Own\nA!")
    lifegif.write("in/Own.rule", "@RULE Own\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n1002\n2001\n")
    lifegif.write("in/README.md", "# Not a pattern")
    return "gallery", "in", "glider", "-o", "site"


def test_a_gallery_redoes_only_what_changed(lifegif, collection):
    def redone(*words):
        return {name for name, status in statuses(lifegif.lines(*collection, *words)).items() if status == "ok"}

    everything = {"a/same.rle", "b/same.rle", "own.rle", "glider"}
    assert redone() == everything
    first = files_in(lifegif.folder / "site")
    assert len(first) == 3 + 4 * 4 and json.loads(first["manifest.json"])["format"] == 1
    (lifegif.folder / "in/own.rle").touch()
    assert redone() == set() and files_in(lifegif.folder / "site") == first
    lifegif(*collection, "--check")
    lifegif.write("in/Own.rule", (lifegif.folder / "in/Own.rule").read_text() + "@COLORS\n1 255 0 0\n")
    lifegif.write("site/items/glider.png", "damaged")
    assert "own.gif is stale" in lifegif(*collection, "--check", status=3).error
    assert redone() == {"own.rle", "glider"}
    assert redone("--theme", "paper") == everything == redone("--theme", "paper", "--force")


def test_a_gallery_removes_only_its_own_files(lifegif, collection):
    lifegif(*collection)
    mine = [lifegif.write(name, "mine") for name in ("site/items/mine.gif", "site/notes.txt", "outside.txt")]
    manifest = json.loads((lifegif.folder / "site/manifest.json").read_text())
    manifest["items"][0]["files"] += [{"path": path} for path in ("items/../../outside.txt", str(mine[2]), "notes.txt")]
    lifegif.write("site/manifest.json", manifest)
    lifegif("gallery", "glider", "-o", "site")
    assert all(path.exists() for path in mine)
    assert list(files_in(lifegif.folder / "site/items")) == ["glider.gif", "glider.js", "glider.png", "glider.rle",
                                                             "mine.gif"]
    for text in '{"name": "a web app"}', '{"format": 2, "items": []}':
        lifegif.write("site/manifest.json", text)
        assert "--force" in lifegif(*collection, status=2).error


@needs("parallel")
def test_shards_merged_equal_one_whole_run(lifegif):
    lifegif("gallery", *SWEEP, "-o", "whole")
    subprocess.run(["parallel", "--will-cite", "-q", "-I", "@", BINARY, "gallery", *map(str, SWEEP), "--shard", "@/3",
                    "-o", "part@", ":::", "1", "2", "3"], cwd=lifegif.folder, check=True)
    assert sum(len(list((lifegif.folder / f"part{n}/items").iterdir())) for n in "123") == 240
    for n in "123":
        shutil.copytree(lifegif.folder / f"part{n}", lifegif.folder / "merged", dirs_exist_ok=True)
    assert {line["status"] for line in lifegif.lines("gallery", *SWEEP, "-o", "merged")} == {"unchanged"}
    assert files_in(lifegif.folder / "merged") == files_in(lifegif.folder / "whole")


def test_a_killed_gallery_goes_on_where_it_was(lifegif):
    words = "gallery", *SWEEP, "--generations", 600, "-o"
    lifegif(*words, "whole")
    process, journal = lifegif.start(*words, "site", "-q", "-j", 1), lifegif.folder / "site/lifegif-journal.jsonl"
    while process.poll() is None and not (journal.exists() and journal.read_text().count("fingerprint") > 20):
        time.sleep(0.002)
    process.kill()
    assert process.wait() < 0
    assert 20 <= [line["status"] for line in lifegif.lines(*words, "site")].count("unchanged") < 60
    assert files_in(lifegif.folder / "site") == files_in(lifegif.folder / "whole")


@needs_shared
@pytest.mark.bulk
def test_the_whole_corpus_as_a_gallery(lifegif):
    lines = lifegif.lines("gallery", CORPUS, "-o", "site")
    assert len(lines) == len(list(CORPUS.iterdir()))
    assert all(line["width"] <= 320 and line["height"] <= 240 and line["frames"] <= 120 for line in lines)


@pytest.mark.parametrize("inputs", [["glider", "bad.json"], ["bad.json", "glider"], ["glider", "bad.json", "block"],
                                    ["glider", "tub", "bad.json", "block", "boat"]], ids=" ".join)
def test_a_failed_panel_is_reported_and_leaves_the_old_figure(lifegif, inputs):
    lifegif.write("bad.json", {"bad": 1})
    old = lifegif.write("figure.gif", "old")
    assert 'unknown key "bad"' in lifegif(*inputs, "--panels", "-o", old, status=1).error
    assert old.read_text() == "old"


def test_panels_whose_objects_cannot_be_found_are_reported(lifegif):
    config = {"each": {"pattern": ["gone.rle", "lost.rle"]}, "each_object": True, "panels": True}
    error = lifegif(lifegif.write("a.json", config), "-o", "figure.gif", status=1).error
    assert "gone.rle" in error and "lost.rle" in error
