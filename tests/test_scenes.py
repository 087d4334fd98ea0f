"""A scene shows all that it is given, or says what it cannot show."""

import io
import random
from dataclasses import fields, replace
from itertools import combinations, product

import numpy as np
import plain
import pytest
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch
from PIL import Image

from bfskit.plots import GraphScene, Scene, draw_scene, style
from bfskit.plots.canvas import Canvas, new_figure
from gridlib import Grid, InputError, bfs

FIELD = Grid.from_walls([], 5, 3)
DETOUR = Grid.parse("...#....\n...#....\n.#.#.##.\n.#...#..\n.#...#..")
SQUARE = Grid.parse(".##.\n...#\n....\n....")
SEARCH = bfs((0, 0), DETOUR.neighbors)

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def floor_of(grid):
    return {cell for cell in plain.rectangle(grid.width, grid.height) if grid.is_open(cell)}


def rendered(*scenes):
    canvas = Canvas()
    canvas.pixels = canvas.draw(scenes).copy()
    return canvas


def look_alike(*scenes):
    canvas = Canvas()
    return len({canvas.draw([scene]).tobytes() for scene in scenes}) == 1


def drawn(line):
    return line.get_xydata().tolist() if line.get_visible() else []


def luminance(colors, vision="usual"):
    linear = np.asarray(colors) ** 2.2
    return (linear @ np.transpose(VISION[vision])).clip(0, 1) @ [0.2126, 0.7152, 0.0722]


def legend_of(*scenes):
    (legend,) = rendered(*scenes).figure.legends
    return [text.get_text() for text in legend.texts]


def color_at(canvas, cell):
    """The color near the cell's lower right corner, clear of any text."""
    area = canvas.map_areas()[0]
    view = canvas.plots[0].overlay.view
    x = area.left + (cell[0] - view.left + 0.8) * area.width / view.width
    y = area.top + (cell[1] - view.top + 0.8) * area.height / view.height
    return to_hex(canvas.pixels[int(y), int(x), :3] / 255)


# Distances and cells in the forms that people have them


@pytest.mark.parametrize("missing", [-1, None, np.inf, np.nan])
def test_distances_are_the_same_in_every_form(missing):
    expected = plain.distances(floor_of(DETOUR), (0, 0))
    rows = [[expected.get((x, y), missing) for x in range(8)] for y in range(5)]
    forms = [
        rows,
        tuple(tuple(row) for row in rows),
        [np.array(row) for row in rows],
        np.array(rows),
        {(x, y): rows[y][x] for x, y in DETOUR},
        {complex(x, y): rows[y][x] for x, y in DETOUR},
    ]
    for distances in forms:
        scene = replace(Scene(DETOUR, distances), title="a copy")
        assert scene.has_heat
        assert all(scene.distance_at(cell) == expected.get(cell) for cell in DETOUR)


def scene_of_a_search(state_of, search):
    """Every argument that takes cells, with `state_of(x, y)` for each cell."""
    return {
        "distances": search,
        "parents": search.parents,
        "route": search.path_to(state_of(7, 4)),
        "routes": {"aside": search.path_to(state_of(0, 4)), "none": None},
        "start": [state_of(0, 0), state_of(2, 0)],
        "goal": state_of(7, 4),
        "focus": state_of(4, 0),
        "marked": {state_of(1, 0), state_of(2, 2)},
        "labels": {state_of(5, 0): 7},
    }


def complex_neighbors(z):
    """As people write it, so that a search from 0 has plain ints in its first row."""
    beside = [z + step for step in (1, 1j, -1, -1j)]
    return [near for near in beside if DETOUR.is_open((int(near.real), int(near.imag)))]


@pytest.mark.parametrize("state_of", [complex, lambda x, y: complex(x, y) if y else x])
def test_complex_numbers_are_cells_in_every_argument(state_of):
    expected = Scene(DETOUR, **scene_of_a_search(lambda x, y: (x, y), SEARCH))
    scene = Scene(DETOUR, **scene_of_a_search(state_of, bfs(state_of(0, 0), complex_neighbors)))
    assert look_alike(expected, scene, replace(scene))
    assert all(scene.route_at(cell) == SEARCH.path_to(cell) for cell in DETOUR)
    regions = {state_of(1, 0): "a", state_of(0, 1): "b"}
    assert Scene(DETOUR, regions=regions).regions == {(1, 0): "a", (0, 1): "b"}


