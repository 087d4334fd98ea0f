"""Draw a scene on an Axes, with artists that are made once and then only updated."""

from collections import defaultdict
from math import dist
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.image import PcolorImage
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.transforms import ScaledTranslation

from bfskit.plots.heat import Heat
from bfskit.plots.legend import add_legend, columns_for, without_math
from bfskit.plots.lettering import FilledPath, letters, set_shapes, text_width
from bfskit.plots.looks import LineLook, MarkerLook
from bfskit.plots.marks import MapMark, cell_edges
from bfskit.plots.overlay import Overlay
from bfskit.plots.scene import Scene
from bfskit.plots.style import DOTS_PER_INCH, TITLE_POINTS
from gridlib.errors import quote, unexpected
from gridlib.grid import Cell

MARKS_LAYER = 3  # as matplotlib's zorder
WRITING_LAYER = 4
MOST_BAR_ROWS = 400

LUMA = (0.3, 0.59, 0.11, 0)  # how much red, green, blue and alpha add to a color's lightness
DARK = 118  # of 255; a cell no lighter than this gets white text
TEXT_PIXELS = 11  # the size that a cell's text aims for
# In cells:
SMALLEST_TEXT = 0.4
LARGEST_TEXT = 0.62
WIDEST_TEXT = 0.82
ARROW_CENTER = 0.46  # from the middle of the cell
ARROW_LENGTH = 0.24
ARROW_WIDTH = 0.28
ARROW_EDGE_GROWTH = 1.45  # of the white arrowhead under the black one

# In a figure of the user's own:
BAR_BOUNDS = (1.03, 0, 0.04, 1)  # left, bottom, width and height, as shares of the map
BAR_TICKS = 5
LEGEND_DROP = 0.5  # inches, to clear the numbers along the x axis
LETTER_PIXELS = 8  # the average width of a letter of the scene's text
SHORTEST_LINE = 20  # letters


def draw_scene(ax: Axes, scene: Scene) -> None:
    """Draw `scene`, with its color bar and legend, in a figure of your own."""
    if not (isinstance(ax, Axes) and isinstance(scene, Scene)):
        raise unexpected(f"{quote(ax)} and {quote(scene)}", "one Axes, and then a Scene")
    bar_ax = ax.inset_axes(BAR_BOUNDS) if scene.has_heat else None
    plot = MapPlot(ax, bar_ax)
    ax.set_title(scene.title, fontsize=TITLE_POINTS, parse_math=False)
    ax.locator_params(integer=True, min_n_ticks=1)

    # The marks are sized by the cells, whose size is known once the Axes has the map's shape.
    columns, rows = scene.size
    ax.set(aspect="equal", xlabel="x", ylabel="y", xlim=(0, columns), ylim=(rows, 0))
    ax.apply_aspect()
    width = ax.bbox.width * DOTS_PER_INCH / ax.figure.dpi
    overlay = Overlay(scene, width)
    plot.update(overlay)

    if bar_ax:
        ticks = overlay.heat.ticks(BAR_TICKS)
        bar_ax.set_yticks(list(ticks), list(ticks.values()))
        bar_ax.set_ylabel(scene.scale_label, parse_math=False)

    line_length = max(SHORTEST_LINE, int(width / LETTER_PIXELS))
    drop = ScaledTranslation(0, -LEGEND_DROP, ax.figure.dpi_scale_trans)
    options = {
        "title": without_math(fill(scene.text, line_length)),
        "loc": "upper center",
        "bbox_to_anchor": (0.5, 0),
        "bbox_transform": ax.transAxes + drop,
    }
    entries = overlay.legend()
    # A legend that is wider than its Axes makes constrained layout shrink them without end.
    add_legend(ax, entries, columns_for(entries, 0.9 * width), options)


