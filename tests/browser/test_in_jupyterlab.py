"""Use each lesson in a real browser. Screenshots are left in build/screenshots."""

import re

import pytest
from lab import picture_changes
from lessons import NOTEBOOKS
from plain import CASES
from playwright.sync_api import expect

STILL = re.compile("A still (picture|copy)")
OWN_INPUTS = {
    "01": ("memory-utf16.txt", "6,1"),
    "02": ("office-sentence.txt", "127"),
    "03": ("valley-escaped.txt", "three trips: 77"),
}


def use_slider(panel):
    handle, number = panel.locator(".noUi-handle"), panel.locator(".gridlib-readout input")
    handle.press("Home")
    expect(handle).to_have_attribute("aria-valuenow", "0.0")
    panel.page.wait_for_timeout(1000)  # for the first frame
    first = number.input_value()
    with picture_changes(panel):
        handle.press("End")
    expect(number).not_to_have_value(first)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_lesson(lab, path):
    page, lesson = lab.page, path.name.split("_")[0]
    lab.open(path.name)
    theme = "Dark" if NOTEBOOKS.index(path) % 2 else "Light"
    lab.command("apputils:change-theme", theme=f"JupyterLab {theme}")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    page.get_by_text(STILL).first.scroll_into_view_if_needed()
    expect(page.get_by_text(STILL).first).to_be_visible()
    lab.screenshot(f"{lesson}-before-running")

    lab.run_all()
    expect(lab.seen(STILL)).to_have_count(0)
    pictures = page.locator(".gridlib-live:has(> .gridlib-frame)")
    copies = page.locator(".gridlib-still")
    expect(page.locator(".jp-OutputArea-output > .gridlib-live")).to_have_count(copies.count())
    for index, panel in enumerate(pictures.all()):
        panel.evaluate("element => element.scrollIntoView({block: 'center'})")
        panel.locator("img").hover()
        lab.screenshot(f"{lesson}-view-{index}")
        if panel.locator(".widget-play").count():
            use_slider(panel)
        assert panel.evaluate("element => element.scrollWidth <= element.clientWidth")
        outputs = panel.locator("xpath=ancestor::*[contains(@class, 'jp-Cell-outputArea')]")
        expect(outputs.locator("img").locator("visible=true")).to_have_count(1)
    expect(lab.seen(STILL)).to_have_count(0)
    if lesson in OWN_INPUTS:
        name, answer = OWN_INPUTS[lesson]
        box = lab.panel("Upload a file")
        lab.upload(CASES / "saved" / name)
        expect(box).to_contain_text(f"Answers for {name}")
        expect(box).to_contain_text(answer)
        use_slider(box)
        lab.screenshot(f"{lesson}-uploaded")
    errors = '.gridlib-error, [data-mime-type="application/vnd.jupyter.stderr"]'
    expect(page.locator(errors)).to_have_count(0)
    lab.reopen(path.name)
    page.get_by_text(STILL).last.scroll_into_view_if_needed()
    expect(page.get_by_text(STILL).last).to_be_visible()
    expect(page.get_by_text("Error displaying widget").first).to_be_attached()
    expect(lab.seen("Error displaying widget")).to_have_count(0)


def test_authentication_is_on(lab):
    stranger = lab.page.context.browser.new_context()
    assert stranger.request.get(f"{lab.url}/api/contents").status == 403
