"""Widgets that are drawn by a script of ours, and that the kernel keeps up to date."""

import ipywidgets as ui
import traitlets
from anywidget import AnyWidget


class ScriptRunner(AnyWidget):
    """Runs a subclass's `_esm` in the browser, on the traits and messages of its owner."""

    owner = traitlets.Unicode().tag(sync=True)


class Scripted(ui.Box):  # type: ignore[misc]
    """A plain widget, which holds the state, around the script that shows it.

    The state is not the script's own because anywidget drops every message for a widget whose
    script took over two seconds to load, as it can while a slow computer opens a long notebook.
    """

    def __init__(self, script: type[ScriptRunner], **traits: object) -> None:
        super().__init__(**traits)
        self.children = [script(owner=f"anywidget:{self.model_id}")]
