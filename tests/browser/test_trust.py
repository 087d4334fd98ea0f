"""What a reader sees is true: after a bad input, a restart, and on the next day."""

import json

import pytest
from lab import IMPORTS, until
from lessons import notebook
from plain import CASES
from playwright.sync_api import expect

SLIDER = 'view = Explorer(lambda n: Scene(Grid.parse(".."), text="at 0"), "", 3, description="")'
BOX = """InputBox.load(
    "../data/memory_full.txt", Memory.parse,
    lambda memory: f"blocker {memory.blocking_byte()}", explore_memory,
)"""


def test_a_refused_upload_clears_the_answers_and_a_large_one_arrives(lab, tmp_path):
    lab.scratch("upload.ipynb", IMPORTS, BOX)
    box = lab.panel("Upload a file")
    expect(box).to_contain_text("Answers for memory_full.txt")
    expect(box).to_contain_text("up to 64 MiB")
    (tmp_path / "typo.txt").write_text("5,4\n4,2\n4,5\n3,O\n")
    lab.upload(tmp_path / "typo.txt")
    expect(box).to_contain_text("typo.txt, line 4")
    expect(lab.seen("(36, 48)")).to_have_count(0)
    expect(lab.seen("320 steps")).to_have_count(0)
    lab.screenshot("refused")

    example = (CASES / "memory/example.txt").read_text()
    (tmp_path / "large.txt").write_text(example + (" " * 999 + "\n") * 12_000)
    lab.upload(tmp_path / "large.txt")
    expect(box).to_contain_text("blocker (6, 1)")
    assert [path.name for path in lab.folder.glob("data/mine/*.txt")] == ["memory_large.txt"]


@pytest.mark.parametrize("lesson", ["01", "02", "03"])
def test_run_all_ends_where_a_bad_input_is_reported(lab, lesson):
    lab.open(notebook(lesson).name)
    if lesson == "01":  # the page is then far longer than it will be after the bad run
        lab.edit("INPUT =", 'INPUT = "../data/memory_small.txt"')
        lab.run_all()
        expect(lab.page.get_by_text("Answers for memory_small.txt").first).to_be_attached()
    lab.edit("INPUT =", 'INPUT = "../data/mine/missing.txt"')
    lab.run_all()
    lab.shows("No answers for missing.txt", "Correct INPUT")
    lab.page.wait_for_timeout(2000)  # for the page to come to rest
    in_window = """places => places.some(place => {
        const {top, bottom} = place.getBoundingClientRect();
        return top > 90 && bottom < innerHeight - 25;
    })"""
    until(lambda: lab.seen("cannot read this file").evaluate_all(in_window))
    lab.screenshot(f"{lesson}-bad-input")
    assert "Traceback" not in lab.text() and "Part 1, " not in lab.text()
    lab.command("docmanager:save")


def test_a_number_as_the_input_reaches_every_cell(lab):
    lab.open(notebook("02").name)
    lab.edit("INPUT =", "INPUT = 1358")
    lab.run_all()
    expect(lab.page.get_by_text("Answers for 1358").first).to_be_attached()
    assert "InputError" not in json.dumps([cell.get("outputs") for cell in lab.cells()])
    lab.command("docmanager:save")


def test_only_a_still_copy_is_hidden(lab):
    lab.scratch(
        "hidden.ipynb", IMPORTS, f"{SLIDER}\ndisplay(view, view.widget)\nprint('kept')\n1 / 0"
    )
    expect(lab.seen("kept").first).to_be_visible()
    expect(lab.seen("division by zero")).to_have_count(1)
    expect(lab.page.locator(".jp-OutputArea img").locator("visible=true")).to_have_count(2)
    expect(lab.seen("A still picture")).to_have_count(0)


@pytest.mark.parametrize("ending", ["restartKernel", "shutdown"])
def test_a_view_says_when_its_kernel_has_gone(lab, ending):
    lab.scratch(f"{ending}.ipynb", IMPORTS, f"{SLIDER}\nview")
    lab.panel("at 0")
    says_so = """() => [...document.querySelectorAll(".gridlib-live")]
        .some(view => getComputedStyle(view, "::before").content.includes("kernel"))"""
    lab.page.wait_for_function(f"() => !({says_so})()")
    lab.page.evaluate(
        f"() => jupyterapp.shell.currentWidget.sessionContext.{ending}().then(() => 0)"
    )
    lab.page.wait_for_function(says_so)
    lab.screenshot(f"after-{ending}")
