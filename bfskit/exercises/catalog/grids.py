"""What the exercises on grids share: maps, a search under other rules, and rules about cases."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, product
from random import Random
from typing import Any, TypeVar

from bfskit.checker.exercise import Function, Mistake
from bfskit.checker.knowledge import Rule, World
from bfskit.checker.running.outcome import Trial
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid, adjacent
from gridlib.search import bfs

Item = TypeVar("Item")
Slack = tuple[int, int, int, int]  # how far a walk may stray past the left, top, right and bottom

WAYS = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}
FOUR = tuple(WAYS.values())
EIGHT = (*FOUR, (1, 1), (1, -1), (-1, 1), (-1, -1))
TOO_FAR = [(0, 0, 1, 1), (0, 0, 1, 0), (0, 0, 0, 1), (1, 1, 0, 0), (1, 0, 0, 0), (0, 1, 0, 0)]
TOO_NEAR = [(-a, -b, -c, -d) for a, b, c, d in TOO_FAR]
INSIDE = "Inside means 0 <= x < width and 0 <= y < height."
COUNTS_CELLS = {1: ("counts_cells", "Do you count cells, not steps? The start is at distance 0.")}


def below(random: Random, count: int) -> int:
    """Only `random()` is promised to give the same numbers in every version of Python."""
    return int(random.random() * count)


def shuffled(random: Random, items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda _: random.random())


def symbols_of(rows: Sequence[str]) -> dict[Cell, str]:
    return {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}


def imitation(name: str, advice: str, attempt: Function, **choices: Iterable[Any]) -> Mistake:
    """A mistake whose attempts are `attempt` with every combination of the given settings."""
    settings = [dict(zip(choices, values)) for values in product(*choices.values())]
    return Mistake(name, advice, [partial(attempt, **each) for each in settings])


def wrong_moves(attempt: Function, *extra: Cell) -> list[Mistake]:
    def moving(name: str, advice: str, sets: Iterable[Sequence[Cell]]) -> Mistake:
        return imitation(name, advice, attempt, moves=[(*moves, *extra) for moves in sets])

    return [
        moving(
            "diagonals", "Diagonal moves are allowed. A step changes x or y, not both.", [EIGHT]
        ),
        moving(
            "only_right_and_down", "It moves only right and down, never up or left.", [FOUR[:2]]
        ),
        moving("missing_direction", "One of the four moves is never made.", combinations(FOUR, 3)),
    ]


def open_beside(
    cell: Cell,
    walls: set[Cell],
    width: int,
    height: int,
    moves: Sequence[Cell] = FOUR,
    slack: Slack = (0, 0, 0, 0),
) -> list[Cell]:
    left, top, right, bottom = slack
    return [
        (x, y)
        for x, y in ((cell[0] + dx, cell[1] + dy) for dx, dy in moves)
        if -left <= x < width + right and -top <= y < height + bottom and (x, y) not in walls
    ]


def steps_on_grid(
    walls: set[Cell], width: int, height: int, start: Cell, goal: Cell, **rules: Any
) -> int | None:
    neighbors = partial(open_beside, walls=walls, width=width, height=height, **rules)
    return None if start in walls else bfs(start, neighbors, is_goal=goal.__eq__).steps


def needs_each_way(solve: Function, *extra: Cell) -> dict[str, Callable[[Trial], Any]]:
    """The kinds of case whose answer changes when one of the four moves is taken away."""

    def needs(way: Cell, trial: Trial) -> bool:
        moves = [move for move in (*FOUR, *extra) if move != way]
        return bool(solve(*trial.case, moves=moves) != solve(*trial.case))

    return {f"needs a step {name}": partial(needs, way) for name, way in WAYS.items()}


def start_on_wall(is_so: Callable[[Trial], Any]) -> Rule:
    text = "It fails when the start is a wall. Is the start tested before anything else is done?"
    return Rule(text, is_so, mistake="start_on_wall")


def start_is_goal(is_so: Callable[[Trial], Any]) -> Rule:
    text = "It fails whenever the start is the goal. Is the start itself ever tested for the goal?"
    return Rule(text, is_so, mistake="start_is_goal")


def flaw_on(grid: Grid, cell: Cell) -> str:
    is_inside = 0 <= cell[0] < grid.width and 0 <= cell[1] < grid.height
    return "" if grid.is_open(cell) else "is a wall" if is_inside else "is off the map"


def grid_world(grid: Grid, start: Cell, goal: Cell | None, **more: Any) -> World | None:
    def draw(numbers: Mapping[Cell, int], wrong: Cell, title: str) -> Scene:
        return Scene(
            grid,
            numbers,
            numbers=True,
            scale=max(world.distances.values()) + 1,
            scale_label=f"{world.unit} from the start",
            start=start,
            goal=goal,
            marked=[wrong],
            marked_label="first wrong cell",
            title=title,
        )

    more.setdefault("distances", bfs(start, grid.neighbors).distances)
    more.setdefault("flaw", partial(flaw_on, grid))
    world = World(start, moves=adjacent, is_goal=lambda c: c == goal, draw=draw, **more)
    return world if grid.is_open(start) else None


def without_each(items: list[Item]) -> Iterator[list[Item]]:
    return (items[:index] + items[index + 1 :] for index in reversed(range(len(items))))
