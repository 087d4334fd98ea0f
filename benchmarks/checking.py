"""How well and how fast the checker explains attempts, and whether its cases catch broken code.

python benchmarks/checking.py [set_a] [set_b] [set_c] [set_d] [names] [mutants] [--show]

A set is a file in tests/learners. With --show, each first finding is printed for grading.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from runpy import run_path
from statistics import median
from time import perf_counter

TESTS = Path(__file__).parents[1] / "tests"
sys.path.insert(0, str(TESTS))

import mutants  # noqa: E402
from attempts import STYLES, build, first_finding  # noqa: E402

from bfskit.exercises import Report, check, step_into  # noqa: E402
from bfskit.exercises.catalog import EXERCISES  # noqa: E402


def timed_check(name: str, source: str, edit: str | None = None) -> tuple[Report, float]:
    function, began = build(name, source, edit), perf_counter()
    report = check(name, function)
    return report, perf_counter() - began


def print_times(title: str, seconds: list[float]) -> None:
    print(f"  {title}: median {median(seconds):.2f} s, most {max(seconds):.2f} s")


def measure_set(title: str, show: bool) -> None:
    path = TESTS / "learners" / f"{title}.py"
    contents, findings, opened, agreed = run_path(str(path)), {}, 0, 0
    attempts, seconds = contents["ATTEMPTS"], {True: [], False: []}
    for index, (name, fault, source) in enumerate(attempts):
        report, time = timed_check(name, source)
        if report.passed:  # the first check of an exercise works out the right answers too
            time = timed_check(name, source)[1]
        seconds[report.passed].append(time)
        agreed += report.passed == (fault is None)
        opened += step_into(name, build(name, source)).line is not None
        findings[str(index)] = first_finding(report)
        if show and (fault or not report):
            print(f"{index} {name}, {time:.1f} s: {fault}\n    {first_finding(report)}", flush=True)
    print(f"{title}: of {len(attempts)} attempts, {agreed} get their label's verdict")
    print(f"  step_into opens on {opened}")
    print_times("a report", seconds[False])
    print_times("a pass, after the first", seconds[True])
    if (graded := path.with_suffix(".json")).exists():
        count_grades(json.loads(graded.read_text("utf-8")), findings)
    if "NO_SEARCH" in contents:
        slips = [attempts[index][::2] for index in contents["ONE_SLIP"]]
        print_marks("one slip", slips)
        print_marks("no search", contents["NO_SEARCH"])


def count_grades(graded: dict[str, dict[str, str]], findings: dict[str, str]) -> None:
    """A grade holds only for the finding that was graded."""
    grades = Counter(
        each["grade"] if each["finding"] == findings[index] else "changed since they were graded"
        for index, each in graded.items()
    )
    for grade, count in grades.most_common():
        print(f"  {count} of {len(graded)} first findings are {grade}")


def print_marks(title: str, answers: list[tuple[str, str]]) -> None:
    marks = sorted(check(name, build(name, source), seed=0).score for name, source in answers)
    print(f"  marks for {title}: median {median(marks):.2f}, of {marks}")


def measure_names() -> None:
    results = [
        (mistake, *timed_check(name, source, edit))
        for name, (sources, edits) in STYLES.items()
        for mistake, versions in edits.items()
        for source, edit in zip(sources, versions)
        if edit
    ]
    named = sum(report.mistake == mistake for mistake, report, _ in results)
    misnamed = sum(report.mistake not in (mistake, None) for mistake, report, _ in results)
    print(f"names: of {len(results)} usual mistakes, {named} named and {misnamed} misnamed")
    print_times("a report", [seconds for _, _, seconds in results])


def measure_cases() -> None:
    for name in EXERCISES:
        broken = [*mutants.small_mutants(name)]
        broken += mutants.disordered(name) if name in mutants.ORDERED else []
        escaped = mutants.escapes(name, broken, tries=200)
        print(f"mutants of {name}: {len(escaped)} of {len(broken)} are wrong and pass", flush=True)
        for label, case in escaped:
            print(f"  {label} fails on {case}")


def main() -> None:
    chosen = [word for word in sys.argv[1:] if word != "--show"]
    for part in chosen or ["set_d", "names", "mutants"]:
        if part.startswith("set_"):
            measure_set(part, "--show" in sys.argv)
        else:
            {"names": measure_names, "mutants": measure_cases}[part]()


if __name__ == "__main__":
    main()
