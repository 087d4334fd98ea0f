"""Findings from the answers alone. They need no source, and most need no puzzle knowledge."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from bfskit.checker.exercise import Exercise, Function
from bfskit.checker.knowledge import Finding, Rule, fails
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.running.outcome import Trial, equal, same, written

IMITATION_WORK = 500_000
ENOUGH_TRIALS = 15
KINDS = {bool: "True or False", int: "a whole number", tuple: "a list or tuple", str: "text"}


@dataclass
class Behavior:
    findings: list[Finding] = field(default_factory=list)
    unexplained: list[Trial] = field(default_factory=list)  # failures that no rule accounts for
    leaves_first: bool = False  # the first failure is one of those

    @property
    def whole(self) -> Finding | None:
        """The finding, if one accounts for every failure."""
        return self.findings[0] if len(self.findings) == 1 and not self.unexplained else None


def study_answers(
    exercise: Exercise, trials: Sequence[Trial], *, stops_explained: bool = False
) -> Behavior:
    """Look for one cause of all the failures. Failing that, set aside what each rule explains."""
    if stops_explained:
        trials = [trial for trial in trials if not trial.outcome.stopped]
    if not any(map(fails, trials)):
        return Behavior()
    if len(trials) < min(ENOUGH_TRIALS, len(exercise.cases)):
        return Behavior([], list(filter(fails, trials)), True)
    rules = [*_about_values(exercise, trials), *exercise.knowledge.rules]
    rules.sort(key=lambda rule: rule.mistake is None)
    for rule in _about_no_route(trials):  # a stand-in for None is the more exact thing to say
        rules.insert(0 if rule.is_at_return else len(rules), rule)
    for rule in rules:
        if (rest := _apply(rule, trials)) is not None and not any(map(fails, rest)):
            return Behavior([_finding(rule, trials)])
    if imitated := _imitated(exercise, trials, "every case"):
        return Behavior([imitated])
    findings, first = [], next(filter(fails, trials))
    # Twice, since one fault's rule may hold only when another's cases have been set aside.
    for rule in rules * 2:
        if (rest := _apply(rule, trials)) is not None:
            findings.append(_finding(rule, trials))
            trials = rest
    if findings and (imitated := _imitated(exercise, trials, "all the other cases")):
        return Behavior([imitated, *findings])
    left = list(filter(fails, trials))
    return Behavior(
        [*findings, *_kinds_of_case(exercise, trials)], left, bool(left) and left[0] is first
    )


def _is(test: Callable[[Trial], Any], trial: Trial) -> bool:
    try:
        return bool(test(trial))
    except Exception:  # the answer may be any object at all
        return False


def _apply(rule: Rule, trials: Sequence[Trial]) -> list[Trial] | None:
    """The trials that the rule does not concern, or None if it does not hold."""
    concerned: list[Trial] = []
    rest: list[Trial] = []
    for trial in trials:
        (concerned if _is(rule.concerns, trial) else rest).append(trial)
    if not any(map(fails, concerned)) or not all(_is(rule.holds, trial) for trial in concerned):
        return None
    # That one kind of case fails means little if most others fail too.
    is_narrow = len(concerned) < len(rest) or rule.holds is fails
    return None if is_narrow and sum(map(fails, rest)) > len(rest) / 2 else rest


def _finding(rule: Rule, trials: Sequence[Trial]) -> Finding:
    failures = [trial for trial in trials if fails(trial) and _is(rule.concerns, trial)]
    places = {trial.outcome.stack[0][0] for trial in failures if trial.outcome.stack}
    place = places.pop() if rule.is_at_return and len(places) == 1 else None
    return Finding(rule.text, place, mistake=rule.mistake)


def _about_values(exercise: Exercise, trials: Sequence[Trial]) -> Iterator[Rule]:
    """Rules made to fit what came back."""
    wrong = [trial for trial in trials if fails(trial) and trial.outcome.finished]
    if misshapen := next((trial for trial in wrong if trial.outcome.misshapen), None):
        shown, right = written(misshapen.outcome.value, 80), written(misshapen.right.value, 80)
        text = f"It returns {shown}, which is not of the same shape as an answer, such as {right}."
        yield Rule(text, lambda trial: trial.outcome.misshapen, lambda trial: True)
    if len(wrong) < 2:
        return
    yield Rule(
        "It prints, and returns None. The checker sees only what `return` hands back.",
        lambda trial: fails(trial) and trial.expected is not None,
        lambda trial: trial.outcome.finished and trial.answer is None and _prints_answer(trial),
        "prints_answer",
    )
    yield from _about_constants(wrong)
    if gaps := Counter(t.answer - t.expected for t in wrong if _are_numbers(t)):
        gap = gaps.most_common(1)[0][0]
        mistake, question = exercise.knowledge.offsets.get(gap, (None, ""))
        yield Rule(
            f"Its answers are {abs(gap)} too {'high' if gap > 0 else 'low'}. {question}".strip(),
            lambda t: type(t.expected) is int and (t.expected or t.answer == gap),
            lambda trial: _are_numbers(trial) and trial.answer - trial.expected == gap,
            mistake,
        )
    yield Rule(
        "Each answer is the right one in reverse order. A cell is (x, y).",
        lambda trial: isinstance(trial.expected, tuple) and len(trial.expected) == 2,
        lambda t: not (exercise.tidy or exercise.accepts) and t.answer == t.expected[::-1],
        "x_y_swapped",
    )
    kind, right_kind = type(wrong[-1].answer), type(wrong[-1].expected)
    if right_kind in KINDS and kind not in (right_kind, type(None), float, deque):
        yield Rule(
            f"It returns a value of type `{type(wrong[-1].outcome.value).__name__}`, but the "
            f"answer is {KINDS[right_kind]}.",
            lambda trial: fails(trial) and trial.expected is not None,
            lambda trial: type(trial.answer) is kind,
            is_at_return=True,
        )


def _about_constants(wrong: list[Trial]) -> Iterator[Rule]:
    outcome = wrong[-1].outcome
    last_line = outcome.stack[0][0].source.partition("#")[0].strip() if outcome.stack else ""
    if (value := outcome.value) is None:
        does = "prints, but returns" if outcome.printed else "returns"
        text = f"It {does} None even where there is an answer, every time."
        text += " Is a `return` missing?" * ("return" not in last_line)
    else:
        text = f"It returns {written(value, 60)} whatever the case."
    yield Rule(
        text,
        bool,
        lambda t: t.outcome.finished and equal(t.outcome.value, value),
        is_at_return=last_line not in ("return", "return None"),  # there, the fault lies earlier
    )


def _are_numbers(trial: Trial) -> bool:
    return type(trial.answer) is type(trial.expected) is int


def _prints_answer(trial: Trial) -> bool:
    value = trial.right.value
    parts = value if isinstance(value, list) else [value]
    return bool(trial.outcome.printed) and all(str(p) in trial.outcome.printed for p in parts[-1:])


def _about_no_route(trials: Sequence[Trial]) -> Iterator[Rule]:
    """What the function does on most of the cases whose answer is None."""
    routeless = [trial for trial in trials if trial.expected is None]
    example = next((trial.outcome for trial in reversed(routeless) if fails(trial)), None)
    alike = {id(trial) for trial in routeless if example and same(trial.outcome, example)}
    if example is None or len(alike) < max(2, len(routeless) / 3):
        return
    mistake, question = None, "What happens when the search ends with nothing found?"
    if example.stopped:
        mistake, does = "never_gives_up", "has to be stopped"
        question = "What ends the search when nothing new turns up?"
    elif example.error:
        does = f"raises {example.error.__name__}"
    else:
        mistake, does = "no_route_not_none", f"returns {written(example.value, 60)}"
    count = "every case" if len(alike) == len(routeless) else f"{len(alike)} cases"
    text = f"It {does} on {count} whose answer is None. {question}"
    yield Rule(text, lambda trial: id(trial) in alike, bool, mistake, example.finished)


def _imitated(exercise: Exercise, trials: Sequence[Trial], where: str) -> Finding | None:
    """The one known mistake that does what the function did on all these cases."""
    ordered = sorted(trials, key=lambda trial: trial.passed)  # a failure rules most out at once
    if not ordered or ordered[0].passed:
        return None
    has_wrong_answer = any(fails(trial) and not trial.outcome.stopped for trial in trials)

    def agrees(attempt: Function, trial: Trial) -> bool:
        outcome = run_guarded(attempt, trial.case, exercise.tidy, IMITATION_WORK)
        finds_no_route = has_wrong_answer and outcome.finished and outcome.answer is None
        return same(outcome, trial.outcome) or (trial.outcome.stopped and finds_no_route)

    fitting = [
        mistake
        for mistake in exercise.mistakes
        if any(all(agrees(attempt, trial) for trial in ordered) for attempt in mistake.attempts)
    ]
    if len(fitting) != 1:
        return None
    text = f"On {where}, its answers are those of this mistake: {fitting[0].advice}"
    return Finding(text, mistake=fitting[0].name)


def _kinds_of_case(exercise: Exercise, trials: Sequence[Trial]) -> list[Finding]:
    """Kinds of case that always fail, if they hold most of the failures, or one that holds all."""
    failures = {index for index, trial in enumerate(trials) if fails(trial)}
    passes = [trial for trial in trials if trial.passed]
    if sum(trial.expected is not None for trial in passes) < len(trials) / 6:
        return []
    kinds = {
        kind: {index for index in failures if _is(test, trials[index])}
        for kind, test in exercise.knowledge.needs.items()
        if not any(_is(test, trial) for trial in passes)
    }
    findings: list[Finding] = []
    left = set(failures)
    for kind in sorted(kinds, key=lambda kind: -len(kinds[kind]))[:3]:
        # A kind that takes in most cases would fail throughout for nearly any fault.
        if (
            len(kinds[kind] & left) >= 2
            and len(kinds[kind]) < len(trials) / 2
            and len(findings) < 2
        ):
            findings.append(Finding(f"It fails on every case that {kind}."))
            left -= kinds[kind]
    if len(left) <= len(failures) / 3:
        return findings
    for kind, test in exercise.knowledge.needs.items():
        if len(failures) >= 4 and all(_is(test, trials[index]) for index in failures):
            others = sum(not _is(test, trial) for trial in passes)
            if others > len(trials) / 2:
                return [
                    Finding(f"It is wrong only on a case that {kind}, and right on all others.")
                ]
    return []
