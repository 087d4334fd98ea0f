"""The slider over time in the blizzard basin."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from bfskit.plots import Scene
from bfskit.widgets.explorer import Explorer, SteadyExplorer
from bfskit.widgets.routes import through_time
from gridlib import Valley
from gridlib.grid import Cell, Distances

TRIPS = 3
MOST_HOPELESS_MINUTES = 600  # shown of a valley that cannot be crossed
CLOSE_UP_WIDTH, CLOSE_UP_HEIGHT = 15, 5  # cells
MOST_CELLS_TRACED = 10_000  # in a larger valley, only the route that is pointed at is worked out
DIRECTIONS = {(1, 0): "right", (0, 1): "down", (-1, 0): "left", (0, -1): "up"}
DESCRIPTION = "The earliest minute at each cell on this trip, and the blizzards around you."


def explore_valley(valley: Valley) -> Explorer:
    """Three trips, minute by minute: the whole valley above, and the walker's weather below."""
    journey = Journey(valley)
    last = journey.ends[-1]
    return SteadyExplorer(
        journey.scenes_at,
        "time",
        last,
        value=last // 5,
        stops=journey.arrivals,
        description=DESCRIPTION,
    )


class TripMap(NamedTuple):
    departure: int
    end: int
    earliest: Distances  # the first minute at which the walker could be on each cell
    route_to: Callable[[Cell], Sequence[Cell] | None]


class Journey:
    """The quickest three trips, or as many of them as can be made."""

    def __init__(self, valley: Valley) -> None:
        self._valley = valley
        self._grid = valley.grid
        self._crossing = valley.cross(trips=TRIPS)
        self.arrivals = self._crossing.arrivals
        self.ends = self.arrivals or [min(2 * valley.period, MOST_HOPELESS_MINUTES)]
        self._path = self._crossing.path or [valley.entrance] * (self.ends[-1] + 1)
        spans = pairwise([0, *self.ends])
        self._trips = [self._trip(index, *span) for index, span in enumerate(spans)]

    def scenes_at(self, time: int) -> list[Scene]:
        return [self._whole_valley(time), self._close_up(time)]

    def _trip(self, index: int, departure: int, end: int) -> TripMap:
        crossing = self._crossing
        earliest = crossing.earliest(index, end)
        if earliest.size <= MOST_CELLS_TRACED:
            routes = through_time(earliest.filled(-1), crossing.reachable_array)
            return TripMap(departure, end, earliest, routes)

        def route_to(cell: Cell) -> list[Cell]:
            x, y = cell
            walk = crossing.path_to(cell, int(earliest[y, x])) or []
            return walk[departure:]

        return TripMap(departure, end, earliest, route_to)

    def _whole_valley(self, time: int) -> Scene:
        index = bisect_left(self.ends, time)
        trip = self._trips[index]
        possible = self._crossing.reachable(time)
        gates = self._valley.entrance, self._valley.exit
        walked = {}
        for number, walk in enumerate(self._trips, start=1):
            walked[f"trip {number}"] = self._path[walk.departure : min(walk.end, time) + 1]
        now = f"Minute {time}, trip {index + 1}. Possible cells: {len(possible)}."
        return Scene(
            self._grid,
            trip.earliest,
            scale_floor=trip.departure,
            scale_label="earliest minute",
            marked=possible,
            marked_label="possible now",
            routes=walked,
            start=gates[index % 2],
            goal=gates[1 - index % 2],
            route_to=trip.route_to,
            focus=self._path[time],
            focus_label="you",
            title=f"Trip {index + 1}, to the {'entrance' if index == 1 else 'exit'}",
            text=f"{now} {self._move_ending_at(time)}\n{self._summary()}",
        )

    def _close_up(self, time: int) -> Scene:
        center = self._path[time]
        width = min(CLOSE_UP_WIDTH, self._grid.width)
        height = min(CLOSE_UP_HEIGHT, self._grid.height)
        left = min(max(center[0] - width // 2, 0), self._grid.width - width)
        top = min(max(center[1] - height // 2, 0), self._grid.height - height)
        return Scene(
            self._grid,
            blizzards=self._valley.blizzards(time),
            window=(left, top, width, height),
            focus=center,
            title=f"The blizzards around you at minute {time}",
        )

    def _summary(self) -> str:
        parts = []
        for number, minute in enumerate(self.arrivals, start=1):
            parts.append(f"trip {number} ends at minute {minute}")
        if len(self.arrivals) < TRIPS:
            parts.append(f"trip {len(self.arrivals) + 1} has no route")
        return f"{self._valley.source or 'This valley'}: {', '.join(parts)}."

    def _move_ending_at(self, time: int) -> str:
        if time == 0 or not self.arrivals:
            return "You stand in the entrance."
        x, y = self._path[time - 1]
        here = self._path[time]
        step = here[0] - x, here[1] - y
        if step in DIRECTIONS:
            return f"You move {DIRECTIONS[step]} to {here}."
        return f"You wait at {here}: {self._why_wait(here, time)}."

    def _why_wait(self, here: Cell, time: int) -> str:
        safe_ways = []
        blown_ways = []
        for (dx, dy), way in DIRECTIONS.items():
            cell = here[0] + dx, here[1] + dy
            if self._valley.is_open(cell, time):
                safe_ways.append(way)
            elif self._grid.is_open(cell):
                blown_ways.append(way)
        reasons = []
        if blown_ways:
            reasons.append(f"going {' or '.join(blown_ways)} meets a blizzard")
        if safe_ways:
            reasons.append(f"going {' or '.join(safe_ways)} is no quicker")
        return ", and ".join(reasons)