def test_complex_numbers_mix_with_pairs_and_come_from_functions():
    search = bfs(0, complex_neighbors)
    right = SEARCH.path_to((7, 4))
    for scene in (
        Scene(DETOUR, route_to=search.path_to),
        Scene(DETOUR, goal=7 + 4j, route_to=lambda z: search.path_to(z + 0j)),
        Scene(DETOUR, route_to=lambda cell: search.path_to(complex(*cell))),
    ):
        assert scene.route_at((7, 4)) == right
    scene = Scene(DETOUR, start=(0, 0), focus=0.5 + 1j, route=np.array([0, 1, 1 + 1j]))
    assert (scene.start, scene.focus, scene.route) == ((0, 0), (0.5, 1), [(0, 0), (1, 0), (1, 1)])
    assert GraphScene({0: [1j]}, positions={0: 0, 1j: 2 + 1j}).places() == {0: (0, 0), 1j: (2, 1)}


def test_a_state_may_hold_a_complex_position_and_heading():
    def moves(state):
        position, heading = state
        turns = [(position, heading * 1j), (position, heading * -1j)]
        if position + heading in complex_neighbors(position):
            return [(position + heading, heading), *turns]
        return turns

    search = bfs((0, 1), moves)  # these two ints look like the cell (0, 1)
    scene = Scene(DETOUR, search, start=0, goal=(7, 4), cell_of=lambda state: state[0])
    assert [scene.distance_at(cell) for cell in [(0, 0), (1, 0), (0, 1)]] == [0, 1, 2]
    assert (scene.start, scene.goal) == ((0, 0), (7, 4))


@pytest.mark.parametrize("grid", [DETOUR, SQUARE, FIELD])
@pytest.mark.parametrize("key_of", [lambda x, y: (y, x), lambda x, y: complex(y, x)])
def test_row_and_column_keys_are_refused_with_advice_that_works(grid, key_of):
    expected = plain.distances(floor_of(grid), (0, 0))
    distances = {key_of(*cell): steps for cell, steps in expected.items()}
    with pytest.raises(InputError, match=r"only as \(?row") as refusal:
        Scene(grid, distances)
    advice = eval(str(refusal.value).partition("cell_of=")[2])
    assert Scene(grid, distances, cell_of=advice).distances == expected


def test_other_arguments_by_row_and_column():
    turned = [(y, x) for x, y in SEARCH.path_to((7, 4))]
    for argument in "labels", "regions":
        with pytest.raises(InputError, match=f"{argument}.*cell_of"):
            Scene(DETOUR, **{argument: dict.fromkeys(turned, "a")})
    for argument in "route", "marked":  # a learner's wrong answer is still drawn
        assert "cell_of" in legend_of(Scene(DETOUR, **{argument: turned}))[-1]
    as_given = Scene(DETOUR, dict.fromkeys(turned, 1), cell_of=tuple)
    assert "cell_of" in legend_of(replace(as_given, title="a copy"))[-1]


@pytest.mark.parametrize("grid", [DETOUR, SQUARE])
def test_a_table_by_column_is_refused(grid):
    columns = grid.distances((0, 0)).T.tolist()
    with pytest.raises(InputError, match=r"turn \[x\]\[y\] round"):
        Scene(grid, columns)
    assert Scene(grid, list(zip(*columns))).distance_at((0, 3)) == 3


def test_what_belongs_on_walls_is_not_taken_for_rows_and_columns():
    walls = [(1, 0), (2, 0)]
    on_walls = Scene(SQUARE, labels=dict.fromkeys(walls, 1), marked=walls, route=[(0, 0), (1, 0)])
    assert legend_of(on_walls) == ["wall", "open", "route"]
    before_they_fell = Scene(SQUARE, dict.fromkeys(SQUARE, 1))
    assert legend_of(before_they_fell) == ["wall", "distances: 3 of 16 on walls"]


