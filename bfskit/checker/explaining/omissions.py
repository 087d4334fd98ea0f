"""Find the first move that a right search has to make, and that a learner's does not."""

import ast
from collections.abc import Hashable, Iterator
from itertools import pairwise
from math import inf

from bfskit.checker.explaining.exceptions import there
from bfskit.checker.explaining.study import Study
from bfskit.checker.finding import Finding
from bfskit.checker.knowledge import Route, World
from bfskit.checker.observing.probes import Sighting
from bfskit.checker.observing.trails import Role, Trail, Visit
from bfskit.checker.values import Position, Value, brief, counted, frozen, written_route


def first_omission(study: Study) -> Finding | None:
    world = study.world
    if not study.is_whole or study.is_too_good or study.shortest_arrival:
        return None
    must_reach_all = world.starts_anywhere and study.evidence.trial.answer is not None
    if not (study.is_too_poor or must_reach_all):
        return None
    reached: dict[Hashable, Visit] = {}
    for visit in filter(study.is_legal, study.trail.visits):
        reached.setdefault(_key(world, visit.route), visit)
    for route in _right_routes(study):
        # The goal may be tested as it is found, and never stored.
        may_go_unstored = world.is_goal(route[-1]) and study.evidence.trial.answer is not None
        if _key(world, route) in reached or (may_go_unstored and not study.arrival):
            continue
        before = reached.get(_key(world, route[:-1])) if len(route) > 1 else None
        if before is None:
            return None
        return _dive(study, route) or _missing_move(study, before, route)
    return _dive(study, world.route) if world.route else None


def _key(world: World, route: Route) -> Hashable:
    """Routes with the same key are as good as each other."""
    if world.is_about_distance:
        return world.state_after(route), world.length(route)
    return route[0], route[-1]


def _right_routes(study: Study) -> Iterator[Route]:
    """Each beginning of the right route, or else a route to all that the search should reach."""
    world = study.world
    if world.route:
        for end in range(1, len(world.route) + 1):
            yield world.route[:end]
        return
    roots = [visit.position for visit in study.trail.visits if visit.parent is None]
    reached = set()
    for root in roots if world.starts_anywhere else world.starts:
        routes = [[root]]
        reached.add(root)
        for route in routes:  # the list grows, as a queue does
            yield route
            for position in world.moves(route[-1]):
                if position not in reached and not world.flaw([*route, position]):
                    reached.add(position)
                    routes.append([*route, position])


def _dive(study: Study, route: Route) -> Finding | None:
    """A function that calls itself got to a place on the route by a longer way first."""
    world = study.world
    if study.trail.role is not Role.CALLS or not world.is_about_distance:
        return None
    shortest = {} if world.state else dict(world.distances)
    if world.route:
        shortest[world.route[-1]] = world.length(world.route)
    for visit in filter(study.is_legal, study.trail.visits):
        length = world.length(visit.route)
        is_first = visit.position not in visit.route[:-1]
        matters = visit.position in route or world.is_goal(visit.position)
        if matters and is_first and length > shortest.get(visit.position, inf):
            measure = f"costs {length}" if world.cost else f"has {counted(length, 'step')}"
            return study.evidence.finding_on(
                visit.entry,
                f"`{study.trail.name}` calls itself, and follows one way to its end before it "
                f"tries the next. That is depth-first search. It comes to {brief(visit.position)} "
                f"by {written_route(visit.route)}, which {measure}, where "
                f"{shortest[visit.position]} would do.",
                "In depth-first search the first arrival at a place need not be the best. What "
                "would visit everything at one distance before anything farther away?",
                "depth_first",
            )
    return None


def _missing_move(study: Study, before: Visit, route: Route) -> Finding:
    evidence = study.evidence
    right = f"A right search takes the route {written_route(route)}."
    if before.entry.taken is None:
        return evidence.finding(
            f"{right} Yours ends while {brief(before.position)} still waits in "
            f"`{study.trail.name}`, after {counted(len(study.trail.taken), 'turn')}.",
            "What ends the loop, and should that end the whole search?",
            None,
        )
    dropping = _test_that_drops(study, before)
    if dropping:
        observation = (
            f"{right} Yours takes {brief(before.position)} from `{study.trail.name}`, but skips it "
            f"when `{dropping.probe.code}` comes out {dropping.value}."
        )
        return _about_test(study, dropping, observation, "Should that test skip it?")
    test = _last_test_on(study, before, route[-1])
    earlier = _earlier_visit(study, before, route)
    if earlier and (test is None or " in " in test.probe.code):
        when = f"by {written_route(earlier.route)}" if earlier.parent else "when it set out"
        observation = (
            f"{right} Yours does not make that last move. It has been on {brief(route[-1])} "
            f"before, {when}."
        )
        question = "What is different the second time, and is that part of what you mark as seen?"
        place = test.probe.place if test else None
        return evidence.finding(observation, question, place, _after(test), "position_only")
    if test:
        observation = (
            f"{right} Yours does not make that last move: the last test that it makes on "
            f"{brief(route[-1])} is `{test.probe.code}`, which comes out {test.value}."
        )
        return _about_test(study, test, observation, "Should that test refuse this move?")
    if route[-1] == before.position:
        observation = f"{right} That ends with a wait on {brief(route[-1])}, and yours does not."
        return Finding(observation, "Is staying put among your moves, and is it allowed there?")
    joins = "is then not called for" if study.trail.role is Role.CALLS else "then does not get"
    observation = (
        f"{right} Yours comes to {brief(before.position)}, but `{study.trail.name}` {joins} "
        f"{brief(route[-1])}."
    )
    return Finding(
        observation, "Is that move among those that you try, and do your tests allow it?"
    )


