"""The choice of an exported slider's frames. tests/browser/test_export.py runs whole exports."""

import json
import re
from itertools import pairwise

from bfskit.classroom.export.frames import sample
from bfskit.classroom.export.sliders import put_sliders


def test_a_short_range_is_drawn_in_full():
    assert sorted(sample(150, 50, [])) == list(range(151))
    assert sample(0, 0, [7]) == [0]


def test_a_long_range_is_sampled_evenly_with_each_stop_and_its_neighbors():
    values = sample(3450, 1024, [2900])
    assert values[:6] == [1024, 2900, 0, 3450, 2899, 2901]
    assert len(set(values)) == len(values) < 90
    assert max(b - a for a, b in pairwise(sorted(values))) == 54


def slider(picture_bytes):
    frames = [
        {"value": value, "picture": "x" * picture_bytes, "text": "</script>"}
        for value in sample(150, 50, [77])
    ]
    return {"label": "n", "description": "", "last": 150, "stops": [77], "frames": frames}


def drawn(page):
    lists = re.findall(r'<script type="application/json">(.*?)</script>', page)
    return [[frame["value"] for frame in json.loads(text)["frames"]] for text in lists]


def test_only_the_heavy_slider_is_thinned_to_fit():
    page = put_sliders("@1 @2", {"@1": slider(10), "@2": slider(5000)}, 100_000)
    light, heavy = drawn(page)
    assert 94_000 < len(page.encode()) <= 100_000
    assert len(light) == 151 and f"{len(heavy)} of the slider's" in page
    assert max(b - a for a, b in pairwise(sorted(heavy))) <= 19


def test_the_opening_the_stops_and_the_ends_are_never_dropped():
    assert drawn(put_sliders("@", {"@": slider(5000)}, 1000)) == [[50, 77, 0, 150]]
