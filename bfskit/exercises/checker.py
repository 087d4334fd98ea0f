"""Check a function: run it, have its failures explained, and make the report."""

from collections.abc import Sequence

from bfskit.checker.exercise import Exercise, Function, takes
from bfskit.checker.explaining.findings import explain
from bfskit.checker.observing.source import is_empty, is_stub
from bfskit.checker.running.guard import MAX_WORK, run_guarded
from bfskit.checker.running.outcome import Trial, written
from bfskit.checker.running.shared import on_copies
from bfskit.checker.running.tracer import SEARCHES
from bfskit.checker.running.trials import call_text, picture, run_cases, share_of_marks, shrink
from bfskit.checker.showing.report import NO_PICTURE, Report
from bfskit.exercises.catalog import WARM_UPS, find

NOTHING_FOUND = "Paste the call into a cell, add a print or two, and follow it by hand."
NO_BRAKE = "If you paste this call, nothing will stop it but Kernel > Interrupt."
ONLY_SLOW = ("marks_too_late", "tries_every_route")


def check(
    name: str | Exercise,
    function: Function,
    *,
    own_search: bool = False,
    seed: int | str | None = None,
) -> Report:
    """Check `function` against one of the kit's exercises, by name, or against your own.

    With `own_search`, it must not leave to the kit what the exercise's solution does itself.
    """
    exercise = find(name)
    if not callable(function):
        raise TypeError(f"pass the function itself, without brackets after it, not {function!r}")
    if not takes(function, exercise.cases[0]):
        headline = f"the function must take the arguments ({exercise.parameters})"
        return Report(exercise.name, False, headline)
    with on_copies(function) as shared:
        trials = run_cases(exercise, function, MAX_WORK)
        if own_search and (borrowed := _borrowed(exercise, trials)):
            headline = f"it calls the kit's {borrowed}, but the task is to do that work yourself"
            return Report(exercise.name, False, headline)
        if all(trial.passed for trial in trials):
            caution = exercise.knowledge.caution or (lambda trial: None)
            advice = next(filter(None, map(caution, trials)), "")
            headline = f"passed all {len(trials)} cases"
            return Report(exercise.name, True, headline, advice=advice, score=1.0)
        if _is_blank(function, trials):
            return Report(exercise.name, False, "not attempted yet", attempted=False)
        failure = shrink(exercise, function, next(t for t in trials if not t.passed))
        try:
            findings, mistake = explain(exercise, function, trials, failure, shared)
        except Exception:  # it handles the learner's objects, and the verdict must outlive them
            findings, mistake = [], None

    score = share_of_marks(exercise, trials)
    if any(trial.outcome.stopped for trial in trials):
        score = score / 2 if mistake in ONLY_SLOW else 0.0
    scene = picture(exercise, failure.case)
    notes = [
        NOTHING_FOUND * (not findings),
        NO_BRAKE * failure.outcome.stopped,
        NO_PICTURE * (scene is None and exercise.draw is not None and not exercise.knowledge.world),
    ]
    return Report(
        exercise.name,
        False,
        f"{_verdict(failure)}. This is the smallest failing case found.",
        mistake=mistake,
        evidence=_evidence(exercise, function, failure),
        advice=" ".join(filter(None, notes)),
        scene=scene,
        findings=findings,
        score=round(score, 2),
    )


def _is_blank(function: Function, trials: Sequence[Trial]) -> bool:
    outcomes = [trial.outcome for trial in trials]
    if all(outcome.error is NotImplementedError for outcome in outcomes):
        stack = outcomes[0].stack
        return not stack or (len(stack) == 1 and is_stub(function, stack[0][0].line))
    return is_empty(function) and all(outcome.value is None for outcome in outcomes)


def _evidence(exercise: Exercise, function: Function, trial: Trial) -> str:
    expected = written(trial.right.value) + ", or another right answer" * bool(
        exercise.accepts and trial.expected is not None
    )
    return (
        f"Call:      {call_text(exercise, function, trial.case)}\n"
        f"Expected:  {expected}\nCame back: {trial.came_back}"
    )


def _verdict(failure: Trial) -> str:
    if failure.outcome.stopped:
        return "it had to be stopped"
    return "it raised an exception" if failure.outcome.error else "a wrong answer"


def _borrowed(exercise: Exercise, trials: Sequence[Trial]) -> str | None:
    """One of the kit's solvers that the function called, and that the solution does without."""
    called = dict.fromkeys(solver for trial in trials for solver in trial.outcome.solvers)
    if not called or exercise.name in WARM_UPS:
        return None
    solution = exercise.solution or exercise.reference
    allowed = {name for case in exercise.cases for name in run_guarded(solution, case).solvers}
    allowed |= SEARCHES if allowed else set()
    return next((solver for solver in called if solver not in allowed), None)
