"""What every live view shares: a box of widgets, a still copy, a line for errors, and an end."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import ipywidgets as ui

from bfskit.plots.canvas import AnyScene
from bfskit.widgets.controls import Message, button
from bfskit.widgets.lifetime import close_on_rerun, close_tree
from bfskit.widgets.live_box import LiveBox
from bfskit.widgets.still import Still, display_with_copy
from bfskit.widgets.wording import error_line, lines

CLOSED = "This view was closed. Run the cell that made it again."


class View:
    """As the last line of a cell, a view displays itself."""

    _is_closed = False
    _text = ""
    scenes: Sequence[AnyScene] = ()

    def __init__(self) -> None:
        self._error = Message("error")
        self.widget = LiveBox(self._error, view=self)
        self._name = close_on_rerun(self.close)

    @property
    def text(self) -> str:
        """The line of text now shown."""
        return CLOSED if self._is_closed else self._text

    @property
    def error(self) -> str:
        """The error now shown, if there is one."""
        return "" if self._is_closed else self._error.text

    def still(self) -> Still:
        """What a saved notebook shows in the view's place."""
        raise NotImplementedError

    def close(self) -> None:
        """Free the widgets and the figure."""
        if self._is_closed:
            return
        close_tree(self.widget)
        # IPython's output history may hold on to this object, so it must let go of all that it has.
        self.__dict__.clear()
        self._is_closed = True

    if not TYPE_CHECKING:  # or mypy would take any misspelled attribute for a real one

        def __getattr__(self, name: str) -> object:
            if self._is_closed and not name.startswith("_"):
                raise RuntimeError(CLOSED)
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        """Clear the last error, and show any new one."""
        self._error.say("")
        try:
            yield
        except Exception as error:  # noqa: BLE001 - Jupyter would hide any error in a callback
            self._error.say(error_line(error))

    def _button(self, label: str, action: Callable[[], None]) -> ui.Button:
        def on_click() -> None:
            with self._showing_errors():
                action()

        return button(label, on_click)

    def _ipython_display_(self) -> None:
        if self._is_closed:
            print(CLOSED)
        else:
            self._display()

    def _display(self) -> None:
        png, description, text = self.still()
        display_with_copy(self.widget, lines(text, description), png=png, description=description)
