"""Use each lesson in a real browser. Screenshots are left in build/screenshots."""

import pytest
from lab import picture_changes, running_lab
from lessons import NOTEBOOKS
from plain import CASES, ROOT
from playwright.sync_api import expect

PANEL_COUNTS = [3, 3, 3, 4, 3, 1]  # an input box counts twice, with the explorer inside it
STILL = "A still picture"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lessons")) as lab:
        yield lab


def screenshot(lab, name):
    lab.page.screenshot(path=ROOT / "build" / "screenshots" / f"{name}.png")


def use_slider(panel):
    slider, readout = panel.locator(".noUi-handle"), panel.locator(".widget-readout")
    for key in ("Home", "End", "Home"):
        with picture_changes(panel):
            slider.press(key)
    expect(readout).to_have_text("0")
    play = panel.locator(".widget-play button").first
    play.click()
    for _ in range(2):  # a Play that is displayed twice stops after one step
        with picture_changes(panel):
            pass
    play.click()
    expect(readout).not_to_have_text("0")


def edit_map(lab):
    editor = lab.panel("Toggle wall")
    with picture_changes(editor):
        editor.get_by_title("(3, 3): open").click()
    expect(editor).to_contain_text("17 steps")
    with picture_changes(editor):
        lab.page.keyboard.press("Tab")
        lab.page.keyboard.press("Enter")
    expect(editor).to_contain_text("no route")
    screenshot(lab, "editor")


def upload(lab, good, answer):
    box = lab.panel("Upload a file")

    def send(name):
        with lab.page.expect_file_chooser() as chooser:
            box.get_by_text("Upload a file").click()
        chooser.value.set_files(CASES / name)

    send("refused/memory-login.txt")
    expect(box.locator(".gridlib-error")).to_contain_text("memory-login.txt, line 1")
    screenshot(lab, "refused")
    with picture_changes(box):
        send(good)
    expect(box).to_contain_text(answer)
    screenshot(lab, good.split("/")[1])


def play_valley(lab):
    game = lab.panel("Undo")
    for label, words in [("Wait", "Minute 1"), ("Undo", "Minute 0")]:
        with picture_changes(game):
            game.get_by_text(label).click()
        expect(game).to_contain_text(words)
    screenshot(lab, "game")


@pytest.mark.parametrize("number", range(6))
def test_lesson(lab, number):
    page = lab.page
    lab.open(NOTEBOOKS[number].name)
    lab.command("apputils:change-theme", theme=f"JupyterLab {'Dark' if number % 2 else 'Light'}")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    page.get_by_text(STILL).first.scroll_into_view_if_needed()
    expect(page.get_by_text(STILL).first).to_be_visible()
    screenshot(lab, f"{number}-before-running")

    lab.run_all()
    panels = page.locator(".gridlib-live")
    expect(panels).to_have_count(PANEL_COUNTS[number])
    expect(page.get_by_text(STILL).locator("visible=true")).to_have_count(0)
    for index, panel in enumerate(panels.all()):
        panel.evaluate("element => element.scrollIntoView({block: 'center'})")
        if panel.locator(".widget-play").count():
            screenshot(lab, f"{number}-slider-{index}")
            use_slider(panel)
        assert panel.evaluate("element => element.scrollWidth <= element.clientWidth")
    if number == 0:
        edit_map(lab)
    elif number == 1:
        upload(lab, "saved/memory-utf16.txt", "6,1")
    elif number == 2:
        upload(lab, "saved/office-bom.txt", "Showing office-bom.txt")
    elif number == 3:
        play_valley(lab)
        upload(lab, "saved/valley-escaped.txt", "three trips: 77")
    errors = '.gridlib-error, [data-mime-type="application/vnd.jupyter.stderr"]'
    expect(page.locator(errors)).to_have_count(0)
    lab.command("docmanager:save")


def test_a_saved_lesson_shows_its_stills_on_a_new_kernel(lab):
    lab.open(NOTEBOOKS[5].name)
    lab.run_all()
    expect(lab.page.locator(".gridlib-live")).to_have_count(1)
    lab.command("docmanager:save")
    lab.page.evaluate(
        "async () => { await jupyterapp.serviceManager.sessions.stopIfNeeded("
        f"'notebooks/{NOTEBOOKS[5].name}'); }}"
    )
    lab.open(NOTEBOOKS[5].name)
    lab.page.get_by_text(STILL).scroll_into_view_if_needed()
    expect(lab.page.get_by_text(STILL)).to_be_visible()
    screenshot(lab, "new-kernel")


def test_authentication_is_on(lab):
    stranger = lab.page.context.browser.new_context()
    assert stranger.request.get(f"{lab.url}/api/contents").status == 403
