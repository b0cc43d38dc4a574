"""The explainer's R-pentomino as a matplotlib script: the board with its envelope and its ships in colour, the
generation, and the population with a cursor.

usage: matplotlib_figure.py FRAMES STEP WIDTH HEIGHT OUT.gif    prints the population of each frame
"""
import sys

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.colors import ListedColormap
from numpy.typing import NDArray

Board = NDArray[np.uint8]
# No glider reaches the edge of this board before the pattern has settled.
SIDE, MIDDLE = 640, 320
VIEW = np.s_[MIDDLE - 21:MIDDLE + 39, MIDDLE - 42:MIDDLE + 75]
COLORS = ListedColormap(["white", "#dceafe", "#1f2328", "#e07400"])
GLIDERS = [np.pad(np.rot90(np.array(rows)[::flip], turns), 1) for turns in range(4) for flip in (1, -1)
           for rows in ([[0, 1, 0], [0, 0, 1], [1, 1, 1]], [[1, 0, 1], [0, 1, 1], [0, 1, 0]])]


def step(board: Board) -> Board:
    rows = board + np.roll(board, 1, 0) + np.roll(board, -1, 0)
    around = rows + np.roll(rows, 1, 1) + np.roll(rows, -1, 1) - board
    return np.asarray((around | board) == 3, np.uint8)


def paint(cells: Board, envelope: Board) -> Board:
    picture = envelope + cells
    windows = np.lib.stride_tricks.sliding_window_view(cells, (5, 5))
    for y, x in np.argwhere(windows.sum((2, 3)) == 5):
        if any(np.array_equal(windows[y, x], glider) for glider in GLIDERS):
            picture[y:y + 5, x:x + 5] += windows[y, x]
    return picture


def simulate(frames: int, stride: int) -> tuple[list[Board], list[int]]:
    board = np.zeros((SIDE, SIDE), np.uint8)
    board[MIDDLE:MIDDLE + 3, MIDDLE:MIDDLE + 3] = [[0, 1, 1], [1, 1, 0], [0, 1, 0]]
    envelope = board[VIEW].copy()
    pictures, populations = [], []
    for generation in range((frames - 1) * stride + 1):
        envelope |= board[VIEW]
        if generation % stride == 0:
            pictures.append(paint(board[VIEW], envelope))
            populations.append(int(board.sum()))
        board = step(board)
    return pictures, populations


def main(frames: int, stride: int, width: int, height: int, path: str) -> None:
    plt.switch_backend("Agg")
    pictures, populations = simulate(frames, stride)
    generations = np.arange(frames) * stride
    figure, (top, bottom) = plt.subplots(2, figsize=(width / 100, height / 100), height_ratios=(3, 1))
    image = top.imshow(pictures[0], cmap=COLORS, vmin=0, vmax=3, interpolation="nearest")
    top.set(xticks=[], yticks=[])
    bottom.plot(generations, populations, color="#c0c4ca")
    curve, = bottom.plot([], [], "o-", color="#0969da", markevery=[-1])
    count = bottom.text(0, 0, "", color="#0969da")

    def update(frame: int) -> None:
        image.set_data(pictures[frame])
        top.set_xlabel(f"generation {generations[frame]:,}")
        curve.set_data(generations[:frame + 1], populations[:frame + 1])
        count.set(position=(generations[frame], populations[frame]), text=f"  {populations[frame]} cells")

    FuncAnimation(figure, update, frames=frames).save(path, writer="pillow", fps=30)
    print(*populations)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4]), sys.argv[5])
