"""Times generated jobs of the ordinary kinds, and ranks them by their time for each pixel or cell.

usage: wide.py [COUNT [FIRST_SEED]]

The sweep in tests/sweep looks for faults, so its jobs are tiny and a third are invalid. These are valid, and go from
small to large. A job's work is its frames' pixels and its grid's cells. Starting the process is not counted.
"""
import json
import os
import random
import shlex
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass

import numpy as np

from measure import LIFEGIF, ROOT, WORK, seconds

Config = dict[str, object]
PATTERNS = ["gosper-gun", "r-pentomino", "acorn", "pulsar", "copperhead", "space-rake", "snark", "p43-glider-loop",
            "pufferfish", "breeder"]
RULES = ["life", "life", "life", "highlife", "daynight", "/2/3", "345/2/4", "B2/S34H", "B456/S34L", "B2-a/S12", "bosco"]
LOOKS: list[Config] = [
    {}, {}, {"trail": 6}, {"color_by": "age"}, {"color_by": "change"}, {"gridlines": True}, {"cell_shape": "round"},
    {"hairlines": True}, {"envelope": True}, {"label": True, "plot": True}, {"style": "book"}, {"style": "wiki"},
    {"style": "readme-dark"}, {"blend": True, "fps": 10}, {"colors": {"dead": "transparent"}}, {"rulers": True}]
FORMATS = ["gif"] * 6 + ["png", "png", "webp", "mp4", "webm", "svg", "pdf"]
# A shorter job is mostly the fixed cost of any job, and nobody waits for it.
NOTICEABLE_SECONDS = 0.1
WORST_SHOWN = 12


@dataclass
class Timing:
    seed: int
    config: Config
    format: str
    seconds: float
    nanoseconds: float  # for each pixel or cell


def make_zoom(chance: random.Random, frames: int) -> Config:
    far = chance.choice([200, 1000, 5000])
    return {"size": chance.choice(["480x360", "1280x720"]),
            "keyframes": [{"frame": 0, "generation": 0, "view": {"x": -10, "y": -10, "width": 40, "height": 30}},
                          {"frame": frames - 1, "generation": 3 * frames,
                           "view": {"x": -far // 2, "y": -far // 2, "width": far, "height": far}}]}


def make_array(chance: random.Random, side: int, frames: int) -> None:
    y, x = np.indices((side, side), np.float32) / side
    waves = np.array([np.sin(9 * x + t / 10) * np.cos(7 * y - t / 15) for t in range(frames)])
    states = np.random.RandomState(1).randint(chance.choice([2, 3, 8]), size=waves.shape).astype(np.uint8)
    np.save(WORK / "wide.npy", chance.choice([waves, states, waves > 0]))


def make_job(chance: random.Random) -> tuple[Config, int]:
    """A config, and the cells of its grid if it has one."""
    side, frames = chance.choice([40, 100, 256, 600]), chance.choice([30, 60, 120])
    scale = {"cell_size": chance.choice([size for size in (1, 2, 4, 6, 12) if size * side <= 1200])}
    look = chance.choice(LOOKS)
    kind = chance.choice(["soup", "soup", "pattern", "camera", "array"])
    if kind == "soup":
        return {"grid": side, "rule": chance.choice(RULES), "generations": frames, **scale, **look}, side * side
    if kind == "array":
        make_array(chance, side, frames)
        return {"recording": "wide.npy", **scale, **look}, side * side
    if kind == "pattern":
        return {"pattern": chance.choice(PATTERNS), "max_frames": frames, **look}, 0
    cameras = [make_zoom(chance, frames), {"view": "tour", "max_frames": frames},
               {"view": "follow", "generations": frames}]
    return {"pattern": chance.choice(PATTERNS), **chance.choice(cameras), **look}, 0


def time_from_python(config: Config, name: str) -> float:
    """Without the imports."""
    script = ("import json, sys, time, numpy, lifegif\nconfig = json.loads(sys.argv[1])\n"
              "lifegif._program.PROGRAM = sys.argv[3]\n"
              "frames = numpy.load(config.pop('recording'))\nbegan = time.perf_counter()\n"
              "lifegif.animate(frames, sys.argv[2], **config)\nprint(time.perf_counter() - began)")
    command = [sys.executable, "-c", script, json.dumps(config), name, *shlex.split(LIFEGIF)]
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "python")}
    return float(subprocess.run(command, cwd=WORK, env=environment, check=True, capture_output=True).stdout)


def time_job(seed: int, start_up: float) -> Timing:
    chance = random.Random(seed)
    config, cells = make_job(chance)
    ending = chance.choice(FORMATS)
    (WORK / "wide.json").write_text(json.dumps(config))
    began = time.perf_counter()
    result = subprocess.run([*shlex.split(LIFEGIF), "wide.json", "--json", "-o", f"wide.{ending}"], cwd=WORK,
                            capture_output=True, text=True)
    taken = time.perf_counter() - began
    if result.returncode:
        raise SystemExit(f"seed {seed}: {json.dumps(config)}: {result.stderr}")
    if "recording" in config and chance.random() < 0.5:
        taken = time_from_python(config, f"wide.{ending}")
        config["from"] = "Python"
    facts = json.loads(result.stdout)
    work = facts["frames"] * (facts["width"] * facts["height"] + cells)
    return Timing(seed, config, ending, taken, 1e9 * max(taken - start_up, 0) / work)


def main(count: int = 300, first: int = 0) -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    start_up = seconds(f"{LIFEGIF} --version")
    timings = [time_job(seed, start_up) for seed in range(first, first + count)]
    medians = {ending: statistics.median(timing.nanoseconds for timing in timings if timing.format == ending)
               for ending in {timing.format for timing in timings}}
    print("Medians, in ns:", ", ".join(f"{ending} {median:.2f}" for ending, median in sorted(medians.items())))
    noticeable = [timing for timing in timings if timing.seconds >= NOTICEABLE_SECONDS]
    for timing in sorted(noticeable, key=lambda each: -each.nanoseconds / medians[each.format])[:WORST_SHOWN]:
        print(f"{timing.nanoseconds / medians[timing.format]:5.1f} times the median, {timing.seconds:.2f} s, seed "
              f"{timing.seed}, {timing.format}: {json.dumps(timing.config)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
