"""Explain an exception, a call that had to be stopped, and memory of earlier calls."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from bfskit.checker.exercise import Exercise, Function
from bfskit.checker.explaining.search import named, stack_in
from bfskit.checker.knowledge import Finding, World
from bfskit.checker.observing.reading import Reading
from bfskit.checker.observing.recorder import Loop, Recorder
from bfskit.checker.observing.source import definitions_of
from bfskit.checker.running.outcome import Place, Trial, same
from bfskit.checker.running.shared import StandIn
from bfskit.checker.running.trials import attempt

MANY_TIMES = 8
FEW_STATES = 12
REMEMBERS = "remembers_between_calls"
REPEAT_QUESTIONS = {
    "never_marks": "Where is it marked as seen, and where is that tested?",
    "marks_too_late": "Is it marked as it joins the queue, or only as it leaves?",
    "tries_every_route": "Is there one record of what was seen, or one for each route?",
}


def explain_error(trial: Trial, sound: Collection[str], outer: Collection[str]) -> Finding | None:
    """`sound` names the helpers that pass a check of their own, and `outer` the notebook's data."""
    stack, error = list(trial.outcome.stack), trial.outcome.explanation
    callee = ""
    while len(stack) > 1 and stack[-1][0].function in sound:
        callee = stack.pop()[0].function
    if not stack:
        return None
    place, values = stack[-1]
    if trial.outcome.error is NotImplementedError:
        if len(stack) > 1:
            return Finding(f"It calls `{place.function}`, which is not written yet.", place)
        return Finding("This line is left over from the empty exercise. Delete it.", place)
    text = f"This line raises {error.rstrip('.')}."
    if callee:
        text = f"`{callee}` passes its own check, but cannot use what this line hands to it."
    if values:
        text += f" There, {', '.join(f'`{name}` is {value}' for name, value in values.items())}."
    for name in re.findall(r"(\w+)\[", place.source):
        if name in outer and name not in values and name.islower():
            text += f" `{name}` is not made in your function: it is the notebook's own."
            break
    return Finding(text, place)


def explain_stop(
    trial: Trial,
    recorder: Recorder | None,
    world: World | None,
    readings: list[Reading],
    sound: Collection[str],
) -> Finding | None:
    if recorder is None:
        question = " A queue.Queue counts as true even when it is empty: ask its empty()."
        text = "This line waits, and nothing will come." + question * (
            "queue" in trial.outcome.explanation
        )
        return Finding(text, trial.outcome.stack[-1][0]) if trial.outcome.stack else None
    loop = recorder.busiest_loop()
    if loop is None or loop.turns < MANY_TIMES or not recorder.outcome.stopped:
        loop = None
    elif stuck := _stuck_numbers(loop):
        text = f"This loop goes round and round with {stuck}. What should change?"
        return Finding(text, loop.place)
    if world:
        for reading in readings:
            if finding := _strays(world, reading) or _repeats(world, reading):
                return finding
        if trial.expected is not None and world.is_exact and (stack := stack_in(readings)):
            return stack
    if loop and loop.place.function in sound:
        text = f"`{loop.place.function}` passes its own check, but does not finish on what it gets."
        return Finding(f"{text} Can a state grow without end, or a move leave the map?")
    return Finding("This loop keeps going round. What should end it?", loop.place) if loop else None


def _stuck_numbers(loop: Loop) -> str:
    """The numbers in a `while` test, if it has only numbers and they no longer change."""
    test = loop.place.source.partition("#")[0]
    names = set(re.findall(r"[a-z_]\w*", test, re.IGNORECASE)) - {"while", "and", "or", "not"}
    last = [{name: each.get(name) for name in sorted(names)} for each in loop.numbers[-4:]]
    if not test.startswith("while") or None in last[0].values() or last != last[:1] * 4:
        return ""
    return " and ".join(f"`{name}` at {value}" for name, value in last[0].items())


def _strays(world: World, reading: Reading) -> Finding | None:
    def is_far(state: Any) -> bool:
        near = {second for first in world.moves(state) for second in world.moves(first)}
        return all(map(world.flaw, [state, *near, *world.moves(state)]))

    far = None if world.period else next((v for v in reading.visits if is_far(v.state)), None)
    if far is None:
        return None
    flaw = world.flaw(far.state)
    text = f"{far.state} enters `{reading.pile.name}`, but it {flaw}. What should keep it out?"
    is_unbounded = flaw == "is off the map" and not world.counts
    return Finding(text, far.place, mistake="no_bounds" if is_unbounded else None)


def _repeats(world: World, reading: Reading) -> Finding | None:
    pile, visits = reading.pile, reading.visits
    times = Counter((visit.state, visit.number if world.period else None) for visit in visits)
    (state, time), most = times.most_common(1)[0]
    if most < MANY_TIMES or not (pile.has_grown or pile.has_shrunk):
        return None
    distances = [world.distances[v.state] for v in visits if v.state in world.distances]
    mistake = None
    if times[world.start, 0 if world.period else None] > 4 or len(world.distances) <= FEW_STATES:
        mistake = "never_marks"
    elif "route" in reading.layout and distances != sorted(distances) and not world.period:
        mistake = "tries_every_route"
    elif world.period or world.distances.get(state, 0) > 3:  # where many shortest routes meet
        mistake = "marks_too_late"
    place = next(visit.place for visit in reversed(visits) if visit.state == state)
    text = (
        f"{named(world, state, time)} enters `{pile.name}` again and again, so the work explodes."
    )
    return Finding(f"{text} {REPEAT_QUESTIONS[mistake or 'never_marks']}", place, mistake=mistake)


def remembers(
    exercise: Exercise,
    function: Function,
    trials: Sequence[Trial],
    shared: Mapping[str, StandIn],
) -> Finding | None:
    """A finding if what earlier calls left behind changes an answer."""
    quick = [t for t in trials if not t.outcome.stopped and t.outcome.work < 20_000]
    sample = [t for t in quick if not t.passed][:5] + [t for t in quick if t.passed][:5]

    def again(prepare: Callable[[], None]) -> Iterator[tuple[Trial, Trial]]:
        for trial in sample:
            prepare()
            yield trial, attempt(exercise, function, trial.case, 2 * trial.outcome.work + 10_000)

    def differs(prepare: Callable[[], None]) -> bool:
        return any(
            not new.outcome.stopped and not same(old.outcome, new.outcome)
            for old, new in again(prepare)
        )

    for name, stand_in in shared.items():
        if not stand_in.has_changed:
            continue
        is_mended = any(new.passed and not old.passed for old, new in again(stand_in.value.clear))
        if differs(stand_in.reset) or is_mended:
            text = (
                f"`{name}` is made outside the function's body, and the function changes it. So "
                "each call begins with what was left in it before. Where should it be made?"
            )
            return Finding(text, _first_use(function, name), mistake=REMEMBERS)
    text = "The same call gave two different answers. What does it keep from one call to the next?"
    return Finding(text, mistake=REMEMBERS) if differs(lambda: None) else None


def _first_use(function: Function, name: str) -> Place | None:
    """Where the name is made, if that is beside the function, or else where it is first used."""
    places = [
        Place(definition.file, node.lineno, definition.name)
        for definition in definitions_of(function)
        for node in ast.walk(definition.tree)
        if isinstance(node, ast.Name | ast.arg)
        and name in (vars(node).get("id"), vars(node).get("arg"))
    ]
    return min(places, key=lambda place: (place.file != places[0].file, place.line), default=None)
