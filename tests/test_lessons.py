"""Hold every lesson to the conventions, and check what lessons 00 to 03 claim.

nbval runs the lessons. These tests read what it compares with, and try the lessons' functions
against plain solvers.
"""

import ast
import math
import re
import tomllib
from collections import Counter, defaultdict, deque
from itertools import pairwise
from random import Random

import matplotlib.pyplot as plt
import plain
import pytest
from IPython.core.interactiveshell import InteractiveShell
from pages import FOLDER, PATHS, fewest, floor_of, names_defined_by, page, tags_of

from bfskit.exercises import bug_hunt, check, try_on
from bfskit.exercises.catalog import EXERCISES
from bfskit.widgets.prediction import QUESTIONS
from gridlib import Grid, InputError, Memory, Office, Valley, bfs

every_lesson = pytest.mark.parametrize("number", PATHS)
every_puzzle = pytest.mark.parametrize("number", ["01", "02", "03"])


def defined_in(cells):
    statements = [statement for cell in cells for statement in ast.parse(cell.source).body]
    return [name for statement in statements for name in names_defined_by(statement)]


def heatmap(draw, value, monkeypatch):
    """The numbers that a lesson's function hands to imshow last, by cell, and its Axes."""
    plt.switch_backend("agg")
    plt.close("all")
    monkeypatch.setattr(plt, "show", lambda: None)
    draw(value)
    ax = plt.gcf().axes[0]
    table = ax.images[-1].get_array().data
    height, width = table.shape
    cells = plain.rectangle(width, height)
    return {(x, y): table[y, x] for x, y in cells if math.isfinite(table[y, x])}, ax


def random_mazes(count):
    random = Random(0)
    for _ in range(count):
        width = random.randint(1, 7)
        height = random.randint(1, 5)
        cells = sorted(plain.rectangle(width, height))
        walls = {cell for cell in cells if random.random() < 0.3}
        yield walls, width, height, random.choice(cells), random.choice(cells)


# The conventions


@every_lesson
def test_a_lesson_opens_on_a_few_sentences_and_a_picture(number):
    introduction, opening = page(number).cells[:2]
    assert introduction.source.count("\n\n") == 1
    assert "folded" in tags_of(opening)
    assert any("image/png" in output.data for output in opening.outputs)


@every_lesson
def test_a_folded_cell_says_what_it_holds(number):
    for cell in page(number).tagged("folded"):
        assert cell.metadata.jupyter.source_hidden
        assert cell.source.startswith("# ")


def test_every_exercise_is_set_once_and_left_undone():
    names = []
    for number in PATHS:
        for stub, following in pairwise(page(number).cells):
            if "exercise" in tags_of(stub):
                (name,) = defined_in([stub])
                assert stub.source.endswith("raise NotImplementedError")
                assert following.source == f'check("{name}", {name})'
                names.append(name)
    assert sorted(names) == sorted(EXERCISES)


@every_lesson
def test_worked_code_never_replaces_a_learners_names(number):
    usual = {"bfs", "seen", "visited", "frontier", "grid", "memory", "office", "valley", "search"}
    usual |= {"queue", "distances", "has_route", "is_free", "is_open", "next_states", "moves"}
    worked = [cell for cell in page(number).code if "exercise" not in tags_of(cell)]
    assert not set(defined_in(worked)) & (usual | set(EXERCISES))


@every_lesson
def test_a_hand_out_needs_nothing_from_the_cells_that_it_drops(number):
    lesson = page(number)
    kept = [cell for cell in lesson.cells if "spoiler" not in tags_of(cell)]
    kept_code = [cell for cell in kept if cell.cell_type == "code"]
    dropped = set(defined_in(lesson.code)) - set(defined_in(kept_code))
    used = set()
    for cell in kept_code:
        nodes = ast.walk(ast.parse(cell.source))
        used |= {node.id for node in nodes if isinstance(node, ast.Name)}
    for cell in kept:
        used |= set(re.findall(r"`(\w+)", cell.source))
    assert not used & dropped
    assert all("spoiler" in tags_of(cell) for cell in lesson.tagged("solution"))
    assert not any("while queue" in cell.source for cell in kept_code)


