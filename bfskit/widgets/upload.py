"""The reader's own inputs: a button that takes a file, and `data/mine`, where they are kept."""

import os
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

import ipywidgets as ui
from ipyevents import Event

from bfskit.saving import write_whole
from bfskit.widgets.panel import Message
from gridlib.limits import MAX_FILE_BYTES

USUAL_SOCKET_BYTES = 10 * 2**20  # `gridlib lab` raises this, and says so in the environment


class Upload(ui.HBox):  # type: ignore[misc]
    """Calls `receive(name, content)`.

    A file that is too large for Jupyter's socket never arrives, and leaves its button waiting for
    good. So each press uses up a button, and a new one takes its place.
    """

    def __init__(self, receive: Callable[[str, bytes], None]) -> None:
        super().__init__(layout={"align_items": "center"})
        self._receive = receive
        socket = int(os.environ.get("GRIDLIB_SOCKET_BYTES", USUAL_SOCKET_BYTES))
        limit = min(MAX_FILE_BYTES, socket - 2**20) >> 20  # a message is larger than its file
        self.children = [Message("caption", f"up to {limit} MiB")]
        self.presses = Event(source=self, watched_events=["click"])
        self.presses.on_dom_event(self._renew_button)
        self._renew_button(None)

    def _renew_button(self, _: object) -> None:
        for used in self.children[:-1]:
            used.layout.display = "none"
        button = ui.FileUpload(description="Upload a file", layout={"width": "auto"})
        button.observe(lambda _: self._on_file(button), "value")
        self.children, self.presses.source = [button, *self.children], button

    def _on_file(self, button: ui.FileUpload) -> None:
        for file in button.value:
            button.value = ()  # frees the content
            self._receive(file["name"], bytes(file["content"]))


def own_files() -> list[Path]:
    paths = _folder().glob("[!.]*")
    return sorted(path for path in paths if os.path.isfile(path) and path.name != "README.md")


def keep(kind: str, name: str, content: str | bytes) -> Path:
    """Save `content`, once, and over no file. `kind` tells the puzzles' input.txt apart."""
    if isinstance(content, str):
        name, content = "pasted.txt", content.encode()
    stem, suffix = (re.sub(r"[^\w.-]+", "_", part)[:40] for part in os.path.splitext(name))
    stem = stem if stem.startswith(kind) else f"{kind}_{stem}"
    for number in count(1):
        path = _folder() / f"{stem}{f'_{number}' * (number > 1)}{suffix}"
        if not os.path.lexists(path):
            write_whole(path, content)
        if path.is_file() and path.read_bytes() == content:
            break
    return path


def _folder() -> Path:
    """The kit's data is beside the notebooks' folder, and an assignment's is inside it."""
    is_beside = Path("../data").is_dir() and not Path("data").is_dir()
    return Path("../data/mine" if is_beside else "data/mine")
