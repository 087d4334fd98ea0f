"""What every live view shares: a picture, a line of text, and a place for errors."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets as ui
from IPython.display import display

from gridlib.errors import InputError
from gridlib.plots import Scene
from gridlib.plots.canvas import Canvas
from gridlib.widgets.lifetime import close_on_rerun, close_tree
from gridlib.widgets.still import caption, display_png

# A widget is blank on GitHub and on a new kernel, so a still copy follows it as separate output.
# These rules hide the copy. They live inside the widget, and so apply only while it is alive.
STYLE = """<style>
.jp-OutputArea-child:has(.gridlib-live) + .jp-OutputArea-child,
.jp-OutputArea-child:has(.gridlib-live) + * + .jp-OutputArea-child { display: none; }
.gridlib-text { white-space: pre-wrap; line-height: 1.5; font-size: 14px; overflow-wrap: anywhere; }
.gridlib-caption { font-size: 12px; font-style: italic; color: var(--jp-ui-font-color2); }
.gridlib-error { color: var(--jp-error-color1, #c00); }
.gridlib-map textarea { font-family: monospace; }
.gridlib-live button:focus-visible { outline: 3px solid #ffa630; outline-offset: -3px; }
</style>"""


class Message(ui.HTML):  # type: ignore[misc]
    """Text that is never taken for HTML."""

    text = ""

    def __init__(self, role: str) -> None:
        super().__init__()
        self._role = role

    def say(self, text: str) -> None:
        self.text = text
        attributes = f'class="gridlib-text gridlib-{self._role}"'
        self.value = f"<div {attributes}>{escape(text)}</div>" if text else ""


class Panel:
    """Controls above a picture. As the last line of a cell, it displays itself."""

    def __init__(self, description: str) -> None:
        self.description = description
        self.scenes: Sequence[Scene] = ()
        self._canvas = Canvas()
        self._status, self._error = Message("status"), Message("error")
        layout = {"align_self": "flex-start", "max_width": "99%"}  # a stretched image blurs
        self._image = ui.Image(layout=layout)  # it has no alt text, and a tooltip breaks it
        caption_line = Message("caption")
        caption_line.say(description)
        self.widget = ui.VBox()
        self.widget.add_class("gridlib-live")
        self._parts = [ui.HTML(STYLE), self._error, self._image, self._status, caption_line]
        close_on_rerun(self.close)

    @property
    def text(self) -> str:
        """The line of text now shown."""
        return self._status.text

    def close(self) -> None:
        """Free the widgets and the figure."""
        if not self._parts:
            return
        for widget in (self.widget, *self._parts):
            close_tree(widget)
        # IPython's output history may hold on to this object, so it must let go of all that is big.
        vars(self).clear()
        self._parts = []

    def _arrange(self, controls: Sequence[ui.Widget]) -> None:
        self.widget.children = [*controls, *self._parts]

    def _draw(self, scenes: Sequence[Scene]) -> None:
        self._image.value = self._canvas.render(scenes)
        self._status.say(caption(scenes))
        self.scenes = scenes

    def _guarded(self, action: Callable[[], None]) -> Callable[[Any], None]:
        """`action` as a callback that shows its errors, which Jupyter would hide in a log."""

        def callback(_: Any) -> None:
            self._error.say("")
            try:
                action()
            except Exception as error:
                kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
                self._error.say(f"⚠ {kind}{error}")

        return callback

    def _button(self, label: str, action: Callable[[], None], tooltip: str = "") -> ui.Button:
        button = ui.Button(description=label, tooltip=tooltip or label, layout={"width": "auto"})
        button.on_click(self._guarded(action))
        return button

    def _still(self) -> tuple[bytes, str, str]:
        return bytes(self._image.value), self.description, self.text

    def _ipython_display_(self) -> None:
        if not self._parts:
            print("This view was closed. Run the cell that made it again.")
            return
        view = {"model_id": self.widget.model_id, "version_major": 2, "version_minor": 0}
        display({"application/vnd.jupyter.widget-view+json": view}, raw=True)
        png, description, text = self._still()
        display_png(png, description)
        note = "(A still picture. Run this cell in JupyterLab for the controls.)"
        display({"text/plain": f"{text}\n{description}\n{note}"}, raw=True)


def row(*controls: ui.Widget) -> ui.HBox:
    return ui.HBox(controls, layout={"flex_flow": "row wrap", "align_items": "center"})


def dropdown(label: str, options: Sequence[str]) -> ui.Dropdown:
    """A menu with nothing chosen at first."""
    style = {"description_width": "auto"}
    return ui.Dropdown(description=label, options=options, value=None, style=style)
