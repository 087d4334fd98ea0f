"""Run a learner's function, show the smallest case that it gets wrong, and name the mistake.

The checker guards against accidents such as endless loops. It is not a sandbox.
"""

from gridlib.exercises.checker import check
from gridlib.exercises.exercise import Exercise, Mistake
from gridlib.exercises.hints import hint
from gridlib.exercises.replay import watch
from gridlib.exercises.report import Report

__all__ = ["Exercise", "Mistake", "Report", "check", "hint", "watch"]
