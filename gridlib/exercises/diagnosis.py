"""Name a mistake from behavior alone.

A mistake is named only when one of its attempts does what the learner's function did on every
case, right answers included, and no other mistake does so too.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gridlib.exercises.exercise import Arguments, Exercise, Function, Mistake
from gridlib.exercises.guard import Outcome, run_guarded

ATTEMPT_LINES = 500_000


@dataclass(frozen=True)
class Stops:
    """What an attempt returns to say "I would be stopped here", without spending the time."""

    runaway: bool = False  # and my queue would be huge


@dataclass(frozen=True)
class Slowly:
    """What an attempt returns to say "I would be stopped, or else give this answer"."""

    value: Any


@dataclass(frozen=True)
class Trial:
    case: Arguments
    expected: Any
    outcome: Outcome

    @property
    def passed(self) -> bool:
        return same(Outcome(self.expected), self.outcome)


def same(first: Outcome, second: Outcome) -> bool:
    if (first.stopped, first.error) != (second.stopped, second.error):
        return False
    if isinstance(first.value, bool) != isinstance(second.value, bool):  # False is not 0 steps
        return False
    try:
        return bool(first.value == second.value)
    except Exception:  # an answer can be any object, with any idea of ==
        return False


def diagnose(exercise: Exercise, trials: Sequence[Trial]) -> Mistake | None:
    # Failed cases first: they rule most attempts out at once.
    trials = sorted(trials, key=lambda trial: trial.passed)

    def fits(attempt: Function) -> bool:
        return all(
            _agrees(run_guarded(attempt, trial.case, exercise.tidy, ATTEMPT_LINES), trial.outcome)
            for trial in trials
        )

    fitting = [mistake for mistake in exercise.mistakes if any(map(fits, mistake.attempts))]
    return fitting[0] if len(fitting) == 1 else None


def _agrees(predicted: Outcome, seen: Outcome) -> bool:
    if isinstance(predicted.value, Stops):
        return seen.stopped and (seen.runaway or not predicted.value.runaway)
    if isinstance(predicted.value, Slowly):
        return seen.stopped or same(Outcome(predicted.value.value), seen)
    return same(predicted, seen)
