"""Measures lifegif beside its peers, and writes build/bench/table.md and speed.svg.

usage: run.py [PART...]
A part is gif, size, apng, webp, engines, hashlife, gallery, scaling, growth, figures, recordings, manifest,
looks, video, python, waits, golly, collections or release
"""
import contextlib
import json
import os
import re
import shlex
import statistics
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import numpy_pillow
from measure import (LIFEGIF, ROOT, WORK, Table, peak_bytes, require_same_frames, run, seconds, seconds_by_turns, size,
                     time_once)
from page import time_pages

SOUPS = [(40, 40, 9, 50), (256, 256, 4, 200), (1920, 1080, 1, 100)]
# The last number of each is its target against bgolly.
ENGINE_SOUPS = [("soup 2048x2048, torus", 2048, "B3/S23:T2048,2048", "QuickLife", 50),
                ("soup 2048x2048, infinite plane", 2048, "B3/S23", "QuickLife", 4),
                ("Brian's Brain, 512x512 torus", 512, "/2/3:T512,512", "Generations", 10),
                ("B3/S2-i34q, 512x512 torus", 512, "B3/S2-i34q:T512,512", "QuickLife", 10)]
JUMPS = [("gosper-gun.rle", 30), ("metapixel-galaxy.mc.gz", 20), ("Turing-Machine-3-state.rle", 30),
         ("metacatacryst.mc", 30), ("iwona.rle", 30), ("small-JvN-self-replicator.rle", 16)]
PYTHON = f"{sys.executable} {shlex.quote(str(ROOT / 'bench'))}"
PATTERNS = Path("/usr/share/golly/Patterns")
CORPUS = ROOT.parent / "shared" / "corpus" / "lifewiki"
TEXTBOOK = ROOT.parent / "shared" / "textbook" / "patterns"
# Debian's Golly is older than 5.1, and lacks some of the slow patterns below.
GOLLY = Path(os.environ.get("GOLLY", "/usr/share/golly"))
# Against the last release, a row may take up to 10% longer.
NO_SLOWER = 1 / 1.1
# The slowest default pictures of Golly's collection in the last release.
SLOW_RENDERS = ["modern-art", "linear-propagator", "chaotic-1d-replicator", "binary-counter-and-iterated-log-gun",
                "waffle-rake"]


def our_soup(width: int, height: int, cell: int, frames: int) -> str:
    return f"{LIFEGIF} random --seed 1 --grid {width}x{height} --cell-size {cell} --generations {frames}"


def ffmpeg_soup(width: int, height: int, cell: int, frames: int, pixels: str = "gray") -> str:
    board = np.random.RandomState(1).randint(2, size=(height, width))
    (WORK / "soup.txt").write_text("".join("".join(" O"[cell] for cell in row) + "\n" for row in board))
    return (f"ffmpeg -v error -y -f lavfi -i life=f=soup.txt:s={width}x{height}:r=33 "
            f"-vf format={pixels},scale={width * cell}:{height * cell}:flags=neighbor -frames:v {frames}")


def gif(table: Table) -> None:
    for soup, target in zip(SOUPS, (8, 33, 33)):
        name, ours = "GIF, soup {}x{}, cell {}, {} frames".format(*soup), f"{our_soup(*soup)} -o ours.gif"
        ffmpeg = f"{ffmpeg_soup(*soup)} -gifflags -transdiff ffmpeg.gif"
        peers = {"ffmpeg": seconds(ffmpeg),
                 "NumPy + Pillow": seconds("{}/numpy_pillow.py soup {} {} {} {} pillow.gif".format(PYTHON, *soup))}
        both = seconds(ours)
        for peer, theirs in peers.items():
            table.faster(name, both, peer, theirs, target if theirs == min(peers.values()) else 0)
        table.faster("the same", both, "lifegif -j 1", seconds(f"{ours} -j 1"))
        for other in ("ffmpeg.gif", "pillow.gif"):
            require_same_frames("ours.gif", other)
        smallest = min(size("ffmpeg.gif"), size("pillow.gif"))
        table.smaller("the same, bytes", size("ours.gif"), "the smaller of the two peers", smallest, 1)
    table.smaller("the same, peak memory", peak_bytes(ours), "ffmpeg", peak_bytes(ffmpeg), 0.5, "MB")
    table.faster("`configs/article.json`", seconds(f"{LIFEGIF} ../../configs/article.json -o ours.gif"),
                 "the matplotlib script", seconds(f"{PYTHON}/matplotlib_script.py 42 40 40 50 script.gif"), 150)
    require_same_frames("ours.gif", "script.gif")


