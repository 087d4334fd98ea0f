"""Check a function, or step through it."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from bfskit.checker.errors import CheckerError, ExerciseError
from bfskit.checker.examination import Examination, Terms
from bfskit.checker.exercise import Exercise
from bfskit.checker.marking import Shares
from bfskit.checker.observing.film import Film, Script, film
from bfskit.checker.outcome import Arguments, Function
from bfskit.checker.report import Report
from bfskit.checker.running.judge import Judge
from bfskit.checker.running.parcel import Parcel
from bfskit.checker.running.supervisor import run_apart
from bfskit.checker.showing.page import NO_PICTURE
from bfskit.checker.showing.stepping import CodeStepper
from bfskit.checker.unseen import deal, with_unseen
from bfskit.checker.values import Position, Value, written_call
from bfskit.exercises.catalog import EXERCISES, find
from bfskit.plots import GraphScene, Scene


def check(
    name: str | Exercise,
    function: Function,
    *,
    own_search: bool = False,
    seed: int | str | None = None,
    unseen: Sequence[Arguments] = (),
    shares: Shares | None = None,
) -> Report:
    """Check `function` against one of the kit's exercises, by name, or against your own.

    With `own_search`, it must not leave the exercise's work to the kit or to a library. A `seed`
    adds new cases, and so does `unseen`. `shares` says what an answer that falls short earns.
    """
    exercise = find(name)
    if seed is not None:
        unseen = [*unseen, *deal(exercise, seed)]
    require_function(function)
    parcel = Parcel(function)  # the stepper must show the function as it is now
    report = _report(exercise, parcel, Terms(own_search, unseen, shares or Shares()))
    if not report.evidence:
        return report
    cases = with_unseen(exercise, unseen)
    stepper = partial(_stepper, exercise, parcel, cases, report)
    try:
        scene = _draw(exercise, _case(report.replay.case, cases))
    except Exception:  # noqa: BLE001 (a teacher's `draw` may fail in any way, and that is said)
        return replace(report, advice=f"{report.advice} {NO_PICTURE}".strip(), stepper=stepper)
    return replace(report, scene=scene, stepper=stepper)


def step_into(name: str | Exercise, function: Function) -> CodeStepper:
    """Step through `function` on its smallest failing case, or on a small one if all pass."""
    exercise = find(name)
    require_function(function)
    parcel = Parcel(function)
    return _stepper(exercise, parcel, exercise.cases, _report(exercise, parcel, Terms()))


def unseen_cases(name: str | Exercise, seed: int | str) -> list[Arguments]:
    """The cases that `seed` adds to a check. With them as `unseen`, the seed can stay secret."""
    return deal(find(name), seed)


def require_function(function: object) -> None:
    if not callable(function):
        raise TypeError(f"pass the function itself, without brackets after it, not {function!r}")


def for_the_worker(exercise: Exercise) -> str | Exercise:
    """The worker has the kit's exercises already, so they go by name."""
    is_kits = exercise.name in EXERCISES and EXERCISES[exercise.name] is exercise
    return exercise.name if is_kits else exercise


@cache
def judge_of(name: str) -> Judge:
    """The kit's exercises never change, so their judges are kept."""
    return Judge(find(name))


def _report(exercise: Exercise, parcel: Parcel, terms: Terms) -> Report:
    report = run_apart(_examine, for_the_worker(exercise), parcel, terms)
    if report.trouble:
        message = f"The verdict stands, but the checker failed to explain it.\n{report.trouble}"
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    return report


def _examine(exercise: str | Exercise, parcel: Parcel, terms: Terms) -> Report:
    names = list(EXERCISES)
    earlier = names[: names.index(exercise)] if isinstance(exercise, str) else names

    def find_judge(helper: str) -> Judge | None:
        return judge_of(helper) if helper in earlier else None

    if isinstance(exercise, Exercise):
        return Examination(Judge(exercise), parcel, terms, find_judge).report()
    try:
        return Examination(judge_of(exercise), parcel, terms, find_judge).report()
    except ExerciseError as error:  # it is the kit's own exercise
        raise CheckerError(str(error)) from error


def _case(case: Arguments | int, cases: Sequence[Arguments]) -> Arguments:
    return cases[case] if isinstance(case, int) else case


def _draw(exercise: Exercise, case: Arguments) -> Value:
    return exercise.draw(*case) if exercise.draw else None


def _stepper(
    exercise: Exercise, parcel: Parcel, cases: Sequence[Arguments], report: Report
) -> CodeStepper:
    case = _case(report.replay.case, cases)
    earlier = [_case(other, cases) for other in report.replay.earlier]
    try:
        scene = _draw(exercise, case)
    except Exception:  # noqa: BLE001 (the report has said that there is no picture)
        scene = None
    known, starts = _positions_in(scene)
    recorded = run_apart(_film, parcel, Script(case, earlier, exercise.tidy, known, starts))
    task = [line for line in report.evidence.splitlines() if not line.startswith("Came back")]
    description = "\n".join(task) or f"Call: {written_call(exercise.name, case, 200)}"
    opening = report.findings[0].moment if report.findings and not report.passed else None
    return CodeStepper(recorded, scene, opening, description)


def _film(parcel: Parcel, script: Script) -> Film:
    return film(parcel.open(), script)


def _positions_in(scene: object) -> tuple[list[Position], list[Position]]:
    """Those that the picture can show, and those on which it says that a search begins."""
    if isinstance(scene, Scene):
        return list(filter(scene.grid.is_open, scene.grid)), list(scene.starts)
    if isinstance(scene, GraphScene):
        return list(scene.places()), list(scene.starts)
    return [], []
