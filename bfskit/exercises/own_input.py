"""Run a learner's function, once it passes, on a whole puzzle input."""

from typing import Any

from bfskit.checker.borrowing import SEARCHES, SOLVERS
from bfskit.checker.outcome import Arguments, Function, equal, written
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.running.supervisor import run_apart
from bfskit.checker.showing.report import Report
from bfskit.exercises.catalog import WHOLE_INPUTS, find
from bfskit.exercises.catalog.building import TABLES
from bfskit.exercises.checking import check


def try_on(name: str, function: Function, puzzle: Any) -> Report:
    """Say whether `function` gets the puzzle's answer, and how much work it takes."""
    exercise = find(name)
    kind, question = WHOLE_INPUTS.get(exercise.name, (None, None))
    if not (kind and question and isinstance(puzzle, kind)):
        pairs = ", ".join(f"{n} with a {k.__name__}" for n, (k, _) in WHOLE_INPUTS.items())
        raise ValueError(f"try_on takes {pairs}; not {name} with {written(puzzle, 60)}")
    title = f"{exercise.name} on {puzzle.source or 'this input'}"
    if not check(exercise, function):
        return Report(title, False, "it will run here once it passes its check", attempted=False)
    return run_apart(_try, function, exercise.name, title, *question(puzzle))


def _try(function: Function, name: str, title: str, case: Arguments, expected: Any) -> Report:
    outcome = run_guarded(function, case, work=TABLES[name]["whole_input"]["work"])
    searches = sum(n for (_, call), n in outcome.kit_calls.items() if call in SEARCHES | SOLVERS)
    work = f"It took {outcome.work:,} units of work: lines of your code, and calls in libraries."
    work += f" Calls to the kit's searches: {searches:,}." * bool(searches)
    if not outcome.finished:
        headline = "it had to be stopped" if outcome.stopped else "it raised an exception"
        faster = TABLES[name]["whole_input"]["if_slow"] * outcome.stopped
        advice = f"This input is far larger than the check's. {faster}".strip()
        return Report(title, False, headline, evidence=outcome.explanation, advice=advice)
    if equal(outcome.answer, expected):
        return Report(title, True, f"{outcome.came_back}, which is right", advice=work, score=1.0)
    headline = f"{outcome.came_back}, but the answer is {expected}"
    return Report(title, False, headline, advice=f"Does it assume a small input? {work}")
