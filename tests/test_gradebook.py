"""The file of marks, which must do a gradebook no harm, and the teacher's own sheet."""

import pytest
from downloads import CASES

from bfskit.classroom import sheets
from bfskit.classroom.cli import main
from bfskit.classroom.grading.by_hand import COLUMNS, HandSheet
from bfskit.classroom.grading.column import GradeColumn
from bfskit.classroom.grading.marks import StudentMarks
from bfskit.classroom.roster import read_roster
from gridlib import InputError

CANVAS = "Student,ID,Section,{}\nPoints Possible,,,13,13,13\nA,1,x"
WORKSHEET = (CASES / "rosters/moodle-worksheet.csv").read_text()


def column_of(roster, into=None, out_of=None, replace=False):
    content = (CASES / "rosters" / roster).read_bytes() if roster.endswith(".csv") else roster
    return GradeColumn(read_roster(content), "lab1", into, out_of, replace)


def lines_for(column, *totals, comment=""):
    """The file's lines, for marks out of 13 in the roster's order."""
    posted = [
        StudentMarks(student, "key", "upload", total=total, comment=comment)
        for student, total in zip(column.roster.students, totals)
        if column.will_post(student, total, 13)
    ]
    return column.sheet(posted, 13).decode("utf-8-sig").splitlines()


def test_marks_are_scaled_into_the_column_that_canvas_has():
    assert lines_for(column_of("canvas.csv"), 6.5, None) == [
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
def test_no_grade_or_excusal_is_lost_unasked(marks, replace, posted, said):
    column = column_of("canvas-existing-marks.csv", replace=replace)
    rows = [line.split(",") for line in lines_for(column, *marks)[2:]]
    assert {row[2]: row[-1] for row in rows} == posted
    for student, mark, words in zip(column.roster.students, marks, said, strict=True):
        difference = column.difference(student, mark, 13)
        assert words in difference and bool(words) == bool(difference)


@pytest.mark.parametrize("roster", ["moodle-out-of-100.csv", "moodle-german.csv", "moodle.csv"])
def test_moodles_export_is_refused_until_the_scale_is_known(roster):
    with pytest.raises(InputError, match="--out-of"):
        column_of(roster)
    assert lines_for(column_of(roster, out_of=100), 11.05)[1].endswith(",85")


def test_a_plain_list_gets_the_labs_own_points():
    assert lines_for(column_of("Ann\nBo"), 4.5, None) == ["Name,lab1", "Ann,4.5"]


def test_the_worksheet_goes_back_whole_with_its_own_scale():
    header, _, _ = lines = lines_for(column_of(WORKSHEET), 6.5, 13, comment="a < b")
    assert header == WORKSHEET.splitlines()[0].replace('"', "")
    assert lines[1] == (
        "Participant 4101,Learner Alpha,alpha@example.org,Submitted for grading,10,20.00,Yes,"
        '"Monday, 7 December 2026, 9:14 AM",-,a &lt; b'
    )


def test_a_worksheet_keeps_its_scale_through_a_spreadsheet_but_needs_one():
    assert ",10,20,Yes," in lines_for(column_of(WORKSHEET.replace("20.00", "20")), 6.5)[1]
    with pytest.raises(InputError, match="graded in points"):
        column_of(WORKSHEET.replace("Maximum Grade", "Scale").replace("20.00", "Pass or fail"))


def test_a_worksheet_is_known_in_another_language():
    column = column_of(
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Zuletzt\n"
        'Teilnehmer/in41,Ann Alpha,a@example.org,Abgegeben,,"20,00",Ja,-'
    )
    assert column.roster.students[0].name == "Ann Alpha"
    assert ',Abgegeben,"1,54","20,00",' in lines_for(column, 1)[1]


def test_a_grade_that_moodle_has_locked_is_listed():
    column = column_of(WORKSHEET.replace("Yes", "No", 1))
    assert len(lines_for(column, 13, 13)) == 2
    assert "locked" in column.difference(column.roster.students[0], 13, 13)


@pytest.mark.parametrize("out_of", [None, 13])
def test_no_points_possible_is_named(out_of):
    with pytest.raises(InputError, match="Points Possible of 0"):
        column_of("Student,ID,Section,Lab 1 (7)\nPoints Possible,,,0.00\nA,1,x", out_of=out_of)


def test_a_scale_must_be_a_number_that_agrees_with_the_gradebook(capsys):
    with pytest.raises(InputError, match="5 Points Possible"):
        column_of("canvas.csv", out_of=100)
    with pytest.raises(InputError, match="20 Maximum Grade"):
        column_of(WORKSHEET, out_of=100)
    for text in ("0", "-1", "nan", "ten"):
        with pytest.raises(SystemExit):
            main(["grade", "course", "lab1", "all.zip", "--roster", "r.csv", f"--out-of={text}"])
        assert "a number above 0" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("roster", "into", "title"),
    [
        ("canvas-titled-column.csv", None, "Lab 1: Breadth-first search (501)"),
        (CANVAS.format("Lab 10 (7),Lab 01 - BFS (8),Lab 1 Final Score"), None, "Lab 01 - BFS (8)"),
        (CANVAS.format("Lab 1: quiz (7),LAB1 (8)"), None, "LAB1 (8)"),
        (CANVAS.format("Lab 12 (7),Essay (8)"), None, "lab1"),
        (CANVAS.format("Lab 1 (7),Search [part 1] (8)"), "search [part 1]", "Search [part 1] (8)"),
        (CANVAS.format("Lab 1 (7),Lab 1 (8)"), "Lab 1 (8)", "Lab 1 (8)"),
        (CANVAS.format("Lab 1 quiz (7)"), "lab1", "lab1"),
    ],
)
def test_which_column_is_the_labs(roster, into, title):
    header = lines_for(column_of(roster, into), 13)[0]
    assert header.endswith(f",{title}") and header.count(title) == 1


