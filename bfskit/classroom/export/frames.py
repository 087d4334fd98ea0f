"""Draw a slider's frames beforehand. This runs in the lesson's own kernel."""

import gc
from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any
from unittest.mock import patch

import ipywidgets as ui
import numpy as np
from IPython.display import display
from IPython.utils.capture import capture_output
from PIL import Image

from bfskit.widgets.explorer import Explorer, written
from bfskit.widgets.panel import Panel

LONGEST_IN_FULL = 200
HALVINGS = 6  # a longer range is cut into 2**6 equal parts
SINGLE_STEPS = 16  # and has a run of frames from its opening value, to show what one step does
PLAIN = ui.IntSlider, ui.FloatSlider, ui.SelectionSlider
CLEARED = "\033[2K\r"  # what clear_output prints


def record(model_id: str, description: str) -> None:
    """Display, as JSON, the frames of each Explorer in a widget, or of its one plain slider."""
    root = ui.widget_serialization["from_json"](f"IPY_MODEL_{model_id}", None)
    # A widget does not know the view that it belongs to.
    views = [view for view in gc.get_objects() if issubclass(type(view), Panel)]
    owners = {vars(view).get("widget"): view for view in views}
    sliders, parts = [], _walk(root)
    for widget in parts:
        if isinstance(explorer := owners.get(widget), Explorer):
            box = owners.get(root, explorer)  # an InputBox adds its answers to the slider's text
            heading = box.still()[2].removeprefix(explorer.text).strip()
            sliders.append({"heading": heading, **_of_explorer(explorer)})
    plain = [part for part in parts if isinstance(part, PLAIN)]
    if not sliders and len(plain) == 1 and any(isinstance(part, ui.Output) for part in parts):
        sliders.append({"description": description, **_of_plain(plain[0])})
    display({"application/json": sliders}, raw=True)


def sample(last: int, opening: int, stops: list[int]) -> list[int]:
    """The positions to draw, the most wanted first. Any first part of them is evenly spread."""
    values = [opening, *stops, 0, last, *(stop + step for stop in stops for step in (-1, 1))]
    values += [last * part // 2**n for n in range(1, HALVINGS + 1) for part in range(1, 2**n, 2)]
    values += range(last) if last <= LONGEST_IN_FULL else range(opening, opening + SINGLE_STEPS)
    return [value for value in dict.fromkeys(values) if 0 <= value <= last]


def _walk(widget: ui.Widget) -> list[ui.Widget]:
    return [widget, *(part for child in getattr(widget, "children", ()) for part in _walk(child))]


def _of_explorer(explorer: Explorer) -> dict[str, Any]:
    def draw(position: int) -> tuple[bytes, str]:
        explorer.slider.value = position
        return (b"", error) if (error := explorer._error.text) else explorer.still()[::2]

    stops = [*map(explorer.position_of, explorer.stops)]
    slider = _frames(draw, explorer.values, explorer.slider.value, stops)
    return {**slider, "label": explorer.slider.description, "description": explorer.description}


def _of_plain(slider: ui.Widget) -> dict[str, Any]:
    """A slider of ipywidgets' own, whose callback draws or prints."""
    values: Any
    if isinstance(slider, ui.SelectionSlider):
        trait, values = "label", slider._options_labels
    elif isinstance(slider, ui.IntSlider):
        trait, values = "value", range(slider.min, slider.max + 1, slider.step)
    else:
        trait, values = "value", np.arange(slider.min, slider.max + slider.step / 99, slider.step)
    if (opening := getattr(slider, trait)) not in values:
        values = sorted([opening, *(v for v in values if written(v) != written(opening))])

    def draw(position: int) -> tuple[bytes, str]:
        # An Output widget would send what is drawn past us, to the browser.
        aside = patch.multiple(ui.Output, __enter__=lambda _: None, __exit__=_print_error)
        with aside, capture_output() as shown:
            setattr(slider, trait, values[position])
        bundles = [output.data for output in shown.outputs]
        pictures = [b64decode(data["image/png"]) for data in bundles if "image/png" in data]
        words = "".join(data.get("text/plain", "") for data in bundles if "image/png" not in data)
        text = (shown.stdout.rpartition(CLEARED)[2] + words).rstrip()
        return b"".join(pictures[:1]), text

    position = next(n for n, value in enumerate(values) if value == opening)
    draw(0 if position else -1)  # only a change draws
    return {**_frames(draw, values, position, []), "label": slider.description}


def _print_error(_: ui.Output, kind: Any, error: Any, __: Any) -> bool:
    print(f"⚠ {kind.__name__}: {error}" if kind else "")
    return True


def _frames(
    draw: Callable[[int], tuple[bytes, str]], values: Sequence[Any], opening: int, stops: list[int]
) -> dict[str, Any]:
    frames = []
    for position in sample(len(values) - 1, opening, stops):
        png, text = draw(position)
        name = written(values[position])
        frames.append({"position": position, "value": name, "picture": _url(png), "text": text})
    draw(opening)  # a later cell may read the slider
    step = values.step if isinstance(values, range) else 0
    return {"last": len(values) - 1, "step": step, "stops": stops, "frames": frames}


def _url(png: bytes) -> str:
    if not png:
        return ""
    # A quarter of the PNG's size. With 256 colors chosen this way, the eye sees no change.
    image = Image.open(BytesIO(png)).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    webp = BytesIO()
    image.save(webp, "webp", lossless=True, method=1, quality=10)
    return f"data:image/webp;base64,{b64encode(webp.getvalue()).decode()}"
