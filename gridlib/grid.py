"""A stored map. The state is a cell, and its neighbors are the open cells beside it."""

from collections.abc import Iterable, Iterator
from numbers import Real
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridlib.errors import as_cell, as_cells, check_symbols, quote, unexpected, whole_number
from gridlib.limits import MAX_GRID_CELLS
from gridlib.reading.loadable import Loadable
from gridlib.reading.maps import read_grid
from gridlib.reading.symbols import read_symbols
from gridlib.tuned.flood import flood, walk_downhill

Cell = tuple[int, int]
Distances = np.ma.MaskedArray[tuple[int, ...], np.dtype[np.int32]]


def adjacent(cell: Cell) -> list[Cell]:
    """The four cells right of, below, left of and above `cell`."""
    x, y = cell
    return [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]


def check_area(width: int, height: int) -> None:
    area = whole_number(width, "width", least=1) * whole_number(height, "height", least=1)
    if area > MAX_GRID_CELLS:
        raise unexpected(
            f"a grid of {width}×{height}", f"at most the limit, {MAX_GRID_CELLS:,} cells"
        )


class _Flood(NamedTuple):
    """A search that a grid remembers, with what it depends on."""

    starts: set[Cell]
    walls: bytes
    steps: NDArray[np.int32]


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
        self._symbols: NDArray[np.str_] | None = None  # None if they are only . and #
        self._last_flood: _Flood | None = None

    @classmethod
    def parse(cls, text: str | bytes, walls: str | None = None) -> Self:
        """Read rows of "." and "#", or rows of any symbols if `walls` says which are walls."""
        if walls is None:
            rows, skipped = read_grid(text)
            grid = cls(symbol_array(rows) == "#")
        else:
            rows, skipped = read_symbols(text, walls)
            symbols = symbol_array(rows)
            grid = cls(np.isin(symbols, list(walls)))
            grid._symbols = symbols
        grid.skipped = skipped
        return grid

    @classmethod
    def from_walls(cls, walls: Iterable[Cell], width: int, height: int) -> Self:
        """A grid that is open everywhere but on the given cells."""
        check_area(width, height)
        array = np.zeros((height, width), dtype=bool)
        for wall in walls:
            x, y = as_cell(wall)
            if not (0 <= x < width and 0 <= y < height):
                raise unexpected(f"a wall at {x},{y}", f"a cell of the {width}×{height} grid")
            array[y, x] = True
        return cls(array)

    @property
    def symbols(self) -> NDArray[np.str_]:
        """Each cell's symbol, indexed [y, x]."""
        if self._symbols is None:
            return np.where(self.walls, "#", ".")
        return self._symbols

    def find(self, symbols: str) -> list[Cell]:
        """The cells that hold any of `symbols`, in reading order."""
        check_symbols(symbols)
        matches = np.isin(self.symbols, list(symbols))
        return [(x, y) for y, x in np.argwhere(matches).tolist()]

    def is_open(self, cell: Cell) -> bool:
        x, y = cell
        return 0 <= x < self.width and 0 <= y < self.height and not self.walls[y, x]

    def neighbors(self, cell: Cell) -> list[Cell]:
        """The open cells one step away. Nobody walks out of a wall, so a wall has none."""
        if not self.is_open(cell):
            return []
        return [neighbor for neighbor in adjacent(cell) if self.is_open(neighbor)]

    def distances(self, start: Cell | list[Cell]) -> Distances:
        """Steps from the nearest start to each cell, as [y, x], masked where not reached."""
        steps = self._flood(start)[1:-1, 1:-1]  # without the border that `flood` adds
        return np.ma.masked_array(steps, mask=steps < 0, copy=True)

    def route(self, start: Cell | list[Cell], goal: Cell) -> list[Cell] | None:
        """A shortest route with both its ends, or None if there is no route."""
        steps = self._flood(start)
        goal = as_cell(goal, "goal")
        if not self.is_open(goal):
            return None
        return walk_downhill(steps, goal)

    def _flood(self, start: Cell | list[Cell]) -> NDArray[np.int32]:
        # A picture asks for the distances and then the route, and one search serves both.
        starts = {cell for cell in as_cells(start, "start") if self.is_open(cell)}
        walls = self.walls.tobytes()  # a caller may have changed them since
        last = self._last_flood
        if last is None or last.starts != starts or last.walls != walls:
            last = _Flood(starts, walls, flood(self.walls, starts))
            self._last_flood = last
        return last.steps

    def __getitem__(self, cell: Cell) -> str:
        x, y = as_cell(cell)
        if (x, y) not in self:
            raise IndexError(f"{x},{y} is outside the {self.width}×{self.height} grid")
        if self._symbols is None:
            return "#" if self.walls[y, x] else "."
        return str(self._symbols[y, x])

    def __iter__(self) -> Iterator[Cell]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def __contains__(self, cell: Cell) -> bool:
        x, y = as_cell(cell)
        return 0 <= x < self.width and 0 <= y < self.height

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return False
        return np.array_equal(self.walls, other.walls) and str(self) == str(other)

    def __str__(self) -> str:
        return "\n".join("".join(row) for row in self.symbols.tolist())

    def __repr__(self) -> str:
        return f"<Grid {self.width}×{self.height}, {self.walls.sum()} walls>"


def symbol_array(rows: tuple[str, ...]) -> NDArray[np.str_]:
    """Rows of equal length as a [y, x] array of single characters."""
    return np.array(rows).view("U1").reshape(len(rows), -1)


def _as_walls(rows: ArrayLike) -> NDArray[np.bool_]:
    """Take rows of booleans, of "." and "#", or of 0 and one other number."""
    expected = 'equal lists of booleans or of "." and "#" (for text or cells: parse, from_walls)'
    try:
        table = np.array(rows)
    except ValueError:
        raise unexpected("rows of different lengths", expected) from None
    if table.ndim != 2:
        raise unexpected(quote(rows), expected)
    if table.dtype == bool:
        return table

    symbols = set(table.ravel().tolist())
    if symbols <= {".", "#"}:
        return np.asarray(table == "#")
    are_numbers = all(isinstance(symbol, Real) for symbol in symbols)
    if are_numbers and len(symbols - {0}) <= 1:
        return table.astype(bool)
    raise unexpected(quote(rows), expected)
