"""Where a graph's boxes and edges go, in pixels. No two boxes overlap."""

import re
from collections.abc import Iterable, Mapping
from itertools import count, product
from textwrap import fill
from typing import Any, NamedTuple

import numpy as np
from matplotlib.transforms import Transform
from numpy.typing import NDArray

from bfskit.plots.lettering import text_width
from gridlib.search import bfs

Vertex = Any  # anything that fits in a set
Point = tuple[float, float]
TEXT = 15.3  # pixels, for 11 points
WIDTH, HEIGHT = 768, 1500  # a larger picture is shrunk, or turned
READABLE = 0.75  # of the text's size
LINE_LENGTHS = (22, 14, 9)  # in characters: the longest that fits is taken
MOST_SLOTS = 12  # across or down, for positions that crowd in one place


class Plan(NamedTuple):
    spots: dict[Vertex, Point]
    texts: dict[Vertex, str]
    box: NDArray[Any]  # the width and height of the largest
    size: NDArray[Any]  # of the whole
    zoom: float  # at which it fits the page

    def curve(self, a: Vertex, b: Vertex, to_screen: Transform) -> tuple[str, NDArray[Any]]:
        """The gentlest bend that keeps an edge clear of the other boxes, and its points."""
        start, end = to_screen.transform([self.spots[a], self.spots[b]])
        along = np.linspace(0, 1, 41)[:, None]
        aside = (end - start)[::-1] * (1, -1) * 2 * along * (1 - along)
        others = [spot for vertex, spot in self.spots.items() if vertex not in (a, b)]
        inside = {}
        for bend in (0, 0.15, -0.15, 0.3, -0.3, 0.5, -0.5, 0.8, -0.8):
            points = to_screen.inverted().transform(start + along * (end - start) + bend * aside)
            if ((points > 0) & (points < self.size)).all():
                inside[f"arc3,rad={bend}"] = points
        return max(inside.items(), key=lambda item: _room(item[1], others, self.box + 20).min())

    def clearest(self, curve: NDArray[Any], written: list[Point]) -> Point:
        """The point nearest the middle of `curve` where a cost covers no box and no other cost."""
        curve = curve[np.argsort(abs(np.arange(len(curve)) - len(curve) // 2), kind="stable")]
        free = _room(curve, [*self.spots.values()], self.box + 44), _room(curve, written, (56, 44))
        return tuple(curve[np.minimum(*free).argmax()])


def in_layers(graph: Mapping[Vertex, Any], roots: Iterable[list[Vertex]]) -> dict[Vertex, Point]:
    """A column for each layer. What the first roots cannot reach goes farther right."""
    places, columns = dict[Vertex, Point](), count()
    for starts in roots:
        search = bfs(starts, lambda vertex: graph.get(vertex, ()))
        unplaced = ([v for v in layer if v not in places] for layer in search.layers())
        for layer, x in zip(filter(None, unplaced), columns):
            places |= {v: (x, row - (len(layer) - 1) / 2) for row, v in enumerate(layer)}
    return places


def plan(places: dict[Vertex, Point], texts: dict[Vertex, str], may_turn: bool, wide: bool) -> Plan:
    """The first arrangement that reads well, or else the best. `wide` leaves room for costs."""
    points = np.array([*places.values()], dtype=float)
    slots = points if may_turn else _spread(points)
    plans = []
    for order, length in product([1, -1][: 1 + may_turn], LINE_LENGTHS):
        lines = {vertex: _wrap(text, length) for vertex, text in texts.items()}
        widest = max(text_width(line) for wrapped in lines.values() for line in wrapped)
        box = TEXT * np.array([widest + 0.8, 1.2 * max(map(len, lines.values())) + 0.8])
        turned = (slots - slots.min(axis=0))[:, ::order]
        columns, gap = turned[:, 0].max() + 1, 34 if order == 1 else 14
        widest_gap = max(85 + 35 * wide, 12 * turned[:, 1].max())  # edges fan out to a tall column
        across = np.clip(WIDTH / columns - box[0], gap + 30 * wide, widest_gap)
        pitch = box + np.array([across, (44 if order == 1 else max(44, 12 * columns)) + 30 * wide])
        spots = dict(zip(places, map(tuple, (turned + 0.5) * pitch + (0, 6))))
        size = (turned.max(axis=0) + 1) * pitch + (12, 12)
        joined = {vertex: "\n".join(wrapped) for vertex, wrapped in lines.items()}
        plans.append(Plan(spots, joined, box, size, min(1, WIDTH / size[0])))
    return max(plans, key=lambda plan: (min(plan.zoom, READABLE), -max(plan.size[1], HEIGHT)))


def _wrap(text: str, length: int) -> list[str]:
    lines = re.sub(r"(\S{24})(?=\S)", "\\1\n", text).split("\n")  # only so long a word is broken
    wrapped = (fill(line, length, break_long_words=False) for line in lines)
    return [f"{line:^3}" for line in "\n".join(wrapped).split("\n")]


def _spread(points: NDArray[Any]) -> NDArray[Any]:
    """Scale the points to lie 1 apart or more. If they crowd, each takes the nearest free slot."""
    gaps = abs(points[:, None] - points).max(axis=2) + np.diag([np.inf] * len(points))
    span = np.ptp(points, axis=0)
    if span.max() < gaps.min() * max(MOST_SLOTS, len(points) / 2):
        return points / gaps.min()  # type: ignore[no-any-return]
    side = round(1.3 * len(points) ** 0.5) + 1
    free, slots = [*product(range(side), repeat=2)], []
    for point in (points - points.min(axis=0)) / (span.max() or 1) * (side - 1):
        slots.append(free.pop(np.hypot(*(free - point).T).argmin()))
    return np.array(slots)


def _room(points: NDArray[Any], boxes: list[Point], size: Any) -> Any:
    """For each point, 1 if it is outside all the boxes, and less the deeper it is in one."""
    apart = abs(points[:, None] - np.reshape(boxes, (-1, 2))) * 2 / size
    return apart.max(axis=2).min(axis=1, initial=1)
