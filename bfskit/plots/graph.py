"""What one picture of a small graph shows."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from itertools import pairwise
from math import isfinite
from numbers import Complex, Number

import numpy as np
from matplotlib.axes import Axes
from matplotlib.typing import ColorType

from bfskit.plots import style
from bfskit.plots.arguments import (
    A_DICT,
    A_DICT_OR_FUNCTION,
    A_DICT_OR_SEARCH,
    AnyState,
    DistanceOf,
    as_numbers,
    listed,
    none_or_one,
)
from bfskit.plots.cells import as_pair, is_pair
from bfskit.plots.graph_plot import FOCUS_RING, MARKED_RING, GraphEdge, GraphPlot, Ring, VertexLook
from bfskit.plots.legend import LegendEntry, add_legend, columns_for, region_entries, strays
from bfskit.plots.picture import Picture
from bfskit.plots.placing import GraphPlan, Point, best_plan, in_layers
from bfskit.plots.states import has_complex
from gridlib.errors import quote, unexpected
from gridlib.search import Search

LabelOf = Mapping[AnyState, object] | Callable[[AnyState], object]
CostOf = Mapping[GraphEdge, object] | Callable[[AnyState, AnyState], object]

MOST_VERTICES = 60
LEAST_WIDTH = 320  # pixels


@dataclass(frozen=True, eq=False)
class GraphScene(Picture):
    """A dict from each vertex to its neighbors, and what to draw on it.

    Without `positions`, each layer of a search from `start` is a column, or a row if it must be.

    >>> GraphScene({"a": ["b", "c"], "c": ["d"]}).places()
    {'a': (0, 0.0), 'b': (1, -0.5), 'c': (1, 0.5), 'd': (2, 0.0)}
    """

    graph: Mapping[AnyState, Iterable[AnyState]]
    distances: DistanceOf | Search[AnyState] | None = None  # a color and a number for each vertex
    _: KW_ONLY
    labels: LabelOf = field(default_factory=dict)  # by default, the vertex itself
    costs: CostOf = field(default_factory=dict)
    positions: Mapping[AnyState, AnyState] | None = None  # (x, y), with y downward as on a map

    def __post_init__(self) -> None:
        self._check_arguments(
            graph=A_DICT,
            distances=A_DICT_OR_SEARCH,
            labels=A_DICT_OR_FUNCTION,
            costs=A_DICT_OR_FUNCTION,
            positions=A_DICT,
        )
        self._store(graph={vertex: listed(near) for vertex, near in self.graph.items()})
        if isinstance(self.distances, Search):
            self._store(distances=self.distances.distances)
        if self.positions and has_complex(self.positions.values()):
            self._store(positions=_as_pairs(self.positions))

        _ = self._heat_colors  # now, so that a slip is named on the line that makes the scene
        for vertex, neighbors in self.graph.items():
            _check_vertices(neighbors, vertex)
        for argument, vertices in self.states_by_argument().items():
            _check_vertices(vertices, argument)

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height in pixels."""
        width, height = self._plan.size * self._plan.zoom
        return round(max(width, LEAST_WIDTH)), round(height)

    def states_by_argument(self) -> dict[str, Collection[AnyState]]:
        return {"distances": self._distance_of, **super().states_by_argument()}

    def places(self) -> dict[AnyState, Point]:
        """Where each vertex is drawn."""
        heads = [head for _, head in self._edge_costs]
        vertices = list(dict.fromkeys([*self.starts, *self.graph, *heads, *none_or_one(self.goal)]))
        if not 1 <= len(vertices) <= MOST_VERTICES:
            raise unexpected(f"{len(vertices)} vertices", f"1 to {MOST_VERTICES} to draw")
        if self.positions is None:
            return in_layers(self.graph, self.starts, vertices)
        for vertex in vertices:
            if not is_pair(self.positions.get(vertex)):
                raise unexpected(f"no position for {vertex!r}", "an (x, y) for every vertex")
        return {vertex: self.positions[vertex] for vertex in vertices}

    def legend(self, keys: Iterable[Hashable] = ()) -> list[LegendEntry]:
        """The regions, and a line for each argument that names what the graph does not have."""
        vertices = self._plan.spots
        colors = style.region_colors(self.regions, self._edge_costs, keys)
        shown_keys = [key for vertex, key in self.regions.items() if vertex in vertices]
        entries = region_entries(colors, shown_keys)
        for argument, named in self.states_by_argument().items():
            entries += _missing(argument, named, vertices)
        if not callable(self.costs):
            entries += _missing("costs", self.costs, self._edge_costs)
        return entries + _missing("route's steps", self._route_steps(), self._edge_costs)

    def draw(self, ax: Axes, *, keys: Iterable[Hashable] | None = None) -> None:
        """Draw the graph on `ax`, with its legend.

        A figure that has one legend for all its pictures gives the `keys` of all their regions.
        """
        plot = GraphPlot(ax, self._plan)
        ax.set_title(self.title, fontsize=style.TITLE_POINTS, parse_math=False)
        region_colors = style.region_colors(self.regions, self._edge_costs, keys or ())
        for vertex in self._plan.spots:
            look = VertexLook(
                fill=self._fill(vertex, region_colors),
                ring=self._ring(vertex),
                above=self._note_above(vertex),
                below=self._note_below(vertex),
            )
            plot.draw_vertex(vertex, look)
        plot.draw_edges(self._edge_costs, self._route_steps())

        entries = self.legend() if keys is None else []
        if entries:
            below = {"loc": "upper center", "bbox_to_anchor": (0.5, 0)}
            add_legend(ax, entries, columns_for(entries, ax.bbox.width), below)

    @property
    def _distance_of(self) -> DistanceOf:
        return self.distances if isinstance(self.distances, Mapping) else {}

    @cached_property
    def _edge_costs(self) -> dict[GraphEdge, str]:
        """Each edge, with its cost as text, which is empty if it has none."""
        texts = {}
        for tail, neighbors in self.graph.items():
            for head in neighbors:
                cost = self._given_cost(tail, head)
                if cost is None and isinstance(neighbors, Mapping):
                    cost = neighbors[head]
                texts[tail, head] = _as_text(cost) if isinstance(cost, Number | str) else ""
        return texts

    @cached_property
    def _plan(self) -> GraphPlan:
        places = self.places()
        texts = {vertex: _as_text(self._label(vertex)) for vertex in places}
        has_costs = any(self._edge_costs.values())
        return best_plan(places, texts, is_layered=self.positions is None, has_costs=has_costs)

    @cached_property
    def _heat_colors(self) -> dict[AnyState, ColorType]:
        """The heatmap's color for each vertex that has a distance, but paler, for black text."""
        numbers = zip(self._distance_of, as_numbers(self._distance_of.values()))
        distances = {vertex: distance for vertex, distance in numbers if isfinite(distance)}
        lowest = min(0, min(distances.values(), default=0))
        highest = max(1, max(distances.values(), default=1))
        colors: dict[AnyState, ColorType] = {}
        for vertex, distance in distances.items():
            shade = int(np.interp(distance, (lowest, highest), (0, style.SHADES - 1)))
            halfway_to_white = (style.BRIGHT[shade] / 255 + 1) / 2
            colors[vertex] = tuple(halfway_to_white)
        return colors

    def _given_cost(self, tail: AnyState, head: AnyState) -> object:
        if callable(self.costs):
            return self.costs(tail, head)
        return self.costs.get((tail, head), self.costs.get((head, tail)))

    def _label(self, vertex: AnyState) -> object:
        if callable(self.labels):
            return self.labels(vertex)
        return self.labels.get(vertex, vertex)

    def _route_steps(self) -> list[GraphEdge]:
        """The edges that the route takes. A wait takes none."""
        return [(tail, head) for tail, head in pairwise(self.route or ()) if tail != head]

    def _fill(self, vertex: AnyState, region_colors: Mapping[Hashable, str]) -> ColorType:
        if vertex in self.regions:
            return region_colors[self.regions[vertex]]
        if self.regions:
            return style.FLOOR
        return self._heat_colors.get(vertex, style.FLOOR)

    def _ring(self, vertex: AnyState) -> Ring | None:
        if vertex == self.focus:
            return FOCUS_RING
        if vertex in set(self.marked):
            return MARKED_RING
        return None

    def _note_above(self, vertex: AnyState) -> str:
        """Its distance, and a sign for an edge to itself."""
        distance = self._distance_of.get(vertex)
        note = "" if distance is None else _as_text(distance)
        if (vertex, vertex) in self._edge_costs:
            note += f" ↻{self._edge_costs[vertex, vertex]}"
        return note

    def _note_below(self, vertex: AnyState) -> str:
        roles = []
        if vertex in self.starts:
            roles.append("start")
        if vertex == self.goal:
            roles.append("goal")
        return ", ".join(roles)


