"""Verdicts, marks, hints, `watch` and a teacher's own exercises."""

from contextlib import suppress
from itertools import pairwise
from random import Random

import mutants
import plain
import pytest
from attempts import QUEUE, STYLES, build
from views import assert_drawn, sweep

from bfskit.exercises import Exercise, Mistake, check, hint, hints, try_on, watch
from bfskit.exercises.catalog import EXERCISES, solutions
from bfskit.exercises.hints import solution_source
from gridlib import Memory, Office, Valley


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
    "crossing_time": lambda rows: next(iter(plain.crossing(rows, 1, 100)[0]), None),
    "cheapest_cost": plain_cheapest,
    "keys_and_doors": plain_keys,
}


@pytest.mark.parametrize("name", PLAIN)
def test_the_references_agree_with_plain_solvers(name):
    exercise = EXERCISES[name]
    tidy = exercise.tidy or (lambda answer: answer)
    for case in exercise.cases:
        assert tidy(exercise.reference(*case)) == tidy(PLAIN[name](*case)), case


def test_any_shortest_route_is_accepted():
    def backwards(walls, width, height, start, goal):
        route = solutions.shortest_route(walls, width, height, goal, start)
        return route and [list(cell) for cell in reversed(route)]

    cases = EXERCISES["shortest_route"].cases
    routes = [(solutions.shortest_route(*case), backwards(*case), case) for case in cases]
    for route, _, case in routes:
        assert (route and len(route) - 1) == plain_steps(*case) and plain.is_walk(route or [])
    assert any(route and route != list(map(tuple, other)) for route, other, _ in routes)
    assert check("shortest_route", backwards).passed


@pytest.mark.parametrize("name", STYLES)
def test_right_answers_pass_in_any_style(name):
    for source in STYLES[name][0]:
        report = check(name, build(name, source))
        assert (report.passed, report.score, report.findings) == (True, 1, ()), report


@pytest.mark.parametrize("name", mutants.ORDERED)
def test_searches_in_the_wrong_order_fail(name):
    for label, search in mutants.disordered(name, every=12):
        assert mutants.fails_on(name, search, EXERCISES[name].cases), label


@pytest.mark.parametrize("name", ["neighbors", "shortest_steps"])
def test_no_broken_solution_gets_through(name):
    broken = list(mutants.small_mutants(name, every=20))
    assert len(broken) > 10 and not mutants.escapes(name, broken, tries=40)


def test_the_learners_own_search_is_no_wrapper():
    source = solution_source("fewest_steps") + solution_source("neighbors")
    source += """
def shortest_steps(walls, width, height, start, goal):
    if start not in walls:
        return fewest_steps(start, lambda c: neighbors(c, walls, width, height), goal.__eq__)
"""
    assert check("shortest_steps", build("shortest_steps", source), own_search=True).passed


@pytest.mark.parametrize("name", EXERCISES)
def test_hints_come_singly_and_lead_to_a_solution_that_stands_alone(name, capsys):
    texts = EXERCISES[name].hints
    for number, text in enumerate(texts, start=1):
        hint(name, number)
        said = capsys.readouterr().out
        assert [other for other in texts if other in said] == [text]
    hint(name, number + 1)
    solution = capsys.readouterr().out.removeprefix("One solution:")
    assert check(name, build(name, solution), own_search=True).passed
    for tool in ("popleft", "heappush", "frozenset", "is_wall", "has_blizzard", "Grid.from_walls"):
        assert tool in solution or tool not in " ".join(texts)


def test_a_marked_hand_out_gets_hints_but_no_solution(capsys, monkeypatch):
    monkeypatch.setattr(hints, "_withheld", False)  # so that it is put back
    hints.withhold_solutions()
    hint("neighbors", 2)
    hint("neighbors", 3)
    said = capsys.readouterr().out
    assert "Hint 2 of 2" in said and "def " not in said and "for a solution" not in said


TEACHERS = """
import numpy as np
from collections import deque
from gridlib import Grid, bfs
MAZE = Grid.parse("S.#\\n..G", walls="#")
BONUS = {"near": [1, 2]}
def steps(goal):
    return bfs((0, 0), MAZE.neighbors, is_goal=goal.__eq__).steps
def answer(x, y, extra=BONUS):
    return int(np.sum([steps((x, y)), *deque(extra["near"])]))
"""


def test_a_teachers_solution_is_printed_as_code_that_runs(capsys):
    exercise = Exercise("answer", build("answer", TEACHERS), [(1, 0), (2, 1)])
    hint(exercise)
    assert build("answer", capsys.readouterr().out.removeprefix("One solution:"))(2, 1) == 6
    hint(Exercise("double", lambda n: 2 * n, [(1,)]))
    assert "no `def`" in capsys.readouterr().out


@pytest.mark.parametrize("name", EXERCISES)
def test_each_known_mistake_gives_a_wrong_answer(name):
    exercise = EXERCISES[name]
    for mistake in exercise.mistakes:
        for attempt in mistake.attempts:
            case = mutants.fails_on(name, attempt, exercise.cases)
            assert case, (mistake.name, attempt)
            with suppress(IndexError):  # any other error would be a slip in mistakes.toml
                attempt(*case)


def test_states_with_no_order_break_a_heap():
    edit = "deque([start]) => [(0, start)] && queue.popleft() => heappop(queue)[1] && "
    edit += "queue.append(neighbor) => heappush(queue, (distances[neighbor], neighbor))"
    source = "from heapq import *\n" + solution_source("fewest_steps")
    assert "TypeError" in check("fewest_steps", build("fewest_steps", source, edit)).evidence


