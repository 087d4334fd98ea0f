"""The main tests, for each browser and interface: use the views, and only then look.

They find controls by label, and use only those of `Lab`'s methods that work in Firefox too.
"""

import json
import shutil
import time

import nbformat
import pytest
from firefox import firefox_page
from lab import IMPORTS, chromium_page, point_of, running_lab, until
from plain import CASES, ROOT, memory_distances

from bfskit.widgets import MapEditor, ValleyGame, explore_memory
from gridlib import Memory, Valley

BYTES = 'view = explore_memory(Memory.load("../data/memory_full.txt"))\nview'
GAME = 'ValleyGame(Valley.load("../data/valley_small.txt"))'
OWN_SLIDER = """import ipywidgets, matplotlib.pyplot as plt
def draw(count=2):
    plt.figure(figsize=(3, 1)).gca().imshow([range(count)])
    plt.show()
    print(count, "squares")
ipywidgets.interactive(draw, count=(1, 9))"""
BYTES_BOX = """InputBox.load(
    INPUT, Memory.parse, lambda memory: f"blocker {memory.blocking_byte()}", explore_memory
)"""
OFFICE_BOX = """InputBox.load(
    1358, Office.parse, lambda office: f"{office.steps_to(office.goal)} to go", explore_office,
    number="Favorite number",
)"""
# A cell that runs until the test lets it end.
WAITING = """import pathlib, time
print("waiting", flush=True)
while not pathlib.Path("go_on").exists():
    time.sleep(0.1)
pathlib.Path("go_on").unlink()"""
LONG_PROSE = nbformat.v4.new_markdown_cell("Words.\n\n" * 80)
HOSTS = [
    "chromium-lab",
    pytest.param("firefox-lab", marks=pytest.mark.thorough),
    pytest.param("chromium-notebook", marks=pytest.mark.thorough),
]


@pytest.fixture(scope="module", params=HOSTS)
def server(request, tmp_path_factory):
    browser, interface = request.param.split("-")
    open_page = {"chromium": chromium_page, "firefox": firefox_page}[browser]
    with running_lab(tmp_path_factory.mktemp("lessons"), open_page, interface) as lab:
        yield lab


@pytest.fixture(autouse=True)
def no_files_of_other_tests(lab):
    for folder in ("data/mine", "notebooks/my_maps"):
        shutil.rmtree(lab.folder / folder, ignore_errors=True)


def has_one_live_picture(lab):
    until(lab.text, lambda text: "A still" not in text and "Loading" not in text)
    until(lab.pictures, lambda pictures: len(pictures) == 1)


def has_one_still_picture(lab):
    until(lab.text, lambda text: "A still picture" in text and "Loading" not in text)
    until(lab.pictures, lambda pictures: len(pictures) == 1)
    assert "Error displaying widget" not in lab.text()


def top_of_picture(lab):
    return lab.ask("canvas", "picture => picture.getBoundingClientRect().y")


def route_shown(lab):
    points = lab.page.evaluate("document.querySelector('.gridlib-route').getAttribute('points')")
    return [tuple(map(int, point.split(","))) for point in points.split()]


def test_hover_answers_while_a_cell_runs_and_after_a_reload(lab):
    memory = Memory.load(ROOT / "data/memory_full.txt")
    scenes = explore_memory(memory).scenes
    distances = memory_distances(memory.cells, 71, 1024)
    lab.scratch("hover.ipynb", IMPORTS, BYTES, "pass")
    lab.shows("after 1024 bytes")
    lab.reload("hover.ipynb")
    has_one_live_picture(lab)
    lab.start_cell("pass", WAITING)
    lab.shows("waiting")
    try:
        lab.page.mouse.move(*point_of(lab.box_of("canvas"), scenes, (60, 20)))
        lab.shows(f"(60, 20), steps from the start: {distances[60, 20]}.")
        route = route_shown(lab)
        assert [distances[cell] for cell in route] == list(range(distances[60, 20] + 1))
        assert route[-1] == (60, 20)
        lab.screenshot("hover")
    finally:
        (lab.folder / "notebooks/go_on").touch()

    lab.click("+1")
    lab.shows("after 1025 bytes")
    lab.reopen("hover.ipynb")
    has_one_still_picture(lab)
    lab.shows("after 1024 bytes")


