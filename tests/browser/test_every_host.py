"""The main tests, for each browser and interface: use the views, and only then look.

They find controls by label, and use only those of `Lab`'s methods that work in Firefox too.
"""

import shutil
import time

import nbformat
import pytest
from lab import IMPORTS, point_of, running_lab, until
from plain import CASES, ROOT, memory_distances

from bfskit.widgets import MapEditor, ValleyGame, explore_memory
from gridlib import Memory, Valley

BYTES = 'explore_memory(Memory.load("../data/memory_full.txt"))'
GAME = 'ValleyGame(Valley.load("../data/valley_small.txt"))'
PYPLOT = """import ipywidgets, matplotlib.pyplot as plt
def draw(count=2):
    plt.figure(figsize=(3, 1)).gca().imshow([range(count)])
    plt.show()
    print(count, "squares")
with_note(ipywidgets.interactive(draw, count=(1, 9)), "A row of squares.")"""
BYTES_BOX = """InputBox.load(
    INPUT, Memory.parse, lambda memory: f"blocker {memory.blocking_byte()}", explore_memory
)"""
OFFICE_BOX = """InputBox.load(
    INPUT, Office.parse, lambda office: f"{office.steps_to(office.goal)} to go", explore_office,
    number="Favorite number",
)"""
LONG_PROSE = nbformat.v4.new_markdown_cell("Words.\n\n" * 80)


