"""Grids of numbers and squares, files of several patterns, and a folder of names."""
import io
import json

import numpy as np
import pytest

import oracle

BOARD = oracle.soup(5, 45, 7)
CELLS = {(x, y): 1 for y, x in np.argwhere(BOARD).tolist()}


def saved(**options):
    text = io.StringIO()
    np.savetxt(text, BOARD, **options)
    return text.getvalue()


def table(delimiter, live="1", dead="0", header=None, index=None):
    rows = [[live if cell else dead for cell in row] for row in BOARD]
    if header:
        rows.insert(0, [header(x) for x in range(BOARD.shape[1])])
    if index:
        rows = [[index(y - bool(header)) if y or not header else "", *row] for y, row in enumerate(rows)]
    return "".join(delimiter.join(row) + "\n" for row in rows)


SPELLINGS = {
    "bare": table(""), "savetxt": saved(), "savetxt csv": saved(delimiter=",", fmt="%d", header="a board"),
    "print": str(BOARD), "print floats": str(BOARD * 1.0), "print bools": str(BOARD > 0),
    "repr": repr(BOARD.astype(np.uint8)), "json": json.dumps(BOARD.tolist(), indent=1),
    "json strings": json.dumps(table("").split()), "empty cells": table(",", dead=""),
    "empty tabs": table("\t", dead=""), "decimal commas": "\ufeffsep=;\r\n" + table(";", "1,0", "0,0"),
    "quoted": table(",", '"TRUE"', '"FALSE"'), "pandas": table(",", header=str, index=str),
    "numbered columns": table(",", header=str), "numbered rows": table(",", index=lambda y: str(y + 1)),
    "named columns": table(";", header="c{}".format), "named both": table(",", header="c{}".format, index="r{}".format),
    "title": "My board,,\n,,\n" + table(","), "gaps": table(",", header=str, index=str).replace("\n", "\n,,\n"),
    "named index, gaps": "row" + table(",", header="c{}".format, index=str).replace("\n", "\n,,\n"),
    "named index, one left out": "row" + table(",", header="c{}".format, index=lambda y: str(y or "")),
    "blocks": table("", "█", "░"), "emoji": table("", "⬛️", "⬜️"), "green on black": table("", "🟩", "⬛")}


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_grid_is_read_however_it_was_saved(lifegif, name):
    assert oracle.cells_of(lifegif.rle(lifegif.write("board.txt", SPELLINGS[name]))) == CELLS


def test_a_pattern_may_be_an_array_of_rows(lifegif):
    assert oracle.cells_of(lifegif.rle(lifegif.write("a.json", {"pattern": BOARD.tolist()}))) == CELLS


def test_other_numbers_are_states(lifegif):
    assert oracle.cells_of(lifegif.rle(lifegif.write("a.csv", "3,0,2\n0,1,0"), "--rule", "WireWorld")) == {
        (0, 0): 3, (2, 0): 2, (1, 1): 1}


@pytest.mark.parametrize("text, cause", [
    (str(np.zeros((99, 99), int)), "np.savetxt"), ("0 1 0\n1 0.5 0", "line 2: entry 2"),
    ("010\n01\n", "line 2: this row"),
    ("0,1,2\n2,0,2\n1,1,0", "could be a header"), ("#DIV/0!,1,0\n0,1,0", "entry 1"),
    ("a,b,row\n0,1,0\n1,0,1\n1,1,2\n", "line 1: column 3 counts up like an index"),
    ("a,b,remark\n0,1,checked\n1,0,checked\n", "line 2: entry 3 is not a cell"),
    ("a,b,c\n-,-,-\n1,0,1\n", "line 2: entry 1 is not a cell"),
    ("[[[[0, 1]]]]", "an array of frames, each an array of rows"), ("[[0, 1],\n[1,", "cut short")])
def test_a_grid_that_cannot_be_read_is_refused_with_its_cause(lifegif, text, cause):
    assert cause in lifegif(lifegif.write("a.txt", text), status=2).error


PAGE = """# A page
```sh
echo 1 0 1
```
```rle first
3o!
```
```
#N Second one
x = 2, y = 2
2o$2o!
```
```text
.O.
OOO
```
"""
ONE_AFTER_ANOTHER = "x = 3, y = 1\n3o!\n#C [[ ZOOM 4 ]]\n#N Second one\nx = 2, y = 2\n2o$2o!\n\nbo$3o!\n"
POST = "see [code]3o![/code] and\n[code]\n#N Second one\n2o$2o!\n[/code][code]bo$3o![/code]"


@pytest.mark.parametrize("text, first", [(PAGE, "first"), (ONE_AFTER_ANOTHER, "many-1"), (POST, "many-1")])
def test_split_makes_an_item_of_each_pattern(lifegif, text, first):
    lifegif(lifegif.write("many.md", text), "--split", "--generations", 1, "--format", "rle", "-o", "out/")
    sizes = {path.stem: len(oracle.cells_of(path.read_text())) for path in (lifegif.folder / "out").iterdir()}
    assert sizes == {first: 3, "Second one": 4, "many-3": 4}


@pytest.mark.parametrize("text", [PAGE, ONE_AFTER_ANOTHER, POST])
def test_without_split_the_first_is_read_and_the_others_are_counted(lifegif, text):
    result = lifegif("info", lifegif.write("many.md", text), "--json")
    assert json.loads(result.stdout)["population"] == 3 and "2 more patterns" in result.error


def test_an_error_in_a_split_file_has_its_line(lifegif):
    assert "line 11" in lifegif(lifegif.write("a.md", PAGE.replace("2o$2o!", "2o$2?!")), "--split", "-o", "out/",
                                status=None).error


def test_check_keeps_a_pages_pictures_current(lifegif):
    words = [lifegif.write("a.md", PAGE), "--split", "-o", "out/"]
    lifegif(*words)
    lifegif(*words, "--check")
    lifegif.write("a.md", PAGE.replace("3o!", "4o!"))
    assert "first.gif" in lifegif(*words, "--check", status=3).error


def test_patterns_dir_wins_over_the_library(lifegif):
    lifegif.write("mine/glider.rle", "9o!")
    assert lifegif.info("glider", "--patterns-dir", "mine")["population"] == 9
    assert lifegif.info("block", "--patterns-dir", "mine")["population"] == 4


def test_a_missing_patterns_dir_is_an_error(lifegif):
    assert "no folder" in lifegif("glider", "--patterns-dir", "none", status=2).error


def test_a_lone_state_under_a_header_is_no_index(lifegif):
    sheet = lifegif.write("a.csv", "a,b\n,1\n,1\n2,1\n")
    assert oracle.cells_of(lifegif.rle(sheet, "--rule", "WireWorld"))[0, 2] == 2
