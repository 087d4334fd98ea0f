"""Follow one call line by line: what enters and leaves each container, and which loops turn."""

from collections import Counter, deque
from dataclasses import dataclass, field
from queue import Queue
from types import CodeType, FrameType
from typing import Any

from bfskit.checker.exercise import Function
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.running.outcome import Arguments, Place, plain

WATCHED_WORK = 15_000
LONGEST = 500


@dataclass
class Pile:
    """The history of one variable that holds a list, a deque, a set or a dict's items."""

    name: str
    holder: Any = None
    frame: FrameType | None = None
    content: list[Any] = field(default_factory=list)
    entries: list[tuple[Any, Place]] = field(default_factory=list)  # all that ever went in
    began_alone: bool = False  # with one entry, as a search does with its start
    has_grown: bool = False  # in place
    was_replaced: bool = False
    has_shrunk: bool = False
    is_cut_short: bool = False  # it grew too big to follow
    is_stack: bool = True  # only its newest entry was ever taken
    overtaking: Place | None = None  # where a new entry was taken while an older one waited
    waiting: int = 0  # how many were left by the last take
    turns: dict[int, list[list[Any]]] = field(default_factory=dict)  # its content, by loop line

    def update(self, holder: Any, content: list[Any], place: Place) -> None:
        old, is_in_place = self.content, holder is self.holder
        if isinstance(holder, set) and isinstance(self.holder, set):
            added, is_taken = tuple(holder.difference(old)), not holder.issuperset(old)
        elif content[: len(old)] == old:
            added, is_taken = plain(content[len(old) :]), False
        elif content in (old[1:], old[:-1]):
            added, is_taken = (), True
        else:
            change = Counter(plain(content))
            change.subtract(plain(old))
            added, is_taken = tuple((+change).elements()), bool(-change)
        if is_taken and is_in_place:
            self.is_stack &= content == old[:-1] and isinstance(holder, list | deque)
            if 0 < self.waiting < len(old):
                self.overtaking = self.overtaking or place
            self.waiting = len(content)
        self.began_alone |= not self.entries and len(added) == 1
        self.has_grown |= is_in_place and bool(added)
        self.was_replaced |= bool(self.entries) and not is_in_place
        self.has_shrunk |= is_taken
        self.entries += [(entry, place) for entry in added]
        self.content = content


@dataclass
class Loop:
    place: Place
    turns: int = 0
    numbers: list[dict[str, int]] = field(default_factory=list)  # the variables at each turn


class Recorder:
    """With `restarts`, the call holds many searches, and only the last is kept."""

    def __init__(self, function: Function, case: Arguments, *, restarts: bool = False) -> None:
        self.piles: dict[tuple[CodeType, str], Pile] = {}
        self._restarts = restarts
        self._lines: dict[FrameType, int] = {}
        self._loops: dict[FrameType, dict[int, Loop]] = {}
        self.outcome = run_guarded(function, case, None, WATCHED_WORK, self._on_line)

    def busiest_loop(self) -> Loop | None:
        """Of the loops that were under way at the end, the one with the most turns."""
        loops = [loop for each in self._loops.values() for loop in each.values()]
        return max(loops, key=lambda loop: loop.turns, default=None)

    def _on_line(self, frame: FrameType, event: str) -> None:
        if frame.f_code.co_name.startswith("<"):  # a comprehension shows in its result
            return
        before, variables = self._lines.get(frame, 0), frame.f_locals
        for name, value in list(variables.items()):
            holder = value.queue if isinstance(value, Queue) else value
            if isinstance(holder, list | deque | set | dict):
                self._follow(frame, name, holder, before)
        self._lines[frame] = frame.f_lineno or before
        if event == "return":
            del self._lines[frame]
            self._loops.pop(frame, None)
        elif event != "exception" and self._lines[frame] <= before:
            self._count_turn(frame, self._lines[frame])

    def _follow(self, frame: FrameType, name: str, holder: Any, line: int) -> None:
        key = frame.f_code, name
        pile = self.piles.setdefault(key, Pile(name))
        last = pile.entries[-1][0] if pile.entries else ()
        pile.is_cut_short |= len(holder) > LONGEST or (type(last) is tuple and len(last) > 50)
        if pile.is_cut_short:
            return
        content = list(holder.items() if isinstance(holder, dict) else holder)
        try:
            is_new = self._restarts and holder is not pile.holder and pile.entries
            if is_new and (
                frame is not pile.frame or plain(content) in ((), (pile.entries[0][0],))
            ):
                pile = self.piles[key] = Pile(name)
            if content != pile.content:
                pile.update(holder, content, Place.of(frame, line))
        except (TypeError, ValueError, RecursionError):  # entries that cannot be compared
            pile.is_cut_short = True
        pile.holder, pile.frame = holder, frame

    def _count_turn(self, frame: FrameType, line: int) -> None:
        loops = self._loops.setdefault(frame, {})
        for inner in [other for other in loops if other > line]:
            del loops[inner]
        loop = loops.setdefault(line, Loop(Place.of(frame)))
        loop.turns += 1
        loop.numbers.append({k: v for k, v in frame.f_locals.items() if type(v) is int})
        for (code, _), pile in self.piles.items():
            if code is frame.f_code and pile.entries:
                pile.turns.setdefault(line, []).append(pile.content)
