"""Exercise: the byte that cuts the last route."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from gridlib.exercises.catalog import flawed, solutions
from gridlib.exercises.catalog.advice import mistakes
from gridlib.exercises.catalog.flawed import steps_on_grid, variations
from gridlib.exercises.diagnosis import Slowly, Stops
from gridlib.exercises.exercise import Arguments, Exercise
from gridlib.grid import Cell
from gridlib.memory import Memory
from gridlib.plots import Scene

SWITCHBACK = [(1, 0), (1, 1), (1, 2), (1, 3), (3, 4), (3, 3), (3, 2), (3, 1)]
ONLY_THE_EXIT = ([(1, 1)], 2)
ROOM_TO_CIRCLE = ([(2, 1), (1, 2)], 3)
BUILT_CASES: list[Arguments] = [
    ([(1, 0)], 2),
    ([(1, 0), (0, 1)], 2),
    ([(0, 0), (1, 0)], 2),
    ([(0, 1), (1, 1), (1, 0)], 2),
    ([(2, 1), (0, 0), (1, 2), (0, 2)], 3),
    ([(0, 2), (1, 1), (2, 0)], 3),
    ONLY_THE_EXIT,
    ROOM_TO_CIRCLE,
    ([(1, 0), (1, 0), (1, 1), (1, 2), (1, 0), (2, 0)], 3),
    ([(1, 1), (0, 1)], 4),
    ([*SWITCHBACK, (2, 2), (4, 2), (0, 2)], 5),
    ([(y, x) for x, y in [*SWITCHBACK, (4, 1), (0, 2)]], 5),
    ([(11, 10), (10, 11), (0, 11)], 12),  # open enough to expose late marking
]


def _cases() -> list[Arguments]:
    random, cases = Random(2), list(BUILT_CASES)
    for size in [3, 4, 5, 6] * 6:
        cells = list(product(range(size), repeat=2))[1:-1]
        cases.append((sorted(cells, key=lambda _: random.random())[: size * size * 2 // 3], size))
    return sorted(cases, key=lambda case: (case[1], len(case[0])))


def _simplify(cells: list[Cell], size: int) -> Iterator[Arguments]:
    for index in reversed(range(len(cells) if len(cells) > 1 else 0)):
        yield cells[:index] + cells[index + 1 :], size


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


def _searching(cells: list[Cell], size: int, *, frees_goal: bool = False, **flaws: Any) -> Any:
    """The answer of a solution whose search is flawed."""
    goal = (size - 1, size - 1)
    for count, cell in enumerate(cells, start=1):
        walls = set(cells[:count]) - ({goal} if frees_goal else set())
        steps = steps_on_grid(walls, size, size, (0, 0), goal, **flaws)
        if not isinstance(steps, int):
            return cell
    return None


def _unbounded(cells: list[Cell], size: int, *, slack: flawed.Slack) -> Any:
    """With no edge, a search that cannot reach the exit may never end."""
    blocker = _searching(cells, size, slack=slack)
    if (cells, size) == (ONLY_THE_EXIT if slack[2] else ROOM_TO_CIRCLE):
        return Stops()  # without a stop, the answers alone could come from other mistakes
    return Slowly(blocker) if blocker or size > 4 else None


def _resized(cells: list[Cell], size: int, *, to: str) -> Any:
    size = {"less": size - 1, "more": size + 1, "guessed": max(map(max, cells)) + 1}.get(to, 0)
    size = size or max(map(max, cells)) + 3  # any size well beyond the bytes behaves alike
    return _searching(cells, size)


def _picking(cells: list[Cell], size: int, *, shift: int, at_edge: str, uncut: str) -> Any:
    """The answer of a solution that searches rightly and then picks the wrong byte."""
    count = Memory(cells, size).blocking_count()
    if count is None:
        return None if uncut == "none" else cells[-1 if uncut == "last" else len(cells)]
    index = count - 1 + shift
    if 0 <= index < len(cells) or at_edge == "unchecked":
        return cells[index]
    return None if at_edge == "none" else cells[count - 1]


def _index(cells: list[Cell], size: int, *, first: int) -> int | None:
    count = Memory(cells, size).blocking_count()
    return count and count - 1 + first


def _swapped(cells: list[Cell], size: int) -> Cell | None:
    return Memory([(y, x) for x, y in cells], size).blocking_byte()


def _wasteful(cells: list[Cell], size: int, *, marks: bool) -> Any:
    blocker = Memory(cells, size).blocking_byte()
    if marks:
        return Stops(runaway=True) if size > 10 else blocker
    if blocker is None and size == 2:
        return None
    return Stops() if (cells, size) == ROOM_TO_CIRCLE else Slowly(blocker)


EDGES = ["unchecked", "none", "clamped"]
EXERCISE = Exercise(
    "first_blocker",
    solutions.first_blocker,
    _cases(),
    draw=_draw,
    simplify=_simplify,
    mistakes=mistakes(
        one_byte_late=variations(
            _picking, shift=[1], at_edge=EDGES, uncut=["none", "last", "past"]
        ),
        one_byte_early=variations(_picking, shift=[-1], at_edge=EDGES, uncut=["none", "last"]),
        assumes_a_cut=variations(_picking, shift=[0], at_edge=["none"], uncut=["last", "past"]),
        index_for_byte=variations(_index, first=[0, 1]),
        last_byte_untried=[lambda cells, size: Memory(cells[:-1], size).blocking_byte()],
        wrong_size=variations(_resized, to=["less", "more", "guessed", "fixed"]),
        x_y_swapped=[_swapped],
        bounds_off_by_one=variations(
            _searching, slack=[s for s in flawed.OFF_BY_ONE if min(s) >= 0]
        ),
        exit_never_reached=[lambda cells, size: cells[0]],
        missing_direction=variations(_searching, moves=flawed.ONE_MISSING[:2]),
        no_bounds=variations(_unbounded, slack=flawed.UNBOUNDED),
        only_right_and_down=variations(_searching, moves=[flawed.FOUR[:2]]),
        diagonals=variations(_searching, moves=[flawed.EIGHT]),
        start_on_wall=variations(_searching, checks_start=[False]),
        goal_on_wall=variations(_searching, frees_goal=[True]),
        marks_too_late=variations(_wasteful, marks=[True]),
        never_marks=variations(_wasteful, marks=[False]),
    ),
    hints=[
        "Start with a helper: is there a route once the first `count` bytes, cells[:count], have "
        "landed? Grid.from_walls(cells[:count], size, size).route(start, goal) can tell you.",
        "Trying each count from 1 to len(cells) in turn will pass. The blocker is the last byte of "
        "the first count with no route.",
        "To go faster, keep one count that has a route and one that has none, and test halfway "
        "between them until they differ by 1.",
    ],
)
