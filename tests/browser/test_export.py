"""The exported pages in Chromium, with the network off, on a laptop and on a phone."""

import re
import shutil
from urllib.parse import unquote, urlsplit

import nbformat
import plain
import pytest
from bs4 import BeautifulSoup
from controls import missing_controls
from lab import LAPTOP, QUIET
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect, sync_playwright

from bfskit.classroom.course import write_course
from bfskit.classroom.export import write_html
from bfskit.classroom.files import lessons
from gridlib import InputError

SCREENS = {
    "laptop": {"viewport": LAPTOP},
    "phone": {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True},
}
CUT_OFF = """width => [...document.querySelectorAll("pre, code, table, input, button")]
    .filter(e => e.scrollWidth > e.clientWidth + 1 || e.getBoundingClientRect().right > width)
    .map(e => e.outerHTML.slice(0, 80))"""
LEAST_SCALE = """Math.min(1, ...[...document.querySelectorAll("img:not([hidden])")]
    .map(e => e.width / Math.min(e.naturalWidth, 830)))"""


@pytest.fixture(scope="module", params=SCREENS)
def page(request):
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page, faults = browser.new_page(offline=True, **SCREENS[request.param]), []
        page.on("pageerror", faults.append)
        page.on("requestfailed", lambda failed: faults.append(failed.url[:100]))
        yield page
        assert not faults


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert write_html(folder).notes == []
    return folder


def assert_links_work(site):
    soups = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in site.rglob("*.html")}
    for path, soup in soups.items():
        for url in (urlsplit(link["href"]) for link in soup.select("a[href]")):
            if not url.scheme:
                target = (path.parent / unquote(url.path or path.name)).resolve()
                assert target.is_file(), (path.name, url)
                assert not url.fragment or soups[target].find(id=unquote(url.fragment)), url


def test_every_link_works_and_no_page_is_too_large(site):
    assert_links_work(site)
    assert max(path.stat().st_size for path in site.rglob("*.html")) <= 8_000_000
    assert 'href="docs/api.html' in (site / "05_your_own_puzzle.html").read_text("utf-8")


def test_the_index_leads_to_every_page_and_back(site, page):
    page.goto((site / "index.html").as_uri())
    titles = page.locator(".index a").all_inner_texts()
    assert len(titles) == len(lessons()) + 3 and {"API", "Exercises"} <= set(titles)
    for title in titles:
        page.get_by_role("link", name=title, exact=True).click()
        expect(page.locator("h1").first).to_have_text(title)
        page.get_by_role("link", name="All lessons").first.click()


def test_predictions_open_and_nothing_is_cut_off(site, page):
    predictions, width = 0, page.viewport_size["width"]
    for path in sorted(site.rglob("*.html")):
        page.goto(path.as_uri())
        for fold in page.locator("details").all():
            answer = fold.locator("summary + *")
            expect(answer).to_be_hidden()
            fold.locator("summary").click()
            expect(answer).to_be_visible()
        predictions += page.locator("details.gridlib-answer").count()
        assert page.evaluate(CUT_OFF, width) == [], path.name
        assert page.locator("img:not([alt]), img[alt='']").count() == 0, path.name
        assert page.evaluate(LEAST_SCALE) > 0.58, path.name
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path.name
        page.screenshot(path=plain.ROOT / f"build/screenshots/export-{path.stem}-{width}.png")
    assert predictions == sum(path.read_text("utf-8").count("gridlib-answer") for path in lessons())
    assert predictions > 0


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_no_page_asks_for_a_control_that_it_lacks(site, page, lesson):
    page.goto((site / f"{lesson.stem}.html").as_uri())
    soup = BeautifulSoup(page.content(), "html.parser").main
    buttons = " ".join(button.text for button in soup("button")).split()
    assert missing_controls(soup) == []
    named = {*(bold.text for bold in soup("strong")), *soup.text} & {"+1", "−1", "▶"}
    assert named <= {button.removesuffix("\ufe0e") for button in buttons}


def test_each_choice_of_a_prediction_has_its_own_line(site, page):
    page.goto((site / "00_breadth_first_search.html").as_uri())
    tops = [choice.bounding_box()["y"] for choice in page.locator(".gridlib-still li").all()]
    assert len(set(tops)) == len(tops) > 1


def test_a_wide_picture_scrolls_on_a_phone_or_fits_on_request(site, page):
    page.goto((site / "03_blizzard_basin.html").as_uri())
    offers = page.get_by_role("button", name="Swipe for the rest")
    if page.viewport_size == LAPTOP:
        expect(offers).to_have_count(0)
        return
    offers.first.tap()
    assert page.locator(".whole img").bounding_box()["width"] < 390
    page.get_by_role("button", name="Enlarge").tap()
    expect(page.locator(".whole")).to_have_count(0)


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_every_slider_moves_its_picture(site, page, lesson):
    page.goto((site / f"{lesson.stem}.html").as_uri())
    sliders = page.locator("figure.slider").all()
    has_one = re.search(
        r"Explorer\(|explore_\w+\(|interactive\(", page.locator("main").inner_text()
    )
    assert sliders or not has_one
    for slider in sliders:
        picture, bar = slider.locator("img"), slider.get_by_role("slider")
        bar.press("Home")
        before = picture.get_attribute("src")
        press = bar.tap if page.viewport_size != LAPTOP else bar.click
        press(position={"x": bar.bounding_box()["width"] * 0.7, "y": 20})
        assert picture.get_attribute("src") != before
        expect(picture).not_to_have_js_property("naturalWidth", 0)