@every_lesson
def test_a_lesson_asks_its_own_questions_and_no_source_holds_their_reasons(number):
    file = plain.ROOT / f"bfskit/widgets/questions/{number}.toml"
    own = list(tomllib.loads(file.read_text("utf-8"))) if file.exists() else []
    sources = "\n".join(cell.source for cell in page(number).cells)
    assert re.findall(r'predict\(\s*"(\w+)"', sources) == own
    assert not any(QUESTIONS[name].why[:60] in sources for name in own)


def test_a_notebook_that_a_learner_has_kept_still_finds_its_questions():
    asked_before = """
        maze queue stack one_way order doubling list_queue bytes halving formula growth cropping
        state upwind period later marsh better_offers race uneven_guess spare_bit lifting knight
        stations islands crops
    """
    assert set(asked_before.split()) <= set(QUESTIONS)


@every_lesson
def test_links_lead_to_what_students_have(number):
    prose = page(number).prose
    links = re.findall(r"\]\((?!https:)([^)#]+)", prose)
    assert links and all((FOLDER / link).is_file() for link in links)
    assert not any(link.endswith(("labs.md", "key.md")) for link in links)
    for section in re.findall(r"\]\(#([^)]+)\)", prose):
        assert f"## {section.replace('-', ' ')}\n" in prose


@pytest.mark.parametrize(("number", "following"), list(pairwise(PATHS)))
def test_a_lesson_ends_by_naming_the_next(number, following):
    last_line = page(number).cells[-1].source.splitlines()[-1]
    assert last_line.startswith("Next: ") and PATHS[following].name in last_line


@every_lesson
def test_saved_outputs_are_described_pictures_and_no_widgets_or_errors(number):
    lesson = page(number)
    assert [cell.execution_count for cell in lesson.code] == list(range(1, len(lesson.code) + 1))
    assert "widgets" not in lesson.notebook.metadata
    for cell in lesson.code:
        for output in cell.outputs:
            kinds = output.get("data", {})
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert not any("widget-view" in kind for kind in kinds)
            assert "image/png" not in kinds or output.metadata["image/png"]["alt"]


@pytest.mark.parametrize(
    ("number", "name", "counterexample"),
    [
        ("00", "shortest_steps", ({(1, 1)}, 4, 3, (0, 0), (3, 2))),
        ("01", "first_blocker", ([(1, 1)], 3)),
        ("01", "first_blocker", ([(0, 2), (1, 1), (2, 0), (1, 1)], 3)),
        ("02", "count_within", (1364, 50)),
        ("03", "crossing_time", (["#.###", "#...#", "#...#", "###.#"],)),
    ],
)
@pytest.mark.thorough
def test_a_bug_hunts_answer_fools_its_suspect(number, name, counterexample):
    assert bug_hunt(name, with_its_helpers(number, "suspect"), *counterexample).fooled


def with_its_helpers(number, name):
    """A lesson's function as a kernel holds it, with plain globals that the checker can copy."""
    names = {}
    for cell in page(number).code:
        for statement in ast.parse(cell.source).body:
            if isinstance(statement, ast.FunctionDef | ast.Import | ast.ImportFrom):
                exec(ast.unparse(statement), names)
    return names[name]


@pytest.mark.parametrize(
    ("number", "name", "worked"),
    [
        ("00", "neighbors", "worked_neighbors"),
        ("00", "shortest_steps", "worked_shortest_steps"),
        ("00b", "fewest_steps", "search_any_graph"),
        ("01", "first_blocker", "find_cutting_byte"),
        ("02", "is_wall", "formula_says_wall"),
        ("02", "count_within", "count_nearby_cells"),
        ("03", "has_blizzard", "blizzard_is_on"),
        ("04", "cheapest_cost", "worked_cheapest_cost"),
        ("05", "keys_and_doors", "worked_keys_and_doors"),
        ("06", "nearest_start", "worked_nearest_start"),
        ("06", "count_regions", "worked_count_regions"),
        ("06", "two_colors", "worked_two_colors"),
    ],
)
@pytest.mark.thorough
def test_worked_code_passes_the_check_of_its_exercise(number, name, worked):
    report = check(name, with_its_helpers(number, worked), own_search=True)
    assert report.passed and report.scales is not False, report


