"""What `info` says beyond a pattern's kind."""
import pytest

import oracle
from conftest import CORPUS, corpus_rows, needs_shared


def counts(facts):
    return {entry["name"] or entry["apgcode"]: entry["count"] for entry in facts["census"]}


def test_the_r_pentominos_census(lifegif):
    assert counts(lifegif.info("r-pentomino")) == {"Block": 8, "Glider": 6, "Beehive": 4, "Blinker": 4, "Boat": 1,
                                                   "Loaf": 1, "Ship": 1}


def test_the_census_in_words(lifegif):
    words = lifegif("info", "r-pentomino").stdout.decode()
    assert "8 blocks, 6 gliders, 4 beehives, 4 blinkers, a boat, a loaf and a ship\n" in words


@pytest.mark.parametrize("name, objects", [("traffic-light", {"Blinker": 4}), ("bi-block", {"Block": 2}),
                                           ("pulsar", {"Pulsar": 1}), ("beacon", {"Beacon": 1}), ("diehard", {}),
                                           ("aircraft-carrier", {"Aircraft carrier": 1})])
def test_only_objects_that_need_each_other_count_as_one(lifegif, name, objects):
    assert counts(lifegif.info(name)) == objects


def test_what_settles_has_a_final_period(lifegif):
    assert [lifegif.info(name)["final_period"] for name in ("pre-pulsar", "pulsar")] == [3, None]


def test_marks_are_not_live(lifegif):
    facts = lifegif.info("x = 5, y = 1, rule = LifeHistory\nABCDE!", "--no-search")
    assert (facts["population"], facts["live"]) == (5, 3)


def test_growth_is_told_of_what_is_unknown(lifegif):
    assert [lifegif.info(name, "--search", 400)["growth"] for name in ("max", "gosper-gun")] == ["quadratic", None]


def test_a_history_rules_gun_is_a_gun(lifegif):
    facts = lifegif.info("gosper-gun", "--rule", "LifeSuper")
    assert (facts["kind"], facts["period"]) == ("gun", 30)


def shapes_of(cells):
    turned = [[(x * across, y * down)[::order] for x, y in cells] for across in (1, -1) for down in (1, -1)
              for order in (1, -1)]
    return {frozenset((x - min(shape)[0], y - min(shape)[1]) for x, y in shape) for shape in turned}


@needs_shared
@pytest.mark.bulk
def test_apgcodes_survive_a_round_trip(lifegif):
    paths = [CORPUS / row["file"] for row in corpus_rows() if row["period"]]
    small = [facts for facts in lifegif.lines("info", *paths) if max(facts["width"], facts["height"]) < 40]
    again = lifegif.lines("info", *(facts["apgcode"] for facts in small))
    assert len(small) > 700
    assert [(facts["apgcode"], facts["period"]) for facts in again] == [
        (facts["apgcode"], facts["period"]) for facts in small]
    for facts in (facts for facts in small if facts["period"] == 1):
        given, spelled = (oracle.cells_of(lifegif.rle(source)) for source in (facts["input"], facts["apgcode"]))
        assert shapes_of(given) == shapes_of(spelled), facts["input"]


@needs_shared
@pytest.mark.bulk
@pytest.mark.parametrize("name, expected", [
    ("42883m", {"settles_at": 42883}), ("vgun", {"kind": "gun", "period": 726}),
    ("3enginecordershiprake", {"kind": "puffer", "period": 240}), ("otcametapixeloff", {"final_period": 35328})])
def test_the_far_study_finds_what_the_files_state(lifegif, name, expected):
    facts = lifegif.info(CORPUS / f"{name}.rle")
    assert {key: facts[key] for key in expected} == expected
