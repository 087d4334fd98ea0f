"""A week of a class, from `gridlib course` to the two uploads, in Canvas and in Moodle."""

import html
import json
import re
import zipfile
from pathlib import Path

import nbformat
import pytest
from downloads import (
    MAZES,
    NEIGHBORS,
    SLOW,
    STEPS,
    WHY,
    WRAPPER,
    answered,
    canvas_roster,
    code,
    contents,
    fill_in,
    markdown,
    notebook_of,
    posted,
    read,
    refusal,
    role,
    sheet,
    stub,
    succeed,
    write_lessons,
    zipped,
)

from bfskit.classroom.running import runner

MARKS = "course/marks/lab1.csv"
BY_HAND = "course/marks/lab1/by_hand.csv"


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def new_course(*more_cells):
    """The result makes a submission: 1 point for neighbors, and 4 for these steps."""
    write_lessons("mine", {"00.ipynb": MAZES | {"cells": [*MAZES["cells"], *more_cells]}})
    succeed("course", "course", "--from", "mine")
    handout = read(Path("course/release/lab1/00.ipynb"))
    return lambda steps: answered(handout, neighbors=NEIGHBORS, shortest_steps=steps, why="Order.")


def grade(*words):
    return succeed("grade", "course", "lab1", *words, "--roster", "roster.csv")


def feedback():
    with zipfile.ZipFile("course/marks/lab1/feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_week_in_canvas():
    work = new_course(WHY)
    canvas_roster("roster.csv", ["Alpha, Ann", "Beta, Bo", "Gamma, Gil"])
    first = {"alphaann_100_71_00.ipynb": work(STEPS), "betabo_101_72_mine.ipynb": work(WRAPPER)}
    printed = grade(zipped("first.zip", first))
    assert posted(MARKS) == {} and printed.count("mark why by hand") == 2

    fill_in(BY_HAND, "Alpha, Ann", "why", points="1.5", comment="Say <why> it keeps $order$.")
    fill_in(BY_HAND, "Beta, Bo", "why", points="2")
    fill_in(BY_HAND, "Beta, Bo", "shortest_steps", points="1", comment="Write it yourself.")
    grade()
    assert posted(MARKS) == {"Alpha, Ann": "6.5", "Beta, Bo": "4"}
    assert feedback().keys() == first.keys()
    anns = nbformat.reads(feedback()["alphaann_100_71_00.ipynb"], as_version=4)
    nbformat.validate(anns)
    assert "Say &lt;why&gt; it keeps &#36;order&#36;." in anns.cells[0].source
    pages = contents("course/marks/lab1/feedback")

    # Only the late work: the others' marks and pages stay as they are.
    late = {"gammagil_LATE_102_80_00.ipynb": work(STEPS)}
    assert re.search("Gamma.*late", grade(zipped("late.zip", late)))
    fill_in(BY_HAND, "Gamma, Gil", "(whole lab)", points="5", comment="Two points off: late.")
    grade()
    assert posted(MARKS) == {"Alpha, Ann": "6.5", "Beta, Bo": "4", "Gamma, Gil": "5"}
    changed = [path.name for path, page in pages.items() if path.read_bytes() != page]
    assert len(changed) == 1 and changed[0].startswith("gamma")
    assert "0 for" not in Path("course/marks/lab1/summary.html").read_text("utf-8")

    # Ann has a new name, and Bo hands in again.
    canvas_roster("roster.csv", ["Omega, Ann", "Beta, Bo", "Gamma, Gil"])
    again = {"betabo_LATE_101_90_mine.ipynb": work(STEPS)}
    printed = grade(zipped("again.zip", again))
    assert posted(MARKS) == {"Omega, Ann": "6.5", "Gamma, Gil": "5"}
    assert re.search("Beta.*your 1 for shortest_steps was set for earlier work", printed)
    assert not any("beta" in name for name in feedback())

    fill_in(BY_HAND, "Beta, Bo", "why", points="2")
    fill_in(BY_HAND, "Beta, Bo", "shortest_steps", earlier_points="")
    printed = grade("first.zip")  # by mistake
    assert "replaced by later work" in printed
    assert posted(MARKS) == {"Omega, Ann": "6.5", "Beta, Bo": "7", "Gamma, Gil": "5"}
    assert feedback().keys() == {"alphaann_100_71_00.ipynb", *late, *again}
    assert "Write it yourself" not in feedback()["betabo_LATE_101_90_mine.ipynb"]
    kept = contents("course/submitted").values()
    assert all(json.dumps(notebook).encode() in kept for notebook in (first | again).values())


WORKSHEET = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
    "Participant 41,Ann Alpha,a@example.org,Submitted,,20.00,Yes,Monday,-,\n"
    "Participant 42,Ann Alpha,a2@example.org,Submitted,,20.00,Yes,Monday,-,\n"
    "Participant 43,Bo Beta,b@example.org,No submission,,20.00,Yes,-,-,\n"
)
EXPORT = (
    "First name,Last name,ID number,Email address,Assignment: Lab 1 (Real)\n"
    "Ann,Omega,S1,a@example.org,-\nAnn,Alpha,S2,a2@example.org,-\nNew,Comer,,n@example.org,-\n"
)


