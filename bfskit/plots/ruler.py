"""A map's title, coordinates and scale, quick enough to change with every frame."""

from collections.abc import Iterator

from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from bfskit.plots.lettering import letters, rectangle, text_width
from bfskit.plots.map_plot import MapPlot
from bfskit.plots.overlay import Overlay
from bfskit.plots.scene import Scene
from bfskit.plots.style import round_step

SIZE, TICK = 13, 4  # pixels


class RuledMap(MapPlot):
    """A map that letters its own margins: matplotlib's ticks take longer than all the rest."""

    def __init__(self, ax: Axes, bar_ax: Axes | None, scene: Scene) -> None:
        super().__init__(ax, bar_ax)
        self._zoom, self._lettered = Affine2D().scale(ax.figure.dpi / 100), object()
        self.margins = PathPatch(Path([(0, 0)]), fc="black", lw=0, transform=self._zoom)
        self.extras.append(ax.figure.add_artist(self.margins))
        if scene.window is None:
            ax.set_xlabel("x", labelpad=15)
            ax.set_ylabel("y", labelpad=21 if scene.grid.height < 100 else 28, rotation=0)
        for framed in filter(None, [ax, bar_ax]):
            framed.set(xticks=[], yticks=[])
            framed.spines[:].set_linewidth(1.8)  # the colors cover the inner half
        if bar_ax:
            bar_ax.set_ylabel(scene.scale_label, labelpad=35, parse_math=False)

    def update(self, overlay: Overlay) -> None:
        super().update(overlay)
        if (lettered := (overlay.scene.view, self.heat, overlay.scene.title)) != self._lettered:
            self._lettered = lettered
            self.margins.set_path(Path.make_compound_path(*self._lettering(overlay.scene)))

    def _lettering(self, scene: Scene) -> Iterator[Path]:
        box = self.ax.bbox.transformed(self._zoom.inverted())
        size = min(15, (box.width + 100) / max(text_width(scene.title), 1))
        yield letters(scene.title, (box.x0 + box.x1) / 2, box.y1 + 15, size)
        if scene.window is None:
            _, _, width, height = scene.view
            for x in range(0, width, round_step(width, box.width / 45)):
                across = box.x0 + (x + 0.5) * box.width / width
                yield rectangle(int(across), int(box.y0) - TICK, 1, TICK)  # whole pixels are sharp
                yield letters(str(x), across, box.y0 - 13, SIZE)
            for y in range(0, height, round_step(height, box.height / 30)):
                yield from _level(str(y), box.x0, box.y1 - (y + 0.5) * box.height / height, -1)
        if self.bar_ax:
            bar = self.bar_ax.bbox.transformed(self._zoom.inverted())
            layer = bar.height / (self.heat.top - self.heat.floor + 1)
            for value, text in self.heat.ticks(bar.height / 36).items():
                yield from _level(text, bar.x1, bar.y0 + (value - self.heat.floor + 0.5) * layer, 1)


def _level(label: str, x: float, y: float, outward: int) -> Iterator[Path]:
    """A tick on an upright edge, with its label."""
    yield rectangle(int(min(x, x + outward * TICK)), int(y), TICK, 1)
    yield letters(label, x + outward * 1.7 * TICK, y, SIZE, align=outward < 0)
