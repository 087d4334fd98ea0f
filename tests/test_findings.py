"""What the checker says about wrong code."""

import linecache

import pytest
from attempts import HALVING, LOOK_UP, PATHS, QUEUE, STYLES, build, shortest, taught

from bfskit.checker.explaining import habits
from bfskit.exercises import Exercise, check
from bfskit.exercises.catalog import solutions
from bfskit.exercises.hints import solution_source

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
thorough = pytest.mark.thorough


def report_on(name, edit):
    return check(name, taught(name, edit))


def without_source(function):
    del linecache.cache[function.__code__.co_filename]
    return function


def slowly(*values):
    return pytest.param(*values, marks=thorough)


def usual_mistakes():
    """Each mistake that has a name, in the first style that it is written in."""
    unnamed = {"never_gives_up", "no_bounds", "walks_outside", "marks_too_late", "cropped_maze"}
    for name, (sources, edits) in STYLES.items():
        for mistake, versions in edits.items():
            source, edit = next(pair for pair in zip(sources, versions) if pair[1])
            if mistake not in unnamed and (name, mistake) != ("crossing_time", "never_marks"):
                yield pytest.param(name, source, edit, mistake, id=f"{name}-{mistake}")


@thorough
@pytest.mark.parametrize(("name", "source", "edit", "mistake"), list(usual_mistakes()))
def test_usual_mistakes_are_named(name, source, edit, mistake):
    assert check(name, build(name, source, edit)).mistake == mistake


@pytest.mark.parametrize(
    ("name", "edit", "line"),
    [
        ("neighbors", " and (a, b) not in walls => ", "return ["),
        ("is_wall", "3 * x => 2 * x", "number ="),
        ("shortest_steps", "a < width => a <= width", "a <= width"),
        slowly("shortest_steps", "deque([start]) => deque(start)", "deque(start)"),
        slowly("shortest_steps", "popleft() => popleft", "popleft"),
        slowly("shortest_route", "route[::-1] => route.reverse()", "reverse"),
        slowly("fewest_steps", "is_goal(state): => state == is_goal:", "== is_goal"),
        slowly("has_blizzard", "x - 1 - time => x - 1 + time", '">"'),
        slowly("cheapest_cost", "heappush(heap,  => heap.append(", "heap.append"),
        slowly("count_within", "max_steps=limit => max_steps=limit + 1", "limit + 1"),
        slowly("crossing_time", "(*cell, time + 1) => (*cell, time)", ", time)"),
        slowly("three_trips", "clock += minutes => clock = minutes", "clock ="),
        slowly("nearest_start", "path[0] => path[-1]", "path[-1]"),
        slowly("count_regions", "seen.update( => seen.union(", "union"),
    ],
)
def test_a_slip_is_proved_on_its_line(name, edit, line):
    report = report_on(name, edit)
    (finding,) = report.findings
    assert finding.kind == "fault" and line in finding.place.source
    assert f"Changing line {finding.line} " in str(report)


def test_a_failure_is_small_its_call_can_be_pasted_and_no_mended_code_is_shown():
    function = shortest("popleft() => pop()")
    report = check("shortest_steps", function)
    call, expected, result = (line.split(":", 1)[1] for line in report.evidence.split("\n"))
    assert eval(call, {"shortest_steps": function}) == int(result) != int(expected)
    assert report.scene.grid.walls.size <= 6 and len(report.scene.route) == int(expected) + 1
    assert report.mistake == "stack_for_queue" and "popleft" not in str(report)


@thorough
@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        ("popleft() => pop() && (start, 0) => (start, 1)", [5, 7]),
        ("return None => return -1", [4, 13]),
    ],
)
def test_a_repair_names_every_line_that_it_changes(edit, lines):
    (finding,) = check("shortest_steps", shortest(edit)).findings
    assert (finding.kind, sorted(place.line for place in finding.places)) == ("fault", lines)


