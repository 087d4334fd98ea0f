"""What a reader sees is true: after a bad input, a restart, and on the next day."""

import nbformat
import pytest
from lessons import notebook
from plain import CASES
from playwright.sync_api import expect

IMPORTS = "from gridlib import *\nfrom bfskit.plots import *\nfrom bfskit.widgets import *"
SLIDER = 'view = Explorer(lambda n: Scene(Grid.parse(".."), text="at 0"), "", 3, description="")'
BOX = """InputBox.load(
    "../data/memory_full.txt", Memory.parse,
    lambda memory: f"blocker {memory.blocking_byte()}", explore_memory,
)"""
WIDGET_ERROR = "Error displaying widget"


def test_an_upload_replaces_the_answers_and_the_saved_copy(lab, tmp_path):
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
    lab.reopen("upload.ipynb")
    expect(lab.seen("Answers for large.txt")).to_contain_text("blocker (6, 1)")
    expect(lab.page.locator(".jp-OutputArea img").locator("visible=true")).to_have_count(1)
    expect(lab.page.get_by_text(WIDGET_ERROR)).to_be_attached()
    expect(lab.seen(WIDGET_ERROR)).to_have_count(0)
    lab.screenshot("next-day")


@pytest.mark.parametrize("lesson", ["01", "02", "03"])
def test_a_lessons_answers_follow_its_input(lab, lesson):
    cells = [cell for cell in nbformat.read(notebook(lesson), 4).cells if cell.cell_type == "code"]
    name = f"input_{lesson}.ipynb"
    lab.scratch(name, cells[0].source, cells[-1].source)
    expect(lab.seen("Answers for")).to_have_count(1)
    set_first_cell = (
        "s => jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(s)"
    )
    lab.page.evaluate(set_first_cell, f"{cells[0].source}\nINPUT = 1350")
    lab.run_all()
    expect(lab.seen("No answers for 1350")).to_have_count(1)
    expect(lab.seen("Part 1")).to_have_count(0)
    expect(lab.seen("Traceback")).to_have_count(0)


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
