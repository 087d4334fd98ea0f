"""Mistakes on maps with symbols: for keys_and_doors, nearest_start and count_regions."""

from collections.abc import Callable, Iterator
from functools import partial

from bfskit.checker.exercise import Mistake
from bfskit.checker.outcome import Function
from bfskit.exercises.catalog.building import cells_with, symbols_of
from bfskit.exercises.catalog.mistakes.moves import STEPS, Moves, moved, wrong_moves
from bfskit.exercises.catalog.solutions import CellAndKeys
from gridlib.grid import Cell
from gridlib.search import bfs

Keys = frozenset[str]

KEYS = "abcdef"
DOORS = "ABCDEF"


def of_keys_and_doors() -> list[Mistake]:
    def newest_only(keys: Keys, symbol: str) -> Keys:
        return frozenset(symbol) if symbol in KEYS else keys

    def used_up(keys: Keys, symbol: str) -> Keys:
        return keys - {symbol.lower()} if symbol in DOORS else _kept(keys, symbol)

    def mistake(name: str, advice: str, **options: object) -> Mistake:
        solve: Function = _steps_with_keys
        return Mistake(name, advice, [partial(solve, **options)])

    return [
        *wrong_moves(_steps_with_keys),
        mistake("ignores_doors", "It walks through doors without a key.", opens=lambda *_: True),
        mistake("doors_never_open", "No door ever opens.", opens=lambda *_: False),
        mistake("any_key_opens", "Any key opens any door.", opens=lambda keys, door: bool(keys)),
        mistake("forgets_keys", "Only the newest key is kept.", after=newest_only),
        mistake("keys_used_up", "A door uses its key up. A key is kept for good.", after=used_up),
        mistake(
            "position_only",
            "No cell is visited twice. But the same cell with other keys is another state.",
            comes_back_to_cells=False,
        ),
    ]


def of_nearest_start() -> list[Mistake]:
    def reachable(rows: list[str]) -> list[Cell]:
        steps = steps_from_starts(rows)
        return [start for start in cells_with(rows, "S") if start in steps]

    return [
        Mistake(
            "first_start",
            "It picks the first or the last start that has a route, whatever the others' steps.",
            [
                lambda rows: next(iter(reachable(rows)), None),
                lambda rows: next(reversed(reachable(rows)), None),
            ],
        ),
    ]


def of_count_regions() -> list[Mistake]:
    return [
        *wrong_moves(_regions),
        Mistake(
            "counts_letters",
            "It counts the different letters. One letter can make several separate patches.",
            [lambda rows: len(set("".join(rows)))],
        ),
        Mistake(
            "counts_cells",
            "Each cell counts as a region of its own, so no search ever marks the rest of a patch.",
            [lambda rows: len("".join(rows))],
        ),
    ]


def steps_from_starts(rows: list[str]) -> dict[Cell, int]:
    """The fewest steps to G from each S that has a route."""
    symbols = symbols_of(rows)

    def onward(cell: Cell) -> list[Cell]:
        return [other for other in moved(cell, STEPS) if symbols.get(other, "#") != "#"]

    steps = bfs(cells_with(rows, "G"), onward).distances
    return {cell: steps[cell] for cell in steps if symbols[cell] == "S"}


def _kept(keys: Keys, symbol: str) -> Keys:
    return keys | {symbol} if symbol in KEYS else keys


def _steps_with_keys(
    rows: list[str],
    moves: Moves = STEPS,
    opens: Callable[[Keys, str], bool] = lambda keys, door: door.lower() in keys,
    after: Callable[[Keys, str], Keys] = _kept,
    comes_back_to_cells: bool = True,
) -> int | None:
    symbols = symbols_of(rows)
    (start,) = cells_with(rows, "S")
    been = {start}

    def onward(state: CellAndKeys) -> Iterator[CellAndKeys]:
        here, keys = state
        for cell in moved(here, moves):
            symbol = symbols.get(cell, "#")
            is_shut = symbol == "#" or (symbol in DOORS and not opens(keys, symbol))
            if not is_shut and (comes_back_to_cells or cell not in been):
                been.add(cell)
                yield cell, after(keys, symbol)

    first: CellAndKeys = start, frozenset()
    return bfs(first, onward, is_goal=lambda state: symbols[state[0]] == "G").steps


def _regions(rows: list[str], moves: Moves = STEPS) -> int:
    symbols = symbols_of(rows)
    seen: set[Cell] = set()

    def alike(cell: Cell) -> list[Cell]:
        beside = [other for other in moved(cell, moves) if other not in seen]
        return [other for other in beside if symbols.get(other) == symbols[cell]]

    count = 0
    for cell in symbols:
        if cell not in seen:
            seen.update(bfs(cell, alike).distances)
            count += 1
    return count
