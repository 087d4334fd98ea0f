"""What a reader sees is true, whatever their own code does and whatever becomes of the kernel."""

import time

import nbformat
import pytest
from lab import IMPORTS, point_of, until
from plain import CASES

from bfskit.plots import Scene
from gridlib import Grid

OWN = """import ipywidgets
word = "old"
calls = []
def scene_at(n):
    calls.append(n)
    return Scene(Grid.parse("..."), text=f"{word} {n} {1 // (n - 900)}.", route_to=jump)
def jump(cell):
    return [(0, 0), cell]
def rename(_):
    global word
    word = "renamed"
button = ipywidgets.Button(description="Rename")
button.on_click(rename)
view = Explorer(scene_at, "count", 1000, description="")
display(button, view)"""
BOX = 'InputBox.load("../data/memory_full.txt", Memory.parse, repr, explore_memory)'
LONG_PROSE = nbformat.v4.new_markdown_cell("Words.\n\n" * 80)
GONE = "The kernel behind this view has gone"
# From now on, note the text of each frame that is drawn.
NOTE_FRAMES = """() => {
    const status = document.querySelector(".gridlib-status");
    window.frameTexts = [];
    const observer = new MutationObserver(() => frameTexts.push(status.textContent));
    observer.observe(status, {childList: true});
}"""
# Keep the player's next beat from it, so that frames are drawn ahead but not yet shown.
HOLD_PLAY = """() => {
    const request = window.requestAnimationFrame.bind(window);
    window.requestAnimationFrame = callback => {
        if (!String(callback).includes("this.beat")) return request(callback);
        window.releasePlay = () => (window.requestAnimationFrame = request)(callback);
    };
}"""
# Hold the page up for longer than anywidget waits, just as it loads the script of a picture.
STALL_ON_FIRST_SCRIPT = """() => {
    const makeUrl = URL.createObjectURL;
    URL.createObjectURL = blob => {
        URL.createObjectURL = makeUrl;
        const end = performance.now() + 2500;
        while (performance.now() < end);
        return makeUrl(blob);
    };
}"""


def position(lab):
    return int(lab.value_of("count"))


def test_an_own_scene_at_is_called_only_for_what_is_shown_and_never_goes_stale(lab):
    lab.scratch("own.ipynb", IMPORTS, OWN, LONG_PROSE)
    lab.page.mouse.move(*point_of(lab.box_of("canvas"), [Scene(Grid.parse("..."))], (2, 0)))
    lab.shows("(2, 0), steps from the start: 1.")  # by its own route_to
    lab.click("+1")
    lab.shows("old 1 ")
    assert lab.in_kernel("calls") == [0, 1]

    lab.in_kernel("globals().update(word='new')")
    lab.page.evaluate(NOTE_FRAMES)
    lab.click("−1")
    lab.shows("new 0 ")
    assert lab.page.evaluate("frameTexts") == ["new 0 -1."]

    lab.type_into("count", "895\n")
    lab.shows("new 895 ")
    lab.click("▶")
    lab.shows("ZeroDivisionError", "Play")
    assert position(lab) == 900 and "new 899" not in lab.text()


@pytest.mark.parametrize("by", ["cell", "button"])
def test_frames_drawn_ahead_are_dropped_when_other_code_runs(lab, by):
    lab.scratch("ahead.ipynb", IMPORTS, OWN, "pass")
    lab.shows("old 0 ")
    lab.page.evaluate(HOLD_PLAY)
    lab.click("▶")
    until(lambda: lab.in_kernel("len(calls)"), lambda count: count > 10)
    if by == "cell":
        lab.run_cell("pass", "rename(None)")
    else:
        lab.click("Rename")
    until(lambda: lab.in_kernel("word"), lambda word: word == "renamed")
    lab.page.evaluate(NOTE_FRAMES)
    lab.page.evaluate("() => releasePlay()")
    texts = until(lambda: lab.page.evaluate("frameTexts"))
    assert texts[0] == "renamed 1 -1."


def test_play_rests_when_the_view_is_scrolled_away(lab):
    lab.scratch("away.ipynb", IMPORTS, OWN, LONG_PROSE)
    lab.click("▶")
    until(lambda: position(lab))
    lab.page.mouse.wheel(0, 3000)
    until(lambda: lab.in_kernel("view.value"))  # which it is told when Play pauses
    calls = lab.in_kernel("len(calls)")
    time.sleep(1)
    assert lab.in_kernel("len(calls)") == calls < 899


