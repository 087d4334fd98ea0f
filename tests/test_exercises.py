import sys
import time
from random import Random

import plain
import pytest
from attempts import QUEUE, SCAN, STYLES, build
from lessons import assert_drawn, sweep

from gridlib.exercises import Exercise, Mistake, check, guard, hint, watch
from gridlib.exercises.catalog import EXERCISES, solutions


def shortest(edit):
    return build("shortest_steps", QUEUE, edit)


def test_the_references_agree_with_the_plain_solvers():
    for walls, width, height, start, goal in EXERCISES["shortest_steps"].cases:
        expected = plain.distances(plain.rectangle(width, height) - walls, start).get(goal)
        assert solutions.shortest_steps(walls, width, height, start, goal) == expected
    for (rows,) in EXERCISES["crossing_time"].cases:
        assert [solutions.crossing_time(rows)] == (plain.crossing(rows, 1)[0] or [None])


@pytest.mark.parametrize("name", STYLES)
def test_right_answers_pass_in_any_style(name):
    for source in STYLES[name][0]:
        report = check(name, build(name, source))
        assert report.passed and report.mistake is None, report


@pytest.mark.parametrize("name", STYLES)
def test_mistakes_all_fail_and_are_mostly_named_and_never_misnamed(name):
    sources, edits = STYLES[name]
    named = []
    for mistake, versions in edits.items():
        for source, edit in zip(sources, versions):
            if edit:
                report = check(name, build(name, source, edit))
                assert not report.passed, edit
                assert report.mistake in (mistake, None), edit
                named.append(report.mistake == mistake)
    print(f"{name}: {sum(named)} of {len(named)} named")
    assert sum(named) >= 0.8 * len(named)


@pytest.mark.parametrize(
    "edit",
    [
        "steps + 1 => steps + 2",
        "(x, y + 1)] => (x, y + 2)]",
        "and (a, b) not in walls => ",
        "return steps => return len(seen) + 7",
        "popleft() => pop() && (start, 0) => (start, 1)",
    ],
)
def test_an_unknown_or_double_mistake_gets_no_name(edit):
    report = check("shortest_steps", shortest(edit))
    assert (report.passed, report.mistake) == (False, None)


@pytest.mark.parametrize("name", STYLES)
@pytest.mark.parametrize("move", ["(x - 1, y)", "(x, y - 1)", "(x + 1, y)", "(x, y + 1)"])
def test_every_direction_is_needed(name, move):
    report = check(name, build(name, STYLES[name][0][0], f"{move} => (x, y)"))
    assert not report.passed
    assert report.mistake in ("missing_direction", "exit_never_reached", None)


@pytest.mark.parametrize(
    ("edit", "mistake"),
    [
        ("set(cells[:i + 1]) => {cells[i]}", None),
        ("(size - 1, size - 1) => (size, size)", "exit_never_reached"),
    ],
)
def test_a_sound_search_is_not_blamed_for_a_slip_around_it(edit, mistake):
    assert check("first_blocker", build("first_blocker", QUEUE + SCAN, edit)).mistake == mistake


@pytest.mark.parametrize("name", ["neighbors", "is_wall", "has_blizzard"])
def test_warm_ups_tell_their_mistakes_apart(name):
    assert check(name, EXERCISES[name].reference).passed
    for mistake in EXERCISES[name].mistakes:
        assert {check(name, attempt).mistake for attempt in mistake.attempts} == {mistake.name}


def test_a_failure_is_small_and_its_call_can_be_pasted():
    function = shortest("popleft() => pop()")
    report = check("shortest_steps", function)
    call, expected, result = (line.split(":", 1)[1] for line in report.evidence.split("\n"))
    assert eval(call, {"shortest_steps": function}) == int(result) != int(expected)
    assert report.scene.grid.walls.size <= 6 and len(report.scene.route) == int(expected) + 1


def test_an_exception_points_at_the_learners_line():
    report = str(check("shortest_steps", shortest("seen.add((a, b)) => seen.append((a, b))")))
    assert "AttributeError" in report and "line 11, in shortest_steps:\n    seen.append" in report


