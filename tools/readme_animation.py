"""Draw the README's animation with the kit's own canvas."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from bfskit.plots import Scene
from bfskit.plots.canvas import Canvas
from gridlib import Memory, bfs

ROOT = Path(__file__).parents[1]
FRAMES = 48
FRAME_MS = 110
PAUSE_MS = 2000


def scenes_of_a_search(memory: Memory) -> list[Scene]:
    """The finished search comes first, for viewers that show only one frame."""
    grid = memory.grid_after(memory.usual_count)
    search = bfs(memory.start, grid.neighbors)
    layers = search.layers()
    farthest = len(layers) - 1
    limits = [frame * farthest // FRAMES for frame in range(FRAMES)]
    scenes = []
    for limit in [farthest, *limits]:
        reached = {cell: steps for cell, steps in search.distances.items() if steps <= limit}
        scene = Scene(
            grid,
            reached,
            route=search.path_to(memory.exit) if memory.exit in reached else None,
            start=memory.start,
            goal=memory.exit,
            scale=farthest,
            marked=layers[limit],
            marked_label="frontier",
            title=f"Layer {limit}",
        )
        scenes.append(scene)
    return scenes


def main() -> None:
    canvas = Canvas()
    frames = []
    for scene in scenes_of_a_search(Memory.load(ROOT / "data/memory_full.txt")):
        picture = Image.open(BytesIO(canvas.render([scene]))).convert("RGB")
        frames.append(picture.quantize(128, dither=Image.Dither.NONE))
    first, *rest = frames
    durations = [PAUSE_MS] + [FRAME_MS] * len(rest)
    first.save(
        ROOT / "docs/search.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
