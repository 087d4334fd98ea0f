"""Gather what each method found, so that one fault gives one finding and two give two."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from inspect import signature

from bfskit.checker.exercise import Exercise, Function, takes
from bfskit.checker.explaining.accidents import (
    REPEAT_QUESTIONS,
    explain_error,
    explain_stop,
    remembers,
)
from bfskit.checker.explaining.answers import Behavior, study_answers
from bfskit.checker.explaining.repair import Repair, repair
from bfskit.checker.explaining.search import first_wrong_step
from bfskit.checker.knowledge import Finding
from bfskit.checker.observing.reading import read_search
from bfskit.checker.observing.recorder import Recorder
from bfskit.checker.observing.source import (
    helpers_of,
    never_called,
    single_turn_loops,
    unused_parameters,
)
from bfskit.checker.running.guard import replaced
from bfskit.checker.running.outcome import Trial
from bfskit.checker.running.shared import StandIn
from bfskit.checker.running.trials import attempt, call_text, run_cases, shrink

MOST_FINDINGS = 3
HELPER_WORK = 100_000


def explain(
    exercise: Exercise,
    function: Function,
    trials: Sequence[Trial],
    shown: Trial,
    shared: Mapping[str, StandIn],
) -> tuple[list[Finding], str | None]:
    """The findings, and the mistake's name if there is just one. The report shows `shown`."""
    if memory := remembers(exercise, function, trials, shared):
        return [memory], memory.mistake
    uncalled = [
        Finding(f"`{name}` is a function, but it is never called. What would it tell you?", place)
        for name, place in never_called(function, shown.case)
    ]
    if any(finding.place for finding in uncalled):
        return uncalled, None
    sound, about_helpers = _try_helpers(exercise, function, shown)
    seen = _observe(exercise, function, shown, sound, shared)
    runaway = _named_stop(exercise, function, trials, shown, seen)
    if runaway and shown.outcome.stopped:
        seen = runaway
    behavior = study_answers(exercise, trials, stops_explained=bool(runaway))
    found = None if trials[-1].outcome.is_dear else repair(exercise, function, trials, sound)

    if runaway and runaway.mistake == "no_bounds" and "off the map" in (seen or runaway).text:
        behavior, seen, runaway = Behavior(), replace(seen or runaway, mistake="no_bounds"), None
    whole = None if runaway else behavior.whole
    is_one = whole or (seen and seen.mistake == "no_bounds")
    if found and (found.still_failing or len({e.place for e in found.edits}) > 1) and not is_one:
        return _several_faults(exercise, found, seen, sound)[:MOST_FINDINGS], None
    found = None if found and found.still_failing else found
    if whole or found:
        finding = _one_fault(whole, runaway or seen, found)
        return [finding], finding.mistake
    others = list(_unmended(exercise, function, behavior, shown, seen, sound))
    if runaway and runaway is not seen:
        others.insert(1, runaway)
    findings = [*about_helpers, *_plain_slips(exercise, function), *others]
    findings.sort(key=lambda finding: finding.place is None)
    return findings[:MOST_FINDINGS], others[0].mistake if others == [seen] else None


def _on_case(exercise: Exercise, function: Function, trial: Trial, finding: Finding) -> Finding:
    """The finding, for a case other than the one that the report shows."""
    call = call_text(exercise, function, trial.case)
    return replace(finding, text=f"Take `{call}`. {finding.text}")


def _named_stop(
    exercise: Exercise,
    function: Function,
    trials: Sequence[Trial],
    shown: Trial,
    seen: Finding | None,
) -> Finding | None:
    """Why it had to be stopped, if that has a name. The smallest case may be too small to tell."""
    stops = [trial for trial in trials if trial.outcome.stopped]
    for stop in stops[:1] + stops[1:][-1:]:
        cause = seen if stop is shown else _observe(exercise, function, stop, (), ())
        if cause and cause.mistake == "no_bounds" and exercise.name == "first_blocker":
            is_blind = unused_parameters(function, exercise.reference)  # its size is a fixed one
            cause = replace(cause, mistake="wrong_size") if is_blind else cause
        if (
            cause
            and cause.mistake == "marks_too_late"
            and stops[0].expected is None
            and stop is not stops[0]
        ):
            # Late marking would have ended on the smaller case.
            text = cause.text.replace(
                REPEAT_QUESTIONS[cause.mistake], REPEAT_QUESTIONS["never_marks"]
            )
            cause = replace(cause, text=text, mistake="never_marks")
        if cause and cause.mistake:
            if seen and seen.mistake == cause.mistake:
                return seen
            return cause if stop is shown else _on_case(exercise, function, stop, cause)
    return None


def _plain_slips(exercise: Exercise, function: Function) -> Iterator[Finding]:
    for place in single_turn_loops(function):
        yield Finding("This line ends the loop on its first turn, always. Should it?", place)
    if unused := unused_parameters(function, exercise.reference):
        names = " or ".join(f"`{name}`" for name in unused)
        yield Finding(f"It never uses {names}, which the answer depends on.")


def _one_fault(whole: Finding | None, seen: Finding | None, found: Repair | None) -> Finding:
    parts = [part for part in (whole, seen) if part]
    # A traced line is where the fault shows. A mended line is where it lies.
    place = next((part.place for part in parts if part.place), None)
    if found and found.edits[0].place != place:
        parts = [replace(part, text=_unpointed(part)) for part in parts]
    # The change says best what to ask, unless the mistake has a name.
    texts = [p.text if p.mistake or not found else re.sub(r" [^.]*\?$", "", p.text) for p in parts]
    if found:
        place, question = found.edits[0].place, found.edits[0].question
        more = f", and one to line {found.edits[-1].line}," * (found.edits[-1].place != place)
        texts.append(f"A small change to the marked line{more} makes every case pass.")
        texts += [] if any("?" in text for text in texts) else [question]
    mistake = next((part.mistake for part in parts if part.mistake), None)
    return Finding(" ".join(texts), place, mistake=mistake, scenes=seen.scenes if seen else ())