def require_same_colors(first: str, second: str) -> None:
    if len({run(f"ffmpeg -v error -i {name} -vsync 0 -pix_fmt rgb24 -f md5 -") for name in (first, second)}) != 1:
        raise SystemExit(f"{first} and {second} do not show the same frames")


def looks(table: Table) -> None:
    """Each way to paint a soup of seed 7, and a recording of shades."""
    for size_name, soup, target in ("large", SOUPS[2], 8), ("small", SOUPS[1], 20):
        numbers = " ".join(map(str, soup))
        for look, flag in ("trail", "--trail 6"), ("age", "--color-by age"):
            table.faster(f"{size_name} soup with `{flag}`", seconds(f"{our_soup(*soup)} --seed 7 {flag} -o ours.gif"),
                         "NumPy + Pillow", seconds(f"{PYTHON}/look_peers.py {look} {numbers} peer.gif"), target)
            require_same_colors("ours.gif", "peer.gif")
    y, x = np.indices((512, 512), np.float32) / 511
    np.save(WORK / "smooth.npy", [np.sin(9 * x + t / 10) * np.cos(7 * y + 5 * x * x - t / 15) for t in range(300)])
    table.faster("300 frames of 512x512 smooth floats", seconds(f"{LIFEGIF} smooth.npy --cell-size 1 -o ours.gif"),
                 "NumPy + Pillow", seconds(f"{PYTHON}/look_peers.py shades smooth.npy peer.gif"), 4)
    (WORK / "smooth.npy").unlink()
    small = f"{our_soup(*SOUPS[1])} --seed 7 -o ours.gif"
    for flags in "--label --plot", "--gridlines":
        table.smaller(f"small soup with `{flags}`", seconds(f"{small} {flags}"), "the plain one", seconds(small), 1.6,
                      "s")
    factors = {"--style book": 4, "--cell-size 6 --rule B2/S34H": 4, "--cell-size 6 --cell-shape round": 2}
    for flags, factor in factors.items():
        against_last_release(table, f"small soup with `{flags}`", f"{small.removeprefix(LIFEGIF)} {flags}", factor)
    against_last_release(table, "rule 110 from generation 2,500, with no length",
                         "--pattern o! --rule W110 --start 2500 -o ours.gif", 2.5)


def signal_to_noise(video: str, words: str, lifegif: str) -> float:
    """In decibels, against the frames that the same program draws."""
    command = (f"{lifegif} {words} -q --format y4m -o - | ffmpeg -i {video} -i - -lavfi "
               "'[1]pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p,settb=1,setpts=N[drawn];"
               "[0]settb=1,setpts=N[video];[video][drawn]psnr' -f null - 2>&1")
    return float(re.findall(r"average:(\S+)", run(f"sh -c {shlex.quote(command)}"))[-1])


def video(table: Table) -> None:
    old_lifegif = build_last_release()
    # The film as release 3 shipped it, since today's has keys which that lacks.
    for words, ending, target in ("../release-3/configs/film.json", "mp4", 2), ("r-pentomino", "webm", 3):
        table.faster(f"`{Path(words).name}` as {ending}", seconds(f"{LIFEGIF} {words} -o ours.{ending}"),
                     "release 3", seconds(f"{old_lifegif} {words} -o old.{ending}"), target)
        table.smaller("the same, bytes", size(f"ours.{ending}"), "release 3", size(f"old.{ending}"), 1.5)
        ours, theirs = (signal_to_noise(f"{name}.{ending}", words, lifegif)
                        for name, lifegif in (("ours", LIFEGIF), ("old", old_lifegif)))
        table.add("the same, PSNR", f"{ours:.1f} dB", "release 3", f"{theirs:.1f} dB", f"{ours - theirs:+.1f} dB",
                  "-1 dB", "missed" if ours < theirs - 1 else "")


