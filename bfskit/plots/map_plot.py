"""Draw a scene on an Axes, with artists that are made once and then only updated."""

from collections.abc import Collection, Mapping, Sequence
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.image import PcolorImage
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import ScaledTranslation
from numpy.typing import NDArray

from bfskit.plots import style
from bfskit.plots.arguments import cell_array
from bfskit.plots.heat import Heat
from bfskit.plots.lettering import letters, text_width
from bfskit.plots.scene import Scene, Window
from gridlib.errors import quote, unexpected
from gridlib.grid import Cell, Distances
from gridlib.valley import WINDS

FLOOR, WALL, MARKED = to_rgba_array([style.FLOOR, style.WALL, style.MARKED]) * 255
POINTS_PER_PIXEL = 0.72
LUMA = (0.3, 0.59, 0.11)
BAR_ROWS = 400
PEN_UP = (np.nan, np.nan)


def draw_scene(ax: Axes, scene: Scene) -> None:
    """Draw `scene`, with its color bar and legend, in a figure of your own."""
    if not (isinstance(ax, Axes) and isinstance(scene, Scene)):
        raise unexpected(f"{quote(ax)} and {quote(scene)}", "one Axes, and then a Scene")
    plot = MapPlot(ax, ax.inset_axes((1.03, 0, 0.04, 1)) if scene.has_heat else None)
    ax.set(aspect="equal", xlabel="x", ylabel="y")
    ax.set_title(scene.title, fontsize=11, parse_math=False)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    plot.look_at(scene.view)
    ax.apply_aspect()
    plot.update(scene)
    if plot.bar_ax:
        plot.bar_ax.set_ylabel(scene.scale_label, parse_math=False)
        plot.bar_ax.set_yticks(*zip(*plot.heat.ticks(5).items()))
    # A legend that is wider than its axes makes constrained layout shrink them without end.
    width = 0.9 * plot.cell * scene.view[2]
    below_labels = ax.transAxes + ScaledTranslation(0, -0.42, ax.figure.dpi_scale_trans)
    options = style.legend(style.legend_entries(scene, plot.cell), width)
    options |= {"title": fill(scene.text, max(20, int(width / 7))).replace("$", r"\$")}
    options |= {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below_labels}
    ax.legend(options.pop("handles"), options.pop("labels"), **options)  # by name, none is an error


