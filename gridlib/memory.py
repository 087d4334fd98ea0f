"""Falling bytes: a square grid in which each byte that lands becomes a wall."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gridlib.errors import as_cell, unexpected, whole_number
from gridlib.grid import Cell, Grid
from gridlib.limits import MAX_MEMORY_SIZE, MAX_UPDATES
from gridlib.reading.loadable import Loadable
from gridlib.reading.pairs import read_pairs
from gridlib.tuned import falling
from gridlib.tuned.lengths import route_lengths


class Memory(Loadable):
    """The bytes in landing order. The walk goes from the top left to the bottom right.

    >>> memory = Memory([(0, 2), (1, 1), (2, 0)], size=3)
    >>> memory.steps_after(2), memory.blocking_byte()
    (4, (2, 0))
    """

    def __init__(self, cells: Iterable[Cell], size: int) -> None:
        self.size = whole_number(size, "size", least=1, most=MAX_MEMORY_SIZE)
        self.cells = tuple(as_cell(cell) for cell in cells)
        self.start: Cell = (0, 0)
        self.exit: Cell = (self.size - 1, self.size - 1)
        for x, y in self.cells:
            if not (0 <= x < size and 0 <= y < size):
                raise unexpected(f"a byte at {x},{y}", f"a cell of the {size}×{size} grid")

    @classmethod
    def parse(cls, text: str | bytes, *, size: int | None = None) -> Self:
        """Read one x,y per line. The size defaults to the largest coordinate + 1."""
        if size is not None:
            size = whole_number(size, "size", least=1, most=MAX_MEMORY_SIZE)
        cells, skipped = read_pairs(text, size)
        if size is None:
            size = 1 + max(max(cell) for cell in cells)
        memory = cls(cells, size)
        memory.skipped = skipped
        return memory

    @property
    def usual_count(self) -> int:
        """The byte count of part 1: 12 at the example's size, else 1024, or all if fewer."""
        count = 12 if self.size == 7 else 1024
        return min(count, len(self.cells))

    def grid_after(self, count: int) -> Grid:
        """The walls once `count` bytes have landed."""
        if whole_number(count, "byte count") > len(self.cells):
            expected = f"at most {len(self.cells)}, which is all the bytes that the input holds"
            raise unexpected(f"a byte count of {count}", expected)
        return Grid(self._landing_counts <= count)

    def steps_after(self, count: int) -> int | None:
        """Part 1: the fewest steps to the exit once `count` bytes have landed."""
        distances = self.grid_after(count).distances(self.start)
        steps = distances[-1, -1]  # the exit is the last cell of the last row
        return None if steps is np.ma.masked else int(steps)

    def steps_by_count(self, *, max_updates: int = MAX_UPDATES) -> list[int | None]:
        """`steps_after(count)` for every count, from no bytes to all of them."""
        return route_lengths(self._landing_counts, len(self.cells), max_updates)

    def blocking_count(self) -> int | None:
        """The smallest byte count that leaves no route, or None if there always is one."""
        return falling.blocking_count(self._landing_counts, len(self.cells))

    def blocking_byte(self) -> Cell | None:
        """Part 2: the byte that cuts the last route."""
        count = self.blocking_count()
        return None if count is None else self.cells[count - 1]

    @cached_property
    def _landing_counts(self) -> NDArray[np.int32]:
        """For each [y, x], the byte count at which that cell becomes a wall."""
        return falling.landing_counts(self.cells, self.size)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Memory) and (self.size, self.cells) == (other.size, other.cells)

    def __repr__(self) -> str:
        return f"<Memory {self.size}×{self.size}, {len(self.cells)} bytes>"
