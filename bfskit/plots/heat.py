"""Distances as colors. Every other band of layers is darker, so that the ripple shows."""

from dataclasses import dataclass
from itertools import count
from math import ceil, floor
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from bfskit.plots.scene import Scene
from bfskit.plots.style import HEAT

BRIGHT = HEAT(np.arange(256), bytes=True)
PALETTE = np.concatenate([BRIGHT, (BRIGHT * (0.8, 0.8, 0.8, 1)).astype(np.uint8)])
MOST_BANDS = 39


@dataclass(frozen=True)
class Heat:
    floor: int
    top: int
    band: int  # layers in a band, or 0 where the cells hold numbers and need no bands
    is_cut: tuple[bool, bool] = (False, False)  # some values lie below the floor; above the top

    @classmethod
    def of(cls, scene: Scene, has_numbers: bool) -> Self:
        values = scene.distance_array().compressed()
        least, most = (values.min(), values.max()) if values.size else (scene.scale_floor or 0,) * 2
        bottom = floor(scene.scale_floor or (0 if scene.scale else min(least, 0)))
        span = max(1, scene.top_of_scale() - bottom)
        band = 0 if has_numbers or span < 10 else max(2, round_step(span, MOST_BANDS))
        return cls(bottom, bottom + span, band, (least < bottom, most > bottom + span))

    def ticks(self, most: float) -> dict[int, str]:
        """At most so many values to write along the bar, with both its ends."""
        step = round_step(self.top - self.floor + 1, most)
        inner = range(ceil(self.floor / step + 0.5) * step, ceil(self.top - step / 2), step)
        ticks = {value: _short(value) for value in (self.floor, *inner, self.top)}
        ticks[self.floor] = "≤" * bool(self.is_cut[0]) + ticks[self.floor]
        ticks[self.top] += "+" * bool(self.is_cut[1])
        return ticks

    def colors(self, distances: NDArray[Any]) -> NDArray[np.uint8]:
        distances = distances.astype(float).clip(self.floor, self.top)
        shades = ((distances - self.floor) * 255.0 / (self.top - self.floor)).astype(np.intp)
        if self.band:
            shades += 256 * (distances // self.band).astype(np.intp) % 512
        colors: NDArray[np.uint8] = PALETTE.take(shades, axis=0)
        return colors


def round_step(span: float, most: float) -> int:
    """The least of 1, 2, 5, 10, 20, ... that cuts `span` into at most `most` pieces."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * max(most, 1)))


def _short(number: int) -> str:
    unit, letter = (10**6, "M") if abs(number) >= 10**6 else (1000, "k")
    return str(number) if abs(number) < 10_000 else f"{number / unit:.3g}{letter}"
