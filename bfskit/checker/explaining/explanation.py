"""Choose among all that was seen, so that the first finding is the surest about the case shown."""

from collections.abc import Sequence
from dataclasses import replace

from bfskit.checker.explaining import answers, exceptions, habits, limits, missteps, stops
from bfskit.checker.finding import Finding, Kind
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.repairing.edits import Edit, table_edits
from bfskit.checker.repairing.repair import Repair, repair_among
from bfskit.checker.repairing.workshop import Workshop
from bfskit.checker.running.judge import Attempt
from bfskit.checker.source import definitions_of

MOST_FINDINGS = 3
MOST_CONTROLS = 3
LIKELY_RANK = 1  # a change of a higher rank may only cancel a fault elsewhere


def explain(attempt: Attempt, repair: Repair | None) -> list[Finding]:
    evidence = Evidence(attempt)
    splits = answers.splits(attempt)
    own_splits = [split for split in splits if split.trait.applies(attempt.shown)]
    is_repaired = repair is not None and not repair.still_failing
    causes = _causes(evidence, own_splits, is_repaired)
    odd = habits.odd_habits(evidence)
    description = _description(evidence, own_splits or splits)
    if repair and _may_lead(repair, attempt, causes):
        on_its_lines = [finding for finding in causes + odd if finding.place in repair.places]
        seen = [*on_its_lines, *causes, description][0]
        finding = _of_repair(attempt, repair, seen)
        if is_repaired and len(repair.edits) == 1:
            names = [cause.mistake for cause in [seen, *causes] if cause.mistake]
            finding = replace(finding, mistake=names[0] if names else None)
        findings = [finding]
        if is_repaired:
            return findings
    else:
        harmful = [] if causes else _absent_when_it_passes(attempt, odd)
        findings = _first_and_its_line([*causes, *harmful, description, *odd])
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
    ignored = habits.ignored_argument(evidence)
    last = missteps.last_misstep(evidence)
    candidates = [
        ignored if ignored and ignored.mistake else None,
        pattern if pattern and pattern.mistake else None,
        exceptions.missing_return(evidence),
        detector(evidence) if detector else None,
        stops.why_it_ran_out(evidence),
        _joined(exceptions.exception(evidence), sharp),
        answers.imitation(attempt),
        answers.stand_in_for_none(attempt, attempt.shown),
        *corner_cases[:1],
        None if is_repaired else limits.fixed_limit(attempt),
        ignored,
        missteps.first_misstep(evidence),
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


def _absent_when_it_passes(attempt: Attempt, odd: Sequence[Finding]) -> list[Finding]:
    """A habit that also shows on cases that pass may be harmless, so it must not lead."""
    if not odd:
        return []
    least_work = attempt.shown.outcome.work / 2
    passing = [trial for trial in attempt.trials if trial.passed and trial.expected]
    controls = [trial for trial in passing if trial.outcome.work >= least_work][:MOST_CONTROLS]
    harmless = {
        habit.place for trial in controls for habit in habits.odd_habits(Evidence(attempt, trial))
    }
    return [habit for habit in odd if habit.place not in harmless]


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


def _may_lead(repair: Repair, attempt: Attempt, causes: Sequence[Finding]) -> bool:
    """A doubtful repair gives way to a step that was seen to go wrong on another line.

    It is doubtful if it mends only some cases, or if it takes two changes of which one is unusual.
    """
    if not causes or causes[0].place in (None, *repair.places) or attempt.shown.outcome.error:
        return True
    is_unusual = any(edit.change.slip.rank > LIKELY_RANK for edit in repair.edits)
    return not (repair.still_failing or (len(repair.edits) > 1 and is_unusual))


def _of_repair(attempt: Attempt, repair: Repair, seen: Finding) -> Finding:
    """One finding for the whole repair: what was seen, and the question that each edit raises."""
    earlier = _earlier_repair(attempt, repair, seen)
    main = earlier or repair
    edits = sorted(main.edits, key=lambda edit: seen.place not in edit.places)
    questions = [edits[0].question]
    if len(edits) > 1:
        questions = [_placed_question(edit) for edit in edits]
    # What was seen only suggests a cause, so it is asked about only beside a doubtful change.
    if seen.question and seen.mistake and edits[0].change.slip.rank > LIKELY_RANK:
        questions.insert(0, seen.question)
    if earlier:
        (other,) = repair.edits
        questions.append(
            f"A change to line {other.places[0].line} instead makes every case pass too, so the "
            f"two lines may just disagree. {other.question}"
        )
    return Finding(
        seen.observation,
        " ".join(questions),
        places=tuple(dict.fromkeys(place for edit in edits for place in edit.places)),
        proof=Kind.PART if main.still_failing else Kind.FAULT,
        moment=seen.moment,
    )


def _placed_question(edit: Edit) -> str:
    return f"On line {edit.places[0].line}: {edit.question}"


def _earlier_repair(attempt: Attempt, repair: Repair, seen: Finding) -> Repair | None:
    """A change can make up for a fault that lies before it, so one is sought there too.

    That is on the line where the run was seen to go wrong, and in the function's tables.
    """
    if len(repair.edits) > 1 or repair.still_failing:
        return None
    (edit,) = repair.edits

    def is_earlier(other: Edit) -> bool:
        if set(other.places) & set(edit.places):
            return False
        if other.definition.is_constant:
            return other.change.slip.rank <= LIKELY_RANK
        return seen.place in other.places and other.change.slip.rank <= edit.change.slip.rank

    def choose(workshop: Workshop) -> list[Edit]:
        tables = [other for part in workshop.suspects for other in table_edits(part)]
        elsewhere = [other for other in tables if set(other.places).isdisjoint(edit.places)]
        return [*elsewhere, *filter(is_earlier, workshop.edits())]

    parts = definitions_of(attempt.function)
    has_tables = any(part.is_constant or any(table_edits(part)) for part in parts)
    if not has_tables and seen.place in (None, *edit.places):
        return None
    return repair_among(attempt, choose)
