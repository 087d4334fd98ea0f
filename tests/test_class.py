import csv
import json
import re

import plain
import pytest
from downloads import CASES, unpack

from bfskit.classroom import inputs
from bfskit.classroom.cli import main
from bfskit.classroom.roster import read_roster
from gridlib import InputError


@pytest.mark.parametrize(
    "text",
    [
        "Zoë A\nStudent B\n",
        "Students\nName\r\nZoë A\r\n\r\nStudent  B",
        "Lab list;;\n;;\nID;First name;Last name\n1;Zoë;A\n2;Student;B\n;;\n",
        'sep=,\n"Name","E-mail","Notes"\n"Zoë A",a@example.org,"two\nlines"\nStudent B,b',
        "```\nname\nZoë A\nStudent B\n```",
        "Group\tFull name\n1\tZoë\xa0A\n1\tStudent B\n",
        "Student,ID\n   Points Possible,\nZoë A,1\nStudent B,2",
        "Name,Year,Role\nZoë A,First,Student\nStudent B,Last,Student",
        "Student,Year\nZoë A,First\nStudent B,Second",
        "Year,Student\nFirst,Zoë A\nSecond,Student B",
        "section,id,student,note\n,,,Muted\nx,1,Zoë A,\nx,2,Student B\nx,3,Test Student",
        "Students\nZoë A\nStudent B",
        "Names\nID,Name\n1,Zoë A\n2,Student B",
        "Course,BFS\nName,Year\nZoë A,1\nStudent B,2",
        "Student,ID,SIS Login ID,Section,Lab\nMögliche Punkte,,,,5\nZoë A,1,a\nStudent B,2,b",
        "Lab list\nStudent\nZoë A\nStudent B",
        "Name,A Teacher\nID,7\n\nName,Year\nZoë A,1\nStudent B,2",
        "Name,Surname,Email\nZoë,A,a@example.org\nStudent,B,b@example.org",
        "Name;Vorname\nA;Zoë\nB;Student",
        "Nom;Prénom\nA;Zoë\nB;Student",
        "Nombre,Apellidos\nZoë,A\nStudent,B",
        "Name,Surname\nZoë A,A\nStudent B,B",
        "Etunimi,Sukunimi,Osoite\nZoë,A,a@example.org\nStudent,B,b@example.org",
        "Name,ID,Quiz\n(text),[number],%\nZoë A,1,5\nStudent B,2,6",
        "Name,ID,Quiz\n,,points\nZoë A,1,5\nStudent B,2,6",
        "Name,Contact\nZoë A,email\nStudent B,phone",
        "Student,Name\nS1,Zoë A\nS2,Student B",
        "Student #,Name\nzoe,Zoë A\nn/a,Student B",
        "Students\nRole,Student #,Full name\nStudent,1,Zoë A\nStudent,2,Student B",
        "Year,Student\nFirst,Zoë A\nSecond,Student B\nExported: 2027-01-01\nTotal: 2",
        "Name,Score\nZoë A,5\nSubtotal,5\nStudent B,6\nSubtotal,6\nTotal,11",
        "Course: BFS\nZoë A\nStudent B\n\n2 students",
        "Name,Score\nZoë A,5\nStudent B,6\nTotal,11",
        "ID;Name\n1;Zoë A\n2;Student B\nGesamt;2",
        "Prénom,Nom,Adresse de courriel\nZoë,A,a@example.org\nStudent,B,b@example.org",
        "ID | Name\n:--- | ---:\n1 | Zoë A\n2 | Student B",
        "LastName,FirstName,ID,Section\nPoints Possible\nA,Zoë,1\nB,Student,2\nStudent,Test,3",
    ],
)
def test_rosters(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        students = read_roster(text.encode(encoding)).students
        assert [student.name for student in students] == ["Zoë A", "Student B"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name\nA b\nC\na  B", "line 4.*duplicate of line 2"),
        ("id,name\n1,A\n1,B", "line 3.*duplicate"),
        ("id,name\n1,A\n,B", "line 3: found nothing under 'id'"),
        ("id,name\n1.23E+11,A", "rounded"),
        ("A,x\nB,y", "header row"),
        ("Lab list\nA, B\nC, D", "line 2.*header row"),
        ("A, Student\nB, Teacher", "header row"),
        ("A,B,a@example.org\nC,D,c@example.org", "header row"),
        ("A,Student\nB,Student\nC,Student", "header row"),
        ("A,Student\nB,Teacher", "header row"),
        ("A,First\nB,Second", "header row"),
        ('name\n"A\nB\nC', "line 2.*quotation"),
        ("Name,ID\nin full,six digits\nA,1\nB,2", "line 2.*'six digits' under 'ID'"),
        ("name\n", "no students"),
        ("PK\x03\x04", "Excel"),
    ],
)
def test_bad_rosters(text, cause):
    with pytest.raises(InputError, match=cause):
        read_roster(text)


