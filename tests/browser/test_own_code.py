"""A failed check, a slow one, and the stepper, as a learner meets them."""

from functools import partial

from lab import at_rest

from bfskit.exercises.hints import solution_source

IMPORTS = "from bfskit.exercises import check, step_into"
CHECK = 'check("shortest_steps", shortest_steps)'
DEPTH_OF = """(box, part) =>
    box.querySelector(part).getBoundingClientRect().bottom - box.getBoundingClientRect().top"""


def show_from(lab, words, screenshot):
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    lab.page.get_by_text(words).first.evaluate("element => element.scrollIntoView()")
    lab.screenshot(screenshot)


def test_one_click_on_a_failed_report_steps_through_the_learners_cells(lab):
    stack = solution_source("shortest_steps").replace("popleft()", "pop(); print('took', cell)")
    helper, header, body = stack.partition("def shortest_steps")
    lab.scratch("own.ipynb", IMPORTS, helper, header + body, CHECK)
    lab.shows("Changing line 7 of shortest_steps", "took (")
    show_from(lab, "a wrong answer", "own-code-report")
    lab.click("Step through this case")
    lab.shows("Line 7 of shortest_steps runs next", "Printed so far")
    lab.click("Next from queue")
    lab.shows("Line 8 of shortest_steps runs next")
    lab.click("Step over")
    lab.shows("Line 10 of shortest_steps runs next")
    lab.click("Next")
    lab.shows("of neighbors runs next")

    stepper = lab.page.locator(".gridlib-stepping")
    stepper.evaluate("box => box.scrollIntoView()")
    lab.screenshot("own-code-stepping")
    for part in ("button", "mark", "img", ".variables"):
        depth = at_rest(partial(stepper.evaluate, DEPTH_OF, part))
        assert 0 < depth <= lab.height_of(".jp-Notebook"), part

    lab.reopen("own.ipynb")
    lab.shows("Changing line 7", "call step_into")


def test_a_slow_answer_gets_curves_and_a_crash_leaves_the_kernel_alive(lab):
    slow = solution_source("shortest_steps").replace("not in distances", "not in list(distances)")
    crash = "import os\ndef is_wall(x, y, favorite):\n    os._exit(1)"
    unexplained = 'check("two_colors", lambda graph: dict.fromkeys(graph, 0))'
    lab.scratch("slow.ipynb", IMPORTS, crash, 'check("is_wall", is_wall)', unexplained, slow, CHECK)
    lab.shows("is_wall: it had to be stopped", "runs next", "but it is slow", "on growing inputs")
    show_from(lab, "but it is slow", "own-code-slow")
    show_from(lab, "runs next", "own-code-graph")
