"""Notes from the answers alone. They need no source, and most need no knowledge of the puzzle."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import mode

from bfskit.checker.exercise import Exercise
from bfskit.checker.finding import WORDS, Note, note
from bfskit.checker.knowledge import Rule, fails
from bfskit.checker.observing.reading import is_pair
from bfskit.checker.outcome import Function, Trial, same
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.running.judge import Attempt

IMITATION_WORK = 200_000
ENOUGH_TRIALS = 15
STAND_IN = note("no_route_not_none").words  # the most exact thing to say, where it holds
SORTS = {bool: "True or False", int: "a whole number", tuple: "a list or a tuple", dict: "a dict"}


def study_answers(attempt: Attempt) -> tuple[list[Note], list[Note]]:
    """The notes that account for the case shown, and those that account for other failures."""
    exercise, shown = attempt.exercise, attempt.shown
    trials = every = [shown, *attempt.trials]
    if len(trials) < min(ENOUGH_TRIALS, len(exercise.cases)):
        return [], []
    rules = [*exercise.knowledge.rules, *_about_none(trials), *_about_values(attempt)]
    rules.sort(key=lambda rule: (not rule.note.words.mistake, rule.note.words != STAND_IN))
    whole = next((r.note for r in rules if not any(map(fails, _set_aside(r, trials)))), None)
    if whole := whole if whole and whole.words.mistake else _imitated(exercise, trials) or whole:
        return [whole], []
    notes: tuple[list[Note], list[Note]] = [], []
    # Twice, since one fault's rule may hold only when another's cases have been set aside.
    for rule in rules * 2:
        if (rest := _set_aside(rule, trials)) is not trials:
            seen = replace(rule.note, is_of_some=_set_aside(rule, every) is every)
            notes[trials[0] is not shown or not _is(rule.concerns, shown)].append(seen)
            trials = rest
    if any(notes) and (found := _imitated(exercise, trials)):
        notes[trials[0] is not shown].append(replace(found, is_of_some=True))
    return notes


def _is(test: Function, trial: Trial) -> bool:
    with suppress(Exception):  # the answer may be any object at all
        return bool(test(trial))
    return False


def _set_aside(rule: Rule, trials: list[Trial]) -> list[Trial]:
    """The trials that the rule does not concern, or the same list if it does not hold."""
    concerned = [trial for trial in trials if _is(rule.concerns, trial)]
    if not any(map(fails, concerned)) or not all(_is(rule.holds, trial) for trial in concerned):
        return trials
    rest = [trial for trial in trials if not _is(rule.concerns, trial)]
    if rule.holds is not fails:
        return rest if rule.holds is bool or len(concerned) > min(4, len(rest)) else trials
    # That one kind of case fails means little if most others fail too, and in the same way.
    endings = {(trial.outcome.stopped, trial.outcome.error) for trial in concerned}
    alike = [t for t in rest if fails(t) and (t.outcome.stopped, t.outcome.error) in endings]
    return trials if len(alike) > len(rest) / 2 or all(map(fails, rest)) else rest


def _about_values(attempt: Attempt) -> Iterator[Rule]:
    """Rules made to fit what came back."""
    wrong = [t for t in [attempt.shown, *attempt.trials] if fails(t) and t.outcome.finished]
    if not (first := next((trial for trial in wrong if trial.expected is not None), None)):
        return
    outcome, sort, right_sort = first.outcome, type(first.answer), type(first.expected)
    facts = {"answer": outcome.value, "right": first.right.value, "sort": SORTS.get(right_sort)}
    yield Rule(note("misshapen", outcome.place, **facts), lambda t: t.outcome.misshapen, bool)
    yield Rule(note("prints_answer"), lambda t: fails(t) and t.expected is not None, _prints_answer)
    constant = note("always_none" if outcome.value is None else "constant", **facts)
    yield Rule(constant, bool, lambda trial: same(trial.outcome, outcome))
    yield Rule(
        note("x_y_swapped"),
        lambda trial: is_pair(trial.expected),
        lambda trial: attempt.judge.is_right(trial.answer[::-1], trial.case),
    )
    if right_sort in SORTS and sort not in (right_sort, type(None), float, deque):
        seen = note("wrong_sort", outcome.place, **facts)
        yield Rule(seen, lambda trial: fails(trial) and type(trial.answer) is sort, bool)
    if numbers := [t for t in wrong if type(t.answer) is type(t.expected) is int]:
        gap = mode(trial.answer - trial.expected for trial in numbers)
        offset = note("offset", gap=abs(gap), way="high" if gap > 0 else "low")
        yield Rule(
            attempt.exercise.knowledge.asking(gap, offset),
            lambda t: type(t.expected) is int and (t.expected or t.answer == gap),
            lambda t: type(t.answer) is int and t.answer - t.expected == gap,
        )


def _prints_answer(trial: Trial) -> bool:
    value, outcome = trial.right.value, trial.outcome
    last = value[-1:] if isinstance(value, list) else [value]
    is_printed = outcome.printed and all(str(part) in outcome.printed for part in last)
    return bool(is_printed) and outcome.finished and outcome.value is None


def _about_none(trials: Sequence[Trial]) -> Iterator[Rule]:
    """What the function does on most of the cases whose answer is None."""
    routeless = [trial for trial in trials if trial.expected is None]
    if example := next((trial.outcome for trial in reversed(routeless) if fails(trial)), None):
        alike = {id(trial) for trial in routeless if same(trial.outcome, example)}
        is_habit = len(alike) >= max(3, len(routeless) / 3)
        key = "never_gives_up" if example.stopped else "no_route_raises"
        key, holds = ("no_route_not_none", bool) if example.finished else (key, fails)
        place, error = None if example.stopped else example.place, example.explanation.split(":")[0]
        # A value that is also its answer elsewhere is no stand-in for None.
        if is_habit and not any(t.passed and t.answer and same(t.outcome, example) for t in trials):
            seen = note(key, place, answer=example.value, error=error)
            yield Rule(seen, lambda trial: id(trial) in alike, holds)
        elif sum(fails(t) and t.outcome.finished for t in routeless) > 0.6 * len(routeless) > 3:
            yield Rule(note("never_none", place), lambda t: t.expected is None and fails(t))


def _imitated(exercise: Exercise, trials: Sequence[Trial]) -> Note | None:
    """The one known mistake that does what the function did on all these cases."""
    ordered = sorted(trials, key=lambda trial: trial.passed)  # a failure rules most out at once
    has_wrong_answer = any(fails(trial) and not trial.outcome.stopped for trial in trials)

    def agrees(imitation: Function, trial: Trial) -> bool:
        outcome = run_guarded(imitation, trial.case, exercise.tidy, IMITATION_WORK)
        finds_no_route = has_wrong_answer and outcome.finished and outcome.answer is None
        return same(outcome, trial.outcome) or (trial.outcome.stopped and finds_no_route)

    fitting = [
        Note(replace(WORDS["imitated"], mistake=mistake.name), {"advice": mistake.advice})
        for mistake in (exercise.mistakes if any(map(fails, trials)) else ())
        if any(all(agrees(each, trial) for trial in ordered) for each in mistake.attempts)
    ]
    return fitting[0] if len(fitting) == 1 else None
