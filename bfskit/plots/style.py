"""The colors of every picture. Things differ in lightness or in shape, never in hue alone."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cache
from itertools import count

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex, to_rgb, to_rgba
from numpy.typing import NDArray

from bfskit.plots.arguments import AnyState

Pixels = NDArray[np.uint8]  # red, green, blue and alpha along the last axis

WALL = "#1b1d22"
FLOOR = "#ffffff"
CELL_BORDER = "#c4c8cf"
MARKED = "#ffa630"
ROUTE = "#b3003c"
BLIZZARD = "#2f5d9e"
TRAIL = "#ffb3e0"  # the start, the goal, and the route to the pointer
EDGE = "#6b7280"  # of a graph

# Far from each other and from white, with each kind of color blindness too.
REGIONS = ["#ab8afd", "#fcd45d", "#609420", "#a6cffb", "#d76aa2", "#63f7a2", "#a88267"]
REGION_DARKENING = 0.4  # for each round of those colors after the first

SHADES = 256
# Viridis without its dark end, where walls would vanish.
BRIGHT: Pixels = colormaps["viridis"](np.linspace(0.36, 0.98, SHADES), bytes=True)
DIMMED: Pixels = (BRIGHT * (0.8, 0.8, 0.8, 1)).astype(np.uint8)
PALETTE: Pixels = np.concatenate([BRIGHT, DIMMED])

DOTS_PER_INCH = 100  # sizes "in pixels" are at this resolution
POINTS_PER_PIXEL = 72 / DOTS_PER_INCH  # matplotlib measures lines, markers and text in points
ROOMY_CELL = 14  # pixels; a smaller cell has no room for borders or text
TITLE_POINTS = 11


@cache
def pixel_of(color: str) -> Pixels:
    return np.round(np.multiply(to_rgba(color), 255)).astype(np.uint8)


def region_colors(
    regions: Mapping[AnyState, Hashable],
    adjacent_pairs: Iterable[tuple[AnyState, AnyState]],
    figure_keys: Iterable[Hashable],
) -> dict[Hashable, str]:
    """A color for each region's key. Regions that touch never share one.

    `figure_keys` has the keys of all the pictures in a figure, so that they agree on the colors.
    """
    keys = _in_steady_order([*figure_keys, *regions.values()])
    touching: dict[Hashable, set[Hashable]] = {key: set() for key in keys}
    for state, neighbor in adjacent_pairs:
        if state in regions and neighbor in regions:
            touching[regions[state]].add(regions[neighbor])
            touching[regions[neighbor]].add(regions[state])

    colors: dict[Hashable, str] = {}
    for turn, key in enumerate(keys):
        taken = {colors.get(other) for other in touching[key]}
        colors[key] = next(color for color in _offers(turn) if color not in taken)
    return colors


def _in_steady_order(keys: list[AnyState]) -> list[Hashable]:
    """Sorted, a name has one color in every picture. Other keys keep theirs as more are found."""
    distinct = list(dict.fromkeys(keys))
    kinds = {type(key) for key in distinct}
    if kinds in ({str}, {int}, {bool}):
        distinct.sort()
    return distinct


def _offers(turn: int) -> Iterator[str]:
    """Every region color, from the one whose turn it is, and then ever darker rounds of them."""
    first = turn % len(REGIONS)
    wheel = REGIONS[first:] + REGIONS[:first]
    for rounds in count():
        for color in wheel:
            yield to_hex(tuple(np.divide(to_rgb(color), 1 + REGION_DARKENING * rounds)))
