"""Find where a learner's search first parts from the right one.

A right search may queue walls and drop them later, count from 1, or lower a number that it gave
before. So an oddity is reported only if it leads toward the wrong answer that came back.
"""

from collections import Counter
from collections.abc import Iterator
from math import inf

from bfskit.checker.knowledge import Finding, State, World
from bfskit.checker.observing.reading import Reading, Visit
from bfskit.checker.running.outcome import Place, Trial

STACK = (
    "This line takes the newest entry out of `{}` while older ones wait, as a stack does. Which "
    "end should a queue be taken from?"
)


def first_wrong_step(world: World, readings: list[Reading], trial: Trial) -> Finding | None:
    found, right = _size(trial.answer), _size(trial.expected)
    if found is None or right is None or not readings:
        return None
    # Whether the search got farther or sooner than it should, or else fell short.
    is_bold = found > right if world.counts else found < right
    candidates = []
    for reading in readings:
        if is_bold:
            candidates += [
                *_illegal_steps(world, reading, trial, is_bold=True),
                *_repeats(world, reading, found),
            ]
    if not is_bold and found != right and (world.counts or found != inf):
        candidates += _stack(world, readings, trial)
    if not is_bold and found != inf and not world.counts:
        candidates += _counts_entries(world, readings, trial)
    if found != inf:
        candidates += [f for reading in readings for f in _wrong_numbers(world, reading, trial)]
    if not is_bold and found != right and (world.counts or world.period or found == inf):
        candidates += _omissions(world, readings, trial)
    for reading in readings if not is_bold else ():
        candidates += _illegal_steps(world, reading, trial, is_bold=False)
    return candidates[0] if candidates else None


def stack_in(readings: list[Reading]) -> Finding | None:
    for pile in (reading.pile for reading in readings):
        if pile.is_stack and pile.overtaking:
            return Finding(STACK.format(pile.name), pile.overtaking, mistake="stack_for_queue")
    return None


def named(world: World, state: State, time: int | None = None) -> str:
    if not world.period:
        return repr(state)
    return f"{state[0]} at minute {world.distances.get(state, state[1]) if time is None else time}"


def _size(answer: object) -> float | None:
    """An answer as a number of steps."""
    if isinstance(answer, tuple):
        return len(answer) - 1 if answer else None
    return inf if answer is None else answer if type(answer) is int else None


def _finding(world: World, reading: Reading, wrong: Visit, text: str) -> Finding:
    """The finding, with the learner's search up to the wrong step beside the right one."""
    if world.draw is None:
        return Finding(text, wrong.place)
    yours: dict[State, int] = {}
    for visit in reading.visits:
        guess = min((yours[s] + 1 for s in world.moves(visit.state) if s in yours), default=0)
        number = guess if visit.number is None else visit.number
        yours[visit.state] = min(number, yours.get(visit.state, number))
    state, right = wrong.state, dict(world.distances)
    if world.period:
        state = state[0], world.distances[state] if wrong.number is None else wrong.number
        yours = {(v.state[0], v.number): 0 for v in reading.visits}
        right = {(cell, time): 0 for (cell, _), time in right.items()}
    minute = f", minute {state[1]}" if world.period else ""
    scenes = [
        world.draw(yours, state, f"Yours{minute}"),
        world.draw(right, state, f"Right{minute}"),
    ]
    return Finding(text, wrong.place, scenes=scenes if all(scenes) else ())


def _illegal_steps(
    world: World, reading: Reading, trial: Trial, *, is_bold: bool
) -> Iterator[Finding]:
    """States where nobody can be, if the search went on from them or counted them."""
    name, states = reading.pile.name, [visit.state for visit in reading.visits]
    is_counted = world.counts and trial.answer == len(set(states))
    reached = {world.start, *world.moves(world.start)}
    for index, visit in enumerate(reading.visits):
        where = named(world, visit.state, visit.number)
        if flaw := world.flaw(visit.state):
            beyond = [
                s for s in world.moves(visit.state) if world.is_goal(s) or s in states[index:]
            ]
            others = [s for s in world.moves(world.start) if s not in states]
            is_let_in = is_counted or flaw in map(world.flaw, others)  # its like are kept out
            is_telling = is_bold and (is_let_in or world.is_goal(visit.state))
            if is_telling or _needs(world, reading, beyond, trial):
                yield _finding(world, reading, visit, f"{where} enters `{name}`, but it {flaw}.")
                return
        elif visit.state not in reached:
            text = f"{where} enters `{name}`, but no single step leads there from the earlier ones."
            if is_bold and reading.pile.has_grown and not any(map(world.flaw, states[:index])):
                yield _finding(world, reading, visit, text)
            return
        else:
            reached.update(world.moves(visit.state))


