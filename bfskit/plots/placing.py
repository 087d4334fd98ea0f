"""Where a graph's boxes and edges go, in pixels. No two boxes overlap."""

import re
from collections.abc import Iterable, Mapping
from itertools import product
from math import sqrt
from textwrap import fill
from typing import NamedTuple

import numpy as np
from matplotlib.transforms import Transform
from numpy.typing import ArrayLike

from bfskit.plots.arguments import AnyState, Floats
from bfskit.plots.lettering import text_width
from gridlib.search import bfs

Point = tuple[float, float]

TEXT_SIZE = 15.3  # 11 points
LINE_HEIGHT = 1.2  # of the text's size
PADDING = 0.8  # likewise, on both sides of a box together
READABLE_ZOOM = 0.75

WIDEST = 768  # a wider picture is shrunk, or turned
TALLEST = 1500  # a taller one is the last resort
MARGIN = 6

# Between boxes:
GAP_BETWEEN_LAYERS = 34  # side by side, at least
GAP_WITHIN_LAYER = 14  # likewise
WIDEST_GAP = 85
UPRIGHT_GAP = 44
GAP_PER_VERTEX = 12  # edges need room to fan out to a large layer
COST_ROOM = 30
WIDEST_COST_ROOM = 35

# What an edge and its cost keep clear of, on both sides together:
EDGE_CLEARANCE = 20
COST_CLEARANCE = 44
COST_SIZE = (56, 44)

BENDS = (0, 0.15, -0.15, 0.3, -0.3, 0.5, -0.5, 0.8, -0.8)  # the gentlest first
POINTS_ON_A_CURVE = 41
LINE_LENGTHS = (22, 14, 9)  # in characters: the longest that fits is taken
LONG_WORD = re.compile(r"(\S{24})(?=\S)")  # only so long a word is broken
MOST_SLOTS = 12  # across or down; positions that need more are taken to crowd


class EdgeCurve(NamedTuple):
    bend: float  # as the `rad` of matplotlib's Arc3
    points: Floats


