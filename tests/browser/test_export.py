"""The exported pages in Chromium, with the network off, on a laptop and on a phone."""

import json
from urllib.parse import unquote, urlsplit

import nbformat
import plain
import pytest
from bs4 import BeautifulSoup
from controls import missing_controls
from firefox import firefox_page, program
from lab import LAPTOP, QUIET, until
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
LEAST_SCALE = """Math.min(1, ...[...document.querySelectorAll("img, canvas")]
    .filter(e => e.width > 0)
    .map(e => e.clientWidth / Math.min(e.naturalWidth ?? e.width, 830)))"""
PIXELS = "canvas => canvas.toDataURL()"


@pytest.fixture(scope="module", params=SCREENS)
def page(request):
    with sync_playwright() as playwright:
        chromium = program("chromium", "chromium-browser")
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(offline=True, **SCREENS[request.param])
        faults = []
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


def test_the_index_leads_to_every_page_and_back(site, page):
    page.goto((site / "index.html").as_uri())
    titles = page.locator(".index a").all_inner_texts()
    assert len(titles) == len(lessons()) + 3 and {"API", "Exercises"} <= set(titles)
    for title in titles:
        page.get_by_role("link", name=title, exact=True).click()
        expect(page.locator("h1").first).to_have_text(title)
        page.get_by_role("link", name="All lessons").first.click()


def test_each_page_reads_well(site, page):
    width = page.viewport_size["width"]
    predictions = 0
    for path in sorted(site.rglob("*.html")):
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        predictions += page.locator("details.gridlib-answer").count()
        assert page.evaluate(CUT_OFF, width) == [], path.name
        assert page.locator("img:not([alt]), img[alt='']").count() == 0, path.name
        until(lambda: page.evaluate(LEAST_SCALE), lambda scale: scale > 0.58, seconds=10)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path.name
        page.screenshot(path=plain.ROOT / f"build/screenshots/export-{path.stem}-{width}.png")
    assert predictions > 0


def test_no_lessons_page_asks_for_a_control_that_it_lacks(site):
    for lesson in lessons():
        soup = BeautifulSoup((site / f"{lesson.stem}.html").read_bytes(), "html.parser")
        assert missing_controls(soup.main) == [], lesson.name


def test_every_slider_moves_its_picture_and_a_step_slider_has_every_step(site, page):
    steppers = 0
    for lesson in lessons():
        page.goto((site / f"{lesson.stem}.html").as_uri())
        for slider in page.locator("figure.slider").all():
            recording = json.loads(slider.locator("script").text_content())
            last = len(recording["frames"]) - 1
            picture = slider.locator("canvas")
            ends = set()
            for key, position in [("Home", 0), ("End", last)]:
                slider.get_by_role("slider").press(key)
                expect(picture).to_have_attribute("data-position", str(position))
                ends.add(picture.evaluate(PIXELS))
            assert len(ends) == 2, lesson.name
            if recording["label"] == "moment":
                steppers += 1
                assert max(frame["position"] for frame in recording["frames"]) == last
    assert steppers > 0


