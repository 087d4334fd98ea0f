"""Scenes to PNG, quickly. What stays the same from frame to frame is drawn only once."""

import struct
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np
from matplotlib.artist import Artist, setp
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from bfskit.plots.layout import Box, Place, lay_out
from bfskit.plots.legend import add_legend, rows_for
from bfskit.plots.overlay import BARE, UNREACHED, Overlay
from bfskit.plots.ruler import RuledMap
from bfskit.plots.scene import Scene
from gridlib.errors import quote, unexpected
from gridlib.grid import Cell


class Spot(NamedTuple):
    """A cell of one of the scenes."""

    panel: int
    cell: Cell


class Sketch:
    """The place of a picture that is no map, and has a `draw(ax)` of its own."""

    def __init__(self, ax: Axes) -> None:
        self.ax, self.artists = ax, lambda: [ax]

    def update(self, picture: Any) -> None:
        self.ax.clear()
        picture.draw(self.ax)
        if hasattr(picture, "legend"):  # it is in the figure's own
            self.ax.legend_ = None


class Canvas:
    """One figure that shows a scene, or a few side by side, again and again."""

    zoom = 1.0  # the picture's pixels for each pixel of the layout

    def __init__(self) -> None:
        self.plots: list[Any] = []
        self._layout: tuple[object, object] | None = None

    def render(self, scenes: Sequence[Any]) -> bytes:
        self.update(scenes)
        return self.point_at(None)

    def update(self, scenes: Sequence[Any]) -> None:
        for scene in scenes or [None]:
            if not (isinstance(scene, Scene) or hasattr(scene, "draw")):
                raise unexpected(f"{quote(scene)} to draw", "a Scene, or a list of them")
        places, width, height = self._lay_out(scenes)
        parts = [
            Overlay(scene, box.width / scene.view[2]) if isinstance(scene, Scene) else scene
            for scene, (box, _) in zip(scenes, places)
        ]
        every = [entry for part in parts for entry in getattr(part, "legend", list)()]
        entries = [entry for n, entry in enumerate(every) if entry not in every[:n]]
        entries = [e for e in entries if e != ("open", BARE) or (UNREACHED, BARE) not in entries]
        height += 19 * rows_for(entries, width) + 10
        layout = places, height, [(type(s), getattr(s, "scale_label", "")) for s in scenes]
        before, self._layout = self._layout, None  # if this fails, the next call must build again
        if before is None or layout != before[0]:
            self.figure = new_figure(width, height, self.zoom)
            self.plots = [self._plot(scene, place) for scene, place in zip(scenes, places)]
        for plot, part in zip(self.plots, parts):
            plot.update(part)
        if (layout, entries) != before:
            self.figure.legends.clear()
            add_legend(self.figure, entries, width, loc="lower center")
            self._draw_background()
        self._layout = layout, entries

    def point_at(self, spot: Spot | None, route: Sequence[Cell] = ()) -> bytes:
        """The picture as a PNG, with a cursor on `spot` and `route` drawn to it."""
        for panel, plot in enumerate(self.plots):
            if isinstance(plot, RuledMap):
                plot.point_at(*((spot.cell, route) if spot and spot.panel == panel else (None, ())))
        self._agg.restore_region(self._background)
        for artist in self._changing():
            artist.draw(self._agg.get_renderer())
        return to_png(self._agg)

    def spot_at(self, x: float, y: float) -> Spot | None:
        """What lies at `x` and `y`, which run from 0 to 1 from the top left corner."""
        point = self.figure.transFigure.transform((x, 1 - y))
        for panel, plot in enumerate(self.plots):
            if isinstance(plot, RuledMap) and plot.ax.bbox.fully_contains(*point):
                across, down = plot.ax.transData.inverted().transform(point)
                return Spot(panel, (round(across), round(down)))
        return None

    def _lay_out(self, scenes: Sequence[Any]) -> tuple[list[Place], int, int]:
        return lay_out(scenes)

    def _plot(self, scene: Any, place: Place) -> Any:
        ax, bar_ax = self._axes(place.picture), place.bar and self._axes(place.bar)
        return RuledMap(ax, bar_ax, scene) if isinstance(scene, Scene) else Sketch(ax)

    def _axes(self, box: Box) -> Axes:
        size = self.figure.get_size_inches() * 100
        bounds = box.left, size[1] - box.top - box.height, box.width, box.height
        return self.figure.add_axes(tuple(bounds / np.tile(size, 2)))

    def _changing(self) -> list[Artist]:
        return [artist for plot in self.plots for artist in plot.artists() if artist.get_visible()]

    def _draw_background(self) -> None:
        changing: Any = self._changing()
        setp(changing, visible=False)
        self._agg = cast(Any, self.figure.canvas)
        self._agg.draw()
        self._background = self._agg.copy_from_bbox(self.figure.bbox)
        setp(changing, visible=True)


def new_figure(width: float, height: float, zoom: float = 1) -> Figure:
    """A figure of so many pixels that pyplot knows nothing about."""
    figure = Figure((round(width) / 100, round(height) / 100), dpi=100 * zoom, facecolor="white")
    FigureCanvasAgg(figure)
    return figure


def to_png(agg: Any) -> bytes:
    """Pillow tries five filters on each row, and so takes three times as long on flat colors."""
    pixels = np.asarray(agg.buffer_rgba())
    height, width, _ = pixels.shape
    rows = np.full((height, 1 + 4 * width), 2, np.uint8)  # a leading 2 means "less the row above"
    rows[:, 1:] = pixels.reshape(height, -1)
    rows[1:, 1:] -= pixels[:-1].reshape(height - 1, 4 * width)
    header = struct.pack(">2I5B", width, height, 8, 6, 0, 0, 0)  # 8-bit RGBA
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows.data, 1), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
