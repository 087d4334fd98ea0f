"""Move each slider, and check what is drawn and said against the plain solvers."""

import numpy as np
import plain
import pytest
from plain import CASES, ROOT
from views import assert_drawn, pixels_sent, point, sweep

from bfskit.plots import Scene
from bfskit.plots.canvas import Canvas
from bfskit.widgets import Explorer, explore_memory, explore_office, explore_valley, step_through
from bfskit.widgets.hover import routes_of
from bfskit.widgets.maps import PRESETS
from bfskit.widgets.puzzles import valley as valley_slider
from gridlib import Grid, Memory, Office, Valley, bfs

DETOUR = Grid.parse(PRESETS["Detour"])


def floor_of(grid):
    return {cell for cell in plain.rectangle(grid.width, grid.height) if grid.is_open(cell)}


def assert_bar_is_true(view):
    plot = view._canvas.plots[0]
    pixels = pixels_sent(view)
    blur = 1 + (plot.heat.top - plot.heat.floor) // 200  # a pixel may hold several values
    for value in np.linspace(plot.heat.floor, plot.heat.top, 7).round()[1:-1]:
        across, up = plot.bar_ax.transData.transform((0.5, value))
        seen = pixels[int(len(pixels) - up), int(across)]
        near = plot.heat.colors(value + np.arange(-blur, blur + 1))
        assert abs(near - seen).max(axis=1).min() <= 3


@pytest.mark.parametrize("path", [ROOT / "data/memory_full.txt", CASES / "memory/on-start.txt"])
def test_the_byte_slider(path):
    memory = Memory.load(path)
    view = explore_memory(memory)
    cut = memory.blocking_count()
    assert view.scenes[0].route and view.stops == [cut]
    for count in sweep(view, 4):
        expected = plain.memory_distances(memory.cells, memory.size, count)
        floor = plain.rectangle(memory.size, memory.size) - set(memory.cells[:count])
        (scene,) = view.scenes
        assert view.text.startswith(f"{path.name}, after {count} byte")
        assert_drawn(view, floor.__contains__, expected)
        assert_bar_is_true(view)
        if memory.exit in expected:
            assert f": {expected[memory.exit]} steps." in view.text
            assert [expected[cell] for cell in scene.route] == list(range(len(scene.route)))
            assert routes_of(scene)(memory.exit) == scene.route
        else:
            assert f"no route. Byte {cut} cut it" in view.text
            assert not scene.route and scene.marked == [memory.cells[cut - 1]]
        if count:
            assert scene.focus == memory.cells[count - 1]


def test_the_step_limit_slider():
    view = explore_office(Office(1364))
    floor = plain.office_cells(1364, 153)
    distances = plain.distances(floor, (1, 1))
    for limit in sweep(view, 4):
        within = {cell: steps for cell, steps in distances.items() if steps <= limit}
        (scene,) = view.scenes
        assert f"within {limit} steps: {len(within)}." in view.text
        assert ("is 86 steps away" in view.text) == (limit >= 86) == bool(scene.route)
        assert ("outside this picture" in view.text) != scene.shows((31, 39))
        outermost = max(within.values())
        assert set(scene.marked) == {cell for cell in within if within[cell] == outermost}
        assert_drawn(view, floor.__contains__, within)
        routes = routes_of(scene)
        assert all(len(routes(cell)) - 1 == steps for cell, steps in within.items())
    view.value = 1
    assert "within 1 step:" in view.text


def test_a_goal_that_the_slider_never_reaches_is_explained():
    far = plain.distances(plain.office_cells(157, 200), (1, 1))
    distant = max(far, key=far.get)
    assert far[distant] > 150
    for office, words in [
        (Office(42), "the start (1, 1) is a wall"),
        (Office(1355), "sealed pocket of 45 cells"),
        (Office(157, goal=distant), f"is {far[distant]} steps away, which is beyond the slider"),
        (Office(1350, goal=min(plain.rectangle(5, 5) - plain.office_cells(1350, 5))), "is a wall"),
    ]:
        assert words in explore_office(office).text


FULL_SIZE = pytest.param("full-size", marks=pytest.mark.thorough)


