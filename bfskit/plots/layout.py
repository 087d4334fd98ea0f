"""Where each picture goes, by the pixel.

Matplotlib's layout engines take several times as long, and leave maps of a fixed shape too small.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise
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


Boxes = dict[str, Box]  # a scene's "picture", and what goes with it, such as its color "bar"


def lay_out(scenes: Sequence[Any]) -> tuple[list[Boxes], int, int]:
    """A place for each scene, and the size of the whole. Close-ups get their own row."""
    rows: list[Sequence[Any]] = []
    for _, alike in groupby(scenes, lambda scene: getattr(scene, "window", None) is None):
        group = list(alike)
        columns = min(3 if len(group) == 3 else 2, *map(_most_in_a_row, group))
        rows += [group[first : first + columns] for first in range(0, len(group), columns)]
    sized = [_sizes(row, 400 if len(rows) == 1 else 230) for row in rows]
    widths = [sum(LEFT + across + RIGHT + bar for across, _, bar in sizes) for sizes in sized]
    places, width, y = list[Boxes](), max(LEAST_WIDTH, *widths), 0
    for row, sizes, row_width in zip(rows, sized, widths):
        x = (width - row_width) // 2
        y += 30 if any(scene.title for scene in row) else 14
        for across, down, bar in sizes:
            places.append({"picture": Box(x + LEFT, y, across, down)})
            x += LEFT + across + RIGHT + bar
            if bar:
                places[-1]["bar"] = Box(x - bar, y, 14, max(down, 140))
        y += max(box.height for place in places[-len(row) :] for box in place.values())
        y += BELOW if any(isinstance(scene, Scene) and not scene.window for scene in row) else 6
    return places, width, y


def add_axes(figure: Any, box: Box) -> Any:
    """A frame with no ticks."""
    width, height = figure.get_size_inches() * 100
    corner = box.left / width, 1 - (box.top + box.height) / height
    ax = figure.add_axes((*corner, box.width / width, box.height / height), xticks=[], yticks=[])
    ax.spines[:].set_linewidth(1.8)  # the colors cover the inner half
    return ax


def _sizes(row: Sequence[Any], tallest: int) -> list[tuple[int, int, int]]:
    """Each picture's width and height, and the room for its color bar. Neighbors may share one."""
    scales = [*map(_scale_of, row), None]
    bars = [BAR if scale and scale != after else 0 for scale, after in pairwise(scales)]
    room = (PAGE_WIDTH - sum(bars)) / len(row) - LEFT - RIGHT
    return [(*_size(scene, room, tallest), bar) for scene, bar in zip(row, bars)]


def _size(scene: Any, room: float, tallest: int) -> tuple[int, int]:
    width, height = scene.size
    if not isinstance(scene, Scene):
        unit = min(1, room / width)
    else:
        unit = min(LARGEST_CELL, room / width, tallest / height)
        enlarged = min(LETTERED_CELL, room / width, 760 / height)
        if scene.has_writing and enlarged >= style.ROOMY_CELL:
            unit = max(unit, enlarged)
    return max(1, round(unit * width)), max(1, round(unit * height))


def _most_in_a_row(scene: Any) -> int:
    width, height = scene.size
    if isinstance(scene, Scene):
        return 1 if width > 2.5 * height else 3
    return 1 if width > 470 else 2  # a graph's text shrinks with it


def _scale_of(scene: Any) -> object:
    """Equal for scenes that are sure to keep the same scale while a slider moves."""
    if not isinstance(scene, Scene) or not scene.has_heat:
        return None
    return scene.scale or object(), scene.scale_floor, scene.scale_label, scene.numbers
