"""Choose among the notes, so that the first conclusion is the surest one on the case shown."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from bfskit.checker.concluding import accidents, habits, results
from bfskit.checker.concluding.answers import study_answers
from bfskit.checker.concluding.search import SearchStudy
from bfskit.checker.finding import Conclusion, Kind, Note, note
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.observing.helpers import Helpers
from bfskit.checker.outcome import same
from bfskit.checker.repairing.repair import Repair, repair
from bfskit.checker.repairing.workshop import Edit
from bfskit.checker.running.judge import Attempt

MOST = 3


def explain(attempt: Attempt, found: Repair | None) -> list[Conclusion]:
    evidence, (shown, others) = Evidence(attempt), study_answers(attempt)
    notes = _notes(evidence, shown, is_whole=not others, is_mended=bool(found))
    is_crash = attempt.shown.outcome.error  # a change that ends a crash is seldom luck
    if found and (is_crash or not found.still_failing or notes[0].place in (None, *found.places)):
        # What is seen on a mended line says most about it.
        edits = sorted(found.edits, key=lambda edit: not _is_about(notes[0], edit))
        seen = [each for each in notes if each.place in edits[0].places and each.words.mistake]
        kind, places = Kind.PART if found.still_failing else Kind.FAULT, found.places
        first, *rest = (
            Conclusion(observed, kind, (*edit.places, *places), edit.question)
            for observed, edit in zip([[*seen, *notes][0], note("second_fault")], edits)
        )
    else:
        first, rest = unproved(notes[0]), []
        # What is known only by the answers gains a line from what was seen of the same mistake.
        alike = [n for n in notes if n.place and notes[0].words.mistake in (None, n.words.mistake)]
        for each in alike[:1] if not notes[0].words.question else ():
            is_plain = not (each is notes[0] or each.words.mistake)
            first = replace(unproved(each), lead=notes[0] if is_plain else None)
    if (tick := first.note.tick) and (place := first.note.place):
        runs = [m.place for m in evidence.recording.moments if m.tick < tick and m.event == "line"]
        first = replace(first, opening=(place, runs.count(place)))
    return [first, *rest, *map(unproved, others if first.kind != Kind.FAULT else ())][:MOST]


def blame(attempt: Attempt, helpers: Helpers, is_alone: bool) -> Conclusion:
    """Explain the helper that spoils the case shown, as the exercise that it is.

    With `is_alone`, every case passes once the helpers are right.
    """
    for name in reversed(helpers.lent):  # the innermost first
        with helpers.kits(name):
            again = attempt.again()
        if not same(again.outcome, attempt.shown.outcome):
            break
    judge, helper = helpers.judges[name], helpers.namespace[name]
    flaw, cases = helpers.flaw_on(name, attempt.shown.case), judge.exercise.cases
    if flaw.outcome.error is NotImplementedError:
        return unproved(note("helper_unwritten", flaw.outcome.place, name=name))
    if flaw.passed:
        first = unproved(note("caution", caution=judge.exercise.knowledge.caution(flaw)))
    else:
        own = Attempt(judge, helper, cases, judge.run(helper, cases), flaw)
        first = explain(own, repair(own))[0]
    if first.change and not (is_alone and helpers.lent == [name] and first.kind == Kind.FAULT):
        first = replace(first, kind=Kind.SYMPTOM)
    lead = note("helper_at_fault" if again.passed else "helper_wrong", name=name)
    return replace(first, lead=lead, opening=None)


def _is_about(seen: Note, edit: Edit) -> bool:
    return seen.place in edit.places or seen.facts.get("name") == edit.change.part


def unproved(seen: Note) -> Conclusion:
    return Conclusion(seen, *((Kind.SYMPTOM, (seen.place,)) if seen.place else (Kind.ANSWERS, ())))


def _notes(evidence: Evidence, shown: list[Note], is_whole: bool, is_mended: bool) -> list[Note]:
    """All that was seen of the case, the most telling first. `shown` came from the answers."""

    def run(*methods: Callable[[Evidence], Iterator[Note]]) -> list[Note]:
        found: list[Note] = []
        for method in methods:
            with suppress(Exception):  # each handles the learner's own objects
                found += islice(method(evidence), 1)
        return [evidence.exercise.knowledge.asking(each.words.mistake, each) for each in found]

    named, unnamed = ([n for n in shown if bool(n.words.mistake) is b] for b in (True, False))
    study = SearchStudy(evidence, evidence.world) if evidence.world and evidence.readings else None
    moves = run(lambda _: study.wrong_moves()) if study else []
    counts = run(lambda _: study.wrong_counts()) if study else []
    trial, unused = evidence.trial, run(habits.unused)
    ending = "wrong_answer" if trial.outcome.finished else "no_answer"
    return [
        # Right code hardly ever shows these first ones.
        *run(habits.uncalled, habits.lost_answers, habits.mismatches, habits.shared),
        *run(habits.shared_by_routes, habits.single_turns),
        *run(accidents.about_stop),
        *named * is_whole,
        *run(habits.depth_first, habits.negative_indices, accidents.about_error),
        *named,
        *(unused and [*run(results.no_search), *unused]),
        *moves,
        *run(results.witness),
        *counts,
        *unnamed,
        *run(results.no_search, accidents.last_resort),
        *run(results.ending) * (not is_mended),  # it would lead away from the mended line
        note(ending, answer=trial.outcome.value, right=trial.right.value),
    ]