def test_a_week_in_moodle():
    work = new_course()
    Path("roster.csv").write_text(WORKSHEET)
    folders = [f"Ann Alpha_{number}_assignsubmission_file" for number in (41, 42)]
    files = {f"{folders[0]}/a.ipynb": work(WRAPPER), f"{folders[1]}/a.ipynb": work(STEPS)}
    grade(zipped("all.zip", files))
    assert [(row["Identifier"], row["Grade"]) for row in sheet(MARKS)] == [
        ("Participant 41", "4"),
        ("Participant 42", "20"),
    ]
    assert list(feedback()) == [f"{folder}/feedback.html" for folder in folders]
    assert "20 of 20" in feedback()[f"{folders[1]}/feedback.html"]

    # The gradebook's own export has other columns, a new name and a newcomer without an ID.
    Path("roster.csv").write_text(WORKSHEET.replace("41,Ann Alpha", "41,Ann Omega"))
    grade()
    fill_in(BY_HAND, "Ann Omega", "shortest_steps", points="2")
    Path("roster.csv").write_text(EXPORT)
    before = contents("course")
    assert "--out-of" in refusal("grade", "course", "lab1", "--roster", "roster.csv")
    assert contents("course") == before
    grade("--out-of", "100")
    assert [row["Assignment: Lab 1 (Real)"] for row in sheet(MARKS)] == ["60", "100"]

    # Moodle's names do not say which upload is the later, but the course has seen this one.
    Path("roster.csv").write_text(WORKSHEET)
    assert "earns less" in grade(zipped("again.zip", {f"{folders[1]}/a.ipynb": work(WRAPPER)}))
    for options in [[], ["--again"]]:
        grade("all.zip", *options)
        assert [row["Grade"] for row in sheet(MARKS)] == ["12", "4"]


def test_a_comment_goes_to_moodle_as_it_was_typed_and_replaces_none_unasked():
    work = new_course()
    Path("roster.csv").write_text(WORKSHEET.replace("Yes,-,-,", "Yes,-,-,Nothing came"))
    grade(zipped("all.zip", {"Bo Beta_43_assignsubmission_file/a.ipynb": work(STEPS)}))
    fill_in(BY_HAND, "Bo Beta", "(whole lab)", comment="-1 for <late>")
    assert "Moodle's comment stays" in grade()
    assert sheet(MARKS)[0]["Feedback comments"] == "Nothing came"
    grade("--replace")
    comment = sheet(MARKS)[0]["Feedback comments"]
    assert html.unescape(comment) == "-1 for <late>" and not set(comment) & set("-<'")


def test_a_blank_notebook_does_not_replace_good_work():
    work = new_course()
    canvas_roster("roster.csv", ["Ann"])
    grade(zipped("first.zip", {"ann_100_1_00.ipynb": work(STEPS)}))
    blank = read(Path("course/release/lab1/00.ipynb"))
    assert "fewer answers" in grade(zipped("blank.zip", {"ann_100_2_00.ipynb": blank}))
    assert posted(MARKS) == {"Ann": "5"}
    assert json.dumps(blank).encode() in contents("course/submitted").values()


def test_a_mark_by_hand_outlives_its_row_and_its_file_but_can_be_withdrawn():
    work = new_course()
    canvas_roster("roster.csv", ["Ann"])
    download = zipped("all.zip", {"ann_100_1_00.ipynb": work(STEPS)})
    succeed("grade", "course", "lab1", "--roster", "roster.csv", download)
    fill_in(BY_HAND, "Ann", "(whole lab)", points="3")
    grade()
    by_hand = Path(BY_HAND)
    header = by_hand.read_bytes().splitlines()[0]
    for lose in [by_hand.unlink, lambda: by_hand.write_bytes(header)]:
        lose()
        assert "put back" in grade()
        assert posted(MARKS) == {"Ann": "3"}
    fill_in(BY_HAND, "Ann", "(whole lab)", points="")
    assert "put back" not in grade()
    assert posted(MARKS) == {"Ann": "5"}


