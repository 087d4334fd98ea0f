import gc
import json
import subprocess
import sys
from pathlib import Path

import ipywidgets as ui
import nbformat
import numpy as np
import plain
import pytest
from lessons import assert_drawn, controls, drawn, error_of, press
from nbclient import NotebookClient
from plain import CASES

from bfskit.plots import Scene
from bfskit.plots.canvas import Spot
from bfskit.widgets import (
    Explorer,
    InputBox,
    MapEditor,
    ValleyGame,
    explore_memory,
    explore_office,
    panel,
    step_through,
)
from bfskit.widgets.game import MOVES
from bfskit.widgets.upload import Upload
from gridlib import Grid, InputError, Memory, Office, Valley

GRID = Grid.parse("...\n.#.")


def counter(last, **options):
    return Explorer(lambda n: Scene(GRID, text=str(n)), "n", last, description="", **options)


def test_a_callbacks_error_shows_beside_the_widget_and_then_clears():
    explorer = Explorer(lambda n: Scene(GRID, text=str(6 // (n - 1))), "n", 3, description="")
    press(explorer, "+1")
    assert "ZeroDivisionError" in error_of(explorer)
    assert explorer._error in controls(explorer, ui.HTML)
    press(explorer, "+1")
    assert (error_of(explorer), explorer.text) == ("", "6")


def test_play_pauses_at_stops_and_at_the_end_and_then_starts_again():
    explorer = counter(3450, value=3430, stops=[3437, None])
    play, seen = controls(explorer, ui.Play)[0], []
    for _ in range(8):
        play.playing = True
        play.value += 1
        seen += [explorer.slider.value] + ["pause"] * (not play.playing)
    assert seen == [3434, 3437, "pause", 3441, 3445, 3449, 3450, "pause", 0, 4]


@pytest.mark.parametrize(
    ("typed", "value"),
    [("1,024", 1024), (" 1.024", 1024), ("1 024", 1024), ("99999", 3450), ("1,02", 5), ("x", 5)],
)
def test_a_typed_value(typed, value):
    explorer = counter(3450, value=5)
    (field,) = controls(explorer, ui.Text)
    field.value = typed
    assert (explorer.text, field.value) == (str(value), str(value))
    assert bool(error_of(explorer)) == (value == 5)


@pytest.mark.parametrize(
    ("values", "opening", "typed", "shown"),
    [
        (range(0, 3_000_001, 1000), 2000, "1,234,567", 1_235_000),
        (range(10**12), 10**11, "7", 7),
        (range(10, -10, -5), 0, "−4", -5),
        ([0.5, 1.024, 1000], 0.5, "1.024", 1.024),
        ([0.5, 1.024, 1000], 0.5, "1,024", 1000),
        (np.linspace(0, 1, 11), 0.5, ".3", np.linspace(0, 1, 11)[3]),
        (["queue", "Stack"], "queue", "stack", "Stack"),
        ([(0, 0), (1, 2)], (0, 0), "(1, 2)", (1, 2)),
    ],
)
def test_a_slider_over_any_values(values, opening, typed, shown):
    explorer = counter(values, value=opening)
    assert (explorer.value, explorer.text) == (opening, str(opening))
    (field,) = controls(explorer, ui.Text)
    field.value = typed
    assert (explorer.value, explorer.text, error_of(explorer)) == (shown, str(shown), "")
    field.value = "nan"
    assert explorer.value == shown and "found 'nan' as the n" in error_of(explorer)


def test_play_and_the_buttons_go_by_the_values():
    explorer = counter(range(100, 200, 10), stops=[131])
    (play,) = controls(explorer, ui.Play)
    play.playing = True
    for play.value in range(1, 9):
        assert explorer.value == min(100 + 10 * play.value, 130)
    press(explorer, "+10")
    assert explorer.text == "140"


def test_a_step_through_opens_where_it_is_told():
    first, last = (step_through(GRID, (0, 0), (2, 1), step=step).text for step in (0, -1))
    assert "gets the number 0" in first and "That is the goal" in last


@pytest.mark.parametrize(
    ("scene", "promise", "cell", "words"),
    [
        (Scene(GRID), "its x and y", (2, 0), "(2, 0): open."),
        (Scene(GRID, start=(0, 0), blizzards={">": GRID.walls}), "its x and y", (2, 0), ": open."),
        (Scene(GRID, {(0, 0): 0, (2, 1): 1}), "its distance", (2, 1), "the start: 1."),
        (Scene(GRID, {(2, 1): 4}, scale_label="cost"), "its value", (2, 1), "cost: 4."),
        (Scene(GRID, start=[(0, 1), (2, 1)]), "the route to it", (2, 0), "nearest start: 1."),
        (
            Scene(GRID, GRID.distances([(0, 1), (2, 1)])),
            "its distance and the route to it",
            (2, 0),
            "the start: 1.",
        ),
        (
            Scene(Grid.parse("ab", walls=""), regions={(1, 0): 7}),
            "its x and y",
            (1, 0),
            "b, region 7",
        ),
    ],
)
def test_the_line_under_a_view_promises_what_pointing_gives(scene, promise, cell, words):
    explorer = Explorer(lambda _: scene, "n", 0, description="")
    assert explorer._pointed.text == f"Point at a cell to see {promise}."
    explorer._on_pointer("move", Spot(0, cell))
    assert words in explorer._pointed.text
    assert drawn(explorer._canvas.plots[0].lines["trail"]) == [(2, 1), (2, 0)] * (
        "route" in promise
    )


def test_each_frame_has_its_own_panels_and_scale():
    explorer = Explorer(
        lambda n: [Scene(GRID, {(0, 0): [2, 11, 1][n]})] * (n + 1), "n", 2, description=""
    )
    explorer.slider.value = 1
    assert [plot.heat.top for plot in explorer._canvas.plots.values()] == [11, 11]
    assert all(plot.bar_ax for plot in explorer._canvas.plots.values())


def test_a_wrong_explorer_is_told_what_it_needs():
    with pytest.raises(InputError, match="last value"):
        counter(None)
    with pytest.raises(InputError, match="at least one"):
        counter(range(0))
    with pytest.raises(InputError, match="from a to b"):
        counter(["a", "b"], value="c")
    with pytest.raises(InputError, match="a Scene"):
        Explorer(lambda n: None, "n", 1, description="")


def test_a_closed_view_says_so():
    explorer = counter(1)
    explorer.close()
    explorer.close()
    assert "closed" in explorer.text and explorer.scenes == ()
    with pytest.raises(RuntimeError, match="closed"):
        explorer.slider  # noqa: B018


@pytest.fixture
def new_editor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make(cell="one cell"):
        monkeypatch.setattr(panel, "close_on_rerun", lambda _: cell)
        return MapEditor()

    return make


def drag(editor, first, last):
    editor._on_pointer("press", Spot(0, first))
    editor._on_pointer("release", Spot(0, last))
    editor._on_pointer("leave", None)


def state_of(editor):
    return str(editor.grid), editor.start, editor.goal


def test_the_editor_draws_what_it_holds(new_editor):
    editor = new_editor()
    for first, last in [((4, 0), (7, 0)), ((1, 4), (1, 2)), ((0, 0), (2, 4)), ((7, 4), (4, 1))]:
        drag(editor, first, last)
        floor = set(filter(editor.grid.is_open, plain.rectangle(8, 5)))
        expected = plain.distances(floor, editor.start)
        assert f": {expected[editor.goal]} steps." in editor.text
        assert_drawn(editor, floor.__contains__, expected)
    assert state_of(editor) == ("...#####\n...#....\n...#.##.\n.....#..\n.....#..", (2, 4), (4, 1))
    text = editor._map_text
    text.value = ".....\n.....\n..#.."
    press(editor, "Load this text")
    assert (editor.start, editor.goal) == ((2, 2), (4, 1)) and "start is on a wall" in editor.text
    text.value = "..#\n.."
    press(editor, "Load this text")
    assert "line 2" in error_of(editor) and editor.grid.width == 5


def test_a_drawn_map_is_never_lost(new_editor, tmp_path):
    editor = new_editor()
    drag(editor, (4, 0), (7, 0))
    first = state_of(editor)
    drag(editor, (0, 0), (0, 3))
    press(editor, "Undo")
    assert state_of(editor) == first == state_of(new_editor())
    editor._menu.value = "Open field"
    drag(editor, (1, 1), (1, 1))
    editor._map_text.value = "..."
    press(editor, "Load this text")
    other = new_editor("another cell")
    assert other._menu.value == "Detour"
    other._menu.value = "my_maps/map_1.json"
    drag(other, (2, 2), (2, 2))
    (tmp_path / "my_maps/map_3.json").write_text("damaged")
    drag(editor, (1, 0), (1, 0))
    editor._menu.value = "my_maps/map_1.json"
    assert state_of(editor) == first and len(list((tmp_path / "my_maps").iterdir())) == 5
    editor._menu.value = "my_maps/map_3.json"
    assert "map_3.json" in error_of(editor)
    assert (tmp_path / "my_maps/map_3.json").read_text() == "damaged"


def test_undoing_every_edit_leaves_no_map_for_the_next_run(new_editor):
    editor = new_editor()
    preset = state_of(editor)
    for cell in [(4, 0), (5, 0)]:
        drag(editor, cell, cell)
    for _ in range(3):
        press(editor, "Undo")
    assert state_of(editor) == preset == state_of(new_editor())
    assert not any(name.startswith("my_maps") for name in editor._menu.options)


def test_keys_change_only_a_cell_that_is_boxed(new_editor):
    editor = new_editor()
    editor._on_pointer("move", Spot(0, (5, 1)))
    editor._on_key("ArrowRight")
    editor._on_key(" ")
    assert not editor.grid.is_open((6, 1))
    editor._on_pointer("leave", None)
    editor._on_key(" ")
    assert not editor.grid.is_open((6, 1)) and editor._spot.cell == (6, 1)


def test_a_map_of_format_1_opens(new_editor, tmp_path):
    saved = {"format": 1, "editor": "one cell", "rows": [".#."], "start": [2, 0], "goal": [0, 0]}
    (tmp_path / "my_maps").mkdir()
    (tmp_path / "my_maps/map_1.json").write_text(json.dumps(saved))
    assert state_of(new_editor()) == (".#.", (2, 0), (0, 0))


def test_the_game():
    valley = Valley.load(CASES / "valley/small.txt")
    game, labels = ValleyGame(valley), {step: label for label, step in MOVES.items()}
    clear, best = plain.weather(valley.rows), plain.crossing(valley.rows, 1)[0][0]
    refusals = 0
    for time, target in enumerate(valley.cross().path[1:], start=1):
        x, y = game.path[-1]
        safe = {(x + dx, y + dy) for dx, dy in labels} & clear[time % len(clear)]
        for (dx, dy), label in labels.items() if time < 5 else ():
            press(game, label)
            assert len(game.path) == time + ((x + dx, y + dy) in safe)
            refusals += "A blizzard will be" in game.text
            if len(game.path) > time:
                press(game, "Undo")
        assert set(game.scenes[1].marked) == safe
        game._on_pointer("press", Spot(1, target))
    assert refusals and f"minute {best}. The best is {best}. Nobody" in game.text
    press(game, "Restart")
    press(game, "Undo")
    game._on_pointer("press", Spot(0, valley.exit))
    assert game.path == [valley.entrance] and "more than one step" in game.text


def blocker(memory):
    return f"blocker {memory.blocking_byte()}"


def upload(box, name, content):
    file = {"name": name, "type": "", "size": 0, "last_modified": 0, "content": memoryview(content)}
    controls(box, ui.FileUpload)[0].set_state({"value": [file]})


@pytest.fixture
def mine(tmp_path, monkeypatch):
    for folder in ("notebooks", "data"):
        (tmp_path / folder).mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    return tmp_path / "data/mine"


def input_of(box):
    """What INPUT becomes if the reader copies the box's line."""
    names = {}
    exec(box._line.text, names)
    return names["INPUT"]


def memory_box():
    return InputBox.load(CASES / "memory/example.txt", Memory.parse, blocker, explore_memory)


def test_an_input_that_reads_well_is_kept_once_and_over_no_other(mine):
    box, lines = memory_box(), []
    for content in (b"0,1\n1,0", b"1,0\n0,1", b"0,1\n1,0"):
        upload(box, "input.txt", content)
        lines.append(input_of(box))
        assert Memory.load(lines[-1]) == Memory.parse(content)
    assert lines == [f"../data/mine/memory_input{n}.txt" for n in ("", "_2", "")]
    upload(box, "typo.txt", b"5,4\n4,2\n4,5\n3,O")
    assert not box._line.text
    controls(box, ui.Textarea)[0].value = "1,1\n0,1"
    press(box, "Use this text")
    names = ["memory_input.txt", "memory_input_2.txt", "memory_pasted.txt"]
    assert sorted(path.name for path in mine.iterdir()) == names
    for each in (box, memory_box()):
        assert each._menu.options == tuple(f"mine/{name}" for name in names)
        each._menu.value = "mine/memory_input_2.txt"
        assert (each.text, input_of(each)) == ("blocker (0, 1)", lines[1])


@pytest.mark.parametrize("name", ["../../up.txt", 'a"b\\c.t"t', "día 18", "README.md", "x" * 300])
def test_any_files_name_gives_a_line_that_works(mine, name):
    box = memory_box()
    upload(box, name, b"0,1\n1,0")
    assert list(mine.iterdir()) == [Path(input_of(box)).resolve()]


def test_an_assignment_keeps_inputs_inside_itself(mine):
    Path("data").mkdir()
    upload(box := memory_box(), "input.txt", b"0,1\n1,0")
    assert input_of(box) == "data/mine/memory_input.txt"


def test_an_input_that_cannot_be_saved_still_gets_its_answers(mine):
    mine.write_text("a file, where the folder should be")
    upload(box := memory_box(), "input.txt", b"0,1\n1,0")
    assert box.text == "blocker (1, 0)" and not box._line.text
    assert "could not be saved" in box._advice.text


def test_a_number_needs_no_file_and_leaves_the_slider_where_it_was(mine):
    options = {"choices": {"ten": 10}, "number": "Favorite number"}
    box = InputBox.load(1358, Office.parse, lambda o: str(o.favorite), explore_office, **options)
    assert (box.text, box.puzzle.source) == ("1358", "")
    box._explorer.value = 7
    box._number.value = " 01362"
    assert (box.text, input_of(box), box._explorer.value) == ("1362", 1362, 7)
    box._menu.value = "ten"
    assert (box.text, input_of(box), box._number.value) == ("10", 10, "")
    assert not mine.exists()


def test_answers_name_their_input_and_go_with_it(mine):
    example = CASES / "memory/example.txt"
    choices = {"tiny": "0,1\n1,0"}
    box = InputBox(Memory.load(example), Memory.parse, blocker, explore_memory, choices=choices)
    assert "Answers for example.txt\nblocker (6, 1)" in box.still()[2]
    upload(box, "<b>typo.txt", b"5,4\n4,2\n4,5\n3,O")
    assert "No answers for <b>typo.txt" in box.still()[2] and "line 4" in error_of(box)
    assert not box.text and not controls(box, ui.Image)
    assert not any("<b>" in words.value for words in controls(box, ui.HTML))
    controls(box, ui.Dropdown)[0].value = "tiny"
    assert (box.text, error_of(box), box.puzzle.size) == ("blocker (1, 0)", "", 2)
    assert box._explorer.text.startswith("tiny, ")
    upload(box, "mine.txt", b"My bytes\n" + example.read_bytes())
    assert "Answers for mine.txt\nSkipped as a note: 'My bytes'" in box.still()[2]


@pytest.mark.parametrize("path", [1350, None, "missing.txt", CASES / "refused/memory-typo.txt"])
def test_a_box_that_cannot_load_says_why_and_still_takes_an_input(mine, path):
    box = InputBox.load(path, Memory.parse, blocker, explore_memory)
    assert error_of(box) and "Error" not in error_of(box) and not box.text and box.puzzle is None
    controls(box, ui.Textarea)[0].value = "0,1\n1,0"
    press(box, "Use this text")
    assert (box.text, error_of(box)) == ("blocker (1, 0)", "")


def test_the_upload_limit_is_the_sockets(monkeypatch):
    monkeypatch.delenv("GRIDLIB_SOCKET_BYTES", raising=False)
    assert "up to 9 MiB" in Upload(print).children[-1].text
    monkeypatch.setenv("GRIDLIB_SOCKET_BYTES", str(256 * 2**20))
    assert "up to 64 MiB" in Upload(print).children[-1].text


def test_memory_stays_flat_over_many_frames():
    explorer = Explorer(lambda n: Scene(GRID, {(0, 0): n % 9}), "n", 900, description="")
    blocks = []
    for frames in (range(300), range(300, 600), range(600, 900)):
        for explorer.slider.value in frames:
            assert explorer.scenes[0].distances[0, 0] == explorer.slider.value % 9
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    # Caches fill at first, but a leak shows in each round. This is one object in two frames.
    assert min(blocks[1] - blocks[0], blocks[2] - blocks[1]) < 150


def test_running_a_cell_again_frees_its_widgets_and_figures():
    setup = """
import gc, ipywidgets, matplotlib.figure
from gridlib import Office
from bfskit.plots import Scene
from bfskit.widgets import *
explore = lambda office: Explorer(lambda n: Scene(office.window(3, 3)), "n", 1, description="")
own = ipywidgets.IntSlider()
def census():
    gc.collect()
    kinds = (ipywidgets.Widget, matplotlib.figure.Figure)
    return [sum(isinstance(thing, kind) for thing in gc.get_objects()) for kind in kinds]
"""
    cell = """try:
    Explorer(lambda n: 1 / 0, "n", 1, description="")
except ZeroDivisionError:
    display(MapEditor())
with_note(own, "")
assert own.comm, "the reader's own widget was closed"
InputBox(Office(10), Office.parse, repr, explore)"""
    sources = [setup, cell, cell, "census()", cell, cell, "census()"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    NotebookClient(notebook, store_widget_state=False).execute()
    early, late = (notebook.cells[n].outputs[0].data["text/plain"] for n in (3, -1))
    assert early == late != "[0, 0]"


def test_importing_gridlib_loads_no_drawing_code():
    code = (
        "import sys, bfskit.classroom.cli; print({'matplotlib', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
