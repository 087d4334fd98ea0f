"""Replay the order in which a learner's search visits cells, beside the order of `bfs`."""

import inspect
from functools import wraps
from typing import Any

from bfskit.checker.outcome import Function, plain, written
from bfskit.checker.running.guard import replaced, run_guarded
from bfskit.checker.running.supervisor import run_apart
from bfskit.plots import Scene
from bfskit.widgets import Explorer
from bfskit.widgets.maps import PRESETS
from gridlib.grid import Cell, Grid
from gridlib.search import bfs

MOST_VISITS = 500


def watch(
    function: Function, grid: Grid | None = None, start: Cell = (0, 0), goal: Cell | None = None
) -> Explorer | None:
    """Step through `function`'s search. Each call that it makes to `neighbors` is one visit.

    `function` is either a `shortest_steps` that calls the notebook's own `neighbors`, or any
    function with an argument named `neighbors`, such as `search(start, goal, neighbors)`.
    """
    grid = grid or Grid.parse(PRESETS["Detour"])
    goal = goal or (grid.width - 1, grid.height - 1)
    visits, ending = run_apart(_record, function, grid, start, goal)
    if not visits:
        print(f"Nothing to replay yet: {ending}")
        return None
    search = bfs(start, grid.neighbors)
    distances, right = search.distances, list(search.distances)
    right = right[: right.index(goal)] if goal in distances else right
    last = max(len(visits), len(right))

    def scene(title: str, order: list[Cell], step: int, last_words: str) -> Scene:
        done = order[:step]
        turns = {cell: turn for turn, cell in reversed(list(enumerate(done, start=1)))}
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
            route_to=search.path_to,
            title=title,
            text=f"{_comment(done, distances)} {last_words if step >= len(order) else ''}".strip(),
        )

    def both(step: int) -> list[Scene]:
        return [scene("Yours", visits, step, ending), scene("BFS", right, step, "Then it is done.")]

    description = "The order in which your search and BFS visit the cells of one map."
    return Explorer(both, "step", last, value=min(10, last), description=description)


def _record(function: Function, grid: Grid, start: Cell, goal: Cell) -> tuple[list[Cell], str]:
    """The visits, and words on how the search ended."""
    visits: list[Cell] = []

    def recording(neighbors: Function) -> Function:
        @wraps(neighbors)
        def recorded(*arguments: Any, **options: Any) -> Any:
            match plain([*arguments, *options.values()]):
                case ((int(x), int(y)), *_) | (int(x), int(y), *_):
                    visits.append((x, y))
                case (first, *_):
                    raise TypeError(f"`neighbors` was handed {written(first, 60)}, not a cell")
            return neighbors(*arguments, **options)

        return recorded

    walls = {cell for cell in grid if not grid.is_open(cell)}
    known: dict[str, Any] = {"walls": walls, "width": grid.width, "height": grid.height}
    known |= {"start": start, "goal": goal}
    parameters = inspect.signature(function).parameters
    if "neighbors" in parameters:
        default = parameters["neighbors"].default
        has_own = callable(default) and default is not inspect.Parameter.empty
        given = default if has_own else lambda cell, *_: grid.neighbors(cell)
        known |= {"neighbors": recording(given), "is_goal": lambda cell: cell == goal}
        needed = [name for name, p in parameters.items() if name in known or p.default is p.empty]
        if unknown := [name for name in needed if name not in known]:
            return [], f"the argument {unknown[0]} is not one of {', '.join(known)}."
        outcome = run_guarded(lambda: function(**{name: known[name] for name in needed}), ())
    else:
        namespace = getattr(function, "__globals__", {})
        with replaced(namespace, neighbors=recording(namespace.get("neighbors", print))):
            outcome = run_guarded(function, tuple(known.values()))
    place = outcome.place if outcome.error else None
    if outcome.error is NotImplementedError:
        return [], f"`{place.function if place else 'it'}` still raises NotImplementedError."
    if not outcome.finished:
        where = f" (in {place.function}, line {place.line})" if place else ""
        return visits[:MOST_VISITS], f"It did not finish. {outcome.explanation}{where}"
    if not visits:
        return [], "the function never called `neighbors`."
    cut = f" (Only the first {MOST_VISITS} visits are shown.)" * (len(visits) > MOST_VISITS)
    return visits[:MOST_VISITS], f"It returned {written(outcome.value, 60)}.{cut}"


def _comment(done: list[Cell], distances: dict[Cell, int]) -> str:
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