def test_a_damaged_notebook_beside_a_sound_one_is_not_posted_as_0():
    second = notebook_of(
        markdown("# Offices"),
        code("from bfskit.exercises import check"),
        stub("is_wall", "x, y, favorite"),
        code('check("is_wall", is_wall)'),
    )
    write_lessons("mine", {"00.ipynb": MAZES, "00b.ipynb": second})
    succeed("course", "course", "--from", "mine")
    first, second = map(read, sorted(Path("course/release/lab1").glob("*.ipynb")))
    first = answered(first, neighbors=NEIGHBORS, shortest_steps=STEPS)
    canvas_roster("roster.csv", ["Ann"])
    files = {"ann_100_1_a.ipynb": json.dumps(first)[:300], "ann_100_2_b.ipynb": second}
    assert "may have held neighbors" in grade(zipped("all.zip", files))
    assert posted(MARKS) == {}
    grade(zipped("sound.zip", {"ann_100_3_a.ipynb": first}))
    assert posted(MARKS) == {"Ann": "5"}


def test_a_new_name_on_a_roster_of_names_alone_is_held_back():
    work = new_course()
    Path("roster.csv").write_text("Ann Alpha\n")
    grade(zipped("all.zip", {"Ann Alpha.ipynb": work(WRAPPER)}))
    fill_in(BY_HAND, "Ann Alpha", "shortest_steps", points="3")
    Path("roster.csv").write_text("Ann Omega\n")
    printed = grade(zipped("all.zip", {"Ann Omega.ipynb": work(WRAPPER)}))
    assert sheet(MARKS) == [] and "same work of Ann Alpha" in printed
    assert "Ann Alpha is not on this roster" in printed
    fill_in(BY_HAND, "Ann Omega", "shortest_steps", points="30")
    assert "at most 4" in refusal("grade", "course", "lab1", "--roster", "roster.csv")
    fill_in(BY_HAND, "Ann Omega", "shortest_steps", points="3")
    grade()
    assert sheet(MARKS) == [{"Name": "Ann Omega", "lab1": "4"}]


def test_a_slow_answer_earns_the_share_that_the_teacher_sets():
    work = new_course()
    canvas_roster("roster.csv", ["slow"])
    grade(zipped("all.zip", {"slow_100_1_00.ipynb": work(SLOW)}))
    assert posted(MARKS) == {"slow": "4.2"}
    shares = Path("course/shares.toml")
    shares.write_text(shares.read_text().replace("slow = 0.8", "slow = 0.5"))
    assert "other shares" in grade()
    assert posted(MARKS) == {"slow": "3"}


def test_a_failure_of_the_checker_is_never_a_mark():
    # The checker needs a temporary folder, and this notebook takes that away.
    spoiled = "import tempfile\ntempfile.tempdir = 'nowhere'\n"
    work = answered(new_course()(STEPS), neighbors=spoiled + NEIGHBORS)
    canvas_roster("roster.csv", ["unlucky"])
    printed = grade(zipped("all.zip", {"unlucky_100_1_00.ipynb": work}))
    assert posted(MARKS) == {} and "The check itself failed" in printed


def test_a_system_that_cannot_fork_gives_the_same_mark_whatever_is_printed(monkeypatch):
    monkeypatch.setattr(runner, "FORKS", False)
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    work = new_course()("import sys\nSAID = sys.stdout.write('→ \\udc80')\n" + STEPS + "    SAID")
    canvas_roster("roster.csv", ["prints"])
    grade(zipped("all.zip", {"prints_100_1_00.ipynb": work}), "--unconfined")
    assert posted(MARKS) == {"prints": "5"}


def test_nbgraders_autotest_lines_become_tests():
    answer = "def double(n):\n    ### BEGIN SOLUTION\n    return 2 * n\n    ### END SOLUTION"
    lesson = notebook_of(
        code(answer, nbgrader=role("double", 0, solution=True, grade=False)),
        code("### AUTOTEST double(2)", nbgrader=role("four", 1, locked=True)),
    )
    lesson["metadata"]["kernelspec"] = {"name": "python3", "display_name": "Python 3"}
    templates = """python3:
    setup: "pass"
    hash: "{{snippet}}"
    dispatch: "type({{snippet}})"
    normalize: "str({{snippet}})"
    check: 'assert {{snippet}} == "{{value}}"'
    success: "pass"
    templates:
        default:
            - test: "{{snippet}}"
              fail: "wrong"
"""
    write_lessons("mine", {"00.ipynb": lesson, "autotests.yml": templates})
    succeed("course", "course", "--from", "mine")
    handout = read(Path("course/release/lab1/00.ipynb"))
    files = {
        "a_100_1_00.ipynb": answered(handout, double="def double(n): return n + n"),
        "a_101_1_00.ipynb": answered(handout, double="def double(n): return n"),
    }
    canvas_roster("roster.csv", ["right", "wrong"])
    grade(zipped("all.zip", files))
    assert posted(MARKS) == {"right": "1", "wrong": "0"}
