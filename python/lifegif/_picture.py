"""What a call returns, and how a notebook shows it."""
from __future__ import annotations

import base64
import html
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Picture:
    """The file that lifegif wrote. `data` is empty where each frame went into a file of its own."""

    data: bytes = field(repr=False)
    frames: int
    size: tuple[int, int]  # width and height, in pixels
    media_type: str

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """Each viewer of notebooks takes one of these: the file by its own type, or a page that holds it."""
        kind = self.media_type.partition("/")[0]
        if not self.data:
            return {}
        if kind == "text":
            return {"text/plain": self.data.decode()}
        encoded = base64.b64encode(self.data).decode()
        address = html.escape(f"data:{self.media_type};base64,{encoded}")
        if kind == "video":
            return {"text/html": f'<video src="{address}" controls autoplay loop muted></video>'}
        bundle = {self.media_type: self.data.decode() if self.media_type.endswith("+xml") else encoded}
        if kind == "image":
            bundle["text/html"] = f'<img src="{address}" alt="A cellular automaton">'
        return bundle
