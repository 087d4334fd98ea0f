"""Put pictures and controls in a notebook."""

from gridlib.widgets.editor import MapEditor
from gridlib.widgets.explorer import Explorer
from gridlib.widgets.game import ValleyGame
from gridlib.widgets.input_box import InputBox
from gridlib.widgets.prediction import Question, predict
from gridlib.widgets.puzzles.memory import explore_memory
from gridlib.widgets.puzzles.office import explore_office
from gridlib.widgets.puzzles.valley import explore_valley
from gridlib.widgets.stepper import step_through
from gridlib.widgets.still import chart, show, with_note

__all__ = [
    "Explorer",
    "InputBox",
    "MapEditor",
    "Question",
    "ValleyGame",
    "chart",
    "explore_memory",
    "explore_office",
    "explore_valley",
    "predict",
    "show",
    "step_through",
    "with_note",
]
