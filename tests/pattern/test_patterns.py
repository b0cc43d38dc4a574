"""The library, the file formats as they really are, scenes and rule spellings."""
import gzip
import io
import time

import numpy as np
import pytest
from PIL import Image

import oracle
from conftest import ROOT, needs, unsanitized

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
RLE = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
FILES = {
    "rle": RLE, "gzipped": gzip.compress(RLE.encode()), "bom": "\ufeff" + RLE,
    "latin-1 author": ("#O Zo\xeb\n" + RLE).encode("latin-1"),
    "two gzip members": gzip.compress(RLE[:9].encode()) + gzip.compress(RLE[9:].encode()),
    "crlf": RLE.replace("\n", "\r\n"), "cr": RLE.replace("\n", "\r"), "upper case": RLE.upper(),
    "no header": "bo$2bo$3o!", "no end": RLE.replace("!", ""), "tight header": "x=3,y=3,rule=b3s23\nbo$bbo$ooo!",
    "indented": "  " + RLE.replace("\n", "\n \t"), "spaced": "x = 3 , y = 3\nb o $ 2 b o $ 3 o !",
    "split count": "x = 13, y = 3\n0\n1bo$2\nbo$3\no!", "wrong size": "x = 1, y = 99\nbo$2bo$3o!",
    "other letters": "x = 3, y = 3\nbx$2by$3A!", "text after": RLE + "[[ ZOOM 4 ]] 3o!\n```\n",
    "one line": "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", "latin-1": ("#C caf\xe9\n" + RLE).encode("latin-1"),
    "forum": f"Look at this:\n[code]{RLE}[/code]\nNice!", "fence": f"# Title\n\n```rle\n{RLE}```\nMore text\n",
    "select all": "Code: Select all\n\n" + RLE, "no-break spaces": RLE.replace(" ", "\xa0"),
    "plaintext": "!Name: Glider\n!\n.O\n..O\nOOO\n", "stars": ".*.\n..*\n***", "lower case": "\n.o\n..o\nooo\n\n",
    "crlf rows": "!A\r\n.O\r\n..O\r\r\nOOO\r\n",
    "indented rows": "    .O\n    ..O\n    OOO\n", "spaces for dots": " O\n  O\nOOO\n",
    "life 1.05": "#Life 1.05\n#D A glider\n#N\n#P 1 0\n*\n.*\n#P 0 2\n***\n",
    "life 1.06": "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "mcell": "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..\n#L A$3A\n",
    "apgcode": "xq4_456\n", "macrocell": "[M2] (x)\n#R B3/S23\n$$$.....*$......*$....***$\n",
}


def cells(lifegif, *words, **options):
    return set(oracle.cells_of(lifegif.rle(*words, **options)))


def cornered(points):
    left, top = min(x for x, _ in points), min(y for _, y in points)
    return {(x - left, y - top) for x, y in points}


@pytest.mark.parametrize("form", FILES)
def test_every_form_of_a_glider(lifegif, form):
    assert cells(lifegif, lifegif.write("pattern.json", FILES[form])) == GLIDER


@pytest.mark.parametrize("content, parts", [
    ("x = 3, y = 3\nbo$\n2b?o!", ["line 3", "column 3"]), ("!Name: A\n.O\n.Q.\n", ["line 3", "column 2"]),
    ("#Life 1.06\r\n1 2\r\n3\r\n", ["line 3"]), ("x = 3, y = 3\nbo$12", ["cut short"]), ("", ["is empty"]),
    ("#C Only a remark\n", ["no pattern"]),
    ("<!DOCTYPE html>\n<p>x = 3, y = 3\nbo!", ["web page"]), (b"\x89PNG\r\n\x1a\n\0\0", ["picture"]),
    (b"PK\3\4\0\0\1\2", ["zip archive"]), (b"\0\1\2\3", ["binary"]),
    ("Dear Bob,\nhow do you do!\n", ["not a pattern"]), ("2024\n", ["not a pattern"]),
    (gzip.compress(RLE.encode(), mtime=0)[:-12], ["gzip"]), ("x = 1, y = 1\nC!", ["state 3"]),
    ("x = 1, y = 1, rule = Nothing\no!", ['unknown rule "Nothing"', "Nothing.rule"]),
    ("[M2]\n.*$\n4 1 0 0 7\n", ["line 3", "node 7"]), ("xq4_15?", ["column 7"])])
