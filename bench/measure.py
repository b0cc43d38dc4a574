"""Timing of whole processes, and the table of results."""
import os
import shlex
import statistics
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build" / "bench"
LIFEGIF = shlex.quote(os.environ.get("LIFEGIF", str(ROOT / "lifegif")))


def run(command: str) -> str:
    return subprocess.run(shlex.split(command), cwd=WORK, check=True, capture_output=True, text=True).stdout


def time_once(command: str, before: str) -> float:
    if before:
        run(before)
    began = time.perf_counter()
    run(command)
    return time.perf_counter() - began


def seconds(command: str, before: str = "") -> float:
    """The median of up to 15 runs, or of as many as begin within three seconds."""
    times: list[float] = []
    while len(times) < 15 and sum(times) < 3:
        times.append(time_once(command, before))
    return statistics.median(times)


def has_enough(times: list[float]) -> bool:
    """Six seconds' worth. Slow work gets nine runs, or a minute and a half's worth."""
    return sum(times) > 90 or (len(times) >= 9 and sum(times) > 6)


def seconds_by_turns(first: str, second: str, before: str) -> tuple[float, float]:
    """The medians of two close rivals. They take turns at going first, so that a change in the machine hits both."""
    times: dict[str, list[float]] = {first: [], second: []}
    order = [first, second]
    while not has_enough(times[first]):
        for command in order:
            times[command].append(time_once(command, before))
        order.reverse()
    return statistics.median(times[first]), statistics.median(times[second])


def peak_bytes(command: str, before: str = "") -> int:
    if before:
        run(before)
    run(f"time -f %M -o peak.txt {command}")
    return int((WORK / "peak.txt").read_text()) * 1024


def size(name: str) -> int:
    return (WORK / name).stat().st_size


def require_same_frames(first: str, second: str) -> None:
    """By ffmpeg's decoder, as black or white, since Pillow's palettes are sometimes off by one."""
    hashes = {run(f"ffmpeg -v error -i {name} -vsync 0 -vf format=gray,lut=c0='255*gt(val\\,127)' -f md5 -")
              for name in (first, second)}
    if len(hashes) != 1:
        raise SystemExit(f"{first} and {second} do not show the same frames")


def spell(value: float, unit: str) -> str:
    if unit == "s":
        return f"{value * 1000:.3g} ms" if value < 1 else f"{value:.3g} s"
    return f"{value / 1e6:.1f} MB" if unit == "MB" else f"{value:,.0f} B"


@dataclass
class Table:
    lines: list[str] = field(default_factory=lambda: ["| work | lifegif | against | theirs | ratio | target | |",
                                                      "|---|--:|---|--:|--:|--:|---|"])
    speedups: list[tuple[str, float]] = field(default_factory=list)  # against outside peers

    def add(self, *cells: str) -> None:
        self.lines.append(f"| {' | '.join(cells)} |")
        print(self.lines[-1], flush=True)

    def faster(self, work: str, ours: float, peer: str, theirs: float, target: float = 0) -> None:
        ratio = theirs / ours
        self.add(work, spell(ours, "s"), peer, spell(theirs, "s"), f"{ratio:.3g}x" if ratio < 1000 else f"{ratio:.0f}x",
                 f"{target:g}x" if target else "", "missed" if ratio < target else "")
        if target and not peer.startswith(("release", "lifegif")):
            self.speedups.append((f"{work} ({peer})".replace("`", ""), ratio))

    def smaller(self, work: str, ours: float, peer: str, theirs: float, target: float, unit: str = "B") -> None:
        self.add(work, spell(ours, unit), peer, spell(theirs, unit), f"{ours / theirs:.3f}", f"{target:g}",
                 "missed" if ours / theirs > target else "")
