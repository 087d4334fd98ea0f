"""Test the exercises' cases: break right solutions, and look for a broken one that still passes."""

from itertools import permutations
from random import Random

import plain
from attempts import build

from bfskit.checker.repairing.workshop import Workshop
from bfskit.exercises.catalog import EXERCISES
from bfskit.exercises.catalog.graphs import on_graph
from bfskit.exercises.checking import judge_of
from bfskit.exercises.hints import solution_source

WORK = 200_000


def random_case(name, random):
    """A case that shares no code with the exercise's own."""
    width, height = random.randint(1, 7), random.randint(1, 6)
    cells = sorted(plain.rectangle(width, height))
    walls = {cell for cell in cells if random.random() < 0.2}
    start, goal = random.choices(cells, k=2)
    match name:
        case "neighbors":
            return start, walls - {start}, width, height
        case "shortest_steps" | "shortest_route":
            return walls, width, height, start, goal
        case "fewest_steps":
            graph = {cell: random.choices(cells, k=random.randint(0, 3)) for cell in cells}
            return on_graph(graph, start, goal)
        case "first_blocker":
            square = sorted(plain.rectangle(width + 1, width + 1))
            return random.choices(square, k=random.randint(1, len(square))), width + 1
        case "is_wall":
            return random.randint(-5, 60), random.randint(-5, 60), random.randrange(3000)
        case "count_within":
            return random.randrange(3000), random.randrange(30)
        case "has_blizzard":
            rows = plain.random_valley(random)
            x, y = random.randint(1, len(rows[0]) - 2), random.randint(1, len(rows) - 2)
            return rows, x, y, random.randrange(40)
        case "nearest_start" | "count_regions" | "two_colors":
            return EXERCISES[name].random_case(random)
        case "crossing_time" | "three_trips":
            return (plain.random_valley(random),)
        case "cheapest_cost":
            return {c: random.randint(1, 9) for c in cells if c not in walls - {start}}, start, goal
    symbols = ["S", "G", *random.choices("....##abcABC", k=(width + 1) * height - 2)]
    random.shuffle(symbols)
    return (["".join(symbols[y::height]) for y in range(height)],)


def fails_on(name, function, cases):
    """The first case that the function gets wrong, or None."""
    return next((c for c in cases if not judge_of(name).attempt(function, c, WORK).passed), None)


def small_mutants(name, every=1):
    """The solution with each small change that the repair search knows."""
    workshop = Workshop(build(name, solution_source(name)))
    for edit in workshop.edits()[::every]:
        if mutant := workshop.build(edit):
            yield f"line {edit.places[0].line}: {edit.change.name} {edit.change.code}"[:100], mutant


def escapes(name, mutants, tries):
    """The mutants that pass every case of the exercise, but fail one of `tries` random cases."""
    random = Random(0)
    fresh = [random_case(name, random) for _ in range(tries)]
    cases = [*EXERCISES[name].cases, *judge_of(name).large_cases]
    found = []
    for label, mutant in mutants:
        if killer := fails_on(name, mutant, cases):
            cases.sort(key=lambda case: case is not killer)
        elif case := fails_on(name, mutant, fresh):
            found.append((label, case))
    return found


# Searches in the wrong order are right on most small cases, so the cases must be chosen for them.
def memoised(start, onward, is_goal, gap):
    known = {}

    def rest(state):
        if is_goal(state):
            return 0
        if state not in known:
            known[state] = None
            ways = [(rest(other), cost) for other, cost in onward(state)]
            known[state] = min((a + b for a, b in ways if a is not None), default=None)
        return known[state]

    return rest(start)


def taking(choose):
    def search(start, onward, is_goal, gap):
        totals, waiting = {start: 0}, [start]
        while waiting:
            state = waiting.pop(choose([(totals[each], gap(each), each) for each in waiting]))
            if is_goal(state):
                return totals[state]
            for other, cost in onward(state):
                if other not in totals:
                    totals[other] = totals[state] + cost
                    waiting.append(other)

    return search


def least(key):
    return taking(lambda waiting: min(range(len(waiting)), key=lambda i: key(*waiting[i])))


DISORDERS = {
    "memoised": memoised,
    "stack": taking(lambda waiting: -1),
    "second oldest": taking(lambda waiting: min(1, len(waiting) - 1)),
    "least state": least(lambda total, gap, state: repr(state)),
    "greedy": least(lambda total, gap, state: gap),
    "greedy, then least state": least(lambda total, gap, state: (gap, repr(state))),
    "greedy, then nearest": least(lambda total, gap, state: (gap, total)),
    "overestimate": least(lambda total, gap, state: total + 2 * gap),
}


def disordered(name, every=1):
    """Whole solutions built on each wrong search, with the moves in each order."""
    has_gap = name in ("shortest_steps", "cheapest_cost")
    for label, search in list(DISORDERS.items())[: None if has_gap else 4]:
        for moves in list(permutations(plain.MOVES.values()))[::every]:
            yield f"{label} {moves}", _on(name, search, moves)


def _on(name, search, moves):
    def beside(cell):
        return [(cell[0] + dx, cell[1] + dy) for dx, dy in moves]

    def cheapest_cost(costs, start, goal):
        def onward(cell):
            return [(other, costs[other]) for other in beside(cell) if other in costs]

        def gap(cell):
            return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])

        return search(start, onward, goal.__eq__, gap) if start in costs else None

    def shortest_steps(walls, width, height, start, goal):
        return cheapest_cost(dict.fromkeys(plain.rectangle(width, height) - walls, 1), start, goal)

    def fewest_steps(start, neighbors, is_goal):
        way = sum(moves[0])
        return search(start, lambda state: [(s, 1) for s in neighbors(state)[::way]], is_goal, bool)

    def crossing_time(rows):
        clear = plain.weather(rows)

        def onward(state):
            later, cells = (state[1] + 1) % len(clear), [*beside(state[0]), state[0]]
            return [((cell, later), 1) for cell in cells if cell in clear[later]]

        return search(
            ((rows[0].index("."), 0), 0), onward, lambda s: s[0][1] == len(rows) - 1, bool
        )

    def keys_and_doors(rows):
        floor = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != "#"}

        def onward(state):
            for cell in filter(floor.__contains__, beside(state[0])):
                if floor[cell] not in "ABCDEF" or floor[cell].lower() in state[1]:
                    yield (cell, "".join(sorted({*state[1], floor[cell]} & {*"abcdef"}))), 1

        start = next(cell for cell in floor if floor[cell] == "S")
        return search((start, ""), onward, lambda state: floor[state[0]] == "G", bool)

    solutions = [cheapest_cost, shortest_steps, fewest_steps, crossing_time, keys_and_doors]
    return next(each for each in solutions if each.__name__ == name)


ORDERED = ["shortest_steps", "fewest_steps", "crossing_time", "cheapest_cost", "keys_and_doors"]
