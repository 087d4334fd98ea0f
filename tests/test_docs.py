"""Every link between the project's pages lands, in JupyterLab as on GitHub."""

import json
import re
from urllib.parse import unquote

import pytest
from plain import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("notebooks/0*.ipynb")]
CODE = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?![a-z]+:)([^)#\s]*)(?:#([^)\s]+))?\)")


def prose(page):
    text = page.read_text("utf-8")
    if page.suffix == ".ipynb":
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "markdown"]
        text = "\n".join("".join(cell["source"]) for cell in cells)
    return CODE.sub("", text)


def anchors(page):
    """JupyterLab keeps a heading's capitals and punctuation. GitHub drops both, but it finds a
    heading in any letter case. So a heading that is linked to has only words."""
    headings = re.findall(r"^#+ ([\w -]+)$", prose(page), re.MULTILINE)
    return {heading.replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_land(page):
    broken = []
    for path, section in LINK.findall(prose(page)):
        target = page.parent / unquote(path) if path else page
        if not target.exists() or (section and unquote(section) not in anchors(target)):
            broken.append(f"{path}#{section}")
    assert broken == []
