"""Run a function on an exercise's cases, and judge its answers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from bfskit.checker.exercise import Exercise
from bfskit.checker.outcome import Arguments, Function, Outcome, Trial, equal, plain, written
from bfskit.checker.running.guard import MAX_WORK, run_guarded, tidied

EVIDENCE_WORK = 800_000  # for the cases after a first failure
REFERENCE_WORK = 100_000_000


class Judge:
    """Remembers what the reference did on each case."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self._known: dict[int, tuple[Arguments, Outcome]] = {}

    def right(self, case: Arguments) -> Outcome:
        """Raises ValueError if the reference cannot take the case."""
        if id(case) not in self._known:
            exercise = self.exercise
            right = run_guarded(exercise.reference, case, exercise.tidy, work=None)
            where = f"the reference of {exercise.name}"
            if not right.finished:
                raise ValueError(f"{where} fails on {written(case)}: {right.explanation}")
            if right.misshapen or (exercise.accepts and not self._accepts(right.value, case)):
                judge = "tidy" if right.misshapen else "accepts"
                raise ValueError(f"`{judge}` refuses the answer of {where} to {written(case)}")
            self._known[id(case)] = case, right
        return self._known[id(case)][1]

    def work(self, case: Arguments) -> int:
        """The reference's. Counting it is slow, so that waits until it is needed."""
        right = self.right(case)
        if not right.work:
            right.work = run_guarded(self.exercise.reference, case, work=REFERENCE_WORK).work
        return right.work

    def is_right(self, value: object, case: Arguments) -> bool:
        if self.exercise.accepts:
            return self._accepts(value, case)
        with suppress(Exception):
            return equal(plain(tidied(value, self.exercise.tidy)), self.right(case).answer)
        return False

    def attempt(self, function: Function, case: Arguments, work: int = MAX_WORK) -> Trial:
        right = self.right(case)
        outcome = run_guarded(function, case, self.exercise.tidy, work)
        is_answer = outcome.finished and not outcome.misshapen
        return Trial(case, right, outcome, is_answer and self.is_right(outcome.value, case))

    def run(self, function: Function, cases: Sequence[Arguments]) -> list[Trial]:
        """Every case, unless the function has failed and is too slow to go on with."""
        trials: list[Trial] = []
        left, longest, has_failed, was_stopped = EVIDENCE_WORK, 0, False, False
        for case in cases:
            # One long wait is enough. After it, a function only has to show its habits.
            work = 5000 + 10 * self.work(case) + 3 * longest if was_stopped else MAX_WORK
            trial = self.attempt(function, case, min(work, left + 5000) if has_failed else work)
            if trial.outcome.stopped and not has_failed and 10 * self.work(case) > MAX_WORK:
                trial = self.attempt(function, case, 10 * self.work(case))  # a slow reference
            left -= trial.outcome.work * has_failed
            if left < 0:
                break
            trials.append(trial)
            longest = longest if trial.outcome.stopped else max(longest, trial.outcome.work)
            has_failed |= not trial.passed
            was_stopped |= trial.outcome.stopped
            if trial.outcome.is_dear:
                break
        return trials

    def _accepts(self, value: object, case: Arguments) -> bool:
        with suppress(Exception):  # an answer of the wrong shape is a wrong answer
            assert self.exercise.accepts
            return bool(self.exercise.accepts(tidied(value, self.exercise.tidy), *case))
        return False


@dataclass(frozen=True)
class Attempt:
    """A function that has failed. `trials` may stop short of `cases`."""

    judge: Judge
    function: Function
    cases: Sequence[Arguments]
    trials: Sequence[Trial]
    shown: Trial  # the failure to explain
    sound: frozenset[str] = frozenset()  # its helpers that pass a check of their own

    @property
    def exercise(self) -> Exercise:
        return self.judge.exercise

    @property
    def sample(self) -> list[Trial]:
        """Small cases and middling ones, among them some that fail."""
        trials, failures = self.trials, [trial for trial in self.trials if not trial.passed]
        return [self.shown, *failures[:4], *trials[:8], *trials[8 :: len(trials) // 12 + 1]]

    def again(self, function: Function | None = None) -> Trial:
        work = min(2 * self.shown.outcome.work + 10_000, 200_000)
        return self.judge.attempt(function or self.function, self.shown.case, work)
