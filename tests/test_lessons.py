"""Hold every lesson to the conventions, and check what lessons 00 to 03 and 05 claim."""

import ast
import json
import math
import re
import tomllib
from collections import deque
from itertools import pairwise, product
from random import Random

import matplotlib.pyplot as plt
import plain
import pytest
from lessons import (
    FOLDER,
    NOTEBOOKS,
    at_end,
    cells_of,
    fewest,
    floor_of,
    layers_from,
    lesson,
    notebook,
    run,
    worked_solutions,
)

from bfskit.checker.finding import Kind
from bfskit.checker.showing.report import HEADINGS
from bfskit.exercises import check, step_into, try_on
from bfskit.exercises.catalog import EXERCISES
from bfskit.widgets import InputBox, step_through
from bfskit.widgets.prediction import QUESTIONS, Prediction
from gridlib import Grid, InputError, Memory, Office, Valley, bfs
from gridlib.limits import MAX_STATES

NUMBERS = [path.name.split("_")[0] for path in NOTEBOOKS]
PUZZLES = ["01", "02", "03"]
every_lesson = pytest.mark.parametrize("number", NUMBERS)


def printed(capsys, function, *arguments):
    capsys.readouterr()
    function(*arguments)
    return capsys.readouterr().out


def heatmap(draw, value):
    """The numbers that a lesson's function hands to imshow, by cell, and the Axes."""
    plt.close("all")
    run("draw(value)", {"draw": draw, "value": value})
    ax = plt.gcf().axes[0]
    table = ax.images[-1].get_array()
    cells = plain.rectangle(*table.shape[::-1])
    return {(x, y): table[y, x] for x, y in cells if math.isfinite(table.data[y, x])}, ax


def frames(stepper):
    """The scenes at each step. The stepper is left where it was."""
    opening, scenes = stepper.slider.value, []
    for step in range(stepper.slider.max + 1):
        stepper.slider.value = step
        scenes.append(stepper.scenes)
    stepper.slider.value = opening
    return scenes


def within(distances, limit):
    return {cell: steps for cell, steps in distances.items() if steps <= limit}


# The conventions


@every_lesson
def test_worked_solutions_are_folded_and_pass(number):
    for source in cells_of(number, tag="solution"):
        assert source.startswith("<details>\n") and source.endswith("</details>")
    assert lesson(number).prose.count("```python") == len(worked_solutions(number))
    assert not any("\ndef " in source for source in cells_of(number, "markdown", without="spoiler"))
    names = lesson(number).solved()
    for stub in cells_of(number, tag="exercise"):
        name = ast.parse(stub).body[-1].name
        report = check(name, names[name], own_search=True)
        assert report.passed, report
        assert names["step_into"] is step_into and step_into(name, names[name]).line


def test_every_exercise_is_set_once_and_left_undone():
    reports = []
    for number in NUMBERS:
        stubs = cells_of(number, tag="exercise")
        following = dict(pairwise(cells_of(number)))
        reports += [lesson(number).values[following[stub]] for stub in stubs]
    assert sorted(report.name for report in reports) == sorted(EXERCISES)
    assert not any(report.attempted for report in reports)


@every_lesson
def test_a_lesson_asks_its_own_questions_and_no_source_holds_their_reasons(number):
    file = plain.ROOT / f"bfskit/widgets/questions/{number}.toml"
    own = (
        [QUESTIONS[name] for name in tomllib.loads(file.read_text("utf-8"))]
        if file.exists()
        else []
    )
    values = lesson(number).values.values()
    assert [value.question for value in values if isinstance(value, Prediction)] == own
    assert not any(question.why[:40] in cell for question in own for cell in cells_of(number))


@every_lesson
def test_a_lesson_runs_without_its_spoilers(number):
    names = {}
    for source in cells_of(number, "code", without="spoiler"):
        run(source, names)
    assert "suspect" not in names
    assert "Bug hunt" not in "".join(cells_of(number, without="spoiler"))
    assert set(cells_of(number, tag="exercise")) <= set(cells_of(number, without="spoiler"))


