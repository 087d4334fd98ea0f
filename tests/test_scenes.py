"""A scene shows all that it is given, or says what it cannot show."""

import io
import random
from dataclasses import fields, replace
from itertools import combinations, product

import numpy as np
import plain
import pytest
from lessons import drawn
from matplotlib.colors import to_hex, to_rgb
from PIL import Image
from test_pictures import DETOUR, VISION, floor_of

from bfskit.plots import GraphScene, Scene, draw_scene, style
from bfskit.plots.canvas import Canvas, new_figure
from gridlib import Grid, InputError, bfs

FIELD = Grid.from_walls([], 5, 3)
SEARCH = bfs((0, 0), DETOUR.neighbors)


def rendered(*scenes):
    canvas = Canvas()
    canvas.pixels = np.asarray(Image.open(io.BytesIO(canvas.render(scenes))))
    return canvas


def legend_of(*scenes):
    figure = rendered(*scenes).figure
    legends = [*figure.legends, *filter(None, (ax.get_legend() for ax in figure.axes))]
    return [text.get_text() for legend in legends for text in legend.texts]


def color_at(canvas, cell):
    across, up = canvas.plots[0].ax.transData.transform(np.add(cell, 0.3))
    return to_hex(canvas.pixels[int(len(canvas.pixels) - up), int(across), :3] / 255)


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
        ahead = [((x + dx, y + dy), (dx, dy))] * DETOUR.is_open((x + dx, y + dy))
        return [*ahead, ((x, y), (-dy, dx)), ((x, y), (dy, -dx))]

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


def test_a_frames_legend_is_its_own():
    canvas, scenes = Canvas(), [Scene(FIELD, start=(0, 0)), Scene(FIELD, goal=(1, 1))]
    assert [canvas.render([s]) for s in scenes] == [Canvas().render([s]) for s in scenes]


def test_states_on_one_cell_all_keep_their_labels_and_numbers_can_be_starts():
    scene = Scene(
        FIELD,
        {0: 0, 7: 0},
        start=[0, 7],
        labels={1: "a", 16: "b"},
        cell_of=lambda n: (n % 5, n // 5 % 3),
    )
    assert scene.starts == [(0, 0), (2, 1)] and scene.labels == {(1, 0): "a,b"}


@pytest.mark.parametrize("form", ["none", "dict", "array", "search"])
def test_several_starts_on_a_map_of_symbols(form):
    grid = Grid.parse("S..~...\n.~.~.~.\n.~..E.S", walls="~")
    starts = grid.find("S")
    search = bfs(starts, grid.neighbors)
    forms = {"dict": search.distances, "array": grid.distances(starts), "search": search}
    scene = Scene(grid, forms.get(form), start=starts)
    plot = rendered(scene).plots[0]
    assert len(drawn(plot.lines["start"])) == 2 and len(plot.writing.get_paths()) == 3
    each = [plain.distances(floor_of(grid), start) for start in starts]
    for cell in floor_of(grid):
        route = scene.route_at(cell)
        assert route[0] in starts and route[-1] == cell and plain.is_walk(route)
        assert len(route) - 1 == min(distances[cell] for distances in each)


def test_a_scene_knows_whether_it_has_routes():
    doubled = {cell: 2 * steps for cell, steps in SEARCH.distances.items()}
    for scene in (
        Scene(DETOUR),
        Scene(DETOUR, doubled),
        Scene(DETOUR, {}),
        Scene(DETOUR, {(1, 1): 4}),
    ):
        assert not scene.router and scene.route_at((1, 1)) is None
    assert Scene(DETOUR, start=[0, 0]).router and Scene(DETOUR, SEARCH.distances).router
    assert Scene(DETOUR, parents={(0, 0): None, (1, 0): (0, 0)}).route_at((1, 0)) == [
        (0, 0),
        (1, 0),
    ]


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
    assert legend_of(scene) == expected
    ax = new_figure(600, 400).add_subplot()
    draw_scene(ax, scene) if isinstance(scene, Scene) else scene.draw(ax)
    assert [text.get_text() for text in ax.get_legend().texts] == expected


def test_what_can_be_read_only_once_is_all_drawn():
    cells = [(x, 0) for x in range(5)]
    expected = rendered(Scene(FIELD, route=cells, marked=cells, routes={"r": cells})).pixels
    for form in iter, np.array, dict.fromkeys:
        scene = Scene(FIELD, route=form(cells), marked=form(cells), routes={"r": form(cells)})
        assert (rendered(scene).pixels == expected).all()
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
    canvas, ax = rendered(scene), new_figure(600, 400).add_subplot()
    assert len({color_at(canvas, (x, 0)) for x in (0, 2, 3)}) == 3
    assert [scene.distance_at((x, 0)) for x in range(4)] == [*values, None]
    draw_scene(ax, scene)
    ticks = [label.get_text() for label in ax.child_axes[0].get_yticklabels()]
    assert [ticks[0], ticks[-1]] == ends and ax.get_legend().get_title().get_text() == "Done"


@pytest.mark.parametrize("missing", [-1, None, np.inf, np.nan])
def test_the_usual_ways_to_write_not_reached(missing):
    for found in {(0, 0): 0, (1, 0): missing}, np.array([[0, missing]]):
        scene = Scene(Grid.parse(".."), found)
        assert [scene.distance_at((x, 0)) for x in (0, 1)] == [0, None]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"distances": {(0, 0): "a"}}, "'a'] as distances.*labels="),
        ({"distances": [[0]]}, "as distances="),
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


@pytest.mark.parametrize("keys", [2, 7, 12, 26])
def test_touching_regions_never_look_the_same(keys):
    rng, grid = random.Random(keys), Grid.from_walls([], 14, 8)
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
    only_b, graph = Scene(FIELD, regions={(1, 0): "b"}), GraphScene({0: []}, regions={0: "c"})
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


@pytest.mark.parametrize("seed", range(8))
def test_boxes_never_overlap(seed):
    rng = random.Random(seed)
    count, reach = rng.choice([5, 25, 60]), rng.choice([1, 4, 12, 60])
    graph = {n: [rng.randrange(max(0, n - reach), n)] if n else [] for n in range(count)}
    labels = {
        n: " ".join("W" * rng.randint(1, 12) for _ in range(rng.randint(1, 3))) for n in graph
    }
    spots = {n: (rng.random(), rng.choice([0, 0, rng.random()])) for n in graph} | {
        1: (0, 0),
        2: (0, 0),
    }
    scene = GraphScene(graph, labels=labels, positions=spots if seed % 2 else None)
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
