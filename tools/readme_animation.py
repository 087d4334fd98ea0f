"""Draw the README's animation with the kit's own canvas."""

from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from bfskit.plots import Scene
from bfskit.plots.canvas import Canvas
from gridlib import Memory

ROOT = Path(__file__).parents[1]
FRAMES = 48


def main() -> None:
    memory, canvas = Memory.load(ROOT / "data/memory_full.txt"), Canvas()
    grid = memory.grid_after(memory.usual_count)
    distances, route = grid.distances(memory.start), grid.route(memory.start, memory.exit)
    farthest = int(distances.max())
    frames = []
    # The finished search comes first, for viewers that show only one frame.
    for limit in [farthest, *np.linspace(0, farthest, FRAMES, endpoint=False, dtype=int)]:
        scene = Scene(
            grid,
            np.ma.masked_greater(distances, limit),
            route=route if limit >= distances[-1, -1] else None,
            start=memory.start,
            goal=memory.exit,
            scale=farthest,
            marked=[(x, y) for y, x in np.argwhere(distances.filled(-1) == limit).tolist()],
            marked_label="frontier",
            title=f"Layer {limit}",
        )
        frames.append(Image.open(BytesIO(canvas.render([scene]))).convert("RGB"))
    first, *rest = (frame.quantize(128, dither=Image.Dither.NONE) for frame in frames)
    durations = [2000] + [110] * FRAMES
    first.save(
        ROOT / "docs/search.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
