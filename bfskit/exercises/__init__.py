"""The lessons' exercises, and what a learner calls on an answer to one."""

from bfskit.checker.errors import CheckerError
from bfskit.checker.exercise import Exercise, Mistake
from bfskit.checker.finding import Finding
from bfskit.checker.marking import Shares
from bfskit.checker.showing.report import Report
from bfskit.exercises.bug_hunt import bug_hunt
from bfskit.exercises.checking import check, step_into
from bfskit.exercises.hints import hint, withhold_solutions
from bfskit.exercises.own_input import try_on
from bfskit.exercises.replay import watch

__all__ = [
    "CheckerError",
    "Exercise",
    "Finding",
    "Mistake",
    "Report",
    "Shares",
    "bug_hunt",
    "check",
    "hint",
    "step_into",
    "try_on",
    "watch",
    "withhold_solutions",
]