@every_lesson
def test_no_global_has_a_name_that_a_learner_would_use(number):
    usual = {"bfs", "seen", "visited", "frontier", "grid", "memory", "office", "valley", "search"}
    for source in [*worked_solutions("00"), *worked_solutions(number)]:
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.arg(name) | ast.FunctionDef(name) | ast.Name(name, ast.Store()):
                    usual.add(name)
    assert set(lesson(number).names) & usual <= set(EXERCISES)


@every_lesson
def test_links_lead_to_what_students_have(number):
    links = re.findall(r"\]\((?!https:)([^)#]+)", "".join(cells_of(number, "markdown")))
    assert links and all((FOLDER / link).is_file() for link in links)
    assert not any(link.endswith(("labs.md", "key.md")) for link in links)


@pytest.mark.parametrize(("number", "following"), list(pairwise(NUMBERS)))
def test_a_lesson_ends_by_naming_the_next(number, following):
    before, after = "\n".join(cells_of(number)).split("Next: ")
    assert "## Recap" in before and notebook(following).name in after and "\n" not in after


@every_lesson
def test_committed_notebooks_show_described_pictures_and_no_widgets(number):
    stored = json.loads(notebook(number).read_bytes())
    code = [cell for cell in stored["cells"] if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell["outputs"]]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert pictures and all(picture["metadata"]["image/png"]["alt"] for picture in pictures)
    assert "widgets" not in stored["metadata"]
    assert not any("widget-view" in kind for output in outputs for kind in output.get("data", {}))
    assert not any(output["output_type"] == "error" for output in outputs)


@pytest.mark.parametrize(
    ("number", "example", "counterexample"),
    [
        (
            "00",
            "width=3, height=3, start=(0, 0), goal=(2, 2)",
            "width=4, height=3, start=(0, 0), goal=(3, 2)",
        ),
        ("01", "cells=[(0, 2), (1, 1), (2, 0), (1, 0)]", "cells=[(1, 1)]"),
        ("01", "cells=[(0, 2), (1, 1), (2, 0), (1, 0)]", "cells=[(0, 2), (1, 1), (2, 0), (1, 1)]"),
        ("02", "limit=50", "limit=90"),
        ("03", "#<..#", "#...#"),
    ],
)
def test_a_bug_hunt_starts_unfooled_and_its_answer_fools_it(number, example, counterexample):
    assert lesson(number).value(example).headline == "Not fooled."
    assert lesson(number).edited(example, counterexample).fooled


# 00 Breadth-first search


def test_the_first_maze():
    first = lesson("00")
    distances = plain.distances(floor_of(first.names["MAZE"]), (0, 0))
    assert QUESTIONS["maze"].answer == distances[7, 4]
    assert first.names["FIRST_LAYERS"] == within(distances, 2)
    assert first.says(f"{math.comb(22, 11):,} shortest routes", f"{12 * 12} cells")
    assert first.solved()["neighbors"]((0, 0), {(1, 0)}, 3, 2) == [(0, 1)]


def test_the_tools_work_once_their_lines_are_uncommented(capsys):
    first = lesson("00")
    names = first.solved()
    assert "Hint 1" in printed(capsys, run, first.cell("# hint(").removeprefix("# "), names)
    view = at_end(run(first.cell("# step_into(").removeprefix("# "), names))
    assert {"queue", "distances"} <= set(view.variables) and view.scenes[0].regions
    yours, _ = run(first.cell("watch(shortest_steps)"), names).scenes
    assert yours.grid == names["MAZE"]


def test_the_lesson_quotes_a_reports_own_words():
    quoted = re.findall(r'If it says "([A-Z][a-z ]+ on) line 7"', lesson("00").prose)
    assert quoted == [HEADINGS[kind].split(" {}")[0] for kind in (Kind.FAULT, Kind.SYMPTOM)]


def test_stepping_shows_the_bug_hunts_bug():
    first = lesson("00")
    call = re.search(r"`(step_into\(.*?suspect\))`", first.prose)[1]
    found = at_end(run(call, dict(first.names))).variables
    assert found["width"] != found["height"] and "blank" in found


