"""Pictures that do not move. Each carries a description for readers who cannot see it."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape

from IPython.display import display
from matplotlib.axes import Axes

from gridlib.plots import Scene
from gridlib.plots.canvas import Canvas, new_figure, to_png


def show(*scenes: Scene, description: str) -> None:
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


def caption(scenes: Sequence[Scene]) -> str:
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


def display_png(png: bytes, description: str) -> None:
    bundle = {"image/png": b64encode(png).decode(), "text/plain": description}
    display(bundle, raw=True, metadata={"image/png": {"alt": description}})
