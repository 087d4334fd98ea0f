import csv
import json

import plain
import pytest

from gridlib import InputError, Memory, Office, Valley
from gridlib.classroom import handouts
from gridlib.classroom.roster import read_roster
from gridlib.cli import main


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
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_rosters(text, encoding):
    students, _ = read_roster(text.encode(encoding))
    assert [student.name for student in students] == ["Zoë A", "Student B"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name\nA b\nC\na  B", "line 4.*duplicate of line 2"),
        ("id,name\n1,A\n1,B", "line 3.*duplicate"),
        ("id,name\n1,A\n,B", "line 3: found nothing under 'id'"),
        ("id,name\n1.23E+11,A", "rounded"),
        ("A,x\nB,y", "header row"),
        ('name\n"A\nB\nC', "line 2.*quotation"),
        ("name\n", "no students"),
        ("PK\x03\x04", "Excel"),
    ],
)
def test_bad_rosters(text, cause):
    with pytest.raises(InputError, match=cause):
        read_roster(text)


def test_namesakes_are_told_apart_by_a_column():
    students, _ = read_roster("name,seat\nA,1\nA,2", column="Seat")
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
    for row in rows:
        folder = tmp_path / "class/students" / row["folder"]
        memory, office = Memory.load(folder / "memory.txt"), Office.load(folder / "office.txt")
        steps = plain.memory_distances(memory.cells, 71, 1024)[70, 70]
        near = plain.distances(plain.office_cells(office.favorite, 153), (1, 1))
        assert [row["memory_steps"], row["office_steps"]] == [str(steps), str(near[office.goal])]
        assert row["memory_blocking_byte"] == str(memory.blocking_byte())
        assert (
            int(row["valley_three_trips"])
            == Valley.load(folder / "valley.txt").cross(3).arrivals[2]
        )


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


def test_in_a_clash_of_offices_the_newcomer_draws_again(monkeypatch):
    # Two more high bits leave the parity alone, so these two numbers make the same maze.
    twins = {"a": 1364 + 3 * 2**40, "b": 1364}

    def clashing(seed):
        _, student, draw = json.loads(seed)
        return f"{twins[student] if draw == 0 else 1350}\ngoal: 31,39"

    monkeypatch.setattr(handouts, "office_input", clashing)
    assert handouts.office_draws(["a", "b"], "s", {}) == {"a": 0, "b": 1}
    assert handouts.office_draws(["a", "b"], "s", {"b": 0}) == {"a": 1, "b": 0}
