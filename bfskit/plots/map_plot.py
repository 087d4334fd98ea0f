"""Draw a scene on an Axes, with artists that are made once and then only updated."""

from collections import defaultdict
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PathCollection
from matplotlib.image import PcolorImage
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.transforms import ScaledTranslation

from bfskit.plots.legend import add_legend
from bfskit.plots.lettering import letters, text_width
from bfskit.plots.overlay import Mark, Overlay
from bfskit.plots.scene import Scene
from gridlib.errors import quote, unexpected
from gridlib.grid import Cell

LUMA = (0.3, 0.59, 0.11, 0)
BAR_ROWS = 400


def draw_scene(ax: Axes, scene: Scene) -> None:
    """Draw `scene`, with its color bar and legend, in a figure of your own."""
    if not (isinstance(ax, Axes) and isinstance(scene, Scene)):
        raise unexpected(f"{quote(ax)} and {quote(scene)}", "one Axes, and then a Scene")
    plot = MapPlot(ax, ax.inset_axes((1.03, 0, 0.04, 1)) if scene.has_heat else None)
    columns, rows = scene.size
    ax.set(aspect="equal", xlabel="x", ylabel="y", xlim=(0, columns), ylim=(rows, 0))
    ax.set_title(scene.title, fontsize=11, parse_math=False)
    ax.locator_params(integer=True, min_n_ticks=1)
    ax.apply_aspect()
    width = ax.bbox.width * 100 / ax.figure.dpi
    plot.update(overlay := Overlay(scene, width))
    if plot.bar_ax:
        plot.bar_ax.set_ylabel(scene.scale_label, parse_math=False)
        plot.bar_ax.set_yticks(*zip(*plot.heat.ticks(5).items()))
    below_labels = ax.transAxes + ScaledTranslation(0, -0.5, ax.figure.dpi_scale_trans)
    place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below_labels}
    text = fill(scene.text, max(20, int(width / 8))).replace("$", r"\$")
    # A legend that is wider than its axes makes constrained layout shrink them without end.
    add_legend(ax, overlay.legend(), 0.9 * width, title=text, **place)


class MapPlot:
    """A map on `ax`, and the colors of its scale on `bar_ax`."""

    def __init__(self, ax: Axes, bar_ax: Axes | None) -> None:
        self.ax, self.bar_ax = ax, bar_ax
        # A PcolorImage paints flat cells several times faster than imshow resamples them.
        self.images = [a.add_image(PcolorImage(a, extent=(0, 1, 0, 1))) for a in (ax, bar_ax) if a]
        if bar_ax:
            bar_ax.set_xticks([])
            bar_ax.yaxis.set(ticks_position="right", label_position="right")
        self.lines: dict[str, Line2D] = defaultdict(lambda: ax.add_line(Line2D([], [], zorder=3)))
        self.writing = ax.add_collection(PathCollection([], lw=0, zorder=4), autolim=False)

    def update(self, overlay: Overlay) -> None:
        self._overlay, self.heat = overlay, overlay.heat
        xs, ys = overlay.edges
        self.ax.set(xlim=(xs[0], xs[-1]), ylim=(ys[-1], ys[0]))
        self.images[0].set_data(xs, ys, overlay.colors[overlay.shown])  # type: ignore[call-arg]
        if self.bar_ax:
            low, top = self.heat.floor, self.heat.top
            edges = np.linspace(low - 0.5, top + 0.5, min(top - low + 1, BAR_ROWS) + 1)
            colors = self.heat.colors(np.round((edges[1:] + edges[:-1]) / 2))
            self.images[1].set_data([0, 1], edges, colors[:, None])  # type: ignore[call-arg]
            self.bar_ax.set_ylim(edges[0], edges[-1])
        for name in [*overlay.marks, *self.lines]:
            self._place(name, overlay.marks.get(name, Mark((), {})))
        parts = [(_arrow(*step), "black") for step in overlay.scene.parents.items()]
        largest, beads = min(0.62, max(0.4, 11 / overlay.cell)), set(overlay.marks["beads"].spots)
        for (x, y), text in overlay.labels.items():
            shape = letters(text, x, y, min(largest, 0.82 / text_width(text)))
            is_light = (x, y) in beads or overlay.colors[int(y), int(x)] @ LUMA > 118
            parts.append((shape, "black" if is_light else "white"))
        fill_with(self.writing, parts)

    def _place(self, name: str, mark: Mark) -> None:
        self.lines[name].set_visible(len(mark.spots) > 0)
        if len(mark.spots):
            spots = mark.spots if isinstance(mark.spots, np.ndarray) else np.array([*mark.spots])
            self.lines[name].set(data=spots.T, markersize=max(mark.size, 0), **mark.look)


def fill_with(shapes: Collection, parts: list[tuple[Path, str]]) -> None:
    shapes.set(paths=[path for path, _ in parts], facecolor=[color for _, color in parts])


def _arrow(cell: Cell, parent: Cell) -> Path:
    """An arrowhead just inside `cell`, pointing at `parent`."""
    ahead = np.subtract(parent, cell) / (np.hypot(*np.subtract(parent, cell)) or 1)
    aside = ahead[::-1] * (0.1, -0.1)
    return Path(np.array([ahead * 0.52, ahead * 0.33 + aside, ahead * 0.33 - aside]) + cell)
