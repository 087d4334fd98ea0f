"""Time each tuned path beside its baseline, check that they agree, and print the ratios."""

import argparse
import gc
import platform
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple

import baselines
import numpy as np

from gridlib import Grid, Memory, Valley
from gridlib.generators import memory_input, valley_input

DATA = Path(__file__).parents[1] / "data"
Job = Callable[[], Any]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--quick", action="store_true", help="one round, on smaller inputs")
QUICK = parser.parse_args().quick


class Timing(NamedTuple):
    seconds: float
    result: Any


def race(*jobs: Job, rounds: int) -> list[Timing]:
    """Each job's best processor time and its result. Jobs take turns, so noise falls on all."""
    best = [Timing(float("inf"), None)] * len(jobs)
    for _ in range(1 if QUICK else rounds):
        for index, job in enumerate(jobs):
            gc.collect()
            began = process_time()
            while True:  # a quick job is repeated, or a cold cache would be all that is timed
                start = process_time()
                result = job()
                seconds = process_time() - start
                best[index] = Timing(min(best[index].seconds, seconds), result)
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
    print("| Job | Baseline | gridlib | Baseline's time | Ratio |\n|---|---|---|---|---|")
    valley = (DATA / "valley_full.txt").read_text()
    by_sets = {"set of positions": partial(baselines.valley_by_sets, valley, 3)}
    compare("Valley 120×25, parse and three trips", partial(three_trips, valley), by_sets)

    memory = Memory.load(DATA / "memory_full.txt")
    bisection = {"BFS with bisection": partial(baselines.textbook_memory, memory.cells, 71, 1024)}
    compare("Memory 71×71, both answers", both_answers(memory), bisection)

    large = 151 if QUICK else 711
    compare_fields(large)
    compare_fields(71)
    compare_corridor(large)
    compare_every_count(Memory.load(DATA / "memory_small.txt") if QUICK else memory)


def compare_every_count(memory: Memory) -> None:
    def search_each() -> list[int | None]:
        counts = range(len(memory.cells) + 1)
        return [baselines.textbook_steps(memory.cells, memory.size, count) for count in counts]

    baseline = {"a BFS per count": search_each}
    compare("Route length for every count", memory.steps_by_count, baseline, rounds=2)


def print_memory_growth() -> None:
    size = 101 if QUICK else 225
    work = f"{(size / 71) ** 2:.1f}× the cells"
    small = Memory.parse(memory_input(1, 71))
    large = Memory.parse(memory_input(1, size))
    jobs = {
        "Both answers": (both_answers(small), both_answers(large)),
        "Route length for every count": (small.steps_by_count, large.steps_by_count),
    }
    for title, (small_job, large_job) in jobs.items():
        short, long = race(small_job, large_job, rounds=5)
        time = long.seconds / short.seconds
        peak = peak_mib(large_job) / peak_mib(small_job)
        print(f"| {title}, 71×71 to {size}×{size} | {work} | {time:.1f}× | {peak:.1f}× |")


def print_valley_growth() -> None:
    scale = 2 if QUICK else 10
    small_job = partial(three_trips, valley_input(1, 120, 25))
    large_job = partial(three_trips, valley_input(1, 120 * scale, 25 * scale))
    short, long = race(small_job, large_job, rounds=2)
    work = f"{scale**2 * long.result[-1] / short.result[-1]:.0f}× the cells × minutes"
    time = f"{long.seconds / short.seconds:.0f}×, to {long.seconds:.1f} s"
    title = f"Valley 120×25 to {120 * scale}×{25 * scale}"
    print(f"| {title} | {work} | {time} | {peak_mib(large_job):.0f} MiB |")


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, numpy {np.__version__}, {platform.machine()}\n")
    print_ratios()
    print("\n| Growth | Work | Time | Peak memory |\n|---|---|---|---|")
    print_memory_growth()
    print_valley_growth()