class GraphPlan(NamedTuple):
    spots: dict[AnyState, Point]  # the middle of each vertex's box
    texts: dict[AnyState, str]  # broken into lines
    box_size: Floats  # the width and height of the largest
    size: Floats  # of the whole
    zoom: float  # at which it fits the page

    def curve(self, tail: AnyState, head: AnyState, to_screen: Transform) -> EdgeCurve:
        """The gentlest bend that keeps an edge in the picture and clear of the other boxes."""
        start, end = to_screen.transform([self.spots[tail], self.spots[head]])
        dx, dy = end - start
        along = np.linspace(0, 1, POINTS_ON_A_CURVE).reshape(-1, 1)
        straight = start + along * (dx, dy)
        bulge = np.array([dy, -dx]) * 2 * along * (1 - along)

        curves = []
        for bend in BENDS:
            points = to_screen.inverted().transform(straight + bend * bulge)
            if (points > 0).all() and (points < self.size).all():
                curves.append(EdgeCurve(bend, points))

        others = [spot for vertex, spot in self.spots.items() if vertex not in (tail, head)]
        kept_clear = self.box_size + EDGE_CLEARANCE
        return max(curves, key=lambda curve: _clearance(curve.points, others, kept_clear).min())

    def spot_for_cost(self, points: Floats, other_costs: list[Point]) -> Point:
        """The point nearest the middle of a curve where a cost covers no box and no other cost."""
        from_middle = abs(np.arange(len(points)) - len(points) // 2)
        points = points[np.argsort(from_middle, kind="stable")]
        from_boxes = _clearance(points, list(self.spots.values()), self.box_size + COST_CLEARANCE)
        from_costs = _clearance(points, other_costs, COST_SIZE)
        x, y = points[np.minimum(from_boxes, from_costs).argmax()]
        return x, y


def in_layers(
    graph: Mapping[AnyState, Iterable[AnyState]], starts: list[AnyState], vertices: list[AnyState]
) -> dict[AnyState, Point]:
    """A column for each layer of a search. What the starts cannot reach goes farther right."""
    places: dict[AnyState, Point] = {}
    column = 0
    for roots in [starts, *([vertex] for vertex in vertices)]:
        for layer in bfs(roots, lambda vertex: graph.get(vertex, ())).layers():
            unplaced = [vertex for vertex in layer if vertex not in places]
            if not unplaced:
                continue
            middle = (len(unplaced) - 1) / 2
            for row, vertex in enumerate(unplaced):
                places[vertex] = (column, row - middle)
            column += 1
    return places


def best_plan(
    places: dict[AnyState, Point], texts: dict[AnyState, str], *, is_layered: bool, has_costs: bool
) -> GraphPlan:
    """The first arrangement that reads well, or else the best. Layers may be turned into rows."""
    points = np.array(list(places.values()), dtype=float)
    slots = points if is_layered else _spread(points)
    slots = slots - slots.min(axis=0)
    turns = [False, True] if is_layered else [False]
    plans = []
    for is_turned, line_length in product(turns, LINE_LENGTHS):
        lines = {vertex: _wrap(texts[vertex], line_length) for vertex in places}
        plans.append(_plan(slots, lines, is_turned, has_costs))
    return max(plans, key=_merit)


def _merit(plan: GraphPlan) -> tuple[float, float]:
    """Larger text is better until it is readable, and then a lower picture until it fits."""
    _width, height = plan.size
    return min(plan.zoom, READABLE_ZOOM), -max(height, TALLEST)


def _plan(
    slots: Floats, lines: dict[AnyState, list[str]], is_turned: bool, has_costs: bool
) -> GraphPlan:
    """Give each slot the room of the largest box, and the gaps that edges need."""
    if is_turned:
        slots = slots[:, ::-1]
    columns, rows = slots.max(axis=0) + 1
    box_size = _largest_box(list(lines.values()))

    least_across = GAP_WITHIN_LAYER if is_turned else GAP_BETWEEN_LAYERS
    most_across = WIDEST_GAP
    down = max(UPRIGHT_GAP, GAP_PER_VERTEX * columns) if is_turned else UPRIGHT_GAP
    if has_costs:
        least_across += COST_ROOM
        most_across += WIDEST_COST_ROOM
        down += COST_ROOM
    most_across = max(most_across, GAP_PER_VERTEX * (rows - 1))
    across = np.clip(WIDEST / columns - box_size[0], least_across, most_across)

    pitch = box_size + np.array([across, down])
    middles = (slots + 0.5) * pitch + (0, MARGIN)
    size = pitch * (columns, rows) + 2 * MARGIN
    return GraphPlan(
        spots={vertex: (x, y) for vertex, (x, y) in zip(lines, middles)},
        texts={vertex: "\n".join(text) for vertex, text in lines.items()},
        box_size=box_size,
        size=size,
        zoom=min(1, WIDEST / size[0]),
    )


def _largest_box(texts: list[list[str]]) -> Floats:
    width = max(text_width(line) for lines in texts for line in lines)
    height = LINE_HEIGHT * max(len(lines) for lines in texts)
    return np.array([TEXT_SIZE * (width + PADDING), TEXT_SIZE * (height + PADDING)])


def _wrap(text: str, line_length: int) -> list[str]:
    lines = []
    for paragraph in LONG_WORD.sub("\\1\n", text).split("\n"):
        lines += fill(paragraph, line_length, break_long_words=False).split("\n")
    return [f"{line:^3}" for line in lines]  # a single letter gets a round box


def _spread(points: Floats) -> Floats:
    """Scale the points to lie 1 apart or more. If they crowd, each takes the nearest free slot."""
    gaps = abs(points[:, np.newaxis] - points).max(axis=2)
    np.fill_diagonal(gaps, np.inf)
    least_gap = float(gaps.min())
    span = float(np.ptp(points, axis=0).max())
    if span < least_gap * max(MOST_SLOTS, len(points) / 2):
        return points / least_gap

    side = round(1.3 * sqrt(len(points))) + 1  # of a square with slots to spare
    wanted = (points - points.min(axis=0)) / (span or 1) * (side - 1)
    free = list(product(range(side), repeat=2))
    slots = []
    for point in wanted:
        dx, dy = (free - point).T
        slots.append(free.pop(np.hypot(dx, dy).argmin()))
    return np.array(slots)


def _clearance(points: Floats, middles: list[Point], box_size: ArrayLike) -> Floats:
    """For each point, 1 if it is outside all the boxes, and less the deeper it is in one."""
    offsets = abs(points[:, np.newaxis] - np.reshape(middles, (-1, 2)))
    from_each_box = (2 * offsets / box_size).max(axis=2)
    clearance: Floats = from_each_box.min(axis=1, initial=1)
    return clearance
