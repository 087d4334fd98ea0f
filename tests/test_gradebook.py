"""The file of marks, which must do a gradebook no harm."""

import pytest
from downloads import CASES

from bfskit.classroom import sheets
from bfskit.classroom.cli import main
from bfskit.classroom.grading.column import GradeColumn
from bfskit.classroom.roster import read_roster
from gridlib import InputError

CANVAS = "Student,ID,Section,{}\nPoints Possible\nA,1,x"


def column_of(roster, into="", worth=0, replace=False):
    content = (CASES / "rosters" / roster).read_bytes() if roster.endswith(".csv") else roster
    return GradeColumn(read_roster(content), "lab1", into, worth, replace)


@pytest.fixture
def write(tmp_path):
    def write(column, *marks):
        """The file's lines and what is said, for marks out of 13 in the roster's order."""
        given = {s: mark for s, mark in zip(column.roster.students, marks) if mark is not None}
        news = column.write(tmp_path / "lab1.csv", given, 13)
        return (tmp_path / "lab1.csv").read_text("utf-8-sig").splitlines(), "\n".join(news)

    return write


def test_marks_are_scaled_into_the_column_that_canvas_has(write):
    lines, _ = write(column := column_of("canvas.csv"), 6.5, None)
    assert not column.is_unscaled and lines == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (501)",
        "Points Possible,,,,,5",
        '"Alpha, Learner",101,S01,la,A,2.5',
    ]


@pytest.mark.parametrize(
    ("marks", "replace", "posted", "said"),
    [
        ([None, None, None], False, {}, ["", "EX stays", "11.00 stays"]),
        ([None, None, None], True, {}, ["", "EX stays", "11.00 stays"]),
        ([0, 13, 13], False, {"101": "0"}, ["", "EX stays", "here is 13 (--replace"]),
        ([1, 13, 11], False, {"101": "1", "103": "11"}, ["", "EX stays", ""]),
        ([1, 13, 9], True, {"101": "1", "103": "9"}, ["", "EX stays", "9 replaces"]),
    ],
)
def test_no_grade_or_excusal_is_lost_unasked(write, marks, replace, posted, said):
    column = column_of("canvas-existing-marks.csv", replace=replace)
    rows = [line.split(",") for line in write(column, *marks)[0][2:]]
    assert {row[2]: row[-1] for row in rows} == posted
    for student, mark, words in zip(column.roster.students, marks, said, strict=True):
        difference = column.difference(student, mark, 13)
        assert words in difference and bool(words) == bool(difference)


def test_moodle_does_not_say_what_a_lab_is_out_of(write):
    lines, _ = write(column := column_of("moodle-out-of-100.csv"), 13, 13)
    assert lines[1:] == ["Ann,Alpha,S1,,,a@example.org,-,1790000000,13"] and column.is_unscaled
    lines, _ = write(column := column_of("moodle-out-of-100.csv", worth=100), 13, 11.05)
    assert [line.split(",")[-1] for line in lines[1:]] == ["100", "85"] and not column.is_unscaled


def test_a_scale_must_be_a_number_that_agrees_with_canvas(capsys):
    with pytest.raises(InputError, match="5 Points Possible"):
        column_of("canvas.csv", worth=100)
    for text in ("0", "-1", "nan", "ten"):
        with pytest.raises(SystemExit):
            main(["grade", "course", "lab1", "all.zip", "--roster", "r.csv", f"--out-of={text}"])
        assert "a number above 0" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("roster", "into", "title"),
    [
        ("canvas-titled-column.csv", "", "Lab 1: Breadth-first search (501)"),
        ("moodle-german.csv", "", "Aufgabe: Lab 1 (Punkte)"),
        (CANVAS.format("Lab 10 (7),Lab 01 - BFS (8),Lab 1 Current Score"), "", "Lab 01 - BFS (8)"),
        (CANVAS.format("Lab 1: quiz (7),LAB1 (8)"), "", "LAB1 (8)"),
        (CANVAS.format("Lab 12 (7),Essay (8)"), "", "lab1"),
        (CANVAS.format("Lab 1 (7),Search [part 1] (8)"), "search [part 1]", "Search [part 1] (8)"),
        (CANVAS.format("Lab 1 (7),Lab 1 (8)"), "Lab 1 (8)", "Lab 1 (8)"),
        (CANVAS.format("Lab 1 quiz (7)"), "lab1", "lab1"),
    ],
)
def test_which_column_is_the_labs(write, roster, into, title):
    header = write(column_of(roster, into), 13)[0][0]
    assert header.endswith(f",{title}") and header.count(title) == 1


@pytest.mark.parametrize(
    ("titles", "into"),
    [("Lab 1 quiz (7)", ""), ("Lab 1: quiz (7),Lab 1: BFS (8)", ""), ("Lab 1 (7)", "Lba 1")],
)
def test_a_column_in_doubt_is_not_guessed(titles, into):
    with pytest.raises(InputError, match="--into with one of 'Lab 1"):
        column_of(CANVAS.format(titles), into)


def test_marks_keep_the_rosters_form(write, tmp_path):
    text = "First name;Surname;Email address\n=1+1;Zoë;Zoe@Example.org"
    assert write(column_of(text), 4.5)[0] == [
        "First name;Surname;Email address;lab1",
        "'=1+1;Zoë;Zoe@Example.org;4.5",
    ]
    text = "Student;ID;Section;Lab 1 (7)\nPoints Possible;;;13,00\nA;1;x;"
    assert write(column_of(text), 4.5)[0][-1] == "A;1;x;4,5"
    assert "Zoë" in (tmp_path / "lab1_earlier_1.csv").read_text("utf-8")


def test_a_file_that_is_open_in_excel_gets_a_newer_one_beside_it(write, tmp_path, monkeypatch):
    earlier, _ = write(column_of("canvas.csv"), 0)
    write_whole = sheets.write_whole

    def locked(path, content):
        if path.name == "lab1.csv":
            raise PermissionError(13, "Access is denied")
        write_whole(path, content)

    monkeypatch.setattr(sheets, "write_whole", locked)
    lines, said = write(column_of("canvas.csv"), 13)
    assert lines == earlier and "lab1_newer_1.csv" in said and "Excel" in said
    assert sorted(path.name for path in tmp_path.iterdir()) == ["lab1.csv", "lab1_newer_1.csv"]
    assert (tmp_path / "lab1_newer_1.csv").read_text("utf-8").endswith(",5\n")
