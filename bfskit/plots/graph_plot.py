"""Draw a graph's boxes and edges on an Axes, where its plan puts them."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import ConnectionStyle, FancyArrowPatch
from matplotlib.patheffects import AbstractPathEffect, Normal, PathPatchEffect
from matplotlib.text import Text
from matplotlib.typing import ColorType

from bfskit.plots import style
from bfskit.plots.arguments import AnyState
from bfskit.plots.placing import GraphPlan, Point

GraphEdge = tuple[AnyState, AnyState]  # from its tail to its head

# In points, before the picture is shrunk to fit:
VERTEX_TEXT = 11
SMALL_TEXT = 10
RING_WIDTH = 3
HALO_WIDTH = 5.6  # with the ring
EDGE_WIDTH = 1.2
ROUTE_WIDTH = 3
ARROWHEAD = 14

# As matplotlib's zorder. An edge comes after the boxes, whose outlines are only known once drawn.
EDGE_LAYER = 4
NOTE_LAYER = 5

VERTEX_SHAPE = "round,pad=0.4,rounding_size=0.8"
RINGED_SHAPE = "round,pad=0.55,rounding_size=0.95"  # the ring keeps clear of the text
RINGED_LIFT = 0.3  # of a note's size, to clear the ring
COST_BOX = {"boxstyle": "round,pad=0.15", "facecolor": "white", "linewidth": 0}


class Ring(NamedTuple):
    """A bold outline. One of its two colors is dark and one light, so it shows on any fill."""

    color: str
    halo: str  # on both sides


MARKED_RING = Ring(style.MARKED, halo=style.WALL)
FOCUS_RING = Ring(style.ROUTE, halo="white")


class VertexLook(NamedTuple):
    fill: ColorType
    ring: Ring | None
    above: str  # the notes beside the box
    below: str


class GraphPlot:
    """Sets `ax` up for a plan, which is shrunk if the Axes is too small for it."""

    def __init__(self, ax: Axes, plan: GraphPlan) -> None:
        self._ax = ax
        self._plan = plan
        self._boxes: dict[AnyState, Text] = {}
        self._cost_spots: list[Point] = []
        width, height = plan.size
        fitting = min(ax.bbox.width / width, ax.bbox.height / height)
        self._zoom = min(1, fitting * style.DOTS_PER_INCH / ax.figure.dpi)
        ax.set(xlim=(0, width), ylim=(height, 0))
        ax.set_axis_off()

    def draw_vertex(self, vertex: AnyState, look: VertexLook) -> None:
        box = {
            "boxstyle": RINGED_SHAPE if look.ring else VERTEX_SHAPE,
            "edgecolor": style.WALL,
            "facecolor": look.fill,
            "path_effects": self._ring_effects(look.ring) if look.ring else [],
        }
        spot = self._plan.spots[vertex]
        label = self._write(spot, self._plan.texts[vertex], VERTEX_TEXT, box)
        self._boxes[vertex] = label
        lift = RINGED_LIFT if look.ring else 0
        # The notes sit right of the middle, clear of an edge from above or below.
        above = self._note(label, look.above, anchor=(0.5, 1), offset=(0.6, 0.8 + lift))
        above.set_fontweight("bold")
        below = self._note(label, look.below, anchor=(0.5, 0), offset=(0.6, -0.7 - lift))
        below.set_verticalalignment("top")

    def draw_edges(self, costs: Mapping[GraphEdge, str], route: list[GraphEdge]) -> None:
        """One line for each pair of vertices. It has arrowheads unless all edges go both ways."""
        is_directed = any(costs.get((head, tail)) != cost for (tail, head), cost in costs.items())
        for first, second in combinations(self._plan.spots, 2):
            backward = costs.get((second, first))
            forward = costs.get((first, second))
            if backward is None and forward is None:
                continue
            heads = "-"
            if is_directed and backward is not None:
                heads = "<|" + heads
            if is_directed and forward is not None:
                heads = heads + "|>"
            is_on_route = (first, second) in route or (second, first) in route
            curve = self._plan.curve(first, second, self._ax.transData)
            self._draw_line(first, second, curve.bend, heads, is_on_route)

            # Where the two ways differ in cost, each is written on the half with its own head.
            distinct = [cost for cost in dict.fromkeys([backward, forward]) if cost is not None]
            for cost, points in zip(distinct, np.array_split(curve.points, len(distinct))):
                if cost:
                    self._draw_cost(cost, self._plan.spot_for_cost(points, self._cost_spots))

    def _ring_effects(self, ring: Ring) -> list[AbstractPathEffect]:
        """The box itself, then the halo, and the ring along the middle of that."""
        return [
            Normal(),
            PathPatchEffect(fill=False, edgecolor=ring.halo, linewidth=HALO_WIDTH * self._zoom),
            PathPatchEffect(fill=False, edgecolor=ring.color, linewidth=RING_WIDTH * self._zoom),
        ]

    def _draw_line(
        self, first: AnyState, second: AnyState, bend: float, heads: str, is_on_route: bool
    ) -> None:
        width = ROUTE_WIDTH if is_on_route else EDGE_WIDTH
        line = FancyArrowPatch(
            self._plan.spots[first],
            self._plan.spots[second],
            patchA=self._boxes[first].get_bbox_patch(),
            patchB=self._boxes[second].get_bbox_patch(),
            arrowstyle=heads,
            connectionstyle=ConnectionStyle.Arc3(bend),
            mutation_scale=ARROWHEAD * self._zoom,
            color=style.ROUTE if is_on_route else style.EDGE,
            linewidth=width * self._zoom,
            zorder=EDGE_LAYER,
        )
        self._ax.add_artist(line)

    def _draw_cost(self, cost: str, spot: Point) -> None:
        self._cost_spots.append(spot)
        self._write(spot, cost, SMALL_TEXT, COST_BOX).set_zorder(NOTE_LAYER)

    def _write(self, spot: Point, text: str, size: float, box: Mapping[str, object]) -> Text:
        x, y = spot
        return self._ax.text(
            x,
            y,
            text,
            horizontalalignment="center",
            verticalalignment="center",
            size=size * self._zoom,
            bbox=box,
            parse_math=False,
        )

    def _note(self, label: Text, text: str, anchor: Point, offset: Point) -> Text:
        """`anchor` is in shares of the label's size, and `offset` in units of the note's."""
        return self._ax.annotate(
            text,
            anchor,
            offset,
            xycoords=label,
            textcoords="offset fontsize",
            size=SMALL_TEXT * self._zoom,
            zorder=NOTE_LAYER,
            parse_math=False,
        )
