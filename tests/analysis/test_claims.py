"""What `info` says of a pattern is true, whatever the start, the marks or the threads."""
import re

import pytest

from conftest import CORPUS, needs_shared

GUN_AND_EATER = ["gosper-gun", {"name": "eater", "at": [40, 26]}]


def svg_text(lifegif, *words):
    return " ".join(re.findall(r">([^<]*)</text>", lifegif(*words, "--format", "svg", "-o", "-").stdout.decode()))


@pytest.mark.parametrize("name, start, end", [("r-pentomino", 2000, 1103), ("diehard", 200, 130)])
def test_a_late_start_gives_the_true_end(lifegif, name, start, end):
    assert lifegif.info(name, "--start", start)["settles_at"] == end
    assert f"at {end:,}" in svg_text(lifegif, name, "--start", start, "--generations", 1, "--label", "{nature}")


def test_an_end_that_was_not_looked_for_is_given_as_a_bound(lifegif):
    words = "diehard", "--grid", 60, "--start", 200
    info = lifegif.info(*words)
    assert (info["kind"], info["settles_at"], info["settled_by"]) == ("dies", None, 200)
    assert b"has died by generation 200" in lifegif("info", *words).stdout


def test_what_settles_into_a_machine_is_told_with_its_period(lifegif):
    assert b"period 30" in lifegif("info", "--pattern", GUN_AND_EATER).stdout
    assert "period 30" in svg_text(lifegif, "--pattern", GUN_AND_EATER, "--generations", 1, "--label", "{nature}")


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper", "LifeInvestigator", "B36/S23History"])
@pytest.mark.parametrize("pattern", ["2A7.A$2A8.A$8.3A!", "glider", "r-pentomino", "pulsar", "gosper-gun"])
def test_marks_change_no_fact_about_the_live_cells(lifegif, rule, pattern):
    base = "B36/S23" if rule.startswith("B36") else "Life"
    marked, plain = (lifegif.info("--pattern", pattern, "--rule", each, "--search", 3000) for each in (rule, base))
    assert marked | {"rule": None} == plain | {"rule": None}


def test_a_glider_beside_a_wall_is_no_puffer(lifegif):
    assert lifegif.info("--pattern", "F2A6.2A7.A$9.2A8.A$17.3A!", "--rule", "LifeHistory")["kind"] == "settles"


def test_a_wrong_period_of_an_explosion_is_refused_within_bounded_work(lifegif):
    error = lifegif("gosper-gun", "--rule", "R1,C3,S2,B2-3,NW1219091a1,012", "--period", 12, "--search", 150,
                    "--timeout", 60, status=2).error
    assert "do not repeat" in error


@needs_shared
def test_the_threads_do_not_change_what_info_says(lifegif):
    words = "info", CORPUS / "flyingwing.rle", "block", "--max-memory", "100MB"
    assert lifegif.lines(*words, "-j", 1) == lifegif.lines(*words, "-j", 2)