# States that are not cells


def test_states_that_are_not_cells():
    states = {((0, 0), ""): 0, ((1, 0), ""): -1, ((1, 0), "a"): 1, ((0, 0), "a"): 2}
    with pytest.raises(InputError, match="cell_of"):
        Scene(DETOUR, states)
    scene = Scene(DETOUR, states, route=list(states), cell_of=lambda state: state[0])
    assert scene.distances == {(0, 0): 0, (1, 0): 1}
    assert scene.route == [(0, 0), (1, 0), (1, 0), (0, 0)]


def test_cell_of_places_states_that_look_like_cells():
    search = bfs((0, 1), lambda s: [(y, x) for x, y in DETOUR.neighbors(s[::-1])])
    expected, route = plain.distances(floor_of(DETOUR), (1, 0)), search.path_to((4, 7))
    scene = Scene(
        DETOUR,
        search.distances,
        start=(0, 1),
        goal=(4, 7),
        routes={"best": route},
        route_to=search.path_to,
        cell_of=lambda s: (s[1], s[0]),
    )
    assert scene.distances == expected and (scene.start, scene.goal) == ((1, 0), (7, 4))
    assert scene.routes["best"] == scene.route_at((7, 4)) == [s[::-1] for s in route]
    assert legend_of(scene) == ["wall", "best", "start", "goal"]


@pytest.mark.parametrize("told_by", ["search", "states", "cells", "parents"])
def test_a_cell_has_the_route_of_its_nearest_state(told_by):
    def moves(state):
        (x, y), (dx, dy) = state
        turns = [((x, y), (-dy, dx)), ((x, y), (dy, -dx))]
        if DETOUR.is_open((x + dx, y + dy)):
            return [((x + dx, y + dy), (dx, dy)), *turns]
        return turns

    search = bfs(((0, 0), (1, 0)), moves)
    first = {state[0]: state for state in reversed(search.distances)}
    right = {cell: [state[0] for state in search.path_to(first[cell])] for cell in first}
    options = {
        "search": {"distances": search},
        "states": {"route_to": search.path_to},
        "cells": {"route_to": lambda cell: right[cell]},
        "parents": {"parents": search.parents},
    }[told_by]
    options = {"distances": search.distances, "start": (0, 0), **options}
    scene = replace(Scene(DETOUR, cell_of=lambda state: state[0], **options), title="a copy")
    assert scene.starts == [(0, 0)] and (0, 0) not in scene.parents
    assert {cell: scene.route_at(cell) for cell in first} == right
    assert all(scene.distance_at(cell) == len(right[cell]) - 1 for cell in first)


def test_route_to_works_beside_cell_of_without_distances():
    search = bfs((0, 1), lambda s: [(y, x) for x, y in DETOUR.neighbors(s[::-1])])
    scene = Scene(DETOUR, route_to=search.path_to, cell_of=lambda s: s[::-1])
    assert scene.route_at((2, 0)) == [(1, 0), (2, 0)]


