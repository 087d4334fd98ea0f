"""Exercise: the byte that cuts the last route."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from random import Random

from bfskit.checker.exercise import Exercise
from bfskit.checker.finding import Finding
from bfskit.checker.knowledge import Growth, Knowledge, Pattern, Trait, World
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.outcome import Arguments, Trial
from bfskit.checker.values import equal, is_pair, written_route
from bfskit.exercises.catalog import building, shapes, solutions
from bfskit.exercises.catalog.mistakes.mazes import of_first_blocker
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid, adjacent
from gridlib.memory import Memory

GROWING_SIZES = (5, 7, 9, 15)
IF_SLOW = (
    "Does it search, or go through the bytes, again for byte after byte? Once the route is cut it "
    "stays cut: could you halve the range of counts each time?"
)


def first_blocker() -> Exercise:
    table = building.tables()["first_blocker"]
    return Exercise(
        "first_blocker",
        solutions.first_blocker,
        table.cases(map(_from_words, table.rows), _random_case, _size),
        hints=table.hints,
        mistakes=of_first_blocker(),
        draw=_draw,
        simplify=_simplify,
        random_case=_random_case,
        telling=_is_hard_to_spot,
        knowledge=Knowledge(
            traits=TRAITS,
            patterns=PATTERNS,
            world=_world,
            witness=_wrong_byte,
            large_cases=_winding_cases,
            growth=Growth(_growing_cases, "cells", IF_SLOW, yardstick=_with_a_plain_search),
        ),
    )


def _from_words(words: list[str]) -> Arguments:
    size, *cells = words
    return [(int(x, 16), int(y, 16)) for x, y in map(tuple, cells)], int(size)


def _random_case(random: Random) -> Arguments:
    size = random.randint(3, 6)
    share = random.choice([0.3, 0.5, 0.7, 0.7])
    cells = shapes.square(size)[1:-1]
    twice = cells[::4]
    return random.sample(cells + twice, int(size * size * share)), size


def _hairpin_bytes(size: int) -> list[Cell]:
    """First the walls of a road that winds to and fro, and then the road itself."""
    road = shapes.hairpins(size, width=1)
    walls = sorted(shapes.walls_round(size, road))
    rest = road[1:-1]
    random = Random(size)
    random.shuffle(walls)
    random.shuffle(rest)
    return walls + rest


def _winding_cases() -> list[Arguments]:
    return [(_hairpin_bytes(9), 9), ([(y, x) for x, y in _hairpin_bytes(9)], 9)]


def _growing_cases() -> dict[int, Arguments]:
    return {size * size: (_hairpin_bytes(size), size) for size in GROWING_SIZES}


def _with_a_plain_search(cells: list[Cell], size: int) -> int:
    """The reference's halving, with a search whose every step counts as work."""

    def is_cut_by(index: int) -> bool:
        walls = set(cells[: index + 1])
        return solutions.shortest_steps(walls, size, size, (0, 0), (size - 1, size - 1)) is None

    return bisect_left(range(len(cells)), True, key=is_cut_by)


def _size(cells: list[Cell], size: int) -> tuple[int, int]:
    return size, len(cells)


def _simplify(cells: list[Cell], size: int) -> Iterator[Arguments]:
    for index in range(len(cells)):
        yield cells[:index] + cells[index + 1 :], size


def _is_hard_to_spot(cells: list[Cell], size: int) -> bool:
    """Whether the cut is more than a full row or column, or a byte beside the start or the exit."""
    count = Memory(cells, size).blocking_count()
    if count is None or count == len(cells):
        return False
    fallen = set(cells[:count])
    columns = Counter(x for x, _ in fallen)
    rows = Counter(y for _, y in fallen)
    is_inner = 1 < sum(cells[count - 1]) < 2 * size - 3
    return is_inner and size not in [*columns.values(), *rows.values()]


def _draw(cells: list[Cell], size: int) -> Scene:
    memory = Memory(cells, size)
    count = memory.blocking_count()
    grid = memory.grid_after(len(cells) if count is None else count - 1)
    blocker = memory.blocking_byte()
    ending = f"Byte {count}, at {blocker}, cuts it." if blocker else "No byte ever cuts it."
    return Scene(
        grid,
        route=grid.route(memory.start, memory.exit),
        start=memory.start,
        goal=memory.exit,
        marked=[blocker] if blocker else [],
        marked_label="blocking byte",
        text=f"The picture shows the last route. {ending}",
    )


