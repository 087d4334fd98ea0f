"""Exercise: how many cells of the cubicle maze lie within a step limit."""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random

from bfskit.checker.exercise import Exercise
from bfskit.checker.knowledge import Knowledge, Rule, World
from bfskit.checker.running.outcome import Arguments, Trial
from bfskit.exercises.catalog import grids, solutions
from bfskit.exercises.catalog.grids import below, imitation
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid
from gridlib.office import Office
from gridlib.search import bfs

BUILT_CASES = [(10, 0), (10, 1), (664, 0), (664, 3), (10, 4), (1364, 6), (10, 50), (1364, 50)]


def _cases() -> list[Arguments]:
    random = Random(3)
    drawn = [(below(random, 3000), 2 + below(random, 24)) for _ in range(90)]
    return sorted([*BUILT_CASES, *drawn, (1364, 90)], key=lambda case: case[::-1])


def _simplify(favorite: int, limit: int) -> Iterator[Arguments]:
    return ((favorite, smaller) for smaller in range(limit))


def _reached(favorite: int, limit: int) -> tuple[Grid, dict[Cell, int]]:
    office = Office(favorite)
    reached = bfs(office.start, office.neighbors, max_steps=limit).distances
    return office.window(*(max(side) + 3 for side in zip(*reached))), reached


def _draw(favorite: int, limit: int) -> Scene:
    window, reached = _reached(favorite, limit)
    if not window.is_open(Office.start):
        return Scene(window, start=Office.start, text="The start is a wall.")
    text = "The picture colors the cells that count."
    return Scene(window, reached, numbers=True, start=Office.start, text=text)


def _world(favorite: int, limit: int) -> World | None:
    window, reached = _reached(favorite, limit)

    def flaw(cell: Cell) -> str:
        if not Office(favorite).is_open(cell):
            return "is off the map" if min(cell) < 0 else "is a wall"
        return "" if cell in reached else f"cannot be reached within the limit of {limit}"

    return grids.grid_world(window, Office.start, None, distances=reached, flaw=flaw, counts=True)


def _counting(
    favorite: int,
    limit: int,
    *,
    moves: Sequence[Cell] = grids.FOUR,
    least: tuple[float, float] = (0, 0),
    most: tuple[float, float] = (inf, inf),
    parity: int = 0,
    checks_start: bool = True,
) -> int:
    def is_open(x: int, y: int) -> bool:
        ones = (x * x + 3 * x + 2 * x * y + y + y * y + favorite).bit_count()
        return least[0] <= x <= most[0] and least[1] <= y <= most[1] and ones % 2 == parity

    def neighbors(cell: Cell) -> list[Cell]:
        return [c for dx, dy in moves if is_open(*(c := (cell[0] + dx, cell[1] + dy)))]

    if checks_start and not is_open(1, 1):
        return 0
    return len(bfs((1, 1), neighbors, max_steps=limit).distances)


def _is_count_for(trial: Trial, more: int) -> bool:
    favorite, limit = trial.case
    return limit + more < 0 or bool(trial.answer == _counting(favorite, limit + more))


def _is_last_layer(trial: Trial) -> bool:
    favorite, limit = trial.case
    return bool(trial.answer == trial.expected - (limit and _counting(favorite, limit - 1)))


RULES = [
    Rule(
        "Every count is the one for a limit of 1 less. Cells exactly `limit` steps away count too.",
        lambda trial: trial.expected,
        lambda trial: _is_count_for(trial, -1),
        "limit_excluded",
    ),
    Rule(
        "Every count is the one for a limit of 1 more. Cells at the limit count, but do their "
        "neighbors?",
        lambda trial: trial.expected,
        lambda trial: _is_count_for(trial, 1),
        "limit_exceeded",
    ),
    Rule(
        "It counts only the cells exactly `limit` steps away. The nearer ones count too.",
        lambda trial: trial.expected,
        _is_last_layer,
        "last_layer_only",
    ),
    grids.start_on_wall(lambda trial: trial.expected == 0),
]
NEEDS = {
    "has a limit of 0": lambda trial: trial.case[1] == 0 and trial.expected,
}
CROPS = [(31, 39), (30, 38), (39, 39), (40, 40), (49, 49), (50, 50)]
# Two usual mistakes do no harm here. Swapping x and y mirrors the maze about the start, and the
# maze has too few equally short routes for late marking to be slow.
EXERCISE = Exercise(
    "count_within",
    solutions.count_within,
    _cases(),
    draw=_draw,
    simplify=_simplify,
    mistakes=[
        *grids.wrong_moves(_counting),
        imitation(
            "negative_coordinates",
            "x or y goes below 0. The formula has a value there, but the building ends at 0.",
            _counting,
            least=[(-inf, -inf), (-inf, 0), (0, -inf)],
        ),
        imitation(
            "zero_left_out",
            "Row 0 or column 0 is left out. They are part of the maze.",
            _counting,
            least=[(1, 1), (1, 0), (0, 1)],
        ),
        imitation(
            "cropped_maze", "The maze is given a far edge. It has none.", _counting, most=CROPS
        ),
        imitation(
            "walls_inverted",
            "Walls and open cells are the wrong way round. A wall has an odd count.",
            _counting,
            parity=[1],
            checks_start=[True, False],
        ),
    ],
    knowledge=Knowledge(
        RULES,
        NEEDS,
        {-1: ("start_not_counted", "Is the start counted? It is 0 steps away.")},
        world=_world,
    ),
    hints=[
        "It is the same search with no goal. Where you tested the bounds and the set of walls, ask "
        "is_wall(x, y, favorite).",
        "A cell whose distance equals the limit counts, but its neighbors must not be added.",
        "The answer is the number of cells that got a distance, or 0 if (1, 1) is a wall.",
    ],
)
