"""A live view with a picture."""

from collections.abc import Sequence

from bfskit.plots.canvas import AnyScene, Canvas, to_png
from bfskit.widgets.buffers import Json
from bfskit.widgets.frame import Frame, draw_frame
from bfskit.widgets.screen import Screen, spot_in
from bfskit.widgets.still import Still
from bfskit.widgets.view import View
from bfskit.widgets.wording import error_line

ARROWS = {"ArrowLeft": (-1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1), "ArrowRight": (1, 0)}


class Panel(View):
    """Draws scenes on a screen, and hears what the reader does there."""

    def __init__(self, description: str, screen: Screen) -> None:
        super().__init__()
        self.description = description
        self._canvas = Canvas()
        self._frame = Frame()
        self._screen = screen
        screen.on_msg(self._on_message)
        self.widget.arrange(screen, self._error)

    def still(self) -> Still:
        pixels = self._frame.pixels
        png = b"" if pixels is None else to_png(pixels)
        return Still(png, self.description, self._frame.error or self.text)

    def _draw(self, scenes: Sequence[AnyScene]) -> None:
        self._show(draw_frame(self._canvas, scenes))

    def _show(self, frame: Frame) -> None:
        self._frame = frame
        self.scenes = frame.scenes
        self._text = frame.text
        self._screen.show(frame)

    def _on_message(self, _: object, message: Json, __: object) -> None:
        if message["type"] == "route":
            self._send_route(message)
        else:
            self._act(message)

    def _act(self, message: Json) -> None:
        """Do what the reader asks. `Screen` lists the messages."""
        raise NotImplementedError

    def _send_route(self, question: Json) -> None:
        spot = spot_in(question)
        route = []
        # During Play the browser is ahead of the kernel, and asks again once they agree.
        is_current = question["position"] == self._frame.position
        try:
            for shown in self._frame.maps:
                if is_current and shown.panel == spot.panel:
                    cells = shown.scene.route_at(spot.cell) or ()
                    route = [(float(x), float(y)) for x, y in cells]
        except Exception as error:  # noqa: BLE001 - the reader's own route_to may raise anything
            self._error.say(error_line(error))
        self._screen.send({"type": "route", "spot": question["spot"], "route": route})
