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


@pytest.mark.parametrize("rule", ["LifeHistory", "R2,C2,S5-9,B7-8", "B3/S23:K20*,20", "B45/S34L"])
def test_what_cannot_run_in_the_page_gets_a_large_picture(lifegif, rule):
    assert cells_of(lifegif, "glider", "--rule", rule)["live"] is None
    with Image.open(lifegif.folder / "site/items/glider.large.png") as image:
        assert image.size == (1600, 1200) and len(image.getcolors()) > 1


def test_too_many_cells_do_not_run_in_the_page(lifegif):
    assert cells_of(lifegif, "random", "--grid", 400)["live"] is None


def test_any_source_is_given_as_rle(lifegif):
    source = ROOT / "tests/inputs/toad.cells"
    assert cells_of(lifegif, source)["rle"] == lifegif.rle(source)


def test_someone_elses_script_is_not_replaced(lifegif):
    theirs = lifegif.write("site/items/glider.js", "mine")
    assert "glider.js" in lifegif("gallery", "glider", "-o", "site", status=1).error
    assert theirs.read_text() == "mine"
