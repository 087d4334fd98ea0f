"""What nbconvert's HTML lacks, for a page without a kernel, for links and for a narrow screen."""

import re

from bs4 import BeautifulSoup


def drop_live_words(soup: BeautifulSoup) -> None:
    """Remove what is marked class="live", and each paragraph or list that this leaves empty."""
    for part in soup.select(".live"):
        while (parent := part.parent) and parent.name in ("p", "li", "ul", "ol", "blockquote"):
            if parent.get_text().strip() != part.get_text().strip():
                break
            part = parent
        part.extract()


def add_anchors(soup: BeautifulSoup) -> None:
    """Name each heading both as Jupyter does and as GitHub does."""
    for heading in soup.select("h1, h2, h3, h4"):
        heading["id"] = name = heading.get_text().strip().replace(" ", "-")
        heading.insert(0, soup.new_tag("span", id=re.sub(r"[^\w-]", "", name.lower())))


def fit_for_phones(soup: BeautifulSoup) -> None:
    """Let a line of code wrap within its own block, and a table's row become a labelled list."""
    for code in soup.select(".highlight pre"):
        texts, lines = code.get_text().rstrip().split("\n"), code.decode_contents().split("\n")
        marked = []
        for text, line in zip(texts, lines):
            depth = len(text) - len(text.lstrip())
            marked.append(f'<span class="line" style="--hang: {depth + 2}ch">{line}\n</span>')
        code.replace_with(BeautifulSoup(f"<pre>{''.join(marked)}</pre>", "html.parser"))
    for table in soup.select(".text_cell table"):
        labels = [header.get_text() for header in table.select("thead th")]
        for row in table.select("tbody tr"):
            for cell, label in zip(row.select("td"), labels):
                cell["data-label"] = label
