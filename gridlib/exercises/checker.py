"""Run a function on an exercise's cases, and work out what to tell its author."""

import inspect
import time

from gridlib.exercises.catalog import find
from gridlib.exercises.diagnosis import Trial, diagnose, same
from gridlib.exercises.exercise import Arguments, Exercise, Function, Mistake
from gridlib.exercises.guard import MAX_LINES, run_guarded
from gridlib.exercises.report import Report, failure_report

EVIDENCE_SECONDS = 7  # after a first failure, how long to go on looking for its cause
REMEMBERS = Mistake(
    "remembers_between_calls",
    "The same call gave two different answers. Is a set or a list made outside the function, or "
    "as a default argument? Make it afresh inside.",
    attempts=[],
)


def check(name: str | Exercise, function: Function) -> Report:
    """Check `function` against one of the kit's exercises, by name, or against your own."""
    exercise = find(name)
    if not callable(function):
        raise TypeError(f"pass the function itself, without brackets after it, not {function!r}")
    if complaint := _signature_complaint(exercise, function):
        return Report(exercise.name, passed=False, headline=complaint)
    trials = _run_cases(exercise, function)
    failures = [trial for trial in trials if not trial.passed]
    if not failures:
        return Report(exercise.name, passed=True, headline=f"passed all {len(trials)} cases")
    if all(map(_is_blank, trials)):
        return Report(exercise.name, passed=False, headline="not attempted yet", attempted=False)
    mistake = None
    if _remembers(exercise, function, trials):
        mistake = REMEMBERS
    elif len(trials) == len(exercise.cases):
        mistake = diagnose(exercise, trials)
    return failure_report(exercise, function, _shrink(exercise, function, failures[0]), mistake)


def _signature_complaint(exercise: Exercise, function: Function) -> str | None:
    try:
        inspect.signature(function).bind(*exercise.cases[0])
    except TypeError:
        names = ", ".join(inspect.signature(exercise.reference).parameters)
        return f"the function must take the arguments ({names})"
    except ValueError:  # some built-in functions do not tell their arguments
        pass
    return None


def _try(exercise: Exercise, function: Function, case: Arguments, lines: int) -> Trial:
    right = run_guarded(exercise.reference, case, exercise.tidy)
    if right.error or right.stopped:
        raise ValueError(f"the reference of {exercise.name} fails on {case}: {right.explanation}")
    return Trial(case, right.value, run_guarded(function, case, exercise.tidy, lines))


def _run_cases(exercise: Exercise, function: Function) -> list[Trial]:
    trials: list[Trial] = []
    lines, deadline = MAX_LINES, float("inf")
    for case in exercise.cases:
        started = time.monotonic()
        never_finishes = len(trials) >= 3 and all(trial.outcome.stopped for trial in trials)
        if started > deadline or never_finishes:
            break
        trials.append(_try(exercise, function, case, lines))
        if not trials[-1].passed:
            deadline = min(deadline, started + EVIDENCE_SECONDS)
        if trials[-1].outcome.stopped and lines == MAX_LINES:
            # One long wait is enough. From here on a function only has to show its habits.
            lines = min(400_000, max(80_000, 5 * max(t.outcome.lines for t in trials)))
    return trials


def _is_blank(trial: Trial) -> bool:
    """Whether the function raised NotImplementedError, or returned None straight away."""
    outcome = trial.outcome
    does_nothing = not (outcome.error or outcome.stopped) and outcome.value is None
    return outcome.error is NotImplementedError or (does_nothing and 0 < outcome.lines <= 2)


def _remembers(exercise: Exercise, function: Function, trials: list[Trial]) -> bool:
    for trial in [trial for trial in trials if trial.passed and trial.outcome.lines < 50_000][:5]:
        again = run_guarded(function, trial.case, exercise.tidy, 2 * trial.outcome.lines + 10_000)
        if not again.stopped and not same(again, trial.outcome):
            return True
    return False


def _shrink(exercise: Exercise, function: Function, failure: Trial) -> Trial:
    """Take pieces off a failing case for as long as it fails in the same way."""
    deadline = time.monotonic() + 2
    while exercise.simplify and not failure.outcome.stopped:
        for case in exercise.simplify(*failure.case):
            if time.monotonic() > deadline:
                return failure
            trial = _try(exercise, function, case, 2 * failure.outcome.lines + 10_000)
            is_alike = not trial.outcome.stopped and trial.outcome.error is failure.outcome.error
            if is_alike and not trial.passed:
                failure = trial
                break
        else:
            break
    return failure
