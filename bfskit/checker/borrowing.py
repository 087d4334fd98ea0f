"""Tell whether a function leaves its exercise's work to the kit or to a library."""

from collections.abc import Iterable, Sequence

from bfskit.checker.exercise import Exercise, ReferenceFootprint
from bfskit.checker.outcome import Arguments, Callee, Function, Trial
from bfskit.checker.running.guard import MAX_WORK, run_reference
from bfskit.checker.running.judge import REFERENCE_WORK
from bfskit.checker.running.origin import is_kits
from bfskit.checker.source import unwrapped

SEARCHES = {"bfs", "Grid.route", "Grid.distances", "Memory.steps_after"}
SOLVERS = {
    "Memory.steps_by_count",
    "Memory.blocking_count",
    "Memory.blocking_byte",
    "Office.steps_to",
    "Office.count_within",
    "Valley.cross",
}
STATES = {"Office.neighbors", "Valley.neighbors"}  # with a search of the kit's, these do it all
WARM_UP_METHODS = ("neighbors", "is_open", "blizzards", "window")
INNER_MODULES = ("bfskit.exercises", "bfskit.answers", "gridlib.tuned", "gridlib.crossing")
# The rest of scipy.ndimage only takes single steps, as numpy can.
IMAGE_SEARCHES = ("label", "binary_propagation", "binary_fill_holes")


def borrowed(exercise: Exercise, function: Function, trials: Sequence[Trial]) -> str | None:
    """Words for something that does its work for it, and that the solution does without."""
    own = unwrapped(function)
    if own and is_kits(own.__code__.co_filename):
        return f"the kit's {own.__name__}"
    callees = list(dict.fromkeys(callee for trial in trials for callee in trial.outcome.callees))
    if not callees:
        return None
    if exercise.footprint:
        allowed = exercise.footprint.calls
    else:
        allowed = _calls_of_solution(exercise, exercise.cases[::5])
    barred = _barred(exercise, callees, allowed)
    for callee in callees:
        library = _searching_library(callee)
        if library and library not in allowed:
            return library
        if not library and _is_kits_answer(exercise, callee, barred):
            return f"the kit's {callee.name}"
    return None


def footprint_of(exercise: Exercise, cases: Sequence[Arguments]) -> ReferenceFootprint:
    """What the exercise's reference does on these cases."""
    outcomes = [run_reference(exercise.reference, case, work=REFERENCE_WORK) for case in cases]
    work = max(outcome.work for outcome in outcomes)
    return ReferenceFootprint(work, _calls_of_solution(exercise, cases))


def _calls_of_solution(exercise: Exercise, cases: Iterable[Arguments]) -> frozenset[str]:
    solution = exercise.solution or exercise.reference
    outcomes = [run_reference(solution, case, work=MAX_WORK) for case in cases]
    callees = [callee for outcome in outcomes for callee in outcome.callees]
    return frozenset(_searching_library(callee) or callee.name for callee in callees)


def _barred(exercise: Exercise, callees: Sequence[Callee], allowed: frozenset[str]) -> set[str]:
    barred = set(SOLVERS)
    if any(callee.name in SEARCHES for callee in callees):
        barred |= STATES
    if not (exercise.knowledge.may_search or allowed & SEARCHES):
        barred |= SEARCHES
    return barred - allowed


def _is_kits_answer(exercise: Exercise, callee: Callee, barred: set[str]) -> bool:
    is_argument = callee.name == "Written.__call__"  # a function that came with the case
    is_inner = callee.module.startswith(INNER_MODULES) and not is_argument
    is_rewritten = exercise.knowledge.is_warm_up and callee.name.endswith(WARM_UP_METHODS)
    return is_inner or is_rewritten or callee.name in barred


def _searching_library(callee: Callee) -> str | None:
    if callee.module.startswith("networkx.algorithms"):
        return "networkx"
    is_image_search = callee.module.startswith("scipy.ndimage") and callee.name in IMAGE_SEARCHES
    if is_image_search or callee.module.startswith("scipy.sparse.csgraph"):
        return "scipy"
    return None
