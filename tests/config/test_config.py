"""Configs and flags as people type them, and what they are told when one is wrong."""
import json

import numpy as np
import pytest

from conftest import ROOT

CLEAN = '{"grid": "12x8", "seed": 3, "generations": 5, "cell_size": 2, "theme": "paper", "colors": {"alive": "#f00"}}'
SPELLINGS = {
    "comments": "// top\n" + CLEAN.replace(",", ", /* a\nb */", 1),
    "trailing commas": CLEAN.replace("}", ",}"),
    "bom and crlf": b"\xef\xbb\xbf" + CLEAN.replace(" ", "\r\n").encode(),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "loose numbers": CLEAN.replace("5", "5.0").replace("3", '"3"'),
    "loose names": CLEAN.replace("cell_", "cell-").replace("colors", "colours").replace("paper", "PAPER"),
    "css name": CLEAN.replace("#f00", "Red"),
    "grid as array": CLEAN.replace('"12x8"', "[12, 8]"),
    "grid as object": CLEAN.replace('"12x8"', '{"height": 8, "width": 12}'),
    "markdown fence": f"# A soup\n\nTry [this](a.gif):\n\n```json\n{CLEAN}\n```\nThat is all.\n",
    "bare fence": f"```\r\n{CLEAN}\r\n```",
    "forum code": f"Here: [code]{CLEAN}[/code]",
    "ignored keys": CLEAN.replace("{", '{"$schema": "x", "description": ["a // b"], ', 1),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings_give_the_same_file(lifegif, spelling):
    clean = lifegif(lifegif.write("clean.json", CLEAN), "-o", "-").stdout
    path = lifegif.write("typed.txt", SPELLINGS[spelling])
    assert lifegif(path, "-o", "-").stdout == clean == lifegif("-", "-o", "-", input=path.read_bytes()).stdout


def test_every_key_is_a_flag(lifegif):
    words = [word for key, value in json.loads(CLEAN).items() for word in (f"--{key.replace('_', '-')}", value)]
    assert lifegif(*words, "-o-").stdout == lifegif(lifegif.write("a.json", CLEAN), "--output=-").stdout
    usage = lifegif("--help").stdout.decode()
    for key in set(json.loads(lifegif("schema").stdout)["properties"]) - {"$schema", "description", "colours"}:
        assert f"--{key.replace('_', '-')} " in usage


WRONG = {
    '"generatons": 5': ['unknown key "generatons"', '"generations"'],
    '"seed": 1, "Seed": 2': ['"seed" is repeated'],
    '"seed": 4294967296': ['"seed"', "4,294,967,295"],
    '"seed": 1.5': ["whole number", "1.5"],
    '"density": "thick"': ["from 0 to 1"],
    '"fps": 1e400': ['"fps"'],
    '"theme": "papr"': ['did you mean "paper"'],
    '"generations": "lop"': ['did you mean "loop"'],
    '"grid": "40y40"': ['like "64x48"'],
    '"colors": {"alife": "red"}': ['rename it to "alive"'],
    '"colors": {"alive": "rde"}': ['did you mean "red"'],
    '"pattern": "glidr"': ['did you mean "glider"'],
    '"pattern": {"file": "none.rle"}': ["none.rle"],
    '"pattern": {"name": "glider", "rle": "o!"}': ["exactly one"],
    '"pattern": {"name": "glider", "rotate": 45}': ["90, 180 or 270"],
    '"pattern": {"rows": [".O", "O?"]}': ["row 2", "column 2"],
    '"pattern": "gosper-gun", "grid": 20': ["36x9", "20x20"],
    '"rule": "hihglife"': ['did you mean "HighLife"'],
    '"rule": "B9/S23"': ["0 to 8"],
    '"label": "{generatoin}"': ["{generation}"],
    '"view": {"x": 0}': ['"width"'],
    '"keyframes": [{"generation": 5}, {"frame": 3, "generation": 4}]': ["from 5"],
    '"each": {"sede": [1]}': ['did you mean "seed"'],
    '"topology": "sphere", "grid": "4x5"': ["square"],
    '"seed": 1 "fps": 2': ["column 11", "comma"],
    "'seed': 1": ["double quotes"],
    "“seed”: 1": ["straight quotes"],
    '"output": "C:\\Users"': ["backslash"],
    '"label": "a\\u0000b"': ["escape"],
    '"seed": 1}{': ["more after"],
}


@pytest.mark.parametrize("members", WRONG)
def test_a_mistake_gets_its_place_and_its_cure(lifegif, members):
    lifegif.write("bad.json", '{\n// a remark\n' + members + "\n}")
    result = lifegif("bad.json", status=2)
    assert all(part in result.error for part in ["bad.json: line 3", *WRONG[members]]), result.error
    assert not result.stdout and not (lifegif.folder / "bad.gif").exists()


@pytest.mark.parametrize("words, cure", [
    ([], "lifegif glider"), (["glider", "--cellsze", "3"], '"--cell-size"'), (["glider", "--fps"], "needs a value"),
    (["glider", "-o", "a.avi"], ".mp4"), (["glider", "-n", 9], "--generations 9"), (["nope.rle"], "no such file"),
    (["list", "theme"], '"themes"'), (["gallery", "glider"], "-o site/"), (["."], "gallery"), (["inof"], '"info"'),
    (["glider", "--shard", "4/3"], "1 to N"), (["glider", "-o", "%03d.gif"], "PNG"), (["glider", "-j", 0], "from 1"),
    (["glider", "--size", 200, "--cell-size", 90], "leave out"), (["glider", "-seed", 1], '"--seed"'),
    (["out.gif"], "put -o before"), (["hepl"], '"help"'), (["glider", "--view", "9x9"], '{"x": 0'),
    (["glider", "--colors", "alive=red"], "JSON object"), (["glider", "--hold", "1min"], "without a unit")])
def test_a_usage_error_leads_to_its_cure(lifegif, words, cure):
    assert cure in lifegif(*words, status=2).error


def test_precedence_and_paths(lifegif):
    lifegif.write("sub/p.rle", "x = 1, y = 1, rule = B36/S23\no!")
    lifegif.write("sub/c.json", {"pattern": "p.rle", "output": "made/a.rle", "rule": "B2/S", "generations": 1})
    lifegif.write("sub/d.json", {"pattern": "p.rle", "rule": "B2/S", "renders": [{}, {"rule": "B34/S"}]})
    lifegif("sub/c.json")
    assert "rule = B2/S\n" in (lifegif.folder / "sub/made/a.rle").read_text()
    assert lifegif.info("sub/p.rle")["rule"] == "B36/S23"
    assert [info["rule"] for info in lifegif.lines("info", "sub/d.json")] == ["B2/S", "B34/S"]
    assert [info["rule"] for info in lifegif.lines("info", "--rule", "life", "sub/d.json")] == ["B3/S23"] * 2


def test_an_empty_config_is_the_default_soup(lifegif):
    lifegif(lifegif.write("empty.json", "{}"))
    assert lifegif("random", "-o", "-").stdout == (lifegif.folder / "empty.gif").read_bytes()
    assert lifegif.frames("empty.json").shape == (50, 480, 480, 3)


def test_bare_flags(lifegif):
    ruled = lifegif.write("a.json", {"pattern": "block", "gridlines": True})
    assert np.array_equal(lifegif.frames(ruled, "--no-gridlines"), lifegif.frames("block"))
    assert np.array_equal(lifegif.frames("--label", "block"), lifegif.frames("block", "--label", "generation 0"))


def test_the_schema_with_a_real_validator(lifegif):
    jsonschema = pytest.importorskip("jsonschema")
    schema = json.loads(lifegif("schema").stdout)
    judge = jsonschema.validators.validator_for(schema)
    judge.check_schema(schema)
    for path in [*ROOT.glob("configs/*.json"), *ROOT.glob("docs/*/*.json")]:
        judge(schema).validate(json.loads(path.read_text()))
    for wrong in [{"generatons": 5}, {"seed": -1}, {"density": 2}, {"theme": "papr"}, {"grid": "40y40"}, {"step": 0},
                  {"generations": 0}, {"view": {"x": 0}}, {"pattern": {"name": "a", "rle": "b"}}, {"gridlines": 1},
                  {"renders": [{"fps": "fast"}]}, {"each": {"seed": [-1]}}, {"colors": {"alive": "#12"}}, []]:
        assert not judge(schema).is_valid(wrong), wrong


@pytest.mark.parametrize("content", ["", " \r\n", "\ufeff"])
def test_an_empty_file_is_called_empty(lifegif, content):
    assert "a.json: the file is empty" in lifegif(lifegif.write("a.json", content), status=2).error


def test_a_mistake_in_a_fence_gets_the_pages_line(lifegif):
    assert "a.md: line 4" in lifegif(lifegif.write("a.md", 'Text\n\n```\n{"sede": 1}\n```\n'), status=2).error
