"""Exercise: the byte that cuts the last route."""

from collections import Counter
from itertools import product
from random import Random

from bfskit.checker.finding import Note
from bfskit.checker.knowledge import Knowledge, World
from bfskit.checker.outcome import Arguments, Trial
from bfskit.exercises.catalog.building import WORDS, exercise, flaw_on, maps, rule
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid, adjacent
from gridlib.memory import Memory


def _random_case(random: Random) -> Arguments:
    size, share = random.randint(3, 6), random.choice([0.3, 0.5, 0.7, 0.7])
    cells = list(product(range(size), repeat=2))[1:-1]
    return random.sample(cells + cells[::4], int(size * size * share)), size  # some fall twice


def _is_telling(cells: list[Cell], size: int) -> bool:
    """Whether the cut is more than a full row or column, or a byte beside the start or the exit."""
    count = Memory(cells, size).blocking_count() or len(cells)
    lines = Counter(line for cell in set(cells[:count]) for line in enumerate(cell))
    is_inner = 1 < sum(cells[count - 1]) < 2 * size - 3
    return count < len(cells) and is_inner and max(lines.values()) < size


def _draw(cells: list[Cell], size: int) -> Scene:
    memory = Memory(cells, size)
    blocker, count = memory.blocking_byte(), memory.blocking_count() or len(cells) + 1
    grid, start, goal = memory.grid_after(count - 1), memory.start, memory.exit
    ending = f"Byte {count}, at {blocker}, cuts it." if blocker else "No byte ever cuts it."
    text, marked = f"The picture shows the last route. {ending}", [blocker] * bool(blocker)
    route, label = grid.route(start, goal), "blocking byte"
    return Scene(
        grid, route=route, start=start, goal=goal, marked=marked, marked_label=label, text=text
    )


def _world(cells: list[Cell], size: int) -> World:
    """It searches many maps, so all that is known is what none of them allows."""
    grid = Grid.from_walls([], size, size)
    return World({(0, 0): 0}, adjacent, flaw=lambda route: flaw_on(grid, route[-1]))


def _witness(trial: Trial, numbers: object) -> Note:
    memory = Memory(*trial.case)
    facts = {"blocker": trial.expected, "cut": memory.blocking_count(), "named": trial.answer}
    if trial.answer is None:
        return WORDS.note("names_no_byte", **facts)
    count = trial.case[0].index(trial.answer) + 1
    route = memory.grid_after(count).route(memory.start, memory.exit)
    return WORDS.note("still_open" if route else "already_cut", count=count, route=route, **facts)


def _index(trial: Trial) -> int:
    return int(trial.case[0].index(trial.expected))


def _is_shifted(trial: Trial, shift: int) -> bool:
    """Whether the answer is the byte `shift` places on. Past either end, anything goes."""
    cells, index = trial.case[0], _index(trial) + shift
    return not 0 <= index < len(cells) or bool(trial.answer == cells[index])


_RULES = [
    rule("exit_never_reached", bool, lambda trial: trial.answer == trial.case[0][0]),
    rule("one_byte_late", lambda trial: trial.expected, lambda trial: _is_shifted(trial, 1)),
    rule("one_byte_early", lambda trial: trial.expected, lambda trial: _is_shifted(trial, -1)),
    rule("index_for_byte", lambda trial: trial.expected, lambda t: t.answer - _index(t) in (0, 1)),
    rule("assumes_a_cut", lambda trial: not trial.expected),
    rule("last_byte_untried", lambda t: t.expected and _index(t) == len(t.case[0]) - 1),
    rule("byte_on_start", lambda trial: trial.expected == (0, 0)),
    rule("byte_on_exit", lambda trial: trial.expected == (trial.case[1] - 1,) * 2),
]
FIRST_BLOCKER = exercise(
    "first_blocker",
    [([divmod(int(xy, 16), 16) for xy in rest], int(n)) for n, *rest in maps("first_blocker")],
    _random_case,
    size=lambda cells, size: (size, len(cells)),
    draw=_draw,
    simplify=lambda cells, size: [(cells[:n] + cells[n + 1 :], size) for n in range(len(cells))],
    telling=_is_telling,
    knowledge=Knowledge(_RULES, witness=_witness, world=_world),
)
