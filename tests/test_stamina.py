"""Large cases, the rule on arguments, and the count of work."""

import pytest
from attempts import STYLES, build, shortest, taught

from bfskit.exercises import Shares, check
from bfskit.exercises.catalog import EXERCISES
from bfskit.exercises.hints import solution_source
from gridlib import Valley

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
thorough = pytest.mark.thorough

LIST_AS_SEEN = "0)]), {start} => 0)]), [start] && seen.add => seen.append"
SWEEPS = """
def cheapest_cost(costs, start, goal):
    best = {start: 0}
    cells = sorted(costs)
    for sweep in range(3):
        for x, y in cells + cells[::-1]:
            near = [best[n] for n in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] if n in best]
            if near and min(near) + costs[x, y] < best.get((x, y), 10**9):
                best[x, y] = min(near) + costs[x, y]
    return best.get(goal)
"""
RELAXING = """
def shortest_steps(walls, width, height, start, goal):
    best = {}
    def visit(cell, steps):
        if steps < best.get(cell, 10**9):
            best[cell] = steps
            for other in neighbors(cell, walls, width, height):
                visit(other, steps + 1)
    if start not in walls:
        visit(start, 0)
    return best.get(goal)
"""
LAYER_BY_LAYER = """
def fewest_steps(start, neighbors, is_goal):
    def spread(layer, seen):
        if not layer or any(map(is_goal, layer)):
            return 0 if layer else None
        seen.update(layer)
        rest = spread({other for state in layer for other in neighbors(state)} - seen, seen)
        return None if rest is None else rest + 1
    return spread({start}, set())
"""


@pytest.mark.parametrize("name", EXERCISES)
def test_each_solution_passes_as_own_work_and_scales(name):
    report = check(name, taught(name), own_search=True)
    assert (report.passed, report.score, report.findings) == (True, 1, ())
    assert report.scales is (None if name in ("neighbors", "is_wall") else True)


@thorough
@pytest.mark.parametrize("name", STYLES)
def test_right_answers_pass_in_any_style(name):
    for source in STYLES[name][0]:
        report = check(name, build(name, source))
        assert (report.passed, report.score) == (True, 1), report


@pytest.mark.parametrize(
    ("name", "function", "line"),
    [
        ("shortest_steps", shortest("== goal: => == goal and steps < 999:"), "999"),
        pytest.param("cheapest_cost", build("cheapest_cost", SWEEPS), "range(3)", marks=thorough),
        pytest.param(
            "crossing_time",
            build("crossing_time", STYLES["crossing_time"][0][1], "400 => 200"),
            "range(1, 200)",
            marks=thorough,
        ),
    ],
)
def test_a_fixed_limit_does_not_pass_and_is_marked(name, function, line):
    report = check(name, function)
    assert (report.passed, report.score, report.mistake) == (False, 0.8, "fixed_limit")
    assert line in report.findings[0].place.source


def test_a_function_that_changes_an_argument_fails_unless_it_puts_it_back():
    report = check("shortest_steps", shortest("seen.add((a, b)) => walls.add((a, b))"))
    assert (report.passed, report.score, report.scales) == (False, 0.8, None)
    assert report.findings[0].place.source == "walls.add((a, b))"
    assert "`walls`" in report.findings[0].text
    edit = "x, y = cell => x, y = cell; walls.add(None); walls.remove(None)"
    assert check("neighbors", taught("neighbors", edit)).passed


def test_a_list_as_seen_is_slow_and_costs_only_the_share_that_is_set():
    function = shortest(LIST_AS_SEEN)
    report = check("shortest_steps", function)
    assert (report.passed, report.scales, report.score) == (True, False, 1)
    assert "not in seen" in report.findings[0].place.source
    assert report.curves.own_factor > 2 * report.curves.reference_factor
    marked = check("shortest_steps", function, shares=Shares(slow=0.7))
    assert (marked.passed, marked.score, marked.curves) == (True, 0.7, report.curves)


@thorough
@pytest.mark.parametrize(
    ("name", "source", "line"),
    [
        ("shortest_steps", solution_source("neighbors") + RELAXING, "visit(other"),
        ("first_blocker", STYLES["first_blocker"][0][0], "shortest_steps("),
        ("fewest_steps", LAYER_BY_LAYER, "rest = spread("),
    ],
)
def test_right_code_that_repeats_work_or_runs_out_of_depth_is_slow(name, source, line):
    report = check(name, build(name, source))
    assert (report.passed, report.scales) == (True, False)
    assert line in report.findings[0].place.source


@thorough
def test_running_out_on_an_ordinary_case_is_slow_but_earns_only_the_cases_finished():
    report = check("shortest_steps", shortest("seen.add((a, b)) => seen.add((x, y))"))
    assert (report.passed, report.scales, report.mistake) == (True, False, "marks_too_late")
    assert 0.6 <= report.score <= 0.8


@thorough
def test_a_loop_that_repeats_itself_on_a_large_case_is_wrong():
    edit = "    while queue: => \n    while width > 40: pass\n    while queue:"
    report = check("shortest_steps", shortest(edit))
    assert not report.passed and "never ends" in report.findings[0].text


def test_giving_up_soon_after_one_period_does_not_pass():
    def crossing_time(rows):
        valley = Valley.parse("\n".join(rows))
        arrivals = valley.cross().arrivals
        patience = valley.period + valley.width + valley.height
        return arrivals[0] if arrivals and arrivals[0] <= patience else None

    assert not check("crossing_time", crossing_time).passed


MINUTE_BY_MINUTE = """
def has_blizzard(rows, x, y, time):
    width, height = len(rows[0]) - 2, len(rows) - 2
    for arrow, (dx, dy) in {">": (1, 0), "<": (-1, 0), "v": (0, 1), "^": (0, -1)}.items():
        a, b = x, y
        for _ in range(time):
            a, b = (a - 1 - dx) % width + 1, (b - 1 - dy) % height + 1
        if rows[b][a] == arrow:
            return True
    return False
"""


def test_a_loop_over_the_minutes_is_slow_and_a_look_up_is_not():
    slow = check("has_blizzard", build("has_blizzard", MINUTE_BY_MINUTE))
    assert slow.passed and slow.scales is False
    assert check("has_blizzard", taught("has_blizzard")).scales is True
