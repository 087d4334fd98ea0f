"""Choose among all that was seen, so that the first finding is the surest about the case shown."""

from collections.abc import Sequence
from dataclasses import replace

from bfskit.checker.explaining import answers, exceptions, habits, limits, mends, missteps, stops
from bfskit.checker.finding import Finding
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.repairing.repair import Repair
from bfskit.checker.running.judge import Attempt

MOST_FINDINGS = 3


def explain(attempt: Attempt, repair: Repair | None) -> list[Finding]:
    evidence = Evidence(attempt)
    splits = answers.splits(attempt)
    own_splits = [split for split in splits if split.trait.applies(attempt.shown)]
    is_repaired = repair is not None and not repair.still_failing
    causes = _causes(evidence, own_splits, is_repaired)
    broad_splits = [split for split in splits if not split.trait.mistake]
    description = _description(evidence, own_splits or broad_splits)
    if repair and mends.may_lead(repair, attempt, causes):
        on_its_lines = [finding for finding in causes if finding.place in repair.places]
        seen = [*on_its_lines, *causes, description][0]
        findings = [mends.finding_of(attempt, repair, seen, causes)]
        if is_repaired:
            return findings
    else:
        findings = _first_and_its_line([*causes, description])
    return [*findings, *_about_other_failures(attempt, splits)][:MOST_FINDINGS]


def _causes(
    evidence: Evidence, splits: Sequence[answers.Split], is_repaired: bool
) -> list[Finding]:
    """All that accounts for the failure of the case shown, the most telling first."""
    attempt = evidence.attempt
    detector = attempt.exercise.knowledge.detector
    pattern = answers.pattern(attempt, attempt.shown)
    sharp = [split.finding for split in splits if split.is_sharp]
    corner_cases = [finding for finding in sharp if finding.mistake]
    raised = exceptions.exception(evidence)
    no_answer = answers.why_no_answer(attempt)
    ignored = habits.ignored_argument(evidence)
    last = missteps.last_misstep(evidence)
    candidates = [
        ignored if ignored and ignored.mistake else None,
        pattern if pattern and pattern.mistake else None,
        exceptions.missing_return(evidence),
        detector(evidence) if detector else None,
        stops.why_it_ran_out(evidence),
        _joined(raised, [no_answer] if no_answer else sharp),
        habits.reused_loop_variable(evidence),
        habits.negative_index(evidence),
        answers.imitation(attempt),
        answers.stand_in_for_none(attempt, attempt.shown),
        habits.no_search(evidence),
        *corner_cases[:1],
        None if is_repaired else limits.fixed_limit(attempt),
        missteps.first_misstep(evidence),
        ignored,
        last if last and last.place else None,
        _joined(stops.where_it_was_stopped(evidence), sharp),
    ]
    return list(dict.fromkeys(filter(None, candidates)))


def _description(evidence: Evidence, splits: Sequence[answers.Split]) -> Finding:
    """With no cause in sight: what is wrong with the answer, and what the failing cases share."""
    attempt = evidence.attempt
    wrong = (
        answers.witness(evidence) or missteps.last_misstep(evidence) or answers.plain_facts(attempt)
    )
    pattern = answers.pattern(attempt, attempt.shown)
    shared = [pattern] if pattern and not wrong.question else [split.finding for split in splits]
    no_answer = answers.why_no_answer(attempt)
    if no_answer:
        shared = [no_answer]
    if shared and shared[0].question != answers.HAS_NO_ANSWER.question:
        wrong = replace(wrong, question="")  # the question about this kind of case is more exact
    return _joined(wrong, shared) or wrong


def _joined(finding: Finding | None, others: Sequence[Finding]) -> Finding | None:
    """The finding, together with the first of the others."""
    if finding is None or not others:
        return finding
    other = others[0]
    return replace(
        finding,
        observation=f"{finding.observation} {other.observation}",
        question=" ".join(dict.fromkeys([finding.question, other.question])).strip(),
        mistake=finding.mistake or other.mistake,
    )


def _first_and_its_line(findings: Sequence[Finding]) -> list[Finding]:
    """The first finding and, if that has no line, the next that has one."""
    first = findings[0]
    placed = [finding for finding in findings if finding.place]
    return [first] if first.place else [first, *placed[:1]]


def _about_other_failures(attempt: Attempt, splits: Sequence[answers.Split]) -> list[Finding]:
    """Signs of a second fault, on cases of another kind than the one shown."""
    shown = attempt.shown
    findings: list[Finding | None] = [
        split.finding
        for split in splits
        if split.is_sharp and split.trait.mistake and not split.trait.applies(shown)
    ]
    unlike = [
        trial for trial in attempt.failures if (trial.expected is None) != (shown.expected is None)
    ]
    if unlike:
        findings.append(answers.stand_in_for_none(attempt, unlike[-1]))
        pattern = answers.pattern(attempt, unlike[-1])
        findings.append(pattern if pattern and pattern.mistake else None)
    return [
        replace(finding, observation=f"Other cases fail too. {finding.observation}")
        for finding in filter(None, findings)
    ]
