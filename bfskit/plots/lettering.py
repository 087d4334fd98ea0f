"""Text as outlines, which draw many times faster than matplotlib's Text artists."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.collections import Collection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from numpy.typing import NDArray

from bfskit.plots.arguments import Floats

FONT = FontProperties(family="DejaVu Sans", size=1)
CAPITAL_HEIGHT = 0.73  # of the text's size
BLANK = Path([(0, 0)], [Path.MOVETO])

# How much of a text lies to the left of its x:
FROM_X = 0.0
CENTERED = 0.5
UP_TO_X = 1.0


class FilledPath(NamedTuple):
    path: Path
    color: str = "black"


class Outline(NamedTuple):
    """Text of size 1 that stands on the origin, with y running up."""

    vertices: Floats
    codes: NDArray[np.uint8]  # how a matplotlib Path joins the vertices
    width: float


def letters(text: str, x: float, y: float, size: float, align: float = CENTERED) -> Path:
    """One line of text, level with `y`, which runs down."""
    outline = _line_outline(text)
    anchor = (outline.width * align, CAPITAL_HEIGHT / 2)
    return Path((outline.vertices - anchor) * (size, -size) + (x, y), outline.codes)


def rectangle(left: float, top: float, width: float, height: float) -> Path:
    right = left + width
    bottom = top + height
    corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    return Path(corners, closed=True)


def text_width(text: str) -> float:
    """In units of the text's size."""
    return _line_outline(text).width


def set_shapes(collection: Collection, shapes: list[FilledPath]) -> None:
    collection.set_visible(bool(shapes))  # even an empty one takes time to draw
    collection.set_paths([shape.path for shape in shapes])
    collection.set_facecolor([shape.color for shape in shapes])


@lru_cache(maxsize=1024)
def _line_outline(text: str) -> Outline:
    vertices = []
    codes = []
    width = 0.0
    for character in text or " ":
        glyph = _glyph_outline(character)
        vertices.append(np.add(glyph.vertices, (width, 0)))
        codes.append(glyph.codes)
        width += glyph.width
    return Outline(np.concatenate(vertices), np.concatenate(codes), width)


@lru_cache(maxsize=1024)
def _glyph_outline(character: str) -> Outline:
    if character.isspace():
        character = " "
        path = BLANK
    else:
        path = TextPath((0, 0), character, prop=FONT, usetex=False)
    # Bars on both sides make the glyph's margins count in its width.
    width = _measure(f"|{character}|") - _measure("||")
    return Outline(np.asarray(path.vertices), np.asarray(path.codes), width)


def _measure(text: str) -> float:
    width, _height, _descent = text_to_path.get_text_width_height_descent(text, FONT, ismath=False)
    return width
