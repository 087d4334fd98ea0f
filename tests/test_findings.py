"""What the checker says about wrong code."""

import linecache

import pytest
from attempts import HALVING, PATHS, QUEUE, SCAN, STYLES, build, shortest

from bfskit.exercises import Exercise, check
from bfskit.exercises.catalog import solutions
from bfskit.exercises.hints import solution_source


def report_on(name, edit):
    return check(name, build(name, solution_source(name), edit))


def marked(finding):
    return linecache.getline(finding.place.file, finding.line)


def usual_mistakes():
    """A sample of the mistakes, in the styles by turns. The benchmark has them all."""
    taken = set()
    for name, (sources, edits) in STYLES.items():
        for turn, (mistake, versions) in enumerate(edits.items()):
            written = [(source, edit) for source, edit in zip(sources, versions) if edit]
            if mistake not in taken and (name == "shortest_steps" or turn % 2):
                taken.add(mistake)
                yield pytest.param(name, *written[turn % 2 % len(written)], mistake, id=mistake)


@pytest.mark.parametrize(("name", "source", "edit", "mistake"), list(usual_mistakes()))
def test_usual_mistakes_keep_their_names(name, source, edit, mistake):
    assert check(name, build(name, source, edit)).mistake == mistake


@pytest.mark.parametrize(
    ("name", "edit", "line", "words"),
    [
        ("neighbors", " and (a, b) not in walls => ", "return [", "never uses `walls`"),
        ("neighbors", "return [(a, b) => print([(a, b) && walls] => walls])", "print", "prints"),
        ("shortest_steps", "deque([start]) => deque(start)", "deque(start)", "argument apart"),
        ("shortest_steps", "popleft() => popleft", "popleft", "a function"),
        ("shortest_steps", "a < width => a <= width", "a <= width", "look at your `neighbors`"),
        ("shortest_steps", "[cell] + 1 => [cell] + 2", "+ 2", "the right number"),
        ("shortest_route", "route[::-1] => route", "return route", "backwards"),
        ("fewest_steps", "popleft() => pop()", "queue.pop()", "as a stack does"),
        ("is_wall", "3 * x => 2 * x", "number =", "in binary"),
        ("has_blizzard", "x - 1 - time => x - 1 + time", '">"', "began at"),
        ("cheapest_cost", "[(0, start)] => [(1, start)]", "heap = ", "the right number?"),
        ("cheapest_cost", "heappush(heap,  => heap.append(", "heap.append", "heap order"),
        ("fewest_steps", "is_goal(state): => state == is_goal:", "== is_goal", "never called"),
        ("shortest_route", "route[::-1] => route.reverse()", "reverse", "hands nothing back"),
        (
            "count_within",
            "max_steps=limit => max_steps=limit + 1",
            "limit + 1",
            "one layer too far",
        ),
        (
            "crossing_time",
            "(*cell, time + 1) => (*cell, time)",
            ", time)",
            "the minute in which it starts",
        ),
        ("three_trips", "clock += minutes => clock = minutes", "clock =", "replace it"),
        ("nearest_start", "path[0] => path[-1]", "path[-1]", "the first, or the last"),
        ("count_regions", "seen.update( => seen.union(", "union", "nothing is done"),
    ],
)
def test_a_fault_is_described_and_its_line_is_marked(name, edit, line, words):
    report = report_on(name, edit)
    assert words in str(report)
    (finding,) = report.findings
    assert line in marked(finding) and f"--> {finding.line:>3}" in str(report)
    assert finding.kind == "fault" and finding.text == f"{finding.observation} {finding.question}"


def test_a_step_off_the_top_that_wraps_to_the_exit_does_not_pass():
    edit = "(x, y) in (entrance, way_out) => rows[y][x] == '.' && "
    edit += "state[0] == way_out => state[0][1] in (-1, height + 1)"
    report = report_on("crossing_time", edit)
    assert not report.passed and "Came back: 1" in report.evidence


def test_a_line_that_only_shows_the_fault_is_not_called_the_fault():
    report = report_on("fewest_steps", "neighbors(state) => neighbors[state]")
    (finding,) = report.findings
    assert (finding.kind, finding.mistake) == ("symptom", "never_called")
    assert "first shows" in str(report) and "-->" not in str(report)