UPSIDE_DOWN = """
WINDS = {">": (1, 0), "<": (-1, 0), "^": (0, 1), "v": (0, -1)}
def has_blizzard(rows, x, y, time):
    w, h = len(rows[0]) - 2, len(rows) - 2
    for arrow, (dx, dy) in WINDS.items():
        if rows[(y - 1 - dy * time) % h + 1][(x - 1 - dx * time) % w + 1] == arrow:
            return True
    return False
"""


def test_a_wrong_table_is_marked_before_the_line_that_could_make_up_for_it():
    (finding,) = check("has_blizzard", build("has_blizzard", UPSIDE_DOWN)).findings
    assert finding.line == 2 and "line 6" in finding.text


NO_SEARCH = """
def shortest_steps(walls, width, height, start, goal):
    while width and height and start not in walls and goal not in walls:
        return abs(start[0] - goal[0]) + abs(start[1] - goal[1])
"""


@thorough
def test_with_no_evidence_no_line_is_marked_and_the_failing_cases_are_described():
    report = check("shortest_steps", build("shortest_steps", NO_SEARCH))
    assert [finding.place for finding in report.findings] == [None]
    assert report.findings[0].kind == "answers" and "It fails on " in report.findings[0].text


@thorough
def test_a_formula_is_told_that_it_needs_a_search():
    function = build("shortest_steps", NO_SEARCH, "while width and height and => if")
    assert check("shortest_steps", function).mistake == "no_search"


DIVING = """
def shortest_steps(walls, width, height, start, goal):
    seen = set()
    def dive(cell):
        seen.add(cell)
        onward = [dive(n) for n in neighbors(cell, walls, width, height) if n not in seen]
        return 0 if cell == goal else min((n + 1 for n in onward if n is not None), default=None)
    return None if start in walls else dive(start)
"""
GREEDY = """
def two_colors(graph):
    color = {}
    for vertex in graph:
        used = {color[other] for other in graph[vertex] if other in color}
        if len(used) == 2:
            return None
        color[vertex] = 1 if 0 in used else 0
    return color
"""
BY_CELL = (
    "(0, start) => (start, 0) && total, (x, y) = => (x, y), total = && "
    "(best[cell], cell) => (cell, best[cell])"
)
COUNTING_TURNS = (
    "(x, y), steps = queue.popleft() => (x, y), _ = queue.popleft() && "
    "    while queue: => \n    steps = 0\n    while queue: && "
    "(a, b), steps + 1) => (a, b), 0) && "
    "        for a, b => \n        steps += 1\n        for a, b"
)


@thorough
@pytest.mark.parametrize(
    ("function", "line"),
    [
        (build("shortest_steps", solution_source("neighbors") + DIVING), "dive(n)"),
        (taught("cheapest_cost", BY_CELL), "heappop"),
        (shortest(COUNTING_TURNS), "steps += 1"),
        (build("two_colors", GREEDY), "color[vertex] ="),
        (build("first_blocker", PATHS + HALVING, "lo = mid + 1 => lo = mid"), "while lo < hi"),
    ],
)
def test_the_first_step_that_goes_wrong_is_marked(function, line):
    assert line in check(function.__name__, function).findings[0].place.source


@thorough
def test_a_search_with_no_test_for_what_was_seen_is_not_said_to_mark_late():
    report = report_on("shortest_steps", "if neighbor not in distances => if True")
    assert report.mistake == "never_marks" and "waiting" not in str(report)


@thorough
def test_a_harmless_habit_does_not_lead():
    edit = "x, y = cell => x, y = cell; last = x - x - 1; [0][last] && "
    edit += "def neighbors => def beside && in neighbors( => in beside( && "
    edit += "return distances[cell] => return distances[cell] ** 2 // 3"
    assert "negative index" not in str(report_on("shortest_steps", edit))


