"""Notebooks and Markdown files to pages that link to each other."""

import json
import os
import re
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, PackageLoader
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from bfskit.classroom.export.recording import RECORDING, RecordedSlider, fit
from bfskit.classroom.export.tidying import tidy
from bfskit.classroom.files import read_notebook
from bfskit.classroom.writer import Writer
from bfskit.widgets import browser
from gridlib.reading.text import decode, load_file

PAGE_BYTES = 8_000_000
MARKUP_BYTES = 400_000  # the part of a page that is kept for its markup and scripts
INDEX = Path("index.html")
MADE_INTO_PAGES = (".ipynb", ".md")
TEMPLATES = Environment(loader=PackageLoader("bfskit.classroom.export"), autoescape=True)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def read(path: Path) -> NotebookNode:
    """A notebook, or a Markdown file as a notebook of one cell."""
    if path.suffix != ".md":
        return read_notebook(path)
    text = new_markdown_cell(load_file(path, decode), id="text")
    notebook: NotebookNode = new_notebook(cells=[text])
    return notebook


def title(name: Path, notebook: NotebookNode) -> str:
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.match(r"\s*#+ (.+)", prose)
    return heading[1] if heading else name.stem


def address(name: Path) -> Path:
    """Where a file of the kit lies in the site. The lessons are at the top, beside the index."""
    place = name.relative_to("notebooks") if name.parts[0] == "notebooks" else name
    if name.suffix in MADE_INTO_PAGES:
        place = place.with_suffix(".html")
    if place.name.lower() == INDEX.name:
        place = place.with_stem(f"{place.stem}_")
    return place


class Site:
    """Writes pages, and notes what they link to so that `write_linked` can add it."""

    def __init__(self, files: dict[Path, Path], writer: Writer) -> None:
        """`files` maps each name in the kit, such as docs/api.md, to where that file is."""
        self._files = files
        self._writer = writer
        self._linked: set[Path] = set()
        self._written: set[Path] = set()
        self._exporter = HTMLExporter(
            template_name="basic",
            raw_template=(Path(__file__).with_name("templates") / "cells.html").read_text("utf-8"),
            exclude_input_prompt=True,
            exclude_output_prompt=True,
            exclude_anchor_links=True,
        )

    def write_index(
        self, lessons: dict[Path, NotebookNode], reference: dict[Path, NotebookNode]
    ) -> None:
        body = _render("index.html", lessons=self._menu(lessons), reference=self._menu(reference))
        self._writer.write(INDEX, _page("Breadth-first search", body, home=""))

    def write_page(self, name: Path, notebook: NotebookNode) -> None:
        notebook.cells = [cell for cell in notebook.cells if not _needs_a_kernel(cell)]
        put_sliders(notebook, PAGE_BYTES - MARKUP_BYTES)
        html, _ = self._exporter.from_notebook_node(notebook)
        body = BeautifulSoup(html, "html.parser")
        tidy(body)
        for tag in body.select("a[href], img[src]"):
            self._mend_link(tag, name)
        place = address(name)
        page = _page(title(name, notebook), str(body), home=_url(INDEX, place))
        if len(page.encode()) > PAGE_BYTES:
            self._writer.notes.append(f"{place} is over {PAGE_BYTES // 10**6} MB")
        self._writer.write(place, page)
        self._written.add(name)

    def write_linked(self) -> None:
        """Write every file that a page links to, and whatever those link to in turn."""
        while self._linked - self._written:
            name = min(self._linked - self._written)
            if name.suffix in MADE_INTO_PAGES:
                self.write_page(name, read(self._files[name]))
            else:
                self._writer.write(address(name), self._files[name].read_bytes())
                self._written.add(name)

    def _menu(self, notebooks: dict[Path, NotebookNode]) -> dict[str, str]:
        """The title for each link from the index."""
        return {self._link(name, INDEX): title(name, page) for name, page in notebooks.items()}

    def _link(self, name: Path, page: Path) -> str:
        self._linked.add(name)
        return _url(address(name), page)

    def _mend_link(self, tag: Tag, name: Path) -> None:
        attribute = "href" if tag.name == "a" else "src"
        url = urlsplit(str(tag[attribute]))
        if url.scheme or url.netloc or not url.path:
            return
        target = Path(os.path.normpath(name.parent / unquote(url.path)))
        if target in self._files:
            tag[attribute] = url._replace(path=self._link(target, address(name))).geturl()
        else:  # such as the kit's source code, which is not in the site
            tag.replace_with(*tag.contents, str(tag.get("alt", "")))


def put_sliders(notebook: NotebookNode, most_bytes: int) -> None:
    """Make each recording HTML, with as many frames as leave the notebook within `most_bytes`."""
    outputs = []
    for cell in notebook.cells:
        outputs += [out for out in cell.get("outputs", ()) if RECORDING in out.get("data", {})]
    recordings = [RecordedSlider(**output.data.pop(RECORDING)) for output in outputs]
    fit(recordings, most_bytes - len(json.dumps(notebook)))
    for output, recording in zip(outputs, recordings):
        output.data["text/html"] = _render("slider.html", recording=recording)


def _needs_a_kernel(cell: NotebookNode) -> bool:
    return "live" in cell.metadata.get("tags", ())


def _page(heading: str, body: str, home: str) -> str:
    return _render(
        "page.html",
        title=heading,
        body=body,
        home=home,
        player_css=browser.source("screen.css"),
        player_js=browser.source(*browser.PLAYER),
    )


def _url(place: Path, page: Path) -> str:
    return quote(Path(os.path.relpath(place, page.parent)).as_posix())


def _render(template: str, /, **values: object) -> str:
    return TEMPLATES.get_template(template).render(values)