def test_play_and_python_agree_on_the_value(lab):
    def assert_all_say(count):
        lab.shows(f"after {count} bytes")
        assert lab.value_of("byte count") == str(count)
        assert lab.ask("slider", "handle => Number(handle.ariaValueNow)") == count
        until(lambda: lab.in_kernel("view.value"), lambda value: value == count)
        assert f"after {count} bytes" in lab.in_kernel("view.text")

    def play_to_a_stop():
        lab.click("▶")
        until(lambda: lab.value_of("byte count"), lambda value: value in ("2900", "3450"))

    lab.scratch("play.ipynb", IMPORTS, BYTES)
    lab.type_into("byte count", "2,801\n")
    assert_all_say(2801)
    play_to_a_stop()
    assert_all_say(2900)  # the cut
    lab.in_kernel("setattr(view, 'value', 3401)")
    assert_all_say(3401)
    play_to_a_stop()
    assert_all_say(3450)

    lab.click("▶")  # from the end, it starts again
    until(lambda: int(lab.value_of("byte count")), lambda count: 20 < count < 2900)
    lab.click("byte count")  # which pauses
    assert_all_say(int(lab.value_of("byte count")))

    lab.click("▶")
    lab.type_into("byte count", "77\n")
    assert_all_say(77)

    x, y = lab.middle_of("slider")
    lab.page.mouse.move(x, y)
    lab.page.mouse.down()
    for pixels in range(20, 200, 20):
        lab.page.mouse.move(x + pixels, y)
    lab.page.mouse.up()
    dragged_to = lab.ask("slider", "handle => Number(handle.ariaValueNow)")
    assert dragged_to > 500
    assert_all_say(dragged_to)


def test_the_stepper_takes_buttons_arrows_and_play(lab):
    stepper = 'step_through(Grid.parse("..."), (0, 0), (2, 0), step=0)'
    lab.scratch("steps.ipynb", IMPORTS, stepper, LONG_PROSE)
    lab.click("+1")
    lab.shows("Took out (0, 0)")
    lab.click("canvas")
    top = top_of_picture(lab)
    lab.page.keyboard.press("ArrowDown")
    lab.shows("The start (0, 0) gets")
    assert top_of_picture(lab) == top  # the key did not move the page
    lab.ask("▶", "button => button.focus()")
    lab.page.keyboard.press("Enter")
    lab.shows("That is the goal", "Play")


def test_an_upload_is_kept_and_a_saved_notebook_shows_what_its_cells_drew(lab, tmp_path):
    upload = tmp_path / "input.txt"
    lab.scratch("upload.ipynb", IMPORTS, 'INPUT = "../data/memory_full.txt"', BYTES_BOX)
    upload.write_text("5,4\n4,2\n4,5\n3,O\n")
    lab.upload(upload)
    lab.shows("No answers for input.txt", "line 4")
    assert not lab.pictures() and "(36, 48)" not in lab.text()

    # The same file, mended, and larger than a plain JupyterLab would take.
    upload.write_text((CASES / "memory/example.txt").read_text() + (" " * 999 + "\n") * 12_000)
    lab.upload(upload)
    lab.shows("blocker (6, 1)", 'INPUT = "../data/mine/memory_input.txt"')
    has_one_live_picture(lab)

    lab.reopen("upload.ipynb")
    has_one_still_picture(lab)
    lab.shows("Answers for memory_full.txt", "blocker (36, 48)")
    lab.run_all()
    lab.choose("or choose", "mine/memory_input.txt")
    lab.shows("blocker (6, 1)")


def test_a_number_field_takes_enter_and_leaves_ctrl_s_to_the_notebook(lab):
    lab.scratch("office.ipynb", IMPORTS, OFFICE_BOX, "0")
    lab.type_into("Favorite number", "1362\n")
    lab.shows("Answers for 1362", "82 to go", "within 50 steps")
    saved = lab.folder / "notebooks/office.ipynb"
    for field in ("Favorite number", "step limit"):
        mark = f"'saved from {field}'"
        lab.page.evaluate(
            "text => jupyterapp.shell.currentWidget.model.sharedModel.cells[2].setSource(text)",
            mark,
        )
        lab.click(field)
        lab.page.keyboard.press("Control+s")
        until(lambda: saved.read_text("utf-8"), lambda text, mark=mark: mark in text, seconds=30)


def test_the_game_takes_keys_and_counts_every_click(lab):
    scenes = ValleyGame(Valley.load(ROOT / "data/valley_small.txt")).scenes
    lab.scratch("game.ipynb", IMPORTS, GAME, LONG_PROSE)
    lab.page.mouse.click(*lab.middle_of("Wait"), click_count=3)
    lab.shows("Minute 3: you are at (1, 0)")
    lab.click("Restart")
    lab.shows("Minute 0")
    lab.page.mouse.click(*point_of(lab.box_of("canvas"), scenes, (1, 0), index=1), click_count=3)
    lab.shows("Minute 3: you are at (1, 0)")

    top = top_of_picture(lab)
    for key in ("u", "u", "u", "d", "d", "ArrowDown"):
        lab.page.keyboard.press(key)
    lab.shows("Minute 1: you are at (1, 1)")
    assert top_of_picture(lab) == top and len(lab.cells()) == 3


