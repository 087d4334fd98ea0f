"""Mistakes in a maze with edges: for neighbors, shortest_steps, first_blocker and cheapest_cost."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from heapq import heappop, heappush
from typing import NamedTuple

from bfskit.checker.exercise import Mistake
from bfskit.checker.outcome import Function
from bfskit.exercises.catalog.mistakes.moves import STEPS, Moves, moved, wrong_moves
from gridlib.grid import Cell
from gridlib.search import bfs

INSIDE = "Inside means 0 <= x < width and 0 <= y < height."
SWAPPED = "x and y have changed places. A cell is (x, y), and x counts across, up to the width."


class Margins(NamedTuple):
    """How far each edge of the map is moved outward."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0


EXACT = Margins()
TOO_FAR = [Margins(right=1), Margins(bottom=1), Margins(right=1, bottom=1)]
BELOW_ZERO = [Margins(left=1), Margins(top=1), Margins(left=1, top=1), Margins(1, 1, 1, 1)]
TOO_NEAR = [
    *(Margins(right=-1), Margins(bottom=-1), Margins(right=-1, bottom=-1)),
    *(Margins(left=-1), Margins(top=-1), Margins(left=-1, top=-1)),
]


def of_neighbors() -> list[Mistake]:
    def sides_swapped(cell: Cell, walls: set[Cell], width: int, height: int) -> list[Cell]:
        return _neighbors(cell, walls, height, width)

    return [
        *wrong_moves(_neighbors),
        Mistake(
            "off_the_map",
            f"Cells beyond the edge are let in. {INSIDE}",
            _with_margins(_neighbors, TOO_FAR + BELOW_ZERO),
        ),
        _edge_left_out(_neighbors),
        Mistake("x_y_swapped", SWAPPED, [sides_swapped]),
    ]


def of_shortest_steps() -> list[Mistake]:
    def sides_swapped(
        walls: set[Cell], width: int, height: int, start: Cell, goal: Cell
    ) -> int | None:
        return _steps(walls, height, width, start, goal)

    def walls_swapped(
        walls: set[Cell], width: int, height: int, start: Cell, goal: Cell
    ) -> int | None:
        return _steps({(y, x) for x, y in walls}, width, height, start, goal)

    def look_up_swapped(
        walls: set[Cell], width: int, height: int, start: Cell, goal: Cell
    ) -> int | None:
        others = walls - {start[::-1]}
        return None if start in walls else walls_swapped(others, width, height, start, goal)

    return [
        *wrong_moves(_steps),
        *_wrong_edges(_steps),
        Mistake("x_y_swapped", SWAPPED, [sides_swapped, walls_swapped, look_up_swapped]),
    ]


def of_first_blocker() -> list[Mistake]:
    wrong_sizes: list[Function] = [
        lambda cells, size: _blocker(cells, size - 1),
        lambda cells, size: _blocker(cells, size + 1),
        lambda cells, size: _blocker(cells, 7),
        lambda cells, size: _blocker(cells, max(map(max, cells), default=0) + 1),
    ]
    return [
        *wrong_moves(_blocker),
        *_wrong_edges(_blocker),
        Mistake(
            "wrong_size",
            "The grid is not size × size. The exit is (size - 1, size - 1).",
            wrong_sizes,
        ),
    ]


def of_cheapest_cost() -> list[Mistake]:
    def pays_for_start(costs: dict[Cell, int], start: Cell, goal: Cell) -> int | None:
        total = _cheapest(costs, start, goal)
        return None if total is None else total + costs[start]

    def pays_for_start_on_leaving(costs: dict[Cell, int], start: Cell, goal: Cell) -> int | None:
        return 0 if start == goal else pays_for_start(costs, start, goal)

    def pays_on_leaving(costs: dict[Cell, int], start: Cell, goal: Cell) -> int | None:
        total = pays_for_start(costs, start, goal)
        return None if total is None else total - costs[goal]

    def ignores_costs(costs: dict[Cell, int], start: Cell, goal: Cell) -> int | None:
        return _cheapest(dict.fromkeys(costs, 1), start, goal)

    return [
        *wrong_moves(_cheapest),
        Mistake(
            "pays_for_start",
            "The start's own cost is in the total. But the start is never entered.",
            [pays_for_start, pays_for_start_on_leaving],
        ),
        Mistake(
            "pays_on_leaving",
            "A step pays for the cell that it leaves, not for the one that it enters.",
            [pays_on_leaving],
        ),
        Mistake("ignores_costs", "Each step adds 1, whatever its cell costs.", [ignores_costs]),
    ]


def _wrong_edges(solve: Callable[..., object]) -> list[Mistake]:
    return [
        Mistake(
            "bounds_off_by_one",
            f"The search may go one cell beyond the far edge. {INSIDE}",
            _with_margins(solve, TOO_FAR),
        ),
        Mistake(
            "no_bounds",
            f"Cells beyond the edge are let in. {INSIDE}",
            _with_margins(solve, BELOW_ZERO),
        ),
        _edge_left_out(solve),
    ]


def _edge_left_out(solve: Callable[..., object]) -> Mistake:
    advice = f"Cells on the edge are left out. {INSIDE}"
    return Mistake("bounds_off_by_one", advice, _with_margins(solve, TOO_NEAR))


def _with_margins(solve: Callable[..., object], choices: Sequence[Margins]) -> list[Function]:
    return [partial(solve, margins=margins) for margins in choices]


def _neighbors(
    cell: Cell,
    walls: set[Cell],
    width: int,
    height: int,
    moves: Moves = STEPS,
    margins: Margins = EXACT,
) -> list[Cell]:
    columns = range(-margins.left, width + margins.right)
    rows = range(-margins.top, height + margins.bottom)
    inside = [(x, y) for x, y in moved(cell, moves) if x in columns and y in rows]
    return [neighbor for neighbor in inside if neighbor not in walls]


def _steps(
    walls: set[Cell],
    width: int,
    height: int,
    start: Cell,
    goal: Cell,
    moves: Moves = STEPS,
    margins: Margins = EXACT,
) -> int | None:
    def onward(cell: Cell) -> list[Cell]:
        return _neighbors(cell, walls, width, height, moves, margins)

    return None if start in walls else bfs(start, onward).distances.get(goal)


def _blocker(
    cells: list[Cell], size: int, moves: Moves = STEPS, margins: Margins = EXACT
) -> Cell | None:
    def is_cut_by(index: int) -> bool:
        walls = set(cells[: index + 1])
        return _steps(walls, size, size, (0, 0), (size - 1, size - 1), moves, margins) is None

    index = bisect_left(range(len(cells)), True, key=is_cut_by)
    return cells[index] if index < len(cells) else None


def _cheapest(costs: dict[Cell, int], start: Cell, goal: Cell, moves: Moves = STEPS) -> int | None:
    return least_costs(costs, start, moves).get(goal)


def least_costs(costs: dict[Cell, int], start: Cell, moves: Moves = STEPS) -> dict[Cell, int]:
    """The least total cost of each cell that can be reached, the cheapest first."""
    totals: dict[Cell, int] = {}
    heap = [(0, start)]
    while heap:
        total, cell = heappop(heap)
        if cell not in totals:
            totals[cell] = total
            for neighbor in moved(cell, moves):
                if neighbor in costs:
                    heappush(heap, (total + costs[neighbor], neighbor))
    return totals
