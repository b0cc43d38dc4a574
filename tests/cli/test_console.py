"""What the program prints for other programs."""
import json
import os
import subprocess

import pytest


def test_a_reader_that_stops_early_is_no_error(lifegif):
    reading, writing = os.pipe()
    os.close(reading)
    with lifegif.start("list", "patterns", stdout=writing, stderr=subprocess.PIPE) as process:
        os.close(writing)
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("config, is_valid", [
    ({"pattern": {"rows": [[0, 1], [1, 0]]}}, True), ({"theme": None, "renders": [{"grid": None}]}, True),
    ({"each": {"rule": ["life", None]}}, True), ({"shots": [{"pattern": "block", "fps": 2}]}, True),
    ({"shots": [{"pattern": "block", "size": 200}]}, False), ({"panels": [{"fps": 2}]}, False)], ids=str)
def test_the_schema_agrees_with_the_reader(lifegif, config, is_valid):
    validator = pytest.importorskip("jsonschema").Draft201909Validator(json.loads(lifegif("schema").stdout))
    assert validator.is_valid(config) == is_valid
    lifegif(lifegif.write("a.json", config), "--plan", status=0 if is_valid else 2)
