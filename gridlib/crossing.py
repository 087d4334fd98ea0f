"""Cross a valley with every possible walker at once.

This is breadth-first search a layer at a time: a layer is the set of cells on which the walker
could stand at one minute. A set is one integer (see tuned/weather.py), so that four shifts move
all the walkers a minute on.
"""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from math import lcm

import numpy as np
from numpy.typing import NDArray

from gridlib.errors import as_cell, whole_number
from gridlib.grid import Cell, Distances
from gridlib.limits import MAX_CELL_MINUTES
from gridlib.search import SearchLimitError
from gridlib.tuned.weather import Weather

SNAPSHOT_MINUTES = 64  # the minutes between snapshots are worked out again when needed
LEAST_MINUTE_COST = 5000  # in cells; a minute takes some time however small the valley is


@dataclass
class _Trip:
    departure: int
    end: int  # the minute of arrival, or the one at which the trip was proved hopeless
    has_arrived: bool
    snapshots: list[int]  # the possible cells at the departure, and every SNAPSHOT_MINUTES after


class Crossing:
    """The earliest trips across a valley. `Valley.cross` makes one.

    `arrivals` holds the minute at which each trip ends, and stops short at a trip with no route.
    """

    def __init__(
        self, weather: Weather, entrance: Cell, exit: Cell, trips: int, max_minutes: int | None
    ) -> None:
        self.arrivals: list[int] = []
        self._weather = weather
        self._period = lcm(weather.width, weather.height)
        self._max_minutes = max_minutes or _default_max_minutes(weather)
        self._trips: list[_Trip] = []
        self._last_gate = entrance  # where the finished trips leave the walker

        departure = 0
        for _ in range(trips):
            goal = exit if self._last_gate == entrance else entrance
            trip = self._make_trip(self._last_gate, goal, departure)
            self._trips.append(trip)
            if not trip.has_arrived:
                break
            self.arrivals.append(trip.end)
            self._last_gate = goal
            departure = trip.end

    def _make_trip(self, start: Cell, goal: Cell, departure: int) -> _Trip:
        cells = self._weather.bit(start)
        goal_bit = self._weather.bit(goal)
        snapshots = [cells]
        a_period_ago = cells
        for time in range(departure + 1, self._max_minutes + 1):
            cells = self._weather.advance(cells, time)
            elapsed = time - departure
            if elapsed % SNAPSHOT_MINUTES == 0:
                snapshots.append(cells)
            if cells & goal_bit:
                return _Trip(departure, time, has_arrived=True, snapshots=snapshots)
            if elapsed % self._period == 0:
                # Same cells and same weather as a period ago: the future can only repeat.
                if cells == a_period_ago:
                    return _Trip(departure, time, has_arrived=False, snapshots=snapshots)
                a_period_ago = cells
        raise SearchLimitError(
            f"Gave up on trip {len(self._trips) + 1} at minute {self._max_minutes:,}. "
            "To go on, pass a larger max_minutes."
        )

    def reachable(self, time: int) -> set[Cell]:
        """Where the walker could be at `time`, with each earlier trip as quick as can be."""
        ys, xs = self.reachable_array(time).nonzero()
        return set(zip(xs.tolist(), ys.tolist()))

    def reachable_array(self, time: int) -> NDArray[np.bool_]:
        """The same cells, as a [y, x] array."""
        last = self._trips[-1]
        time = whole_number(time, "time", most=last.end if last.has_arrived else None)
        if time > last.end:
            # A hopeless trip repeats for ever, so go back by whole periods.
            time = last.end - (last.end - time) % self._period
        cells = self._replay(self._trip_at(time), time)[-1]
        return self._weather.unpack(cells)

    def earliest(self, trip: int, until: int) -> Distances:
        """For each [y, x], the first minute up to `until` at which a trip (from 0) is there."""
        walked = self._trips[trip]
        minutes = np.full(self._weather.shape, -1, dtype=np.int32)
        cells = walked.snapshots[0]
        seen = 0
        for time in range(walked.departure, min(until, walked.end) + 1):
            new = cells & ~seen
            if new:
                minutes[self._weather.unpack(new)] = time
            seen |= cells
            cells = self._weather.advance(cells, time + 1)
        return np.ma.masked_array(minutes, mask=minutes < 0)

    @cached_property
    def path(self) -> list[Cell] | None:
        """The walker's cell at every minute of the finished trips, or None if there are none."""
        if not self.arrivals:
            return None
        return self.path_to(self._last_gate, self.arrivals[-1])

    def path_to(self, cell: Cell, time: int) -> list[Cell] | None:
        """The cell at every minute of a walk that is on `cell` at `time`, or None if none is."""
        path = [as_cell(cell)]
        if path[0] not in self.reachable(time):
            return None
        # Walk back in time. At each minute, some cell beside the last one was possible.
        layers: list[int] = []
        for minute in reversed(range(time)):
            if not layers:
                layers = self._replay(self._trip_at(minute + 1), minute)
            possible = layers.pop()
            x, y = path[-1]
            for source in [(x, y), (x - 1, y), (x + 1, y), (x, y + 1), (x, y - 1)]:
                if possible & self._weather.bit(source):
                    path.append(source)
                    break
        return path[::-1]

    def _trip_at(self, time: int) -> _Trip:
        """The trip under way. The minute of an arrival belongs to the trip that ends then."""
        return self._trips[bisect_left(self.arrivals, time)]

    def _replay(self, trip: _Trip, time: int) -> list[int]:
        """The possible cells at each minute from the latest snapshot up to `time`."""
        latest = (min(time, trip.end) - trip.departure) // SNAPSHOT_MINUTES
        snapshot_time = trip.departure + latest * SNAPSHOT_MINUTES
        layers = [trip.snapshots[latest]]
        for minute in range(snapshot_time + 1, time + 1):
            layers.append(self._weather.advance(layers[-1], minute))
        return layers

    def __repr__(self) -> str:
        return f"<Crossing, arrivals {self.arrivals}>"


def _default_max_minutes(weather: Weather) -> int:
    minute_cost = max(weather.area, LEAST_MINUTE_COST)
    if not weather.fits_cache:
        minute_cost *= 2
    return MAX_CELL_MINUTES // minute_cost
