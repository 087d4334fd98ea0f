"""Pictures that do not move, and the still copies that stand in for widgets without a kernel."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as ui
from IPython.display import display
from matplotlib.axes import Axes

from bfskit.plots.canvas import Canvas, new_figure, to_png
from bfskit.widgets.lifetime import close_on_rerun, close_tree

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
LIVE_STYLE = f"<style>{Path(__file__).with_name('live.css').read_text('utf-8')}</style>"
STILL_NOTE = "(A still picture. For the controls, choose Run ▸ Run All Cells in JupyterLab.)"
# On a new kernel a saved widget is only an error message. The copy after it hides that.
DEAD_WIDGET_STYLE = (
    "<style>.jp-OutputArea-child:has(> .jupyter-widgets)"
    ":has(+ * .gridlib-note-alone, + * + * .gridlib-note-on-picture) { display: none; }</style>"
)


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
    figure.canvas.draw()
    _display_figure(to_png(figure.canvas), description)


def with_note(widget: ui.Widget, description: str) -> None:
    """Show any widget. Where it cannot run, as in a saved notebook, show `description`."""
    close_on_rerun(lambda: close_tree(widget))
    display_live(widget, f"{description}\n{STILL_NOTE.replace('A still picture. ', '')}")


def display_live(widget: ui.Widget, text: str, *, html: str = "") -> None:
    """Show a widget, then a still copy that is hidden while the widget is alive."""
    box = live_box(widget)
    close_on_rerun(lambda: close_tree(box, sparing=widget))
    display_widget(box)
    display_copy(text, b"", "", html)


def live_box(*children: ui.Widget) -> ui.VBox:
    style = ui.HTML(LIVE_STYLE, layout={"display": "none"})
    return ui.VBox([style, *children]).add_class("gridlib-live")


def display_widget(widget: ui.Widget) -> None:
    view = {"model_id": widget.model_id, "version_major": 2, "version_minor": 0}
    display({WIDGET_VIEW: view}, raw=True)


def display_copy(
    text: str, png: bytes, description: str, html: str = "", name: str = "", update: bool = False
) -> None:
    """The copy of a widget. One that is given a `name` can be updated."""
    picture, note = ({"display_id": f"{name}-{n}", "update": update} if name else {} for n in "12")
    if png:
        display_png(png, description, **picture)
    kind = "gridlib-note-on-picture" if png else "gridlib-note-alone"
    html = html or f'<pre style="white-space: pre-wrap">{escape(text)}</pre>'
    bundle = {"text/html": f'<div class="{kind}">{html}</div>{DEAD_WIDGET_STYLE}'}
    display({**bundle, "text/plain": text}, raw=True, **note)


def display_png(png: bytes, description: str, **options: Any) -> None:
    bundle = {"image/png": b64encode(png).decode(), "text/plain": description}
    display(bundle, raw=True, metadata={"image/png": {"alt": description}}, **options)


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
