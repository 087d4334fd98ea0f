"""Call a learner's function so that an accident in it cannot take the kernel down.

A function defined in a notebook cannot be sent to another process on Windows, and signals are no
help there either. So it runs on a thread, while this one keeps the time.
"""

import builtins
import ctypes
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from typing import Any

from bfskit.checker.exercise import Function
from bfskit.checker.running.outcome import Arguments, Outcome
from bfskit.checker.running.tracer import Stop, Tracer, Watcher

MAX_WORK = 3_000_000
# The clock is counted in ticks of this thread, which a busy machine delays as much as the other.
TICK = 0.01
BLOCKED_TICKS = 1000


class _Printed(io.StringIO):
    """Keeps the end of what is printed."""

    last = ""

    def write(self, text: str) -> int:
        self.last = (self.last + text)[-1000:]
        return len(text)


def run_guarded(
    function: Function,
    arguments: Arguments,
    tidy: Function | None = None,
    work: int = MAX_WORK,
    watcher: Watcher | None = None,
) -> Outcome:
    """Call `function` on a copy of `arguments`, silently, with limited work and memory."""
    tracer, printed = Tracer(function, _copy(arguments), tidy, work, watcher), _Printed()
    with (
        redirect_stdout(printed),
        redirect_stderr(_Printed()),
        # A notebook's own would shut the kernel down, or wait for an answer.
        replaced(getattr(function, "__globals__", {}), exit=sys.exit, quit=sys.exit),
        replaced(vars(builtins), input=_no_input),
    ):
        tracer.start()
        try:
            _supervise(tracer)
        finally:
            _end(tracer)
    outcome = tracer.outcome
    outcome.work, outcome.printed = tracer.work, printed.last
    if outcome.stopped:
        outcome.value = outcome.answer = None
    return outcome


@contextmanager
def replaced(namespace: dict[str, Any], /, **values: object) -> Iterator[None]:
    """For a while, give other values to those of the names that the namespace has."""
    original = {name: namespace[name] for name in values if name in namespace}
    namespace.update({name: values[name] for name in original})
    try:
        yield
    finally:
        namespace.update(original)


def _copy(arguments: Arguments) -> Arguments:
    """A deep copy, made quickly for the usual collection of cells or rows."""

    def copy(value: Any) -> Any:
        is_flat = type(value) is set or (type(value) is list and _is_frozen(tuple(value)))
        return value.copy() if is_flat else value if _is_frozen(value) else deepcopy(value)

    return tuple(map(copy, arguments))


def _is_frozen(value: object) -> bool:
    return type(value) in (int, str) or (type(value) is tuple and all(map(_is_frozen, value)))


def _no_input(prompt: object = "") -> str:
    raise EOFError("nobody answers input() during a check: use the function's arguments")


def _supervise(tracer: Tracer) -> None:
    idle = work = 0
    while idle <= BLOCKED_TICKS:
        tracer.join(TICK)
        tracer.ask_about_memory()
        if not tracer.is_alive() or tracer.outcome.stopped:
            return
        # A loop that sleeps does a little work, but far less than any that runs.
        if tracer.is_importing or tracer.work > work + 5 * BLOCKED_TICKS:
            idle, work = 0, tracer.work
        idle += 1
    frame = sys._current_frames().get(tracer.ident or 0)
    tracer.stop("It seemed to be waiting for something.", frame, blocked=True)
    tracer.outcome.is_dear = True


def _end(tracer: Tracer) -> None:
    """See the thread out, even if its code has caught the stop and kept hold of it."""
    if tracer.is_alive():
        tracer.stop("It was interrupted.", None)
    for _ in range(20):
        tracer.join(2 * TICK)
        if not tracer.is_inside:
            tracer.join()
            return
        thread = ctypes.c_ulong(tracer.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stop))
