"""The rules of Golly 5, against what its bgolly and LifeViewer recorded."""
import json

import pytest

import oracle
from conftest import SHARED, needs_shared

FOLDER = SHARED / "golly5"
pytestmark = needs_shared


def lines_of(name):
    return (FOLDER / name).read_text().splitlines() if FOLDER.is_dir() else []


CASES = [json.loads(line) for line in lines_of("rule-cases.jsonl")]
ROWS = [line.split("\t") for line in lines_of("expected.tsv")[1:]]


@pytest.mark.parametrize("family", sorted({case["family"] for case in CASES}))
def test_soups_end_as_recorded(lifegif, family):
    for case in (case for case in CASES if case["family"] == family):
        end = lifegif.rle(lifegif.write("soup.rle", case["start"]), start=case["generations"])
        assert oracle.cells_of(oracle.body_of(end)) == oracle.cells_of(case["end"]), case["rule"]


@pytest.mark.parametrize("row", ROWS, ids=[row[0] for row in ROWS])
def test_gollys_patterns_grow_as_recorded(lifegif, row):
    facts = lifegif.info(FOLDER / "patterns" / row[0], "--start", 20, "--no-search")
    assert [facts["population"], facts["width"], facts["height"]] == [int(number) for number in row[1:]]
