"""The one slider-and-picture mechanism that every lesson uses."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import ceil
from time import perf_counter
from typing import Any

import ipywidgets as ui

from bfskit.plots.canvas import AnyScene
from bfskit.widgets.buffers import Buffers, Json
from bfskit.widgets.frame import Frame, draw_frame
from bfskit.widgets.lifetime import before_other_code
from bfskit.widgets.panel import Panel
from bfskit.widgets.screen import Screen
from bfskit.widgets.still import Still, with_slider
from bfskit.widgets.values import (
    position_in,
    read_typed,
    readout_width,
    slider_values,
    step_size,
    written,
)
from bfskit.widgets.wording import error_line

# The argument is one of the slider's values, which may be of any type.
SceneAt = Callable[[Any], AnyScene | Sequence[AnyScene]]

MOST_STEPS = 100  # Play goes through a longer slider as a film
MOST_FILM_FRAMES = 1000  # and through a still longer one in strides
FILM_MS, STEP_MS = 16, 400  # between frames: as fast as a screen, or slow enough to read
BATCH_SECONDS = 0.2  # a cell or a click never waits longer than this and one more frame


class Explorer(Panel):
    """A slider, with Play, that shows `scene_at(value)`.

    The values are 0 to `last`, or those of `last` if it is a range or another sequence. `scene_at`
    returns a Scene, or a list of them to draw side by side. Play pauses at `stops`.
    """

    # Whether `scene_at` is known to be quick, and to give the same scene every time. The reader's
    # own is not: it is called ahead of time only during Play, and any other code ends those frames.
    is_steady = False

    def __init__(
        self,
        scene_at: SceneAt,
        label: str,
        last: int | Iterable[object],
        *,
        value: object = None,
        description: str,
        stops: Iterable[object] = (),
    ) -> None:
        self.values = slider_values(last)
        self._scene_at = scene_at
        self._label = label
        self.stops = sorted((stop for stop in stops if stop is not None), key=self.position_of)
        opening = 0 if value is None else self.position_of(value)
        super().__init__(description, Screen(description=description))

        # The slider's own readout shows only positions, and takes "1,024" for 1.
        self.slider = ui.IntSlider(
            opening, min=0, max=len(self.values) - 1, description=label, readout=False
        )
        self.slider.observe(self._on_slider, "value")
        self._screen.slider_id = self.slider.model_id
        self._screen.player = self.player_settings()
        player = ui.Box([self.slider, self._screen]).add_class("gridlib-player")
        self.widget.arrange(player, self._error)
        self._show(self._drawn_at(opening))  # an error here belongs in the cell, with its traceback

    @property
    def value(self) -> object:
        """The value that is shown. `slider.value` is its position in `values`."""
        return self.values[self.slider.value]

    @value.setter
    def value(self, value: object) -> None:
        self.slider.value = self.position_of(value)

    @property
    def error(self) -> str:
        return "" if self._is_closed else self._frame.error or self._error.text

    @property
    def is_film(self) -> bool:
        """Whether frames are there to be watched go by, and some may be skipped."""
        return len(self.values) - 1 > MOST_STEPS

    def position_of(self, value: object) -> int:
        return position_in(self.values, value, self._label)

    def player_settings(self) -> Json:
        """What `Player` in browser/player.js needs to know."""
        last = len(self.values) - 1
        step = step_size(self.values)
        return {
            "label": self._label,
            "last": last,
            "stops": [self.position_of(stop) for stop in self.stops if stop is not None],
            "isFilm": self.is_film,
            "isSteady": self.is_steady,
            "stride": ceil(last / MOST_FILM_FRAMES) if self.is_film else 1,
            "interval": FILM_MS if self.is_film else STEP_MS,
            "back": f"−{step:,}" if step else "Back",
            "forward": f"+{step:,}" if step else "Next",
            "readoutWidth": readout_width(self.values),
        }

    def frame_at(self, position: int) -> Frame:
        """The frame for a position of the slider. If `scene_at` raises, it holds the error."""
        try:
            return self._drawn_at(position)
        except Exception as error:  # noqa: BLE001 - the reader's own function may raise anything
            value = written(self.values[position])
            return Frame(error=error_line(error), position=position, value=value)

    def still(self) -> Still:
        still = super().still()
        share = self.slider.value / max(self.slider.max, 1)
        return still._replace(png=with_slider(still.png, self._label, self._frame.value, share))

    def _drawn_at(self, position: int) -> Frame:
        value = self.values[position]
        scenes = self._scene_at(value)
        frame = draw_frame(self._canvas, scenes if isinstance(scenes, Sequence) else [scenes])
        return replace(frame, position=position, value=written(value))

    def _on_slider(self, _: object) -> None:
        self._error.say("")
        self._show(self.frame_at(self.slider.value))
        self._screen.player = self.player_settings()  # `stops` may have been changed

    def _act(self, message: Json) -> None:
        if message["type"] == "ahead":
            self._send_ahead(message["positions"])
        else:
            with self._showing_errors():
                self.value = read_typed(self.values, message["text"])

    def _send_ahead(self, positions: list[int]) -> None:
        """Send as many of these frames as there is time for, and at least the first."""
        frames = []
        buffers = Buffers()
        deadline = perf_counter() + BATCH_SECONDS
        try:
            self._screen.player = self.player_settings()
            for position in positions:
                frame = self.frame_at(position)
                frames.append(frame.as_json(buffers))
                if frame.error or perf_counter() > deadline:
                    break
        finally:  # the browser waits for an answer, even after an interrupt
            self._screen.send_ahead(frames, buffers)
        if not self.is_steady:
            before_other_code(self._recall_frames)

    def _recall_frames(self) -> None:
        if not self._is_closed:
            self._screen.send({"type": "forget"})


class SteadyExplorer(Explorer):
    """An explorer of the kit's own, whose frames can be drawn before they are wanted."""

    is_steady = True
