"""The fields, buttons, menus and lines of text that views are made of."""

from collections.abc import Callable, Iterable
from html import escape

import ipywidgets as ui
import traitlets

from bfskit.widgets import browser
from bfskit.widgets.buffers import Json
from bfskit.widgets.scripted import Scripted, ScriptRunner


class Message(ui.HTML):  # type: ignore[misc]
    """Text that is never taken for HTML. `role` names its style in browser/companion.css."""

    def __init__(self, role: str, text: str = "") -> None:
        super().__init__()
        self._role = role
        self.say(text)

    def say(self, text: str) -> None:
        self.text = text
        self.layout.display = None if text else "none"
        # The last class keeps JupyterLab from typesetting what lies between two dollar signs.
        classes = f"gridlib-message gridlib-{self._role} tex2jax_ignore"
        self.value = f'<div class="{classes}">{escape(text)}</div>' if text else ""


class FieldScript(ScriptRunner):
    _esm = browser.source("field.js")


class Field(Scripted):
    """A field for text, whose `value` follows every edit.

    ipywidgets' own fields keep Ctrl+S from the notebook, and let Enter overtake the text.
    """

    value = traitlets.Unicode().tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)
    spoken_label = traitlets.Unicode().tag(sync=True)  # for a screen reader, if there is no label
    placeholder = traitlets.Unicode().tag(sync=True)
    rows = traitlets.Int(1).tag(sync=True)
    disabled = traitlets.Bool().tag(sync=True)

    def __init__(
        self, width: str, on_enter: Callable[[], None] | None = None, **traits: str | int
    ) -> None:
        super().__init__(FieldScript, layout={"width": width}, **traits)
        self._on_enter = on_enter
        self.on_msg(self._on_message)

    def _on_message(self, _: object, message: Json, __: object) -> None:
        if message["type"] == "edit":
            self.value = message["text"]
        elif self._on_enter:
            self._on_enter()


class Menu(ui.Dropdown):  # type: ignore[misc]
    """Calls `on_choice(name)` for the reader's choices, but not for those made by `offer`."""

    def __init__(self, label: str, on_choice: Callable[[str], None]) -> None:
        super().__init__(description=label, style={"description_width": "auto"})
        self._on_choice = on_choice
        self._is_filling = False
        self.observe(self._on_change, "value")

    def offer(self, names: Iterable[str], chosen: str | None = None) -> None:
        """Fill the menu. `chosen` is shown as its choice if it is among the names."""
        self._is_filling = True
        try:
            self.options = tuple(names)
            self.value = chosen if chosen in self.options else None
        finally:
            self._is_filling = False

    def _on_change(self, _: object) -> None:
        if self.value is not None and not self._is_filling:
            self._on_choice(self.value)


def button(label: str, on_click: Callable[[], None]) -> ui.Button:
    made = ui.Button(description=label, layout={"width": "auto"})
    made.on_click(lambda _: on_click())
    return made


def row(*controls: ui.Widget) -> ui.HBox:
    return ui.HBox(controls, layout={"flex_flow": "row wrap", "align_items": "center"})