def _about_test(study: Study, test: Sighting, observation: str, question: str) -> Finding:
    """A finding on the line of a test that stopped a move, with the values that it had."""
    question += " If not, where do its values come from?"
    if study.world.state and " in " in test.probe.code:
        question += " Does it take two different states for the same one?"
    observation += there(_plain_values(test))
    return study.evidence.finding(observation, question, test.probe.place, _after(test))


def _test_that_drops(study: Study, visit: Visit) -> Sighting | None:
    """The test that ends the visit's turn with `continue`, before any neighbor is looked at."""
    if study.trail.role is not Role.QUEUE:
        return None
    twins = [other for other in study.trail.visits if _is_twin(study, other, visit)]
    if any(other.parent in twins for other in study.trail.visits):
        return None
    began, ended = _turn_of(study, visit)
    lines = [step.place for step in study.evidence.recording.steps if began <= step.tick < ended]
    tests = [test for test in _tests_between(study, began, ended) if _is_in_if(test)]
    skips = [place for place in lines if place.source.endswith("continue")]
    if not (tests and len(skips) == 1) or any(place.source.startswith("for ") for place in lines):
        return None
    return tests[-1]


def _is_twin(study: Study, other: Visit, visit: Visit) -> bool:
    return _key(study.world, other.route) == _key(study.world, visit.route)


def _is_in_if(test: Sighting) -> bool:
    statement = next(node for node in test.probe.above if isinstance(node, ast.stmt))
    return isinstance(statement, ast.If)


def _turn_of(study: Study, visit: Visit) -> tuple[int, float]:
    """The ticks at which it is taken from the queue, and at which the next is."""
    began = visit.entry.taken or 0
    turns = [other.entry.taken or 0 for other in study.trail.taken]
    return began, min((tick for tick in turns if tick > began), default=inf)


def _tests_between(study: Study, began: int, ended: float) -> list[Sighting]:
    sightings = study.evidence.sightings
    return [test for test in sightings if test.probe.is_test and began <= test.tick < ended]


def _earlier_visit(study: Study, before: Visit, route: Route) -> Visit | None:
    """A visit to the route's last position in another state, if no position ever has two."""
    world = study.world
    positions = [visit.position for visit in study.trail.visits if visit.parent]
    are_marks = [
        trail.role is Role.RECORD and _holds_positions(trail) for trail in study.evidence.trails
    ]
    if not (world.state and any(are_marks)) or len(set(positions)) < len(positions):
        return None
    for visit in filter(study.is_legal, study.trail.visits):
        is_earlier = visit.entry.came <= (before.entry.taken or 0)
        if is_earlier and visit.position == route[-1]:
            return visit if world.state(visit.route) != world.state(route) else None
    return None


def _holds_positions(trail: Trail) -> bool:
    """Whether its items, or its keys, are positions and nothing more."""
    return trail.address == ((0,) if trail.is_dict else ())


def _last_test_on(study: Study, before: Visit, position: Position) -> Sighting | None:
    """The last test in the turn of `before` that was made with `position` about to be added."""
    additions = {visit.entry.place for visit in study.trail.visits if visit.parent}
    adding = [
        (definition, call)
        for definition, call in study.evidence.nodes(ast.Call)
        if definition.place(call.lineno) in additions or _adds_to(call, study.trail.name)
    ]
    if not adding or study.trail.role is Role.CALLS:
        return None
    call = adding[0][1]
    own_position = study.trail.notation.write(position)
    tests = [
        sighting
        for sighting in _tests_between(study, *_turn_of(study, before))
        if _shares_a_loop(sighting, call) and own_position in _in_hand(call, sighting.variables)
    ]
    return tests[-1] if tests else None


def _adds_to(call: ast.Call, name: str) -> bool:
    return ast.unparse(call).startswith((f"{name}.append(", f"{name}.put(", f"{name}.add("))


def _shares_a_loop(test: Sighting, call: ast.Call) -> bool:
    loop = next((node for node in test.probe.above if isinstance(node, ast.For | ast.While)), None)
    return isinstance(loop, ast.For) and call in ast.walk(loop)


def _in_hand(call: ast.Call, variables: dict[str, Value]) -> list[Position]:
    """The positions that the variables in the call would make, alone or two side by side."""
    positions = []
    for node in ast.walk(call):
        if isinstance(node, ast.Name):
            value = frozen(variables.get(node.id))
            positions.append(value)
            if isinstance(variables.get(node.id), tuple) and len(value) > 1:
                positions += [value[0], value[:2]]  # a state begins with its position
        elif isinstance(node, ast.Tuple | ast.Call):
            parts = node.elts if isinstance(node, ast.Tuple) else node.args
            values = [frozen(variables.get(ast.unparse(part))) for part in parts]
            positions += list(pairwise(values))[:1]
    return positions


def _plain_values(test: Sighting) -> dict[str, str]:
    names = [node.id for node in ast.walk(test.probe.node) if isinstance(node, ast.Name)]
    values = {name: test.variables[name] for name in names if name in test.variables}
    return {
        name: brief(value) for name, value in values.items() if type(value) in (int, str, tuple)
    }


def _after(test: Sighting | None) -> int | None:
    return test.tick + 1 if test else None
