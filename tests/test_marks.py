"""Part marks follow what was achieved, and marked work has to be the student's own."""

import linecache
from dataclasses import replace
from zlib import crc32

import pytest
from attempts import build, shortest, taught

from bfskit.exercises import Exercise, Shares, check, footprint_of, unseen_cases
from bfskit.exercises.catalog import EXERCISES, solutions
from bfskit.exercises.hints import solution_source
from gridlib import Grid, Memory, Office, Valley, bfs

thorough = pytest.mark.thorough

CHECKSUMS = {
    "neighbors": 2657588338,
    "is_wall": 2972362972,
    "has_blizzard": 267313900,
    "shortest_steps": 1334392975,
    "shortest_route": 1069896055,
    "fewest_steps": 2132998794,
    "first_blocker": 2591324117,
    "count_within": 1105705126,
    "crossing_time": 1443054529,
    "three_trips": 1371022580,
    "cheapest_cost": 1137645863,
    "keys_and_doors": 103733387,
    "nearest_start": 2015985304,
    "count_regions": 510739132,
    "two_colors": 3126368995,
}


def manhattan(walls, width, height, start, goal):
    if start not in walls and goal not in walls:
        return abs(start[0] - goal[0]) + abs(start[1] - goal[1])


def l_shaped(walls, width, height, start, goal):
    (x, y), (a, b) = start, goal
    cells = {(n, y) for n in range(min(x, a), max(x, a) + 1)}
    cells |= {(a, n) for n in range(min(y, b), max(y, b) + 1)}
    return None if cells & walls else len(cells) - 1


def with_a_detour(*case):
    return manhattan(*case) and (l_shaped(*case) or manhattan(*case) + 2)


@thorough
@pytest.mark.parametrize("seed", [None, "course"])
@pytest.mark.parametrize(
    ("name", "guess"),
    [
        ("shortest_steps", manhattan),
        ("shortest_steps", l_shaped),
        ("shortest_steps", with_a_detour),
        ("first_blocker", lambda cells, size: cells[-1]),
        ("crossing_time", lambda rows: len(rows) - 1 + abs(rows[0].find(".") - rows[-1].find("."))),
        ("count_regions", lambda rows: len(set("".join(rows)))),
        ("two_colors", lambda graph: {vertex: n % 2 for n, vertex in enumerate(graph)}),
        ("is_wall", lambda x, y, favorite: True),
    ],
)
def test_an_answer_with_no_search_earns_little(name, guess, seed):
    assert check(name, guess, seed=seed).score <= 0.15


@thorough
@pytest.mark.parametrize(
    ("name", "edit", "why"),
    [
        ("shortest_steps", "{start: 0} => {start: 1}", "one small change"),
        ("shortest_route", "route[::-1] => route", "one small change"),
        ("shortest_steps", "return distances[cell] => print(distances[cell])", "one small change"),
        ("shortest_steps", "if start in walls => if False", "by a guess"),
    ],
)
def test_one_slip_earns_most_of_the_marks_and_is_told_why(name, edit, why):
    report = check(name, taught(name, edit))
    assert 0.6 <= report.score <= 0.8
    assert why in report.reason and f"{report.score:.0%}" in report.reason


@thorough
def test_a_mark_needs_no_source_and_is_the_same_on_every_run():
    function = shortest("popleft() => pop()")
    marks = {(r.score, r.reason) for r in [check("shortest_steps", function, seed=1) for _ in "ab"]}
    assert len(marks) == 1

    one_too_high = shortest("(start, 0) => (start, 1)")
    del linecache.cache[one_too_high.__code__.co_filename]
    report = check("shortest_steps", one_too_high)
    assert report.score == 0.6 and "form" in report.reason


def test_a_slip_in_a_helper_costs_once():
    edit = "a < width => a < width - 1"
    assert 0.6 <= check("neighbors", taught("neighbors", edit)).score < 1
    report = check("shortest_steps", taught("shortest_steps", edit), own_search=True)
    assert (report.passed, report.score) == (False, 1) and "kit's neighbors" in report.reason


@thorough
def test_an_unwritten_search_is_not_lent_to_the_exercise_that_asks_for_it():
    source = """
def fewest_steps(start, neighbors, is_goal):
    raise NotImplementedError
def shortest_steps(walls, width, height, start, goal):
    return fewest_steps(start, None, None)"""
    assert check("shortest_steps", build("shortest_steps", source)).score == 0


def test_a_table_of_the_known_cases_earns_nothing_with_a_seed():
    def key(walls, *rest):
        return frozenset(walls), *rest

    table = {key(*c): solutions.shortest_steps(*c) for c in EXERCISES["shortest_steps"].cases}
    assert check("shortest_steps", lambda *case: table.get(key(*case)), seed=7).score == 0


@thorough
@pytest.mark.parametrize("name", EXERCISES)
def test_a_seed_adds_cases_that_a_right_answer_passes_and_the_kits_own_earns_nothing(name):
    report = check(name, taught(name), own_search=True, seed="course")
    assert report.passed and int(report.headline.split()[2]) > len(EXERCISES[name].cases)
    kits = getattr(solutions, name)
    for function in (kits, lambda *case: kits(*case)):
        assert check(name, function, own_search=True).score == 0


