"""Findings from the answers alone. They need no source, and give the counts they rest on."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bfskit.checker.finding import Finding
from bfskit.checker.knowledge import Pattern, Trait
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.outcome import Function, Trial
from bfskit.checker.running.guard import run_guarded, tidied
from bfskit.checker.running.judge import Attempt
from bfskit.checker.values import brief, equal, is_pair

IMITATION_WORK = 200_000
ENOUGH_TRIALS = 15
LEAST_OTHERS = 5
FEW_CASES = 8
FAIR_CONTRAST = 0.55
CLEAR_CONTRAST = 0.75
SORTS = {bool: "True or False", int: "a whole number", tuple: "a list or a tuple", dict: "a dict"}
NEVER_ARRIVES = "Does the search run out too soon, or is the goal never recognized or handed back?"
NEVER_VARIES = "Which line decides the answer, and does it ever see anything else?"
HAS_NO_ANSWER = Trait(
    "whose answer is None",
    lambda trial: trial.expected is None,
    "What is it about this case that leaves it with no answer, and which line should notice that "
    "and return None?",
)


@dataclass(frozen=True)
class Split:
    """How a function does on the cases with a trait, and on the others."""

    trait: Trait
    cases: int
    failures: int
    other_cases: int
    other_failures: int

    @property
    def contrast(self) -> float:
        return self.failures / self.cases - self.other_failures / self.other_cases

    @property
    def fit(self) -> float:
        """1 if the cases with the trait are just those that fail, and less the more they differ."""
        return 2 * self.failures / (self.cases + self.failures + self.other_failures)

    @property
    def is_sharp(self) -> bool:
        """Whether the trait sets cases apart clearly, or fairly and with most failures in it."""
        return self.contrast > CLEAR_CONTRAST or (self.contrast > FAIR_CONTRAST and self.fit >= 0.5)

    @property
    def is_notable(self) -> bool:
        """Whether a named kind of case mostly fails, as it does when a second fault blurs it."""
        # Of a few cases, most may fail by chance.
        mostly_fails = self.failures >= (0.6 * self.cases if self.cases > FEW_CASES else self.cases)
        return bool(self.trait.mistake) and mostly_fails and self.contrast > 0.45

    @property
    def is_shared(self) -> bool:
        """Whether all the failures have the trait, and that is unlikely to be chance."""
        share = self.cases / (self.cases + self.other_cases)
        return self.other_failures == 0 and share**self.failures < 0.05

    @property
    def finding(self) -> Finding:
        observation = (
            f"It fails on {_share(self.failures, self.cases)} "
            f"{self.trait.description}, and on {self.other_failures or 'none'} of the other "
            f"{self.other_cases} that were tried."
        )
        return Finding(observation, self.trait.question, mistake=self.trait.mistake)


def splits(attempt: Attempt) -> list[Split]:
    """The traits that tell failing cases from passing ones, the best first."""
    telling = []
    for trait in [*attempt.exercise.knowledge.traits, HAS_NO_ANSWER]:
        split = _split_by(trait, attempt)
        if split and (split.is_sharp or split.is_shared or split.is_notable):
            telling.append(split)
    telling.sort(key=lambda split: split.fit, reverse=True)
    return [split for split in telling if not _is_part_of_a_better(split, telling, attempt)]


def why_no_answer(attempt: Attempt) -> Finding | None:
    """What leaves the case shown with no answer, if only cases of that kind fail as it does."""
    shown = attempt.shown
    alike = [
        trial for trial in attempt.failures if trial.expected is None and _ends_alike(trial, shown)
    ]
    for trait in attempt.exercise.knowledge.traits:
        split = _split_by(trait, attempt)
        having = filter(trait.applies, attempt.trials)
        is_cause = all(trial.expected is None and not trial.passed for trial in having)
        if split and is_cause and all(map(trait.applies, [shown, *alike])):
            return split.finding
    return None


def _ends_alike(first: Trial, second: Trial) -> bool:
    return first.outcome.error is second.outcome.error and equal(first.answer, second.answer)


def _split_by(trait: Trait, attempt: Attempt) -> Split | None:
    having = list(filter(trait.applies, attempt.trials))
    failures = sum(not trial.passed for trial in having)
    others = len(attempt.trials) - len(having)
    if not having or others < LEAST_OTHERS:
        return None
    return Split(trait, len(having), failures, others, len(attempt.failures) - failures)


def _is_part_of_a_better(split: Split, splits: Sequence[Split], attempt: Attempt) -> bool:
    """If it fails wherever there is no route, it says little that it fails on a walled goal."""
    having = list(filter(split.trait.applies, attempt.failures))
    better = [other for other in splits if other.is_sharp and other.fit > split.fit]
    return any(all(map(other.trait.applies, having)) for other in better)


def pattern(attempt: Attempt, example: Trial) -> Finding | None:
    """One way in which the example, and most cases that have an answer, are wrong."""
    answered = [trial for trial in attempt.trials if trial.expected is not None]
    if example.expected is None or len(answered) < 2:
        return None
    # An answer of 0 often comes from a line of its own.
    at_stake = sum(not (trial.passed and equal(trial.expected, 0)) for trial in answered)
    for candidate in [*attempt.exercise.knowledge.patterns, *_patterns_like(attempt, example)]:
        fitting = list(filter(candidate.fits, answered))
        unexplained = [trial for trial in answered if not (trial.passed or trial in fitting)]
        failures = sum(not trial.passed for trial in answered)
        # A second fault may spoil some of the answers in another way.
        is_usual = len(unexplained) <= 0.35 * failures and len(fitting) >= 0.6 * at_stake
        if is_usual and candidate.fits(example):
            scope = "that have an answer" if len(answered) < len(attempt.trials) else "tried"
            observation = f"On {_share(len(fitting), len(answered))} {scope}, {candidate.claim}."
            return Finding(observation, candidate.question, mistake=candidate.mistake)
    return None


def stand_in_for_none(attempt: Attempt, example: Trial) -> Finding | None:
    """One value, such as -1, that it gives in place of None and never as a right answer."""
    outcome = example.outcome
    if example.expected is not None or not outcome.finished:
        return None
    routeless = [trial for trial in attempt.trials if trial.expected is None]
    alike = [trial for trial in routeless if trial.outcome.is_like(outcome)]
    is_real_answer = any(
        trial.answer and equal(trial.expected, example.answer) for trial in attempt.trials
    )
    if is_real_answer or len(alike) < max(3, len(routeless) / 3):
        return None
    return Finding(
        f"It returns {brief(outcome.value)} on {_share(len(alike), len(routeless))} whose answer "
        "is None.",
        "What should be handed back when nothing is found?",
        mistake="no_route_not_none",
    )


def imitation(attempt: Attempt) -> Finding | None:
    """The one known mistake whose answers are the function's."""
    finished = [trial for trial in attempt.trials if not trial.outcome.stopped]
    answered = [trial for trial in finished if trial.expected is not None]
    shown = attempt.shown
    if shown.outcome.stopped or len(finished) < min(ENOUGH_TRIALS, len(attempt.cases)):
        return None
    if all(trial.outcome.is_like(shown.outcome) for trial in finished):
        return None  # many mistakes end in one answer for all
    scopes = {"that it finished" if len(finished) < len(attempt.cases) else "tried": finished}
    if shown.expected is not None and ENOUGH_TRIALS <= len(answered) < len(finished):
        scopes["that it finished and that have an answer"] = answered
    for scope, trials in scopes.items():
        # A failure rules out most mistakes at once.
        ordered = [shown, *sorted(trials, key=lambda trial: trial.passed)]
        fitting = [
            mistake
            for mistake in attempt.exercise.mistakes
            if any(_agrees(attempt, imitator, ordered) for imitator in mistake.attempts)
        ]
        if len(fitting) == 1:
            return Finding(
                f"On all {len(trials)} cases {scope}, its answers are those of a solution with "
                f"this mistake: {fitting[0].advice}",
                mistake=fitting[0].name,
            )
    return None