class MapPlot:
    """A map on `ax`, and the colors of its scale on `bar_ax`."""

    def __init__(self, ax: Axes, bar_ax: Axes | None) -> None:
        self.ax, self.bar_ax = ax, bar_ax
        ax.set_autoscale_on(False)
        self.heat = Heat(0, 1, -1)
        self.view: Window = (0, 0, 0, 0)
        # A PcolorImage paints flat cells several times faster than imshow resamples them.
        self.image = ax.add_image(PcolorImage(ax, extent=(0, 1, 0, 1)))
        if bar_ax:
            bar_ax.set_autoscale_on(False)
            self.bar = bar_ax.add_image(PcolorImage(bar_ax, extent=(0, 1, 0, 1)))
            bar_ax.set_xticks([])
            bar_ax.yaxis.set(ticks_position="right", label_position="right")
        self.borders = self._line(color=style.CELL_BORDER, lw=0.5)
        self.fences = self._line(color=style.WALL)
        self.blizzards = {a: self._line(marker=a, ls="", mew=0, c=style.BLIZZARD) for a in WINDS}
        self.dots = self._line(marker="o", ls="", mfc=style.MARKED, mec=style.WALL, mew=0.5)
        self.outlines = self._line(marker="s", ls="", mfc="none", mec=style.MARKED)
        self.arrows = self._shapes()
        self.routes = [self._line() for _ in style.ROUTES]
        self.trail = self._line()
        self.beads = self._line(marker="o", ls="", mfc="white", mec=style.ROUTE, mew=1.5)
        self.start = self._line(**style.START, clip_on=False)
        self.goal = self._line(**style.GOAL, clip_on=False)
        self.focus = self._line(**style.FOCUS, clip_on=False)
        self.focus.set_path_effects([withStroke(linewidth=5, foreground="white")])
        self.writing = self._shapes()
        self.cursor = self._line(marker="s", ls="", mfc="none", mec="white", mew=1.5)
        self.cursor.set_path_effects([withStroke(linewidth=4, foreground="black")])
        marks = [mark for mark in ax.get_children() if mark.zorder == 3]
        # All that `update` and `point_at` change, from back to front.
        self.artists: list[Artist] = [*([self.bar] if bar_ax else []), self.image, *marks]

    @property
    def cell(self) -> float:
        """A cell's side in pixels, at 100 to the inch."""
        return self.ax.bbox.width / self.view[2] * 100 / self.ax.figure.dpi

    def look_at(self, view: Window) -> None:
        if view != self.view:
            left, top, width, height = self.view = view
            self._edges = np.arange(width + 1) + left - 0.5, np.arange(height + 1) + top - 0.5
            self.ax.viewLim.intervalx = left - 0.5, left + width - 0.5
            self.ax.viewLim.intervaly = top + height - 0.5, top - 0.5

    def update(self, scene: Scene) -> None:
        self.look_at(scene.view)
        is_roomy, side = self.cell >= style.ROOMY_CELL, self.cell * POINTS_PER_PIXEL
        steps = scene.distance_array()
        labels = _labels(scene, steps) if is_roomy else {}
        if scene.has_heat:
            self._set_heat(Heat.of(scene, scene.numbers and is_roomy))
        left, top, width, height = self.view
        shown = np.s_[top : top + height, left : left + width]
        colors = self._colors(scene, steps)
        self.image.set_data(*self._edges, colors[shown])  # type: ignore[call-arg]
        _place(self.borders, _borders(*self._edges) if is_roomy else ())
        _place(self.fences, _fences(scene.regions) if self.cell >= 4 else ())
        self.fences.set_linewidth(min(2, side / 10))
        for arrow, line in self.blizzards.items():
            line.set_visible(arrow in scene.blizzards)
        for arrow, winds in scene.blizzards.items():
            # A nudge downwind lets all the blizzards that share a cell show.
            corner = np.add((left, top), np.multiply(WINDS[arrow], 0.25 * is_roomy))
            nudged = np.argwhere(winds[shown])[:, ::-1] + corner
            _place(self.blizzards[arrow], nudged, side * (0.4 if is_roomy else 0.75))
        over_heat = scene.marked if scene.has_heat or scene.regions else ()
        is_outlined = style.is_outlined(scene, self.cell)
        rim = min(3, side / 9)
        _place(self.outlines, over_heat if is_outlined else (), side - 1.5 * rim)
        self.outlines.set_markeredgewidth(rim)
        self.outlines.set_path_effects([withStroke(linewidth=1.5 * rim, foreground=style.WALL)])
        dot = max(side * 0.75, min(12, 26 / (len(over_heat) + 1) ** 0.5))  # few must not be missed
        _place(self.dots, () if is_outlined else over_heat, dot)
        self.dots.set_markeredgewidth(dot / 7)
        self._set_routes(scene.named_routes(), style.route_looks(scene, self.cell))
        route = [(x, y) for x, y in scene.route or ()]
        _place(self.beads, [stop for stop in route if stop in labels], side * 0.6)
        for line, ends, growth in ((self.start, scene.starts, 1), (self.goal, [scene.goal], 1.5)):
            spots = cell_array(end for end in ends if end is not None and scene.shows(end))
            if labels:  # move to a corner, clear of the text
                _place(line, spots - 0.32, max(7, side * 0.26) * growth)
            else:
                _place(line, spots, max(10, side / 2.5) * growth)
        is_shown = scene.focus is not None and scene.shows(scene.focus)
        _place(self.focus, [scene.focus] if is_shown else [], max(9, side * 0.62))
        self.arrows.set_paths([_arrow(child, parent) for child, parent in scene.parents.items()])
        self._write(labels, colors, set(route))
        self.arrows.set_visible(bool(scene.parents))
        self.writing.set_visible(bool(labels))

    def point_at(self, cell: Cell | None, route: Sequence[Cell]) -> None:
        side = self.cell * POINTS_PER_PIXEL
        _place(self.cursor, [cell] if cell else [], max(side - 3, 7))
        _place(self.trail, route)
        if route:
            self.trail.set(**style.edged("#ffb3e0", "black", 3 if side > 20 else 1.8, 1.6))

    def _set_heat(self, heat: Heat) -> None:
        if self.bar_ax and heat != self.heat:
            rows = min(heat.top - heat.floor + 1, BAR_ROWS)
            edges = np.linspace(heat.floor - 0.5, heat.top + 0.5, rows + 1)
            colors = heat.colors(np.round((edges[1:] + edges[:-1]) / 2))
            self.bar.set_data([0, 1], edges, colors[:, None])  # type: ignore[call-arg]
            self.bar_ax.viewLim.intervaly = edges[0], edges[-1]
        self.heat = heat

    def _colors(self, scene: Scene, steps: Distances) -> NDArray[np.uint8]:
        colors = self.heat.colors(steps.filled(0))
        colors[steps.mask if scene.has_heat else ...] = FLOOR
        colors[scene.grid.walls] = WALL
        paints = {key: to_rgba_array(color) * 255 for key, color in style.colors_of(scene).items()}
        for x, y in filter(scene.shows, scene.regions):
            colors[int(y), int(x)] = paints[scene.regions[x, y]]
        if not (scene.has_heat or scene.regions):
            xs, ys = cell_array(filter(scene.shows, scene.marked)).astype(int).T
            colors[ys, xs] = MARKED
        return colors

    def _set_routes(self, routes: list[tuple[str, Any]], looks: list[dict[str, Any]]) -> None:
        for index, (line, look) in enumerate(zip(self.routes, looks)):
            sharing = routes[index :: len(looks)]
            _place(line, [cell for _, route in sharing for cell in [*route, PEN_UP]][:-1])
            if sharing:
                line.set(**look)

    def _write(self, labels: dict[Cell, str], colors: NDArray[np.uint8], beads: set[Cell]) -> None:
        largest = min(0.62, max(0.4, 11 / self.cell))
        self.writing.set_paths(
            [
                letters(text, x, y, min(largest, 0.82 / text_width(text)), y_down=True)
                for (x, y), text in labels.items()
            ]
        )
        is_light = [(x, y) in beads or colors[int(y), int(x), :3] @ LUMA > 118 for x, y in labels]
        self.writing.set_facecolor(["black" if light else "white" for light in is_light])

    def _line(self, **look: Any) -> Line2D:
        return self.ax.add_line(Line2D([], [], zorder=3, **look))

    def _shapes(self) -> PathCollection:
        shapes = PathCollection([], facecolors="black", linewidths=0, zorder=3)
        self.ax.add_collection(shapes, autolim=False)
        return shapes


