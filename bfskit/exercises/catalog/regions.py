"""Exercises with several starts: the nearest of them, and the regions of a field."""

from random import Random

from bfskit.checker.exercise import Exercise
from bfskit.checker.finding import Finding
from bfskit.checker.knowledge import Growth, Knowledge, Pattern, Route, Trait, World
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.outcome import Arguments, Trial
from bfskit.checker.values import Value, counted, is_pair, plain
from bfskit.exercises.catalog import building, shapes, solutions
from bfskit.exercises.catalog.building import cells_with, gap, grid_of, scattered, symbols_of
from bfskit.exercises.catalog.mistakes import symbols as mistakes
from bfskit.exercises.catalog.mistakes.symbols import steps_from_starts
from bfskit.plots import Scene
from gridlib.grid import adjacent


def nearest_start() -> Exercise:
    table = building.tables()["nearest_start"]
    if_slow = "Could one search do, from G or from all the starts at once, in place of many?"
    return Exercise(
        "nearest_start",
        solutions.nearest_start,
        table.cases([(rows,) for rows in table.rows], _random_town),
        hints=table.hints,
        mistakes=mistakes.of_nearest_start(),
        draw=_draw_town,
        accepts=_is_nearest,
        random_case=_random_town,
        telling=_looks_deceive,
        knowledge=Knowledge(
            traits=TOWN_TRAITS,
            patterns=[AS_THE_CROW_FLIES],
            world=_town_world,
            large_cases=lambda: [_starts_in_a_spiral(9), _starts_in_a_spiral(31)],
            growth=Growth(_growing_towns, "cells", if_slow),
        ),
    )


def count_regions() -> Exercise:
    table = building.tables()["count_regions"]
    return Exercise(
        "count_regions",
        solutions.count_regions,
        table.cases([(rows,) for rows in table.rows], _random_field),
        hints=table.hints,
        mistakes=mistakes.of_count_regions(),
        draw=_draw_field,
        random_case=_random_field,
        telling=_has_a_bend,
        knowledge=Knowledge(
            traits=FIELD_TRAITS,
            world=_field_world,
            witness=_miscount,
            large_cases=lambda: [_spiral_field(7), _spiral_field(17), (["A" * 1100 + "B"],)],
            growth=Growth(_growing_fields, "cells", building.ONCE_EACH),
        ),
    )


# nearest_start


def _random_town(random: Random) -> Arguments:
    width = random.randint(3, 8)
    height = random.randint(3, 6)
    symbols = "G" + "S" * random.randint(2, 4)
    return (scattered(random, width, height, symbols, "..#"),)


