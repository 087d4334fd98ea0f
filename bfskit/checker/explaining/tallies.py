"""Find where a search that makes the right moves keeps the wrong count of them."""

import ast
import re

from bfskit.checker.explaining.study import Study
from bfskit.checker.finding import Finding
from bfskit.checker.outcome import Place
from bfskit.checker.values import brief, counted, written_route

INCREMENT = re.compile(r"(\w+) (?:\+=|= \1 \+) 1")


def wrong_use_of_search(study: Study) -> Finding | None:
    """The search goes where it should, and the answer that is made from it is wrong."""
    evidence = study.evidence
    trial = evidence.trial
    if not (study.is_whole and trial.outcome.finished):
        return None
    returned = brief(trial.outcome.value)
    positions = {visit.position for visit in study.trail.visits}
    is_whole_region = positions == set(study.world.distances) and len(positions) == trial.expected
    if study.world.counts and is_whole_region:
        return Finding(
            f"Your search reaches just the right cells, {len(positions)} in all, but it "
            f"returns {returned}.",
            "What does the number that you return count, and is each cell in it exactly once?",
        )
    route = study.shortest_arrival
    if route is None or not (trial.answer is None or type(trial.answer) is int):
        return None
    observation = (
        f"Your search reaches the goal by the best route, {written_route(route)}, but it returns "
        f"{returned}."
    )
    returns = evidence.recording.steps[-1].place
    if trial.answer is None and _hands_back_a_value(returns):
        question = f"Why is what line {returns.line} hands back None?"
        return evidence.finding(observation, question, returns)
    if len(route) == 1 and trial.answer is None:
        question = "Is the start itself ever tested for the goal, and what is returned then?"
    elif trial.answer is None:
        question = "Does the test for the goal come out true there, and what is returned then?"
    else:
        question = (
            f"The answer is {brief(trial.right.value)}. Which number do you return, what does it "
            "begin at, and when does it change?"
        )
    return _counter(study, observation, len(route) - 1) or Finding(observation, question)


def _hands_back_a_value(place: Place) -> bool:
    return place.source.startswith("return ") and place.source != "return None"


def _counter(study: Study, observation: str, steps: int) -> Finding | None:
    """A `+= 1` that runs more often than the route has steps, and whose count is returned."""
    evidence = study.evidence
    answer = evidence.trial.answer
    recorded = evidence.recording.steps
    for definition, node in evidence.nodes(ast.stmt):
        increment = INCREMENT.fullmatch(ast.unparse(node))
        if increment is None:
            continue
        place = definition.place(node.lineno)
        runs = [step for step in recorded if step.place == place and step.event == "line"]
        is_returned = increment[1] in recorded[-1].place.source
        if is_returned and len(runs) > steps and answer in (len(runs), len(runs) - 1):
            return evidence.finding(
                f"{observation} The route has {counted(steps, 'step')}, and `{ast.unparse(node)}` "
                f"ran {counted(len(runs), 'time')}.",
                "Does each entry of the queue take you a step farther, or only each whole layer?",
                place,
                runs[steps].tick + 1,
                "counts_cells",
            )
    return None
