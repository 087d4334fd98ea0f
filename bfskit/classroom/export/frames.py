"""Draw a slider's frames beforehand. This runs in the lesson's own kernel."""

import zlib
from base64 import b64encode
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from hashlib import blake2b
from io import BytesIO

import ipywidgets as ui
import numpy as np
from IPython.display import display
from PIL import Image

from bfskit.classroom.export.recording import RecordedSlider
from bfskit.plots.canvas import Pixels
from bfskit.widgets.buffers import Buffers
from bfskit.widgets.explorer import MOST_STEPS, Explorer
from bfskit.widgets.frame import Frame, Tile
from bfskit.widgets.input_box import InputBox
from bfskit.widgets.plain_widgets import PlainSlider, drawn_by, is_automatic, only_slider
from bfskit.widgets.values import Values, readout_width, step_size, written

LONGEST_IN_FULL = 200
HALVINGS = 6  # a longer film is cut into 2**6 equal parts
SINGLE_STEPS = 16  # and has a run of frames from its opening value, to show what one step does
TILE_SIDE = 128  # pixels


@dataclass(frozen=True)
class Slider:
    """What there is to record, whether it is an `Explorer` or a slider of ipywidgets' own."""

    frame_at: Callable[[int], Frame]
    values: Values
    opening: int
    stops: list[int]
    is_film: bool
    label: str
    description: str
    heading: str = ""


def display_recordings(model_id: str) -> None:
    """Display, as JSON, a recording of each slider in a widget."""
    root = ui.widget_serialization["from_json"](f"IPY_MODEL_{model_id}", None)
    recordings = [asdict(record(slider)) for slider in sliders_in(root)]
    display({"application/json": recordings}, raw=True)


def sliders_in(widget: ui.Widget, heading: str = "") -> Iterator[Slider]:
    view = getattr(widget, "view", None)
    if isinstance(view, InputBox):
        heading = view.heading
    elif isinstance(view, Explorer):
        yield _of_explorer(view, heading)
    elif is_automatic(widget):
        slider = only_slider(widget)
        if slider is not None:
            yield _of_interactive(widget, slider)
    for child in getattr(widget, "children", ()):
        yield from sliders_in(child, heading)


def record(slider: Slider) -> RecordedSlider:
    last = len(slider.values) - 1
    positions = sample(last, slider.opening, slider.stops, is_film=slider.is_film)
    buffers = Buffers()
    cutter = TileCutter()
    frames = []
    buffer_counts = []
    for position in positions:
        frame = slider.frame_at(position)
        frames.append(frame.as_json(buffers, cutter.cut_up, has_kernel=False))
        buffer_counts.append(len(buffers))
    return RecordedSlider(
        label=slider.label,
        description=slider.description,
        heading=slider.heading,
        last=last,
        stops=slider.stops,
        step=step_size(slider.values),
        readout_width=readout_width(slider.values),
        is_film=slider.is_film,
        poster=_poster(slider.frame_at(slider.opening)),
        frames=frames,
        buffers=[b64encode(zlib.compress(content)).decode() for content in buffers.as_list()],
        buffer_counts=buffer_counts,
    )


def sample(last: int, opening: int, stops: list[int], *, is_film: bool = True) -> list[int]:
    """The positions to draw, the most wanted first. Any first part of them is evenly spread."""
    positions = [opening, *stops, 0, last]
    for stop in stops:
        positions += [stop - 1, stop + 1]
    for halving in range(1, HALVINGS + 1):
        parts = 2**halving
        positions += [last * part // parts for part in range(1, parts, 2)]
    if is_film and last > LONGEST_IN_FULL:
        positions += range(opening, opening + SINGLE_STEPS)
    else:
        positions += range(last)
    return [position for position in dict.fromkeys(positions) if 0 <= position <= last]


class TileCutter:
    """Cuts pictures into tiles. Most are the same from step to step, and are stored only once."""

    def __init__(self) -> None:
        self._images: dict[tuple[int, bytes], bytes] = {}  # by a tile's width and its pixels' hash

    def cut_up(self, pixels: Pixels) -> list[Tile]:
        height, width, _ = pixels.shape
        tiles = []
        for top in range(0, height, TILE_SIDE):
            for left in range(0, width, TILE_SIDE):
                part = pixels[top : top + TILE_SIDE, left : left + TILE_SIDE]
                key = part.shape[1], blake2b(part.tobytes()).digest()
                if key not in self._images:
                    self._images[key] = _webp(part)
                tiles.append(Tile(left, top, self._images[key]))
        return tiles


def _of_explorer(explorer: Explorer, heading: str) -> Slider:
    return Slider(
        explorer.frame_at,
        explorer.values,
        opening=explorer.slider.value,
        stops=explorer.player_settings()["stops"],
        is_film=explorer.is_film,
        label=explorer.slider.description,
        description=explorer.description,
        heading=heading,
    )


def _of_interactive(widget: ui.interactive, slider: PlainSlider) -> Slider:
    values = _values_of(slider)
    # ipywidgets has no public way to say which argument a slider stands for.
    argument = slider._kwarg  # noqa: SLF001

    def frame_at(position: int) -> Frame:
        png, words = drawn_by(widget, {argument: values[position]})
        pixels = np.asarray(Image.open(BytesIO(png)).convert("RGBA")) if png else None
        value = written(values[position])
        return Frame(pixels=pixels, text=words.rstrip(), position=position, value=value)

    return Slider(
        frame_at,
        values,
        opening=values.index(slider.value),
        stops=[],
        is_film=len(values) - 1 > MOST_STEPS,
        label=slider.description,
        description=getattr(widget, "gridlib_description", ""),
    )


def _values_of(slider: PlainSlider) -> Values:
    """Those that its steps reach, with its present value, which may lie between two of them."""
    values: range | list[float]
    if isinstance(slider, ui.IntSlider):
        values = range(slider.min, slider.max + 1, slider.step)
    else:
        just_past_the_end = slider.max + slider.step / 100
        values = np.arange(slider.min, just_past_the_end, slider.step).tolist()
    if slider.value in values:
        return values
    others = [value for value in values if written(value) != written(slider.value)]
    return sorted([slider.value, *others])


def _poster(frame: Frame) -> str:
    """The opening picture as a URL, for a reader whose browser runs no scripts."""
    if frame.pixels is None:
        return ""
    return f"data:image/webp;base64,{b64encode(_webp(frame.pixels)).decode()}"


def _webp(pixels: Pixels) -> bytes:
    file = BytesIO()
    Image.fromarray(pixels).save(file, "webp", lossless=True, method=1, quality=10)
    return file.getvalue()
