"""How well and how fast the checker explains attempts, and whether its cases catch broken code.

python benchmarks/checking.py [set_a] [set_b] [names] [mutants] [--show]
"""

import sys
from pathlib import Path
from runpy import run_path
from statistics import median
from time import process_time

TESTS = Path(__file__).parents[1] / "tests"
sys.path.insert(0, str(TESTS))

import mutants  # noqa: E402
from attempts import STYLES, build  # noqa: E402

from bfskit.exercises import Report, check  # noqa: E402
from bfskit.exercises.catalog import EXERCISES  # noqa: E402


def timed_check(name: str, source: str, edit: str | None = None) -> tuple[Report, float]:
    function, began = build(name, source, edit), process_time()
    report = check(name, function)
    return report, process_time() - began


def print_times(seconds: list[float]) -> None:
    print(
        f"  processor time of a report: median {median(seconds):.2f} s, most {max(seconds):.2f} s"
    )


def measure_set(title: str, show: bool) -> None:
    """Each faulty line of an attempt ends with "# FAULT"."""
    wrong, right, seconds = [], [], []
    for index, (name, fault, source) in enumerate(
        run_path(str(TESTS / "learners" / f"{title}.py"))["ATTEMPTS"]
    ):
        report, time = timed_check(name, source)
        lines = [n for n, line in enumerate(source.split("\n"), start=1) if "# FAULT" in line]
        is_near = any(abs(f.line - n) <= 1 for f in report.findings if f.line for n in lines)
        if fault is None:
            right.append(report.passed)
        else:
            wrong.append((report, is_near, "; " in fault))
            seconds.append(time)
        if show and (fault or not report):
            print(f"{index} {name} {lines} {time:.1f} s {'PASSED ' * report.passed}{fault}")
            for finding in report.findings:
                print(f"    {finding.line} {finding.mistake}: {finding.text}", flush=True)
    doubles = [report for report, _, is_double in wrong if is_double]
    print(f"{title}: {sum(right)} of {len(right)} right attempts pass. Of {len(wrong)} wrong ones:")
    print(f"  {sum(report.passed for report, _, _ in wrong)} pass")
    print(f"  {sum(bool(report.findings) for report, _, _ in wrong)} get a finding")
    print(f"  {sum(is_near for _, is_near, _ in wrong)} get a line on or beside a fault")
    twice = sum(len(report.findings) > 1 for report in doubles)
    print(f"  {twice} of the {len(doubles)} with two faults get two findings or more")
    print_times(seconds)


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
    print_times([seconds for _, _, seconds in results])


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
    for part in chosen or ["set_a", "set_b", "names", "mutants"]:
        if part.startswith("set_"):
            measure_set(part, "--show" in sys.argv)
        else:
            {"names": measure_names, "mutants": measure_cases}[part]()


if __name__ == "__main__":
    main()