@pytest.mark.parametrize(
    ("titles", "into"),
    [("Lab 1 quiz (7)", None), ("Lab 1: quiz (7),Lab 1: BFS (8)", None), ("Lab 1 (7)", "Lba 1")],
)
def test_a_column_in_doubt_is_not_guessed(titles, into):
    with pytest.raises(InputError, match="--into with one of 'Lab 1"):
        column_of(CANVAS.format(titles), into)


def test_marks_keep_the_rosters_form():
    text = "First name;Surname;Email address\n=1+1;Zoë;Zoe@Example.org"
    assert lines_for(column_of(text, out_of=13), 4.5) == [
        "First name;Surname;Email address;lab1",
        "'=1+1;Zoë;Zoe@Example.org;4.5",
    ]
    text = "Student;ID;Section;Lab 1 (7)\nPoints Possible;;;13,00\nA;1;x;"
    assert lines_for(column_of(text), 4.5)[-1] == "A;1;x;4,5"


def test_a_different_file_is_kept_and_one_that_is_open_gets_a_newer_one(tmp_path, monkeypatch):
    path = tmp_path / "lab1.csv"
    for content in (b"first", b"first", b"second"):
        sheets.save_sheet(path, content)
    write_whole = sheets.write_whole

    def locked(target, content):
        if target == path:
            raise PermissionError(13, "Access is denied")
        write_whole(target, content)

    monkeypatch.setattr(sheets, "write_whole", locked)
    assert "Excel" in sheets.save_sheet(path, b"third").notes[0]
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {
        "lab1_earlier_1.csv": b"first",
        "lab1.csv": b"second",
        "lab1_newer_1.csv": b"third",
    }


def hand_sheet(tmp_path, *rows, separator=",", encoding="utf-8"):
    path = tmp_path / "by_hand.csv"
    path.write_bytes("\r\n".join([separator.join(COLUMNS), *rows]).encode(encoding))
    return HandSheet(path)


def test_the_teachers_sheet_survives_a_european_spreadsheet_and_a_rewrite(tmp_path):
    typed = 'Zoë;why;2;;1,5;"- Très bien;\r\n""merci""";;;zoe;v1'
    sheet = hand_sheet(tmp_path, typed, separator=";", encoding="cp1252")
    sheet.save([])
    row = HandSheet(sheet.path).row("zoe", "why")
    assert (row.points, row.comment) == ("1,5", '- Très bien;\n"merci"')


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["A,why,2,,two,,,,a,v1"], "line 2.*'two' under 'points'"),
        (["A,why,2,,1,5,,,,a,v1"], "line 2.*11 columns"),
        (["A,why,2,,1"], "line 2.*no key"),
        (["A,why,2,,1,,,,a,v1", "A,why,2,,2,,,,a,v1"], "line 3.*again"),
    ],
)
def test_a_slip_in_the_teachers_sheet_is_named(tmp_path, rows, cause):
    with pytest.raises(InputError, match=f"by_hand.csv, {cause}"):
        hand_sheet(tmp_path, *rows)
