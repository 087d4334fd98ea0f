"""Time each puzzle lesson's slider beside a fresh pyplot figure, in the kernel and a browser."""

import gc
import inspect
import io
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import psutil
from lab import Lab, running_lab
from lessons import NOTEBOOKS, run_lesson

from gridlib.plots import Scene
from gridlib.widgets import Explorer

PUZZLES = {1: "memory", 2: "office", 3: "valley"}
MOVES = 30
# Press an arrow key on the slider, and wait until the new picture has loaded.
TIME_A_MOVE = """box => new Promise(resolve => {
    const began = performance.now();
    const done = () => resolve(performance.now() - began);
    box.addEventListener("load", done, {capture: true, once: true});
    const press = new KeyboardEvent("keydown", {key: "ArrowRight"});
    box.querySelector(".noUi-handle").dispatchEvent(press);
})"""


def fresh_figure(scene: Scene) -> None:
    """The usual way, and with less in it: just the heatmap, the route and a color bar."""
    figure, ax = plt.subplots()
    values = (
        scene.distance_array() if scene.distances is not None else sum(scene.blizzards.values())
    )
    figure.colorbar(ax.imshow(values))
    ax.plot(*zip(*(scene.route or [scene.start])))


def in_the_kernel(explorer: Explorer) -> tuple[float, float]:
    ours, theirs = [], []
    for value in np.linspace(0, explorer.slider.max, MOVES, dtype=int).tolist():
        began = perf_counter()
        explorer.slider.value = value
        middle = perf_counter()
        fresh_figure(explorer._scene_at(value))
        plt.savefig(io.BytesIO(), format="png")
        plt.close()
        ours.append(middle - began)
        theirs.append(perf_counter() - middle)
    return median(ours) * 1000, median(theirs) * 1000


def in_the_browser(lab: Lab, folder: Path, number: int) -> tuple[float, float]:
    notebook = nbformat.read(NOTEBOOKS[number], 4)
    baseline = f"""import ipywidgets, matplotlib.pyplot as plt
{inspect.getsource(fresh_figure)}
slider = ipywidgets.IntSlider(timed.slider.value, max=timed.slider.max, description="baseline")
def redraw(value):
    fresh_figure(timed._scene_at(value))
    plt.show()
ipywidgets.interact(redraw, value=slider);"""
    sources = [f"timed = explore({PUZZLES[number]})\ntimed", baseline]
    notebook.cells += [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(notebook, folder / "notebooks" / f"timed{number}.ipynb")
    lab.open(f"timed{number}.ipynb")
    lab.run_all()
    lab.page.locator(".widget-interact img").wait_for()

    def time_moves(box: Any) -> float:
        box.scroll_into_view_if_needed()
        times = []
        for _ in range(MOVES):
            lab.page.wait_for_timeout(150)
            times.append(box.evaluate(TIME_A_MOVE))
        return median(times)

    ours, theirs = (lab.page.locator(kind).last for kind in (".gridlib-live", ".widget-interact"))
    return time_moves(ours), time_moves(theirs)


def resident_mib_after(explorer: Explorer, frames: int) -> float:
    for frame in range(frames):
        explorer.slider.value = frame
    gc.collect()
    return psutil.Process().memory_info().rss / 2**20


def print_row(where: str, number: int, times: tuple[float, float], target: str) -> None:
    ours, theirs = times
    cells = [where, PUZZLES[number], f"{ours:.0f} ms", f"{theirs:.0f} ms", f"{theirs / ours:.1f}×"]
    print(f"| {' | '.join(cells)} | {target} |", flush=True)


def main() -> None:
    plt.switch_backend("agg")
    with redirect_stdout(io.StringIO()):
        explorers = {number: run_lesson(number)[1][-2] for number in PUZZLES}
    print("\n| Where | Slider | gridlib | Fresh figure | Ratio | Target |\n" + "|---" * 6 + "|")
    for number, explorer in explorers.items():
        print_row("Kernel", number, in_the_kernel(explorer), "5×")
    with tempfile.TemporaryDirectory() as name, running_lab(Path(name)) as lab:
        for number in PUZZLES:
            print_row("Browser", number, in_the_browser(lab, Path(name), number), "2.5×")
    before, after = (resident_mib_after(explorers[1], frames) for frames in (100, 3000))
    print(f"\nResident memory: {before:.0f} MiB, and {after:.0f} MiB after 3,000 more frames.")


if __name__ == "__main__":
    main()
