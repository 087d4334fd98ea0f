"""Watch a search run, one line at a time."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice

from bfskit.plots.board import CodeLine, Step
from bfskit.widgets.explorer import Explorer
from gridlib.errors import unexpected
from gridlib.grid import Cell, Grid
from gridlib.search import Search

MOST_CELLS = 900


def step_through(
    grid: Grid, start: Cell, goal: Cell, *, with_stack: bool = False, step: int | None = None
) -> Explorer:
    """Step through BFS on a small map, alone or beside the same search run with a stack.

    It opens at `step`, which counts from the end if it is negative.
    """
    if grid.width * grid.height > MOST_CELLS:
        raise unexpected(repr(grid), f"a map of at most {MOST_CELLS} cells to step through")
    if not grid.is_open(start):
        raise unexpected(f"the start at {start}", "an open cell")
    runs = [[*_record(grid, start, goal, kind)] for kind in ["queue", "stack"][: 1 + with_stack]]
    scale = max(max(run[-1](None).distances.values()) for run in runs)
    steps = max(map(len, runs))
    opening = (0 if with_stack else 7) if step is None else step
    stepper = Explorer(
        lambda step: [run[min(step, len(run) - 1)](scale) for run in runs],
        "step",
        steps - 1,
        value=opening + steps * (opening < 0),
        description="A search in progress: the map, the line being run, and the cells that wait.",
    )
    stepper.widget.add_class("gridlib-board")
    return stepper


def _record(grid: Grid, start: Cell, goal: Cell, kind: str) -> Iterator[Callable[..., Step]]:
    """For each line that the search runs, a function from a color scale to its picture."""
    distances, parents, waiting = {start: 0}, dict[Cell, Cell](), deque([start])
    path_to = Search(distances, parents, exhausted=False).path_to

    def note(line: CodeLine, text: str, cell: Cell | None = None) -> Callable[..., Step]:
        found, frontier = len(distances), list(waiting)  # the dicts only grow, so a count will do
        return lambda scale: Step(
            grid,
            dict(islice(distances.items(), found)),
            parents=dict(islice(parents.items(), found - 1)),
            numbers=True,
            marked=frontier,
            marked_label="frontier",
            focus=cell,
            focus_label="current cell",
            route=path_to(goal) if line == CodeLine.ARRIVE else None,
            start=start,
            goal=goal,
            scale=scale,
            title=f"With a {kind}",
            text=text,
            line=line,
            kind=kind,
        )

    yield note(CodeLine.START, f"The start {start} gets the number 0 and joins the {kind}.")
    while waiting:
        cell = waiting.popleft() if kind == "queue" else waiting.pop()
        yield note(CodeLine.TAKE, f"Took out {cell}, whose number is {distances[cell]}.", cell)
        if cell == goal:
            text = f"That is the goal. The arrows lead back in {distances[goal]} steps."
            yield note(CodeLine.ARRIVE, text, cell)
            return
        new = [neighbor for neighbor in grid.neighbors(cell) if neighbor not in distances]
        if not new:
            yield note(CodeLine.LOOK, f"{cell} has no neighbor without a number.", cell)
        for neighbor in new:
            distances[neighbor], parents[neighbor] = distances[cell] + 1, cell
            waiting.append(neighbor)
            text = f"{neighbor} gets the number {distances[neighbor]} and joins the {kind}."
            yield note(CodeLine.ADD, text, cell)
    yield note(CodeLine.GIVE_UP, f"The {kind} is empty and the goal was never reached: no route.")
