"""Count the work of a call, and stop it at any line.

Work is lines of the learner's code, calls, and a charge for handling very long lists. So it is the
same on any machine, however busy. Part marks rest on these counts: change none of them lightly.
"""

import queue
import re
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from types import FrameType
from typing import Any, ClassVar

from bfskit.checker.outcome import Arguments, Callee, CallSite, Function, Outcome, Place
from bfskit.checker.running.origin import is_kits, is_learners
from bfskit.checker.running.pulse import HEART
from bfskit.checker.values import Value, written
from gridlib.search import bfs
from gridlib.slips import not_none

Watcher = Callable[[FrameType, str, Value], None]
TraceFunction = Callable[[FrameType, str, Any], Any]

WORK_OF_A_CALL = 2
WORK_IN_THE_KIT = 6  # for each call, since the kit's functions are longer than a queue's
WORK_IN_A_LIBRARY = 1
ITEMS_SCANNED_FOR_A_UNIT = 20
LOOK_EVERY = 997  # a prime, so that the looks fall on every line of a loop in turn
WORK_TO_A_BEAT = 400_000
LONG_SEQUENCE = 2000

GRAPH_LIBRARIES = ("networkx.algorithms", "scipy.sparse.csgraph", "scipy.ndimage")
STILL_GOING = "It was still going when its allowance of work ran out."
EMPTY_QUEUE = "It was waiting for an item from an empty queue."


@dataclass(frozen=True)
class Tracing:
    """How closely a call is followed."""

    watcher: Watcher | None = None  # sees each line of the learner's code, and of the kit's `bfs`
    counts_every_line: bool = False  # those of the kit and of libraries too


class Stop(BaseException):
    """Ends the learner's code. Raising it turns tracing off, so it turns tracing on again.

    A bare `except:` that swallows it is then stopped anew at the next line.
    """

    def __del__(self) -> None:
        tracer = Tracer.active
        if tracer and tracer.outcome.stopped:
            for frame, _ in traceback.walk_stack(sys._getframe()):  # noqa: SLF001 (it is documented)
                if is_learners(frame.f_code.co_filename):
                    frame.f_trace = tracer.on_line
            sys.settrace(tracer.on_call)


# Calls of these two are no work of the learner's.
STOP_CODE = Stop.__del__.__code__
ARGUMENT_CHECK = not_none.__code__


