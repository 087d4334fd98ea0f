"""The lines and markers on a map, each in a size that suits the size of the cells."""

from collections.abc import Collection
from dataclasses import replace
from itertools import cycle
from math import sqrt
from typing import NamedTuple

import numpy as np

from bfskit.plots import style
from bfskit.plots.arguments import AnyState, Floats
from bfskit.plots.cells import NO_CELLS, Window, cell_array
from bfskit.plots.legend import LegendEntry
from bfskit.plots.looks import DASHED, DOTTED, SOLID, LineLook, LineStyle, MarkerLook
from bfskit.plots.scene import Scene
from gridlib.grid import Cell
from gridlib.valley import WINDS

ROUTE_STYLES: list[tuple[str, LineStyle]] = [
    (style.ROUTE, SOLID),
    ("black", DOTTED),
    ("#3d2fff", DASHED),
    ("#8a4b00", DOTTED),
    ("#006b6b", DASHED),
    ("black", SOLID),
]
THIN_ROUTE = LineLook("white", 0.9, edge=style.ROUTE, edge_width=0.9)
BORDER = LineLook(style.CELL_BORDER, 0.5)
BEAD = MarkerLook("o", 8, fill="white", rim=style.ROUTE, rim_width=1.5)
# These are as the legend shows them, whatever the size of the cells.
OUTLINE = MarkerLook("s", 8, rim=style.MARKED, rim_width=2, halo=style.WALL)
DOT = MarkerLook("s", 7, fill=style.MARKED, rim=style.WALL, rim_width=1)
START = MarkerLook("o", 8, fill=style.TRAIL, rim="black", rim_width=1.3, is_clipped=False)
GOAL = replace(START, shape="*", size=12)  # a star looks smaller than a circle of its size
FOCUS = MarkerLook("D", 8, rim=style.ROUTE, rim_width=2.5, halo="white", is_clipped=False)
BLIZZARD = MarkerLook(">", 6, fill=style.BLIZZARD)

PEN_UP = (np.nan, np.nan)  # breaks a line in two

# The least side of a cell, in pixels, that has room for each of these:
FENCED_CELL = 4
OUTLINED_CELL = 22
BOLD_ROUTE_CELL = 22 / style.POINTS_PER_PIXEL

# In points:
WIDEST_FENCE = 2
WIDEST_OUTLINE = 3
BOLD_ROUTE_WIDTH = 3
ROUTE_WIDTH = 1.9
ROUTE_EDGE_WIDTH = 1.4
LARGEST_DOT = 10
SMALL_DOT = 7  # a smaller one has a thin rim
THIN_RIM = 0.5
BOLD_RIM = 1.5
ALL_DOTS = 22  # a few dots are enlarged until together they cover a square of about this side
LEAST_END = 10  # the start's circle
LEAST_END_BESIDE_TEXT = 7
LEAST_FOCUS = 9

# In cells:
CORNER_SHIFT = 0.32  # keeps the start and the goal clear of a cell's text
DOWNWIND_SHIFT = 0.25  # lets all the blizzards that share a cell show


class MapMark(NamedTuple):
    """A line through `spots`, or a marker on each of them."""

    spots: Floats
    look: LineLook | MarkerLook
    entry: LegendEntry | None = None


