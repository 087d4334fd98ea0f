"""Work a live view as its browser does, and read its picture back pixel by pixel."""

import io

import ipywidgets as ui
import numpy as np
import plain
from matplotlib.colors import to_rgb
from PIL import Image

from bfskit.plots import style
from bfskit.widgets.screen import Screen


def controls(view, kind):
    """The view's widgets of one kind, the outermost first."""
    widgets = [view.widget]
    for widget in widgets:
        widgets += getattr(widget, "children", ())
    return [widget for widget in widgets if isinstance(widget, kind)]


def tell(widget, kind, buffers=(), **content):
    """Hand a widget a message from the browser. The result is the messages that it sends back."""
    replies = []
    widget.send = lambda reply, buffers=None: replies.append(reply)
    # ipywidgets' own delivery would only log an error.
    for callback in widget._msg_callbacks.callbacks:
        callback(widget, {"type": kind, **content}, list(buffers))
    return replies


def screen_of(view):
    (screen,) = controls(view, Screen)
    return screen


def point(view, kind, cell, panel=0, **content):
    return tell(screen_of(view), kind, spot={"panel": panel, "cell": list(cell)}, **content)


def press(view, label):
    for button in controls(view, ui.Button):
        if button.description == label:
            button.click()
            return
    assert label in screen_of(view).buttons
    tell(screen_of(view), "button", label=label)


def sweep(explorer, stops=9):
    """Move the slider through its range, both ends included."""
    for position in sorted({round(n) for n in np.linspace(0, explorer.slider.max, stops)}):
        explorer.slider.value = position
        assert not explorer.error
        yield position


def pixels_sent(view):
    frame = screen_of(view).frame
    (tile,) = frame["parts"]["tiles"]
    return np.asarray(Image.open(io.BytesIO(frame["buffers"][tile["image"]]))).astype(int)


def assert_drawn(view, is_open, distances=None, index=0):
    """Each cell that no line or marker covers has the color that the arguments call for.

    Cells are looked for where the browser is told that they are.
    """
    pixels = pixels_sent(view)
    scene = view.scenes[index]
    shown = screen_of(view).frame["parts"]["maps"][index]
    area = shown["area"]
    window = shown["view"]
    cell_size = area["width"] / window["width"]
    aside = 0.86 if cell_size >= 20 else 0.5  # beside any number in the cell

    cells = set(filter(scene.shows, plain.rectangle(scene.grid.width, scene.grid.height)))
    cells -= _covered(scene, cell_size)
    assert cells
    for x, y in cells:
        if (x, y) in (distances or {}):
            heat = view._canvas.plots[index].heat
            expected = heat.colors(np.array([distances[x, y]]))[0, :3]
        else:
            expected = np.multiply(to_rgb(style.FLOOR if is_open((x, y)) else style.WALL), 255)
        across = area["left"] + (x - window["left"] + aside) * cell_size
        down = area["top"] + (y - window["top"] + aside) * area["height"] / window["height"]
        seen = pixels[int(down), int(across), :3]
        assert abs(seen - expected).max() <= 24, ((x, y), seen, expected)


def _covered(scene, cell_size):
    """The cells on which something else may have been drawn."""
    lines = {cell for route in scene.routes.values() for cell in route}
    markers = {cell for cell in (scene.start, scene.goal, scene.focus) if cell}
    if len(scene.marked) < 40:  # a few dots are drawn large
        markers |= set(scene.marked)
    if cell_size > 30:
        return lines | markers | set(scene.marked)
    small = lines | set(scene.route or ()) | set(scene.marked)
    reach = 1 if cell_size < 8 else 0
    return _around(small, reach) | _around(markers, 1 + int(11 // cell_size))


def _around(cells, reach):
    offsets = range(-reach, reach + 1)
    return {(x + dx, y + dy) for x, y in cells for dx in offsets for dy in offsets}
