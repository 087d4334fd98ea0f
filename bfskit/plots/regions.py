"""Colors that mean "different", and not "farther"."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np
from matplotlib.colors import to_hex, to_rgb

from gridlib.errors import quote, unexpected

# Far from each other and from white, with each kind of color blindness too.
COLORS = ["#ab8afd", "#fcd45d", "#609420", "#a6cffb", "#d76aa2", "#63f7a2", "#a88267"]


def region_colors(regions: Mapping[Any, Any], beside: Iterable[tuple[Any, Any]]) -> dict[Any, str]:
    """A color for each key. Keys that hold a pair in `beside` never get the same."""
    try:
        touching: dict[Hashable, set[Hashable]] = {key: set() for key in regions.values()}
    except TypeError:
        raise unexpected(f"{quote(regions)} as regions=", "a name or a number for each") from None
    for a, b in beside:
        if a in regions and b in regions:
            touching[regions[a]].add(regions[b])
            touching[regions[b]].add(regions[a])
    chosen: dict[Hashable, int] = {}
    for turn, key in enumerate(touching):  # in order, so that a later region recolors none
        taken = {chosen.get(other) for other in touching[key]}
        free = (n - n % len(COLORS) + (n + turn) % len(COLORS) for n in count())
        chosen[key] = next(number for number in free if number not in taken)
    return {key: _color(number) for key, number in chosen.items()}


def _color(number: int) -> str:
    darker, index = divmod(number, len(COLORS))  # for a region that touches all the colors
    return to_hex(tuple(np.multiply(to_rgb(COLORS[index]), 0.7**darker)))


def named(colors: Mapping[Any, str], shown: Iterable[Hashable]) -> list[tuple[str, dict[str, Any]]]:
    """Entries for a legend, if each color stands for one key."""
    keys = set(shown) if len(colors) <= len(COLORS) else ()
    return [(str(key), {"fc": color}) for key, color in colors.items() if key in keys]


def in_one_order(scenes: Sequence[Any]) -> Sequence[Any]:
    """Scenes that stand side by side and have the same keys must give them the same colors."""
    regions = [getattr(scene, "regions", {}) for scene in scenes]
    if sum(map(bool, regions)) < 2:
        return scenes
    ordered = (dict(sorted(own.items(), key=lambda item: str(item[1]))) for own in regions)
    return [replace(scene, regions=own) if own else scene for scene, own in zip(scenes, ordered)]
