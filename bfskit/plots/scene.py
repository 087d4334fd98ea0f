"""What one picture of a map shows. A scene is plain data and draws nothing itself."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, partial
from itertools import chain
from math import inf, isfinite

import numpy as np
from numpy.typing import NDArray

from bfskit.plots.arguments import (
    A_DICT,
    A_FUNCTION,
    A_NUMBER,
    A_SWITCH,
    A_WINDOW,
    MAP_DISTANCES,
    AnyState,
    DistanceOf,
    Floats,
    as_numbers,
    as_route,
)
from bfskit.plots.cells import Window, as_pair, as_window, cell_array, is_pair, whole_of
from bfskit.plots.picture import Picture
from bfskit.plots.states import CellOf, Placer, RouteTo, has_complex, route_by_parents, same_cell
from bfskit.plots.swapped import SwappedArgument, find_swaps, refuse_certain_swaps
from bfskit.plots.table import (
    Rows,
    array_from_rows,
    blank_unreached,
    table_from_array,
    table_from_cells,
)
from gridlib.errors import quote, unexpected
from gridlib.grid import Cell, Grid
from gridlib.search import Search
from gridlib.valley import WINDS

DistanceTable = np.ma.MaskedArray[tuple[int, ...], np.dtype[np.float64]]

FILL_CELLS = {"distances", "labels", "regions"}  # a line or a marker may lie between cells


@dataclass(frozen=True, eq=False)
class Scene(Picture):
    """A grid and what to draw on it. The legend tells of what lies outside the grid.

    Once a scene is made, its arguments hold (x, y) cells, whatever kind of state they were given.

    >>> Scene(Grid.parse("..#"), {0j: 0, 1 + 0j: 1}).distances
    {(0, 0): 0, (1, 0): 1}
    """

    grid: Grid
    distances: DistanceOf | Rows | NDArray[np.generic] | Search[AnyState] | None = None
    _: KW_ONLY
    routes: Mapping[str, Collection[AnyState] | None] = field(default_factory=dict)  # by name
    scale: float | None = None  # the top of the color bar
    scale_floor: float = 0  # its bottom
    scale_label: str = "steps from the start"
    numbers: bool = False  # write the distances in their cells
    labels: Mapping[AnyState, object] = field(default_factory=dict)  # other text for the cells
    parents: Mapping[AnyState, AnyState] = field(default_factory=dict)  # drawn as arrows
    marked_label: str = ""
    focus_label: str = ""
    blizzards: Mapping[str, NDArray[np.bool_]] = field(default_factory=dict)
    window: tuple[int, int, int, int] | None = None  # left, top, width and height of a close-up
    route_to: RouteTo | None = None  # for the cell pointed at
    cell_of: CellOf | None = None  # where to draw a state that is not a cell

    def __post_init__(self) -> None:
        if not isinstance(self.grid, Grid):
            raise unexpected(f"{quote(self.grid)} as the grid", "a Grid, as from Grid.parse")
        self._check_arguments(
            distances=MAP_DISTANCES,
            routes=A_DICT,
            scale=A_NUMBER,
            scale_floor=A_NUMBER,
            numbers=A_SWITCH,
            labels=A_DICT,
            parents=A_DICT,
            blizzards=A_DICT,
            window=A_WINDOW,
            route_to=A_FUNCTION,
            cell_of=A_FUNCTION,
        )
        self._check_contents()
        self._tidy_distances()
        self._tidy_the_rest()

        named = list(chain(*self.states_by_argument().values(), self._search_behind_route_to()))
        is_complex = has_complex(named)
        if self.cell_of or is_complex:
            self._put_on_cells(named)

        # Work these out now, so that a slip is named on the line that makes the scene.
        _ = self.cells, self.table
        if self.cell_of is None:  # else the user has said which way round the cells are
            refuse_certain_swaps(self.swaps, self.grid, is_complex)

    @property
    def view(self) -> Window:
        """The part of the grid that is drawn."""
        return Window(*self.window) if self.window else whole_of(self.grid)

    @property
    def size(self) -> tuple[int, int]:
        """How many columns and rows are drawn."""
        return self.view.width, self.view.height

    @property
    def has_heat(self) -> bool:
        return self.distances is not None and not self.regions

    @property
    def is_colored(self) -> bool:
        """Whether a heatmap or regions fill the cells, so that marks must go on top."""
        return self.distances is not None or bool(self.regions)

    @cached_property
    def has_writing(self) -> bool:
        """Whether any cell has a number, a label or a symbol of the map's own."""
        if self.numbers or self.labels:
            return True
        open_symbols = self.grid.symbols[~self.grid.walls]
        return bool((open_symbols != ".").any())

    @cached_property
    def cells(self) -> dict[str, Floats]:
        """The cells that each argument names, as an array."""
        return {
            argument: cell_array(states, argument, must_be_whole=argument in FILL_CELLS)
            for argument, states in self.states_by_argument().items()
        }

    @cached_property
    def table(self) -> DistanceTable:
        """The distances as a [y, x] array, masked where not reached."""
        if isinstance(self.distances, np.ndarray):
            table = table_from_array(self.distances, self.grid, self.scale_floor)
        else:
            table = table_from_cells(self.cells["distances"], self._values(), self.grid)
        return np.ma.masked_array(table, np.isnan(table))

    @cached_property
    def swaps(self) -> list[SwappedArgument]:
        """The arguments whose cells fit the map only as (row, column)."""
        reached = self.cells["distances"][~np.isnan(self._values())]
        return find_swaps(self.cells | {"distances": reached}, self.grid)

    def states_by_argument(self) -> dict[str, Collection[AnyState]]:
        in_routes: list[AnyState] = []
        for route in self.routes.values():
            in_routes += route or ()
        in_parents: list[AnyState] = []
        for child, parent in self.parents.items():
            in_parents += [parent, child]
        return {
            "distances": self._distance_of,
            **super().states_by_argument(),
            "routes": in_routes,
            "parents": in_parents,
            "labels": self.labels,
        }

    def shows(self, cell: Cell) -> bool:
        return self.view.holds(cell)

    def distance_at(self, cell: Cell) -> float | None:
        if cell not in self.grid:
            return None
        x, y = cell
        distance = self.table[y, x]
        return None if distance is np.ma.masked else float(distance)

    def route_at(self, cell: Cell) -> Sequence[Cell] | None:
        """The route to `cell` by `route_to` or `parents`, or None if they tell of none."""
        if self.distances is not None and self.distance_at(cell) is None:
            return None
        route = as_route(self._router()(cell))
        if has_complex(route):
            route = [as_pair(number) for number in route]
        return route or None

    @property
    def _distance_of(self) -> DistanceOf:
        """The distances, if they were given by state and not as a table."""
        return self.distances if isinstance(self.distances, Mapping) else {}

    def _values(self) -> Floats:
        """The values of `_distance_of`, with NaN where not reached."""
        return blank_unreached(as_numbers(self._distance_of.values()), self.scale_floor)

    def _router(self) -> RouteTo:
        return self.route_to or partial(route_by_parents, self.parents)

    def _search_behind_route_to(self) -> DistanceOf:
        """The distances of the search in `route_to=search.path_to`."""
        owner = getattr(self.route_to, "__self__", None)
        return owner.distances if isinstance(owner, Search) else {}

    def _check_contents(self) -> None:
        if not all(route is None or np.iterable(route) for route in self.routes.values()):
            raise unexpected(f"{quote(self.routes)} as routes=", "a list of cells for each name")
        if not (isfinite(self.scale_floor) and isfinite(self.scale or 0)):
            raise unexpected(f"a scale from {self.scale_floor} to {self.scale}", "finite numbers")
        for arrow, is_there in self.blizzards.items():
            if arrow not in WINDS or np.shape(is_there) != self.grid.walls.shape:
                raise unexpected("other blizzards", "what this valley's blizzards(time) returns")

    def _tidy_distances(self) -> None:
        """Leave a dict, an array or None."""
        given = self.distances
        if isinstance(given, Search):
            self._store(distances=given.distances, route_to=self.route_to or given.path_to)
        elif isinstance(given, list | tuple):
            self._store(distances=array_from_rows(given) if given else None)

    def _tidy_the_rest(self) -> None:
        parents = {child: parent for child, parent in self.parents.items() if parent is not None}
        self._store(
            parents=parents,
            routes={name: as_route(route) for name, route in self.routes.items()},
            numbers=bool(self.numbers),
            scale_label=str(self.scale_label),
            marked_label=str(self.marked_label),
            focus_label=str(self.focus_label),
        )
        if self.window is not None:
            self._store(window=as_window(self.window, self.grid))
        # [0, 7] is one cell, unless its numbers are states.
        if is_pair(self.start) and self.start[0] not in self._distance_of:
            self._store(start=tuple(self.start))

    def _put_on_cells(self, named: list[AnyState]) -> None:
        """Replace the states in every argument with their cells."""
        placer = Placer(self.cell_of, named, self._searched())
        if self.route_to or self.parents:
            self._store(route_to=partial(placer.route, self._router()))
        if self._distance_of:
            self._store(distances=placer.by_cell(self._distance_of))
        if self.route:
            self._store(route=placer.cells(self.route))
        has_several_starts = isinstance(self.start, list)
        self._store(
            start=placer.cells(self.start) if has_several_starts else placer.cell(self.start),
            goal=placer.cell(self.goal),
            focus=placer.cell(self.focus),
            marked=placer.cells(self.marked),
            routes={name: placer.cells(route or ()) for name, route in self.routes.items()},
            labels=placer.labels(self.labels),
            regions=placer.by_cell(self.regions),
            parents=placer.parents(self.parents),
            cell_of=same_cell if self.cell_of else None,  # for dataclasses.replace
        )

    def _searched(self) -> dict[AnyState, float]:
        """The states that the scene's search found. Those with no known distance come last."""
        distances = np.nan_to_num(self._values(), nan=inf)
        searched = dict(zip(self._distance_of, distances.tolist()))
        # Both of these are in the order of their discovery.
        for state in chain(self._search_behind_route_to(), self.states_by_argument()["parents"]):
            searched.setdefault(state, inf)
        return searched
