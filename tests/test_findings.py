"""What the checker says about wrong code, and that accidents in it do no harm."""

import linecache
import sys
import threading
import time

import pytest
from attempts import HALVING, LOOK_UP, PATHS, QUEUE, SCAN, STYLES, build, shortest

from bfskit.checker.explaining import repair
from bfskit.checker.running import guard, tracer, trials
from bfskit.exercises import Exercise, check, checker
from bfskit.exercises.catalog import solutions
from bfskit.exercises.hints import solution_source

GIVES_UP_WITH_NONE = "return len(distances) => return None && continue => return len(distances)"


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setattr(checker, "MAX_WORK", 100_000)
    monkeypatch.setattr(trials, "EVIDENCE_WORK", 200_000)


def report_on(name, edit):
    return check(name, build(name, solution_source(name), edit))


def marked(finding):
    return linecache.getline(finding.place.file, finding.line)


@pytest.fixture
def no_repair(monkeypatch):
    monkeypatch.setattr(repair, "MOST_NODES", 0)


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
def test_usual_mistakes_keep_their_names(name, source, edit, mistake, no_repair):
    assert check(name, build(name, source, edit)).mistake == mistake


@pytest.mark.parametrize(
    ("name", "edit", "line", "words"),
    [
        ("neighbors", " and (a, b) not in walls => ", "return [", "(1, 0), which is a wall"),
        ("neighbors", "return [(a, b) => print([(a, b) && walls] => walls])", "print", "prints"),
        ("shortest_steps", "deque([start]) => deque(start)", "deque(start)", "`cell` is 0"),
        ("shortest_steps", "popleft() => popleft", "popleft", "`neighbors` passes its own"),
        ("shortest_steps", "a < width => a <= width", "a <= width", "off the map"),
        ("shortest_steps", "[cell] + 1 => [cell] + 2", "+ 2", "the number 2"),
        ("shortest_route", "route[::-1] => route", "return route", "backwards"),
        ("fewest_steps", "popleft() => pop()", "queue.pop()", "as a stack does"),
        ("is_wall", "3 * x => 2 * x", "number =", "in binary"),
        ("has_blizzard", "x - 1 - time => x - 1 + time", '">"', "began at"),
        ("cheapest_cost", "[(0, start)] => [(1, start)]", "heap = ", "1 too high"),
        ("cheapest_cost", "heappush(heap,  => heap.append(", "heap.append", "marked line"),
        ("fewest_steps", "is_goal(state): => state == is_goal:", "== is_goal", "never called"),
        ("fewest_steps", "neighbors(state) => neighbors[state]", "neighbors[", "never called"),
        ("shortest_route", "route[::-1] => route.reverse()", "reverse", "`reverse()` hand back"),
        ("count_within", "== limit => > limit", "> limit", "marked line"),
        ("count_within", GIVES_UP_WITH_NONE, "return None", "marked line"),
        ("crossing_time", "(*cell, time + 1) => (*cell, time)", "not has_blizzard", "marked line"),
        ("crossing_time", "state not in seen => cell not in seen", "not in seen", "marked line"),
    ],
)
def test_a_fault_is_described_and_its_line_is_marked(name, edit, line, words):
    report = report_on(name, edit)
    assert words in str(report)
    (finding,) = report.findings
    assert line in marked(finding) and f"--> {finding.line:>3}" in str(report)


def test_a_step_off_the_top_that_wraps_to_the_exit_does_not_pass():
    edit = "(x, y) in (entrance, way_out) => rows[y][x] == '.' && "
    edit += "(x, y) == way_out => y in (-1, height + 1)"
    report = report_on("crossing_time", edit)
    assert not report.passed and "Came back: 1" in report.evidence


def test_a_missing_return_is_not_suggested_where_there_is_one(no_repair):
    report = report_on("fewest_steps", "return distances[state] => break")
    (finding,) = report.findings
    assert "None even where" in finding.text and "missing" not in finding.text
    assert finding.line is None


