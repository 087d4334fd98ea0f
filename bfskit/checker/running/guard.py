"""Call a function on a copy of its arguments, silently, and with limited work."""

import io
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from typing import Any

from bfskit.checker.outcome import Arguments, Function, Outcome, Place, plain
from bfskit.checker.running.pulse import PATIENCE, PULSE
from bfskit.checker.running.tracer import Tracer, Watcher

MAX_WORK = 3_000_000
BEAT_SECONDS = 2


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
    work: int | None = MAX_WORK,
    watcher: Watcher | None = None,
) -> Outcome:
    """With no limit on `work`, it runs at full speed and only the clock can stop it."""
    seconds = min(PATIENCE, BEAT_SECONDS * (1 + work // (2 * MAX_WORK))) if work else PATIENCE
    if reason := PULSE.begin_call(seconds):
        return Outcome(stopped=True, is_dear=True, explanation=reason)
    tracer = Tracer(function, tuple(map(_copy, arguments)), work or 0, seconds, watcher)
    outcome, has_returned, debugger = tracer.outcome, False, sys.gettrace()
    with redirect_stdout(_Printed()) as printed:
        try:
            try:
                Tracer.active = tracer
                sys.settrace(tracer.on_call if work else None)
                value = function(*tracer.arguments)
                outcome.value = list(value) if tidy and isinstance(value, Iterator) else value
            finally:
                Tracer.active = None
                sys.settrace(debugger)
            has_returned = True
            outcome.answer = plain(tidied(outcome.value, tidy))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            outcome.misshapen = has_returned and not outcome.stopped
            if not (has_returned or outcome.stopped):
                outcome.error = type(error)
                outcome.explanation = traceback.format_exception_only(error)[-1].strip()[:300]
                tracer.note_stack(list(traceback.walk_tb(error.__traceback__)))
    PULSE.beat()
    outcome.work, outcome.printed = tracer.work, printed.last
    if outcome.stopped:
        outcome.value = outcome.answer = None
    elif tracer.first_frame and not outcome.error:
        outcome.stack = [(Place.of(tracer.first_frame), {})]
    tracer.first_frame = None  # it holds on to the function's variables
    return outcome


def tidied(value: Any, tidy: Function | None) -> Any:
    return tidy(value) if tidy and value is not None else value


@contextmanager
def replaced(namespace: dict[str, Any], /, **values: object) -> Iterator[None]:
    """For a while, give other values to those of the names that the namespace has."""
    original = {name: namespace[name] for name in values if name in namespace}
    namespace.update({name: values[name] for name in original})
    try:
        yield
    finally:
        namespace.update(original)


def _copy(value: Any) -> Any:
    """A deep copy, made quickly for the usual collection of cells or rows."""
    if type(value) in (set, list, dict):
        items = value.values() if type(value) is dict else value
        if type(value) is set or all(map(_is_frozen, items)):
            return value.copy()
    return value if _is_frozen(value) else deepcopy(value)


def _is_frozen(value: object) -> bool:
    return type(value) in (int, str) or (type(value) is tuple and all(map(_is_frozen, value)))
