"""Run a learner's function, once it passes, on a whole puzzle input."""

from collections.abc import Iterator
from typing import Any

from bfskit.checker.borrowing import SEARCHES, SOLVERS
from bfskit.checker.outcome import Function, equal, written
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.running.parcel import Parcel
from bfskit.checker.running.supervisor import run_job
from bfskit.checker.showing.report import Report
from bfskit.exercises.catalog import EXERCISES, find
from bfskit.exercises.catalog.building import WORDS
from bfskit.exercises.checking import check


def try_on(name: str, function: Function, puzzle: Any) -> Report:
    """Say whether `function` gets the puzzle's answer, and how much work it takes."""
    exercise = find(name)
    task = exercise.knowledge.whole_input
    if task is None or not isinstance(puzzle, task.puzzle):
        tasks = {each.name: each.knowledge.whole_input for each in EXERCISES.values()}
        pairs = ", ".join(f"{n} with a {t.puzzle.__name__}" for n, t in tasks.items() if t)
        raise ValueError(f"try_on takes {pairs}; not {name} with {written(puzzle, 60)}")
    title = f"{exercise.name} on {puzzle.source or 'this input'}"
    if not check(exercise, function):
        return Report(title, False, "it will run here once it passes its check", attempted=False)
    return run_job(
        _try,
        function,
        (title, *task.question(puzzle), task.work, WORDS[f"faster_{exercise.name}"].question),
    )


def _try(function: Parcel, settings: Parcel) -> Iterator[Report]:
    title, arguments, expected, allowance, faster = settings.open()
    outcome = run_guarded(function.open(), arguments, work=allowance)
    searches = sum(n for (_, name), n in outcome.kit_calls.items() if name in SEARCHES | SOLVERS)
    work = f"It took {outcome.work:,} units of work: lines of your code, and calls in libraries."
    work += f" Calls to the kit's searches: {searches:,}." * bool(searches)
    if not outcome.finished:
        headline = "it had to be stopped" if outcome.stopped else "it raised an exception"
        advice = f"This input is far larger than the check's. {faster * outcome.stopped}"
        yield Report(title, False, headline, evidence=outcome.explanation, advice=advice.strip())
    elif equal(outcome.answer, expected):
        yield Report(title, True, f"{outcome.came_back}, which is right", advice=work, score=1.0)
    else:
        headline = f"{outcome.came_back}, but the answer is {expected}"
        yield Report(title, False, headline, advice=f"Does it assume a small input? {work}")
