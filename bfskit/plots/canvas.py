"""Scenes to PNG, quickly. What stays the same from frame to frame is drawn only once."""

import struct
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from bfskit.plots.board import Board, Step
from bfskit.plots.graph import GraphScene
from bfskit.plots.layout import add_axes
from bfskit.plots.legend import Entry, add_legend, rows_for
from bfskit.plots.overlay import BARE, UNREACHED, Overlay
from bfskit.plots.ruler import RuledMap
from bfskit.plots.scene import Scene
from gridlib.errors import quote, unexpected
from gridlib.grid import Cell


class Spot(NamedTuple):
    """A cell of one of the scenes."""

    panel: int
    cell: Cell


class Canvas:
    """One figure that shows a scene, or a few side by side, again and again."""

    figure: Any
    _layout: tuple[object, object] | None = None

    def render(self, scenes: Sequence[Any]) -> bytes:
        self.update(scenes)
        return self.point_at(None)

    def update(self, scenes: Sequence[Any]) -> None:
        for scene in scenes or [None]:
            if not isinstance(scene, Scene | GraphScene):
                raise unexpected(f"{quote(scene)} to draw", "a Scene, or a list of them")
        kind = Board if len(scenes) <= 2 and {*map(type, scenes)} == {Step} else RuledMap
        places, width, height = kind.lay_out(scenes)
        keys = [*dict.fromkeys(key for scene in scenes for key in scene.regions.values())]
        overlays, every = {}, list[Entry]()
        for panel, (scene, place) in enumerate(zip(scenes, places)):
            if isinstance(scene, Scene):
                overlays[panel] = Overlay(scene, place["picture"].width, keys)
            every += overlays[panel].legend() if panel in overlays else scene.legend(keys)
        entries = [entry for n, entry in enumerate(every) if entry not in every[:n]]
        entries = [e for e in entries if e != ("open", BARE) or (UNREACHED, BARE) not in entries]
        height += 19 * rows_for(entries, width) + 10
        # A graph is part of the background, so another graph is another layout.
        layout = places, height, [getattr(scene, "scale_label", (scene, keys)) for scene in scenes]
        before, self._layout = self._layout, None  # if this fails, the next call must build again
        if before is None or layout != before[0]:
            self.figure, self.plots = new_figure(width, height, kind.zoom), {}
            for panel, (scene, place) in enumerate(zip(scenes, places)):
                if isinstance(scene, Scene):
                    self.plots[panel] = kind(self.figure, place, scene)
                else:
                    scene.draw(add_axes(self.figure, place["picture"]), keys=keys)
        for panel, plot in self.plots.items():
            plot.update(overlays[panel])
        if (layout, entries) != before:
            self.figure.legends.clear()
            add_legend(self.figure, entries, width, loc="lower center")
            self.figure.canvas.draw()  # this leaves out what is `animated`
            self._background = self.figure.canvas.copy_from_bbox(self.figure.bbox)
        self._layout = layout, entries

    def point_at(self, spot: Spot | None, route: Sequence[Cell] = ()) -> bytes:
        """The picture as a PNG, with a cursor on `spot` and `route` drawn to it."""
        self.figure.canvas.restore_region(self._background)
        for panel, plot in self.plots.items():
            plot.point_at(*((spot.cell, route) if spot and spot.panel == panel else (None, ())))
            for artist in plot.artists():
                artist.draw(self.figure.canvas.get_renderer())
        return to_png(self.figure.canvas)

    def spot_at(self, x: float, y: float) -> Spot | None:
        """What lies at `x` and `y`, which run from 0 to 1 from the top left corner."""
        point = self.figure.transFigure.transform((x, 1 - y))
        for panel, plot in self.plots.items():
            if plot.ax.bbox.fully_contains(*point):
                across, down = plot.ax.transData.inverted().transform(point)
                return Spot(panel, (round(across), round(down)))
        return None


def new_figure(width: float, height: float, zoom: float = 1) -> Figure:
    """A figure of so many pixels that pyplot knows nothing about."""
    inches = round(width) / 100, round(height) / 100
    return FigureCanvasAgg(Figure(inches, dpi=100 * zoom, facecolor="white")).figure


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