def _unpointed(finding: Finding) -> str:
    """Its text, for use where its own line is not the marked one."""
    where = f"line {finding.line} of `{finding.place.function}`" if finding.place else ""
    text = finding.text.replace("This line", "L" + where[1:]).replace("this line", where)
    return text.replace("This loop", f"The loop on {where}")


def _several_faults(
    exercise: Exercise,
    found: Repair,
    seen: Finding | None,
    sound: Collection[str],
) -> list[Finding]:
    first = found.edits[0]
    shown = [replace(seen, text=_unpointed(seen), place=None)] if seen and seen.scenes else []
    if not found.still_failing:
        second = found.edits[1]
        lead = "Small changes to two places make every case pass, and this is the first."
        both = [Finding(f"{lead} {first.question}", first.place)]
        return [*both, Finding(f"This is the second. {second.question}", second.place), *shown]
    text = f"A small change to this line mends most of the failing cases. {first.question}"
    after = run_cases(exercise, found.mended, HELPER_WORK)
    later = []
    if failure := next((trial for trial in after if not trial.passed), None):
        behavior = study_answers(exercise, after)
        later = list(_unmended(exercise, found.mended, behavior, None, None, sound))
        case = f"It still fails on `{call_text(exercise, found.mended, failure.case)}`."
        later = later or [Finding(case)]
    prefix = "Once that is mended, more remains."
    return [Finding(text, first.place), *(replace(f, text=f"{prefix} {f.text}") for f in later)]


def _unmended(
    exercise: Exercise,
    function: Function,
    behavior: Behavior,
    shown: Trial | None,
    seen: Finding | None,
    sound: Collection[str],
) -> Iterator[Finding]:
    """What the rules say, and what is seen on the first case of each other way of failing."""
    ways: dict[object, Trial] = {}
    for trial in behavior.unexplained:
        ways.setdefault((trial.outcome.stopped, trial.outcome.error), trial)
    if (
        seen
        and shown
        and (behavior.leaves_first or not behavior.findings or seen.mistake or seen.scenes)
    ):
        yield seen
        ways.pop((shown.outcome.stopped, shown.outcome.error), None)
    yield from behavior.findings
    for trial in list(ways.values())[:2]:
        small = shrink(exercise, function, trial)
        other = _observe(exercise, function, small, sound, ())
        if other and not (seen and seen.place and other.place == seen.place):
            yield _on_case(exercise, function, small, other)


def _observe(
    exercise: Exercise,
    function: Function,
    trial: Trial,
    sound: Collection[str],
    outer: Collection[str],
) -> Finding | None:
    """What can be seen of the fault on this one case."""
    outcome, knowledge = trial.outcome, exercise.knowledge
    if outcome.error:
        return explain_error(trial, sound, outer)
    if outcome.is_dear and not outcome.blocked:
        place = outcome.stack[-1][0] if outcome.stack else None
        return Finding("The memory ran out near this line. What keeps growing?", place)
    if outcome.blocked:
        return explain_stop(trial, None, None, [], sound)
    world = knowledge.world(*trial.case) if knowledge.world else None
    if outcome.stopped or (world and world.is_exact):
        recorder = Recorder(function, trial.case, restarts=bool(world and not world.is_exact))
        readings = read_search(recorder, world) if world else []
        if outcome.stopped:
            return explain_stop(trial, recorder, world, readings, sound)
        is_whole = recorder.outcome.finished and not any(r.pile.is_cut_short for r in readings)
        if world and is_whole and (step := first_wrong_step(world, readings, trial)):
            return step
    with suppress(TypeError, ValueError):  # an answer of the wrong shape has no witness
        if knowledge.witness and not outcome.misshapen:
            return Finding(text) if (text := knowledge.witness(trial)) else None
    return None


def _try_helpers(
    exercise: Exercise, function: Function, failure: Trial
) -> tuple[set[str], list[Finding]]:
    """The helpers that solve an earlier exercise, and findings on those that ought to."""
    from bfskit.exercises.catalog import EXERCISES

    sound, findings = set(), []
    for name, helper in helpers_of(function).items():
        for earlier in EXERCISES.values():
            is_alike = len(signature(helper).parameters) == len(earlier.cases[0])
            if earlier is exercise or not (is_alike and takes(helper, earlier.cases[0])):
                continue
            trials = (attempt(earlier, helper, case, HELPER_WORK) for case in earlier.cases)
            caution = earlier.knowledge.caution or (lambda trial: None)
            flawed = next((t for t in trials if not t.passed or caution(t)), None)
            if flawed is None:
                sound.add(name)
            elif name == earlier.name and flawed.outcome.error is not NotImplementedError:
                with replaced(helper.__globals__, **{name: earlier.reference}):
                    is_to_blame = attempt(exercise, function, failure.case, HELPER_WORK).passed
                advice = caution(flawed) if flawed.passed else f'Run `check("{name}", {name})`.'
                text = f"With a right `{name}` in place of yours, this case passes. {advice}"
                findings += [Finding(text)] if is_to_blame else []
    return sound, findings
