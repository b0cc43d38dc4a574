"""Parts that lifegif places, confirmed by bgolly; and parts that are taken back in time."""
import pytest

import oracle
from conftest import needs
from life import LIBRARY, after, box_of, cells_of, moved, of_kind, scene_cells, shape_of

pytestmark = needs("bgolly")
DIAGONALS = {"north-east": (1, -1), "south-east": (1, 1), "south-west": (-1, 1), "north-west": (-1, -1)}
# The others fire one stream.
TWO_STREAMS = {"bi-gun", "vacuum-gun"}


def by_bgolly(lifegif, cells, generations):
    """bgolly drops a pattern's position, so a block far to the north-west marks it."""
    far = -10 * generations - 1000
    marked = cells | moved(cells_of("block"), far, far)
    path = lifegif.write("scene.rle", lifegif.rle("--pattern", {"cells": sorted(map(list, marked))}))
    oracle.bgolly(path, generations, lifegif.folder / "later.rle")
    later = set(oracle.cells_of((lifegif.folder / "later.rle").read_text()))
    left, top, _, _ = box_of(later)
    return moved(later, far - left, far - top) - moved(cells_of("block"), far, far)


def added(lifegif, earlier, part):
    before = scene_cells(lifegif, earlier)
    whole = scene_cells(lifegif, earlier + [part])
    assert before < whole
    return before, whole - before


def flight_of(ship, part):
    """The generations in which neither feels the other."""
    both, generations = ship | part, 0
    while both == ship | part:
        both, ship, part, generations = after(both, 1), after(ship, 1), after(part, 1), generations + 1
    return generations


@pytest.mark.parametrize("heading", DIAGONALS)
@pytest.mark.parametrize("distance", [5, 12, 17])
def test_an_eater_eats_a_glider_of_every_heading(lifegif, heading, distance):
    glider, eater = added(lifegif, [{"name": "glider", "heading": heading}],
                          {"name": "eater", "meets": 0, "distance": distance})
    assert shape_of(eater) == shape_of(cells_of("eater")) and by_bgolly(lifegif, glider | eater, 200) == eater
    assert abs(flight_of(glider, eater) / 4 - distance) <= 1.5


@pytest.mark.parametrize("heading, reflected", [(one, other) for one, (x, y) in DIAGONALS.items()
                                                for other, (dx, dy) in DIAGONALS.items() if x * dx + y * dy == 0])
def test_a_snark_turns_a_glider_of_every_heading_either_way(lifegif, heading, reflected):
    glider, snark = added(lifegif, [{"name": "glider", "heading": heading}],
                          {"name": "snark", "meets": 0, "heading": reflected})
    later = by_bgolly(lifegif, glider | snark, 300)
    assert len(snark) == len(cells_of("snark")) - 5 and snark < later and len(later - snark) == 5
    assert after(later - snark, 4) == moved(later - snark, *DIAGONALS[reflected])
    assert abs(flight_of(glider, snark) / 4 - 12) <= 1.5


@pytest.mark.parametrize("name", of_kind("reflector"))
def test_every_reflector_reflects_at_its_own_angle(lifegif, name):
    glider, reflector = added(lifegif, ["glider"], {"name": name, "meets": 0})
    later = by_bgolly(lifegif, glider | reflector, 1680)
    ship = later - reflector
    assert reflector < later and len(ship) == 5
    ways = [(-1, -1)] if name in ("rectifier", "boojum-reflector") else [(1, -1), (-1, 1)]
    assert after(ship, 4) in [moved(ship, *way) for way in ways]


@pytest.mark.parametrize("name", of_kind("gun"))
def test_an_eater_stops_a_stream_of_every_gun(lifegif, name):
    gun, eater = added(lifegif, [name], {"name": "eater", "meets": 0})
    period = int(LIBRARY[name]["period"])
    early, late = (by_bgolly(lifegif, gun | eater, laps * period) for laps in (40, 50))
    assert len(late) - len(early) == (50 if name in TWO_STREAMS else 0)
    assert name in TWO_STREAMS or early == late
    assert any(eater < after(late, generation) for generation in range(0, 12, 4))


def test_two_gosper_guns_cancel(lifegif):
    first, second = added(lifegif, ["gosper-gun"], {"name": "gosper-gun", "meets": 0})
    early, late = (by_bgolly(lifegif, first | second, generations) for generations in (600, 630))
    assert early == late and first | second < late and len(late) < len(first | second) + 40


@pytest.mark.parametrize("name", ["block", "beehive", "blinker", "pond"])
def test_two_gliders_leave_what_is_asked_for(lifegif, name):
    one, other = added(lifegif, ["glider"], {"name": "glider", "meets": 0, "leaves": name})
    assert len(other) == 5 and shape_of(by_bgolly(lifegif, one | other, 800)) == shape_of(cells_of(name))


def test_a_chain_goes_by_labels_and_indices(lifegif):
    chain = [{"name": "simkin-gun", "label": "gun"}, {"name": "snark", "meets": "gun"}, {"name": "snark", "meets": 1},
             {"name": "eater", "meets": 2}]
    cells = scene_cells(lifegif, chain)
    assert by_bgolly(lifegif, cells, 1200) == by_bgolly(lifegif, cells, 1320)
    roles = [(each["name"], each["role"]) for each in lifegif.info("--pattern", chain, "--objects")["objects"]]
    assert roles.count(("Snark", "catalyst")) == 2 and ("Eater 1", "catalyst") in roles


@pytest.mark.parametrize("pattern, error", [
    (["glider", {"name": "glider", "meets": 0, "leaves": "pulsar"}], "they leave: Traffic light, Beehive, nothing"),
    (["gosper-gun", {"name": "snark", "meets": 0}], "the ships follow too closely"),
    (["block", {"name": "eater", "meets": 0}], "sends no ship"),
    (["glider", {"name": "acorn", "meets": 0}], "this part is none"),
    (["glider", {"name": "glider", "meets": 0, "heading": "south-east"}], "cannot meet"),
    (["glider", {"name": "glider", "meets": 0, "leaves": "acorn"}], "name what it settles into"),
    (["glider", {"name": "eater", "meets": 1}], "its index from 0 to 0"),
    (["glider", {"name": "eater", "meets": "gun"}], "an earlier part's label"),
    ([{"name": "eater", "meets": 0}], "nothing to meet"),
    (["glider", {"name": "eater", "meets": 0, "at": [9, 9]}], 'leave out "at"'),
    (["glider", {"name": "eater", "distance": 9}], 'add that, as in "meets": 0'),
    (["glider", {"name": "eater", "meets": 0, "distance": 10001}], "10000"),
    ({"name": "acorn", "advance": -1}, "a part that repeats"),
])
def test_what_cannot_be_placed_gets_its_cause(lifegif, pattern, error):
    assert error in lifegif("--pattern", pattern, status=2).error.replace("10,000", "10000")


@pytest.mark.parametrize("name", ["glider", "pulsar", "loafer", "snark", "gosper-gun"])
def test_a_negative_advance_leads_back_to_the_part(lifegif, name):
    earlier = scene_cells(lifegif, {"name": name, "advance": -7})
    assert earlier != cells_of(name) and after(earlier, 7) == cells_of(name)
