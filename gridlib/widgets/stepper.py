"""Watch a search take one cell at a time."""

from collections import deque
from dataclasses import replace

from gridlib.errors import unexpected
from gridlib.grid import Cell, Grid
from gridlib.plots import Scene
from gridlib.search import Search
from gridlib.widgets.explorer import Explorer

MOST_CELLS = 900  # every step keeps its own copy of the map


def step_through(grid: Grid, start: Cell, goal: Cell, *, with_stack: bool = False) -> Explorer:
    """Step through BFS on a small map, alone or beside the same search run with a stack."""
    if grid.width * grid.height > MOST_CELLS:
        raise unexpected(repr(grid), f"a map of at most {MOST_CELLS} cells to step through")
    if not grid.is_open(start):
        raise unexpected(f"the start at {start}", "an open cell")
    runs = [_record(grid, start, goal, kind) for kind in ["queue", "stack"][: 1 + with_stack]]
    scale = max(run[-1].top_of_scale() for run in runs)
    return Explorer(
        lambda step: [replace(run[min(step, len(run) - 1)], scale=scale) for run in runs],
        "step",
        max(map(len, runs)) - 1,
        value=6,
        description="A search in progress: distances in the cells, arrows to their parents, "
        "and an outline round each cell that waits its turn.",
    )


def _record(grid: Grid, start: Cell, goal: Cell, kind: str) -> list[Scene]:
    distances, waiting = {start: 0}, deque([start])
    parents: dict[Cell, Cell] = {}
    scenes: list[Scene] = []

    def snapshot(sentence: str, current: Cell | None, route: list[Cell] | None = None) -> None:
        in_order = waiting if kind == "queue" else reversed(waiting)
        contents = "  ".join(f"({x}, {y})={distances[x, y]}" for x, y in in_order) or "empty"
        scene = Scene(
            grid,
            dict(distances),
            numbers=True,
            parents=dict(parents),
            marked=list(waiting),
            marked_label="frontier",
            focus=current,
            focus_label="current cell",
            route=route,
            start=start,
            goal=goal,
            title=f"With a {kind}",
            text=f"{sentence}\nThe {kind}, next out first: {contents}",
        )
        scenes.append(scene)

    snapshot(f"The start {start} gets distance 0 and joins the {kind}.", None)
    while waiting:
        cell = waiting.popleft() if kind == "queue" else waiting.pop()
        if cell == goal:
            route = Search(distances, parents, exhausted=False).path_to(goal)
            snapshot(
                f"Took out the goal. The arrows lead back in {distances[goal]} steps.", cell, route
            )
            return scenes
        new = [neighbor for neighbor in grid.neighbors(cell) if neighbor not in distances]
        for neighbor in new:
            distances[neighbor], parents[neighbor] = distances[cell] + 1, cell
        waiting.extend(new)
        added = f"added {' and '.join(map(str, new))} at distance {distances[cell] + 1}"
        snapshot(f"Took out {cell} and {added if new else 'found nothing new beside it'}.", cell)
    snapshot(f"The {kind} is empty and the goal was never reached: no route.", None)
    return scenes
