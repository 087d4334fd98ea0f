"""Exercise: the least total cost, where each cell costs something to enter."""

from collections.abc import Iterator
from itertools import product
from random import Random

from bfskit.checker.knowledge import Knowledge, World
from bfskit.checker.outcome import Arguments
from bfskit.exercises.catalog.building import START_IS_GOAL, exercise, grid_of, grid_world, maps
from bfskit.exercises.catalog.solutions import cheapest_cost
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid, adjacent

Costs = dict[Cell, int]


def _built_cases() -> Iterator[Arguments]:
    for grid in map(grid_of, maps("cheapest_cost")):
        costs = {cell: int(grid[cell]) for cell in grid if grid.is_open(cell)}
        ends = [(0, 0), (grid.width - 1, (grid.height - 1) * (grid.height > 9))]
        yield from ((costs, start, goal) for start, goal in (ends, ends[::-1]) if start in costs)


def _random_case(random: Random) -> Arguments:
    width, height = random.choice([(2, 2), (3, 2), (2, 4), (4, 3), (3, 5), (5, 4), (6, 5)])
    cells = list(product(range(width), range(height)))
    kept = random.sample(cells, len(cells) - random.randrange(len(cells) // 3))
    return {cell: random.choice([1, 1, 2, 3, 5, 9, 20]) for cell in sorted(kept)}, *kept[:2]


def _simplify(costs: Costs, start: Cell, goal: Cell) -> Iterator[Arguments]:
    for cell in [cell for cell in reversed(costs) if cell not in (start, goal)]:
        yield {other: costs[other] for other in costs if other != cell}, start, goal
    for cell in [cell for cell in costs if costs[cell] > 1]:
        yield costs | {cell: 1}, start, goal


def _solved(costs: Costs, start: Cell, goal: Cell) -> tuple[Grid, Costs, list[Cell] | None]:
    """The map, each cell's least cost, and a cheapest route."""
    width, height = (max(side) + 1 for side in zip(start, goal, *costs))
    grid = Grid([[(x, y) not in costs for x in range(width)] for y in range(height)])
    found = [(cheapest_cost(costs, start, cell), cell) for cell in costs]
    totals = {cell: total or 0 for total, cell in sorted(e for e in found if e[0] is not None)}
    route = [goal] if goal in totals else []
    while route and route[-1] != start:
        route.append(min((c for c in adjacent(route[-1]) if c in totals), key=totals.__getitem__))
    return grid, totals, route[::-1] or None


def _draw(costs: Costs, start: Cell, goal: Cell) -> Scene:
    grid, _, route = _solved(costs, start, goal)
    ending = "The line is a cheapest route." if route else "There is no route."
    text = f"Each number is the cost of entering its cell. {ending}"
    return Scene(grid, labels=costs, route=route, start=start, goal=goal, text=text)


def _world(costs: Costs, start: Cell, goal: Cell) -> World:
    grid, totals, route = _solved(costs, start, goal)
    return grid_world(grid, start, goal, distances=totals, route=route, cost=costs.get)


def _is_telling(costs: Costs, start: Cell, goal: Cell) -> bool:
    """Whether the cheapest route leaves the rectangle between its two ends."""
    xs, ys = (range(min(ends), max(ends) + 1) for ends in zip(start, goal))
    inside = {(x, y): cost for (x, y), cost in costs.items() if x in xs and y in ys}
    return cheapest_cost(costs, start, goal) != cheapest_cost(inside, start, goal)


CHEAPEST_COST = exercise(
    "cheapest_cost",
    _built_cases(),
    _random_case,
    draw=_draw,
    simplify=_simplify,
    telling=_is_telling,
    knowledge=Knowledge([START_IS_GOAL], world=_world, may_search=True),
)
