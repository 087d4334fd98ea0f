"""Where each picture goes, by the pixel.

Matplotlib's layout engines take several times as long, and leave maps of a fixed shape too small.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from bfskit.plots import style
from bfskit.plots.scene import Scene

PAGE_WIDTH = 830  # what a laptop leaves for a notebook beside the file browser
LEAST_WIDTH = 530
LARGEST_CELL, LETTERED_CELL = 48, 22
LEFT, RIGHT, BELOW, BAR = 50, 12, 40, 80  # room for the labels and for a color bar


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Place(NamedTuple):
    picture: Box
    bar: Box | None = None


def lay_out(scenes: Sequence[Any]) -> tuple[list[Place], int, int]:
    """A place for each scene, and the size of the whole. Close-ups get their own row."""
    rows: list[Sequence[Any]] = []
    for _, alike in groupby(scenes, lambda scene: getattr(scene, "window", None) is None):
        group = list(alike)
        columns = min(3 if len(group) == 3 else 2, *map(_most_in_a_row, group))
        rows += [group[first : first + columns] for first in range(0, len(group), columns)]
    placed = [_row(row, 400 if len(rows) == 1 else 230) for row in rows]
    width = max([LEAST_WIDTH, *(row_width for _, row_width, _ in placed)])
    places, height = [], 0
    for row, row_width, row_height in placed:
        shift = (width - row_width) // 2, height
        places += [Place(_moved(box, *shift), bar and _moved(bar, *shift)) for box, bar in row]
        height += row_height
    return places, width, height


def _row(scenes: Sequence[Any], tallest: int) -> tuple[list[Place], int, int]:
    scales = [_scale_of(scene) for scene in scenes]
    # Neighbors with the same scale share a color bar.
    has_bar = [bool(scale) and scale != after for scale, after in zip(scales, [*scales[1:], None])]
    room = (PAGE_WIDTH - BAR * sum(has_bar)) / len(scenes) - LEFT - RIGHT
    top = 30 if any(scene.title for scene in scenes) else 14
    places, x = [], 0
    for scene, is_barred in zip(scenes, has_bar):
        picture = Box(x + LEFT, top, *_size(scene, room, tallest))
        x += LEFT + picture.width + RIGHT
        places.append(
            Place(picture, Box(x, top, 14, max(picture.height, 140)) if is_barred else None)
        )
        x += BAR * is_barred
    height = max(box.height for place in places for box in place if box)
    has_ticks = any(isinstance(scene, Scene) and not scene.window for scene in scenes)
    return places, x, top + height + (BELOW if has_ticks else 6)


def _size(scene: Any, room: float, tallest: int) -> tuple[int, int]:
    width, height = _shape(scene)
    if not isinstance(scene, Scene):
        unit = min(1, room / width)
    else:
        unit = min(LARGEST_CELL, room / width, tallest / height)
        enlarged = min(LETTERED_CELL, room / width, 760 / height)
        if scene.has_writing and enlarged >= style.ROOMY_CELL:
            unit = max(unit, enlarged)
    return max(1, round(unit * width)), max(1, round(unit * height))


def _most_in_a_row(scene: Any) -> int:
    width, height = _shape(scene)
    if isinstance(scene, Scene):
        return 1 if width > 2.5 * height else 3
    return 1 if width > 470 else 2  # a graph's text shrinks with it


def _shape(scene: Any) -> tuple[int, int]:
    return scene.view[2:] if isinstance(scene, Scene) else getattr(scene, "size", (480, 280))


def _scale_of(scene: Any) -> object:
    """Equal for scenes that are sure to keep the same scale while a slider moves."""
    if not isinstance(scene, Scene) or not scene.has_heat:
        return None
    return scene.scale or object(), scene.scale_floor, scene.scale_label, scene.numbers


def _moved(box: Box, across: int, down: int) -> Box:
    return box._replace(left=box.left + across, top=box.top + down)
