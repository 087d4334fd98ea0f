"""Try the learner's helpers that are exercises of their own, such as `neighbors`."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager

from bfskit.checker.exercise import takes
from bfskit.checker.outcome import Function, Trial
from bfskit.checker.running.guard import replaced
from bfskit.checker.running.judge import Attempt, Judge
from bfskit.checker.source import helpers_of
from bfskit.checker.values import Value

JudgeFinder = Callable[[str], Judge | None]  # for the name of an exercise that may be a helper

HELPER_WORK = 100_000


class Helpers:
    def __init__(self, function: Function, find_judge: JudgeFinder) -> None:
        self.namespace: dict[str, Value] = getattr(function, "__globals__", {})
        self.judges: dict[str, Judge] = {}
        self.lent: list[str] = []  # those for which the kit's own do better
        self._function = function
        self.flaws: dict[str, Trial] = {}  # a trial that fails, or passes with a caution
        for name in helpers_of(function):
            judge = find_judge(name)
            if judge and takes(self.namespace[name], judge.exercise.cases[0]):
                self.judges[name] = judge
                flaw = self._first_flaw(name)
                if flaw:
                    self.flaws[name] = flaw

    @property
    def sound(self) -> frozenset[str]:
        return frozenset(self.judges.keys() - self.flaws.keys())

    def replaced_by_kits(self, names: Iterable[str]) -> AbstractContextManager[None]:
        references = {name: self.judges[name].exercise.reference for name in names}
        return replaced(self.namespace, references)

    def lend(self, attempt: Attempt) -> Sequence[Trial]:
        """The trials with the kit's helpers in place of the flawed ones, if that helps."""
        if not self.flaws:
            return attempt.trials
        with self.replaced_by_kits(self.flaws):
            helped = attempt.judge.run(self._function, attempt.cases)
        if _count_passed(helped) <= _count_passed(attempt.trials):
            return attempt.trials
        self.lent = list(self.flaws)
        return helped

    def _first_flaw(self, name: str) -> Trial | None:
        judge = self.judges[name]
        for case in judge.exercise.cases:
            trial = judge.attempt(self.namespace[name], case, HELPER_WORK)
            if not trial.passed or judge.exercise.knowledge.caution(trial):
                return trial
        return None


def _count_passed(trials: Sequence[Trial]) -> int:
    return sum(trial.passed for trial in trials)
