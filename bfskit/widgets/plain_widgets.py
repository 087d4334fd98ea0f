"""Still copies for widgets that are ipywidgets' own, such as a slider that a learner makes."""

from base64 import b64decode
from typing import NamedTuple, TypeAlias

import ipywidgets as ui
from IPython.core.getipython import get_ipython
from IPython.display import display
from IPython.utils.capture import capture_output
from ipywidgets.widgets.interaction import show_inline_matplotlib_plots

from bfskit.widgets.lifetime import running_request
from bfskit.widgets.live_box import LiveBox
from bfskit.widgets.still import display_live, display_with_copy, with_slider
from bfskit.widgets.values import written
from bfskit.widgets.wording import error_line

NO_DESCRIPTION = "A widget that needs a running kernel."
PlainSlider: TypeAlias = ui.IntSlider | ui.FloatSlider


class Drawn(NamedTuple):
    """What a function showed: its first picture, if it had one, and its words."""

    png: bytes = b""
    words: str = ""


def with_note(widget: ui.Widget, description: str) -> None:
    """Show any widget. Where it cannot run, as in a saved notebook, show `description`.

    For an `ipywidgets.interactive`, also show what its function draws and prints at first.
    """
    widget.gridlib_description = description  # for the export
    png, words = _first_drawn(widget)
    display_live(widget, words + description, png=png, description=description)


def give_copies_to_plain_widgets() -> None:
    """From now on, a control or box that a cell shows by itself also gets a still copy.

    Without one, a saved notebook that is opened on a new kernel says "model not found".
    """
    shell = get_ipython()
    if shell is not None and shell.display_formatter is not None:
        shell.display_formatter.ipython_display_formatter.for_type(ui.CoreWidget, _display_plain)


def is_automatic(widget: ui.Widget) -> bool:
    """Whether it is an `interactive` whose function runs without a button being pressed."""
    return isinstance(widget, ui.interactive) and not widget.manual


def only_slider(widget: ui.interactive) -> PlainSlider | None:
    sliders = [child for child in widget.children if isinstance(child, PlainSlider)]
    return sliders[0] if len(sliders) == 1 else None


def drawn_by(widget: ui.interactive, changes: dict[str, object]) -> Drawn:
    """What its function shows for its present values, with these changes."""
    with capture_output() as captured:
        try:
            result = widget.f(**(widget.kwargs | changes))
            show_inline_matplotlib_plots()
            if widget.auto_display and result is not None:
                display(result)
        except Exception as error:  # noqa: BLE001 - the reader's own function may raise anything
            print(error_line(error))
    png = b""
    words = captured.stdout
    for output in captured.outputs:
        if "image/png" not in output.data:
            words += output.data.get("text/plain", "") + "\n"
        elif not png:
            image = output.data["image/png"]
            png = b64decode(image) if isinstance(image, str) else image
    return Drawn(png, words)


def _display_plain(widget: ui.Widget) -> None:
    if running_request() is None or not isinstance(widget, ui.DOMWidget):
        raise NotImplementedError  # which has IPython show it in the usual way
    png, words = _first_drawn(widget)
    box = widget if isinstance(widget, LiveBox) else LiveBox(widget)
    description = "What the slider's function drew at first."
    text = words if png or words else NO_DESCRIPTION
    display_with_copy(box, text, png=png, description=description)


def _first_drawn(widget: ui.Widget) -> Drawn:
    """What an `interactive` drew when it was made went to the browser alone, so draw it again."""
    if not is_automatic(widget):
        return Drawn()
    png, words = drawn_by(widget, {})
    slider = only_slider(widget)
    if slider is not None:
        share = (slider.value - slider.min) / ((slider.max - slider.min) or 1)
        png = with_slider(png, slider.description, written(slider.value), share)
    return Drawn(png, words)
