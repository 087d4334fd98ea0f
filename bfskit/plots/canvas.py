"""Scenes to pixels and PNG, quickly. What stays the same from frame to frame is drawn once."""

import struct
import zlib
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from bfskit.plots.board import BOARD_ZOOM, Board, fits_board, lay_out_board
from bfskit.plots.graph import GraphScene
from bfskit.plots.layout import AnyScene, Layout, add_axes, lay_out
from bfskit.plots.legend import (
    LegendEntry,
    add_legend,
    columns_for,
    fits_in_column,
    legend_height,
    merged,
)
from bfskit.plots.overlay import Overlay
from bfskit.plots.ruler import AxisLabels, RuledMap
from bfskit.plots.scene import Scene
from bfskit.plots.style import DOTS_PER_INCH, Pixels
from gridlib.errors import quote, unexpected

__all__ = ["AnyScene", "Area", "Canvas", "Pixels", "new_figure", "pixels_of", "to_png"]

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


class Area(NamedTuple):
    """A rectangle of the picture, in its pixels, from the top left corner."""

    left: float
    top: float
    width: float
    height: float


class Blueprint(NamedTuple):
    """All that a figure is built from. Frames with equal blueprints share one figure."""

    layout: Layout
    is_board: bool
    contents: list[AxisLabels | GraphScene]  # a graph is built whole, but only a map's frame
    graph_keys: list[Hashable]  # the keys of the regions, if a graph's colors depend on them


class Canvas:
    """One figure that shows a scene, or a few side by side, again and again."""

    # These three are set by the first drawing.
    figure: Figure
    _agg: FigureCanvasAgg
    _background: object  # matplotlib's copy of the pixels of all but the plots' artists

    def __init__(self) -> None:
        self.plots: dict[int, RuledMap] = {}  # the maps, by their index among the scenes
        self._blueprint: Blueprint | None = None
        self._legend: list[LegendEntry] | None = None

    def render(self, scenes: Sequence[AnyScene]) -> bytes:
        """The scenes as a PNG."""
        return to_png(self.draw(scenes))

    def draw(self, scenes: Sequence[AnyScene]) -> Pixels:
        """The scenes as pixels, which the next call overwrites."""
        self._update(scenes)
        self._agg.restore_region(self._background)
        for plot in self.plots.values():
            plot.draw_ground(self._agg)
        for plot in self.plots.values():
            plot.draw_cover(self._agg)
        return np.asarray(self._agg.buffer_rgba())

    def map_areas(self) -> dict[int, Area]:
        """Where each map's cells lie in the last picture, by the map's index among the scenes."""
        areas = {}
        for index, plot in self.plots.items():
            box = plot.ax.bbox
            top = self.figure.bbox.height - box.y1
            areas[index] = Area(float(box.x0), float(top), float(box.width), float(box.height))
        return areas

    def _update(self, scenes: Sequence[AnyScene]) -> None:
        _check(scenes)
        is_board = fits_board(scenes)
        layout = lay_out_board(scenes) if is_board else lay_out(scenes)
        keys = _region_keys(scenes)

        overlays = {}
        contents: list[AxisLabels | GraphScene] = []
        entries = []
        for index, (scene, place) in enumerate(zip(scenes, layout.places)):
            if isinstance(scene, Scene):
                overlays[index] = Overlay(scene, place.picture.width, keys)
                contents.append(AxisLabels.of(scene))
                entries += overlays[index].legend()
            else:
                contents.append(scene)
                entries += scene.legend(keys)
        legend = merged(entries)

        layout = _with_room_for(legend, layout)
        graph_keys = keys if len(overlays) < len(scenes) else []
        blueprint = Blueprint(layout, is_board, contents, graph_keys)
        if blueprint != self._blueprint:
            self._build(blueprint)
        for index, overlay in overlays.items():
            self.plots[index].update(overlay)
        if legend != self._legend:
            self._draw_background(legend, layout)

    def _build(self, blueprint: Blueprint) -> None:
        self._blueprint = None  # if this fails, the next call must build again
        self._legend = None
        layout = blueprint.layout
        zoom = BOARD_ZOOM if blueprint.is_board else 1.0
        self.figure = new_figure(layout.width, layout.height, zoom)
        self._agg = FigureCanvasAgg(self.figure)
        self.plots = {}
        plot_class = Board if blueprint.is_board else RuledMap
        for index, (content, place) in enumerate(zip(blueprint.contents, layout.places)):
            if isinstance(content, GraphScene):
                content.draw(add_axes(self.figure, place.picture), keys=blueprint.graph_keys)
            else:
                self.plots[index] = plot_class(self.figure, place, content)
        self._blueprint = blueprint

    def _draw_background(self, legend: list[LegendEntry], layout: Layout) -> None:
        self._legend = None  # likewise
        self.figure.legends.clear()
        side = layout.side_legend
        if side:
            corner = (side.left / layout.width, 1 - side.top / layout.height)
            add_legend(self.figure, legend, 1, {"loc": "upper left", "bbox_to_anchor": corner})
        else:
            columns = columns_for(legend, layout.width)
            add_legend(self.figure, legend, columns, {"loc": "lower center"})
        for plot in self.plots.values():
            plot.hide_from_figure()
        self._agg.draw()
        self._background = self._agg.copy_from_bbox(self.figure.bbox)
        self._legend = legend


