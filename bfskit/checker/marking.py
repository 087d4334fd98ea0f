"""The rule for marks. It rests only on what was proved by running."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial

from bfskit.checker.outcome import Arguments, Outcome, Trial
from bfskit.checker.running.judge import Attempt
from bfskit.checker.unseen import needs_search
from bfskit.checker.values import Value, listed, written

Reform = Callable[[Trial], Value]  # puts an answer into another form, with no search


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


@dataclass(frozen=True)
class Mark:
    score: float
    grounds: str  # as in "it is right on all 90 cases"

    def reason(self, lent: Sequence[str] = ()) -> str:
        """`lent` names the helpers for which the kit's own stood in."""
        earned = f"{self.score:.0%} of the marks"
        if self.score in (0, 1):
            earned = "full marks" if self.score else "nothing"
        helped = f"with the kit's {listed(lent)} in place of yours, " if lent else ""
        return f"It earns {earned}: {helped}{self.grounds}."


def part_mark(attempt: Attempt, shares: Shares, slips: int) -> Mark:
    """The best that a wrong answer earns. `slips` small changes were shown to make it right."""
    own = set(map(id, attempt.exercise.cases))
    seen = [case for case in attempt.cases if id(case) in own]
    unseen = [case for case in attempt.cases if id(case) not in own]
    by_cases = [_by_cases(attempt, seen, "cases", shares)]
    if unseen:
        by_cases.append(_by_cases(attempt, unseen, "unseen cases", shares))
    lower = min(by_cases, key=lambda mark: mark.score)
    right = sum(trial.passed for trial in attempt.trials)
    tally = f"it is right on {right} of the {len(attempt.cases)} cases"
    if len(attempt.trials) < len(attempt.cases):
        tally += f" ({len(attempt.cases) - len(attempt.trials)} were left out, as it took too long)"
    marks = [Mark(lower.score, f"{tally}. {lower.grounds}")]
    if _is_right_but_for_form(attempt):
        grounds = f"{tally}, but the other answers are wrong only in their form"
        marks.append(Mark(shares.one_slip, grounds))
    if slips == 1:
        marks.append(Mark(shares.one_slip, f"{tally}, and one small change would mend the rest"))
    if slips == 2:
        marks.append(Mark(shares.two_slips, f"{tally}, and two small changes would mend the rest"))
    return max(reversed(marks), key=lambda mark: mark.score)


def _by_cases(attempt: Attempt, cases: Sequence[Arguments], noun: str, shares: Shares) -> Mark:
    """By the cases that need a search, beyond those that one fixed answer would get."""
    exercise = attempt.exercise
    hard = [case for case in cases if needs_search(exercise, case)]
    if hard and exercise.telling:
        noun += " that cannot be answered by a guess"
    counting = hard or cases
    passed = {id(trial.case) for trial in attempt.trials if trial.passed}
    right = sum(id(case) in passed for case in counting)
    answers = Counter(written(attempt.judge.right(case).answer) for case in counting)
    free = max(answers.values())
    grounds = f"Part marks go by the {len(counting)} {noun}, and it is right on {right} of those"
    if right == len(counting):
        grounds += f". An answer that fails any case earns at most {shares.most:.0%}"
    elif right:
        grounds += f". Always giving one answer would get {free}, so only those beyond that count"
    if right <= free:
        return Mark(0.0, grounds)
    return Mark(round(shares.most * (right - free) / (len(counting) - free), 2), grounds)


def _is_right_but_for_form(attempt: Attempt) -> bool:
    trials = attempt.trials
    if len(trials) < len(attempt.cases) or not all(trial.outcome.finished for trial in trials):
        return False
    return any(_puts_all_right(attempt, reform) for reform in _reforms(attempt))


def _puts_all_right(attempt: Attempt, reform: Reform) -> bool:
    try:
        return all(attempt.judge.is_right(reform(trial), trial.case) for trial in attempt.trials)
    except Exception:  # noqa: BLE001 (an answer can be any object, which need not fit the reform)
        return False


def _reforms(attempt: Attempt) -> Iterator[Reform]:
    yield partial(_none_for, attempt.failures[-1].outcome)
    yield _backwards
    for gap in (-2, -1, 1, 2):
        yield partial(_shifted, gap)
        yield partial(_shifted_unless_zero, gap)
    for index in range(len(attempt.shown.case)):
        yield partial(_with_start, index)
        yield partial(_with_end, index)


def _none_for(stand_in: Outcome, trial: Trial) -> Value:
    return None if trial.outcome.is_like(stand_in) else trial.answer


def _backwards(trial: Trial) -> Value:
    return trial.answer[::-1] if trial.answer else trial.answer


def _shifted(gap: int, trial: Trial) -> Value:
    return None if trial.answer is None else trial.answer + gap


def _shifted_unless_zero(gap: int, trial: Trial) -> Value:
    return trial.answer + gap if trial.answer else trial.answer


def _with_start(index: int, trial: Trial) -> Value:
    return None if trial.answer is None else [trial.case[index], *trial.answer]


def _with_end(index: int, trial: Trial) -> Value:
    return None if trial.answer is None else [*trial.answer, trial.case[index]]