CATCHING = """
def keys_and_doors(rows):
    y, x = divmod("".join(rows).index("S"), len(rows[0]))
    queue, seen = [(x, y, "", 0)], set()
    for x, y, keys, steps in queue:
        try:
            symbol = rows[y][x]
        except IndexError:
            continue
        if symbol == "G":
            return steps
        is_shut = symbol in "#ABCDEF" and symbol.lower() not in keys
        keys = "".join(sorted({*keys, symbol} & set("abcdef")))
        if not is_shut and (x, y, keys) not in seen:
            seen.add((x, y, keys))
            for a, b in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
                queue.append((a, b, keys, steps + 1))
"""
COUNTING_KEYS = """
def keys_and_doors(rows):
    y, x = divmod("".join(rows).index("S"), len(rows[0]))
    queue, seen = [(x, y, "", 0)], set()
    while queue:
        x, y, keys, steps = queue.pop(0)
        symbol = rows[y][x]
        if symbol == "G":
            return steps
        if symbol in "#ABCDEF" and symbol.lower() not in keys:
            continue
        keys = "".join({*keys, symbol} & set("abcdef"))
        if (x, y, len(keys)) in seen:
            continue
        seen.add((x, y, len(keys)))
        for a, b in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
            if 0 <= b < len(rows) and 0 <= a < len(rows[0]):
                queue.append((a, b, keys, steps + 1))
"""
START_GETS_A_PARENT = f"""{solution_source("neighbors")}
def shortest_route(walls, width, height, start, goal):
    parents, queue = dict(), [] if start in walls else [start]
    for cell in queue:
        if cell == goal:
            route = [cell]
            while cell in parents:
                cell = parents[cell]
                route.append(cell)
            return route[::-1]
        for neighbor in neighbors(cell, walls, width, height):
            if neighbor not in parents:
                parents[neighbor] = cell
                queue.append(neighbor)
"""
REUSING = """
def count_regions(rows):
    seen, count = set(), 0
    for y in range(len(rows)):
        for x in range(len(rows[0])):
            count += (x, y) not in seen
            letter, todo = rows[y][x], [(x, y)]
            while todo:
                x, y = todo.pop(0)
                seen.add((x, y))
                for a, b in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
                    is_inside = 0 <= b < len(rows) and 0 <= a < len(rows[0])
                    if is_inside and rows[b][a] == letter and (a, b) not in {*seen, *todo}:
                        todo.append((a, b))
    return count
"""
WHOLE_NUMBER = """
def is_wall(x, y, favorite):
    number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    return x < 0 or y < 0 or number % 2 == 1
"""


@thorough
@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("keys_and_doors", CATCHING, "If every negative index did raise"),
        ("keys_and_doors", COUNTING_KEYS, "skips it when `(x, y, len(keys)) in seen`"),
        ("shortest_route", START_GETS_A_PARENT, "goes in a circle"),
        ("count_regions", REUSING, "Line 9 assigns to `y`"),
        ("is_wall", WHOLE_NUMBER, "count the ones"),  # a larger 3 would change the parity by luck
    ],
)
def test_the_finding_names_what_really_happened(name, source, words):
    assert words in check(name, build(name, source)).findings[0].text


@thorough
def test_a_number_that_is_subtracted_is_not_called_a_limit():
    wrapped_clock = "q.append((a, b, t + 1)) => q.append(key) && lcm(W, H) => lcm(W, len(rows) - 2)"
    report = check("crossing_time", build("crossing_time", LOOK_UP, wrapped_clock))
    assert not report.passed
    assert "fixed_limit" not in [finding.mistake for finding in report.findings]


@thorough
def test_a_second_fault_does_not_hide_why_a_case_has_no_answer():
    function = without_source(shortest("start in walls => False && popleft() => pop()"))
    assert "Is the start tested for a wall" in check("shortest_steps", function).findings[0].text


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ("deque([start]) => [start]", "belongs to a deque"),
        slowly(
            "for neighbor in neighbors(state) => neighbors = neighbors(state)\n"
            "        for neighbor in neighbors",
            "hides any function",
        ),
        slowly("return distances[state] => break && return None => distances[state]", "`return`"),
    ],
)
def test_common_accidents_get_plain_words(edit, words):
    assert words in check("fewest_steps", taught("fewest_steps", edit)).findings[0].text


