"""Read a learner's containers as a search: which states went in, and with which numbers."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any

from bfskit.checker.knowledge import State, World
from bfskit.checker.observing.recorder import Pile, Recorder
from bfskit.checker.running.outcome import Place, plain


@dataclass(frozen=True)
class Visit:
    state: State
    number: int | None
    place: Place | None


@dataclass(frozen=True)
class Reading:
    pile: Pile
    layout: str
    visits: list[Visit]


def _pair(entry: Any, size: int) -> Any:
    if len(entry) != size:
        raise ValueError
    return entry


# The ways in which an entry may hold a state and a number.
LAYOUTS: dict[str, Callable[[Any], tuple[Any, Any]]] = {
    "state": lambda entry: (entry, None),
    "state, number": lambda entry: _pair(entry, 2),
    "number, state": lambda entry: _pair(entry, 2)[::-1],
    "x, y, number": lambda entry: (_pair(entry, 3)[:2], entry[2]),
    "number, x, y": lambda entry: (_pair(entry, 3)[1:], entry[0]),
    "route": lambda entry: (entry[-1], tuple.__len__(entry) - 1),
    "state, route": lambda entry: (_pair(entry, 2)[0], len(entry[1]) - 1),
    "state, other": lambda entry: (entry[0], None),
}


def read_search(recorder: Recorder, world: World) -> list[Reading]:
    """A reading of each container that began with the start alone, the fullest first."""

    def agreement(reading: Reading) -> tuple[int, int]:
        right = [v for v in reading.visits if v.state in world.distances]
        return len(right), sum(v.number == world.distances[v.state] for v in right)

    readings = []
    for pile in recorder.piles.values():
        # A variable that is set again and again to a list from the start holds one route.
        is_a_route = pile.was_replaced and isinstance(pile.holder, list) and not pile.has_grown
        is_a_route = is_a_route and plain(pile.content[:1]) == (pile.entries[0][0],)
        if pile.began_alone and not is_a_route and (ways := list(_readings(pile, world))):
            readings.append(max(ways, key=agreement))
    if world.period:  # a clock that wraps says less than one that does not
        readings = [each for each in readings if _latest(each) == max(map(_latest, readings))]
    return sorted(readings, key=lambda each: -len({visit.state for visit in each.visits}))


def _readings(pile: Pile, world: World) -> Iterator[Reading]:
    start = world.start[0] if world.period else world.start
    # A learner may keep cells as (row, column), or count a valley from its interior.
    views = product([False, True], [0, 1] if world.period else [0])
    for layout, view in product(LAYOUTS, views if _is_cell(start) else [None]):
        with suppress(TypeError, ValueError, IndexError):
            visits = []
            for entry, place in pile.entries:
                state, number = LAYOUTS[layout](entry)
                visits.append(Visit(_as_state(state, start, view), number, place))
                if visits[0].state != start or not (number is None or type(number) is int):
                    raise ValueError
            if world.period and layout == "state":
                visits = _by_turns(pile, start, view)
            if world.period:
                visits = list(
                    _timed(visits, world.period, unwrap=not pile.overtaking or not pile.is_stack)
                )
            if visits[0].state == world.start:
                yield Reading(pile, layout, visits)


def _by_turns(pile: Pile, start: State, view: tuple[bool, int] | None) -> list[Visit]:
    """A set of cells that is made anew on each turn of the outermost loop is a layer a minute."""
    first = [(pile.entries[0][0],)]
    moving = [turns for _, turns in sorted(pile.turns.items()) if {*plain(turns)} != {*first}]
    if not (pile.was_replaced and moving):
        raise ValueError
    layers = enumerate([*first, *plain(moving[0])])
    return [Visit(_as_state(c, start, view), time, None) for time, cells in layers for c in cells]


def _timed(visits: list[Visit], period: int, *, unwrap: bool) -> Iterator[Visit]:
    """The visits as states of a valley. A queue's minutes only fall where its clock wraps."""
    laps = previous = 0
    for visit in visits:
        if visit.number is None:
            raise ValueError
        laps += unwrap and visit.number == 0 and previous == period - 1 > 0
        previous = visit.number
        yield Visit((visit.state, previous % period), previous + laps * period, visit.place)


def _latest(reading: Reading) -> int:
    return max(visit.number or 0 for visit in reading.visits)


def _is_cell(value: Any) -> bool:
    return type(value) is tuple and [*map(type, value)] == [int, int]


def _as_state(value: Any, start: State, view: tuple[bool, int] | None) -> State:
    if view is None:
        if type(value) is not type(start):
            raise ValueError
        return value
    cell = (int(value.real), int(value.imag)) if isinstance(value, complex) else value
    if not _is_cell(cell):
        raise ValueError
    is_flipped, shift = view
    x, y = cell[::-1] if is_flipped else cell
    return x + shift, y + shift
