"""Scenes to PNG, quickly. What stays the same from frame to frame is drawn only once."""

import struct
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from bfskit.plots import style
from bfskit.plots.layout import Box, Place, lay_out
from bfskit.plots.regions import in_one_order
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
        self.ax = ax
        self.artists: list[Artist] = [ax]

    def update(self, picture: Any) -> None:
        self.ax.clear()
        picture.draw(self.ax)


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
        scenes = in_one_order(scenes)
        places, width, height = self._lay_out(scenes)
        entries: list[style.Entry] = []
        for scene, place in zip(scenes, places):
            if isinstance(scene, Scene):
                own = style.legend_entries(scene, place.picture.width / scene.view[2])
                entries += [entry for entry in own if entry not in entries]
        if (style.UNREACHED, style.BARE) in entries:
            entries = [entry for entry in entries if entry != ("open", style.BARE)]
        height += style.legend_height(entries, width) or 10
        layout = places, height, [(type(s), getattr(s, "scale_label", "")) for s in scenes]
        before, self._layout = self._layout, None  # if this fails, the next call must build again
        if before is None or layout != before[0]:
            self.figure = new_figure(width, height, self.zoom)
            self.plots = [self._plot(scene, place) for scene, place in zip(scenes, places)]
        for plot, scene in zip(self.plots, scenes):
            plot.update(scene)
        if (layout, entries) != before:
            self._draw_background(entries, width)
        self._layout = layout, entries

    def point_at(self, spot: Spot | None, route: Sequence[Cell] = ()) -> bytes:
        """The picture as a PNG, with a cursor on `spot` and `route` drawn to it."""
        for panel, plot in enumerate(self.plots):
            if isinstance(plot, RuledMap):
                plot.point_at(*((spot.cell, route) if spot and spot.panel == panel else (None, ())))
        return self._paint()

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
        width, height = self.figure.get_size_inches() * 100
        bottom = height - box.top - box.height
        return self.figure.add_axes(
            (box.left / width, bottom / height, box.width / width, box.height / height)
        )

    def _draw_background(self, entries: list[style.Entry], width: int) -> None:
        self.figure.legends.clear()
        if entries:
            self.figure.legend(**style.legend(entries, width), loc="lower center", borderaxespad=0)
        changing = [
            artist for plot in self.plots for artist in plot.artists if artist.get_visible()
        ]
        for artist in changing:
            artist.set_visible(False)
        self._agg = cast(Any, self.figure.canvas)
        self._agg.draw()
        self._background = self._agg.copy_from_bbox(self.figure.bbox)
        for artist in changing:
            artist.set_visible(True)

    def _paint(self) -> bytes:
        self._agg.restore_region(self._background)
        renderer = self._agg.get_renderer()
        for plot in self.plots:
            for artist in plot.artists:
                if artist.get_visible():
                    artist.draw(renderer)
        return to_png(self._agg)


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
