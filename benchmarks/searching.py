"""Time each tuned path beside its baseline, check that they agree, and print the ratios."""

import gc
import platform
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import process_time
from typing import Any

import baselines
import numpy as np

from gridlib import Grid, Memory, Valley
from gridlib.generators import memory_input, valley_input

DATA = Path(__file__).parents[1] / "data"
Job = Callable[[], Any]


def race(*jobs: Job, rounds: int) -> list[tuple[float, Any]]:
    """Each job's best processor time and its result. Jobs take turns, so noise falls on all."""
    best: list[tuple[float, Any]] = [(float("inf"), None)] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            gc.collect()
            began = process_time()
            while True:  # a quick job is repeated, or a cold cache would be all that is timed
                start = process_time()
                result = job()
                best[index] = min(best[index][0], process_time() - start), result
                if process_time() - began > 0.05:
                    break
    return best


def plain(result: Any) -> Any:
    """Any form of distance field as {cell: steps}. Other results pass through."""
    if not isinstance(result, np.ndarray):
        return result
    steps = np.ma.filled(result, -1)
    ys, xs = np.nonzero(steps >= 0)
    return dict(zip(zip(xs.tolist(), ys.tolist()), steps[ys, xs].tolist()))


def compare(title: str, ours: Job, others: dict[str, Job], rounds: int = 5) -> None:
    (our_time, our_result), *timed = race(ours, *others.values(), rounds=rounds)
    for name, (time, result) in zip(others, timed):
        if plain(result) != plain(our_result):
            raise SystemExit(f"{title}: gridlib and {name} disagree")
        times = f"{our_time * 1000:.2f} ms | {time * 1000:.2f} ms"
        print(f"| {title} | {name} | {times} | {time / our_time:.1f}× |", flush=True)


def peak_mib(job: Job) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def both_answers(memory: Memory) -> Job:
    def job() -> tuple[int | None, tuple[int, int] | None]:
        vars(memory).pop("_landing_counts", None)  # nothing is carried over between runs
        return memory.steps_after(len(memory.cells) * 1024 // 3450), memory.blocking_byte()

    return job


def distances(walls: Any) -> Any:
    return Grid(walls).distances((0, 0))  # a new Grid, because one remembers its last search


def three_trips(text: str) -> list[int]:
    return Valley.parse(text).cross(3).arrivals


def compare_fields(size: int) -> None:
    walls = np.random.default_rng(1).random((size, size)) < 0.2
    walls[:3, :3] = False  # keep the start from being walled in
    peers = {
        "scipy": partial(baselines.scipy_field, walls),
        "tcod": partial(baselines.tcod_field, walls),
        "networkx": partial(baselines.networkx_distances, walls),
    }
    ours = partial(distances, walls)
    compare(f"Distances {size}×{size}, 20% walls", ours, peers, rounds=3)


def compare_corridor(size: int) -> None:
    walls = np.zeros((size, size), dtype=bool)
    walls[1::4, :-1] = walls[3::4, 1:] = True
    cells = set(map(tuple, np.argwhere(walls.T).tolist()))
    ours, title = partial(distances, walls), f"Corridor {size}×{size}"
    compare(title, ours, {"textbook BFS": partial(baselines.textbook_bfs, cells, size)})
    peers = {"scipy": baselines.scipy_field, "tcod": baselines.tcod_field}
    compare(title, ours, {name: partial(peer, walls) for name, peer in peers.items()})


def print_ratios() -> None:
    print("| Job | Baseline | gridlib | Baseline's time | Ratio |\n" + "|---" * 5 + "|")
    valley, memory = (DATA / "valley_full.txt").read_text(), Memory.load(DATA / "memory_full.txt")
    by_sets = {"set of positions": partial(baselines.valley_by_sets, valley, 3)}
    compare("Valley 120×25, parse and three trips", partial(three_trips, valley), by_sets)
    bisection = {"BFS with bisection": partial(baselines.textbook_memory, memory.cells, 71, 1024)}
    compare("Memory 71×71, both answers", both_answers(memory), bisection)
    compare_fields(711)
    compare_fields(71)
    compare_corridor(711)
    counts = range(len(memory.cells) + 1)
    each = {
        "a BFS per count": lambda: [baselines.textbook_steps(memory.cells, 71, n) for n in counts]
    }
    compare("Route length for every count", memory.steps_by_count, each, rounds=2)


def print_growth() -> None:
    print("\n| Growth | Work | Time | Peak memory |\n" + "|---" * 4 + "|")
    small, large = (both_answers(Memory.parse(memory_input(1, size))) for size in (71, 225))
    (short, _), (long, _) = race(small, large, rounds=5)
    growth = f"{long / short:.1f}× | {peak_mib(large) / peak_mib(small):.1f}×"
    print(f"| Memory 71×71 to 225×225 | {(225 / 71) ** 2:.1f}× the cells | {growth} |")
    small, large = (partial(three_trips, valley_input(1, 120 * n, 25 * n)) for n in (1, 10))
    (short, few), (long, many) = race(small, large, rounds=2)
    work = f"{100 * many[-1] / few[-1]:.0f}× the cells × minutes"
    growth = f"{long / short:.0f}×, to {long:.1f} s | {peak_mib(large):.0f} MiB"
    print(f"| Valley 120×25 to 1200×250 | {work} | {growth} |")


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, numpy {np.__version__}, {platform.machine()}\n")
    print_ratios()
    print_growth()
