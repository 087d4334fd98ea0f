"""Both parts of each puzzle, with the settings that were used, as data and as text."""

from typing import NamedTuple

from gridlib import Memory, Office, Valley
from gridlib.errors import quote
from gridlib.grid import Cell
from gridlib.limits import MAX_STATES


class Answers(NamedTuple):
    values: dict[str, object]  # what `gridlib solve --json` prints
    lines: list[str]


def memory_answers(memory: Memory, count: int | None = None) -> Answers:
    if count is None:
        count = memory.usual_count
    steps = memory.steps_after(count)
    blocking_count = memory.blocking_count()
    byte = memory.blocking_byte()
    if byte is None:
        blocker = "no byte cuts the route"
    else:
        blocker = f"{byte[0]},{byte[1]} (byte {blocking_count})"

    values: dict[str, object] = {
        "size": memory.size,
        "bytes": len(memory.cells),
        "count": count,
        "steps": steps,
        "blocking_count": blocking_count,
        "blocking_byte": byte,
    }
    lines = [
        f"Memory of size {memory.size}x{memory.size}, with {len(memory.cells)} bytes",
        f"Part 1, steps after {count} bytes: {_or_no_route(steps)}",
        f"Part 2, the blocking byte: {blocker}",
    ]
    return _with_notes(values, lines, memory.skipped)


def office_answers(
    office: Office, goal: Cell | None = None, limit: int = 50, max_states: int = MAX_STATES
) -> Answers:
    x, y = goal or office.goal
    steps = office.steps_to((x, y), max_states=max_states)
    cells = office.count_within(limit, max_states=max_states)

    values: dict[str, object] = {
        "favorite": office.favorite,
        "goal": (x, y),
        "steps": steps,
        "limit": limit,
        "cells": cells,
    }
    lines = [
        f"Office with favorite number {office.favorite}",
        f"Part 1, steps to {x},{y}: {_or_no_route(steps)}",
        f"Part 2, cells within {limit} steps: {cells}",
    ]
    return _with_notes(values, lines, office.skipped)


def valley_answers(valley: Valley, trips: int = 3, max_minutes: int | None = None) -> Answers:
    arrivals = valley.cross(trips, max_minutes=max_minutes).arrivals
    first = arrivals[0] if arrivals else "no route"
    last = arrivals[-1] if len(arrivals) == trips else f"no route on trip {len(arrivals) + 1}"

    values: dict[str, object] = {
        "width": valley.width,
        "height": valley.height,
        "trips": trips,
        "arrivals": arrivals,
    }
    lines = [
        f"Valley with an interior of size {valley.width}x{valley.height}",
        f"Part 1, minutes for the first trip: {first}",
        f"Part 2, minutes until trip {trips} ends: {last}",
    ]
    return _with_notes(values, lines, valley.skipped)


def describe_notes(skipped: tuple[str, ...]) -> list[str]:
    """To call a line a note is a guess, so each one that was skipped is shown."""
    return [f"Skipped as a note: {quote(note)}" for note in skipped]


def _with_notes(values: dict[str, object], lines: list[str], skipped: tuple[str, ...]) -> Answers:
    if skipped:
        values = {**values, "skipped": skipped}
    return Answers(values, lines + describe_notes(skipped))


def _or_no_route(steps: int | None) -> str:
    return "no route" if steps is None else str(steps)
