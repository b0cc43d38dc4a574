"""Times calls within one Python, after its imports.

usage: python_calls.py PROGRAM RUN.npy
It prints the seconds of a small render as a call and as a command, and then of the recording by each rival.
"""
import importlib
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Callable

import numpy as np

from recording_peers import through_matplotlib


def median_seconds(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def main(program: str, recording: str) -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))
    lifegif = importlib.import_module("lifegif")
    setattr(importlib.import_module("lifegif._program"), "PROGRAM", program)
    for module in "matplotlib.pyplot", "matplotlib.animation", "matplotlib.backends.backend_agg":
        importlib.import_module(module)
    boards = np.load(recording)
    print(median_seconds(lambda: lifegif.render("glider", "ours.gif"), 101),
          median_seconds(lambda: subprocess.run([program, "glider", "-q", "-o", "ours.gif"], check=True), 101),
          median_seconds(lambda: lifegif.animate(boards, "ours.gif"), 15),
          median_seconds(lambda: through_matplotlib(recording, "theirs.gif"), 1))


if __name__ == "__main__":
    main(*sys.argv[1:])