def test_a_passing_function_is_tried_on_a_whole_input():
    memory = Memory([(0, 2), (1, 1), (2, 0), (2, 1)], 3)
    valley = Valley.parse("#.###\n#.<.#\n###.#")
    for name, puzzle, answer in [
        ("first_blocker", memory, "(2, 0)"),
        ("count_within", Office(1364), "127"),
        ("crossing_time", valley, "7"),
    ]:
        report = try_on(name, getattr(solutions, name), puzzle)
        assert report.passed and f": {answer}, which is right" in str(report)
        assert "units of work" in str(report)

    def small_only(favorite, limit):
        return solutions.count_within(favorite % 4096, limit)

    assert "but the answer is" in str(try_on("count_within", small_only, Office(4096 + 1364)))
    assert not try_on("count_within", lambda favorite, limit: None, Office(10)).attempted

    def dawdles(favorite, limit):
        return sum(1 for _ in range(10**7 * (favorite > 4096))) or small_only(favorite, limit)

    assert "only once?" in str(try_on("count_within", dawdles, Office(5000)))
    with pytest.raises(ValueError, match="with a Memory"):
        try_on("first_blocker", solutions.first_blocker, valley)


def test_misuse_is_explained():
    assert "(favorite, limit)" in str(check("count_within", lambda favorite: 0))
    with pytest.raises(ValueError, match="first_blocker"):
        check("blocker", abs)
    with pytest.raises(TypeError, match="function itself"):
        check("count_within", 127)


def halve(n):
    return (n + 1) // 2


NUMBERS = [(n,) for n in sorted(Random(0).sample(range(50), 9))]


def test_a_teachers_exercise_names_its_mistakes_and_gets_general_findings():
    floor = Mistake("floors", "Round up.", [lambda n: n // 2])
    exercise = Exercise("halve", halve, NUMBERS, mistakes=[floor])
    assert check(exercise, lambda n: n - n // 2).passed
    assert check(exercise, lambda n: n >> 1).mistake == "floors"
    (finding,) = check(exercise, build("f", "def f(n):\n    m = n + 1\n    return m // 3")).findings
    assert finding.line == 3
    assert "prints" in check(exercise, lambda n: print(halve(n))).findings[0].text


def test_a_teacher_can_accept_any_right_answer_and_show_another_solution(capsys):
    def ends(n):
        return 0, n

    def accepts(answer, n):
        return sum(answer) == n and all(a <= b for a, b in pairwise(answer))

    exercise = Exercise(
        "split", lambda n: (n // 2, halve(n)), NUMBERS, accepts=accepts, solution=ends
    )
    assert check(exercise, ends).passed
    assert not check(exercise, lambda n: (n, 1)) and not check(exercise, lambda n: n)
    hint(exercise)
    assert "def ends(n):\n    return 0, n" in capsys.readouterr().out


def test_a_teachers_slips_are_not_blamed_on_the_learner(capsys):
    with pytest.raises(ValueError, match=r"\(argument,\)"):
        Exercise("taxi", lambda cell: sum(cell), [(0, 0)])
    with pytest.raises(TypeError, match="attempts must be a list of functions"):
        Mistake("floors", "Round up.", [3])
    with pytest.raises(ValueError, match="`accepts` refuses the answer of the reference"):
        check(Exercise("halve", halve, NUMBERS, accepts=lambda answer: True), halve)
    with pytest.raises(ValueError, match="`tidy` refuses the answer of the reference"):
        check(Exercise("halve", halve, NUMBERS, tidy=sorted), halve)
    hint(Exercise("halve", halve, NUMBERS, hints="Round up."))
    assert "Hint 1 of 1: Round up." in capsys.readouterr().out
    broken = Exercise("halve", halve, NUMBERS, draw=lambda n: 1 / 0, simplify=lambda n: [("x",)])
    report = str(check(broken, lambda n: n + 100))
    assert "Expected:" in report and "`draw` failed" in report


GIVEN = """
def search(start, goal, neighbors):
    todo, seen = [start], {start}
    while todo:
        new = [cell for cell in neighbors(todo.pop(0)) if cell not in seen]
        seen.update(new)
        todo += new
"""


def taught(edit=None):
    return build("shortest_steps", solution_source("shortest_steps"), edit)


@pytest.mark.parametrize(
    ("function", "in_order"),
    [
        (build("search", GIVEN), True),
        (build("search", GIVEN, "pop(0) => pop()"), False),
        (taught(), True),
        (taught("popleft() => pop()"), False),
    ],
)
def test_watch_points_out_visits_that_are_out_of_turn(function, in_order):
    own = function.__globals__.get("neighbors")
    explorer, said = watch(function), ""
    for _ in sweep(explorer, 5):
        said += explorer.text
        assert_drawn(explorer, explorer.scenes[0].grid.is_open, explorer.scenes[0].distances)
    assert ("has not had its turn" not in said) == in_order
    assert function.__globals__.get("neighbors") is own


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ("deque([start]) => deque(start)", "was handed 0, not a cell"),
        ("popleft() => popleft", "not a cell"),
        ("in neighbors(cell, walls => in neighbors(walls, cell", "not a cell"),
        ("x, y = cell => raise NotImplementedError", "`neighbors` still raises"),
        ("    if start in => \n    raise NotImplementedError\n    if start in", "still raises"),
    ],
)
def test_watch_explains_an_accident_in_a_line(edit, words, capsys):
    assert watch(taught(edit)) is None
    said = capsys.readouterr().out
    assert words in said and said.count("\n") == 1


def test_watch_needs_calls_to_neighbors(capsys):
    assert watch(build("shortest_steps", QUEUE)) is None
    assert "never called `neighbors`" in capsys.readouterr().out
