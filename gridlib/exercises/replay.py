"""Replay the order in which a learner's search visits cells, beside the order of `bfs`."""

import inspect
from typing import Any

from gridlib.exercises.exercise import Function
from gridlib.exercises.guard import replaced, run_guarded
from gridlib.grid import Cell, Grid
from gridlib.plots import Scene
from gridlib.search import bfs
from gridlib.widgets import Explorer
from gridlib.widgets.editor import PRESETS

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
    visits, ending = _record(function, grid, start, goal)
    if not visits:
        print(f"Nothing to replay yet: {ending}")
        return None
    distances = bfs(start, grid.neighbors).distances
    right = list(distances)
    right = right[: right.index(goal)] if goal in distances else right

    def scene(title: str, order: list[Cell], step: int, last_words: str) -> Scene:
        done = order[:step]
        turns = {cell: turn for turn, cell in reversed(list(enumerate(done, start=1)))}
        return Scene(
            grid,
            turns,
            numbers=True,
            scale=max(len(visits), len(right)),
            scale_label="order of visit",
            focus=done[-1] if done else None,
            focus_label="current cell",
            start=start,
            goal=goal,
            title=title,
            text=f"{_comment(done, distances)} {last_words if step >= len(order) else ''}".strip(),
        )

    return Explorer(
        lambda step: [
            scene("Yours", visits, step, ending),
            scene("BFS", right, step, "Then it is done."),
        ],
        "step",
        max(len(visits), len(right)),
        value=10,
        description="The order in which your search and BFS visit the cells of one map.",
    )


def _record(function: Function, grid: Grid, start: Cell, goal: Cell) -> tuple[list[Cell], str]:
    visits: list[Cell] = []
    walls = {(x, y) for x in range(grid.width) for y in range(grid.height) if grid.walls[y, x]}

    def recording(neighbors: Function) -> Function:
        def recorded(*arguments: Any, **options: Any) -> Any:
            given = [*arguments, *options.values()]
            x, y = given[0] if isinstance(given[0], tuple | list) else given[:2]
            if len(visits) < MOST_VISITS:
                visits.append((x, y))
            return neighbors(*arguments, **options)

        return recorded

    known = {
        "walls": walls,
        "width": grid.width,
        "height": grid.height,
        "start": start,
        "goal": goal,
    }
    parameters = inspect.signature(function).parameters
    own = getattr(function, "__globals__", {}).get("neighbors")
    if "neighbors" in parameters:
        default = parameters["neighbors"].default
        has_own = callable(default) and default is not inspect.Parameter.empty
        known["neighbors"] = recording(
            default if has_own else lambda cell, *_: grid.neighbors(cell)
        )
        needed = [name for name, p in parameters.items() if name in known or p.default is p.empty]
        if unknown := [name for name in needed if name not in known]:
            return [], f"the argument {unknown[0]} is not one of {', '.join(known)}."
        outcome = run_guarded(lambda: function(**{name: known[name] for name in needed}), ())
    else:
        with replaced(function, "neighbors", own and recording(own)):
            outcome = run_guarded(function, tuple(known.values()))
    if outcome.error is NotImplementedError:
        return [], "not attempted yet."
    if outcome.error or outcome.stopped:
        return visits, f"It did not finish. {outcome.explanation}"
    if not visits:
        return [], "the function never called `neighbors`."
    cut = f" (Only the first {MOST_VISITS} visits are shown.)" * (len(visits) == MOST_VISITS)
    return visits, f"It returned {outcome.value!r:.60}.{cut}"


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
