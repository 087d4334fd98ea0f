"""Exercises on the cubicle maze: its formula, and how many cells lie within a step limit."""

import ast
from collections.abc import Iterator
from itertools import product
from random import Random

from bfskit.checker.exercise import Exercise
from bfskit.checker.finding import Finding
from bfskit.checker.knowledge import Growth, Knowledge, Pattern, Route, Trait, World
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.observing.probes import Sighting
from bfskit.checker.outcome import Arguments
from bfskit.checker.values import counted, equal
from bfskit.exercises.catalog import building, solutions
from bfskit.exercises.catalog.mistakes import office as mistakes
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid, adjacent
from gridlib.office import Office
from gridlib.search import bfs

ROOMY_FAVORITE = 2570  # its maze goes on for a long way from the start
GROWING_LIMITS = (12, 24, 40, 64)


def is_wall() -> Exercise:
    table = building.tables()["is_wall"]
    built = product([3, 0, 1, 2, 7, 45, -1, -4], [4, 0, 1, 2, 60, -1, -2], [10, 1364])
    return Exercise(
        "is_wall",
        solutions.is_wall,
        table.cases(built, _random_cell, size=lambda x, y, favorite: x < 0 or y < 0),
        hints=table.hints,
        mistakes=mistakes.of_is_wall(),
        tidy=bool,
        random_case=_random_cell,
        knowledge=Knowledge(
            traits=WALL_TRAITS,
            witness=_working,
            large_cases=_far_cells,
            is_warm_up=True,
        ),
    )


def count_within() -> Exercise:
    table = building.tables()["count_within"]
    built = [(int(favorite), int(limit)) for favorite, limit in table.rows]
    return Exercise(
        "count_within",
        solutions.count_within,
        table.cases(built, _random_limit, size=lambda favorite, limit: (limit, favorite)),
        hints=table.hints,
        mistakes=mistakes.of_count_within(),
        draw=_draw,
        simplify=_simplify,
        random_case=_random_limit,
        telling=_has_walls_in_the_way,
        knowledge=Knowledge(
            traits=COUNT_TRAITS,
            patterns=[START_NOT_COUNTED],
            world=_world,
            large_cases=lambda: [(ROOMY_FAVORITE, 200)],
            growth=Growth(_growing_cases, "cells", building.ONCE_EACH),
        ),
    )


def _random_cell(random: Random) -> Arguments:
    return random.randint(-3, 60), random.randint(-3, 60), random.randrange(3000)


def _random_limit(random: Random) -> Arguments:
    return random.randrange(3000), random.randint(2, 25)


def _far_cells() -> list[Arguments]:
    return list(product([300, 5000, 70_001], [299, 90_000], [1364, 1_000_003]))


def _growing_cases() -> dict[int, Arguments]:
    cases = [(ROOMY_FAVORITE, limit) for limit in GROWING_LIMITS]
    return {solutions.count_within(*case): case for case in cases}


def _simplify(favorite: int, limit: int) -> Iterator[Arguments]:
    for smaller in range(limit):
        yield favorite, smaller


def _has_walls_in_the_way(favorite: int, limit: int) -> bool:
    """Whether a wall keeps the search from some open cell that is near enough."""
    near = [(x, y) for x in range(limit + 2) for y in range(limit + 2 - abs(x - 1))]
    open_count = sum(not solutions.is_wall(x, y, favorite) for x, y in near)
    return 2 < solutions.count_within(favorite, limit) < open_count


def _reached(favorite: int, limit: int) -> dict[Cell, int]:
    office = Office(favorite)
    return bfs(office.start, office.neighbors, max_steps=limit).distances


def _window_round(favorite: int, cells: dict[Cell, int]) -> Grid:
    width, height = (max(coordinates) + 3 for coordinates in zip(*cells))
    return Office(favorite).window(width, height)


def _draw(favorite: int, limit: int) -> Scene:
    reached = _reached(favorite, limit)
    window = _window_round(favorite, reached)
    if solutions.is_wall(*Office.start, favorite):
        return Scene(window, start=Office.start, text="The start is a wall.")
    text = "The picture colors the cells that count."
    return Scene(window, reached, numbers=True, start=Office.start, text=text)


def _world(favorite: int, limit: int) -> World:
    reached = _reached(favorite, limit)

    def flaw(route: Route) -> str:
        x, y = route[-1]
        if x < 0 or y < 0:
            return "is off the map"
        if solutions.is_wall(x, y, favorite):
            return "is a wall"
        return "" if (x, y) in reached else f"cannot be reached within the limit of {limit}"

    return World(reached, adjacent, flaw=flaw, counts=True)


def _working(evidence: Evidence) -> Finding:
    """The first step of the working whose result the function never had."""
    x, y, favorite = evidence.trial.case
    if x < 0 or y < 0:
        return Finding(f"It calls {x, y} open, but a cell with a negative x or y is a wall.")
    number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    verdict = "a wall" if evidence.trial.expected else "open"
    bits = f"{number:b} in binary, which has {counted(number.bit_count(), 'one')}: {verdict}"
    about_bits = (
        "Does your code count the ones of the binary form, all of them, and test whether that "
        "count is odd?"
    )
    sums = [sighting for sighting in evidence.sightings if _is_arithmetic(sighting)]
    held = [value for step in evidence.recording.steps for value in step.variables.values()]
    results = [sighting.value for sighting in sums] + (held if number != favorite else [])
    if any(equal(value, number) for value in results):
        return Finding(
            f"For {x, y} your code has the right number, {number}. That is {bits}.", about_bits
        )
    observation = f"For {x, y} the formula gives {number}, or {bits}."
    longest = max(sums, key=lambda sighting: len(sighting.probe.code), default=None)
    if longest is None or "+" not in longest.probe.code:
        return Finding(observation, f"Does your formula give {number}? {about_bits}")
    question = "Compare your formula with the lesson's, term by term."
    if "^" in longest.probe.code:
        question = "In Python `^` is not a power. How is a square written?"
    return evidence.finding(
        f"{observation} Your `{longest.probe.code}` gives {longest.value}.",
        question,
        longest.probe.place,
    )


def _is_arithmetic(sighting: Sighting) -> bool:
    return isinstance(sighting.probe.node, ast.BinOp) and type(sighting.value) is int


START_NOT_COUNTED = Pattern(
    "its answer is 1 too low",
    lambda trial: equal(trial.answer, trial.expected - 1),
    "Is the start counted? It is 0 steps away.",
    "start_not_counted",
)
WALL_TRAITS = [
    Trait(
        "with a negative x or y",
        lambda trial: min(trial.case) < 0,
        "All those cells are walls, whatever the formula says. Where is that tested, for both?",
        "negative_coordinates",
    ),
]
COUNT_TRAITS = [
    Trait(
        "in which the start is a wall",
        lambda trial: trial.expected == 0,
        "Is the start tested for a wall before anything else is done?",
        "start_on_wall",
    ),
    Trait(
        "with a limit of 0",
        lambda trial: trial.case[1] == 0,
        "What does your code do when no step may be taken? The start still counts.",
    ),
]