@pytest.mark.thorough
def test_a_search_after_every_byte_passes_but_is_called_slow_as_lesson_01_says():
    steps_to_exit = with_its_helpers("01", "steps_to_exit")

    def first_blocker(cells, size):
        for count, cell in enumerate(cells, start=1):
            if steps_to_exit(cells, size, count) is None:
                return cell
        return None

    report = check("first_blocker", first_blocker, own_search=True)
    assert report.passed and report.scales is False


@pytest.mark.thorough
def test_worked_code_is_quick_enough_for_try_on_at_full_size():
    memory = Memory.load(plain.ROOT / "data/memory_full.txt")
    assert try_on("first_blocker", with_its_helpers("01", "find_cutting_byte"), memory).passed
    arrival_times = with_its_helpers("03", "arrival_times")
    valley = Valley.load(plain.ROOT / "data/valley_full.txt")
    assert try_on("three_trips", lambda rows: arrival_times(rows)[2], valley).passed


# The INPUT cell. tests/browser/test_lesson_openings.py does the same in JupyterLab.


@pytest.fixture
def shell():
    """A kernel's shell, in which a reader has run the guard and a good INPUT cell."""
    shell = InteractiveShell.instance()
    shell.run_cell("from bfskit.widgets import guard_input\nguard_input('a.txt', 1350)")
    shell.run_cell("INPUT = 1364", cell_id="input")
    yield shell
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    ("typed", "cell_id"),
    [
        (r'INPUT = "C:\Users\me\input.txt"', None),
        ("INPUT = ../data/mine/input.txt", None),
        ("INPUT = input.txt", None),
        ("INPUT = 1 350", None),
        ("INPUT = 1,350", None),
        ("INPUT = 1350\nand more words", None),
        ("INPUT = #.###\n#<..#\n###.#", None),
        ("#.###\n#<..#\n###.#", "input"),
        ("5,4\n  4,2", "input"),
        ("1350", "input"),
    ],
)
def test_an_input_cell_that_goes_wrong_leaves_no_input(shell, typed, cell_id, capsys):
    shell.run_cell(typed, cell_id=cell_id)
    assert 'INPUT = "a.txt"' in capsys.readouterr().err
    for kind in (Memory, Office):
        with pytest.raises(InputError, match="INPUT"):
            kind.load(shell.user_ns["INPUT"])
    shell.run_cell("INPUT = 1358", cell_id=cell_id)
    assert shell.user_ns["INPUT"] == 1358 and not capsys.readouterr().err


def test_a_mistake_in_another_cell_keeps_the_input(shell):
    shell.run_cell("print(INPUT", cell_id="other")
    shell.run_cell("INPUT == 1 / 0")
    assert shell.user_ns["INPUT"] == 1364


@every_puzzle
def test_the_guard_comes_just_before_the_input_and_no_variable_keeps_an_answer(number):
    code = page(number).code
    position = [cell.id for cell in code].index("input")
    assert "guard_input(" in code[position - 1].source
    assert not any("INPUT" in cell.source for cell in code[:position])
    assert defined_in(code[position:]) == ["INPUT"]


# 00 Breadth-first search


def test_the_first_maze():
    lesson = page("00")
    distances = plain.distances(floor_of(lesson["MAZE"]), (0, 0))
    assert QUESTIONS["maze"].answer == distances[7, 4]
    assert lesson["FIRST_LAYERS"] == {cell: n for cell, n in distances.items() if n <= 2}
    assert lesson.says(f"{math.comb(22, 11):,} different shortest routes", f"{12 * 12} turns")


def test_the_loops_of_the_first_lesson():
    lesson = page("00")
    for walls, width, height, start, goal in random_mazes(200):
        distances = plain.distances(plain.rectangle(width, height) - walls, start)
        steps = lesson["worked_shortest_steps"](walls, width, height, start, goal)
        assert steps == distances.get(goal)
        if start in walls:
            continue
        grid = Grid.from_walls(walls, width, height)
        assert lesson["ripple"](grid, start) == distances
        route = lesson["follow_parents"](lesson["find_parents"](grid, start), goal)
        if steps is None:
            assert route is None
        else:
            assert (route[0], route[-1], len(route)) == (start, goal, steps + 1)
            assert plain.is_walk(route) and not walls & set(route)


