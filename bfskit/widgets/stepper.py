"""Watch a search run, one line at a time."""

from collections import deque
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from bfskit.plots.board import CodeLine, Step
from bfskit.widgets.explorer import Explorer, SteadyExplorer
from bfskit.widgets.wording import counted
from gridlib.errors import unexpected
from gridlib.grid import Cell, Grid

MOST_CELLS = 900
USUAL_OPENING = 7  # a few cells have numbers, and the queue holds more than one
DESCRIPTION = "A search in progress: the map, the line being run, and the cells that wait."


class Stepper(SteadyExplorer):
    @property
    def is_film(self) -> bool:
        """However long a search is, each of its lines is there to be read."""
        return False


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
    kinds = ["queue", "stack"] if with_stack else ["queue"]
    runs = [SearchByLines(grid, start, goal, kind) for kind in kinds]
    scale = max(max(run.distances.values()) for run in runs)
    step_count = max(len(run.moments) for run in runs)
    if step is None:
        step = 0 if with_stack else USUAL_OPENING
    elif step < 0:
        step += step_count

    def scenes_at(step: int) -> list[Step]:
        return [run.scene_at(step, scale) for run in runs]

    stepper = Stepper(scenes_at, "moment", step_count - 1, value=step, description=DESCRIPTION)
    stepper.widget.add_class("gridlib-board")
    return stepper


class AfterLine(NamedTuple):
    """The search just after one line has run."""

    line: CodeLine
    text: str
    current: Cell | None
    numbered: int  # how many cells have a number; the dicts only grow, so a count will do
    waiting: list[Cell]


@dataclass
class SearchByLines:
    """A search with a "queue" or a "stack", and each of its moments."""

    grid: Grid
    start: Cell
    goal: Cell
    kind: str

    def __post_init__(self) -> None:
        self.distances = {self.start: 0}
        self.parents: dict[Cell, Cell] = {}
        self.moments: list[AfterLine] = []
        self._waiting = deque([self.start])
        self._search()

    def scene_at(self, step: int, scale: int) -> Step:
        """A run that has ended stays at its last moment."""
        moment = self.moments[min(step, len(self.moments) - 1)]
        return Step(
            self.grid,
            dict(islice(self.distances.items(), moment.numbered)),
            parents=dict(islice(self.parents.items(), moment.numbered - 1)),
            numbers=True,
            marked=moment.waiting,
            marked_label="frontier",
            focus=moment.current,
            focus_label="current cell",
            route=self._route() if moment.line == CodeLine.ARRIVE else None,
            start=self.start,
            goal=self.goal,
            scale=scale,
            title=f"With a {self.kind}",
            text=moment.text,
            line=moment.line,
            kind=self.kind,
        )

    def _search(self) -> None:
        joins = f"joins the {self.kind}"
        self._note(CodeLine.START, f"The start {self.start} gets the number 0 and {joins}.")
        while self._waiting:
            cell = self._waiting.popleft() if self.kind == "queue" else self._waiting.pop()
            number = self.distances[cell]
            self._note(CodeLine.TAKE, f"Took out {cell}, whose number is {number}.", cell)
            if cell == self.goal:
                text = f"That is the goal. The arrows lead back in {counted(number, 'step')}."
                self._note(CodeLine.ARRIVE, text, cell)
                return
            new = [near for near in self.grid.neighbors(cell) if near not in self.distances]
            if not new:
                self._note(CodeLine.LOOK, f"{cell} has no neighbor without a number.", cell)
            for neighbor in new:
                self.distances[neighbor] = number + 1
                self.parents[neighbor] = cell
                self._waiting.append(neighbor)
                text = f"{neighbor} gets the number {number + 1} and {joins}."
                self._note(CodeLine.ADD, text, cell)
        text = f"The {self.kind} is empty and the goal was never reached: no route."
        self._note(CodeLine.GIVE_UP, text)

    def _note(self, line: CodeLine, text: str, current: Cell | None = None) -> None:
        self.moments.append(
            AfterLine(line, text, current, len(self.distances), list(self._waiting))
        )

    def _route(self) -> list[Cell]:
        route = [self.goal]
        while route[-1] in self.parents:
            route.append(self.parents[route[-1]])
        return route[::-1]
