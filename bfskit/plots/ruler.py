"""A map's title, coordinates, scale and cursor, quick enough to change with every frame."""

from collections.abc import Iterator, Sequence
from typing import Any

from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from bfskit.plots.layout import Boxes, add_axes, lay_out
from bfskit.plots.lettering import letters, rectangle, text_width
from bfskit.plots.map_plot import MapPlot, fill_with
from bfskit.plots.overlay import POINTS_PER_PIXEL, Mark, Overlay, edged, marker
from bfskit.plots.scene import Scene
from bfskit.plots.style import TRAIL, round_step
from gridlib.grid import Cell

SIZE, TICK = 13, 4  # pixels


class RuledMap(MapPlot):
    """A map that letters its own margins: matplotlib's ticks take longer than all the rest."""

    zoom = 1.0  # the picture's pixels for each pixel of the layout
    lay_out = staticmethod(lay_out)

    def __init__(self, figure: Figure, place: Boxes, scene: Scene) -> None:
        bar_ax = add_axes(figure, place["bar"]) if "bar" in place else None
        super().__init__(add_axes(figure, place["picture"]), bar_ax)
        from_top_left = Affine2D().scale(self.zoom, -self.zoom).translate(0, figure.bbox.height)
        self.place, self.margins = place, PathCollection([], lw=0, transform=from_top_left)
        figure.add_artist(self.margins)
        if scene.window is None:
            self.ax.set_xlabel("x", labelpad=15)
            self.ax.set_ylabel("y", labelpad=21 if scene.grid.height < 100 else 28, rotation=0)
        if bar_ax:
            bar_ax.set_ylabel(scene.scale_label, labelpad=35, parse_math=False)

    def artists(self) -> list[Any]:
        """All that `update` and `point_at` change, from back to front."""
        lines = [self.lines[name] for name in [*self._overlay.marks, "trail"]]
        return [*self.images, *lines, self.writing, self.lines["cursor"], self.margins]

    def update(self, overlay: Overlay) -> None:
        super().update(overlay)
        fill_with(self.margins, self._shapes(overlay.scene))
        for artist in self.artists():
            artist.set_animated(True)

    def point_at(self, cell: Cell | None, route: Sequence[Cell]) -> None:
        side = self._overlay.cell * POINTS_PER_PIXEL
        square = marker("s", "none", "white", 2, "black")
        self._place("cursor", Mark([cell] if cell else [], square, max(side - 3, 7)))
        self._place("trail", Mark(route, edged(TRAIL, "black", 3 if side > 20 else 1.8, 1.6)))

    def _shapes(self, scene: Any) -> list[tuple[Path, str]]:
        return [(path, "black") for path in self._lettering(scene)]

    def _lettering(self, scene: Scene) -> Iterator[Path]:
        (left, top, width, height), (columns, rows) = self.place["picture"], scene.size
        size = min(15, (width + 100) / max(text_width(scene.title), 1))
        yield letters(scene.title, left + width / 2, top - 15, size)
        if scene.window is None:
            for x in range(0, columns, round_step(columns, width / 45)):
                across = left + (x + 0.5) * width / columns
                yield rectangle(int(across), top + height, 1, TICK)  # whole pixels are sharp
                yield letters(str(x), across, top + height + 13, SIZE)
            for y in range(0, rows, round_step(rows, height / 30)):
                yield from _level(str(y), left, top + (y + 0.5) * height / rows, -1)
        if bar := self.place.get("bar"):
            layer = bar.height / (self.heat.top - self.heat.floor + 1)
            for value, text in self.heat.ticks(bar.height / 36).items():
                down = (self.heat.top - value + 0.5) * layer
                yield from _level(text, bar.left + bar.width, bar.top + down, 1)


def _level(label: str, x: float, y: float, outward: int) -> Iterator[Path]:
    """A tick on an upright edge, with its label."""
    yield rectangle(x, int(y), outward * TICK, 1)
    yield letters(label, x + outward * 1.7 * TICK, y, SIZE, align=outward < 0)
