"""Mistakes in crossing the valley: for crossing_time and three_trips."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import lcm

from bfskit.checker.exercise import Mistake
from bfskit.checker.outcome import Function
from bfskit.exercises.catalog.mistakes import weather
from bfskit.exercises.catalog.mistakes.moves import STEPS, Moves, moved, wrong_moves
from bfskit.exercises.catalog.solutions import CellAndTime, has_blizzard
from gridlib.grid import Cell
from gridlib.search import bfs

# The minutes that a trip takes, given the minute at which it sets out.
Trip = Callable[[int], int]
Itinerary = Callable[[Trip, Trip], int]  # from the trip there and the trip back


class _NoRouteError(Exception):
    pass


@dataclass(frozen=True)
class Walker:
    """The rules by which a valley is crossed. With its defaults they are right."""

    moves: Moves = STEPS
    forecast: Function = has_blizzard
    waits: bool = True
    waits_in_gates: bool = True
    comes_back_to_cells: bool = True
    comes_back_to_start: bool = False  # once, if it comes back to no other cell
    walls_outside_period: int = 2
    judges_before_moving: bool = False
    fears_blizzards_in_gates: bool = False
    finds_entrance: bool = True  # or else takes it to be in the corner
    finds_exit: bool = True

    def gates(self, rows: list[str]) -> tuple[Cell, Cell]:
        entrance_x = rows[0].index(".") if self.finds_entrance else 1
        exit_x = rows[-1].index(".") if self.finds_exit else len(rows[0]) - 2
        return (entrance_x, 0), (exit_x, len(rows) - 1)

    def trip(self, rows: list[str], start: Cell, goal: Cell, clock: int) -> int:
        period = lcm(
            len(rows[0]) - self.walls_outside_period, len(rows) - self.walls_outside_period
        )
        moves = [*self.moves, (0, 0)] if self.waits else self.moves
        been = set() if self.comes_back_to_start else {start}

        def onward(state: CellAndTime) -> Iterator[CellAndTime]:
            here, time = state
            judged = time if self.judges_before_moving else time + 1
            for cell in moved(here, moves):
                is_barred = cell in been and not self.comes_back_to_cells
                if not is_barred and self._may_enter(rows, cell, (start, goal), judged):
                    been.add(cell)
                    yield cell, (time + 1) % period

        steps = bfs((start, clock % period), onward, is_goal=lambda state: state[0] == goal).steps
        if steps is None:
            raise _NoRouteError
        return steps

    def _may_enter(self, rows: list[str], cell: Cell, ends: tuple[Cell, Cell], time: int) -> bool:
        x, y = cell
        if cell not in ends:
            is_inside = 0 < x < len(rows[0]) - 1 and 0 < y < len(rows) - 1
            return is_inside and not self.forecast(rows, x, y, time)
        if cell == ends[0] and not self.waits_in_gates:
            return False
        return not (self.fears_blizzards_in_gates and self.forecast(rows, x, y, time))


RIGHT = Walker()


def of_crossing_time() -> list[Mistake]:
    return _wrong_walkers(_one_trip)


def of_three_trips() -> list[Mistake]:
    def mistake(name: str, advice: str, *itineraries: Itinerary) -> Mistake:
        return Mistake(name, advice, [partial(_travel, RIGHT, plan) for plan in itineraries])

    return [
        *_wrong_walkers(_three_trips),
        mistake(
            "clock_restarts",
            "Each trip sets out at minute 0. But the blizzards move on, so it must set out when "
            "the last trip ended.",
            lambda there, back: there(0) + back(0) + there(0),
        ),
        mistake(
            "clock_from_last_trip",
            "The third trip sets out at the length of the second. It must set out at the total "
            "of both.",
            _third_from_second,
        ),
        mistake(
            "trips_alike",
            "A later trip is taken to last as long as the first. But the blizzards are elsewhere "
            "by then, so each needs its own search.",
            lambda there, back: 3 * there(0),
            lambda there, back: 2 * there(0) + back(there(0)),
        ),
        mistake(
            "arrivals_added",
            "The minutes at which the trips end are added up, although each already includes the "
            "earlier trips.",
            lambda there, back: sum(_arrivals(there, back, there)),
            _clock_doubled,
        ),
        mistake(
            "trip_left_out",
            "Not all three trips are in the total: there, back, and there again.",
            lambda there, back: _arrivals(there, back)[-1],
            lambda there, back: there(_arrivals(there, back)[-1]),
        ),
        mistake(
            "one_way",
            "Every trip goes from the entrance to the exit. The second must go back.",
            lambda there, back: _arrivals(there, there, there)[-1],
        ),
        mistake(
            "pauses_between_trips",
            "A minute is lost between the trips. Each sets out at the very minute at which the "
            "last one ended.",
            _with_pauses,
        ),
    ]


def _wrong_walkers(itinerary: Itinerary) -> list[Mistake]:
    def mistake(name: str, advice: str, *walkers: Walker) -> Mistake:
        return Mistake(name, advice, [partial(_travel, walker, itinerary) for walker in walkers])

    def with_moves(rows: list[str], moves: Moves) -> int | None:
        return _travel(Walker(moves), itinerary, rows)

    forecasts = []
    for wrong in weather.in_any_valley():
        walkers = [Walker(forecast=forecast) for forecast in wrong.attempts]
        if wrong.name == "wraps_through_wall":
            walkers.append(Walker(forecast=wrong.attempts[0], walls_outside_period=0))
        forecasts.append(mistake(wrong.name, wrong.advice, *walkers))
    return [
        *wrong_moves(with_moves),
        *forecasts,
        mistake(
            "position_only",
            "No cell is visited twice. But the same cell at another minute is another state.",
            Walker(comes_back_to_cells=False),
            Walker(comes_back_to_cells=False, comes_back_to_start=True),
        ),
        mistake(
            "no_waiting",
            "The walker never waits. Staying put is a fifth move.",
            Walker(waits=False),
            Walker(waits=False, waits_in_gates=False),
        ),
        mistake(
            "no_waiting_at_entrance",
            "The walker never waits in the gate that it sets out from. That lies outside the "
            "interior, but is always safe.",
            Walker(waits_in_gates=False),
        ),
        mistake(
            "minute_before",
            "A move is judged against the minute in which it starts, not the one in which it ends.",
            Walker(judges_before_moving=True),
        ),
        mistake(
            "blizzards_in_gates",
            "Blizzards are looked up in the gates too. They never blow there.",
            Walker(fears_blizzards_in_gates=True),
        ),
        mistake(
            "gates_in_corners",
            "A gate is taken to be in the corner. Look for the gaps in the first and last rows.",
            Walker(finds_exit=False),
            Walker(finds_entrance=False),
            Walker(finds_entrance=False, finds_exit=False),
        ),
    ]


def _travel(walker: Walker, itinerary: Itinerary, rows: list[str]) -> int | None:
    entrance, way_out = walker.gates(rows)
    there = partial(walker.trip, rows, entrance, way_out)
    back = partial(walker.trip, rows, way_out, entrance)
    try:
        return itinerary(there, back)
    except _NoRouteError:
        return None


def _arrivals(*trips: Trip) -> list[int]:
    arrivals = [0]
    for trip in trips:
        arrivals.append(arrivals[-1] + trip(arrivals[-1]))
    return arrivals[1:]


def _one_trip(there: Trip, back: Trip) -> int:
    return there(0)


def _three_trips(there: Trip, back: Trip) -> int:
    return _arrivals(there, back, there)[-1]


def _third_from_second(there: Trip, back: Trip) -> int:
    first = there(0)
    second = back(first)
    return first + second + there(second)


def _clock_doubled(there: Trip, back: Trip) -> int:
    clock = 0
    for trip in (there, back, there):
        clock += clock + trip(clock)
    return clock


def _with_pauses(there: Trip, back: Trip) -> int:
    clock = there(0)
    for trip in (back, there):
        clock += 1 + trip(clock + 1)
    return clock
