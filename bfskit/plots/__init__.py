"""Describe a picture with a `Scene`, and draw it on any matplotlib Axes."""

from bfskit.plots.graph import GraphScene
from bfskit.plots.map_plot import draw_scene
from bfskit.plots.scene import Scene

__all__ = ["GraphScene", "Scene", "draw_scene"]
