"""Life on sets of cells, and the library's patterns, for the tests of objects."""
from collections import Counter

import oracle
from conftest import ROOT

COLUMNS = "name title discoverer kind period dx dy lifespan cells".split()
LIBRARY = {line.split("\t")[0]: dict(zip(COLUMNS, line.split("\t")))
           for line in (ROOT / "data/library.tsv").read_text().splitlines() if not line.startswith("#")}
AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


def of_kind(*kinds):
    return [name for name, entry in LIBRARY.items() if entry["kind"] in kinds]


def cells_of(name):
    return set(oracle.cells_of("x = 0, y = 0\n" + LIBRARY[name]["cells"]))


def scene_cells(lifegif, pattern, start=0):
    return set(oracle.cells_of(lifegif.rle("--pattern", pattern, start=start)))


def after(cells, generations):
    for _ in range(generations):
        counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in AROUND)
        cells = {cell for cell, count in counts.items() if count == 3 or count == 4 and cell in cells}
    return cells


def widened(cells):
    return {(x + dx, y + dy) for x, y in cells for dx, dy in AROUND}


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def turned(cells, orientation):
    if orientation % 2:
        cells = {(-x, y) for x, y in cells}
    for _ in range(orientation // 2):
        cells = {(-y, x) for x, y in cells}
    return cells


def box_of(cells):
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def shape_of(cells):
    """The same wherever the cells lie, and however they are turned."""
    return min(sorted(moved(each, -box_of(each)[0], -box_of(each)[1]))
               for each in (turned(cells, orientation) for orientation in range(8)))


def as_part(cells):
    return {"cells": sorted(map(list, cells))}
