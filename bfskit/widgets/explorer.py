"""The one slider-and-picture mechanism that every lesson uses."""

import re
from collections.abc import Callable, Iterable, Sequence
from math import ceil
from numbers import Real
from typing import Any

import ipywidgets as ui

from bfskit.widgets.panel import Panel, row
from gridlib.errors import quote, unexpected, whole_number

TYPED_NUMBER = re.compile(r"\d{1,20}|\d{1,3}([,.'_\s]\d{3}){1,5}")


class Explorer(Panel):
    """A slider from 0 to `last`, with Play, that shows `scene_at(value)`.

    `scene_at` returns a Scene, or a list of them to draw side by side. Play pauses at `stops`.
    """

    def __init__(
        self,
        scene_at: Callable[[int], Any],
        label: str,
        last: int,
        *,
        value: int = 0,
        description: str,
        stops: Iterable[int | None] = (),
    ) -> None:
        last = whole_number(int(last) if isinstance(last, Real) else last, "slider's last value")
        super().__init__(description)
        try:
            self._scene_at = scene_at
            self.stops = sorted(stop for stop in stops if stop is not None)
            self._arrange([self._controls(label, last, value)])
            self._redraw()
        except BaseException:
            self.close()
            raise

    def _controls(self, label: str, last: int, value: int) -> ui.Widget:
        self.slider = ui.IntSlider(
            value,
            min=0,
            max=last,
            description=label,
            readout=False,  # its own takes "1,024" for 1
            style={"description_width": "auto"},
            layout={"flex": "1 1 300px", "max_width": "520px"},
        )
        self.slider.observe(self._guarded(self._redraw), "value")
        self._readout = ui.Text(continuous_update=False, layout={"width": "72px"})
        self._readout.observe(lambda _: self._showing_errors(self._go_to_typed), "value")
        # Play only keeps the beat. The browser drops the beats that the kernel has no time for.
        interval = 40 if last > 100 else 400  # ms: a film, or steps slow enough to read
        self._play = ui.Play(max=2**30, interval=interval, show_repeat=False)
        self._play.observe(self._on_beat, "value")
        back = self._button("−1", lambda: self._move(-1), "One step back")
        forward = self._button("+1", lambda: self._move(1), "One step forward")
        return row(self._play, back, forward, self.slider, self._readout)

    def _move(self, by: int) -> None:
        self.slider.value += by

    def _on_beat(self, _: object) -> None:
        if not self._play.playing:
            return
        value, last = self.slider.value, self.slider.max
        stop = min([last, *(stop for stop in self.stops if stop > value)])
        self.slider.value = 0 if value == last else min(stop, value + ceil(last / 1000))
        if self.slider.value == stop:
            self._play.playing = False

    def _go_to_typed(self) -> None:
        typed = self._readout.value.strip()
        if not TYPED_NUMBER.fullmatch(typed):
            expected = f"a whole number from 0 to {self.slider.max:,}"
            self._readout.value = str(self.slider.value)
            raise unexpected(f"{quote(typed)} as the {self.slider.description}", expected)
        self.slider.value = int(re.sub(r"\D", "", typed))
        self._readout.value = str(self.slider.value)

    def _redraw(self) -> None:
        self._readout.value = str(self.slider.value)
        scenes = self._scene_at(self.slider.value)
        self._draw(scenes if isinstance(scenes, Sequence) else [scenes])
