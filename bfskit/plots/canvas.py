"""Scenes to PNG, quickly. What stays the same from frame to frame is drawn only once."""

import struct
import zlib
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from numpy.typing import NDArray

from bfskit.plots.board import Board, Step
from bfskit.plots.graph import GraphScene
from bfskit.plots.layout import Boxes, add_axes
from bfskit.plots.legend import Entry, add_legend, rows_for
from bfskit.plots.overlay import BARE, UNREACHED, Overlay
from bfskit.plots.ruler import RuledMap
from bfskit.plots.scene import Scene
from gridlib.errors import quote, unexpected

AnyScene = Scene | GraphScene
Pixels = NDArray[np.uint8]  # [y, x, RGBA]

LEGEND_ROW, LEGEND_MARGIN = 19, 10  # pixels
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


class Area(NamedTuple):
    """A rectangle of the picture, in its pixels, from the top left corner."""

    left: float
    top: float
    width: float
    height: float


class Layout(NamedTuple):
    """All that a figure is built for. Scenes with an equal layout can use the same figure."""

    kind: type[RuledMap]
    places: list[Boxes]
    width: int
    height: int
    backgrounds: list[object]


class Canvas:
    """One figure that shows a scene, or a few side by side, again and again."""

    figure: Figure

    def __init__(self) -> None:
        self.plots: dict[int, RuledMap] = {}  # by the scene's place in the list
        self._layout: Layout | None = None
        self._legend: list[Entry] | None = None

    def render(self, scenes: Sequence[AnyScene]) -> bytes:
        """The scenes as a PNG."""
        return to_png(self.draw(scenes))

    def draw(self, scenes: Sequence[AnyScene]) -> Pixels:
        """The scenes as pixels, which the next call overwrites."""
        self._update(scenes)
        return self._paint()

    def map_areas(self) -> dict[int, Area]:
        """Where each map's cells lie in the last picture, by the scene's place in the list."""
        areas = {}
        for panel, plot in self.plots.items():
            box = plot.ax.bbox
            top = self.figure.bbox.height - box.y1
            areas[panel] = Area(float(box.x0), float(top), float(box.width), float(box.height))
        return areas

    def _update(self, scenes: Sequence[AnyScene]) -> None:
        _check(scenes)
        kind = _kind_of_map(scenes)
        places, width, height = kind.lay_out(scenes)
        keys = _region_keys(scenes)
        overlays = {}
        for panel, scene in enumerate(scenes):
            if isinstance(scene, Scene):
                overlays[panel] = Overlay(scene, places[panel]["picture"].width, keys)
        legend = _shared_legend(scenes, overlays, keys)
        height += LEGEND_ROW * rows_for(legend, width) + LEGEND_MARGIN
        backgrounds = [_background_of(scene, keys) for scene in scenes]
        layout = Layout(kind, places, width, height, backgrounds)

        earlier_layout = self._layout
        self._layout = None  # if drawing fails, the next call must build a new figure
        if layout != earlier_layout:
            self._build_figure(layout, scenes, keys)
        for panel, plot in self.plots.items():
            plot.update(overlays[panel])
        if legend != self._legend:
            self._draw_background(legend, width)
        self._layout = layout

    def _build_figure(
        self, layout: Layout, scenes: Sequence[AnyScene], keys: list[Hashable]
    ) -> None:
        self._agg = _new_agg(layout.width, layout.height, layout.kind.zoom)
        self.figure = self._agg.figure
        self.plots = {}
        self._legend = None
        for panel, (scene, place) in enumerate(zip(scenes, layout.places)):
            if isinstance(scene, Scene):
                self.plots[panel] = layout.kind(self.figure, place, scene)
            else:
                scene.draw(add_axes(self.figure, place["picture"]), keys=keys)

    def _draw_background(self, legend: list[Entry], width: int) -> None:
        self.figure.legends.clear()
        add_legend(self.figure, legend, width, loc="lower center")
        self._agg.draw()  # this leaves out what is `animated`
        self._background = self._agg.copy_from_bbox(self.figure.bbox)
        self._legend = legend

    def _paint(self) -> Pixels:
        self._agg.restore_region(self._background)
        renderer = self._agg.get_renderer()
        for plot in self.plots.values():
            for artist in plot.artists():
                artist.draw(renderer)
        return np.asarray(self._agg.buffer_rgba())


def _check(scenes: Sequence[object]) -> None:
    for scene in scenes or [None]:
        if not isinstance(scene, AnyScene):
            raise unexpected(f"{quote(scene)} to draw", "a Scene, or a list of them")


def _kind_of_map(scenes: Sequence[AnyScene]) -> type[RuledMap]:
    if len(scenes) <= 2 and all(isinstance(scene, Step) for scene in scenes):
        return Board
    return RuledMap


def _region_keys(scenes: Sequence[AnyScene]) -> list[Hashable]:
    """The regions' names, gathered so that each has one color throughout the figure."""
    keys = [key for scene in scenes for key in scene.regions.values()]
    return list(dict.fromkeys(keys))


def _background_of(scene: AnyScene, keys: list[Hashable]) -> object:
    """What a scene puts in the background: a map only its scale's label, and a graph everything."""
    if isinstance(scene, Scene):
        return scene.scale_label
    return scene, keys


def _shared_legend(
    scenes: Sequence[AnyScene], overlays: dict[int, Overlay], keys: list[Hashable]
) -> list[Entry]:
    legend: list[Entry] = []
    for panel, scene in enumerate(scenes):
        entries = scene.legend(keys) if isinstance(scene, GraphScene) else overlays[panel].legend()
        for entry in entries:
            if entry not in legend:
                legend.append(entry)
    if ("open", BARE) in legend and (UNREACHED, BARE) in legend:
        legend.remove(("open", BARE))  # two names for one color
    return legend


def new_figure(width: float, height: float) -> Figure:
    """A figure of so many pixels that pyplot knows nothing about."""
    return _new_agg(width, height, zoom=1).figure


def _new_agg(width: float, height: float, zoom: float) -> FigureCanvasAgg:
    inches = round(width) / 100, round(height) / 100
    return FigureCanvasAgg(Figure(inches, dpi=100 * zoom, facecolor="white"))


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