def test_a_damaged_file_is_refused(lifegif, content, parts):
    error = lifegif(lifegif.write("bad.rle", content), status=2).error
    assert all(part in error for part in ["bad.rle", *parts]), error


@pytest.mark.parametrize("head, corner", [("#CXRLE Pos=-7,9 Gen=100", (-7, 9)), ("#P 4 -5", (4, -5)),
                                          ("#R -2 -3", (-2, -3))])
def test_positions(lifegif, head, corner):
    assert cells(lifegif, lifegif.write("a.rle", f"{head}\n#r 23/36\nx = 1, y = 1\no!")) == {corner}
    assert lifegif.info("a.rle")["rule"] == "B36/S23"


def test_name_author_comments_and_states_survive_a_round_trip(lifegif):
    board = np.random.RandomState(1).randint(256, size=(9, 150))
    text = "#N Näme\n#O Someone\n#C One\n#C\n#C Two\n" + oracle.rle_of(board, "/2/256:K151*,10")
    first = lifegif.rle(lifegif.write("a.rle", text.encode("latin-1")))
    assert "#N Näme\n#O Someone\n#C One\n#C\n#C Two\n" in first and max(map(len, first.splitlines())) <= 70
    assert oracle.cells_of(first) == {(x - 75, y - 4): state for (y, x), state in np.ndenumerate(board) if state}
    assert lifegif.rle(lifegif.write("b.rle", first)) == first
    assert set(oracle.cells_of(lifegif.rle("--pattern", "x = 2, y = 1, rule = /2/20\nBO!")).values()) == {2, 15}


@unsanitized
@needs("time")
def test_reading_costs_the_files_size_and_not_the_area(lifegif):
    lifegif.write("far.rle", "x = 0, y = 0\n3o3000000000b3o3000000000$3o!")
    began = time.monotonic()
    assert lifegif.peak_memory("far.rle", "--start", 100, "--generations", 1, "-o", "end.rle") < 20e6
    assert time.monotonic() - began < 30 and len(oracle.cells_of((lifegif.folder / "end.rle").read_text())) == 9


def test_the_second_articles_patterns(lifegif):
    for name, start, population in [("R pentamino", 1102, 118), ("rpentomino", 1103, 116), ("Pi-heptamino", 173, 55)]:
        assert len(cells(lifegif, name, start=start)) == population
    assert cells(lifegif, "glider", start=4) == {(x + 1, y + 1) for x, y in GLIDER}


def test_an_existing_file_wins_over_a_name(lifegif):
    lifegif.write("glider", "2o$2o!")
    assert len(cells(lifegif, "glider")) == 4


@pytest.mark.parametrize("part, expected", [
    ({"rows": [".O.", "..O", "OOO"]}, GLIDER), ({"cells": sorted(GLIDER)}, GLIDER), ({"rle": RLE}, GLIDER),
    ({"name": "glider", "at": [-5, 7]}, {(x - 5, y + 7) for x, y in GLIDER}),
    ({"name": "glider", "rotate": 90}, {(2 - y, x) for x, y in GLIDER}),
    ({"name": "glider", "flip": "x"}, {(2 - x, y) for x, y in GLIDER}),
    ({"name": "glider", "flip": "y", "rotate": 270}, {(2 - y, 2 - x) for x, y in GLIDER}),
    ({"name": "glider", "advance": 8, "at": [0, 0]}, GLIDER),
    (["glider", {"name": "glider", "at": [70, 0]}], GLIDER | {(x + 70, y) for x, y in GLIDER}),
    ({"text": "L"}, {(0, y) for y in range(7)} | {(x, 6) for x in range(5)}),
    ({"random": "5x3"}, {(x, y) for y, x in np.argwhere(oracle.soup(0, 5, 3))})])
