"""Try a reader's counterexample on a function that is known to be wrong."""

import inspect
from dataclasses import dataclass
from html import escape

from bfskit.checker.exercise import Exercise
from bfskit.checker.outcome import Arguments, Function
from bfskit.checker.running.judge import Judge
from bfskit.checker.running.supervisor import run_apart
from bfskit.checker.showing.page import display_verdict
from bfskit.checker.values import Value, plain, written
from bfskit.exercises.catalog import find
from bfskit.exercises.checking import for_the_worker
from bfskit.plots import Scene


@dataclass(frozen=True, repr=False)
class Hunt:
    """What came of one case. As the last line of a cell, it displays itself."""

    fooled: bool
    headline: str
    detail: str
    scene: Value = None

    def __repr__(self) -> str:
        return f"{self.headline} {self.detail}"

    def _ipython_display_(self) -> None:
        sign = "✔" if self.fooled else "○"
        html = f"<b>{sign} {escape(self.headline)}</b> {escape(self.detail)}"
        display_verdict(sign, html, repr(self), self.scene, "Your case.")


def bug_hunt(
    name: str | Exercise, suspect: Function, /, *arguments: object, **keywords: object
) -> Hunt:
    """Call `suspect` with these arguments, draw the case, and say whether its answer is wrong."""
    exercise = find(name)
    try:
        typed = inspect.signature(exercise.reference).bind(*arguments, **keywords).args
        case = _in_the_usual_form(typed, exercise)
        hunt = run_apart(_hunt, suspect, for_the_worker(exercise), case)
        return Hunt(hunt.fooled, hunt.headline, hunt.detail, _picture(exercise, case))
    except (TypeError, ValueError) as error:
        return Hunt(False, "That is not a case of this puzzle:", str(error))


def _in_the_usual_form(typed: Arguments, exercise: Exercise) -> Arguments:
    """A reader may type a cell as a list, which would never equal the tuple that it stands for."""
    case = []
    for index, argument in enumerate(typed):
        models = [own[index] for own in exercise.cases if index < len(own)]
        case.append(_like(argument, models))
    return tuple(case)


def _like(argument: Value, models: list[Value]) -> Value:
    """The argument as a tuple, or as a set or list of tuples, if that is what the models are."""
    if not models or not (isinstance(argument, list | tuple | set) or argument == {}):
        return argument
    if all(isinstance(model, tuple) for model in models):
        return plain(argument)
    for kind in (set, list):
        if all(isinstance(model, kind) for model in models):
            holds_tuples = all(isinstance(item, tuple) for model in models for item in model)
            return kind(map(plain, argument)) if holds_tuples else argument
    return argument


def _hunt(suspect: Function, exercise: str | Exercise, case: Arguments) -> Hunt:
    trial = Judge(find(exercise)).attempt(suspect, case)
    came_back = trial.outcome.came_back.rstrip(".")
    if trial.passed:
        return Hunt(False, "Not fooled.", f"It gives {came_back}, which is right.")
    detail = f"The right answer is {written(trial.expected)}. The suspect gives {came_back}."
    return Hunt(True, "You fooled it.", detail)


def _picture(exercise: Exercise, case: Arguments) -> Value:
    """The case's scene. A case that cannot be drawn breaks the rules, and so proves nothing."""
    scene = exercise.draw(*case) if exercise.draw else None
    if isinstance(scene, Scene):
        for start in scene.starts:
            if not scene.shows(start):
                raise ValueError(f"the start {start} is off the map")
        if scene.goal is not None and not scene.shows(scene.goal):
            raise ValueError(f"the goal {scene.goal} is off the map")
    return scene
