"""Runs the program.

It writes its report and its messages into files, so it never waits for us while we send it frames.
"""
from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
import warnings
from pathlib import Path
from typing import IO, Any, Iterable, Sequence

PROGRAM = os.path.join(os.path.dirname(__file__), "bin", "lifegif")
# A program that is asked to stop first removes its unfinished files, which takes it a moment.
SECONDS_TO_STOP = 5


class Error(Exception):
    """The program failed. The message is its own, with a line for each problem."""

    __module__ = "lifegif"


def run(words: Sequence[str], chunks: Iterable[bytes | memoryview], folder: Path, depth: int) -> list[dict[str, Any]]:
    """Sends the chunks to standard input, and returns the lines of JSON that were printed."""
    with open(folder / "report", "w+b") as report, open(folder / "messages", "w+b") as messages:
        program = subprocess.Popen([PROGRAM, *words], stdin=subprocess.PIPE, stdout=report, stderr=messages, bufsize=0)
        assert program.stdin
        try:
            _send(chunks, program.stdin)
            program.stdin.close()
            status = program.wait()
        finally:
            # The input stays open until then, since its end would be taken for the end of the frames.
            _stop(program)
            program.stdin.close()
        errors = _pass_on(_lines_of(messages), depth + 2)
        if status:
            raise Error("\n".join(errors) or f"lifegif ended with the status {status}")
        return [json.loads(line) for line in _lines_of(report)]


def _send(chunks: Iterable[bytes | memoryview], pipe: IO[bytes]) -> None:
    for chunk in chunks:
        rest = memoryview(chunk)
        try:
            while rest:
                rest = rest[pipe.write(rest):]
        except BrokenPipeError:
            # The program has failed, and its message says why.
            return


def _stop(program: subprocess.Popen[bytes]) -> None:
    """Does nothing to one that has ended."""
    try:
        program.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            program.wait(SECONDS_TO_STOP)
    finally:
        program.kill()
        program.wait()


def _lines_of(file: IO[bytes]) -> list[str]:
    file.seek(0)
    return [os.fsdecode(line) for line in file.read().splitlines()]


def _pass_on(lines: Iterable[str], depth: int) -> list[str]:
    """Gives the warnings and the notes to the user, and returns the errors."""
    errors = []
    for line in lines:
        kind, _, text = line.removeprefix("lifegif: ").partition(": ")
        if kind == "error":
            errors.append(text)
        elif kind == "warning":
            warnings.warn(text, stacklevel=depth)
        elif kind == "note":
            print(line, file=sys.stderr)
    return errors