def test_the_proofs_stepper_shows_two_layers_and_keeps_the_invariant():
    stepper = lesson("00").value("step_through(YARD")
    (opening,) = stepper.scenes
    assert {opening.distances[cell] for cell in opening.marked} == {2, 3}
    for (scene,) in frames(stepper):
        numbers = [scene.distances[cell] for cell in scene.marked]
        assert numbers == sorted(numbers) and all(n - numbers[0] <= 1 for n in numbers)


def test_the_proofs_facts_hold_for_the_worked_solution_on_directed_graphs():
    class WatchedQueue(deque):
        def popleft(self):
            numbers = [truth[state] for state in self]
            assert numbers == sorted(numbers) and numbers[-1] - numbers[0] <= 1
            return super().popleft()

    names, random = {"deque": WatchedQueue}, Random(0)
    run(worked_solutions("00b")[0], names)
    for _ in range(200):
        graph = {vertex: random.sample(range(12), random.randint(0, 3)) for vertex in range(12)}
        ends = layers_from(0, graph.get, 12)
        truth = {vertex: fewest(0, graph.get, vertex) for vertex in set().union(*ends)}
        for goal in graph:
            assert names["fewest_steps"](0, graph.get, goal.__eq__) == truth.get(goal)


def test_the_stack():
    first = lesson("00")
    stepper = first.value("with_stack")
    assert [(s.focus, s.distances[s.focus]) for s in stepper.scenes] == [((4, 3), 7), ((4, 3), 9)]
    assert first.says(f"slider at {stepper.slider.value},", "given it 7, and the stack 9")
    assert [len(scene.route) - 1 for scene in at_end(stepper).scenes] == [15, 19]
    assert "19 steps" in QUESTIONS["stack"].why
    names = first.solved()
    run(worked_solutions("00")[0].replace("popleft()", "pop()"), names)
    view = check("shortest_steps", names["shortest_steps"]).stepper()
    assert view.slider.value > 0 and len(view.scenes[0].marked) > 1  # there is a cell to prefer


def test_a_stack_that_marks_on_pushing_is_not_depth_first_search():
    square, depths = Grid.parse("..\n.."), {}

    def depth_first(cell, depth):
        depths[cell] = depth
        for neighbor in square.neighbors(cell):
            if neighbor not in depths:
                depth_first(neighbor, depth + 1)

    depth_first((0, 0), 0)
    _, ours = at_end(step_through(square, (0, 0), (1, 1), with_stack=True)).scenes
    assert (ours.distances[1, 0], ours.distances[0, 1]) == (1, 1)
    assert (depths[1, 0], depths[0, 1]) == (1, 3)


def test_what_to_try_in_the_editor():
    first = lesson("00")
    assert first.names["EDITOR"].grid != first.names["MAZE"]  # which would give the answer away
    floor = floor_of(Grid.parse(first.names["MAPS"]["First maze"]))
    distances = plain.distances(floor, (0, 0))
    after_one_wall = [plain.distances(floor - {cell}, (0, 0)) for cell in floor - {(0, 0), (7, 4)}]
    assert any((7, 4) not in after for after in after_one_wall)
    assert any(d.get((7, 4)) == 15 and d.items() - distances.items() for d in after_one_wall)
    assert all(n % 2 == sum(cell) % 2 for after in after_one_wall for cell, n in after.items())
    own_map = re.search(r"`(step_through\(EDITOR.*?)`", first.prose)[1]
    assert run(own_map, dict(first.names)).slider.max > 0


# 00b Graphs


def test_graphs():
    graphs = lesson("00b")
    town, names = graphs.names["TOWN"], graphs.solved()
    assert graphs.says(f"V = {len(town)} and E = {sum(map(len, town.values()))}")
    assert QUESTIONS["one_way"].answer == fewest("B", town.get, "A")
    order = ["A"]
    for vertex in order:
        order += [neighbor for neighbor in town[vertex] if neighbor not in order]
    assert QUESTIONS["order"].answer == order[-1] and ", ".join(order) in QUESTIONS["order"].why
    assert QUESTIONS["doubling"].answer == fewest(1, lambda n: [n + 1, n * 2], 100)
    assert run("fewest_steps(1, lambda n: [n + 1, n * 2], lambda n: n == 1000)", names) == 14
    assert run(re.search(r'`(fewest_steps\("cold".*?)`', graphs.prose)[1], names) == 4
    (scene,) = graphs.value("Explorer(").scenes
    assert {word: x for word, (x, _) in scene.places().items()} == scene.distances
    assert scene.route[::4] == ["cold", "warm"]


