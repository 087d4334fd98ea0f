"""Run a learner's function, show the smallest case that it gets wrong, and say where it errs.

`running/` calls it, `observing/` reads and traces it, `explaining/` draws conclusions and
`showing/` presents them. The checker guards against accidents. It is not a sandbox.
"""

from bfskit.checker.exercise import Exercise, Mistake
from bfskit.checker.knowledge import Finding
from bfskit.checker.showing.report import Report
from bfskit.exercises.bug_hunt import bug_hunt
from bfskit.exercises.checker import check
from bfskit.exercises.hints import hint, withhold_solutions
from bfskit.exercises.own_input import try_on
from bfskit.exercises.replay import watch

__all__ = [
    "Exercise",
    "Finding",
    "Mistake",
    "Report",
    "bug_hunt",
    "check",
    "hint",
    "try_on",
    "watch",
    "withhold_solutions",
]
