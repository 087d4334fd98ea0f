"""A search as on a blackboard: the map, the algorithm with a line marked, and the queue."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from importlib.resources import files
from typing import Any

from matplotlib.axes import Axes
from matplotlib.path import Path

from bfskit.plots import style
from bfskit.plots.canvas import Canvas
from bfskit.plots.layout import PAGE_WIDTH, Box, Place
from bfskit.plots.lettering import letters, rectangle
from bfskit.plots.map_plot import fill_with, shapes_on
from bfskit.plots.overlay import Overlay
from bfskit.plots.ruler import RuledMap
from bfskit.plots.scene import Scene

CodeLine = IntEnum("CodeLine", "START LOOP TAKE ARRIVE LOOK ADD GIVE_UP", start=0)
ALGORITHM = tomllib.loads(files("bfskit.plots").joinpath("algorithm.toml").read_text("utf-8"))


@dataclass(frozen=True, eq=False, kw_only=True)
class Step(Scene):
    """One moment of a search. `marked` holds the waiting cells, the oldest first."""

    line: CodeLine
    kind: str  # "queue" or "stack"


class BoardCanvas(Canvas):
    zoom = 1.6  # sharp on a projector; smaller windows scale it down

    def _lay_out(self, scenes: Sequence[Any]) -> tuple[list[Place], int, int]:
        _, _, width, height = scenes[0].view
        cell = min(64, 360 / width, (245 if len(scenes) == 1 else 175) / height)
        size = round(cell * width), round(cell * height)
        columns = range(len(scenes))
        self._is_alone = len(scenes) == 1
        places = [Place(Box(50 + column * PAGE_WIDTH // 2, 28, *size)) for column in columns]
        return places, PAGE_WIDTH, 410 if self._is_alone else 460

    def _plot(self, scene: Any, place: Place) -> Any:
        left = place.picture.left - 40
        if self._is_alone:
            code, tiles = Box(425, 28, 400, 245), Box(left, 312, 810, 96)
        else:
            code, tiles = Box(left, 318, 395, 136), Box(left, 244, 395, 68)
        return Board(self._axes(place.picture), self._pad(code), self._pad(tiles), scene)

    def _pad(self, box: Box) -> Axes:
        """Bare axes that count pixels from the top left."""
        ax = self._axes(box)
        ax.set(xlim=(0, box.width), ylim=(box.height, 0))
        ax.set_axis_off()
        return ax


class Board(RuledMap):
    def __init__(self, ax: Axes, code_ax: Axes, tiles_ax: Axes, scene: Step) -> None:
        super().__init__(ax, None, scene)
        self.code, self.tiles = shapes_on(code_ax), shapes_on(tiles_ax)
        self.extras += [self.code, self.tiles]

    def update(self, overlay: Overlay) -> None:
        super().update(overlay)
        for shapes, parts in (self.code, _code), (self.tiles, _tiles):
            fill_with(shapes, [*parts(overlay.scene, *abs(shapes.axes.viewLim.size))])


def _code(step: Any, width: float, height: float) -> Iterator[tuple[Path, str]]:
    pitch = height / len(CodeLine)
    yield rectangle(0, 0, width, height), "#f1f2f4"
    yield rectangle(0, step.line * pitch, width, pitch), style.MARKED
    for number, line in enumerate(ALGORITHM[step.kind]):
        yield _words(line, 8, (number + 0.5) * pitch, min(17.5, 0.76 * pitch), align=0)


def _tiles(step: Any, width: float, height: float) -> Iterator[tuple[Path, str]]:
    cells = list(step.marked)[:: 1 if step.kind == "queue" else -1]
    side, top, pitch = height * 0.72, height * 0.28, height * 0.9
    shown = cells if len(cells) <= width // pitch else cells[: int(width // pitch) - 1]
    heading = f"The {step.kind}, next out first" if cells else f"The {step.kind} is empty"
    yield _words(heading, 0, top * 0.45, top * 0.68, align=0)
    for place, (x, y) in enumerate(shown):
        middle = place * pitch + (pitch - 5) / 2
        yield rectangle(place * pitch, top, pitch - 5, side), style.MARKED
        yield _words(f"{step.distance_at((x, y)):g}", middle, top + side * 0.33, side * 0.48)
        yield _words(f"({x}, {y})", middle, top + side * 0.77, side * 0.27)
    if more := len(cells) - len(shown):
        yield _words(f"+{more}", (len(shown) + 0.5) * pitch, top + side / 2, side * 0.4)


def _words(text: str, x: float, y: float, size: float, align: float = 0.5) -> tuple[Path, str]:
    return letters(text, x, y, size, align=align, y_down=True), "black"
