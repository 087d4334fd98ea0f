"""A button that takes a file, and says how large one may be."""

import os
from collections.abc import Callable

import ipywidgets as ui
from ipyevents import Event

from bfskit.widgets.panel import Message
from gridlib.limits import MAX_FILE_BYTES

USUAL_SOCKET_BYTES = 10 * 2**20  # `gridlib lab` raises this, and says so in the environment


def upload_limit() -> int:
    """In MiB. A message carries a little more than its file."""
    socket = int(os.environ.get("GRIDLIB_SOCKET_BYTES", USUAL_SOCKET_BYTES))
    return min(MAX_FILE_BYTES, socket - 2**20) >> 20


class Upload(ui.HBox):  # type: ignore[misc]
    """Calls `receive(name, content)`.

    A file that is too large for Jupyter's socket never arrives, and leaves its button waiting for
    good. So each press uses up a button, and a new one takes its place.
    """

    def __init__(self, receive: Callable[[str, bytes], None]) -> None:
        super().__init__(layout={"align_items": "center"})
        self._receive = receive
        self.children = [Message("caption", f"up to {upload_limit()} MiB")]
        self.presses = Event(source=self, watched_events=["click"])
        self.presses.on_dom_event(self._renew_button)
        self._renew_button(None)

    def _renew_button(self, _: object) -> None:
        for used in self.children[:-1]:
            used.layout.display = "none"
            self.children[-1].say(f"up to {upload_limit()} MiB; name a larger file in INPUT")
        button = ui.FileUpload(description="Upload a file", layout={"width": "auto"})
        button.observe(lambda _: self._on_file(button), "value")
        self.children, self.presses.source = [button, *self.children], button

    def _on_file(self, button: ui.FileUpload) -> None:
        for file in button.value:
            button.value = ()  # frees the content
            self._receive(file["name"], bytes(file["content"]))