def test_the_editor_takes_drags_and_keys_and_a_saved_notebook_shows_the_drawing(lab):
    scenes = MapEditor().scenes

    def rows():
        return lab.value_of("The map as text").split()

    def drag(*cells):
        box = lab.box_of("canvas")
        lab.page.mouse.move(*point_of(box, scenes, cells[0]))
        lab.page.mouse.down()
        for cell in cells[1:]:
            lab.page.mouse.move(*point_of(box, scenes, cell))
        lab.page.mouse.up()

    lab.scratch("editor.ipynb", IMPORTS, "MapEditor()", LONG_PROSE)
    lab.type_into("The map as text", "." * 17)
    lab.click("Load this text")
    lab.shows("at most")
    top = lab.box_of("canvas")["y"]
    drag((5, 0))
    until(rows, lambda now: now[:2] == ["...#.#..", "...#...."])
    until(lab.text, lambda text: "at most" not in text)
    assert top_of_picture(lab) == top

    drag((1, 2), (1, 4))
    drag((7, 4), (6, 4), (6, 3))
    drag((0, 0), (0, 1))
    for key in ["ArrowDown", "ArrowRight", "m", "Space", "ArrowUp", "s"]:
        lab.page.keyboard.press(key)
    lab.shows("From (1, 1) to (6, 3)")
    drawn = ["...#.#..", "...#....", ".#.#.##.", ".....#..", ".....#.."]
    assert rows() == drawn
    has_one_live_picture(lab)
    lab.screenshot("editor")

    until(lambda: json.dumps(lab.cells()), lambda saved: "From (1, 1)" in saved)
    lab.reopen("editor.ipynb")
    has_one_still_picture(lab)
    lab.shows("From (1, 1) to (6, 3)")
    lab.run_all()
    assert rows() == drawn


def test_a_learners_pyplot_slider_waits_for_a_running_cell_and_leaves_a_still(lab):
    lab.scratch("pyplot.ipynb", IMPORTS, OWN_SLIDER, "pass")
    lab.shows("2 squares")
    has_one_live_picture(lab)
    drawing = f"plt.plot([0, 1])\n{WAITING}\nprint('lines:', len(plt.gca().lines))\nplt.close()"
    lab.start_cell("pass", drawing)
    lab.shows("waiting")
    lab.ask("slider", "handle => handle.focus()")
    lab.page.keyboard.press("End")
    time.sleep(2)  # long enough for a second thread to run the callback
    (lab.folder / "notebooks/go_on").touch()
    lab.shows("lines: 1", "9 squares")

    lab.reopen("pyplot.ipynb")
    has_one_still_picture(lab)
    lab.shows("2 squares")


@pytest.mark.parametrize(
    ("lesson", "file"),
    [("01", "memory/example.txt"), ("02", "saved/office-bom.txt"), ("03", "valley/small.txt")],
)
def test_a_puzzle_lesson_comes_to_life_and_takes_an_upload(lab, lesson, file):
    (path,) = (lab.folder / "notebooks").glob(f"{lesson}_*.ipynb")
    lab.open(path.name)
    lab.shows("A still picture")
    lab.run_all()
    # JupyterLab may lay out only the cells near the window.
    lab.edit("InputBox.load", None)
    lab.page.evaluate(
        """async () => {
            const notebook = jupyterapp.shell.currentWidget.content;
            await notebook.scrollToItem(notebook.activeCellIndex, "start");
        }"""
    )
    lab.upload(CASES / file)
    lab.shows(f"Answers for {(CASES / file).name}")
    until(lab.text, lambda text: "A still" not in text)

    lab.page.evaluate(
        "async () => { await jupyterapp.shell.currentWidget.content.scrollToItem(0) }"
    )
    lab.box_of("canvas")
    before = lab.ask("canvas", "picture => picture.toDataURL()")
    lab.click("+1")
    until(lambda: lab.ask("canvas", "picture => picture.toDataURL()") != before)
    lab.screenshot(f"lesson-{lesson}")
    assert "⚠" not in lab.text() and "Traceback" not in lab.text()
    lab.command("docmanager:save")
