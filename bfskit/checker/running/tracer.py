"""A thread that runs a function under a trace, counts its work, and can stop it at any line.

Work is lines of the learner's code, calls, and a charge for handling very long lists. So it is the
same on any machine, however busy.
"""

import dis
import os
import queue
import re
import sys
import sysconfig
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import Any

import psutil

from bfskit.checker.running.outcome import Arguments, Outcome, Place, plain, written

Watcher = Callable[[FrameType, str], None]

KIT = tuple(f"{Path(__file__).parents[3] / name}{os.sep}" for name in ("gridlib", "bfskit"))
SOLUTIONS = str(Path(__file__).parents[2] / "exercises" / "catalog" / "solutions.py")
LIBRARIES = (*map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), *KIT, "<frozen")
SEARCHES = {"bfs", "Grid.route", "Grid.distances", "Memory.steps_after"}
SOLVERS = SEARCHES | {
    *("Memory.steps_by_count", "Memory.blocking_count", "Memory.blocking_byte"),
    *("Office.steps_to", "Office.count_within", "Valley.cross"),
}
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
LOOK_EVERY = 997  # a prime, so that the looks fall on every line of a loop in turn
LONG_PILE = 2000
MAX_GROWTH = 400 * 2**20
STILL_GOING = "It was still going when its allowance of work ran out."


class Stop(BaseException):
    """Ends the learner's code. Raising it turns tracing off, so it turns tracing on again.

    A bare `except:` that swallows it is then stopped anew at the next line.
    """

    def __init__(self) -> None:
        self.__del__()

    def __del__(self) -> None:
        if isinstance(thread := threading.current_thread(), Tracer) and thread.is_inside:
            for frame, _ in traceback.walk_stack(sys._getframe()):
                if is_learners(frame):
                    frame.f_trace = thread.on_line
            sys.settrace(thread.on_call)


