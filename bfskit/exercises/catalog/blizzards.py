"""Exercise: whether a blizzard is on a cell at some minute."""

import ast
from functools import partial

from bfskit.checker.exercise import Exercise
from bfskit.checker.finding import Finding
from bfskit.checker.knowledge import Growth, Knowledge, Trait
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.outcome import Trial
from bfskit.checker.values import equal, is_pair, listed
from bfskit.exercises.catalog import solutions
from bfskit.exercises.catalog.building import tables
from bfskit.exercises.catalog.mistakes import weather
from bfskit.exercises.catalog.valleys import (
    blizzards_on,
    growing_minutes,
    in_words,
    interior,
    late_moments,
    origins,
    random_moment,
    valley_of,
)
from bfskit.plots import Scene
from gridlib.grid import Cell
from gridlib.valley import WINDS

MOMENTS = (0, 1, 2, 7, 23)
IF_SLOW = "Could you work out where a blizzard is at any minute, with no loop over the minutes?"


def has_blizzard() -> Exercise:
    table = tables()["has_blizzard"]
    built = [
        (rows, x, y, time) for time in MOMENTS for rows in table.rows for x, y in interior(rows)
    ]
    return Exercise(
        "has_blizzard",
        solutions.has_blizzard,
        table.cases(built, random_moment, lambda rows, x, y, time: (len("".join(rows)), time)),
        hints=table.hints,
        mistakes=weather.of_has_blizzard(),
        draw=_draw_moment,
        tidy=bool,
        random_case=random_moment,
        knowledge=Knowledge(
            traits=WEATHER_TRAITS,
            witness=_whereabouts,
            large_cases=late_moments,
            growth=Growth(growing_minutes, "minutes", IF_SLOW),
            is_warm_up=True,
        ),
    )


def _draw_moment(rows: list[str], x: int, y: int, time: int) -> Scene:
    valley = valley_of(rows)
    return Scene(
        valley.grid,
        blizzards=valley.blizzards(time),
        focus=(x, y),
        focus_label="the cell",
        title=f"Minute {time}",
    )


def _whereabouts(evidence: Evidence) -> Finding:
    rows, x, y, time = evidence.trial.case
    blizzards = blizzards_on(rows, x, y, time)
    cells_read = _cells_read(evidence)
    if blizzards:
        observation = f"At minute {time}, {x, y} holds {in_words(blizzards)}, and it misses that."
        question = (
            "Which part of your code should find that arrow? Does that part get to run, does it "
            "look at that cell, and does it test for that very symbol?"
        )
    else:
        upwind = origins(rows, x, y, time)
        possible = " or ".join(f"a {arrow} at {cell}" for arrow, cell in upwind.items())
        observation = (
            f"To be on {x, y} at minute {time}, a blizzard must have begun as {possible}. The map "
            "has none of these."
        )
        question = "Which cells does your code look at, and for which arrow in each?"
    if 0 < len(cells_read) <= len(WINDS):
        observation += f" It reads the map at {listed(dict.fromkeys(cells_read))}."
    return Finding(observation, question)


def _cells_read(evidence: Evidence) -> list[Cell]:
    """The cells that it reads as rows[y][x], in that order."""
    latest: dict[ast.AST, object] = {}
    cells = []
    for sighting in evidence.sightings:
        latest[sighting.probe.node] = sighting.value
        match sighting.probe.node:
            case ast.Subscript(ast.Subscript(table, row), column):
                cell = latest.get(column), latest.get(row)
                if is_pair(cell) and equal(latest.get(table), evidence.trial.case[0]):
                    cells.append(cell)
    return cells


def _has_gone_round(trial: Trial, times: int) -> bool:
    """Whether a blizzard has had the time to wrap round that often."""
    rows, _, _, time = trial.case
    return bool(time > (times - 1) * (min(len(rows[0]), len(rows)) - 2))


def _has_met_another(trial: Trial) -> bool:
    """Whether a blizzard that is on the cell has shared a cell on its way there."""
    rows, x, y, time = trial.case
    for arrow in blizzards_on(rows, x, y, time):
        way = [origins(rows, x, y, time - minute)[arrow] for minute in range(time + 1)]
        if any(len(blizzards_on(rows, *cell, minute)) > 1 for minute, cell in enumerate(way)):
            return True
    return False


WEATHER_TRAITS = [
    Trait(
        "in which the blizzard has shared a cell with another on its way",
        _has_met_another,
        "Blizzards pass through each other. Can your code keep two on one cell?",
    ),
    Trait(
        "in which a blizzard has had time to wrap round more than once",
        partial(_has_gone_round, times=2),
        "Does a blizzard come back in at the far side every time that it reaches a wall?",
    ),
    Trait(
        "after minute 0",
        partial(_has_gone_round, times=1),
        "How far has a blizzard moved by then, and where does it come back in?",
    ),
]
