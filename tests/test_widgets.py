import gc
import subprocess
import sys

import ipywidgets
import nbformat
import pytest
from lessons import controls, error_of, press
from matplotlib.figure import Figure
from nbclient import NotebookClient

from gridlib import Grid
from gridlib.plots import Scene, draw_scene
from gridlib.widgets import Explorer, step_through

GRID = Grid.parse("...\n.#.")


def test_a_callbacks_error_shows_beside_the_widget_and_then_clears():
    explorer = Explorer(lambda n: Scene(GRID, text=str(6 // (n - 1))), "n", 3, description="")
    press(explorer, "+1")
    assert "ZeroDivisionError" in error_of(explorer)
    assert explorer._error in controls(explorer, ipywidgets.HTML)
    press(explorer, "+1")
    assert (error_of(explorer), explorer.text) == ("", "6")


def test_memory_stays_flat_over_many_frames():
    explorer = Explorer(lambda n: Scene(GRID, {(0, 0): n}, text=str(n)), "n", 1200, description="")
    blocks = []
    for frames in (range(200), range(200, 1200)):
        for explorer.slider.value in frames:
            assert explorer.text == str(explorer.slider.value)
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    assert blocks[1] - blocks[0] < 500  # under one object for every two frames


def test_running_a_cell_again_frees_its_widgets_and_figures():
    setup = """
import gc, ipywidgets, matplotlib.figure
from gridlib import Office
from gridlib.plots import Scene
from gridlib.widgets import *
explore = lambda office: Explorer(lambda n: Scene(office.window(3, 3)), "n", 1, description="")
def census():
    gc.collect()
    kinds = (ipywidgets.Widget, matplotlib.figure.Figure)
    return [sum(isinstance(thing, kind) for thing in gc.get_objects()) for kind in kinds]
"""
    cell = "display(MapEditor())\nInputBox(Office(10), Office.parse, repr, explore)"
    sources = [setup, cell, cell, "census()", *[cell] * 5, "census()"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    NotebookClient(notebook, store_widget_state=False).execute()
    early, late = (notebook.cells[n].outputs[0].data["text/plain"] for n in (3, -1))
    assert early == late != "[0, 0]"


def test_a_step_through_with_no_route_says_so():
    explorer = step_through(Grid.parse("..#."), (0, 0), (3, 0))
    assert "no route" in explorer.text


def test_a_scene_draws_on_any_axes():
    ax = Figure().add_subplot()
    draw_scene(ax, Scene(GRID, GRID.distances((0, 0)), start=(0, 0)))
    assert (ax.get_xlabel(), ax.child_axes[0].get_ylabel()) == ("x", "steps from the start")
    with pytest.raises(ValueError, match=r"\[y, x\] shape"):
        draw_scene(ax, Scene(GRID, GRID.distances((0, 0)).T))


def test_importing_gridlib_loads_no_drawing_code():
    code = "import sys, gridlib.cli; print({'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
