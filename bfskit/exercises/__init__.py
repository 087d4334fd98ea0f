"""The lessons' exercises, and what a learner calls on an answer to one."""

from bfskit.checker.borrowing import footprint_of
from bfskit.checker.errors import CheckerError
from bfskit.checker.exercise import Exercise, Mistake, ReferenceFootprint
from bfskit.checker.finding import Finding
from bfskit.checker.marking import Shares
from bfskit.checker.report import Report
from bfskit.exercises.bug_hunt import bug_hunt
from bfskit.exercises.checking import check, step_into, unseen_cases
from bfskit.exercises.hints import hint, withhold_solutions
from bfskit.exercises.own_input import try_on
from bfskit.exercises.replay import watch

__all__ = [
    "CheckerError",
    "Exercise",
    "Finding",
    "Mistake",
    "ReferenceFootprint",
    "Report",
    "Shares",
    "bug_hunt",
    "check",
    "footprint_of",
    "hint",
    "step_into",
    "try_on",
    "unseen_cases",
    "watch",
    "withhold_solutions",
]