def gif_size(table: Table) -> None:
    works = {"soup {}x{}".format(*soup): our_soup(*soup) for soup in SOUPS}
    works["R-pentomino to 1103, cell 4"] = f"{LIFEGIF} r-pentomino --cell-size 4"
    works["gun with grid lines and trail"] = f"{LIFEGIF} gosper-gun --gridlines --trail 8"
    for name, command in works.items():
        for effort in ("normal", "max"):
            run(f"{command} --effort {effort} -o {effort}.gif")
        # gifsicle keeps a frame's old bytes where its own are larger, so it gets whole frames that it wrote itself.
        run("gifsicle --unoptimize normal.gif -o whole.gif")
        run("gifsicle -O3 whole.gif -o gifsicle.gif")
        for effort, target in (("normal", 1), ("max", 0.98)):
            require_same_frames(f"{effort}.gif", "gifsicle.gif")
            table.smaller(f"GIF bytes, {name}, {effort}", size(f"{effort}.gif"), "gifsicle -O3", size("gifsicle.gif"),
                          target)


def webp(table: Table) -> None:
    for name in ("article", "gosper-gun", "r-pentomino", "brians-brain", "zoom"):
        ours = f"{LIFEGIF} ../../configs/{name}.json"
        run(f"{ours} -o ours.gif")
        table.faster(f"WebP, `configs/{name}.json`", seconds(f"{ours} -o ours.webp"), "gif2webp",
                     seconds("gif2webp -quiet ours.gif -o theirs.webp"), 2)
        table.smaller("the same, bytes", size("ours.webp"), "gif2webp", size("theirs.webp"), 1.05)


def apng(table: Table) -> None:
    for soup in SOUPS:
        table.faster("APNG, soup {}x{}".format(*soup), seconds(f"{our_soup(*soup)} -o ours.apng"), "ffmpeg",
                     seconds(f"{ffmpeg_soup(*soup)} ffmpeg.apng"), 20)
        require_same_frames("ours.apng", "ffmpeg.apng")
        table.smaller("the same, bytes", size("ours.apng"), "ffmpeg", size("ffmpeg.apng"), 0.75)


def runs_of(name: str) -> str:
    return "".join(line for line in (WORK / name).read_text().splitlines() if not re.match("#|x =", line))


def our_stepping(side: int, rule: str) -> str:
    """Writes soup.rle, and gives the command that steps it."""
    run(f"""{LIFEGIF} --pattern '{{"random": {side}}}' --seed 1 --rule {rule} --generations 1 -o soup.rle""")
    return f"{LIFEGIF} soup.rle --start 1000 --generations 1 -o ours.rle"


def engines(table: Table) -> None:
    for name, side, rule, algorithm, target in ENGINE_SOUPS:
        ours = our_stepping(side, rule)
        fast = seconds(ours)
        # On the plane, one long step is bgolly's fast case; a bounded grid only takes single ones.
        stride = "" if ":" in rule else "-i 1000"
        table.faster(f"{name}, to 1000", fast, "bgolly",
                     seconds(f"bgolly -q -q -a {algorithm} -m 1000 {stride} -o golly.rle soup.rle"), target)
        if runs_of("ours.rle") != runs_of("golly.rle"):
            raise SystemExit(f"{name}: the cells differ from bgolly's")
        if algorithm == "QuickLife":
            table.faster("the same", fast, "lifegif's portable kernels", seconds(f"env LIFEGIF_SIMD=off {ours}"))


def find_pattern(name: str) -> Path:
    path = next(PATTERNS.rglob(name), WORK / name)
    if not path.exists():
        run(f"{LIFEGIF} {path.stem} --generations 1 -o {name}")
    return path


def our_jump(path: Path, power: int) -> str:
    return f"{LIFEGIF} info {path} --start 2^{power} --no-search --max-memory 2000MiB --json"


def hashlife(table: Table) -> None:
    for name, power in JUMPS:
        path = find_pattern(name)
        ours = our_jump(path, power)
        theirs = f"bgolly -a {'JvN' if 'JvN' in name else 'HashLife'} -M 2000 -m {2 ** power} -i {2 ** power} {path}"
        if json.loads(run(ours))["population"] != int(run(theirs).split()[-1].replace(",", "")):
            raise SystemExit(f"{name}: the population differs from bgolly's")
        table.faster(f"{name} to 2^{power}", seconds(ours), "bgolly",
                     seconds(theirs.replace("bgolly", "bgolly -q -q")), 1)