def witness(evidence: Evidence) -> Finding | None:
    """The exercise's own proof that the answer is wrong, or the assertion that `accepts` fails."""
    exercise = evidence.exercise
    outcome = evidence.trial.outcome
    if not outcome.finished or outcome.misshapen:
        return None
    if exercise.knowledge.witness:
        return exercise.knowledge.witness(evidence)
    if exercise.accepts:
        try:
            exercise.accepts(tidied(outcome.value, exercise.tidy), *evidence.trial.case)
        except AssertionError as refusal:
            return Finding(str(refusal)) if refusal.args else None
        except Exception:  # noqa: BLE001 (an answer of the wrong shape can make it raise anything)
            return None
    return None


def plain_facts(attempt: Attempt) -> Finding:
    """What came back, and which way the wrong numbers lean."""
    shown = attempt.shown
    right = brief(shown.right.value)
    if not shown.outcome.finished:
        return Finding(f"It gives no answer, where {right} is right.")
    observation = f"It returns {brief(shown.outcome.value)}, where {right} is right."
    if shown.expected is None:
        return Finding(observation, HAS_NO_ANSWER.question)
    sort = SORTS.get(type(shown.expected))
    if sort and type(shown.answer) not in (type(shown.expected), type(None)):
        return Finding(observation, f"The answer is {sort}. What does the task ask you to return?")
    gaps = [gap for gap in map(_gap, attempt.failures) if gap]
    if len(gaps) > 2 and _gap(shown) and (min(gaps) > 0 or max(gaps) < 0):
        way = "high" if gaps[0] > 0 else "low"
        observation += f" All {len(gaps)} wrong numbers that it gave are too {way}."
    return Finding(observation)


