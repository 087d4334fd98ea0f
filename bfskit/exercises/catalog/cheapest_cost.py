"""Exercise: the least total cost, where each cell costs something to enter."""

from collections.abc import Iterator
from itertools import product
from random import Random

from bfskit.checker.exercise import Exercise
from bfskit.checker.knowledge import Knowledge, Rule, World
from bfskit.checker.running.outcome import Arguments, Trial
from bfskit.exercises.catalog import grids, solutions
from bfskit.exercises.catalog.grids import below
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid, adjacent

Costs = dict[Cell, int]

# Each map runs from its top left to its top right, and back. A digit is a cell's cost.
MAPS = ["3", "12", "1#", "253", "1#1", "11##", "191 111", "131 111", "11#1 11#1", "1991 1111"]
MAPS += ["1#1 1#1 111", "19991 19191 11111", "1#111 1#1#1 111#1", "19111 19191 11191"]


def _cases() -> list[Arguments]:
    random, cases = Random(6), []
    for rows in map(str.split, MAPS):
        costs = {cell: int(digit) for cell, digit in grids.symbols_of(rows).items() if digit != "#"}
        ends = [(0, 0), (len(rows[0]) - 1, 0)]
        cases += [(costs, start, goal) for start, goal in (ends, ends[::-1]) if start in costs]
    for width, height in [(2, 2), (3, 2), (2, 4), (4, 3), (3, 5), (5, 4), (6, 5)] * 12:
        cells = grids.shuffled(random, product(range(width), range(height)))
        kept = sorted(cells[: len(cells) - below(random, len(cells) // 3)])
        costs = {cell: (1, 1, 2, 3, 5, 9, 20)[below(random, 7)] for cell in kept}
        cases.append((costs, cells[0], cells[1]))
    cases.append((dict.fromkeys(product(range(12), range(12)), 1), (0, 0), (11, 11)))
    return sorted(cases, key=lambda case: len(case[0]))


def _simplify(costs: Costs, start: Cell, goal: Cell) -> Iterator[Arguments]:
    for cell in [cell for cell in reversed(costs) if cell not in (start, goal)]:
        yield {other: costs[other] for other in costs if other != cell}, start, goal
    for cell in [cell for cell in costs if costs[cell] > 1]:
        yield costs | {cell: 1}, start, goal


def _grid(costs: Costs, start: Cell, goal: Cell) -> Grid:
    width, height = (max(side) + 1 for side in zip(start, goal, *costs))
    return Grid([[(x, y) not in costs for x in range(width)] for y in range(height)])


def _totals(costs: Costs, start: Cell) -> Costs:
    totals = {cell: solutions.cheapest_cost(costs, start, cell) for cell in costs}
    return dict(sorted(((c, t) for c, t in totals.items() if t is not None), key=lambda e: e[1]))


def _draw(costs: Costs, start: Cell, goal: Cell) -> Scene:
    totals = _totals(costs, start)
    route = [goal] if goal in totals else []
    while route and route[-1] != start:
        route.append(min((c for c in adjacent(route[-1]) if c in totals), key=totals.__getitem__))
    ending = "The line is a cheapest route." if route else "There is no route."
    return Scene(
        _grid(costs, start, goal),
        labels={cell: str(cost) for cell, cost in costs.items()},
        route=route[::-1] or None,
        start=start,
        goal=goal,
        text=f"Each number is the cost of entering its cell. {ending}",
    )


def _world(costs: Costs, start: Cell, goal: Cell) -> World | None:
    totals = _totals(costs, start)
    return grids.grid_world(_grid(costs, start, goal), start, goal, distances=totals, unit="cost")


def _steps(trial: Trial) -> int | None:
    costs, start, goal = trial.case
    return solutions.cheapest_cost(dict.fromkeys(costs, 1), start, goal)


def _needs_a_detour(trial: Trial) -> bool:
    """Whether every cheapest route has more steps than the shortest has."""
    costs, start, goal = trial.case
    total = solutions.cheapest_cost({c: 1000 * costs[c] + 1 for c in costs}, start, goal)
    return total is not None and total % 1000 != _steps(trial)


def _has_route(trial: Trial) -> bool:
    return trial.expected is not None


RULES = [
    Rule(
        "Every total is too high by just the start's own cost. Is the start ever entered?",
        lambda trial: trial.expected or (_has_route(trial) and not trial.passed),
        lambda trial: trial.answer == trial.expected + trial.case[0][trial.case[1]],
        "pays_for_start",
    ),
    Rule(
        "Every total holds the start's cost in place of the goal's. Do you pay for the cell that "
        "you leave, or for the one that you enter?",
        _has_route,
        lambda t: t.answer == t.expected + t.case[0][t.case[1]] - t.case[0][t.case[2]],
        "pays_on_leaving",
    ),
    Rule(
        "It returns the fewest steps, whatever the cells cost. What does each step add?",
        _has_route,
        lambda trial: trial.answer == _steps(trial),
        "ignores_costs",
    ),
    grids.start_is_goal(lambda trial: trial.expected == 0),
]
EXERCISE = Exercise(
    "cheapest_cost",
    solutions.cheapest_cost,
    _cases(),
    draw=_draw,
    simplify=_simplify,
    knowledge=Knowledge(
        RULES, {"is cheapest by a longer way round": _needs_a_detour}, world=_world
    ),
    hints=[
        "A queue hands out the cell with the fewest steps. You need the one with the least total "
        "cost: keep (total, cell) in a list, with heappush and heappop from heapq.",
        "Keep a dict of the best total so far for each cell. Push a neighbor if it is in costs, "
        "and this cell's total + costs[neighbor] is its first total or beats its best.",
        "The goal's total is final when it comes out of the heap. The start costs nothing. Return "
        "None if the heap empties.",
    ],
)
