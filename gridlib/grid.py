"""A stored map. The state is a cell, and its neighbors are the open cells beside it."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from gridlib.errors import FilePath, unexpected, whole_number
from gridlib.limits import MAX_GRID_CELLS
from gridlib.reading.maps import read_grid
from gridlib.reading.text import FromText, load_puzzle
from gridlib.tuned.flood import distance_field, shortest_route

Cell = tuple[int, int]
Distances = np.ma.MaskedArray[tuple[int, ...], np.dtype[np.int32]]


def adjacent(cell: Cell) -> list[Cell]:
    """The four cells right of, below, left of and above `cell`."""
    x, y = cell
    return [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]


def check_area(width: int, height: int) -> None:
    if whole_number(width, "width", 1) * whole_number(height, "height", 1) > MAX_GRID_CELLS:
        raise unexpected(f"a {width}×{height} grid", f"at most the limit, {MAX_GRID_CELLS:,} cells")


class Grid(FromText):
    """A rectangle of walls and open cells. Cells are (x, y); only arrays are [y, x].

    >>> Grid.parse('''.#.
    ...               ...''').route((0, 0), (2, 0))
    [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
    """

    def __init__(self, walls: ArrayLike) -> None:
        self.walls = np.array(walls, dtype=bool)
        if self.walls.ndim != 2:
            raise unexpected("walls that are not a table", "rows of booleans (for text, use parse)")
        self.height: int = self.walls.shape[0]
        self.width: int = self.walls.shape[1]
        check_area(self.width, self.height)

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """Read rows of "." for open cells and "#" for walls."""
        rows, skipped = read_grid(text)
        symbols = np.frombuffer("".join(rows).encode(), dtype="S1")
        grid = cls(symbols.reshape(len(rows), -1) == b"#")
        grid.skipped = skipped
        return grid

    @classmethod
    def load(cls, path: FilePath) -> Self:
        return load_puzzle(path, cls.parse)

    @classmethod
    def from_walls(cls, walls: Iterable[Cell], width: int, height: int) -> Self:
        """A grid that is open everywhere but on the given cells."""
        check_area(width, height)
        array = np.zeros((height, width), dtype=bool)
        for x, y in walls:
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
        if not self.is_open(start):
            return np.ma.masked_array(np.full(self.walls.shape, -1, np.int32), mask=True)
        field = distance_field(self.walls, start)
        return np.ma.masked_array(field, mask=field < 0)

    def route(self, start: Cell, goal: Cell) -> list[Cell] | None:
        """A shortest route with both its ends, or None if there is no route."""
        if not (self.is_open(start) and self.is_open(goal)):
            return None
        return shortest_route(self.walls, start, goal)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and np.array_equal(self.walls, other.walls)

    def __str__(self) -> str:
        return "\n".join("".join(row) for row in np.where(self.walls, "#", "."))

    def __repr__(self) -> str:
        return f"<Grid {self.width}×{self.height}, {self.walls.sum()} walls>"
