"""Cross a valley with every possible walker at once: four shifts move them all a minute on."""

from bisect import bisect_left
from functools import cached_property
from math import lcm

import numpy as np

from gridlib.errors import as_cell, whole_number
from gridlib.grid import Cell, Distances
from gridlib.limits import MAX_CELL_MINUTES
from gridlib.search import SearchLimitError
from gridlib.tuned.weather import Weather

SNAPSHOT_MINUTES = 64  # the minutes between snapshots are worked out again when needed


class Crossing:
    """The earliest trips across a valley. `Valley.cross` makes one.

    `arrivals` holds the minute at which each trip ends, and stops short at a trip with no route.
    """

    def __init__(
        self, weather: Weather, entrance: Cell, exit: Cell, trips: int, max_minutes: int | None
    ) -> None:
        self.arrivals: list[int] = []
        self._weather = weather
        self._gates = (entrance, exit)
        self._period = lcm(weather.width, weather.height)
        self._snapshots: list[list[int]] = []  # a list for each trip
        self._settled: int | None = None  # the minute at which a trip was proved hopeless
        # A minute has a cost however small the valley, and more when the weather is not cached.
        minute_cost = max(weather.area, 5000) * (1 if weather.fits_cache else 2)
        max_minutes = max_minutes or MAX_CELL_MINUTES // minute_cost
        while len(self.arrivals) < trips and self._settled is None:
            self._make_trip(max_minutes)

    def reachable(self, time: int) -> set[Cell]:
        """Where the walker could be at `time`, with each earlier trip as quick as can be."""
        time = whole_number(time, "time", 0, None if self._settled else self.arrivals[-1])
        if self._settled and time > self._settled:
            time = self._settled - (self._settled - time) % self._period
        cells = self._replay(bisect_left(self.arrivals, time), time)[-1]
        ys, xs = self._weather.unpack(cells).nonzero()
        return set(zip(xs.tolist(), ys.tolist()))

    def earliest(self, trip: int, until: int) -> Distances:
        """For each [y, x], the first minute up to `until` at which a trip (from 0) is there."""
        end = [*self.arrivals, self._settled or 0][trip]
        minutes = np.full(self._weather.shape, -1, dtype=np.int32)
        cells, seen = self._snapshots[trip][0], 0
        for time in range(self._departure(trip), min(until, end) + 1):
            if new := cells & ~seen:
                minutes[self._weather.unpack(new)] = time
            seen |= cells
            cells = self._weather.advance(cells, time + 1)
        return np.ma.masked_array(minutes, mask=minutes < 0)

    @cached_property
    def path(self) -> list[Cell] | None:
        """The walker's cell at every minute of the finished trips, or None if there are none."""
        if not self.arrivals:
            return None
        return self.path_to(self._gates[len(self.arrivals) % 2], self.arrivals[-1])

    def path_to(self, cell: Cell, time: int) -> list[Cell] | None:
        """The cell at every minute of a walk that is on `cell` at `time`, or None if none is."""
        path = [as_cell(cell)]
        if path[0] not in self.reachable(time):
            return None
        earlier: list[int] = []
        for minute in reversed(range(time)):
            earlier = earlier or self._replay(bisect_left(self.arrivals, minute + 1), minute)
            could_be = earlier.pop()
            x, y = path[-1]
            sources = [(x, y), (x - 1, y), (x + 1, y), (x, y + 1), (x, y - 1)]
            path.append(next(cell for cell in sources if could_be & self._weather.bit(cell)))
        return path[::-1]

    def _departure(self, trip: int) -> int:
        return self.arrivals[trip - 1] if trip else 0

    def _make_trip(self, max_minutes: int) -> None:
        trip, period, advance = len(self.arrivals), self._period, self._weather.advance
        departure = self._departure(trip)
        cells = period_ago = self._weather.bit(self._gates[trip % 2])
        goal = self._weather.bit(self._gates[1 - trip % 2])
        self._snapshots.append([cells])
        for elapsed in range(1, max_minutes - departure + 1):
            cells = advance(cells, departure + elapsed)
            if elapsed % SNAPSHOT_MINUTES == 0:
                self._snapshots[trip].append(cells)
            if cells & goal:
                self.arrivals.append(departure + elapsed)
                return
            if elapsed % period == 0:
                # Same cells and same weather as a period ago: the future can only repeat.
                if cells == period_ago:
                    self._settled = departure + elapsed
                    return
                period_ago = cells
        raise SearchLimitError(
            f"Gave up on trip {trip + 1} at minute {max_minutes:,}. "
            "To go on, pass a larger max_minutes."
        )

    def _replay(self, trip: int, time: int) -> list[int]:
        """The possible cells at each minute from the latest snapshot up to `time`."""
        departure, snapshots = self._departure(trip), self._snapshots[trip]
        latest = min((time - departure) // SNAPSHOT_MINUTES, len(snapshots) - 1)
        minutes = [snapshots[latest]]
        for minute in range(departure + latest * SNAPSHOT_MINUTES + 1, time + 1):
            minutes.append(self._weather.advance(minutes[-1], minute))
        return minutes

    def __repr__(self) -> str:
        return f"<Crossing, arrivals {self.arrivals}>"
