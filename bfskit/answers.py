"""Both parts of each puzzle, with the settings that were used, as data and as text."""

from typing import Any, NamedTuple

from gridlib.errors import quote
from gridlib.grid import Cell
from gridlib.limits import MAX_STATES
from gridlib.memory import Memory
from gridlib.office import Office
from gridlib.valley import Valley


class Answers(NamedTuple):
    values: dict[str, Any]
    lines: list[str]


def memory_answers(memory: Memory, count: int | None = None) -> Answers:
    count = memory.usual_count if count is None else count
    size, total = memory.size, len(memory.cells)
    steps, cut, byte = memory.steps_after(count), memory.blocking_count(), memory.blocking_byte()
    values = {"size": size, "bytes": total, "count": count, "steps": steps}
    blocker = f"{byte[0]},{byte[1]} (byte {cut})" if byte else "no byte cuts the route"
    lines = [
        f"Memory of size {size}x{size}, with {total} bytes",
        f"Part 1, steps after {count} bytes: {_or_no_route(steps)}",
        f"Part 2, the blocking byte: {blocker}",
    ]
    return _answers({**values, "blocking_count": cut, "blocking_byte": byte}, lines, memory.skipped)


def office_answers(
    office: Office, goal: Cell | None = None, limit: int = 50, max_states: int = MAX_STATES
) -> Answers:
    x, y = goal or office.goal
    steps = office.steps_to((x, y), max_states=max_states)
    cells = office.count_within(limit, max_states=max_states)
    values = {"favorite": office.favorite, "goal": (x, y), "steps": steps}
    lines = [
        f"Office with favorite number {office.favorite}",
        f"Part 1, steps to {x},{y}: {_or_no_route(steps)}",
        f"Part 2, cells within {limit} steps: {cells}",
    ]
    return _answers({**values, "limit": limit, "cells": cells}, lines, office.skipped)


def valley_answers(valley: Valley, trips: int = 3, max_minutes: int | None = None) -> Answers:
    arrivals = valley.cross(trips, max_minutes=max_minutes).arrivals
    last = arrivals[-1] if len(arrivals) == trips else f"no route on trip {len(arrivals) + 1}"
    values = {"width": valley.width, "height": valley.height, "trips": trips, "arrivals": arrivals}
    lines = [
        f"Valley with an interior of size {valley.width}x{valley.height}",
        f"Part 1, minutes for the first trip: {_or_no_route(next(iter(arrivals), None))}",
        f"Part 2, minutes until trip {trips} ends: {last}",
    ]
    return _answers(values, lines, valley.skipped)


def _answers(values: dict[str, Any], lines: list[str], skipped: tuple[str, ...]) -> Answers:
    """To call a line a title is a guess, so each one is shown."""
    notes = [f"Skipped as a title: {quote(line)}" for line in skipped]
    return Answers({**values, "skipped": skipped} if skipped else values, lines + notes)


def _or_no_route(steps: int | None) -> str:
    return "no route" if steps is None else str(steps)
