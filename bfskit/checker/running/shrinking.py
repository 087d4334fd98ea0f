"""Take pieces off a failing case for as long as it fails in the same way."""

import pickle
from collections.abc import Iterator
from contextlib import suppress

from bfskit.checker.outcome import Function, Trial
from bfskit.checker.running.judge import Judge

SHRINKING_WORK = 400_000
CALL_WORK = 500  # what setting up a call costs, in lines


def shrink(judge: Judge, function: Function, failure: Trial) -> Trial:
    left = SHRINKING_WORK
    while not failure.outcome.stopped:
        for trial in _simpler_trials(judge, function, failure):
            left -= trial.outcome.work + CALL_WORK
            if left < 0 or trial.outcome.is_dear:
                return failure
            is_alike = not trial.outcome.stopped and trial.outcome.error is failure.outcome.error
            # A case with no answer, or none to speak of, would show a fault less well.
            if is_alike and not trial.passed and bool(trial.expected) >= bool(failure.expected):
                failure = trial
                break
        else:
            break
    return failure


def _simpler_trials(judge: Judge, function: Function, failure: Trial) -> Iterator[Trial]:
    simplify = judge.exercise.simplify
    with suppress(Exception):  # a slip in `simplify` costs only the shrinking
        for case in simplify(*failure.case) if simplify else ():
            pickle.dumps(case)  # it has to go back to the notebook
            yield judge.attempt(function, case, 2 * failure.outcome.work + 10_000)
