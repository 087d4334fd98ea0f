"""Exercises on maps with symbols: keys and doors, the nearest of several starts, and regions."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from bfskit.checker.knowledge import Knowledge, World
from bfskit.checker.outcome import Arguments
from bfskit.exercises.catalog import building, solutions
from bfskit.exercises.catalog.building import exercise, grid_of, is_detour, maps
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid
from gridlib.search import bfs

KEYS, DOORS = "abcdef", "ABCDEF"


def _scattered(random: Random, width: int, height: int, symbols: str, rest: str) -> Arguments:
    cells = [*symbols, *random.choices(rest, k=width * height - len(symbols))]
    random.shuffle(cells)
    return (["".join(cells[y::height]) for y in range(height)],)


def _simplify(rows: list[str]) -> Iterator[Arguments]:
    shorter = (rows[:y] + rows[y + 1 :] for y in range(len(rows)))
    narrower = ([row[:x] + row[x + 1 :] for row in rows] for x in range(len(rows[0])))
    cleared = ([row.replace(symbol, ".") for row in rows] for symbol in KEYS + DOORS + "#")
    for smaller in (*shorter, *narrower, *cleared):
        if smaller != rows and {"S", "G"} <= set("".join(smaller)):
            yield (smaller,)


def _door_flaw(grid: Grid, route: Sequence[Cell]) -> str:
    if (fault := building.flaw_on(grid, route[-1])) or (door := grid[route[-1]]) not in DOORS:
        return fault
    has_key = any(cell in grid and grid[cell] == door.lower() for cell in route)
    return "" if has_key else f"is the door {door}, whose key is not on that route"


def _world(rows: list[str]) -> World:
    grid = grid_of(rows)
    (start,), (goal,) = grid.find("S"), grid.find("G")

    def onward(state: Any) -> Iterator[Any]:
        for cell in grid.neighbors(state[0]):
            if not _door_flaw(grid, [*state[1], cell]):
                yield cell, state[1] | {cell} if grid[cell] in KEYS else state[1]

    path: Any = bfs((start, frozenset()), onward, is_goal=lambda state: state[0] == goal).path
    more = {"route": path and [cell for cell, _ in path], "revisits": True}
    return building.grid_world(grid, start, goal, flaw=lambda r: _door_flaw(grid, r), **more)


def _draw_doors(rows: list[str]) -> Scene:
    grid, route = grid_of(rows), _world(rows).route
    keys = dict.fromkeys(grid[cell] for cell in route or () if grid[cell] in KEYS)
    text = f"A right route, which picks up {', then '.join(keys) or 'no key'}."
    return Scene(grid, route=route, text=text if route else "There is no route.")


def _steps_from_starts(rows: list[str]) -> dict[Cell, int]:
    grid = grid_of(rows)
    steps = bfs(grid.find("G"), grid.neighbors).distances
    return {cell: steps[cell] for cell in steps if grid[cell] == "S"}


def _is_nearest(answer: Any, rows: list[str]) -> bool:
    steps, cell = _steps_from_starts(rows), tuple(answer or ())
    if answer is None:
        return not steps
    assert cell in steps, f"It returns {cell}, which is not a start with a route to G."
    least = min(steps.values())
    assert steps[cell] == least, (
        f"Round the walls, {cell} is {steps[cell]} steps from G, but another start is {least}."
    )
    return True


def _looks_deceive(rows: list[str]) -> bool:
    """Whether a start reaches the goal, but neither the first one nor any that looks nearest."""
    *starts, (x, y) = grid_of(rows).find("S") + grid_of(rows).find("G")
    steps, gaps = _steps_from_starts(rows), {(a, b): abs(a - x) + abs(b - y) for a, b in starts}
    guesses = [starts[0], *(cell for cell in gaps if gaps[cell] == min(gaps.values()))]
    return bool(steps) and min(steps.values()) not in map(steps.get, guesses)


def _has_a_bend(rows: list[str]) -> bool:
    """Whether there are fewer regions than cells unlike those above and to the left of them."""
    grid = grid_of(rows)
    above = {c: [grid[b] for b in grid.neighbors(c) if sum(b) < sum(c)] for c in grid}
    corners = sum(grid[cell] not in above[cell] for cell in grid)
    return len({*"".join(rows)}) < solutions.count_regions(rows) < corners


def _draw_town(rows: list[str]) -> Scene:
    grid = grid_of(rows)
    return Scene(grid, route=grid.route(grid.find("S"), grid.find("G")[0]))


def _draw_field(rows: list[str]) -> Scene:
    grid = grid_of(rows)
    return Scene(grid, regions={cell: grid[cell] for cell in grid}, text="Each patch is a region.")


KEYS_AND_DOORS = exercise(
    "keys_and_doors",
    zip(maps("keys_and_doors")),
    lambda r: _scattered(r, r.randint(4, 5), r.randint(2, 4), "SGaAAbB", ".......##cC"),
    draw=_draw_doors,
    simplify=_simplify,
    telling=lambda rows: is_detour(solutions.keys_and_doors(rows), *grid_of(rows).find("SG")),
    knowledge=Knowledge(questions=building.COUNTS_CELLS, world=_world),
)
NEAREST_START = exercise(
    "nearest_start",
    zip(maps("nearest_start")),
    lambda r: _scattered(r, r.randint(3, 8), r.randint(3, 6), "G" + "S" * r.randint(2, 4), "..#"),
    accepts=_is_nearest,
    draw=_draw_town,
    telling=_looks_deceive,
)
COUNT_REGIONS = exercise(
    "count_regions",
    zip(maps("count_regions")),
    lambda r: _scattered(r, r.randint(2, 8), r.randint(2, 6), "", r.choice(["AAB", "AAABBC"])),
    draw=_draw_field,
    telling=_has_a_bend,
)