def test_play_pauses_on_the_cut(site, page):
    text = (plain.ROOT / "data/memory_full.txt").read_text()
    cells = [tuple(map(int, line.split(","))) for line in text.split()]
    page.goto(next(site.glob("01_*.html")).as_uri())
    slider = page.locator("figure.slider", has_text="3,451 positions").first
    bar = slider.get_by_role("slider")
    bar.fill(str(int(bar.get_attribute("max")) * 3 // 4))
    slider.get_by_role("button", name="Play").click()
    expect(slider.locator(".gridlib-status")).to_contain_text("no route", timeout=30_000)
    expect(slider.get_by_role("button", name="Play")).to_be_visible()
    cut = int(slider.get_by_role("textbox").input_value())
    assert (70, 70) not in plain.memory_distances(cells, 71, cut)
    slider.get_by_role("button", name="−1", exact=True).click()
    steps = plain.memory_distances(cells, 71, cut - 1)[70, 70]
    expect(slider.locator(".gridlib-status")).to_contain_text(f"{cut - 1} bytes: {steps} steps")


def test_a_wide_picture_scrolls_on_a_phone_or_fits_on_request(site, page):
    page.goto(next(site.glob("03_*.html")).as_uri())
    slider = page.locator("figure.slider").first
    expect(slider.locator(".gridlib-status")).not_to_be_empty()
    offer = slider.get_by_role("button", name="Swipe for the rest")
    if page.viewport_size == LAPTOP:
        expect(offer).to_have_count(0)
        return
    offer.tap()
    assert slider.locator("canvas").bounding_box()["width"] < 390


HOVER = """
import gridlib
letters = Grid.parse("ab#\\n..#\\n##.", walls="#")
walk = gridlib.bfs((0, 0), letters.neighbors)
scenes = [
    Scene(letters, letters.distances((0, 0)), labels={(1, 1): "<i>"}),
    Scene(letters, {(1, 1): 0.1 + 0.2}, scale_label="cost", regions={(1, 1): 7}),
    Scene(letters, start=[(0, 0), (0, 1)]),
    Scene(letters, parents=walk.parents),
    Scene(letters),
]
Explorer(scenes.__getitem__, "pointing", 4, description="")"""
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
    new_code_cell(HOVER),
    new_code_cell("ipywidgets.Output()"),
    new_code_cell("open('scribble', 'w').close(); 1 / 0"),
]


@pytest.fixture(scope="session")
def own(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    site = tmp_path_factory.mktemp("own")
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
        "lab #1.ipynb: cell 9 raised ZeroDivisionError, which its page shows",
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
        expect(slider).to_contain_text("<i>n")
        expect(slider.locator(".gridlib-status")).to_have_text("</script><b>6")
        slider.get_by_role("button", name="+1", exact=True).click()
        expect(slider.locator(".gridlib-failure")).to_contain_text("ZeroDivisionError")
        slider.get_by_role("button", name="+1", exact=True).click()
        expect(slider.locator(".gridlib-status")).to_have_text("</script><b>-6")


def test_plain_sliders_and_long_ranges_work(own, page):
    page.goto((own[1] / "lab #1.html").as_uri())
    *_, printing, drawing, far, _ = page.locator("figure.slider").all()
    for text in "3", "6", "ZeroDivisionError":
        printing.get_by_role("button", name="−1").click()
        expect(printing.locator(".gridlib-status")).to_contain_text(text)
    expect(drawing.locator(".gridlib-status")).to_have_text("height is 1.0")
    before = drawing.locator("canvas").evaluate(PIXELS)
    drawing.get_by_role("button", name="Next").click()
    expect(drawing.locator(".gridlib-status")).to_have_text("height is 1.5")
    assert drawing.locator("canvas").evaluate(PIXELS) != before
    far.get_by_role("button", name="+1,000").click()
    expect(far.locator(".gridlib-status")).to_have_text("at 1000")
    far.get_by_role("slider").press("End")
    far.get_by_role("button", name="−47,000").click()
    expect(far.locator(".gridlib-status")).to_have_text("at 2953000")


def test_after_the_back_button_a_slider_and_its_picture_agree(own, page):
    page.goto((own[1] / "lab #1.html").as_uri())
    slider = page.locator("figure.slider").last
    slider.get_by_role("slider").press("End")
    page.get_by_role("link", name="All lessons").first.click()
    page.go_back()
    page.wait_for_timeout(500)  # a browser restores its forms after the page has loaded
    position = slider.get_by_role("slider").input_value()
    expect(slider.locator("canvas")).to_have_attribute("data-position", position)


@pytest.mark.parametrize(
    ("position", "cell", "words", "route"),
    [
        (0, (1, 1), "(1, 1) (<i>), steps from the start: 2.", "0,0 1,0 1,1"),
        (0, (2, 0), "(2, 0): a wall.", ""),
        (0, (2, 2), "(2, 2): open, not reached.", ""),
        (1, (1, 1), "(1, 1) (region 7), cost: 0.3.", ""),
        (2, (1, 1), "(1, 1), steps from the nearest start: 1.", "0,1 1,1"),
        (3, (1, 0), "(1, 0) (b), steps from the start: 1.", "0,0 1,0"),
        (4, (0, 0), "(0, 0) (a): open.", ""),
    ],
)
def test_pointing_describes_a_cell_and_draws_its_route(own, page, position, cell, words, route):
    page.goto((own[1] / "lab #1.html").as_uri())
    slider = page.locator("figure.slider").last
    slider.get_by_role("slider").fill(str(position))
    picture = slider.locator("canvas")
    expect(picture).to_have_attribute("data-position", str(position))
    frames = json.loads(slider.locator("script").text_content())["frames"]
    (frame,) = [frame for frame in frames if frame["position"] == position]
    area = frame["maps"][0]["area"]
    scale = picture.bounding_box()["width"] / frame["width"]
    across = area["left"] + area["width"] * (cell[0] + 0.5) / 3
    down = area["top"] + area["height"] * (cell[1] + 0.5) / 3
    picture.hover(position={"x": across * scale, "y": down * scale})
    expect(slider.locator(".gridlib-pointed")).to_have_text(words)
    assert slider.locator(".gridlib-route").first.get_attribute("points") == route


@pytest.mark.thorough
def test_a_slider_works_in_firefox(own):
    status = "document.querySelector('.gridlib-status').textContent"
    with firefox_page() as page:
        page.goto((own[1] / "lab #1.html").as_uri())
        until(lambda: page.evaluate(status), lambda text: text.endswith("6"))
        page.evaluate("document.querySelectorAll('.gridlib-button')[0].click()")
        until(lambda: page.evaluate(status), lambda text: text.endswith("3"))


@pytest.mark.parametrize("content", ["", '{"cells": [', "[]", '{"nbformat": 4}'])
@pytest.mark.parametrize("write", [write_html, write_course])
def test_a_damaged_notebook_is_named_before_anything_is_written(tmp_path, content, write):
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks/cut.ipynb").write_text(content)
    with pytest.raises(InputError, match=r"cut\.ipynb: found a damaged file"):
        write(tmp_path / "site", tmp_path)
    assert not (tmp_path / "site").exists()
