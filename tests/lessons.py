"""Find the lessons, work a live view's controls, and read its picture back pixel by pixel."""

import io
from base64 import b64decode

import ipywidgets
import numpy as np
import plain
from matplotlib.colors import to_rgb
from PIL import Image

from bfskit.plots import style

NOTEBOOKS = sorted((plain.ROOT / "notebooks").glob("0*.ipynb"))


def notebook(lesson):
    """The path of a lesson, given as 1, "01" or "00b"."""
    return next(path for path in NOTEBOOKS if path.name.startswith(f"{lesson:0>2}_"))


def controls(panel, kind):
    found, waiting = [], [panel.widget]
    for widget in waiting:
        waiting += getattr(widget, "children", ())
        found += [widget] if isinstance(widget, kind) else []
    return found


def press(panel, label):
    next(b for b in controls(panel, ipywidgets.Button) if label in b.description).click()


def png_of(panel):
    return b64decode(bytes(panel._image.value).removeprefix(b"data:image/png;base64,"))


def error_of(panel):
    return panel._error.text


def sweep(explorer, stops=9):
    """Move the slider through its range, both ends included."""
    for value in sorted({round(v) for v in np.linspace(0, explorer.slider.max, stops)}):
        explorer.slider.value = value
        assert not error_of(explorer)
        yield value


def assert_drawn(panel, is_open, distances=None, marked=(), index=0):
    """Each cell that no line or marker covers has the color that the arguments call for."""
    pixels = np.asarray(Image.open(io.BytesIO(png_of(panel)))).astype(int)
    scene, plot = panel.scenes[index], panel._canvas.plots[index]
    to_pixel = plot.ax.transData.transform
    cell_size, rise = to_pixel((1, 1)) - to_pixel((0, 0))
    assert cell_size > 0 > rise  # x runs right and y down

    def color_at(x, y):
        across, up = to_pixel((x, y))
        return pixels[int(len(pixels) - up), int(across), :3]

    covered = set(scene.marked if distances is not None else ())
    covered |= {cell for route in scene.routes.values() for cell in route}
    for layer in scene.blizzards.values():
        covered |= {(x, y) for y, x in np.argwhere(layer).tolist()}
    if cell_size < 20:
        covered |= set(scene.route or ())
        if scene.routes:  # their lines are wider than a cell
            covered |= {
                (x + i - 1, y + j - 1) for x, y in covered for i, j in plain.rectangle(3, 3)
            }
    reach = 0 if cell_size > 30 else 1 + int(11 // cell_size)
    large_dots = scene.marked if distances is not None and len(scene.marked) < 40 else ()
    for x, y in filter(None, [scene.start, scene.goal, scene.focus, *large_dots]):
        covered |= {
            (x + i - reach, y + j - reach) for i, j in plain.rectangle(*[2 * reach + 1] * 2)
        }
    cells = set(filter(scene.shows, plain.rectangle(scene.grid.width, scene.grid.height))) - covered
    assert cells
    offset = 0.36 if cell_size >= 20 else 0  # beside any number in the cell
    for cell in cells:
        if cell in marked:
            color = style.MARKED
        elif cell in (distances or {}):
            color = plot.heat.colors(np.array([distances[cell]]))[0, :3] / 255
        else:
            color = style.FLOOR if is_open(cell) else style.WALL
        seen = color_at(cell[0] + offset, cell[1] + offset)
        assert abs(seen - np.multiply(to_rgb(color), 255)).max() <= 24, (cell, seen, color)
    if not scene.routes:
        assert drawn(plot.routes[0]) == [tuple(cell) for cell in scene.route or ()]


def drawn(line):
    return [tuple(spot) for spot in line.get_xydata().tolist()] if line.get_visible() else []
