"""One check from end to end. It runs in the worker."""

import ast
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from bfskit.checker.borrowing import borrowed
from bfskit.checker.diagnosis import diagnose, findings_of, findings_on_large_case
from bfskit.checker.exercise import takes
from bfskit.checker.explaining.leftovers import changed_argument, repeatable
from bfskit.checker.finding import Finding
from bfskit.checker.helpers import JudgeFinder
from bfskit.checker.marking import Mark, Shares, part_mark
from bfskit.checker.outcome import Arguments, Function, Outcome, Trial
from bfskit.checker.report import Report
from bfskit.checker.running.judge import Attempt, Judge
from bfskit.checker.running.parcel import Parcel
from bfskit.checker.running.shrinking import shrink
from bfskit.checker.source import definition_of
from bfskit.checker.stamina import Stamina, is_right_so_far, put_to_the_test, why_slow
from bfskit.checker.unseen import with_unseen
from bfskit.checker.values import written, written_call
from bfskit.checker.verdict import Replay

NO_BRAKE = "Do not run this call in a cell: nothing would stop it there."
ONLY_LARGE = "It passes the ordinary cases, and failed only among the large ones."
SMALL_WORK = 120  # that of a passing case which is worth stepping through
LONGEST_ARGUMENT = 1500  # a longer one is shortened, and can no longer be pasted


@dataclass(frozen=True)
class Terms:
    """The terms on which a function is checked."""

    own_search: bool = False
    unseen: Sequence[Arguments] = ()
    shares: Shares = field(default_factory=Shares)


