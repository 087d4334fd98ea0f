"""An exported page's frames and words. tests/browser/test_export.py runs whole exports."""

import json
import lzma
import re
from itertools import pairwise
from pathlib import Path

import plain
import pytest
from bs4 import BeautifulSoup
from controls import missing_controls
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from bfskit.classroom.export import frames, pages
from bfskit.classroom.export.frames import sample
from bfskit.classroom.files import lessons
from bfskit.classroom.writer import Writer
from bfskit.plots import Scene
from bfskit.widgets import Explorer
from gridlib import Grid


def test_a_short_range_is_drawn_in_full():
    assert sorted(sample(150, 50, [])) == list(range(151))
    assert sample(0, 0, [7]) == [0]


def test_a_long_range_is_sampled_evenly_with_each_stop_and_its_neighbors():
    values = sample(3450, 1024, [2900])
    assert values[:6] == [1024, 2900, 0, 3450, 2899, 2901]
    assert len(set(values)) == len(values) < 90
    assert max(b - a for a, b in pairwise(sorted(values))) == 54


def slider(picture_bytes):
    frames = [
        {
            "position": value,
            "value": str(value),
            "picture": "x" * picture_bytes,
            "text": "</script>",
        }
        for value in sample(150, 50, [77])
    ]
    return {
        "label": "n",
        "description": "",
        "last": 150,
        "step": 1,
        "stops": [77],
        "frames": frames,
    }


def page_with(sliders, most_bytes):
    outputs = [new_output("display_data", {pages.SLIDER: slider}) for slider in sliders]
    notebook = new_notebook(cells=[new_code_cell(outputs=outputs)])
    pages.put_sliders(notebook, most_bytes)
    return "".join(output.data["text/html"] for output in notebook.cells[0].outputs)


def drawn(page):
    lists = re.findall(r'<script type="application/json">(.*?)</script>', page)
    return [[frame["position"] for frame in json.loads(text)["frames"]] for text in lists]


def test_only_the_heavy_slider_is_thinned_to_fit():
    page = page_with([slider(10), slider(5000)], 100_000)
    light, heavy = drawn(page)
    assert 94_000 < len(page.encode()) <= 103_000  # with the markup
    assert len(light) == 151 and f"{len(heavy)} of the slider's" in page
    assert max(b - a for a, b in pairwise(sorted(heavy))) <= 19


def test_the_opening_the_stops_and_the_ends_are_never_dropped():
    assert drawn(page_with([slider(5000)], 1000)) == [[50, 77, 0, 150]]


def test_an_explorer_is_recorded_in_its_own_values():
    view = Explorer(
        lambda n: Scene(Grid.parse(".."), text=f"at {n}"),
        "n",
        range(5000, 3_000_001, 1000),
        value=7000,
        stops=[2_000_000],
        description="",
    )
    recorded = frames._of_explorer(view)
    assert [f["value"] for f in recorded["frames"][:4]] == ["7000", "2000000", "5000", "3000000"]
    assert all(frame["text"] == f"at {frame['value']}" for frame in recorded["frames"])
    assert (recorded["step"], recorded["stops"], view.value) == (1000, [1995], 7000)


def exported(folder, name, notebook):
    writer = Writer(folder)
    pages.Site({}, writer).write_page(Path("notebooks", f"{name}.ipynb"), notebook)
    return BeautifulSoup((folder / f"{name}.html").read_bytes(), "html.parser").main, writer.notes


def test_live_words_go_and_leave_no_empty_list(tmp_path):
    cells = [
        'Read on. <span class="live">Choose **Run All**.</span>',
        '<span class="live">Upload it.</span>\n\n- <span class="live">Point at a cell.</span>',
        '- Think.\n- <span class="live">Click the `cell`.</span>',
    ]
    tagged = new_markdown_cell("Use the arrow keys.", metadata={"tags": ["live"]})
    notebook = new_notebook(cells=[*map(new_markdown_cell, cells), tagged])
    page, _ = exported(tmp_path, "marked", notebook)
    assert [(tag.name, tag.text.strip()) for tag in page(["p", "ul", "li"])] == [
        ("p", "Read on."),
        ("ul", "Think."),
        ("li", "Think."),
    ]
    unmarked = [new_markdown_cell(cell.replace("live", "")) for cell in cells]
    page, _ = exported(tmp_path, "unmarked", new_notebook(cells=unmarked))
    assert len(missing_controls(page)) == 4


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_no_lessons_prose_asks_for_a_control_that_its_page_lacks(tmp_path, lesson):
    notebook = pages.read(lesson)
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    page, _ = exported(tmp_path, lesson.stem, notebook)
    found = missing_controls(page)
    assert not found, "\n".join(['Put <span class="live"> around these:', *found])


@pytest.mark.parametrize("edit", [b"", b"<!-- ours -->", b"<p>Ours</p>"])
def test_a_page_of_the_first_release_is_replaced_unless_it_was_edited(tmp_path, edit):
    name = "05_your_own_puzzle"
    old = lzma.decompress((plain.ROOT / f"tests/released/1.0.0/{name}.html.xz").read_bytes()) + edit
    (tmp_path / f"{name}.html").write_bytes(old)
    page, notes = exported(tmp_path, name, new_notebook(cells=[new_markdown_cell("Fresh")]))
    assert (page.text.strip() == "Fresh") == (not edit) == (not notes)
    assert old in [path.read_bytes() for path in tmp_path.rglob(f"{name}.*")]