def test_sources_and_scenes(lifegif, part, expected):
    assert cells(lifegif, "--pattern", part) == expected


def test_a_pictures_dark_pixels_live(lifegif):
    picture, data = Image.new("RGBA", (4, 3), "yellow"), io.BytesIO()
    for point in GLIDER:
        picture.putpixel(point, (40, 0, 120, 255))
    picture.save(data, "PNG")
    assert cells(lifegif, "--pattern", {"image": str(lifegif.write("a.png", data.getvalue()))}) == GLIDER


def test_a_pattern_is_centred_on_a_grid_unless_placed(lifegif):
    for pattern, corner in ("glider", (3, 2)), ({"name": "glider", "at": [6, 0]}, (6, 0)):
        frame = lifegif.frames("--pattern", pattern, "--grid", "9x7", "--cell-size", 1, mode="L")[0]
        assert {(x - corner[0], y - corner[1]) for y, x in np.argwhere(frame)} == GLIDER
    assert cornered(cells(lifegif, "xq4_153", start=40)) == cornered(cells(lifegif, "xq4_153"))


@pytest.mark.parametrize("spellings, name", [
    ("B3/S23;b3s23;23/3;S23/B3;B3_S23;b3 / s32;Life;CONWAY;23/3/2;MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7"
     "oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA", "B3/S23"),
    ("B2-a/S12;B2cekin/S12;just friends", "B2-a/S12"), ("/2/3;B2/S/C3;g3b2s;briansbrain", "/2/3"),
    ("R1,C0,M1,S3..4,B3..3,NM;1,3,3,3,4", "R1,C0,M1,S3..4,B3..3,NM")])
def test_rule_spellings(lifegif, spellings, name):
    expected = cells(lifegif, "random", "--rule", name, start=9)
    for spelling in spellings.split(";"):
        assert cells(lifegif, "random", "--rule", spelling, start=9) == expected, spelling
    assert lifegif.info("block", "--rule", spellings.split(";")[1])["rule"] == name


@pytest.mark.parametrize("topology, suffix", [("torus", "T9,9"), ("plane", "P9,9"), ("klein", "K9*,9"),
                                              ("cross-surface", "C9,9"), ("sphere", "S9")])
def test_the_topology_key_matches_the_suffix(lifegif, topology, suffix):
    assert lifegif.rle("random", "--grid", 9, "--topology", topology, start=5) == \
        lifegif.rle("random", "--rule", f"Life:{suffix}", start=5)


def test_every_listed_rule_loads(lifegif):
    names = [rule["name"] for rule in lifegif.lines("list", "rules")]
    assert {"WireWorld", "JvN29", "HighLife"} <= set(names)
    assert len(lifegif.lines("info", "block", "--grid", 20, "--no-search", "--each", {"rule": names})) == len(names)


def test_rule_files_are_found_and_give_their_colours(lifegif):
    lifegif.write("rules/Flip.rule", "@RULE Flip\r\n@TABLE\r\nn_states:3\r\nneighborhood:oneDimensional\r\n"
                  "symmetries:none\r\n1002\r\n2001\r\n@COLORS\r\n0 0 0 50\r\n1 255 0 0 red\r\n2 0 255 0\r\n")
    for name in "a.rle", "rules/a.rle":
        lifegif.write(name, "x = 1, y = 1, rule = Flip\nA!")
    for words in ["rules/a.rle"], ["a.rle", "--rules-dir", "rules"], ["a.rle", "--rule", "rules/Flip.rule"]:
        frames = lifegif.frames(*words, "--cell-size", 1)
        assert frames[:, 2, 2].tolist() == [[255, 0, 0], [0, 255, 0]] and frames[0, 0, 0].tolist() == [0, 0, 50]
    assert "rules/Flip" in lifegif(lifegif.write("b.rle", "x = 1, y = 1, rule = rules/Flip\nA!"), status=2).error
    lifegif.write("Bad.rule", "@RULE Bad\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,q,0,0,1\n")
    assert "Bad.rule: line 6" in lifegif("block", "--rule", "Bad.rule", status=2).error


