"""Follow one call line by line, with what enters and leaves each list, set and dict."""

import re
from collections import Counter, defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType, FrameType, ModuleType
from typing import Any

import numpy as np

from bfskit.checker.outcome import Arguments, Function, Outcome, Place
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.running.origin import is_kits
from bfskit.checker.running.tracer import STILL_GOING, Tracer
from gridlib.search import bfs

LONGEST = 600
LOOP = re.compile(r"for .* in (\w+):")
CONTAINERS = (list, deque, set, dict)


@dataclass(frozen=True)
class Moment:
    """A line is about to run, or else it has just returned or raised."""

    tick: int
    place: Place
    event: str
    calls: tuple[CodeType, ...]  # those under way, the innermost last
    variables: dict[str, Any]
    result: Any


@dataclass(eq=False)
class PileEntry:
    item: Any  # of a dict, (key, value)
    value: Any  # the item as it was then
    place: Place
    came: int  # the first tick with it
    went: int | None = None
    taken_at: Place | None = None  # if it left alone, as from a queue
    looped: tuple[Place, int] | None = None  # when a `for` loop came to it


@dataclass(eq=False)
class Pile:
    """The history of one variable that holds a container."""

    name: str
    holder: Any = None
    since: int = 0  # the tick from which it has held that container
    entries: list[PileEntry] = field(default_factory=list)
    is_cut_short: bool = False  # it grew too big to follow
    _keys: list[Any] = field(default_factory=list)
    _held: list[PileEntry] = field(default_factory=list)

    @property
    def is_queue(self) -> bool:
        return not isinstance(self.holder, dict) and any(each.taken_at for each in self.entries)

    def step_on(self, place: Place, now: int) -> None:
        """A `for` loop over a list that grows takes its entries, as from a queue."""
        looped = [entry for entry in self._held if entry.looped]
        if isinstance(self.holder, list) and len(looped) < len(self._held):
            self._held[len(looped)].looped = place, now
            has_grown = looped and self._held[-1].came > (looped[0].looped or (0, 0))[1]
            for entry in self._held[: len(looped) + 1] if has_grown else ():
                entry.taken_at, entry.went = entry.looped or (None, None)

    def update(self, holder: Any, place: Place, now: int) -> None:
        self.since = self.since if holder is self.holder else now
        self.holder, is_dict = holder, isinstance(holder, dict)
        self.is_cut_short |= len(holder) > LONGEST
        if self.is_cut_short:
            return
        keys: list[Any] = list(map(id, holder))
        keys = list(zip(keys, map(id, holder.values()))) if is_dict else keys
        if keys == self._keys and self.since < now:
            return
        old = defaultdict[Any, deque[PileEntry]](deque)
        for key, entry in zip(self._keys, self._held):
            if self.since < now or not entry.went:  # what a loop took is no part of a new list
                old[key].append(entry)
        for key in Counter(self._keys) - Counter(keys) if ".pop()" not in place.source else ():
            old[key].rotate(-1)  # of two equal items, only a stack gives up the later one
        self._keys, self._held, count = keys, [], len(self.entries)
        for key, item in zip(keys, holder.items() if is_dict else holder):
            if not old[key]:
                old[key].append(PileEntry(item, frozen(item), place, now))
                self.entries.append(old[key][0])
            self._held.append(old[key].popleft())
        gone = [entry for entries in old.values() for entry in entries]
        is_take = len(gone) == 1 and count == len(self.entries) and (keys or self.since < now)
        for entry in gone:
            entry.went, entry.taken_at = now, place if is_take else None


class Recording:
    """The kit's `bfs` has its containers followed too, but its lines are not moments."""

    def __init__(self, most: int) -> None:
        self.most, self.outcome, self.tick = most, Outcome(), 0
        self.moments: list[Moment] = []
        self.piles: dict[tuple[CodeType, str], Pile] = {}
        self._places: dict[FrameType, Place | None] = {}

    def run(self, function: Function, case: Arguments, tidy: Function | None) -> None:
        self.outcome = run_guarded(function, case, tidy, 60 * self.most, self._on_event)

    def _on_event(self, frame: FrameType, event: str, result: Any) -> None:
        code, place = frame.f_code, Place.of(frame)
        if code.co_name.endswith(("comp>", "expr>")) or not place.source:
            return  # a comprehension shows in its result
        self.tick = now = self.tick + 1
        if len(self.moments) >= self.most and Tracer.active:
            Tracer.active.stop(STILL_GOING, frame)
        variables, before = _variables(frame), self._places.get(frame) or place
        for name, value in variables.items():
            inner = [v for v in getattr(value, "__dict__", {}).values() if type(v) in CONTAINERS]
            holder = inner[0] if len(inner) == 1 else value  # as in a Queue, or a home-made one
            if isinstance(holder, CONTAINERS):
                title = f"bfs's {name}" if code is bfs.__code__ else name
                self.piles.setdefault((code, name), Pile(title)).update(holder, before, now)
        loop = place.line > before.line and LOOP.match(before.source)
        if pile := loop and self.piles.get((code, loop[1])):
            pile.step_on(before, now)
        self._places[frame] = place
        is_unwinding = event == "return" and self.moments and self.moments[-1].event == "exception"
        is_loop_end = event == "exception" and result[0] in (StopIteration, GeneratorExit)
        if not (code is bfs.__code__ or is_unwinding or is_loop_end):
            calls = tuple(each.f_code for each in self._places)
            self.on_moment(Moment(now, place, event, calls, variables, result))
        if event == "return":
            del self._places[frame]

    def on_moment(self, moment: Moment) -> None:
        self.moments.append(moment)


def _variables(frame: FrameType) -> dict[str, Any]:
    """Its own, and the notebook's data that it names."""
    names = [] if is_kits(frame.f_code.co_filename) else frame.f_code.co_names
    outer = {name: frame.f_globals[name] for name in names if name in frame.f_globals}
    data = {k: v for k, v in outer.items() if not (callable(v) or isinstance(v, ModuleType))}
    return {**frame.f_locals, **{k: v for k, v in data.items() if k not in frame.f_locals}}


def frozen(value: Any, depth: int = 4) -> Any:
    """A copy that can be hashed and compared. Lists, objects and complex numbers become tuples."""
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, int | str | float | frozenset | None):
        return value
    if isinstance(value, complex):
        return int(value.real), int(value.imag)
    if isinstance(value, set):
        return frozenset(value)
    with suppress(TypeError):
        parts = value if isinstance(value, tuple | list | deque) else vars(value).values()
        if depth and len(parts) <= LONGEST:
            return tuple(frozen(part, depth - 1) for part in parts)
    return ...
