"""A small graph, drawn as vertices and edges."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, partial
from itertools import combinations, pairwise
from numbers import Number
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from matplotlib.text import Text

from bfskit.plots import style
from bfskit.plots.legend import Entry, add_legend, region_names, strays
from bfskit.plots.picture import Picture, as_numbers, is_cell, listed, maybe
from bfskit.plots.placing import Plan, Point, Vertex, in_layers, plan
from gridlib.errors import quote, unexpected

MOST_VERTICES = 60
VERTEX_BOX = {"boxstyle": "round,pad=0.4,rounding_size=0.8", "ec": style.WALL, "fc": style.FLOOR}
COST_BOX = {"boxstyle": "round,pad=0.15", "fc": "white", "lw": 0}


@dataclass(frozen=True, eq=False)
class GraphScene(Picture):
    """A dict from each vertex to its neighbors, and what to draw on it.

    Without `positions`, each layer of a search from `start` is a column, or a row if it must be.

    >>> GraphScene({"a": ["b", "c"], "c": ["d"]}).places()
    {'a': (0, 0.0), 'b': (1, -0.5), 'c': (1, 0.5), 'd': (2, 0.0)}
    """

    graph: Mapping[Vertex, Iterable[Vertex]]
    distances: Any = None  # a color and a number for each vertex: a dict, or what bfs returns
    _: KW_ONLY
    positions: Mapping[Vertex, Point] | None = None  # (x, y), with y downward as on a map
    costs: Any = field(default_factory=dict)  # by edge (a, b). Like `labels`, it may be a function

    def __post_init__(self) -> None:
        self._tidy(labels=Callable, costs=Callable)
        vars(self)["graph"] = {vertex: listed(near) for vertex, near in self.graph.items()}
        as_numbers((self.distances or {}).values())
        for name, vertices in [*self.graph.items(), *self.layers().items()]:
            try:
                set(vertices)
            except TypeError:
                expected = "vertices, each of which can be a dict's key"
                raise unexpected(f"{quote(vertices)} under {name!r}", expected) from None

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height in pixels."""
        width, height = self._plan.size * self._plan.zoom
        return round(max(width, 320)), round(height)

    def places(self) -> dict[Vertex, Point]:
        """Where each vertex is drawn."""
        targets = [target for _, target in self._edges]
        vertices = dict.fromkeys([*self.starts, *self.graph, *targets, *maybe(self.goal)])
        if not 1 <= len(vertices) <= MOST_VERTICES:
            raise unexpected(f"{len(vertices)} vertices", f"1 to {MOST_VERTICES} to draw")
        if self.positions is None:
            return in_layers(self.graph, [self.starts, *([vertex] for vertex in vertices)])
        for vertex in vertices:
            if not is_cell(self.positions.get(vertex)):
                raise unexpected(f"no position for {vertex!r}", "an (x, y) for every vertex")
        return {vertex: self.positions[vertex] for vertex in vertices}

    def legend(self, keys: Any = ()) -> list[Entry]:
        spots, edges = self._plan.spots, self._edges
        paints = style.region_colors(self.regions, edges, keys)
        entries = region_names(paints, map(self.regions.get, spots))
        costs = () if callable(self.costs) else self.costs
        steps = [(a, b) for a, b in pairwise(self.route or ()) if a != b]
        for name, parts in {**self.layers(), "costs": costs, "route's steps": steps}.items():
            missing = sum(p not in (spots if name in self.layers() else edges) for p in parts)
            entries += strays(name, missing, len(parts), "not in the graph")
        return entries

    def draw(self, ax: Axes, *, keys: Any = None) -> None:
        """A figure that has one legend for all its pictures gives the `keys` of their regions."""
        spots, (width, height) = self._plan.spots, self._plan.size
        zoom = min(1, min(ax.bbox.width / width, ax.bbox.height / height) * 100 / ax.figure.dpi)
        ax.set(xlim=(0, width), ylim=(height, 0))
        ax.set_axis_off()
        ax.set_title(self.title, fontsize=11, parse_math=False)
        paints = style.region_colors(self.regions, self._edges, keys)
        boxes = {v: self._draw_vertex(ax, v, zoom, paints).get_bbox_patch() for v in spots}
        edges, taken = self._edges, [*map(set, pairwise(self.route or ()))]
        is_directed = any(edges.get(edge[::-1]) != cost for edge, cost in edges.items())
        written: list[Point] = []
        for a, b in combinations(spots, 2):
            if costs := [edges[edge] for edge in ((b, a), (a, b)) if edge in edges]:
                heads = "<|" * ((b, a) in edges) + "-" + "|>" * ((a, b) in edges)
                bend, curve = self._plan.curve(a, b, ax.transData)
                color, weight = (style.ROUTE, 3) if {a, b} in taken else ("#6b7280", 1.2)
                # It comes after the vertices, whose outlines are only known once drawn.
                arrow = FancyArrowPatch(spots[a], spots[b], patchA=boxes[a], patchB=boxes[b])
                arrow.set(zorder=4, color=color, lw=weight * zoom, mutation_scale=14 * zoom)
                arrow.set(arrowstyle=heads if is_directed else "-", connectionstyle=bend)
                ax.add_artist(arrow)
                # Where the two ways differ in cost, each is written by its own head.
                for cost, part in zip(filter(None, costs), np.array_split(curve, len(set(costs)))):
                    written.append(self._plan.clearest(part, written))
                    _write(ax, written[-1], cost, 10 * zoom, COST_BOX).set_zorder(5)
        if keys is None and (entries := self.legend()):
            add_legend(ax, entries, ax.bbox.width, loc="upper center", bbox_to_anchor=(0.5, 0))

    @cached_property
    def _edges(self) -> dict[tuple[Vertex, Vertex], str]:
        """Each edge, with its cost as text."""
        edges, costs = {}, self.costs
        for a, near in self.graph.items():
            for b in near:
                cost = costs(a, b) if callable(costs) else costs.get((a, b), costs.get((b, a)))
                cost = near[b] if cost is None and isinstance(near, Mapping) else cost
                edges[a, b] = _text(cost) if isinstance(cost, Number | str) else ""
        return edges

    @cached_property
    def _plan(self) -> Plan:
        places, labels = self.places(), self.labels
        texts = {v: _text(labels(v) if callable(labels) else labels.get(v, v)) for v in places}
        return plan(places, texts, self.positions is None, any(self._edges.values()))

    def _draw_vertex(self, ax: Axes, vertex: Vertex, zoom: float, paints: dict[Any, str]) -> Text:
        found = {v: d for v, d in (self.distances or {}).items() if d is not None}
        finite = {v: d for v, d in zip(found, as_numbers(found.values())) if np.isfinite(d)}
        box: dict[str, Any] = dict(VERTEX_BOX)
        if vertex in self.regions:
            box["fc"] = paints[self.regions[vertex]]
        elif vertex in finite and not self.regions:
            ends = min(0, *finite.values()), max(1, *finite.values())
            shade = style.BRIGHT[int(np.interp(finite[vertex], ends, (0, 255)))]
            box["fc"] = ((shade / 255 + 1) / 2).tolist()  # paler, for black text
        if vertex == self.focus or vertex in set(self.marked):
            box.update(ec=style.ROUTE if vertex == self.focus else style.MARKED, lw=3.5 * zoom)
        label = _write(ax, self._plan.spots[vertex], self._plan.texts[vertex], 11 * zoom, box)
        # The notes sit right of the middle, clear of an edge from above or below.
        loop = f" ↻{self._edges[vertex, vertex]}" if (vertex, vertex) in self._edges else ""
        roles = ["start"] * (vertex in self.starts) + ["goal"] * (vertex == self.goal)
        note = partial(ax.annotate, xycoords=label, textcoords="offset fontsize", size=10 * zoom)
        note(_text(found.get(vertex, "")) + loop, (0.5, 1), (0.6, 0.8), weight="bold", zorder=5)
        note(", ".join(roles), (0.5, 0), (0.6, -0.7), va="top", zorder=5)
        return label


def _write(ax: Axes, spot: Point, text: str, size: float, box: dict[str, Any]) -> Text:
    return ax.text(*spot, text, ha="center", va="center", size=size, bbox=box, parse_math=False)


def _text(value: Any, write: Callable[[Any], str] = str) -> str:
    """As Python writes it, but a set is short and in order, so that it reads alike each time."""
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(_text, value))) + "}"
    if type(value) is tuple and len(value) > 1:
        return "(" + ", ".join(_text(part, repr) for part in value) + ")"
    return f"{value:.6g}".replace("inf", "∞") if isinstance(value, float) else write(value)
