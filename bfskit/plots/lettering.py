"""Text as outlines, which draw many times faster than matplotlib's Text artists."""

from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path

FONT = FontProperties(family="DejaVu Sans", size=1)
CAPITAL_HEIGHT = 0.73
BLANK = Path([(0, 0)], [Path.MOVETO])


def letters(text: str, x: float, y: float, size: float, align: float = 0.5) -> Path:
    """One line of text, level with `y`, which runs down. `align` of it lies left of `x`."""
    points, codes, width = _line(text)
    return Path((points - (width * align, CAPITAL_HEIGHT / 2)) * (size, -size) + (x, y), codes)


def rectangle(x: float, y: float, width: float, height: float) -> Path:
    corners = np.multiply(Path.unit_rectangle().vertices, (width, height))
    return Path(np.add(corners, (x, y)), closed=True)


def text_width(text: str) -> float:
    """In units of the text's size."""
    return _line(text)[2]


@lru_cache(maxsize=1024)
def _line(text: str) -> tuple[Any, Any, float]:
    points, codes, advances = zip(*map(_glyph, text or " "))
    lefts = np.cumsum([0, *advances])
    moved = [np.add(outline, (left, 0)) for outline, left in zip(points, lefts)]
    return np.concatenate(moved), np.concatenate(codes), lefts[-1]


@lru_cache(maxsize=1024)
def _glyph(character: str) -> tuple[Any, Any, float]:
    shown = " " if character.isspace() else character
    measure = partial(text_to_path.get_text_width_height_descent, prop=FONT, ismath=False)
    outline = BLANK if shown == " " else TextPath((0, 0), shown, prop=FONT, usetex=False)
    # Bars on both sides make the glyph's margins count in its width.
    return outline.vertices, outline.codes, measure(f"|{shown}|")[0] - measure("||")[0]
