"""One search with switches for going wrong. The exercises build their known mistakes from it."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations, product
from math import inf
from typing import Any, TypeVar

from gridlib.exercises.diagnosis import Slowly, Stops
from gridlib.exercises.exercise import Function
from gridlib.grid import Cell

State = TypeVar("State", bound=Hashable)
# How far a walk may stray past the left, top, right and bottom edges.
Slack = tuple[float, float, float, float]

FOUR = ((1, 0), (0, 1), (-1, 0), (0, -1))
EIGHT = (*FOUR, (1, 1), (1, -1), (-1, 1), (-1, -1))
ONE_MISSING = list(combinations(FOUR, 3))
ORDERS = list(permutations(FOUR))  # with a stack, the order of the moves changes the answer
OFF_BY_ONE = [
    *((0, 0, n, m) for n, m in [(1, 1), (1, 0), (0, 1), (-1, -1), (-1, 0), (0, -1)]),
    *((n, m, 0, 0) for n, m in [(1, 1), (-1, -1), (-1, 0), (0, -1)]),
]
UNBOUNDED = [(inf, inf, inf, inf), (inf, inf, 0, 0), (0, 0, inf, inf)]
NOT_NONE = [-1, 0, False, inf]


def variations(attempt: Function, **choices: Iterable[Any]) -> list[Function]:
    """`attempt` with every combination of the given settings."""
    return [partial(attempt, **dict(zip(choices, values))) for values in product(*choices.values())]


def visit(
    start: State, neighbors: Callable[[State, int], Iterable[State]], order: str = "queue"
) -> Iterator[tuple[State, int]]:
    """States and distances as they are taken out. "dive" is a stack that marks on the way out."""
    waiting, seen = deque([(start, 0)]), set() if order == "dive" else {start}
    while waiting:
        state, distance = waiting.popleft() if order == "queue" else waiting.pop()
        if order == "dive":
            if state in seen:
                continue
            seen.add(state)
        yield state, distance
        for neighbor in neighbors(state, distance):
            if neighbor not in seen:
                waiting.append((neighbor, distance + 1))
                if order != "dive":
                    seen.add(neighbor)


def open_beside(
    cell: Cell,
    walls: set[Cell],
    width: int,
    height: int,
    moves: Sequence[Cell] = FOUR,
    slack: Slack = (0, 0, 0, 0),
) -> list[Cell]:
    left, top, right, bottom = slack
    return [
        (x, y)
        for x, y in ((cell[0] + dx, cell[1] + dy) for dx, dy in moves)
        if -left <= x < width + right and -top <= y < height + bottom and (x, y) not in walls
    ]


def steps_on_grid(
    walls: set[Cell],
    width: int,
    height: int,
    start: Cell,
    goal: Cell,
    *,
    moves: Sequence[Cell] = FOUR,
    order: str = "queue",
    slack: Slack = (0, 0, 0, 0),
    checks_start: bool = True,
    counts_visits_from: int | None = None,
) -> int | Slowly | Stops | None:
    def neighbors(cell: Cell, _: int) -> list[Cell]:
        return open_beside(cell, walls, width, height, moves, slack)

    if checks_start and start in walls:
        return None
    for visits, (cell, distance) in enumerate(visit(start, neighbors, order)):
        if cell == goal:
            return distance if counts_visits_from is None else visits + counts_visits_from
        if inf in slack and visits > 8 * (width + height + 2) ** 2:
            return Slowly(None) if goal in walls else Stops()  # some test the goal beforehand
    return None
