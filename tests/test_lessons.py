"""Move every control of every lesson, and check what is drawn and said against `plain`."""

import json
from dataclasses import replace

import ipywidgets as ui
import numpy as np
import plain
import pytest
from lessons import NOTEBOOKS, assert_drawn, controls, error_of, press, run_lesson, sweep
from plain import CASES

from gridlib import Grid
from gridlib.plots import Scene
from gridlib.widgets import Explorer
from gridlib.widgets.game import MOVES


def floor_of(grid):
    return {
        (x, y) for y, row in enumerate(str(grid).split()) for x, c in enumerate(row) if c == "."
    }


def upload(box, path):
    file = {"name": path.name, "type": "", "size": 0, "last_modified": 0}
    file["content"] = memoryview(path.read_bytes())
    controls(box, ui.FileUpload)[0].set_state({"value": [file]})


def check_memory(explorer, memory, stops=9):
    scales = set()
    for count in sweep(explorer, stops):
        expected = plain.memory_distances(memory.cells, memory.size, count)
        walls, steps = set(memory.cells[:count]), expected.get(memory.exit)
        result = "no route" if steps is None else f"{steps} steps"
        assert explorer.text == f"After {count} bytes: {result}."
        assert_drawn(explorer, lambda cell, walls=walls: cell not in walls, expected)
        assert [expected[cell] for cell in explorer.scenes[0].route or []] == [
            *range(0 if steps is None else steps + 1)
        ]
        scales.add(explorer._canvas.plots[0].top)
    assert count == len(memory.cells) and len(scales) == 1


def check_office(explorer, office, stops=9):
    floor, scales = plain.office_cells(office.favorite, 153), set()
    distances = plain.distances(floor, (1, 1))
    for limit in sweep(explorer, stops):
        within = {cell: steps for cell, steps in distances.items() if steps <= limit}
        result = f"{within[office.goal]} steps" if office.goal in within else "no route"
        assert f"{limit} steps: {len(within)}. To {office.goal}: {result}" in explorer.text
        assert_drawn(explorer, floor.__contains__, within)
        assert len(explorer.scenes[0].route or []) == within.get(office.goal, -1) + 1
        scales.add(explorer._canvas.plots[0].top)
    assert len(scales) == 1


def check_valley(explorer, valley, stops=9):
    arrivals, history = plain.crossing(valley.rows, 3)
    clear, floor = plain.weather(valley.rows), floor_of(valley.grid)
    for time in sweep(explorer, stops):
        assert f"Minute {time}. Possible cells: {len(history[time])}." in explorer.text
        assert all(f"ends at minute {minute}" in explorer.text for minute in arrivals)
        assert ("no route" in explorer.text) == (len(arrivals) < 3)
        assert_drawn(explorer, floor.__contains__, marked=history[time])
        lines = explorer._canvas.plots[0].blizzards.values()
        drawn = {tuple(spot) for line in lines for spot in line.get_xydata().round().tolist()}
        assert drawn == floor - clear[time % len(clear)]
        if arrivals:
            assert explorer.scenes[0].route[time] in history[time]


PUZZLES = {
    1: ("memory", check_memory, "saved/memory-utf16.txt", "6,1"),
    2: ("office", check_office, "saved/office-sentence.txt", "127"),
    3: ("valley", check_valley, "saved/valley-escaped.txt", "77"),
}


@pytest.mark.parametrize("number", PUZZLES)
def test_a_puzzle_lesson(number):
    name, check_explorer, own_file, answer = PUZZLES[number]
    names, (*_, explorer, box) = run_lesson(number)
    check_explorer(explorer, names[name])
    press(explorer, "−1")
    assert explorer.slider.value == explorer.slider.max - 1
    press(explorer, "+1")
    assert explorer.slider.value == explorer.slider.max

    menu = controls(box, ui.Dropdown)[0]
    for choice in menu.options:
        menu.value = choice
        assert not error_of(box) and menu.value in box._source.text
        check_explorer(box._explorer, box.puzzle, stops=3)
    upload(box, CASES / own_file)
    assert box.text.endswith(answer) and menu.value is None
    check_explorer(box._explorer, box.puzzle, stops=3)

    good = box.puzzle, box.text, box._explorer
    controls(box, ui.Textarea)[0].value = "<b>1,2 oops</b>"
    press(box, "Use this text")
    assert "pasted text, line 1" in error_of(box) and "<b>" not in box._error.value
    assert (box.puzzle, box.text, box._explorer) == good


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (1, "1,1\n3,0\n2,2"),
        (1, "0,0"),
        (1, "2,1\n0,0"),
        (2, "664"),
        (2, "10\ngoal: 700,4"),
        (3, "#.####\n#....#\n#>>>>#\n####.#"),
        (3, "#.####\n#>>..#\n#<v<.#\n#>^^.#\n####.#"),
        (3, "#.#\n#.#\n#.#"),
    ],
)
def test_run_all_works_on_the_readers_own_awkward_input(number, text, tmp_path):
    (tmp_path / "mine.txt").write_text(text)
    names, (*_, explorer, box) = run_lesson(number, tmp_path / "mine.txt")
    puzzle = names[PUZZLES[number][0]]
    assert box.puzzle == puzzle == type(puzzle).parse(text)
    assert list(sweep(explorer, 3))[-1] == explorer.slider.max


@pytest.fixture(scope="module")
def opening():
    return run_lesson(0)


