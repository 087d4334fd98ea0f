"""What a laptop's first screen shows of each lesson, and what a bad INPUT cell leaves below it."""

import pytest
from lab import at_rest, until
from pages import PATHS

SMALL_LAPTOP = {"width": 1280, "height": 720}
# Where the first picture and the first slider that a reader can see are, in the notebook's pane.
FIRST_SCREEN = """() => {
    const notebook = jupyterapp.shell.currentWidget.content.node;
    notebook.querySelector(".jp-WindowedPanel-outer").scrollTop = 0;
    const pane = notebook.getBoundingClientRect();
    const place = selector => {
        const outputs = notebook.querySelectorAll(".jp-CodeCell")[0].querySelectorAll(selector);
        const box = [...outputs].find(part => part.checkVisibility())?.getBoundingClientRect();
        return box && {top: box.top - pane.top, height: box.height};
    };
    return {height: pane.height, picture: place("img, canvas"), slider: place(".slider-container")};
}"""
TEXT_FROM_INPUT_DOWN = """() => {
    const cells = jupyterapp.shell.currentWidget.content.widgets;
    const first = cells.findIndex(cell => cell.model.id === "input");
    const outputs = cells.slice(first).flatMap(cell => cell.outputArea?.widgets ?? []);
    return outputs.map(output => output.node.textContent).join("\\n");
}"""


def visible_share(screen):
    picture = screen["picture"]
    return (screen["height"] - picture["top"]) / picture["height"]


def first_screen(lab, is_ready):
    """Scroll to the top, and measure once the page has come to rest there."""
    return at_rest(lambda: lab.page.evaluate(FIRST_SCREEN), is_ready)


def has_picture(screen):
    return screen["picture"] and screen["picture"]["height"] > 100


def assert_opens_on_its_slider(lab, number, run):
    lab.page.set_viewport_size(SMALL_LAPTOP)
    lab.open(PATHS[number].name)
    still = first_screen(lab, has_picture)
    lab.screenshot(f"opening-{number}-still")
    run()
    live = first_screen(lab, lambda screen: has_picture(screen) and screen["slider"])
    lab.screenshot(f"opening-{number}-live")
    lab.command("docmanager:save")
    # Only the legend may lie below the edge, and in the valley the close-up too.
    least = 0.6 if number == "03" else 0.85
    assert visible_share(still) > least and visible_share(live) > least
    assert 0 < live["slider"]["top"] < live["picture"]["top"]


@pytest.mark.parametrize("number", ["00", "01", "02", "03"])
def test_the_first_screen_shows_the_picture_and_its_slider(lab, number):
    assert_opens_on_its_slider(lab, number, lambda: lab.run_cell("This folded cell draws"))


@pytest.mark.thorough
@pytest.mark.parametrize("number", PATHS)
def test_the_first_screen_of_every_lesson_after_run_all(lab, number):
    assert_opens_on_its_slider(lab, number, lab.run_all)


def set_input(lab, source):
    """Put `source` in the INPUT cell, and select that cell."""
    script = """source => {
        const notebook = jupyterapp.shell.currentWidget.content;
        notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.model.id === "input");
        notebook.activeCell.model.sharedModel.setSource(source);
    }"""
    lab.page.evaluate(script, source)


def below_input(lab, phrase):
    return until(lambda: lab.page.evaluate(TEXT_FROM_INPUT_DOWN), lambda text: phrase in text)


def assert_no_answer(lab):
    text = below_input(lab, "No answers for INPUT")
    assert "It should hold one line, such as" in text
    assert "Part 1" not in text and "which is right" not in text and "NameError" not in text


def test_a_bad_input_cell_never_leaves_the_earlier_answers(lab):
    lab.open(PATHS["01"].name)
    set_input(lab, r'INPUT = "C:\Users\me\input.txt"')
    lab.run_all()  # on a new kernel
    assert_no_answer(lab)
    lab.page.wait_for_timeout(1000)
    lab.screenshot("bad-input")

    right = "first_blocker = find_cutting_byte"
    lab.run_cell("def first_blocker", right)
    for typed in [r'INPUT = "C:\Users\me\input.txt"', "INPUT = 1 350", "#.###\n#<..#\n###.#"]:
        set_input(lab, 'INPUT = "../data/memory_example.txt"')
        lab.command("notebook:run-all-below")
        assert "the blocking byte: 6,1" in below_input(lab, "which is right")
        set_input(lab, typed)
        lab.command("notebook:run-all-below")
        assert_no_answer(lab)

    set_input(lab, 'INPUT = "data/memory_example.txt"')
    lab.command("notebook:run-all-below")
    assert "../data/memory_example.txt" in below_input(lab, "No answers for memory_example.txt")
    lab.command("docmanager:save")
