"""A map's title, coordinates and scale, quick enough to change with every frame."""

from math import ceil

from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform

from bfskit.plots.heat import round_step
from bfskit.plots.lettering import letters, rectangle, text_width
from bfskit.plots.map_plot import MapPlot
from bfskit.plots.scene import Scene

SIZE, TICK = 13, 4  # pixels


class RuledMap(MapPlot):
    """A map that letters its own margins: matplotlib's ticks take longer than all the rest."""

    def __init__(self, ax: Axes, bar_ax: Axes | None, scene: Scene) -> None:
        super().__init__(ax, bar_ax)
        self._zoom = ax.figure.dpi / 100
        self._lettered: object = None
        self.margins = PathPatch(
            Path([(0, 0)]), fc="black", lw=0, zorder=3, transform=IdentityTransform(), clip_on=False
        )
        self.artists.append(ax.add_artist(self.margins))
        ax.set(xticks=[], yticks=[])
        self._is_close_up = scene.window is not None
        if not self._is_close_up:
            ax.set_xlabel("x", labelpad=15)
            ax.set_ylabel("y", labelpad=21 if scene.grid.height < 100 else 28, rotation=0)
        for framed in filter(None, [ax, bar_ax]):  # the colors cover the inner half
            framed.spines[:].set_linewidth(1.8)
        if bar_ax:
            bar_ax.set_yticks([])
            bar_ax.set_ylabel(scene.scale_label, labelpad=35, parse_math=False)

    def update(self, scene: Scene) -> None:
        super().update(scene)
        lettered = self.view, self.heat, scene.title
        if lettered != self._lettered:
            self._lettered = lettered
            paths = [*self._scale(), self._title(scene.title)]
            paths += [] if self._is_close_up else self._coordinates()
            self.margins.set_path(Path.make_compound_path(*paths))

    def _title(self, title: str) -> Path:
        box, zoom = self.ax.bbox, self._zoom
        size = min(15 * zoom, (box.width + 100 * zoom) / max(text_width(title), 1))
        return letters(title, (box.x0 + box.x1) / 2, box.y1 + 15 * zoom, size)

    def _coordinates(self) -> list[Path]:
        left, top, width, height = self.view
        box, zoom = self.ax.bbox, self._zoom
        cell, paths = box.width / width, []
        for x in _ticks(left, width, box.width / (45 * zoom)):
            across = box.x0 + (x - left + 0.5) * cell
            paths += [_tick(across, box.y0 - TICK * zoom, zoom, TICK * zoom)]
            paths += [letters(str(x), across, box.y0 - 13 * zoom, SIZE * zoom)]
        for y in _ticks(top, height, box.height / (30 * zoom)):
            paths += self._level(str(y), box.x0, box.y1 - (y - top + 0.5) * cell, -1)
        return paths

    def _scale(self) -> list[Path]:
        if not self.bar_ax:
            return []
        box, to_pixels = self.bar_ax.bbox, self.bar_ax.transData.transform
        ticks = self.heat.ticks(box.height / (36 * self._zoom)).items()
        return [p for n, text in ticks for p in self._level(text, box.x1, to_pixels((0, n))[1], 1)]

    def _level(self, label: str, x: float, y: float, outward: int) -> list[Path]:
        """A tick on an upright edge, with its label."""
        length = TICK * self._zoom
        text = letters(label, x + outward * 1.7 * length, y, SIZE * self._zoom, align=outward < 0)
        return [_tick(min(x, x + outward * length), y, length, self._zoom), text]


def _ticks(first: int, count: int, most: float) -> range:
    step = round_step(count, most)
    return range(ceil(first / step) * step, first + count, step)


def _tick(x: float, y: float, width: float, height: float) -> Path:
    return rectangle(int(x), int(y), width, height)  # on whole pixels, to be sharp
