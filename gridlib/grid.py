"""A stored map. The state is a cell, and its neighbors are the open cells beside it."""

from collections.abc import Iterable
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridlib.errors import as_cell, quote, unexpected, whole_number
from gridlib.limits import MAX_GRID_CELLS
from gridlib.reading.lines import tidy_lines
from gridlib.reading.maps import read_grid
from gridlib.reading.text import Loadable, decode
from gridlib.tuned.flood import flood, walk_downhill

Cell = tuple[int, int]
Distances = np.ma.MaskedArray[tuple[int, ...], np.dtype[np.int32]]


def adjacent(cell: Cell) -> list[Cell]:
    """The four cells right of, below, left of and above `cell`."""
    x, y = cell
    return [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]


def check_area(width: int, height: int) -> None:
    if whole_number(width, "width", 1) * whole_number(height, "height", 1) > MAX_GRID_CELLS:
        raise unexpected(f"a {width}×{height} grid", f"at most the limit, {MAX_GRID_CELLS:,} cells")


class Grid(Loadable):
    """A rectangle of walls and open cells. Cells are (x, y); only arrays are [y, x].

    >>> Grid.parse('''.#.
    ...               ...''').route((0, 0), (2, 0))
    [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
    """

    def __init__(self, walls: ArrayLike) -> None:
        self.walls = _as_walls(walls)
        self.height: int = self.walls.shape[0]
        self.width: int = self.walls.shape[1]
        check_area(self.width, self.height)
        self._last_flood: tuple[object, NDArray[np.int32]] | None = None

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """Read rows of "." for open cells and "#" for walls."""
        rows, skipped = read_grid(tidy_lines(decode(text)))
        grid = cls(np.array(rows, dtype="S").view("S1").reshape(len(rows), -1) == b"#")
        grid.skipped = skipped
        return grid

    @classmethod
    def from_walls(cls, walls: Iterable[Cell], width: int, height: int) -> Self:
        """A grid that is open everywhere but on the given cells."""
        check_area(width, height)
        array = np.zeros((height, width), dtype=bool)
        for x, y in map(as_cell, walls):
            if not (0 <= x < width and 0 <= y < height):
                raise unexpected(f"a wall at {x},{y}", f"a cell of the {width}×{height} grid")
            array[y, x] = True
        return cls(array)

    def is_open(self, cell: Cell) -> bool:
        x, y = cell
        return 0 <= x < self.width and 0 <= y < self.height and not self.walls[y, x]

    def neighbors(self, cell: Cell) -> list[Cell]:
        """The open cells one step away. Nobody walks out of a wall, so a wall has none."""
        return list(filter(self.is_open, adjacent(cell))) if self.is_open(cell) else []

    def distances(self, start: Cell) -> Distances:
        """Steps from `start` to every cell, indexed [y, x] and masked where not reached."""
        steps = self._flood(start)[1:-1, 1:-1]
        return np.ma.masked_array(steps, mask=steps < 0, copy=True)

    def route(self, start: Cell, goal: Cell) -> list[Cell] | None:
        """A shortest route with both its ends, or None if there is no route."""
        steps, goal = self._flood(start), as_cell(goal, "goal")
        return walk_downhill(steps, goal) if self.is_open(goal) else None

    def _flood(self, start: Cell) -> NDArray[np.int32]:
        # A picture asks for the distances and then the route, and one search serves both.
        start = as_cell(start, "start")
        question = (start, self.walls.tobytes())
        if self._last_flood is None or self._last_flood[0] != question:
            self._last_flood = question, flood(self.walls, [start] if self.is_open(start) else [])
        return self._last_flood[1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and np.array_equal(self.walls, other.walls)

    def __str__(self) -> str:
        return "\n".join("".join(row) for row in np.where(self.walls, "#", "."))

    def __repr__(self) -> str:
        return f"<Grid {self.width}×{self.height}, {self.walls.sum()} walls>"


def _as_walls(rows: ArrayLike) -> NDArray[np.bool_]:
    expected = 'equal lists of booleans or of "." and "#" (for text or cells: parse, from_walls)'
    try:
        table = np.array(rows)
    except ValueError:
        raise unexpected("rows of different lengths", expected) from None
    if table.ndim == 2 and table.dtype == bool:
        return table
    symbols = set(table.ravel().tolist()) if table.ndim == 2 else {None}
    if symbols <= {".", "#"}:
        return np.asarray(table == "#")
    if len(symbols - {0}) <= 1 and all(isinstance(symbol, Real) for symbol in symbols):
        return table.astype(bool)
    raise unexpected(quote(rows), expected)
