"""A map with a title, coordinates and a numbered color bar, quick enough to change every frame."""

from functools import lru_cache
from typing import NamedTuple, Self

from matplotlib.artist import Artist
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D

from bfskit.plots.heat import Heat, round_step
from bfskit.plots.layout import Box, ScenePlace, add_axes, has_rulers
from bfskit.plots.lettering import (
    FROM_X,
    UP_TO_X,
    FilledPath,
    letters,
    rectangle,
    set_shapes,
    text_width,
)
from bfskit.plots.map_plot import MapPlot
from bfskit.plots.overlay import Overlay
from bfskit.plots.scene import Scene
from bfskit.plots.style import DOTS_PER_INCH

# In pixels:
TITLE_SIZE = 15
TITLE_RISE = 15  # from the top of the map to the middle of the title
TITLE_OVERHANG = 100  # on both sides together; a longer title is written smaller
NUMBER_SIZE = 13
NUMBER_DROP = 13  # from the bottom of the map to the middle of a number
NUMBER_GAP = 6.8  # between an upright edge and a number
TICK_LENGTH = 4
X_SPACING = 45  # at least, from one number to the next
Y_SPACING = 30
BAR_SPACING = 36

# In points, from an edge to its label, across the numbers:
X_LABEL_GAP = 15
Y_LABEL_GAP = 21
WIDE_Y_LABEL_GAP = 28  # for numbers of three digits
BAR_LABEL_GAP = 35


class AxisLabels(NamedTuple):
    """The words round a map that are drawn once, and not with every frame."""

    has_rulers: bool
    y_gap: int
    scale_label: str

    @classmethod
    def of(cls, scene: Scene) -> Self:
        y_gap = Y_LABEL_GAP if scene.grid.height < 100 else WIDE_Y_LABEL_GAP
        return cls(has_rulers(scene), y_gap, scene.scale_label)


class RuledMap(MapPlot):
    """A map that letters its own margins: matplotlib's ticks take longer than all the rest."""

    def __init__(self, figure: Figure, place: ScenePlace, labels: AxisLabels) -> None:
        bar_ax = add_axes(figure, place.bar) if place.bar else None
        super().__init__(add_axes(figure, place.picture), bar_ax)
        self.place = place
        if labels.has_rulers:
            self.ax.set_xlabel("x", labelpad=X_LABEL_GAP)
            self.ax.set_ylabel("y", labelpad=labels.y_gap, rotation=0)
        if bar_ax:
            bar_ax.set_ylabel(labels.scale_label, labelpad=BAR_LABEL_GAP, parse_math=False)

        zoom = figure.dpi / DOTS_PER_INCH
        from_top_left = Affine2D().scale(zoom, -zoom).translate(0, figure.bbox.height)
        self.margins = PathCollection([], linewidth=0, transform=from_top_left)
        figure.add_artist(self.margins)
        self._mark_names: list[str] = []

    def update(self, overlay: Overlay) -> None:
        super().update(overlay)
        self._mark_names = list(overlay.marks)
        set_shapes(self.margins, self._margin_shapes(overlay))

    def artists(self) -> list[Artist]:
        """All that `update` changes, from back to front."""
        images = [self.image, self.bar_image] if self.bar_image else [self.image]
        lines = [self.lines[name] for name in self._mark_names]
        return [*images, *lines, self.writing, self.margins]

    def _margin_shapes(self, overlay: Overlay) -> list[FilledPath]:
        scene = overlay.scene
        shapes = [_title(scene.title, self.place.picture)]
        if has_rulers(scene):
            shapes += _coordinates(self.place.picture, *scene.size)
        if self.place.bar:
            shapes += _bar_numbers(self.place.bar, overlay.heat)
        return shapes


def _title(title: str, picture: Box) -> FilledPath:
    size_that_fits = (picture.width + TITLE_OVERHANG) / max(text_width(title), 1)
    size = min(TITLE_SIZE, size_that_fits)
    middle = picture.left + picture.width / 2
    return FilledPath(letters(title, middle, picture.top - TITLE_RISE, size))


@lru_cache(maxsize=16)
def _coordinates(picture: Box, columns: int, rows: int) -> tuple[FilledPath, ...]:
    """The ticks and numbers below the map and to its left. Ticks on whole pixels are sharp."""
    paths = []
    for column in range(0, columns, round_step(columns, picture.width / X_SPACING)):
        x = picture.left + (column + 0.5) * picture.width / columns
        paths.append(rectangle(int(x), picture.bottom, 1, TICK_LENGTH))
        paths.append(letters(str(column), x, picture.bottom + NUMBER_DROP, NUMBER_SIZE))
    for row in range(0, rows, round_step(rows, picture.height / Y_SPACING)):
        y = picture.top + (row + 0.5) * picture.height / rows
        paths.append(rectangle(picture.left, int(y), -TICK_LENGTH, 1))
        paths.append(letters(str(row), picture.left - NUMBER_GAP, y, NUMBER_SIZE, UP_TO_X))
    return tuple(FilledPath(path) for path in paths)


@lru_cache(maxsize=16)
def _bar_numbers(bar: Box, heat: Heat) -> tuple[FilledPath, ...]:
    """The ticks and numbers to the right of the color bar."""
    layer_height = bar.height / heat.layers
    paths = []
    for distance, text in heat.ticks(bar.height / BAR_SPACING).items():
        y = bar.top + (heat.top - distance + 0.5) * layer_height
        paths.append(rectangle(bar.right, int(y), TICK_LENGTH, 1))
        paths.append(letters(text, bar.right + NUMBER_GAP, y, NUMBER_SIZE, FROM_X))
    return tuple(FilledPath(path) for path in paths)