def test_the_librarys_search_is_introduced_before_it_is_used():
    first_mention = next(cell for cell in cells_of("00") + cells_of("00b") if "gridlib.bfs" in cell)
    assert first_mention.startswith("## The library's search")
    assert "after a million states" in first_mention and MAX_STATES == 10**6


def test_what_lists_cost(capsys):
    graphs = lesson("00b")
    assert QUESTIONS["list_queue"].answer == f"{sum(range(100)):,}"
    counts = []
    for side in (10, 20, 40):
        said = printed(capsys, graphs.names["count_work"], side).replace(",", "")
        counts.append([int(number) for number in re.findall(r"\d+", said)])
        edges = 2 * side * (side - 1)
        assert counts[-1][:2] == [side * side, 2 * edges] and counts[-1][2] <= side**3
    for smaller, larger in pairwise(counts):
        growth = [after / before for before, after in zip(smaller, larger)]
        assert growth == pytest.approx([4, 4, 8, 16], rel=0.06)
    assert graphs.says("grow about 4 times", "about 8 times", "about 16 times")


# 01 Falling bytes


def test_falling_bytes():
    names = lesson("01").names
    assert QUESTIONS["bytes"].answer == plain.memory_distances(names["EXAMPLE"].cells, 7, 12)[6, 6]
    small = names["SMALL"]
    assert (small.size, len(small.cells)) == (15, 138)
    drawn, _ = heatmap(names["draw_heatmap"], 100)
    assert drawn == plain.memory_distances(small.cells, 15, 100)
    fallen = set(small.cells[: small.blocking_count()])
    chain = names["chain_across"](fallen, 15)
    assert small.blocking_byte() in chain and set(chain) <= fallen
    assert (14, 14) not in plain.memory_distances(chain, 15, len(chain))


def test_bisection():
    assert QUESTIONS["halving"].answer == math.ceil(math.log2(3450))
    assert f"{2**11:,}" in QUESTIONS["halving"].why
    cells = lesson("01").names["EXAMPLE"].cells
    low, high, table = 0, len(cells), ""
    while high - low > 1:
        middle = (low + high) // 2
        has_route = (6, 6) in plain.memory_distances(cells, 7, middle)
        table += f"| {low} | {high} | {middle} | {'yes' if has_route else 'no'} |\n"
        low, high = (middle, high) if has_route else (low, middle)
    assert lesson("01").says(table, f"`EXAMPLE.cells[{low}]`, which is {cells[low]}")


def test_trying_every_count_with_a_grids_route_passes_as_promised():
    def first_blocker(cells, size):
        for count, cell in enumerate(cells, start=1):
            if not Grid.from_walls(cells[:count], size, size).route((0, 0), (size - 1, size - 1)):
                return cell
        return None

    report = check("first_blocker", first_blocker, own_search=True)
    assert report.passed, report


def test_both_parts_of_falling_bytes(capsys):
    solve, random = lesson("01").names["solve"], Random(1)
    for _ in range(100):
        size = random.randint(1, 6)
        cells = random.choices(sorted(plain.rectangle(size, size)), k=random.randint(1, 12))
        steps = [
            plain.memory_distances(cells, size, count).get((size - 1, size - 1))
            for count in range(len(cells) + 1)
        ]
        blocker = cells[steps.index(None) - 1] if None in steps else None
        said = printed(capsys, solve, Memory(cells, size))
        assert re.findall(": (.*)", said) == [str(steps[-1]), str(blocker)]


# 02 The cubicle maze


