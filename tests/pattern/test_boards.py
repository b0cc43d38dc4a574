"""Boards of two signs, lists of coordinates and older formats are read exactly, or refused with the cause."""
import json
import random

import pytest

import oracle

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}
BEEHIVE = {(1, 0), (2, 0), (0, 1), (3, 1), (1, 2), (2, 2)}
TWO_BLOCKS = BLOCK | {(x + 7, y) for x, y in BLOCK}


def cells(lifegif, text, *words):
    return set(oracle.cells_of(lifegif.rle(lifegif.write("board.txt", text), *words)))


@pytest.mark.parametrize("text, expected", [
    ("#Life 1.03\n#P 0 0\n**\n**\n#P 7 0\n**\n**\n", TWO_BLOCKS),
    ("! blocks\n1k4h@!\n2O5.2O\nOO5.OO\n", TWO_BLOCKS), ("! no cursor\n2O5.2O\n2O5.2O\n", TWO_BLOCKS),
    ("0110$\n1001$\n0110\n", BEEHIVE), (".OO.$\nO..O$\n.OO.$\n", BEEHIVE), ("|.##.|\n|#..#|\n|.##.|\n", BEEHIVE),
    ("[0, 1, 1, 0]\n[1, 0, 0, 1]\n[0, 1, 1, 0]\n", BEEHIVE), ("[['.', '#', '#', '.'], ['#', '.', '.', '#'],\n"
                                                              " ['.', '#', '#', '.']]", BEEHIVE),
    (". # # .\n# . . #\n. # # .\n", BEEHIVE), (". o o .\no . . o\n. o o .\n", BEEHIVE),
    ("oxxo\nxoox\noxxo\n", BEEHIVE), ("boob\nobbo\nboob\n", BEEHIVE), ("-xx-\nx--x\n-xx-\n", BEEHIVE),
    (" 11 \n1  1\n 11 \n", BEEHIVE), (" ##\n#  #\n ##\n", BEEHIVE), ("# A hive\n.##.\n#..#\n.##.\n", BEEHIVE),
    ("########\n0110\n1001\n0110\n", BEEHIVE), ("!\nOO\nOO\n", BLOCK), ("##\n##\n", BLOCK),
    ("3 4\n0 1 1 0\n1 0 0 1\n0 1 1 0\n", BEEHIVE), ("4x3\n\n.##.\n#..#\n.##.\n", BEEHIVE),
    ("3\n4\n-XX-\nX--X\n-XX-\n", BEEHIVE), ("3\n010\n001\n111\n", GLIDER),
    ("0 1 0\n\n0 0 1\n\n1 1 1\n", GLIDER), ("OO\n\nOO\n", {(0, 0), (1, 0), (0, 2), (1, 2)}),
    ("1 1\n1 1\n", BLOCK), ("x,y\n1,1\n0,1\n1,0\n0,0\n", BLOCK), ("row;col\n0;1\n1;2\n2;0\n2;1\n2;2\n", GLIDER),
    ("(0, 0)\n(1, 0)\n(0, 1)\n(1, 1)\n", BLOCK), ("[(1, 0), (2, 1), (0, 2),\n (1, 2), (2, 2)]\n", GLIDER),
    ("1 0\n2 1\n0 2\n1 2\n2 2\n", GLIDER), ("2$\n2o$2o!\n", {(x, y + 2) for x, y in BLOCK})])
def test_a_file_is_read_as_its_writer_meant_it(lifegif, text, expected):
    assert cells(lifegif, text) == expected


@pytest.mark.parametrize("head", ["#Life 1.02\n#R 23/36\n#P 0 0\n", "#R 23/36\n"])
def test_an_early_life_file_keeps_its_rule(lifegif, head):
    assert lifegif.info(lifegif.write("a.lif", head + "**\n**\n"))["rule"] == "B36/S23"


@pytest.mark.parametrize("text, parts", [
    ("#*#\n##*\n***\n", ['"#"', '"*"', "live_chars"]), ("#.O\n.O.\nOOO\n", ["line 1", "live_chars"]),
    ("4 4\n0 1 0\n0 0 1\n1 1 1\n", ["line 1", "4 by 4", "3 rows of 3"]), ("9x9\n.#.\n..#\n###\n", ["line 1", "9 by 9"]),
    ("# #\n# #\n", ["spaces could be dead cells"]), ("0 0\n1 0\n0 1\n1 1\n", ["#Life 1.06", "live_chars"]),
    ("20 20\n1 0\n2 1\n0 2\n", ["line 1", "size of the board"]), ("0 1 0\n0 0 1\n\n1 1 1\n", ["line 3", "empty line"]),
    (",x,y\n0,1,0\n1,0,1\n2,1,1\n", ["coordinates"]), ("[[0, 1], [1, 1]]\nand 1 more\n", ["line 2", "more after"]),
    ("! a\n2O\n3j2O\n", ["line 3", "column 2"]), ("#Life 1.05\n#I other.life 0 0\n**\n", ["line 2", "includes"]),
    ('{"name": "Bar", "board": [[0, 0], [1, 1]]}', ['{"rows": [[0,0],[1,1]]}']),
    ("x = 1, y = 1, rule = R1,D1,S2,B2,NM\no!", ["a deficient rule"]),
    *[(f"#MCell 4.20\n#GAME {game}\n#RULE 12/3\n#L 3A\n", [game, "does not run"])
      for game in ("Vote for Life", "Weighted Life", "Cyclic CA", "1-D totalistic")]])
