"""Prove where a fault lies, by finding one or two small changes that make the cases pass."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from bfskit.checker.observing.probes import Probed
from bfskit.checker.outcome import Arguments, Function, Outcome, Place, Trial, same
from bfskit.checker.repairing.edits import CHANGES
from bfskit.checker.repairing.workshop import Edit, Workshop
from bfskit.checker.running.judge import Attempt, Judge

REPAIR_WORK = 2_400_000  # for a first change; a second gets half as much more
FRESH_CASES = 30
NODE_WORK, CALL_WORK = 3, 100  # what compiling a node and making a call cost, in lines


@dataclass(frozen=True)
class Repair:
    edits: Sequence[Edit]  # the first mends the case shown, if one alone does
    still_failing: Sequence[Trial]

    @property
    def places(self) -> list[Place]:
        return [place for edit in self.edits for place in edit.places]


def repair(attempt: Attempt) -> Repair | None:
    """Changes that mend every case, or else one that mends the case shown and many others."""
    search, shown = _Search(attempt), attempt.shown
    copy = search.workshop.build()
    # The source, run afresh, has to fail as the function did.
    if any(t.outcome.is_dear for t in attempt.trials) or not copy:
        return None
    if not shown.outcome.stopped and not same(attempt.again(copy).outcome, shown.outcome):
        return None
    failures, partial = [trial for trial in search.trials if not trial.passed], []
    for found in search.improvements(failures, len(failures) - 1):
        if not found.still_failing:
            return found
        partial.append(found)
    search.work_left = max(search.work_left, 0) + REPAIR_WORK // 2
    for first in partial[:-3:-1]:
        with search.workshop.keeping(first.edits[0]):
            mended = search.workshop.build()  # it may only have run out of work the first time
            if mended and not search.failures(mended, first.still_failing, 0, patience=50):
                return Repair(first.edits, [])
            for second in search.improvements(first.still_failing, 0):
                is_apart = first.places != second.places  # on one line, the first is the main one
                way = -1 if is_apart and first.still_failing[0] is shown else 1
                return Repair([*first.edits, *second.edits][::way], [])
    for found in reversed(partial):
        is_telling = CHANGES[found.edits[0].change.key].get("is_telling")
        is_enough = len(found.still_failing) <= 0.75 * len(failures)
        if is_telling and is_enough and found.still_failing[0] is not shown:
            return found
    return None


def _untried(judge: Judge, case: Arguments) -> Trial:
    return Trial(case, judge.right(case), Outcome(stopped=True), False)


class _Search:
    """Tries the edits in turn, within a budget of work."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.judge, trials = attempt, attempt.judge, attempt.trials
        self.workshop = Workshop(attempt.function, attempt.sound)
        untried = [_untried(self.judge, case) for case in attempt.cases[len(trials) :]]
        self.trials = [attempt.shown, *trials, *untried]
        works = sorted(trial.outcome.work * trial.outcome.finished for trial in trials)
        spent = sum(trial.outcome.work for trial in trials)  # a slow check leaves less time
        self.usual_work = works[len(works) // 4]
        self.work_left = max(REPAIR_WORK - spent // 2, REPAIR_WORK // 3)

    def improvements(self, failures: Sequence[Trial], most_left: int) -> Iterator[Repair]:
        """Edits that spoil nothing, each leaving fewer cases failing than the last."""
        failing = set(map(id, failures))
        passing = [trial for trial in self.trials if id(trial) not in failing]
        touchy = passing[len(passing) // 16 :: len(passing) // 8 + 1]
        # With two faults, the first failure may need both mended, and a later one only one.
        later = failures[1 : len(failures) // 3] if most_left else []
        probes = [failures[0], *[t for t in later if t.expected and not t.outcome.stopped][-1:]]
        for edit in self.workshop.edits():
            self.work_left -= NODE_WORK * edit.definition.size
            if self.work_left < 0:
                return
            mended = self.workshop.build(edit)
            if not mended or not any(self._passes(mended, trial, 1) for trial in probes):
                continue
            if self.failures(mended, touchy, 0):
                continue
            if len(left := self.failures(mended, failures, most_left)) > most_left:
                continue
            if spoiled := self.failures(mended, passing, 0):
                touchy[:0] = spoiled
            elif self._is_honest(edit) and (left or not self.failures(mended, self._fresh, 0, 50)):
                most_left = len(left) - 1
                yield Repair([edit], left)

    @cached_property
    def _fresh(self) -> list[Trial]:
        """A change may pass the known cases by luck, all the more if few show the fault."""
        deal, random = self.judge.exercise.random_case, Random(0)
        count = FRESH_CASES + 10 * FRESH_CASES // sum(not trial.passed for trial in self.trials)
        return [_untried(self.judge, deal(random)) for _ in range(count)] if deal else []

    def _is_honest(self, edit: Edit) -> bool:
        """A change that leaves a test with one way to go has switched it off, not mended it."""
        lines = {n for place in edit.places for n in range(place.line - 1, place.line + 3)}

        def constant_tests() -> int:
            probed = Probed(self.workshop.function, self.workshop.definitions)
            truths = probed.truths(self.attempt.sample)
            return sum(len(truths[site]) == 1 for site in truths if site.place.line in lines)

        before = constant_tests()
        with edit.applied():
            return constant_tests() <= before

    def failures(
        self, function: Function, trials: Sequence[Trial], most: int, patience: int = 5
    ) -> list[Trial]:
        """The trials that it fails, as far as one more than `most`."""
        failed: list[Trial] = []
        for trial in trials:
            if len(failed) <= most and not self._passes(function, trial, patience):
                failed.append(trial)
        return failed

    def _passes(self, function: Function, trial: Trial, patience: int) -> bool:
        if self.work_left < -REPAIR_WORK / 3:  # a promising change may overdraw a little
            return False
        own = trial.outcome.work if trial.outcome.finished else self.usual_work
        work = patience * (500 + 3 * self.judge.work(trial.case)) + 3 * own
        again = self.judge.attempt(function, trial.case, work)
        self.work_left -= REPAIR_WORK * again.outcome.is_dear + again.outcome.work + CALL_WORK
        return again.passed