@thorough
def test_a_helper_with_no_return_is_named():
    edit = "return [(a, b) for => [(a, b) for"
    assert "`onward` ended without returning" in str(report_on("count_within", edit))


def test_two_faults_give_two_findings_without_the_source():
    function = without_source(shortest("(start, 0) => (start, 1) && return None => return -1"))
    findings = check("shortest_steps", function).findings
    assert {finding.mistake for finding in findings} == {"counts_cells", "no_route_not_none"}


def test_answers_are_shown_as_they_came_back():
    report = check("neighbors", lambda *case: [*sum(solutions.neighbors(*case), ())])
    assert "Came back: [1, 0, 0, 1]" in report.evidence and "TypeError" not in str(report)


def test_cells_as_lists_get_a_caution_and_then_the_blame():
    edit = "[(a, b) for => [[a, b] for"
    assert "Return tuples" in str(report_on("neighbors", edit))
    assert "Return tuples" in str(report_on("shortest_steps", edit))


def untouched(favorite, limit):
    """A stub."""
    raise NotImplementedError


@pytest.mark.parametrize("function", [untouched, lambda favorite, limit: None])
def test_an_untouched_exercise_is_not_attempted(function):
    report = check("count_within", function)
    assert str(report) == "count_within: not attempted yet" and not report.passed


@pytest.mark.parametrize(
    ("name", "edit", "words"),
    [
        ("is_wall", "    number = => \n    raise NotImplementedError\n    number =", "left over"),
        slowly("shortest_steps", "x, y = cell => raise NotImplementedError", "not written yet"),
    ],
)
def test_any_other_function_is_attempted(name, edit, words):
    report = report_on(name, edit)
    assert report.attempted and words in report.findings[0].text


@pytest.mark.parametrize(
    "edit",
    [
        "goal): => goal, seen=set()): && queue, seen = => queue, _ =",
        slowly("def shortest => seen = set()\ndef shortest && queue, seen = => queue, _ ="),
    ],
)
def test_what_outlives_a_call_is_named_and_the_stepper_agrees_with_the_report(edit):
    function = shortest(edit)
    report = check("shortest_steps", function)
    assert "`seen` is made outside" in str(report) and "After:" in report.evidence
    view = report.stepper()
    view.slider.value = view.slider.max
    assert view.text.endswith(f"It returns {report.evidence.rpartition(' ')[2]}.")


@thorough
def test_a_get_from_an_empty_queue_is_stopped_at_its_line():
    edit = "deque([start]) => __import__('queue').Queue(); queue.put(start)"
    finding = report_on("shortest_steps", f"{edit} && popleft => get && append => put").findings[0]
    assert "queue.get()" in finding.place.source and "empty()" in finding.text


@thorough
def test_a_home_made_queue_is_followed():
    line = "class Line:\n    def __init__(self, items): self.items = items\n"
    line += "    def __len__(self): return len(self.items)\n"
    line += "    def append(self, item): self.items.append(item)\n"
    line += "    def popleft(self): return self.items.pop()\n"
    function = build("shortest_steps", line + QUEUE, "= deque( => = Line(")
    assert "still waits" in check("shortest_steps", function).findings[0].text


def test_a_failure_in_explaining_is_never_hidden_and_costs_no_mark(monkeypatch):
    monkeypatch.setattr(habits, "no_search", lambda evidence: 1 / 0)
    exercise = Exercise("f", abs, [(1,), (2,), (3,)])
    in_this_process = build("f", "def f(n):\n    return eval('n + 1')")
    with pytest.warns(RuntimeWarning, match="ZeroDivisionError"):
        report = check(exercise, in_this_process)
    assert (report.passed, report.score, report.findings) == (False, 0.6, ())
