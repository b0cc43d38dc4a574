"""Every rule, topology and file evolves as it does in Golly."""
import base64
import random

import numpy as np
import pytest

import oracle
from conftest import needs

pytestmark = needs("bgolly")
PATTERNS = sorted((oracle.GOLLY / "Patterns").rglob("*.*"))
LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""]
GRIDS = ["", ":T23,18", ":P23,18", ":T24+5,18", ":T23,18-2", ":K23*,18", ":K23,18*", ":K24*+1,18", ":K23,18*+1",
         ":K24,18", ":C23,18", ":S19", ":T0,18", ":T23,0", ":P0,18", ":P23,0"]


def ending_in(*endings):
    return [pytest.param(path, id=path.name) for path in PATTERNS if path.name.removesuffix(".gz").endswith(endings)]


def is_unknown(lifegif, path):
    rule = oracle.rule_of(path)
    if rule in ("Nobili32", "Hutton32"):
        error = lifegif("info", path, status=2).error
        assert f'"{rule}" is one of the 32-state extensions' in error and ".rule file" in error
    return rule in ("Nobili32", "Hutton32")


@pytest.mark.bulk
@pytest.mark.parametrize("path", ending_in(".rle", ".lif", ".mcl"))
def test_gollys_own_files(lifegif, path):
    if not is_unknown(lifegif, path):
        oracle.bgolly(path, 64, lifegif.folder / "golly.rle")
        same = oracle.body_of(lifegif.rle(path, start=64)) == oracle.body_of((lifegif.folder / "golly.rle").read_text())
        assert same


@pytest.mark.bulk
@pytest.mark.parametrize("path", ending_in(".mc"))
def test_gollys_macrocell_files(lifegif, path):
    if not is_unknown(lifegif, path):
        algorithm = oracle.algorithm_for(oracle.rule_of(path)).replace("Quick", "Hash")
        population = lifegif.info(path, "--start", 1024, "--no-search")["population"]
        assert population == oracle.bgolly(path, 1024, None, algorithm)
        frames = lifegif.frames(path, "--generations", 2, "--view", "all", "--size", "160x120")
        assert len(np.unique(frames[0].reshape(-1, 3), axis=0)) > 1


def counts(chance, most=8, least=0, lettered=False):
    text = ""
    for count in range(least, most + 1):
        if chance.random() < 0.4:
            letters = "".join(letter for letter in LETTERS[count] if lettered and chance.random() < 0.5)
            text += f"{count}{chance.choice(['', '-']) if letters else ''}{letters}"
    return text


def map_rule(chance, quiet):
    size = chance.choice([64, 16, 4])
    bits = bytearray(chance.getrandbits(8) & chance.getrandbits(8) for _ in range(size))
    bits[0] &= 0x7f if quiet else 0xff
    return "MAP" + base64.b64encode(bits).decode().rstrip("=")


def larger_rule(chance):
    reach = chance.randint(1, 5)
    low = chance.randint(1, reach * reach)
    return (f"R{reach},C{chance.choice([0, 3, 6])},M{chance.randint(0, 1)},S{low}..{low + reach * reach},"
            f"B{low}..{low + reach},N{chance.choice('MNC')}")


FAMILIES = {
    "life-like": lambda chance: f"B{counts(chance, least=1)}/S{counts(chance)}",
    "b0": lambda chance: f"B0{counts(chance, least=1)}/S{counts(chance)}",
    "von neumann": lambda chance: f"B{counts(chance, 4)}/S{counts(chance, 4)}V",
    "hexagonal": lambda chance: f"B{counts(chance, 6)}/S{counts(chance, 6)}H",
    "hensel": lambda chance: f"B{counts(chance, lettered=True)}/S{counts(chance, lettered=True)}",
    "wolfram": lambda chance: f"W{2 * chance.randrange(128)}",
    "map": lambda chance: map_rule(chance, False),
    "generations": lambda chance: f"{counts(chance)}/2{counts(chance, least=3)}/{chance.randint(3, 9)}",
    "generations hensel": lambda chance: f"{counts(chance, lettered=True)}/{counts(chance, 8, 1, True)}/4",
    "generations hexagonal": lambda chance: f"{counts(chance, 6)}/2{counts(chance, 6, 3)}/5H",
    "generations map": lambda chance: map_rule(chance, True) + "/3",
    "larger": larger_rule,
    "built in": lambda chance: chance.choice(["WireWorld", "LifeHistory", "JvN29"]),
}


