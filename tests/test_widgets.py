"""The kernel's half of a slider. tests/browser has the other half."""

import gc
import subprocess
import sys
import weakref

import ipywidgets as ui
import numpy as np
import pytest
from views import controls, point, screen_of, tell

from bfskit.plots import Scene
from bfskit.widgets import Explorer, Question, explorer, predict
from bfskit.widgets.controls import Field
from gridlib import Grid, InputError

GRID = Grid.parse("...\n.#.")


def counter(last, **options):
    return Explorer(lambda n: Scene(GRID, text=str(n)), "n", last, description="", **options)


def fragile():
    return Explorer(lambda n: Scene(GRID, text=str(6 // (n - 1))), "n", 3, description="")


def test_a_frame_that_fails_shows_its_error_and_no_earlier_picture():
    view = fragile()
    view.value = 1
    assert "ZeroDivisionError" in view.error
    assert not view.scenes and not view.text
    assert not screen_of(view).frame["parts"]["tiles"] and not view.still().png
    view.value = 2
    assert (view.error, view.text) == ("", "6")


def test_frames_drawn_ahead_leave_the_view_where_it_is():
    view = counter(500, value=5)
    (reply,) = tell(screen_of(view), "ahead", positions=[7, 6])
    assert [(frame["position"], frame["text"]) for frame in reply["frames"]][:1] == [(7, "7")]
    assert (view.value, view.text, view.scenes[0].text) == (5, "5", "5")


def test_a_batch_ends_at_an_error_or_when_its_time_is_up(monkeypatch):
    screen = screen_of(fragile())
    monkeypatch.setattr(explorer, "BATCH_SECONDS", 1000)
    (reply,) = tell(screen, "ahead", positions=[0, 1, 2])
    assert [bool(frame["error"]) for frame in reply["frames"]] == [False, True]
    monkeypatch.setattr(explorer, "BATCH_SECONDS", 0)
    (reply,) = tell(screen, "ahead", positions=[2, 3])
    assert len(reply["frames"]) == 1


def test_the_browser_hears_of_changed_stops():
    view = counter(range(100, 200, 10), stops=[131, None])
    assert screen_of(view).player["stops"] == [3]
    view.stops.append(150)
    view.value = 110
    assert screen_of(view).player["stops"] == [3, 5]


def test_an_error_in_route_to_is_shown_and_the_browser_is_still_answered():
    scene = Scene(GRID, route_to=lambda cell: {}[cell])
    view = Explorer(lambda _: scene, "n", 1, description="")
    (reply,) = point(view, "route", (2, 0), position=0)
    assert reply["route"] == [] and "KeyError" in view.error


@pytest.mark.parametrize(
    ("values", "typed_and_shown"),
    [
        (3450, {"1,024": 1024, " 1.025": 1025, "1 026": 1026, "99999": 3450}),
        (range(0, 3_000_001, 1000), {"1,234,567": 1_235_000}),
        (range(10**12), {"7": 7}),
        (range(10, -10, -5), {"−4": -5}),
        ([0.5, 1.024, 1000], {"1.024": 1.024, "1,024": 1000}),
        (np.linspace(0, 1, 11), {".3": np.linspace(0, 1, 11)[3]}),
        (["queue", "Stack"], {"stack": "Stack"}),
        ([(0, 0), (1, 2)], {"(1, 2)": (1, 2)}),
    ],
)
def test_a_typed_value(values, typed_and_shown):
    view = counter(values)
    for typed, shown in typed_and_shown.items():
        tell(screen_of(view), "typed", text=typed)
        assert (view.value, view.text, view.error) == (shown, str(shown), "")
    for nonsense in ("nan", "1,02"):
        tell(screen_of(view), "typed", text=nonsense)
        assert view.value == shown and repr(nonsense) in view.error


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: counter(None), "last value"),
        (lambda: counter(range(0)), "at least one"),
        (lambda: counter(["a", "b"], value="c"), "from a to b"),
        (lambda: Explorer(lambda n: None, "n", 1, description=""), "a Scene"),
        (lambda: Question("Which?", "c", "", choices=["a", "b"]), "one of the choices"),
        (lambda: predict("no such question"), "a Question"),
    ],
)
def test_a_wrong_view_is_told_what_it_needs(make, words):
    with pytest.raises(InputError, match=words):
        make()


def test_the_still_has_a_slider_whose_handle_is_at_the_value():
    view = Explorer(lambda _: Scene(GRID), "n", ["a", "a", "a"], description="")
    at_first = view.still().png
    view.slider.value = 2
    assert view.still().png != at_first


def test_earlier_frames_and_a_closed_view_are_let_go():
    view = counter(1)
    first_scene = weakref.ref(view.scenes[0])
    figure = weakref.ref(view._canvas.figure)
    view.value = 1
    assert first_scene() is None
    view.close()
    view.close()
    gc.collect()
    assert figure() is None
    assert "closed" in view.text and view.scenes == ()
    with pytest.raises(RuntimeError, match="closed"):
        view.value = 0


def shown(prediction):
    return "".join(part.value for part in controls(prediction, ui.HTML))


@pytest.mark.parametrize(("typed", "verdict"), [(" 1,024 ", "You are right"), ("0", "You said: 0")])
def test_a_prediction_shows_its_reason_only_for_an_answer(typed, verdict):
    prediction = predict(Question("2 ** 10?", 1024, "As <b>told</b>."), Scene(GRID))
    (field,) = controls(prediction, Field)
    tell(field, "edit", text="1.5")
    tell(field, "enter")
    assert "whole number" in shown(prediction)
    assert "told" not in shown(prediction) and "<img" not in shown(prediction)
    tell(field, "edit", text=typed)
    tell(field, "enter")
    assert verdict in shown(prediction)
    assert "As &lt;b&gt;told" in shown(prediction) and "<img" in shown(prediction)


def test_the_command_loads_no_drawing_code():
    loaded = "{'matplotlib', 'ipywidgets'} & set(sys.modules)"
    code = f"import sys, bfskit.classroom.cli; print({loaded})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