def _patterns_like(attempt: Attempt, example: Trial) -> Iterator[Pattern]:
    """The general patterns, made to fit what came back for the example."""
    outcome = example.outcome
    if not outcome.finished:
        return
    returned = brief(outcome.value)
    right = brief(example.right.value)
    yield Pattern(
        "it prints the answer and returns None",
        _prints_answer,
        "The checker sees only what `return` hands back. Where does the answer need a `return`?",
        "prints_answer",
    )
    yield Pattern(
        "what it returns does not have the shape of an answer",
        lambda trial: trial.outcome.misshapen,
        f"Here it returns {returned}, and an answer is {right}. What should each item be?",
        "wrong_kind_of_answer",
    )
    yield Pattern(
        "it returns a right cell with its two numbers in reverse order",
        lambda trial: (
            is_pair(trial.answer) and attempt.judge.is_right(trial.answer[::-1], trial.case)
        ),
        "A cell is (x, y), with the column first. Which comes first in yours?",
        "x_y_swapped",
    )
    sort = type(example.answer)
    right_sort = type(example.expected)
    if right_sort in SORTS and sort not in (right_sort, type(None), float, deque):
        yield Pattern(
            f"what it returns is not {SORTS[right_sort]}",
            lambda trial: type(trial.answer) is sort,
            f"Here it returns {returned}, and the answer is {right}. What does the task ask for?",
            "wrong_kind_of_answer",
        )
    gap = _gap(example)
    if gap:
        yield Pattern(
            f"its answer is {abs(gap)} too {'high' if gap > 0 else 'low'}",
            lambda trial: _gap(trial) == gap,
            "Where does the count begin, and what is added to it or left out just once?",
        )
    yield Pattern(
        f"it returns {returned}",
        lambda trial: trial.outcome.is_like(outcome),
        NEVER_ARRIVES if outcome.value is None else NEVER_VARIES,
    )


def _share(count: int, total: int) -> str:
    if count < total:
        return f"{count} of the {total} cases"
    return {1: "the one case", 2: "both cases"}.get(total, f"all {total} cases")


def _gap(trial: Trial) -> int:
    """How much too high the answer is, or 0 if it is no number."""
    if type(trial.answer) is int and type(trial.expected) is int:
        return trial.answer - trial.expected
    return 0


def _prints_answer(trial: Trial) -> bool:
    outcome = trial.outcome
    right = trial.right.value
    parts = right[-1:] if isinstance(right, list) else [right]
    last_line = outcome.printed.strip().rpartition("\n")[2]
    is_printed = bool(last_line) and all(str(part) in last_line for part in parts)
    return is_printed and outcome.finished and outcome.value is None


def _agrees(attempt: Attempt, imitator: Function, trials: Sequence[Trial]) -> bool:
    tidy = attempt.exercise.tidy
    return all(
        run_guarded(imitator, trial.case, tidy, IMITATION_WORK).is_like(trial.outcome)
        for trial in trials
    )
