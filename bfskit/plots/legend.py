"""A legend names what is drawn, and has a line on each thing that cannot be."""

from collections.abc import Hashable, Iterable, Mapping
from math import ceil
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from bfskit.plots import style
from bfskit.plots.looks import AreaLook, LineLook, MarkerLook

TEXT_POINTS = 9
# In pixels:
ROW_HEIGHT = 19
MARGIN = 10  # above and below the rows, together
SYMBOL_WIDTH = 44  # with the gaps round it
LETTER_WIDTH = 6.6  # on average


class LegendEntry(NamedTuple):
    name: str
    look: LineLook | MarkerLook | AreaLook


BARE = AreaLook(style.FLOOR, rim="gray")
WALL = LegendEntry("wall", AreaLook(style.WALL))
OPEN = LegendEntry("open", BARE)
UNREACHED = LegendEntry("open, not reached", BARE)
PARENT_ARROW = LegendEntry("toward the parent", MarkerLook("<", 7, fill="black"))
EXCLAMATION_MARK = MarkerLook("$!$", 10, fill=style.ROUTE, rim=style.ROUTE, rim_width=1)


def warning(text: str) -> LegendEntry:
    return LegendEntry(text, EXCLAMATION_MARK)


def strays(argument: str, count: int, total: int, where: str) -> LegendEntry:
    """Say that `count` of an argument's `total` parts lie where they should not."""
    if total == 1:
        return warning(f"{argument}: {where}")
    return warning(f"{argument}: {count:,} of {total:,} {where}")


def region_entries(colors: Mapping[Hashable, str], shown: Iterable[Hashable]) -> list[LegendEntry]:
    if len(colors) > len(style.REGIONS):
        return []  # a color then stands for several keys
    shown_keys = set(shown)
    return [
        LegendEntry(str(key), AreaLook(color)) for key, color in colors.items() if key in shown_keys
    ]


def merged(entries: Iterable[LegendEntry]) -> list[LegendEntry]:
    """The entries of several pictures as one legend, which names each thing once."""
    distinct = list(dict.fromkeys(entries))
    if OPEN in distinct and UNREACHED in distinct:
        distinct.remove(OPEN)
    return distinct


def legend_height(entries: list[LegendEntry], width: float) -> int:
    """In pixels, for a legend at most `width` pixels wide."""
    return ROW_HEIGHT * _rows_for(entries, width) + MARGIN


def columns_for(entries: list[LegendEntry], width: float) -> int:
    """For a legend at most `width` pixels wide."""
    return ceil(len(entries) / _rows_for(entries, width)) if entries else 1


def fits_in_column(entries: list[LegendEntry], width: float, height: float) -> bool:
    is_narrow = all(_width(entry) <= width for entry in entries)
    return is_narrow and ROW_HEIGHT * len(entries) <= height


def add_legend(
    owner: Axes | Figure, entries: list[LegendEntry], columns: int, options: Mapping[str, Any]
) -> None:
    """The options are those of matplotlib's `legend`, such as `loc`."""
    owner.legend(
        [_symbol(entry) for entry in entries],
        [without_math(entry.name) for entry in entries],
        ncols=columns,
        frameon=False,
        fontsize=TEXT_POINTS,
        handlelength=1.5,
        handletextpad=0.5,
        columnspacing=1.2,
        borderaxespad=0,
        **options,
    )


def without_math(text: str) -> str:
    """In a legend, matplotlib takes what lies between dollar signs for a formula."""
    return text.replace("$", r"\$")


def _rows_for(entries: list[LegendEntry], width: float) -> int:
    """The fewest rows in which the legend is at most `width` pixels wide."""
    widths = [_width(entry) for entry in entries]
    for rows in range(1, len(entries)):
        columns = [widths[first : first + rows] for first in range(0, len(widths), rows)]
        if sum(max(column) for column in columns) <= width:
            return rows
    return len(entries)


def _width(entry: LegendEntry) -> float:
    return SYMBOL_WIDTH + LETTER_WIDTH * len(entry.name)


def _symbol(entry: LegendEntry) -> Artist:
    if isinstance(entry.look, AreaLook):
        return Patch(facecolor=entry.look.fill, edgecolor=entry.look.rim)
    return Line2D([], [], **entry.look.properties())