def test_states_on_one_cell_all_keep_their_labels_and_numbers_can_be_starts():
    scene = Scene(
        FIELD,
        {0: 0, 7: 0},
        start=[0, 7],
        labels={1: "a", 16: "b"},
        cell_of=lambda n: (n % 5, n // 5 % 3),
    )
    assert scene.starts == [(0, 0), (2, 1)] and scene.labels == {(1, 0): "a,b"}


def test_parents_tell_the_route():
    scene = Scene(DETOUR, parents={(0, 0): None, (1, 0): (0, 0)})
    assert scene.route_at((1, 0)) == [(0, 0), (1, 0)]
    assert scene.route_at((2, 0)) is None


# Maps


def test_a_frame_does_not_depend_on_the_frames_before_it():
    heat = Scene(DETOUR, SEARCH, title="Heat", start=(0, 0), focus=(1, 1))
    close_up = Scene(DETOUR, window=(0, 0, 4, 3), marked=[(1, 1)])
    frames = [
        [heat, close_up],
        [replace(heat, focus=(7, 4), title="Moved"), close_up],  # the same ground
        [replace(heat, scale=40), replace(close_up, window=(4, 2, 4, 3))],
        [replace(heat, scale=40, start=None, goal=(7, 4), numbers=True), close_up],  # the legend
    ]
    canvas = Canvas()
    for scenes in frames:
        assert np.array_equal(canvas.draw(scenes), rendered(*scenes).pixels)
    png = canvas.render(frames[-1])
    assert np.array_equal(Image.open(io.BytesIO(png)), canvas.draw(frames[-1]))


def test_a_growing_map_keeps_its_figure_and_fits_a_first_screen():
    canvas = Canvas()
    figures = set()
    for side in 9, 15, 40, 71:
        grid = Grid.from_walls([(1, 1)], side, side)
        pixels = canvas.draw([Scene(grid, grid.distances((0, 0)), numbers=side <= 15)])
        figures.add(canvas.figure)
        assert len(pixels) < 360
    assert len(figures) == 1


@pytest.mark.parametrize("label", ["short", "a label that is too long to go beside the map"])
def test_the_legend_lies_in_the_figure_and_off_the_map(label):
    figure = rendered(Scene(DETOUR, SEARCH, focus=(0, 0), focus_label=label)).figure
    legend = figure.legends[0].get_window_extent()
    assert all(figure.bbox.padded(1).contains(*corner) for corner in legend.corners())
    assert not any(legend.overlaps(ax.get_tightbbox()) for ax in figure.axes)


def test_a_close_up_has_the_colors_of_its_own_cells():
    canvas = rendered(Scene(DETOUR, window=(2, 1, 3, 3), marked=[(4, 2), (0, 0)]))
    colors = [color_at(canvas, cell) for cell in [(2, 2), (3, 2), (4, 2)]]
    assert colors == [style.FLOOR, style.WALL, style.MARKED]


def test_several_starts_on_a_map_of_symbols():
    grid = Grid.parse("S..~...\n.~.~.~.\n.~..E.S", walls="~")
    plot = rendered(Scene(grid, start=grid.find("S"))).plots[0]
    assert len(drawn(plot.lines["start"])) == 2
    assert len(plot.writing.get_paths()) == 3


def test_labels_of_any_kind_show_on_a_25_by_25_map():
    grid = Grid.from_walls([], 25, 25)
    scene = Scene(grid, {(2, 2): 1.5}, numbers=True, labels={(0, 0): 7, (24, 24): "$"})
    assert len(rendered(scene).plots[0].writing.get_paths()) == 3


@pytest.mark.parametrize("columns", [1, 2])
def test_a_scene_draws_in_any_figure(columns):
    figure = Figure((9, 6), layout="constrained")
    scene = Scene(DETOUR, SEARCH, route=None, start=(0, 0), goal=(7, 4))
    for ax in figure.subplots(1, columns, squeeze=False).ravel():
        draw_scene(ax, scene)
    figure.savefig(io.BytesIO(), format="raw")
    for ax in figure.axes:
        assert ax.get_position().width > 0.45 / columns
        assert (ax.get_xlim(), ax.get_ylim()) == ((-0.5, 7.5), (4.5, -0.5))
        assert ax.child_axes[0].get_ylabel() == "steps from the start"


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        (
            Scene(FIELD, route=None, routes={"later": []}, marked_label="m", focus_label="f"),
            ["open"],
        ),
        (Scene(FIELD, FIELD.distances((0, 0))), []),
        (Scene(FIELD, marked=FIELD, marked_label="wall"), ["wall"]),
        (Scene(FIELD, blizzards={">": np.zeros((3, 5), bool)}), ["open"]),
        (Scene(DETOUR, start=(0, 0), goal=(7, 4), window=(0, 0, 3, 2)), ["open", "start"]),
        (Scene(FIELD, {(0, 0): 0}, route=[(0, 0), (1, 0)]), ["open, not reached", "route"]),
        (Scene(FIELD, parents={(1, 0): (0, 0)}), ["open", "toward the parent"]),
        (Scene(FIELD, regions={(0, 0): "ours", (1, 0): 2}), ["open", "ours", "2"]),
        (Scene(FIELD, labels={(1, 1): 1}, start=(0, 2), goal=(3, 0)), ["open", "start", "goal"]),
        (Scene(FIELD, focus=(4.6, 0), focus_label="f"), ["open", "focus: outside the map"]),
        (Scene(FIELD, goal=(5, 0)), ["open", "goal: outside the map"]),
        (Scene(FIELD, marked=[(0, 0), (-1, 0)]), ["open", "marked: 1 of 2 outside the map"]),
        (
            Scene(FIELD, dict.fromkeys(plain.rectangle(5, 4), 1)),
            ["distances: 5 of 20 outside the map"],
        ),
        (Scene(DETOUR, np.ones((5, 8))), ["wall", "distances: 10 of 40 on walls"]),
        (
            Scene(Grid.from_walls([], 90, 9), labels={(0, 0): "x"}),
            ["open", "cells too small for text: try window="],
        ),
        (
            GraphScene({0: [1]}, {5: 1}, route=[1, 0], costs={0: {1: 3}, (1, 0): 2}),
            [
                "distances: not in the graph",
                "costs: 2 of 2 not in the graph",
                "route's steps: not in the graph",
            ],
        ),
    ],
)
def test_the_legend_lists_what_is_drawn_and_tells_of_the_rest(scene, expected):
    ax = new_figure(600, 400).add_subplot()
    if isinstance(scene, Scene):
        draw_scene(ax, scene)
    else:
        scene.draw(ax)
    assert [text.get_text() for text in ax.get_legend().texts] == expected


