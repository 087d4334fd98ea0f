"""Read a container's history as a search: which positions went in, and from which others."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import product
from math import inf
from operator import getitem
from typing import Any

from bfskit.checker.knowledge import Position
from bfskit.checker.observing.recording import Pile, PileEntry

Address = tuple[int | slice, ...]  # the indices that lead to a part of an entry


@dataclass(eq=False)
class Visit:
    position: Position
    entry: PileEntry
    parent: "Visit | None" = None
    turn: tuple[int, float] | None = None  # the ticks between which the search went on from it

    @property
    def route(self) -> list[Position]:
        visits = [self]
        while parent := visits[-1].parent:
            visits.append(parent)
        return [visit.position for visit in reversed(visits)]


@dataclass(frozen=True, eq=False)
class Reading:
    pile: Pile
    visits: list[Visit]
    address: Address
    is_flipped: bool  # its cells are (row, column)
    has_parents: bool


def read_piles(
    piles: Iterable[Pile],
    known: Collection[Position],
    starts: Collection[Position],
    rows_first: bool,
) -> list[Reading]:
    """A reading of each pile that began with a start: queues first, and then the fullest.

    Without `starts`, any cell will do. `rows_first` is the likelier order of a cell's numbers.
    """

    def fit(reading: Reading) -> tuple[bool, int, bool]:
        positions = {visit.position for visit in reading.visits}
        strays = [each for each in positions if known and each not in known]
        is_likely = reading.is_flipped == rows_first
        return is_likely or not strays, len(positions) - 2 * len(strays), is_likely

    ways = (list(_readings(pile, starts)) for pile in piles if pile.entries)
    readings = [max(each, key=fit) for each in ways if each]
    return sorted(readings, key=lambda each: (not each.has_parents, -fit(each)[1]))


def _parts(value: Any, address: Address = ()) -> Iterator[tuple[Address, Any]]:
    """Each part of an entry, with two numbers side by side as one more. A route has its last."""
    yield address, value
    if type(value) is tuple and len(value) <= 6:
        for index, part in enumerate(value, start=-(len(value) == 1)):
            yield from _parts(part, (*address, index))
            if len(value) > 2 and is_pair(value[index : index + 2]):
                yield (*address, slice(index, index + 2)), value[index : index + 2]


def is_pair(value: Any) -> bool:
    return type(value) is tuple and [*map(type, value)] == [int, int]


def _readings(pile: Pile, starts: Collection[Position]) -> Iterator[Reading]:
    for (address, first), way in product(_parts(pile.entries[0].value), [1, -1]):
        is_cell = is_pair(first)
        is_vertex = way == 1 and repr(first) in map(repr, starts)  # (False, False) is not (0, 0)
        if (not starts or first[::way] in starts) if is_cell else is_vertex:
            with suppress(TypeError, IndexError):
                found = [reduce(getitem, address, entry.value) for entry in pile.entries]
                if all(is_pair(each) if is_cell else type(each) is type(first) for each in found):
                    positions = [each[::way] if is_cell else each for each in found]
                    visits = [Visit(*pair) for pair in zip(positions, pile.entries)]
                    yield Reading(pile, visits, address, way == -1, _link(pile, visits))


def _link(pile: Pile, visits: list[Visit]) -> bool:
    """Give each visit of a queue the one that was last taken as its parent, if there is one."""
    taken = sorted((v for v in visits if v.entry.taken_at), key=lambda v: v.entry.went or 0)
    ticks = [visit.entry.went or 0 for visit in taken]
    for visit, began, ended in zip(taken, ticks, [*ticks[1:], inf]):
        visit.turn = began, ended
    for visit in visits if pile.is_queue else ():
        if visit.entry.place != visits[0].entry.place:  # that line puts the starts in
            if not (count := bisect_left(ticks, visit.entry.came)):
                return False
            visit.parent = taken[count - 1]
    return pile.is_queue