def test_a_stack_takes_a_longer_route():
    lesson = page("00")
    maze = lesson["MAZE"]
    with_stack = lesson.edited(("popleft()", "pop()"))["ripple"](maze, (0, 0))
    assert f"{with_stack[7, 4]} steps" in QUESTIONS["stack"].why
    assert with_stack[4, 3] > lesson["ripple"](maze, (0, 0))[4, 3]


def test_what_to_try_in_the_editor():
    floor = floor_of(page("00")["MAZE"])
    before = plain.distances(floor, (0, 0))
    afters = [plain.distances(floor - {cell}, (0, 0)) for cell in floor - {(0, 0), (7, 4)}]
    assert any((7, 4) not in after for after in afters)
    assert any(after.get((7, 4)) == 15 and after.items() - before.items() for after in afters)


# 00b Graphs


def test_the_general_search_keeps_the_queues_invariant_on_directed_graphs():
    class WatchedQueue(deque):
        def popleft(self):
            numbers = [truth[state] for state in self]
            assert numbers == sorted(numbers) and numbers[-1] - numbers[0] <= 1
            return super().popleft()

    names = page("00b").edited()
    names["deque"] = WatchedQueue
    random = Random(0)
    for _ in range(50):
        graph = {vertex: random.sample(range(12), random.randint(0, 3)) for vertex in range(12)}
        truth = {vertex: fewest(0, graph.get, vertex) for vertex in graph}
        for goal in graph:
            assert names["search_any_graph"](0, graph.get, goal.__eq__) == truth[goal]


def test_the_predictions_on_small_graphs():
    town = page("00b")["TOWN"]
    assert QUESTIONS["one_way"].answer == fewest("B", town.get, "A")
    order = ["A"]
    for vertex in order:
        order += [neighbor for neighbor in town[vertex] if neighbor not in order]
    assert QUESTIONS["order"].answer == order[-1] and ", ".join(order) in QUESTIONS["order"].why
    assert QUESTIONS["doubling"].answer == fewest(1, lambda n: [n + 1, n * 2], 100, depth=9)
    assert QUESTIONS["list_queue"].answer == f"{sum(range(100)):,}"


@pytest.fixture(scope="module")
def word_graph():
    """Words are neighbors if they look the same with one letter covered."""
    words = (plain.ROOT / "data/words.txt").read_text().split()
    alike = defaultdict(set)
    for word in words:
        for covered in range(4):
            alike[covered, word[:covered] + word[covered + 1 :]].add(word)
    graph = {word: set() for word in words}
    for group in alike.values():
        for word in group:
            graph[word] |= group - {word}
    return graph


def test_the_word_ladders(word_graph):
    lesson = page("00b")
    edges = sum(map(len, word_graph.values())) // 2
    assert f"V = {len(word_graph):,} words, and E = {edges:,} edges" in lesson.output("LOOKS =")
    assert all(set(lesson["ladder_neighbors"](word)) == word_graph[word] for word in word_graph)
    assert fewest("cold", word_graph.get, "warm", depth=4) == 4
    assert QUESTIONS["ladder"].answer == str(fewest("head", word_graph.get, "tail", depth=5))
    ladder = re.search(r"is (head.*?tail)", QUESTIONS["ladder"].why)[1].split(", ")
    assert all(after in word_graph[before] for before, after in pairwise(ladder))
    assert not word_graph["evil"]


def test_the_islands_of_words(word_graph):
    island_of = {word: {word} for word in word_graph}
    for word, others in word_graph.items():
        for other in others:
            small, large = sorted([island_of[word], island_of[other]], key=len)
            if small is not large:
                large |= small
                island_of.update(dict.fromkeys(small, large))
    sizes = sorted(Counter(map(id, island_of.values())).values(), reverse=True)
    said = page("06").output("WORD_ISLANDS =")
    assert f"{len(sizes)} components" in said and str(sizes[:6]) in said
    assert f"{sizes.count(1)} words have no neighbor" in said
    question = QUESTIONS["word_islands"]
    assert f"{len(word_graph):,} words" in question.text
    assert f"{sizes[0]:,} of the words, which is {sizes[0] / len(word_graph):.0%}" in question.why