def _labels(scene: Scene, steps: Distances) -> dict[Cell, str]:
    numbered = np.ma.ndenumerate(steps) if scene.numbers else ()
    labels = {(x, y): f"{distance:.10g}" for (y, x), distance in numbered}
    labels |= {cell: str(label) for cell, label in scene.labels.items()}
    if scene.has_writing and not (scene.numbers or scene.labels):  # the map's own symbols
        lettered = np.argwhere((scene.grid.symbols != ".") & ~scene.grid.walls).tolist()
        labels = {(x, y): scene.grid[x, y] for y, x in lettered}
    return {cell: text for cell, text in labels.items() if text.strip() and scene.shows(cell)}


def _place(line: Line2D, spots: Collection[Any], size: float = 0) -> None:
    line.set_visible(len(spots) > 0)
    if len(spots):
        line.set_data(*(spots if isinstance(spots, np.ndarray) else cell_array(spots)).T)
        line.set_markersize(max(size, 0))


def _borders(xs: NDArray[Any], ys: NDArray[Any]) -> list[tuple[float, float]]:
    down = [point for x in xs[1:-1] for point in [(x, ys[0]), (x, ys[-1]), PEN_UP]]
    return down + [point for y in ys[1:-1] for point in [(xs[0], y), (xs[-1], y), PEN_UP]]


def _fences(regions: Mapping[Cell, object]) -> list[tuple[float, float]]:
    """The sides where two regions meet."""
    return [
        point
        for (x, y), key in regions.items()
        for dx, dy in ((1, 0), (0, 1))
        if regions.get((x + dx, y + dy), key) != key
        for point in [(x + dx - 0.5, y + dy - 0.5), (x + 0.5, y + 0.5), PEN_UP]
    ]


def _arrow(cell: Cell, parent: Cell) -> Path:
    """An arrowhead just inside `cell`, pointing at `parent`."""
    ahead = np.subtract(parent, cell) / (np.hypot(*np.subtract(parent, cell)) or 1)
    aside = ahead[::-1] * (0.1, -0.1)
    return Path(np.array([ahead * 0.52, ahead * 0.33 + aside, ahead * 0.33 - aside]) + cell)
