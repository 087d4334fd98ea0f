"""Predictions, folded solutions and bug hunts, as a reader meets them in JupyterLab."""

from playwright.sync_api import expect

SEARCH, BYTES = "00_breadth_first_search.ipynb", "01_falling_bytes.ipynb"
REASON = "The wall in column 3"


def centered(locator):
    locator.evaluate("element => element.scrollIntoView({block: 'center'})")
    return locator


def open_the_answer(lab):
    expect(lab.seen(REASON)).to_have_count(0)
    answer = centered(lab.page.locator(".gridlib-answer").first)
    answer.locator("summary").click()
    expect(lab.seen(REASON)).to_have_count(1)
    expect(answer.locator("img")).not_to_have_js_property("naturalWidth", 0)


def test_without_a_kernel_answers_and_solutions_are_one_click_away(lab):
    lab.open(SEARCH)
    open_the_answer(lab)
    lab.screenshot("prediction-folded")
    solution = centered(lab.page.locator(".jp-MarkdownOutput details").first)
    expect(solution.locator("pre")).to_be_hidden()
    solution.locator("summary").click()
    expect(solution.locator("pre")).to_be_visible()
    lab.screenshot("worked-solution")


def test_a_prediction_waits_for_the_readers_answer(lab):
    lab.open(SEARCH)
    lab.run_all()
    number = lab.panel("from the circle to the star")
    expect(lab.seen(REASON)).to_have_count(0)
    expect(lab.seen("show the answer")).to_have_count(0)
    box = number.get_by_placeholder("a whole number")
    box.fill("lots")
    number.get_by_text("That is my answer").click()
    expect(number).to_contain_text("Type a whole number")
    expect(lab.seen(REASON)).to_have_count(0)
    box.fill("11")
    box.press("Enter")
    expect(number).to_contain_text("You said: 11. The answer: 15.")
    expect(number.locator("img")).not_to_have_js_property("naturalWidth", 0)
    expect(box).to_be_disabled()
    lab.screenshot("prediction-number")

    choice = lab.panel("has distance 6")
    choice.get_by_role("button", name="6 or 7", exact=True).click()
    expect(choice).to_contain_text("You are right")
    lab.screenshot("prediction-choice")

    lab.reopen(SEARCH)
    open_the_answer(lab)
    expect(lab.seen("Error displaying widget")).to_have_count(0)


def test_the_plain_slider_and_a_bug_hunt(lab):
    lab.open(BYTES)
    lab.run_all()
    plain = centered(lab.page.locator(".widget-interact"))
    before = plain.locator("img").get_attribute("src")
    plain.locator(".noUi-handle").press("End")
    expect(plain.locator("img")).not_to_have_attribute("src", before)
    lab.screenshot("plain-slider")

    index = next(n for n, cell in enumerate(lab.cells()) if "bug_hunt(" in cell["source"])
    hunt = centered(lab.page.locator(".jp-Cell").nth(index))
    expect(hunt).to_contain_text("Not fooled.")
    hunt.locator(".cm-content").click()
    lab.page.keyboard.press("Control+End")
    lab.page.keyboard.insert_text('\nbug_hunt("first_blocker", suspect, cells=[(1, 1)], size=3)')
    lab.page.keyboard.press("Control+Enter")
    expect(hunt).to_contain_text("You fooled it.")
    expect(hunt.locator(".jp-OutputArea img")).to_be_visible()
    lab.screenshot("bug-hunt")

    lab.reopen(BYTES)
    centered(lab.page.locator(".jp-Cell", has_text="The heatmap above").last)
    expect(lab.seen("The heatmap above")).to_have_count(1)
    expect(lab.seen("Error displaying widget")).to_have_count(0)
    assert "cells=[(1, 1)]" in lab.cells()[index]["source"]
