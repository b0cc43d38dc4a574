"""Files that are odd but legal are read as Golly reads them."""
import pytest

import oracle
from conftest import needs

pytestmark = needs("bgolly")
HISTORICAL = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
SOUP = "b3o$2obo$o2b2o$b3o!"
CELLS = "#P 0 0\n.***\n**.*\n*..**\n.***\n"
# The algorithm that bgolly needs, and the file.
FILES = {
    "evans's notation after #r": ("Larger than Life", f"#r 2,6,8,5,9\n{SOUP}"),
    "#r without a space": ("HashLife", f"#r23/34\n{SOUP}"),
    "words after #r": ("HashLife", f"#r 23/34 is not Life\n{SOUP}"),
    "prose after #R": ("HashLife", f"#R Rediscovered in 1994\nx = 5, y = 4\n{SOUP}"),
    "one word of prose after #R": ("HashLife", f"#R Rediscovered\nx = 5, y = 4\n{SOUP}"),
    "a tab after a macrocell's #R": ("HashLife", "[M2]\n#R\tB34/S23\n.***$**.*$*..**$.***$\n4 1 0 0 0\n"),
    "no space after a macrocell's #R": ("HashLife", "[M2]\n#RB34/S23\n.***$**.*$*..**$.***$\n4 1 0 0 0\n"),
    "#N after #R in 1.05": ("HashLife", f"#Life 1.05\n#R 23/34\n#N\n{CELLS}"),
    "#R after #N in 1.05": ("HashLife", f"#Life 1.05\n#N\n#R 23/34\n{CELLS}"),
    "#N after #R in 1.06": ("HashLife", "#Life 1.06\n#R 23/2\n#N\n0 0\n1 0\n2 0\n"),
    "no size on a plane": ("HashLife", f"x = 0, y = 0, rule = B3/S23:P12,12\n{SOUP}"),
    "no height on a plane": ("HashLife", f"x = 5, y = 0, rule = B3/S23:P12,12\n{SOUP}"),
    "an odd generation under B0": ("QuickLife", f"#CXRLE Pos=0,0 Gen=7\nx = 5, y = 4, rule = B013568/S01\n{SOUP}"),
    "historical life": ("RuleLoader", f"#MCell 4.20\n#GAME Rules table\n#RULE {HISTORICAL}\n#L .3A$2ABA$A2.2A\n"),
    "marked historical life": ("RuleLoader", f"#MCell 4.20\n#RULE {HISTORICAL},0\n#L .ACE$2AHA$A2.2A\n"),
    "coloured life": ("HashLife", "#MCell 4.20\n#RULE 1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1\n#L .ABC$2ADA$A2.2B\n"),
    "colours in a rule of two states": ("HashLife", "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .ABC$2ADA$A2.2B\n"),
} | {rule: ("HashLife", f"x = 5, y = 4, rule = {rule}\n{SOUP}") for rule in [
    "B2-a2-e/S1", "B22a/S1", "B2a2-e/S1", "3/S23", "/S23", "23/B3", "B3/S23:T,8", "B3/S23:P,8", "B3/S23:T"]}


@pytest.mark.parametrize("case", FILES)
def test_the_cells_evolve_as_in_golly(lifegif, case):
    algorithm, text = FILES[case]
    path, theirs = lifegif.write("odd.txt", text), lifegif.folder / "golly.rle"
    oracle.bgolly(path, 5, theirs, algorithm)
    assert oracle.body_of(lifegif.rle(path, start=5)) == oracle.body_of(theirs.read_text())


def test_a_headers_rule_wins_over_a_later_line(lifegif):
    """As in Golly 5. In Golly 3.3 the line wins."""
    assert lifegif.info(lifegif.write("a.rle", f"x = 5, y = 4, rule = B36/S23\n#r 23/38\n{SOUP}"))["rule"] == "B36/S23"
