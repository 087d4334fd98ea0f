"""The cubicle maze: a formula says which cells are open, so no map is ever stored."""

from dataclasses import dataclass, field
from os.path import exists
from typing import Self

from gridlib.errors import FilePath, as_cell, whole_number
from gridlib.grid import Cell, Grid, adjacent, check_area
from gridlib.limits import MAX_STATES
from gridlib.reading.favorite import read_favorite
from gridlib.reading.loadable import Loadable
from gridlib.search import bfs


@dataclass
class Office(Loadable):
    """The endless maze that a favorite number makes.

    >>> Office(10).steps_to((7, 4))
    11
    """

    favorite: int
    goal: Cell = field(default=(31, 39), kw_only=True)
    start = (1, 1)

    def __post_init__(self) -> None:
        self.favorite = whole_number(self.favorite, "favorite number")
        self.goal = as_cell(self.goal, "goal")

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """Read the number. A line such as `goal: 7,4` replaces the usual goal."""
        favorite, goal, skipped = read_favorite(text)
        office = cls(favorite, goal=goal or cls.goal)
        office.skipped = skipped
        return office

    @classmethod
    def load(cls, path: FilePath | int, **options: int | str | None) -> Self:
        """Read a file, or take the favorite number itself."""
        if isinstance(path, int):
            return cls(path)
        if str(path).isdecimal() and not exists(str(path)):
            return cls.parse(str(path))
        return super().load(path, **options)

    def is_open(self, cell: Cell) -> bool:
        x, y = int(cell[0]), int(cell[1])  # numpy's integers would overflow
        number = x * x + 3 * x + 2 * x * y + y + y * y + self.favorite
        return x >= 0 and y >= 0 and number.bit_count() % 2 == 0

    def neighbors(self, cell: Cell) -> list[Cell]:
        """The open cells one step away. Nobody walks out of a wall, so a wall has none."""
        if not self.is_open(cell):
            return []
        return [neighbor for neighbor in adjacent(cell) if self.is_open(neighbor)]

    def steps_to(self, goal: Cell, *, max_states: int = MAX_STATES) -> int | None:
        """Part 1: the fewest steps from the start to `goal`, or None if there is no route."""
        goal = as_cell(goal, "goal")
        if not self.is_open(goal):
            return None
        search = bfs(
            self.start, self.neighbors, is_goal=lambda cell: cell == goal, max_states=max_states
        )
        return search.steps

    def count_within(self, limit: int, *, max_states: int = MAX_STATES) -> int:
        """Part 2: how many cells are at most `limit` steps away, the start included."""
        limit = whole_number(limit, "step limit")
        if not self.is_open(self.start):
            return 0
        search = bfs(self.start, self.neighbors, max_steps=limit, max_states=max_states)
        return len(search.distances)

    def window(self, width: int, height: int) -> Grid:
        """The maze's top left corner, for drawing. Routes can leave it, so search the office."""
        check_area(width, height)
        return Grid([[not self.is_open((x, y)) for x in range(width)] for y in range(height)])
