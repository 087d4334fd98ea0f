"""The mouse and the keyboard on a picture, through ipyevents."""

from collections.abc import Callable
from html import escape
from typing import Any
from uuid import uuid4

import ipywidgets as ui
from ipyevents import Event

ARROWS = {"ArrowLeft": (-1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1), "ArrowRight": (1, 0)}
ACTIONS = {"mouseenter": "move", "mousedown": "press", "mouseup": "release", "mouseleave": "leave"}


class Mouse:
    """Reports "move", "press", "release" and "leave", with x and y as fractions of `frame`."""

    def __init__(self, frame: ui.Widget, report: Callable[[str, float, float], None]) -> None:
        self._report = report
        self._size: tuple[float, float] | None = None  # of the frame, while the mouse is in it
        # Moves come as the value `xy`, not as events. The browser sends a value only when the
        # kernel has dealt with the last one, so a fast sweep leaves no backlog.
        self.events = Event(source=frame, xy_coordinate_system="relative")
        self.events.watched_events = ["mouseenter", "mouseleave"]
        self.events.on_dom_event(self._on_event)
        self.events.observe(self._on_move, "xy")

    def take_presses(self) -> None:
        self.events.prevent_default_action = True  # or a drag would select text
        self.events.watched_events = list(ACTIONS)

    def _on_event(self, event: dict[str, Any]) -> None:
        width, height = event["boundingRectWidth"] or 1, event["boundingRectHeight"] or 1
        action = ACTIONS[event["type"]]
        self._size = None if action == "leave" else (width, height)
        if event["button"] == 0:
            self._report(action, event["relativeX"] / width, event["relativeY"] / height)

    def _on_move(self, _: object) -> None:
        if self._size and self.events.xy:
            (x, y), (width, height) = self.events.xy, self._size
            self._report("move", x / width, y / height)


class Keyboard:
    """An unseen text field that reports plain keys, and a cover that focuses it when clicked.

    In a text field JupyterLab's one-key shortcuts are off, while Tab, Shift+Enter and Ctrl+S work.
    It is plain HTML, because the text fields of ipywidgets keep all keys from JupyterLab.
    """

    def __init__(self, purpose: str, report: Callable[[str], None]) -> None:
        self._report = report
        name = f"gridlib-{uuid4().hex}"
        field = f'<input id="{name}" aria-label="{escape(purpose)}" autocomplete="off">'
        self.field = ui.HTML(field, _view_count=0).add_class("gridlib-keys")
        self.cover = ui.HTML(f'<label for="{name}"></label>').add_class("gridlib-cover")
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
