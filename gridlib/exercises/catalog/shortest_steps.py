"""Exercise: the fewest steps between two cells of a grid."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from gridlib.exercises.catalog import flawed, solutions
from gridlib.exercises.catalog.advice import mistakes
from gridlib.exercises.catalog.flawed import steps_on_grid, variations
from gridlib.exercises.diagnosis import Slowly, Stops
from gridlib.exercises.exercise import Arguments, Exercise
from gridlib.grid import Cell, Grid
from gridlib.plots import Scene

# S is the start and G the goal. In lower case they are walls too, and B is both at once.
MAPS = [
    *["B", "b", "SG", "GS", "S G", "G S", "sG", "Sg", "S.G", "S#G", "S # G", "S.#G", "S.g"],
    *["S. .G", "G. .S", "S# #G", ".S G.", "S#G ...", "... S#G", "S. #. G.", ".S .# .G", ".B. ..."],
    *["S.. ... G..", "S.G ... ...", "G.S ... ...", "..G ... ..S", "... .S. ..G", "S.. ... ..G"],
    *["####. #S.#G ####.", "###. #S#G ###.", ".... .S.. ..G. ....", "S.... ####. G...."],
    *["S..#G", "S.#G ..#."],  # no route, and room to go round in circles
    "S.#. .#G# ..#.",
    "S#... .#.#. .#.#. ...#G",
    "S..... ...... ...... ...... .....# ....#G",  # endless for whoever tries every route
    " ".join(["S" + "." * 11, *["." * 12] * 9, "." * 11 + "G"]),  # and this for late marking
]


def _from_map(text: str) -> Arguments:
    rows = text.split()
    cells = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    start, goal = (next(c for c in cells if cells[c] in marks) for marks in ("SsBb", "GgBb"))
    return {cell for cell in cells if cells[cell] in "#sgb"}, len(rows[0]), len(rows), start, goal


def _cases() -> list[Arguments]:
    random, cases = Random(1), list(map(_from_map, MAPS))
    for _ in range(30):
        width, height = 2 + int(random.random() * 5), 2 + int(random.random() * 4)
        cells = sorted(product(range(width), range(height)), key=lambda _: random.random())
        cases.append((set(cells[2 : 2 + len(cells) // 4]), width, height, cells[0], cells[1]))
    return sorted(cases, key=lambda case: (case[1] * case[2], len(case[0])))


def _simplify(
    walls: set[Cell], width: int, height: int, start: Cell, goal: Cell
) -> Iterator[Arguments]:
    for left, top, right, bottom in [(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)]:
        inside = product(range(left, width - right), range(top, height - bottom))
        moved = {(x, y): (x - left, y - top) for x, y in inside}
        if start in moved and goal in moved:
            kept = {moved[wall] for wall in walls if wall in moved}
            yield kept, width - left - right, height - top - bottom, moved[start], moved[goal]
    for wall in sorted(walls):
        yield walls - {wall}, width, height, start, goal


def _draw(walls: set[Cell], width: int, height: int, start: Cell, goal: Cell) -> Scene:
    grid = Grid.from_walls(walls, width, height)
    route = grid.route(start, goal)
    text = "The picture shows a right route." if route else "There is no route."
    text = "The start is a wall, so there is no route." if start in walls else text
    distances = grid.distances(start)
    return Scene(grid, distances, numbers=True, route=route, start=start, goal=goal, text=text)


def _swapped(*case: Any, in_walls: bool, in_bounds: bool, in_start_test: bool) -> Any:
    walls, width, height, start, goal = case
    flipped = {(y, x) for x, y in walls} if in_walls else walls
    if start in (flipped if in_start_test else walls):
        return None
    sides = (height, width) if in_bounds else (width, height)
    return steps_on_grid(flipped, sides[0], sides[1], start, goal, checks_start=False)


def _answering(*case: Any, extra: int = 0, at_zero: int | None = 0) -> Any:
    steps = solutions.shortest_steps(*case)
    return at_zero if steps == 0 else steps and steps + extra


def _no_route_as(*case: Any, value: Any, at_start_too: bool) -> Any:
    steps = solutions.shortest_steps(*case)
    return value if steps is None and (at_start_too or case[3] not in case[0]) else steps


def _goal_on_wall(walls: set[Cell], width: int, height: int, start: Cell, goal: Cell) -> Any:
    return None if start in walls else steps_on_grid(walls - {goal}, width, height, start, goal)


def _wasteful(*case: Any, habit: str) -> Any:
    """The right answer, or a stop on the cases that are too much for this habit."""
    walls, width, height, start, goal = case
    steps, area = solutions.shortest_steps(*case), width * height
    if start in walls or goal in walls:
        return Slowly(None)
    if habit == "marks late":
        return Stops(runaway=True) if area > 100 else steps
    if habit == "tries all":
        return Stops() if area == 36 else Slowly(steps) if area > 9 else steps
    if habit == "never ends":
        return Stops() if steps is None else steps
    if steps is not None:
        return Slowly(steps) if steps > 4 else steps
    # With only the start marked, a tiny pocket may still come to an end.
    farthest = Grid.from_walls(walls, width, height).distances(start).max()
    return Stops() if farthest > 1 else Slowly(None) if farthest else None


EXERCISE = Exercise(
    "shortest_steps",
    solutions.shortest_steps,
    _cases(),
    draw=_draw,
    simplify=_simplify,
    mistakes=mistakes(
        stack_for_queue=variations(steps_on_grid, order=["stack", "dive"], moves=flawed.ORDERS),
        marks_too_late=variations(_wasteful, habit=["marks late"]),
        never_marks=variations(_wasteful, habit=["never marks"]),
        tries_every_route=variations(_wasteful, habit=["tries all"]),
        never_gives_up=variations(_wasteful, habit=["never ends"]),
        counts_cells=variations(_answering, extra=[1], at_zero=[0, 1])
        + variations(steps_on_grid, counts_visits_from=[0, 1], moves=flawed.ORDERS),
        x_y_swapped=variations(_swapped, in_walls=[True], in_bounds=[0, 1], in_start_test=[0, 1])
        + variations(_swapped, in_walls=[False], in_bounds=[True], in_start_test=[False]),
        bounds_off_by_one=variations(steps_on_grid, slack=flawed.OFF_BY_ONE),
        no_bounds=variations(steps_on_grid, slack=flawed.UNBOUNDED),
        only_right_and_down=variations(steps_on_grid, moves=[flawed.FOUR[:2]]),
        missing_direction=variations(steps_on_grid, moves=flawed.ONE_MISSING),
        stops_at_once=variations(steps_on_grid, moves=[()]),
        diagonals=variations(steps_on_grid, moves=[flawed.EIGHT]),
        start_on_wall=[
            *variations(steps_on_grid, checks_start=[False]),
            lambda *case: None if case[4] in case[0] else steps_on_grid(*case, checks_start=False),
            lambda *case: 0 if case[3] == case[4] else solutions.shortest_steps(*case),
        ],
        goal_on_wall=[_goal_on_wall],
        start_is_goal=variations(_answering, at_zero=[None]),
        no_route_not_none=variations(_no_route_as, value=flawed.NOT_NONE, at_start_too=[0, 1]),
    ),
    hints=[
        "Keep two things: a dict from each cell seen to its distance, and a queue of cells whose "
        "neighbors you have not looked at. At first both hold only the start.",
        "While the queue is not empty, take out its oldest cell (deque's popleft). If that is the "
        "goal, its distance is the answer.",
        "Otherwise give each neighbor that is not in the dict this cell's distance + 1, and append "
        "it to the queue. Return None if the queue empties, or if the start is a wall.",
    ],
)
