"""Call a learner's function so that an accident in it cannot take the kernel down.

A function defined in a notebook cannot be sent to another process on Windows, and signals are no
help there either. So it runs on a thread, under a trace function that can stop it at any line.
"""

import io
import linecache
import os
import sys
import sysconfig
import threading
import time
import traceback
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np
import psutil  # comes with IPython

from gridlib.exercises.exercise import Arguments, Function

MAX_LINES = 8_000_000
MAX_SECONDS = 3.0
MAX_GROWTH = 400 * 2**20
RUNAWAY_LENGTH = 2000
LIBRARIES = (
    *(sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib")),
    f"{Path(__file__).parents[1]}{os.sep}",
    "<frozen",
)


@dataclass
class Outcome:
    value: Any = None
    error: type[BaseException] | None = None
    stopped: bool = False
    explanation: str = ""  # of the error or the stop
    runaway: bool = False  # a very long list or deque was in use at the stop
    lines: int = 0


class _Stop(BaseException):
    """Ends the learner's code. Raising it switches tracing off, so it must not be swallowed."""

    def __init__(self) -> None:
        self.thread: int | None = threading.get_ident()

    def __del__(self) -> None:
        # A bare `except:` dropped it, and nothing could stop the loop again: park the thread.
        if self.thread == threading.get_ident():
            threading.Event().wait()


class _Discard(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


class _Run:
    def __init__(self, function: Function, arguments: Arguments, tidy: Function | None, lines: int):
        self.function, self.arguments, self.tidy = function, deepcopy(arguments), tidy
        self.max_lines, self.lines = lines, 0
        self.reason = ""
        self.outcome = Outcome(stopped=True, explanation="It seemed to be waiting for something.")
        self.settled = threading.Event()
        self.last_import = 0.0
        self._trace_line = self._on_line  # bound once, since it is handed back on every line

    def run(self) -> None:
        sys.settrace(self._on_call)
        try:
            value = self.function(*self.arguments)
            value = _plain(self.tidy(value) if self.tidy and value is not None else value)
            self.outcome = Outcome(value, lines=self.lines)
        except _Stop as stop:
            stop.thread = None
        except BaseException as error:
            sys.settrace(None)
            self.outcome = Outcome(error=type(error), explanation=_explain(error), lines=self.lines)
        finally:
            sys.settrace(None)
            self.settled.set()

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        is_library = not _is_learners(frame)
        if is_library and frame.f_code.co_name == "<module>":
            self.last_import = time.monotonic()
        elif self.reason:
            self._stop(frame)
        return None if is_library else self._trace_line

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.lines += 1
        if self.reason or self.lines > self.max_lines:
            self._stop(frame)
        return self._trace_line

    def _stop(self, frame: FrameType) -> None:
        frames = [f for f, _ in traceback.walk_stack(frame) if _is_learners(f)]
        piles = [
            (len(value), name)
            for f in frames
            for name, value in f.f_locals.items()
            if isinstance(value, list | deque) and len(value) > RUNAWAY_LENGTH
        ]
        sentences = [self.reason or f"It was still going after {self.max_lines:,} lines of code."]
        if piles:
            sentences.append("Its `{1}` had grown to {0:,} entries.".format(*max(piles)))
        if frames:
            sentences.append(f"It had got to {_place(frames[0], frames[0].f_lineno)}")
        self.outcome = Outcome(stopped=True, explanation=" ".join(sentences), runaway=bool(piles))
        self.settled.set()
        raise _Stop


def run_guarded(
    function: Function, arguments: Arguments, tidy: Function | None = None, lines: int = MAX_LINES
) -> Outcome:
    """Call `function` on a copy of `arguments`, silently, with limited work, time and memory."""
    run, process = _Run(function, arguments, tidy, lines), psutil.Process()
    began, memory = time.monotonic(), process.memory_info().rss
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(_Discard()))
        stack.enter_context(redirect_stderr(_Discard()))
        for name in ("exit", "quit"):  # a notebook's own would shut the kernel down
            stack.enter_context(replaced(function, name, sys.exit))
        thread = threading.Thread(target=run.run, daemon=True)
        thread.start()
        try:
            while not run.reason and not run.settled.wait(0.01):
                if process.memory_info().rss - memory > MAX_GROWTH:
                    run.reason = f"It had taken more than {MAX_GROWTH >> 20} MiB of memory."
                elif time.monotonic() - max(began, run.last_import) > MAX_SECONDS:
                    run.reason = f"It was still going after {MAX_SECONDS:g} seconds."
        finally:
            run.reason = run.reason or "It was interrupted."
            thread.join(0.05 if run.settled.is_set() else 1)
    return run.outcome


@contextmanager
def replaced(function: Function, name: str, value: object) -> Iterator[None]:
    """For a while, give another value to a global that `function` can see, if it has that name."""
    namespace = getattr(function, "__globals__", {})
    original = {name: namespace[name]} if name in namespace else {}
    namespace.update(dict.fromkeys(original, value))
    try:
        yield
    finally:
        namespace.update(original)


def _plain(value: Any) -> Any:
    """numpy's values as Python's and lists as tuples, since style must not fail an answer."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    return tuple(map(_plain, value)) if isinstance(value, list | tuple) else value


def _is_learners(frame: FrameType) -> bool:
    return not frame.f_code.co_filename.startswith(LIBRARIES)


def _place(frame: FrameType, line: int | None) -> str:
    source = linecache.getline(frame.f_code.co_filename, line or 0).strip()
    return f"line {line}, in {frame.f_code.co_name}:\n    {source}"


def _explain(error: BaseException) -> str:
    summary = traceback.format_exception_only(error)[-1].strip()[:300]
    places = [step for step in traceback.walk_tb(error.__traceback__) if _is_learners(step[0])]
    return f"{summary}\nIt was raised on {_place(*places[-1])}" if places else summary
