"""Call a function on a copy of its arguments, with limited work, and keep what it prints."""

import io
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy

from bfskit.checker.outcome import Arguments, Function, Outcome
from bfskit.checker.running.pulse import HEART, PATIENCE
from bfskit.checker.running.tracer import Tracer, Tracing
from bfskit.checker.values import Value, equal, plain

MAX_WORK = 3_000_000
BEAT_SECONDS = 2
MOST_PRINTED = 20_000
PLAINLY = Tracing()


class _Printout(io.StringIO):
    """Keeps the beginning of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)


def run_guarded(
    function: Function,
    arguments: Arguments,
    tidy: Function | None = None,
    work: int = MAX_WORK,
    tracing: Tracing = PLAINLY,
) -> Outcome:
    """Call code that may do anything at all."""
    reason_not_to = HEART.begin_call()
    if reason_not_to:
        return Outcome(stopped=True, is_dear=True, explanation=reason_not_to)
    # A call that may do more work may also spend longer on one line.
    seconds = min(PATIENCE, BEAT_SECONDS * (1 + work // (2 * MAX_WORK)))
    return _run(function, arguments, tidy, work, seconds, tracing)


def run_reference(
    function: Function,
    arguments: Arguments,
    tidy: Function | None = None,
    work: int = 0,
    tracing: Tracing = PLAINLY,
) -> Outcome:
    """Call an exercise's own code. With no `work` given, it runs uncounted and at full speed.

    Its results are kept from check to check, so these calls must not be numbered as others are.
    """
    return _run(function, arguments, tidy, work, PATIENCE, tracing)


def tidied(value: Value, tidy: Function | None) -> Value:
    return tidy(value) if tidy and value is not None else value


@contextmanager
def replaced(namespace: dict[str, Value], values: Mapping[str, object]) -> Iterator[None]:
    """For a while, give other values to those of the names that the namespace has."""
    originals = {name: namespace[name] for name in values if name in namespace}
    namespace.update({name: values[name] for name in originals})
    try:
        yield
    finally:
        namespace.update(originals)


def _run(
    function: Function,
    arguments: Arguments,
    tidy: Function | None,
    work: int,
    seconds: int,
    tracing: Tracing,
) -> Outcome:
    copies = tuple(map(_copy, arguments))
    tracer = Tracer(function, copies, work, seconds, tracing)
    outcome = tracer.outcome
    printout = _Printout()
    HEART.beat(seconds)
    with redirect_stdout(printout), redirect_stderr(printout):
        try:
            value = _call(function, copies, tracer, is_traced=work > 0, drains=tidy is not None)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # noqa: BLE001 (even SystemExit is the function's outcome)
            _note_error(tracer, error)
        else:
            _note_value(outcome, value, tidy)
    HEART.end_call()
    outcome.work = tracer.work
    outcome.printed = printout.getvalue()
    changed = (index for index, copy in enumerate(copies) if not equal(copy, arguments[index]))
    outcome.changed_argument = next(changed, None)
    return outcome


def _call(
    function: Function, arguments: Arguments, tracer: Tracer, *, is_traced: bool, drains: bool
) -> Value:
    """With `drains`, a generator is run to its end, so that its work is counted too."""
    debugger = sys.gettrace()
    try:
        Tracer.active = tracer
        sys.settrace(tracer.on_call if is_traced else None)
        value = function(*arguments)
        return list(value) if drains and isinstance(value, Iterator) else value
    finally:
        Tracer.active = None
        sys.settrace(debugger)


def _note_error(tracer: Tracer, error: BaseException) -> None:
    outcome = tracer.outcome
    if not outcome.stopped:
        outcome.error = type(error)
        outcome.explanation = traceback.format_exception_only(error)[-1].strip()[:300]
        tracer.note_stack(list(traceback.walk_tb(error.__traceback__)))


def _note_value(outcome: Outcome, value: Value, tidy: Function | None) -> None:
    if outcome.stopped:  # it caught the stop, and returned something
        return
    outcome.value = value
    try:
        outcome.answer = plain(tidied(value, tidy))
    except Exception:  # noqa: BLE001 (a value of the wrong shape can make `tidy` raise anything)
        outcome.misshapen = True


def _copy(value: Value) -> Value:
    """A deep copy, made quickly for the usual collection of cells or rows."""
    if type(value) is set:
        return value.copy()
    if type(value) in (list, dict):
        items = value.values() if type(value) is dict else value
        if all(map(_is_frozen, items)):
            return value.copy()
    return value if _is_frozen(value) else deepcopy(value)


def _is_frozen(value: object) -> bool:
    if type(value) is tuple:
        return all(map(_is_frozen, value))
    return type(value) in (int, str)
