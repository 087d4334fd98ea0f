"""Draw a slider's frames beforehand. This runs in the lesson's own kernel."""

import gc
from base64 import b64encode
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import ipywidgets as ui
from IPython.display import display
from PIL import Image

from bfskit.widgets.explorer import Explorer
from bfskit.widgets.panel import Panel

LONGEST_IN_FULL = 200
HALVINGS = 6  # a longer range is cut into 2**6 equal parts
SINGLE_STEPS = 16  # and has a run of frames from its opening value, to show what one step does


def record(model_id: str) -> None:
    """Display, as JSON, the frames of each Explorer inside a widget."""
    root = ui.widget_serialization["from_json"](f"IPY_MODEL_{model_id}", None)
    # A widget does not know the view that it belongs to.
    views = [view for view in gc.get_objects() if issubclass(type(view), Panel)]
    owners = {vars(view).get("widget"): view for view in views}
    sliders = []
    for widget in _walk(root):
        if isinstance(explorer := owners.get(widget), Explorer):
            box = owners.get(root, explorer)  # an InputBox adds its answers to the slider's text
            heading = box.still()[2].removeprefix(explorer.text).strip()
            sliders.append({"heading": heading, **_slider(explorer)})
    display({"application/json": sliders}, raw=True)


def sample(last: int, opening: int, stops: list[int]) -> list[int]:
    """The values to draw, the most wanted first. Any first part of them is evenly spread."""
    values = [opening, *stops, 0, last, *(stop + step for stop in stops for step in (-1, 1))]
    values += [last * part // 2**n for n in range(1, HALVINGS + 1) for part in range(1, 2**n, 2)]
    values += range(last) if last <= LONGEST_IN_FULL else range(opening, opening + SINGLE_STEPS)
    return [value for value in dict.fromkeys(values) if 0 <= value <= last]


def _walk(widget: ui.Widget) -> Iterator[ui.Widget]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from _walk(child)


def _slider(explorer: Explorer) -> dict[str, Any]:
    slider, opening = explorer.slider, explorer.slider.value
    stops = [int(stop) for stop in explorer.stops]
    frames = [_frame(explorer, value) for value in sample(slider.max, opening, stops)]
    slider.value = opening  # a later cell may read it
    return {
        "label": slider.description,
        "description": explorer.description,
        "last": slider.max,
        "stops": stops,
        "frames": frames,
    }


def _frame(explorer: Explorer, value: int) -> dict[str, Any]:
    explorer.slider.value = value
    if error := explorer._error.text:
        return {"value": value, "picture": "", "text": error}
    png, _, text = explorer.still()
    # A quarter of the PNG's size. With 256 colors chosen this way, the eye sees no change.
    image = Image.open(BytesIO(png)).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    webp = BytesIO()
    image.save(webp, "webp", lossless=True, method=1, quality=10)
    picture = f"data:image/webp;base64,{b64encode(webp.getvalue()).decode()}"
    return {"value": value, "picture": picture, "text": text}
