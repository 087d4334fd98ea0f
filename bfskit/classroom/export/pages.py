"""Notebooks and Markdown files to pages that link to each other."""

import hashlib
import json
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Stylesheet, Tag
from jinja2 import Environment, PackageLoader
from nbconvert import HTMLExporter
from nbformat.v4 import new_markdown_cell, new_notebook

from bfskit.classroom.export.running import SLIDER
from bfskit.classroom.files import read_notebook
from bfskit.classroom.writer import RECORDS, Writer
from bfskit.saving import write_whole
from gridlib.reading.text import decode, load_file

PAGE_BYTES, MARKUP_BYTES = 8_000_000, 400_000  # the most, and the part of it kept for the markup
INDEX = Path("index.html")
TEMPLATES = Environment(loader=PackageLoader("bfskit.classroom.export"), autoescape=True)
# The first release left no stamps, so its pages are known by what they say and show.
FIRST_PAGES = {"bd73080d27", "455a540eaf", "3769fee4cf", "2053909916", "98fbfb8dcd", "e4154125a9"}


def read(path: Path) -> Any:
    if path.suffix == ".md":
        return new_notebook(cells=[new_markdown_cell(load_file(path, decode), id="text")])
    return read_notebook(path)


def title(name: Path, notebook: Any) -> str:
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.match(r"\s*#+ (.+)", prose)
    return heading[1] if heading else name.stem


def address(name: Path) -> Path:
    """Where a file of the kit lies in the site. The lessons are at the top, beside the index."""
    place = name.relative_to("notebooks") if name.parts[0] == "notebooks" else name
    place = place.with_suffix(".html") if name.suffix in (".ipynb", ".md") else place
    return place.with_stem(f"{place.stem}_") if place.name.lower() == INDEX.name else place


class Site:
    """Writes pages, and notes what they link to so that `write_linked` can add it."""

    def __init__(self, files: dict[Path, Path], writer: Writer) -> None:
        self._files, self._writer = files, writer
        self._linked: set[Path] = set()
        self._written: set[Path] = set()
        cells = (Path(__file__).with_name("templates") / "cells.html").read_text("utf-8")
        self._exporter = HTMLExporter(template_name="basic", raw_template=cells)
        self._exporter.exclude_input_prompt = self._exporter.exclude_output_prompt = True
        self._exporter.exclude_anchor_links = True

    def write_index(self, *lists: dict[Path, Any]) -> None:
        links = [{self._link(n, INDEX): title(n, page) for n, page in p.items()} for p in lists]
        body = _render("index.html", lessons=links[0], reference=links[1])
        self._writer.write(INDEX, _render("page.html", title="Breadth-first search", body=body))

    def write_page(self, name: Path, notebook: Any) -> None:
        notebook.cells = [c for c in notebook.cells if "live" not in c.metadata.get("tags", ())]
        put_sliders(notebook, PAGE_BYTES - MARKUP_BYTES)
        soup = BeautifulSoup(self._exporter.from_notebook_node(notebook)[0], "html.parser")
        for part in soup.select(".live"):
            _drop(part)
        for tag in soup.select("a[href], img[src]"):
            self._mend_link(tag, "href" if tag.name == "a" else "src", name)
        for heading in soup.select("h1, h2, h3, h4"):  # named as by Jupyter, and as by GitHub
            heading["id"] = anchor = heading.get_text().strip().replace(" ", "-")
            heading.insert(0, soup.new_tag("span", id=re.sub(r"[^\w-]", "", anchor.lower())))
        place = address(name)
        page = _render(
            "page.html", title=title(name, notebook), body=str(soup), home=_url(INDEX, place)
        )
        if len(page.encode()) > PAGE_BYTES:
            self._writer.notes.append(f"{place} is over {PAGE_BYTES // 10**6} MB")
        old, aside = self._writer.folder / place, self._writer.folder / RECORDS / f"{place}.old"
        if old.is_file() and _contents(old) in FIRST_PAGES and not aside.exists():
            write_whole(aside, old.read_bytes())  # its style may have been edited
            old.unlink()
        self._writer.write(place, page)
        self._written.add(name)

    def write_linked(self) -> None:
        while name := min(self._linked - self._written, default=None):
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
            tag[attribute] = url._replace(path=self._link(target, address(name))).geturl()
        else:  # such as the kit's source code, which is not in the site
            tag.replace_with(*tag.contents, str(tag.get("alt", "")))


def put_sliders(notebook: Any, most_bytes: int) -> None:
    """Make each slider HTML. The heaviest loses its least wanted frame, until the notebook fits."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    outputs = [output for output in outputs if SLIDER in output.get("data", {})]
    sliders = [output.data[SLIDER] for output in outputs]
    # The opening frame is in the page twice. It stays, with the stops and both ends.
    size = len(json.dumps([notebook, *(slider["frames"][0] for slider in sliders)]))
    kept = [(slider["frames"], 3 + len(slider["stops"])) for slider in sliders]
    while size > most_bytes and (spare := [frames for frames, least in kept if frames[least:]]):
        size -= len(json.dumps(max(spare, key=lambda f: len(f) * len(f[0]["picture"])).pop()))
    for output, slider in zip(outputs, sliders):
        output.data = {"text/html": _render("slider.html", **slider)}


def _drop(part: Tag) -> None:
    """Remove `part`, and each paragraph or list that this leaves empty."""
    parent = part.parent
    part.extract()
    if parent and parent.name in ("p", "li", "ul", "ol") and not parent.get_text().strip():
        _drop(parent)


def _contents(page: Path) -> str:
    """A digest of the words, links and pictures. The markup varies with nbconvert's version."""
    soup = BeautifulSoup(page.read_bytes(), "html.parser")
    parts = [str(text) for text in soup(string=True) if not isinstance(text, Stylesheet)]
    parts += [str(tag.get("href") or tag.get("src")) for tag in soup(["a", "img"])]
    return hashlib.sha256(re.sub(r"\s", "", "".join(parts)).encode()).hexdigest()[:10]


def _url(place: Path, page: Path) -> str:
    return quote(Path(os.path.relpath(place, page.parent)).as_posix())


def _render(template: str, /, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(values)