def test_a_repair_names_every_line_that_it_changes():
    function = build(
        "shortest_route", solution_source("shortest_route"), "return None => return []"
    )
    (finding,) = check("shortest_route", function).findings
    lines = [linecache.getline(place.file, place.line).strip() for place in finding.places]
    assert (finding.kind, lines) == ("fault", ["return []"] * 2)


def test_a_helper_is_blamed_before_the_search_that_uses_it():
    report = report_on("shortest_steps", " and (a, b) not in walls => ")
    assert {finding.place.function for finding in report.findings} == {"neighbors"}


SHARED_ROUTE = """
def shortest_route(walls, width, height, start, goal):
    todo, seen = [(start, [start])] * (start not in walls), {start}
    for cell, route in todo:
        if cell == goal:
            return route
        for other in set(neighbors(cell, walls, width, height)) - seen:
            seen.add(other)
            route.append(other)
            todo.append((other, route))
"""
DIVING = """
def shortest_steps(walls, width, height, start, goal):
    seen = set()
    def dive(cell):
        seen.add(cell)
        onward = (dive(n) for n in neighbors(cell, walls, width, height) if n not in seen)
        return 0 if cell == goal else min((n + 1 for n in onward if n is not None), default=None)
    return None if start in walls else dive(start)
"""
BY_CELL = "(0, start) => (start, 0) && total, (x, y) = => (x, y), total = && "
BY_CELL += "(best[cell], cell) => (cell, best[cell])"
WHOLE_MAP = "(x - 1 - time) % width + 1 => (x - time) % (width + 2) && "
WHOLE_MAP += "(x - 1 + time) % width + 1 => (x + time) % (width + 2) && "
WHOLE_MAP += "(y - 1 - time) % height + 1 => (y - time) % (height + 2) && "
WHOLE_MAP += "(y - 1 + time) % height + 1 => (y + time) % (height + 2)"


@pytest.mark.parametrize(
    ("name", "source", "edit", "mistake"),
    [
        ("shortest_steps", DIVING, None, "depth_first"),
        ("shortest_route", SHARED_ROUTE, None, "shared_by_routes"),
        ("cheapest_cost", "", BY_CELL, "heap_by_cell"),
        ("crossing_time", "", "(time + 1) % period => time + 1", "time_without_period"),
        ("has_blizzard", "", WHOLE_MAP, "wraps_through_wall"),
    ],
)
def test_the_central_misconceptions_are_recognised(name, source, edit, mistake):
    source = solution_source("neighbors") + source if source else solution_source(name)
    assert check(name, build(name, source, edit)).mistake == mistake


def test_a_right_helper_is_not_blamed_for_states_that_grow():
    source = solution_source("fewest_steps") + "\n" + solution_source("keys_and_doors")
    edit = "keys | {symbol} => keys + symbol && bfs((start, frozenset()) => "
    edit += "fewest_steps((start, '') && .steps => "
    findings = check("keys_and_doors", build("keys_and_doors", source, edit)).findings
    assert any("grows without end" in finding.text for finding in findings)
    assert all(f.place is None or f.place.function != "fewest_steps" for f in findings)


def test_a_byte_on_the_start_is_named_as_such():
    report = report_on(
        "first_blocker", "if has_route(len(cells)) => if (0, 0) in cells or has_route(len(cells))"
    )
    assert "no cell" not in str(report) and "on the start" in str(report)


def test_a_search_that_forgets_its_keys_is_named():
    assert (
        report_on("keys_and_doors", "keys | {symbol} => frozenset(symbol)").mistake
        == "forgets_keys"
    )


def test_an_endless_bisection_is_not_blamed_on_its_many_searches():
    function = build("first_blocker", PATHS + HALVING, "lo = mid + 1 => lo = mid")
    (finding,) = check("first_blocker", function).findings
    assert "while lo < hi" in marked(finding) and "`lo` is" in finding.text


def test_counting_turns_of_the_loop_is_seen():
    edit = "cell = queue.popleft() => cell = queue.popleft(); turns += 1 && "
    edit += "distances = {start: 0} => distances, turns = {start}, -1 && return distances[cell] "
    edit += (
        "=> return turns && distances[neighbor] = distances[cell] + 1 => distances.add(neighbor)"
    )
    assert report_on("shortest_steps", edit).mistake == "counts_cells"


