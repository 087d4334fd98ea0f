"""A teacher's own solution stays with the teacher, wherever it is written."""

import re
from pathlib import Path

import nbformat
import pytest
from downloads import (
    MAZES,
    answered,
    canvas_roster,
    code,
    contents,
    notebook_of,
    posted,
    read,
    refusal,
    role,
    stub,
    succeed,
    write_lessons,
    zipped,
)
from nbclient import NotebookClient

IMPORTS = code("import gridlib\nfrom bfskit.exercises import Exercise, Mistake, check, hint")
# The name psst_ marks all that no student may see.
SOLUTION = """
def doubled(n):
    psst_ = [n + 1, n * 2]
    return psst_


def route(goal):
    psst_ = gridlib.bfs(1, doubled, is_goal=lambda n: n == goal)
    return psst_.path
"""
EXERCISE = """
def is_step(a, b):
    return b in (a + 1, a * 2)


def fits(answer, goal):
    ends_fit = answer[0] == 1 and answer[-1] == goal
    return ends_fit and all(map(is_step, answer, answer[1:])) and len(answer) == len(route(goal))


LADDER = Exercise(
    "ladder",
    route,
    [(1,), (3,), (6,), (10,)],
    accepts=fits,
    hints=["Work backwards."],
    mistakes=[
        Mistake("no_doubling", "Doubling is a move too.", [lambda psst_: [*range(1, psst_ + 1)]])
    ],
    random_case=lambda random: (random.randrange(11, 200),),
)
"""
MODULE = f"import gridlib\nfrom bfskit.exercises import Exercise, Mistake\n{SOLUTION}{EXERCISE}"
LAYOUTS = {
    "in cells": ([code(SOLUTION), code("print(route(5))"), code(EXERCISE)], "LADDER", {}),
    "in a spoiler": ([code(SOLUTION + EXERCISE, tags=["spoiler"])], "LADDER", {}),
    "in a module": ([code("import mine")], "mine.LADDER", {"mine.py": MODULE}),
    "in both": (
        [code("from solved import route"), code(EXERCISE)],
        "LADDER",
        {"solved.py": f"import gridlib\n{SOLUTION}", "unused.py": "psst_ = 1"},
    ),
}
RIGHT = """def ladder(goal):
    if goal == 1:
        return [1]
    return [*ladder(goal - 1 if goal % 2 else goal // 2), goal]"""
WITH_BFS = """def ladder(goal):
    return gridlib.bfs(1, lambda n: [n * 2, n + 1], is_goal=lambda n: n == goal).path"""
TABLE = """def ladder(goal):
    return {1: [1], 3: [1, 2, 3], 6: [1, 2, 3, 6], 10: [1, 2, 4, 5, 10]}.get(goal)"""
NO_DOUBLING = "def ladder(goal):\n    return list(range(1, goal + 1))"


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_own(cells, exercise, modules=None):
    checks = [code(f"check({exercise}, ladder)"), code(f"hint({exercise}, 1)")]
    lesson = notebook_of(IMPORTS, *cells, stub("ladder", "goal", "points:2"), *checks)
    write_lessons("mine", {"own.ipynb": lesson, **(modules or {})})
    return ["course", "course", "--from", "mine"]


def marks_for(**answers):
    handout = read(Path("course/release/own/own.ipynb"))
    files = {
        f"a_{number}_1_own.ipynb": answered(handout, ladder=source)
        for number, source in enumerate(answers.values(), start=100)
    }
    roster = canvas_roster("roster.csv", answers)
    succeed("grade", "course", "own", zipped("all.zip", files), "--roster", roster)
    return posted("course/marks/own.csv")


