"""An exported page's frames and words. tests/browser/test_export.py runs whole exports."""

import zlib
from base64 import b64decode
from io import BytesIO
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup
from controls import missing_controls
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from bfskit.classroom.export import pages
from bfskit.classroom.export.frames import Slider, record, sample, sliders_in
from bfskit.classroom.export.recording import fit
from bfskit.classroom.files import lessons
from bfskit.classroom.writer import Writer
from bfskit.widgets import step_through
from bfskit.widgets.frame import Frame
from gridlib import Grid


def test_a_short_film_is_drawn_in_full():
    assert sorted(sample(150, 50, [])) == list(range(151))
    assert sample(0, 0, [7]) == [0]


def test_a_long_film_is_sampled_evenly_with_each_stop_and_its_neighbors():
    positions = sample(3450, 1024, [2900])
    assert positions[:6] == [1024, 2900, 0, 3450, 2899, 2901]
    assert len(set(positions)) == len(positions) < 90
    assert max(b - a for a, b in pairwise(sorted(positions))) == 54


def noise(side, *, is_film=True, last=150):
    """A recording of pictures that cannot be compressed."""

    def frame_at(position):
        pixels = np.random.default_rng(position).integers(0, 256, (side, side, 4), np.uint8)
        return Frame(pixels=pixels, position=position)

    return record(Slider(frame_at, range(last + 1), 50, [77], is_film, "n", ""))


def positions_of(recording):
    return [frame["position"] for frame in recording.frames]


def test_only_the_heavy_film_is_thinned_to_fit():
    light = noise(1)
    heavy = noise(24)
    fit([light, heavy], 150_000)
    assert 145_000 < light.size() + heavy.size() <= 150_000
    assert len(light.frames) == 151
    assert max(b - a for a, b in pairwise(sorted(positions_of(heavy)))) <= 10
    assert len(heavy.buffers) == len(heavy.frames)

    fit([heavy], 0)
    assert positions_of(heavy) == [50, 77, 0, 150]


def test_a_search_shown_line_by_line_keeps_every_step_however_long():
    view = step_through(Grid.from_walls([], 12, 12), (0, 0), (11, 11))
    (slider,) = sliders_in(view.widget)
    assert view.slider.max > 250 and not slider.is_film
    steps = noise(1, is_film=slider.is_film, last=view.slider.max)
    fit([steps], 0)
    assert sorted(positions_of(steps)) == list(view.values)


def test_shared_tiles_make_up_each_picture_exactly():
    view = step_through(Grid.parse(".."), (0, 0), (1, 0), step=1)
    (slider,) = sliders_in(view.widget)
    recording = record(slider)
    assert view.value == 1
    for frame in recording.frames:
        picture = Image.new("RGBA", (frame["width"], frame["height"]))
        for tile in frame["tiles"]:
            content = zlib.decompress(b64decode(recording.buffers[tile["image"]]))
            picture.paste(Image.open(BytesIO(content)), (tile["left"], tile["top"]))
        assert np.array_equal(picture, view.frame_at(frame["position"]).pixels)
    assert len(recording.buffers) < sum(len(frame["tiles"]) for frame in recording.frames) / 2


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    """Makes a page of some cells, and gives its main part."""
    folder = tmp_path_factory.mktemp("site")
    site = pages.Site({}, Writer(folder))

    def write(*cells):
        cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        site.write_page(Path("notebooks/page.ipynb"), new_notebook(cells=cells))
        return BeautifulSoup((folder / "page.html").read_bytes(), "html.parser").main

    return write


def test_live_words_go_and_leave_no_empty_list_or_prompt(export):
    cells = [
        'Read on. <span class="live">Choose **Run All**.</span>',
        '**Try this:**\n\n- <span class="live">Change `5` to `2`.</span>\n\nMore.',
        '**Try this:**\n\n- Think.\n- <span class="live">Click the `cell`.</span>',
    ]
    tagged = new_markdown_cell("Use the arrow keys.", metadata={"tags": ["live"]})
    page = export(*cells, tagged)
    texts = [tag.text.strip() for tag in page(["p", "li"])]
    assert texts == ["Read on.", "More.", "Try this:", "Think."] and len(page("ul")) == 1
    unmarked = export(*(cell.replace("live", "") for cell in cells))
    assert len(missing_controls(unmarked)) == 3


def test_a_bar_in_a_table_loses_its_escape_and_no_other_does(export):
    page = export("| Code | Does |\n|---|---|\n| `a \\| b` | joins |\n\nA regex has `\\|`.")
    assert [code.text for code in page("code")] == ["a | b", "\\|"]


def test_a_folded_cell_stays_folded_under_its_comment(export):
    folded = new_code_cell("# Draw <it>\nx = 1", metadata={"jupyter": {"source_hidden": True}})
    page = export(folded, new_code_cell("y = 2"))
    assert page.summary.text == "Draw <it>"
    assert "x = 1" in page.details.text and "y = 2" not in page.details.text


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_no_lessons_prose_asks_for_what_its_page_lacks(export, lesson):
    prose = [cell for cell in pages.read(lesson).cells if cell.cell_type == "markdown"]
    missing = missing_controls(export(*prose))
    assert not missing, "\n".join(['Put <span class="live"> around these:', *missing])


@pytest.mark.parametrize("was_exported", [False, True])
def test_a_page_that_was_edited_or_has_no_stamp_is_kept(tmp_path, was_exported):
    def write(text):
        notebook = new_notebook(cells=[new_markdown_cell(text)])
        pages.Site({}, Writer(tmp_path)).write_page(Path("notebooks/page.ipynb"), notebook)

    if was_exported:
        write("Stale")
    (tmp_path / "page.html").write_text("<p>Ours</p>")
    write("Fresh")
    assert (tmp_path / "page.html").read_text() == "<p>Ours</p>"
    assert "Fresh" in (tmp_path / "page.new.html").read_text("utf-8")