def test_the_step_through(opening):
    names, (stepper, race, _) = opening
    floor = floor_of(names["grid"])
    expected, taken = plain.distances(floor, (0, 0)), []
    for step in sweep(stepper, 100):
        scene = stepper.scenes[0]
        taken += [scene.focus] if step else []
        assert {*taken, *scene.marked} == set(scene.distances)
        assert all(expected[parent] == expected[cell] - 1 for cell, parent in scene.parents.items())
        assert_drawn(
            stepper, floor.__contains__, {cell: expected[cell] for cell in scene.distances}
        )
        assert stepper.text.endswith("  ".join(f"{c}={expected[c]}" for c in scene.marked))
    assert [expected[cell] for cell in taken] == sorted(expected[cell] for cell in taken)
    for _ in sweep(race):
        assert_drawn(race, floor.__contains__, race.scenes[1].distances, index=1)
    assert [len(scene.route) - 1 for scene in race.scenes] == [15, 19]
    assert plain.is_walk(race.scenes[1].route)


def test_the_editor(opening):
    editor = opening[1][-1]
    menu, tool, text = (
        controls(editor, k)[0] for k in (ui.Dropdown, ui.ToggleButtons, ui.Textarea)
    )

    def check():
        floor = floor_of(Grid.parse(text.value))
        expected = plain.distances(floor, editor.start)
        result = f"{expected[editor.goal]} steps" if editor.goal in expected else "no route"
        assert f": {result}." in editor.text and not error_of(editor)
        assert_drawn(editor, floor.__contains__, expected)

    for choice in reversed(menu.options):
        menu.value = choice
        check()
    for cell, button in editor._buttons.items():
        was_open = editor.grid.is_open(cell)
        button.click()
        assert editor.grid.is_open(cell) != was_open
        check()
        button.click()
    for tool.value, cell in [("Move start", (4, 0)), ("Move goal", (0, 3))]:
        editor._buttons[cell].click()
        check()
    assert (editor.start, editor.goal) == ((4, 0), (0, 3))
    text.value = "..#\n..."
    press(editor, "Load this text")
    check()
    assert len(editor._buttons) == 6
    text.value = "..#\n.."
    press(editor, "Load this text")
    assert "line 2" in error_of(editor) and editor.grid == Grid.parse("..#\n...")


def test_the_game():
    names, (game, *_) = run_lesson(3, CASES / "valley/calm.txt")
    valley, labels = names["small"], {step: label for label, step in MOVES.items()}
    clear, best = plain.weather(valley.rows), plain.crossing(valley.rows, 1)[0][0]
    refusals = 0
    for time, (a, b) in enumerate(valley.cross().path[1:], start=1):
        x, y = game.path[-1]
        for (dx, dy), label in labels.items():
            press(game, label)
            is_safe = (x + dx, y + dy) in clear[time % len(clear)]
            assert len(game.path) == time + is_safe
            refusals += "A blizzard will be" in game.text
            if is_safe:
                press(game, "Undo")
        safe = {(x + dx, y + dy) for dx, dy in labels} & clear[time % len(clear)]
        assert_drawn(game, valley.grid.is_open, marked=safe, index=1)
        press(game, labels[a - x, b - y])
    assert refusals and f"minute {best}. The best is {best}. Nobody" in game.text
    press(game, "Restart")
    press(game, "Undo")
    assert game.path == [valley.entrance]


def test_going_faster():
    names, (bits, lifting, race) = run_lesson(4)
    floor = floor_of(names["grid"])
    distances = plain.distances(floor, (0, 0))
    for layer in sweep(bits):
        for index, wanted in [(0, layer), (2, layer + 1)]:
            ring = {cell for cell in distances if distances[cell] == wanted}
            assert_drawn(bits, floor.__contains__, marked=ring, index=index)
    small = names["small"]
    for lifted in sweep(lifting):
        count = len(small.cells) - lifted
        flood = plain.memory_distances(small.cells, small.size, count)
        assert_drawn(lifting, small.grid_after(count).is_open, marked=flood)
    assert f"byte {small.blocking_count()} was" in lifting.text
    floor = floor_of(names["track"])
    for work in sweep(race, 4):
        for index, (expanded, _) in enumerate(names["runs"].values()):
            assert_drawn(race, floor.__contains__, marked=expanded[:work], index=index)
    shortest = plain.distances(floor, names["start"])[names["goal"]]
    assert all(plain.is_walk(scene.route) and set(scene.route) <= floor for scene in race.scenes)
    assert [len(scene.route) - 1 - shortest for scene in race.scenes] == [0, 0, 4, 0]


def test_your_own_puzzle():
    names, (explorer,) = run_lesson(5)
    counts = [1, 3, 12, 32, 53, 63, 64]
    for limit in sweep(explorer):
        within = {cell: n for cell, n in names["search"].distances.items() if n <= limit}
        assert f": {counts[limit]}." in explorer.text
        assert_drawn(explorer, lambda cell: True, within)


@pytest.mark.parametrize("fault", ["transposed", "frozen"])
def test_the_picture_check_catches_a_bad_heatmap(fault):
    grid = Grid(np.zeros((6, 6)))
    scene = Scene(grid, grid.distances((5, 0)), scale=10)
    wrong = scene.distances.T if fault == "transposed" else grid.distances((4, 0))
    explorer = Explorer(lambda _: replace(scene, distances=wrong), "x", 1, description="")
    with pytest.raises(AssertionError):
        assert_drawn(explorer, grid.is_open, plain.distances(plain.rectangle(6, 6), (5, 0)))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_committed_notebooks_show_described_pictures_and_no_widgets(path):
    notebook = json.loads(path.read_bytes())
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell["outputs"]]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert pictures and all(picture["metadata"]["image/png"]["alt"] for picture in pictures)
    assert "widgets" not in notebook["metadata"] and "widget-view" not in json.dumps(outputs)
