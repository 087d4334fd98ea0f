"""The box that takes a reader's own input."""

from pathlib import Path

import ipywidgets as ui
import pytest
from plain import CASES
from views import controls, press, tell

from bfskit.plots import Scene
from bfskit.widgets import Explorer, InputBox
from bfskit.widgets.controls import Field, Menu
from bfskit.widgets.frame import Frame
from bfskit.widgets.screen import Screen
from bfskit.widgets.upload import Upload
from gridlib import Grid, Memory, Office

EXAMPLE = CASES / "memory/example.txt"


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    for folder in ("notebooks", "data"):
        (tmp_path / folder).mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    monkeypatch.setattr("bfskit.widgets.explorer.draw_frame", undrawn)
    return tmp_path / "data/mine"


def undrawn(canvas, scenes):
    """Pictures take most of the time, and none is looked at here."""
    return Frame(scenes, text=scenes[0].text)


def blocker(memory):
    return f"blocker {memory.blocking_byte()}"


def explore(puzzle):
    return Explorer(lambda _: Scene(Grid.parse("."), text=puzzle.source), "n", 9, description="")


def memory_box(path=EXAMPLE, **options):
    return InputBox.load(path, Memory.parse, blocker, explore, **options)


def upload(box, name, content):
    tell(controls(box, Upload)[0], "file", [memoryview(content)], name=name)


def paste(box, text):
    tell(controls(box, Field)[1], "edit", text=text)
    press(box, "Use this text")


def menu_of(box):
    return controls(box, Menu)[0]


def input_of(box):
    """What INPUT becomes if the reader copies the box's line."""
    names = {}
    exec(box._line.text, names)
    return names.get("INPUT")


def test_an_input_that_reads_well_is_kept_once_and_over_no_other(mine):
    box = memory_box()
    inputs = []
    for content in (b"0,1\n1,0", b"1,0\n0,1", b"0,1\n1,0"):
        upload(box, "input.txt", content)
        inputs.append(input_of(box))
        assert Memory.load(inputs[-1]).cells == Memory.parse(content).cells
    assert inputs == [f"../data/mine/memory_input{n}.txt" for n in ("", "_2", "")]
    upload(box, "typo.txt", b"5,4\n4,2\n4,5\n3,O")
    assert input_of(box) is None
    paste(box, "1,1\n0,1")

    names = ["memory_input.txt", "memory_input_2.txt", "memory_pasted.txt"]
    assert sorted(path.name for path in mine.iterdir()) == names
    for some_box in (box, memory_box()):
        assert menu_of(some_box).options == tuple(f"mine/{name}" for name in names)
        menu_of(some_box).value = "mine/memory_input_2.txt"
        assert (some_box.text, input_of(some_box)) == ("blocker (0, 1)", inputs[1])


def test_the_menu_lists_only_this_puzzles_files_whatever_their_names(mine):
    mine.mkdir()
    (mine / "a.txt").write_bytes(EXAMPLE.read_bytes())
    (mine / "b.txt").write_text("1358\n")
    (mine / "c.txt").write_bytes((CASES / "valley/small.txt").read_bytes())
    assert menu_of(memory_box()).options == ("mine/a.txt",)
    assert menu_of(InputBox.load(10, Office.parse, repr, explore)).options == ("mine/b.txt",)


@pytest.mark.parametrize("name", ["../../up.txt", 'a"b\\c.t"t', "día 18", "README.md", "x" * 300])
def test_any_files_name_gives_a_line_that_works(mine, name):
    box = memory_box()
    upload(box, name, b"0,1\n1,0")
    assert list(mine.iterdir()) == [Path(input_of(box)).resolve()]


def test_an_assignment_keeps_inputs_inside_itself():
    Path("data").mkdir()
    box = memory_box()
    upload(box, "input.txt", b"0,1\n1,0")
    assert input_of(box) == "data/mine/memory_input.txt"


def test_an_input_that_cannot_be_saved_still_gets_its_answers(mine):
    mine.write_text("a file, where the folder should be")
    box = memory_box()
    upload(box, "input.txt", b"0,1\n1,0")
    assert box.text == "blocker (1, 0)" and input_of(box) is None
    assert "could not be saved" in box._advice.text


def test_a_number_needs_no_file_and_leaves_the_slider_where_it_was(mine):
    options = {"choices": {"ten": 10}, "number": "Favorite number"}
    box = InputBox.load(1358, Office.parse, lambda office: str(office.favorite), explore, **options)
    assert (box.text, box.puzzle.source) == ("1358", "")
    controls(box, ui.IntSlider)[0].value = 7
    field = controls(box, Field)[0]
    tell(field, "edit", text=" 01362")
    tell(field, "enter")
    assert (box.text, input_of(box)) == ("1362", 1362)
    assert controls(box, ui.IntSlider)[0].value == 7
    menu_of(box).value = "ten"
    assert (box.text, input_of(box), field.value) == ("10", 10, "")
    assert not mine.exists()


def test_answers_name_their_input_and_go_with_it():
    choices = {"tiny": "0,1\n1,0"}
    box = InputBox(Memory.load(EXAMPLE), Memory.parse, blocker, explore, choices=choices)
    assert "Answers for example.txt\nblocker (6, 1)" in box.still().text
    upload(box, "<b>typo.txt", b"5,4\n4,2\n4,5\n3,O")
    assert "No answers for <b>typo.txt" in box.still().text and "line 4" in box.error
    assert not box.text and not controls(box, Screen)
    assert not any("<b>" in words.value for words in controls(box, ui.HTML))
    menu_of(box).value = "tiny"
    assert (box.text, box.error, box.puzzle.source) == ("blocker (1, 0)", "", "tiny")
    upload(box, "mine.txt", b"My bytes\n" + EXAMPLE.read_bytes())
    assert "Answers for mine.txt\nSkipped as a note: 'My bytes'" in box.still().text


@pytest.mark.parametrize("path", [1350, None, "missing.txt", CASES / "refused/memory-typo.txt"])
def test_a_box_that_cannot_load_says_why_and_still_takes_an_input(path):
    box = memory_box(path)
    assert box.error and "Error" not in box.error
    assert not box.text and box.puzzle is None
    paste(box, "0,1\n1,0")
    assert (box.text, box.error) == ("blocker (1, 0)", "")


def test_a_file_over_the_sockets_limit_is_named_and_clears_the_answers(monkeypatch):
    monkeypatch.delenv("GRIDLIB_SOCKET_BYTES", raising=False)
    box = memory_box()
    tell(controls(box, Upload)[0], "too large", name="huge.txt")
    assert "huge.txt" in box.error and "9 MiB" in box.error and not box.text
