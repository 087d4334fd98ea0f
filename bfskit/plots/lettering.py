"""Text as outlines, which draw many times faster than matplotlib's Text artists."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path

FONT = FontProperties(family="DejaVu Sans", size=1)
CAPITAL_HEIGHT = 0.73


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
    points, codes, width = [np.zeros((1, 2))], [np.array([Path.MOVETO])], 0.0
    for character in text:
        outline, advance = _glyph(character)
        if outline:
            points.append(np.add(outline.vertices, (width, 0)))
            codes.append(np.asarray(outline.codes))
        width += advance
    return np.concatenate(points), np.concatenate(codes), width


@lru_cache(maxsize=1024)
def _glyph(character: str) -> tuple[Path | None, float]:
    shown = " " if character.isspace() else character
    # Bars on both sides make the glyph's margins count in its width.
    with_bars, bars = (
        text_to_path.get_text_width_height_descent(text, FONT, ismath=False)[0]
        for text in (f"|{shown}|", "||")
    )
    outline = None if shown == " " else TextPath((0, 0), shown, prop=FONT, usetex=False)
    return outline, with_bars - bars
