"""Move each slider, and check what is drawn and said against the plain solvers."""

import io
from dataclasses import replace

import numpy as np
import plain
import pytest
from lessons import assert_drawn, drawn, png_of, sweep
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image
from plain import CASES, ROOT

from bfskit.plots import Scene, draw_scene, style
from bfskit.plots.canvas import Canvas, Spot
from bfskit.plots.style import PALETTE
from bfskit.widgets import Explorer, explore_memory, explore_office, explore_valley, step_through
from bfskit.widgets.maps import PRESETS
from gridlib import Grid, InputError, Memory, Office, Valley, bfs

DETOUR = Grid.parse(PRESETS["Detour"])


def floor_of(grid):
    return {cell for cell in plain.rectangle(grid.width, grid.height) if grid.is_open(cell)}


def hover(view, cell, panel=0):
    view._on_pointer("move", Spot(panel, cell))
    return view._pointed.text, drawn(view._canvas.plots[panel].lines["trail"])


def assert_bar_is_true(view):
    plot = view._canvas.plots[0]
    pixels = np.asarray(Image.open(io.BytesIO(png_of(view)))).astype(int)
    for value in np.linspace(plot.heat.floor, plot.heat.top, 7).round()[1:-1]:
        across, up = plot.bar_ax.transData.transform((0.5, value))
        seen = pixels[int(len(pixels) - up), int(across)]
        blur = 1 + (plot.heat.top - plot.heat.floor) // 300  # a pixel may hold several values
        near = plot.heat.colors(value + np.arange(-blur, blur + 1))
        assert abs(near - seen).max(axis=1).min() <= 3


@pytest.mark.parametrize(
    "path",
    [ROOT / "data/memory_full.txt", ROOT / "data/memory_small.txt", CASES / "memory/on-start.txt"],
)
def test_the_byte_slider(path):
    memory = Memory.load(path)
    view, cut = explore_memory(memory), memory.blocking_count()
    assert view.scenes[0].route and view.stops == [cut]
    for count in sweep(view, 6):
        expected = plain.memory_distances(memory.cells, memory.size, count)
        walls, steps, scene = set(memory.cells[:count]), expected.get(memory.exit), view.scenes[0]
        result = f"no route. Byte {cut} cut it" if steps is None else f"{steps} steps"
        assert f"{path.name}, after {count} bytes: {result}" in view.text
        assert_drawn(view, lambda cell, walls=walls: cell not in walls, expected)
        assert_bar_is_true(view)
        heat = view._canvas.plots[0].heat
        assert heat.top == max([1, *expected.values()])
        assert heat.band or scene.numbers or heat.top < 10
        assert [expected[cell] for cell in scene.route or []] == [*range((steps or -1) + 1)]
        if count:
            assert scene.focus == memory.cells[count - 1] and str(scene.focus) in scene.title
        if steps is None:
            assert scene.marked == [memory.cells[cut - 1]] and str(scene.marked[0]) in scene.title


def test_the_step_limit_slider():
    view, floor = explore_office(Office(1364)), plain.office_cells(1364, 153)
    distances = plain.distances(floor, (1, 1))
    for limit in sweep(view, 7):
        within = {cell: steps for cell, steps in distances.items() if steps <= limit}
        scene = view.scenes[0]
        assert f"within {limit} steps: {len(within)}." in view.text
        assert ("is 86 steps away" in view.text) == (limit >= 86) == bool(scene.route)
        assert ("outside this picture" in view.text) != scene.shows((31, 39))
        assert scene.grid.width == max(9, max(map(max, within)) + 2)
        outermost = max(within.values())
        assert set(scene.marked) == {cell for cell in within if within[cell] == outermost}
        assert_drawn(view, floor.__contains__, within)
        assert_bar_is_true(view)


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