def test_a_right_helper_is_not_blamed_for_states_that_grow(no_repair):
    source = solution_source("fewest_steps") + "\n" + solution_source("keys_and_doors")
    edit = "keys | {symbol} => keys + symbol && bfs((start, frozenset()) => "
    edit += "fewest_steps((start, '') && .steps => "
    findings = check("keys_and_doors", build("keys_and_doors", source, edit)).findings
    assert any("grow without end" in finding.text for finding in findings)
    assert all(f.place is None or f.place.function != "fewest_steps" for f in findings)


def test_a_byte_on_the_start_is_named_as_such(no_repair):
    report = report_on(
        "first_blocker", "if has_route(len(cells)) => if (0, 0) in cells or has_route(len(cells))"
    )
    assert "no cell" not in str(report) and "on the start" in str(report)


def test_a_search_that_forgets_its_keys_is_named(no_repair):
    assert (
        report_on("keys_and_doors", "keys | {symbol} => frozenset(symbol)").mistake
        == "forgets_keys"
    )


def test_an_endless_bisection_is_not_blamed_on_its_many_searches(no_repair):
    function = build("first_blocker", PATHS + HALVING, "lo = mid + 1 => lo = mid")
    (finding,) = check("first_blocker", function).findings
    assert "while lo < hi" in marked(finding) and "`lo` at" in finding.text


def test_counting_turns_of_the_loop_is_seen(no_repair):
    edit = "cell = queue.popleft() => cell = queue.popleft(); turns += 1 && "
    edit += "distances = {start: 0} => distances, turns = {start}, -1 && return distances[cell] "
    edit += (
        "=> return turns && distances[neighbor] = distances[cell] + 1 => distances.add(neighbor)"
    )
    assert report_on("shortest_steps", edit).mistake == "counts_cells"


def test_two_faults_give_two_findings_and_no_mended_code():
    report = check("shortest_steps", shortest("popleft() => pop() && (start, 0) => (start, 1)"))
    assert sorted(finding.line for finding in report.findings[:2]) == [5, 7]
    assert report.mistake is None and "popleft" not in str(report)


def test_two_faults_give_two_findings_without_the_source():
    function = shortest("start in walls => False && return None => return -1")
    del linecache.cache[function.__code__.co_filename]
    findings = check("shortest_steps", function).findings
    assert {finding.mistake for finding in findings} == {"start_on_wall", "no_route_not_none"}


def test_the_search_is_drawn_beside_the_right_one(no_repair):
    (finding, *_) = check("shortest_steps", shortest("and (a, b) not in walls => ")).findings
    yours, right = finding.scenes
    (wall,) = yours.marked
    assert not yours.grid.is_open(wall) and wall in yours.distances and wall not in right.distances


def test_the_valley_is_drawn_at_the_minute_that_goes_wrong(no_repair):
    function = build("crossing_time", LOOK_UP, "ok(a, b, t + 1) => ok(a, b, t + 2)")
    finding = next(each for each in check("crossing_time", function).findings if each.scenes)
    yours, right = finding.scenes
    minute = yours.title.removeprefix("Yours, ")
    assert f"{yours.focus} at {minute}" in finding.text
    assert (yours.focus in yours.marked) != (yours.focus in right.marked)


def test_a_harmless_habit_is_not_blamed_for_another_fault(no_repair):
    queues_walls = (
        "if (nx, ny) in blocked or => if && if here in done => if here in {*done, *blocked}"
    )
    report = check(
        "shortest_steps", build("shortest_steps", PATHS, f"{queues_walls} && - 1 => - 2")
    )
    assert "1 too low" in str(report) and "is a wall" not in str(report)


def test_a_sound_search_is_not_blamed_for_a_slip_around_it(no_repair):
    function = build("first_blocker", QUEUE + SCAN, "(size - 1, size - 1) => (size, size)")
    report = check("first_blocker", function)
    assert report.mistake == "exit_never_reached"
    assert "In shortest_steps" not in str(report)


