"""The NumPy + Pillow peer for looks. It computes the same cells and inks as lifegif.

usage: look_peers.py trail|age WIDTH HEIGHT CELL FRAMES OUT.gif
       look_peers.py shades IN.npy OUT.gif
"""
import sys
from typing import Iterator

import numpy as np
from PIL import Image

from numpy_pillow import Board, run

TRAIL = 6
SHADES = 192
TRAIL_GRAYS = [0, 255] + [round(112 * (TRAIL - level) / TRAIL) for level in range(TRAIL)]
TRAIL_COLORS = [gray for gray in TRAIL_GRAYS for _ in "rgb"]
AGE_COLORS = list(bytes.fromhex("000000 fff3a8 ffc857 ff9456 f2687f c261c4 8268e0 4668d8"))
CLASS_OF_AGE = np.array([0] + [1 + (age - 1).bit_length() for age in range(1, 34)], np.uint8)


def trail_inks(boards: list[Board]) -> Iterator[Board]:
    """An ink is 1 for a live cell, and one more for each generation since, up to the trail's end."""
    inks = np.zeros_like(boards[0])
    for board in boards:
        inks = (inks + 1) * ((inks > 0) & (inks <= TRAIL)) * (1 - board) + board
        yield inks


def age_inks(boards: list[Board]) -> Iterator[Board]:
    ages = np.zeros_like(boards[0])
    for board in boards:
        ages = np.minimum(ages + 1, 33) * board
        yield CLASS_OF_AGE[ages]


def shade_inks(path: str) -> Iterator[Board]:
    fields = np.load(path)
    low, high = fields.min(), fields.max()
    for field in fields:
        yield ((field - low) * ((SHADES - 1) / (high - low)) + 0.5).astype(np.uint8)


def save(frames: Iterator[Board], colors: list[int], cell: int, path: str) -> None:
    images = [Image.fromarray(inks.repeat(cell, 0).repeat(cell, 1) if cell > 1 else inks, "P") for inks in frames]
    for image in images:
        image.putpalette(colors)
    images[0].save(path, save_all=True, append_images=images[1:], duration=30, loop=0, optimize=False)


def main(look: str, *words: str) -> None:
    if look == "shades":
        grays = [round(255 * shade / (SHADES - 1)) for shade in range(SHADES) for _ in "rgb"]
        save(shade_inks(words[0]), grays, 1, words[1])
        return
    width, height, cell, frames = map(int, words[:4])
    boards = run(np.random.RandomState(7).randint(2, size=(height, width)).astype(np.uint8), frames)
    if look == "trail":
        save(trail_inks(boards), TRAIL_COLORS, cell, words[4])
    else:
        save(age_inks(boards), AGE_COLORS, cell, words[4])


if __name__ == "__main__":
    main(*sys.argv[1:])
