"""Run a lesson, work a live view's controls, and read its picture back pixel by pixel."""

import ast
import io
import json
import linecache
import re
import warnings
from base64 import b64decode
from contextlib import chdir
from functools import cache
from itertools import count

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import plain
from matplotlib.colors import to_rgb
from PIL import Image

from bfskit.exercises.hints import solution_source
from bfskit.plots import style

FOLDER = plain.ROOT / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("0*.ipynb"))
RUNS = count()
plt.switch_backend("agg")


def notebook(lesson):
    """The path of a lesson, given as 1, "01" or "00b"."""
    return next(path for path in NOTEBOOKS if path.name.startswith(f"{lesson:0>2}_"))


def cells_of(number, kind=None, tag=None, without=None):
    """The sources of a lesson's cells: of one kind, with one tag, or without one."""
    sources = []
    for cell in json.loads(notebook(number).read_bytes())["cells"]:
        tags = cell["metadata"].get("tags", [])
        if kind in (None, cell["cell_type"]) and tag in (None, *tags) and without not in tags:
            sources.append("".join(cell["source"]))
    return sources


def worked_solutions(number):
    return re.findall(r"```python\n(.*?)```", "".join(cells_of(number, tag="solution")), re.DOTALL)


def run(source, names):
    """Run a cell as Jupyter would, and return the value of its last line."""
    name = f"cell-{next(RUNS)}"
    linecache.cache[name] = len(source), None, source.splitlines(True), name
    tree = ast.parse(source)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    with chdir(FOLDER), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
        exec(compile(tree, name, "exec"), names)
        return last and eval(compile(ast.Expression(last.value), name, "eval"), names)


class Lesson:
    """A lesson after Run All, with no exercise done."""

    def __init__(self, number):
        self.number, self.names = number, {}
        self.values = {source: run(source, self.names) for source in cells_of(number, "code")}
        self.prose = "\n".join(cells_of(number, "markdown"))

    def cell(self, words):
        (source,) = [source for source in self.values if words in source]
        return source

    def value(self, words):
        return self.values[self.cell(words)]

    def edited(self, words, replacement):
        """The value of the one cell that holds `words`, once the reader has replaced them."""
        return run(self.cell(words).replace(words, replacement), dict(self.names))

    def solved(self):
        """The names of a reader who has copied every worked solution."""
        names = dict(self.names)
        for warm_up in {"neighbors", "is_wall"} & set(names):  # they have only hints
            run(solution_source(warm_up), names)
        for source in worked_solutions(self.number):
            run(source, names)
        return names

    def says(self, *phrases):
        return all(phrase in self.prose for phrase in phrases)


lesson = cache(Lesson)


def floor_of(grid):
    return {cell for cell in plain.rectangle(grid.width, grid.height) if grid.is_open(cell)}


def layers_from(start, neighbors, depth):
    """The states that walks of 0, 1, … `depth` steps can end on. Nothing is ever marked."""
    ends = [{start}]
    for _ in range(depth):
        ends.append({after for state in ends[-1] for after in neighbors(state)})
    return ends


def fewest(start, neighbors, goal, depth=15):
    return [goal in ends for ends in layers_from(start, neighbors, depth)].index(True)


def at_end(explorer):
    explorer.slider.value = explorer.slider.max
    return explorer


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
        assert drawn(plot.lines["route 0"]) == [tuple(cell) for cell in scene.route or ()]


def drawn(line):
    return [tuple(spot) for spot in line.get_xydata().tolist()] if line.get_visible() else []