def gallery(table: Table) -> None:
    if not CORPUS.is_dir():
        print(f"gallery: skipped, since {CORPUS} is absent")
        return
    command = f"{LIFEGIF} gallery {CORPUS} -o site -q"
    first = seconds(f"{command} -j 2", "rm -rf site")
    table.faster("gallery of LifeWiki's patterns, -j 2", first, "lifegif -j 1",
                 seconds(f"{command} -j 1", "rm -rf site"), 1.7)
    table.smaller("the same, unchanged", seconds(command), "the first run", first, 0.05, "s")
    items = [item for item in json.loads((WORK / "site/manifest.json").read_text())["items"]
             if item["kind"] == "oscillator" and item["rule"] == "B3/S23" and item["frames"] == item["period"]]
    run(f"{LIFEGIF} {' '.join(str(CORPUS / item['input']) for item in items)} --cell-size 1 -o cells/")
    jobs = []
    for item in items:
        columns = int.from_bytes((WORK / "cells" / item["input"]).with_suffix(".gif").read_bytes()[6:8], "little")
        if item["width"] >= columns and b":" not in (CORPUS / item["input"]).read_bytes().split(b"rule")[-1][:20]:
            jobs.append({"path": str(CORPUS / item["input"]), "period": item["period"], "id": item["id"],
                         "cell": item["width"] // columns})
    jobs = jobs[:200]
    (WORK / "jobs.json").write_text(json.dumps(jobs))
    (WORK / "pillow").mkdir(exist_ok=True)
    table.faster(f"gallery of {len(jobs)} oscillators",
                 seconds(f"{LIFEGIF} gallery {' '.join(job['path'] for job in jobs)} -o few -q", "rm -rf few"),
                 "NumPy + Pillow", seconds(f"{PYTHON}/numpy_pillow.py gallery jobs.json pillow"), 20)
    for job in jobs:
        require_same_frames(f"few/items/{job['id']}.gif", f"pillow/{Path(job['path']).stem}.gif")


def sweep(count: int) -> str:
    return f"""{LIFEGIF} gallery random --each '{{"seed": {list(range(count))}}}' -o sweep --force -q"""


def scaling(table: Table) -> None:
    short, long = (f"{our_soup(256, 256, 4, frames)} -o ours.gif" for frames in (200, 2000))
    table.smaller("2,000 frames, time", seconds(long), "200 frames", seconds(short), 12, "s")
    table.smaller("2,000 frames, peak memory", peak_bytes(long), "200 frames", peak_bytes(short), 1.1, "MB")
    few, many = (f"{our_soup(1920, height, 1, 100)} -o ours.gif" for height in (108, 1080))
    table.smaller("1920x1080 cells, time", seconds(many), "1920x108", seconds(few), 12, "s")
    table.smaller("gallery of 1,000 soups, time", seconds(sweep(1000), "rm -rf sweep"), "100 soups",
                  seconds(sweep(100), "rm -rf sweep"), 12, "s")


def frames_over_old_ones(count: int) -> tuple[str, str]:
    for index in range(count):
        np.savetxt(WORK / f"growth/{index}.csv", np.random.RandomState(index).randint(2, size=(8, 8)), "%d", ",")
    (WORK / "growth/job.json").write_text(json.dumps({"recording": [f"{index}.csv" for index in range(count)]}))
    command = f"{LIFEGIF} growth/job.json -o growth/frames/%d.png -q"
    run(command)
    return command, ""


def manifest_after_new_output(count: int) -> tuple[str, str]:
    for index in range(count):
        (WORK / f"growth/{index}.rle").write_text("3o!")
    command = f"{LIFEGIF} {' '.join(f'growth/{index}.rle' for index in range(count))} --manifest growth/m -q"
    run(f"{command} -o growth/old/")
    run("cp growth/m growth/first")
    return f"{command} -o growth/new/", "sh -c 'cp growth/first growth/m; rm -rf growth/new'"


def chain_of_snarks(count: int) -> tuple[str, str]:
    snarks = [{"name": "snark", "meets": index, "distance": 30, "heading": ("north-east", "south-east")[index % 2]}
              for index in range(count)]
    (WORK / "growth/job.json").write_text(json.dumps({"pattern": ["glider", *snarks], "generations": 1}))
    return f"{LIFEGIF} growth/job.json --cell-size 1 -o ours.gif", ""


def sheet_of_blinkers(count: int) -> tuple[str, str]:
    blinkers = [{"name": "blinker", "at": [12 * (index % 40), 12 * (index // 40)]} for index in range(count)]
    (WORK / "growth/job.json").write_text(json.dumps({"pattern": blinkers, "each_object": True, "cell_size": 1}))
    return f"{LIFEGIF} growth/job.json -o growth/out/ -q", ""


def growth(table: Table) -> None:
    """Jobs of many parts, each at a size and at ten times that. A maker gives the command, and what goes before it."""
    jobs = [("CSV files over old numbered frames", frames_over_old_ones, 400),
            ("files with a manifest and a new `-o`", manifest_after_new_output, 400),
            ("Snarks that meet", chain_of_snarks, 4), ("groups of `each_object`", sheet_of_blinkers, 100)]
    for name, make, count in jobs:
        times = []
        for each in count, 10 * count:
            run("sh -c 'rm -rf growth; mkdir growth'")
            times.append(seconds(*make(each)))
        table.smaller(f"{10 * count:,} {name}", times[1], f"{count}", times[0], 15, "s")


def figures(table: Table) -> None:
    ours = f"{LIFEGIF} ../../configs/figures/r-pentomino.json"
    facts = json.loads(run(f"{ours} -o ours.gif --json"))
    rows = [line.split(",") for line in run(f"{ours} --format csv -o -").splitlines()[1:]]
    theirs = f"{PYTHON}/matplotlib_figure.py {len(rows)} {rows[1][0]} {facts['width']} {facts['height']} script.gif"
    if run(theirs).split() != [row[1] for row in rows]:
        raise SystemExit("the populations differ from the matplotlib script's")
    table.faster("`configs/figures/r-pentomino.json`", seconds(f"{ours} -o ours.gif"), "a matplotlib script",
                 seconds(theirs), 100)
    soup = f"{LIFEGIF} random --grid 64 --cell-size 4 --generations 200"
    eight = f"""{soup} --each '{{"seed": {list(range(8))}}}'"""
    together, apart = seconds_by_turns(f"{eight} --panels -o ours.gif", f"{eight} -o apart/", "")
    table.smaller("eight panels of soups", together, "their eight pictures, in one run", apart, 1.5, "s")
    short, long = (f"{LIFEGIF} gosper-gun pulsar --panels --style book --plot --label --generations {frames} "
                   "--view '{\"x\": -5, \"y\": -5, \"width\": 50, \"height\": 40}' -o ours.gif"
                   for frames in (200, 2000))
    table.smaller("a figure of 2,000 frames, peak memory", peak_bytes(long), "200 frames", peak_bytes(short), 1.1, "MB")


def save_soup(name: str, frames: int) -> None:
    """A soup of 256x256 that begins again every 300 frames, so that a long one is as lively as a short one."""
    boards = numpy_pillow.run(np.random.RandomState(1).randint(2, size=(256, 256)).astype(np.uint8), 300)
    np.save(WORK / name, np.resize(boards, (frames, 256, 256)))


def recordings(table: Table) -> None:
    save_soup("run.npy", 300)
    ours = seconds(f"{LIFEGIF} run.npy -o ours.gif")
    for peer, word, target in (("`FuncAnimation`", "matplotlib", 100), ("Pillow", "pillow", 15)):
        table.faster("GIF of a recording, 300 frames of 256x256", ours, peer,
                     seconds(f"{PYTHON}/recording_peers.py {word} run.npy theirs.gif"), target)
    require_same_frames("ours.gif", "theirs.gif")
    peaks = []
    for frames in (1000, 10000):
        save_soup("run.npy", frames)
        run(f"sh -c 'cat run.npy | /usr/bin/time -f %M -o piped.txt {LIFEGIF} - -o ours.gif'")
        peaks.append((peak_bytes(f"{LIFEGIF} run.npy -o ours.gif"), int((WORK / "piped.txt").read_text()) * 1024))
    (WORK / "run.npy").unlink()
    for way, few, many in zip(("a file", "a pipe"), *peaks):
        table.smaller(f"10,000 such frames from {way}, peak memory", many, "1,000 frames", few, 1.1, "MB")


def python(table: Table) -> None:
    save_soup("run.npy", 300)
    call, command, ours, theirs = map(float, run(f"{PYTHON}/python_calls.py {LIFEGIF} run.npy").split())
    table.smaller("`lifegif.render` of a glider, beyond the command's time", call - command, "5 ms", 0.005, 1, "s")
    table.faster("`lifegif.animate`, 300 boards of 256x256", ours, "`FuncAnimation`", theirs, 100)


def manifest(table: Table) -> None:
    configs = " ".join(str(path) for path in sorted((ROOT / "configs" / "figures").glob("*.json")))
    command = f"{LIFEGIF} {configs} -o figures/ --manifest figures/manifest.json -q"
    first = seconds(command, "rm -rf figures")
    table.smaller("the shipped figures with `--manifest`, unchanged", seconds(command), "the first run", first, 0.05,
                  "s")
    table.smaller("the same, with `--check`", seconds(f"{command} --check"), "the first run", first, 0.05, "s")


def build_last_release() -> str:
    built = subprocess.run(["sh", "scripts/release.sh", "3"], cwd=ROOT, check=True, capture_output=True, text=True)
    return shlex.quote(built.stdout.strip())


def against_last_release(table: Table, work: str, words: str, target: float) -> None:
    table.faster(work, seconds(f"{LIFEGIF} {words}"), "release 3", seconds(f"{build_last_release()} {words}"), target)


def time_default_pictures(lifegif: str) -> dict[Path, float]:
    """Of each of Golly's patterns that opens, drawn once."""
    times = {}
    for path in sorted(path for path in (GOLLY / "Patterns").rglob("*") if path.is_file()):
        command = f"{lifegif} {shlex.quote(str(path))} --rules-dir {GOLLY / 'Rules'} -o ours.gif"
        with contextlib.suppress(subprocess.CalledProcessError):
            times[path] = time_once(command, "")
    return times


def golly(table: Table) -> None:
    """Each of Golly's patterns by itself, against release 3."""
    ours = time_default_pictures(LIFEGIF)
    theirs = time_default_pictures(build_last_release())
    both = [path for path in ours if path in theirs]
    table.faster(f"default pictures of Golly's {len(both)} files", sum(ours[path] for path in both), "release 3",
                 sum(theirs[path] for path in both), NO_SLOWER)
    slowest = max(both, key=lambda path: ours[path])
    for path in both:
        if path == slowest or path.name.startswith(tuple(SLOW_RENDERS)):
            table.faster(f"that of {path.name}", ours[path], "release 3", theirs[path], NO_SLOWER)


def waits(table: Table) -> None:
    """Zoomed-out frames, names, wide rules, a computer, and the second core."""
    against_last_release(table, "200 zoomed-out frames of rule 110",
                         "--pattern o! --rule W110 --start 2500 --generations 200 -o ours.gif", NO_SLOWER)
    against_last_release(table, "the acorn in the `book` style, with names", "acorn --style book --names -o ours.gif",
                         2)
    run(f"{LIFEGIF} random --grid 1000 --rule bosco --generations 1 -o soup.rle")
    for name, path, count in (("Bosco's rule, 1000x1000 torus", WORK / "soup.rle", 300),
                              ("R500-alien-bug.rle", find_pattern("R500-alien-bug.rle"), 100)):
        theirs, ours = seconds_by_turns(f"bgolly -q -q -a 'Larger than Life' -m {count} -o golly.rle {path}",
                                        f"{LIFEGIF} {path} --start {count} --generations 1 -o ours.rle", "")
        table.faster(f"{name}, to {count}", ours, "bgolly", theirs, 4)
        if runs_of("ours.rle") != runs_of("golly.rle"):
            raise SystemExit(f"{name}: the cells differ from bgolly's")
    soup = f"{LIFEGIF} info random --grid 4096 --start 2000 --no-search"
    table.faster("soup 4096x4096, torus, to 2000", seconds(f"{soup} -j 2"), "lifegif -j 1", seconds(f"{soup} -j 1"),
                 1.6)
    brain = "gosper-gun --rule /2/3"
    study, stepping = seconds_by_turns(f"{LIFEGIF} info {brain} --search 800",
                                       f"{LIFEGIF} {brain} --generations 801 -o ours.csv", "")
    table.smaller("`info` on a gun in Brian's Brain, 800 generations", study, "stepping them", stepping, 10, "s")
    computer = ROOT.parent / "shared" / "computers" / "QFT_hello.mc"
    if computer.exists():
        against_last_release(table, "the 16-bit computer, QFT_hello.mc, to 2^22",
                             our_jump(computer, 22).removeprefix(LIFEGIF), NO_SLOWER)


def collections(table: Table) -> None:
    """The galleries of whole collections, and a still of one of their giants, against release 3."""
    old_lifegif = build_last_release()
    if not CORPUS.is_dir():
        print(f"collections: the galleries are skipped, since {CORPUS} is absent")
        return
    giant = next(TEXTBOOK.rglob("31c_240_track_builder.txt"))
    against_last_release(table, f"a still of {giant.name}", f"{giant} --generations 1 -o ours.png", NO_SLOWER)
    for name, folder in (("the textbook's", TEXTBOOK), ("LifeWiki's", CORPUS)):
        theirs = f"{old_lifegif} gallery {folder} -o old-site -q"
        table.faster(f"gallery of {name} patterns", seconds(f"{LIFEGIF} gallery {folder} -o site -q", "rm -rf site"),
                     "release 3", seconds(theirs, "rm -rf old-site"), NO_SLOWER)
    new_page, old_page = time_pages([WORK / "site", WORK / "old-site"])
    for action, new, old in zip(("loading", "typing a word"), new_page, old_page):
        table.smaller(f"that gallery's page, {action}", new, "release 3", old, 1 / NO_SLOWER, "s")


def release(table: Table) -> None:
    """The work of the other parts, and each way of drawing, against release 3."""
    most = 1 / NO_SLOWER
    old_lifegif = build_last_release()

    def compare(name: str, ours: str, before: str = "") -> None:
        theirs = ours.replace(LIFEGIF, old_lifegif, 1)
        our_time, their_time = seconds_by_turns(ours, theirs, before)
        table.smaller(f"{name}, time", our_time, "release 3", their_time, most, "s")
        runs = 5 if our_time < 1 else 1
        our_peak, their_peak = (statistics.median(peak_bytes(command, before) for _ in range(runs))
                                for command in (ours, theirs))
        table.smaller("the same, peak memory", our_peak, "release 3", their_peak, most, "MB")

    for soup in SOUPS:
        for ending in ("gif", "apng"):
            compare("{}, soup {}x{}".format(ending.upper(), *soup), f"{our_soup(*soup)} -o ours.{ending}")
    compare("GIF, soup 256x256, effort max", f"{our_soup(*SOUPS[1])} --effort max -o ours.gif")
    for config in ("article", "gosper-gun", "r-pentomino", "brians-brain", "zoom"):
        compare(f"`configs/{config}.json`", f"{LIFEGIF} ../../configs/{config}.json -o ours.gif")
    compare("a sheet of the gun", f"{LIFEGIF} gosper-gun --gridlines --label --format sheet -o ours.png")
    for name, side, rule, _, _ in ENGINE_SOUPS:
        compare(f"{name}, to 1000", our_stepping(side, rule))
    for name, power in JUMPS:
        compare(f"{name} to 2^{power}", our_jump(find_pattern(name), power))
    compare("gallery of 1,000 soups", sweep(1000), "rm -rf sweep")


def draw_chart(table: Table) -> None:
    names, ratios = zip(*reversed(table.speedups))
    plt.switch_backend("svg")
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "lifegif", "font.size": 9})
    figure, axes = plt.subplots(figsize=(9, 1 + 0.28 * len(names)), layout="constrained")
    axes.barh(names, ratios, color="#9cc7f0")
    for row, ratio in enumerate(ratios):
        axes.annotate(f"{ratio:.3g}x", (ratio, row), (4, 0), textcoords="offset points", va="center")
    axes.set(xscale="log", xlim=(1, 3 * max(ratios)), xlabel="times as fast as the peer")
    figure.savefig(WORK / "speed.svg", metadata={"Date": None})


def main() -> None:
    parts = {"gif": gif, "size": gif_size, "apng": apng, "webp": webp, "engines": engines, "hashlife": hashlife,
             "gallery": gallery, "scaling": scaling, "growth": growth,
             "figures": figures, "waits": waits, "collections": collections,
             "golly": golly, "recordings": recordings, "python": python, "looks": looks, "video": video,
             "manifest": manifest, "release": release}
    WORK.mkdir(parents=True, exist_ok=True)
    table = Table()
    for name in sys.argv[1:] or parts:
        parts[name](table)
    (WORK / "table.md").write_text("\n".join(table.lines) + "\n")
    if table.speedups:
        draw_chart(table)


if __name__ == "__main__":
    main()