@pytest.mark.parametrize(
    ("name", "count"), json.loads((CASES / "rosters/students.json").read_bytes()).items()
)
def test_saved_rosters(name, count):
    roster = read_roster((CASES / "rosters" / name).read_bytes())
    names = ["Learner Alpha", "Learner Beta", "Learner Gamma"][:count]
    if name == "name-vorname.csv":
        names = ["Lernende Alpha", "Lernender Alpha"]
    elif "Learner" not in roster.students[0].name:
        names = ["Ann Alpha", "Bo Beta", "Gil Gamma"][:count]
    assert all(student.is_named(name) for student, name in zip(roster.students, names, strict=True))
    assert all(student.name in str(roster) for student in roster.students)


@pytest.mark.parametrize(
    "text",
    [
        "Last,First\nA,B\nTotal,C",
        "id,name\n1,A\n2",
        "id,name\n1,A\n2,Average Joe",
        "login,score\nab1,5\ncd,7",
        "Name,Group\nA,1\n\nB",
        "A\nA 2",
    ],
)
def test_an_unusual_last_student_is_no_footer(text):
    assert len(read_roster(text).students) == 2


def test_only_canvas_has_a_test_student():
    assert len(read_roster("name,id\nTest Student,1\nA,2").students) == 2
    assert len(read_roster("A\nStudent\nFirst\nB").students) == 4


def test_namesakes_are_told_apart_by_a_column():
    students = read_roster("name,seat\nA,1\nA,2", column="Seat").students
    assert len({student.folder for student in students}) == 2


def make_class(tmp_path, names, folder="class", seed="s"):
    (tmp_path / "roster.csv").write_text("name\n" + "\n".join(names))
    return main(["class", str(tmp_path / "roster.csv"), str(tmp_path / folder), "--seed", seed])


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.txt")}


