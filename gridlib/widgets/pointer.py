"""The mouse and the keyboard on a picture, through ipyevents."""

from collections.abc import Callable
from typing import Any

import ipywidgets as ui
from ipyevents import Event

Pixel = tuple[int, int]


class Mouse:
    """Reports "move", "press", "release" and "leave", each with a pixel of the picture."""

    def __init__(self, image: ui.Image, report: Callable[[str, Pixel], None]) -> None:
        self._report = report
        self._is_inside = False
        # Moves come as the value `xy`, not as events. The browser sends a value only when the
        # kernel has dealt with the last one, so a fast sweep leaves no backlog.
        self.events = Event(source=image, xy_coordinate_system="data")
        self.events.watched_events = ["mouseenter", "mouseleave"]
        self.events.on_dom_event(self._on_event)
        self.events.observe(self._on_move, "xy")

    def take_presses(self) -> None:
        self.events.prevent_default_action = True  # or the browser would drag the picture away
        self.events.watched_events = [*self.events.watched_events, "mousedown", "mouseup"]

    def _on_event(self, event: dict[str, Any]) -> None:
        self._is_inside = event["type"] != "mouseleave"
        kinds = {"mousedown": "press", "mouseup": "release", "mouseleave": "leave"}
        if event.get("button", 0) == 0:
            self._report(kinds.get(event["type"], "move"), (event["dataX"], event["dataY"]))

    def _on_move(self, _: object) -> None:
        if self._is_inside and self.events.xy:
            self._report("move", tuple(self.events.xy))


class Keyboard:
    """An unseen text field that reports the plain keys pressed in it.

    In a text field JupyterLab's one-key shortcuts are off, and Tab, Shift+Enter and Ctrl+S work.
    """

    def __init__(self, purpose: str, report: Callable[[str], None]) -> None:
        self._report = report
        self.field = ui.Text(placeholder=purpose, continuous_update=False, _view_count=0)
        self.field.add_class("gridlib-keys")
        self.events = Event(source=self.field)
        self.events.on_dom_event(self._on_event)
        self.field.observe(self._listen, "_view_count")

    def _listen(self, _: object) -> None:
        # ipyevents hears keys by swallowing all of them, on the whole page, while the mouse is over
        # the source. Passed off as a mouse event for a moment, "keydown" gets a plain listener.
        mouse_events = self.events.supported_mouse_events
        self.events.watched_events = []
        self.events._supported_mouse_events = [*mouse_events, "keydown"]
        self.events.watched_events = ["keydown"]
        self.events._supported_mouse_events = mouse_events

    def _on_event(self, event: dict[str, Any]) -> None:
        if "key" in event and not any(event.get(f"{key}Key") for key in ("ctrl", "alt", "meta")):
            self._report(event["key"])


ARROWS = {"ArrowLeft": (-1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1), "ArrowRight": (1, 0)}
