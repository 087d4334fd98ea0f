"""Put pictures and controls in a notebook."""

from gridlib.widgets.editor import MapEditor
from gridlib.widgets.explorer import Explorer
from gridlib.widgets.game import ValleyGame
from gridlib.widgets.input_box import InputBox
from gridlib.widgets.stepper import step_through
from gridlib.widgets.still import chart, show

__all__ = ["Explorer", "InputBox", "MapEditor", "ValleyGame", "chart", "show", "step_through"]