def test_the_cubicle_maze(capsys):
    maze = lesson("02")
    assert ((2, 1) in plain.office_cells(7, 3)) == (QUESTIONS["formula"].answer == "open")
    assert plain.distances(plain.office_cells(10, 12), (1, 1))[7, 4] == 11
    distances = plain.distances(plain.office_cells(1364, 103), (1, 1))
    assert maze.says(f"answer is {distances[31, 39]}.", f"answer is {len(within(distances, 50))}.")
    assert f"There are {len(within(distances, 100))}." in QUESTIONS["growth"].why
    assert maze.names["within"](100).table.count() == len(within(distances, 100))
    assert maze.names["searched"](32, 40).route is None
    assert plain.distances(plain.office_cells(1358, 100), (1, 1))[31, 39] == 96
    assert len(maze.names["searched"](46, 50).route) - 1 == 96
    said = printed(capsys, run, maze.cell("look_for_goal(1355)"), maze.names)
    assert said == "1355: steps None, exhausted True\n1364: steps None, exhausted False\n"
    for label, favorite in maze.names["SAMPLES"].items():
        office = Office(favorite)
        assert ("has a route" in label) == (office.steps_to(office.goal) is not None)
        assert ("wall" in label) != office.is_open((1, 1))


def test_how_the_first_ten_thousand_offices_end():
    offices = [office for office in map(Office, range(10_000)) if office.is_open((1, 1))]
    searches = [bfs((1, 1), office.neighbors, is_goal=(31, 39).__eq__) for office in offices]
    routes = sum(search.steps is not None for search in searches)
    assert round(len(offices), -2) == 5000
    assert lesson("02").says(f"only {routes} have")
    assert sum(search.exhausted for search in searches) == len(offices) - routes
    assert all(bfs((1, 1), office.neighbors).exhausted for office in offices)


def test_the_heatmaps_of_the_cubicle_maze():
    maze, counts = lesson("02"), {}
    distances = plain.distances(plain.office_cells(1364, 103), (1, 1))
    for limit in (0, 50, 100):
        assert heatmap(maze.names["draw_heatmap"], limit)[0] == within(distances, limit)
    draw_maze = maze.solved()["draw_maze"]
    for favorite in range(1350, 1366):
        drawn, ax = heatmap(draw_maze, favorite)
        assert drawn == within(plain.distances(plain.office_cells(favorite, 53), (1, 1)), 50)
        assert ax.get_title().endswith(f": {len(drawn)}")
        counts[favorite] = len(drawn)
    assert maze.says(f"{counts[1350]} cells for 1350", f"{counts[1355]} cells for 1355")
    assert counts[1351] == 0


@pytest.mark.parametrize("favorite", [664, 1355, 1358, 1364])
def test_both_parts_of_the_cubicle_maze(favorite, capsys):
    distances = plain.distances(plain.office_cells(favorite, 100), (1, 1))
    said = printed(capsys, lesson("02").names["solve"], Office(favorite))
    assert re.findall(": (.*)", said) == [
        f"{distances.get((31, 39))}",
        f"{len(within(distances, 50))}",
    ]


# 03 The blizzard basin


def test_the_blizzard_basin():
    basin = lesson("03")
    small = basin.names["SMALL"]
    calm = [re.sub("[<>^v]", ".", row) for row in small.rows]
    assert basin.says(f"would take {plain.crossing(calm, 1)[0][0]} minutes")
    assert small.exit not in basin.names["first_visits"](small)
    row = list("........")
    row[QUESTIONS["upwind"].answer - 1] = ">"
    assert (2, 1) not in plain.weather(["#.########", f"#{''.join(row)}#", "########.#"])[3]
    sums = re.findall(r"`([-+% \d]+)` \| (-?\d) \|", basin.prose)
    assert [eval(working) for working, _ in sums] == [int(n) for _, n in sums] == [2, -3, 5, 6]
    assert QUESTIONS["period"].answer == min(t for t in range(1, 25) if t % 6 == t % 4 == 0)
    there, back, again = plain.crossing(small.rows, 3)[0]
    assert basin.says(
        f"takes {there} minutes, so the second starts from the state `(exit, {there} % period)`",
        f"takes {back - there} minutes, so the third starts from `(entrance, {back} % period)`",
        f"takes {again - back}, and the answer is {again}.",
    )


