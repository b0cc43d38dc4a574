"""Turns Python's values into what the program reads: words, JSON and NumPy's format.

NumPy takes longer to import than most pictures take to draw, so it is imported only for frames and arrays.
"""
from __future__ import annotations

import io
import json
import operator
import os
import sys
import tempfile
from collections.abc import Mapping, Set
from pathlib import Path
from typing import TYPE_CHECKING, Any, Iterable, Iterator, NamedTuple

from ._program import Error

if TYPE_CHECKING:
    from numpy.typing import NDArray

STANDARD_INPUT = "-"
# The fields by which the program knows a list of cells.
PLACE = [("x", "<i8"), ("y", "<i8")]


class Input(NamedTuple):
    word: str
    chunks: Iterable[bytes | memoryview] = ()  # for standard input


def input_of(what: object, folder: Path) -> Input:
    if isinstance(what, str):
        return Input(what)
    if isinstance(what, os.PathLike):
        path = os.fsdecode(what)
        return Input(os.path.join(os.curdir, path) if path == STANDARD_INPUT else path)
    if isinstance(what, Set):
        # No cells are a board of one dead cell.
        return Input(STANDARD_INPUT, [(str(set(_places_of(what))) if what else "[[0]]").encode()])
    if hasattr(what, "__array__"):
        return Input(STANDARD_INPUT, _chunks_of(_array_of(what)))
    return Input(STANDARD_INPUT, [_json_of(what, folder).encode()])


def input_of_frames(frames: Iterable[object]) -> Input:
    if isinstance(frames, (str, bytes, os.PathLike, Mapping, Set)):
        raise TypeError(f"animate takes frames, not a {type(frames).__name__}; give that to render")
    if not hasattr(frames, "__array__"):
        return Input(STANDARD_INPUT, _chunks_of_frames(iter(frames)))
    array = _array_of(frames)
    # Sent whole, an array gets a notice if its axes seem to be in another order. Narrow frames are sent one by one,
    # so that they are not taken for the rows of a picture in colour.
    if array.ndim == 3 and array.shape[-1] <= 4:
        return Input(STANDARD_INPUT, _chunks_of_frames(iter(array)))
    return Input(STANDARD_INPUT, _chunks_of_frames(iter([array])) if array.ndim == 2 else _chunks_of(array))


def flags_of(keys: Mapping[str, object], folder: Path) -> list[str]:
    """Each value is joined to its flag, so that it may begin with a dash. None is as if the key were left out."""
    flags = []
    for key, value in keys.items():
        if value is None:
            continue
        text = value if isinstance(value, str) else _json_of(value, folder)
        # A flag takes a path or a word without JSON's quotes.
        is_quoted = not isinstance(value, str) and text.startswith('"')
        flags.append(f"--{key.replace('_', '-')}={json.loads(text) if is_quoted else text}")
    return flags


def _places_of(cells: Iterable[Any]) -> list[tuple[int, int]]:
    try:
        return [(operator.index(x), operator.index(y)) for x, y in cells]
    except (TypeError, ValueError) as problem:
        raise Error("a set of cells holds pairs of whole numbers, as in {(1, 0), (2, 1)}") from problem


def _array_of(board: object) -> NDArray[Any]:
    """A masked value becomes NaN, which shows as it does in imshow."""
    import numpy as np
    array = np.asanyarray(board)
    masks = sys.modules.get("numpy.ma")
    if masks and masks.is_masked(array):
        array = masks.filled(array.astype(float), np.nan)
    if array.dtype.hasobject:
        raise Error("a board holds numbers, in rows of one length; convert it with np.array(board, dtype=float)")
    return np.asarray(array)


def _chunks_of(array: NDArray[Any]) -> Iterator[bytes | memoryview]:
    """An array that is not in C's order is copied one frame at a time."""
    import numpy as np
    header = io.BytesIO()
    # Older versions of NumPy have no types for this module.
    npy: Any = np.lib.format
    npy.write_array_header_1_0(header, {"descr": npy.dtype_to_descr(array.dtype), "fortran_order": False,
                                        "shape": array.shape})
    yield header.getvalue()
    parts: Iterable[Any] = [array] if array.flags.c_contiguous or array.ndim < 3 else iter(array)
    for part in parts:
        yield np.ascontiguousarray(part).reshape(-1).view(np.uint8).data


def _chunks_of_frames(frames: Iterator[object]) -> Iterator[bytes | memoryview]:
    """A board gets an axis of time and one of channels, which say that it is a frame whatever its size."""
    import numpy as np
    is_empty = True
    for frame in frames:
        is_empty = False
        if isinstance(frame, Set):
            yield from _chunks_of(np.array(_places_of(frame), PLACE))
            continue
        board = _array_of(frame)
        if board.ndim not in (2, 3):
            raise Error(f"a frame is a 2-D board or a set of (x, y), and this one has the shape {board.shape}")
        yield from _chunks_of(board[None, ..., None] if board.ndim == 2 else board[None])
    if is_empty:
        raise Error("there are no frames; was the iterable used up before?")


def _json_of(value: object, folder: Path) -> str:
    """An array of frames goes into a file in the folder, and its path stands in its place."""
    def plain(other: Any) -> object:
        if isinstance(other, os.PathLike):
            return os.fsdecode(other)
        if isinstance(other, Mapping):
            return dict(other)
        if isinstance(other, Set):
            return sorted(other)
        if isinstance(other, range):
            return list(other)
        if not hasattr(other, "__array__"):
            raise TypeError(f"a config cannot hold a {type(other).__name__}")
        array = _array_of(other)
        if array.ndim < 3:
            return array.tolist()
        with tempfile.NamedTemporaryFile(dir=folder, suffix=".npy", delete=False) as file:
            file.writelines(_chunks_of(array))
        return file.name

    return json.dumps(value, default=plain, ensure_ascii=False)