def test_a_rerun_or_an_upload_during_play_is_quiet_and_frees_the_old_widgets(lab):
    census = "len(__import__('ipywidgets').widgets.widget._instances)"
    errors = []

    def note_error(message):
        if message.type == "error":
            errors.append(message.text)

    def start_play():
        lab.shows("after 1024 bytes")
        lab.click("▶")
        until(lab.text, lambda text: "after 1024 bytes" not in text)

    lab.scratch("rerun.ipynb", IMPORTS, BOX)
    widgets = lab.in_kernel(census)
    lab.page.on("console", note_error)
    lab.page.on("pageerror", errors.append)
    start_play()
    lab.run_cell("InputBox")
    start_play()
    lab.upload(CASES / "memory/example.txt")
    lab.shows("example.txt, after 12 bytes")
    time.sleep(1)
    assert not errors
    assert lab.in_kernel(census) == widgets


@pytest.mark.parametrize("ending", ["restartKernel", "shutdown"])
def test_a_view_says_that_its_kernel_has_gone_only_when_it_has(lab, ending):
    lab.scratch(f"{ending}.ipynb", IMPORTS, "explore_office(Office(1358))")
    lab.page.set_viewport_size({"width": 700, "height": 800})
    lab.click("+1")
    lab.shows("within 51 steps")
    assert GONE not in lab.text()
    assert lab.panel("step limit").evaluate("view => view.scrollWidth <= view.clientWidth")
    lab.screenshot("narrow")
    session = "jupyterapp.shell.currentWidget.sessionContext"
    lab.page.evaluate(f"async () => {{ await {session}.{ending}(); }}")
    lab.shows(GONE)


def test_views_work_although_their_scripts_were_slow_to_load(lab):
    lab.scratch("slow.ipynb", IMPORTS, "pass")
    lab.page.evaluate(STALL_ON_FIRST_SCRIPT)
    lab.run_cell("pass", "explore_office(Office(1358))")
    lab.type_into("step limit", "7\n")
    lab.shows("within 7 steps")


def test_only_a_still_copy_is_hidden(lab):
    cell = """view = explore_office(Office(1358))
display(view, view.widget)
show(Scene(Grid.parse(".")), description="kept")
1 / 0"""
    lab.scratch("hidden.ipynb", IMPORTS, cell)
    lab.shows("kept", "division by zero")
    until(lab.pictures, lambda pictures: len(pictures) == 3)
    assert "A still" not in lab.text()


def test_the_drill_and_a_prediction_take_enter(lab):
    question = 'predict(Question("Two and two?", 4, "It is so."))'
    lab.scratch("asking.ipynb", IMPORTS, "drill(0)", question)
    lab.type_into("Order", "B\n")
    lab.shows("where you have B")
    lab.page.keyboard.type("C")
    until(lab.text, lambda text: "where you have B" not in text)

    assert "It is so" not in lab.text()
    lab.type_into("Your answer", "11\n")
    lab.shows("You said: 11. The answer: 4.", "It is so")
    lab.reopen("asking.ipynb")
    lab.seen("show the answer").wait_for()
    assert "It is so" not in lab.text() and "Error displaying widget" not in lab.text()
    lab.seen("show the answer").click()
    lab.shows("It is so")


def test_the_step_through_fits_a_small_window_and_fills_a_large_one(lab):
    source = "step_through(Grid.from_walls([], 8, 5), (0, 0), (7, 4), with_stack=True)"
    lab.scratch("board.ipynb", IMPORTS, source)
    lab.shows("gets the number 0")
    for width, height in [(1280, 720), (1920, 1080)]:
        lab.page.set_viewport_size({"width": width, "height": height})
        # Heights are compared and not places, since JupyterLab may scroll the page by itself.
        view, canvas, overlaid, pane = map(
            lab.height_of,
            [".gridlib-live", ".gridlib-live canvas", ".gridlib-picture", ".jp-Notebook"],
        )
        assert 0.55 * height < canvas < view <= pane < height
        assert canvas == pytest.approx(overlaid, abs=1)


def test_authentication_is_on(lab):
    stranger = lab.page.context.browser.new_context()
    assert stranger.request.get(f"{lab.url}/api/contents").status == 403