def test_the_pictures_of_the_small_valley():
    names = lesson("03").names
    small = names["SMALL"]
    (arrival,), possible = plain.crossing(small.rows, 1)
    for minute in (0, 13, arrival):
        drawn, ax = heatmap(names["draw_heatmap"], minute)
        earliest = {cell: time for time in range(minute, -1, -1) for cell in possible[time]}
        assert drawn == earliest
        assert {tuple(line.get_xydata()[0]) for line in ax.lines} == possible[minute]
    assert small.exit == (8, 6) and small.exit in drawn
    three, four, five = (set(names["map_at"](time).marked) for time in (3, 4, 5))
    assert [three, four, five] == possible[3:6] and three & four and three - four
    assert any(a - b & c for a, b, c in zip(possible, possible[1:], possible[2:]))


def test_what_to_try_in_the_full_valley():
    slider = lesson("03").value("explore_valley(Valley")
    texts = []
    for minute in [*range(slider.slider.value, slider.slider.value + 4), 274, 275]:
        slider.slider.value = minute
        texts.append(slider.text)
    assert any("wait" in text for text in texts[:4])
    before, after = (int(re.search(r"cells: (\d+)", text)[1]) for text in texts[4:])
    assert before > 100 * after


def test_both_parts_of_the_blizzard_basin_and_that_arriving_early_never_hurts(capsys):
    solve, random = lesson("03").names["solve"], Random(3)
    for _ in range(100):
        rows = plain.random_valley(random)
        valley = Valley.parse("\n".join(rows))
        arrivals = [*plain.crossing(rows, 3)[0], None, None, None]
        said = printed(capsys, solve, valley)
        assert re.findall(": (.*)", said) == [str(arrivals[0]), str(arrivals[2])]

        def onward(state, valley=valley):
            """One search over all three trips, which may end a trip as late as it likes."""
            here, trips = state
            if here[0] == [valley.exit, valley.entrance][trips % 2]:
                yield from ((after, trips + 1) for after in valley.neighbors(here) if trips < 2)
            yield from ((after, trips) for after in valley.neighbors(here))

        ends = {((valley.exit, time), 2) for time in range(valley.period)}
        assert (
            bfs(((valley.entrance, 0), 0), onward, is_goal=ends.__contains__).steps == arrivals[2]
        )


# The three puzzles and their INPUT


@pytest.mark.parametrize(
    ("number", "name", "kind"),
    [
        ("01", "first_blocker", Memory),
        ("02", "count_within", Office),
        ("03", "crossing_time", Valley),
    ],
)
def test_a_worked_solution_is_quick_enough_for_the_whole_input(number, name, kind):
    names = lesson(number).solved()
    report = try_on(name, names[name], kind.load(FOLDER / names["INPUT"]))
    assert report.passed, report


def uses_of_input(number):
    *uses, box = [source for source in cells_of(number, "code") if re.search(r"\(\s*INPUT", source)]
    return uses, box


@pytest.mark.parametrize(
    ("number", "text", "answer"),
    [
        ("01", "1,1\n3,0\n2,2", "there is none"),
        ("01", "0,0", "0,0"),
        ("02", "664", "steps: 0"),
        ("02", "10\ngoal: 700,4", "(700, 4): no route"),
        ("03", "#.####\n#....#\n#>>>>#\n####.#", "one trip: no route"),
        ("03", "#.#\n#.#\n#.#", "three trips: 6"),
    ],
)
def test_every_use_of_the_input_takes_an_awkward_one(number, text, answer, tmp_path):
    (tmp_path / "mine.txt").write_text(text)
    names = lesson(number).names | {"INPUT": tmp_path / "mine.txt"}
    uses, last = uses_of_input(number)
    for source in uses:
        run(source, names)
    box = run(last, {"INPUT": names["INPUT"]})  # as on a new kernel
    assert isinstance(box, InputBox) and answer in box.text


def test_a_favorite_number_can_be_the_input():
    names = lesson("02").names | {"INPUT": 1358}
    uses, last = uses_of_input("02")
    for source in uses:
        run(source, names)
    assert "(31, 39): 96" in run(last, names).text


