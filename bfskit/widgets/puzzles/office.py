"""The slider over the limit on steps in the cubicle maze."""

import numpy as np

from bfskit.plots import Scene
from bfskit.widgets.explorer import Explorer, SteadyExplorer
from bfskit.widgets.wording import counted
from gridlib import Grid, Office, SearchLimitError, bfs
from gridlib.grid import Cell

OPENING_LIMIT, LARGEST_LIMIT = 50, 150
LEAST_SIDE, LARGEST_NUMBERED_SIDE = 9, 15
MOST_STATES = 200_000  # in a search for a goal beyond the slider
DESCRIPTION = "A heatmap of the cells within the step limit. The window grows to hold them."


def explore_office(office: Office) -> Explorer:
    """The cells within each step limit, in a window that grows with them."""
    ripple = Ripple(office)
    return SteadyExplorer(
        ripple.scene_at,
        "step limit",
        LARGEST_LIMIT,
        value=OPENING_LIMIT,
        stops=[ripple.to_goal],
        description=DESCRIPTION,
    )


class Ripple:
    """One search as far as the slider goes. Each scene shows its first layers."""

    def __init__(self, office: Office) -> None:
        self._office = office
        search = bfs(office.start, office.neighbors, max_steps=LARGEST_LIMIT)
        can_start = office.is_open(office.start)
        distances = search.distances if can_start else {}
        self._layers = search.layers() if can_start else [[]]
        self._sides = _window_sides(self._layers)
        self._window = office.window(self._sides[-1], self._sides[-1])
        self._steps = Scene(self._window, distances).table
        self.to_goal = distances.get(office.goal)
        self._why_not = _why_not(office) if self.to_goal is None else "has not been reached yet."

    def scene_at(self, limit: int) -> Scene:
        office = self._office
        depth = min(limit, len(self._layers) - 1)
        side = self._sides[depth]
        grid = Grid(self._window.walls[:side, :side])
        within = np.ma.masked_greater(self._steps[:side, :side], limit)
        has_arrived = self.to_goal is not None and self.to_goal <= limit
        is_goal_shown = max(office.goal) < side

        name = f"{office.source}, favorite" if office.source else "Favorite"
        text = f"{name} number {office.favorite}. "
        text += f"Cells within {counted(limit, 'step')}: {within.count()}.\n"
        text += f"The goal {office.goal} {self._news_of_goal(limit)}"
        if not is_goal_shown:
            text += " It lies outside this picture."
        return Scene(
            grid,
            within,
            numbers=side <= LARGEST_NUMBERED_SIDE,
            route=grid.route(office.start, office.goal) if has_arrived else None,
            start=office.start,
            goal=office.goal if is_goal_shown else None,
            marked=self._layers[depth],
            marked_label="outermost layer",
            title=self._title(within.count(), limit),
            text=text,
        )

    def _news_of_goal(self, limit: int) -> str:
        if self.to_goal is not None and self.to_goal <= limit:
            return f"is {counted(self.to_goal, 'step')} away."
        return self._why_not

    def _title(self, cell_count: int, limit: int) -> str:
        if cell_count == 0:
            return "The start is a wall"
        title = f"{counted(cell_count, 'cell')} within {counted(limit, 'step')}"
        return f"{title}, and no more beyond" if limit >= len(self._layers) else title


def _window_sides(layers: list[list[Cell]]) -> list[int]:
    """For each layer, the side of a square that holds it and those before, with a cell to spare."""
    sides = []
    side = LEAST_SIDE
    for layer in layers:
        for x, y in layer:
            side = max(side, x + 2, y + 2)
        sides.append(side)
    return sides


def _why_not(office: Office) -> str:
    """Why no limit on the slider would reach the goal."""
    if not office.is_open(office.start):
        return f"has no route: the start {office.start} is a wall, so nobody can take a step."
    if not office.is_open(office.goal):
        return "is a wall, so it has no route at any limit."
    try:
        search = bfs(
            office.start,
            office.neighbors,
            is_goal=lambda cell: cell == office.goal,
            max_states=MOST_STATES,
        )
    except SearchLimitError:
        return f"is beyond the slider. A longer search gave up after {MOST_STATES:,} cells."
    if search.exhausted:
        pocket = counted(len(search.distances), "cell")
        return f"has no route: the start is in a sealed pocket of {pocket}."
    return f"is {search.steps} steps away, which is beyond the slider's {LARGEST_LIMIT}."
