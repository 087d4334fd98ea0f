"""Run each lesson once, then do what its text says and check each number that it states."""

import ast
import json
import linecache
import math
import re
from contextlib import chdir
from functools import cache
from itertools import count, pairwise, product

import matplotlib.pyplot as plt
import plain
import pytest

from bfskit.exercises import check
from bfskit.exercises.catalog import EXERCISES
from bfskit.widgets import InputBox
from bfskit.widgets.maps import PRESETS
from bfskit.widgets.prediction import QUESTIONS, Prediction
from gridlib import Grid, InputError, Office

FOLDER = plain.ROOT / "notebooks"
PATHS = {path.name.split("_")[0]: path for path in sorted(FOLDER.glob("0[0-5]*.ipynb"))}
RUNS = count()
plt.switch_backend("agg")
pytestmark = pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")


def cells_of(number, kind=None, tag=None):
    cells = json.loads(PATHS[number].read_bytes())["cells"]
    cells = [cell for cell in cells if kind in (None, cell["cell_type"])]
    return ["".join(c["source"]) for c in cells if tag in [None, *c["metadata"].get("tags", [])]]


def run(source, names):
    """Run a cell as Jupyter would, and return the value of its last line."""
    name = f"cell-{next(RUNS)}"
    linecache.cache[name] = len(source), None, source.splitlines(True), name
    tree = ast.parse(source)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    with chdir(FOLDER):
        exec(compile(tree, name, "exec"), names)
        return last and eval(compile(ast.Expression(last.value), name, "eval"), names)


class Lesson:
    """A lesson after Run All, with no exercise done."""

    def __init__(self, number):
        self.number, self.names = number, {}
        self.values = {source: run(source, self.names) for source in cells_of(number, "code")}
        self.prose = "\n".join(cells_of(number, "markdown"))

    def cell(self, words):
        (source,) = [source for source in self.values if words in source]
        return source

    def value(self, words):
        return self.values[self.cell(words)]

    def edited(self, words, replacement):
        """The value of the one cell that holds `words`, once the reader has replaced them."""
        return run(self.cell(words).replace(words, replacement), dict(self.names))

    def solved(self):
        """The names of a reader who has copied every worked solution."""
        names = dict(self.names)
        for source in [*worked_solutions("00b"), *worked_solutions(self.number)]:
            run(source, names)
        for name in {"neighbors", "is_wall"} & set(names):  # warm-ups, which have only hints
            names[name] = EXERCISES[name].reference
        return names

    def says(self, *phrases):
        return all(phrase in self.prose for phrase in phrases)


lesson = cache(Lesson)


def worked_solutions(number):
    return re.findall(r"```python\n(.*?)```", "".join(cells_of(number, tag="solution")), re.DOTALL)


def floor_of(grid):
    return {cell for cell in plain.rectangle(grid.width, grid.height) if grid.is_open(cell)}


def layers_from(start, neighbors, depth):
    """The states that walks of 0, 1, … `depth` steps can end on. Nothing is ever marked."""
    ends = [{start}]
    for _ in range(depth):
        ends.append({after for state in ends[-1] for after in neighbors(state)})
    return ends


def fewest(start, neighbors, goal, depth=15):
    return [goal in ends for ends in layers_from(start, neighbors, depth)].index(True)


def at_end(explorer):
    explorer.slider.value = explorer.slider.max
    return explorer


every_lesson = pytest.mark.parametrize("number", PATHS)


@every_lesson
def test_worked_solutions_are_folded_and_pass(number):
    for source in cells_of(number, tag="solution"):
        assert source.startswith("<details>\n") and source.endswith("</details>")
    assert lesson(number).prose.count("```python") == len(worked_solutions(number)) > 0
    names = lesson(number).solved()
    for source in worked_solutions(number):
        name = ast.parse(source).body[0].name
        assert check(name, names[name], own_search=True).passed, name


def test_every_exercise_is_set_once_and_left_undone():
    reports = []
    for number in PATHS:
        stubs = cells_of(number, tag="exercise")
        following = dict(pairwise(cells_of(number)))
        reports += [lesson(number).values[following[stub]] for stub in stubs]
    assert sorted(report.name for report in reports) == sorted(EXERCISES)
    assert not any(report.attempted for report in reports)


def test_every_question_is_asked_once_and_its_reason_is_in_no_source():
    asked = []
    for number in PATHS:
        asked += [v.question for v in lesson(number).values.values() if isinstance(v, Prediction)]
        assert not any(q.why[:40] in cell for q in QUESTIONS.values() for cell in cells_of(number))
    assert asked == list(QUESTIONS.values())


