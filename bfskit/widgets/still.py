"""Pictures that do not move, and the still copies that stand in for widgets without a kernel."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from html import escape
from io import BytesIO
from typing import NamedTuple

import ipywidgets as ui
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from PIL import Image

from bfskit.plots.canvas import AnyScene, Canvas, new_figure, pixels_of, to_png
from bfskit.widgets.buffers import Json
from bfskit.widgets.frame import caption
from bfskit.widgets.lifetime import close_on_rerun, close_tree
from bfskit.widgets.live_box import LiveBox

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
FOR_THE_CONTROLS = "For the controls, choose Run ▸ Run All Cells in JupyterLab."
# On a new kernel a saved widget is only an error message. Its copy hides that.
HIDE_DEAD = ".jp-OutputArea:has(.gridlib-still) > * > .jupyter-widgets { display: none; }"
STILL = "gridlib"  # the key in an output's metadata that marks it as part of a copy
STILL_MARK = {STILL: {"still": True}}
SLIDER_HEIGHT = 30  # pixels


class Still(NamedTuple):
    png: bytes  # empty if there is no picture
    description: str
    text: str


class Output(NamedTuple):
    """One output of a cell, as a notebook stores it."""

    data: Json
    metadata: Json


def show(*scenes: AnyScene, description: str) -> None:
    """Draw one scene, or a few side by side, with their text below."""
    _display_figure(Canvas().render(scenes), description)
    text = caption(scenes)
    if text:
        print(text)


@contextmanager
def chart(description: str) -> Iterator[Axes]:
    """Give a matplotlib Axes to draw on, and show it when the `with` block ends."""
    figure = new_figure(720, 320)
    figure.set_layout_engine("constrained")
    ax = figure.add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    yield ax
    labelled, _ = ax.get_legend_handles_labels()
    if labelled:
        ax.legend(frameon=False)
    _display_figure(to_png(pixels_of(figure)), description)


def display_png(png: bytes, description: str) -> None:
    data, metadata = _picture(png, description, {})
    display(data, raw=True, metadata=metadata)


def display_live(
    widget: ui.Widget, text: str, *, html: str = "", png: bytes = b"", description: str = ""
) -> None:
    """Show any widget with a still copy. The widget outlives the cell's next run."""
    box = LiveBox(widget)
    close_on_rerun(lambda: close_tree(box, sparing=widget))
    display_with_copy(box, text, html=html, png=png, description=description)


def display_with_copy(
    box: LiveBox, text: str, *, html: str = "", png: bytes = b"", description: str = ""
) -> None:
    """Show a live box, and the copy that a saved notebook keeps: `png`, and `html` or `text`."""
    display_box(box)
    for data, metadata in copy_outputs(text, html=html, png=png, description=description):
        display(data, raw=True, metadata=metadata)


def display_box(box: LiveBox) -> None:
    view = {"model_id": box.model_id, "version_major": 2, "version_minor": 0}
    display({WIDGET_VIEW: view}, raw=True)


def copy_outputs(
    text: str, *, html: str = "", png: bytes = b"", description: str = ""
) -> list[Output]:
    """A copy is a note that says what it is, its picture and its words."""
    outputs = []
    if png:
        # An output that is a picture has no class, so the style sheet knows it by this note.
        outputs.append(_note("A still picture.", "gridlib-still gridlib-picture-note"))
        outputs.append(_picture(png, description, STILL_MARK))
    words = html or f'<pre style="white-space: pre-wrap">{escape(text)}</pre>'
    outputs.append(_part_of_copy(words, text, "gridlib-still"))
    if not png and not html:
        outputs.append(_note("A still copy.", "gridlib-still"))
    return outputs


def with_slider(png: bytes, label: str, value: str, share: float) -> bytes:
    """The picture below a drawing of its slider, whose handle is `share` of the way along.

    It is drawn into the picture because GitHub shows no styles and no controls.
    """
    if not png:
        return png
    picture = Image.open(BytesIO(png)).convert("RGBA")
    figure = new_figure(picture.width, SLIDER_HEIGHT)
    track_start, track_end = 0.26, 0.8  # as shares of the width
    handle = track_start + share * (track_end - track_start)
    figure.text(track_start - 0.03, 0.5, label, ha="right", va="center", parse_math=False)
    figure.text(track_end + 0.03, 0.5, value, va="center", parse_math=False)
    figure.add_artist(Line2D([track_start, track_end], [0.5, 0.5], color="#bdbdbd", linewidth=3))
    figure.add_artist(Line2D([handle], [0.5], marker="o", ms=11, mfc="white", mec="#616161"))

    whole = Image.new("RGBA", (picture.width, SLIDER_HEIGHT + picture.height), "white")
    whole.paste(Image.fromarray(pixels_of(figure)))
    whole.alpha_composite(picture, (0, SLIDER_HEIGHT))
    return to_png(np.asarray(whole))


def _note(what: str, classes: str) -> Output:
    # An exported page drops what has the class "live".
    html = f'<small><em>{what}<span class="live"> {FOR_THE_CONTROLS}</span></em></small>'
    return _part_of_copy(html, f"({what} {FOR_THE_CONTROLS})", classes)


def _part_of_copy(html: str, text: str, classes: str) -> Output:
    html = f'<div class="{classes}">{html}</div><style>{HIDE_DEAD}</style>'
    return Output({"text/html": html, "text/plain": text}, STILL_MARK)


def _picture(png: bytes, description: str, metadata: Mapping[str, object]) -> Output:
    data = {"image/png": b64encode(png).decode(), "text/plain": description}
    return Output(data, {"image/png": {"alt": description}, **metadata})


def _display_figure(png: bytes, description: str) -> None:
    display_png(png, description)
    # JupyterLab drops a picture's alt text, so the description is shown as a caption too.
    html = f"<small><em>{escape(description)}</em></small>"
    display({"text/html": html, "text/plain": description}, raw=True)
