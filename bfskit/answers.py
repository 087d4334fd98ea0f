"""Both parts of each puzzle, with the settings that were used, as data and as text."""

from typing import Any, NamedTuple

from gridlib import Memory, Office, Valley
from gridlib.errors import quote
from gridlib.grid import Cell
from gridlib.limits import MAX_STATES


class Answers(NamedTuple):
    values: dict[str, Any]
    lines: list[str]


def memory_answers(memory: Memory, count: int | None = None) -> Answers:
    count = memory.usual_count if count is None else count
    size, total = memory.size, len(memory.cells)
    steps, cut, byte = memory.steps_after(count), memory.blocking_count(), memory.blocking_byte()
    values: dict[str, Any] = {"size": size, "bytes": total, "count": count, "steps": steps}
    blocker = f"{byte[0]},{byte[1]} (byte {cut})" if byte else "no byte cuts the route"
    parts = {f"steps after {count} bytes": steps, "the blocking byte": blocker}
    values |= {"blocking_count": cut, "blocking_byte": byte}
    return _answers(memory, f"Memory of size {size}x{size}, with {total} bytes", parts, values)


def office_answers(
    office: Office, goal: Cell | None = None, limit: int = 50, max_states: int = MAX_STATES
) -> Answers:
    (x, y), favorite = goal or office.goal, office.favorite
    steps = office.steps_to((x, y), max_states=max_states)
    cells = office.count_within(limit, max_states=max_states)
    values = {"favorite": favorite, "goal": (x, y), "steps": steps, "limit": limit, "cells": cells}
    parts = {f"steps to {x},{y}": steps, f"cells within {limit} steps": cells}
    return _answers(office, f"Office with favorite number {favorite}", parts, values)


def valley_answers(valley: Valley, trips: int = 3, max_minutes: int | None = None) -> Answers:
    arrivals = valley.cross(trips, max_minutes=max_minutes).arrivals
    first, width, height = next(iter(arrivals), None), valley.width, valley.height
    last = arrivals[-1] if len(arrivals) == trips else f"no route on trip {len(arrivals) + 1}"
    values = {"width": width, "height": height, "trips": trips, "arrivals": arrivals}
    parts = {"minutes for the first trip": first, f"minutes until trip {trips} ends": last}
    return _answers(valley, f"Valley with an interior of size {width}x{height}", parts, values)


def _answers(puzzle: Any, heading: str, parts: dict[str, Any], values: dict[str, Any]) -> Answers:
    """To call a line a title is a guess, so each one that was skipped is shown."""
    lines = [heading]
    for number, (question, answer) in enumerate(parts.items(), start=1):
        lines.append(f"Part {number}, {question}: {'no route' if answer is None else answer}")
    lines += [f"Skipped as a note: {quote(line)}" for line in puzzle.skipped]
    return Answers({**values, "skipped": puzzle.skipped} if puzzle.skipped else values, lines)
