"""LifeWiki's pattern collection, as it really is."""
import re

import pytest

import oracle
from conftest import CORPUS, corpus_rows, needs_shared

pytestmark = needs_shared


def measure(rle):
    runs = re.findall(r"(\d*)([.A-X$])", oracle.body_of(rle))
    population = sum(int(count or 1) for count, mark in runs if mark not in ".$")
    return population, *map(int, re.search(r"^x = (\d+), y = (\d+)", rle, re.M).groups())


def test_populations_and_extents(lifegif):
    rows = corpus_rows()
    paths = [CORPUS / row["file"] for row in rows]
    for start in (0, 100):
        lifegif(*paths, "--start", start, "--generations", 1, "--format", "rle", "-o", f"{start}/")
    lifegif(*(lifegif.folder / "100").iterdir(), "--generations", 1, "--format", "rle", "-o", "again/")
    for row in rows:
        first, end, again = ((lifegif.folder / name / row["file"]).read_text() for name in ("0", "100", "again"))
        assert measure(first)[0] == int(row["population_0"]), row
        assert measure(end) == tuple(int(row[f"{key}_100"] or 0) for key in ("population", "width", "height")), row
        assert again == end, row


@pytest.mark.bulk
def test_what_only_looks_like_a_puffer_is_none(lifegif):
    names = "347c156climber", "sawtooth201", "infinitegliderhotel2", "p36gun", "lwssgun1", "noahsark"
    kinds = [info["kind"] for info in lifegif.lines("info", *(CORPUS / f"{name}.rle" for name in names))]
    assert kinds == ["settles", "unknown", "unknown", "gun", "gun", "puffer"]


def test_periods_and_displacements(lifegif):
    rows = [row for row in corpus_rows() if row.get("period")]
    for row, info in zip(rows, lifegif.lines("info", *(CORPUS / row["file"] for row in rows)), strict=True):
        assert [info[key] for key in ("period", "dx", "dy")] == [int(row[key]) for key in ("period", "dx", "dy")], row