@every_lesson
def test_no_global_has_a_name_that_a_learner_would_use(number):
    usual = {"bfs", "seen", "visited", "frontier", "grid", "memory", "office", "valley", "search"}
    for source in [source for other in PATHS for source in worked_solutions(other)]:
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.arg(name) | ast.FunctionDef(name) | ast.Name(name, ast.Store()):
                    usual.add(name)
    assert set(lesson(number).names) & usual <= set(EXERCISES)


@every_lesson
def test_links_lead_somewhere(number):
    links = re.findall(r"\]\((?!https:)([^)]+)\)", lesson(number).prose)
    assert links and all((FOLDER / link).is_file() for link in links)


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


def test_the_search():
    first = lesson("00")
    maze, floor = first.names["MAZE"], floor_of(first.names["MAZE"])
    distances = plain.distances(floor, (0, 0))
    assert QUESTIONS["maze"].answer == distances[7, 4]
    assert first.names["FIRST_LAYERS"] == {c: n for c, n in distances.items() if n <= 2}
    assert first.says(f"{math.comb(22, 11):,} shortest routes", f"{12 * 12} cells")
    assert [len(scene.route) - 1 for scene in at_end(first.value("with_stack")).scenes] == [15, 19]
    assert "19 steps" in QUESTIONS["stack"].why
    names = first.solved()
    run(worked_solutions("00")[0].replace("popleft()", "pop()"), names)
    assert not check("shortest_steps", names["shortest_steps"]).passed
    after_one_wall = [plain.distances(floor - {cell}, (0, 0)) for cell in floor - {(0, 0), (7, 4)}]
    assert any((7, 4) not in after for after in after_one_wall)
    assert any(d.get((7, 4)) == 15 and d.items() - distances.items() for d in after_one_wall)
    assert maze == Grid.parse(PRESETS["Detour"])
    own_map = re.search(r"`(step_through\(EDITOR.*?)`", first.prose)[1]
    assert run(own_map, names).slider.max > 0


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
    (scene,) = at_end(graphs.value("Explorer(")).scenes
    assert {word: x for word, (x, _) in scene.places().items()} == scene.distances
    assert scene.route[::4] == ["cold", "warm"]


def test_falling_bytes():
    names = lesson("01").names
    assert QUESTIONS["bytes"].answer == plain.memory_distances(names["EXAMPLE"].cells, 7, 12)[6, 6]
    assert QUESTIONS["halving"].answer == math.ceil(math.log2(3450))
    small = names["SMALL"]
    assert (small.size, len(small.cells)) == (15, 138)
    plt.close("all")
    names["draw_heatmap"](100)
    table = plt.gcf().axes[0].images[0].get_array()
    drawn = {(x, y): table[y, x] for x, y in plain.rectangle(15, 15) if not table.mask[y, x]}
    assert drawn == plain.memory_distances(small.cells, 15, 100)
    fallen = set(small.cells[: small.blocking_count()])
    chain = names["chain_across"](fallen, 15)
    assert small.blocking_byte() in chain and set(chain) <= fallen
    assert (14, 14) not in plain.memory_distances(chain, 15, len(chain))


def test_the_cubicle_maze(capsys):
    maze = lesson("02")
    assert ((2, 1) in plain.office_cells(7, 3)) == (QUESTIONS["formula"].answer == "open")
    assert plain.distances(plain.office_cells(10, 12), (1, 1))[7, 4] == 11
    distances = plain.distances(plain.office_cells(1364, 103), (1, 1))
    within = {limit: sum(n <= limit for n in distances.values()) for limit in (50, 100)}
    assert maze.says(f"answer is {distances[31, 39]}.", f"answer is {within[50]}.")
    assert f"There are {within[100]}." in QUESTIONS["growth"].why
    assert maze.names["within"](100).distance_array().count() == within[100]
    assert maze.names["searched"](32, 40).route is None
    assert plain.distances(plain.office_cells(1358, 100), (1, 1))[31, 39] == 96
    assert len(maze.names["searched"](46, 50).route) - 1 == 96
    offices = [office for office in map(Office, range(10_000)) if office.is_open((1, 1))]
    assert round(len(offices), -2) == 5000
    assert maze.says(f"only {sum(o.steps_to(o.goal) is not None for o in offices)} have")
    capsys.readouterr()
    run(maze.cell("look_for_goal(1355)"), maze.names)
    said = capsys.readouterr().out
    assert said == "1355: steps None, exhausted True\n1364: steps None, exhausted False\n"
    for label, text in maze.names["SAMPLES"].items():
        office = Office.parse(text)
        assert ("has a route" in label) == (office.steps_to(office.goal) is not None)
        assert ("wall" in label) != office.is_open((1, 1))