def test_a_failure_is_small_and_its_call_can_be_pasted(no_repair):
    function = shortest("popleft() => pop()")
    report = check("shortest_steps", function)
    call, expected, result = (line.split(":", 1)[1] for line in report.evidence.split("\n"))
    assert eval(call, {"shortest_steps": function}) == int(result) != int(expected)
    assert report.scene.grid.walls.size <= 6 and len(report.scene.route) == int(expected) + 1
    call = report_on("fewest_steps", "+ 1 => + 2").evidence.split("\n")[0].removeprefix("Call:")
    assert eval(call, {"fewest_steps": solutions.fewest_steps}) == 1


def test_answers_are_shown_as_they_came_back(no_repair):
    report = check(
        "neighbors", lambda *case: [n for cell in solutions.neighbors(*case) for n in cell]
    )
    assert "Came back: [1, 0, 0, 1]" in report.evidence and "TypeError" not in str(report)
    long = Exercise("nine", lambda n: list(range(n)), [(9,)])
    assert "[0, 1, 2, 3, 4, 5, 6, 7]" in check(long, lambda n: list(range(n - 1))).evidence


def test_cells_as_lists_get_a_caution_and_then_the_blame(no_repair):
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


def test_a_harmless_record_outside_the_function_is_not_blamed(no_repair):
    edit = (
        "def is_wall => ONES = {0: 0}\ndef is_wall && 3 * x => ONES[0] + ONES.setdefault(x, 2 * x)"
    )
    assert "made outside" not in str(report_on("is_wall", edit))


def test_a_default_argument_gives_the_same_report_every_time():
    function = shortest("goal): => goal, seen=set()): && queue, seen = => queue, _ =")
    first, second = (str(check("shortest_steps", function)) for _ in range(2))
    assert first == second and "`seen` is made outside" in first


def test_a_get_from_an_empty_queue_is_stopped_at_its_line(no_repair):
    edit = "deque([start]) => __import__('queue').Queue(); queue.put(start)"
    (finding,) = report_on("shortest_steps", f"{edit} && popleft => get && append => put").findings
    assert "queue.get()" in marked(finding) and "empty()" in finding.text


ACCIDENTS = {
    "while True: pass": "still going",
    "while True:\n try:\n  while True: pass\n except: pass": "still going",
    "while True:\n try:\n  while n: pass\n except BaseException as e: n = e": "stopped",
    "queue = [n]\nwhile True: queue += queue[:5_000_000]": "`queue` had grown",
    "seen = []\nwhile n not in seen: seen.append(-1)": "still going",
    "__import__('sys').exit()": "SystemExit",
    "return input()": "nobody answers",
    "return f(n)": "RecursionError",
}


@pytest.mark.parametrize("body", ACCIDENTS)
def test_accidents_are_explained_and_leave_no_thread(body, no_repair, monkeypatch):
    monkeypatch.setattr(tracer, "MAX_GROWTH", 20 * 2**20)
    source = "def f(n):\n" + "".join(f" {line}\n" for line in body.split("\n"))
    threads = set(threading.enumerate())
    report = check(Exercise("same", abs, [(1,)]), build("f", source))
    assert ACCIDENTS[body] in str(report) and report.score == 0
    assert set(threading.enumerate()) <= threads and sys.gettrace() is None


def test_a_slow_machine_changes_no_verdict_but_waiting_is_ended(monkeypatch):
    def sleeps(n):
        time.sleep(0.2)
        return n

    exercise = Exercise("same", abs, [(1,)])
    monkeypatch.setattr(time, "monotonic", iter(range(0, 10**9, 100)).__next__)
    assert check(exercise, sleeps).passed
    monkeypatch.setattr(guard, "BLOCKED_TICKS", 1)
    assert "waiting" in str(check(exercise, sleeps))


def test_printing_and_changing_arguments_harm_nothing(capsys):
    def rude(walls, *rest):
        print("noise" * 10_000)
        answer = solutions.shortest_steps(walls, *rest)
        walls.add((0, 0))
        return answer

    assert check("shortest_steps", rude).passed and check("shortest_steps", shortest(None)).passed
    assert capsys.readouterr().out == ""
