"""Replay the order in which a learner's search visits cells, beside the order of `bfs`."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial, wraps

from bfskit.checker.outcome import Function, Outcome
from bfskit.checker.running.guard import replaced, run_guarded
from bfskit.checker.running.supervisor import run_apart
from bfskit.checker.values import plain, written
from bfskit.plots import Scene
from bfskit.widgets import Explorer
from bfskit.widgets.maps import PRESETS
from gridlib.grid import Cell, Grid
from gridlib.search import bfs

MOST_VISITS = 500
OPENING_STEP = 10


@dataclass(frozen=True)
class _Tour:
    visits: Sequence[Cell]
    ending: str  # words on how the search ended


def watch(
    function: Function, grid: Grid | None = None, start: Cell = (0, 0), goal: Cell | None = None
) -> Explorer | None:
    """Step through `function`'s search. Each call that it makes to `neighbors` is one visit.

    `function` is either a `shortest_steps` that calls the notebook's own `neighbors`, or any
    function with an argument named `neighbors`, such as `search(start, goal, neighbors)`.
    """
    grid = grid or Grid.parse(PRESETS["Detour"])
    goal = goal or (grid.width - 1, grid.height - 1)
    own = run_apart(_record, function, grid, start, goal)
    if not own.visits:
        print(f"Nothing to replay yet: {own.ending}")
        return None
    search = bfs(start, grid.neighbors)
    order = list(search.distances)
    right = _Tour(order[: order.index(goal)] if goal in order else order, "Then it is done.")
    last = max(len(own.visits), len(right.visits))

    def scene(title: str, tour: _Tour, step: int) -> Scene:
        done = tour.visits[:step]
        turns: dict[Cell, int] = {}
        for turn, cell in enumerate(done, start=1):
            turns.setdefault(cell, turn)
        text = _comment(done, search.distances)
        return Scene(
            grid,
            turns,
            numbers=True,
            scale=last,
            scale_label="order of visit",
            focus=done[-1] if done else None,
            focus_label="current cell",
            start=start,
            goal=goal,
            cell_of=tuple,  # draw the visits as they are, even if they look like (row, column)
            route_to=search.path_to,
            title=title,
            text=f"{text} {tour.ending}" if step >= len(tour.visits) else text,
        )

    def both(step: int) -> list[Scene]:
        return [scene("Yours", own, step), scene("BFS", right, step)]

    description = "The order in which your search and BFS visit the cells of one map."
    return Explorer(both, "step", last, value=min(OPENING_STEP, last), description=description)


def _record(function: Function, grid: Grid, start: Cell, goal: Cell) -> _Tour:
    visits: list[Cell] = []
    walls = {cell for cell in grid if not grid.is_open(cell)}
    given: dict[str, object] = {
        "walls": walls,
        "width": grid.width,
        "height": grid.height,
        "start": start,
        "goal": goal,
    }
    parameters = inspect.signature(function).parameters
    if "neighbors" not in parameters:
        namespace = getattr(function, "__globals__", {})
        recorded = _recording(namespace.get("neighbors", print), visits)
        with replaced(namespace, {"neighbors": recorded}):
            outcome = run_guarded(function, tuple(given.values()))
        return _tour(visits, outcome)
    neighbors = parameters["neighbors"].default
    if neighbors is inspect.Parameter.empty or not callable(neighbors):
        neighbors = partial(_neighbors_on, grid)
    given["neighbors"] = _recording(neighbors, visits)
    given["is_goal"] = lambda cell: cell == goal
    for name, parameter in parameters.items():
        if name not in given and parameter.default is parameter.empty:
            return _Tour([], f"the argument {name} is not one of {', '.join(given)}.")
    keywords = {name: given[name] for name in parameters if name in given}
    outcome = run_guarded(partial(function, **keywords), ())
    return _tour(visits, outcome)


def _neighbors_on(grid: Grid, cell: Cell, *ignored: object) -> list[Cell]:
    return grid.neighbors(cell)


def _recording(neighbors: Function, visits: list[Cell]) -> Function:
    """`neighbors`, made to add to `visits` each cell that it is asked about."""

    @wraps(neighbors)
    def recorded(*arguments: object, **options: object) -> object:
        match plain([*arguments, *options.values()]):
            case ((int(x), int(y)), *_) | (int(x), int(y), *_):
                visits.append((x, y))
            case (first, *_):
                raise TypeError(f"`neighbors` was handed {written(first, 60)}, not a cell")
        return neighbors(*arguments, **options)

    return recorded


def _tour(visits: list[Cell], outcome: Outcome) -> _Tour:
    place = outcome.place if outcome.error else None
    if outcome.error is NotImplementedError:
        return _Tour([], f"`{place.function if place else 'it'}` still raises NotImplementedError.")
    if not outcome.finished:
        where = f" (in {place.function}, line {place.line})" if place else ""
        return _Tour(visits[:MOST_VISITS], f"It did not finish. {outcome.explanation}{where}")
    if not visits:
        return _Tour([], "the function never called `neighbors`.")
    ending = f"It returned {written(outcome.value, 60)}."
    if len(visits) > MOST_VISITS:
        ending += f" (Only the first {MOST_VISITS} visits are shown.)"
    return _Tour(visits[:MOST_VISITS], ending)


def _comment(done: Sequence[Cell], distances: Mapping[Cell, int]) -> str:
    if not done:
        return "Nothing is visited yet."
    *earlier, cell = done
    if cell not in distances:
        return f"Visits {cell}, which no legal walk reaches."
    if cell in earlier:
        return f"Visits {cell} again."
    visit = f"Visits {cell}, at distance {distances[cell]}"
    skipped = next(other for other in distances if other not in earlier)
    if distances[skipped] < distances[cell]:
        return f"{visit}, although {skipped} at distance {distances[skipped]} has not had its turn."
    return f"{visit}."
