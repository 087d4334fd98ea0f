"""The colors of every picture. Things differ in lightness or in shape, never in hue alone."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import count
from math import ceil, floor
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex, to_rgba_array
from numpy.typing import NDArray

from bfskit.plots.scene import Scene

WALL, FLOOR, CELL_BORDER = "#1b1d22", "#ffffff", "#c4c8cf"
MARKED, ROUTE, BLIZZARD, TRAIL = "#ffa630", "#b3003c", "#2f5d9e", "#ffb3e0"
# Far from each other and from white, with each kind of color blindness too.
REGIONS = ["#ab8afd", "#fcd45d", "#609420", "#a6cffb", "#d76aa2", "#63f7a2", "#a88267"]
# Viridis without its dark end, where walls would vanish.
BRIGHT = colormaps["viridis"](np.linspace(0.36, 0.98, 256), bytes=True)
PALETTE = np.concatenate([BRIGHT, (BRIGHT * (0.8, 0.8, 0.8, 1)).astype(np.uint8)])
MOST_BANDS = 39
ROOMY_CELL = 14  # pixels; a smaller cell has no room for borders or text


class Heat:
    """Distances as colors. Every other band of layers is darker, so that the ripple shows."""

    def __init__(self, scene: Scene, has_numbers: bool) -> None:
        values = scene.table.compressed()
        self.floor = floor(scene.scale_floor or values.min(initial=0))
        self.top = max(1, self.floor + 1, ceil(scene.scale or values.max(initial=0)))
        span = self.top - self.floor
        self.band = 0 if has_numbers or span < 10 else max(2, round_step(span, MOST_BANDS))
        self.ends = "≤" * bool((values < self.floor).any()), "+" * bool((values > self.top).any())

    def ticks(self, most: float) -> dict[int, str]:
        """At most so many values to write along the bar, with both its ends."""
        low, top, step = self.floor, self.top, round_step(self.top - self.floor + 1, most)
        inner = range(ceil(low / step + 0.5) * step, ceil(top - step / 2), step)
        ends = {low: self.ends[0] + _short(low), top: _short(top) + self.ends[1]}
        return {n: ends.get(n, _short(n)) for n in (low, *inner, top)}

    def colors(self, distances: NDArray[Any]) -> Any:
        distances = distances.clip(self.floor, self.top)
        shades = ((distances - self.floor) * 255.0 / (self.top - self.floor)).astype(np.intp)
        if self.band:
            shades += 256 * np.floor(distances / self.band).astype(np.intp) % 512
        return PALETTE.take(shades, axis=0)


def region_colors(regions: Mapping[Any, Any], beside: Iterable[Any], keys: Any) -> dict[Any, str]:
    """A color for each of a figure's `keys`. Those that hold a pair in `beside` never share one."""
    keys = [*dict.fromkeys(keys or regions.values())]
    # Sorted, a name has one color in every picture. Other keys keep theirs as more are found.
    keys = sorted(keys) if set(map(type, keys)) in ({str}, {int}, {bool}) else keys
    touching: dict[Hashable, set[Hashable]] = {key: set() for key in keys}
    for a, b in beside:
        if a in regions and b in regions:
            touching[regions[a]].add(regions[b])
            touching[regions[b]].add(regions[a])
    colors: dict[Hashable, str] = {}
    for turn, key in enumerate(keys):
        taken = {colors.get(other) for other in touching[key]}
        # A region that touches all the colors gets a darker one.
        wheel = np.roll(to_rgba_array(REGIONS)[:, :3], -turn, axis=0)
        offers = (to_hex(color / (1 + 0.4 * darker)) for darker in count() for color in wheel)
        colors[key] = next(color for color in offers if color not in taken)
    return colors


def round_step(span: float, most: float) -> int:
    """The least of 1, 2, 5, 10, 20, ... that cuts `span` into at most `most` pieces."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * max(most, 1)))


def _short(number: int) -> str:
    unit, letter = (10**6, "M") if abs(number) >= 10**6 else (1000, "k")
    return str(number) if abs(number) < 10_000 else f"{number / unit:.3g}{letter}"
