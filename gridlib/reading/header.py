"""The header above a list of pairs, which says which column is x and which is y."""

import re

from gridlib.reading.fields import SEPARATORS, separator_in, split
from gridlib.reading.lines import LONGEST_PHRASE

AXES = {"x": "x", "y": "y", "col": "x", "column": "x", "row": "y"}
PAIR_SEPARATORS = SEPARATORS + "|"


def read_header(text: str) -> list[str] | None:
    """What each column holds ("x", "y" or "index"), or None if this line is no header.

    >>> read_header("Y_VAL X_VAL"), read_header("n,col,row"), read_header("Day 18")
    (['y', 'x'], ['index', 'x', 'y'], None)
    """
    text = text[:LONGEST_PHRASE].lower().removeprefix("# ").strip("| ")
    names = split(text, separator_in(text, PAIR_SEPARATORS))
    while names and not names[-1]:
        names.pop()
    while len(names) > 3 and not names[0]:
        names.pop(0)
    if len(names) == 2 and not axes_in(text):
        names = _without_shared_part(names)

    # Beside an x and a y, a column called "row" only counts the lines.
    if {"x", "y"} <= set(_words(text)):
        names = ["" if name == "row" else name for name in names]
    columns = ["".join(axes_in(name)) or "index" for name in names]
    if sorted(columns) in (["x", "y"], ["index", "x", "y"]):
        return columns
    return None


def axes_in(text: str) -> list[str]:
    """The axis that each word of the text names, if any does."""
    return [AXES[word] for word in _words(text) if word in AXES]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _without_shared_part(names: list[str]) -> list[str]:
    """Leave what tells the names apart, so that posX and posY, or xloc and yloc, are x and y."""
    first, second = names
    while first and first[:1] == second[:1]:
        first, second = first[1:], second[1:]
    while first and first[-1:] == second[-1:]:
        first, second = first[:-1], second[:-1]
    return [first, second]
