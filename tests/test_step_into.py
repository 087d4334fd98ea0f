"""The slider through a learner's own lines."""

import linecache
import sys

import pytest
from attempts import build, shortest

from bfskit.exercises import Exercise, check, step_into
from bfskit.exercises.catalog import EXERCISES
from bfskit.exercises.hints import solution_source


def taught(edit=None, name="shortest_steps"):
    return build(name, solution_source(name), edit)


def walk(view):
    for step in range(view.slider.max + 1):
        view.slider.value = step
        assert not view._error.text, view._error.text
        yield view


def test_its_lines_and_variables_are_those_of_a_plain_trace():
    function, seen = shortest("(start, 0) => (start, 1) && if start in walls => if 0"), []

    def trace(frame, event, result):
        if event in ("line", "return"):
            seen.append((frame.f_lineno, repr(frame.f_locals.get("queue"))))
        return trace

    view = step_into("shortest_steps", function)
    case = eval(view.description.split("\n")[0].partition("shortest_steps")[2])
    sys.settrace(trace)
    function(*case)
    sys.settrace(None)
    assert [(each.line, each.variables.get("queue", "None")) for each in walk(view)] == seen
    view.slider.value = 0
    assert (view.line, "queue" in view.variables) == (seen[0][0], False)


def test_it_opens_where_the_search_first_goes_wrong_and_draws_the_queue():
    function = taught("popleft() => pop()")
    view = step_into("shortest_steps", function)
    assert view.line == check("shortest_steps", function).findings[0].line
    assert f"Line {view.line} " in view.text and view.slider.value > 0
    (scene,) = view.scenes
    assert scene.marked == list(eval(view.variables["queue"].removeprefix("deque")))
    assert list(scene.regions) == list(eval(view.variables["distances"]))
    assert "def neighbors" in view._code.value and view._code.value.count("<mark>") == 1


def test_two_names_for_one_list_are_one_row_and_a_change_is_marked():
    source = "def f(n):\n    a = [n]\n    b = a\n    b.append('<i>')\n    c = [a]\n    return c"
    view = step_into(Exercise("f", abs, [(1,)]), build("f", source))
    view.slider.value = 3
    assert view._table.value.count("<tr") == 2 and '"changed"><th>a, b<' in view._table.value
    assert "<i>" not in view._table.value
    view.slider.value = 4
    assert view.variables["c"] == "[‹a›]" and '"changed"><th>a' not in view._table.value


def test_an_endless_run_is_cut_off_and_says_so():
    view = step_into("shortest_steps", taught("queue.popleft() => queue[0]"))
    view.slider.value = view.slider.max
    assert "cut off" in view.text


@pytest.mark.parametrize("name", EXERCISES)
def test_a_right_answer_is_shown_on_a_small_case(name):
    view = step_into(name, taught(name=name))
    for step in (0, view.slider.max // 2, view.slider.max):
        view.slider.value = step
        assert view.line and not view._error.text, view._error.text
    assert "It returns" in view.text and view.slider.max < 500


def test_it_opens_on_what_cannot_be_run_or_read():
    unread = build("f", "def f(n):\n    return -n  # gone")
    del linecache.cache[unread.__code__.co_filename]
    for function, words in [(unread, "returns -1"), (lambda: 0, "TypeError"), (str, "returns '1'")]:
        view = step_into(Exercise("f", abs, [(1,)]), function)
        view.slider.value = view.slider.max
        assert words in view.text


def test_a_failed_report_offers_it_for_the_function_as_it_was_checked():
    function = taught("a < width => a <= width")
    report = check("shortest_steps", function)
    function.__globals__["neighbors"] = None
    assert "a &lt;= width" in report.stepper()._code.value
    assert check("shortest_steps", taught()).stepper is None