def test_an_answer_that_only_happens_to_equal_the_turns_is_not_said_to_count_them():
    late = "if neighbor not in distances => if neighbor not in done && "
    late += "distances = {start: 0} => distances, done = {start: 0}, set() && "
    late += "state = queue.popleft() => state = queue.popleft(); done.add(state)"
    report = report_on("fewest_steps", late)
    assert "Expected:  1\nCame back: 2" in report.evidence
    assert report.mistake != "counts_cells" and "counts the" not in report.findings[0].text


def test_two_faults_give_two_findings_and_no_mended_code():
    report = check("shortest_steps", shortest("popleft() => pop() && (start, 0) => (start, 1)"))
    assert sorted(finding.line for finding in report.findings[:2]) == [5, 7]
    assert report.mistake is None and "popleft" not in str(report)


def test_two_faults_give_two_findings_without_the_source():
    function = shortest("start in walls => False && return None => return -1")
    del linecache.cache[function.__code__.co_filename]
    findings = check("shortest_steps", function).findings
    assert {finding.mistake for finding in findings} == {"start_on_wall", "no_route_not_none"}


def test_a_harmless_habit_is_not_blamed_for_another_fault():
    queues_walls = (
        "if (nx, ny) in blocked or => if && if here in done => if here in {*done, *blocked}"
    )
    report = check(
        "shortest_steps", build("shortest_steps", PATHS, f"{queues_walls} && - 1 => - 2")
    )
    assert "len(path) - 2" in marked(report.findings[0]) and "is a wall" not in str(report)


def test_a_sound_search_is_not_blamed_for_a_slip_around_it():
    function = build("first_blocker", QUEUE + SCAN, "(size - 1, size - 1) => (size, size)")
    report = check("first_blocker", function)
    assert report.mistake == "exit_never_reached"
    assert "In shortest_steps" not in str(report)


def test_a_failure_is_small_and_its_call_can_be_pasted():
    function = shortest("popleft() => pop()")
    report = check("shortest_steps", function)
    call, expected, result = (line.split(":", 1)[1] for line in report.evidence.split("\n"))
    assert eval(call, {"shortest_steps": function}) == int(result) != int(expected)
    assert report.scene.grid.walls.size <= 6 and len(report.scene.route) == int(expected) + 1
    call = report_on("fewest_steps", "+ 1 => + 2").evidence.split("\n")[0].removeprefix("Call:")
    assert eval(call, {"fewest_steps": solutions.fewest_steps}) == 1


def test_answers_are_shown_as_they_came_back():
    report = check(
        "neighbors", lambda *case: [n for cell in solutions.neighbors(*case) for n in cell]
    )
    assert "Came back: [1, 0, 0, 1]" in report.evidence and "TypeError" not in str(report)
    long = Exercise("nine", lambda n: list(range(n)), [(9,)])
    assert "[0, 1, 2, 3, 4, 5, 6, 7]" in check(long, lambda n: list(range(n - 1))).evidence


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
        ("is_wall", "return x < 0 => x < 0", "returns None"),
        ("is_wall", "    number = => \n    raise NotImplementedError\n    number =", "left over"),
        ("shortest_steps", "x, y = cell => raise NotImplementedError", "not written yet"),
    ],
)
def test_any_other_function_is_attempted(name, edit, words):
    report = report_on(name, edit)
    assert report.attempted and words in report.findings[0].text


def test_the_notebooks_own_variables_are_named_and_left_alone():
    edit = "distances = {start: 0} => distances[start] = 0"
    function = build("shortest_steps", solution_source("shortest_steps"), edit)
    function.__globals__["distances"] = lessons = {(0, 0): 0, (1, 0): 1}
    report = check("shortest_steps", function)
    assert report.mistake == "remembers_between_calls" and "distances" in marked(report.findings[0])
    assert function.__globals__["distances"] is lessons and lessons == {(0, 0): 0, (1, 0): 1}


def test_a_harmless_record_outside_the_function_is_not_blamed():
    edit = (
        "def is_wall => ONES = {0: 0}\ndef is_wall && 3 * x => ONES[0] + ONES.setdefault(x, 2 * x)"
    )
    assert "made outside" not in str(report_on("is_wall", edit))


