"""Changes to nbconvert's HTML that make a notebook read well as a page."""

import re

from bs4 import BeautifulSoup, Tag

PROMPT = re.compile(r"Try this[:,.]?")


def tidy(page: BeautifulSoup) -> None:
    for part in page.select(".live"):
        _drop(part)
    _drop_prompts_without_tasks(page)
    _unescape_bars(page)
    _name_headings(page)


def _drop(part: Tag) -> None:
    """Remove `part`, and each paragraph or list that this leaves empty."""
    parent = part.parent
    part.extract()
    if parent and parent.name in ("p", "li", "ul", "ol") and not parent.get_text().strip():
        _drop(parent)


def _drop_prompts_without_tasks(page: BeautifulSoup) -> None:
    """A paragraph that says only "Try this:" goes too, if all its tasks need a notebook."""
    for paragraph in page.select("p"):
        following = paragraph.find_next_sibling()
        has_tasks = following is not None and following.name in ("ul", "ol")
        if PROMPT.fullmatch(paragraph.get_text().strip()) and not has_tasks:
            _drop(paragraph)


def _unescape_bars(page: BeautifulSoup) -> None:
    """A table's bar is escaped even in code. JupyterLab removes the escape; nbconvert does not."""
    for code in page.select(".text_cell :is(td, th) code"):
        code.string = code.get_text().replace(r"\|", "|")


def _name_headings(page: BeautifulSoup) -> None:
    """Give each heading the id that JupyterLab gives it, and also the one that GitHub does."""
    for heading in page.select("h1, h2, h3, h4"):
        jupyter_id = heading.get_text().strip().replace(" ", "-")
        github_id = re.sub(r"[^\w-]", "", jupyter_id.lower())
        heading["id"] = jupyter_id
        heading.insert(0, page.new_tag("span", id=github_id))