def test_what_lists_cost():
    lines = page("00b").output("def count_work").replace(",", "").splitlines()
    counts = [[int(number) for number in re.findall(r"\d+", line)] for line in lines]
    assert len(counts) == 3
    for smaller, larger in pairwise(counts):
        growth = [after / before for before, after in zip(smaller, larger)]
        assert growth == pytest.approx([4, 4, 8, 16], rel=0.06)


# 01 Falling bytes


def test_both_parts_of_falling_bytes():
    lesson = page("01")
    random = Random(1)
    for _ in range(100):
        size = random.randint(1, 6)
        cells = random.choices(sorted(plain.rectangle(size, size)), k=random.randint(1, 15))
        counts = range(len(cells) + 1)
        steps = [plain.memory_distances(cells, size, n).get((size - 1, size - 1)) for n in counts]
        assert [lesson["steps_to_exit"](cells, size, count) for count in counts] == steps
        assert [lesson["steps_by_own_loop"](cells, size, count) for count in counts] == steps
        blocker = cells[steps.index(None) - 1] if None in steps else None
        assert lesson["find_cutting_byte"](cells, size) == blocker
        for count in counts:
            chain = lesson["chain_across"](set(cells[:count]), size)
            assert (chain is None) == (steps[count] is not None)


def test_the_heatmap_of_falling_bytes(monkeypatch):
    lesson = page("01")
    drawn, ax = heatmap(lesson["draw_heatmap"], 100, monkeypatch)
    assert drawn == plain.memory_distances(lesson["SMALL"], 15, 100)
    every_count = [plain.memory_distances(lesson["SMALL"], 15, count) for count in range(139)]
    farthest = max(max(distances.values(), default=0) for distances in every_count)
    assert farthest <= ax.images[-1].get_clim()[1]


def test_binary_search():
    lesson = page("01")
    cells = lesson["EXAMPLE"]
    assert QUESTIONS["bytes"].answer == plain.memory_distances(cells, 7, 12)[6, 6]
    assert QUESTIONS["halving"].answer == str(math.ceil(math.log2(len(lesson["FULL"]))))
    low = 0
    high = len(cells)
    while high - low > 1:
        middle = (low + high) // 2
        if (6, 6) in plain.memory_distances(cells, 7, middle):
            assert lesson.says(f"| {low} | {high} | {middle} | yes |")
            low = middle
        else:
            assert lesson.says(f"| {low} | {high} | {middle} | no |")
            high = middle
    assert lesson.says(f"lands on {cells[low]}")


# 02 The cubicle maze


def office_distances(favorite):
    return plain.distances(plain.office_cells(favorite, 100), (1, 1))


@pytest.mark.parametrize("favorite", [10, 664, 1350, 1351, 1355, 1358, 1364])
def test_both_parts_of_the_cubicle_maze(favorite):
    lesson = page("02")
    distances = office_distances(favorite)
    assert lesson["steps_to_cubicle"](favorite, (31, 39)) == distances.get((31, 39))
    for limit in (0, 4, 50):
        count = sum(steps <= limit for steps in distances.values())
        assert lesson["count_nearby_cells"](favorite, limit) == count


def test_the_figures_of_the_cubicle_maze(monkeypatch):
    lesson = page("02")
    pocket = office_distances(1364)
    assert lesson.says(
        f"has {len(pocket)} cells, the farthest of them {max(pocket.values())} steps"
    )
    assert lesson.says(f"pocket of only {len(office_distances(1355))} cells")
    assert (2, 1) in plain.office_cells(7, 3) and QUESTIONS["formula"].answer == "open"
    assert f"{office_distances(1358)[31, 39]} steps" in QUESTIONS["cropping"].why
    cropped = plain.office_cells(1358, 40) & plain.rectangle(32, 40)
    assert (31, 39) not in plain.distances(cropped, (1, 1))
    drawn, _ = heatmap(lesson["draw_heatmap"], 100, monkeypatch)
    assert drawn == {cell: steps for cell, steps in pocket.items() if steps <= 100}
    for favorite, count in [(1350, 124), (1351, 0), (1355, 45)]:
        drawn, _ = heatmap(lesson["worked_draw_maze"], favorite, monkeypatch)
        assert len(drawn) == count and lesson.says(f"for {favorite}")


