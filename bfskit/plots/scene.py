"""What one picture of a map shows. A scene is plain data and draws nothing itself."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import islice
from math import ceil
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridlib.errors import quote, unexpected
from gridlib.grid import Cell, Distances, Grid

Window = tuple[int, int, int, int]  # left, top, width, height


@dataclass(frozen=True, eq=False)
class Scene:
    """A grid and what to draw on it. Cells outside the grid are left out of the picture."""

    grid: Grid
    distances: Mapping[Any, float] | Distances | None = None  # the heatmap
    _: KW_ONLY
    route: Sequence[Any] | None = ()  # None means "no route", and keeps its place in the legend
    routes: Mapping[str, Sequence[Cell]] = field(default_factory=dict)  # each in its own style
    start: Cell | None = None
    goal: Cell | None = None
    title: str = ""  # above the map
    text: str = ""  # the line that gives the result
    scale: int | None = None  # the top of the color bar
    scale_floor: int = 0  # its bottom
    scale_label: str = "steps from the start"
    numbers: bool = False  # write the distances in their cells
    labels: Mapping[Any, object] = field(default_factory=dict)  # other text in cells
    parents: Mapping[Any, Any] = field(default_factory=dict)  # an arrow toward each parent
    marked: Collection[Any] = ()  # orange cells
    marked_label: str = ""
    focus: Cell | None = None  # one cell to watch
    focus_label: str = ""
    blizzards: Mapping[str, NDArray[np.bool_]] = field(default_factory=dict)
    window: Window | None = None  # the part of the grid to show, as a close-up
    route_to: Callable[[Cell], Sequence[Cell] | None] | None = None  # for the cell pointed at
    cell_of: Callable[[Any], Cell] | None = None  # where to draw a state that is not a cell

    def __post_init__(self) -> None:
        if not isinstance(self.grid, Grid):
            raise unexpected(f"{quote(repr(self.grid))} as the grid", "a Grid, as from Grid.parse")
        if self.cell_of:
            vars(self).update(self._as_cells(self.cell_of), cell_of=None)
        heat = self.distances if isinstance(self.distances, Mapping) else ()
        spots = [spot for spot in (self.start, self.goal, self.focus) if spot is not None]
        for cells in (heat, self.route or (), self.labels, self.parents, self.marked, spots):
            # Trying a few now puts the error on the line that made the scene.
            cell_array(islice(cells, 3))

    @property
    def view(self) -> Window:
        return self.window or (0, 0, self.grid.width, self.grid.height)

    def distance_array(self) -> Distances:
        """The distances as a masked [y, x] array, in whichever form they were given."""
        if isinstance(self.distances, np.ndarray):
            if self.distances.shape != self.grid.walls.shape:
                raise ValueError(
                    f"the distances have shape {self.distances.shape}, "
                    f"but the grid's [y, x] shape is {self.grid.walls.shape}"
                )
            is_whole = self.distances.dtype.kind in "iu"
            return (np.ma.masked_array if is_whole else np.ma.masked_invalid)(self.distances)
        found = self.distances or {}
        values = np.array([-1, *(-1 if value is None else value for value in found.values())])
        steps = np.full(self.grid.walls.shape, -1, dtype=values.dtype)
        xs, ys = cell_array(found).astype(int).T
        shown = (xs >= 0) & (xs < self.grid.width) & (ys >= 0) & (ys < self.grid.height)
        steps[ys[shown], xs[shown]] = values[1:][shown]
        return np.ma.masked_array(steps, mask=(steps < 0) | ~np.isfinite(steps))

    def named_routes(self) -> dict[str, Sequence[Cell]]:
        has_route = self.route is None or len(self.route) > 0
        return {**({"route": self.route or ()} if has_route else {}), **self.routes}

    def top_of_scale(self) -> int:
        return max(1, self.scale or ceil(self.distance_array().filled(0).max()))

    def shows(self, cell: Cell) -> bool:
        left, top, width, height = self.view
        return left <= cell[0] < left + width and top <= cell[1] < top + height

    def _as_cells(self, cell_of: Callable[[Any], Cell]) -> dict[str, Any]:
        def place(state: Any) -> Any:
            return state if state is None or is_cell(state) else cell_of(state)

        changes: dict[str, Any] = {
            "route": self.route and [*map(place, self.route)],
            "marked": [*map(place, self.marked)],
            "labels": {place(state): label for state, label in self.labels.items()},
            "parents": {place(state): place(parent) for state, parent in self.parents.items()},
            **{name: place(getattr(self, name)) for name in ("start", "goal", "focus")},
        }
        if isinstance(self.distances, Mapping):  # farthest first, so that the nearest stays
            ordered = sorted(self.distances.items(), key=lambda item: -item[1])
            changes["distances"] = {place(state): distance for state, distance in ordered}
        return changes


def is_cell(state: Any) -> bool:
    is_pair = isinstance(state, tuple | list | np.ndarray) and len(state) == 2
    return is_pair and all(isinstance(number, Real) for number in state)


def cell_array(cells: Iterable[Any]) -> NDArray[np.float64]:
    """A row of x and y for each cell."""
    listed = list(cells)
    try:
        return np.array(listed, dtype=float).reshape(len(listed), 2)
    except (TypeError, ValueError):
        state = next(state for state in listed if not is_cell(state))
        raise unexpected(
            f"the state {quote(repr(state))} in a Scene",
            "a cell (x, y). Say where each state is drawn, as in cell_of=lambda state: state[0]",
        ) from None