def _starts_in_a_spiral(side: int) -> Arguments:
    """The start in the middle is a little nearer than the one in the corner."""
    path = shapes.spiral(side)
    symbols = {path[0]: "S", path[len(path) // 2 + 1]: "G", path[-1]: "S"}
    return (shapes.drawn(side, path, symbols),)


def _growing_towns() -> dict[int, Arguments]:
    cases: dict[int, Arguments] = {}
    for side in shapes.ROOM_SIDES:
        road = shapes.hairpins(side)
        starts = [(x, y) for x, y in road if x % 4 == 1 and y % 4 == 1 and y < side / 2]
        symbols = dict.fromkeys(starts, "S") | {(side // 2, side - 1): "G"}
        cases[side * side] = (shapes.drawn(side, road, symbols),)
    return cases


def _is_nearest(answer: Value, rows: list[str]) -> bool:
    """What it raises becomes the finding."""
    steps = steps_from_starts(rows)
    if answer is None:
        return not steps
    cell = plain(tuple(answer))
    starts = cells_with(rows, "S")
    if cell not in starts:
        question = "Is what you return the very first cell of the route?"
        if cell[::-1] in starts:
            question = f"There is one on {cell[::-1]}. Is yours (x, y), with the column first?"
        raise AssertionError(f"It returns {cell}, but no S stands on that cell. {question}")
    if cell not in steps:
        raise AssertionError(
            f"It returns {cell}, but that start has no route to G. How does your code "
            "treat a start that the search does not reach?"
        )
    nearest = min(steps, key=steps.__getitem__)
    if steps[cell] > steps[nearest]:
        raise AssertionError(
            f"It returns {cell}, whose shortest route to G has {counted(steps[cell], 'step')}. "
            f"The start {nearest} needs only {steps[nearest]}. Is that one among your starts, and "
            "are its steps compared fairly with the others'?"
        )
    return True


def _looks_deceive(rows: list[str]) -> bool:
    """Whether a start reaches the goal, but neither the first one nor any that looks nearest."""
    steps = steps_from_starts(rows)
    starts = cells_with(rows, "S")
    (goal,) = cells_with(rows, "G")
    least_gap = min(gap(start, goal) for start in starts)
    guesses = [starts[0], *(start for start in starts if gap(start, goal) == least_gap)]
    return bool(steps) and min(steps.values()) not in map(steps.get, guesses)


def _draw_town(rows: list[str]) -> Scene:
    grid = grid_of(rows)
    return Scene(grid, route=grid.route(cells_with(rows, "S"), cells_with(rows, "G")[0]))


def _town_world(rows: list[str]) -> World:
    """A right search may set out from the starts or from the goal."""
    grid = grid_of(rows)
    distances = dict.fromkeys(cells_with(rows, "."), 1) | dict.fromkeys(cells_with(rows, "SG"), 0)
    return World(distances, adjacent, flaw=lambda route: building.flaw_on(grid, route[-1]))


def _has_a_start_cut_off(trial: Trial) -> bool:
    return 0 < len(steps_from_starts(*trial.case)) < len(cells_with(trial.case[0], "S"))


def _looks_nearest(trial: Trial) -> bool:
    """Whether its answer is nearest as the crow flies, of all starts or of those with a route."""
    (rows,) = trial.case
    (goal,) = cells_with(rows, "G")
    for starts in (cells_with(rows, "S"), list(steps_from_starts(rows))):
        gaps = {start: gap(start, goal) for start in starts}
        if is_pair(trial.answer) and gaps and gaps.get(trial.answer) == min(gaps.values()):
            return True
    return False


AS_THE_CROW_FLIES = Pattern(
    "it picks a start that looks nearest to G, as the crow flies",
    _looks_nearest,
    "Walls may be in the way. Do you choose by the steps that a search has counted?",
    "as_the_crow_flies",
)
TOWN_TRAITS = [
    Trait(
        "in which one start has a route and another has none",
        _has_a_start_cut_off,
        "What happens with a start that cannot reach G? It should simply be passed over.",
    ),
    Trait(
        "with two starts in one row",
        lambda trial: any(row.count("S") > 1 for row in trial.case[0]),
        "Is every S found, even where a row has several?",
    ),
]


# count_regions


def _random_field(random: Random) -> Arguments:
    width = random.randint(2, 8)
    height = random.randint(2, 6)
    return (scattered(random, width, height, "", random.choice(["AAB", "AAABBC"])),)


def _spiral_field(side: int) -> Arguments:
    rows = shapes.drawn(side, shapes.spiral(side))
    return ([row.replace(".", "A").replace("#", "B") for row in rows],)


def _growing_fields() -> dict[int, Arguments]:
    random = Random(0)
    return {side * side: (scattered(random, side, side, "", "AAB"),) for side in (5, 9, 13, 18)}


def _has_a_bend(rows: list[str]) -> bool:
    """Whether there are fewer regions than cells unlike those above and to the left of them."""
    symbols = symbols_of(rows)
    corners = [
        (x, y)
        for (x, y), letter in symbols.items()
        if letter not in (symbols.get((x - 1, y)), symbols.get((x, y - 1)))
    ]
    return len(set(symbols.values())) < solutions.count_regions(rows) < len(corners)


def _draw_field(rows: list[str]) -> Scene:
    return Scene(grid_of(rows), regions=symbols_of(rows), text="Each patch is a region.")


def _field_world(rows: list[str]) -> World:
    symbols = symbols_of(rows)

    def flaw(route: Route) -> str:
        if route[-1] not in symbols:
            return "is off the map"
        letter = symbols[route[-1]]
        return "" if letter == symbols.get(route[0]) else f"holds another letter, {letter}"

    return World(dict.fromkeys(symbols, 0), adjacent, flaw=flaw, starts_anywhere=True)


def _miscount(evidence: Evidence) -> Finding | None:
    trial = evidence.trial
    if type(trial.answer) is not int:
        return None
    observation = f"It returns {trial.answer}, but the map has {counted(trial.expected, 'region')}."
    if trial.answer > trial.expected:
        question = "Which region is counted twice? Is all of it marked before the next is begun?"
    else:
        question = (
            "Which region is lost? Are two joined that touch only at a corner or across the edge, "
            "or are two cells joined that belong together already?"
        )
    return Finding(observation, question)


FIELD_TRAITS = [
    Trait(
        "with a region that reaches up or to the left from where it is first met",
        lambda trial: _has_a_bend(*trial.case),
        "Is the whole of a region found, in all four directions, before the next is counted? Two "
        "parts that look separate can turn out to be joined further on.",
    ),
    Trait(
        "whose map is not square",
        lambda trial: len(trial.case[0]) != len(trial.case[0][0]),
        "Does x always go with the width, and y with the height?",
    ),
]
