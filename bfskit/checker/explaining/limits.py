"""Find a fixed number that is too small for the case shown, such as a limit on steps or sweeps."""

import ast

from bfskit.checker.finding import Finding
from bfskit.checker.outcome import Function, Trial
from bfskit.checker.repairing.edits import Edit, numbers_in
from bfskit.checker.repairing.workshop import Workshop
from bfskit.checker.running.judge import Attempt

FACTORS = (4, 30, 1000)
LIMIT_WORK = 2_000_000
LEAST_WORK = 50_000  # for one call
MOST_CONTROLS = 16


def fixed_limit(attempt: Attempt) -> Finding | None:
    if attempt.shown.outcome.stopped:
        return None
    trier = _Trier(attempt)
    numbers = [number for part in trier.workshop.suspects for number in numbers_in(part)]
    for number in sorted(numbers, key=lambda number: number.value, reverse=True):
        for factor in FACTORS:
            # A number that helps by luck would not help when it is doubled again.
            edits = [number.times(factor), number.times(2 * factor)]
            if all(map(trier.helps, edits)):
                return _finding(edits[0])
    return None


class _Trier:
    def __init__(self, attempt: Attempt) -> None:
        self.workshop = Workshop(attempt.function, attempt.sound)
        self._attempt = attempt
        self._work_left = LIMIT_WORK
        passing = [trial for trial in attempt.trials if trial.passed and trial.expected is not None]
        self._controls = passing[:: len(passing) // MOST_CONTROLS + 1]

    def helps(self, edit: Edit) -> bool:
        """Whether it mends the case shown, and spoils none of a few that passed."""
        changed = self.workshop.build(edit)
        trials = [*self._controls[:2], self._attempt.shown, *self._controls[2:]]
        return changed is not None and all(self._passes(changed, trial) for trial in trials)

    def _passes(self, function: Function, trial: Trial) -> bool:
        if self._work_left < 0:
            return False
        work = LEAST_WORK + FACTORS[1] * trial.outcome.work
        again = self._attempt.judge.attempt(function, trial.case, min(work, LIMIT_WORK // 2))
        self._work_left -= again.outcome.work
        return again.passed


def _finding(edit: Edit) -> Finding:
    number = ast.unparse(edit.nodes[0])
    return Finding(
        f"With {edit.change.code} in place of the {number} on line {edit.places[0].line}, this "
        "case passes, so that number cuts the work short.",
        "Any fixed number is too small for some input. Could the code do without it, and go on "
        "until nothing new is found, or work it out from its arguments?",
        mistake="fixed_limit",
        places=tuple(edit.places),
    )
