"""What every live view shares: a picture that answers the pointer, its text, and its errors."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Any

import ipywidgets as ui

from bfskit.plots import Scene
from bfskit.plots.canvas import Canvas
from bfskit.widgets.lifetime import close_on_rerun, close_tree
from bfskit.widgets.pointer import Mouse, Spot, describe, invitation
from bfskit.widgets.still import caption, display_with_copy, live_box
from gridlib.errors import InputError

ARROWS = {"ArrowLeft": (-1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1), "ArrowRight": (1, 0)}
CLOSED = "This view was closed. Run the cell that made it again."


class Message(ui.HTML):  # type: ignore[misc]
    """Text that is never taken for HTML."""

    def __init__(self, role: str, text: str = "") -> None:
        super().__init__()
        self._role = role
        self.say(text)

    def say(self, text: str) -> None:
        self.text = text
        attributes = f'class="gridlib-text gridlib-{self._role}"'
        self.value = f"<div {attributes}>{escape(text)}</div>" if text else ""


class Panel:
    """Controls above a picture. As the last line of a cell, it displays itself."""

    _is_closed = False

    def __init__(self, description: str) -> None:
        self.description = description
        self.scenes: Sequence[Any] = ()
        self._canvas = Canvas()
        self._spot: Spot | None = None
        self._status, self._error = Message("status"), Message("error")
        self._pointed = Message("pointed")
        # A data URL shows sooner than bytes do. It has no alt text, and a tooltip breaks it.
        self._image = ui.Image(format="url")
        self._frame = ui.Box([self._image]).add_class("gridlib-frame")
        self._mouse = Mouse(self._frame, self._on_mouse)
        self.widget = live_box()
        self._style, self.widget.view = self.widget.children[0], self
        words = [self._status, self._pointed, Message("caption", description)]
        self._parts = [self._error, self._frame, *words]
        self._name = close_on_rerun(self.close)

    @property
    def text(self) -> str:
        """The line of text now shown."""
        return CLOSED if self._is_closed else self._status.text

    def still(self) -> tuple[bytes, str, str]:
        """The picture as a PNG, its description and its text."""
        return self._png, self.description, self.text

    def close(self) -> None:
        """Free the widgets and the figure."""
        if self._is_closed:
            return
        for widget in (self._mouse, self.widget, *self._parts):
            close_tree(widget)
        # IPython's output history may hold on to this object, so it must let go of all that is big.
        vars(self).clear()
        self._is_closed, self.scenes = True, ()

    def __getattr__(self, name: str) -> Any:
        if self._is_closed and not name.startswith("_"):
            raise RuntimeError(CLOSED)
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def _arrange(self, controls: Sequence[ui.Widget]) -> None:
        self.widget.children = [self._style, *controls, *self._parts]

    def _draw(self, scenes: Sequence[Any]) -> None:
        self._png = self._canvas.render(scenes)
        self.scenes = scenes
        self._status.say(caption(scenes))
        self._point_at(self._spot)

    def _point_at(self, spot: Spot | None) -> None:
        maps = {n: scene for n, scene in enumerate(self.scenes) if isinstance(scene, Scene)}
        for n, scene in maps.items():
            if scene.window and scene.distances is None:  # the whole map speaks for its close-up
                maps[n] = next(other for other in maps.values() if other.grid is scene.grid)
        is_shown = spot and spot.panel in maps and self.scenes[spot.panel].shows(spot.cell)
        self._spot = spot = spot if is_shown else None
        words, route = describe(maps[spot.panel], spot.cell) if spot else ("", ())
        png = self._png
        self._image.value = b"data:image/png;base64," + b64encode(png)
        self._pointed.say(words or invitation(list(maps.values())))

    def _on_mouse(self, action: str, x: float, y: float) -> None:
        if not self._is_closed and self.scenes:
            spot = None
            self._attempt(self._on_pointer, action, spot, clears=action == "press")

    def _on_pointer(self, action: str, spot: Spot | None) -> None:
        if spot != self._spot:
            self._point_at(spot)

    def _take_keys(self, keys: Mapping[str, Callable[[], None]], how_to: str) -> None:
        """Give the picture an unseen text field, in which JupyterLab's one-key shortcuts are off.

        live.js turns a key there into a click on the unseen button whose tooltip it is.
        """
        field = ui.HTML(f'<input aria-label="{escape(how_to)}" autocomplete="off">')
        buttons = [self._button("", action, key) for key, action in keys.items()]
        self._frame.children = [self._image, ui.Box([field, *buttons]).add_class("gridlib-keys")]
        self._parts.append(Message("caption", how_to))

    def _attempt(self, action: Callable[..., None], *arguments: Any, clears: bool = True) -> None:
        """Call `action` and show its error, which Jupyter would hide. First clear the last one."""
        self._error.say("" if clears else self._error.text)
        try:
            action(*arguments)
        except Exception as error:
            kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
            self._error.say(f"⚠ {kind}{error}")

    def _button(self, label: str, action: Callable[[], None], tooltip: str = "") -> ui.Button:
        return button(label, lambda: self._attempt(action), tooltip)

    def _ipython_display_(self) -> None:
        if self._is_closed:
            print(CLOSED)
            return
        png, description, text = self.still()
        text = "\n".join(filter(None, [text, description]))
        display_with_copy(self.widget, text, png=png, description=description)


def button(label: str, on_click: Callable[[], None], tooltip: str = "") -> ui.Button:
    made = ui.Button(description=label, tooltip=tooltip or label, layout={"width": "auto"})
    made.on_click(lambda _: on_click())
    return made


def row(*controls: ui.Widget) -> ui.HBox:
    return ui.HBox(controls, layout={"flex_flow": "row wrap", "align_items": "center"})


def text_field(label: str, width: str, placeholder: str = "") -> ui.Text:
    """A line whose text is sent whole. Sent key by key, it could be overtaken by Enter."""
    looks = {"style": {"description_width": "auto"}, "layout": {"width": width}}
    return ui.Text(description=label, placeholder=placeholder, continuous_update=False, **looks)


def dropdown(label: str, on_choice: Callable[[Any], None]) -> ui.Dropdown:
    menu = ui.Dropdown(description=label, style={"description_width": "auto"})
    menu.observe(lambda change: on_choice(change.new) if change.new else None, "value")
    return menu


def offer(menu: ui.Dropdown, options: Iterable[str], chosen: str | None) -> None:
    """Fill a menu. `chosen` is shown as its choice if it is among the options."""
    if tuple(options) != menu.options:
        menu.value = None  # or the first option would be chosen
        menu.options = tuple(options)
    menu.value = chosen if chosen in menu.options else None
