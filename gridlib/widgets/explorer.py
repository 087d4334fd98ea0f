"""The one slider-and-picture mechanism that every lesson uses."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import ipywidgets as ui

from gridlib.plots import Scene
from gridlib.widgets.panel import Panel, row

PLAY_SECONDS = 25  # about how long Play takes over a long range


class Explorer(Panel):
    """A slider from 0 to `last`, with Play, that shows `scene_at(value)`.

    `scene_at` returns a Scene, or a list of them to draw side by side.
    """

    def __init__(
        self,
        scene_at: Callable[[int], Scene | Sequence[Scene]],
        label: str,
        last: int,
        *,
        value: int = 0,
        description: str,
    ) -> None:
        super().__init__(description)
        self._scene_at = scene_at
        self._scales: list[int] = []
        self.slider = ui.IntSlider(
            value,
            min=0,
            max=last,
            description=label,
            style={"description_width": "auto"},
            layout={"flex": "1 1 300px", "max_width": "560px"},
        )
        interval = min(500, max(100, PLAY_SECONDS * 1000 // max(last, 1)))
        step = max(1, last // 1000 * 3)
        play = ui.Play(self.slider.value, min=0, max=last, step=step, interval=interval)
        self._link = ui.jslink((play, "value"), (self.slider, "value"))
        back = self._button("−1", lambda: self._move(-1), "One step back")
        forward = self._button("+1", lambda: self._move(1), "One step forward")
        self._arrange([row(play, back, forward, self.slider)])
        self.slider.observe(self._guarded(self._redraw), "value")
        try:
            self._redraw()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if self._parts:
            self._link.close()
        super().close()

    def _move(self, by: int) -> None:
        self.slider.value += by

    def _redraw(self) -> None:
        scenes = self._scenes(self.slider.value)
        if any(scene.scale is None and scene.distances is not None for scene in scenes):
            if not self._scales:  # one scale for the whole range, so that colors keep their meaning
                samples = zip(scenes, self._scenes(0), self._scenes(self.slider.max))
                self._scales = [max(map(Scene.top_of_scale, sample)) for sample in samples]
            scenes = [replace(s, scale=s.scale or top) for s, top in zip(scenes, self._scales)]
        self._draw(scenes)

    def _scenes(self, value: int) -> Sequence[Scene]:
        scenes = self._scene_at(value)
        return [scenes] if isinstance(scenes, Scene) else scenes