@pytest.mark.parametrize("number", PUZZLES)
def test_a_bad_input_leaves_no_answer_and_does_not_stop_run_all(number, tmp_path):
    (tmp_path / "bad.txt").write_text("3,O\n")
    names = lesson(number).names | {"INPUT": tmp_path / "bad.txt"}
    uses, last = uses_of_input(number)
    for source in uses:
        assert source in cells_of(number, tag="raises-exception")
        assert all(isinstance(line, ast.Expr | ast.ImportFrom) for line in ast.parse(source).body)
        with pytest.raises(InputError, match=r"bad\.txt"):
            run(source, names)
    # After Run All the reader may be looking at either end of the lesson.
    assert uses[0] == cells_of(number, "code")[1] and last == cells_of(number, "code")[-1]
    assert "Part 1" not in run(last, names).text


# 05 Your own puzzle


def test_the_knight():
    own = lesson("05")
    jumps = [(a, b) for a, b in product(range(-2, 3), repeat=2) if abs(a * b) == 2]

    def landings(cell):
        return {(cell[0] + a, cell[1] + b) for a, b in jumps} & plain.rectangle(4, 4)

    assert QUESTIONS["knight"].answer == fewest((0, 0), landings, (3, 0))
    board = "Grid.from_walls([], 8, 8)"
    assert own.value(board).text == "Cells reached: 64."
    (scene,) = own.edited(board, "Grid.from_walls([], 3, 3)").scenes
    assert plain.rectangle(3, 3) - set(scene.distances) == {(1, 1)}
    assert own.edited(board, "Grid.from_walls([(1, 2), (2, 1)], 8, 8)").text == "Cells reached: 1."
    report = own.value("check(KNIGHT")
    assert report.attempted and not report.passed
    assert report.scene.route and report.stepper().line


def test_the_robot_the_keys_and_the_jugs():
    own = lesson("05")
    names = own.solved()
    walked = plain.distances(floor_of(names["FLOOR"]), (0, 0))
    ends = layers_from(names["FACING_RIGHT"], names["robot_moves"], 10)
    rolled = {cell: steps for steps in range(10, -1, -1) for cell, _ in ends[steps]}
    assert walked[2, 3] < walked[6, 0] == rolled[6, 0] == names["TO_CHARGER"].steps < rolled[2, 3]
    assert own.says(f"which is {walked[2, 3]} steps away", f"would need {rolled[2, 3]} steps")
    rows = re.search(r"```\n(#.*?)```", own.prose, re.DOTALL)[1].split()
    assert own.says(f"takes {names['keys_and_doors'](rows)} steps")
    assert names["JUGS"].steps == fewest((0, 0), names["pourings"], names["JUGS"].path[-1]) == 6
    assert len(names["JUGS"].layers()[7]) == 1


def suggestion(words):
    """The names that one of lesson 05's folded answers makes, and the value of its last line."""
    (source,) = [source for source in worked_solutions("05") if words in source]
    names = dict(lesson("05").names)
    return names, run(source, names)


def test_the_hammer():
    names, steps = suggestion("hammer_moves")
    assert names["MAZE"] == lesson("00").names["MAZE"]
    floor = floor_of(names["MAZE"])
    broken = [plain.distances(floor | {cell}, (0, 0))[7, 4] for cell in plain.rectangle(8, 5)]
    assert steps == min(broken) and lesson("05").says(
        f"now takes {steps} steps", str(names["MAZE"])
    )


def test_the_wolf_the_goat_and_the_cabbage():
    names, _ = suggestion("crossings")
    everyone, river = names["EVERYONE"], names["RIVER"]
    for near in river:
        (unguarded,) = [bank for bank in (near, everyone - near) if "farmer" not in bank]
        assert not ({"wolf", "goat"} <= unguarded or {"goat", "cabbage"} <= unguarded)
    assert len(river) == 10 and fewest(everyone, river.get, frozenset()) == 7
    routes = [[everyone]]
    for _ in range(7):
        routes = [[*route, near] for route in routes for near in river[route[-1]]]
    assert sum(not route[-1] for route in routes) == 2


def test_the_sliding_tiles():
    names, steps = suggestion("slides")
    assert set(names["slides"]("120453786")) == {"102453786", "123450786"}
    search = bfs("867254301", names["slides"])
    assert len(search.distances) == math.factorial(9) // 2
    assert len(within(search.distances, steps - 1)) > 0.99 * len(search.distances)
    assert lesson("05").says(f"takes {steps} steps", f"{len(search.distances):,} arrangements")
