"""Draw a slider's frames beforehand. This runs in the lesson's own kernel."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from typing import Any

import ipywidgets as ui
import numpy as np
from IPython.display import display
from PIL import Image

from bfskit.widgets.explorer import Explorer, written
from bfskit.widgets.still import drawn_by

LONGEST_IN_FULL = 200
HALVINGS = 6  # a longer range is cut into 2**6 equal parts
SINGLE_STEPS = 16  # and has a run of frames from its opening value, to show what one step does


def record(model_id: str) -> None:
    """Display, as JSON, the frames of each slider in a widget."""
    root = ui.widget_serialization["from_json"](f"IPY_MODEL_{model_id}", None)
    display({"application/json": [*_sliders(root, root)]}, raw=True)


def sample(last: int, opening: int, stops: list[int]) -> list[int]:
    """The positions to draw, the most wanted first. Any first part of them is evenly spread."""
    values = [opening, *stops, 0, last, *(stop + step for stop in stops for step in (-1, 1))]
    values += [last * part // 2**n for n in range(1, HALVINGS + 1) for part in range(1, 2**n, 2)]
    values += range(last) if last <= LONGEST_IN_FULL else range(opening, opening + SINGLE_STEPS)
    return [value for value in dict.fromkeys(values) if 0 <= value <= last]


def _sliders(widget: ui.Widget, root: ui.Widget) -> Iterator[dict[str, Any]]:
    if isinstance(explorer := getattr(widget, "view", None), Explorer):
        box = getattr(root, "view", explorer)  # an InputBox adds its answers to the slider's text
        heading = box.still()[2].removeprefix(explorer.text).strip()
        yield {"heading": heading, **_of_explorer(explorer)}
    elif isinstance(widget, ui.interactive) and not widget.manual:
        plain = [p for p in widget.children if isinstance(p, ui.IntSlider | ui.FloatSlider)]
        yield from [_of_plain(widget, *plain)] if len(plain) == 1 else []
    for child in getattr(widget, "children", ()):
        yield from _sliders(child, root)


def _of_explorer(explorer: Explorer) -> dict[str, Any]:
    def draw(position: int) -> tuple[bytes, str]:
        explorer.slider.value = position
        return (b"", error) if (error := explorer._error.text) else explorer.still()[::2]

    stops = [*map(explorer.position_of, explorer.stops)]
    slider = _frames(draw, explorer.values, explorer.slider.value, stops)
    return {**slider, "label": explorer.slider.description, "description": explorer.description}


def _of_plain(widget: ui.interactive, slider: ui.Widget) -> dict[str, Any]:
    """A slider of ipywidgets' own, whose function draws or prints."""
    if isinstance(slider, ui.IntSlider):
        values: Any = range(slider.min, slider.max + 1, slider.step)
    else:
        values = np.arange(slider.min, slider.max + slider.step / 99, slider.step).tolist()
    if (now := slider.value) not in values:
        values = sorted([now, *(value for value in values if written(value) != written(now))])
    name, at = slider._kwarg, values.index(now)
    frames = _frames(lambda n: drawn_by(widget, **{name: values[n]}), values, at, [])
    return {**frames, "label": slider.description, "description": getattr(widget, "caption", "")}


def _frames(
    draw: Callable[[int], tuple[bytes, str]], values: Sequence[Any], opening: int, stops: list[int]
) -> dict[str, Any]:
    frames = []
    for position in sample(len(values) - 1, opening, stops):
        png, text = draw(position)
        name, url, text = written(values[position]), _url(png) if png else "", text.rstrip()
        frames.append({"position": position, "value": name, "picture": url, "text": text})
    draw(opening)  # a later cell may read the slider
    step = values.step if isinstance(values, range) else 0
    return {"last": len(values) - 1, "step": step, "stops": stops, "frames": frames}


def _url(png: bytes) -> str:
    # A quarter of the PNG's size. With 256 colors chosen this way, the eye sees no change.
    image = Image.open(BytesIO(png)).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    webp = BytesIO()
    image.save(webp, "webp", lossless=True, method=1, quality=10)
    return f"data:image/webp;base64,{b64encode(webp.getvalue()).decode()}"
