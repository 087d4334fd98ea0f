"""Exercises on a maze: a cell's neighbors, the fewest steps, and a shortest route."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from random import Random
from typing import NamedTuple

from bfskit.checker.exercise import Exercise
from bfskit.checker.finding import Finding
from bfskit.checker.knowledge import Growth, Knowledge, Pattern, Trait, World
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.outcome import Arguments, Trial
from bfskit.checker.values import Value, brief, counted, equal, is_pair, plain
from bfskit.exercises.catalog import building, shapes, solutions
from bfskit.exercises.catalog.building import cells_with, flaw_on, tables
from bfskit.exercises.catalog.mistakes import mazes as mistakes
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid, adjacent

CELLS_AS_LISTS = (
    "Its cells are lists, [x, y]. A list cannot go in a set or a dict, and never equals a tuple, "
    "so your search will break on it. Return tuples, (x, y)."
)


class Maze(NamedTuple):
    """Names for the parts of a case."""

    walls: set[Cell]
    width: int
    height: int
    start: Cell
    goal: Cell

    @property
    def grid(self) -> Grid:
        return Grid.from_walls(self.walls, self.width, self.height)


def neighbors() -> Exercise:
    table = tables()["neighbors"]
    built = [
        (cell, *_walls_and_size(rows)) for rows in table.rows for cell in cells_with(rows, ".")
    ]
    return Exercise(
        "neighbors",
        solutions.neighbors,
        table.cases(built, _random_cell),
        hints=table.hints,
        mistakes=mistakes.of_neighbors(),
        draw=_draw_neighbors,
        tidy=lambda cells: sorted((x, y) for x, y in cells),
        random_case=_random_cell,
        knowledge=Knowledge(
            witness=_wrong_neighbor,
            caution=_caution_about_lists,
            large_cases=_far_cells,
            is_warm_up=True,
        ),
    )


def shortest_steps() -> Exercise:
    table = tables()["shortest_steps"]
    return Exercise(
        "shortest_steps",
        solutions.shortest_steps,
        table.cases(map(_from_map, table.rows), _random_maze, _size),
        hints=table.hints,
        mistakes=mistakes.of_shortest_steps(),
        draw=_draw,
        simplify=_simplify,
        random_case=_random_maze,
        telling=_has_a_long_detour,
        knowledge=Knowledge(
            traits=TRAITS,
            patterns=[building.COUNTS_CELLS],
            world=_world,
            large_cases=_winding_mazes,
            growth=Growth(_growing_mazes, "cells", building.ONCE_EACH),
        ),
    )


def shortest_route() -> Exercise:
    table = tables()["shortest_route"]
    built = map(_from_map, tables()["shortest_steps"].rows)
    steps = shortest_steps()
    return replace(
        steps,
        name="shortest_route",
        reference=solutions.shortest_route,
        cases=table.cases(built, _random_maze, _size),
        hints=table.hints,
        mistakes=[],
        accepts=_is_shortest_route,
        knowledge=replace(steps.knowledge, patterns=ROUTE_PATTERNS, witness=_wrong_route),
    )


# Cases


def _walls_and_size(rows: Sequence[str]) -> tuple[set[Cell], int, int]:
    return set(cells_with(rows, "#sgb")), len(rows[0]), len(rows)


def _from_map(rows: Sequence[str]) -> Arguments:
    return *_walls_and_size(rows), cells_with(rows, "SsBb")[0], cells_with(rows, "GgBb")[0]


def _random_maze(random: Random) -> Arguments:
    """Most are roomy, since a search in the wrong order shows only where routes part and meet."""
    least_side, cells_to_a_wall = random.choice([(2, 4), (3, 8), (4, 4), (4, 3)])
    width = least_side + random.randrange(4)
    height = least_side + random.randrange(3)
    cells = list(product(range(width), range(height)))
    start, goal, *walls = random.sample(cells, 2 + len(cells) // cells_to_a_wall)
    return set(walls), width, height, start, goal


def _random_cell(random: Random) -> Arguments:
    maze = Maze(*_random_maze(random))
    return maze.start, maze.walls, maze.width, maze.height


def _far_cells() -> list[Arguments]:
    walls = {(1199, 298), (700, 151)}
    return [(cell, walls, 1200, 300) for cell in [(1199, 299), (700, 150), (0, 299), (1199, 0)]]


def _winding_mazes() -> list[Arguments]:
    def along_spiral(side: int, is_blocked: bool = False) -> Arguments:
        path = shapes.spiral(side)
        walls = shapes.walls_round(side, path)
        if is_blocked:
            walls.add(path[-2])
        return walls, side, side, path[0], path[-1]

    return [along_spiral(9), along_spiral(17), along_spiral(17, is_blocked=True), along_spiral(45)]


def _growing_mazes() -> dict[int, Arguments]:
    cases: dict[int, Arguments] = {}
    for side in shapes.ROOM_SIDES:
        walls = shapes.walls_round(side, shapes.hairpins(side))
        cases[side * side] = walls, side, side, (0, 0), (side // 2, side - 1)
    return cases


def _size(walls: set[Cell], width: int, height: int, *ends: Cell) -> tuple[int, int]:
    return width * height, len(walls)


def _has_a_long_detour(*case: Value) -> bool:
    maze = Maze(*case)
    return building.is_detour(solutions.shortest_steps(*maze), maze.start, maze.goal)


def _simplify(walls: set[Cell], width: int, height: int, *ends: Cell) -> Iterator[Arguments]:
    """The maze without one of its edges, or without one wall."""
    for left, top, right, bottom in [(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)]:
        inside = product(range(left, width - right), range(top, height - bottom))
        moved = {(x, y): (x - left, y - top) for x, y in inside}
        if all(end in moved for end in ends):
            kept = {moved[wall] for wall in walls if wall in moved}
            yield kept, width - left - right, height - top - bottom, *map(moved.get, ends)
    for wall in sorted(walls):
        yield walls - {wall}, width, height, *ends


# Pictures


def _draw(*case: Value) -> Scene:
    maze = Maze(*case)
    grid = maze.grid
    route = grid.route(maze.start, maze.goal)
    text = "The picture shows a right route." if route else "There is no route."
    if maze.start in maze.walls:
        text = "The start is a wall, so there is no route."
    distances = grid.distances(maze.start)
    return Scene(
        grid, distances, numbers=True, route=route, start=maze.start, goal=maze.goal, text=text
    )


def _draw_neighbors(cell: Cell, walls: set[Cell], width: int, height: int) -> Scene:
    grid = Grid.from_walls(walls, width, height)
    marked = grid.neighbors(cell)
    return Scene(grid, marked=marked, marked_label="neighbor", focus=cell, focus_label="the cell")


# What is wrong with an answer


def _world(*case: Value) -> World:
    maze = Maze(*case)
    return building.grid_world(maze.grid, maze.start, maze.goal)


def _wrong_neighbor(evidence: Evidence) -> Finding | None:
    trial = evidence.trial
    if trial.answer is None or not all(map(is_pair, trial.answer)):
        return None
    cell, *maze = trial.case
    extras: list[Cell] = list(Counter(trial.answer) - Counter(trial.expected))
    if not extras:
        x, y = next(beside for beside in trial.expected if beside not in trial.answer)
        way = building.WAYS[x - cell[0], y - cell[1]]
        return Finding(
            f"For {cell} it leaves out {x, y}, the open cell one step {way}.",
            "Is that cell ever tried, and does it pass your tests?",
        )
    extra = extras[0]
    if extra in adjacent(cell):
        reason = flaw_on(Grid.from_walls(*maze), extra) or "it gives more than once"
    else:
        reason = "is the cell itself" if extra == cell else "is not one step away"
    question = "How does that one get in, and which test should keep it out?"
    if extra == cell:
        question = (
            "Which of your moves ends where it began? A move off the edge must be left out, and "
            "not cut short."
        )
    return Finding(f"For {cell} it gives {extra}, which {reason}.", question)


def _caution_about_lists(trial: Trial) -> str:
    return CELLS_AS_LISTS if any(isinstance(cell, list) for cell in trial.outcome.value) else ""


def _is_shortest_route(answer: Value, *case: Value) -> bool:
    if answer is None:
        return solutions.shortest_steps(*case) is None
    if isinstance(answer, set | dict):
        return False
    return _objection(plain(list(answer)), Maze(*case)) is None


def _wrong_route(evidence: Evidence) -> Finding | None:
    route = evidence.trial.answer
    return _objection(route, Maze(*evidence.trial.case)) if _is_cells(route) else None


def _objection(route: tuple[Cell, ...], maze: Maze) -> Finding | None:
    """Why it is not a shortest route, or None if it is one."""
    if maze.start not in route:
        return Finding(
            f"Its route is {brief(list(route))}, which leaves out the start {maze.start}.",
            "Where does the route begin, or the walk back through the parents stop? Is that cell "
            "put in too?",
        )
    if (route[0], route[-1]) != (maze.start, maze.goal):
        return Finding(
            f"Its route is {brief(list(route))}, but a route begins at the start {maze.start} and "
            f"ends at the goal {maze.goal}.",
            "Is it in that order, and is the goal itself put in?",
        )
    for cell in route:
        if cell in maze.walls or not (0 <= cell[0] < maze.width and 0 <= cell[1] < maze.height):
            observation = f"Its route uses {cell}, which {flaw_on(maze.grid, cell)}."
            return Finding(observation, "Which test should have kept that cell out?")
    for cell, following in pairwise(route):
        if following not in adjacent(cell):
            return Finding(
                f"Its route goes from {cell} straight to {following}, which is not one step.",
                "Is one list shared by several routes and "
                "changed in place, or is it a list of all the cells that were visited?",
            )
    least = solutions.shortest_steps(*maze)
    if len(route) - 1 == least:
        return None
    return Finding(
        f"Its route is legal, but takes {counted(len(route) - 1, 'step')} where {least} would do.",
        "Does each cell keep the way by which it was first reached, and are the nearest cells "
        "taken first?",
    )


def _is_cells(answer: object) -> bool:
    return isinstance(answer, tuple) and all(map(is_pair, answer))


def _is_right_as(trial: Trial, reform: Callable[[tuple[Cell, ...], Maze], Sequence[Cell]]) -> bool:
    """Whether the route would be right in another form."""
    maze = Maze(*trial.case)
    return _is_cells(trial.answer) and _is_shortest_route(reform(trial.answer, maze), *maze)


def _starts_on_a_wall(trial: Trial) -> bool:
    maze = Maze(*trial.case)
    return maze.start in maze.walls


def _only_ends_on_a_wall(trial: Trial) -> bool:
    maze = Maze(*trial.case)
    return maze.goal in maze.walls and maze.start not in maze.walls


def _starts_on_the_goal(trial: Trial) -> bool:
    maze = Maze(*trial.case)
    return maze.start == maze.goal and maze.start not in maze.walls


def _starts_on_a_walled_goal(trial: Trial) -> bool:
    maze = Maze(*trial.case)
    return maze.start == maze.goal and maze.start in maze.walls


def _must_turn_away(trial: Trial) -> bool:
    maze = Maze(*trial.case)
    return (solutions.shortest_steps(*maze) or 0) > building.gap(maze.start, maze.goal)


TRAITS = [
    Trait(
        "in which the start is a wall",
        _starts_on_a_wall,
        "Is the start tested for a wall before anything else is done?",
        "start_on_wall",
    ),
    Trait(
        "in which the start is both the goal and a wall",
        _starts_on_a_walled_goal,
        "Which of those two is tested first?",
        "start_on_wall",
    ),
    Trait(
        "in which the goal is a wall",
        _only_ends_on_a_wall,
        "Is a cell tested for a wall before it is tested for the goal?",
        "goal_on_wall",
    ),
    replace(building.START_IS_GOAL, applies=_starts_on_the_goal),
    Trait(
        "whose route has to lead away from the goal for a while",
        _must_turn_away,
        "Can your search follow a way that turns back on itself, however often it turns?",
    ),
    Trait(
        "whose map is not square",
        lambda trial: Maze(*trial.case).width != Maze(*trial.case).height,
        "Does x always go with the width, and y with the height?",
    ),
]
ROUTE_PATTERNS = [
    Pattern(
        "its route is backwards, from the goal to the start",
        lambda trial: _is_right_as(trial, lambda route, maze: route[::-1]),
        "Which way do parents lead?",
        "route_reversed",
    ),
    Pattern(
        "its route lacks only its first cell, the start",
        lambda trial: _is_right_as(trial, lambda route, maze: [maze.start, *route]),
        "Where does the route begin, or the walk back through the parents stop?",
        "start_left_out",
    ),
    Pattern(
        "its route lacks only its last cell, the goal",
        lambda trial: _is_right_as(trial, lambda route, maze: [*route, maze.goal]),
        "Is the goal itself ever put in?",
        "goal_left_out",
    ),
    Pattern(
        "it returns the number of steps",
        lambda trial: equal(trial.answer, len(trial.expected) - 1),
        "The task is the list of cells from the start to the goal. What must be kept for that?",
        "steps_for_route",
    ),
]
