"""How well and how fast the checker explains attempts, and whether its cases catch broken code.

A set of attempts is a Python file like those in tests/learners. Its grades, if it has any, lie
beside it in a JSON file of the same name.
"""

import argparse
import json
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

# These two are found by way of the line above.
import mutants
from attempts import SETS, Attempt, first_finding, read_set, verdict_of

from bfskit.exercises import Report, check
from bfskit.exercises.catalog import EXERCISES

QUICK_COUNT = 8


@dataclass(frozen=True)
class Result:
    number: int
    attempt: Attempt
    report: Report
    seconds: float


def run_set(attempts):
    check("neighbors", lambda cell, walls, width, height: [])  # start the worker
    results = []
    for number, attempt in enumerate(attempts):
        function = attempt.function()
        began = perf_counter()
        report = check(attempt.exercise, function)
        results.append(Result(number, attempt, report, perf_counter() - began))
    return results


def print_verdicts(results):
    for label in ("wrong", "slow", "right"):
        labelled = [result for result in results if result.attempt.verdict == label]
        others = [result for result in labelled if verdict_of(result.report) != label]
        print(f"  {len(labelled) - len(others)} of {len(labelled)} labelled {label} are found so")
        for result in others:
            print(f"    {result.number}, {result.attempt.exercise}: {verdict_of(result.report)}")


def print_times(title, results):
    if results:
        seconds = [result.seconds for result in results]
        print(f"  {title}: median {median(seconds):.2f} s, most {max(seconds):.2f} s")


def print_grades(title, results, grades):
    """A grade holds only for the finding that was graded."""
    graded = [result for result in results if str(result.number) in grades]
    counts = Counter()
    later_false = 0
    for result in graded:
        entry = grades[str(result.number)]
        is_current = entry["finding"] == first_finding(result.report)
        counts[entry["grade"] if is_current else "changed since they were graded"] += 1
        later_false += entry["later_false"]
    if graded:
        print(f"  first findings on {len(graded)} {title}, with {later_false} later ones false:")
    for grade, count in counts.most_common():
        print(f"    {count} {grade} ({count / len(graded):.0%})")


def page_for_grader(result):
    attempt = result.attempt
    numbered = enumerate(attempt.source.splitlines(), start=1)
    code = "\n".join(f"{number:>3}  {line}" for number, line in numbered)
    parts = [
        f"## {result.number}: {attempt.exercise}",
        f"Labelled {attempt.verdict}. {attempt.fault or ''}",
        f"```\n{code}\n```",
        f"The report:\n\n```\n{result.report}\n```",
    ]
    for number, finding in enumerate(result.report.findings, start=1):
        lines = [place.line for place in finding.places]
        parts.append(f"Finding {number} ({finding.kind}, lines {lines}): {finding.text}")
    return "\n\n".join(parts)


def write_for_grader(results, folder, name):
    folder.mkdir(parents=True, exist_ok=True)
    pages = "\n\n".join(map(page_for_grader, results))
    (folder / f"{name}.md").write_text(pages + "\n", "utf-8")
    form = {}
    for result in results:
        if result.attempt.verdict == "wrong" or result.report.findings:
            blanks = {"grade": "", "later_false": 0, "why": ""}
            form[result.number] = {"finding": first_finding(result.report), **blanks}
    form_path = folder / f"{name}.json"
    if form_path.exists():
        print(f"  {form_path} is kept as it is, since it may hold grades")
    else:
        form_path.write_text(json.dumps(form, indent=1, ensure_ascii=False) + "\n", "utf-8")


def measure_set(path, options):
    attempts = read_set(path)
    results = run_set(attempts[:QUICK_COUNT] if options.quick else attempts)
    print(f"{path.name}: {len(results)} attempts")
    print_verdicts(results)
    print_times("any report", results)
    print_times("a failure", [result for result in results if not result.report.passed])
    print_times("a pass", [result for result in results if result.report.passed])
    if options.write:
        write_for_grader(results, options.write, path.stem)
    elif path.with_suffix(".json").exists():
        grades = json.loads(path.with_suffix(".json").read_text("utf-8"))
        wrong = [result for result in results if result.attempt.verdict == "wrong"]
        others = [result for result in results if result.attempt.verdict != "wrong"]
        print_grades("wrong attempts", wrong, grades)
        print_grades("other attempts", others, grades)


def measure_cases():
    for name in EXERCISES:
        broken = [*mutants.small_mutants(name)]
        if name in mutants.ORDERED:
            broken += mutants.disordered(name)
        escaped = mutants.escapes(name, broken, tries=200)
        print(f"mutants of {name}: {len(escaped)} of {len(broken)} are wrong and pass", flush=True)
        for label, case in escaped:
            print(f"  {label} fails on {case}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, help="by default, those in tests/learners")
    parser.add_argument("--write", type=Path, metavar="FOLDER", help="write reports for a grader")
    parser.add_argument("--mutants", action="store_true", help="test the cases, and run no set")
    parser.add_argument("--quick", action="store_true", help="only the start of one set")
    options = parser.parse_args()
    if options.mutants:
        measure_cases()
        return
    paths = options.sets or SETS
    for path in paths[:1] if options.quick else paths:
        measure_set(path, options)


if __name__ == "__main__":
    main()
