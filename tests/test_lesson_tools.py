"""Graph pictures, predictions and bug hunts, on cases that no lesson has."""

import ipywidgets as ui
import pytest
from lessons import controls
from matplotlib.patches import FancyArrowPatch

from bfskit.exercises import bug_hunt
from bfskit.plots import GraphScene, Scene
from bfskit.plots.canvas import new_figure
from bfskit.widgets import Question, predict
from gridlib import Grid, InputError


def drawn_edges(scene):
    ax = new_figure(*scene.size).add_subplot()
    scene.draw(ax)
    ax.figure.canvas.draw()
    arrows = [part for part in ax.get_children() if isinstance(part, FancyArrowPatch)]
    return [(arrow.get_arrowstyle().arrow, arrow.get_linewidth() > 2) for arrow in arrows]


def test_a_graph_has_arrowheads_only_if_it_is_directed_and_its_route_is_bold():
    both_ways = GraphScene({0: [1], 1: [0, 2], 2: [1]}, route=[2, 1])
    assert drawn_edges(both_ways) == [("-", False), ("-", True)]
    one_way = GraphScene({0: [1], 1: [0, 2], 2: [0, 2]})
    assert [heads for heads, _ in drawn_edges(one_way)] == ["<|-|>", "<|-", "-|>"]


def test_every_vertex_has_a_place_of_its_own():
    places = GraphScene({"far": ["a"], "a": ["$x^"]}, start="a", goal=(1, 2)).places()
    assert {vertex: x for vertex, (x, _) in places.items()} == {
        "a": 0,
        "$x^": 1,
        "far": 2,
        (1, 2): 3,
    }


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
        drawn_edges(scene)


def shown(prediction):
    return "".join(part.value for part in controls(prediction, ui.HTML))


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [(" 1,024 ", "You are right"), ("0", "You said: 0."), ("", "Type a"), ("1.5", "Type a")],
)
def test_a_prediction_shows_its_reason_only_for_an_answer(typed, verdict):
    prediction = predict(Question("2 ** 10?", 1024, "As <b>said</b>."), Scene(Grid.parse("..")))
    assert "said" not in shown(prediction) and "<img" not in shown(prediction)
    controls(prediction, ui.Text)[0].value = typed
    controls(prediction, ui.Button)[0].click()
    assert verdict in shown(prediction)
    is_open = "As &lt;b&gt;said" in shown(prediction) and "<img" in shown(prediction)
    assert is_open == (verdict != "Type a")


def test_a_slip_in_a_question_is_named():
    with pytest.raises(InputError, match="one of the choices"):
        Question("Which?", "c", "", choices=["a", "b"])
    with pytest.raises(InputError, match="maze"):
        predict("amaze")


@pytest.mark.parametrize(
    ("name", "case", "words"),
    [
        ("shortest_steps", (set(), 2, 2, (0, 0), (5, 1)), "goal (5, 1) is off the map"),
        ("shortest_steps", ({(9, 9)}, 2, 2, (0, 0), (1, 1)), "a wall at 9,9"),
        ("shortest_steps", (set(), 2), "height"),
        ("first_blocker", ([(3, 0)], 3), "3,0"),
        ("count_within", (10, -1), "-1"),
        ("crossing_time", (["#.##", "#..#", "#.#", "##.#"],), "line 3"),
    ],
)
def test_a_case_that_breaks_the_rules_fools_nobody(name, case, words):
    hunt = bug_hunt(name, lambda *_: "always wrong", *case)
    assert not hunt.fooled and words in hunt.detail


def test_a_suspect_is_fooled_by_a_crash_but_not_by_another_right_answer():
    case = set(), 2, 2, (0, 0), (1, 1)
    assert "ZeroDivisionError" in bug_hunt("shortest_steps", lambda *_: 1 / 0, *case).detail
    for corner in [(0, 1), (1, 0)]:
        assert not bug_hunt(
            "shortest_route", lambda *_, c=corner: [(0, 0), c, (1, 1)], *case
        ).fooled