class MapPlot:
    """A map on `ax`, and the colors of its scale on `bar_ax`.

    Telling matplotlib of a change costs about as much as drawing, so only changes are passed on.
    """

    heat: Heat  # set by the first update

    def __init__(self, ax: Axes, bar_ax: Axes | None) -> None:
        self.ax = ax
        self.bar_ax = bar_ax
        self.image = _add_image(ax)
        self.bar_image = _add_image(bar_ax) if bar_ax else None
        if bar_ax:
            bar_ax.set_xticks([])
            bar_ax.yaxis.set(ticks_position="right", label_position="right")
        self.lines: dict[str, Line2D] = defaultdict(self._add_line)  # by the name of the mark
        self.writing = PathCollection([], linewidth=0, zorder=WRITING_LAYER)
        ax.add_collection(self.writing, autolim=False)

        self.overlay: Overlay | None = None  # what the artists show now
        self._looks: dict[str, LineLook | MarkerLook] = {}  # and how each line looks

    def update(self, overlay: Overlay) -> None:
        before = self.overlay
        self.overlay = None  # if this is interrupted, the next update must show everything
        if before is None or not overlay.has_same_ground(before):
            self._show_ground(overlay, before)
        self.overlay = overlay
        for line in self.lines.values():
            line.set_visible(False)
        for name, mark in overlay.marks.items():
            self._show_mark(name, mark)
        arrows = []
        for cell, parent in overlay.scene.parents.items():
            arrows += _arrow(cell, parent)
        set_shapes(self.writing, arrows + _cell_texts(overlay))

    def _show_ground(self, overlay: Overlay, before: Overlay | None) -> None:
        """The cells' colors and the color bar."""
        xs, ys = cell_edges(overlay.view)
        self.image.set_data(xs, ys, overlay.colors)
        if before is None or overlay.view != before.view:
            self.ax.set_xlim(xs[0], xs[-1])
            self.ax.set_ylim(ys[-1], ys[0])
        if before is None or overlay.heat != before.heat:
            self._show_scale(overlay.heat)

    def _show_scale(self, heat: Heat) -> None:
        self.heat = heat
        if self.bar_ax is None or self.bar_image is None:
            return
        rows = min(heat.layers, MOST_BAR_ROWS)
        edges = np.linspace(heat.floor - 0.5, heat.top + 0.5, rows + 1)
        middles = (edges[:-1] + edges[1:]) / 2
        column = heat.colors(middles.round()).reshape(rows, 1, 4)
        self.bar_image.set_data([0, 1], edges, column)
        self.bar_ax.set_ylim(edges[0], edges[-1])

    def _show_mark(self, name: str, mark: MapMark) -> None:
        line = self.lines[name]
        if len(mark.spots) == 0:
            return
        line.set_visible(True)
        line.set_data(mark.spots[:, 0], mark.spots[:, 1])
        if mark.look != self._looks.get(name):
            line.set(**mark.look.properties())
            self._looks[name] = mark.look

    def _add_line(self) -> Line2D:
        return self.ax.add_line(Line2D([], [], zorder=MARKS_LAYER, visible=False))


def _add_image(ax: Axes) -> PcolorImage:
    # A PcolorImage paints flat cells several times faster than imshow resamples them.
    image = PcolorImage(ax, extent=(0, 1, 0, 1))
    ax.add_image(image)
    return image


def _cell_texts(overlay: Overlay) -> list[FilledPath]:
    """Each cell's text, in black or in white, whichever shows better."""
    usual_size = min(LARGEST_TEXT, max(SMALLEST_TEXT, TEXT_PIXELS / overlay.cell_pixels))
    beads = {(x, y) for x, y in overlay.marks["beads"].spots.tolist()}
    shapes = []
    for cell, text in overlay.texts.items():
        size = min(usual_size, WIDEST_TEXT / text_width(text))
        is_light = cell in beads or overlay.color_at(cell) @ LUMA > DARK
        shapes.append(FilledPath(letters(text, *cell, size), "black" if is_light else "white"))
    return shapes


def _arrow(cell: Cell, parent: Cell) -> list[FilledPath]:
    """An arrowhead on the edge of `cell`, pointing at `parent`: black, with a white rim."""
    ahead = np.subtract(parent, cell) / (dist(cell, parent) or 1)
    aside = np.array([ahead[1], -ahead[0]]) * ARROW_WIDTH / 2
    # The corners are measured from the triangle's center, which is a third of the way up.
    tip = ahead * ARROW_LENGTH * 2 / 3
    base = -ahead * ARROW_LENGTH / 3
    corners = np.array([tip, base + aside, base - aside])
    center = np.add(cell, ahead * ARROW_CENTER)
    return [
        FilledPath(Path(center + corners * ARROW_EDGE_GROWTH), "white"),
        FilledPath(Path(center + corners), "black"),
    ]