@pytest.mark.parametrize("name", ["small", "no-route", "no-way-back", "one-cell", "full-size"])
def test_the_time_slider(name):
    valley = Valley.load(CASES / f"valley/{name}.txt")
    view, floor = explore_valley(valley), floor_of(valley.grid)
    arrivals, history = plain.crossing(valley.rows, 3)
    clear, ends = plain.weather(valley.rows), arrivals or [view.slider.max]
    for time in sweep(view, 5):
        trip = sum(end < time for end in ends)
        minutes = range([0, *ends][trip], ends[trip] + 1)
        earliest = {cell: minute for minute in minutes[:0:-1] for cell in history[minute]}
        earliest[valley.exit if trip == 1 else valley.entrance] = minutes[0]
        whole, _, now = view.scenes
        assert f"Minute {time}, trip {trip + 1}. Possible cells: {len(history[time])}." in view.text
        assert ("no route" in view.text) == (len(arrivals) < 3)
        assert set(whole.marked) == history[time] and whole.focus in history[time]
        assert whole.distances.count() == len(earliest)
        assert all(whole.distances[y, x] == minute for (x, y), minute in earliest.items())
        if name != "one-cell":
            assert_drawn(view, floor.__contains__, earliest)
        assert all(plain.is_walk(route, waits=True) for route in whole.routes.values())
        lines = map(view._canvas.plots[2].lines.get, "<>^v")
        blown = {(round(x), round(y)) for line in lines for x, y in drawn(line)}
        assert blown == set(filter(now.shows, floor - clear[time % len(clear)]))
        assert now.shows(whole.focus) and not (now.route or now.routes)
        farthest = max(earliest, key=earliest.get)
        words, trail = hover(view, farthest)
        assert words == f"{farthest}, earliest minute: {earliest[farthest]}."
        assert trail[-1] == farthest and len(trail) == earliest[farthest] - minutes[0] + 1
        assert all(cell in clear[t % len(clear)] for t, cell in zip(minutes, trail))
        view._on_pointer("leave", None)


def test_a_wait_is_explained():
    view = explore_valley(Valley.load(ROOT / "data/valley_full.txt"))
    view.slider.value = 176
    assert "You wait at (87, 17): going right meets a blizzard" in view.text
    view.slider.value = view.slider.max
    lines = [view._canvas.plots[0].lines[f"route {n}"] for n in range(3)]
    looks = [(line.get_color(), line.get_linestyle()) for line in lines]
    assert len(set(looks)) == 3


def test_the_step_through():
    view, floor = step_through(DETOUR, (0, 0), (7, 4)), floor_of(DETOUR)
    expected, taken = plain.distances(floor, (0, 0)), []
    for step in range(view.slider.max + 1):
        (scene,) = view._scene_at(step)
        taken += [scene.focus] if scene.line.name == "TAKE" else []
        assert {*taken, *scene.marked} == set(scene.distances)
        assert all(expected[parent] == expected[cell] - 1 for cell, parent in scene.parents.items())
    assert [expected[cell] for cell in taken] == sorted(expected[cell] for cell in taken)
    for _ in sweep(view, 5):
        scene, board = view.scenes[0], view._canvas.plots[0]
        assert_drawn(view, floor.__contains__, {cell: expected[cell] for cell in scene.distances})
        shapes = zip(board.margins.get_paths(), board.margins.get_facecolor())
        mark, *tiles = (path.get_extents() for path, color in shapes if color[0] == 1)
        assert len(tiles) == len(scene.marked)
        assert (mark.y0 - board.place["code"].top) / mark.height == pytest.approx(scene.line)
    race = step_through(DETOUR, (0, 0), (7, 4), with_stack=True)
    race.slider.value = race.slider.max
    assert [len(scene.route) - 1 for scene in race.scenes] == [15, 19]
    walled = step_through(Grid.parse("..#."), (0, 0), (3, 0))
    assert "no route" in walled.text


def test_hover_draws_only_a_true_route():
    view = Explorer(lambda _: Scene(DETOUR, DETOUR.distances((0, 0))), "", 0, description="")
    words, trail = hover(view, (4, 1))
    assert words == "(4, 1), steps from the start: 9." and len(trail) == 10 and plain.is_walk(trail)
    assert hover(view, (3, 0)) == ("(3, 0): a wall.", [])
    board = Grid.from_walls([], 5, 5)
    jumps = bfs(
        (0, 0),
        lambda c: [(x, y) for x, y in floor_of(board) if abs((x - c[0]) * (y - c[1])) == 2],
    )
    knight = Scene(board, jumps.distances, scale_label="jumps")
    view = Explorer(
        lambda n: replace(knight, route_to=jumps.path_to if n else None), "", 1, description=""
    )
    assert hover(view, (0, 2)) == ("(0, 2), jumps: 2.", [])
    view.slider.value = 1
    assert hover(view, (0, 2))[1] == jumps.path_to((0, 2))


