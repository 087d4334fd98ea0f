"""Make a finding of a repair, without taking a change that hides the fault for the fault."""

from collections.abc import Sequence

from bfskit.checker.finding import Finding, Kind
from bfskit.checker.repairing.edits import Edit, table_edits
from bfskit.checker.repairing.repair import Repair, repair_among
from bfskit.checker.repairing.workshop import Workshop
from bfskit.checker.running.judge import Attempt
from bfskit.checker.source import definitions_of

LIKELY_RANK = 1  # a change of a higher rank may only cancel a fault elsewhere


def may_lead(repair: Repair, attempt: Attempt, causes: Sequence[Finding]) -> bool:
    """A doubtful repair gives way to a step that was seen to go wrong on another line.

    It is doubtful if it mends only some cases, or if it takes two changes of which one is unusual.
    """
    may_hide = any(edit.change.slip.may_hide_a_fault for edit in repair.edits)
    if may_hide and causes and causes[0].mistake not in (None, "counts_cells"):
        return False
    if not causes or causes[0].place in (None, *repair.places) or attempt.shown.outcome.error:
        return True
    is_unusual = any(edit.change.slip.rank > LIKELY_RANK for edit in repair.edits)
    return not (repair.still_failing or (len(repair.edits) > 1 and is_unusual))


def finding_of(
    attempt: Attempt, repair: Repair, seen: Finding, causes: Sequence[Finding]
) -> Finding:
    """One finding for the whole repair: what was seen, and the question that each edit raises."""
    earlier = _earlier_repair(attempt, repair, seen)
    main = earlier or repair
    edits = sorted(main.edits, key=lambda edit: seen.place not in edit.places)
    questions = [edits[0].question]
    if len(edits) > 1:
        questions = [_placed_question(edit) for edit in edits]
    # What was seen only suggests a cause, so it is asked about only beside a doubtful change, or
    # one on another line.
    is_elsewhere = seen.place not in (None, *main.places)
    if seen.question and seen.mistake and (is_elsewhere or edits[0].change.slip.rank > LIKELY_RANK):
        questions.insert(0, seen.question)
    if earlier:
        (other,) = repair.edits
        questions.append(
            f"A change to line {other.places[0].line} instead makes every case pass too, so the "
            f"two lines may just disagree. {other.question}"
        )
    names = [cause.mistake for cause in [seen, *causes] if cause.mistake]
    is_one_mistake = len(edits) == 1 and not main.still_failing
    return Finding(
        seen.observation,
        " ".join(questions),
        mistake=names[0] if names and is_one_mistake else None,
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
