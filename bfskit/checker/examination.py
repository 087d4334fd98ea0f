"""One check from end to end: run, observe, conclude, word. It runs in the worker."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from bfskit.checker.borrowing import borrowed
from bfskit.checker.concluding.conclusions import blame, explain, unproved
from bfskit.checker.concluding.memory import about_memory
from bfskit.checker.exercise import takes
from bfskit.checker.finding import Kind, Verdict
from bfskit.checker.marking import Shares, part_mark, with_unseen
from bfskit.checker.observing.helpers import Helpers
from bfskit.checker.observing.source import definition_of
from bfskit.checker.outcome import Arguments, Function, Trial, same, written
from bfskit.checker.repairing.repair import repair
from bfskit.checker.running.judge import Attempt, Judge
from bfskit.checker.running.parcel import Parcel
from bfskit.checker.running.shrinking import shrink
from bfskit.checker.wording import word

NO_BRAKE = "Do not run this call in a cell: nothing would stop it there."
SMALL_WORK = 120  # that of a passing case which is worth stepping through


def examine(
    judge: Judge,
    parcel: Parcel,
    earlier: Mapping[str, Judge],
    own_search: bool,
    seed: int | str | None,
    shares: Shares,
) -> Iterator[Verdict]:
    """Each verdict says more than the last, so that a crash in explaining costs no mark."""
    exercise, function = judge.exercise, parcel.open()

    def refusal(headline: str, attempted: bool = True) -> Verdict:
        reason = f"It earns nothing: {headline}."
        return Verdict(exercise.name, False, headline, attempted, reason=reason)

    if not takes(function, exercise.cases[0]):
        yield refusal(f"the function must take the arguments ({exercise.parameters})")
        return
    cases = with_unseen(judge, seed)
    trials = judge.run(function, cases)
    if own_search and (name := borrowed(exercise, function, trials)):
        yield refusal(f"it calls the kit's {name}, but the task is to do that work yourself")
    elif all(trial.passed for trial in trials):
        yield _pass(judge, trials)
    elif _is_blank(function, trials):
        yield refusal("not attempted yet", attempted=False)
    else:
        shown = shrink(judge, function, next(trial for trial in trials if not trial.passed))
        yield from _fail(Attempt(judge, function, cases, trials, shown), parcel, earlier, shares)


def _pass(judge: Judge, trials: Sequence[Trial]) -> Verdict:
    telling = [trial for trial in trials if trial.expected] or trials
    small = min(telling, key=lambda trial: abs(trial.outcome.work - SMALL_WORK))
    return Verdict(
        judge.exercise.name,
        True,
        f"passed all {len(trials)} cases",
        advice=next(filter(None, map(judge.exercise.knowledge.caution, trials)), ""),
        score=1.0,
        reason=f"It is right on all {len(trials)} cases, which earns full marks.",
        case=_portable(judge, small.case),
    )


def _fail(
    attempt: Attempt, parcel: Parcel, earlier: Mapping[str, Judge], shares: Shares
) -> Iterator[Verdict]:
    verdict, judge = _failure(attempt.judge, attempt.function, attempt.shown), attempt.judge
    yield replace(verdict, **vars(part_mark(attempt, shares)))

    memory, helpers = about_memory(attempt, parcel), Helpers(attempt.function, earlier)
    helped = replace(attempt, trials=helpers.lend(attempt), sound=helpers.sound)
    failures, found, slips = [trial for trial in helped.trials if not trial.passed], None, 0
    with helpers.kits(*helpers.lent):
        is_own = not helpers.lent or same(attempt.again().outcome, attempt.shown.outcome)
        if memory:
            slips = int(all(judge.attempt(parcel.open(), c, 10**5).passed for c in attempt.cases))
        elif failures:
            found = repair(helped if is_own else replace(helped, shown=failures[0]))
            slips = len(found.edits) if found and not found.still_failing else 0
    yield (verdict := replace(verdict, **vars(part_mark(helped, shares, slips, helpers.lent))))

    if found and helpers.lent:  # with the learner's own helpers, it would not make every case pass
        found = replace(found, still_failing=failures) if slips < 2 else None
    with suppress(Exception):  # it handles the learner's objects
        if memory or not is_own:
            conclusions = [unproved(memory) if memory else blame(attempt, helpers, not failures)]
        else:
            with helpers.kits(*helpers.lent):
                conclusions = explain(helped, found)
        first, *rest = findings = [word(each) for each in conclusions]
        mistake = None if rest or first.kind == Kind.PART else first.mistake
        opening = conclusions[0].opening or ((first.place, 1) if first.place else None)
        yield replace(verdict, findings=findings, mistake=mistake, opening=opening)


def _failure(judge: Judge, function: Function, shown: Trial) -> Verdict:
    exercise, outcome = judge.exercise, shown.outcome
    ending = "it raised an exception" if outcome.error else "a wrong answer"
    ending = "it had to be stopped" if outcome.stopped else ending
    name = getattr(function, "__name__", "")
    arguments = ", ".join(written(argument, 5000) for argument in shown.case)
    others = ", or another right answer" * bool(exercise.accepts and shown.expected is not None)
    return Verdict(
        exercise.name,
        False,
        f"{ending}. This is the smallest failing case found.",
        evidence=f"Call:      {name if name.isidentifier() else exercise.name}({arguments})\n"
        f"Expected:  {written(shown.right.value)}{others}\nCame back: {outcome.came_back}",
        advice=NO_BRAKE * outcome.stopped,
        case=_portable(judge, shown.case),
    )


def _portable(judge: Judge, case: Arguments) -> Arguments | int:
    return next((n for n, own in enumerate(judge.exercise.cases) if own is case), case)


def _is_blank(function: Function, trials: Sequence[Trial]) -> bool:
    """Whether it only reaches a last line that raises NotImplementedError, or does nothing."""
    body = getattr(getattr(definition_of(function), "tree", None), "body", [])
    code = [s for s in body if not (isinstance(s, ast.Expr) and type(s.value) is ast.Constant)]
    outcomes = [trial.outcome for trial in trials]
    if all(outcome.error is NotImplementedError for outcome in outcomes):
        return not code or [place.line for place, _ in outcomes[0].stack] == [code[-1].lineno]
    is_idle = all(each.finished and each.value is None and each.work < 5 for each in outcomes)
    return is_idle and all(ast.unparse(s) in ("pass", "return", "return None") for s in code)
