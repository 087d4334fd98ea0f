"""The widget that shows frames. Its other half is browser/screen.js."""

from collections.abc import Sequence
from typing import NamedTuple

import traitlets

from bfskit.widgets import browser
from bfskit.widgets.buffers import Buffers, Json
from bfskit.widgets.frame import Frame
from bfskit.widgets.scripted import Scripted, ScriptRunner
from gridlib.grid import Cell


class Spot(NamedTuple):
    """A cell of one of the scenes."""

    panel: int
    cell: Cell


def spot_in(message: Json) -> Spot:
    x, y = message["spot"]["cell"]
    return Spot(message["spot"]["panel"], (x, y))


class ScreenScript(ScriptRunner):
    _esm = browser.source(*browser.PLAYER, "screen.js")
    _css = browser.source("screen.css")


class Screen(Scripted):
    """A picture that answers the pointer, with its words and its buttons.

    Each message from the browser has a "type":

    - "ahead" asks for the frames at some "positions", and "typed" has the readout's "text".
    - "route" asks for the route to a "spot", in the frame at a "position".
    - "button" has a "label", and "key" has a "key" and the cursor's "spot".
    - "press" and "drag" have a "spot", and "release" ends them.
    """

    description = traitlets.Unicode().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)  # the current one, which a reloaded page needs too

    # For a view with a slider.
    slider_id = traitlets.Unicode().tag(sync=True)
    player = traitlets.Dict().tag(sync=True)

    # For a view that is worked by hand. With any keys, it also reports the pointer's presses.
    buttons = traitlets.List(traitlets.Unicode()).tag(sync=True)
    keys_taken = traitlets.List(traitlets.Unicode()).tag(sync=True)
    is_drawn_on = traitlets.Bool().tag(sync=True)  # it reports drags, and arrows move its cursor

    def __init__(self, **traits: object) -> None:
        super().__init__(ScreenScript, **traits)
        self.add_class("gridlib-screen-box")

    def show(self, frame: Frame) -> None:
        buffers = Buffers()
        parts = frame.as_json(buffers)
        self.frame = {"parts": parts, "buffers": buffers.as_list()}

    def send_ahead(self, frames: Sequence[Json], buffers: Buffers) -> None:
        self.send({"type": "ahead", "frames": frames}, buffers.as_list())
