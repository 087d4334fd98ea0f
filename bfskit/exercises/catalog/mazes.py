"""Exercises on a maze: a cell's neighbors, the fewest steps, and a shortest route."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product
from random import Random
from typing import Any

from bfskit.checker.finding import Note
from bfskit.checker.knowledge import Knowledge, World
from bfskit.checker.outcome import Arguments, Trial, plain
from bfskit.exercises.catalog import building, solutions
from bfskit.exercises.catalog.building import WORDS, exercise, flaw_on, grid_of, maps, rule
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid, adjacent


def _from_map(rows: list[str]) -> Arguments:
    grid = grid_of(rows)
    ends = grid.find("SsBb")[:1] + grid.find("GgBb")[:1]
    return set(grid.find("#sgb")), grid.width, grid.height, *ends


def _random_maze(random: Random) -> Arguments:
    """Most are roomy, since a search in the wrong order shows only where routes part and meet."""
    least, share = random.choice([(2, 4), (3, 8), (4, 4), (4, 3)])
    width, height = least + random.randrange(4), least + random.randrange(3)
    cells = random.sample(list(product(range(width), range(height))), 2 + width * height // share)
    return set(cells[2:]), width, height, cells[0], cells[1]


def _is_telling(*case: Any) -> bool:
    return building.is_detour(solutions.shortest_steps(*case), *case[3:])


def _simplify(walls: set[Cell], width: int, height: int, *ends: Cell) -> Iterator[Arguments]:
    for left, top, right, bottom in [(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)]:
        inside = product(range(left, width - right), range(top, height - bottom))
        moved = {(x, y): (x - left, y - top) for x, y in inside}
        if all(end in moved for end in ends):
            kept = {moved[wall] for wall in walls if wall in moved}
            yield kept, width - left - right, height - top - bottom, *map(moved.get, ends)
    for wall in sorted(walls):
        yield walls - {wall}, width, height, *ends


def _draw(walls: set[Cell], width: int, height: int, start: Cell, goal: Cell) -> Scene:
    grid = Grid.from_walls(walls, width, height)
    route, distances = grid.route(start, goal), grid.distances(start)
    text = "The picture shows a right route." if route else "There is no route."
    text = "The start is a wall, so there is no route." if start in walls else text
    return Scene(grid, distances, numbers=True, route=route, start=start, goal=goal, text=text)


def _world(*case: Any) -> World:
    return building.grid_world(Grid.from_walls(*case[:3]), *case[3:])


def _draw_neighbors(cell: Cell, *maze: Any) -> Scene:
    grid = Grid.from_walls(*maze)
    marked = grid.neighbors(cell)
    return Scene(grid, marked=marked, marked_label="neighbor", focus=cell, focus_label="the cell")


def _wrong_neighbor(trial: Trial, numbers: object) -> Note | None:
    cell, grid = trial.case[0], Grid.from_walls(*trial.case[1:])
    for extra in Counter(trial.answer) - Counter(trial.expected):
        reason = "is the cell itself" if extra == cell else "is not one step away"
        if extra in adjacent(cell):
            reason = flaw_on(grid, extra) or "it gives more than once"
        return WORDS.note("extra_neighbor", cell=cell, extra=extra, reason=reason)
    x, y = next(each for each in trial.expected if each not in trial.answer)
    way = building.WAYS[x - cell[0], y - cell[1]]
    return WORDS.note("missing_neighbor", cell=cell, beside=(x, y), way=way)


def _caution_about_lists(trial: Trial) -> str:
    has_tuples = all(isinstance(cell, tuple) for cell in trial.outcome.value)
    return "" if has_tuples else WORDS["cells_as_lists"].observation


def _objection(answer: Any, *case: Any) -> Note | None:
    """Why `answer` is not a shortest route, or None if it is one."""
    grid, steps = Grid.from_walls(*case[:3]), solutions.shortest_steps(*case)
    route: tuple[Cell, ...] = plain(list(answer))
    if route[:1] + route[-1:] != case[3:]:
        return WORDS.note("wrong_ends", route=answer, start=case[3], goal=case[4])
    for cell in route:
        if flaw := flaw_on(grid, cell):
            return WORDS.note("illegal_route", cell=cell, flaw=flaw)
    for cell, following in pairwise(route):
        if following not in adjacent(cell):
            return WORDS.note("broken_route", cell=cell, following=following)
    own = len(route) - 1
    return None if own == steps else WORDS.note("detour", own=own, least=steps)


def _accepts(answer: Any, *case: Any) -> bool:
    if answer is None:
        return solutions.shortest_steps(*case) is None
    return not isinstance(answer, set | dict) and _objection(answer, *case) is None


def _starts_on_wall(trial: Trial) -> bool:
    return trial.case[3] in trial.case[0]


def _finds_a_way(trial: Trial) -> bool:
    return trial.expected is None and trial.answer is not None and not _starts_on_wall(trial)


def _is_long(trial: Trial) -> bool:
    return trial.expected is not None and (len(trial.expected) > 1 or not trial.passed)


_RULES = [
    rule("start_on_wall", _starts_on_wall),
    rule("start_on_wall", lambda t: _starts_on_wall(t) and t.case[3] != t.case[4]),
    rule("start_and_goal_on_wall", lambda t: _starts_on_wall(t) and t.case[3] == t.case[4]),
    rule("goal_on_wall", _finds_a_way, lambda trial: trial.case[4] in trial.case[0]),
    rule("start_is_goal", lambda t: t.case[3] == t.case[4] and not _starts_on_wall(t)),
]
_ROUTE_RULES = [
    rule("route_reversed", _is_long, lambda t: _accepts(t.answer[::-1], *t.case)),
    rule("start_left_out", _is_long, lambda t: _accepts([t.case[3], *t.answer], *t.case)),
    rule("goal_left_out", _is_long, lambda t: _accepts([*t.answer, t.case[4]], *t.case)),
    rule("steps_for_route", _is_long, lambda trial: trial.answer == len(trial.expected) - 1),
]
_BUILT = [_from_map(rows) for rows in maps("shortest_steps")]
_SHARED: dict[str, Any] = {"draw": _draw, "simplify": _simplify, "telling": _is_telling}
_SHARED["size"] = lambda walls, width, height, *ends: (width * height, len(walls))

NEIGHBORS = exercise(
    "neighbors",
    [(c, *_from_map(rows)) for rows in maps("neighbors") for c in grid_of(rows).find(".")],
    lambda random: ((case := _random_maze(random))[3], *case[:3]),
    tidy=lambda cells: sorted((x, y) for x, y in cells),
    draw=_draw_neighbors,
    knowledge=Knowledge(witness=_wrong_neighbor, caution=_caution_about_lists, is_warm_up=True),
)
_STEPS = Knowledge(_RULES, building.COUNTS_CELLS, world=_world)
SHORTEST_STEPS = exercise("shortest_steps", _BUILT, _random_maze, knowledge=_STEPS, **_SHARED)
_ROUTE = Knowledge(
    _ROUTE_RULES + _RULES, witness=lambda t, _: _objection(t.outcome.value, *t.case), world=_world
)
SHORTEST_ROUTE = exercise(
    "shortest_route", _BUILT, _random_maze, accepts=_accepts, knowledge=_ROUTE, **_SHARED
)
