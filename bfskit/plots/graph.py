"""A small graph, drawn as vertices and edges."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from matplotlib.text import Text

from bfskit.plots import style
from bfskit.plots.heat import BRIGHT
from gridlib.errors import unexpected
from gridlib.search import bfs

Vertex = Any  # anything that fits in a set
Point = tuple[float, float]
MOST_VERTICES = 60
ROOM = 28  # pixels between an edge and the middle of a vertex that it passes


@dataclass(frozen=True, eq=False)
class GraphScene:
    """A dict from each vertex to its neighbors, and what to draw on it.

    Without `positions`, each layer of a search from `start` is a column.

    >>> GraphScene({"a": ["b", "c"], "c": ["d"]}).places()
    {'a': (0, 0.0), 'b': (1, -0.5), 'c': (1, 0.5), 'd': (2, 0.0)}
    """

    graph: Mapping[Vertex, Iterable[Vertex]]
    distances: Mapping[Vertex, int] | None = None  # a color and a number for each vertex
    _: KW_ONLY
    route: Sequence[Vertex] | None = ()
    start: Vertex = None
    goal: Vertex = None
    marked: Collection[Vertex] = ()  # an orange outline
    focus: Vertex = None  # a thick red outline
    title: str = ""
    text: str = ""
    positions: Mapping[Vertex, Point] | None = None  # (x, y), with y downward as on a map

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height in pixels."""
        places = self.places()
        across, down = np.ptp(list(places.values()), axis=0) + 1
        column = 95 + 9 * max(len(str(vertex)) for vertex in places)
        return int(np.clip(across * column, 320, 830)), int(np.clip(down * 76 + 30, 160, 640))

    def places(self) -> dict[Vertex, Point]:
        """Where each vertex is drawn."""
        ends = [end for end in (self.start, self.goal) if end is not None]
        targets = [target for _, target in self._edges()]
        vertices = list(dict.fromkeys([*ends[:1], *self.graph, *targets, *ends]))
        if not 1 <= len(vertices) <= MOST_VERTICES:
            raise unexpected(
                f"a graph of {len(vertices)} vertices", f"1 to {MOST_VERTICES} to draw"
            )
        if self.positions is None:
            return self._in_layers(vertices)
        for vertex in vertices:
            if vertex not in self.positions:
                raise unexpected(f"no position for {vertex!r}", "one for every vertex")
        return {vertex: self.positions[vertex] for vertex in vertices}

    def draw(self, ax: Axes) -> None:
        places, edges = self.places(), self._edges()
        xs, ys = zip(*places.values())
        ax.set(xlim=(min(xs) - 0.5, max(xs) + 0.5), ylim=(max(ys) + 0.6, min(ys) - 0.6))
        ax.set_axis_off()
        ax.set_title(self.title, fontsize=11, parse_math=False)
        boxes = {vertex: self._draw_vertex(ax, vertex, place) for vertex, place in places.items()}
        is_directed = any((b, a) not in edges for a, b in edges)
        taken = {frozenset(step) for step in pairwise(self.route or ())}
        for a, b in combinations(places, 2):
            if (a, b) in edges or (b, a) in edges:
                heads = "<|" * ((b, a) in edges) + "-" + "|>" * ((a, b) in edges)
                is_taken = frozenset((a, b)) in taken
                bend = _bend(ax, places[a], places[b], places.values())
                arrow = FancyArrowPatch(
                    places[a],
                    places[b],
                    patchA=boxes[a].get_bbox_patch(),
                    patchB=boxes[b].get_bbox_patch(),
                    arrowstyle=heads if is_directed else "-",
                    connectionstyle=f"arc3,rad={bend}",
                    mutation_scale=14,
                    color=style.ROUTE if is_taken else "#6b7280",
                    linewidth=3 if is_taken else 1.2,
                    zorder=4,  # after the vertices, whose outlines are only known once drawn
                )
                ax.add_artist(arrow)

    def _edges(self) -> list[tuple[Vertex, Vertex]]:
        return [(vertex, target) for vertex in self.graph for target in self.graph[vertex]]

    def _in_layers(self, vertices: list[Vertex]) -> dict[Vertex, Point]:
        places: dict[Vertex, Point] = {}
        columns: list[list[Vertex]] = []

        def unplaced_neighbors(vertex: Vertex) -> list[Vertex]:
            return [target for target in self.graph.get(vertex, ()) if target not in places]

        for root in vertices:  # what the start cannot reach goes farther right
            for layer in [] if root in places else bfs(root, unplaced_neighbors).layers():
                for row, vertex in enumerate(layer):
                    places[vertex] = len(columns), row - (len(layer) - 1) / 2
                columns.append(layer)
        return places

    def _draw_vertex(self, ax: Axes, vertex: Vertex, place: Point) -> Text:
        distances = self.distances or {}
        box: dict[str, Any] = {"boxstyle": "round,pad=0.4,rounding_size=0.8", "ec": style.WALL}
        box["fc"] = style.FLOOR
        if vertex in distances:
            shade = BRIGHT[int(255 * distances[vertex] / max(1, *distances.values()))]
            box["fc"] = ((shade / 255 + 1) / 2).tolist()  # paler, for black text
        if vertex == self.focus or vertex in self.marked:
            box.update(ec=style.ROUTE if vertex == self.focus else style.MARKED, lw=3.5)
        name = f"{vertex!s:^3}"
        label = ax.text(*place, name, ha="center", va="center", size=11, bbox=box, parse_math=False)
        # The notes sit right of the middle, clear of an edge from above or below.
        loop = " ↻" * (vertex in self.graph.get(vertex, ()))
        ends = {"start": self.start, "goal": self.goal}
        roles = ", ".join(role for role, end in ends.items() if end == vertex)
        note = partial(ax.annotate, xycoords=label, textcoords="offset points", zorder=5)
        note(f"{distances.get(vertex, '')}{loop}", (0.5, 1), (6, 8), weight="bold")
        note(roles, (0.5, 0), (6, -7), va="top")
        return label


def _bend(ax: Axes, a: Point, b: Point, places: Iterable[Point]) -> float:
    """The gentlest curve that keeps an edge in the picture and clear of the other vertices."""
    start, end, *others = ax.transData.transform([a, b, *(set(places) - {a, b})])
    along = np.linspace(0, 1, 40)[:, None]
    aside = (end - start)[::-1] * (1, -1) * 2 * along * (1 - along)

    def clearance(bend: float) -> float:
        curve = start + along * (end - start) + bend * aside
        if not all(ax.bbox.contains(*point) for point in curve):
            return 0
        return float(min([ROOM, *(np.hypot(*(curve - other).T).min() for other in others)]))

    return max([0, 0.15, -0.15, 0.3, -0.3, 0.5, -0.5], key=clearance)
