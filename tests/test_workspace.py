"""A learner's folder: updates, a teacher's own lessons, and nothing lost."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from downloads import code, dead_links, read, unpack

from bfskit.classroom import workspace
from bfskit.classroom.cli import main
from bfskit.classroom.files import KIT, TEACHERS, kit_files, lessons
from bfskit.classroom.old_imports import with_new_imports
from bfskit.saving import write_whole

FIRST = "notebooks/00_breadth_first_search.ipynb"
BESIDE = "notebooks/00_breadth_first_search.new.ipynb"
posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX limits and process groups")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def change(path, edit):
    notebook = read(Path(path))
    edit(notebook)
    Path(path).write_text(json.dumps(notebook))
    return Path(path).read_bytes()


def run_it(notebook):
    notebook["metadata"]["language_info"]["version"] = "3.12.1"
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
        if cell["cell_type"] == "code":
            cell.update(execution_count=99, outputs=[])
            cell["metadata"].update(scrolled=True, trusted=True)
    notebook["cells"].append(code([]))


def add_a_line(notebook):
    notebook["cells"][1]["source"] += "\n# mine"


@pytest.mark.parametrize(
    "edit",
    [
        add_a_line,
        lambda notebook: notebook["cells"].pop(2),
        lambda notebook: notebook["cells"].reverse(),
        lambda notebook: notebook["cells"].append(code("1")),
        lambda notebook: notebook["cells"][0]["metadata"].update(tags=["mine"]),
        lambda notebook: notebook.pop("cells"),
    ],
)
def test_an_update_keeps_an_edited_lesson_and_puts_the_new_one_beside_it(edit, capsys):
    main(["init", "teacher"])
    main(["init", "bfs"])
    mine = change(f"bfs/{FIRST}", edit)
    main(["init", "bfs"])
    assert not Path("bfs", BESIDE).exists()  # there is nothing new yet
    newer = change(f"teacher/{FIRST}", lambda notebook: notebook["cells"].append(code("2")))
    main(["init", "bfs", "--from", "teacher"])
    assert [Path("bfs", name).read_bytes() for name in (FIRST, BESIDE)] == [mine, newer]
    assert Path(BESIDE).name in capsys.readouterr().out


def test_an_update_refreshes_a_lesson_that_was_only_run_and_remembers_its_source(capsys):
    main(["init", "teacher"])
    main(["init", "bfs", "--from", "teacher"])
    ran = change(f"bfs/{FIRST}", run_it)
    main(["init", "bfs"])
    assert Path("bfs", FIRST).read_bytes() == ran
    newer = change(f"teacher/{FIRST}", add_a_line)
    for name in ("notebooks/extra.ipynb", "notebooks/tools.py", "data/mine/private.txt"):
        Path("teacher", name).write_text("{}")
    main(["init", "bfs"])
    assert Path("bfs", FIRST).read_bytes() == newer and not list(Path("bfs").rglob("*.new.*"))
    assert Path("bfs/notebooks/extra.ipynb").exists() and Path("bfs/notebooks/tools.py").exists()
    assert not Path("bfs/data/mine/private.txt").exists()
    Path("teacher").rename("gone")
    assert main(["init", "bfs"]) == 0 and Path("bfs", FIRST).read_bytes() == newer
    assert main(["init", "bfs", "--from", "typo"]) == 1 and "typo" in capsys.readouterr().err


def test_a_folder_of_the_first_release_is_updated():
    unpack("first", ".")
    second = next(Path("bfs/notebooks").glob("01_*"))
    mine = change(f"bfs/{FIRST}", add_a_line)
    change(second, run_it)
    main(["init", "bfs"])
    assert Path("bfs", FIRST).read_bytes() == mine
    assert Path("bfs", BESIDE).read_bytes() == (KIT / FIRST).read_bytes()
    for path in lessons()[1:]:
        assert Path("bfs/notebooks", path.name).read_bytes() == path.read_bytes()


def test_a_folder_with_stamps_is_updated_and_its_old_imports_are_named(capsys):
    unpack("second", ".")
    mine = change(f"bfs/{FIRST}", add_a_line)
    change("bfs/notebooks/00b_graphs.ipynb", run_it)
    Path("bfs/notebooks/helpers.py").write_text("from gridlib import Grid, plots")
    Path("bfs/notebooks/plain.py").write_text("from gridlib import Grid")
    main(["init", "bfs"])
    assert Path("bfs", FIRST).read_bytes() == mine
    graphs = "notebooks/00b_graphs.ipynb"
    assert Path("bfs", graphs).read_bytes() == (KIT / graphs).read_bytes()
    named = capsys.readouterr().out.partition("bfskit.exercises:")[2].split()
    assert list(map(Path, named)) == [Path(FIRST), Path("notebooks/helpers.py")]


@pytest.mark.parametrize(
    "old",
    [
        "from gridlib.plots import Scene as it",
        "import gridlib.plots\nit = gridlib.Grid and gridlib.plots.Scene",
        "import gridlib.plots as drawing\nit = drawing.Scene",
        "from gridlib import Grid, plots\nit = Grid and plots.Scene",
        "from gridlib import (\n    plots as p,  # pictures\n    bfs,\n)\nit = bfs and p.Scene",
    ],
)
def test_old_imports_are_brought_up_to_date_on_the_same_lines(old):
    new = with_new_imports(old)
    names = {}
    exec(new, names)
    assert names["it"].__name__ == "Scene"
    assert new.count("\n") == old.count("\n")


def test_every_link_leads_to_a_file_of_the_learners():
    main(["init", "bfs"])
    assert dead_links(Path("bfs").resolve()) == []


def test_a_link_to_what_is_not_copied_becomes_words():
    main(["init", "teacher"])
    text = (
        "[a](api.md#x), [b](labs.md), ![c](gone.gif), `d[0](x)`, [e](https://example.org), [f](#g)"
    )
    Path("teacher/docs/own.md").write_text(text)
    for name in TEACHERS:
        Path("teacher", name).write_text("the answers")
    main(["init", "bfs", "--from", "teacher"])
    plain = text.replace("[b](labs.md), ![c](gone.gif)", "b, c")
    assert Path("bfs/docs/own.md").read_text() == plain
    assert not any(Path("bfs", name).exists() for name in TEACHERS)


@pytest.mark.parametrize(
    ("inside", "typed", "opened"),
    [
        ("bfs", ["bfs"], "bfs"),
        ("bfs/notebooks", ["bfs"], "bfs"),
        ("bfs/notebooks", [], "bfs"),
        ("bfs/notebooks", ["."], "bfs"),
        ("bfs/data/mine", [], "bfs"),
        (".", [], "bfs"),
        (".", ["."], "."),
        ("bfs", ["other"], "bfs/other"),
    ],
)
def test_lab_opens_the_folder_that_was_meant(tmp_path, monkeypatch, inside, typed, opened):
    main(["init", "bfs"])
    monkeypatch.chdir(inside)
    folders = []
    monkeypatch.setattr(workspace, "open_lab", lambda folder, _: folders.append(folder.resolve()))
    main(["lab", *typed])
    assert folders == [tmp_path.resolve() / opened]
    copies = {path.parents[1] for path in tmp_path.rglob(FIRST)}
    assert copies == {tmp_path / "bfs", tmp_path / opened}


def test_lab_does_not_guess_between_two_folders(capsys):
    main(["init", "autumn"])
    main(["init", "spring"])
    assert main(["lab"]) == 1
    assert "autumn, spring" in capsys.readouterr().err
    assert not Path("notebooks").exists()


@posix
def test_a_full_disk_leaves_no_cut_file():
    limited = ["sh", "-c", 'ulimit -f 20; exec "$0" -B -m bfskit init bfs', sys.executable]
    failed = subprocess.run(limited, capture_output=True, text=True)
    assert failed.returncode == 1 and "too large" in failed.stderr
    main(["init", "whole"])

    def are_whole(names):
        return all(Path("bfs", n).read_bytes() == Path("whole", n).read_bytes() for n in names)

    left = [path.relative_to("bfs") for path in Path("bfs").glob("[!.]*/*") if path.is_file()]
    assert left and are_whole(left)
    main(["init", "bfs"])
    assert are_whole(kit_files())


@pytest.mark.parametrize(
    ("number", "cause"),
    [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only"), (errno.EACCES, "read-only")],
)
def test_a_folder_that_cannot_be_written_is_named_with_the_cause(
    monkeypatch, capsys, number, cause
):
    def refuse(path, content):
        raise OSError(number, os.strerror(number), str(path))

    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert main(["init", "bfs"]) == 1
    error = capsys.readouterr().err
    assert cause in error and "bfs" in error and ".part" not in error


def test_ctrl_c_leaves_the_earlier_file(monkeypatch):
    def interrupted(path, content):
        path.write_text("ha")
        raise KeyboardInterrupt

    Path("file").write_text("earlier")
    monkeypatch.setattr(Path, "write_bytes", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_whole(Path("file"), b"half")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"file": "earlier"}


@posix
def test_ctrl_c_lets_the_server_finish_shutting_down():
    # As in a Windows console, the interrupt goes to both processes. They have their own group.
    server = "trap 'sleep 0.4; exit 7' INT; kill -INT 0; sleep 5"
    lab = f"from {workspace.__name__} import *; print(run_to_its_end(['sh', '-c', {server!r}]))"
    result = subprocess.run(
        [sys.executable, "-c", lab], capture_output=True, start_new_session=True
    )
    assert result.stdout == b"7\n"