def test_a_default_argument_gives_the_same_report_every_time():
    function = shortest("goal): => goal, seen=set()): && queue, seen = => queue, _ =")
    first, second = (str(check("shortest_steps", function)) for _ in range(2))
    assert first == second and "`seen` is made outside" in first


def test_a_get_from_an_empty_queue_is_stopped_at_its_line():
    edit = "deque([start]) => __import__('queue').Queue(); queue.put(start)"
    (finding,) = report_on("shortest_steps", f"{edit} && popleft => get && append => put").findings
    assert "queue.get()" in marked(finding) and "empty()" in finding.text


def test_a_vertex_that_waits_twice_is_not_said_to_be_out_of_turn():
    source = """
from collections import deque
def fewest_steps(start, neighbors, is_goal):
    queue, done, steps = deque([start]), set(), {start: 0}
    while queue:
        state = queue.popleft()
        done.add(state)
        if is_goal(state):
            return steps[state]
        for other in neighbors(state):
            if other not in done:
                steps[other] = steps[state] + 1
                queue.append(other)
"""
    report = check("fewest_steps", build("fewest_steps", source))
    assert not report.passed and "still waits" not in str(report)


def test_a_claim_that_holds_for_only_some_cases_says_so():
    def two_answers(*case):
        return -1 if solutions.shortest_steps(*case) is None else 7

    text = str(check("shortest_steps", two_answers))
    assert "On the rest, it returns 7 on every case" in text


@pytest.mark.parametrize(
    ("ending", "blamed"), [("return top", None), ("top = min(a, b)\n    return top", "min(a, b)")]
)
def test_an_answer_comes_only_from_the_line_that_made_it(ending, blamed):
    source = f"def product(a, b):\n    top = a\n    {ending}\n"
    source = source.replace("    return top", "    other = min(b, a)\n    return top")
    exercise = Exercise("product", lambda a, b: a**b + 7 * b, [(2, 3), (4, 3), (3, 5)])
    text = check(exercise, build("product", source)).findings[0].text
    assert "min(b, a)" not in text and (f"comes from `{blamed}`" in text) == bool(blamed)


def test_the_kits_search_is_named_at_the_line_that_calls_it():
    source = """
from gridlib import bfs
def cheapest_cost(costs, start, goal):
    def beside(cell):
        return [c for c in costs if abs(c[0] - cell[0]) + abs(c[1] - cell[1]) == 1]
    path = bfs(start, beside, is_goal=lambda cell: cell == goal).path
    return path and sum(costs[cell] for cell in path[1:])
"""
    finding = check("cheapest_cost", build("cheapest_cost", source)).findings[0]
    assert "`bfs` on line 6 counts steps" in finding.text and "bfs(" in marked(finding)


def test_a_slice_that_would_cancel_the_fault_is_not_blamed():
    source = """
def is_wall(x, y, favorite):
    bits = bin(x * x + 3 * x + 2 * x * y + y + y * y + favorite)[2:]
    return min(x, y) < 0 or bits.count("1") % 2 == 0
"""
    assert check("is_wall", build("is_wall", source)).findings[0].line == 4


def test_a_home_made_queue_is_followed():
    line = "class Line:\n    def __init__(self, items): self.items = items\n"
    line += "    def __len__(self): return len(self.items)\n"
    line += "    def append(self, item): self.items.append(item)\n"
    line += "    def popleft(self): return self.items.pop()\n"
    function = build("shortest_steps", line + QUEUE, "= deque( => = Line(")
    assert "still waits in `queue`" in check("shortest_steps", function).findings[0].text


def test_a_right_number_is_not_called_wrong_however_it_was_added_up():
    source = """
def is_wall(x, y, favorite):
    value = x * x + 3 * x + 2 * x * y + y + y * y
    value += favorite
    return min(x, y) < 0 or bin(value).endswith("1")
"""
    assert "has the right number" in check("is_wall", build("is_wall", source)).findings[0].text


def test_an_argument_whose_call_is_never_reached_is_not_said_to_be_uncalled():
    text = report_on("fewest_steps", "is_goal(state): => is_goal:").findings[0].text
    assert "`is_goal` is a function, but it is never called" in text
