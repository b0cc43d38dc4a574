"""The list of objects: what is found, its roles and its events."""
import random
import re

import numpy as np
import pytest

import oracle
from conftest import ROOT, SHARED, needs_shared
from life import LIBRARY, after, as_part, box_of, cells_of, moved, of_kind, scene_cells, shape_of, turned

TEXTBOOK = SHARED / "textbook" / "patterns"
PERIODIC = of_kind("still life", "oscillator", "spaceship")
TITLES = {name: entry["title"] for name, entry in LIBRARY.items()}


def objects_of(lifegif, *words):
    return lifegif.info(*words, "--objects")["objects"]


def first_objects(lifegif, cells):
    found = objects_of(lifegif, "--pattern", as_part(cells), "--search", 0)
    return [each for each in found if each["from"] == 0]


def with_role(objects, role):
    return [each for each in objects if each["role"] == role]


def place_of(found):
    return found["x"], found["y"], found["width"], found["height"]


@pytest.mark.parametrize("seed", range(24))
def test_the_objects_of_a_seeded_scene_are_exactly_its_parts(lifegif, seed):
    """Three seeds in a row go through every entry, so each comes in all eight orientations."""
    chance = random.Random(seed)
    parts = {}
    for index, name in enumerate(PERIODIC[seed % 3::3]):
        phase = after(cells_of(name), chance.randrange(int(LIBRARY[name]["period"])))
        cells = moved(turned(phase, seed // 3), 300 * (index % 8), 300 * (index // 8) + chance.randrange(50))
        parts[box_of(cells)] = name, cells
    found = first_objects(lifegif, set().union(*(cells for _, cells in parts.values())))
    assert [place_of(each) for each in found] == sorted(parts, key=lambda box: (box[1], box[0]))
    assert [each["id"] for each in found] == list(range(1, len(parts) + 1))
    for each in found:
        name, cells = parts[place_of(each)]
        assert each["kind"] == LIBRARY[name]["kind"]
        namesakes = [other for other in PERIODIC if TITLES[other] == each["name"]]
        assert name in namesakes or shape_of(cells_of(namesakes[0])) == shape_of(cells_of(name))


@pytest.mark.bulk
@pytest.mark.parametrize("name", of_kind("gun", "reflector", "conduit"))
def test_a_machine_is_found_in_every_orientation(lifegif, name):
    chance = random.Random(name)
    kind, period = LIBRARY[name]["kind"], int(LIBRARY[name]["period"])
    phases = [after(cells_of(name), chance.randrange(period) if kind == "gun" else 0) for _ in range(8)]
    scene = set().union(*(moved(turned(cells, index), 700 * index, 0) for index, cells in enumerate(phases)))
    found = first_objects(lifegif, scene)
    assert [each["name"] for each in found if each["kind"] == kind] == [TITLES[name]] * 8
    assert {each["kind"] for each in found} <= {kind, "active" if kind == "conduit" else "spaceship"}


def test_a_gun_is_found_in_every_phase(lifegif):
    scene = set().union(*(moved(after(cells_of("gosper-gun"), phase), 60 * phase, 0) for phase in range(30)))
    assert [each["name"] for each in first_objects(lifegif, scene)].count("Gosper glider gun") == 30


@pytest.mark.parametrize("name", of_kind("conduit"))
def test_a_conduit_delivers_its_herschel_when_its_name_says(lifegif, name):
    generation = int(re.search(r"\d+", name)[0])
    found = objects_of(lifegif, name)
    inputs = with_role(found, "input")
    delivered = [each for each in with_role(found, "output") if each["name"] != "Glider"]
    assert {each["name"] for each in inputs} == {"Herschel"}
    assert [(each["name"], each["from"]) for each in delivered] == [("Herschel", generation)] * len(inputs)
    assert [each["name"] for each in with_role(found, "catalyst")] == [TITLES[name]]
    later = after(cells_of(name), generation)
    for left, top, width, height in map(place_of, delivered):
        inside = {(x, y) for x, y in later if left <= x < left + width and top <= y < top + height}
        assert shape_of(inside) == shape_of(cells_of("herschel"))


@pytest.mark.parametrize("name", of_kind("reflector"))
def test_a_reflector_turns_each_input_into_an_output(lifegif, name):
    found = objects_of(lifegif, name)
    inputs, outputs, catalysts = (with_role(found, role) for role in ("input", "output", "catalyst"))
    assert {each["name"] for each in inputs + outputs} == {"Glider"} and len(inputs) == len(outputs)
    assert len({each["heading"] for each in inputs}) == len({each["heading"] for each in outputs}) == 1
    assert inputs[0]["heading"] != outputs[0]["heading"]
    assert [(each["name"], each["until"]) for each in catalysts] == [(TITLES[name], None)]
    passers = [each for each in found if each["from"] == 0 and each["role"] is None]
    left, top, width, height = place_of(catalysts[0])
    gone = [(x, y) for x, y in scene_cells(lifegif, name, start=2520)
            if not (left - 9 < x < left + width + 9 and top - 9 < y < top + height + 9)]
    assert len(gone) == 5 * (len(outputs) + len(passers))


def test_the_events_of_a_snark(lifegif):
    record = lifegif.info("snark", "--objects")
    assert [(each["event"], each["objects"]) for each in record["events"]] == [
        ("meets", [1, 2]), ("appears", [3]), ("restored", [1])]
    meets, _, restored = (each["generation"] for each in record["events"])
    glider = {(x, y) for x, y in cells_of("snark") if x < 6 and y > 18}
    snark = cells_of("snark") - glider
    assert after(cells_of("snark"), meets - 1) == snark | after(glider, meets - 1)
    assert after(cells_of("snark"), meets) != snark | after(glider, meets)
    assert snark < after(cells_of("snark"), restored) and len(after(cells_of("snark"), restored)) == len(snark) + 5
    assert record["objects"][1] == {
        "id": 2, "name": "Glider", "apgcode": "xq4_153", "kind": "spaceship", "x": 2, "y": 20, "width": 3, "height": 3,
        "heading": "north-east", "role": "input", "from": 0, "until": meets}


def test_the_table_in_the_docs_is_the_one_that_is_printed(lifegif):
    shown = re.search(r"```text\n(.*?)```", (ROOT / "docs/objects.md").read_text(), re.S)[1]
    assert lifegif("info", "snark", "--objects").stdout.decode().endswith(shown)


def test_an_unknown_oscillator_keeps_the_blocks_that_hold_it(lifegif):
    pinwheel = "6b2o$6b2o2$4b4o$2obo4bo$2obo2bobo$3bo3b2ob2o$3bobo2bob2o$4b4o2$4b2o$4b2o!"
    assert [(each["kind"], each["name"]) for each in objects_of(lifegif, pinwheel)] == [("oscillator", None)]


def test_objects_of_another_rule_have_no_names(lifegif):
    found = objects_of(lifegif, "--pattern", ["glider", {"name": "block", "at": [20, 0]}], "--rule", "HighLife")
    assert [(each["name"], each["apgcode"]) for each in found] == [(None, "xq4_153"), (None, "xs4_33")]


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_the_objects_of_a_history_rule_are_its_live_cells(lifegif, rule):
    assert objects_of(lifegif, "snark", "--rule", rule, "--start", 8) == objects_of(lifegif, "snark", "--start", 8)


def test_the_census_counts_a_machine_as_one_and_a_constellation_by_its_pieces(lifegif):
    census = lifegif.info("--pattern", ["snark", {"name": "traffic-light", "at": [-40, 0]}])["census"]
    assert {each["name"]: each["count"] for each in census} == {"Snark": 1, "Glider": 1, "Blinker": 4}


def test_past_its_limits_the_list_says_what_it_leaves_out(lifegif):
    large = lifegif("info", "random", "--grid", 600, "--objects", "--json", "--no-search")
    assert "100,000 cells" in large.error and b'"objects":null' in large.stdout
    assert "the rule fills empty space" in lifegif("info", "glider", "--rule", "B0/S", "--grid", 8, "--objects").error


@pytest.mark.bulk
def test_a_long_story_is_cut_short_with_a_warning(lifegif):
    assert re.search(r"after generation \d+ are left out", lifegif("info", "lidka", "--objects").error)


@needs_shared
def test_a_rakes_escort_has_no_role_and_its_gliders_are_outputs(lifegif):
    rake, = TEXTBOOK.rglob("p8_rake.txt")
    frames = lifegif.frames(rake, "--color-by", "role", "--colors", {"input": "#0f0", "output": "#f00"},
                            "--cell-size", 1, "--generations", 17, "--view", "all")
    assert not (frames == (0, 255, 0)).all(axis=-1).any()
    assert set((frames == (255, 0, 0)).all(axis=-1).sum(axis=(1, 2))) <= {15, 20, 25}


@needs_shared
def test_all_gliders_of_a_synthesis_are_inputs(lifegif):
    synthesis, = TEXTBOOK.rglob("3_engine_cordership_synthesis.txt")
    found = objects_of(lifegif, synthesis)
    assert [each["name"] for each in with_role(found, "input")] == ["Glider"] * 11
    assert [each["name"] for each in with_role(found, "output")] == ["3-engine Cordership"]
    frame = lifegif.frames(synthesis, "--color-by", "role", "--colors", {"input": "#0f0"}, "--cell-size", 1,
                           "--generations", 1)[0]
    assert (frame == (0, 255, 0)).all(axis=-1).sum() == 55


SHEET = ["block", {"name": "lwss", "at": [10, 0], "heading": "east"}, {"name": "snark", "at": [0, 30]},
         {"name": "pulsar", "at": [-30, 30]}]


def test_each_object_makes_an_item_of_each_group(lifegif):
    items = lifegif.lines("info", "--pattern", SHEET, "--each-object")
    assert [(each["name"], each["population"]) for each in items] == [
        ("Block", 4), ("Lightweight spaceship", 9), ("Pulsar", 48), ("Snark", 57)]
    lifegif("--pattern", SHEET, "--each-object", "--format", "rle", "--generations", 1, "-o", "out/")
    parts = [set(oracle.cells_of(path.read_text())) for path in sorted((lifegif.folder / "out").iterdir())]
    assert len(parts) == 4 and set().union(*parts) == scene_cells(lifegif, SHEET)


def test_each_object_with_panels_labels_them(lifegif):
    lifegif("--pattern", SHEET, "--each-object", "--panels", "--generations", 1, "-o", "sheet.svg")
    texts = re.findall(r">([^<]+)</text>", (lifegif.folder / "sheet.svg").read_text())
    assert {"Block", "Pulsar", "Snark"} <= set(texts)


def test_each_object_refuses_too_many_groups(lifegif):
    blocks = {(8 * (index % 40) + dx, 8 * (index // 40) + dy) for index in range(1001) for dx, dy in np.ndindex(2, 2)}
    assert "1001 groups" in lifegif("--pattern", as_part(blocks), "--each-object", status=2).error


def roles_in(lifegif, *words):
    return [(each["name"], each["role"]) for each in lifegif.info(*words, "--objects")["objects"]]


def test_an_eaten_glider_is_an_output_only_of_a_gun(lifegif):
    eaten = ["glider", {"name": "snark", "meets": 0}, {"name": "eater", "meets": 1, "distance": 17},
             {"name": "queen-bee-shuttle", "at": [300, 0]}]
    assert ("Glider", "output") not in roles_in(lifegif, "--pattern", eaten)
    assert ("Glider", "output") in roles_in(lifegif, "--pattern", ["gosper-gun", {"name": "eater", "meets": 0}])


def test_a_guns_glider_is_still_an_output_after_a_reflection(lifegif):
    circuit = ["simkin-gun", {"name": "snark", "meets": 0}, {"name": "eater", "meets": 1}]
    assert {role for name, role in roles_in(lifegif, "--pattern", circuit) if name == "Glider"} == {"output"}


@needs_shared
@pytest.mark.parametrize("file, has, lacks", [
    ("cover/herschel_track", [("Fx77", "catalyst")], [("Glider", "output"), ("Block", "output")]),
    ("periodic_circuitry/p8_bumper", [("Blocker", "catalyst")], []),
    ("glider_guns/lwss_filter_blocker", [("Blocker", "catalyst")], [("Lightweight spaceship", "catalyst")]),
    ("universal_construction/boatstretcher_seed", [("Glider", "input"), ("Crab", "output")], [])])
def test_the_textbooks_roles_are_as_the_manual_defines_them(lifegif, file, has, lacks):
    roles = set(roles_in(lifegif, SHARED / f"textbook/patterns/{file}.txt"))
    assert set(has) <= roles and not set(lacks) & roles
