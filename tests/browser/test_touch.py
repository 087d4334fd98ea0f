"""Hover, drags, keys and Play, with a real mouse and keyboard."""

import json

import pytest
from lab import IMPORTS, picture_changes, point_of
from plain import ROOT, memory_distances
from playwright.sync_api import expect

from bfskit.widgets import MapEditor, ValleyGame, explore_memory
from gridlib import Memory, Valley

BYTES = 'explore_memory(Memory.load("../data/memory_full.txt"))'


def point_in(panel, *place, **options):
    return point_of(panel.locator("img").bounding_box(), *place, **options)


def drag(lab, panel, twin, *cells):
    lab.page.mouse.move(*point_in(panel, twin, cells[0]))
    lab.page.mouse.down()
    for cell in cells[1:]:
        lab.page.mouse.move(*point_in(panel, twin, cell), steps=4)
    lab.page.mouse.up()


def test_hover_names_the_cell_and_skips_what_it_has_no_time_for(lab):
    memory = Memory.load(ROOT / "data/memory_full.txt")
    lab.scratch("hover.ipynb", IMPORTS, BYTES)
    panel, twin = lab.panel("byte count"), explore_memory(memory)
    distances = memory_distances(memory.cells, 71, 1024)
    with picture_changes(panel):
        lab.page.mouse.move(*point_in(panel, twin, (60, 20)))
    expect(panel).to_contain_text(f"(60, 20), steps from the start: {distances[60, 20]}.")
    lab.screenshot("hover")

    # Moves that come all at once, as they do for a kernel that has fallen behind.
    sweep = """(frame, points) => {
        window.framesShown = 0;
        frame.querySelector("img").addEventListener("load", () => window.framesShown++);
        for (const [clientX, clientY] of points)
            frame.dispatchEvent(new MouseEvent("mousemove", {clientX, clientY}));
    }"""
    panel.locator(".gridlib-frame").evaluate(
        sweep, [point_in(panel, twin, (x, 70)) for x in range(71)]
    )
    expect(panel).to_contain_text("(70, 70), steps from the start: 320.")
    assert lab.page.evaluate("framesShown") <= 3
    lab.page.mouse.move(0, 0)
    expect(panel).to_contain_text("Point at a cell")


def test_play_stops_on_the_cut_reaches_the_end_and_starts_again(lab):
    lab.scratch("play.ipynb", IMPORTS, BYTES)
    panel = lab.panel("byte count")
    number, play = panel.get_by_role("textbox"), panel.locator(".widget-play button").first
    for typed, start, end in [("2,871", 2871, 2900), ("3 421", 3421, 3450)]:
        number.fill(typed)
        number.press("Enter")
        expect(panel).to_contain_text(f"after {start} bytes")
        play.click()
        expect(number).to_have_value(str(end))
        expect(play.locator(".fa-play")).to_be_visible()
        expect(panel).to_contain_text(f"after {end} bytes")
    play.click()
    expect(panel).to_contain_text(" steps.")
    play.click()


def test_the_editor_takes_drags_and_keys_and_keeps_the_map(lab):
    page = lab.page
    lab.scratch("editor.ipynb", IMPORTS, "editor = MapEditor()\neditor", "print(editor.goal)")
    editor, twin = lab.panel("Load this text"), MapEditor()
    text = editor.locator(".gridlib-map textarea")
    drag(lab, editor, twin, (4, 0), (7, 0))
    drag(lab, editor, twin, (1, 2), (1, 4))
    drag(lab, editor, twin, (7, 4), (6, 4), (6, 3))
    drag(lab, editor, twin, (0, 0), (0, 1))
    expect(text).to_have_value("...#####\n...#....\n...#.##.\n.....#..\n.....#..")
    expect(editor).to_contain_text("From (0, 1) to (6, 3): 14 steps")

    page.mouse.move(0, 0)  # the keys need no mouse
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Tab")
    for key in ["ArrowDown", "ArrowRight", "m", "Space", "d", "d", "x", "s"]:
        page.keyboard.press(key)
    expect(editor).to_contain_text(
        "From (1, 2) to (6, 3): no route, because the start is on a wall"
    )
    lab.screenshot("editor")
    assert [cell["cell_type"] for cell in lab.cells()] == ["code"] * 3
    drawn = text.input_value()

    with page.expect_response(lambda r: r.request.method == "PUT" and "editor.ipynb" in r.url):
        page.keyboard.press("Control+s")
    count = lab.cells()[1]["execution_count"]
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-InputPrompt").nth(1)).to_have_text(f"[{count + 2}]:")
    expect(text).to_have_value(drawn)

    lab.reopen("editor.ipynb")
    expect(lab.seen("From (1, 2) to (6, 3)")).to_have_count(1)
    lab.run_all()
    expect(text).to_have_value(drawn)
    expect(editor).to_contain_text("From (1, 2) to (6, 3)")
    (saved,) = (lab.folder / "notebooks/my_maps").iterdir()
    assert json.loads(saved.read_text())["rows"] == drawn.split()


def test_the_game_takes_clicks_and_arrows_also_after_a_reload(lab):
    lab.scratch("game.ipynb", IMPORTS, 'ValleyGame(Valley.load("../data/valley_small.txt"))')
    game, twin = lab.panel("Undo"), ValleyGame(Valley.load(ROOT / "data/valley_small.txt"))
    lab.page.mouse.click(*point_in(game, twin, (1, 1), index=1))
    expect(game).to_contain_text("Minute 1: you are at (1, 1)")
    expect(game.locator(".gridlib-keys input")).to_be_focused()
    before = game.bounding_box()
    for key, words in [("ArrowUp", "2: you are at (1, 0)"), ("Space", "3: you"), ("u", "2: you")]:
        lab.page.keyboard.press(key)
        expect(game).to_contain_text(f"Minute {words}")
    assert game.bounding_box()["y"] == before["y"]  # the keys did not scroll the page
    lab.screenshot("game")
    lab.command("docmanager:save")
    lab.open("game.ipynb")
    expect(lab.panel("Undo").locator("img")).not_to_have_js_property("naturalWidth", 0)
    lab.page.mouse.click(*point_in(game, twin, (8, 1)))
    game.get_by_text("Restart").click()
    expect(game).to_contain_text("Minute 0")
    expect(game.locator(".gridlib-keys input")).to_be_focused()
    lab.page.keyboard.press("ArrowDown")
    expect(game).to_contain_text("Minute 1: you are at (1, 1)")


@pytest.mark.parametrize("with_stack", [False, True])
def test_the_step_through_fits_a_small_window_and_fills_a_large_one(lab, with_stack):
    grid = "Grid.parse(widgets.maps.PRESETS['Detour'])"
    source = f"step_through({grid}, (0, 0), (7, 4), with_stack={with_stack})"
    lab.scratch(f"steps_{with_stack}.ipynb", f"{IMPORTS}\nfrom bfskit import widgets", source)
    for width, height in [(1280, 720), (1920, 1080)]:
        lab.page.set_viewport_size({"width": width, "height": height})
        panel = lab.panel("A search in progress")
        for part in ("img", ".widget-play", ".gridlib-status"):
            expect(panel.locator(part)).to_be_in_viewport(ratio=0.99)
        picture = panel.locator("img").bounding_box()
        assert picture["height"] > 0.55 * height
        assert picture == pytest.approx(panel.locator(".gridlib-frame").bounding_box(), abs=1)
        lab.screenshot(f"step-through-{with_stack}-{width}")
