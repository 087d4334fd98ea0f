"""What the exercises share: their tables in exercises.toml, and ways to read a map."""

import tomllib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random

from bfskit.checker.knowledge import Pattern, Trait, World
from bfskit.checker.outcome import Arguments, Function
from bfskit.checker.values import Value, equal
from gridlib.grid import Cell, Grid, adjacent
from gridlib.search import bfs

WAYS = {(1, 0): "right", (0, 1): "down", (-1, 0): "left", (0, -1): "up", (0, 0): "wait"}
ONCE_EACH = (
    "Breadth-first search goes on from each state just once. Does yours go over the same ones "
    "again and again, in sweep after sweep or for each new route?"
)
START_IS_GOAL = Trait(
    "in which the start is the goal",
    lambda trial: trial.expected == 0,
    "Is the start itself ever tested for the goal, and what is handed back then?",
    "start_is_goal",
)
COUNTS_CELLS = Pattern(
    "its answer is 1 too high",
    lambda trial: equal(trial.answer, trial.expected + 1),
    "Do you count cells, not steps? The start is at distance 0.",
    "counts_cells",
)


@dataclass(frozen=True)
class Table:
    """One entry of exercises.toml."""

    name: str
    hints: Sequence[str]
    random: int = 0
    maps: Sequence[str] = ()
    formulas: Sequence[Sequence[Value]] = ()

    @property
    def rows(self) -> list[list[str]]:
        """The rows of each map."""
        return [text.split() for text in self.maps]

    def cases(
        self,
        built: Iterable[Arguments],
        random_case: Callable[[Random], Arguments],
        size: Function = lambda *case: len(repr(case)),
    ) -> list[Arguments]:
        """The built cases and the random ones, the least in `size` first."""
        random = Random(self.name)
        drawn = [random_case(random) for _ in range(self.random)]
        return sorted([*built, *drawn], key=lambda case: size(*case))


@cache
def tables() -> dict[str, Table]:
    entries = tomllib.loads(files(__package__).joinpath("exercises.toml").read_text("utf-8"))
    return {name: Table(name, **entry) for name, entry in entries.items()}


def grid_of(rows: Sequence[str]) -> Grid:
    return Grid.parse("\n".join(rows), walls="#")


def symbols_of(rows: Sequence[str]) -> dict[Cell, str]:
    """Each cell's symbol, in reading order."""
    return {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}


def cells_with(rows: Sequence[str], symbols: str) -> list[Cell]:
    return [cell for cell, symbol in symbols_of(rows).items() if symbol in symbols]


def scattered(random: Random, width: int, height: int, symbols: str, filling: str) -> list[str]:
    """Rows that hold each of `symbols` once, and elsewhere any of `filling`."""
    cells = [*symbols, *random.choices(filling, k=width * height - len(symbols))]
    random.shuffle(cells)
    return ["".join(cells[y::height]) for y in range(height)]


def gap(start: Cell, goal: Cell) -> int:
    """The steps between two cells where there are no walls."""
    return abs(start[0] - goal[0]) + abs(start[1] - goal[1])


def is_detour(steps: int | None, start: Cell, goal: Cell) -> bool:
    """Whether the steps are well above what a look at the two ends would suggest."""
    return steps is not None and steps > gap(start, goal) + 2


def flaw_on(grid: Grid, cell: Cell) -> str:
    """Why nobody may stand on the cell, or nothing if one may."""
    if cell not in grid:
        return "is off the map"
    return "" if grid.is_open(cell) else "is a wall"


def grid_world(grid: Grid, start: Cell, goal: Cell) -> World:
    return World(
        bfs(start, grid.neighbors).distances,
        adjacent,
        route=grid.route(start, goal),
        flaw=lambda route: flaw_on(grid, route[-1]),
        is_goal=lambda cell: cell == goal,
    )