def _needs(world: World, reading: Reading, onward: list[State], trial: Trial) -> bool:
    """Whether one of these states was reached, or reached sooner, than a legal walk allows."""
    numbers = {visit.state: visit.number for visit in reversed(reading.visits)}
    for state in onward:
        sooner = numbers.get(state) if state in numbers else _size(trial.answer)
        is_next_to_legal = any(state in world.moves(other) for other in world.distances)
        if world.flaw(state):
            if not is_next_to_legal:
                return True
        elif state not in world.distances or (sooner or inf) < world.distances[state]:
            return True
    return False


def _repeats(world: World, reading: Reading, count: float) -> Iterator[Finding]:
    times = Counter(visit.state for visit in reading.visits)
    if world.counts and reading.pile.has_grown and count == times.total() > len(times):
        again = next(v for v in reading.visits[::-1] if times[v.state] > 1)
        text = f"{again.state} enters `{reading.pile.name}` more than once, and each time counts."
        yield _finding(world, reading, again, text)


def _stack(world: World, readings: list[Reading], trial: Trial) -> Iterator[Finding]:
    if stack := stack_in(readings):
        wrong = (f for reading in readings for f in _wrong_numbers(world, reading, trial))
        result = next(wrong, Finding("", scenes=()))
        text = f"{result.text} {stack.text}".strip()
        yield Finding(text, stack.place, mistake=stack.mistake, scenes=result.scenes)


def _counts_entries(world: World, readings: list[Reading], trial: Trial) -> Iterator[Finding]:
    if any(visit.number is not None for reading in readings for visit in reading.visits):
        return
    for reading in readings:
        pile, turns = reading.pile, [world.is_goal(visit.state) for visit in reading.visits]
        is_queue = pile.has_grown and pile.has_shrunk and not pile.was_replaced
        if (
            is_queue
            and True in turns
            and trial.answer in (turns.index(True), turns.index(True) + 1)
        ):
            text = (
                f"Its answer here is how many entries leave `{pile.name}` up to the goal. Does "
                "each of those take you a step farther, or only each layer?"
            )
            yield Finding(text, mistake="counts_cells")


def _wrong_numbers(world: World, reading: Reading, trial: Trial) -> Iterator[Finding]:
    first, name = reading.visits[0], reading.pile.name
    if world.period or first.number not in (0, 1) or any(v.number is None for v in reading.visits):
        return
    best = {v.state: v for v in sorted(reading.visits, key=lambda v: -(v.number or 0))}
    numbers = {state: visit.number or 0 for state, visit in best.items()}
    answer, right = _size(trial.answer), _size(trial.expected) or 0
    at_goal = [number for state, number in numbers.items() if world.is_goal(state)]
    if first.number and answer in at_goal and not world.counts:
        yield _finding(world, reading, first, f"`{name}` gives the start the number 1, not 0.")
    offers = [visit.number for visit in reading.visits if world.is_goal(visit.state)]
    if not first.number and at_goal == [right] != [answer] and answer in offers:
        text = f"`{name}` holds the right number for the goal, {right}, yet it returns {answer}."
        yield Finding(f"{text} Is the least always taken first?")
    is_distance = world.counts or answer in (at_goal or [number + 1 for number in numbers.values()])
    if first.number or not is_distance:
        return
    for state, distance in world.distances.items():
        if numbers.get(state, distance) != distance and (world.counts or distance <= right):
            truth = (
                f"the least cost is {distance}"
                if world.unit == "cost"
                else (f"its distance from the start is {distance}")
            )
            given = "a route of {} steps" if "route" in reading.layout else "the number {}"
            text = f"`{name}` gives {state!r} {given.format(numbers[state])}, but {truth}."
            yield _finding(world, reading, best[state], text)
            return


def _omissions(world: World, readings: list[Reading], trial: Trial) -> Iterator[Finding]:
    """The nearest state that the search should have reached, and did not."""
    reading, visited = readings[0], {visit.state for each in readings for visit in each.visits}
    pile, latest = reading.pile, _size(trial.expected) or 0
    if not (pile.has_shrunk or isinstance(pile.holder, set | dict)):
        return
    # A goal may be tested as it is found, and never stored.
    stores_goal = trial.answer is None or any(map(world.is_goal, visited))
    for state, distance in world.distances.items():
        is_untold = world.is_goal(state) and not stores_goal
        if state in visited or is_untold or (distance > latest and not world.counts):
            continue
        parent = next(other for other in world.distances if state in world.moves(other))
        text = (
            f"{named(world, state)} never enters `{pile.name}`, although it is one legal move on "
            f"from {named(world, parent)}, which did."
        )
        if place := _early_return(readings, trial):
            text += " This line returns while entries still wait in the queue."
        if parent in visited:
            yield _finding(world, reading, Visit(state, None, place), text)
        return


def _early_return(readings: list[Reading], trial: Trial) -> Place | None:
    piles = [reading.pile for reading in readings]
    is_early = any(p.has_shrunk and p.has_grown and p.content and not p.was_replaced for p in piles)
    return trial.outcome.stack[0][0] if is_early and trial.answer is None else None
