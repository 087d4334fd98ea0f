"""Run a function on an exercise's cases, judge its answers, and make a failure small."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from bfskit.checker.exercise import Exercise, Function
from bfskit.checker.running.guard import MAX_WORK, run_guarded
from bfskit.checker.running.outcome import Arguments, Outcome, Trial, equal, written

EVIDENCE_WORK = 800_000  # for the cases after a first failure
SHRINKING_WORK = 500_000
CALL_WORK = 700  # what starting a call costs, in lines
MOST_PART_MARKS = 0.8


def attempt(exercise: Exercise, function: Function, case: Arguments, work: int = MAX_WORK) -> Trial:
    """Run `function` on one case. Raises ValueError if the reference cannot take the case."""
    right = right_outcome(exercise, case)
    outcome = run_guarded(function, case, exercise.tidy, work)
    return Trial(case, right, outcome, _is_right(exercise, outcome, right, case))


def right_outcome(exercise: Exercise, case: Arguments) -> Outcome:
    if id(case) in exercise.answers:
        return exercise.answers[id(case)]
    right = run_guarded(exercise.reference, case, exercise.tidy)
    where = f"the reference of {exercise.name}"
    if not right.finished:
        raise ValueError(f"{where} fails on {written(case)}: {right.explanation}")
    if right.misshapen or (exercise.accepts and not _is_right(exercise, right, right, case)):
        judge = "tidy" if right.misshapen else "accepts"
        raise ValueError(f"`{judge}` refuses the answer of {where} to {written(case)}")
    if any(case is own for own in exercise.cases):
        exercise.answers[id(case)] = right
    return right


def _is_right(exercise: Exercise, outcome: Outcome, right: Outcome, case: Arguments) -> bool:
    if not outcome.finished or outcome.misshapen:
        return False
    if exercise.accepts is None:
        return equal(outcome.answer, right.answer)
    value = outcome.value
    answer = exercise.tidy(value) if exercise.tidy and value is not None else value
    with suppress(Exception):  # an answer of the wrong shape is a wrong answer
        return bool(exercise.accepts(answer, *case))
    return False


def run_cases(exercise: Exercise, function: Function, work: int) -> list[Trial]:
    """Every case, unless the function has failed and is too slow to go on with."""
    trials: list[Trial] = []
    left, longest, has_failed, was_stopped = EVIDENCE_WORK, 0, False, False
    for case in exercise.cases:
        # One long wait is enough. After it, a function only has to show its habits.
        brief = 5000 + 10 * right_outcome(exercise, case).work + 3 * longest
        trial = attempt(exercise, function, case, brief if was_stopped else work)
        trials.append(trial)
        outcome = trial.outcome
        left -= min(outcome.work, brief if outcome.stopped else work) if has_failed else 0
        longest = longest if outcome.stopped else max(longest, outcome.work)
        has_failed, was_stopped = has_failed or not trial.passed, was_stopped or outcome.stopped
        if left < 0 or outcome.is_dear:
            break
    return trials


def shrink(exercise: Exercise, function: Function, failure: Trial) -> Trial:
    """Take pieces off a failing case for as long as it fails in the same way."""
    left = SHRINKING_WORK
    while not failure.outcome.stopped:
        for trial in _simpler_trials(exercise, function, failure):
            left -= trial.outcome.work + trial.right.work + CALL_WORK
            is_alike = not trial.outcome.stopped and trial.outcome.error is failure.outcome.error
            if left < 0:
                return failure
            if is_alike and not trial.passed:
                failure = trial
                break
        else:
            break
    return failure


def _simpler_trials(exercise: Exercise, function: Function, failure: Trial) -> Iterator[Trial]:
    with suppress(Exception):  # a slip in `simplify` costs only the shrinking
        for case in exercise.simplify(*failure.case) if exercise.simplify else ():
            yield attempt(exercise, function, case, 2 * failure.outcome.work + 10_000)


def share_of_marks(exercise: Exercise, trials: Sequence[Trial]) -> float:
    """Part marks for a function that failed. Giving one answer to every case earns none."""
    answers = Counter(written(right_outcome(exercise, case).answer) for case in exercise.cases)
    free = max(answers.values())
    earned = sum(trial.passed for trial in trials) - free
    return MOST_PART_MARKS * earned / (len(exercise.cases) - free) if earned > 0 else 0.0


def call_text(exercise: Exercise, function: Function, case: Arguments) -> str:
    """The call as it can be pasted."""
    name = getattr(function, "__name__", "")
    arguments = ", ".join(written(argument, 5000) for argument in case)
    return f"{name if name.isidentifier() else exercise.name}({arguments})"


def picture(exercise: Exercise, case: Arguments) -> Any:
    """The case's scene, or None."""
    with suppress(Exception):
        return exercise.draw(*case) if exercise.draw else None
    return None
