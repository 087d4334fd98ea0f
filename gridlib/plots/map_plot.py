"""Draw a scene on an Axes, with artists that are made once and then only updated."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import Normalize, to_rgba_array
from matplotlib.image import PcolorImage
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.textpath import TextPath
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from gridlib.grid import Cell, Distances
from gridlib.plots import style
from gridlib.plots.scene import Scene
from gridlib.valley import WINDS

ROOMY_CELL = 13  # points; a smaller cell has no room for borders or text


def draw_scene(ax: Axes, scene: Scene) -> None:
    """Draw `scene`, with its color bar and legend, in a figure of your own."""
    plot = MapPlot(ax, scene)
    plot.update(scene)
    if scene.distances is not None:
        plot.add_color_bar(ax.inset_axes((1.03, 0, 0.04, 1)))
    entries = style.legend_entries(scene)
    ax.legend(entries.values(), entries, loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=3)


class MapPlot:
    def __init__(self, ax: Axes, scene: Scene) -> None:
        self.ax = ax
        self.top, self._scale_label = scene.top_of_scale(), scene.scale_label
        width, height = scene.grid.width, scene.grid.height
        edges = (-0.5, width - 0.5), (-0.5, height - 0.5)
        # A PcolorImage paints flat cells several times faster than imshow resamples them.
        self._edges = np.arange(width + 1) - 0.5, np.arange(height + 1) - 0.5
        colors = self._colors(scene, scene.distance_array())
        self.image = PcolorImage(ax, *self._edges, colors, extent=(*edges[0], *edges[1]))
        ax.add_image(self.image)
        lines = [[(x + 0.5, y) for y in edges[1]] for x in range(width - 1)]
        lines += [[(x, y + 0.5) for x in edges[0]] for y in range(height - 1)]
        self.borders = LineCollection(lines, colors=style.CELL_BORDER, linewidths=0.5, zorder=1)
        ax.add_collection(self.borders)
        self.blizzards = {a: self._line(marker=a, ls="", mew=0, c=style.BLIZZARD) for a in WINDS}
        self.outlines = self._line(marker="s", ls="", mfc="none", mec=style.MARKED, mew=3)
        self.outlines.set_path_effects([withStroke(linewidth=4.6, foreground=style.WALL)])
        self.arrows = self._shapes()
        self.route = self._line(color=style.ROUTE, solid_capstyle="round")
        self.beads = self._line(marker="o", ls="", mfc="white", mec=style.ROUTE, mew=1.5)
        self.start = self._line(**style.START, clip_on=False)
        self.goal = self._line(**style.GOAL, clip_on=False)
        self.focus = self._line(**style.FOCUS, clip_on=False)
        self.writing = self._shapes()
        ax.set(xlim=edges[0], ylim=edges[1][::-1], aspect="equal", xlabel="x", ylabel="y")
        ax.set_title(scene.title, fontsize=11, parse_math=False)
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_locator(
                MaxNLocator("auto", integer=True, steps=[1, 2, 5], min_n_ticks=1)
            )

    def add_color_bar(self, bar_ax: Axes) -> None:
        colors = ScalarMappable(Normalize(0, self.top), style.HEAT)
        ticks = MaxNLocator(5, integer=True, steps=[1, 2, 5])
        self.ax.figure.colorbar(colors, cax=bar_ax, label=self._scale_label, ticks=ticks)

    @property
    def artists(self) -> list[Artist]:
        """All that `update` changes, from back to front."""
        under = [self.image, self.borders, *self.blizzards.values(), self.outlines, self.arrows]
        over = [self.route, self.beads, self.start, self.goal, self.focus, self.writing]
        return [*under, *self.ax.spines.values(), *over]

    def update(self, scene: Scene) -> None:
        self.ax.apply_aspect()
        cell = self.ax.bbox.width / scene.grid.width * 72 / self.ax.figure.dpi  # in points
        is_roomy = cell >= ROOMY_CELL
        steps = scene.distance_array()
        labels = self._labels(scene, steps) if is_roomy else {}
        route = list(scene.route or ())
        self.image.set_data(*self._edges, self._colors(scene, steps))
        self.borders.set_visible(is_roomy)
        for arrow, (dx, dy) in WINDS.items():
            ys, xs = np.nonzero(scene.blizzards.get(arrow, np.zeros((0, 0))))
            nudge = 0.22 if is_roomy else 0  # so that blizzards sharing a cell all show
            self.blizzards[arrow].set_data(xs + dx * nudge, ys + dy * nudge)
            self.blizzards[arrow].set_markersize(cell * (0.36 if is_roomy else 0.75))
        _place(self.outlines, scene.marked if scene.distances is not None else (), cell - 4.6)
        thickness = min(3, max(1.5, cell / 3))
        _place(self.route, route, 0)
        self.route.set_linewidth(thickness)
        self.route.set_path_effects([withStroke(linewidth=thickness + 1.6, foreground="white")])
        _place(self.beads, [stop for stop in route if stop in labels], cell * 0.58)
        for line, spot, growth in ((self.start, scene.start, 1), (self.goal, scene.goal, 1.5)):
            if spot and labels:  # move to a corner, clear of the text
                _place(line, [(spot[0] - 0.3, spot[1] - 0.3)], max(7, cell * 0.26) * growth)
            else:
                _place(
                    line, [spot] if spot and scene.shows(spot) else [], max(10, cell / 2.5) * growth
                )
        _place(self.focus, [scene.focus] if scene.focus else [], max(8, cell * 0.58))
        self.arrows.set_paths([_arrow(child, parent) for child, parent in scene.parents.items()])
        self.writing.set_paths([_text(spot, text) for spot, text in labels.items()])
        is_dark = scene.grid.walls | (steps.filled(self.top) < self.top * 0.2)
        self.writing.set_facecolor(
            ["white" if is_dark[y, x] and (x, y) not in route else "black" for x, y in labels]
        )

    def _colors(self, scene: Scene, steps: Distances) -> NDArray[np.uint8]:
        floor, wall, marked = to_rgba_array([style.FLOOR, style.WALL, style.MARKED]) * 255
        colors = np.array(style.HEAT(steps.filled(0) / self.top, bytes=True))
        colors[np.ma.getmaskarray(steps)] = floor
        colors[scene.grid.walls] = wall
        if scene.distances is None and (cells := list(filter(scene.shows, scene.marked))):
            xs, ys = zip(*cells)
            colors[ys, xs] = marked
        return colors

    def _labels(self, scene: Scene, steps: Distances) -> dict[Cell, str]:
        numbered = np.ma.ndenumerate(steps) if scene.numbers else ()
        labels = {(x, y): str(distance) for (y, x), distance in numbered} | dict(scene.labels)
        return {cell: text for cell, text in labels.items() if text.strip() and scene.shows(cell)}

    def _line(self, **look: Any) -> Line2D:
        return self.ax.add_line(Line2D([], [], zorder=3, **look))

    def _shapes(self) -> PathCollection:
        shapes = PathCollection([], facecolors="black", linewidths=0, zorder=3)
        self.ax.add_collection(shapes, autolim=False)
        return shapes


def _place(line: Line2D, spots: Iterable[tuple[float, float]], size: float) -> None:
    line.set_data(*np.array(list(spots), dtype=float).reshape(-1, 2).T)
    line.set_markersize(max(size, 0))


@lru_cache(maxsize=1024)
def _glyphs(text: str) -> tuple[NDArray[np.float64], Any]:
    """Text as an outline around (0, 0). Outlines draw far faster than Text artists."""
    path = TextPath((0, 0), text.replace("$", r"\$"), size=min(0.38, 1.05 / len(text)))
    points = np.asarray(path.vertices)
    inked = points[path.codes != Path.CLOSEPOLY]
    return (points - (inked.min(axis=0) + inked.max(axis=0)) / 2) * (1, -1), path.codes


def _text(cell: Cell, text: str) -> Path:
    points, codes = _glyphs(text)
    return Path(points + cell, codes)


def _arrow(cell: Cell, parent: Cell) -> Path:
    """An arrowhead just inside `cell`, pointing at `parent`."""
    ahead = np.subtract(parent, cell) / (np.hypot(*np.subtract(parent, cell)) or 1)
    aside = ahead[::-1] * (0.1, -0.1)
    return Path(np.array([ahead * 0.52, ahead * 0.33 + aside, ahead * 0.33 - aside]) + cell)
