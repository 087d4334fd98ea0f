"""Exercise: the byte that cuts the last route."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from bfskit.checker.exercise import Exercise
from bfskit.checker.knowledge import Knowledge, Rule, World
from bfskit.checker.running.outcome import Arguments, Trial
from bfskit.exercises.catalog import grids, solutions
from bfskit.exercises.catalog.grids import imitation, steps_on_grid
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid
from gridlib.memory import Memory
from gridlib.search import bfs

SWITCHBACK = [(1, 0), (1, 1), (1, 2), (1, 3), (3, 4), (3, 3), (3, 2), (3, 1)]
BUILT_CASES: list[Arguments] = [
    ([(1, 0)], 2),
    ([(1, 1)], 2),
    ([(1, 0), (0, 1)], 2),
    ([(0, 0), (1, 0)], 2),
    ([(0, 1), (1, 1), (1, 0)], 2),
    ([(2, 1), (1, 2)], 3),  # no route, and room to go round in circles
    ([(2, 1), (0, 0), (1, 2), (0, 2)], 3),
    ([(0, 2), (1, 1), (2, 0)], 3),
    ([(1, 0), (1, 0), (1, 1), (1, 2), (1, 0), (2, 0)], 3),
    ([(1, 0), (0, 1), (2, 2), (1, 0), (0, 1)], 3),
    ([(1, 1), (0, 1)], 4),
    ([(1, 2), (3, 3), (2, 0), (0, 1)], 4),
    ([*SWITCHBACK, (2, 2), (4, 2), (0, 2)], 5),
    ([(y, x) for x, y in [*SWITCHBACK, (4, 1), (0, 2)]], 5),
    ([*SWITCHBACK, (4, 0)], 5),
    ([(y, x) for x, y in [*SWITCHBACK, (2, 0)]], 5),
    ([(11, 10), (10, 11), (0, 11)], 12),  # open enough to expose late marking
]


def _cases() -> list[Arguments]:
    random, cases = Random(2), list(BUILT_CASES)
    for size, share in [*product([3, 4, 5, 6] * 6, [2 / 3]), *product([3, 4, 5] * 5, [0.3, 0.5])]:
        cells = grids.shuffled(random, list(product(range(size), repeat=2))[1:-1])
        cases.append((cells[: int(size * size * share)], size))
    return sorted(cases, key=lambda case: (case[1], len(case[0])))


def _simplify(cells: list[Cell], size: int) -> Iterator[Arguments]:
    return ((fewer, size) for fewer in grids.without_each(cells) if fewer)


def _draw(cells: list[Cell], size: int) -> Scene:
    memory = Memory(cells, size)
    blocker, count = memory.blocking_byte(), memory.blocking_count() or len(cells) + 1
    grid = memory.grid_after(count - 1)
    ending = f"Byte {count}, at {blocker}, cuts it." if blocker else "No byte ever cuts it."
    return Scene(
        grid,
        route=grid.route(memory.start, memory.exit),
        start=memory.start,
        goal=memory.exit,
        marked=[blocker] if blocker else [],
        marked_label="blocking byte" if blocker else "",
        text=f"The picture shows the last route. {ending}",
    )


def _world(cells: list[Cell], size: int) -> World | None:
    return grids.grid_world(Grid.from_walls([], size, size), (0, 0), None, is_exact=False)


def _witness(trial: Trial) -> str | None:
    cells, size = trial.case
    if trial.answer is None:
        count = _index(trial) + 1
        grid = Grid.from_walls(cells[:count], size, size)
        if not grid.is_open((0, 0)):
            return f"It names no byte, but byte {count} lands on the start."
        left = list(bfs((0, 0), grid.neighbors).distances)
        return f"It names no byte, but with the first {count} all down, a walk reaches only {left}."
    if trial.answer not in cells:
        return None
    memory, count = Memory(cells, size), cells.index(trial.answer) + 1
    named = f"It names {trial.answer}, byte {count} of {len(cells)}, but"
    if route := memory.grid_after(count).route(memory.start, memory.exit):
        return f"{named} once that has landed this route is still open: {route}."
    return f"{named} the last route was already cut by byte {memory.blocking_count()}."


def _searching(cells: list[Cell], size: int, **rules: Any) -> Cell | None:
    for count, cell in enumerate(cells, start=1):
        ends = (0, 0), (size - 1, size - 1)
        if steps_on_grid(set(cells[:count]), size, size, *ends, **rules) is None:
            return cell
    return None


def _resized(cells: list[Cell], size: int, *, to: str) -> Cell | None:
    guessed = max(map(max, cells)) + 1  # any size well beyond the bytes behaves as guessed + 2
    sizes = {"less": size - 1, "more": size + 1, "guessed": guessed, "fixed": guessed + 2}
    return _searching(cells, sizes[to])


def _index(trial: Trial) -> int:
    index: int = trial.case[0].index(trial.expected)
    return index


def _is_shifted(trial: Trial, shift: int) -> bool:
    """Whether the answer is the byte `shift` places on. Past either end, anything goes."""
    cells, index = trial.case[0], _index(trial) + shift
    return not 0 <= index < len(cells) or bool(trial.answer == cells[index])


def _is_cut(trial: Trial) -> bool:
    return trial.expected is not None


RULES = [
    Rule(
        "It always names the first byte, as if even an empty grid had no route. Is the exit "
        "(size - 1, size - 1), and can your search stand on it?",
        lambda trial: True,
        lambda trial: trial.answer == trial.case[0][0],
        "exit_never_reached",
    ),
    Rule(
        "It names the byte after the right one. The first n bytes are cells[:n], and the last of "
        "them is cells[n - 1]. Is a count being used as an index?",
        _is_cut,
        lambda trial: _is_shifted(trial, 1),
        "one_byte_late",
    ),
    Rule(
        "It names the byte before the right one. Do you test one byte too many, or take the last "
        "count that still has a route for the first that has none?",
        _is_cut,
        lambda trial: _is_shifted(trial, -1),
        "one_byte_early",
    ),
    Rule(
        "It returns the byte's place in the list. The task is the byte itself, (x, y).",
        _is_cut,
        lambda trial: trial.answer in (_index(trial), _index(trial) + 1),
        "index_for_byte",
    ),
    Rule(
        "It fails whenever the route is never cut. What if it is still open after the last byte?",
        lambda trial: not _is_cut(trial),
        mistake="assumes_a_cut",
    ),
    Rule(
        "It fails whenever the blocker is the very last byte. Do the counts reach len(cells)?",
        lambda trial: _is_cut(trial) and _index(trial) == len(trial.case[0]) - 1,
        mistake="last_byte_untried",
    ),
    Rule(
        "It fails whenever the blocker lands on the start. Is the start tested for a wall?",
        lambda trial: trial.expected == (0, 0),
        mistake="start_on_wall",
    ),
    Rule(
        "It fails whenever the blocker lands on the exit. Is the exit tested for a wall?",
        lambda trial: trial.expected == (trial.case[1] - 1,) * 2,
        mistake="goal_on_wall",
    ),
]
NEEDS = {
    **grids.needs_each_way(_searching),
    "is cut by the very first byte": lambda trial: _is_cut(trial) and _index(trial) == 0,
    "has a byte that lands twice": lambda trial: len(set(trial.case[0])) < len(trial.case[0]),
}
EXERCISE = Exercise(
    "first_blocker",
    solutions.first_blocker,
    _cases(),
    draw=_draw,
    simplify=_simplify,
    mistakes=[
        *grids.wrong_moves(_searching),
        imitation(
            "wrong_size",
            "The grid is not size × size. The exit is (size - 1, size - 1).",
            _resized,
            to=["less", "more", "guessed", "fixed"],
        ),
        imitation(
            "bounds_off_by_one",
            f"The search can step beyond the edge. {grids.INSIDE}",
            _searching,
            slack=grids.TOO_FAR,
        ),
    ],
    knowledge=Knowledge(RULES, NEEDS, witness=_witness, world=_world),
    hints=[
        "Start with a helper: is there a route once the first `count` bytes, cells[:count], have "
        "landed? Grid.from_walls(cells[:count], size, size).route(start, goal) can tell you.",
        "Trying each count from 1 to len(cells) in turn will pass. The blocker is the last byte of "
        "the first count with no route.",
        "To go faster, keep one count that has a route and one that has none, and test halfway "
        "between them until they differ by 1.",
    ],
)
