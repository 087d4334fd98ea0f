"""Exercise: the earliest arrival across a valley of blizzards."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import Any

from bfskit.checker.exercise import Exercise
from bfskit.checker.knowledge import Knowledge, Rule, World
from bfskit.checker.running.outcome import Arguments
from bfskit.exercises.catalog import grids, solutions
from bfskit.exercises.catalog.grids import below, imitation
from bfskit.exercises.catalog.warm_ups import BACKWARDS, THROUGH_WALL, blizzard_on, origin
from bfskit.plots import Scene
from gridlib.grid import Cell, adjacent
from gridlib.search import bfs
from gridlib.valley import WINDS, Valley

State = tuple[Cell, int]
WAIT = (0, 0)
MOVE_NAMES = {move: name for name, move in grids.WAYS.items()} | {WAIT: "wait"}
MAPS = [
    *["#.# #.# #.#", "#.# #># #.#", "#.## #.<# ##.#", "##.# #..# #.##", "#.### #.<.# ###.#"],
    *["#.### #...# #...# ###.#", "#.### #<..# #^..# ###.#", "#.### #...# #>>># ###.#"],
    *["#.## #.<# #.##", "##.# #>.# ##.#"],  # rows[-1] would lead from the entrance to the exit
    "#.### #..v# #<..# ###.#",  # needs a step back, but no waiting
    "#.### #<>.# #<v.# ###.#",  # needs a step up
    "#.#### #>>..# #<v<.# #>^^.# ####.#",
    "####.## #>..v.# #.<...# #..^.># ##.####",
    " ".join(["#." + "#" * 9, *["#" + "." * 9 + "#"] * 7, "#" * 9 + ".#"]),  # for late marking
]


def _cases() -> list[Arguments]:
    random, maps = Random(4), [text.split() for text in MAPS]
    for width, height in [(3, 2), (4, 2), (2, 3), (4, 3), (3, 3), (2, 4), (5, 2), (3, 4)] * 15:
        inside = ["".join("<>^v.."[below(random, 6)] for _ in range(width)) for _ in range(height)]
        rows = ["#." + "#" * width, *(f"#{row}#" for row in inside), "#" * width + ".#"]
        if len(maps) < 24 or solutions.crossing_time(rows):  # a few with no route are enough
            maps.append(rows)
    return [(rows,) for rows in sorted(maps, key=lambda rows: len(rows) * len(rows[0]))]


def _simplify(rows: list[str]) -> Iterator[Arguments]:
    for y in range(1, len(rows) - 1 if len(rows) > 3 else 0):
        yield (rows[:y] + rows[y + 1 :],)
    for x in range(1, len(rows[0]) - 1):
        if rows[0][x] == rows[-1][x] == "#":
            yield ([row[:x] + row[x + 1 :] for row in rows],)
    for (x, y), symbol in grids.symbols_of(rows).items():
        if symbol in WINDS:
            yield ([*rows[:y], f"{rows[y][:x]}.{rows[y][x + 1 :]}", *rows[y + 1 :]],)


def _scene(valley: Valley, time: int, **more: Any) -> Scene:
    weather = valley.blizzards(time)
    return Scene(valley.grid, blizzards=weather, start=valley.entrance, goal=valley.exit, **more)


def _draw(rows: list[str]) -> Scene:
    valley = Valley.parse("\n".join(rows))
    path = valley.cross().path
    moves = ", ".join(MOVE_NAMES[a - x, b - y] for (x, y), (a, b) in pairwise(path or []))
    text = f"A right route: {moves}." if path else "There is no route."
    return _scene(valley, 0, route=path, title="Minute 0", text=text)


def _world(rows: list[str]) -> World:
    valley, symbols = Valley.parse("\n".join(rows)), grids.symbols_of(rows)

    def moves(state: State) -> list[State]:
        return [(cell, (state[1] + 1) % valley.period) for cell in [*adjacent(state[0]), state[0]]]

    def flaw(state: State) -> str:
        cell, time = state
        if symbols.get(cell, "#") == "#":
            return "is a wall" if cell in symbols else "is off the map"
        return "" if valley.is_open(cell, time) else f"then holds {origin(rows, *cell, time)}"

    def draw(minutes: Mapping[State, int], wrong: State, title: str) -> Scene:
        return _scene(
            valley,
            wrong[1],
            marked=[cell for cell, time in minutes if time == wrong[1]],
            marked_label="reached at this minute",
            focus=wrong[0],
            focus_label="first wrong cell",
            title=title,
        )

    start = (valley.entrance, 0)
    return World(
        start,
        bfs(start, valley.neighbors).distances,
        moves,
        flaw=flaw,
        is_goal=lambda state: state[0] == valley.exit,
        draw=draw,
        period=valley.period,
    )


def _crossing(
    rows: list[str],
    *,
    moves: Sequence[Cell] = (*grids.FOUR, WAIT),
    entrance: str = "open",
    outside: bool = False,
    gates_hit_by: str = "",
    lag: int = 0,
    only_phase: int | None = None,
    extra: int = 0,
    border: int = 1,
    backwards: str = "",
) -> int | None:
    """The answer under other rules."""
    symbols, width, height = grids.symbols_of(rows), len(rows[0]), len(rows)
    gates = (rows[0].index("."), 0), (rows[-1].index("."), height - 1)
    period = (width - 2 * border) * (height - 2 * border)

    def allows(cell: Cell, move: Cell, time: int) -> bool:
        if move == gates[0] and entrance != "open":
            return entrance == "no waiting" and cell != move
        if move not in symbols:
            return outside and -1 <= move[0] <= width and -1 <= move[1] <= height
        arrows = gates_hit_by if move in gates else "<>^v"
        return symbols[move] != "#" and not blizzard_on(
            rows, *move, time - lag, arrows, border, backwards
        )

    layer, seen, time = {gates[0]}, {(gates[0], 0)}, 0
    while layer and gates[1] not in layer:
        time += 1
        phase = time % period if only_phase is None else only_phase
        steps = [((x, y), (x + dx, y + dy)) for x, y in layer for dx, dy in moves]
        layer = {b for a, b in steps if (b, phase) not in seen and allows(a, b, time)}
        seen |= {(cell, phase) for cell in layer}
    return time + extra if layer else None


def _corner_gates(rows: list[str], *, exit_only: bool) -> int | None:
    wall = "#" * (len(rows[0]) - 2)
    return _crossing([rows[0] if exit_only else f"#.{wall}", *rows[1:-1], f"{wall}.#"])


def _period(rows: list[str]) -> int:
    return Valley.parse("\n".join(rows)).period


def _under(name: str, advice: str, **choices: Sequence[Any]) -> Any:
    return imitation(name, advice, _crossing, **choices)


MISTAKES = [
    *grids.wrong_moves(_crossing, WAIT),
    _under(
        "position_only",
        "No cell is visited twice. But the same cell at another minute is another state.",
        only_phase=[0, 1],
    ),
    _under(
        "no_waiting",
        "The walker never waits. Staying put is a fifth move.",
        moves=[grids.FOUR],
        entrance=["open", "shut"],
    ),
    _under(
        "no_waiting_at_entrance",
        "The walker never waits in the entrance. It lies outside the interior, but is always safe.",
        entrance=["shut", "no waiting"],
    ),
    _under("wraps_through_wall", THROUGH_WALL, border=[0], gates_hit_by=["", "<>^v"]),
    _under("directions_reversed", BACKWARDS, backwards=["<>^v", "<>", "^v"]),
    _under("walks_outside", "The walker goes round the outside of the map.", outside=[True]),
    _under(
        "minute_before",
        "A move is judged against the minute in which it starts, not the one in which it ends.",
        lag=[1],
        extra=[0, -1],
    ),
    _under(
        "blizzards_in_gates",
        "Blizzards are looked up in the gates too.",
        gates_hit_by=["^v", "<>^v"],
    ),
    imitation(
        "gates_in_corners",
        "The gates are taken to be in the corners. Look for the gaps in the first and last rows.",
        _corner_gates,
        exit_only=[False, True],
    ),
]
WRAPPED_CLOCK = Rule(
    "It returns the minutes modulo the period. Wrap the time in what you remember, not the answer.",
    lambda trial: trial.expected,
    lambda trial: trial.answer == trial.expected % _period(*trial.case),
    "wrapped_clock",
)
NEEDS = {
    **grids.needs_each_way(_crossing, WAIT),
    "needs a wait": lambda trial: _crossing(*trial.case, moves=grids.FOUR) != trial.expected,
    "has a blizzard in the way": lambda trial: (
        _crossing([row.translate(str.maketrans("<>^v", "....")) for row in trial.case[0]])
        != trial.expected
    ),
    "takes longer than one period": lambda trial: (trial.expected or 0) > _period(*trial.case),
    "has a valley that is not square": lambda trial: len(trial.case[0]) != len(trial.case[0][0]),
}
EXERCISE = Exercise(
    "crossing_time",
    solutions.crossing_time,
    _cases(),
    draw=_draw,
    simplify=_simplify,
    mistakes=MISTAKES,
    knowledge=Knowledge(
        [WRAPPED_CLOCK],
        NEEDS,
        {1: ("counts_cells", "At which minute does the clock start? The map is minute 0.")},
        world=_world,
    ),
    hints=[
        "A state is (cell, time). Its neighbors are the four moves and waiting, all at time + 1.",
        "The gates are the gaps in the first and last rows, and are always safe. Any other cell "
        "must be in the interior, with no blizzard on it at time + 1: ask has_blizzard.",
        "To end when there is no route, remember states as (cell, time % period), where the period "
        "is math.lcm of the interior's width and height.",
    ],
)
