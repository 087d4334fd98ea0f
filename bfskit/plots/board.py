"""A search as on a blackboard: the map, the algorithm with a line marked, and the queue."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path

from bfskit.plots import style
from bfskit.plots.canvas import Canvas
from bfskit.plots.layout import PAGE_WIDTH, Box, Place
from bfskit.plots.lettering import letters, rectangle
from bfskit.plots.ruler import RuledMap
from bfskit.plots.scene import Scene

CodeLine = IntEnum("CodeLine", "START LOOP TAKE ARRIVE LOOK ADD GIVE_UP", start=0)
ALGORITHM = """\
number the start 0, and put it in the {kind}
while the {kind} is not empty:
    take out the cell {out}
    if it is the goal: stop
    for each neighbor with no number:
        number it 1 more; put it {into}
there is no route"""
WORDS = {
    "queue": {"out": "at the front", "into": "at the back"},
    "stack": {"out": "on top", "into": "on top"},
}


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
        self.code, self.tiles = (PathCollection([], linewidths=0) for _ in range(2))
        code_ax.add_collection(self.code, autolim=False)
        tiles_ax.add_collection(self.tiles, autolim=False)
        self.artists += [self.code, self.tiles]
        self._code_size = code_ax.get_xlim()[1], code_ax.get_ylim()[0]
        self._tiles_size = tiles_ax.get_xlim()[1], tiles_ax.get_ylim()[0]

    def update(self, scene: Scene) -> None:
        assert isinstance(scene, Step)
        super().update(scene)
        for shapes, parts in ((self.code, self._code(scene)), (self.tiles, self._tiles(scene))):
            shapes.set_paths([path for path, _ in parts])
            shapes.set_facecolor([color for _, color in parts])

    def _code(self, step: Step) -> list[tuple[Path, str]]:
        lines = ALGORITHM.format(kind=step.kind, **WORDS[step.kind]).split("\n")
        width, height = self._code_size
        pitch = height / len(lines)
        size = min(17.5, 0.76 * pitch)
        parts = [(rectangle(0, 0, width, height), "#f1f2f4")]
        parts += [(rectangle(0, step.line * pitch, width, pitch), style.MARKED)]
        for number, line in enumerate(lines):
            parts += [
                (letters(line, 8, (number + 0.5) * pitch, size, align=0, y_down=True), "black")
            ]
        return parts

    def _tiles(self, step: Step) -> list[tuple[Path, str]]:
        width, height = self._tiles_size
        side, steps = height * 0.72, step.distance_array()
        cells = list(step.marked)[:: 1 if step.kind == "queue" else -1]
        pitch = side * 1.25
        fit = int(width // pitch)
        shown = cells if len(cells) <= fit else cells[: fit - 1]
        heading = f"The {step.kind}, next out first" if cells else f"The {step.kind} is empty"
        top = height - side
        parts: list[tuple[Path, str]] = [
            (letters(heading, 0, top * 0.45, top * 0.68, align=0, y_down=True), "black")
        ]
        for place, (x, y) in enumerate(shown):
            parts += [(rectangle(place * pitch, top, pitch - 5, side), style.MARKED)]
            for text, depth, size in ((str(steps[y, x]), 0.33, 0.48), (f"({x}, {y})", 0.77, 0.27)):
                spot = place * pitch + (pitch - 5) / 2, top + side * depth
                parts += [(letters(text, *spot, side * size, y_down=True), "black")]
        if len(shown) < len(cells):
            more = f"+{len(cells) - len(shown)}"
            spot = (len(shown) + 0.5) * pitch, top + side / 2
            parts += [(letters(more, *spot, side * 0.4, y_down=True), "black")]
        return parts