def new_figure(width: float, height: float, zoom: float = 1) -> Figure:
    """A figure of so many pixels that pyplot knows nothing about."""
    inches = (round(width) / DOTS_PER_INCH, round(height) / DOTS_PER_INCH)
    figure = Figure(inches, dpi=DOTS_PER_INCH * zoom, facecolor="white")
    FigureCanvasAgg(figure)  # it attaches itself to the figure
    return figure


def pixels_of(figure: Figure) -> Pixels:
    agg = FigureCanvasAgg(figure)
    agg.draw()
    return np.asarray(agg.buffer_rgba())


def to_png(pixels: Pixels) -> bytes:
    """Pillow tries five filters on each row, and so takes three times as long on flat colors."""
    height, width, channels = pixels.shape
    rows = np.zeros((height, 1 + channels * width), np.uint8)  # a leading 0 means "no filter"
    rows[:, 1:] = pixels.reshape(height, -1)
    header = struct.pack(">2I5B", width, height, 8, 6, 0, 0, 0)  # 8-bit RGBA
    chunks = [
        _png_chunk(b"IHDR", header),
        _png_chunk(b"IDAT", zlib.compress(rows.data, level=1)),
        _png_chunk(b"IEND", b""),
    ]
    return PNG_SIGNATURE + b"".join(chunks)


def _png_chunk(name: bytes, content: bytes) -> bytes:
    length = struct.pack(">I", len(content))
    checksum = struct.pack(">I", zlib.crc32(name + content))
    return length + name + content + checksum


def _check(scenes: Sequence[object]) -> None:
    expected = "a Scene, or a list of them"
    if not scenes:
        raise unexpected("nothing to draw", expected)
    for scene in scenes:
        if not isinstance(scene, Scene | GraphScene):
            raise unexpected(f"{quote(scene)} to draw", expected)


def _with_room_for(legend: list[LegendEntry], layout: Layout) -> Layout:
    """The legend goes beside the pictures if it fits there, and else below them."""
    side = layout.side_legend
    if side and fits_in_column(legend, side.width, side.height):
        return layout
    height = layout.height + legend_height(legend, layout.width)
    return Layout(layout.places, layout.width, height)


def _region_keys(scenes: Sequence[AnyScene]) -> list[Hashable]:
    keys: dict[Hashable, None] = {}
    for scene in scenes:
        keys |= dict.fromkeys(scene.regions.values())
    return list(keys)
