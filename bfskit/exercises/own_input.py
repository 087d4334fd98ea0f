"""Run a learner's function on a whole puzzle input."""

from collections.abc import Callable
from dataclasses import dataclass

from bfskit.checker.borrowing import SEARCHES, SOLVERS
from bfskit.checker.examination import ending_of, is_blank
from bfskit.checker.exercise import Exercise, takes
from bfskit.checker.outcome import Arguments, Function, Outcome
from bfskit.checker.report import Report
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.running.supervisor import run_apart
from bfskit.checker.values import Value, equal, listed, written
from bfskit.exercises.catalog import find
from bfskit.exercises.checking import require_function
from gridlib import Memory, Office, Valley

STEP_LIMIT = 50  # that of the puzzle's second part


@dataclass(frozen=True)
class WholeInput:
    """How an exercise is asked about a puzzle."""

    kind: type
    case: Callable[[Value], Arguments]
    answer: Callable[[Value], object]
    work: int  # that a function is allowed


def _arrival(valley: Valley, trips: int) -> int | None:
    arrivals = valley.cross(trips).arrivals
    return arrivals[-1] if len(arrivals) == trips else None


WHOLE_INPUTS = {
    "first_blocker": WholeInput(
        Memory, lambda memory: (list(memory.cells), memory.size), Memory.blocking_byte, 15_000_000
    ),
    "count_within": WholeInput(
        Office,
        lambda office: (office.favorite, STEP_LIMIT),
        lambda office: office.count_within(STEP_LIMIT),
        3_000_000,
    ),
    "crossing_time": WholeInput(
        Valley, lambda valley: (list(valley.rows),), lambda valley: _arrival(valley, 1), 35_000_000
    ),
    "three_trips": WholeInput(
        Valley, lambda valley: (list(valley.rows),), lambda valley: _arrival(valley, 3), 105_000_000
    ),
}


def try_on(name: str, function: Function, puzzle: Memory | Office | Valley) -> Report:
    """Say whether `function` gets this puzzle's answer, and how much work it takes."""
    exercise = find(name)
    require_function(function)
    whole = WHOLE_INPUTS.get(exercise.name)
    if whole is None or not isinstance(puzzle, whole.kind):
        pairs = [f"{known} with a {how.kind.__name__}" for known, how in WHOLE_INPUTS.items()]
        raise ValueError(f"try_on takes {listed(pairs)}; not {name} with {written(puzzle, 60)}")
    title = f"{exercise.name} on {_name_of(puzzle)}"
    case = whole.case(puzzle)
    if not takes(function, case):
        return Report(title, False, f"the function must take the arguments ({exercise.parameters})")
    return run_apart(_try, function, exercise.name, title, case, whole.answer(puzzle))


def _name_of(puzzle: Memory | Office | Valley) -> str:
    if isinstance(puzzle, Office):
        what = f"the favorite number {puzzle.favorite}"
    elif isinstance(puzzle, Memory):
        what = f"{len(puzzle.cells):,} bytes on {puzzle.size}×{puzzle.size} cells"
    else:
        what = f"a valley of {puzzle.width}×{puzzle.height}"
    return f"{puzzle.source} ({what})" if puzzle.source else what


def _try(function: Function, name: str, title: str, case: Arguments, expected: object) -> Report:
    outcome = run_guarded(function, case, work=WHOLE_INPUTS[name].work)
    if is_blank(function, [outcome]):
        return Report(title, False, "not attempted yet", attempted=False)
    if not outcome.finished:
        return _unfinished(title, find(name), outcome)
    if equal(outcome.answer, expected):
        headline = f"{outcome.came_back}, which is right for this input"
        advice = _work_in_words(outcome)
        return Report(title, True, headline, score=1.0, printed=outcome.printed, advice=advice)
    headline = f"{outcome.came_back}, but the answer for this input is {expected}"
    advice = f"{_work_in_words(outcome)} `check` may find a small case that shows why."
    return Report(title, False, headline, printed=outcome.printed, advice=advice)


def _unfinished(title: str, exercise: Exercise, outcome: Outcome) -> Report:
    evidence = outcome.explanation
    if outcome.error and outcome.place:
        place = outcome.place
        evidence += f"\nLine {place.line} of {place.function}: {place.source}"
    growth = exercise.knowledge.growth
    advice = "`check` may find a small case that shows why."
    if outcome.stopped and growth:
        advice = f"It is endless, or too slow for an input of this size. {growth.question}"
    return Report(
        title, False, ending_of(outcome), evidence=evidence, printed=outcome.printed, advice=advice
    )


def _work_in_words(outcome: Outcome) -> str:
    words = f"It took {outcome.work:,} units of work: lines of your code, and calls in libraries."
    searches = sum(
        count for callee, count in outcome.callees.items() if callee.name in SEARCHES | SOLVERS
    )
    return f"{words} Calls to the kit's searches: {searches:,}." if searches else words
