"""Notice what a call leaves behind: in its arguments, or for the next call to find."""

import ast
from collections.abc import Sequence
from inspect import signature
from types import FrameType

from bfskit.checker.finding import Finding, Moment
from bfskit.checker.observing.history import CONTAINERS
from bfskit.checker.outcome import Arguments, Function, Place, Trial
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.running.judge import Attempt
from bfskit.checker.running.origin import is_learners
from bfskit.checker.running.parcel import Parcel
from bfskit.checker.running.tracer import Tracing
from bfskit.checker.source import definitions_of, globals_used, helpers_of, unwrapped
from bfskit.checker.values import Value, equal, written

MOST_TRIED_ALONE = 8


def remembered(attempt: Attempt, parcel: Parcel) -> Finding | None:
    """The case shown passes once what outlives a call is emptied. `parcel` gives fresh copies."""
    if attempt.shown.outcome.is_dear:
        return None
    before = _lasting_containers(parcel.open())
    after = _lasting_containers(attempt.function)
    for name in before:
        if written(before[name]) != written(after.get(name)):
            fresh = parcel.open()
            _lasting_containers(fresh)[name].clear()
            if attempt.again(fresh).passed:
                return Finding(
                    f"`{name}` is made outside the function's body, so each call begins with what "
                    f"was left in it before. With `{name}` emptied first, this case passes.",
                    "Where should it be made, so that each call gets its own?",
                    mistake="remembers_between_calls",
                    places=tuple(_uses_of(name, attempt.function)[:1]),
                )
    if attempt.again(parcel.open()).passed:
        return Finding(
            "This case passes if it is the first call, and fails after other calls.",
            "What does the function keep from one call to the next?",
            mistake="remembers_between_calls",
        )
    return None


def repeatable(attempt: Attempt, parcel: Parcel) -> tuple[Trial, Sequence[Arguments]]:
    """A failure, and the calls after which a fresh copy of the function fails in just that way."""

    def repeats(failure: Trial, earlier: Sequence[Arguments]) -> bool:
        fresh = parcel.open()
        for case in earlier:
            run_guarded(fresh, case, attempt.exercise.tidy)
        work = min(2 * failure.outcome.work + 10_000, 400_000)
        again = attempt.judge.attempt(fresh, failure.case, work)
        return again.outcome.is_like(failure.outcome)

    if attempt.shown.outcome.stopped or repeats(attempt.shown, []):
        return attempt.shown, []
    first = attempt.failures[0]
    passed = [trial.case for trial in attempt.trials[: attempt.trials.index(first)]]
    singly = [[case] for case in passed[-MOST_TRIED_ALONE:]]
    for earlier in [[], *singly]:
        if repeats(first, earlier):
            return first, earlier
    return first, passed


def changed_argument(function: Function, trial: Trial, names: Sequence[str]) -> Finding:
    """`names` are the exercise's own for the arguments."""
    index = trial.outcome.changed_argument
    assert index is not None
    spotter = _ChangeSpotter(trial.case[index])

    def watched(*arguments: Value) -> Value:
        spotter.argument = arguments[index]
        return function(*arguments)

    run_guarded(watched, trial.case, tracing=Tracing(spotter.on_event))
    moment = spotter.moment
    who = f"Line {moment.place.line}" if moment else "It"
    given = trial.case[index]
    question = "Could the function keep its marks in a container of its own, or work on a copy?"
    if isinstance(given, dict) and any(isinstance(value, list) for value in given.values()):
        question += " A copy made with `.copy()` or `dict()` still shares the lists inside it."
    return Finding(
        f"{who} changes the `{names[index]}` that it was given, so whoever uses that "
        f"{type(given).__name__} next gets another puzzle than the one that they passed in.",
        question,
        mistake="changes_argument",
        places=(moment.place,) if moment else (),
        moment=moment,
    )


class _ChangeSpotter:
    """Notes the line after which an argument is first no longer as it was."""

    def __init__(self, original: Value) -> None:
        self.argument = original
        self.moment: Moment | None = None
        self._original = original
        self._lines_run: list[Place] = []

    def on_event(self, frame: FrameType, event: str, result: Value) -> None:
        if self.moment:
            return
        if self._lines_run and not equal(self.argument, self._original):
            last = self._lines_run[-1]
            self.moment = Moment(last, self._lines_run.count(last))
        elif event == "line" and is_learners(frame.f_code.co_filename):
            self._lines_run.append(Place.of(frame))


def _lasting_containers(function: Function) -> dict[str, Value]:
    """The containers that outlive a call: globals, and default arguments."""
    values = globals_used(function)
    for own in filter(None, map(unwrapped, [function, *helpers_of(function).values()])):
        for parameter in signature(own).parameters.values():
            if parameter.default is not parameter.empty:
                values[parameter.name] = parameter.default
    return {name: value for name, value in values.items() if isinstance(value, CONTAINERS)}


def _uses_of(name: str, function: Function) -> list[Place]:
    places = []
    for definition in definitions_of(function):
        for node in ast.walk(definition.tree):
            match node:
                case ast.Name(used) | ast.arg(used) if used == name:
                    places.append(definition.place(node.lineno))
    return sorted(places, key=lambda place: (place.file != places[0].file, place.line))