@pytest.mark.parametrize("name", ["small", "no-route", "no-way-back", FULL_SIZE])
def test_the_time_slider(name):
    valley = Valley.load(CASES / f"valley/{name}.txt")
    view = explore_valley(valley)
    floor = floor_of(valley.grid)
    arrivals, history = plain.crossing(valley.rows, 3)
    clear = plain.weather(valley.rows)
    ends = arrivals or [view.slider.max]
    for time in sweep(view, 4):
        trip = sum(end < time for end in ends)
        minutes = range([0, *ends][trip], ends[trip] + 1)
        gate = valley.exit if trip == 1 else valley.entrance
        earliest = {gate: minutes[0]}
        for minute in minutes[1:]:
            earliest = dict.fromkeys(history[minute], minute) | earliest
        whole, now = view.scenes
        assert f"Minute {time}, trip {trip + 1}. Possible cells: {len(history[time])}." in view.text
        assert ("no route" in view.text) == (len(arrivals) < 3)
        assert set(whole.marked) == history[time] and whole.focus in history[time]
        assert {cell: whole.distance_at(cell) for cell in earliest} == earliest
        assert whole.distances.count() == len(earliest)
        assert all(plain.is_walk(route, waits=True) for route in whole.routes.values())
        blown = {(x, y) for winds in now.blizzards.values() for y, x in np.argwhere(winds).tolist()}
        assert blown == floor - clear[time % len(clear)]
        assert now.shows(whole.focus)
        for cell, minute in earliest.items():
            route = routes_of(whole)(cell)
            assert (route[0], route[-1], len(route)) == (gate, cell, minute - minutes[0] + 1)
            assert plain.is_walk(route, waits=True)
            assert all(step in clear[t % len(clear)] for t, step in zip(minutes, route))


def test_a_valley_too_large_to_trace_gets_the_same_routes_from_the_kernel(monkeypatch):
    valley = Valley.load(CASES / "valley/small.txt")
    traced = explore_valley(valley)
    monkeypatch.setattr(valley_slider, "MOST_CELLS_TRACED", 0)
    large = explore_valley(valley)
    traced.value = large.value = traced.stops[0] + 1
    assert routes_of(large.scenes[0]) is None
    (reply,) = point(large, "route", valley.entrance, position=large.value)
    assert reply["route"] == routes_of(traced.scenes[0])(valley.entrance)


def test_a_wait_is_explained():
    view = explore_valley(Valley.load(ROOT / "data/valley_full.txt"))
    view.value = 176
    assert "You wait at (87, 17): going right meets a blizzard" in view.text


def test_the_step_through():
    view = step_through(DETOUR, (0, 0), (7, 4))
    floor = floor_of(DETOUR)
    expected = plain.distances(floor, (0, 0))
    taken = []
    for step in range(view.slider.max + 1):
        (scene,) = view._scene_at(step)
        if scene.line.name == "TAKE":
            taken.append(scene.focus)
        assert {*taken, *scene.marked} == set(scene.distances)
        assert all(expected[parent] == expected[cell] - 1 for cell, parent in scene.parents.items())
    assert [expected[cell] for cell in taken] == sorted(expected[cell] for cell in taken)
    for _ in sweep(view, 3):
        numbered = {cell: expected[cell] for cell in view.scenes[0].distances}
        assert_drawn(view, floor.__contains__, numbered)


def test_a_step_through_opens_where_it_is_told_and_ends_as_the_search_does():
    race = step_through(DETOUR, (0, 0), (7, 4), with_stack=True, step=-1)
    assert [len(scene.route) - 1 for scene in race.scenes] == [15, 19]
    assert "no route" in step_through(Grid.parse("..#."), (0, 0), (3, 0), step=-1).text


def knight_jumps(cell):
    x, y = cell
    return [(a, b) for a, b in plain.rectangle(5, 5) if abs((a - x) * (b - y)) == 2]


def test_hover_is_given_only_true_routes():
    board = Grid.from_walls([], 5, 5)
    jumps = bfs((0, 0), knight_jumps)
    assert routes_of(Scene(board, jumps.distances)) is None
    assert routes_of(Scene(board, start=(0, 0), blizzards={">": board.walls})) is None
    for scene in (Scene(board, jumps), Scene(board, parents=jumps.parents)):
        assert all(routes_of(scene)(cell) == jumps.path_to(cell) for cell in board)


@pytest.mark.parametrize("has_distances", [False, True])
def test_hover_leads_to_the_nearest_start(has_distances):
    grid = Grid.parse("S.~..~.\n..E.S~.", walls="~")
    starts = grid.find("S")
    routes = routes_of(Scene(grid, grid.distances(starts) if has_distances else None, start=starts))
    assert routes((2, 1)) == [(4, 1), (3, 1), (2, 1)]
    assert routes((1, 0)) == [(0, 0), (1, 0)]
    assert routes((6, 0)) is None


def test_a_frame_does_not_depend_on_the_frames_before_it():
    view = explore_memory(Memory.load(ROOT / "data/memory_small.txt"))
    view.value = view.slider.max
    assert np.array_equal(pixels_sent(view), Canvas().draw(view.scenes))


def test_the_picture_check_catches_a_transposed_heatmap():
    grid = Grid.from_walls([], 6, 6)
    scene = Scene(grid, grid.distances((5, 0)).T)
    view = Explorer(lambda _: scene, "x", 1, description="")
    with pytest.raises(AssertionError):
        assert_drawn(view, grid.is_open, plain.distances(plain.rectangle(6, 6), (5, 0)))
