"""Where each picture goes. All sizes are in pixels, from the top left corner of the figure.

Matplotlib's layout engines take several times as long, and leave maps of a fixed shape too small.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bfskit.plots.graph import GraphScene
from bfskit.plots.scene import Scene
from bfskit.plots.style import DOTS_PER_INCH, ROOMY_CELL

AnyScene = Scene | GraphScene

PAGE_WIDTH = 830  # what a laptop leaves for a notebook beside the file browser
LEAST_WIDTH = 530

TALLEST_IN_ONE_ROW = 284  # with its slider and its text, it fits on a laptop's first screen
TALLEST_AMONG_ROWS = 230
TALLEST_ENLARGED = 760  # for a map whose cells would otherwise be too small
LARGEST_CELL = 48
LARGEST_CLOSE_UP_CELL = 24  # among other rows
LEAST_CELL = 3
LEAST_CELL_WITH_TEXT = 18
ENLARGED_CELL_WITH_TEXT = 22
WIDE_MAP = 2.5  # times its height; a wider map has a row to itself
WIDE_GRAPH = 470  # likewise, since a graph's text shrinks with it

# The room round a picture:
LEFT_MARGIN = 50  # for the y coordinates
RIGHT_MARGIN = 12
TITLE_MARGIN = 26
TOP_MARGIN = 14  # with no title
RULER_MARGIN = 40  # for the x coordinates
BOTTOM_MARGIN = 6  # with none

SIDE_LEGEND_WIDTH = 170
BAR_ROOM = 80  # for a color bar with its numbers and label
BAR_WIDTH = 14
SHORTEST_BAR = 140
FRAME_POINTS = 1.8  # the colors cover the inner half of the frame's line


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height


class ScenePlace(NamedTuple):
    """Where one scene's picture goes, and what goes with it."""

    picture: Box
    bar: Box | None = None
    code: Box | None = None  # these two are for a step of a search
    tiles: Box | None = None


class Layout(NamedTuple):
    places: list[ScenePlace]  # one for each scene
    width: int
    height: int
    side_legend: Box | None = None  # room for a legend that is small enough; else it goes below


class Footprint(NamedTuple):
    """The size of a picture, and whether a color bar follows it."""

    width: int
    height: int
    has_bar: bool

    @property
    def outer_width(self) -> int:
        bar_room = BAR_ROOM if self.has_bar else 0
        return LEFT_MARGIN + self.width + RIGHT_MARGIN + bar_room


def lay_out(scenes: Sequence[AnyScene]) -> Layout:
    """Put the scenes in rows, and center each row."""
    rows = _rows(scenes)
    footprints_by_row = [_footprints(row, is_only_row=len(rows) == 1) for row in rows]
    widest_row = max(map(_row_width, footprints_by_row))
    are_maps = all(isinstance(scene, Scene) for scene in scenes)
    has_side_room = are_maps and widest_row + SIDE_LEGEND_WIDTH <= PAGE_WIDTH
    side_width = SIDE_LEGEND_WIDTH if has_side_room else 0
    rows_width = max(LEAST_WIDTH - side_width, widest_row)

    places = []
    y = 0
    for row, footprints in zip(rows, footprints_by_row):
        y += TITLE_MARGIN if any(scene.title for scene in row) else TOP_MARGIN
        left = (rows_width - _row_width(footprints)) // 2
        row_places = _side_by_side(footprints, left, y)
        places += row_places
        y = max((place.bar or place.picture).bottom for place in row_places)
        y += RULER_MARGIN if any(map(has_rulers, row)) else BOTTOM_MARGIN

    if not has_side_room:
        return Layout(places, rows_width, y)
    top = places[0].picture.top
    left = (rows_width + widest_row) // 2
    return Layout(places, rows_width + side_width, y, Box(left, top, side_width, y - top))


def has_rulers(scene: AnyScene) -> bool:
    """Whether coordinates are written along its edges."""
    return isinstance(scene, Scene) and scene.window is None


