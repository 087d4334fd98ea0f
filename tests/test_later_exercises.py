"""The exercises that have only a reference, cases and hints, against solvers with other methods."""

from ast import literal_eval
from itertools import product
from random import Random

import plain
import pytest

from bfskit.checker.running.judge import Judge
from bfskit.exercises import check
from bfskit.exercises.catalog import find
from bfskit.exercises.hints import solution_source

NAMES = ["three_trips", "nearest_start", "count_regions", "two_colors"]


def cases_of(name):
    exercise, rng = find(name), Random(name)
    return [*exercise.cases, *(exercise.random_case(rng) for _ in range(150))]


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


def test_three_trips_agrees_with_moving_every_blizzard():
    finished = set()
    for (rows,) in cases_of("three_trips"):
        arrivals, _ = plain.crossing(rows, 3)
        assert find("three_trips").reference(rows) == (arrivals[2] if arrivals[2:] else None)
        finished.add(len(arrivals))
    assert finished == {0, 1, 3}  # whoever gets back can wait for the first trip's weather


def test_nearest_start_accepts_every_nearest_start_and_nothing_else():
    exercise = find("nearest_start")
    for (rows,) in cases_of("nearest_start"):
        right = nearest_starts(rows)
        assert exercise.reference(rows) in (right or [None])
        cells = sorted(plain.rectangle(len(rows[0]), len(rows)))
        assert [cell for cell in cells if Judge(exercise).is_right(cell, (rows,))] == right
        assert Judge(exercise).is_right(None, (rows,)) == (not right)


def test_count_regions_agrees_with_a_flood_from_every_cell():
    for (rows,) in cases_of("count_regions"):
        assert find("count_regions").reference(rows) == len(regions(rows))


def test_two_colors_agrees_with_trying_every_coloring():
    exercise = find("two_colors")
    for (graph,) in cases_of("two_colors"):
        right = colorings(graph)
        assert (
            (exercise.reference(graph) is None)
            == Judge(exercise).is_right(None, (graph,))
            == (not right)
        )
        assert Judge(exercise).is_right(exercise.reference(graph), (graph,))
        assert all(Judge(exercise).is_right(coloring, (graph,)) for coloring in right)
        if len(graph) > 2:
            assert not Judge(exercise).is_right({vertex: vertex for vertex in graph}, (graph,))


def test_other_right_answers_pass():
    assert check("nearest_start", lambda rows: max(nearest_starts(rows), default=None)).passed
    assert check("two_colors", lambda graph: [None, *colorings(graph)][-1]).passed


@pytest.mark.parametrize("name", NAMES)
def test_cases_can_be_pasted_and_drawn(name):
    for case in find(name).cases:
        assert literal_eval(repr(case)) == case
        assert find(name).draw(*case)


SLIPS = [
    ("three_trips", "trip(start, goal, clock)", "trip(start, goal, 0)"),
    ("three_trips", "trip(start, goal, clock)", "trip(start, goal, clock + 1)"),
    ("three_trips", "gates[::-1]", "gates"),
    ("three_trips", ", gates]", "]"),
    ("three_trips", "a, b, time + 1", "a, b, time"),
    ("three_trips", ", (x, y)]", "]"),
    ("three_trips", "minutes is None:\n            return None", "not minutes:\n            break"),
    ("three_trips", 'rows[0].index(".")', "1"),
    ("nearest_start", 'grid.find("S")', 'grid.find("S")[0]'),
    ("nearest_start", 'grid.find("S")', 'grid.find("S")[:2]'),
    ("nearest_start", 'walls="#"', 'walls="~"'),
    ("nearest_start", "path[0]", "path[0][::-1]"),
    ("nearest_start", "path[0]", "path[-1]"),
    ("count_regions", "grid[other] == grid[cell]", "grid[other] == grid[cell] and other > cell"),
    ("count_regions", "grid.neighbors(cell)", "grid"),
    ("count_regions", "bfs(cell, alike)", "bfs(cell, alike, max_steps=3)"),
    ("two_colors", "distance % 2", "distance"),
    ("two_colors", "colors[neighbor] == colors[vertex]", "False"),
    ("two_colors", "start not in colors", "start not in colors and graph[start]"),
    ("two_colors", "    for vertex in graph:", "    for vertex in list(graph)[:1]:"),
]


@pytest.mark.parametrize(("name", "right", "wrong"), SLIPS)
def test_the_usual_slips_fail(name, right, wrong):
    source, names = solution_source(name), {}
    assert right in source
    exec(source.replace(right, wrong), names)
    report = check(name, names[name])
    assert not report.passed and f"{name}(" in repr(report)


def test_a_row_that_looks_like_a_word_is_part_of_the_map():
    assert find("count_regions").reference(["AAAA", "AAAA", "BABB"]) == 3
    assert find("nearest_start").reference(["..#.#", "...#.", "#GSSS"]) == (2, 2)
