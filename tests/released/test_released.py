"""The code of the released lessons, which learners have copies of, must keep running."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from plain import ROOT

RESULTS = {
    "1.0.0/00": ["15 steps", "as a stack does", "Passes the check: False"],
    "1.0.0/01": ["after 1024 bytes: 320", "36,48", "Answers for memory_full.txt"],
    "1.0.0/02": ["steps to (31, 39): 86", "within 50 steps: 127"],
    "1.0.0/03": ["one trip: 274", "three trips: 874"],
    "1.0.0/04": ["The same layers as bfs: True"],
    "1.0.0/05": ["only ever jumps to the right"],
    "1.1.0/00": ["15 steps", "shortest_steps: not attempted yet", "Not fooled. It gives 4"],
    "1.1.0/00b": ["['cold', 'cord', 'card', 'ward', 'warm']", "fewest_steps: not attempted yet"],
    "1.1.0/01": ["after 1024 bytes: 320", "36,48", "Answers for memory_full.txt"],
    "1.1.0/02": ["within 50 steps: 127", "1355: steps None, exhausted True"],
    "1.1.0/03": ["Minute 174, trip 1. Possible cells: 608", "874"],
    "1.1.0/04": ["134,249 states", "cross: 274 minutes"],
    "1.1.0/05": ["Cells reached: 64", "knight_jumps: a wrong answer"],
}
MOVE_EVERY_SLIDER = """import gc
from gridlib.widgets import Explorer
for view in [thing for thing in gc.get_objects() if isinstance(thing, Explorer) and thing.scenes]:
    for view.slider.value in (0, view.slider.max):
        assert not view._error.text, view._error.text"""


@pytest.mark.parametrize("lesson", RESULTS)
def test_a_released_lesson_runs(lesson):
    (path,) = Path(__file__).parent.glob(f"{lesson}_*.ipynb")
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(MOVE_EVERY_SLIDER))
    place = {"metadata": {"path": ROOT / "notebooks"}}
    NotebookClient(notebook, resources=place).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    text = "\n".join(
        out.get("text") or out.get("data", {}).get("text/plain", "") for out in outputs
    )
    assert [result for result in RESULTS[lesson] if result not in text] == []
