"""Read a search that keeps all the places where it could be, and moves them on together."""

from collections.abc import Iterator

from bfskit.checker.explaining.study import Study
from bfskit.checker.finding import Finding
from bfskit.checker.observing.trails import Trail
from bfskit.checker.values import Position, brief, counted, written_route


def first_wrong_layer(study: Study) -> Finding | None:
    """The first turn of its loop after which it holds a place too many, or lacks a needed one."""
    world = study.world
    trails = [trail for trail in study.evidence.trails if _is_made_anew(trail)]
    if world.is_open_at is None or not trails:
        return None
    possible = set(world.starts)
    layers = list(_layers(study, trails[0]))
    if layers[:1] != [possible]:
        return None  # its turns are not what they seem
    for turn, layer in enumerate(layers):
        holds = f"After {counted(turn, 'turn')} of its loop, `{trails[0].name}`"
        impossible = sorted(layer - possible)
        if impossible and study.is_too_good:
            cell = impossible[0]
            why = "it is not free" if not world.is_open_at(cell, turn) else "nobody can be there"
            return Finding(
                f"{holds} holds {brief(cell)}. But at minute {turn} {why}.",
                f"What does your code take to be on {brief(cell)} at that minute, and which test "
                "should keep the cell out?",
            )
        needed = world.route[: turn + 1] if world.route and turn < len(world.route) - 1 else None
        if needed and needed[-1] not in layer and study.is_too_poor:
            return Finding(
                f"{holds} lacks {brief(needed[-1])}, although the walker can be there at minute "
                f"{turn}, by {written_route(needed)}.",
                "Is that last move among those that you try, and which of your tests refuses it?",
            )
        moved = {cell for here in possible for cell in world.moves(here)}
        possible = {cell for cell in moved if world.is_open_at(cell, turn + 1)}
    return None


def _is_made_anew(trail: Trail) -> bool:
    return len(trail.histories) > 1 and trail.address == ()


def _layers(study: Study, trail: Trail) -> Iterator[set[Position]]:
    """What the search holds each time that its outermost loop comes round."""
    headers = [
        step
        for step in study.evidence.recording.steps
        if step.event == "line" and step.place.source.startswith(("for ", "while "))
        if trail.name in step.variables
    ]
    outermost = min(
        headers, key=lambda step: (step.call.depth, step.place.indentation), default=None
    )
    for step in headers:
        if outermost and step.place == outermost.place and step.call is outermost.call:
            holder = step.variables[trail.name]
            histories = [history for history in trail.histories if history.holder is holder]
            entries = {entry for history in histories for entry in history.entries}
            yield {
                visit.position
                for visit in trail.visits
                if visit.entry in entries and visit.entry.is_held_at(step.tick)
            }
