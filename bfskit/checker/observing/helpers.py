"""Try the learner's helpers that are exercises of their own, such as `neighbors`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

from bfskit.checker.exercise import takes
from bfskit.checker.observing.source import helpers_of
from bfskit.checker.outcome import Arguments, Function, Trial
from bfskit.checker.running.guard import replaced, run_guarded
from bfskit.checker.running.judge import Attempt, Judge

HELPER_WORK = 100_000
MOST_CALLS = 300


class Helpers:
    """`flawed` has a trial that shows each flaw: one that fails, or passes with a caution."""

    def __init__(self, function: Function, earlier: Mapping[str, Judge]) -> None:
        self.function, self.judges = function, earlier
        self.namespace: dict[str, Any] = getattr(function, "__globals__", {})
        cases = {n: earlier[n].exercise.cases for n in helpers_of(function) if n in earlier}
        fitting = [name for name in cases if takes(self.namespace[name], cases[name][0])]
        flaws = {name: self._first_flaw(name, cases[name]) for name in fitting}
        self.flawed = {name: flaw for name, flaw in flaws.items() if flaw}
        self.sound = frozenset(flaws.keys() - self.flawed.keys())
        self.lent: list[str] = []  # those for which the kit's own do better

    def kits(self, *names: str) -> Any:
        """A context in which the kit's own stand in for those helpers."""
        references = {name: self.judges[name].exercise.reference for name in names}
        return replaced(self.namespace, **references)

    def lend(self, attempt: Attempt) -> Sequence[Trial]:
        """The trials with the kit's helpers in place of the flawed ones, if that helps."""
        with self.kits(*self.flawed):
            helped = attempt.judge.run(self.function, attempt.cases) if self.flawed else []
        if sum(t.passed for t in helped) > sum(t.passed for t in attempt.trials):
            self.lent = [*self.flawed]
        return helped if self.lent else attempt.trials

    def flaw_on(self, name: str, case: Arguments) -> Trial:
        """The helper's first wrong call while the function works on `case`, or else any flaw."""
        calls, helper = list[Arguments](), self.namespace[name]

        def noting(*arguments: Any, **options: Any) -> Any:
            if len(calls) < MOST_CALLS and not options:
                calls.append(deepcopy(arguments))
            return helper(*arguments, **options)

        with replaced(self.namespace, **{name: noting}):
            run_guarded(self.function, case, work=HELPER_WORK)
        return self._first_flaw(name, calls) or self.flawed[name]

    def _first_flaw(self, name: str, cases: Any) -> Trial | None:
        judge = self.judges[name]
        for case in cases:
            with suppress(ValueError):  # the reference cannot take these arguments either
                trial = judge.attempt(self.namespace[name], case, HELPER_WORK)
                if not trial.passed or judge.exercise.knowledge.caution(trial):
                    return trial
        return None
