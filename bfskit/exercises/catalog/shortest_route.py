"""Exercise: a shortest route, cell by cell. Any of the equally short ones is right."""

from itertools import pairwise
from typing import Any

from bfskit.checker.exercise import Exercise
from bfskit.checker.knowledge import Knowledge, Rule
from bfskit.checker.running.outcome import Trial, plain
from bfskit.exercises.catalog import grids, shortest_steps, solutions
from gridlib.grid import Cell, Grid, adjacent


def _objection(answer: Any, *case: Any) -> str | None:
    """Why `answer` is not a shortest route, or None if it is one."""
    walls, width, height, start, goal = case
    grid, steps = Grid.from_walls(walls, width, height), grids.steps_on_grid(*case)
    if answer is None:
        return None if steps is None else "It reports no route, but the picture shows one."
    route: tuple[Cell, ...] = plain(list(answer))
    if not route:
        return "Its route is empty. A route holds both its ends, and no route is None."
    if route[0] != start:
        return f"Its route begins at {route[0]}, but the start is {start}."
    for cell in route:
        if flaw := grids.flaw_on(grid, cell):
            return f"Its route uses {cell}, which {flaw}."
    for cell, following in pairwise(route):
        if following not in adjacent(cell):
            return f"Its route goes from {cell} straight to {following}, which is not one step."
    if route[-1] != goal:
        return f"Its route ends at {route[-1]}, but the goal is {goal}."
    detour = f"Its route is legal, but takes {len(route) - 1} steps where {steps} are enough."
    return None if len(route) - 1 == steps else detour


def _accepts(answer: Any, *case: Any) -> bool:
    return not isinstance(answer, set | dict) and _objection(answer, *case) is None


def _witness(trial: Trial) -> str | None:
    return None if trial.answer is None else _objection(trial.outcome.value, *trial.case)


def _is_long(trial: Trial) -> bool:
    return trial.expected is not None and len(trial.expected) > 1


RULES = [
    Rule(
        "Every route is backwards, from the goal to the start. Which way do parents lead?",
        _is_long,
        lambda trial: _accepts(trial.answer[::-1], *trial.case),
        "route_reversed",
    ),
    Rule(
        "Every route lacks its first cell. Where does the walk back through the parents stop?",
        lambda trial: _is_long(trial) or (trial.expected and not trial.passed),
        lambda trial: _accepts([trial.case[3], *trial.answer], *trial.case),
        "start_left_out",
    ),
    Rule(
        "Every route lacks its last cell. Is the goal itself ever put in?",
        lambda trial: _is_long(trial) or (trial.expected and not trial.passed),
        lambda trial: _accepts([*trial.answer, trial.case[4]], *trial.case),
        "goal_left_out",
    ),
    Rule(
        "It returns the number of steps. The task is the list of cells, from start to goal.",
        lambda trial: trial.expected,
        lambda trial: trial.answer == len(trial.expected) - 1,
        "steps_for_route",
    ),
    *shortest_steps.RULES,
]
EXERCISE = Exercise(
    "shortest_route",
    solutions.shortest_route,
    shortest_steps.EXERCISE.cases,
    accepts=_accepts,
    draw=shortest_steps.draw,
    simplify=shortest_steps.simplify,
    knowledge=Knowledge(RULES, shortest_steps.NEEDS, witness=_witness, world=shortest_steps.world),
    hints=[
        "Start from your shortest_steps. In place of each cell's distance, remember its parent: "
        "the cell that it was first reached from. The start can be its own.",
        "When the goal comes out of the queue, go from it to its parent, to that cell's parent and "
        "so on, and collect the cells until you come to the start.",
        "That list runs from the goal to the start, so reverse it. If the start is the goal, the "
        "route is [start].",
    ],
)
