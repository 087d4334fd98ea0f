"""Look for one or two small changes that make the cases pass."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from bfskit.checker.observing.probes import ways_of_tests
from bfskit.checker.outcome import Arguments, Function, Outcome, Place, Trial
from bfskit.checker.repairing.edits import Edit
from bfskit.checker.repairing.workshop import Workshop
from bfskit.checker.running.judge import Attempt

REPAIR_WORK = 2_400_000  # for a first change; a second gets half as much more
SIDE_WORK = 500_000  # for a search among a few chosen edits
NODE_WORK = 3  # what compiling a node costs, in lines
CALL_WORK = 100  # and what making a call costs
FRESH_CASES = 30
# How much work a changed copy may do, in multiples of what the reference does.
HASTY, PATIENT, VERY_PATIENT = 1, 5, 50


@dataclass(frozen=True)
class Repair:
    edits: Sequence[Edit]  # the first mends the case shown, if one alone does
    function: Function  # with the edits made
    still_failing: Sequence[Trial] = ()

    @property
    def places(self) -> list[Place]:
        return list(dict.fromkeys(place for edit in self.edits for place in edit.places))


def repair(attempt: Attempt) -> Repair | None:
    """Changes that mend every case, or else one that mends the case shown and many others."""
    search = _Search(attempt)
    if not search.is_possible():
        return None
    failures = search.failures
    partial: list[Repair] = []
    for mend in search.improvements(search.workshop.edits(), failures, len(failures) - 1):
        if not mend.still_failing:
            return mend
        partial.insert(0, mend)  # each is better than the last
    search.work_left = max(search.work_left, 0) + REPAIR_WORK // 2
    for first in partial[:2]:
        whole = search.completion_of(first)
        if whole:
            return whole
    for mend in partial:
        mends_many = len(mend.still_failing) <= 0.75 * len(failures)
        mends_shown = mend.still_failing[0] is not attempt.shown
        if mends_many and mends_shown and mend.edits[0].change.slip.is_telling:
            return mend
    return None


def repair_among(attempt: Attempt, choose: Callable[[Workshop], list[Edit]]) -> Repair | None:
    """One of the chosen edits that mends every case."""
    search = _Search(attempt)
    if not search.is_possible():
        return None
    search.work_left = SIDE_WORK + 3 * sum(trial.outcome.work for trial in attempt.failures[:3])
    return next(search.improvements(choose(search.workshop), search.failures, 0), None)


class _Search:
    """Tries edits in turn, within a budget of work."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._judge = attempt.judge
        self.workshop = Workshop(attempt.function, attempt.sound)
        untried = [self._untried(case) for case in attempt.cases[len(attempt.trials) :]]
        self._trials = [attempt.shown, *attempt.trials, *untried]
        self.failures = [trial for trial in self._trials if not trial.passed]
        outcomes = [trial.outcome for trial in attempt.trials]
        works = sorted(outcome.work if outcome.finished else 0 for outcome in outcomes)
        self._usual_work = works[len(works) // 4]
        spent = sum(outcome.work for outcome in outcomes)  # a slow check leaves less time
        self.work_left = max(REPAIR_WORK - spent // 2, REPAIR_WORK // 3)

    def is_possible(self) -> bool:
        """The source, run afresh, has to fail as the function did."""
        if any(trial.outcome.is_dear for trial in self._attempt.trials):
            return False
        copy = self.workshop.build()
        if copy is None:
            return False
        shown = self._attempt.shown.outcome
        return shown.stopped or self._attempt.again(copy).outcome.is_like(shown)

    def improvements(
        self, edits: Sequence[Edit], failures: Sequence[Trial], most_left: int
    ) -> Iterator[Repair]:
        """Edits that spoil nothing, each leaving fewer cases failing than the last."""
        passing = [trial for trial in self._trials if trial not in failures]
        # Most edits spoil something, so a few cases that have caught others are tried first.
        touchy = passing[len(passing) // 16 :: len(passing) // 8 + 1]
        first_tests = _first_tests(failures) if most_left else failures[:1]
        for edit in edits:
            self.work_left -= NODE_WORK * edit.definition.size
            if self.work_left < 0:
                return
            mended = self.workshop.build(edit)
            if not mended or not any(self._passes(mended, trial, HASTY) for trial in first_tests):
                continue
            if self._failed(mended, touchy):
                continue
            left = self._failed(mended, failures, most=most_left)
            if len(left) > most_left:
                continue
            spoiled = self._failed(mended, passing)
            if spoiled:
                touchy = spoiled + touchy
            elif self._is_honest(edit) and (left or self._passes_fresh_cases(mended)):
                most_left = len(left) - 1
                yield Repair([edit], mended, left)

    def completion_of(self, first: Repair) -> Repair | None:
        """The whole repair that begins with one that mends only some of the cases."""
        (edit,) = first.edits
        with self.workshop.keeping(edit):
            # It may only have run out of work the first time.
            if not self._failed(first.function, first.still_failing, patience=VERY_PATIENT):
                return Repair([edit], first.function)
            second = next(self.improvements(self.workshop.edits(), first.still_failing, 0), None)
        if second is None:
            return None
        edits = [edit, *second.edits]
        is_apart = first.places != second.places  # on one line, the first is the main one
        if is_apart and first.still_failing[0] is self._attempt.shown:
            edits.reverse()
        return Repair(edits, second.function)

    def _untried(self, case: Arguments) -> Trial:
        return Trial(case, self._judge.right(case), Outcome(stopped=True), passed=False)

    @cached_property
    def _fresh_trials(self) -> list[Trial]:
        deal = self._judge.exercise.random_case
        if deal is None:
            return []
        random = Random(0)
        count = FRESH_CASES + 10 * FRESH_CASES // len(self.failures)
        return [self._untried(deal(random)) for _ in range(count)]

    def _passes_fresh_cases(self, function: Function) -> bool:
        """A change may pass the known cases by luck, all the more if few show the fault."""
        return not self._failed(function, self._fresh_trials, patience=VERY_PATIENT)

    def _is_honest(self, edit: Edit) -> bool:
        """A change that leaves a test with one way to go has switched it off, not mended it."""
        nearby = {line + offset for line in edit.first_lines for offset in (-1, 0, 1, 2)}
        before = self._count_one_way_tests(nearby)
        with edit.applied():
            return self._count_one_way_tests(nearby) <= before

    def _count_one_way_tests(self, lines: set[int]) -> int:
        cases = [trial.case for trial in self._attempt.sample]
        ways = ways_of_tests(self.workshop.function, self.workshop.definitions, cases)
        return sum(len(ways[test]) == 1 for test in ways if test.place.line in lines)

    def _failed(
        self, function: Function, trials: Sequence[Trial], most: int = 0, patience: int = PATIENT
    ) -> list[Trial]:
        """The trials that it fails, as far as one more than `most`."""
        failed = []
        for trial in trials:
            if not self._passes(function, trial, patience):
                failed.append(trial)
            if len(failed) > most:
                break
        return failed

    def _passes(self, function: Function, trial: Trial, patience: int) -> bool:
        if self.work_left < -REPAIR_WORK / 3:  # a promising change may overdraw a little
            return False
        own_work = trial.outcome.work if trial.outcome.finished else self._usual_work
        allowance = patience * (500 + 3 * self._judge.work(trial.case)) + 3 * own_work
        again = self._judge.attempt(function, trial.case, allowance)
        self.work_left -= again.outcome.work + CALL_WORK
        if again.outcome.is_dear:
            self.work_left -= REPAIR_WORK
        return again.passed


def _first_tests(failures: Sequence[Trial]) -> list[Trial]:
    """With two faults, the first failure may need both mended, and a later one only one."""
    later = failures[1 : len(failures) // 3]
    with_answers = [trial for trial in later if trial.expected and not trial.outcome.stopped]
    return [failures[0], *with_answers[-1:]]
