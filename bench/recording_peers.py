"""The two usual ways to save a recording as a GIF.

usage: recording_peers.py matplotlib|pillow IN.npy OUT.gif
"""
import sys

import numpy as np


def through_matplotlib(source: str, path: str) -> None:
    import matplotlib.pyplot as plt
    from matplotlib.animation import FuncAnimation, PillowWriter
    boards = np.load(source)
    plt.switch_backend("Agg")
    image = plt.imshow(boards[0], interpolation="nearest", cmap="gray")
    plt.axis("off")
    animation = FuncAnimation(plt.gcf(), lambda frame: image.set_data(boards[frame]), frames=len(boards))
    animation.save(path, writer=PillowWriter(fps=30))


def through_pillow(source: str, path: str) -> None:
    from numpy_pillow import save
    save(list(np.load(source)), 1, path)


if __name__ == "__main__":
    {"matplotlib": through_matplotlib, "pillow": through_pillow}[sys.argv[1]](sys.argv[2], sys.argv[3])