def by_route(walls, width, height, start, goal):
    route = Grid.from_walls(walls, width, height).route(start, goal)
    return route and len(route) - 1


def by_the_offices_neighbors(favorite, limit):
    office = Office(favorite)
    return office.is_open((1, 1)) * len(bfs((1, 1), office.neighbors, max_steps=limit).distances)


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("shortest_steps", by_route),
        ("fewest_steps", lambda start, onward, is_goal: bfs(start, onward, is_goal=is_goal).steps),
        ("first_blocker", lambda cells, size: Memory(cells, size).blocking_byte()),
        ("count_within", lambda favorite, limit: Office(favorite).count_within(limit)),
        ("count_within", by_the_offices_neighbors),
        ("neighbors", lambda cell, *maze: Grid.from_walls(*maze).neighbors(cell)),
        ("is_wall", lambda x, y, favorite: not Office(favorite).is_open((x, y))),
        ("has_blizzard", lambda r, x, y, t: not Valley.parse("\n".join(r)).is_open((x, y), t)),
    ],
)
def test_a_wrapper_round_the_kit_earns_nothing(name, function):
    report = check(name, function, own_search=True)
    assert (report.passed, report.score) == (False, 0)
    assert "calls the kit's" in str(report)


def test_showing_something_is_no_call_into_the_kit():
    aside = "print(cell); display(cell); __import__('time').sleep(1)"
    edit = f"cell = queue.popleft() => cell = queue.popleft(); {aside}"
    assert check("shortest_steps", taught("shortest_steps", edit), own_search=True).score == 1


@thorough
def test_a_route_without_its_start_is_right_but_for_its_form():
    source = solution_source("shortest_route").replace("def shortest_route", "def whole")
    source += "\ndef shortest_route(*case):\n    return (r := whole(*case)) and r[len(r) > 0:]"
    function = build("shortest_route", source)
    del linecache.cache[function.__code__.co_filename]
    assert "form" in check("shortest_route", function).reason


@pytest.mark.parametrize("name", EXERCISES)
def test_a_running_course_keeps_its_cases(name):
    """Part marks are shares of these, so any change to them changes a student's mark."""
    cases = [*EXERCISES[name].cases, *unseen_cases(name, "course")]
    assert crc32(repr(cases).encode()) == CHECKSUMS[name]


def test_unseen_cases_do_what_their_seed_does_and_shares_can_be_set():
    function = taught("is_wall", "x < 0 or y < 0 or => ")
    shares = Shares(one_slip=0, two_slips=0, most=0.4)
    seeded = check("is_wall", function, seed=3)
    dealt = check("is_wall", function, unseen=unseen_cases("is_wall", 3))
    assert (seeded.score, seeded.reason) == (dealt.score, dealt.reason)
    halved = check("is_wall", function, seed=3, shares=shares)
    assert 0 < halved.score == pytest.approx(seeded.score / 2, abs=0.01)
    with pytest.raises(ValueError, match="slow"):
        Shares(slow=80)


BY_LIBRARIES = {
    "networkx": """
import networkx as nx
def two_colors(graph):
    whole = nx.Graph(graph)
    return nx.bipartite.color(whole) if nx.is_bipartite(whole) else None
""",
    "scipy": """
import numpy as np
from scipy.ndimage import label
def count_regions(rows):
    field = np.array([list(row) for row in rows])
    return sum(label(field == letter)[1] for letter in set("".join(rows)))
""",
    "scipy.sparse": """
import numpy as np
from scipy.sparse.csgraph import connected_components
def count_regions(rows):
    cells = [(x, y) for y in range(len(rows)) for x in range(len(rows[0]))]
    x, y = np.array(cells).T
    letters = np.array(list("".join(rows)))
    beside = abs(x - x[:, None]) + abs(y - y[:, None]) == 1
    return connected_components(beside & (letters == letters[:, None]))[0]
""",
}


@thorough
@pytest.mark.parametrize("library", BY_LIBRARIES)
def test_a_librarys_search_passes_but_earns_nothing_as_own_work(library):
    pytest.importorskip(library)
    name = "two_colors" if library == "networkx" else "count_regions"
    function = build(name, BY_LIBRARIES[library])
    report = check(name, function, own_search=True)
    assert check(name, function).passed
    assert report.score == 0 and library.partition(".")[0] in report.reason


def test_a_footprint_allows_the_searches_of_the_reference_that_it_stands_for():
    source = (
        "from gridlib import bfs\ndef f(n):\n    return len(bfs(n, lambda k: [k // 2]).distances)"
    )
    searching = build("f", source)
    real = Exercise("f", searching, [(1,), (4,), (9,)])
    answers = replace(real, reference=lambda n: {1: 2, 4: 4, 9: 5}[n])
    recorded = replace(answers, footprint=footprint_of(real, real.cases))
    assert not check(answers, searching, own_search=True).passed
    assert check(recorded, searching, own_search=True).passed
