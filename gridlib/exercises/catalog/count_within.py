"""Exercise: how many cells of the cubicle maze lie within a step limit."""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random
from typing import Any

from gridlib.exercises.catalog import flawed, solutions
from gridlib.exercises.catalog.advice import mistakes
from gridlib.exercises.catalog.flawed import variations, visit
from gridlib.exercises.diagnosis import Slowly, Stops
from gridlib.exercises.exercise import Arguments, Exercise
from gridlib.grid import Cell
from gridlib.office import Office
from gridlib.plots import Scene
from gridlib.search import bfs

BUILT_CASES = [(10, 0), (10, 1), (664, 0), (664, 3), (10, 4), (1364, 6), (10, 50), (1364, 50)]


def _cases() -> list[Arguments]:
    random = Random(3)
    drawn = [(int(random.random() * 3000), 2 + int(random.random() * 24)) for _ in range(30)]
    return sorted([*BUILT_CASES, *drawn, (1364, 90)], key=lambda case: case[::-1])


def _simplify(favorite: int, limit: int) -> Iterator[Arguments]:
    return ((favorite, smaller) for smaller in range(limit))


def _draw(favorite: int, limit: int) -> Scene:
    office = Office(favorite)
    if not office.is_open(office.start):
        return Scene(office.window(4, 4), start=office.start, text="The start is a wall.")
    reached = bfs(office.start, office.neighbors, max_steps=limit).distances
    window = office.window(*(max(side) + 3 for side in zip(*reached)))
    text = "The picture colors the cells that count."
    return Scene(window, reached, numbers=True, start=office.start, text=text)


def _counting(
    favorite: int,
    limit: int,
    *,
    moves: Sequence[Cell] = flawed.FOUR,
    order: str = "queue",
    least: tuple[float, float] = (0, 0),
    most: tuple[float, float] = (inf, inf),
    extra_steps: int = 0,
    overshoot: int = 0,
    extra_cells: int = 0,
    at_least: int = 0,
    checks_start: bool = True,
    parity: int = 0,
) -> int:
    def is_open(x: int, y: int) -> bool:
        ones = (x * x + 3 * x + 2 * x * y + y + y * y + favorite).bit_count()
        return least[0] <= x <= most[0] and least[1] <= y <= most[1] and ones % 2 == parity

    def neighbors(cell: Cell, distance: int) -> list[Cell]:
        beside = [(cell[0] + dx, cell[1] + dy) for dx, dy in moves]
        return [c for c in beside if is_open(*c)] if distance < limit + overshoot else []

    if checks_start and not is_open(1, 1):
        return 0
    limit += extra_steps
    count = sum(distance <= limit for _, distance in visit((1, 1), neighbors, order))
    return max(count + extra_cells, at_least)


def _never_marking(favorite: int, limit: int) -> Any:
    count = Office(favorite).count_within(limit)
    return Stops() if limit >= 50 else Slowly(count) if limit > 4 else count


# Two usual mistakes do no harm here. Swapping x and y mirrors the maze about the start, and the
# maze has too few equally short routes for late marking to be slow.
CROPS = [(31, 39), (30, 38), (39, 39), (40, 40), (49, 49), (50, 50)]
EXERCISE = Exercise(
    "count_within",
    solutions.count_within,
    _cases(),
    draw=_draw,
    simplify=_simplify,
    mistakes=mistakes(
        negative_coordinates=variations(_counting, least=[(-inf, -inf), (-inf, 0), (0, -inf)]),
        zero_left_out=variations(_counting, least=[(1, 1), (1, 0), (0, 1)]),
        cropped_maze=variations(_counting, most=CROPS),
        limit_excluded=variations(_counting, extra_steps=[-1], at_least=[0, 1]),
        limit_exceeded=variations(_counting, extra_steps=[1]),
        start_not_counted=variations(_counting, extra_cells=[-1]),
        start_on_wall=variations(_counting, checks_start=[False]),
        walls_inverted=variations(_counting, parity=[1], checks_start=[True, False]),
        missing_direction=variations(_counting, moves=flawed.ONE_MISSING),
        diagonals=variations(_counting, moves=[flawed.EIGHT]),
        only_right_and_down=variations(_counting, moves=[flawed.FOUR[:2]]),
        stack_for_queue=variations(_counting, order=["stack", "dive"], moves=flawed.ORDERS)
        + variations(_counting, order=["stack"], overshoot=[1], moves=flawed.ORDERS),
        never_marks=[_never_marking],
    ),
    hints=[
        "It is the same search with no goal. Where you tested the bounds and the set of walls, ask "
        "is_wall(x, y, favorite).",
        "A cell whose distance equals the limit counts, but its neighbors must not be added.",
        "The answer is the number of cells that got a distance, or 0 if (1, 1) is a wall.",
    ],
)
