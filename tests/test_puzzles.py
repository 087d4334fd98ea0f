"""Known answers, and seeded random maps solved three ways: tuned, by `bfs` and by `plain`."""

import json
from random import Random

import numpy as np
import plain
import pytest
from plain import CASES

from gridlib import Grid, InputError, Memory, Office, SearchLimitError, Valley, bfs
from gridlib.tuned import weather

ANSWERS = json.loads((CASES / "answers.json").read_text())


def cases(puzzle):
    return pytest.mark.parametrize("case", ANSWERS[puzzle], ids=lambda case: case["why"])


@cases("memory")
def test_known_memory(case):
    memory = Memory.load(CASES / case["file"], size=case["size"])
    by_count = memory.steps_by_count()
    for count, steps in case["steps_after"].items():
        assert memory.steps_after(int(count)) == by_count[int(count)] == steps
    assert memory.blocking_count() == case["blocking_count"]
    assert memory.blocking_byte() == (case["blocking_byte"] and tuple(case["blocking_byte"]))


@cases("office")
def test_known_office(case):
    office = Office(case["favorite"])
    assert office.steps_to(case["goal"]) == case["steps"]
    for limit, count in case["count_within"].items():
        assert office.count_within(int(limit)) == count


@cases("valley")
def test_known_valley(case):
    valley = Valley.load(CASES / case["file"])
    assert valley.cross(3).arrivals == case["arrivals"]
    assert valley.cross().arrivals == case["arrivals"][:1]


@pytest.mark.parametrize("seed", range(80))
def test_grid(seed):
    random = Random(seed)
    # The large maps take the frontier from thin to wide and back.
    sides = (101, 150) if seed % 20 == 0 else (1, 14)
    width, height = random.randint(*sides), random.randint(*sides)
    cells, density = sorted(plain.rectangle(width, height)), random.choice([0, 0.1, 0.25, 0.4])
    walls = {cell for cell in cells if random.random() < density}
    grid = Grid.from_walls(walls, width, height)
    start, goal = random.choice(cells), random.choice(cells)
    expected = plain.distances(set(cells) - walls, start)
    field = grid.distances(start)
    assert field.shape == (height, width)
    assert {(x, y): field[y, x] for y, x in np.argwhere(~field.mask)} == expected
    assert bfs(start, grid.neighbors).distances == (expected or {start: 0})
    assert Grid.parse(str(grid)) == grid
    route = grid.route(start, goal)
    if goal not in expected:
        assert route is None
    else:
        assert (route[0], route[-1], len(route) - 1) == (start, goal, expected[goal])
        assert plain.is_walk(route) and not walls & set(route)
        assert {type(number) for cell in route for number in cell} == {int}


def test_a_start_outside_the_grid_reaches_nothing():
    grid = Grid.parse("..\n..")
    assert grid.distances((-1, 0)).count() == 0
    assert grid.route((0, 0), (2, 0)) is None


def test_a_second_search_sees_changed_walls_and_not_a_changed_result():
    grid = Grid.parse("...\n...")
    grid.distances((0, 0))[:] = 0
    assert grid.route((0, 0), (2, 0)) == [(0, 0), (1, 0), (2, 0)]
    grid.walls[0, 1] = True
    assert grid.distances((0, 0))[0, 2] == 4
    assert grid.distances((2, 1))[0, 2] == 1


@pytest.mark.parametrize("seed", range(80))
def test_memory(seed):
    random = Random(seed)
    size = random.randint(1, 9)
    cells = random.choices(sorted(plain.rectangle(size, size)), k=random.randint(0, size * size))
    memory, counts = Memory(cells, size), range(len(cells) + 1)
    expected = [plain.memory_distances(cells, size, n).get(memory.exit) for n in counts]
    assert [memory.steps_after(n) for n in counts] == memory.steps_by_count() == expected
    assert memory.blocking_count() == (expected.index(None) if None in expected else None)
    if size > 1:
        searches = [bfs((0, 0), memory.grid_after(n).neighbors) for n in counts]
        assert [search.distances.get(memory.exit) for search in searches] == expected


