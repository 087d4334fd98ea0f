"""Take pieces off a failing case for as long as it fails in the same way."""

import pickle
from collections.abc import Iterator
from contextlib import suppress

from bfskit.checker.outcome import Function, Trial
from bfskit.checker.running.judge import Judge

SHRINKING_WORK = 400_000
CALL_WORK = 500  # what setting up a call costs, in lines


def shrink(judge: Judge, function: Function, failure: Trial) -> Trial:
    if failure.outcome.stopped:
        return failure
    work_left = SHRINKING_WORK
    candidates = _simpler_trials(judge, function, failure)
    while trial := next(candidates, None):
        work_left -= trial.outcome.work + CALL_WORK
        if work_left < 0 or trial.outcome.is_dear:
            break
        if _fails_alike(trial, failure):
            failure = trial
            candidates = _simpler_trials(judge, function, failure)
    return failure


def _fails_alike(trial: Trial, failure: Trial) -> bool:
    if trial.passed or trial.outcome.stopped or trial.outcome.error is not failure.outcome.error:
        return False
    # A case with no answer, or none to speak of, would show a fault less well.
    return bool(trial.expected) or not failure.expected


def _simpler_trials(judge: Judge, function: Function, failure: Trial) -> Iterator[Trial]:
    simplify = judge.exercise.simplify
    if simplify is None:
        return
    with suppress(Exception):  # a slip in a teacher's `simplify` costs only the shrinking
        for case in simplify(*failure.case):
            pickle.dumps(case)  # it has to go back to the notebook
            yield judge.attempt(function, case, 2 * failure.outcome.work + 10_000)
