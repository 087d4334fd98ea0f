"""Exercises on the cubicle maze: its formula, and how many cells lie within a step limit."""

from collections.abc import Collection, Sequence
from itertools import product

from bfskit.checker.finding import Note
from bfskit.checker.knowledge import OUTSIDE, Knowledge, World, fails
from bfskit.checker.outcome import Trial
from bfskit.exercises.catalog.building import WORDS, exercise, grid_world, maps, rule
from bfskit.exercises.catalog.solutions import count_within, is_wall
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid
from gridlib.office import Office
from gridlib.search import bfs


def _working(trial: Trial, numbers: Collection[int]) -> Note:
    """The first step of the working whose result the function never had."""
    x, y, favorite = trial.case
    number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    key = "negative_cell" if min(x, y) < 0 else "wrong_count" if number in numbers else "formula"
    facts = {"number": number, "bits": f"{number:b}", "ones": number.bit_count()}
    return WORDS.note(key, cell=(x, y), what="a wall" if trial.expected else "open", **facts)


def _reached(favorite: int, limit: int) -> tuple[Grid, dict[Cell, int]]:
    office = Office(favorite)
    reached = bfs(office.start, office.neighbors, max_steps=limit).distances
    return office.window(*(max(side) + 3 for side in zip(*reached))), reached


def _draw(favorite: int, limit: int) -> Scene:
    if is_wall(1, 1, favorite):
        return Scene(_reached(favorite, limit)[0], start=(1, 1), text="The start is a wall.")
    text = "The picture colors the cells that count."
    return Scene(*_reached(favorite, limit), numbers=True, start=(1, 1), text=text)


def _world(favorite: int, limit: int) -> World:
    window, reached = _reached(favorite, limit)

    def flaw(route: Sequence[Cell]) -> str:
        if is_wall(*route[-1], favorite):
            return OUTSIDE if min(route[-1]) < 0 else "is a wall"
        return "" if route[-1] in reached else f"cannot be reached within the limit of {limit}"

    return grid_world(window, (1, 1), None, distances=reached, flaw=flaw, counts=True)


def _is_telling(favorite: int, limit: int) -> bool:
    """Whether a wall keeps the search from some open cell that is near enough."""
    near = [(x, y) for x in range(limit + 2) for y in range(limit + 2 - abs(x - 1))]
    return 2 < count_within(favorite, limit) < sum(not is_wall(*cell, favorite) for cell in near)


_WALL_RULES = [
    rule("walls_inverted", lambda t: min(t.case) >= 0, lambda t: t.answer is (not t.expected)),
    rule("negative_cell", fails, lambda trial: min(trial.case) < 0),
]
_RULES = [rule("start_on_wall", lambda trial: trial.expected == 0)]
IS_WALL = exercise(
    "is_wall",
    product([3, 0, 1, 2, 7, 45, -1, -4], [4, 0, 1, 2, 60, -1, -2], [10, 1364]),
    lambda random: (random.randint(-3, 60), random.randint(-3, 60), random.randrange(3000)),
    size=lambda *case: min(case) < 0,
    tidy=bool,
    knowledge=Knowledge(_WALL_RULES, witness=_working, is_warm_up=True),
)
COUNT_WITHIN = exercise(
    "count_within",
    [(int(favorite), int(limit)) for favorite, limit in maps("count_within")],
    lambda random: (random.randrange(3000), random.randint(2, 25)),
    size=lambda favorite, limit: (limit, favorite),
    draw=_draw,
    simplify=lambda favorite, limit: [(favorite, smaller) for smaller in range(limit)],
    telling=_is_telling,
    knowledge=Knowledge(_RULES, {-1: WORDS["start_not_counted"]}, world=_world),
)
