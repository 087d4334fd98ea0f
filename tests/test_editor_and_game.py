"""The two views that are worked by hand."""

import shutil

import plain
import pytest
from plain import CASES, ROOT
from views import assert_drawn, controls, point, press, screen_of, tell

from bfskit.widgets import MapEditor, ValleyGame, view
from bfskit.widgets.controls import Field, Menu
from bfskit.widgets.game import MOVES
from gridlib import Valley


@pytest.fixture
def new_editor(tmp_path, monkeypatch):
    """Makes an editor as a run of some cell does."""
    monkeypatch.chdir(tmp_path)

    def make(cell="one cell"):
        monkeypatch.setattr(view, "close_on_rerun", lambda _: cell)
        return MapEditor()

    return make


def drag(editor, first, *others):
    point(editor, "press", first)
    for cell in others:
        point(editor, "drag", cell)
    tell(screen_of(editor), "release")


def load_text(editor, text):
    (field,) = controls(editor, Field)
    tell(field, "edit", text=text)
    press(editor, "Load this text")


def menu_of(editor):
    (menu,) = controls(editor, Menu)
    return menu


def state_of(editor):
    return str(editor.grid), editor.start, editor.goal


def test_the_editor_draws_what_it_holds(new_editor):
    editor = new_editor()
    for first, last in [((4, 0), (7, 0)), ((1, 4), (1, 2)), ((0, 0), (2, 4)), ((7, 4), (4, 1))]:
        drag(editor, first, last)
    assert state_of(editor) == ("...#####\n...#....\n...#.##.\n.....#..\n.....#..", (2, 4), (4, 1))
    floor = set(filter(editor.grid.is_open, plain.rectangle(8, 5)))
    expected = plain.distances(floor, editor.start)
    assert f": {expected[editor.goal]} steps." in editor.text
    assert_drawn(editor, floor.__contains__, expected)

    load_text(editor, ".....\n.....\n..#..")
    assert (editor.start, editor.goal) == ((2, 2), (4, 1)) and "start is on a wall" in editor.text
    load_text(editor, "." * 17)
    assert "16×12 at most" in editor.error and editor.grid.width == 5
    drag(editor, (7, 4))  # on the larger map, which the browser was still showing
    assert not editor.error and editor.grid.walls.sum() == 1


def test_a_drawn_map_is_never_lost(new_editor, tmp_path):
    editor = new_editor()
    drag(editor, (4, 0), (7, 0))
    first = state_of(editor)
    drag(editor, (0, 0), (0, 3))
    press(editor, "Undo")
    assert state_of(editor) == first == state_of(new_editor())

    menu_of(editor).value = "Open field"
    drag(editor, (1, 1))
    load_text(editor, "...")
    other = new_editor("another cell")
    assert menu_of(other).value == "Detour"
    menu_of(other).value = "my_maps/map_1.json"
    drag(other, (2, 2))
    (tmp_path / "my_maps/map_3.json").write_text("damaged")
    drag(editor, (1, 0))
    menu_of(editor).value = "my_maps/map_1.json"
    assert state_of(editor) == first and len(list((tmp_path / "my_maps").iterdir())) == 5

    menu_of(editor).value = "my_maps/map_3.json"
    assert "map_3.json" in editor.error and menu_of(editor).value == "my_maps/map_1.json"
    assert (tmp_path / "my_maps/map_3.json").read_text() == "damaged"


def test_undoing_every_edit_leaves_no_map_for_the_next_run(new_editor):
    editor = new_editor()
    preset = state_of(editor)
    point(editor, "key", (4, 0), key=" ")
    point(editor, "key", (5, 0), key="g")
    assert not editor.grid.is_open((4, 0)) and editor.goal == (5, 0)
    for _ in range(3):
        press(editor, "Undo")
    assert state_of(editor) == preset == state_of(new_editor())
    assert not any(name.startswith("my_maps") for name in menu_of(editor).options)


def test_a_map_of_format_1_opens_whole(new_editor, tmp_path):
    fixture = ROOT / "tests/view_cases/map_format_1.json"
    (tmp_path / "my_maps").mkdir()
    saved = tmp_path / "my_maps/map_1.json"
    shutil.copy(fixture, saved)
    assert state_of(new_editor()) == ("..#.\n#...\n.#..", (3, 0), (0, 2))
    assert saved.read_bytes() == fixture.read_bytes()


def test_the_game_allows_just_the_safe_moves():
    valley = Valley.load(CASES / "valley/small.txt")
    game = ValleyGame(valley)
    clear = plain.weather(valley.rows)
    (best,), _ = plain.crossing(valley.rows, 1)
    refusals = 0
    for minute, target in enumerate(valley.cross().path[1:], start=1):
        x, y = game.path[-1]
        safe = {(x + dx, y + dy) for dx, dy in MOVES.values()} & clear[minute % len(clear)]
        assert set(game.scenes[1].marked) == safe
        for label, (dx, dy) in MOVES.items():
            if minute < 4 and (x + dx, y + dy) not in safe:
                press(game, label)
                assert len(game.path) == minute
                refusals += "A blizzard will be" in game.text
        point(game, "press", target, panel=1)
    assert refusals and f"minute {best}. The best is {best}. Nobody" in game.text

    press(game, "Undo")
    assert len(game.path) == best
    press(game, "Restart")
    press(game, "Undo")
    point(game, "press", valley.exit)
    assert game.path == [valley.entrance] and "more than one step" in game.text