@pytest.mark.thorough
def test_few_favorite_numbers_have_a_route_and_all_are_sealed():
    offices = [Office(favorite) for favorite in range(10_000)]
    open_offices = [office for office in offices if office.is_open((1, 1))]
    searches = [bfs((1, 1), office.neighbors) for office in open_offices]
    assert len(searches) == 5000 and all(search.exhausted for search in searches)
    routes = sum((31, 39) in search.distances for search in searches)
    assert f"Only {routes} of them" in QUESTIONS["routes"].why


# 03 The blizzard basin


def crossing_with(rows, is_allowed):
    """The minutes of a crossing that makes only the allowed moves, or None."""
    clear = plain.weather(rows)
    cells = {(1, 0)}
    for minute in range(1, 400):
        reached = set()
        for x, y in cells:
            moves = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1), (x, y)]
            reached |= {move for move in moves if is_allowed((x, y), move)}
        cells = reached & clear[minute % len(clear)]
        if (8, 6) in cells:
            return minute
    return None


def test_the_worked_valley_needs_waiting_and_turning_back():
    lesson = page("03")
    rows = lesson["ROWS"]
    assert lesson.says(f"it takes {crossing_with(rows, lambda here, there: True)} minutes")
    assert crossing_with(rows, lambda here, there: there != here or here == (1, 0)) is None
    assert crossing_with(rows, lambda here, there: sum(there) >= sum(here)) is None
    assert (8, 6) not in lesson["search_by_cell"](lesson["SMALL"])
    assert lesson["BEST_ROUTE"][9:13] == [(6, 4), (6, 4), (5, 4), (6, 4)]
    (there, back, _), _ = plain.crossing(rows, 3)
    assert lesson.says(f"there took {there} minutes, but the way back took {back - there}")
    assert lesson.says(f"period is {len(plain.weather(rows))}")


def test_both_parts_of_the_blizzard_basin():
    lesson = page("03")
    by_sets = lesson.edited(("time = end_of_trip(", "time = end_of_trip_by_sets("))
    random = Random(3)
    for _ in range(60):
        rows = plain.random_valley(random)
        arrivals, _ = plain.crossing(rows, 3)
        assert lesson["arrival_times"](rows) == arrivals
        assert by_sets["arrival_times"](rows) == arrivals
        assert lesson["search_for_exit"](rows).steps == next(iter(arrivals), None)


def test_ending_a_trip_late_never_pays():
    lesson = page("03")
    rows = lesson["ROWS"]
    entrance, way_out = lesson["gates_of"](rows)
    ends = [lesson["end_of_trip_by_sets"](rows, way_out, entrance, time) for time in range(41)]
    assert ends == sorted(ends) and QUESTIONS["later"].answer == "no, never"


def test_the_predictions_about_the_weather():
    rows = ["#.########", "#......>.#", "########.#"]
    assert rows[1].index(">") == QUESTIONS["upwind"].answer
    assert (2, 1) not in plain.weather(rows)[3]
    assert QUESTIONS["period"].answer == math.lcm(6, 4)


def test_the_time_slider_shows_the_search_and_the_blizzards(monkeypatch):
    lesson = page("03")
    rows = lesson["ROWS"]
    drawn, ax = heatmap(lesson["draw_heatmap"], 12, monkeypatch)
    _, possible = plain.crossing(rows, 1)
    assert drawn == {cell: time for time in range(12, -1, -1) for cell in possible[time]}
    marks = defaultdict(set)
    for line in ax.lines:
        ((x, y),) = line.get_xydata()
        marks[line.get_marker()].add((round(x), round(y)))
    blizzards = marks[">"] | marks["<"] | marks["^"] | marks["v"]
    assert blizzards == floor_of(lesson["SMALL"].grid) - plain.weather(rows)[12]
    assert marks["o"] == possible[12]


def test_the_time_sliders_layers_are_right_after_the_first_period():
    lesson = page("03")
    layers = bfs(((1, 0), 0), lesson["one_minute_later"], max_steps=45).layers()
    clear = plain.weather(lesson["ROWS"])
    cells = {(1, 0)}
    for minute in range(1, 46):
        cells = {c for c in clear[minute % 40] if any(plain.is_walk([c, b], True) for b in cells)}
    assert {cell for cell, _ in layers[45]} == cells