def _as_pairs(positions: Mapping[AnyState, AnyState]) -> dict[AnyState, AnyState]:
    """Positions that are written x + y*1j, as (x, y)."""
    return {
        vertex: as_pair(complex(position)) if isinstance(position, Complex) else position
        for vertex, position in positions.items()
    }


def _check_vertices(vertices: Iterable[AnyState], owner: object) -> None:
    try:
        set(vertices)
    except TypeError:
        expected = "vertices, each of which can be a dict's key"
        raise unexpected(f"{quote(vertices)} under {owner!r}", expected) from None


def _missing(
    argument: str, named: Collection[AnyState], known: Collection[AnyState]
) -> list[LegendEntry]:
    count = sum(1 for part in named if part not in known)
    return [strays(argument, count, len(named), "not in the graph")] if count else []


def _as_text(value: object, write: Callable[[object], str] = str) -> str:
    """As Python writes it, but a set is short and in order, so that it reads alike each time."""
    if isinstance(value, set | frozenset):
        members = sorted(_as_text(member) for member in value)
        return "{" + ", ".join(members) + "}"
    if type(value) is tuple and len(value) > 1:  # a named tuple keeps its names
        parts = [_as_text(part, repr) for part in value]
        return "(" + ", ".join(parts) + ")"
    if isinstance(value, float):
        return f"{value:.6g}".replace("inf", "∞")
    return write(value)