class Tracer(threading.Thread):
    def __init__(
        self,
        function: Callable[..., Any],
        arguments: Arguments,
        tidy: Callable[[Any], Any] | None,
        max_work: int,
        watcher: Watcher | None,
    ) -> None:
        super().__init__(daemon=True)
        self.function, self.arguments, self.tidy = function, arguments, tidy
        self.max_work, self.watcher = max_work, watcher
        self.outcome = Outcome()
        self.work = self.memory = 0
        self.due = self.next_look = min(LOOK_EVERY, max_work)
        self.is_inside = self.is_importing = self.is_asked = False
        self.first_frame: FrameType | None = None
        self.on_line = self._watch_line if watcher else self._count_line

    def run(self) -> None:
        outcome, has_returned = self.outcome, False
        try:
            self.is_inside = True
            sys.settrace(self.on_call)
            value = self.function(*self.arguments)
            if self.tidy and isinstance(value, Iterator):
                value = list(value)
            outcome.value, has_returned = value, True
            outcome.answer = plain(self.tidy(value) if self.tidy and value is not None else value)
            if self.first_frame and not outcome.stopped:
                outcome.stack = [(Place.of(self.first_frame), {})]
        except BaseException as error:
            self.is_inside = False
            sys.settrace(None)
            outcome.misshapen = has_returned and not outcome.stopped
            if not (has_returned or outcome.stopped):
                outcome.error = type(error)
                outcome.explanation = traceback.format_exception_only(error)[-1].strip()[:300]
                self._note_stack(list(traceback.walk_tb(error.__traceback__)))
        finally:
            self.is_inside = False
            sys.settrace(None)
            self.first_frame = None

    def stop(self, reason: str, frame: FrameType | None, *, blocked: bool = False) -> None:
        """Record the stop. The learner's code ends at its next line or call."""
        if not self.outcome.stopped:
            steps = list(traceback.walk_stack(frame))[::-1] if frame else []
            self.outcome.stopped, self.outcome.blocked = True, blocked
            length, name = _longest(frame, self.arguments)
            pile = f" Its `{name}` had grown to over {LONG_PILE:,} entries." * (length > LONG_PILE)
            self.outcome.explanation = reason + pile
            self._note_stack(steps)
        self.due = self.next_look = self.max_work = 0

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if self.is_importing or code is Stop.__del__.__code__:
            return None
        self.work += 2  # a call takes as long as a few lines
        if code.co_filename == SOLUTIONS or not code.co_filename.startswith(LIBRARIES):
            self.first_frame = self.first_frame or frame
            if JUMP_TO_ITSELF in code.co_code:  # `while True: pass` starts no new line
                frame.f_trace_opcodes = True
            return self.on_line
        if code.co_name == "_find_and_load":  # an import costs nothing the second time
            self.is_importing = True
            return self._end_import
        if code.co_qualname in SOLVERS and code.co_filename.startswith(KIT):
            self.outcome.solvers[code.co_qualname] += 1
        elif code.co_name == "wait" and _is_endless_get(frame.f_back):
            self.stop("It was waiting for an item from an empty queue.", frame, blocked=True)
        self._count_line(frame, event, argument)
        return None

    def _end_import(self, frame: FrameType, event: str, argument: object) -> Any:
        self.is_importing, self.memory = event != "return", 0
        return self._end_import

    def _count_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.work += 1
        if self.work > self.next_look:
            self._look(frame)
        return self.on_line

    def ask_about_memory(self) -> None:
        """The thread measures it itself, since a list could double many times while another did."""
        self.is_asked, self.next_look = True, 0

    def _look(self, frame: FrameType) -> None:
        if self.is_asked:
            self.is_asked, used = False, psutil.Process().memory_info().rss
            self.memory = self.memory or used
            if used - self.memory > MAX_GROWTH:
                self.outcome.is_dear = True
                self.stop(f"It had taken more than {MAX_GROWTH >> 20} MiB of memory.", frame)
        if self.work > self.due:
            longest = _longest(frame, self.arguments)[0]
            self.work += _cost_of_scans(frame) + longest * (longest > 2 * LONG_PILE)
            self.due = min(self.work + LOOK_EVERY, self.max_work)
        self.next_look = self.due
        # A line can hide any amount of work in C, hence the backstop of processor time.
        if self.work > self.max_work or time.thread_time() > 2 + self.max_work / 300_000:
            self.stop(STILL_GOING, frame)
            raise Stop

    def _watch_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if self.watcher and not self.outcome.stopped:
            self.watcher(frame, event)
        return self._count_line(frame, event, argument)

    def _note_stack(self, steps: list[tuple[FrameType, int]]) -> None:
        self.outcome.stack = []
        for frame, line in [step for step in steps if is_learners(step[0])][-8:]:
            place, variables = Place.of(frame, line), frame.f_locals
            names = [] if self.outcome.stopped else re.findall(r"(?<![.\w])\w+", place.source)
            values = {name: written(variables[name], 60) for name in names if name in variables}
            self.outcome.stack.append((place, values))


def is_learners(frame: FrameType) -> bool:
    return not frame.f_code.co_filename.startswith(LIBRARIES)


def _is_endless_get(frame: FrameType | None) -> bool:
    is_get = frame is not None and frame.f_code is queue.Queue.get.__code__
    return is_get and frame is not None and frame.f_locals["timeout"] is None


def _cost_of_scans(frame: FrameType) -> int:
    """Work for `cell in a_list`, which is one line but reads the whole list."""
    source = re.sub(r"\bfor .*? in ", "", Place.of(frame).source)
    piles = [frame.f_locals.get(name) for name in re.findall(r"\bin (\w+)", source)]
    return sum(len(pile) // 20 * LOOK_EVERY for pile in piles if isinstance(pile, list | deque))


def _longest(frame: FrameType | None, given: Arguments) -> tuple[int, str]:
    """The length and name of the longest list or deque in the innermost calls."""
    frames = [each for each, _ in islice(traceback.walk_stack(frame), 6)] if frame else []
    piles = [
        (len(value), name)
        for each in filter(is_learners, frames)
        for name, value in list(each.f_locals.items())
        if isinstance(value, list | deque) and not any(value is each for each in given)
    ]
    return max(piles, default=(0, ""))