def printed_by_run_all(answer):
    notebook = nbformat.from_dict(
        answered(read(Path("course/release/own/own.ipynb")), ladder=answer)
    )
    for cell in notebook.cells:
        cell.source = "".join(cell.source)
    NotebookClient(notebook, resources={"metadata": {"path": "course/release/own"}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return "\n".join(output.get("text") or output.data.get("text/plain", "") for output in outputs)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_handout_has_the_solution_and_calling_it_earns_nothing(layout):
    if layout == "in both":
        write_lessons("mine", {"00.ipynb": MAZES})  # another lab, which must get no module either
    succeed(*write_own(*LAYOUTS[layout]))
    for part in ("release", "source"):
        leaks = [path for path, text in contents(f"course/{part}").items() if b"psst_" in text]
        assert leaks == []
    variable = "ladder_exercise" if layout == "in a module" else "LADDER"
    marks = marks_for(
        right=RIGHT,
        by_name="def ladder(goal):\n    return route(goal)",
        by_exercise=f"def ladder(goal):\n    return {variable}.reference(goal)",
    )
    assert marks == {"right": "2", "by_name": "0", "by_exercise": "0"}


def test_a_students_own_check_still_works():
    succeed(*write_own(*LAYOUTS["in a module"]))
    assert b"bfskit.checker" not in Path("course/release/own/cases/own/ladder.pickle").read_bytes()
    printed = printed_by_run_all(RIGHT)
    assert re.search(r"(?m)^2(\.0)?$", printed) and "Work backwards." in printed
    assert "Doubling is a move too." in printed_by_run_all(NO_DOUBLING)


def test_grading_has_unseen_cases_but_neither_the_reference_nor_the_seed():
    succeed(*write_own(*LAYOUTS["in cells"]))
    Path("course/seed.txt").write_text("psst_")
    # It gives the right answer only if it finds the marked word anywhere in the grader's request.
    searching = f"""import gc, pickle
REQUESTS = [thing for thing in gc.get_objects() if type(thing).__name__ == "SittingRequest"]
HAS_{{}} = b"{{}}" + b"{{}}" in pickle.dumps(REQUESTS[0])
{RIGHT}
if not HAS_{{}}:
    del ladder"""
    marks = marks_for(
        table=TABLE,
        with_bfs=WITH_BFS,
        finds_secret=searching.format("A", "ps", "st_", "A"),
        finds_hint=searching.format("B", "Work back", "wards", "B"),
    )
    assert marks == {"table": "0", "with_bfs": "2", "finds_secret": "0", "finds_hint": "2"}


def test_the_table_earns_nothing_even_with_no_unseen_cases():
    plain = "LADDER = Exercise('ladder', route, [(1,), (3,), (10,)])"
    assert "no random_case" in succeed(*write_own([code(SOLUTION), code(plain)], "LADDER"))
    calls = "def ladder(goal):\n    return LADDER.reference(goal)"
    assert marks_for(right=RIGHT, calls=calls, is_it="ladder = LADDER.reference") == {
        "right": "2",
        "calls": "0",
        "is_it": "0",
    }


def test_a_helper_is_handed_out_only_if_it_is_given():
    helper, _, rest = SOLUTION.partition("\n\n\n")
    uses_helper = EXERCISE.replace("b in (a + 1, a * 2)", "b in doubled(a)")
    cells = [code(helper), code(rest), code(uses_helper)]
    assert re.search("own.ipynb.*doubled.*`given`", refusal(*write_own(cells, "LADDER")))
    cells[0] = code(helper, tags=["given"])
    assert "def route" in succeed(*write_own(cells, "LADDER"))
    handout = Path("course/release/own/own.ipynb").read_text("utf-8")
    assert "def doubled" in handout and "def route" not in handout


def test_cases_and_answers_may_hold_maps_functions_and_the_teachers_classes():
    given = """from dataclasses import dataclass

@dataclass
class Size:
    width: int

class Room:
    def __init__(self, text):
        self.grid = gridlib.Grid.parse(text, walls="#")
    def width(self):
        return self.grid.width"""
    exercise = """def measure(room, scale):
    psst_ = scale(room.width())
    return Size(psst_)

CASES = [(Room("..#"), lambda n: n), (Room("#..."), lambda n: n * 2), (Room(".#"), lambda n: 0)]
LADDER = Exercise("ladder", measure, CASES)"""
    succeed(*write_own([code(given), code(exercise)], "LADDER"))
    assert not any(b"psst_" in text for text in contents("course/release").values())
    right = "def ladder(room, scale):\n    return Size(scale(room.width()))"
    marks = marks_for(right=right, wrong="def ladder(room, scale):\n    return Size(7)")
    assert marks == {"right": "2", "wrong": "0"}


def test_the_teachers_own_tests_count_but_cannot_use_the_solution():
    cells, exercise, _ = LAYOUTS["in cells"]
    command = write_own(cells, exercise)
    lesson = read(Path("mine/notebooks/own.ipynb"))
    hidden = "### BEGIN HIDDEN TESTS\nassert ladder(2) == {}\n### END HIDDEN TESTS"
    lesson["cells"].append(code(hidden.format("route(2)"), nbgrader=role("two", 1, locked=True)))
    write_lessons("mine", {"own.ipynb": lesson})
    assert "the cell two uses your solution" in refusal(*command)
    lesson["cells"][-1]["source"] = hidden.format([1, 2])
    write_lessons("mine", {"own.ipynb": lesson})
    succeed(*command)
    assert marks_for(right=RIGHT, table=TABLE) == {"right": "3", "table": "0"}


def test_a_broken_exercise_is_named_with_its_cause():
    message = refusal(*write_own([code(SOLUTION), code(EXERCISE.replace("(3,)", "3"))], "LADDER"))
    assert "own.ipynb" in message and "tuples" in message