def _world(cells: list[Cell], size: int) -> World:
    """It searches many maps, so all that is known is what none of them allows."""
    grid = Grid.from_walls([], size, size)
    return World({(0, 0): 0}, adjacent, flaw=lambda route: building.flaw_on(grid, route[-1]))


def _wrong_byte(evidence: Evidence) -> Finding | None:
    trial = evidence.trial
    cells, size = trial.case
    memory = Memory(cells, size)
    cut = f"byte {memory.blocking_count()}, at {trial.expected}"
    if trial.answer is None:
        return Finding(
            f"It names no byte, but the last route is cut by {cut}.",
            "Does it ever search the map with that byte and all the earlier ones on it, and "
            "notice that the search fails?",
        )
    if not is_pair(trial.answer) or trial.answer not in cells:
        return None
    count = cells.index(trial.answer) + 1
    names = f"It names {trial.answer}, which is byte {count}"
    route = memory.grid_after(count).route(memory.start, memory.exit)
    if route:
        return Finding(
            f"{names}, but once that has landed the route {written_route(route)} is still open.",
            "A byte that lands on one route may leave another open. Before it names a byte, does "
            "it search afresh, with just the bytes so far, and could that search find this route?",
        )
    return Finding(
        f"{names}, but the last route was already cut by {cut}.",
        "Does it search with all the bytes so far on the map, and stop at the first that leaves "
        "no route?",
    )


def _index_of_blocker(trial: Trial) -> int:
    cells: list[Cell] = trial.case[0]
    return cells.index(trial.expected)


def _is_one_late(trial: Trial) -> bool:
    later = trial.case[0][_index_of_blocker(trial) + 1 :]
    return equal(trial.answer, later[0]) if later else not trial.passed


def _is_one_early(trial: Trial) -> bool:
    return equal(trial.answer, trial.case[0][_index_of_blocker(trial) - 1])


def _is_index(trial: Trial) -> bool:
    return type(trial.answer) is int and trial.answer - _index_of_blocker(trial) in (0, 1)


def _is_last_byte(trial: Trial) -> bool:
    return trial.expected is not None and _index_of_blocker(trial) == len(trial.case[0]) - 1


PATTERNS = [
    Pattern(
        "it names the very first byte, as if no grid had a route",
        lambda trial: equal(trial.answer, trial.case[0][0]),
        "Is the exit (size - 1, size - 1), can your search stand on it, and do you test for no "
        "route?",
        "exit_never_reached",
    ),
    Pattern(
        "it names the byte after the right one, or fails if there is none after it",
        _is_one_late,
        "The first n bytes are cells[:n], and the last of them is cells[n - 1]. Has the byte that "
        "you return landed on the map that you search?",
        "one_byte_late",
    ),
    Pattern(
        "it names the byte before the right one",
        _is_one_early,
        "Do you test one byte too many, or take the last count that still has a route for the "
        "first that has none?",
        "one_byte_early",
    ),
    Pattern(
        "it returns the byte's place in the list",
        _is_index,
        "The task is the byte itself, (x, y). Which one is at that place?",
        "index_for_byte",
    ),
]
TRAITS = [
    Trait(
        "in which the route is never cut",
        lambda trial: trial.expected is None,
        "What should happen if it is still open after the last byte?",
        "assumes_a_cut",
    ),
    Trait(
        "in which the blocker is the very last byte",
        _is_last_byte,
        "Is the map with all the bytes on it ever searched?",
        "last_byte_untried",
    ),
    Trait(
        "in which the blocker lands on the start",
        lambda trial: trial.expected == (0, 0),
        "Is the start itself tested for a wall?",
        "start_on_wall",
    ),
    Trait(
        "in which the blocker lands on the exit",
        lambda trial: trial.expected == (trial.case[1] - 1, trial.case[1] - 1),
        "Is the exit itself tested for a wall?",
        "goal_on_wall",
    ),
    Trait(
        "in which two bytes land on one cell",
        lambda trial: len(set(trial.case[0])) < len(trial.case[0]),
        "A cell is blocked from the first time that a byte lands on it. Does a later byte on the "
        "same cell change that in your code?",
    ),
]
