"""A search as on a blackboard: the map, the algorithm with a line marked, and the queue."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from bfskit.plots.layout import PAGE_WIDTH, AnyScene, Box, Layout, ScenePlace
from bfskit.plots.lettering import FROM_X, FilledPath, letters, rectangle
from bfskit.plots.ruler import RuledMap
from bfskit.plots.scene import Scene
from bfskit.plots.style import MARKED

BOARD_ZOOM = 1.6  # sharp on a projector; smaller windows scale it down
CODE_BACKGROUND = "#f1f2f4"

# In pixels:
MARGIN = 10
MAP_LEFT = 40  # from the margin, for the y coordinates
MAP_TOP = 28
WIDEST_MAP = 360
TALLEST_MAP_ALONE = 245
TALLEST_MAP_OF_TWO = 175
LARGEST_CELL = 64
CODE_INDENT = 8
LARGEST_CODE = 17.5
TILE_GAP = 5


class CodeLine(IntEnum):
    """The lines of the algorithm, from the top."""

    START = 0
    LOOP = 1
    TAKE = 2
    ARRIVE = 3
    LOOK = 4
    ADD = 5
    GIVE_UP = 6


@dataclass(frozen=True, eq=False, kw_only=True)
class Step(Scene):
    """One moment of a search. `marked` holds the waiting cells, the oldest first."""

    line: CodeLine
    kind: str  # "queue" or "stack"


def algorithm(kind: str) -> dict[CodeLine, str]:
    """The search in words, with a "queue" or with a "stack"."""
    next_out = "at the front" if kind == "queue" else "on top"
    last_in = "at the back" if kind == "queue" else "on top"
    return {
        CodeLine.START: f"number the start 0, and put it in the {kind}",
        CodeLine.LOOP: f"while the {kind} is not empty:",
        CodeLine.TAKE: f"    take out the cell {next_out}",
        CodeLine.ARRIVE: "    if it is the goal: stop",
        CodeLine.LOOK: "    for each neighbor with no number:",
        CodeLine.ADD: f"        number it 1 more; put it {last_in}",
        CodeLine.GIVE_UP: "there is no route",
    }


def fits_board(scenes: Sequence[AnyScene]) -> bool:
    """A board shows a step of one search, or of two side by side."""
    return len(scenes) <= 2 and all(isinstance(scene, Step) for scene in scenes)


def lay_out_board(steps: Sequence[AnyScene]) -> Layout:
    """One search has its code beside the map. Two each have half the width, and the code below."""
    if len(steps) == 1:
        place = ScenePlace(
            picture=_map_box(steps[0], MARGIN, TALLEST_MAP_ALONE),
            code=Box(left=425, top=MAP_TOP, width=400, height=TALLEST_MAP_ALONE),
            tiles=Box(left=MARGIN, top=312, width=PAGE_WIDTH - 2 * MARGIN, height=96),
        )
        return Layout([place], PAGE_WIDTH, height=410)

    half = PAGE_WIDTH // 2
    places = []
    for step, left in zip(steps, [MARGIN, half + MARGIN]):
        place = ScenePlace(
            picture=_map_box(step, left, TALLEST_MAP_OF_TWO),
            tiles=Box(left, top=244, width=half - 2 * MARGIN, height=68),
            code=Box(left, top=318, width=half - 2 * MARGIN, height=136),
        )
        places.append(place)
    return Layout(places, PAGE_WIDTH, height=460)


class Board(RuledMap):
    """A map with the algorithm and the waiting cells in its margins."""

    def _margin_shapes(self, scene: Scene) -> list[FilledPath]:
        shapes = super()._margin_shapes(scene)
        if isinstance(scene, Step) and self.place.code and self.place.tiles:
            shapes += _code(scene, self.place.code)
            shapes += _waiting_cells(scene, self.place.tiles)
        return shapes


def _map_box(step: AnyScene, left: int, tallest: int) -> Box:
    columns, rows = step.size
    cell = min(LARGEST_CELL, WIDEST_MAP / columns, tallest / rows)
    return Box(left + MAP_LEFT, MAP_TOP, round(cell * columns), round(cell * rows))


def _code(step: Step, box: Box) -> list[FilledPath]:
    line_height = box.height / len(CodeLine)
    size = min(LARGEST_CODE, 0.76 * line_height)
    highlight = rectangle(box.left, box.top + step.line * line_height, box.width, line_height)
    shapes = [FilledPath(rectangle(*box), CODE_BACKGROUND), FilledPath(highlight, MARKED)]
    for line, text in algorithm(step.kind).items():
        y = box.top + (line + 0.5) * line_height
        shapes.append(FilledPath(letters(text, box.left + CODE_INDENT, y, size, FROM_X)))
    return shapes


def _waiting_cells(step: Step, box: Box) -> list[FilledPath]:
    """A heading, and under it a tile for each waiting cell, as far as there is room."""
    cells = list(step.marked)
    if step.kind == "stack":
        cells.reverse()
    heading = f"The {step.kind}, next out first" if cells else f"The {step.kind} is empty"
    heading_y = box.top + 0.126 * box.height
    heading_size = 0.19 * box.height
    shapes = [FilledPath(letters(heading, box.left, heading_y, heading_size, FROM_X))]

    top = box.top + 0.28 * box.height
    height = 0.72 * box.height
    pitch = 0.9 * box.height  # from one tile to the next
    width = pitch - TILE_GAP
    room = int(box.width // pitch)
    shown = cells if len(cells) <= room else cells[: room - 1]  # the last place counts the rest
    for position, cell in enumerate(shown):
        left = box.left + position * pitch
        middle = left + width / 2
        number = letters(f"{step.distance_at(cell):g}", middle, top + 0.33 * height, 0.48 * height)
        name = letters(str(cell), middle, top + 0.77 * height, 0.27 * height)
        tile = rectangle(left, top, width, height)
        shapes += [FilledPath(tile, MARKED), FilledPath(number), FilledPath(name)]

    hidden = len(cells) - len(shown)
    if hidden:
        middle = box.left + (len(shown) + 0.5) * pitch
        shapes.append(FilledPath(letters(f"+{hidden}", middle, top + height / 2, 0.4 * height)))
    return shapes