def test_the_blizzard_basin():
    names = lesson("03").names
    small = names["SMALL"]
    calm = [re.sub("[<>^v]", ".", row) for row in small.rows]
    assert lesson("03").says(f"would take {plain.crossing(calm, 1)[0][0]} minutes")
    assert plain.crossing(small.rows, 1)[0] and small.exit not in names["first_visits"](small)
    row = list("........")
    row[QUESTIONS["upwind"].answer - 1] = ">"
    assert (2, 1) not in plain.weather(["#.########", f"#{''.join(row)}#", "########.#"])[3]
    assert QUESTIONS["period"].answer == min(t for t in range(1, 25) if t % 6 == t % 4 == 0)
    slider = lesson("03").value("explore_valley(Valley")
    texts = []
    for minute in [*range(slider.slider.value, slider.slider.value + 4), 274, 275]:
        slider.slider.value = minute
        texts.append(slider.text)
    assert any("wait" in text for text in texts[:4])
    before, after = (int(re.search(r"cells: (\d+)", text)[1]) for text in texts[4:])
    assert before > 100 * after


def test_going_faster():
    faster = lesson("04")
    names = faster.solved()
    costs = {cell: 5 if cell in names["MARSH"] else 1 for cell in plain.rectangle(9, 5)}
    assert QUESTIONS["marsh"].answer == names["cheapest_cost"](costs, (0, 3), (8, 3))
    assert names["timed"](names["FIELD"].route((0, 3), (8, 3))).labels[8, 3] == 20
    floor, race = floor_of(names["TRACK"]), names["RACE"]
    shortest = plain.distances(floor, names["HOME"])[names["CAMP"]]
    assert all(plain.is_walk(route) and set(route) <= floor for _, route in race.values())
    assert [len(route) - 1 - shortest for _, route in race.values()] == [0, 4, 0, 4]
    by_work = sorted(QUESTIONS["race"].choices, key=lambda name: len(race[name][0]))
    assert by_work[:2] == [QUESTIONS["race"].answer, "A*"]
    bolder = at_end(faster.edited("1.5", "3")).scenes[3]
    assert len(bolder.marked) < len(race[bolder.title][0]) and len(bolder.route) - 1 > shortest
    blind = at_end(faster.edited("1.5", "0")).scenes
    assert blind[3].marked == blind[0].marked
    assert faster.value("layers_by_bits()") is True
    flood = faster.value("flood_at")
    assert "dry" in flood.text and flood.slider.value == flood.slider.max - 1
    assert "flooded" in at_end(flood).text


def test_your_own_puzzle():
    own = lesson("05")
    names = own.solved()
    jumps = [(a, b) for a, b in product(range(-2, 3), repeat=2) if abs(a * b) == 2]

    def landings(cell):
        return {(cell[0] + a, cell[1] + b) for a, b in jumps} & plain.rectangle(4, 4)

    assert QUESTIONS["knight"].answer == fewest((0, 0), landings, (3, 0))
    board = "Grid.from_walls([], 8, 8)"
    assert own.value(board).text == "Cells reached: 64."
    (scene,) = own.edited(board, "Grid.from_walls([], 3, 3)").scenes
    assert plain.rectangle(3, 3) - set(scene.distances) == {(1, 1)}
    assert own.edited(board, "Grid.from_walls([(1, 2), (2, 1)], 8, 8)").text == "Cells reached: 1."
    rows = re.search(r"```\n(#.*?)```", own.prose, re.DOTALL)[1].split()
    assert own.says(f"takes {names['keys_and_doors'](rows)} steps")
    assert names["JUGS"].steps == fewest((0, 0), names["pourings"], names["JUGS"].path[-1]) == 6
    report = own.value("check(KNIGHT")
    assert report.attempted and not report.passed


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
    *uses, last = [source for source in lesson(number).values if "(INPUT" in source]
    for source in uses:
        run(source, names)
    box = run(last, {"INPUT": names["INPUT"]})  # as on a new kernel
    assert isinstance(box, InputBox) and answer in box.text


@pytest.mark.parametrize("number", ["01", "02", "03"])
def test_no_answer_outlives_its_input(number, tmp_path):
    (tmp_path / "bad.txt").write_text("3,O\n")
    names = lesson(number).names | {"INPUT": tmp_path / "bad.txt"}
    *uses, last = [source for source in lesson(number).values if "(INPUT" in source]
    for source in uses:
        with pytest.raises(InputError, match=r"bad\.txt"):
            run(source, names)
    assert "Part 1" not in run(last, names).text


@every_lesson
def test_committed_notebooks_show_described_pictures_and_no_widgets(number):
    notebook = json.loads(PATHS[number].read_bytes())
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell["outputs"]]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert pictures and all(picture["metadata"]["image/png"]["alt"] for picture in pictures)
    assert "widgets" not in notebook["metadata"]
    assert not any("widget-view" in kind for output in outputs for kind in output.get("data", {}))
