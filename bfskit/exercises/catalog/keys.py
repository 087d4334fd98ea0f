"""Exercise: a maze with keys and doors."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from bfskit.checker.exercise import Exercise
from bfskit.checker.finding import Finding
from bfskit.checker.knowledge import Growth, Knowledge, Route, Trait, World
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.outcome import Arguments, Trial
from bfskit.exercises.catalog import building, shapes, solutions
from bfskit.exercises.catalog.building import cells_with, grid_of, symbols_of
from bfskit.exercises.catalog.mistakes.symbols import DOORS, KEYS, of_keys_and_doors
from bfskit.exercises.catalog.solutions import CellAndKeys
from bfskit.plots import Scene
from gridlib.grid import Cell, adjacent
from gridlib.search import bfs


def keys_and_doors() -> Exercise:
    table = building.tables()["keys_and_doors"]
    return Exercise(
        "keys_and_doors",
        solutions.keys_and_doors,
        table.cases([(rows,) for rows in table.rows], _random_case),
        hints=table.hints,
        mistakes=of_keys_and_doors(),
        draw=_draw,
        simplify=_simplify,
        random_case=_random_case,
        telling=_has_a_long_detour,
        knowledge=Knowledge(
            traits=TRAITS,
            patterns=[building.COUNTS_CELLS],
            world=_world,
            detector=_one_key_ring,
            large_cases=lambda: [_key_in_a_spiral(9), _key_in_a_spiral(31)],
            growth=Growth(_growing_cases, "cells", building.ONCE_EACH),
        ),
    )


def _random_case(random: Random) -> Arguments:
    width = random.randint(4, 5)
    height = random.randint(2, 4)
    return (building.scattered(random, width, height, "SGaAAbB", ".......##cC"),)


def _key_in_a_spiral(side: int) -> Arguments:
    path = shapes.spiral(side)
    return (shapes.drawn(side, path, {path[0]: "G", path[1]: "A", path[2]: "S", path[-1]: "a"}),)


def _growing_cases() -> dict[int, Arguments]:
    """The goal is shut in beside the start, and its key lies at the far end."""
    cases: dict[int, Arguments] = {}
    for side in (7, 11, 15, 19):
        symbols = {(0, 0): "G", (1, 0): "A", (0, 1): "#", (2, 0): "S", (side // 2, side - 1): "a"}
        cases[side * side] = (shapes.drawn(side, shapes.hairpins(side), symbols),)
    return cases


def _simplify(rows: list[str]) -> Iterator[Arguments]:
    """The map without one row, one column or one kind of symbol."""
    shorter = [rows[:y] + rows[y + 1 :] for y in range(len(rows))]
    narrower = [[row[:x] + row[x + 1 :] for row in rows] for x in range(len(rows[0]))]
    cleared = [[row.replace(symbol, ".") for row in rows] for symbol in KEYS + DOORS + "#"]
    for smaller in shorter + narrower + cleared:
        if smaller != rows and {"S", "G"} <= set("".join(smaller)):
            yield (smaller,)


def _has_a_long_detour(rows: list[str]) -> bool:
    return building.is_detour(solutions.keys_and_doors(rows), *cells_with(rows, "SG"))


def _right_route(rows: list[str]) -> list[Cell] | None:
    symbols = symbols_of(rows)

    def onward(state: CellAndKeys) -> Iterator[CellAndKeys]:
        here, keys = state
        for cell in adjacent(here):
            symbol = symbols.get(cell, "#")
            if symbol != "#" and (symbol not in DOORS or symbol.lower() in keys):
                yield cell, keys | {symbol} if symbol in KEYS else keys

    first: CellAndKeys = cells_with(rows, "S")[0], frozenset()
    path = bfs(first, onward, is_goal=lambda state: symbols[state[0]] == "G").path
    return [cell for cell, _ in path] if path else None


def _keys_on(route: Route, symbols: dict[Cell, str]) -> list[str]:
    """In the order in which they are picked up."""
    passed = [symbols.get(cell, "#") for cell in route]
    return list(dict.fromkeys(symbol for symbol in passed if symbol in KEYS))


def _draw(rows: list[str]) -> Scene:
    route = _right_route(rows)
    if route is None:
        return Scene(grid_of(rows), text="There is no route.")
    keys = ", then ".join(_keys_on(route, symbols_of(rows))) or "no key"
    return Scene(grid_of(rows), route=route, text=f"A right route, which picks up {keys}.")


def _world(rows: list[str]) -> World:
    grid = grid_of(rows)
    symbols = symbols_of(rows)

    def flaw(route: Route) -> str:
        symbol = symbols.get(route[-1], "#")
        if symbol in DOORS and symbol.lower() not in _keys_on(route, symbols):
            return f"is the door {symbol}, whose key is not on that route"
        return building.flaw_on(grid, route[-1])

    return replace(
        building.grid_world(grid, cells_with(rows, "S")[0], cells_with(rows, "G")[0]),
        route=_right_route(rows),
        flaw=flaw,
        state=lambda route: (route[-1], frozenset(_keys_on(route, symbols))),
    )


def _one_key_ring(evidence: Evidence) -> Finding | None:
    """One collection, made before the search begins, to which keys are added as it goes on."""
    turns = [visit.entry.taken for trail in evidence.trails[:1] for visit in trail.taken]
    began = turns[0] if turns and turns[0] else None
    if began is None or evidence.trial.outcome.error:
        return None
    for variable, histories in evidence.recording.containers.items():
        ring = histories[0]
        letters = [entry for entry in ring.entries if entry.value in tuple(KEYS + DOORS)]
        keys = [entry for entry in letters if not entry.went]
        if ring.since <= began and keys and keys[0].came > began:
            return evidence.finding_on(
                keys[0],
                f"`{variable.name}` is made once, before the search begins, and "
                f"{keys[0].value!r} is added to it in place. So a key that is found on one route "
                "counts on every other.",
                "Should each state carry its own keys, made anew whenever one is picked up, and "
                "be marked as seen together with them?",
                "shared_by_routes",
            )
    return None


def _must_walk_back(trial: Trial) -> bool:
    route = _right_route(*trial.case) or []
    return len(set(route)) < len(route)


def _needs_several_keys(trial: Trial) -> bool:
    symbols = symbols_of(*trial.case)
    doors = {symbols[cell] for cell in _right_route(*trial.case) or []} & set(DOORS)
    return len(doors) > 1


TRAITS = [
    Trait(
        "whose route has to come back over its own cells",
        _must_walk_back,
        "What is different the second time that it stands on a cell, and is that part of what "
        "you mark as seen?",
    ),
    Trait(
        "whose route goes through several different doors",
        _needs_several_keys,
        "Are all the keys kept, and does what you mark as seen say which they are?",
    ),
]
