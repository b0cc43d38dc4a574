"""What a viewer gets from each kind of output, by decoders that are not ours."""
import re
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence


def visible(frame):
    """RGBA pixels, with those that cannot be seen all zeros."""
    pixels = np.array(frame.convert("RGBA"))
    pixels[pixels[..., 3] == 0] = 0
    return pixels


def play(path):
    """Yields each frame of a GIF or PNG with its milliseconds."""
    with Image.open(path) as image:
        for frame in ImageSequence.Iterator(image):
            yield visible(frame), round(frame.info.get("duration", 0), 3)


def looping(path):
    with Image.open(path) as image:
        return image.info.get("loop")


def y4m_frames(path):
    header, _, body = Path(path).read_bytes().partition(b"\n")
    width, height = map(int, re.match(rb"YUV4MPEG2 W(\d+) H(\d+) .* C444", header).groups())
    records = np.frombuffer(body, np.uint8).reshape(-1, len(b"FRAME\n") + 3 * width * height)
    assert all(record[:6].tobytes() == b"FRAME\n" for record in records)
    return records[:, 6:].reshape(-1, 3, height, width).transpose(0, 2, 3, 1)
