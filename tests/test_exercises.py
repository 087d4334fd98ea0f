"""Hints, `try_on`, `bug_hunt`, `watch` and a teacher's own exercises."""

from itertools import pairwise
from random import Random

import pytest
from attempts import QUEUE, build, taught
from views import assert_drawn, sweep

from bfskit.exercises import Exercise, Mistake, bug_hunt, check, hint, hints, try_on, watch
from bfskit.exercises.catalog import EXERCISES, solutions
from gridlib import Memory, Office, Valley

VALLEY = Valley.parse("#.###\n#.<.#\n###.#")


@pytest.mark.parametrize("name", EXERCISES)
def test_hints_come_singly_and_lead_to_a_solution_that_stands_alone(name, capsys):
    texts = EXERCISES[name].hints
    for number, text in enumerate(texts, start=1):
        hint(name, number)
        said = capsys.readouterr().out
        assert [other for other in texts if other in said] == [text]
    hint(name, number + 1)
    solution = capsys.readouterr().out.removeprefix("One solution:")
    case = EXERCISES[name].cases[-5]
    assert build(name, solution)(*case) == EXERCISES[name].reference(*case)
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


@pytest.mark.parametrize(
    ("name", "puzzle", "words"),
    [
        ("first_blocker", Memory([(0, 2), (1, 1), (2, 0), (2, 1)], 3), "3×3 cells: (2, 0), which"),
        ("count_within", Office(1364), "favorite number 1364: 127, which is right"),
        ("crossing_time", VALLEY, "valley of 3×1: 7, which is right"),
        ("three_trips", VALLEY, f": {VALLEY.cross(3).arrivals[-1]}, which is right"),
    ],
)
def test_a_function_is_tried_on_a_whole_input_which_is_named(name, puzzle, words):
    report = try_on(name, getattr(solutions, name), puzzle)
    assert report.passed and words in str(report)


def test_a_function_that_fits_only_the_real_size_is_tried_too():
    def puzzlers(favorite, limit):
        print("hello")
        return solutions.count_within(1364, 50)

    assert try_on("count_within", puzzlers, Office(1364)).passed
    other = try_on("count_within", puzzlers, Office(10))
    assert not other.passed and f"is {Office(10).count_within(50)}" in other.headline
    assert other.printed == "hello\n"


def test_try_on_names_a_stub_a_crash_and_the_wrong_puzzle():
    assert not try_on("count_within", lambda favorite, limit: None, Office(10)).attempted
    crash = taught("count_within", "x, y = cell => x, y = cell[9]")
    assert "cell[9]" in str(try_on("count_within", crash, Office(10)))
    with pytest.raises(ValueError, match="with a Memory"):
        try_on("first_blocker", solutions.first_blocker, VALLEY)


@pytest.mark.parametrize(
    ("name", "case"),
    [
        ("shortest_steps", ([[1, 0]], 3, 2, [0, 0], [2, 0])),
        ("shortest_route", ({(1, 0)}, 3, 2, [0, 0], [2, 0])),
        ("first_blocker", ([[0, 1], [1, 0]], 2)),
        ("cheapest_cost", ({(0, 0): 1, (1, 0): 2}, [0, 0], [1, 0])),
    ],
)
def test_cells_typed_as_lists_are_cells(name, case):
    assert bug_hunt(name, lambda *_: None, *case).fooled
    assert bug_hunt(name, taught(name), *case).headline == "Not fooled."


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


@pytest.mark.parametrize(
    ("function", "in_order"),
    [
        (build("search", GIVEN), True),
        (build("search", GIVEN, "pop(0) => pop()"), False),
        (taught("shortest_steps"), True),
        (taught("shortest_steps", "popleft() => pop()"), False),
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
    assert watch(taught("shortest_steps", edit)) is None
    said = capsys.readouterr().out
    assert words in said and said.count("\n") == 1


def test_watch_needs_calls_to_neighbors(capsys):
    assert watch(build("shortest_steps", QUEUE)) is None
    assert "never called `neighbors`" in capsys.readouterr().out
