"""The byte count slider."""

from bfskit.plots import Scene
from bfskit.widgets.explorer import Explorer
from gridlib.memory import Memory


def explore_memory(memory: Memory) -> Explorer:
    """The distances after each number of bytes. Play pauses on the byte that cuts the route."""
    cut, blocker = memory.blocking_count(), memory.blocking_byte()

    def scene_at(count: int) -> Scene:
        grid = memory.grid_after(count)
        route = grid.route(memory.start, memory.exit)
        newest = memory.cells[count - 1] if count else None
        title = f"Byte {count} has landed on {newest}" if count else "No byte has landed yet"
        if route:
            result = f"{len(route) - 1} steps"
        else:
            result = f"no route. Byte {cut} cut it, by landing on {blocker}"
            title += " and cut the route" if count == cut else f". Cut by byte {cut} on {blocker}"
        return Scene(
            grid,
            grid.distances(memory.start),
            numbers=memory.size <= 15,
            route=route,
            start=memory.start,
            goal=memory.exit,
            focus=newest,
            focus_label="newest byte",
            marked=[] if route else [blocker],
            marked_label="blocking byte" if cut else "",
            title=title,
            text=f"{memory.source or 'This memory'}, after {count} bytes: {result}.",
        )

    return Explorer(
        scene_at,
        "byte count",
        len(memory.cells),
        value=min(memory.usual_count, cut - 1) if cut else memory.usual_count,
        stops=[cut],
        description="A heatmap of distances from the start, with a shortest route to the exit.",
    )