@pytest.fixture(scope="module", params=["chromium-lab", "firefox-lab", "chromium-notebook"])
def server(request, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lessons"), *request.param.split("-")) as lab:
        yield lab


@pytest.fixture(autouse=True)
def no_files_of_other_tests(lab):
    for folder in ("data/mine", "notebooks/my_maps"):
        shutil.rmtree(lab.folder / folder, ignore_errors=True)


def has_one_live_picture(lab):
    until(lab.pictures, lambda pictures: len(pictures) == 1)
    time.sleep(0.5)  # a copy used to come back a moment after the widget had changed
    assert len(lab.pictures()) == 1 and "still" not in lab.text()


def test_a_slider_has_one_picture_whatever_is_done_to_it(lab):
    memory = Memory.load(ROOT / "data/memory_full.txt")
    twin, steps = explore_memory(memory), memory_distances(memory.cells, 71, 1024)[60, 20]
    lab.scratch("slider.ipynb", IMPORTS, BYTES, LONG_PROSE)
    for disturb in (lambda: lab.reload("slider.ipynb"), lambda: lab.run_cell(BYTES), lab.run_all):
        lab.command("notebook:move-cursor-up")
        lab.page.mouse.move(*point_of(lab.box_of("img"), twin, (60, 20)))
        lab.shows(f"(60, 20), steps from the start: {steps}.")
        has_one_live_picture(lab)
        for down in (2000, -2000):
            lab.page.mouse.wheel(0, down)
        lab.type_into("input", "2,900\n")
        lab.shows("after 2900 bytes")
        has_one_live_picture(lab)
        disturb()
        lab.type_into("input", "1024\n")
        lab.shows("after 1024 bytes")
    lab.click("+1")
    lab.shows("after 1025 bytes")
    lab.reopen("slider.ipynb")
    lab.shows("after 1024 bytes", "A still picture")
    assert len(lab.pictures()) == 1 and "Error displaying widget" not in lab.text()


def test_an_upload_is_a_file_and_a_saved_notebook_shows_only_what_its_cells_drew(lab, tmp_path):
    upload, name = tmp_path / "input.txt", "upload.ipynb"
    lab.scratch(name, IMPORTS, 'INPUT = "../data/memory_full.txt"', BYTES_BOX)
    upload.write_text("0,1\n1,0\n")
    lab.upload(upload)
    lab.shows("blocker (1, 0)", 'INPUT = "../data/mine/memory_input.txt"')
    lab.reload(name)
    shutil.copy(CASES / "memory/example.txt", upload)
    lab.upload(upload)
    line = 'INPUT = "../data/mine/memory_input_2.txt"'
    lab.shows("Answers for input.txt", "blocker (6, 1)", line)
    has_one_live_picture(lab)
    lab.screenshot("uploaded")

    lab.reopen(name)
    lab.shows("Answers for memory_full.txt", "blocker (36, 48)", "A still picture")
    assert "input.txt" not in lab.text()
    lab.edit("INPUT =", line)
    lab.run_all()
    lab.shows("Answers for memory_input_2.txt", "blocker (6, 1)")
    lab.choose("or choose", "mine/memory_input.txt")
    lab.shows("blocker (1, 0)", 'INPUT = "../data/mine/memory_input.txt"')
    has_one_live_picture(lab)


def test_enter_applies_a_favorite_number_and_the_step_limit_stays(lab):
    lab.scratch("office.ipynb", IMPORTS, "INPUT = 1358", OFFICE_BOX)
    lab.shows("Answers for 1358", "96 to go")
    lab.click("+1")
    lab.shows("within 51 steps")
    lab.type_into("Favorite number", "x\n")
    lab.shows("No answers for")
    lab.type_into("Favorite number", "1362\n")
    lab.shows("Answers for 1362", "82 to go", "within 51 steps", "INPUT = 1362")
    has_one_live_picture(lab)
    lab.screenshot("favorite-number")
    assert not (lab.folder / "data/mine").exists()


def test_the_game_keeps_the_keys_and_a_double_click_is_one_move(lab):
    twin = ValleyGame(Valley.load(ROOT / "data/valley_small.txt"))
    lab.scratch("game.ipynb", IMPORTS, GAME, LONG_PROSE, "0")
    for _ in range(2):
        lab.click("Wait")
        lab.shows("Minute 1: you are at (1, 0)")
        place = lab.box_of("img")
        lab.page.keyboard.press("u")
        lab.page.keyboard.press("ArrowDown")
        lab.shows("Minute 1: you are at (1, 1)")
        has_one_live_picture(lab)
        assert lab.ask("img", "picture => picture.getBoundingClientRect().y") == place["y"]
        for target in (
            lambda: point_of(lab.box_of("img"), twin, (1, 0)),
            lambda: lab.middle_of("Wait"),
        ):
            lab.click("Restart")
            lab.shows("Minute 0")
            lab.page.mouse.dblclick(*target())
            lab.page.keyboard.press("ArrowUp")  # refused, after all that the clicks did
            lab.shows("walled off. Minute 1:")
        lab.click("Restart")
        lab.shows("Minute 0")
        lab.reload("game.ipynb")


def test_after_a_click_on_a_view_the_arrows_move_its_slider_and_not_the_page(lab):
    lab.scratch("arrows.ipynb", IMPORTS, "explore_office(Office(1358))", LONG_PROSE, "0")
    for label, before in [("One step forward", 51), ("img", 50)]:
        lab.click(label)
        lab.shows(f"within {before} steps")
        top = lab.ask("img", "picture => picture.getBoundingClientRect().y")
        lab.page.keyboard.press("ArrowDown")
        lab.shows(f"within {before - 1} steps")
        assert lab.ask("img", "picture => picture.getBoundingClientRect().y") == top


def test_space_changes_the_boxed_cell_and_an_undone_edit_stays_undone(lab):
    def rows():
        return lab.ask("textarea", "field => field.value").split()

    twin = MapEditor()
    lab.scratch("editor.ipynb", IMPORTS, "MapEditor()")
    preset = rows()
    lab.click("Undo")
    lab.page.mouse.move(*point_of(lab.box_of("img"), twin, (6, 1)))
    lab.shows("(6, 1), steps")
    lab.page.keyboard.press("Space")
    until(rows, lambda now: now == [preset[0], "...#..#.", *preset[2:]])
    has_one_live_picture(lab)
    lab.click("Undo")
    until(rows, preset.__eq__)
    lab.run_cell("MapEditor", "display(MapEditor()); print('again')")
    lab.shows("again")
    assert rows() == preset


def test_a_count_typed_during_play_is_kept(lab):
    lab.scratch("play.ipynb", IMPORTS, BYTES)
    lab.click("button")
    until(lab.text, lambda text: "after 1024 bytes" not in text)
    lab.type_into("input", "")
    lab.ask("input", "field => { field.value = '1100'; }")  # as a late frame does
    for key in "77\n":
        lab.page.keyboard.type(key)
        time.sleep(0.4)
    lab.shows("after 77 bytes")
    time.sleep(1)
    assert "after 77 bytes" in lab.text() and lab.ask("input", "field => field.value") == "77"


def test_a_pyplot_slider_leaves_a_running_cells_figure_alone(lab):
    slow = """import pathlib, time
plt.plot([0, 1])
print("drawing", flush=True)
while not pathlib.Path("moved").exists():
    time.sleep(0.1)
print("lines:", len(plt.gca().lines))
plt.close()"""
    lab.scratch("pyplot.ipynb", IMPORTS, PYPLOT, "pass")
    lab.shows("2 squares")
    has_one_live_picture(lab)
    before = lab.pictures()
    lab.edit("pass", slow)
    lab.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell'); }")
    lab.shows("drawing")
    lab.page.evaluate("() => document.querySelector('.widget-interact [role=slider]').focus()")
    lab.page.keyboard.press("End")
    time.sleep(2)  # long enough for a second thread to run the callback
    (lab.folder / "notebooks/moved").touch()
    lab.shows("lines:", "9 squares")
    assert "lines: 1" in lab.text()
    has_one_live_picture(lab)
    assert lab.pictures() != before

    lab.reopen("pyplot.ipynb")
    lab.shows("2 squares", "A row of squares.", "A still picture")
    assert len(lab.pictures()) == 1
    lab.screenshot("pyplot-without-a-kernel")
