"""Tell whether a function leaves to the kit the work that its exercise asks for."""

from collections.abc import Sequence

from bfskit.checker.exercise import Exercise
from bfskit.checker.observing.source import unwrapped
from bfskit.checker.outcome import Function, Trial
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.running.origin import is_kits

SEARCHES = {"bfs", "Grid.route", "Grid.distances", "Memory.steps_after"}
SOLVERS = {"Memory.steps_by_count", "Memory.blocking_count", "Memory.blocking_byte"}
SOLVERS |= {"Office.steps_to", "Office.count_within", "Valley.cross"}
STATES = {"Office.neighbors", "Valley.neighbors"}  # with a search of the kit's, these do it all
INNER = ("bfskit.exercises", "bfskit.answers", "gridlib.tuned", "gridlib.crossing")


def borrowed(exercise: Exercise, function: Function, trials: Sequence[Trial]) -> str | None:
    """The name of something of the kit's that it called, and that the solution does without."""
    if (own := unwrapped(function)) and is_kits(own.__code__.co_filename):
        return own.__name__
    called = {name: module for trial in trials for module, name in trial.outcome.kit_calls}
    if not called:
        return None
    solution, sample = exercise.solution or exercise.reference, exercise.cases[::5]
    allowed = {name for case in sample for _, name in run_guarded(solution, case).kit_calls}
    may_search = exercise.knowledge.may_search or allowed & SEARCHES
    barred = SOLVERS | (STATES if SEARCHES & {*called} else set())
    barred = barred if may_search else barred | SEARCHES
    for name, module in called.items():
        is_inner = module.startswith(INNER) and not name.endswith("__call__")  # an argument
        is_method = exercise.knowledge.is_warm_up and name.endswith(
            ("neighbors", "is_open", "blizzards", "window")
        )
        if is_inner or is_method or name in barred - allowed:
            return name
    return None
