"""Prove where a fault lies, by finding one or two small changes that make the cases pass."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from bfskit.checker.exercise import Exercise, Function
from bfskit.checker.explaining.edits import WILD
from bfskit.checker.explaining.workshop import Edit, Workshop
from bfskit.checker.running.outcome import Trial, same
from bfskit.checker.running.trials import CALL_WORK, attempt

REPAIR_WORK = 2_400_000  # for a first change; a second gets half as much more
NUMPY_COST = 4  # a line of array code takes several times as long as another
MOST_NODES = 3000


@dataclass(frozen=True)
class Repair:
    edits: Sequence[Edit]
    mended: Function
    still_failing: Sequence[Trial]


def repair(
    exercise: Exercise, function: Function, trials: Sequence[Trial], sound: Collection[str]
) -> Repair | None:
    """Changes that mend every case, or else one that mends most and spoils none."""
    workshop = Workshop(function, sound)
    if not 0 < len(workshop.nodes) <= MOST_NODES:
        return None
    search = _Search(exercise, workshop, trials)
    if not search.is_faithful():
        return None
    partial = []
    for found in search.improvements(search.failures):
        if not found.still_failing:
            return found
        partial.append(found)
    search.work_left = max(search.work_left, 0) + search.budget // 2
    for first in partial[:-3:-1]:
        with workshop.keeping(first.edits[0]):
            for second in search.improvements(first.still_failing, whole=True):
                return Repair([*first.edits, *second.edits], second.mended, [])
    telling = [
        found
        for found in partial
        if found.edits[0].rank < WILD and len(found.still_failing) <= len(search.failures) / 2
    ]
    return telling[-1] if telling else None


class _Search:
    """Tries the edits in turn, within a budget of work."""

    def __init__(self, exercise: Exercise, workshop: Workshop, trials: Sequence[Trial]) -> None:
        self.exercise, self.workshop = exercise, workshop
        # A case that was never tried has still to be passed.
        untried = [attempt(exercise, repr, case) for case in exercise.cases[len(trials) :]]
        self.trials = [*trials, *untried]
        self.failures = [trial for trial in trials if not trial.passed] + untried
        works = sorted(trial.outcome.work * trial.outcome.finished for trial in trials)
        self.usual_work = works[len(works) // 4]
        # A function that was slow to check leaves less time for this.
        spent = sum(trial.outcome.work for trial in trials)
        self.budget = self.work_left = max(REPAIR_WORK - spent // 2, REPAIR_WORK // 4)
        uses_numpy = any(vars(node).get("id") in ("np", "numpy") for node in workshop.nodes)
        self.cost = NUMPY_COST if uses_numpy else 1

    def is_faithful(self) -> bool:
        """Whether the source, run afresh, fails as the function did."""
        trial, copy = self.failures[0], self.workshop.build()
        work = min(2 * trial.outcome.work + 1000, 20_000 if trial.outcome.stopped else 500_000)
        again = copy and attempt(self.exercise, copy, trial.case, work)
        return bool(again and same(again.outcome, trial.outcome))

    def improvements(self, failures: Sequence[Trial], *, whole: bool = False) -> Iterator[Repair]:
        """Edits that spoil nothing, each mending more than the last (or all, if `whole`)."""
        failing = set(map(id, failures))
        passing = [trial for trial in self.trials if id(trial) not in failing]
        touchy = passing[len(passing) // 16 :: len(passing) // 8 + 1]
        # With two faults, the first failure may need both mended, and a later one only one.
        later = [trial for trial in failures[1 : len(failures) // 3] if trial.expected is not None]
        probes = [failures[0], *([] if whole else later[-1:])]
        most_left = 0 if whole else len(failures) - 1
        for edit in self.workshop.edits():
            if self.work_left < 0:
                return
            self.work_left -= CALL_WORK  # compiling takes about as long
            mended = self.workshop.build(edit)
            if not mended or not any(self._passes(mended, trial, 1) for trial in probes):
                continue
            if self._failures(mended, touchy, 0):
                continue
            if len(left := self._failures(mended, failures, most_left)) > most_left:
                continue
            if spoiled := self._failures(mended, passing, 0):
                touchy[:0] = spoiled
                continue
            most_left = len(left) - 1
            yield Repair([edit], mended, left)

    def _failures(self, function: Function, trials: Sequence[Trial], most: int) -> list[Trial]:
        """The trials that it fails, as far as one more than `most`."""
        failed: list[Trial] = []
        for trial in trials:
            if len(failed) <= most and not self._passes(function, trial, 5):
                failed.append(trial)
        return failed

    def _passes(self, function: Function, trial: Trial, patience: int) -> bool:
        if self.work_left < -REPAIR_WORK / 4:  # a promising change may overdraw a little
            return False
        own = trial.outcome.work if trial.outcome.finished else self.usual_work
        work = patience * (1000 + 5 * trial.right.work) + 3 * own
        again = attempt(self.exercise, function, trial.case, work)
        self.work_left -= self.cost * again.outcome.work + CALL_WORK
        if again.outcome.is_dear:
            self.work_left = -REPAIR_WORK
        return again.passed