def test_play_pauses_on_the_cut(site, page):
    text = (plain.ROOT / "data/memory_full.txt").read_text()
    cells = [tuple(map(int, line.split(","))) for line in text.split()]
    page.goto((site / "01_falling_bytes.html").as_uri())
    slider = page.locator("figure.slider", has_text="3,451 positions").first
    slider.get_by_role("slider").fill("55")
    slider.get_by_role("button", name="Play").click()
    expect(slider.get_by_role("button", name="Play")).to_be_visible(timeout=20_000)
    cut = int(slider.locator(".value").inner_text())
    assert (70, 70) not in plain.memory_distances(cells, 71, cut)
    expect(slider.locator(".text")).to_contain_text("no route", ignore_case=True)
    slider.get_by_role("button", name="−1", exact=True).click()
    steps = plain.memory_distances(cells, 71, cut - 1)[70, 70]
    expect(slider.locator(".value")).to_have_text(str(cut - 1))
    expect(slider.locator(".text")).to_contain_text(f"{steps} steps")


OWN_CELLS = [
    new_markdown_cell("# Ours & yours\n[map](../data/our%20map.txt) [gone](gone.ipynb)"),
    new_code_cell("""
import ipywidgets
from gridlib import Grid
from bfskit.plots import Scene
from bfskit.widgets import Explorer, InputBox

def explore(grid):
    def scene_at(n):
        return Scene(grid, marked=[(n, 0)], text=f"</script><b>{6 // (2 - n)}")
    return Explorer(scene_at, "<i>n", 3, value=1, description="Ours")

grid = Grid.load("../data/our map.txt")
InputBox(grid, Grid.parse, lambda grid: f"{grid.width} wide", explore)"""),
    new_code_cell("ipywidgets.VBox([ipywidgets.Label('Around'), explore(grid).widget])"),
    new_code_cell("ipywidgets.interactive(lambda n: print(6 // n), n=3)"),
    new_code_cell("""
import matplotlib.pyplot as plt

@ipywidgets.interact(height=(0.5, 2.0, 0.5))
def bar(height=1.0):
    plt.bar([0, 1], [1, height])
    plt.show()
    print("height is", height)"""),
    new_code_cell(
        "Explorer(lambda n: Scene(grid, text=f'at {n}'), 'far', range(0, 3_000_001, 1000), "
        "description='Far')"
    ),
    new_code_cell("ipywidgets.interactive(lambda n, m: print(n), n=3, m=4)"),
    new_code_cell("open('scribble', 'w').close(); 1 / 0"),
]


@pytest.fixture(scope="session")
def own(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("own")
    for part in ("notebooks", "data"):
        (source / part).mkdir()
    (source / "data/our map.txt").write_text("....\n.##.\n")
    nbformat.write(new_notebook(cells=OWN_CELLS), source / "notebooks/lab #1.ipynb")
    fatal = new_code_cell("import os; os._exit(1)")
    nbformat.write(new_notebook(cells=[fatal]), source / "notebooks/index.ipynb")
    return source, site, write_html(site, source).notes


def test_a_teachers_folder_is_unchanged_and_its_faults_are_named(own):
    source, site, notes = own
    assert notes == [
        "index.ipynb: its kernel died, so the page has the saved outputs and no sliders",
        "lab #1.ipynb: cell 8 raised ZeroDivisionError, which its page shows",
    ]
    assert not list(source.rglob("scribble"))
    assert (site / "data/our map.txt").read_text() == "....\n.##.\n"
    assert_links_work(site)


def test_a_teachers_sliders_work_and_their_text_stays_text(own, page):
    page.goto((own[1] / "index.html").as_uri())
    page.get_by_role("link", name="Ours & yours").click()
    in_input_box, in_plain_box, *_ = page.locator("figure.slider").all()
    expect(in_input_box).to_contain_text("4 wide")
    expect(page.get_by_text("These controls work only in JupyterLab")).to_have_count(1)
    for slider in (in_input_box, in_plain_box):
        expect(slider).to_contain_text("<i>n: 1")
        expect(slider.locator(".text")).to_have_text("</script><b>6")
        slider.get_by_role("button", name="+1", exact=True).click()
        expect(slider.locator(".text")).to_contain_text("ZeroDivisionError")
        expect(slider.locator("img")).to_be_hidden()
        slider.get_by_role("button", name="+1", exact=True).click()
        expect(slider.locator(".text")).to_have_text("</script><b>-6")


def test_plain_sliders_and_long_ranges_work(own, page):
    page.goto((own[1] / "lab #1.html").as_uri())
    *_, printing, drawing, far = page.locator("figure.slider").all()
    for text in "3", "6", "ZeroDivisionError":
        printing.get_by_role("button", name="−1").click()
        expect(printing.locator(".text")).to_contain_text(text)
    expect(drawing.locator(".text")).to_have_text("height is 1.0")
    before = drawing.locator("img").get_attribute("src")
    drawing.get_by_role("button", name="Next").click()
    expect(drawing.locator(".text")).to_have_text("height is 1.5")
    assert drawing.locator("img").get_attribute("src") not in (before, "")
    far.get_by_role("button", name="+1,000").click()
    expect(far.locator(".text")).to_have_text("at 1000")
    far.get_by_role("slider").press("End")
    far.get_by_role("button", name="−47,000").click()
    expect(far.locator(".text")).to_have_text("at 2953000")


@pytest.mark.parametrize("content", ["", '{"cells": [', "[]", '{"nbformat": 4}'])
@pytest.mark.parametrize("write", [write_html, write_course])
def test_a_damaged_notebook_is_named_before_anything_is_written(tmp_path, content, write):
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks/cut.ipynb").write_text(content)
    with pytest.raises(InputError, match=r"cut\.ipynb: found a damaged file"):
        write(tmp_path / "site", tmp_path)
    assert not (tmp_path / "site").exists()
