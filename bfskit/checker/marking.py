"""The rule for part marks. It rests only on what was proved by running."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from heapq import merge
from random import Random

from bfskit.checker.outcome import Arguments, Function, Trial, same, written
from bfskit.checker.running.judge import Attempt, Judge

UNSEEN, DRAWS = 15, 3000


@dataclass(frozen=True)
class Shares:
    """What an answer earns, as a share of full marks, if it falls short in each of these ways."""

    one_slip: float = 0.6  # one small change makes it right
    two_slips: float = 0.4  # two small changes make it right
    most: float = 0.8  # the most that a wrong answer can earn by the cases that it gets right
    slow: float = 1.0  # its answers are right, but its work grows faster than the reference's

    def __post_init__(self) -> None:
        for name, share in asdict(self).items():
            if type(share) not in (int, float) or not 0 <= share <= 1:
                raise ValueError(f"the share {name} must be a number from 0 to 1, not {share!r}")


@dataclass(frozen=True, order=True)
class PartMark:
    score: float
    reason: str


def with_unseen(judge: Judge, seed: int | str | None) -> list[Arguments]:
    """The exercise's cases and, with a seed, new ones among them, half of which need a search."""
    exercise, random = judge.exercise, Random(f"{seed}/{judge.exercise.name}")
    if seed is None or exercise.random_case is None:
        return list(exercise.cases)
    known, drawn = set(map(written, exercise.cases)), defaultdict[bool, list[Arguments]](list)
    for _ in range(DRAWS):
        if len(drawn[True]) >= UNSEEN:
            break
        if (text := written(case := exercise.random_case(random))) not in known:
            known.add(text)
            drawn[_needs_search(judge, case)].append(case)
    unseen = sorted([*drawn[True], *drawn[False][:UNSEEN]], key=_size)
    return list(merge(exercise.cases, unseen, key=_size))


def part_mark(
    attempt: Attempt, shares: Shares, slips: int = 0, lent: Sequence[str] = ()
) -> PartMark:
    """`slips` small changes were shown to make it right, and `lent` helpers were the kit's."""
    judge, cases, trials = attempt.judge, attempt.cases, attempt.trials
    passed = {id(trial.case) for trial in trials if trial.passed}
    own = set(map(id, judge.exercise.cases))
    groups = [[case for case in cases if (id(case) in own) is is_own] for is_own in (True, False)]
    marks = [min(_share(judge, group, passed, shares.most) for group in groups if group)]
    if len(passed) == len(cases):
        marks = [PartMark(1.0, "it is right on every case")]
    elif len(trials) == len(cases) and any(_all_right(judge, trials, f) for f in _forms(trials)):
        marks += [PartMark(shares.one_slip, "its answers are right but for their form")]
    marks += [PartMark(shares.one_slip, "one small change would make it right")] * (slips == 1)
    marks += [PartMark(shares.two_slips, "two small changes would make it right")] * (slips == 2)
    best, helped = max(marks), f", with the kit's {' and '.join(lent)} in place of yours,"
    reason = f"It earns {best.score:.0%}, since{helped * bool(lent)} {best.reason}."
    return PartMark(best.score, reason)


def _share(judge: Judge, cases: Sequence[Arguments], passed: set[int], most: float) -> PartMark:
    """By the cases that need a search, beyond those that one fixed answer would get."""
    telling = [case for case in cases if _needs_search(judge, case)] or cases
    count = sum(id(case) in passed for case in telling)
    free = max(Counter(written(judge.right(case).answer) for case in telling).values())
    score = round(most * (count - free) / (len(telling) - free), 2) if count > free else 0.0
    which = "cases that cannot be answered by a guess" if judge.exercise.telling else "cases"
    which = ("" if any(cases[0] is c for c in judge.exercise.cases) else "unseen ") + which
    luck = f", of which one fixed answer would get {free}" * (0 < count <= free or free > 1)
    return PartMark(score, f"it is right on {count} of the {len(telling)} {which}{luck}")


def _needs_search(judge: Judge, case: Arguments) -> bool:
    return judge.exercise.telling is None or bool(judge.exercise.telling(*case))


def _size(case: Arguments) -> int:
    return len(written(case, 10**6))


def _forms(trials: Sequence[Trial]) -> Iterator[Function]:
    """Ways to put every answer right that need no search."""
    wrong = next(trial.outcome for trial in reversed(trials) if not trial.passed)
    yield lambda trial: None if same(trial.outcome, wrong) else trial.answer
    yield lambda trial: trial.answer and trial.answer[::-1]
    for gap in (-2, -1, 1, 2):
        yield lambda t, gap=gap: None if t.answer is None else t.answer + gap
        yield lambda t, gap=gap: t.answer and t.answer + gap
    for n in range(len(trials[0].case)):  # a route that lacks one of its ends
        yield lambda t, n=n: None if t.answer is None else [t.case[n], *t.answer]
        yield lambda t, n=n: None if t.answer is None else [*t.answer, t.case[n]]


def _all_right(judge: Judge, trials: Sequence[Trial], form: Function) -> bool:
    with suppress(Exception):
        return all(t.outcome.finished and judge.is_right(form(t), t.case) for t in trials)
    return False