def test_hover_on_a_map_of_symbols_leads_to_the_nearest_start():
    grid = Grid.parse("S.~..\n..E.S", walls="~")
    starts = grid.find("S")
    scenes = [Scene(grid, start=starts), Scene(grid, grid.distances(starts), start=starts)]
    view = Explorer(scenes.__getitem__, "", 1, description="")
    for _ in sweep(view, 2):
        words, trail = hover(view, (2, 1))
        assert "(E)" in words and words.endswith(": 2.") and trail == [(4, 1), (3, 1), (2, 1)]
        assert hover(view, (1, 0))[1] == [(0, 0), (1, 0)]


def test_a_frame_does_not_depend_on_the_frames_before_it():
    view = explore_memory(Memory.load(ROOT / "data/memory_full.txt"))
    hover(view, (70, 70))
    view._on_pointer("leave", None)
    view.slider.value = 2900
    assert png_of(view) == Canvas().render(view.scenes)


def test_states_that_are_not_cells():
    states = {((0, 0), frozenset()): 0, ((1, 0), frozenset("a")): 1, ((0, 0), frozenset("a")): 2}
    with pytest.raises(InputError, match="cell_of"):
        Scene(DETOUR, states)
    with pytest.raises(InputError, match="cell_of"):
        Scene(DETOUR, route=[(0, 0, 1), (0, 1, 1)])
    scene = Scene(DETOUR, states, route=list(states), cell_of=lambda state: state[0])
    assert scene.distances == {(0, 0): 0, (1, 0): 1} and scene.route == [(0, 0), (1, 0), (0, 0)]
    assert replace(scene, title="again").distances == scene.distances


def test_labels_of_any_kind_show_on_a_25_by_25_map():
    canvas, grid = Canvas(), Grid.from_walls([], 25, 25)
    canvas.render([Scene(grid, {(2, 2): 1.5}, numbers=True, labels={(0, 0): 7, (24, 24): "$"})])
    assert len(canvas.plots[0].writing.get_paths()) == 3 and canvas.plots[0].heat.top == 2


@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (2, 2)])
def test_a_scene_draws_in_any_figure(shape):
    figure = Figure((9, 6), layout="constrained")
    scene = Scene(DETOUR, DETOUR.distances((0, 0)), route=None, start=(0, 0), goal=(7, 4))
    axes = figure.subplots(*shape, squeeze=False).ravel()
    for ax in axes:
        draw_scene(ax, scene)
    figure.savefig(io.BytesIO(), format="raw")
    assert all(ax.get_position().width > 0.45 / shape[1] for ax in axes)
    assert (ax.get_xlim(), ax.get_ylim()) == ((-0.5, 7.5), (4.5, -0.5))
    assert ax.child_axes[0].get_ylabel() == "steps from the start"
    with pytest.raises(ValueError, match=r"\[y, x\] shape"):
        draw_scene(ax, Scene(DETOUR, DETOUR.distances((0, 0)).T))


@pytest.mark.parametrize("fault", ["transposed", "frozen"])
def test_the_picture_check_catches_a_bad_heatmap(fault):
    grid = Grid(np.zeros((6, 6)))
    wrong = grid.distances((5, 0)).T if fault == "transposed" else grid.distances((4, 0))
    view = Explorer(lambda _: Scene(grid, wrong, scale=10), "x", 1, description="")
    with pytest.raises(AssertionError):
        assert_drawn(view, grid.is_open, plain.distances(plain.rectangle(6, 6), (5, 0)))


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.parametrize("vision", VISION)
def test_what_must_differ_differs_in_lightness_for_color_blind_readers(vision):
    def lightness(colors):
        seen = (np.asarray(colors) ** 2.2 @ np.transpose(VISION[vision])).clip(0, 1)
        return 116 * np.cbrt(seen @ [0.2126, 0.7152, 0.0722]) - 16

    bright, dark = lightness(PALETTE[:, :3] / 255).reshape(2, -1)
    wall, floor, marked, route, blizzard = lightness(
        [*map(to_rgb, [style.WALL, style.FLOOR, style.MARKED, style.ROUTE, style.BLIZZARD])]
    )
    assert (np.diff(bright[::16]) > 0).all()
    assert (bright - dark).min() > 8
    assert dark.min() - wall > 20 and floor - bright.max() > 8
    assert min(floor - marked, marked - route, marked - blizzard) > 18