@pytest.mark.parametrize("favorite", Random(0).sample(range(5000), 25))
def test_office(favorite):
    near = plain.distances(plain.office_cells(favorite, 30), (1, 1))
    near = {cell: steps for cell, steps in near.items() if steps <= 25}
    office = Office(favorite)
    assert office.count_within(25) == len(near)
    assert all(office.steps_to(cell) == steps for cell, steps in near.items())


def test_office_tells_giving_up_from_no_route():
    with pytest.raises(SearchLimitError):
        Office(1364).steps_to((31, 39), max_states=50)


def test_valleys():
    outcomes = set()
    for seed in range(300):
        rows = plain.random_valley(Random(seed))
        valley, clear = Valley.parse("\n".join(rows)), plain.weather(rows)
        crossing = valley.cross(3)
        arrivals, history = plain.crossing(rows, 3, patience=150)
        assert crossing.arrivals == arrivals == arrivals_by_bfs(valley, 3), rows
        assert [crossing.reachable(t) for t in range(0, len(history), 3)] == history[::3], rows
        outcomes.add(len(arrivals))
        if not arrivals:
            assert crossing.path is None
            continue
        path = crossing.path
        assert len(path) == arrivals[-1] + 1 and plain.is_walk(path, waits=True)
        assert all(cell in clear[t % len(clear)] for t, cell in enumerate(path))
        gates = [valley.entrance, valley.exit] * 2
        assert [path[t] for t in [0, *arrivals]] == gates[: len(arrivals) + 1]
    assert {0, 1, 3} <= outcomes


@pytest.mark.parametrize("seed", range(40))
def test_earliest_minutes_and_walks_to_any_cell(seed):
    random = Random(seed)
    rows = plain.random_valley(random)
    crossing, clear = Valley.parse("\n".join(rows)).cross(3), plain.weather(rows)
    arrivals, history = plain.crossing(rows, 3, patience=150)
    until = random.randrange(1, len(history))
    trip = sum(arrival < until for arrival in arrivals)
    departure = [0, *arrivals][trip]
    expected = {cell: t for t in range(until, departure, -1) for cell in history[t]}
    expected[(rows[-(trip % 2)].index("."), trip % 2 * (len(rows) - 1))] = departure
    field = crossing.earliest(trip, until)
    assert {(x, y): field[y, x] for y, x in np.argwhere(~field.mask)} == expected
    cell = random.choice(sorted(history[until]))
    path = crossing.path_to(cell, until)
    assert (len(path), path[-1]) == (until + 1, cell) and plain.is_walk(path, waits=True)
    assert all(cell in clear[t % len(clear)] for t, cell in enumerate(path))
    assert crossing.path_to((0, 0), until) is None


def arrivals_by_bfs(valley, trips):
    arrivals, gates = [0], [valley.entrance, valley.exit]
    for _ in range(trips):
        search = bfs((gates[0], arrivals[-1]), valley.neighbors, is_goal=lambda s: s[0] == gates[1])
        if search.steps is None:
            assert search.exhausted
            break
        arrivals.append(arrivals[-1] + search.steps)
        gates.reverse()
    return arrivals[1:]


def test_a_full_size_path_is_legal_across_snapshots():
    valley = Valley.load(CASES / "valley/full-size.txt")
    path = valley.cross(3).path
    assert plain.is_walk(path, waits=True) and (len(path), path[0]) == (825, valley.entrance)
    assert all(valley.is_open(cell, time) for time, cell in enumerate(path))


def test_weather_too_large_to_cache_gives_the_same_arrivals(monkeypatch):
    monkeypatch.setattr(weather, "CACHE_BITS", 10_000)
    assert Valley.load(CASES / "valley/full-size.txt").cross(3).arrivals == [268, 537, 824]


def test_a_crossing_refuses_a_time_after_its_end():
    with pytest.raises(InputError, match="0 to 5"):
        Valley.load(CASES / "valley/calm.txt").cross().reachable(6)
