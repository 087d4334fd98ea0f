"""Try a reader's counterexample on a function that is known to be wrong."""

import inspect
from dataclasses import dataclass
from html import escape
from typing import Any

from bfskit.checker.exercise import Exercise
from bfskit.checker.outcome import Arguments, Function, written
from bfskit.checker.running.judge import Judge
from bfskit.checker.running.supervisor import run_apart
from bfskit.checker.showing.report import display_verdict
from bfskit.exercises.catalog import find
from bfskit.plots import Scene


@dataclass(frozen=True, repr=False)
class Hunt:
    """What came of one case. As the last line of a cell, it displays itself."""

    fooled: bool
    headline: str
    detail: str
    scene: Any = None

    def __repr__(self) -> str:
        return f"{self.headline} {self.detail}"

    def _ipython_display_(self) -> None:
        sign = "✔" if self.fooled else "○"
        html = f"<b>{sign} {escape(self.headline)}</b> {escape(self.detail)}"
        display_verdict(sign, html, repr(self), self.scene, "Your case.")


def bug_hunt(name: str | Exercise, suspect: Function, /, *arguments: Any, **keywords: Any) -> Hunt:
    """Call `suspect` with these arguments, draw the case, and say whether its answer is wrong."""
    exercise = find(name)
    try:
        case = inspect.signature(exercise.reference).bind(*arguments, **keywords).args
        passed, came_back, expected = run_apart(_attempt, suspect, exercise, case)
        scene = _picture(exercise, case)
    except (TypeError, ValueError) as error:
        return Hunt(False, "That is not a case of this puzzle:", str(error))
    if passed:
        return Hunt(False, "Not fooled.", f"It gives {came_back}, which is right.", scene)
    detail = f"The right answer is {expected}. The suspect gives {came_back}"
    return Hunt(True, "You fooled it.", f"{detail.rstrip('.')}.", scene)


def _attempt(suspect: Function, exercise: Exercise, case: Arguments) -> tuple[bool, str, str]:
    trial = Judge(exercise).attempt(suspect, case)
    return trial.passed, trial.outcome.came_back, written(trial.expected)


def _picture(exercise: Exercise, case: Arguments) -> Any:
    """The case's scene. A case that cannot be drawn breaks the rules, and so proves nothing."""
    scene = exercise.draw(*case) if exercise.draw else None
    if isinstance(scene, Scene):
        for role, cell in [*(("start", each) for each in scene.starts), ("goal", scene.goal)]:
            if cell is not None and not scene.shows(cell):
                raise ValueError(f"the {role} {cell} is off the map")
    return scene
