"""The scale of a heatmap: the color of each distance, and the numbers along the color bar."""

from dataclasses import dataclass
from math import ceil, floor
from typing import Self

import numpy as np

from bfskit.plots.arguments import Floats
from bfskit.plots.scene import Scene
from bfskit.plots.style import PALETTE, SHADES, Pixels

LEAST_BANDED_SPAN = 10  # fewer layers are told apart by their shades alone
THINNEST_BAND = 2  # layers
MOST_BANDS = 39


@dataclass(frozen=True)
class Heat:
    """Distances as colors. Every other band of layers is darker, so that the ripple shows."""

    floor: int
    top: int
    band: int  # the layers in each band, or 0 for no bands
    has_lower: bool  # whether any distance lies below the floor
    has_higher: bool

    @classmethod
    def of(cls, scene: Scene, shows_numbers: bool) -> Self:
        distances = scene.table.compressed()
        lowest = floor(scene.scale_floor or distances.min(initial=0))
        highest = ceil(scene.scale or distances.max(initial=0))
        highest = max(highest, lowest + 1, 1)
        span = highest - lowest
        if shows_numbers or span < LEAST_BANDED_SPAN:
            band = 0
        else:
            band = max(THINNEST_BAND, round_step(span, MOST_BANDS))
        has_lower = bool((distances < lowest).any())
        has_higher = bool((distances > highest).any())
        return cls(lowest, highest, band, has_lower, has_higher)

    @property
    def layers(self) -> int:
        """How many whole distances the scale has, with both its ends."""
        return self.top - self.floor + 1

    def colors(self, distances: Floats) -> Pixels:
        distances = distances.clip(self.floor, self.top)
        shades = (distances - self.floor) * (SHADES - 1.0) / (self.top - self.floor)
        index = shades.astype(np.intp)
        if self.band:
            band_number = np.floor(distances / self.band).astype(np.intp)
            index += SHADES * (band_number % 2)  # the palette's second half is the dimmed one
        return PALETTE.take(index, axis=0)

    def ticks(self, most: float) -> dict[int, str]:
        """About so many values to write along the bar, from bottom to top, with their texts."""
        step = round_step(self.layers, most)
        # The round values keep half a step clear of both ends.
        first = ceil(self.floor / step + 0.5) * step
        stop = ceil(self.top - step / 2)
        values = [self.floor, *range(first, stop, step), self.top]
        texts = {value: _short(value) for value in values}
        if self.has_lower:
            texts[self.floor] = "≤" + texts[self.floor]
        if self.has_higher:
            texts[self.top] += "+"
        return texts


def round_step(span: float, most: float) -> int:
    """The least of 1, 2, 5, 10, 20, ... that cuts `span` into at most `most` pieces."""
    power = 1
    while True:
        for step in (power, 2 * power, 5 * power):
            if span <= step * max(most, 1):
                return step
        power *= 10


def _short(number: int) -> str:
    if abs(number) >= 1_000_000:
        return f"{number / 1_000_000:.3g}M"
    if abs(number) >= 10_000:
        return f"{number / 1000:.3g}k"
    return str(number)