class Examination:
    def __init__(self, judge: Judge, parcel: Parcel, terms: Terms, find_judge: JudgeFinder) -> None:
        self._judge = judge
        self._exercise = judge.exercise
        self._parcel = parcel  # it gives copies of the function as it was before any call
        self._function: Function = parcel.open()
        self._terms = terms
        self._find_judge = find_judge
        self._cases = with_unseen(judge.exercise, terms.unseen)

    def report(self) -> Report:
        exercise = self._exercise
        if not takes(self._function, exercise.cases[0]):
            return self._refusal(f"the function must take the arguments ({exercise.parameters})")
        trials = self._judge.run(self._function, self._cases)
        lender = borrowed(exercise, self._function, trials) if self._terms.own_search else None
        if lender:
            return self._refusal(f"it calls {lender}, but the task is to do that work yourself")
        if all(trial.passed for trial in trials):
            stamina = put_to_the_test(self._judge, self._function, self._cases, trials)
            return self._on_right_answers(stamina, self._mark_for_right_answers(stamina))
        if is_blank(self._function, [trial.outcome for trial in trials]):
            return replace(self._refusal("not attempted yet"), attempted=False)
        return self._on_failures(trials)

    def _refusal(self, headline: str) -> Report:
        return Report(self._exercise.name, False, headline, reason=Mark(0, headline).reason())

    def _on_failures(self, trials: Sequence[Trial]) -> Report:
        first_failure = next(trial for trial in trials if not trial.passed)
        shown = shrink(self._judge, self._function, first_failure)
        attempt = Attempt(self._judge, self._function, self._cases, trials, shown)
        diagnosis = diagnose(attempt, self._parcel, self._find_judge)
        helped = diagnosis.helped
        lent = diagnosis.helpers.lent
        if helped.failures:
            mark = part_mark(helped, self._terms.shares, diagnosis.slips)
        else:
            with diagnosis.helpers.replaced_by_kits(lent):
                stamina = put_to_the_test(self._judge, self._function, self._cases, helped.trials)
            mark = self._mark_for_right_answers(stamina)
        if is_right_so_far(self._judge, trials):
            # It is only slow, but the cases that it did not finish earn nothing.
            stamina = put_to_the_test(self._judge, self._function, self._cases, trials)
            marks = [mark, self._mark_for_right_answers(stamina)]
            return self._on_right_answers(stamina, min(marks, key=lambda mark: mark.score))
        repeated, earlier = repeatable(attempt, self._parcel)
        if repeated is not shown:
            again = replace(attempt, shown=repeated)
            diagnosis = diagnose(again, self._parcel, self._find_judge)
        report = self._failure(repeated, earlier)
        report = replace(report, score=mark.score, reason=mark.reason(lent))
        return _explained(report, lambda: findings_of(diagnosis))

    def _mark_for_right_answers(self, stamina: Stamina) -> Mark:
        """For a function that has given no wrong answer on the ordinary cases."""
        shares = self._terms.shares
        right = sum(trial.passed for trial in stamina.trials)
        if stamina.failure:
            return Mark(shares.most, f"it is right on {right} cases, but fails on a large one")
        if stamina.meddling:
            return Mark(shares.most, f"it is right on {right} cases, but changes its arguments")
        if stamina.scales is False and shares.slow < 1:
            grounds = f"it is right on {right} cases, but too slow for large inputs"
            return Mark(shares.slow, grounds)
        if right < len(stamina.trials):
            return Mark(1.0, f"it is right on all {right} cases that it finished")
        return Mark(1.0, f"it is right on all {right} cases")

    def _on_right_answers(self, stamina: Stamina, mark: Mark) -> Report:
        if stamina.meddling:
            report = self._on_meddling(stamina.meddling)
        elif stamina.failure:
            report = self._on_large_failure(stamina.trials, stamina.failure)
        else:
            report = self._on_pass(stamina)
        return replace(report, score=mark.score, reason=mark.reason())

    def _on_pass(self, stamina: Stamina) -> Report:
        passed = [trial for trial in stamina.trials if trial.passed]
        with_answers = [trial for trial in passed if trial.expected] or passed
        small = min(with_answers, key=lambda trial: abs(trial.outcome.work - SMALL_WORK))
        cautions = map(self._exercise.knowledge.caution, passed)
        headline = f"passed all {len(passed)} cases"
        if len(passed) < len(stamina.trials):
            headline += " that it finished"
        report = Report(
            self._exercise.name,
            True,
            headline,
            advice=next(filter(None, cautions), ""),
            scales=stamina.scales,
            replay=Replay(self._portable(small.case)),
        )
        if stamina.scales is not False:
            return report
        measurement = stamina.measurement
        curves = measurement.curves if measurement and measurement.curves.is_too_steep else None
        report = replace(report, headline=f"{headline}, but it is slow", curves=curves)
        return _explained(report, lambda: [why_slow(self._judge, self._function, stamina)])

    def _on_meddling(self, trial: Trial) -> Report:
        names = self._exercise.parameters.split(", ")
        report = Report(
            self._exercise.name,
            False,
            "it changes an argument. Its answers are right, but the task forbids that.",
            evidence=f"Call:      {self._call(trial.case)}",
            replay=Replay(self._portable(trial.case)),
        )
        return _explained(report, lambda: [changed_argument(self._function, trial, names)])

    def _on_large_failure(self, trials: Sequence[Trial], failure: Trial) -> Report:
        judged = [trial for trial in trials if trial.passed or trial is failure]
        cases = [trial.case for trial in judged]
        shown = shrink(self._judge, self._function, failure)
        attempt = Attempt(self._judge, self._function, cases, judged, shown)
        shown, earlier = repeatable(attempt, self._parcel)
        attempt = replace(attempt, shown=shown)
        report = self._failure(shown, earlier)
        report = replace(report, advice=f"{ONLY_LARGE} {report.advice}".strip())
        return _explained(report, lambda: findings_on_large_case(attempt))

    def _failure(self, shown: Trial, earlier: Sequence[Arguments]) -> Report:
        """The report on a failing case, before its mark and its findings."""
        outcome = shown.outcome
        expected = written(shown.right.value)
        if self._exercise.accepts and shown.expected is not None:
            expected += ", or another right answer"
        lines = [
            f"Call:      {self._call(shown.case)}",
            f"Expected:  {expected}",
            f"Came back: {outcome.came_back}",
        ]
        if len(earlier) == 1:
            lines.insert(0, f"After:     {self._call(earlier[0])}")
        elif earlier:
            lines.insert(0, f"After:     {len(earlier)} other calls")
        return Report(
            self._exercise.name,
            False,
            f"{ending_of(outcome)}. This is the smallest failing case found.",
            evidence="\n".join(lines),
            printed=outcome.printed,
            advice=NO_BRAKE if outcome.stopped else "",
            replay=Replay(self._portable(shown.case), list(map(self._portable, earlier))),
        )

    def _call(self, case: Arguments) -> str:
        name = getattr(self._function, "__name__", "")
        name = name if name.isidentifier() else self._exercise.name
        call = written_call(name, case, LONGEST_ARGUMENT)
        return written_call(name, case, 200) if "…" in call else call

    def _portable(self, case: Arguments) -> Arguments | int:
        """A teacher's case may not survive the way back, so it goes by its index if it has one."""
        indices = (index for index, other in enumerate(self._cases) if other is case)
        return next(indices, case)


def ending_of(outcome: Outcome) -> str:
    if outcome.stopped:
        return "it had to be stopped"
    return "it raised an exception" if outcome.error else "a wrong answer"


def is_blank(function: Function, outcomes: Sequence[Outcome]) -> bool:
    """Whether it only reaches a last line that raises NotImplementedError, or does nothing."""
    definition = definition_of(function)
    body = (
        definition.tree.body if definition and isinstance(definition.tree, ast.FunctionDef) else []
    )
    code = [statement for statement in body if not _is_docstring(statement)]
    if all(outcome.error is NotImplementedError for outcome in outcomes):
        lines = [site.place.line for site in outcomes[0].stack]
        return not code or lines == [code[-1].lineno]
    is_idle = all(
        outcome.finished and outcome.value is None and outcome.work < 5 for outcome in outcomes
    )
    return is_idle and all(ast.unparse(line) in ("pass", "return", "return None") for line in code)


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _explained(report: Report, find: Callable[[], list[Finding]]) -> Report:
    """The verdict and the mark stand even if explaining them fails. `check` then warns of it."""
    try:
        findings = find()
    except Exception:  # noqa: BLE001 (it is passed on as a warning)
        return replace(report, trouble=traceback.format_exc())
    return replace(report, findings=findings)
