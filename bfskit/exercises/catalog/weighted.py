"""Exercise: the least total cost, where each cell costs something to enter."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random

from bfskit.checker.exercise import Exercise
from bfskit.checker.knowledge import Growth, Knowledge, Trait, World
from bfskit.checker.outcome import Arguments
from bfskit.exercises.catalog import building, shapes, solutions
from bfskit.exercises.catalog.mistakes.mazes import least_costs, of_cheapest_cost
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid, adjacent

Costs = dict[Cell, int]

TALL = 10  # a map of this many rows is crossed from corner to corner
IF_SLOW = (
    "Is the cheapest cell always taken next, from a heap? Then each cell is settled once, and "
    "nothing has to be gone over again."
)


def cheapest_cost() -> Exercise:
    table = building.tables()["cheapest_cost"]
    built = [case for rows in table.rows for case in _crossings(rows)]
    winds = Trait(
        "whose cheapest route leaves the rectangle between its two ends",
        lambda trial: _leaves_the_rectangle(*trial.case),
        "Can your code find a route that turns away from the goal, however often it turns?",
    )
    return Exercise(
        "cheapest_cost",
        solutions.cheapest_cost,
        table.cases(built, _random_case),
        hints=table.hints,
        mistakes=of_cheapest_cost(),
        draw=_draw,
        simplify=_simplify,
        random_case=_random_case,
        telling=_leaves_the_rectangle,
        knowledge=Knowledge(
            traits=[building.START_IS_GOAL, winds],
            world=_world,
            large_cases=_winding_cases,
            growth=Growth(_growing_cases, "cells", IF_SLOW),
            may_search=True,
        ),
    )


def _crossings(rows: Sequence[str]) -> Iterator[Arguments]:
    """There and back between two corners of a map of digits."""
    symbols = building.symbols_of(rows)
    costs = {cell: int(symbol) for cell, symbol in symbols.items() if symbol != "#"}
    far = len(rows[0]) - 1, len(rows) - 1 if len(rows) >= TALL else 0
    for start, goal in [((0, 0), far), (far, (0, 0))]:
        if start in costs:
            yield costs, start, goal


def _random_case(random: Random) -> Arguments:
    width, height = random.choice([(2, 2), (3, 2), (2, 4), (4, 3), (3, 5), (5, 4), (6, 5)])
    cells = list(product(range(width), range(height)))
    kept = random.sample(cells, len(cells) - random.randrange(len(cells) // 3))
    costs = {cell: random.choice([1, 1, 2, 3, 5, 9, 20]) for cell in sorted(kept)}
    return costs, kept[0], kept[1]


def _winding_cases() -> list[Arguments]:
    """A strip where heading for the goal is dearer, and spirals among dear cells or walls."""
    strip = dict.fromkeys(product(range(20), range(2)), 1) | {(1, 0): 4}
    cases: list[Arguments] = [(strip, (0, 0), (19, 0))]
    for side in (7, 15):
        path = shapes.spiral(side)
        costs = dict.fromkeys(shapes.square(side), 500) | dict.fromkeys(path, 1)
        cases.append((costs, path[0], path[-1]))
    path = shapes.spiral(25)
    return [*cases, (dict.fromkeys(sorted(path), 5000), path[-1], path[0])]


def _growing_cases() -> dict[int, Arguments]:
    random = Random(0)
    cases: dict[int, Arguments] = {}
    for side in shapes.ROOM_SIDES:
        costs = {cell: random.randint(1, 9) for cell in shapes.hairpins(side)}
        cases[len(costs)] = costs, (0, 0), (side // 2, side - 1)
    return cases


def _simplify(costs: Costs, start: Cell, goal: Cell) -> Iterator[Arguments]:
    for cell in reversed(costs):
        if cell not in (start, goal):
            yield {other: costs[other] for other in costs if other != cell}, start, goal
    for cell in costs:
        if costs[cell] > 1:
            yield costs | {cell: 1}, start, goal


def _leaves_the_rectangle(costs: Costs, start: Cell, goal: Cell) -> bool:
    columns = range(min(start[0], goal[0]), max(start[0], goal[0]) + 1)
    rows = range(min(start[1], goal[1]), max(start[1], goal[1]) + 1)
    inside = {(x, y): cost for (x, y), cost in costs.items() if x in columns and y in rows}
    solve = solutions.cheapest_cost
    return solve(costs, start, goal) != solve(inside, start, goal)


def _grid(costs: Costs, start: Cell, goal: Cell) -> Grid:
    width, height = (max(coordinates) + 1 for coordinates in zip(start, goal, *costs))
    return Grid([[(x, y) not in costs for x in range(width)] for y in range(height)])


def _cheapest_route(costs: Costs, start: Cell, goal: Cell) -> list[Cell] | None:
    totals = least_costs(costs, start)
    if goal not in totals:
        return None
    order = {cell: turn for turn, cell in enumerate(totals)}
    route = [goal]
    while route[-1] != start:
        beside = [cell for cell in adjacent(route[-1]) if cell in order]
        route.append(min(beside, key=order.__getitem__))
    return route[::-1]


def _draw(costs: Costs, start: Cell, goal: Cell) -> Scene:
    route = _cheapest_route(costs, start, goal)
    ending = "The line is a cheapest route." if route else "There is no route."
    text = f"Each number is the cost of entering its cell. {ending}"
    grid = _grid(costs, start, goal)
    return Scene(grid, labels=costs, route=route, start=start, goal=goal, text=text)


def _world(costs: Costs, start: Cell, goal: Cell) -> World:
    return replace(
        building.grid_world(_grid(costs, start, goal), start, goal),
        distances=least_costs(costs, start),
        route=_cheapest_route(costs, start, goal),
        cost=costs.__getitem__,
    )
