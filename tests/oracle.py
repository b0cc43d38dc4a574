"""The judges: a plain NumPy stepper, an RLE reader and writer of the tests' own, and bgolly."""
import gzip
import re
import subprocess
from pathlib import Path

import numpy as np

GOLLY = Path("/usr/share/golly")


def soup(seed, width, height, density=0.5):
    generator = np.random.RandomState(seed)
    if density == 0.5:
        return generator.randint(2, size=(height, width))
    return (generator.random_sample((height, width)) < density).astype(int)


def step(board, birth=(3,), survive=(2, 3), wrap=True):
    height, width = board.shape
    padded = np.pad(board, 1, mode="wrap" if wrap else "constant")
    count = sum(padded[y:y + height, x:x + width] for y in range(3) for x in range(3)) - board
    return np.where(board == 1, np.isin(count, survive), np.isin(count, birth)).astype(int)


def history(board, count, **rule):
    boards = [board]
    while len(boards) < count:
        boards.append(step(boards[-1], **rule))
    return boards


def letter(state):
    if not state:
        return "."
    return ("" if state <= 24 else chr(ord("p") + (state - 25) // 24)) + chr(ord("A") + (state - 1) % 24)


def rle_of(board, rule, position=None):
    head = f"#CXRLE Pos={position[0]},{position[1]}\n" if position else ""
    rows = "$\n".join("".join(map(letter, row)) for row in np.asarray(board).tolist())
    return f"{head}x = {len(board[0])}, y = {len(board)}, rule = {rule}\n{rows}!\n"


def body_of(rle):
    """The runs alone. Two writers that both merge runs and trim the pattern agree on it."""
    lines = [line for line in rle.partition("\n@RULE")[0].splitlines() if not re.match(r"#|x *=", line)]
    return "".join(lines).replace("b", ".").replace("o", "A")


def cells_of(rle):
    """{(x, y): state}, placed as the #CXRLE line says."""
    position = re.search(r"Pos=(-?\d+),(-?\d+)", rle)
    left, y = map(int, position.groups()) if position else (0, 0)
    cells, x = {}, left
    for count, prefix, mark in re.findall(r"(\d*)([p-y]?)([.A-X$])", body_of(rle)):
        count = int(count or 1)
        if mark == "$":
            x, y = left, y + count
            continue
        if mark != ".":
            state = ord(mark) - ord("A") + 1 + (24 * (ord(prefix) - ord("o")) if prefix else 0)
            cells.update({(x + i, y): state for i in range(count)})
        x += count
    return cells


def cells_of_macrocell(text):
    nodes = [None] + [line for line in text.splitlines() if line[0] not in "[#"]
    cells = {}

    def visit(number, left, top):
        if nodes[number][0] in ".*$":
            for y, row in enumerate(nodes[number].split("$")):
                cells.update({(left + x, top + y): 1 for x, mark in enumerate(row) if mark == "*"})
            return
        level, *quarters = map(int, nodes[number].split())
        for index, quarter in enumerate(quarters):
            place = left + (index % 2 << level - 1), top + (index // 2 << level - 1)
            if quarter and level == 1:
                cells[place] = quarter
            elif quarter:
                visit(quarter, *place)

    if len(nodes) > 1:
        half = 4 if nodes[-1][0] in ".*$" else 1 << int(nodes[-1].split()[0]) - 1
        visit(len(nodes) - 1, -half, 1 - half)
    return cells


def rule_of(path):
    data = Path(path).read_bytes()
    text = (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode("latin-1").replace("\r", "\n")
    for pattern in (r"^#GOLLY (\S+)", r"^#RULE (\S+)", r"^x.*rule *= *(\S+)", r"^#R (\S+)"):
        found = re.search(pattern, text, re.M)
        if found:
            return found.group(1)
    return "B3/S23"


def algorithm_for(rule):
    rule = rule.split(":")[0]
    if re.match(r"R\d+,|\d+,", rule):
        return "Larger than Life"
    if re.fullmatch(r"[-\da-z]*/[-\da-z]*/\d+[VH]?|MAP(.{86}|.{22}|.{6})/\d+", rule):
        return "Generations"
    if re.match(r"[BbSs][\d/_]|\d*/|[Ww]\d+$|MAP|Life$", rule):
        return "QuickLife"
    return "JvN" if rule == "JvN29" else "RuleLoader"


def bgolly(path, generations, output=None, algorithm=None, rules=GOLLY / "Rules"):
    """The population so many generations after the file's own; the cells go to `output`."""
    command = ["bgolly", "-a", algorithm or algorithm_for(rule_of(path)), "-s", f"{rules}/"]

    def run(*words):
        result = subprocess.run([*command, *map(str, words), str(path)], capture_output=True, text=True, timeout=600)
        lines = re.findall(r"^([\d,]+): ([\d,]+)$", result.stdout, re.M)
        assert result.returncode == 0 and lines, result.stdout + result.stderr
        return [int(number.replace(",", "")) for number in lines[-1]]

    first = run("-m", 0)[0]
    bounded = ":" in rule_of(path) or str(path).endswith(".mcl")
    stride = [] if bounded or first or generations & generations - 1 or not generations else ["-i", generations]
    generation, population = run("-m", first + generations, *stride, *(["-o", output] if output else []))
    assert generation == first + generations
    return population
