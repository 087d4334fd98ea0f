"""Count the work of a call, and stop it at any line.

Work is lines of the learner's code, calls, and a charge for handling very long lists. So it is the
same on any machine, however busy.
"""

import queue
import re
import sys
import traceback
from collections import deque
from collections.abc import Callable
from itertools import islice
from types import FrameType
from typing import Any, ClassVar

from bfskit.checker.outcome import Arguments, Function, Outcome, Place, written
from bfskit.checker.running.origin import is_kits, is_learners
from bfskit.checker.running.pulse import PULSE
from gridlib.search import bfs

Watcher = Callable[[FrameType, str, Any], None]

LOOK_EVERY = 997  # a prime, so that the looks fall on every line of a loop in turn
WORK_TO_A_BEAT = 400_000
LONG_PILE = 2000
STILL_GOING = "It was still going when its allowance of work ran out."
EMPTY_QUEUE = "It was waiting for an item from an empty queue."


class Stop(BaseException):
    """Ends the learner's code. Raising it turns tracing off, so it turns tracing on again.

    A bare `except:` that swallows it is then stopped anew at the next line.
    """

    def __del__(self) -> None:
        if (tracer := Tracer.active) and tracer.outcome.stopped:
            for frame, _ in traceback.walk_stack(sys._getframe()):
                if is_learners(frame.f_code.co_filename):
                    frame.f_trace = tracer.on_line
            sys.settrace(tracer.on_call)


class Tracer:
    """A `watcher` sees each line of the learner's code, and of the kit's `bfs`."""

    active: ClassVar["Tracer | None"] = None

    def __init__(
        self,
        function: Function,
        arguments: Arguments,
        max_work: int,
        seconds: int,
        watcher: Watcher | None,
    ) -> None:
        self.arguments, self.max_work, self.seconds = arguments, max_work, seconds
        self.watcher, self.outcome = watcher, Outcome()
        self.own_file = getattr(getattr(function, "__code__", None), "co_filename", "")
        self.work = self.last_beat = 0
        self.next_look = min(LOOK_EVERY, max_work)
        self.is_importing = False
        self.first_frame: FrameType | None = None
        self.on_line = self._watch_line if watcher else self._count_line

    def stop(self, reason: str, frame: FrameType | None) -> None:
        if not self.outcome.stopped:
            length, name = self._longest(frame)
            pile = f" Its `{name}` had grown to over {LONG_PILE:,} entries." * (length > LONG_PILE)
            self.outcome.explanation = reason + pile
            self.outcome.stopped, self.next_look = True, 0
            self.note_stack(list(islice(traceback.walk_stack(frame), 20))[::-1])
        raise Stop

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if self.is_importing or code is Stop.__del__.__code__:
            return None
        self.work += 2  # a call takes as long as a few lines
        if (file := code.co_filename) == self.own_file or is_learners(file):
            self.first_frame = self.first_frame or frame
            return self.on_line
        if code.co_name == "_find_and_load":  # an import costs nothing the second time
            self.is_importing = True
            PULSE.beat()
            return self._end_import
        if (is_in_kit := is_kits(file)) and (caller := frame.f_back):
            if caller.f_trace or caller.f_code.co_name in ("bfs", "run_guarded"):
                self.outcome.kit_calls[frame.f_globals.get("__name__", ""), code.co_qualname] += 1
        elif code.co_name == "wait" and _is_endless_get(frame.f_back):
            self.stop(EMPTY_QUEUE, frame)
        self.work += 6 if is_in_kit else 1  # the kit's functions are longer than a queue's
        if self.work > self.next_look:
            self._look(frame)
        return self.on_line if self.watcher and code is bfs.__code__ else None

    def _end_import(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "return":
            self.is_importing = False
            PULSE.beat(self.seconds)
        return self._end_import

    def _count_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.work += 1
        if self.work > self.next_look:
            self._look(frame)
        return self.on_line

    def _watch_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if self.watcher and not self.outcome.stopped:
            self.watcher(frame, event, argument)
        return self._count_line(frame, event, argument)

    def _look(self, frame: FrameType) -> None:
        longest = self._longest(frame)[0]
        self.work += _cost_of_scans(frame) + longest * (longest > 2 * LONG_PILE)
        if self.work > self.max_work or self.outcome.stopped:
            self.stop(STILL_GOING, frame)
        self.next_look = min(self.work + LOOK_EVERY, self.max_work)
        if self.work > self.last_beat + WORK_TO_A_BEAT:
            self.last_beat = self.work
            PULSE.beat(self.seconds)

    def note_stack(self, steps: list[tuple[FrameType, int]]) -> None:
        own = [step for step in steps[-50:] if is_learners(step[0].f_code.co_filename)]
        for frame, line in own[-8:]:
            place, variables = Place.of(frame, line), frame.f_locals
            names = [] if self.outcome.stopped else re.findall(r"(?<![.\w])\w+", place.source)
            values = {
                name: written(variables[name], 60)
                for name in names
                if name in variables and not callable(variables[name])
            }
            self.outcome.stack.append((place, values))

    def _longest(self, frame: FrameType | None) -> tuple[int, str]:
        """The length and name of the longest sequence in the innermost calls."""
        piles = [
            (len(value), name)
            for each, _ in islice(traceback.walk_stack(frame), 6)
            if is_learners(each.f_code.co_filename)
            for name, whole in list(each.f_locals.items())
            for value in (whole, *(whole[:3] if type(whole) is tuple else ()))  # or part of a state
            if isinstance(value, list | deque | tuple | str)
            if not any(value is argument for argument in self.arguments)
        ]
        return max(piles, default=(0, ""))


def _is_endless_get(frame: FrameType | None) -> bool:
    is_get = frame is not None and frame.f_code is queue.Queue.get.__code__
    return is_get and frame is not None and frame.f_locals["timeout"] is None


def _cost_of_scans(frame: FrameType) -> int:
    """Work for `cell in a_list`, which is one line but reads the whole list."""
    source = re.sub(r"\bfor .*? in ", "", Place.of(frame).source)
    piles = [frame.f_locals.get(name) for name in re.findall(r"\bin (\w+)", source)]
    return sum(len(pile) // 20 * LOOK_EVERY for pile in piles if isinstance(pile, list | deque))
