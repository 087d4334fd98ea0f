"""What one picture of a map shows. A scene is plain data and draws nothing itself."""

from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfskit.plots.picture import Picture, as_numbers, cell_array, is_cell, listed, maybe
from bfskit.plots.states import on_cells
from gridlib.errors import quote, unexpected
from gridlib.grid import Cell, Grid
from gridlib.search import Search, bfs
from gridlib.valley import WINDS

Window = tuple[int, int, int, int]  # left, top, width, height


@dataclass(frozen=True, eq=False)
class Scene(Picture):
    """A grid and what to draw on it. The legend tells of what lies outside the grid."""

    grid: Grid
    distances: Any = None  # the heatmap: a dict, a [y, x] array or what bfs returns
    _: KW_ONLY
    routes: Mapping[str, Sequence[Cell]] = field(default_factory=dict)  # each in its own style
    scale: float | None = None  # the top of the color bar
    scale_floor: float = 0  # its bottom
    scale_label: str = "steps from the start"
    numbers: bool = False  # write the distances in their cells
    parents: Mapping[Any, Any] = field(default_factory=dict)  # an arrow toward each parent
    marked_label: str = ""
    focus_label: str = ""
    blizzards: Mapping[str, NDArray[np.bool_]] = field(default_factory=dict)
    window: Window | None = None  # the part of the grid to show, as a close-up
    route_to: Callable[[Cell], Sequence[Cell] | None] | None = None  # for the cell pointed at
    cell_of: Callable[[Any], Cell] | None = None  # where to draw a state that is not a cell

    def __post_init__(self) -> None:
        if not isinstance(self.grid, Grid):
            raise unexpected(f"{quote(self.grid)} as the grid", "a Grid, as from Grid.parse")
        given, shape = vars(self), self.grid.walls.shape
        if isinstance(self.distances, Search):
            given["route_to"] = self.route_to or self.distances.path_to
        self._tidy(distances=np.ndarray)
        given["parents"] = {child: up for child, up in self.parents.items() if up is not None}
        if not all(route is None or np.iterable(route) for route in self.routes.values()):
            raise unexpected(f"{quote(self.routes)} as routes=", "a list of cells for each name")
        given["routes"] = {name: listed(route) or () for name, route in self.routes.items()}
        given["window"] = self._checked([*self.window]) if self.window is not None else None
        if is_cell(self.start) and self.start[0] not in self.layers()["distances"]:
            given["start"] = tuple(self.start)  # [0, 7] is one cell, unless its numbers are states
        if not np.isfinite([float(self.scale or 0), float(self.scale_floor)]).all():
            raise unexpected(f"a scale from {self.scale_floor} to {self.scale}", "finite numbers")
        if any(a not in WINDS or np.shape(winds) != shape for a, winds in self.blizzards.items()):
            raise unexpected("other blizzards", "what this valley's blizzards(time) returns")
        if self.cell_of:
            given |= on_cells(copy(self), self.cell_of)
        _ = self.table  # now, so that a slip is named on the line that makes the scene

    @property
    def view(self) -> Window:
        return self.window or (0, 0, self.grid.width, self.grid.height)

    @property
    def size(self) -> tuple[int, int]:
        return self.view[2:]

    @property
    def has_heat(self) -> bool:
        return self.distances is not None and not self.regions

    @cached_property
    def has_writing(self) -> bool:
        symbols = self.grid.symbols[~self.grid.walls]
        return bool(self.numbers or self.labels or (symbols != ".").any())

    @cached_property
    def cells(self) -> dict[str, NDArray[np.float64]]:
        return {name: cell_array(states, name) for name, states in self.layers().items()}

    @cached_property
    def table(self) -> Any:
        """The distances as a masked [y, x] array, in whichever form they were given."""
        steps, cells = np.full(self.grid.walls.shape, np.nan), self.cells["distances"]
        if isinstance(found := self.distances, np.ndarray):
            if found.shape != steps.shape:
                raise unexpected(f"distances of shape {found.shape}", f"[y, x] shape {steps.shape}")
            values = found if found.dtype.kind in "iuf" else as_numbers(np.ravel(found).tolist())
            steps = np.ma.filled(values.astype(float), np.nan).reshape(steps.shape)
        elif found:
            xs, ys = cells[self.is_inside(cells)].astype(int).T
            steps[ys, xs] = as_numbers(found.values())[self.is_inside(cells)]
        if self.scale_floor >= 0 and np.nanmin(steps, initial=0) == -1:
            steps[steps == -1] = np.nan  # a common way to write "not reached"
        return np.ma.masked_array(steps, ~np.isfinite(steps))

    def layers(self) -> dict[str, Collection[Any]]:
        routes = [cell for route in self.routes.values() for cell in route]
        parents = [state for child, up in self.parents.items() for state in (up, child)]
        return super().layers() | {"routes": routes, "parents": parents, "labels": self.labels}

    def distance_at(self, cell: Cell) -> float | None:
        value = self.table[cell[1], cell[0]] if cell in self.grid else np.ma.masked
        return None if value is np.ma.masked else float(value)

    @cached_property
    def router(self) -> Callable[[Cell], Any] | None:
        """What tells the route to a cell, if anything does."""
        if self.route_to or self.parents:
            return self.route_to or self._ancestry
        starts = [cell for cell in self.starts if not np.any(np.mod(cell, 1))]
        if self.distances is not None:  # they may count a knight's jumps, which no walk matches
            steps = self.table
            zeros = [(x, y) for y, x in np.argwhere(steps.filled(1) == 0).tolist()]
            starts = zeros if (self.grid.distances(zeros).filled(-1) == steps).all() else []
        # A walk on the bare map would ignore the blizzards.
        return partial(self.grid.route, starts) if starts and not self.blizzards else None

    def route_at(self, cell: Cell) -> Sequence[Cell] | None:
        is_reached = self.distances is None or self.distance_at(cell) is not None
        return (listed(self.router(cell)) or None) if self.router and is_reached else None

    def shows(self, cell: Cell) -> bool:
        left, top, width, height = self.view
        return 0 <= cell[0] + 0.5 - left < width and 0 <= cell[1] + 0.5 - top < height

    def is_inside(self, cells: NDArray[Any]) -> Any:
        return ((cells >= -0.5) & (cells + 0.5 < (self.grid.width, self.grid.height))).all(axis=1)

    def _ancestry(self, state: Any) -> list[Any] | None:
        """The states from a start to `state`, by `parents`."""
        chain = [*bfs([state], lambda child: maybe(self.parents.get(child))).distances]
        return chain[::-1] if chain[1:] or state in self.parents.values() else None

    def _checked(self, window: list[Any]) -> Window:
        across, down = self.grid.width, self.grid.height
        if len(window) == 4 and all(n in range(across + down) for n in window):
            left, top, width, height = map(int, window)
            if left < left + width <= across and top < top + height <= down:
                return left, top, width, height
        expected = f"(left, top, width, height) within the {across}×{down} grid"
        raise unexpected(f"{quote(self.window)} as window=", expected)
