"""Exercise: a maze with locked doors, in which the learner must choose the state."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from bfskit.checker.exercise import Exercise
from bfskit.checker.knowledge import Knowledge
from bfskit.checker.running.outcome import Arguments
from bfskit.exercises.catalog import grids, solutions
from bfskit.exercises.catalog.grids import below, imitation
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid
from gridlib.search import Search, bfs

KEYS, DOORS = "abcdef", "ABCDEF"
State = tuple[Cell, frozenset[str]]
MAPS = [
    *["SG", "G S", "S#G", "SAG", "SaG", "SaAG", "SbAG", "SAaG", "aSAG", "G.#S", "S # G", "SaAAG"],
    *["G A S a", "GAS.a", "S.#G ..#.", "SAG ...", "bSaABG", "bAaSBG", "aBSbAG", "aSbBG", "SaBbG"],
    *["a.S.b ##B## ##G##", "b.S.a ##B## ##G##", "a..SAG ###.#. ###...", "a.SAG ##.#. ##.#. ##..."],
    *["fSFG", "eSdDEG", "cSCG", "GFEDCBASabcdef", "##### #S.a# #A### #..G# #####"],
    # Routes part and meet again in these, so a search in the wrong order goes astray.
    *["C..a.AA #aS..#G", "cb.CBb# S.B.#.G", "aSa# a.A. c#.G", ".... ...G Sb.b"],
    *["a#GbB c##bS cb..b", ".BcCcG .#.ScA .##B..", "G.CAS# #C.ca. .ca..c"],
    *["..B. GAS. #..A a.A# CA.#", "..ab#aA GA#caBb BBca#S. ca#B.ba"],
    "b.A.S.a ####B## c...... ####C## G......",
    " ".join(["S" + "." * 11, *["." * 12] * 9, "." * 11 + "a", "#" * 10 + "GA"]),  # late marking
]


def _cases() -> list[Arguments]:
    random, maps = Random(7), [text.split() for text in MAPS]
    for width, height in [(4, 2), (3, 3), (5, 2), (3, 4), (5, 3), (4, 4)] * 12:
        symbols = "SGaAAbB" + "#" * below(random, width * height // 3) + "cC" * (height > 3)
        text = "".join(grids.shuffled(random, symbols.ljust(width * height, ".")[: width * height]))
        maps.append([text[y * width : (y + 1) * width] for y in range(height)])
    return [(rows,) for rows in sorted(maps, key=lambda rows: len(rows) * len(rows[0]))]


def _simplify(rows: list[str]) -> Iterator[Arguments]:
    narrower = ([row[:x] + row[x + 1 :] for row in rows] for x in range(len(rows[0])))
    cleared = ([row.replace(symbol, ".") for row in rows] for symbol in KEYS + DOORS + "#")
    for smaller in (*grids.without_each(rows), *narrower, *cleared):
        if smaller != rows and {"S", "G"} <= set("".join(smaller)):
            yield (smaller,)


def _search(
    rows: list[str],
    *,
    moves: Sequence[Cell] = grids.FOUR,
    doors: str = "own key",
    keep: str = "all",
) -> Search[State]:
    """The search, with switches for other rules."""
    symbols = grids.symbols_of(rows)
    start = next(cell for cell in symbols if symbols[cell] == "S")
    been = {start}

    def onward(state: State) -> Iterator[State]:
        (x, y), keys = state
        for cell in [(x + dx, y + dy) for dx, dy in moves]:
            symbol = symbols.get(cell, "#")
            opens = {"own key": symbol.lower() in keys, "any key": bool(keys), "open": True}
            if symbol == "#" or (symbol in DOORS and not opens.get(doors)):
                continue
            if keep != "cells" or cell not in been:
                been.add(cell)
                kept = frozenset() if keep == "last key" else keys
                yield cell, (kept | {symbol} if symbol in KEYS else keys)

    return bfs((start, frozenset()), onward, is_goal=lambda state: symbols[state[0]] == "G")


def _steps(rows: list[str], **rules: Any) -> int | None:
    return _search(rows, **rules).steps


def _draw(rows: list[str]) -> Scene:
    symbols, route = grids.symbols_of(rows), [cell for cell, _ in _search(rows).path or []]
    keys = "".join(dict.fromkeys(symbols[cell] for cell in route if symbols[cell] in KEYS))
    text = f"A right route, which picks up {', then '.join(keys) or 'no key'}."
    start, goal = (next(cell for cell in symbols if symbols[cell] == end) for end in "SG")
    return Scene(
        Grid([[symbol == "#" for symbol in row] for row in rows]),
        labels={cell: symbol for cell, symbol in symbols.items() if symbol in KEYS + DOORS},
        route=route or None,
        start=start,
        goal=goal,
        text=text if route else "There is no route.",
    )


NEEDS = {
    "needs a key": lambda trial: _steps(*trial.case, doors="shut") != trial.expected,
    "needs a walk back over the same cells, with a new key": lambda trial: (
        len(cells := [cell for cell, _ in _search(*trial.case).path or []]) > len(set(cells))
    ),
    "needs a walk back over the start": lambda trial: (
        (cells := [cell for cell, _ in _search(*trial.case).path or []]) and cells[0] in cells[1:]
    ),
    "needs two keys or more": lambda t: _steps(*t.case, keep="last key") != t.expected,
    "has a locked door in the way": lambda t: _steps(*t.case, doors="open") != t.expected,
    **grids.needs_each_way(_steps),
}
EXERCISE = Exercise(
    "keys_and_doors",
    solutions.keys_and_doors,
    _cases(),
    draw=_draw,
    simplify=_simplify,
    mistakes=[
        imitation("ignores_doors", "It walks through doors without a key.", _steps, doors=["open"]),
        imitation("doors_never_open", "No door ever opens.", _steps, doors=["shut"]),
        imitation("any_key_opens", "Any key opens any door.", _steps, doors=["any key"]),
        imitation("forgets_keys", "Only the newest key is kept.", _steps, keep=["last key"]),
        imitation(
            "position_only",
            "No cell is visited twice. But the same cell with other keys is another state.",
            _steps,
            keep=["cells"],
            moves=[grids.FOUR, grids.FOUR[::-1], [(1, 0), (-1, 0), (0, 1), (0, -1)]],
        ),
        *grids.wrong_moves(_steps),
    ],
    knowledge=Knowledge(needs=NEEDS, offsets=grids.COUNTS_CELLS),
    hints=[
        "You may have to walk to a key and back over the same cells. What is different the second "
        "time? A state must hold all that decides what can happen next.",
        "A state is (cell, keys). It must fit in a set, so keep the keys in a frozenset: "
        'keys | {"a"} makes a new one with one key more.',
        "Write the neighbors of a state: no wall, nothing off the map, and no door without its "
        "key. Then hand them to your fewest_steps, or to bfs.",
    ],
)
