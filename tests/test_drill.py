"""The drill's graphs and verdicts, against a search done as on paper."""

import pytest
from views import press, tell

from bfskit.widgets import drill
from bfskit.widgets.frame import Frame


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    """They take most of the time, and none is looked at here."""
    monkeypatch.setattr("bfskit.widgets.panel.draw_frame", lambda _, scenes: Frame(scenes))


def on_paper(graph):
    """The order, the distances, the parents, and the queue before each vertex leaves it."""
    line = ["A"]
    distances = {"A": 0}
    parents = {}
    queues = []
    for place, vertex in enumerate(line):
        queues.append(line[place:])
        for other in sorted(set(graph[vertex]) - set(line)):
            line.append(other)
            distances[other] = distances[vertex] + 1
            parents[other] = vertex
    return line, distances, parents, queues


def verdicts(view, order, distances, parents, nothing="-"):
    view.order.value = order
    for boxes, answers in [(view.distances, distances), (view.parents, parents)]:
        for vertex, box in boxes.items():
            box.value = str(answers.get(vertex, nothing))
    press(view, "Check")
    assert not view.error
    return view._verdict.text.splitlines()


RIGHT = ["Order: ✔ Right.", "Distances: ✔ Right.", "Parents: ✔ Right."]


def test_each_deal_is_new_and_takes_the_right_answers():
    view = drill(0)
    graphs = []
    for _ in range(25):
        graphs.append(view.graph)
        order, distances, parents, _ = on_paper(view.graph)
        assert view.scenes[0].graph == view.graph and not view.scenes[0].distances
        assert verdicts(view, " ".join(order), distances, parents) == RIGHT
        press(view, "New graph")
        assert not (view.order.value or view.parents["B"].value or view._verdict.text)
    assert len({str(graph) for graph in graphs}) == 25
    assert {len(on_paper(graph)[0]) for graph in graphs} == {6, 7, 8}
    assert {all(a in g[b] for a in g for b in g[a]) for g in graphs} == {True, False}


def test_only_a_seed_repeats_a_graph():
    assert drill(7).graph == drill(7).graph
    assert drill().graph != drill().graph


@pytest.mark.parametrize(
    ("write", "nothing"),
    [
        ("".join, ""),
        (lambda order: ", ".join(order).lower() + ".", "none"),
        (" -> ".join, "∞"),
        (" then ".join, "NIL"),
        (str, " – "),
        (";".join, "unreachable"),
    ],
)
def test_answers_are_read_as_people_type_them(write, nothing):
    view = drill(1)
    while len(on_paper(view.graph)[0]) == 8:
        view.deal()
    order, distances, parents, _ = on_paper(view.graph)
    parents = {vertex: f" {parent.lower()} " for vertex, parent in parents.items()}
    assert verdicts(view, write(order), distances, parents, nothing) == RIGHT


@pytest.mark.parametrize("seed", range(4))
def test_it_says_where_each_answer_first_goes_wrong(seed):
    view = drill(seed)
    order, distances, parents, queues = on_paper(view.graph)
    for place in range(1, len(order) - 1):
        first = order[place]
        last = order[-1]
        typed = "".join([*order[:place], last, *order[place:-1]])
        slips = {first: 9, last: 9}
        said = verdicts(view, typed, distances | slips, parents | slips)
        assert f"place {place + 1}, where you have {last}." in said[0]
        assert f"holds {', '.join(queues[place])}, from" in said[0]
        assert all(f"at {first}. {parents[first]} finds it first," in s for s in said[1:])
    assert "where you have nothing" in verdicts(view, "".join(order[:-1]), {}, {})[0]
    assert "is empty" in verdicts(view, "".join(order) + "A", {}, {})[0]


def test_a_blank_form_gives_nothing_away():
    assert all(line.endswith("not answered yet.") for line in verdicts(drill(0), "", {}, {}, ""))


def test_a_changed_answer_takes_the_verdict_away_and_enter_checks_again():
    view = drill(0)
    order, distances, parents, _ = on_paper(view.graph)
    assert verdicts(view, "".join(order), distances, parents) == RIGHT
    tell(view.distances["A"], "edit", text="5")
    assert not view._verdict.text
    tell(view.distances["A"], "enter")
    assert "Distances: ✘ It first goes wrong at A." in view._verdict.text
