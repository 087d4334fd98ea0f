"""The route to every cell of a map, in a form that the browser can follow by itself."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from gridlib.grid import Cell

NO_ROUTE = 2**31 - 1  # as in browser/frame.js

Indexes = NDArray[np.int32]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class RouteTree:
    """Numbered nodes, each of which points back to the one before it on its route.

    The first nodes are the map's cells, in reading order. A walk through changing weather may pass
    a cell later than the first time that it could be there. Such a visit is a further node, and
    `revisits` has its cell's number. Called with a cell, a tree gives the route to it.
    """

    shape: tuple[int, ...]  # rows and columns
    steps_back: Indexes  # a node's number less that of the one before: 0 at a start, or NO_ROUTE
    revisits: Indexes = field(default_factory=lambda: np.zeros(0, np.int32))

    def __call__(self, cell: Cell) -> list[Cell] | None:
        rows, columns = self.shape
        node = cell[1] * columns + cell[0]
        if self.steps_back[node] == NO_ROUTE:
            return None
        nodes = [node]
        while self.steps_back[nodes[-1]]:
            nodes.append(nodes[-1] - int(self.steps_back[nodes[-1]]))
        route = []
        for node in reversed(nodes):
            index = node if node < rows * columns else int(self.revisits[node - rows * columns])
            route.append((index % columns, index // columns))
        return route


def downhill(distances: NDArray[np.int32]) -> RouteTree:
    """The routes on a grid, where a step back leads to a distance of 1 less. Unreached is -1."""
    columns = distances.shape[1]
    padded = np.pad(distances, 1, constant_values=-1)
    # A later side wins over an earlier one, so that these are the routes of `Grid.route`.
    sides = [
        (padded[2:, 1:-1], -columns),  # below
        (padded[1:-1, 2:], -1),  # right
        (padded[1:-1, :-2], 1),  # left
        (padded[:-2, 1:-1], columns),  # above
    ]
    steps_back = np.zeros(distances.shape, np.int32)
    for beside, step_back in sides:
        steps_back[beside == distances - 1] = step_back
    steps_back[distances == 0] = 0
    steps_back[distances < 0] = NO_ROUTE
    return RouteTree(distances.shape, steps_back.ravel())


def from_parents(
    shape: tuple[int, ...], parents: Mapping[Cell, Cell], reached: Collection[Cell]
) -> RouteTree | None:
    """The routes that a search's parents give, or None unless all its states are on the map."""
    rows, columns = shape
    states = {*reached, *parents, *parents.values()}
    index_of = {}
    for state in states:
        match state:
            case (int(x), int(y)) if 0 <= x < columns and 0 <= y < rows:
                index_of[state] = y * columns + x
            case _:
                return None
    steps_back = np.full(rows * columns, NO_ROUTE, np.int32)
    for state, index in index_of.items():
        steps_back[index] = index - index_of[parents.get(state, state)]
    return RouteTree(shape, steps_back)


def through_time(earliest: NDArray[np.int32], possible_at: Callable[[int], Mask]) -> RouteTree:
    """The quickest walks from one start, for a walker who may wait or step to a side.

    `earliest` has each cell's first minute, or -1. `possible_at(minute)` has the cells on which the
    walker could be. All the walks are traced backward together, and merge where they meet.
    """
    columns = earliest.shape[1]
    first_minutes = earliest.ravel()
    departure = int(first_minutes[first_minutes >= 0].min())
    steps_back = np.where(first_minutes < 0, NO_ROUTE, 0).tolist()
    revisits: list[int] = []
    walkers: dict[int, int] = {}  # the node for each cell that some walk is on at this minute

    for minute in range(int(first_minutes.max()), departure, -1):
        for cell in np.flatnonzero(first_minutes == minute).tolist():
            walkers[cell] = cell
        is_first_move = minute - 1 == departure
        possible = earliest == departure if is_first_move else possible_at(minute - 1)
        earlier_walkers: dict[int, int] = {}
        for cell, node in walkers.items():
            source = _came_from(cell, possible, columns)
            if source not in earlier_walkers:
                if first_minutes[source] == minute - 1:
                    earlier_walkers[source] = source
                else:
                    earlier_walkers[source] = len(steps_back)
                    steps_back.append(0)
                    revisits.append(source)
            steps_back[node] = node - earlier_walkers[source]
        walkers = earlier_walkers
    return RouteTree(earliest.shape, np.array(steps_back, np.int32), np.array(revisits, np.int32))


def _came_from(cell: int, possible: Mask, columns: int) -> int:
    """Where a walker on `cell` was a minute before. The order is that of `Crossing.path_to`."""
    y, x = divmod(cell, columns)
    for from_x, from_y in [(x, y), (x - 1, y), (x + 1, y), (x, y + 1), (x, y - 1)]:
        is_on_map = 0 <= from_x < columns and 0 <= from_y < len(possible)
        if is_on_map and possible[from_y, from_x]:
            return from_y * columns + from_x
    raise ValueError(f"nothing leads to {(x, y)}")
