"""The blizzard basin: the obstacles move, so the state is a cell and a time."""

from math import lcm
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gridlib.crossing import Crossing
from gridlib.errors import whole_number
from gridlib.grid import Cell, Grid, adjacent, symbol_array
from gridlib.limits import MAX_TRIPS
from gridlib.reading.loadable import Loadable
from gridlib.reading.maps import read_valley
from gridlib.tuned.weather import Weather

WINDS = {">": (1, 0), "v": (0, 1), "<": (-1, 0), "^": (0, -1)}


class Valley(Loadable):
    """A walled map of blizzards. Cells count the wall, so the interior starts at (1, 1).

    >>> Valley.parse('''#.###
    ...                 #.<.#
    ...                 ###.#''').cross().arrivals
    [7]
    """

    def __init__(self, text: str | bytes) -> None:
        self.rows, self.skipped = read_valley(text)
        self.width = len(self.rows[0]) - 2  # of the interior, where the blizzards wrap
        self.height = len(self.rows) - 2
        self.period = lcm(self.width, self.height)
        self.entrance: Cell = (self.rows[0].index("."), 0)
        self.exit: Cell = (self.rows[-1].index("."), self.height + 1)
        self._symbols = symbol_array(self.rows)

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        return cls(text)

    def is_open(self, cell: Cell, time: int) -> bool:
        """Whether the walker may stand on `cell` at minute `time`."""
        x, y = cell
        if not (1 <= x <= self.width and 1 <= y <= self.height):
            return (x, y) in (self.entrance, self.exit)
        # A blizzard is here now exactly when the map shows it `time` cells upwind.
        for arrow, (dx, dy) in WINDS.items():
            # The remainder wraps within the interior, which starts at 1 and not at 0.
            upwind_x = (x - 1 - dx * time) % self.width + 1
            upwind_y = (y - 1 - dy * time) % self.height + 1
            if self.rows[upwind_y][upwind_x] == arrow:
                return False
        return True

    def neighbors(self, state: tuple[Cell, int]) -> list[tuple[Cell, int]]:
        """The states a minute later. Time wraps at the period, so the states are finite."""
        cell, time = state
        later = (time + 1) % self.period
        moves = [*adjacent(cell), cell]  # the last is to wait
        return [(move, later) for move in moves if self.is_open(move, later)]

    def cross(self, trips: int = 1, *, max_minutes: int | None = None) -> Crossing:
        """Go there, back, there and so on, ending each trip as early as possible."""
        trips = whole_number(trips, "number of trips", least=1, most=MAX_TRIPS)
        if max_minutes is not None:
            max_minutes = whole_number(max_minutes, "max_minutes", least=1)
        return Crossing(Weather(self._symbols), self.entrance, self.exit, trips, max_minutes)

    @property
    def grid(self) -> Grid:
        """The walls alone, for drawing."""
        return Grid(self._symbols == "#")

    def blizzards(self, time: int) -> dict[str, NDArray[np.bool_]]:
        """For each arrow, a [y, x] array that is True where such a blizzard is at `time`."""
        interior = self._symbols[1:-1, 1:-1]
        positions = {}
        for arrow, (dx, dy) in WINDS.items():
            blown = np.roll(interior == arrow, shift=(dy * time, dx * time), axis=(0, 1))
            positions[arrow] = np.pad(blown, 1)  # put the wall back round it
        return positions

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Valley) and self.rows == other.rows

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        return f"<Valley {self.width}×{self.height}, period {self.period}>"
