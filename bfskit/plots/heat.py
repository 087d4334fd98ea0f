"""Distances as colors. Every other band of layers is darker, so that the ripple shows."""

from dataclasses import dataclass
from itertools import count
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

    @classmethod
    def of(cls, scene: Scene, has_numbers: bool) -> Self:
        span = max(1, scene.top_of_scale() - scene.scale_floor)
        band = 0 if has_numbers or span < 10 else max(2, round_step(span, MOST_BANDS))
        return cls(scene.scale_floor, scene.scale_floor + span, band)

    def colors(self, distances: NDArray[Any]) -> NDArray[np.uint8]:
        distances = distances.clip(self.floor, self.top)
        shades = ((distances - self.floor) * 255.0 / (self.top - self.floor)).astype(np.intp)
        if self.band:
            shades += 256 * (distances // self.band).astype(np.intp) % 512
        colors: NDArray[np.uint8] = PALETTE.take(shades, axis=0)
        return colors


def round_step(span: float, most: float) -> int:
    """The least of 1, 2, 5, 10, 20, ... that cuts `span` into at most `most` pieces."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * max(most, 1)))
