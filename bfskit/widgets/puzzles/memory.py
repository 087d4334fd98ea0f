"""The slider over the count of fallen bytes."""

from bfskit.plots import Scene
from bfskit.widgets.explorer import Explorer, SteadyExplorer
from bfskit.widgets.wording import counted
from gridlib import Memory

LARGEST_NUMBERED_SIZE = 15
DESCRIPTION = "A heatmap of distances from the start, with a shortest route to the exit."


def explore_memory(memory: Memory) -> Explorer:
    """The distances after each number of bytes. Play pauses on the byte that cuts the route."""
    cut = memory.blocking_count()
    blocker = memory.blocking_byte()
    name = memory.source or "This memory"

    def scene_at(count: int) -> Scene:
        grid = memory.grid_after(count)
        route = grid.route(memory.start, memory.exit)
        newest = memory.cells[count - 1] if count else None
        title = f"Byte {count} has landed on {newest}" if count else "No byte has landed yet"
        if route:
            result = counted(len(route) - 1, "step")
        else:
            result = f"no route. Byte {cut} cut it, by landing on {blocker}"
            title += " and cut the route" if count == cut else f". Cut by byte {cut} on {blocker}"
        return Scene(
            grid,
            grid.distances(memory.start),
            numbers=memory.size <= LARGEST_NUMBERED_SIZE,
            route=route,
            start=memory.start,
            goal=memory.exit,
            focus=newest,
            focus_label="newest byte",
            marked=[] if route else [blocker],
            marked_label="blocking byte" if cut else "",
            title=title,
            text=f"{name}, after {counted(count, 'byte')}: {result}.",
        )

    # It opens where there is still a route to see.
    opening = min(memory.usual_count, cut - 1) if cut else memory.usual_count
    last = len(memory.cells)
    return SteadyExplorer(
        scene_at, "byte count", last, value=opening, stops=[cut], description=DESCRIPTION
    )
