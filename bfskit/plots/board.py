"""A search as on a blackboard: the map, the algorithm with a line marked, and the queue."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from importlib.resources import files
from typing import Any

from matplotlib.path import Path

from bfskit.plots.layout import PAGE_WIDTH, Box, Boxes
from bfskit.plots.lettering import letters, rectangle
from bfskit.plots.ruler import RuledMap
from bfskit.plots.scene import Scene
from bfskit.plots.style import MARKED

CodeLine = IntEnum("CodeLine", "START LOOP TAKE ARRIVE LOOK ADD GIVE_UP", start=0)
ALGORITHM = tomllib.loads(files("bfskit.plots").joinpath("algorithm.toml").read_text("utf-8"))


@dataclass(frozen=True, eq=False, kw_only=True)
class Step(Scene):
    """One moment of a search. `marked` holds the waiting cells, the oldest first."""

    line: CodeLine
    kind: str  # "queue" or "stack"


class Board(RuledMap):
    zoom = 1.6  # sharp on a projector; smaller windows scale it down

    @staticmethod
    def lay_out(steps: Sequence[Any]) -> tuple[list[Boxes], int, int]:
        (width, height), is_alone = steps[0].size, len(steps) == 1
        cell = min(64, 360 / width, (245 if is_alone else 175) / height)
        places = []
        for left in (10, 10 + PAGE_WIDTH // 2)[: len(steps)]:
            picture = Box(left + 40, 28, round(cell * width), round(cell * height))
            code = Box(425, 28, 400, 245) if is_alone else Box(left, 318, 395, 136)
            tiles = Box(left, 312, 810, 96) if is_alone else Box(left, 244, 395, 68)
            places.append({"picture": picture, "code": code, "tiles": tiles})
        return places, PAGE_WIDTH, 410 if is_alone else 460

    def _shapes(self, step: Step) -> list[tuple[Path, str]]:
        code, tiles = _code(step, *self.place["code"]), _tiles(step, *self.place["tiles"])
        return [*super()._shapes(step), *code, *tiles]


def _code(step: Step, left: int, top: int, width: int, height: int) -> Iterator[tuple[Path, str]]:
    pitch = height / len(CodeLine)
    yield rectangle(left, top, width, height), "#f1f2f4"
    yield rectangle(left, top + step.line * pitch, width, pitch), MARKED
    for n, line in enumerate(ALGORITHM[step.kind]):
        yield letters(line, left + 8, top + (n + 0.5) * pitch, min(17.5, 0.76 * pitch), 0), "black"


def _tiles(step: Step, left: int, top: int, width: int, height: int) -> Iterator[tuple[Path, str]]:
    cells = list(step.marked)[:: 1 if step.kind == "queue" else -1]
    side, y, pitch = height * 0.72, top + height * 0.28, height * 0.9
    shown = cells if len(cells) <= width // pitch else cells[: int(width // pitch) - 1]
    heading = f"The {step.kind}, next out first" if cells else f"The {step.kind} is empty"
    yield letters(heading, left, top + height * 0.126, height * 0.19, 0), "black"
    for n, cell in enumerate(shown):
        x = left + n * pitch + (pitch - 5) / 2
        yield rectangle(left + n * pitch, y, pitch - 5, side), MARKED
        yield letters(f"{step.distance_at(cell):g}", x, y + side * 0.33, side * 0.48), "black"
        yield letters(str(cell), x, y + side * 0.77, side * 0.27), "black"
    if more := len(cells) - len(shown):
        x = left + (len(shown) + 0.5) * pitch
        yield letters(f"+{more}", x, y + side / 2, side * 0.4), "black"