def assert_agrees(lifegif, rule, states, seed, generations=13, rules=oracle.GOLLY / "Rules"):
    board = np.random.RandomState(seed).randint(states, size=(16, 17))
    path = lifegif.write("soup.rle", oracle.rle_of(board, rule, (-8, -8)))
    # Larger than Life has no macrocell form, so there the cells are compared without their place.
    larger = oracle.algorithm_for(rule) == "Larger than Life"
    output = lifegif.folder / ("golly.rle" if larger else "golly.mc")
    algorithm = oracle.algorithm_for(rule)
    # Of Golly's two engines only HashLife writes macrocell, and only QuickLife runs B0.
    quick = algorithm == "QuickLife" and ("B0" in rule or rule.startswith("MAP"))
    output = output.with_suffix(".rle") if quick else output
    oracle.bgolly(path, generations, output, algorithm if quick else algorithm.replace("Quick", "Hash"), rules)
    for engine in ["auto", "bytes"] + ([] if larger or ":" in rule else ["hashlife"]):
        ours = lifegif.rle(path, "--engine", engine, start=generations)
        if output.suffix == ".rle":
            assert oracle.body_of(ours) == oracle.body_of(output.read_text()), (rule, engine)
        else:
            assert oracle.cells_of(ours) == oracle.cells_of_macrocell(output.read_text()), (rule, engine)


@pytest.mark.parametrize("family", FAMILIES)
def test_random_rules_on_every_topology(lifegif, family):
    grids = GRIDS[:3] * 4 if family == "larger" else GRIDS + ["", "", ""]
    for seed, grid in enumerate(grids):
        rule = FAMILIES[family](random.Random(f"{family} {seed}"))
        assert_agrees(lifegif, rule + grid, {"WireWorld": 4, "LifeHistory": 7, "JvN29": 29}.get(rule, 2), seed)


def test_von_neumanns_transitions_on_a_large_soup(lifegif):
    board = np.random.RandomState(1).randint(29, size=(500, 500))
    path = lifegif.write("soup.rle", oracle.rle_of(board, "JvN29"))
    oracle.bgolly(path, 2, lifegif.folder / "golly.rle")
    same = oracle.body_of(lifegif.rle(path, start=2)) == oracle.body_of((lifegif.folder / "golly.rle").read_text())
    assert same


SYMMETRIES = {
    ("Moore", 8): "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
    ("vonNeumann", 4): "none rotate4 rotate4reflect reflect_horizontal permute",
    ("hexagonal", 6): "none rotate2 rotate3 rotate6 rotate6reflect permute",
    ("oneDimensional", 2): "none reflect permute",
}


@pytest.mark.parametrize("shape, ring, symmetry", [(*key, name) for key, names in SYMMETRIES.items()
                                                   for name in names.split()])
def test_random_rule_tables(lifegif, shape, ring, symmetry):
    chance = random.Random(shape + symmetry)
    lines = ["@RULE Made", "@TABLE", "n_states:3", f"neighborhood:{shape}", f"symmetries:{symmetry}",
             "var live={1,2}", "var low={0,1}"] + [f"var a{i}={{0,live}}" for i in range(ring + 1)]
    for _ in range(12):
        terms = [chance.choice(["0", "1", "2", "low", f"a{i}", f"a{i}", f"a{i}"]) for i in range(ring + 1)]
        terms[chance.randrange(ring + 1)] = "live"
        lines.append(",".join(terms + [chance.choice(["0", "1", "2", "live"])]) + " # a remark")
    lifegif.write("Made.rule", "\n".join(lines) + "\n")
    for grid in ("", ":T23,18", ":K23*,18"):
        assert_agrees(lifegif, "Made" + grid, 3, 1, generations=3, rules=lifegif.folder)