def test_what_is_open_is_refused_with_its_cure(lifegif, text, parts):
    error = lifegif(lifegif.write("board.txt", text), status=2).error
    assert all(part in error for part in ["board.txt", *parts]), error


def test_live_chars_says_which_signs_live(lifegif):
    assert cells(lifegif, "#*#\n##*\n***\n", "--live-chars", "*") == GLIDER
    assert cells(lifegif, "-a.\n_-b\ncab\n", "--live-chars", "abc") == GLIDER
    assert cells(lifegif, "XOX\nXXO\nOOO\n", "--live-chars", "O") == GLIDER


def test_live_chars_leaves_a_board_of_other_signs_alone(lifegif):
    result = lifegif(lifegif.write("a.txt", "010\n001\n111\n"), "--live-chars", "#", "--generations", 1, "-o", "a.rle")
    assert set(oracle.cells_of((lifegif.folder / "a.rle").read_text())) == GLIDER
    assert "live_chars has no effect" in result.error


@pytest.mark.parametrize("text", ["0 1 0\n0 0 1\n1 1 1\n\n0 1 1\n0 1 1\n", ".#.\n..#\n###\n\n.##\n.##\n",
                                  "[[0 1 0]\n [0 0 1]\n [1 1 1]]\n[[1 1]\n [1 1]]\n"])
def test_two_boards_are_two_patterns(lifegif, text):
    result = lifegif("info", lifegif.write("two.txt", text), "--json")
    assert json.loads(result.stdout)["population"] == 5 and "1 more pattern" in result.error
    assert [line["population"] for line in lifegif.lines("info", "two.txt", "--split")] == [5, 4]


@pytest.mark.parametrize("pattern", ["000\n000\n", "x = 3, y = 3\n3b!", {"text": " "}])
def test_a_source_without_cells_warns(lifegif, pattern):
    given = lifegif.write("a.txt", pattern) if isinstance(pattern, str) else pattern
    assert "has no live cells" in lifegif("--pattern", given, "--generations", 1).error


SIGNS = ".#01oOxX*-_@+ bB2$!~%&=?:/\\<>^`AaTF█░·■□●⬛⬜🟩é"
SEPARATORS = ["", "", "", " ", " ", "  ", ",", ", ", ";", "\t", "|", " | "]
SIZE_LINES = ["", "", "{w} {h}\n", "{h} {w}\n", "{w}x{h}\n", "{w},{h}\n\n", "{h}\n{w}\n"]
BLANKS = ".0-_ ░·□⬜"
PAIRS = {("x", "o"), ("o", "b"), ("t", "f"), *(("🟩", black) for black in "█■●⬛")}
CAUSES = ["live_chars", "could be", "could only", "state 2"]


def seeded_board(seed):
    chance = random.Random(seed)
    live, dead = chance.sample(SIGNS, 2)
    if chance.random() < 0.5 and live not in BLANKS:
        dead = chance.choice(BLANKS)
    # Whoever draws with a blank sign, or with a well-known pair, means it that way round.
    if live == " " or (live in BLANKS and dead not in BLANKS) or (dead.lower(), live.lower()) in PAIRS:
        live, dead = dead, live
    width, height = chance.randint(2, 12), chance.randint(2, 12)
    places = [(x, y) for x in range(width) for y in range(height)]
    alive = set(chance.sample(places, chance.randint(2, len(places) - 1)))
    separator = chance.choice(SEPARATORS)
    rows = [separator.join(live if (x, y) in alive else dead for x in range(width)) for y in range(height)]
    return chance.choice(SIZE_LINES).format(w=width, h=height) + "\n".join(rows) + "\n", live, dead, alive


def cornered(points):
    left, top = min(x for x, _ in points), min(y for _, y in points)
    return {(x - left, y - top) for x, y in points}


def read_or_refusal(lifegif, *words):
    result = lifegif("board.txt", *words, "--generations", 1, "--format", "rle", "-o", "-", status=None)
    if result.returncode:
        assert result.returncode == 2 and any(cause in result.error for cause in CAUSES), result.error
        return None
    return oracle.cells_of(result.stdout.decode())


@pytest.mark.parametrize("first", range(0, 1000, 100))
def test_a_seeded_board_is_read_exactly_or_refused(lifegif, first):
    read = 0
    for seed in range(first, first + 100):
        text, live, dead, alive = seeded_board(seed)
        lifegif.write("board.txt", text)
        for words in [], [f"--live-chars={live}"]:
            found = read_or_refusal(lifegif, *words)
            assert found is None or (found and cornered(found) == cornered(alive)), (seed, words, text)
            assert found is None or set(found.values()) == {1}
            # Once the live sign is named, only spaces can leave a board open.
            assert found or not words or dead == " ", (seed, text)
            read += bool(found)
    assert read > 120
