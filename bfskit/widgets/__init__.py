"""Put pictures and controls in a notebook."""

from bfskit.widgets.drill import Drill as drill
from bfskit.widgets.editor import MapEditor
from bfskit.widgets.explorer import Explorer
from bfskit.widgets.game import ValleyGame
from bfskit.widgets.input_box import InputBox
from bfskit.widgets.input_cell import guard_input
from bfskit.widgets.lifetime import take_turns
from bfskit.widgets.plain_widgets import give_copies_to_plain_widgets, with_note
from bfskit.widgets.prediction import Prediction as predict
from bfskit.widgets.prediction import Question
from bfskit.widgets.puzzles.memory import explore_memory
from bfskit.widgets.puzzles.office import explore_office
from bfskit.widgets.puzzles.valley import explore_valley
from bfskit.widgets.stepper import step_through
from bfskit.widgets.still import chart, show

__all__ = [
    "Explorer",
    "InputBox",
    "MapEditor",
    "Question",
    "ValleyGame",
    "chart",
    "drill",
    "explore_memory",
    "explore_office",
    "explore_valley",
    "guard_input",
    "predict",
    "show",
    "step_through",
    "with_note",
]

take_turns()
give_copies_to_plain_widgets()