def untouched(favorite, limit):
    raise NotImplementedError


@pytest.mark.parametrize("function", [untouched, lambda favorite, limit: None])
def test_an_untouched_exercise_is_not_attempted(function):
    report = check("count_within", function)
    assert str(report) == "count_within: not attempted yet" and not report.passed


def spins(n):
    while True:
        pass


def swallows_everything(n):
    while True:
        try:  # noqa: SIM105
            spins(n)
        except:  # noqa: E722
            pass


def doubles(n):
    queue = [n]
    while True:
        queue += queue


def sleeps(n):
    time.sleep(30)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (spins, "still going"),
        (swallows_everything, "still going"),
        (doubles, "`queue` had grown"),
        (sleeps, "waiting"),
        (sys.exit, "SystemExit"),
    ],
)
def test_accidents_are_stopped_and_explained(function, words, monkeypatch):
    monkeypatch.setattr(guard, "MAX_SECONDS", 2 if function is doubles else 0.3)
    report = check(Exercise("same", abs, [(1,)]), function)
    assert not report.passed and words in str(report)


def test_printing_and_changing_arguments_harm_nothing(capsys):
    def rude(walls, *rest):
        print("noise" * 10_000)
        answer = solutions.shortest_steps(walls, *rest)
        walls.add((0, 0))
        return answer

    assert check("shortest_steps", rude).passed and check("shortest_steps", shortest(None)).passed
    assert capsys.readouterr().out == ""


def test_state_kept_between_calls_is_named():
    edit = "def shortest => \nseen = set()\ndef shortest && queue, seen = => queue, _ ="
    assert check("shortest_steps", shortest(edit)).mistake == "remembers_between_calls"


def test_misuse_is_explained():
    assert "(favorite, limit)" in str(check("count_within", lambda favorite: 0))
    with pytest.raises(ValueError, match="first_blocker"):
        check("blocker", abs)
    with pytest.raises(TypeError, match="function itself"):
        check("count_within", 127)


def test_hints_come_singly_and_the_solution_last(capsys):
    for name, exercise in EXERCISES.items():
        for number, text in enumerate(exercise.hints, start=1):
            hint(name, number)
            said = capsys.readouterr().out
            assert [other for other in exercise.hints if other in said] == [text]
        hint(name, number + 1)
        solution = capsys.readouterr().out.removeprefix("One solution:")
        assert check(name, build(name, solution)).passed


def test_a_teachers_own_exercise():
    floor = Mistake("floors", "Round up.", [lambda n: n // 2])
    cases = [(n,) for n in sorted(Random(0).sample(range(50), 9))]
    halve = Exercise("halve", lambda n: (n + 1) // 2, cases, mistakes=[floor])
    assert check(halve, lambda n: n - n // 2).passed
    assert check(halve, lambda n: n >> 1).mistake == "floors"


GIVEN = """
def search(start, goal, neighbors):
    todo, seen = [start], {start}
    while todo:
        new = [cell for cell in neighbors(todo.pop(0)) if cell not in seen]
        seen.update(new)
        todo += new
"""
OWN = (
    "[(x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)] => neighbors((x, y), walls, width, height)"
    " && import deque => import deque; from gridlib.exercises.catalog.solutions import neighbors"
)


@pytest.mark.parametrize(
    ("function", "in_order"),
    [
        (build("search", GIVEN), True),
        (build("search", GIVEN, "pop(0) => pop()"), False),
        (shortest(OWN), True),
        (shortest(OWN + " && popleft() => pop()"), False),
    ],
)
def test_watch_points_out_visits_that_are_out_of_turn(function, in_order):
    explorer, said = watch(function), ""
    for _ in sweep(explorer, 12):
        said += explorer.text
        assert_drawn(explorer, explorer.scenes[0].grid.is_open, explorer.scenes[0].distances)
    assert ("has not had its turn" not in said) == in_order
    assert function.__globals__.get("neighbors") in (None, solutions.neighbors)
