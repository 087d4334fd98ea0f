"""The exercises' references against plain solvers, and their cases against broken solutions."""

from itertools import product

import mutants
import plain
import pytest

from bfskit.exercises.catalog import EXERCISES, solutions
from bfskit.exercises.checking import judge_of


def plain_steps(walls, width, height, start, goal):
    return plain.distances(plain.rectangle(width, height) - walls, start).get(goal)


def plain_blocker(cells, size):
    counts = range(1, len(cells) + 1)
    cuts = (n for n in counts if (size - 1,) * 2 not in plain.memory_distances(cells, size, n))
    return next((cells[count - 1] for count in cuts), None)


def plain_count(favorite, limit):
    steps = plain.distances(plain.office_cells(favorite, limit + 3), (1, 1))
    return sum(distance <= limit for distance in steps.values())


def plain_fewest(start, neighbors, is_goal):
    ring, old = {start}, set()
    for steps in range(2000):
        if any(map(is_goal, ring)):
            return steps
        old |= ring
        ring = {other for state in ring for other in neighbors(state)} - old


def plain_cheapest(costs, start, goal):
    """Improve every cell from every side, until nothing improves."""
    totals, before = {start: 0} if start in costs else {}, None
    while totals != before:
        before = dict(totals)
        for (x, y), total in before.items():
            for cell in {(x + dx, y + dy) for dx, dy in plain.MOVES.values()} & costs.keys():
                totals[cell] = min(totals.get(cell, 10**9), total + costs[cell])
    return totals.get(goal)


def plain_keys(rows):
    floor = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != "#"}

    def onward(state):
        (x, y), keys = state
        for cell in {(x + dx, y + dy) for dx, dy in plain.MOVES.values()} & floor.keys():
            if floor[cell] in "SG." + keys.upper() or floor[cell].islower():
                yield cell, "".join(sorted({*keys, floor[cell]} & {*"abcdef"}))

    start = next(cell for cell in floor if floor[cell] == "S")
    return plain_fewest((start, ""), onward, lambda state: floor[state[0]] == "G")


def cells_with(rows, symbols):
    return {(x, y) for y, row in enumerate(rows) for x, held in enumerate(row) if held in symbols}


def nearest_starts(rows):
    (goal,) = cells_with(rows, "G")
    floods = {s: plain.distances(cells_with(rows, "SG."), s) for s in cells_with(rows, "S")}
    steps = {start: flood[goal] for start, flood in floods.items() if goal in flood}
    return sorted(start for start in steps if steps[start] == min(steps.values()))


def regions(rows):
    patches = [cells_with(rows, letter) for letter in set("".join(rows))]
    return {frozenset(plain.distances(patch, cell)) for patch in patches for cell in patch}


def colorings(graph):
    every = (dict(zip(graph, colors)) for colors in product((0, 1), repeat=len(graph)))
    return [each for each in every if all(each[a] != each[b] for a in graph for b in graph[a])]


def plain_trips(rows):
    arrivals, _ = plain.crossing(rows, 3)
    return arrivals[2] if len(arrivals) == 3 else None


PLAIN = {
    "neighbors": lambda cell, walls, width, height: [
        other for other in plain.rectangle(width, height) - walls if plain.is_walk([cell, other])
    ],
    "is_wall": lambda x, y, n: min(x, y) < 0 or f"{(x + y) ** 2 + 3 * x + y + n:b}".count("1") % 2,
    "has_blizzard": lambda rows, x, y, t: (x, y) not in (c := plain.weather(rows))[t % len(c)],
    "shortest_steps": plain_steps,
    "fewest_steps": plain_fewest,
    "first_blocker": plain_blocker,
    "count_within": plain_count,
    "crossing_time": lambda rows: next(iter(plain.crossing(rows, 1)[0]), None),
    "three_trips": plain_trips,
    "count_regions": lambda rows: len(regions(rows)),
    "cheapest_cost": plain_cheapest,
    "keys_and_doors": plain_keys,
}


