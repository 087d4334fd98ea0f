"""Mistakes in finding a blizzard."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bfskit.checker.exercise import Mistake
from gridlib.grid import Cell
from gridlib.valley import WINDS

# A coordinate that may be off the map, and the interior's size in that direction.
Wrap = Callable[[int, int], int]


@dataclass(frozen=True)
class Forecast:
    """A has_blizzard. With its defaults it is right."""

    winds: Mapping[str, Cell] = field(default_factory=lambda: WINDS)
    wrap: Wrap = lambda place, size: (place - 1) % size + 1
    sides: Callable[[int, int], tuple[int, int]] = lambda width, height: (width, height)
    takes_any_arrow: bool = False

    def __call__(self, rows: list[str], x: int, y: int, time: int) -> bool:
        width, height = self.sides(len(rows[0]) - 2, len(rows) - 2)
        for arrow, (dx, dy) in self.winds.items():
            upwind_x = self.wrap(x - dx * time, width) if dx else x
            upwind_y = self.wrap(y - dy * time, height) if dy else y
            symbol = rows[upwind_y][upwind_x]
            if symbol == arrow or (self.takes_any_arrow and symbol in WINDS):
                return True
        return False


def of_has_blizzard() -> list[Mistake]:
    return [
        *in_any_valley(),
        Mistake(
            "wraps_by_other_side",
            "A blizzard wraps by the wrong side of the valley. Sideways ones wrap by its width, "
            "and the others by its height.",
            [
                Forecast(sides=lambda width, height: (width, width)),
                Forecast(sides=lambda width, height: (height, height)),
                Forecast(sides=lambda width, height: (height, width)),
            ],
        ),
        Mistake(
            "any_arrow",
            "Any arrow in a cell upwind counts. Only one that points toward this cell gets here.",
            [Forecast(takes_any_arrow=True)],
        ),
        Mistake(
            "arrow_left_out",
            "Not all four kinds of arrow are found. Each of >, <, v and ^ needs its own look-up.",
            [Forecast(_without(arrows)) for arrows in (">", "<", "v", "^", "v^")],
        ),
    ]


def in_any_valley() -> list[Mistake]:
    """Those that a crossing is tried with too."""
    return [
        Mistake(
            "directions_reversed",
            "The sideways blizzards blow backwards. One that is here now began upwind of here.",
            [Forecast(_reversed("<>"))],
        ),
        Mistake(
            "directions_reversed",
            "The ^ and v blizzards blow backwards. y counts downward, and a blizzard that is here "
            "now began upwind of here.",
            [Forecast(_reversed("v^"))],
        ),
        Mistake(
            "directions_reversed",
            "All the blizzards blow backwards. One that is here now began upwind of here.",
            [Forecast(_reversed("<>v^"))],
        ),
        Mistake(
            "wraps_through_wall",
            "Blizzards wrap through the walls. The interior is 2 narrower and 2 shorter than the "
            "map.",
            [Forecast(wrap=lambda place, size: place % (size + 2))],
        ),
        Mistake(
            "wall_not_skipped",
            "The wrapping is off by the wall. `%` gives numbers from 0, but the interior begins "
            "at 1.",
            [
                Forecast(wrap=lambda place, size: place % size),
                Forecast(wrap=lambda place, size: place % size + 1),
                Forecast(wrap=lambda place, size: (place - 1) % size),
            ],
        ),
    ]


def _reversed(arrows: str) -> dict[str, Cell]:
    return WINDS | {arrow: (-dx, -dy) for arrow, (dx, dy) in WINDS.items() if arrow in arrows}


def _without(arrows: str) -> dict[str, Cell]:
    return {arrow: wind for arrow, wind in WINDS.items() if arrow not in arrows}
