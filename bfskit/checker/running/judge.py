"""Run a function on an exercise's cases, and judge its answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bfskit.checker.errors import ExerciseError
from bfskit.checker.exercise import Exercise
from bfskit.checker.outcome import Arguments, Function, Outcome, Trial
from bfskit.checker.running.guard import MAX_WORK, run_guarded, run_reference, tidied
from bfskit.checker.values import equal, plain, written

EVIDENCE_WORK = 800_000  # for all the cases after a first failure
LEAST_WORK = 5000
TIMES_THE_REFERENCE = 10
REFERENCE_WORK = 100_000_000


@dataclass(frozen=True)
class _Known:
    case: Arguments  # kept, so that no other case can get its id
    right: Outcome


class Judge:
    """Remembers what the reference did on each case."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self._known: dict[int, _Known] = {}

    @cached_property
    def large_cases(self) -> Sequence[Arguments]:
        make = self.exercise.knowledge.large_cases
        return make() if make else []

    def right(self, case: Arguments) -> Outcome:
        """Raises ExerciseError if the reference cannot take the case."""
        if id(case) not in self._known:
            self._known[id(case)] = _Known(case, self._ask_reference(case))
        return self._known[id(case)].right

    def work(self, case: Arguments) -> int:
        """The reference's. Counting it is slow, so that waits until it is needed."""
        if self.exercise.footprint:
            return self.exercise.footprint.work
        right = self.right(case)
        if not right.work:
            right.work = run_reference(self.exercise.reference, case, work=REFERENCE_WORK).work
        return right.work

    def is_right(self, value: object, case: Arguments) -> bool:
        exercise = self.exercise
        expected = None if exercise.accepts else self.right(case).answer
        try:
            answer = tidied(value, exercise.tidy)
            if exercise.accepts:
                return bool(exercise.accepts(answer, *case))
            return equal(plain(answer), expected)
        except Exception:  # noqa: BLE001 (an answer of the wrong shape is a wrong answer)
            return False

    def attempt(self, function: Function, case: Arguments, work: int = MAX_WORK) -> Trial:
        right = self.right(case)
        outcome = run_guarded(function, case, self.exercise.tidy, work)
        is_answer = outcome.finished and not outcome.misshapen
        return Trial(case, right, outcome, is_answer and self.is_right(outcome.value, case))

    def run(self, function: Function, cases: Sequence[Arguments]) -> list[Trial]:
        """Every case, unless the function has failed and is too slow to go on with."""
        trials = []
        for case in cases:
            trials.append(self._patient_attempt(function, case))
            if not trials[-1].passed:
                self._gather_evidence(function, cases[len(trials) :], trials)
                break
        return trials

    def _patient_attempt(self, function: Function, case: Arguments) -> Trial:
        """A slow reference allows a slow answer."""
        trial = self.attempt(function, case)
        if trial.outcome.stopped and TIMES_THE_REFERENCE * self.work(case) > MAX_WORK:
            return self.attempt(function, case, TIMES_THE_REFERENCE * self.work(case))
        return trial

    def _gather_evidence(
        self, function: Function, cases: Sequence[Arguments], trials: list[Trial]
    ) -> None:
        """Add to the trials of a function that has failed, for as long as the work lasts."""
        work_left = EVIDENCE_WORK
        for case in cases:
            if trials[-1].outcome.is_dear:
                return
            work = min(self._allowance(case, trials), work_left + LEAST_WORK)
            trial = self.attempt(function, case, work)
            work_left -= trial.outcome.work
            if work_left < 0:
                return
            trials.append(trial)

    def _allowance(self, case: Arguments, trials: Sequence[Trial]) -> int:
        """One long wait is enough. After it, a function only has to show its habits."""
        unstopped = [trial.outcome.work for trial in trials if not trial.outcome.stopped]
        if len(unstopped) == len(trials):
            return MAX_WORK
        return LEAST_WORK + TIMES_THE_REFERENCE * self.work(case) + 3 * max(unstopped, default=0)

    def _ask_reference(self, case: Arguments) -> Outcome:
        exercise = self.exercise
        right = run_reference(exercise.reference, case, exercise.tidy)
        whose = f"the reference of {exercise.name}"
        if not right.finished:
            raise ExerciseError(f"{whose} fails on {written(case)}: {right.explanation}")
        if right.misshapen:
            raise ExerciseError(f"`tidy` refuses the answer of {whose} to {written(case)}")
        if exercise.accepts and not self.is_right(right.value, case):
            raise ExerciseError(f"`accepts` refuses the answer of {whose} to {written(case)}")
        return right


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
    def failures(self) -> list[Trial]:
        return [trial for trial in self.trials if not trial.passed]

    @property
    def sample(self) -> list[Trial]:
        """Small cases and middling ones, among them some that fail."""
        stride = len(self.trials) // 12 + 1
        return [self.shown, *self.failures[:4], *self.trials[:8], *self.trials[8::stride]]

    def again(self, function: Function) -> Trial:
        """Run a function, which may be a changed copy, on the case that is shown."""
        work = min(2 * self.shown.outcome.work + 10_000, 200_000)
        return self.judge.attempt(function, self.shown.case, work)