def test_what_can_be_read_only_once_is_all_drawn():
    cells = [(x, 0) for x in range(5)]
    scenes = [
        Scene(FIELD, route=form(cells), marked=form(cells), routes={"r": form(cells)})
        for form in [list, iter, np.array, dict.fromkeys]
    ]
    assert look_alike(*scenes)
    assert len(GraphScene({0: iter([1, 2])}).places()) == 3


@pytest.mark.parametrize(
    ("values", "options", "ends"),
    [
        ([0, 1, 2.2], {"scale": 2.5}, ["0", "3"]),
        ([0, 1, 9], {"scale": 4, "scale_floor": 1}, ["≤1", "4+"]),
        ([-4, -1, 3], {}, ["-4", "3"]),
        ([0, 5, 3_000_000], {}, ["0", "3M"]),
    ],
)
def test_the_color_bar_tells_the_truth(values, options, ends):
    scene = Scene(FIELD, {(x, 0): value for x, value in enumerate(values)}, text="Done", **options)
    canvas = rendered(scene)
    ax = new_figure(600, 400).add_subplot()
    assert len({color_at(canvas, (x, 0)) for x in (0, 2, 3)}) == 3
    assert [scene.distance_at((x, 0)) for x in range(4)] == [*values, None]
    draw_scene(ax, scene)
    ticks = [label.get_text() for label in ax.child_axes[0].get_yticklabels()]
    assert [ticks[0], ticks[-1]] == ends and ax.get_legend().get_title().get_text() == "Done"


# Slips


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"distances": {(0, 0): "a"}}, "'a'] as distances.*labels="),
        ({"distances": [[0]]}, r"shape \(1, 1\).*shape \(5, 8\)"),
        ({"distances": [[0, 1], [2]]}, "lengths 2 and 1"),
        ({"distances": [0, 1]}, "0 as a row"),
        ({"distances": [["#"] * 8] * 5}, "'#'.* as distances"),
        ({"distances": {0: 0, 1: 1}}, "0 in distances.*cell_of"),
        ({"distances": {0.5j: 0}}, r"\(0.0, 0.5\) in distances"),
        ({"window": (-1, 0, 3, 3)}, "window=.*within the 8×5 grid"),
        ({"window": (6, 0, 3, 3)}, "window=.*within the 8×5 grid"),
        ({"route": {(0, 0), (1, 0)}}, "route=; expected a list, in order"),
        ({"marked": [(0, 0)] * 9 + ["x"]}, "'x' in marked"),
        ({"labels": {(0.5, 0): 1}}, r"\(0.5, 0\) in labels"),
        ({"start": "S"}, "'S' in start"),
        ({"distances": {"a": 0}, "cell_of": len}, "result of cell_of"),
    ],
)
def test_a_slip_is_named_where_the_scene_is_made(options, words):
    with pytest.raises(InputError, match=words):
        Scene(DETOUR, **options)


