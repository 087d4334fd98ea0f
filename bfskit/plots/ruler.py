"""A map with a title, coordinates and a numbered color bar, quick enough to change every frame."""

from functools import lru_cache
from typing import NamedTuple, Self

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D, Bbox

from bfskit.plots.heat import Heat, round_step
from bfskit.plots.layout import (
    BAR_ROOM,
    LEFT_MARGIN,
    RIGHT_MARGIN,
    Box,
    ScenePlace,
    add_axes,
    has_rulers,
)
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
TITLE_RISE = 14  # from the top of the map to the middle of the title
TITLE_OVERHANG = 100  # on both sides together; a longer title is written smaller
NUMBER_SIZE = 13
NUMBER_DROP = 13  # from the bottom of the map to the middle of a number
NUMBER_GAP = 6.8  # between an upright edge and a number
NUMBER_OVERHANG = 8  # how far the last x coordinate may reach into the next map's margin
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
    """A map that letters its own margins: matplotlib's ticks take longer than all the rest.

    It is drawn in two parts. The ground is the colors and the rulers, which often stay the same
    from one frame to the next. The cover is all that goes on top.
    """

    def __init__(self, figure: Figure, place: ScenePlace, labels: AxisLabels) -> None:
        bar_ax = add_axes(figure, place.bar) if place.bar else None
        super().__init__(add_axes(figure, place.picture), bar_ax)
        self.place = place
        if labels.has_rulers:
            self.ax.set_xlabel("x", labelpad=X_LABEL_GAP)
            self.ax.set_ylabel("y", labelpad=labels.y_gap, rotation=0)
        if bar_ax:
            bar_ax.set_ylabel(labels.scale_label, labelpad=BAR_LABEL_GAP, parse_math=False)

        self.rulers = _add_shapes(figure)  # the ticks and numbers of the map and of its bar
        self.margins = _add_shapes(figure)  # the title
        self._ground_box = _ground_box(figure, place)
        self._ground_pixels: object = None  # matplotlib's copy, as long as it is up to date

    def update(self, overlay: Overlay) -> None:
        super().update(overlay)
        set_shapes(self.margins, self._margin_shapes(overlay.scene))

    def hide_from_figure(self) -> None:
        """Leave all that `update` changes out of the figure's next drawing, a new background."""
        for artist in [*self._ground(), *self._cover()]:
            artist.set_animated(True)
        self._ground_pixels = None

    def draw_ground(self, agg: FigureCanvasAgg) -> None:
        """Draw the colors and the rulers, or copy their pixels if they have not changed."""
        if self._ground_pixels is None:
            _draw(self._ground(), agg)
            self._ground_pixels = agg.copy_from_bbox(self._ground_box)
        else:
            agg.restore_region(self._ground_pixels)

    def draw_cover(self, agg: FigureCanvasAgg) -> None:
        """Draw the marks and the words, which may stick out over another map's ground."""
        _draw(self._cover(), agg)

    def _ground(self) -> list[Artist]:
        images = [self.image, self.bar_image] if self.bar_image else [self.image]
        return [*images, self.rulers]

    def _cover(self) -> list[Artist]:
        names = self.overlay.marks if self.overlay else ()
        return [*(self.lines[name] for name in names), self.writing, self.margins]

    def _show_ground(self, overlay: Overlay, before: Overlay | None) -> None:
        super()._show_ground(overlay, before)
        self._ground_pixels = None
        shapes: list[FilledPath] = []
        if has_rulers(overlay.scene):
            shapes += _coordinates(self.place.picture, *overlay.scene.size)
        if self.place.bar:
            shapes += _bar_numbers(self.place.bar, overlay.heat)
        set_shapes(self.rulers, shapes)

    def _margin_shapes(self, scene: Scene) -> list[FilledPath]:
        return [_title(scene.title, self.place.picture)]


def _from_top_left(figure: Figure) -> Affine2D:
    """From the layout's pixels to matplotlib's, which count from the bottom."""
    zoom = figure.dpi / DOTS_PER_INCH
    return Affine2D().scale(zoom, -zoom).translate(0, figure.bbox.height)


def _add_shapes(figure: Figure) -> PathCollection:
    """A collection whose shapes are given in the layout's pixels."""
    shapes = PathCollection([], linewidth=0, transform=_from_top_left(figure))
    figure.add_artist(shapes)
    return shapes


def _ground_box(figure: Figure, place: ScenePlace) -> Bbox:
    """The pixels round a map and its bar that their rulers may cover."""
    left = place.picture.left - LEFT_MARGIN + NUMBER_OVERHANG
    right = place.picture.right + RIGHT_MARGIN + NUMBER_OVERHANG
    if place.bar:
        right += BAR_ROOM
    top = place.picture.top - NUMBER_SIZE
    bottom = (place.bar or place.picture).bottom + NUMBER_DROP + NUMBER_SIZE
    return Bbox(_from_top_left(figure).transform([(left, bottom), (right, top)]))


def _draw(artists: list[Artist], agg: FigureCanvasAgg) -> None:
    renderer = agg.get_renderer()
    for artist in artists:
        if artist.get_visible():
            artist.draw(renderer)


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
