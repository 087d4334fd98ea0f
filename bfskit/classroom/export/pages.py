"""Notebooks and Markdown files to pages that link to each other."""

import os
import re
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from bfskit.classroom.export.earlier import make_way
from bfskit.classroom.export.markup import add_anchors, drop_live_words, fit_for_phones
from bfskit.classroom.export.sliders import TEMPLATES, put_sliders, take_sliders
from bfskit.classroom.files import read_notebook
from bfskit.classroom.writer import Writer
from gridlib.reading.text import decode, load_file

PAGE_BYTES = 8_000_000
INDEX = Path("index.html")


def read(path: Path) -> NotebookNode:
    notebook: NotebookNode = (
        new_notebook(cells=[new_markdown_cell(load_file(path, decode), id="text")])
        if path.suffix == ".md"
        else read_notebook(path)
    )
    return notebook


def title(name: Path, notebook: NotebookNode) -> str:
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.match(r"\s*#+ (.+)", prose)
    return heading[1] if heading else name.stem


def address(name: Path) -> Path:
    """Where a file of the kit lies in the site. The lessons are at the top, beside the index."""
    place = name.relative_to("notebooks") if name.parts[0] == "notebooks" else name
    if name.suffix in (".ipynb", ".md"):
        place = place.with_suffix(".html")
    return place.with_stem(f"{place.stem}_") if place.name.lower() == INDEX.name else place


class Site:
    """Writes pages, and notes what they link to so that `write_linked` can add it."""

    def __init__(self, files: dict[Path, Path], writer: Writer) -> None:
        self._files, self._writer = files, writer
        self._linked: set[Path] = set()
        self._written: set[Path] = set()
        cells = Path(__file__).with_name("templates") / "cells.html"
        self._exporter = HTMLExporter(
            template_name="basic",
            raw_template=cells.read_text("utf-8"),
            exclude_input_prompt=True,
            exclude_output_prompt=True,
            exclude_anchor_links=True,
        )

    def write_index(self, *lists: dict[Path, NotebookNode]) -> None:
        lessons, reference = (
            {self._link(name, INDEX): title(name, page) for name, page in pages.items()}
            for pages in lists
        )
        body = TEMPLATES.get_template("index.html").render(lessons=lessons, reference=reference)
        self._writer.write(INDEX, _page("Breadth-first search", body, home=""))

    def write_page(self, name: Path, notebook: NotebookNode) -> None:
        notebook.cells = [c for c in notebook.cells if "live" not in c.metadata.get("tags", ())]
        recorded = take_sliders(notebook)
        soup = BeautifulSoup(self._exporter.from_notebook_node(notebook)[0], "html.parser")
        drop_live_words(soup)
        for tag in soup.select("a[href], img[src]"):
            self._mend_link(tag, "href" if tag.name == "a" else "src", name)
        add_anchors(soup)
        fit_for_phones(soup)
        home = _url(INDEX, address(name))
        page = put_sliders(_page(title(name, notebook), str(soup), home), recorded, PAGE_BYTES)
        if len(page.encode()) > PAGE_BYTES:
            self._writer.notes.append(f"{address(name)} is over {PAGE_BYTES // 10**6} MB")
        make_way(self._writer, address(name))
        self._writer.write(address(name), page)
        self._written.add(name)

    def write_linked(self) -> None:
        while waiting := self._linked - self._written:
            name = min(waiting)
            if name.suffix in (".ipynb", ".md"):
                self.write_page(name, read(self._files[name]))
            else:
                self._writer.write(address(name), self._files[name].read_bytes())
                self._written.add(name)

    def _link(self, name: Path, page: Path) -> str:
        self._linked.add(name)
        return _url(address(name), page)

    def _mend_link(self, tag: Tag, attribute: str, name: Path) -> None:
        url = urlsplit(str(tag[attribute]))
        if url.scheme or url.netloc or not url.path:
            return
        target = Path(os.path.normpath(name.parent / unquote(url.path)))
        if target in self._files:
            fragment = f"#{url.fragment}" if url.fragment else ""
            tag[attribute] = self._link(target, address(name)) + fragment
        else:  # such as the kit's source code, which is not in the site
            tag.replace_with(*tag.contents, str(tag.get("alt", "")))


def _url(place: Path, page: Path) -> str:
    return quote(Path(os.path.relpath(place, page.parent)).as_posix())


def _page(title: str, body: str, home: str) -> str:
    return TEMPLATES.get_template("page.html").render(title=title, body=body, home=home)