ODD = [None, -2, 2.5, np.nan, "ab", (1, 2), [1, 2, 3], {(1, 2)}, [(1, 2), None], len, SEARCH]
ODD += [{}, {(1, 2): "a"}, {(1, 2): [3]}, {"a": 1}, {">": 1}, np.ones((5, 8), bool), np.arange(4)]
ODD += [1j, [1j, "a"], [[1, None]]]


@pytest.mark.thorough
@pytest.mark.parametrize("kind", [Scene, GraphScene])
def test_any_argument_draws_or_gets_an_error_of_the_kits_own(kind):
    first = {"grid": DETOUR} if kind is Scene else {"graph": {(1, 2): ["a"], "a": [2.5]}}
    faults = []
    for field, value in product(fields(kind), ODD):
        if value is len and field.name in ("labels", "costs"):
            continue  # an error in the caller's function is the caller's to see
        try:
            Canvas().render([kind(**{**first, field.name: value})])
        except InputError:
            pass
        except Exception as error:
            faults.append(f"{field.name}={value!r:.30}: {error}")
    assert not faults, faults


# Colors


@pytest.mark.parametrize("keys", [2, 7, 26])
def test_touching_regions_never_look_the_same(keys):
    rng = random.Random(keys)
    grid = Grid.from_walls([], 14, 8)
    regions = {cell: rng.randrange(keys) for cell in grid}
    canvas = rendered(Scene(grid, regions=regions))
    colors = {cell: color_at(canvas, cell) for cell in grid}
    pairs = [(a, b) for a in grid for b in grid.neighbors(a)]
    assert all((colors[a] == colors[b]) == (regions[a] == regions[b]) for a, b in pairs)
    fences = len(drawn(canvas.plots[0].lines["fences"])) // 3
    assert fences == sum(regions[a] != regions[b] for a, b in pairs) // 2


def test_a_key_has_one_color_in_pictures_side_by_side():
    regions = {(0, 0): "a", (1, 0): "b"}
    scenes = Scene(FIELD, regions=regions), Scene(FIELD, regions=dict(reversed(regions.items())))
    assert legend_of(*scenes) == ["open", "a", "b"]
    only_b = Scene(FIELD, regions={(1, 0): "b"})
    graph = GraphScene({0: []}, regions={0: "c"})
    assert legend_of(scenes[0], only_b, graph) == ["open", "a", "b", "c"]
    canvas = rendered(only_b, scenes[0], graph)
    (box,) = boxes_of(canvas.figure.axes[-1])
    assert [color_at(canvas, (1, 0)), to_hex(box.get_bbox_patch().get_fc())] == style.REGIONS[1:3]


@pytest.mark.parametrize("vision", VISION)
def test_region_colors_differ_for_color_blind_readers(vision):
    colors = np.array([*map(to_rgb, [*style.REGIONS, style.FLOOR, style.WALL])])
    seen = (colors**2.2 @ np.transpose(VISION[vision])).clip(0, 1)
    to_xyz = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]]
    x, y, z = np.cbrt(to_xyz @ seen.T)
    lab = np.transpose([116 * y, 500 * (x - y), 200 * (y - z)])
    assert min(np.linalg.norm(a - b) for a, b in combinations(lab, 2)) > 25


