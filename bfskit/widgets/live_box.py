"""The box around every live view."""

import ipywidgets as ui
from anywidget import AnyWidget

from bfskit.widgets import browser


class Companion(AnyWidget):
    """Hides the view's still copy, keeps its keys, and says when its kernel has gone."""

    _esm = browser.source("companion.js")
    _css = browser.source("companion.css")


class LiveBox(ui.VBox):  # type: ignore[misc]
    """Widgets, one below another. `view` is what they belong to, by which the export finds it."""

    def __init__(self, *parts: ui.Widget, view: object = None) -> None:
        self._companion = Companion()
        super().__init__([self._companion, *parts])
        self.add_class("gridlib-live")
        self.view = view

    def arrange(self, *parts: ui.Widget) -> None:
        self.children = [self._companion, *parts]
