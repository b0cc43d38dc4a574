import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

ROOT = Path(__file__).resolve().parents[1]
BINARY = ROOT / os.environ.get("LIFEGIF", "build/checked/lifegif")
BUILD = ROOT / os.environ.get("LIFEGIF_BUILD", "build/checked")
SHARED = ROOT.parent / "shared"
CORPUS = SHARED / "corpus" / "lifewiki"
SANITIZED = "LIFEGIF_SANITIZED" in os.environ
TIMEOUT = float(os.environ.get("LIFEGIF_TEST_TIMEOUT", 600))

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the reference data in ../shared is absent")
unsanitized = pytest.mark.skipif(SANITIZED, reason="limits and measures memory, which a sanitizer takes over")


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"not installed: {', '.join(missing)}")


class Lifegif:
    """The command, run in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.binary = BINARY

    def __call__(self, *words, status=0, env=None, before=(), **options):
        words = [json.dumps(word) if isinstance(word, (dict, list)) else str(word) for word in words]
        options.setdefault("cwd", self.folder)
        result = subprocess.run([*map(str, before), str(BINARY), *words], capture_output=True, timeout=TIMEOUT,
                                env={**os.environ, **(env or {})}, **options)
        result.error = result.stderr.decode()
        assert "Sanitizer" not in result.error and "runtime error" not in result.error, result.error
        assert status is None or result.returncode == status, result.error
        return result

    def start(self, *words, **options):
        return subprocess.Popen([str(BINARY), *map(str, words)], cwd=self.folder, **options)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        content = json.dumps(content) if isinstance(content, dict) else content
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def lines(self, *words, **options):
        return [json.loads(line) for line in self(*words, "--json", **options).stdout.splitlines()]

    def plan(self, *words):
        return json.loads(self(*words, "--plan").stdout)

    def info(self, *words):
        return self.lines("info", *words)[0]

    def rle(self, *words, start=0, **options):
        words = *words, "--start", start, "--generations", 1, "--format", "rle", "-o", "-"
        return self(*words, **options).stdout.decode()

    def frames(self, *words, name="out.gif", mode="RGB"):
        self(*words, "-o", name)
        return frames_of(self.folder / name, mode)

    def peak_memory(self, *words):
        """In bytes, by GNU time."""
        self(*words, before=("time", "-f", "%M", "-o", "peak.txt"))
        return int((self.folder / "peak.txt").read_text()) * 1024


def frames_of(path, mode="RGB"):
    with Image.open(path) as image:
        return np.array([np.asarray(frame.convert(mode)) for frame in ImageSequence.Iterator(image)])


def durations_of(path):
    with Image.open(path) as image:
        return [frame.info["duration"] for frame in ImageSequence.Iterator(image)]


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}


def corpus_rows():
    header, *rows = (SHARED / "corpus" / "expected.tsv").read_text().splitlines()
    return [dict(zip(header.split("\t"), row.split("\t"))) for row in rows]


def lay_out_package(folder):
    """The Python package with the program under test, in a folder for Python's path."""
    shutil.copytree(ROOT / "python/lifegif", folder / "lifegif")
    (folder / "lifegif/bin").mkdir()
    (folder / "lifegif/bin/lifegif").symlink_to(BINARY)
    return folder


@pytest.fixture
def lifegif(tmp_path):
    return Lifegif(tmp_path)