def test_the_key_is_right_and_names_stay_text(tmp_path, capsys):
    make_class(tmp_path, ["=1+1", "../../up", "CON"])
    assert "3 of 3" in capsys.readouterr().err
    with (tmp_path / "class/teacher/answer_key.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == ["'=1+1", "../../up", "CON"]
    assert len(set(files(tmp_path / "class/students").values())) == len(files(tmp_path)) == 9
    # The files are read and solved without gridlib, which made the key.
    row = rows[1]
    text = {path.stem: path.read_text() for path in tmp_path.glob(f"class/*/{row['folder']}/*")}
    cells = [tuple(map(int, line.split(","))) for line in text["memory"].split()]
    assert int(row["memory_steps"]) == plain.memory_distances(cells, 71, 1024)[70, 70]
    before = cells.index(tuple(numbers(row["memory_blocking_byte"])))
    assert (70, 70) in plain.memory_distances(cells, 71, before)
    assert (70, 70) not in plain.memory_distances(cells, 71, before + 1)
    favorite, *goal = numbers(text["office"])
    near = plain.distances(plain.office_cells(favorite, 153), (1, 1))
    assert numbers(row["office_goal"]) == goal and int(row["office_steps"]) == near[tuple(goal)]
    assert int(row["office_cells"]) == sum(steps <= 50 for steps in near.values())
    arrivals, _ = plain.crossing(text["valley"].split(), 3)
    assert [int(row["valley_one_trip"]), int(row["valley_three_trips"])] == arrivals[::2]


def numbers(text):
    return [int(digits) for digits in re.findall(r"\d+", text)]


def test_adding_a_student_changes_nobody_else(tmp_path):
    make_class(tmp_path, ["B"], "before")
    make_class(tmp_path, ["A", "B"], "after")
    make_class(tmp_path, ["B"], "other", seed="t")
    before = files(tmp_path / "before")
    assert before.items() < files(tmp_path / "after").items()
    assert not before.items() & files(tmp_path / "other").items()


def test_a_seed_gives_the_files_that_it_always_gave(tmp_path):
    make_class(tmp_path, ["B"])
    key = (tmp_path / "class/teacher/answer_key.csv").read_text("utf-8-sig")
    assert key.splitlines()[1] == '"B","B","b-3e23e816",340,"(63, 58)","(42, 39)",85,113,275,847'


def test_a_second_run_loses_nothing(tmp_path, capsys):
    make_class(tmp_path, ["B"])
    edited = next(tmp_path.glob("class/students/*/office.txt"))
    edited.write_text("edited")
    key = (tmp_path / "class/teacher/answer_key.csv").read_bytes()
    assert make_class(tmp_path, ["A", "B"]) == 0 and edited.read_text() == "edited"
    assert (tmp_path / "class/teacher/answer_key_earlier_1.csv").read_bytes() == key
    assert make_class(tmp_path, ["B"], seed="t") == 1
    assert "another seed" in capsys.readouterr().err


def rerun(tmp_path, roster):
    (tmp_path / "roster.csv").write_text(roster)
    return main(["class", str(tmp_path / "roster.csv"), str(tmp_path / "class"), "--seed", "s"])


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("roster", "said"),
    [
        ("id,name\n00123,Learner Alpha\n00124,Learner Beta", "wrote 0 files"),
        ("id,name\n123,Learner Alpha\n124.0,Learner Beta", "(123) keeps the inputs of"),
        ("name,email\nLearner Alpha,a@example.org\nLearner Beta,b@example.org", "keeps"),
        ("Alpha Learner\nLEARNER BETA", "Alpha Learner keeps"),
        ("login,id,name\nla,00123,L. Alpha\nlb,00124,L. Beta", "(lb) keeps"),
    ],
)
def test_a_class_of_the_first_release_is_unchanged_by_a_rerun(tmp_path, capsys, roster, said):
    unpack("first", tmp_path)
    before = everything(tmp_path / "class")
    assert rerun(tmp_path, roster) == 0 and said in capsys.readouterr().out
    assert everything(tmp_path / "class") == before


def test_a_rerun_names_those_it_does_not_know(tmp_path, capsys):
    unpack("first", tmp_path)
    rerun(tmp_path, "id,name\n00123,Learner Delta\n7,Learner Gamma")
    out = capsys.readouterr().out
    assert "New, with new inputs: Learner Gamma" in out and "roster: Learner Beta" in out
    assert "Delta (00123) has the inputs that were made for Learner Alpha" in out


def test_a_rerun_does_not_guess_between_namesakes(tmp_path, capsys):
    unpack("first", tmp_path)
    assert (
        rerun(tmp_path, "email,name\na@example.org,Learner Beta\nb@example.org,Learner Beta") == 1
    )
    assert "--column" in capsys.readouterr().err


def test_a_cut_input_gets_a_whole_one_beside_it(tmp_path):
    unpack("first", tmp_path)
    path = next(tmp_path.glob("class/students/*/memory.txt"))
    whole = path.read_bytes()
    path.write_bytes(whole[:10240])
    rerun(tmp_path, (tmp_path / "roster.csv").read_text())
    assert path.with_name("memory.new.txt").read_bytes() == whole


def test_in_a_clash_of_offices_the_newcomer_draws_again(monkeypatch):
    # Two more high bits leave the parity alone, so these two numbers make the same maze.
    twins = {"a": 1364 + 3 * 2**40, "b": 1364}

    def clashing(seed):
        _, student, draw = json.loads(seed)
        return f"{twins[student] if draw == 0 else 1350}\ngoal: 31,39"

    monkeypatch.setattr(inputs, "office_input", clashing)
    assert inputs.office_draws(["a", "b"], "s", {}) == {"a": 0, "b": 1}
    assert inputs.office_draws(["a", "b"], "s", {"b": 0}) == {"a": 1, "b": 0}
