"""Every name and argument in the API page of releases 1.0.0 and 1.1.0 is still there.

The lists are copied from those pages, under the module names that they give. They only grow.
"""

import inspect
import subprocess
import sys
from pkgutil import resolve_name

import pytest

import gridlib
from gridlib import Grid, Memory, Office, Valley, bfs

SIGNATURES = {
    "gridlib": [
        "bfs(start, neighbors, *, is_goal=None, max_steps=None, max_states=1_000_000)",
        *(f"{kind}.parse(text)" for kind in ("Grid", "Office", "Valley")),
        *(f"{kind}.load(path)" for kind in ("Grid", "Memory", "Office", "Valley")),
        "Grid(walls)",
        "Grid.from_walls(walls, width, height)",
        "Grid.is_open(self, cell)",
        "Grid.neighbors(self, cell)",
        "Grid.distances(self, start)",
        "Grid.route(self, start, goal)",
        "Memory(cells, size)",
        "Memory.parse(text, *, size=None)",
        "Memory.grid_after(self, count)",
        "Memory.steps_after(self, count)",
        "Memory.steps_by_count(self, *, max_updates=10_000_000)",
        "Memory.blocking_count(self)",
        "Memory.blocking_byte(self)",
        "Office(favorite, *, goal=(31, 39))",
        "Office.is_open(self, cell)",
        "Office.neighbors(self, cell)",
        "Office.steps_to(self, goal, *, max_states=1_000_000)",
        "Office.count_within(self, limit, *, max_states=1_000_000)",
        "Office.window(self, width, height)",
        "Valley.is_open(self, cell, time)",
        "Valley.neighbors(self, state)",
        "Valley.blizzards(self, time)",
        "Valley.cross(self, trips=1, *, max_minutes=None)",
    ],
    "gridlib.generators": [
        "memory_input(seed, size=71)",
        "office_input(seed)",
        "valley_input(seed, width=120, height=25)",
    ],
    "gridlib.plots": [
        "Scene(grid, distances=None, *, route=..., routes=..., start=..., goal=..., title=..., "
        "text=..., scale=..., scale_floor=..., scale_label=..., numbers=..., labels=..., "
        "parents=..., marked=..., marked_label=..., focus=..., focus_label=..., blizzards=..., "
        "window=..., cell_of=..., route_to=...)",
        "GraphScene(graph, distances=None, *, route=..., start=..., goal=..., marked=..., "
        "focus=..., title=..., text=..., positions=...)",
        "GraphScene.draw(self, ax)",
        "draw_scene(ax, scene)",
    ],
    "gridlib.widgets": [
        "show(*scenes, description)",
        "chart(description)",
        "with_note(widget, description)",
        "predict(question, *scenes)",
        "Question(text, answer, why, *, choices=(), description='')",
        "Explorer(scene_at, label, last, *, value=..., description, stops=())",
        "explore_memory(memory)",
        "explore_office(office)",
        "explore_valley(valley)",
        "InputBox(puzzle, parse, answers, explore, *, choices=None)",
        "InputBox.load(path, parse, answers, explore, *, choices=None)",
        "step_through(grid, start, goal, *, with_stack=False)",
        "MapEditor(presets=None)",
        "ValleyGame(valley)",
    ],
    "gridlib.exercises": [
        "check(name, function, *, own_search=False)",
        "hint(name, number=1)",
        "watch(function, grid=None, start=(0, 0), goal=None)",
        "try_on(name, function, puzzle)",
        "bug_hunt(name, suspect, /, *arguments, **keywords)",
        "Exercise(name, reference, cases, *, mistakes=..., hints=..., solution=..., accepts=..., "
        "tidy=..., draw=..., simplify=...)",
        "Mistake(name, advice, attempts)",
    ],
}
COMMANDS = {
    "": "--version",
    "solve memory": "--size --count --json",
    "solve office": "--goal --limit --max-states --json",
    "solve valley": "--trips --max-minutes --json",
    **dict.fromkeys(["init", "lab", "course", "export"], "--from"),
    "class": "--seed --column",
    "grade": "--roster --column",
}
VALLEY = "#.###\n#.<.#\n###.#"


@pytest.mark.parametrize(
    ("module", "written"), [(m, each) for m, all_ in SIGNATURES.items() for each in all_]
)
def test_a_released_call_still_fits(module, written):
    name, _, parameters = written.partition("(")
    old = inspect.signature(eval(f"lambda {parameters[:-1]}: None")).parameters
    new = inspect.signature(resolve_name(f"{module}:{name}")).parameters
    for place, parameter in enumerate(old.values()):
        now = new[parameter.name]
        if parameter.kind is not parameter.KEYWORD_ONLY:
            assert (now.kind, list(new).index(now.name)) == (parameter.kind, place)
        if parameter.default is not parameter.empty:
            assert now.default is not now.empty
            assert parameter.default in (..., now.default)
    for added in (new[name] for name in new if name not in old):
        assert added.default is not added.empty or added.kind is added.VAR_KEYWORD


def test_the_released_members_are_there():
    from gridlib import exercises, widgets

    grid, valley, read = Grid.parse("..\n.."), Valley.parse(VALLEY), "source skipped"
    report, view = exercises.check("is_wall", lambda x, y, n: 1 / 0), "widget scenes text close"
    box = widgets.InputBox(valley, Valley.parse, str, widgets.explore_valley)
    members = [
        (bfs(0, lambda n: []), "distances parents steps path path_to layers exhausted"),
        (gridlib.InputError("bad"), "file line"),
        (grid, f"width height walls {read}"),
        (Memory([(1, 0)], 2), f"cells size start exit usual_count {read}"),
        (Office(10), f"favorite start goal {read}"),
        (valley, f"rows entrance exit grid width height period {read}"),
        (valley.cross(), "arrivals path reachable"),
        (widgets.explore_valley(valley), f"slider stops {view}"),
        (box, f"puzzle {view}"),
        (widgets.step_through(grid, (0, 0), (1, 1)), view),
        (widgets.MapEditor(), f"grid start goal {view}"),
        (widgets.ValleyGame(valley), f"path {view}"),
        (report, "passed attempted mistake score findings"),
        (report.findings[0], "text line"),
        (exercises.bug_hunt("is_wall", lambda x, y, favorite: True, 0, 0, 10), "fooled"),
    ]
    missing = [(it, name) for it, names in members for name in names.split() if name not in dir(it)]
    assert missing == []
    assert issubclass(gridlib.InputError, ValueError)
    assert issubclass(gridlib.SearchLimitError, RuntimeError)
    assert isinstance(report, exercises.Report)
    assert isinstance(report.findings[0], exercises.Finding)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_released_command_has_its_options(command, capsys):
    with pytest.raises(SystemExit):
        resolve_name("gridlib.__main__:main")([*command.split(), "--help"])
    shown = capsys.readouterr().out
    assert [option for option in COMMANDS[command].split() if option not in shown] == []


def test_the_released_modules_load_without_a_warning():
    code = "; ".join(f"from {module} import *" for module in SIGNATURES) + "; Scene, show, check"
    for arguments in (["-c", code], ["-m", "gridlib", "--version"]):
        run = subprocess.run([sys.executable, "-Wd", *arguments], capture_output=True, text=True)
        assert run.returncode == 0
        assert "gridlib" not in run.stderr and "bfskit" not in run.stderr
