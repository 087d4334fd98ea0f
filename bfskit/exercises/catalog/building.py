"""Make an exercise of its solution, its table in exercises.toml and its random cases."""

import inspect
import tomllib
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any

from bfskit.checker.exercise import Exercise, Mistake
from bfskit.checker.finding import Phrasebook
from bfskit.checker.knowledge import OUTSIDE, Rule, World, fails
from bfskit.checker.outcome import Arguments, Function
from bfskit.exercises.catalog import solutions
from gridlib.grid import Cell, Grid, adjacent
from gridlib.search import bfs

TABLES, MISTAKES = (
    tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))
    for name in ("exercises", "mistakes")
)
WORDS = Phrasebook(__package__)
COUNTS_CELLS: Any = {1: WORDS["counts_cells"]}
START_IS_GOAL = Rule(WORDS.note("start_is_goal"), lambda trial: trial.expected == 0)
WAYS = {(1, 0): "right", (0, 1): "down", (-1, 0): "left", (0, -1): "up", (0, 0): "wait"}


@cache
def _changed_solutions(changes: tuple[tuple[str, str], ...]) -> dict[str, Any]:
    source, namespace = inspect.getsource(solutions), dict[str, Any]()
    for old, new in changes:
        source = source.replace(old, new)
    exec(compile(source, __file__, "exec"), namespace)
    return namespace


def imitation(name: str, changes: dict[str, str]) -> Function:
    """A solution with changes to its text. It is compiled only if it is called."""
    return lambda *case: _changed_solutions(tuple(changes.items()))[name](*case)


def exercise(
    name: str,
    built: Iterable[Arguments],
    random_case: Callable[[Random], Arguments],
    size: Function = lambda *case: len(repr(case)),
    **more: Any,
) -> Exercise:
    """Its cases are the `built` ones and some random ones, the least in `size` first."""
    table, random, mistakes = TABLES[name], Random(name), []
    for key in table.get("mistakes", []):
        alike = [MISTAKES[each] for each in [key, *MISTAKES[key].get("like", [])]]
        ways = [table.get("base", {}) | way for each in alike for way in each.get("ways", [])]
        attempts = [imitation(name, way) for way in ways]
        mistakes.append(Mistake(alike[0].get("name", key), alike[0]["advice"], attempts))
    drawn = [random_case(random) for _ in range(table.get("random", 0))]
    cases = sorted([*built, *drawn], key=lambda case: size(*case))
    more |= {"hints": table["hints"], "mistakes": mistakes, "random_case": random_case}
    return Exercise(name, getattr(solutions, name), cases, **more)


def maps(name: str) -> list[list[str]]:
    return [text.split() for text in TABLES[name]["maps"]]


def grid_of(rows: Sequence[str], walls: str = "#") -> Grid:
    return Grid.parse("\n".join(rows), walls=walls)


def rule(key: str, concerns: Function, holds: Function = fails) -> Rule:
    return Rule(WORDS.note(key), concerns, holds)


def is_detour(steps: int | None, start: Cell, goal: Cell) -> bool:
    """Whether the steps are more than a look at the two ends would suggest."""
    return (steps or 0) > abs(start[0] - goal[0]) + abs(start[1] - goal[1]) + 2


def flaw_on(grid: Grid, cell: Cell) -> str:
    return "" if grid.is_open(cell) else "is a wall" if cell in grid else OUTSIDE


def grid_world(grid: Grid, start: Cell, goal: Cell | None, **more: Any) -> World:
    more.setdefault("distances", bfs(start, grid.neighbors).distances)
    more.setdefault("route", goal and grid.route(start, goal))
    more.setdefault("flaw", lambda route: flaw_on(grid, route[-1]))
    return World(moves=adjacent, is_goal=lambda cell: cell == goal, **more)
