"""What one picture of a map shows. A scene is plain data and draws nothing itself."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from math import ceil
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfskit.plots.arguments import ROUTE, cell_array, is_cell, listed, maybe, numbers, strays, tidy
from bfskit.plots.states import on_cells
from gridlib.errors import quote, unexpected
from gridlib.grid import Cell, Distances, Grid
from gridlib.search import Search
from gridlib.valley import WINDS

Window = tuple[int, int, int, int]  # left, top, width, height
KINDS = {
    "distances": (Mapping | np.ndarray | Search, "a dict, a [y, x] array or what bfs returns"),
    "route": ROUTE,
    "marked": (Iterable, "a list or a set of cells"),
    "routes labels regions parents blizzards": (Mapping, "a dict"),
    "scale scale_floor": (Real, "a number"),
    "numbers": (Hashable, "True or False; other values go in labels="),
    "route_to cell_of": (Callable, "a function"),
    "window": (Sequence | np.ndarray, "(left, top, width, height)"),
    "title text scale_label marked_label focus_label": (str, "text"),
}


@dataclass(frozen=True, eq=False)
class Scene:
    """A grid and what to draw on it. The legend tells of what lies outside the grid."""

    grid: Grid
    distances: Mapping[Any, float] | Distances | Search[Any] | None = None  # the heatmap
    _: KW_ONLY
    route: Sequence[Any] | None = ()  # None means "no route"
    routes: Mapping[str, Sequence[Cell]] = field(default_factory=dict)  # each in its own style
    start: Cell | list[Cell] | None = None
    goal: Cell | None = None
    title: str = ""  # above the map
    text: str = ""  # the line that gives the result
    scale: float | None = None  # the top of the color bar
    scale_floor: float = 0  # its bottom
    scale_label: str = "steps from the start"
    numbers: bool = False  # write the distances in their cells
    labels: Mapping[Any, object] = field(default_factory=dict)  # other text in cells
    regions: Mapping[Any, Hashable] = field(default_factory=dict)  # a color for each key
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
            raise unexpected(f"{quote(self.grid)} as the grid", "a Grid, as from Grid.parse")
        tidy(self, KINDS)
        given = vars(self)
        if isinstance(search := self.distances, Search):
            given.update(distances=search.distances, route_to=self.route_to or search.path_to)
        given["parents"] = {child: up for child, up in self.parents.items() if up is not None}
        given["routes"] = {str(name): _route(name, route) for name, route in self.routes.items()}
        if not np.isfinite([float(self.scale or 0), float(self.scale_floor)]).all():
            raise unexpected(f"a scale from {self.scale_floor} to {self.scale}", "finite numbers")
        if self.cell_of:
            given |= on_cells(copy(self), self.cell_of)
        given["_cells"] = {name: cell_array(cells, name) for name, cells in self.layers().items()}
        if self.window is not None:
            given["window"] = self._checked(tuple(self.window))
        for arrow, winds in self.blizzards.items():
            if arrow not in WINDS or np.shape(winds) != self.grid.walls.shape:
                raise unexpected(
                    f"other blizzards under {arrow!r}", "this valley's blizzards(time)"
                )
        given["_steps"] = self._as_array(self.distances)

    @property
    def view(self) -> Window:
        return self.window or (0, 0, self.grid.width, self.grid.height)

    @property
    def starts(self) -> list[Cell]:
        start = self.start
        return start if isinstance(start, list) and not is_cell(start) else maybe(start)

    @property
    def has_heat(self) -> bool:
        return self.distances is not None and not self.regions

    @cached_property
    def has_writing(self) -> bool:
        return bool(
            self.numbers or self.labels or (self.grid.symbols[~self.grid.walls] != ".").any()
        )

    @property
    def has_routes(self) -> bool:
        """Whether `route_at` can answer for any cell."""
        return bool(self.route_to or self.parents or self._sources)

    def layers(self) -> dict[str, Collection[Any]]:
        """The cells that each argument names."""
        return {
            "distances": self.distances if isinstance(self.distances, Mapping) else (),
            "route": self.route or (),
            "routes": [cell for route in self.routes.values() for cell in route],
            "parents": [*self.parents, *self.parents.values()],
            **{name: getattr(self, name) for name in ("marked", "labels", "regions")},
            "start": self.starts,
            "goal": maybe(self.goal),
            "focus": maybe(self.focus),
        }

    def distance_array(self) -> Distances:
        """The distances as a masked [y, x] array, in whichever form they were given."""
        steps: Distances = vars(self)["_steps"]
        return steps

    def distance_at(self, cell: Cell) -> float | None:
        value = self.distance_array()[cell[1], cell[0]] if cell in self.grid else np.ma.masked
        return None if value is np.ma.masked else value.item()

    def route_at(self, cell: Cell) -> Sequence[Cell] | None:
        """The route to `cell`, if the scene tells it."""
        if self.distances is not None and self.distance_at(cell) is None:
            return None
        if self.route_to or self.parents:
            return listed((self.route_to or self.ancestry)(cell)) or None
        return self.grid.route(self._sources, cell)

    def ancestry(self, state: Any) -> list[Any] | None:
        """The states from a start to `state`, by `parents`."""
        chain = [state]
        while chain[-1] in self.parents and len(chain) <= len(self.parents):
            chain.append(self.parents[chain[-1]])
        return chain[::-1] if chain[1:] or state in self.parents.values() else None

    def named_routes(self) -> list[tuple[str, Sequence[Cell]]]:
        has_route = self.route is None or len(self.route) > 0  # None keeps its style of line
        return [("route", self.route or ())] * has_route + [*self.routes.items()]

    def top_of_scale(self) -> int:
        return max(1, ceil(self.scale or self.distance_array().filled(0).max()))

    def shows(self, cell: Cell) -> bool:
        left, top, width, height = self.view
        return left <= cell[0] < left + width and top <= cell[1] < top + height

    def omissions(self) -> list[str]:
        """What was given and has no place on the map."""
        steps, notes = self.distance_array(), []
        for name, cells in vars(self)["_cells"].items():
            notes += strays(name, (~self._is_inside(cells)).sum(), len(cells), "outside the map")
        return notes + strays(
            "distances", steps[self.grid.walls].count(), steps.count(), "on walls"
        )

    @cached_property
    def _sources(self) -> list[Cell]:
        """Where walks begin. The numbers may count a knight's jumps, and then no walk is theirs."""
        if self.distances is None:
            return [cell for cell in self.starts if not np.any(np.mod(cell, 1))]
        steps = self.distance_array()
        zeros = [(x, y) for y, x in np.argwhere(steps.filled(1) == 0).tolist()]
        return zeros if (self.grid.distances(zeros).filled(-1) == steps).all() else []

    def _is_inside(self, cells: NDArray[Any]) -> Any:
        return ((cells > -1) & (cells < (self.grid.width, self.grid.height))).all(axis=1)

    def _checked(self, window: tuple[Any, ...]) -> Window:
        size = self.grid.width, self.grid.height
        if len(window) == 4 and all(isinstance(n, Real) and float(n) % 1 == 0 for n in window):
            left, top, width, height = map(int, window)
            if 0 <= left < left + width <= size[0] and 0 <= top < top + height <= size[1]:
                return left, top, width, height
        expected = "(left, top, width, height) within the {}×{} grid".format(*size)
        raise unexpected(f"{quote(window)} as window=", expected)

    def _as_array(self, found: Any) -> Distances:
        shape = self.grid.walls.shape
        if isinstance(found, np.ndarray):
            if found.shape != shape:
                raise unexpected(f"distances of shape {found.shape}", f"the [y, x] shape {shape}")
            steps = np.ma.masked_array(numbers(np.ma.getdata(found)), np.ma.getmaskarray(found))
        else:
            cells, values = vars(self)["_cells"]["distances"], numbers((found or {}).values())
            inside = self._is_inside(cells)
            xs, ys = cells[inside].astype(int).T
            steps = np.ma.masked_array(np.zeros(shape, values.dtype), mask=True)
            steps[ys, xs] = values[inside]
        missing = steps.mask | ~np.isfinite(steps.data)
        if self.scale_floor >= 0 and steps.data[~missing].min(initial=0) == -1:
            missing |= steps.data == -1  # a common way to write "not reached"
        return np.ma.masked_array(steps.data, missing)


def _route(name: object, route: Any) -> Any:
    if route is not None and not isinstance(route, ROUTE[0]):
        raise unexpected(f"{quote(route)} as the route {name!r}", ROUTE[1])
    return [] if route is None else listed(route)
