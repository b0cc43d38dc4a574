"""What a gallery writes for its close view, and the page's stepper against the C engine."""
import json
import subprocess

import pytest
from PIL import Image

from conftest import ROOT, needs

STEPPER = (ROOT / "src/gallery/page/stepper.js").read_text()
GENERATIONS = 40


def cells_of(lifegif, *words):
    """The argument of the only item's script."""
    lifegif("gallery", *words, "--generations", 1, "--no-search", "-o", "site")
    [script] = (lifegif.folder / "site/items").glob("*.js")
    return json.loads(script.read_text("utf-8-sig").removeprefix("lifegifCells(").removesuffix(");\n"))


def triples(cells):
    return {tuple(cells[at:at + 3]) for at in range(0, len(cells), 3)}


@needs("node")
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B3/S2-i34q", "B2/S34H", "B2/S013V", "/2/3", "345/2/4", "W30",
                                  "B0123478/S01234678", "B017/S1",  "B3/S23:T24,17", "B3/S23:P16,14", "/2/3:T15,0",
                                  "345/2/4:P0,15", "B013/S13:T14,14"])
def test_the_pages_stepper_agrees_with_the_engine(lifegif, rule):
    lifegif.write("a.json", {"pattern": {"random": 12}, "seed": 3, "rule": rule})
    live = cells_of(lifegif, "a.json")["live"]
    program = f"""{STEPPER}
        const stepper = new Stepper({json.dumps(live)});
        while (stepper.generation < {GENERATIONS}) stepper.step();
        console.log(JSON.stringify([...stepper.cells].flatMap(([key, state]) =>
            [placeOf(key).x, placeOf(key).y, state])));"""
    stepped = json.loads(subprocess.run(["node"], input=program.encode(), capture_output=True, check=True).stdout)
    lifegif.write("b.rle", lifegif.rle("a.json", start=GENERATIONS))
    assert stepped and triples(stepped) == triples(cells_of(lifegif, "b.rle")["live"]["cells"])


@pytest.mark.parametrize("words, cause", [
    (["glider", "--rule", "LifeHistory"], "its rule"), (["glider", "--rule", "R2,C2,S5-9,B7-8"], "its rule"),
    (["glider", "--rule", "B45/S34L"], "its rule"), (["glider", "--rule", "B3/S23:K20*,20"], "its grid"),
    (["random", "--grid", 400], "50,000 cells")])
def test_what_cannot_run_in_the_page_says_why_and_can_be_drawn(lifegif, words, cause):
    cells = cells_of(lifegif, *words)
    assert cells["live"] is None and cause in cells["reason"] and cells["rle"] and len(cells["look"]["colors"]) > 1


def test_what_the_page_cannot_draw_gets_a_large_picture(lifegif):
    assert "look" not in cells_of(lifegif, "random", "--grid", 1500)
    with Image.open(lifegif.folder / "site/items/random.large.png") as image:
        assert image.size == (1600, 1200) and len(image.getcolors()) > 1


@needs("node")
def test_the_page_reads_rle_of_many_states(lifegif):
    board = [[(7 * x + 31 * y) % 200 * (x != 3) * (y != 2) for x in range(1, 90)] for y in range(5)]
    rle = lifegif.rle("--pattern", {"rows": board}, "--rule", "B2/S/C200")
    script = (ROOT / "src/gallery/page/rle.js").read_text()
    program = f"{script} console.log(JSON.stringify(cellsOfRle({json.dumps(rle)})))"
    read = json.loads(subprocess.run(["node"], input=program.encode(), capture_output=True, check=True).stdout)
    assert triples(read) == {(x, y, state) for y, row in enumerate(board) for x, state in enumerate(row) if state}


def test_any_source_is_given_as_rle(lifegif):
    source = ROOT / "tests/inputs/toad.cells"
    assert cells_of(lifegif, source)["rle"] == lifegif.rle(source)


def test_someone_elses_script_is_not_replaced(lifegif):
    theirs = lifegif.write("site/items/glider.js", "mine")
    assert "glider.js" in lifegif("gallery", "glider", "-o", "site", status=1).error
    assert theirs.read_text() == "mine"