@pytest.mark.parametrize("vision", VISION)
def test_what_must_differ_differs_in_lightness_for_color_blind_readers(vision):
    def lightness(colors):
        return 116 * np.cbrt(luminance(colors, vision)) - 16

    bright, dark = lightness(style.PALETTE[:, :3] / 255).reshape(2, -1)
    named = [style.WALL, style.FLOOR, style.MARKED, style.ROUTE, style.BLIZZARD]
    wall, floor, marked, route, blizzard = lightness([to_rgb(color) for color in named])
    assert (np.diff(bright[::16]) > 0).all()
    assert (bright - dark).min() > 8
    assert dark.min() - wall > 20
    assert floor - bright.max() > 8
    assert min(floor - marked, marked - route, marked - blizzard) > 18


@pytest.mark.parametrize("side", [3, 7])  # of a region, so that marks are outlines and dots
def test_marks_stand_out_on_every_color_of_a_maps_regions(side):
    grid = Grid.from_walls([], 7 * side, side)
    middles = [(side * region + side // 2, side // 2) for region in range(7)]
    is_middle = Grid.from_walls(middles, grid.width, grid.height).walls
    bare = Scene(grid, regions={(x, y): x // side for x, y in grid})
    canvas = Canvas()
    marks = {"marked": middles, "start": middles, "route": middles, "blizzards": {">": is_middle}}
    for argument, value in marks.items():
        pixels = canvas.draw([replace(bare, **{argument: value})])
        left, top, width, height = map(round, canvas.map_areas()[0])
        patches = np.array_split(pixels[top : top + height, left : left + width], 7, axis=1)
        for patch, color in zip(patches, style.REGIONS):
            lights = luminance(patch[9:-9, 9:-9, :3] / 255) + 0.05  # within the region's fence
            assert lights.max() / lights.min() > 4.5, (argument, color)


def count_standing_out(pixels, color):
    """The pixels whose contrast with `color` is at least 3 to 1, as WCAG asks of graphics."""
    ratios = (luminance(pixels[..., :3] / 255) + 0.05) / (luminance(to_rgb(color)) + 0.05)
    return np.count_nonzero(np.maximum(ratios, 1 / ratios) >= 3)


def test_rings_stand_out_on_every_color_of_a_graphs_regions():
    graph = {vertex: [] for vertex in range(7)}
    bare = GraphScene(graph, regions={vertex: vertex for vertex in graph})
    counts = []
    for scene in bare, replace(bare, marked=graph):
        canvas = rendered(scene)
        counts.append([])
        for box, color in zip(boxes_of(canvas.figure.axes[0]).values(), style.REGIONS):
            left, bottom, right, top = map(round, box.padded(6).extents)
            patch = canvas.pixels[::-1][bottom:top, left:right]
            is_page = (patch == 255).all(axis=2)
            counts[-1].append(count_standing_out(patch[~is_page], color))
    assert all(ringed > 1.5 * unringed for unringed, ringed in zip(*counts))


# Graphs


def drawn_edges(scene):
    ax = rendered(scene).figure.axes[0]
    arrows = [part for part in ax.get_children() if isinstance(part, FancyArrowPatch)]
    return [(arrow.get_arrowstyle().arrow, arrow.get_linewidth() > 2) for arrow in arrows]


def test_a_graph_has_arrowheads_only_if_it_is_directed_and_its_route_is_bold():
    both_ways = GraphScene({0: [1], 1: [0, 2], 2: [1]}, route=[2, 1])
    assert drawn_edges(both_ways) == [("-", False), ("-", True)]
    one_way = GraphScene({0: [1], 1: [0, 2], 2: [0, 2]})
    assert [heads for heads, _ in drawn_edges(one_way)] == ["<|-|>", "<|-", "-|>"]


def test_every_vertex_has_a_place_of_its_own():
    places = GraphScene({"far": ["a"], "a": ["$x^"]}, start="a", goal=(1, 2)).places()
    columns = {vertex: x for vertex, (x, _) in places.items()}
    assert columns == {"a": 0, "$x^": 1, "far": 2, (1, 2): 3}


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (GraphScene({}), "0 vertices"),
        (GraphScene({0: range(1, 99)}), "99 vertices"),
        (GraphScene({"a": ["b"]}, positions={"a": (0, 0)}), "no position for 'b'"),
    ],
)
def test_a_graph_that_cannot_be_drawn_says_why(scene, words):
    with pytest.raises(InputError, match=words):
        rendered(scene)


def boxes_of(ax):
    return {
        text: text.get_bbox_patch().get_window_extent()
        for text in ax.texts
        if text.get_bbox_patch()
    }


def assert_boxes_are_apart(ax, count):
    boxes = boxes_of(ax).values()
    assert len(boxes) == count
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(ax.bbox.padded(2).contains(*corner) for box in boxes for corner in box.corners())


def test_the_wolf_the_goat_and_the_cabbage_can_be_read():
    everyone = frozenset({"farmer", "wolf", "goat", "cabbage"})

    def is_safe(bank):
        return "farmer" in bank or "goat" not in bank or len(bank) == 1

    def crossings(left):
        after = [left ^ {"farmer", x} for x in (left if "farmer" in left else everyone - left)]
        return [bank for bank in after if is_safe(bank) and is_safe(everyone - bank)]

    search = bfs(everyone, crossings)
    scene = GraphScene({bank: crossings(bank) for bank in search.distances}, search)
    ax = rendered(scene).figure.axes[0]
    assert_boxes_are_apart(ax, 10)
    texts = {" ".join(text.get_text().split()): text.get_size() for text in boxes_of(ax)}
    assert texts["{cabbage, farmer, goat, wolf}"] > 9 and "{}" in texts
    for labels in len, {bank: len(bank) for bank in search.distances}:
        ax = rendered(replace(scene, labels=labels)).figure.axes[0]
        assert {text.get_text().strip() for text in boxes_of(ax)} == set("01234")


@pytest.mark.parametrize("is_placed", [False, True])
@pytest.mark.parametrize(
    ("count", "reach"),
    [
        (12, 4),
        pytest.param(25, 1, marks=pytest.mark.thorough),
        pytest.param(60, 12, marks=pytest.mark.thorough),
        pytest.param(60, 60, marks=pytest.mark.thorough),
    ],
)
def test_boxes_never_overlap(count, reach, is_placed):
    rng = random.Random(count + reach)
    graph = {n: [rng.randrange(max(0, n - reach), n)] if n else [] for n in range(count)}
    labels = {
        n: " ".join("W" * rng.randint(1, 12) for _ in range(rng.randint(1, 3))) for n in graph
    }
    spots = {n: (rng.random(), rng.choice([0, 0, rng.random()])) for n in graph}
    spots[1] = spots[2]
    scene = GraphScene(graph, labels=labels, positions=spots if is_placed else None)
    assert_boxes_are_apart(rendered(scene).figure.axes[0], count)
    ax = new_figure(640, 900).add_subplot()
    scene.draw(ax)
    ax.figure.canvas.draw()
    assert_boxes_are_apart(ax, count)


def test_a_graph_shows_costs_regions_and_several_starts():
    graph = {"a": {"b": 4, "c": 0}, "b": {"a": 4, "c": 2.5}, "c": {"b": 7}, "d": {}}
    plain_graph = {vertex: list(near) for vertex, near in graph.items()}
    costs = {(a, b): cost for a in graph for b, cost in graph[a].items()}
    options = {"start": ["a", "d"], "regions": {"a": "x", "b": "y", "c": "x"}}
    for scene in (
        GraphScene(graph, {"a": 0, "b": np.inf}, **options),
        GraphScene(plain_graph, costs=costs, **options),
        GraphScene(plain_graph, costs=lambda a, b: graph[a][b], **options),
    ):
        ax = rendered(scene).figure.axes[0]
        assert_boxes_are_apart(ax, 8)
        fills = {t.get_text().strip(): to_hex(t.get_bbox_patch().get_fc()) for t in boxes_of(ax)}
        assert set(fills) == {*graph, "4", "0", "2.5", "7"}
        assert [fills[vertex] for vertex in "abcd"] == [
            *style.REGIONS[:2],
            style.REGIONS[0],
            style.FLOOR,
        ]
        assert [text.get_text() for text in ax.texts].count("start") == 2
        assert scene.places()["a"][0] == scene.places()["d"][0] == 0
