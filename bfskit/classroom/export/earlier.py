"""Know a page of the first release's export, which left no stamps."""

import hashlib
from pathlib import Path

from bs4 import BeautifulSoup

from bfskit.classroom.writer import Writer

FIRST_PAGES = {"bd73080d27", "455a540eaf", "3769fee4cf", "2053909916", "98fbfb8dcd", "e4154125a9"}


def contents(page: bytes) -> str:
    """A digest of the words, links and pictures. The markup varies with nbconvert's version."""
    soup = BeautifulSoup(page, "html.parser")
    for style in soup.select("style"):
        style.decompose()
    parts = [
        *soup.find_all(string=True),
        *(t.get("href") or t.get("src") for t in soup(["a", "img"])),
    ]
    return hashlib.sha256("".join("".join(map(str, parts)).split()).encode()).hexdigest()[:10]


def make_way(writer: Writer, name: Path) -> None:
    """Move such a page in among the stamps, since a change to its looks alone cannot be seen."""
    path, aside = writer.folder / name, writer.stamp(name).with_suffix(".old")
    if path.is_file() and contents(path.read_bytes()) in FIRST_PAGES and not aside.exists():
        aside.parent.mkdir(parents=True, exist_ok=True)
        path.rename(aside)
