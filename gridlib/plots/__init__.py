"""Describe a picture with a `Scene`, and draw it on any matplotlib Axes."""

from gridlib.plots.graph import GraphScene
from gridlib.plots.map_plot import draw_scene
from gridlib.plots.scene import Scene

__all__ = ["GraphScene", "Scene", "draw_scene"]