def assert_agrees(name, cases):
    exercise = EXERCISES[name]
    tidy = exercise.tidy or (lambda answer: answer)
    for case in cases:
        assert tidy(exercise.reference(*case)) == tidy(PLAIN[name](*case)), case


@pytest.mark.parametrize("name", PLAIN)
def test_the_references_agree_with_plain_solvers(name):
    assert_agrees(name, EXERCISES[name].cases[:-3:4])


@pytest.mark.thorough
@pytest.mark.parametrize("name", PLAIN)
def test_the_references_agree_on_every_case(name):
    # The plain solvers of these two would take hours on the largest.
    large = [] if name in ("neighbors", "count_regions") else judge_of(name).large_cases
    assert_agrees(name, [*EXERCISES[name].cases, *large])


def test_any_shortest_route_is_accepted_and_no_other():
    judge = judge_of("shortest_route")
    others = 0
    for case in judge.exercise.cases:
        *maze, start, goal = case
        route = solutions.shortest_route(*case)
        assert (route and len(route) - 1) == plain_steps(*case)
        if route:
            backwards = solutions.shortest_route(*maze, goal, start)[::-1]
            others += backwards != route
            assert plain.is_walk(route)
            assert judge.is_right([list(cell) for cell in backwards], case)
            assert not judge.is_right([*route, *backwards[-2:]], case)
    assert others > 10


def test_nearest_start_accepts_every_nearest_start_and_nothing_else():
    judge = judge_of("nearest_start")
    for case in judge.exercise.cases[::3]:
        (rows,) = case
        right = nearest_starts(rows)
        cells = sorted(cells_with(rows, "SG"))
        assert solutions.nearest_start(rows) in (right or [None])
        assert [cell for cell in cells if judge.is_right(cell, case)] == right
        assert judge.is_right(None, case) == (not right)


def test_two_colors_agrees_with_trying_every_coloring():
    judge = judge_of("two_colors")
    for case in judge.exercise.cases[::2]:
        (graph,) = case
        right = colorings(graph)
        assert solutions.two_colors(graph) in (right or [None])
        assert judge.is_right(None, case) == (not right)
        assert all(judge.is_right(coloring, case) for coloring in right)
        assert not judge.is_right({vertex: vertex for vertex in graph}, case)


def test_a_row_that_looks_like_a_word_is_part_of_the_map():
    assert solutions.count_regions(["AAAA", "AAAA", "BABB"]) == 3
    assert solutions.nearest_start(["..#.#", "...#.", "#GSSS"]) == (2, 2)


@pytest.mark.thorough
@pytest.mark.parametrize("name", EXERCISES)
def test_every_case_can_be_drawn(name):
    exercise = EXERCISES[name]
    for case in [*exercise.cases, *judge_of(name).large_cases] if exercise.draw else []:
        scene = exercise.draw(*case)
        assert scene or name in ("fewest_steps", "two_colors")  # a large graph has no picture


@pytest.mark.thorough
@pytest.mark.parametrize("name", mutants.ORDERED)
def test_searches_in_the_wrong_order_fail(name):
    cases = [*EXERCISES[name].cases, *judge_of(name).large_cases]
    for label, search in mutants.disordered(name):
        assert mutants.fails_on(name, search, cases), label


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[] if name == "neighbors" else [pytest.mark.thorough])
        for name in EXERCISES
    ],
)
def test_no_mutant_of_a_solution_is_wrong_and_passes(name):
    broken = list(mutants.small_mutants(name, every=7))
    assert len(broken) > 10
    assert not mutants.escapes(name, broken, tries=40)


@pytest.mark.thorough
@pytest.mark.parametrize("name", EXERCISES)
def test_each_known_mistake_gives_a_wrong_answer(name):
    judge = judge_of(name)
    cases = [*judge.exercise.cases, *judge.large_cases]
    for mistake in judge.exercise.mistakes:
        for attempt in mistake.attempts:
            case = mutants.fails_on(name, attempt, cases)
            assert case, (mistake.name, attempt)
            # Wrapping by the wrong side can leave the map. Any other error is a slip of ours.
            assert judge.attempt(attempt, case).outcome.error in (None, IndexError), mistake.name
