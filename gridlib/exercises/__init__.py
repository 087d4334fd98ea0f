"""Run a learner's function, show the smallest case that it gets wrong, and say where it errs.

`running/` calls it, `observing/` reads and traces it, `explaining/` draws conclusions and
`showing/` presents them. The checker guards against accidents. It is not a sandbox.
"""

from gridlib.exercises.bug_hunt import bug_hunt
from gridlib.exercises.checker import check
from gridlib.exercises.exercise import Exercise, Mistake
from gridlib.exercises.hints import hint
from gridlib.exercises.knowledge import Finding
from gridlib.exercises.own_input import try_on
from gridlib.exercises.showing.replay import watch
from gridlib.exercises.showing.report import Report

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
]
