"""A stored map. The state is a cell, and its neighbors are the open cells beside it."""

from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridlib.errors import as_cell, as_cells, quote, unexpected, whole_number
from gridlib.limits import MAX_GRID_CELLS
from gridlib.reading.maps import read_grid, read_symbols
from gridlib.reading.text import Loadable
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
        self._symbols: NDArray[np.str_] | None = None
        self._last_flood: tuple[object, NDArray[np.int32]] | None = None

    @classmethod
    def parse(cls, text: str | bytes, walls: str | None = None) -> Self:
        """Read rows of "." and "#", or rows of any symbols if `walls` says which are walls."""
        rows, skipped = read_grid(text) if walls is None else read_symbols(text)
        symbols = np.array(rows).view("U1").reshape(len(rows), -1)
        grid = cls(_holds(symbols, "#" if walls is None else walls))
        grid._symbols = None if walls is None else symbols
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

    @property
    def symbols(self) -> NDArray[np.str_]:
        """Each cell's symbol, indexed [y, x]."""
        return np.where(self.walls, "#", ".") if self._symbols is None else self._symbols

    def find(self, symbols: str) -> list[Cell]:
        """The cells that hold any of `symbols`, in reading order."""
        return [(x, y) for y, x in np.argwhere(_holds(self.symbols, symbols)).tolist()]

    def is_open(self, cell: Cell) -> bool:
        x, y = cell
        return 0 <= x < self.width and 0 <= y < self.height and not self.walls[y, x]

    def neighbors(self, cell: Cell) -> list[Cell]:
        """The open cells one step away. Nobody walks out of a wall, so a wall has none."""
        return list(filter(self.is_open, adjacent(cell))) if self.is_open(cell) else []

    def distances(self, start: Cell | list[Cell]) -> Distances:
        """Steps from the nearest start to each cell, as [y, x], masked where not reached."""
        steps = self._flood(start)[1:-1, 1:-1]
        return np.ma.masked_array(steps, mask=steps < 0, copy=True)

    def route(self, start: Cell | list[Cell], goal: Cell) -> list[Cell] | None:
        """A shortest route with both its ends, or None if there is no route."""
        steps, goal = self._flood(start), as_cell(goal, "goal")
        return walk_downhill(steps, goal) if self.is_open(goal) else None

    def _flood(self, start: Cell | list[Cell]) -> NDArray[np.int32]:
        # A picture asks for the distances and then the route, and one search serves both.
        starts = set(filter(self.is_open, as_cells(start, "start")))
        question = (starts, self.walls.tobytes())
        if self._last_flood is None or self._last_flood[0] != question:
            self._last_flood = question, flood(self.walls, starts)
        return self._last_flood[1]

    def __getitem__(self, cell: Cell) -> str:
        x, y = as_cell(cell)
        if (x, y) not in self:
            raise IndexError(f"{x},{y} is outside the {self.width}×{self.height} grid")
        return ".#"[int(self.walls[y, x])] if self._symbols is None else str(self._symbols[y, x])

    def __iter__(self) -> Iterator[Cell]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def __contains__(self, cell: Cell) -> bool:
        x, y = as_cell(cell)
        return 0 <= x < self.width and 0 <= y < self.height

    def __eq__(self, other: object) -> bool:
        has_same_walls = isinstance(other, Grid) and np.array_equal(self.walls, other.walls)
        return has_same_walls and str(self) == str(other)

    def __str__(self) -> str:
        return "\n".join("".join(row) for row in self.symbols.tolist())

    def __repr__(self) -> str:
        return f"<Grid {self.width}×{self.height}, {self.walls.sum()} walls>"


def _holds(table: NDArray[np.str_], symbols: str) -> NDArray[np.bool_]:
    if not isinstance(symbols, str):
        raise unexpected(f"{quote(symbols)} as the symbols", 'one string, such as "#" or "09"')
    return np.isin(table, list(symbols))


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
