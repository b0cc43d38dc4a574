"""Animations and figures of Conway's Game of Life, its relatives, and your own arrays.

Each call runs the lifegif program. Keyword arguments are its config keys, which `lifegif --help` lists.
"""
from __future__ import annotations

import os
import tempfile
from pathlib import Path
from typing import Any, Iterable, Sequence

from ._inputs import Input, flags_of, input_of, input_of_frames
from ._picture import Picture
from ._program import Error, run

__all__ = ["Error", "Picture", "animate", "info", "render"]


def render(what: object, output: str | os.PathLike[str] | None = None, **keys: object) -> Picture:
    """Draws a pattern's name, a file, a config as a dict, a board, or a set of (x, y).

    Without `output` no file is left, and the picture is a GIF unless `format` is given.
    """
    return _draw(what, False, output, keys)


def animate(frames: Iterable[object], output: str | os.PathLike[str] | None = None, **keys: object) -> Picture:
    """Plays a 3-D array, or any iterable of boards or of sets of (x, y).

    Each frame is sent as it is yielded, so a loop may change one array in place.
    """
    return _draw(frames, True, output, keys)


def info(what: object, **keys: object) -> dict[str, Any]:
    """Says what a pattern is and becomes, as `lifegif info --json` does."""
    with tempfile.TemporaryDirectory(prefix="lifegif-") as folder:
        return _report(["info"], input_of(what, Path(folder)), keys, Path(folder), depth=3)


def _report(words: Sequence[str], source: Input, keys: dict[str, object], folder: Path, depth: int) -> dict[str, Any]:
    """That of the first item. `depth` counts the calls from here up to the user's, which warnings point at."""
    reports = run([*words, *flags_of(keys, folder), "--json", "--", source.word], source.chunks, folder, depth)
    if not reports:
        raise Error("there was nothing to do; give a pattern or a config")
    return reports[0]


def _draw(what: Any, is_recording: bool, output: str | os.PathLike[str] | None, keys: dict[str, object]) -> Picture:
    with tempfile.TemporaryDirectory(prefix="lifegif-") as name:
        folder = Path(name)
        source = input_of_frames(what) if is_recording else input_of(what, folder)
        target = os.path.join(folder, "out", "") if output is None else os.fspath(output)
        report = _report([f"--output={target}"], source, keys, folder, depth=4)
        written = Path(report["output"])
        return Picture(data=written.read_bytes() if written.is_file() else b"", frames=report["frames"],
                       size=(report["width"], report["height"]), media_type=report["media_type"])
