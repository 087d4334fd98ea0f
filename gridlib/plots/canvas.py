"""Scenes to PNG, quickly. Axes, color bar and legend are drawn once; only the maps are redrawn."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from gridlib.plots.map_plot import MapPlot
from gridlib.plots.scene import Scene
from gridlib.plots.style import legend_entries

PAGE_WIDTH = 830  # pixels; what a laptop leaves for a notebook beside the file browser
LARGEST_CELL = 48
LEFT, BELOW, BAR = 56, 46, 78  # room for the y labels, the x labels and a color bar


class Canvas:
    """One figure that shows a scene, or a few side by side, again and again."""

    def __init__(self) -> None:
        self.plots: list[MapPlot] = []
        self._layout: object = None

    def render(self, scenes: Sequence[Scene]) -> bytes:
        layout = [_layout_of(scene) for scene in scenes]
        if layout != self._layout:
            self._layout = None  # if the build fails, the next call must build again
            self._build(scenes)
            self._layout = layout
        self._agg.restore_region(self._background)
        for plot, scene in zip(self.plots, scenes):
            plot.update(scene)
            for artist in plot.artists:
                plot.ax.draw_artist(artist)
        return to_png(self._agg)

    def _build(self, scenes: Sequence[Scene]) -> None:
        entries = {name: key for scene in scenes for name, key in legend_entries(scene).items()}
        legend_width = sum(48 + 7 * len(name) for name in entries)
        figure, legend_rows = self._lay_out(scenes, legend_width)
        figure.legend(
            entries.values(),
            entries,
            loc="lower center",
            ncols=ceil(len(entries) / legend_rows),
            frameon=False,
            fontsize=9,
            handlelength=1.3,
            columnspacing=1.3,
        )
        for plot in self.plots:
            for artist in plot.artists:
                artist.set_animated(True)
        self._agg: Any = FigureCanvasAgg(figure)
        self._agg.draw()
        self._background = self._agg.copy_from_bbox(figure.bbox)

    def _lay_out(self, scenes: Sequence[Scene], legend_width: int) -> tuple[Figure, int]:
        """Place maps by the pixel. Matplotlib's layout engines shrink fixed-aspect maps badly."""
        width = max(scene.grid.width for scene in scenes)
        height = max(scene.grid.height for scene in scenes)
        columns = 1 if width > 2.5 * height else 3 if len(scenes) == 3 else min(len(scenes), 2)
        rows = ceil(len(scenes) / columns)
        bars = [_color_bar_of(scene) for scene in scenes]
        is_shared = len(set(bars)) == 1  # then one bar serves a whole row
        bar_room = BAR if any(bars) else 0
        gap, end = (LEFT + 12, bar_room) if is_shared else (LEFT + 12 + bar_room, 0)
        room = (PAGE_WIDTH - end) / columns - gap
        cell = min(LARGEST_CELL, room / width, (400 if rows == 1 else 280) / height)
        top = 30 if any(scene.title for scene in scenes) else 14
        bar_height = max(cell * height, 150 if any(bars) else 0)
        column_width, row_height = cell * width + gap, top + bar_height + BELOW
        maps_width = column_width * columns + end
        total_width = max(maps_width, 530)
        legend_rows = ceil(legend_width / total_width)
        total_height = row_height * rows + 20 * legend_rows + 14
        figure = new_figure(total_width, total_height)

        def add_axes(x: float, y: float, across: float, down: float) -> Axes:
            bottom = 1 - (y + down) / total_height
            return figure.add_axes(
                (x / total_width, bottom, across / total_width, down / total_height)
            )

        self.plots = []
        for index, scene in enumerate(scenes):
            row, column = divmod(index, columns)
            x = (total_width - maps_width) / 2 + column * column_width + LEFT
            y = row * row_height + top
            plot = MapPlot(add_axes(x, y, cell * width, cell * height), scene)
            if bars[index] and (column == columns - 1 or not is_shared):
                plot.add_color_bar(add_axes(x + cell * width + 12, y, 14, bar_height))
            self.plots.append(plot)
        return figure, legend_rows


def new_figure(width: float, height: float) -> Figure:
    """A figure of so many pixels that pyplot knows nothing about."""
    size = (round(width) / 100, round(height) / 100)
    figure = Figure(size, dpi=100, facecolor="white")
    FigureCanvasAgg(figure)
    return figure


def to_png(agg: Any) -> bytes:
    png = BytesIO()
    pixels = Image.frombuffer("RGBA", agg.get_width_height(), agg.buffer_rgba())
    pixels.convert("RGB").save(png, "png", compress_level=1)
    return png.getvalue()


def _color_bar_of(scene: Scene) -> tuple[int, str] | None:
    return None if scene.distances is None else (scene.top_of_scale(), scene.scale_label)


def _layout_of(scene: Scene) -> object:
    """All that the background depends on."""
    return scene.grid.walls.shape, scene.title, _color_bar_of(scene), [*legend_entries(scene)]
