"""Runs each cmocka test."""
import re
import subprocess

import pytest

from conftest import BUILD, ROOT

NAMES = [name for path in sorted(ROOT.glob("tests/unit/*.c"))
         for name in re.findall(r"^TEST\((\w+)", path.read_text(), re.M)]


@pytest.mark.parametrize("name", [pytest.param(name, marks=[pytest.mark.threads] * ("pool" in name)) for name in NAMES])
def test_unit(name):
    result = subprocess.run([BUILD / "units", name], cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0 and f"OK ] {name}" in result.stdout, result.stdout + result.stderr
