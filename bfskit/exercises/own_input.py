"""Run a learner's function, once it passes, on a whole puzzle input."""

from typing import Any

from bfskit.checker.exercise import Function
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.running.outcome import Arguments, equal, written
from bfskit.checker.running.shared import on_copies
from bfskit.checker.showing.report import Report
from bfskit.exercises.catalog import find
from bfskit.exercises.checker import check
from gridlib.memory import Memory
from gridlib.office import Office
from gridlib.valley import Valley

INPUT_WORK = {"first_blocker": 15_000_000, "count_within": 3_000_000, "crossing_time": 35_000_000}
LIMIT = 50
FASTER = {
    "first_blocker": "A search after every byte is thousands of searches. Could far fewer do?",
    "count_within": "Does each cell join the queue only once?",
    "crossing_time": "Is `seen` a set, and is a blizzard looked up with no loop over the map?",
}


def try_on(name: str, function: Function, puzzle: Memory | Office | Valley) -> Report:
    """Say whether `function` gets the puzzle's answer, and how much work it takes."""
    exercise = find(name)
    arguments, expected = _question(exercise.name, puzzle)
    title = f"{exercise.name} on {puzzle.source or 'this input'}"
    if not check(exercise, function):
        return Report(title, False, "it will run here once it passes its check", attempted=False)
    with on_copies(function):
        outcome = run_guarded(function, arguments, work=INPUT_WORK[exercise.name])
    if not outcome.finished:
        headline = "it had to be stopped" if outcome.stopped else "it raised an exception"
        advice = (
            f"This input is far larger than the check's. {FASTER[exercise.name] * outcome.stopped}"
        )
        return Report(title, False, headline, evidence=outcome.explanation, advice=advice.strip())
    searches = outcome.solvers.total()
    work = f"It took {outcome.work:,} units of work: lines of your code, and calls in libraries."
    work += f" Calls to the kit's searches: {searches:,}." * bool(searches)
    if equal(outcome.answer, expected):
        headline = f"{written(outcome.value)}, which is right"
        return Report(title, True, headline, advice=work, score=1.0)
    headline = f"{written(outcome.value)}, but the answer is {expected}"
    return Report(title, False, headline, advice=f"Does it assume a small input? {work}")


def _question(name: str, puzzle: object) -> tuple[Arguments, Any]:
    """The arguments for this puzzle, and the kit's answer."""
    match name, puzzle:
        case "first_blocker", Memory() as memory:
            return (list(memory.cells), memory.size), memory.blocking_byte()
        case "count_within", Office() as office:
            return (office.favorite, LIMIT), office.count_within(LIMIT)
        case "crossing_time", Valley() as valley:
            return (list(valley.rows),), next(iter(valley.cross().arrivals), None)
    raise ValueError(
        "try_on takes first_blocker with a Memory, count_within with an Office, or crossing_time "
        f"with a Valley, not {name} with {written(puzzle, 60)}"
    )
