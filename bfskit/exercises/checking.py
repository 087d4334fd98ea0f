"""Check a function, or step through it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import takewhile
from typing import Any

from bfskit.checker.examination import examine
from bfskit.checker.exercise import Exercise
from bfskit.checker.finding import Verdict
from bfskit.checker.marking import Shares
from bfskit.checker.observing.film import film
from bfskit.checker.outcome import Arguments, Function, written
from bfskit.checker.running.judge import Judge
from bfskit.checker.running.parcel import Parcel
from bfskit.checker.running.supervisor import run_apart, run_job
from bfskit.checker.showing.report import NO_PICTURE, Report
from bfskit.checker.showing.stepping import CodeStepper
from bfskit.exercises.catalog import EXERCISES, find
from bfskit.plots import GraphScene, Scene


def check(
    name: str | Exercise,
    function: Function,
    *,
    own_search: bool = False,
    seed: int | str | None = None,
    shares: Shares | None = None,
) -> Report:
    """Check `function` against one of the kit's exercises, by name, or against your own.

    With `own_search`, it must not leave the exercise's work to the kit. A `seed` adds new cases.
    """
    verdict = _verdict(name, function, own_search, seed, shares or Shares())
    if not verdict.evidence:
        return Report(**vars(verdict))
    exercise, scene, advice = find(name), None, verdict.advice
    try:
        scene = exercise.draw(*_case(exercise, verdict)) if exercise.draw else None
    except Exception:
        advice = f"{advice} {NO_PICTURE}".strip()
    stepper = partial(_stepper, name, Parcel(function), verdict)  # the function as it is now
    return Report(**vars(replace(verdict, advice=advice)), scene=scene, stepper=stepper)


def step_into(name: str | Exercise, function: Function) -> CodeStepper:
    """Step through `function` on its smallest failing case, or on a small one if all pass."""
    return _stepper(name, function, _verdict(name, function, False, None, Shares()))


@cache
def judge_of(name: str) -> Judge:
    """The kit's exercises never change, so their judges are kept."""
    return Judge(find(name))


def _verdict(name: str | Exercise, function: Function, *options: Any) -> Verdict:
    exercise = find(name)
    if not callable(function):
        raise TypeError(f"pass the function itself, without brackets after it, not {function!r}")
    is_kits = EXERCISES.get(exercise.name) is exercise
    return run_job(_examine, function, (exercise.name if is_kits else exercise, *options))


def _examine(function: Parcel, settings: Parcel) -> Iterator[Verdict]:
    name, own_search, seed, shares = settings.open()
    earlier = {each: judge_of(each) for each in takewhile(lambda each: each != name, EXERCISES)}
    judge = judge_of(name) if isinstance(name, str) else Judge(name)
    yield from examine(judge, function, earlier, own_search, seed, shares)


def _case(exercise: Exercise, verdict: Verdict) -> Arguments:
    return exercise.cases[verdict.case] if isinstance(verdict.case, int) else verdict.case


def _stepper(name: str | Exercise, function: Any, verdict: Verdict) -> CodeStepper:
    exercise, scene, known, starts = find(name), None, [], []
    case = _case(exercise, verdict)
    with suppress(Exception):
        scene = exercise.draw(*case) if exercise.draw else None
    if isinstance(scene, Scene):
        known, starts = [*filter(scene.grid.is_open, scene.grid)], scene.starts
    elif isinstance(scene, GraphScene):
        known, starts = [*scene.places()], scene.starts or [*scene.places()]
    recorded = run_apart(film, function, case, exercise.tidy, known, starts)
    lines = verdict.evidence.split("\n")[:2]
    call = f"{exercise.name}({', '.join(written(argument, 200) for argument in case)})"
    task = "\n".join(lines) if verdict.evidence else f"Call: {call}"
    return CodeStepper(recorded, scene, verdict.opening, task)
