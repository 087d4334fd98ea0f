"""Exercise: the earliest arrival across a valley of blizzards."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Any

from gridlib.exercises.catalog import flawed, solutions
from gridlib.exercises.catalog.advice import mistakes
from gridlib.exercises.catalog.flawed import variations, visit
from gridlib.exercises.diagnosis import Slowly, Stops
from gridlib.exercises.exercise import Arguments, Exercise, Function
from gridlib.grid import Cell
from gridlib.plots import Scene
from gridlib.valley import WINDS, Valley

WAIT = (0, 0)
MOVE_NAMES = {(1, 0): "right", (0, 1): "down", (-1, 0): "left", (0, -1): "up", WAIT: "wait"}
MAPS = [
    "#.# #.# #.#",
    "#.# #># #.#",
    "#.## #.<# ##.#",
    "##.# #..# #.##",
    "#.### #.<.# ###.#",
    "#.### #...# #...# ###.#",
    "#.### #<..# #^..# ###.#",
    "#.### #...# #>>># ###.#",
    "#.### #..v# #<..# ###.#",  # needs a step back, but no waiting
    "#.### #<>.# #<v.# ###.#",  # needs a step up
    "#.#### #>>..# #<v<.# #>^^.# ####.#",
    "####.## #>..v.# #.<...# #..^.># ##.####",
    " ".join(["#." + "#" * 9, *["#" + "." * 9 + "#"] * 6, "#" * 9 + ".#"]),  # for late marking
]


def _cases() -> list[Arguments]:
    random, maps = Random(4), [text.split() for text in MAPS]
    for width, height in [(3, 2), (4, 2), (2, 3), (4, 3), (3, 3), (2, 4)] * 5:
        inside = [
            "".join("<>^v.."[int(random.random() * 6)] for _ in range(width)) for _ in range(height)
        ]
        maps.append(["#." + "#" * width, *(f"#{row}#" for row in inside), "#" * width + ".#"])
    return [(rows,) for rows in sorted(maps, key=lambda rows: len(rows) * len(rows[0]))]


def _simplify(rows: list[str]) -> Iterator[Arguments]:
    for y in range(1, len(rows) - 1 if len(rows) > 3 else 0):
        yield (rows[:y] + rows[y + 1 :],)
    for x in range(1, len(rows[0]) - 1):
        if rows[0][x] == rows[-1][x] == "#":
            yield ([row[:x] + row[x + 1 :] for row in rows],)
    for y, row in enumerate(rows):
        for x in (x for x, symbol in enumerate(row) if symbol in WINDS):
            yield ([*rows[:y], f"{row[:x]}.{row[x + 1 :]}", *rows[y + 1 :]],)


def _draw(rows: list[str]) -> Scene:
    valley = Valley.parse("\n".join(rows))
    path = valley.cross().path
    moves = ", ".join(MOVE_NAMES[a - x, b - y] for (x, y), (a, b) in pairwise(path or []))
    text = f"A right route: {moves}." if path else "There is no route."
    return Scene(
        valley.grid,
        blizzards=valley.blizzards(0),
        route=path,
        start=valley.entrance,
        goal=valley.exit,
        title="Minute 0",
        text=text,
    )


def _is_clear(valley: Valley, cell: Cell, time: int, border: int, backwards: str) -> bool:
    """The look-up. With a border of 0, blizzards wrap round the whole map."""
    width, height = valley.width + 2 - 2 * border, valley.height + 2 - 2 * border
    for arrow, (dx, dy) in WINDS.items():
        minutes = -time if arrow in backwards else time
        x = (cell[0] - border - dx * minutes) % width + border
        y = (cell[1] - border - dy * minutes) % height + border
        if valley.rows[y][x] == arrow:
            return False
    return True


def _crossing(
    rows: list[str],
    *,
    moves: Sequence[Cell] = (*flawed.FOUR, WAIT),
    order: str = "queue",
    entrance: str = "open",
    outside: bool = False,
    border: int = 1,
    sheltered_gates: bool = True,
    backwards: str = "",
    lag: int = 0,
    forgets_time_from: int | None = None,
    extra: int = 0,
    no_route: Any = None,
) -> Any:
    valley = Valley.parse("\n".join(rows))
    period = valley.period if border else (valley.width + 2) * (valley.height + 2)

    def allows(cell: Cell, x: int, y: int, time: int) -> bool:
        if (x, y) == valley.entrance and entrance != "open":
            return entrance == "no waiting" and cell != (x, y)
        if not (0 <= x < len(rows[0]) and 0 <= y < len(rows)):
            return outside and -1 <= x <= len(rows[0]) and -1 <= y <= len(rows)
        if rows[y][x] == "#":
            return False
        is_sheltered = sheltered_gates and (x, y) in (valley.entrance, valley.exit)
        return is_sheltered or _is_clear(valley, (x, y), time - lag, border, backwards)

    def neighbors(state: tuple[Cell, int], time: int) -> list[tuple[Cell, int]]:
        cell = state[0]
        beside = [(cell[0] + dx, cell[1] + dy) for dx, dy in moves]
        phase = (time + 1) % period if forgets_time_from is None else forgets_time_from
        return [(move, phase) for move in beside if allows(cell, *move, time + 1)]

    for (cell, _), time in visit((valley.entrance, 0), neighbors, order):
        if cell == valley.exit:
            return time + extra
    return no_route


def _with(**choices: Sequence[Any]) -> list[Function]:
    """A flaw, in a search that ends when there is no route and in one that may not."""
    return variations(_crossing, no_route=[None, Slowly(None)], **choices)


def _corner_gates(rows: list[str], *, exit_only: bool) -> Any:
    wall = "#" * (len(rows[0]) - 2)
    return _crossing([rows[0] if exit_only else f"#.{wall}", *rows[1:-1], f"{wall}.#"])


def _wrapped_clock(rows: list[str]) -> Any:
    minutes = _crossing(rows)
    return minutes and minutes % Valley.parse("\n".join(rows)).period


def _wasteful(rows: list[str], *, marks: bool) -> Any:
    minutes = _crossing(rows)
    if minutes is None and not marks:
        return Stops()
    return (
        Stops(runaway=True)
        if len(rows[0]) > 10
        else minutes
        if len(rows[0]) < 4
        else Slowly(minutes)
    )


STACK_MOVES = [moves for four in flawed.ORDERS for moves in [(*four, WAIT), (WAIT, *four)]]
EXERCISE = Exercise(
    "crossing_time",
    solutions.crossing_time,
    _cases(),
    draw=_draw,
    simplify=_simplify,
    mistakes=mistakes(
        position_only=_with(forgets_time_from=[0, 1]),
        no_waiting=_with(moves=[flawed.FOUR], entrance=["open", "shut"]),
        no_waiting_at_entrance=_with(entrance=["shut", "no waiting"]),
        wraps_through_wall=_with(border=[0], sheltered_gates=[True, False]),
        directions_reversed=_with(backwards=["<>^v", "<>", "^v"]),
        walks_outside=_with(outside=[True]),
        minute_before=_with(lag=[1], extra=[0, -1]),
        counts_cells=_with(extra=[1]),
        diagonals=_with(moves=[(*flawed.EIGHT, WAIT)]),
        only_right_and_down=_with(moves=[(*flawed.FOUR[:2], WAIT)]),
        missing_direction=_with(moves=[(*three, WAIT) for three in flawed.ONE_MISSING]),
        blizzards_in_gates=_with(sheltered_gates=[False]),
        wrapped_clock=[_wrapped_clock],
        gates_in_corners=variations(_corner_gates, exit_only=[False, True]),
        stack_for_queue=variations(_crossing, order=["stack", "dive"], moves=STACK_MOVES),
        never_gives_up=variations(_crossing, no_route=[Stops()]),
        no_route_not_none=variations(_crossing, no_route=flawed.NOT_NONE),
        marks_too_late=variations(_wasteful, marks=[True]),
        never_marks=variations(_wasteful, marks=[False]),
    ),
    hints=[
        "A state is (cell, time). Its neighbors are the four moves and waiting, all at time + 1.",
        "The gates are the gaps in the first and last rows, and are always safe. Any other cell "
        "must be in the interior, with no blizzard on it at time + 1.",
        "To end when there is no route, remember states as (cell, time % period), where the period "
        "is math.lcm of the interior's width and height.",
    ],
)