class Marking:
    """Works out the marks of a scene whose cells are so many pixels wide."""

    def __init__(self, scene: Scene, cell_pixels: float, cells_with_text: Collection[Cell]) -> None:
        self._scene = scene
        self._cell_pixels = cell_pixels
        self._side = cell_pixels * style.POINTS_PER_PIXEL
        self._is_roomy = cell_pixels >= style.ROOMY_CELL
        self._cells_with_text = cells_with_text

    def marks(self) -> dict[str, MapMark]:
        """All the marks, from back to front."""
        return {
            "borders": self._borders(),
            "fences": self._fences(),
            **self._blizzards(),
            "marked": self._marked(),
            **self._routes(),
            "beads": self._beads(),
            "start": self._end("start", START),
            "goal": self._end("goal", GOAL),
            "focus": self._focus(),
        }

    def _borders(self) -> MapMark:
        """The lines between the cells."""
        if not self._is_roomy:
            return MapMark(NO_CELLS, BORDER)
        xs, ys = cell_edges(self._scene.view)
        spots = []
        for x in xs[1:-1]:
            spots += [(x, ys[0]), (x, ys[-1]), PEN_UP]
        for y in ys[1:-1]:
            spots += [(xs[0], y), (xs[-1], y), PEN_UP]
        return MapMark(np.reshape(spots, (-1, 2)), BORDER)

    def _fences(self) -> MapMark:
        """The sides where two regions meet."""
        regions = self._scene.regions
        look = LineLook(style.WALL, min(WIDEST_FENCE, self._side / 10))
        if self._cell_pixels < FENCED_CELL:
            return MapMark(NO_CELLS, look)
        spots = []
        for (x, y), (next_x, next_y) in adjacent_pairs(regions):
            if regions[x, y] != regions[next_x, next_y]:
                # From the lower right corner of the one to the upper left corner of the other.
                spots += [(x + 0.5, y + 0.5), (next_x - 0.5, next_y - 0.5), PEN_UP]
        return MapMark(np.reshape(spots, (-1, 2)), look)

    def _blizzards(self) -> dict[str, MapMark]:
        view = self._scene.view
        shift = DOWNWIND_SHIFT if self._is_roomy else 0
        size = self._side * (0.4 if self._is_roomy else 0.75)
        marks = {}
        for arrow, is_there in self._scene.blizzards.items():
            rows, columns = np.nonzero(np.asarray(is_there)[view.slices])
            dx, dy = WINDS[arrow]
            xs = columns + view.left + shift * dx
            ys = rows + view.top + shift * dy
            look = replace(BLIZZARD, shape=arrow, size=size)
            if self._scene.is_colored and self._is_roomy:  # blue alone is lost on dark colors
                look = replace(look, rim="white", rim_width=1)
            marks[arrow] = MapMark(np.column_stack([xs, ys]), look, _entry("blizzard", BLIZZARD))
        return marks

    def _marked(self) -> MapMark:
        """Outlines or dots over other colors. On a bare map, the cells themselves are filled."""
        scene = self._scene
        spots = scene.cells["marked"] if scene.is_colored else NO_CELLS
        if self._cells_with_text or self._cell_pixels >= OUTLINED_CELL:
            symbol = OUTLINE
            width = min(WIDEST_OUTLINE, self._side / 9)
            size = self._side - 1.5 * width
        else:
            symbol = DOT
            enlarged = min(LARGEST_DOT, ALL_DOTS / sqrt(len(spots) + 1))
            size = max(0.66 * self._side, enlarged)
            width = BOLD_RIM if size >= SMALL_DOT else THIN_RIM
            if scene.regions:  # on some of their colors, it is the rim that shows
                width = max(width, DOT.rim_width)
        look = replace(symbol, size=size, rim_width=width)
        return MapMark(spots, look, _entry(scene.marked_label, symbol))

    def _routes(self) -> dict[str, MapMark]:
        scene = self._scene
        routes = list(scene.routes.items())
        # A route of None keeps the first style, so that the others do not change as a slider moves.
        if scene.route is None or len(scene.route) > 0:
            routes.insert(0, ("route", scene.route))
        marks = {}
        for number, ((name, route), look) in enumerate(zip(routes, cycle(self._route_looks()))):
            spots = cell_array(route or (), "routes", must_be_whole=False)
            entry = _entry(str(name), look) if len(spots) > 1 else None
            marks[f"route {number}"] = MapMark(spots, look, entry)
        return marks

    def _route_looks(self) -> list[LineLook]:
        if self._scene.has_heat and not self._is_roomy and not self._scene.routes:
            return [THIN_ROUTE]  # it leaves the colors in sight
        width = BOLD_ROUTE_WIDTH if self._cell_pixels > BOLD_ROUTE_CELL else ROUTE_WIDTH
        return [
            LineLook(color, width, dashes, edge="white", edge_width=ROUTE_EDGE_WIDTH)
            for color, dashes in ROUTE_STYLES
        ]

    def _beads(self) -> MapMark:
        """A white disk wherever the route would strike through a cell's text."""
        spots = [(x, y) for x, y in self._scene.route or () if (x, y) in self._cells_with_text]
        look = replace(BEAD, size=0.6 * self._side)
        return MapMark(np.reshape(spots, (-1, 2)), look)

    def _end(self, argument: str, symbol: MarkerLook) -> MapMark:
        """The start or the goal."""
        spots = self._scene.view.select(self._scene.cells[argument])
        if self._cells_with_text:
            spots = spots - CORNER_SHIFT
            size = max(LEAST_END_BESIDE_TEXT, 0.26 * self._side)
        else:
            size = max(LEAST_END, self._side / 2.5)
        look = replace(symbol, size=size * symbol.size / START.size)
        return MapMark(spots, look, _entry(argument, symbol))

    def _focus(self) -> MapMark:
        spots = self._scene.view.select(self._scene.cells["focus"])
        size = max(LEAST_FOCUS, 0.62 * self._side)
        return MapMark(spots, replace(FOCUS, size=size), _entry(self._scene.focus_label, FOCUS))


def _entry(name: str, symbol: LineLook | MarkerLook) -> LegendEntry | None:
    """A mark with no name is left out of the legend."""
    return LegendEntry(name, symbol) if name else None


def cell_edges(view: Window) -> tuple[list[float], list[float]]:
    """The x of each upright side of the cells, and the y of each level one."""
    xs = [view.left + column - 0.5 for column in range(view.width + 1)]
    ys = [view.top + row - 0.5 for row in range(view.height + 1)]
    return xs, ys


def adjacent_pairs(cells: Collection[AnyState]) -> list[tuple[Cell, Cell]]:
    """Each of `cells` with the one to its right and the one below it, if those are among them."""
    pairs = []
    for x, y in cells:
        for neighbor in [(x + 1, y), (x, y + 1)]:
            if neighbor in cells:
                pairs.append(((x, y), neighbor))
    return pairs