@pytest.fixture(scope="module")
def large_gzip():
    return gzip.compress(oracle.rle_of(oracle.soup(1, 3000, 5000), "B3/S23").encode(), 1)


def test_a_large_gzip_that_is_cut_short_says_so(lifegif, large_gzip):
    """Its last four bytes are taken for a size just past the limit."""
    path = lifegif.write("a.rle.gz", large_gzip[:-100] + (1 << 30 | 1).to_bytes(4, "little"))
    assert "cut short" in lifegif("info", path, status=2).error


@pytest.mark.parametrize("after", [b"Sent from my phone", b"\x1f and more"])
def test_text_after_a_large_gzip_is_ignored(lifegif, large_gzip, after):
    path = lifegif.write("a.rle.gz", large_gzip + after)
    assert lifegif.info(path, "--no-search")["population"] == oracle.soup(1, 3000, 5000).sum()


def test_half_of_a_16_bit_grey_ramp_lives(lifegif):
    Image.fromarray(np.arange(256, dtype=np.uint16)[None] * 257).save(lifegif.folder / "ramp.png")
    assert len(cells(lifegif, "--pattern", {"image": "ramp.png"})) == 128


B0 = "--rule", "B013568/S01"


def test_an_advanced_part_keeps_its_parity_under_b0(lifegif):
    advanced = {"name": "glider", "advance": 1}
    assert cells(lifegif, "--pattern", advanced, *B0, start=1) == cells(lifegif, "glider", *B0, start=2)


def test_rle_saved_at_an_odd_generation_keeps_its_parity_under_b0(lifegif):
    path = lifegif.write("odd.rle", lifegif.rle("glider", *B0, start=1))
    assert cells(lifegif, path, start=1) == cells(lifegif, "glider", *B0, start=2)


def test_parts_of_mixed_parity_are_brought_into_step_under_b0(lifegif):
    def scene(advance):
        return "--pattern", ["glider", {"name": "glider", "advance": advance, "at": [40, 0]}], *B0

    assert "one more generation" in lifegif(*scene(1), "--generations", 1).error
    assert cells(lifegif, *scene(1), start=3) == cells(lifegif, *scene(2), start=3)


def with_own_rule(name):
    rule = (ROOT / "tests/inputs/Spread.rule").read_text().replace("Spread", name)
    return f"x = 1, y = 1, rule = {name}\nA!\n\n{rule}"


@pytest.mark.parametrize("name", ["WireWorld", "HighLife", "Langtons-Loops", "Novel"])
def test_a_rule_in_the_patterns_own_file_wins(lifegif, name):
    lifegif.write(f"{name}.rule", (ROOT / "tests/inputs/Parity.rule").read_text())
    spread = oracle.cells_of(lifegif.rle(lifegif.write("a.rle", with_own_rule(name)), start=1))
    assert spread == {(0, 0): 2, (1, 0): 1, (-1, 0): 1, (0, 1): 1, (0, -1): 1}


def test_rle_output_carries_the_files_own_rule(lifegif):
    saved = lifegif.write("b.rle", lifegif.rle(lifegif.write("a.rle", with_own_rule("Novel")), start=1))
    assert lifegif.rle(saved, start=2) == lifegif.rle("a.rle", start=3)


def test_a_fault_in_a_files_own_rule_gets_its_line(lifegif):
    text = with_own_rule("Novel").replace("0,1,0,0,0,1", "0,1,q,0,0,1")
    assert "a.rle: line 13" in lifegif(lifegif.write("a.rle", text), status=2).error
