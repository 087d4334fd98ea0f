"""Put recorded sliders into a page, with as many frames as it has room for."""

import json
from typing import Any

from jinja2 import Environment, PackageLoader
from nbformat import NotebookNode

Slider = dict[str, Any]  # as `frames.record` makes it

SLIDER = "application/vnd.gridlib.slider+json"
TEMPLATES = Environment(loader=PackageLoader("bfskit.classroom.export"), autoescape=True)


def take_sliders(notebook: NotebookNode) -> dict[str, Slider]:
    """Each slider, by the HTML that now holds its place in the notebook."""
    sliders: dict[str, Slider] = {}
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            if SLIDER in output.get("data", {}):
                place = f'<div id="slider-{len(sliders)}"></div>'
                sliders[place], output.data = output.data[SLIDER], {"text/html": place}
    return sliders


def put_sliders(page: str, sliders: dict[str, Slider], most_bytes: int) -> str:
    """Fill the places. The heaviest slider loses its least wanted frame, until the page fits."""
    template = TEMPLATES.get_template("slider.html")
    sizes = {place: len(template.render(slider).encode()) for place, slider in sliders.items()}
    room = most_bytes - len(page.encode()) - 100 * len(sliders)  # captions grow as frames go
    while sum(sizes.values()) > room:
        spare = [place for place, slider in sliders.items() if _has_spare_frames(slider)]
        if not spare:
            break
        heaviest = max(spare, key=sizes.__getitem__)
        sizes[heaviest] -= len(json.dumps(sliders[heaviest]["frames"].pop()))
    for place, slider in sliders.items():
        page = page.replace(place, template.render(slider))
    return page


def _has_spare_frames(slider: Slider) -> bool:
    """The first frames are the opening one, the stops and both ends."""
    return len(slider["frames"]) > 3 + len(slider["stops"])