def add_axes(figure: Figure, box: Box) -> Axes:
    """A frame with no ticks."""
    width, height = figure.get_size_inches() * DOTS_PER_INCH
    shares = (box.left / width, 1 - box.bottom / height, box.width / width, box.height / height)
    ax = figure.add_axes(shares, xticks=[], yticks=[])
    ax.spines[:].set_linewidth(FRAME_POINTS)
    return ax


def _rows(scenes: Sequence[AnyScene]) -> list[list[AnyScene]]:
    """Two to a row, or three if that is all there are. Close-ups get rows of their own."""
    rows = []
    for _, alike in groupby(scenes, _is_close_up):
        group = list(alike)
        columns = 3 if len(group) == 3 else 2
        columns = min(columns, *map(_most_in_a_row, group))
        for first in range(0, len(group), columns):
            rows.append(group[first : first + columns])
    return rows


def _is_close_up(scene: AnyScene) -> bool:
    return isinstance(scene, Scene) and scene.window is not None


def _most_in_a_row(scene: AnyScene) -> int:
    width, height = scene.size
    if isinstance(scene, Scene):
        return 1 if width > WIDE_MAP * height else 3
    return 1 if width > WIDE_GRAPH else 2


def _footprints(row: list[AnyScene], is_only_row: bool) -> list[Footprint]:
    """The pictures of a row get equal shares of the width that the color bars leave."""
    following = [*row[1:], None]
    has_bars = [_needs_bar(scene, next_scene) for scene, next_scene in zip(row, following)]
    share = (PAGE_WIDTH - BAR_ROOM * sum(has_bars)) / len(row)
    widest = share - LEFT_MARGIN - RIGHT_MARGIN
    footprints = []
    for scene, has_bar in zip(row, has_bars):
        width, height = scene.size
        if isinstance(scene, Scene):
            unit = _cell_size(scene, widest, is_only_row)
        else:
            unit = min(1, widest / width)  # a graph's size is in pixels already
        footprint = Footprint(max(1, round(unit * width)), max(1, round(unit * height)), has_bar)
        footprints.append(footprint)
    return footprints


def _needs_bar(scene: AnyScene, next_scene: AnyScene | None) -> bool:
    """A heatmap shares the next one's bar if their scales are sure to agree as a slider moves."""
    if not (isinstance(scene, Scene) and scene.has_heat):
        return False
    if not (isinstance(next_scene, Scene) and next_scene.has_heat):
        return True
    has_fixed_scale = bool(scene.scale)
    return not has_fixed_scale or _scale_settings(scene) != _scale_settings(next_scene)


def _scale_settings(scene: Scene) -> tuple[object, ...]:
    return scene.scale, scene.scale_floor, scene.scale_label, scene.numbers


def _cell_size(scene: Scene, widest: float, is_only_row: bool) -> float:
    columns, rows = scene.size
    tallest = TALLEST_IN_ONE_ROW if is_only_row else TALLEST_AMONG_ROWS
    largest = LARGEST_CLOSE_UP_CELL if scene.window and not is_only_row else LARGEST_CELL
    usual = min(largest, widest / columns, tallest / rows)
    if usual >= LEAST_CELL_WITH_TEXT:
        return usual
    possible = min(widest / columns, TALLEST_ENLARGED / rows)
    can_show_text = possible >= ROOMY_CELL and scene.has_writing
    wanted = ENLARGED_CELL_WITH_TEXT if can_show_text else LEAST_CELL
    return max(usual, min(wanted, possible))


def _row_width(footprints: list[Footprint]) -> int:
    return sum(footprint.outer_width for footprint in footprints)


def _side_by_side(footprints: list[Footprint], left: int, top: int) -> list[ScenePlace]:
    places = []
    for footprint in footprints:
        picture = Box(left + LEFT_MARGIN, top, footprint.width, footprint.height)
        bar = None
        if footprint.has_bar:
            bar_height = max(footprint.height, SHORTEST_BAR)
            bar = Box(picture.right + RIGHT_MARGIN, top, BAR_WIDTH, bar_height)
        places.append(ScenePlace(picture, bar))
        left += footprint.outer_width
    return places
