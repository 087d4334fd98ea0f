"""Pictures that do not move, and the still copies that stand in for widgets without a kernel."""

from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as ui
from IPython.display import display
from IPython.utils.capture import capture_output
from ipywidgets.widgets.interaction import show_inline_matplotlib_plots
from matplotlib.axes import Axes

from bfskit.plots.canvas import Canvas, new_figure, pixels_of, to_png
from bfskit.widgets.lifetime import close_on_rerun, close_tree

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
LIVE_CSS = Path(__file__).with_name("live.css").read_text("utf-8")
LIVE_JS = Path(__file__).with_name("live.js").read_text("utf-8")
# A widget's HTML runs no <script>, but it does run handlers.
LIVE_STYLE = f'<style onload="{escape(LIVE_JS)}">{LIVE_CSS}</style>'
FOR_THE_CONTROLS = "For the controls, choose Run ▸ Run All Cells in JupyterLab."
# On a new kernel a saved widget is only an error message. Its copy hides that.
HIDE_DEAD = ".jp-OutputArea:has(.gridlib-still) > * > .jupyter-widgets { display: none; }"
STILL = "gridlib"  # the key in an output's metadata that marks it as part of a copy
STILL_MARK = {STILL: {"still": True}}


def show(*scenes: Any, description: str) -> None:
    """Draw one scene, or a few side by side, with their text below."""
    _display_figure(Canvas().render(scenes), description)
    if text := caption(scenes):
        print(text)


@contextmanager
def chart(description: str) -> Iterator[Axes]:
    """Give a matplotlib Axes to draw on, and show it when the `with` block ends."""
    figure = new_figure(720, 320)
    figure.set_layout_engine("constrained")
    ax = figure.add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    yield ax
    if ax.get_legend_handles_labels()[0]:
        ax.legend(frameon=False)
    _display_figure(to_png(pixels_of(figure)), description)


def with_note(widget: ui.Widget, description: str) -> None:
    """Show any widget. Where it cannot run, as in a saved notebook, show `description`.

    For an `ipywidgets.interactive`, also show what its function draws and prints at first.
    """
    png, printed = b"", ""
    if isinstance(widget, ui.interactive) and not widget.manual:
        widget.caption = description  # for the export
        png, printed = drawn_by(widget)  # what it drew when it was made went to the browser alone
    display_live(widget, printed + description, png=png, description=description)


def drawn_by(widget: ui.interactive, **changes: Any) -> tuple[bytes, str]:
    """The first picture, and the words, that its function gives for its values with `changes`."""
    with capture_output() as shown:
        try:
            result = widget.f(**widget.kwargs | changes)
            show_inline_matplotlib_plots()
            display(*[result] * (widget.auto_display and result is not None))
        except Exception as error:
            print(f"⚠ {type(error).__name__}: {error}")
    bundles = [output.data for output in shown.outputs]
    pictures = [b64decode(data["image/png"]) for data in bundles if "image/png" in data]
    words = [f"{data.get('text/plain', '')}\n" for data in bundles if "image/png" not in data]
    return b"".join(pictures[:1]), "".join([shown.stdout, *words])


def display_live(widget: ui.Widget, text: str, **copy: Any) -> None:
    """Show any widget, as `display_with_copy` shows a `live_box`."""
    box = live_box(widget)
    close_on_rerun(lambda: close_tree(box, sparing=widget))
    display_with_copy(box, text, **copy)


def live_box(*children: ui.Widget) -> ui.VBox:
    style = ui.HTML(LIVE_STYLE, layout={"display": "none"})
    return ui.VBox([style, *children]).add_class("gridlib-live")


def display_with_copy(
    box: ui.VBox, text: str, *, html: str = "", png: bytes = b"", description: str = ""
) -> None:
    """Show a `live_box` and its copy, which is what a saved notebook keeps and never changes."""
    view = {"model_id": box.model_id, "version_major": 2, "version_minor": 0}
    display({WIDGET_VIEW: view}, raw=True)
    if png:
        # A picture has no class, so live.css knows it by its last bytes, which viewers ignore.
        display_png(png + b" " * (-len(png) % 3) + b"a still copy", description, STILL_MARK)
    if not html:
        note = "A still picture." if png else "A still copy."
        words = f'{escape(text)}\n({note}<span class="live"> {FOR_THE_CONTROLS}</span>)'
        html = f'<pre style="white-space: pre-wrap">{words}</pre>'
        text = f"{text}\n({note} {FOR_THE_CONTROLS})"
    html = f'<div class="gridlib-still">{html}</div><style>{HIDE_DEAD}</style>'
    display({"text/html": html, "text/plain": text}, raw=True, metadata=STILL_MARK)


def display_png(png: bytes, description: str, metadata: Mapping[str, Any] | None = None) -> None:
    bundle = {"image/png": b64encode(png).decode(), "text/plain": description}
    display(bundle, raw=True, metadata={"image/png": {"alt": description}, **(metadata or {})})


def caption(scenes: Sequence[Any]) -> str:
    worded = [scene for scene in scenes if scene.text]
    return "\n".join(
        f"{scene.title}: {scene.text}" if scene.title and len(worded) > 1 else scene.text
        for scene in worded
    )


def _display_figure(png: bytes, description: str) -> None:
    display_png(png, description)
    # JupyterLab drops a picture's alt text, so the description is shown as a caption too.
    html = f"<small><em>{escape(description)}</em></small>"
    display({"text/html": html, "text/plain": description}, raw=True)
