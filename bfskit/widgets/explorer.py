"""The one slider-and-picture mechanism that every lesson uses."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from math import ceil, isfinite
from numbers import Real
from typing import Any

import ipywidgets as ui

from bfskit.widgets.panel import Panel, row, text_field
from gridlib.errors import quote, unexpected, whole_number

GROUPED = re.compile(r"-?\d{1,3}([,.'_\s]\d{3}){1,5}")  # as in 1,024 or 1.024
PLAIN = re.compile(r"-?(\d{0,15}\.)?\d{1,15}")


class Explorer(Panel):
    """A slider, with Play, that shows `scene_at(value)`.

    The values are 0 to `last`, or those of `last` if it is a range or another sequence. `scene_at`
    returns a Scene, or a list of them to draw side by side. Play pauses at `stops`.
    """

    def __init__(
        self,
        scene_at: Callable[[Any], Any],
        label: str,
        last: int | Collection[Any],
        *,
        value: Any = None,
        description: str,
        stops: Iterable[Any] = (),
    ) -> None:
        self.values = _values(last)
        super().__init__(description)
        self._scene_at, self._label = scene_at, label
        self.stops = sorted((stop for stop in stops if stop is not None), key=self.position_of)
        self._arrange([self._controls(label, 0 if value is None else self.position_of(value))])
        self._redraw()

    @property
    def value(self) -> Any:
        """The value that is shown. `slider.value` is its position in `values`."""
        return self.values[self.slider.value]

    @value.setter
    def value(self, value: Any) -> None:
        self.slider.value = self.position_of(value)

    def position_of(self, value: Any) -> int:
        """Where `value` is in `values`. A number that is not there stands for the nearest one."""
        values = self.values
        if isinstance(values, range) and _is_number(value):  # it may be too long to go through
            return min(max(round(float(value - values.start) / values.step), 0), len(values) - 1)
        if _is_number(value) and all(map(_is_number, values)):
            value = min(values, key=lambda other: abs(other - value))
        if isinstance(values, range) or value not in values:
            ends = f"from {written(values[0])} to {written(values[-1])}"
            raise unexpected(f"{quote(value)} as the {self._label}", f"one of its values, {ends}")
        return values.index(value)

    def _controls(self, label: str, opening: int) -> ui.Widget:
        last = len(self.values) - 1
        # The slider's own readout takes "1,024" for 1.
        self.slider = ui.IntSlider(opening, min=0, max=last, description=label, readout=False)
        self.slider.observe(lambda _: self._attempt(self._redraw), "value")
        longest = max(len(written(value)) for value in [*self.values[:99], self.values[-1]])
        self._readout = text_field("", f"{max(longest, 5) + 4}ch").add_class("gridlib-readout")
        self._readout.observe(lambda _: self._attempt(self._go_to_typed, clears=False), "value")
        # Play only keeps the beat. The browser drops the beats that the kernel has no time for.
        interval = 40 if last > 100 else 400  # ms: a film, or steps slow enough to read
        self._play = ui.Play(max=2**30, interval=interval, show_repeat=False)
        self._play.observe(self._on_beat, "value")
        step = self.values.step if isinstance(self.values, range) else 0
        less, more = (f"−{step:,}", f"+{step:,}") if step > 0 else ("Back", "Next")
        back = self._button(less, lambda: self._move(-1), "One step back")
        forward = self._button(more, lambda: self._move(1), "One step forward")
        return row(self._play, back, forward, self.slider, self._readout)

    def _move(self, by: int) -> None:
        self.slider.value += by

    def _on_beat(self, _: object) -> None:
        if not self._play.playing:
            return
        now, last = self.slider.value, self.slider.max
        stop = min([last, *(stop for stop in map(self.position_of, self.stops) if stop > now)])
        self.slider.value = 0 if now == last else min(stop, now + ceil(last / 1000))
        if self.slider.value == stop:
            self._play.playing = False

    def _go_to_typed(self) -> None:
        if self._readout.value != written(self.value):
            self._play.playing = False
            try:
                self.value = self._read(self._readout.value.strip().replace("−", "-"))
            finally:
                self._readout.value = written(self.value)

    def _read(self, typed: str) -> Any:
        is_range = isinstance(self.values, range)
        if GROUPED.fullmatch(typed) and (is_range or "." not in typed):
            typed = re.sub(r"[^-\d]", "", typed)
        names = {} if is_range else {written(value).lower(): value for value in self.values}
        return names.get(typed.lower(), float(typed) if PLAIN.fullmatch(typed) else typed)

    def _redraw(self) -> None:
        self._readout.value = written(self.value)
        scenes = self._scene_at(self.value)
        self._draw(scenes if isinstance(scenes, Sequence) else [scenes])


def written(value: Any) -> str:
    """A slider's value as its readout shows it, without a float's rounding noise."""
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def _values(last: Any) -> Sequence[Any]:
    if isinstance(last, str) or not isinstance(last, Iterable):
        whole: Any = int(last) if _is_number(last) else last
        return range(whole_number(whole, "slider's last value") + 1)
    if not (values := last if isinstance(last, range) else tuple(last)):
        raise unexpected(f"{quote(last)} as the slider's values", "at least one value")
    return values


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and isfinite(value)
