"""The slider through a learner's own lines."""

import linecache
import sys

import pytest
from attempts import build, shortest, taught
from views import press

from bfskit.exercises import Exercise, check, step_into
from bfskit.exercises.catalog import EXERCISES

SAME = Exercise("f", abs, [(1,)])


@pytest.fixture(scope="module")
def report():
    function = taught("shortest_steps", "popleft() => pop(); print('took', cell)")
    checked = check("shortest_steps", function)
    function.__globals__["neighbors"] = None  # the stepper shows it as it was checked
    return checked


def html_of(view):
    return view.widget.children[-1].value


def test_its_lines_and_variables_are_those_of_a_plain_trace():
    function = shortest()
    traced = []

    def trace(frame, event, result):
        if event in ("line", "return"):
            traced.append((frame.f_lineno, repr(frame.f_locals.get("queue"))))
        return trace

    case = {(1, 0)}, 3, 2, (0, 0), (2, 0)
    view = step_into(Exercise("f", lambda *case: 4, [case]), function)
    sys.settrace(trace)
    function(*case)
    sys.settrace(None)
    shown = []
    for step in range(view.slider.max + 1):
        view.slider.value = step
        shown.append((view.line, view.variables.get("queue", "None")))
    assert shown == traced


def test_it_opens_where_the_search_first_goes_wrong_and_draws_the_queue(report):
    view = report.stepper()
    assert view.line == report.findings[0].line and view.slider.value > 0
    assert view.scene.marked == list(eval(view.variables["queue"].removeprefix("deque")))
    assert list(view.scene.regions) == list(eval(view.variables["distances"]))
    assert "<img" in html_of(view) and html_of(view).count("<mark>") == 1


def test_it_steps_over_a_helper_and_on_to_the_next_cell_taken(report):
    view = report.stepper()
    view.slider.value = 0
    press(view, "Next from queue")
    first = view.variables["cell"]
    press(view, "Next")
    assert "in neighbors(" in linecache.getline(report.findings[0].place.file, view.line)
    line, step = view.line, view.slider.value
    press(view, "Step over")
    assert view.line == line + 1 and view.slider.value > step + 3
    press(view, "Next from queue")
    assert view.variables["cell"] == str(view.scene.focus) != first


def test_what_it_prints_shows_in_the_report_and_step_by_step(report):
    view = report.stepper()
    view.slider.value = 0
    assert view.printed == ""
    press(view, "Next from queue")
    assert view.printed == f"took {view.variables['cell']}\n"
    assert view.printed.strip() in html_of(view) and view.printed in str(report)
    view.slider.value = view.slider.max
    assert view.printed == report.printed


def test_two_names_for_one_list_are_one_row_and_a_change_is_marked():
    source = "def f(n):\n    a = [n]\n    b = a\n    b.append('<u>')\n    c = [a]\n    return c"
    view = step_into(SAME, build("f", source))
    view.slider.value = 3
    assert html_of(view).count("<tr") == 2 and '"changed"><th>a, b<' in html_of(view)
    assert "<u>" not in html_of(view)
    view.slider.value = 4
    assert view.variables["c"] == "[‹a›]" and '"changed"><th>a' not in html_of(view)


@pytest.mark.thorough
def test_an_endless_run_is_cut_off_and_says_so():
    view = step_into("shortest_steps", taught("shortest_steps", "queue.popleft() => queue[0]"))
    view.slider.value = view.slider.max
    assert "cut off" in view.text


@pytest.mark.thorough
@pytest.mark.parametrize("name", EXERCISES)
def test_a_right_answer_is_shown_on_a_small_case(name):
    view = step_into(name, taught(name))
    for step in (0, view.slider.max // 2, view.slider.max):
        view.slider.value = step
        assert view.line
        assert ("<img" in html_of(view)) == bool(EXERCISES[name].draw)
    assert "It returns" in view.text and view.slider.max < 500


def test_it_opens_on_what_cannot_be_run_or_read():
    unread = build("f", "def f(n):\n    return -n  # gone")
    del linecache.cache[unread.__code__.co_filename]
    for function, words in [(unread, "returns -1"), (lambda: 0, "TypeError"), (str, "returns '1'")]:
        view = step_into(SAME, function)
        view.slider.value = view.slider.max
        assert words in view.text
