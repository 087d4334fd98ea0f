"""Exercise: the fewest steps between two cells of a grid."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from bfskit.checker.exercise import Exercise
from bfskit.checker.knowledge import Knowledge, Rule, World
from bfskit.checker.running.outcome import Arguments, Trial
from bfskit.exercises.catalog import grids, solutions
from bfskit.exercises.catalog.grids import below, imitation, steps_on_grid
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid

# S is the start and G the goal. In lower case they are walls too, and B is both at once.
MAPS = [
    *["B", "b", "SG", "GS", "S G", "G S", "sG", "Sg", "S.G", "S#G", "S # G", "S.#G", "S.g"],
    *["S. .G", "G. .S", "S# #G", ".S G.", "S#G ...", "... S#G", "S. #. G.", ".S .# .G", ".B. ..."],
    *["S.. ... G..", "S.G ... ...", "G.S ... ...", "..G ... ..S", "... .S. ..G", "S.. ... ..G"],
    *["####. #S.#G ####.", "###. #S#G ###.", ".... .S.. ..G. ....", "S.... ####. G...."],
    *["S..#G", "S.#G ..#."],  # no route, and room to go round in circles
    *[
        "G..S. .....",
        ".#.S. .G.#. .....",
        ".S..G .....",
        "#...S. G.#.#. ...... #...#.",
        ".s .. G.",
        "S. .. g.",
    ],
    "S.#. .#G# ..#.",
    "S#... .#.#. .#.#. ...#G",
    "S..... ...... ...... ...... .....# ....#G",  # endless for whoever tries every route
    " ".join(["S" + "." * 10, *["#" * 10 + ".", "." * 11, "." + "#" * 10, "." * 11] * 2])
    + " ##########G",
    " ".join(["S" + "." * 11, *["." * 12] * 10, "." * 11 + "G"]),  # and this for late marking
]
# Heading for the goal goes the long way round in these. Each is used in four orientations.
TRAPS = ["..S ... .#. .G.", "......S G#.....", "S.... ..... ..... ....# ....G", "S.... ...#G"]
TRAPS += ["S.... ..... ..... ...#G", "...#G S....", "...G ...# .... .#.. S..."]


def _from_map(rows: list[str]) -> Arguments:
    cells = grids.symbols_of(rows)
    start, goal = (next(c for c in cells if cells[c] in marks) for marks in ("SsBb", "GgBb"))
    return {cell for cell in cells if cells[cell] in "#sgb"}, len(rows[0]), len(rows), start, goal


def _cases() -> list[Arguments]:
    random, cases = Random(1), [_from_map(text.split()) for text in MAPS]
    for rows in map(str.split, TRAPS):
        for each in (rows, ["".join(column) for column in zip(*rows)]):
            cases += [_from_map(each), _from_map([row[::-1] for row in reversed(each)])]
    # A search in the wrong order shows only where routes part and meet again, so most are roomy.
    for least, share in [(2, 4)] * 30 + [(3, 8)] * 40 + [(4, 4)] * 50:
        width, height = least + below(random, 4), least + below(random, 3)
        cells = grids.shuffled(random, product(range(width), range(height)))
        cases.append((set(cells[2 : 2 + len(cells) // share]), width, height, cells[0], cells[1]))
    return sorted(cases, key=lambda case: (case[1] * case[2], len(case[0])))


def simplify(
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


def draw(walls: set[Cell], width: int, height: int, start: Cell, goal: Cell) -> Scene:
    grid = Grid.from_walls(walls, width, height)
    route = grid.route(start, goal)
    text = "The picture shows a right route." if route else "There is no route."
    text = "The start is a wall, so there is no route." if start in walls else text
    distances = grid.distances(start)
    return Scene(grid, distances, numbers=True, route=route, start=start, goal=goal, text=text)


def world(walls: set[Cell], width: int, height: int, start: Cell, goal: Cell) -> World | None:
    return grids.grid_world(Grid.from_walls(walls, width, height), start, goal)


def _swapped(*case: Any, in_walls: bool, in_bounds: bool, in_start_test: bool) -> int | None:
    walls, width, height, start, goal = case
    flipped = {(y, x) for x, y in walls} if in_walls else walls
    if start in (flipped if in_start_test else walls):
        return None
    sides = (height, width) if in_bounds else (width, height)
    return steps_on_grid(flipped - {start}, sides[0], sides[1], start, goal)


def _starts_on_wall(trial: Trial) -> bool:
    return trial.case[3] in trial.case[0]


def _ends_on_wall(trial: Trial) -> bool:
    return trial.case[4] in trial.case[0] and not _starts_on_wall(trial)


RULES = [
    grids.start_on_wall(_starts_on_wall),
    grids.start_on_wall(lambda trial: _starts_on_wall(trial) and trial.case[3] != trial.case[4]),
    Rule(
        "It fails when the start is both the goal and a wall. Which of those is tested first?",
        lambda trial: _starts_on_wall(trial) and trial.case[3] == trial.case[4],
        mistake="start_on_wall",
    ),
    Rule(
        "It finds a route to a goal that is a wall. Is a cell tested for a wall before the goal?",
        _ends_on_wall,
        lambda trial: trial.answer is not None,
        "goal_on_wall",
    ),
    Rule(
        "It finds no route of even one step. Does it return too soon, or queue nothing new?",
        lambda trial: trial.expected and trial.case[3] != trial.case[4],
        lambda trial: trial.outcome.finished and trial.answer is None,
        "stops_at_once",
    ),
    grids.start_is_goal(lambda t: t.case[3] == t.case[4] and not _starts_on_wall(t)),
]
NEEDS = {
    **grids.needs_each_way(steps_on_grid),
    "has a wall in the way": lambda t: steps_on_grid(*t.case) != steps_on_grid(set(), *t.case[1:]),
    "has a map that is not square": lambda trial: trial.case[1] != trial.case[2],
}
SWAPPED = "x and y have changed places. A cell is (x, y), and x counts across, up to the width."
EXERCISE = Exercise(
    "shortest_steps",
    solutions.shortest_steps,
    _cases(),
    draw=draw,
    simplify=simplify,
    mistakes=[
        *grids.wrong_moves(steps_on_grid),
        imitation(
            "x_y_swapped",
            SWAPPED,
            _swapped,
            in_walls=[False, True],
            in_bounds=[False, True],
            in_start_test=[False, True],
        ),
        imitation(
            "bounds_off_by_one",
            f"The edge is not where the map ends. {grids.INSIDE}",
            steps_on_grid,
            slack=grids.TOO_FAR + grids.TOO_NEAR,
        ),
    ],
    knowledge=Knowledge(RULES, NEEDS, grids.COUNTS_CELLS, world=world),
    hints=[
        "Keep two things: a dict from each cell seen to its distance, and a queue of cells whose "
        "neighbors you have not looked at. At first both hold only the start.",
        "While the queue is not empty, take out its oldest cell (deque's popleft). If that is the "
        "goal, its distance is the answer.",
        "Otherwise give each of its `neighbors` that is not in the dict this cell's distance + 1, "
        "and append it to the queue. Return None if the queue empties, or if the start is a wall.",
    ],
)
