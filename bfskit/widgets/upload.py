"""A button that takes a file."""

import os
from collections.abc import Callable

import traitlets
from anywidget import AnyWidget

from bfskit.widgets import browser
from bfskit.widgets.buffers import Json
from gridlib.limits import MAX_FILE_BYTES

MIB = 2**20
USUAL_SOCKET_BYTES = 10 * MIB  # `gridlib lab` raises this, and says so in the environment


class Upload(AnyWidget):
    """Calls `receive(name, content)`, or `refuse(name, reason)` for a file that cannot be sent."""

    _esm = browser.source("upload.js")

    most_bytes = traitlets.Int().tag(sync=True)

    def __init__(
        self, receive: Callable[[str, bytes], None], refuse: Callable[[str, str], None]
    ) -> None:
        socket_bytes = int(os.environ.get("GRIDLIB_SOCKET_BYTES", USUAL_SOCKET_BYTES))
        # A message is larger than its file.
        super().__init__(most_bytes=min(MAX_FILE_BYTES, socket_bytes - MIB))
        self._receive = receive
        self._refuse = refuse
        self.on_msg(self._on_message)

    def _on_message(self, _: object, message: Json, buffers: list[memoryview]) -> None:
        name = message["name"]
        if message["type"] == "file":
            self._receive(name, b"".join(buffers))
        elif message["type"] == "too large":
            self._refuse(name, f"it is larger than the limit, {self.most_bytes // MIB} MiB")
        else:
            self._refuse(name, "the browser could not read it")
