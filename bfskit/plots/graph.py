"""A small graph, drawn as vertices and edges."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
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
from bfskit.plots.arguments import ROUTE, is_cell, listed, maybe, numbers, strays, tidy
from bfskit.plots.heat import BRIGHT
from bfskit.plots.placing import Plan, Point, Vertex, in_layers, plan
from bfskit.plots.regions import named, region_colors
from gridlib.errors import quote, unexpected
from gridlib.search import Search

MOST_VERTICES = 60
COST_BOX = {"boxstyle": "round,pad=0.15", "fc": "white", "lw": 0}
KINDS = {
    "graph regions positions": (Mapping, "a dict"),
    "distances": (Mapping | Search, "a dict, or what bfs returns"),
    "route": ROUTE,
    "marked": (Iterable, "a list or a set of vertices"),
    "labels costs": ((Mapping, Callable), "a dict or a function"),
    "title text": (str, "text"),
}


@dataclass(frozen=True, eq=False)
class GraphScene:
    """A dict from each vertex to its neighbors, and what to draw on it.

    Without `positions`, each layer of a search from `start` is a column, or a row if it must be.

    >>> GraphScene({"a": ["b", "c"], "c": ["d"]}).places()
    {'a': (0, 0.0), 'b': (1, -0.5), 'c': (1, 0.5), 'd': (2, 0.0)}
    """

    graph: Mapping[Vertex, Iterable[Vertex]]
    distances: Any = None  # a color and a number for each vertex: a dict, or what bfs returns
    _: KW_ONLY
    route: Sequence[Vertex] | None = ()
    start: Vertex = None  # or a list of them
    goal: Vertex = None
    marked: Collection[Vertex] = ()  # an orange outline
    focus: Vertex = None  # a thick red outline
    title: str = ""
    text: str = ""
    positions: Mapping[Vertex, Point] | None = None  # (x, y), with y downward as on a map
    labels: Any = field(default_factory=dict)  # each vertex's text: a dict or a function
    costs: Any = field(default_factory=dict)  # likewise for each edge (a, b)
    regions: Mapping[Vertex, Hashable] = field(default_factory=dict)  # a color for each key

    def __post_init__(self) -> None:
        tidy(self, KINDS)
        vars(self)["graph"] = {vertex: listed(near) for vertex, near in (self.graph or {}).items()}
        vars(self)["distances"] = getattr(self.distances, "distances", self.distances)
        numbers((self.distances or {}).values())
        for name, vertices in [*self.graph.items(), *self._layers().items()]:
            try:
                set(vertices)
            except TypeError:
                expected = "vertices, each of which can be a dict's key"
                raise unexpected(f"{quote(vertices)} under {name!r}", expected) from None

    @property
    def starts(self) -> list[Vertex]:
        return self.start if isinstance(self.start, list) else maybe(self.start)

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height in pixels."""
        width, height = self._plan.size * self._plan.zoom
        return round(max(width, 320)), round(height + self._legend_height)

    def places(self) -> dict[Vertex, Point]:
        """Where each vertex is drawn."""
        targets = [target for _, target in self._edges]
        vertices = dict.fromkeys([*self.starts, *self.graph, *targets, *maybe(self.goal)])
        if not 1 <= len(vertices) <= MOST_VERTICES:
            expected = f"1 to {MOST_VERTICES} to draw"
            raise unexpected(f"a graph of {len(vertices)} vertices", expected)
        if self.positions is None:
            return in_layers(self.graph, [self.starts, *([vertex] for vertex in vertices)])
        for vertex in vertices:
            if not is_cell(self.positions.get(vertex)):
                raise unexpected(f"no position for {vertex!r}", "an (x, y) for every vertex")
        return {vertex: self.positions[vertex] for vertex in vertices}

    def draw(self, ax: Axes) -> None:
        spots, (width, height) = self._plan.spots, self._plan.size
        room = np.array([ax.bbox.width, ax.bbox.height]) * 100 / ax.figure.dpi
        zoom = min(1, room[0] / width, max(room[1] - self._legend_height, 1) / height)
        ax.set(xlim=(0, width), ylim=(height / (1 - min(0.5, self._legend_height / room[1])), 0))
        ax.set_axis_off()
        ax.set_title(self.title, fontsize=11, parse_math=False)
        boxes = {vertex: self._draw_vertex(ax, vertex, zoom) for vertex in spots}
        written: list[Point] = []
        for a, b in combinations(spots, 2):
            if costs := [self._edges[edge] for edge in ((b, a), (a, b)) if edge in self._edges]:
                bend, curve = self._plan.curve(a, b, ax.transData)
                ends = {"patchA": boxes[a].get_bbox_patch(), "patchB": boxes[b].get_bbox_patch()}
                ax.add_artist(self._arrow(a, b, zoom, connectionstyle=f"arc3,rad={bend}", **ends))
                # Where the two ways differ in cost, each is written by its own head.
                for cost, part in zip(costs, np.array_split(curve, len(set(costs)))):
                    if cost:
                        written.append(self._plan.clearest(part, written))
                        _write(ax, written[-1], cost, 10 * zoom, COST_BOX).set_zorder(5)
        if self._entries:
            ax.legend(loc="lower center", borderaxespad=0, **style.legend(self._entries, room[0]))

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

    @cached_property
    def _colors(self) -> dict[Hashable, str]:
        return region_colors(self.regions, self._edges)

    @cached_property
    def _entries(self) -> list[style.Entry]:
        """The legend: the regions, and a line on each thing that cannot be drawn."""
        spots, steps, notes = self._plan.spots, [*pairwise(self.route or ())], []
        for name, parts in self._layers().items():
            known = self._edges if name == "costs" else spots
            notes += strays(
                name, sum(p not in known for p in parts), len(parts), "not in the graph"
            )
        leaps = sum(a != b and (a, b) not in self._edges for a, b in steps)
        notes += strays("route's steps", leaps, len(steps), "along no edge")
        keys = [self.regions[vertex] for vertex in spots if vertex in self.regions]
        return named(self._colors, keys) + [(note, style.WARNING) for note in notes]

    @property
    def _legend_height(self) -> int:
        width = max(320, self._plan.size[0] * self._plan.zoom)
        return style.legend_height(self._entries, 0.9 * width)

    def _layers(self) -> dict[str, Collection[Any]]:
        """The vertices, or the edges, that each argument names."""
        layers = {n: getattr(self, n) or () for n in ("distances", "route", "marked", "regions")}
        layers["costs"] = () if callable(self.costs) else self.costs
        return layers | {"start": self.starts, "goal": maybe(self.goal), "focus": maybe(self.focus)}

    def _arrow(self, a: Vertex, b: Vertex, zoom: float, **look: Any) -> FancyArrowPatch:
        edges, is_taken = self._edges, {a, b} in map(set, pairwise(self.route or ()))
        is_directed = any(edges.get(edge[::-1]) != cost for edge, cost in edges.items())
        heads = "<|" * ((b, a) in edges) + "-" + "|>" * ((a, b) in edges)
        return FancyArrowPatch(
            self._plan.spots[a],
            self._plan.spots[b],
            arrowstyle=heads if is_directed else "-",
            mutation_scale=14 * zoom,
            color=style.ROUTE if is_taken else "#6b7280",
            linewidth=(3 if is_taken else 1.2) * zoom,
            zorder=4,  # after the vertices, whose outlines are only known once drawn
            **look,
        )

    def _draw_vertex(self, ax: Axes, vertex: Vertex, zoom: float) -> Text:
        found = {v: d for v, d in (self.distances or {}).items() if d is not None}
        finite = [float(distance) for distance in found.values() if abs(distance) < np.inf]
        box: dict[str, Any] = {"boxstyle": "round,pad=0.4,rounding_size=0.8", "ec": style.WALL}
        box["fc"] = self._colors[self.regions[vertex]] if vertex in self.regions else style.FLOOR
        if not self.regions and abs(found.get(vertex, np.inf)) < np.inf:
            share = np.interp(float(found[vertex]), (min(0, *finite), max(1, *finite)), (0, 255))
            box["fc"] = ((BRIGHT[int(share)] / 255 + 1) / 2).tolist()  # paler, for black text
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
