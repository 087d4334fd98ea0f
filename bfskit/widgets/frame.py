"""One picture with its words, ready to be sent to the browser."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bfskit.plots.canvas import AnyScene, Canvas, Pixels, to_png
from bfskit.widgets.buffers import Buffers, Json
from bfskit.widgets.hover import HoverMap, hover_maps, invitation


class Tile(NamedTuple):
    """A part of a picture, as the content of an image file."""

    left: int
    top: int
    image: bytes


def one_png(pixels: Pixels) -> list[Tile]:
    return [Tile(0, 0, to_png(pixels))]


@dataclass(frozen=True)
class Frame:
    """`Frame` in browser/frame.js reads its JSON. One with an `error` has no picture."""

    scenes: Sequence[AnyScene] = ()
    pixels: Pixels | None = None
    maps: Sequence[HoverMap] = ()
    text: str = ""
    error: str = ""
    position: int = 0  # of the slider, if there is one
    value: str = ""  # as the slider's readout shows it

    def as_json(
        self,
        buffers: Buffers,
        cut_up: Callable[[Pixels], list[Tile]] = one_png,
        *,
        has_kernel: bool = True,
    ) -> Json:
        height, width = (0, 0) if self.pixels is None else self.pixels.shape[:2]
        tiles = [] if self.pixels is None else cut_up(self.pixels)
        return {
            "position": self.position,
            "value": self.value,
            "text": self.text,
            "error": self.error,
            "invitation": invitation(self.maps, has_kernel=has_kernel),
            "width": width,
            "height": height,
            "tiles": [
                {"left": tile.left, "top": tile.top, "image": buffers.add(tile.image)}
                for tile in tiles
            ],
            "maps": [shown.as_json(buffers) for shown in self.maps],
        }


def draw_frame(canvas: Canvas, scenes: Sequence[AnyScene]) -> Frame:
    pixels = canvas.draw(scenes).copy()
    return Frame(scenes, pixels, hover_maps(scenes, canvas.map_areas()), caption(scenes))


def caption(scenes: Sequence[AnyScene]) -> str:
    """The scenes' texts. If there are several, each is headed by its scene's title."""
    worded = [scene for scene in scenes if scene.text]
    texts = []
    for scene in worded:
        needs_title = scene.title and len(worded) > 1
        texts.append(f"{scene.title}: {scene.text}" if needs_title else scene.text)
    return "\n".join(texts)
