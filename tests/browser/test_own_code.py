"""A failed check, and the slider through the learner's lines, as a learner meets them."""

from bfskit.exercises.hints import solution_source

IMPORTS = "from bfskit.exercises import check, step_into"


def test_one_click_on_a_failed_report_steps_through_the_learners_cells(lab):
    stack = solution_source("shortest_steps").replace("popleft()", "pop()")
    helper, _, search = stack.partition("def shortest_steps")
    chatter = "def shortest_steps" + search.replace("    while", "    display(queue)\n    while")
    lab.scratch("own.ipynb", IMPORTS, helper, chatter, 'check("shortest_steps", shortest_steps)')
    lab.shows("as a stack does", "The fault is on line 8 of shortest_steps")
    assert "deque([(" not in lab.text()
    lab.screenshot("own-code-report")
    lab.click("Step through this case")
    lab.shows("Line 8 of shortest_steps runs next", "def neighbors")
    lab.click("+1")
    lab.shows("Line 9 of shortest_steps runs next")
    lab.click("−1")
    lab.shows("Line 8 of shortest_steps runs next")
    assert len(lab.pictures()) == 2  # the case, and the learner's search
    lab.panel("runs next")
    lab.screenshot("own-code-stepping")

    lab.reopen("own.ipynb")
    lab.shows("as a stack does", "call step_into")


def test_a_crash_in_the_learners_code_leaves_the_kernel_alive(lab):
    crash = "import sys\nsys.setrecursionlimit(10**6)\n"
    crash += "def is_wall(x, y, favorite):\n    return next(map(is_wall, [x], [y], [favorite]))"
    stepping = 'step_into("two_colors", lambda graph: dict.fromkeys(graph, 0))'
    lab.scratch("crash.ipynb", IMPORTS, crash, 'check("is_wall", is_wall)', stepping)
    lab.shows("is_wall: it ", "runs next")
    lab.panel("runs next")
    lab.screenshot("own-code-graph")
