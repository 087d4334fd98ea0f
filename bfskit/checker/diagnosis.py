"""Find out by experiment what would make a wrong function right. Its mark rests on this."""

from dataclasses import dataclass, replace

from bfskit.checker.explaining.explanation import explain
from bfskit.checker.explaining.leftovers import remembered
from bfskit.checker.finding import Finding, Kind
from bfskit.checker.helpers import Helpers, JudgeFinder
from bfskit.checker.repairing.repair import Repair, repair
from bfskit.checker.running.judge import Attempt
from bfskit.checker.running.parcel import Parcel
from bfskit.checker.running.shrinking import shrink
from bfskit.checker.stamina import try_large_cases
from bfskit.checker.values import written_call

FRESH_COPY_WORK = 100_000
QUICK_WORK = 3000
ONLY_WHEN_LARGE = (
    "What in your code has a fixed size that a large case could outgrow: a number, a table, or "
    "the type of an array's items?"
)


@dataclass(frozen=True)
class Diagnosis:
    attempt: Attempt
    helpers: Helpers
    helped: Attempt  # with the kit's helpers in place of the wrong ones
    is_helpers_fault: bool  # the kit's helpers change what happens on the case shown
    leftover: Finding | None  # something that one call leaves for the next
    repair: Repair | None
    slips: int  # how many small changes make it right, or 0 if none were found


def diagnose(attempt: Attempt, parcel: Parcel, find_judge: JudgeFinder) -> Diagnosis:
    leftover = remembered(attempt, parcel)
    helpers = Helpers(attempt.function, find_judge)
    helped = replace(attempt, trials=helpers.lend(attempt), sound=helpers.sound)
    mend = None
    slips = 0
    with helpers.replaced_by_kits(helpers.lent):
        is_helpers_fault = bool(helpers.lent) and not _fails_as_before(attempt)
        if leftover:
            slips = 1 if _passes_when_fresh(attempt, parcel) else 0
        elif helped.failures:
            mend = repair(replace(helped, shown=helped.failures[0]) if is_helpers_fault else helped)
    if mend and not mend.still_failing:
        slips = len(mend.edits)
    return Diagnosis(attempt, helpers, helped, is_helpers_fault, leftover, mend, slips)


def findings_of(diagnosis: Diagnosis) -> list[Finding]:
    if diagnosis.leftover:
        return [diagnosis.leftover]
    if diagnosis.is_helpers_fault:
        return [_blame_helper(diagnosis)]
    helpers = diagnosis.helpers
    if not helpers.lent:
        return explain(diagnosis.helped, _proven(diagnosis.helped, diagnosis.repair))
    # With the learner's own helpers, no repair of the rest would make every case pass.
    with helpers.replaced_by_kits(helpers.lent):
        first, *rest = explain(diagnosis.helped, diagnosis.repair)
    return [replace(first, proof=None), *rest]


def findings_on_large_case(attempt: Attempt) -> list[Finding]:
    """No mark rests on a repair here, so one is sought only if that is quick."""
    mend = repair(attempt) if attempt.shown.outcome.work < QUICK_WORK else None
    proven = None if mend is None or mend.still_failing else _proven(attempt, mend)
    first, *rest = explain(attempt, proven)
    return [replace(first, question=first.question or ONLY_WHEN_LARGE), *rest]


def _proven(attempt: Attempt, mend: Repair | None) -> Repair | None:
    """The repair, unless it mends all the small cases and yet fails on a large one."""
    if mend is None or mend.still_failing:
        return mend
    stamina = try_large_cases(attempt.judge, mend.function)
    if stamina.meddling:
        return replace(mend, still_failing=[stamina.meddling])
    return None if stamina.failure else mend


def _fails_as_before(attempt: Attempt) -> bool:
    return attempt.again(attempt.function).outcome.is_like(attempt.shown.outcome)


def _passes_when_fresh(attempt: Attempt, parcel: Parcel) -> bool:
    trials = (attempt.judge.attempt(parcel.open(), case, FRESH_COPY_WORK) for case in attempt.cases)
    return all(trial.passed for trial in trials)


def _blame_helper(diagnosis: Diagnosis) -> Finding:
    """Explain the helper that spoils the case shown, as the exercise that it is."""
    attempt = diagnosis.attempt
    helpers = diagnosis.helpers
    for name in reversed(helpers.lent):  # the innermost first
        with helpers.replaced_by_kits([name]):
            again = attempt.again(attempt.function)
        if not again.outcome.is_like(attempt.shown.outcome):
            break
    flaw = helpers.flaws[name]
    if flaw.outcome.error is NotImplementedError:
        return Finding(
            f"It calls `{name}`, which is not written yet.",
            "Have you finished that exercise, and run its cell again?",
            places=tuple(site.place for site in flaw.outcome.stack[-1:]),
        )
    if again.passed:
        lead = f"With the kit's `{name}` in place of yours, this case passes."
    else:
        lead = f"With the kit's `{name}` in place of yours, this case ends differently."
    finding = _explain_helper(helpers, name)
    is_only_fault = helpers.lent == [name] and not diagnosis.helped.failures
    return replace(
        finding,
        observation=f"{lead} {finding.observation}",
        proof=Kind.FAULT if is_only_fault and finding.proof is Kind.FAULT else None,
        moment=None,
    )


def _explain_helper(helpers: Helpers, name: str) -> Finding:
    judge = helpers.judges[name]
    helper = helpers.namespace[name]
    flaw = helpers.flaws[name]
    if flaw.passed:
        return Finding(f"So look at your `{name}`. {judge.exercise.knowledge.caution(flaw)}")
    cases = judge.exercise.cases
    shown = shrink(judge, helper, flaw)
    own = Attempt(judge, helper, cases, judge.run(helper, cases), shown)
    finding = explain(own, _proven(own, repair(own)))[0]
    context = f"Yours fails its own check, as on `{written_call(name, shown.case, 60)}`."
    return replace(finding, observation=f"{context} {finding.observation}")