class Tracer:
    active: ClassVar["Tracer | None"] = None

    def __init__(
        self,
        function: Function,
        arguments: Arguments,
        max_work: int,
        seconds: int,
        tracing: Tracing,
    ) -> None:
        self.outcome = Outcome()
        self.work = 0
        self.on_line: TraceFunction = self._watch_line if tracing.watcher else self._count_line
        self._arguments = arguments
        self._max_work = max_work
        self._seconds = seconds
        self._tracing = tracing
        self._own_file = getattr(getattr(function, "__code__", None), "co_filename", "")
        self._next_look = min(LOOK_EVERY, max_work)
        self._last_beat = 0
        self._is_importing = False

    def stop(self, reason: str, frame: FrameType | None) -> None:
        if not self.outcome.stopped:
            length, name = self._longest_sequence(frame)
            if length > LONG_SEQUENCE:
                reason += f" Its `{name}` had grown to over {LONG_SEQUENCE:,} entries."
            self.outcome.explanation = reason
            self.outcome.stopped = True
            self._next_look = 0
            innermost = list(islice(traceback.walk_stack(frame), 20))
            self.note_stack(innermost[::-1])
        raise Stop

    def note_stack(self, calls: Sequence[tuple[FrameType, int]]) -> None:
        """Keep the learner's part of a stack, whose innermost call is last."""
        own = [(frame, line) for frame, line in calls[-50:] if _is_learners(frame)]
        for frame, line in own[-8:]:
            place = Place.of(frame, line)
            values = {} if self.outcome.stopped else _values_named_at(place, frame)
            self.outcome.stack.append(CallSite(place, values))

    def on_call(self, frame: FrameType, event: str, argument: object) -> TraceFunction | None:
        code = frame.f_code
        if self._is_importing or code is STOP_CODE or code is ARGUMENT_CHECK:
            return None
        self.work += WORK_OF_A_CALL
        if code.co_filename == self._own_file or is_learners(code.co_filename):
            return self.on_line
        if code.co_name == "_find_and_load":  # an import costs nothing the second time
            self._is_importing = True
            HEART.beat()
            return self._end_import
        if is_kits(code.co_filename):
            self._enter_kit(frame)
        else:
            self._enter_library(frame)
        if self.work > self._next_look:
            self._look(frame)
        if self._tracing.watcher and code is bfs.__code__:
            return self.on_line
        return self._count_line_only if self._tracing.counts_every_line else None

    def _enter_kit(self, frame: FrameType) -> None:
        self.work += WORK_IN_THE_KIT
        caller = frame.f_back
        # What the kit calls for its own ends was not the learner's choice.
        if caller and (caller.f_trace or caller.f_code.co_name in ("bfs", "_call")):
            self.outcome.callees[_callee(frame)] += 1

    def _enter_library(self, frame: FrameType) -> None:
        self.work += WORK_IN_A_LIBRARY
        callee = _callee(frame)
        if callee.module.startswith(GRAPH_LIBRARIES):
            self.outcome.callees[callee] += 1
        elif frame.f_code.co_name == "wait" and _is_endless_get(frame.f_back):
            self.stop(EMPTY_QUEUE, frame)

    def _end_import(self, frame: FrameType, event: str, argument: object) -> TraceFunction:
        if event == "return":
            self._is_importing = False
            HEART.beat(self._seconds)
        return self._end_import

    def _count_line(self, frame: FrameType, event: str, argument: object) -> TraceFunction:
        self.work += 1
        if self.work > self._next_look:
            self._look(frame)
        return self.on_line

    def _count_line_only(self, frame: FrameType, event: str, argument: object) -> None:
        self.work += 1

    def _watch_line(self, frame: FrameType, event: str, argument: object) -> TraceFunction:
        if self._tracing.watcher and not self.outcome.stopped:
            self._tracing.watcher(frame, event, argument)
        return self._count_line(frame, event, argument)

    def _look(self, frame: FrameType) -> None:
        """Charge for long lists, which is too dear to do on every line, and stop if need be."""
        self.work += _cost_of_scans(frame)
        length, _ = self._longest_sequence(frame)
        if length > 2 * LONG_SEQUENCE:
            self.work += length
        if self.work > self._max_work or self.outcome.stopped:
            self.stop(STILL_GOING, frame)
        self._next_look = min(self.work + LOOK_EVERY, self._max_work)
        if self.work > self._last_beat + WORK_TO_A_BEAT:
            self._last_beat = self.work
            HEART.beat(self._seconds)

    def _longest_sequence(self, frame: FrameType | None) -> tuple[int, str]:
        """The length and name of the longest that the innermost calls have made."""
        longest = (0, "")
        for caller, _ in islice(traceback.walk_stack(frame), 6):
            if _is_learners(caller):
                for name, sequence in _sequences_in(caller):
                    if not any(sequence is argument for argument in self._arguments):
                        longest = max(longest, (len(sequence), name))
        return longest


def _is_learners(frame: FrameType) -> bool:
    return is_learners(frame.f_code.co_filename)


def _callee(frame: FrameType) -> Callee:
    return Callee(str(frame.f_globals.get("__name__")), frame.f_code.co_qualname)


def _sequences_in(frame: FrameType) -> Iterator[tuple[str, Sequence[object]]]:
    """Those that its variables hold, alone or as part of a state."""
    for name, value in list(frame.f_locals.items()):
        parts = value[:3] if type(value) is tuple else ()
        for candidate in (value, *parts):
            if isinstance(candidate, list | deque | tuple | str):
                yield name, candidate


def _values_named_at(place: Place, frame: FrameType) -> dict[str, str]:
    variables = frame.f_locals
    names = re.findall(r"(?<![.\w])\w+", place.source)
    data = [name for name in names if name in variables and not callable(variables[name])]
    return {name: written(variables[name], 60) for name in data}


def _is_endless_get(frame: FrameType | None) -> bool:
    if frame is None or frame.f_code is not queue.Queue.get.__code__:
        return False
    return frame.f_locals["timeout"] is None


def _cost_of_scans(frame: FrameType) -> int:
    """Work for `cell in a_list`, which is one line but reads the whole list."""
    without_loops = re.sub(r"\bfor .*? in ", "", Place.of(frame).source)
    cost = 0
    for name in re.findall(r"\bin (\w+)", without_loops):
        scanned = frame.f_locals.get(name)
        if isinstance(scanned, list | deque):
            cost += len(scanned) // ITEMS_SCANNED_FOR_A_UNIT
    return cost * LOOK_EVERY  # this one look stands for all the lines since the last
