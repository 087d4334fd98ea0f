import itertools
from random import Random

import pytest

from gridlib import SearchLimitError, bfs


def line(n):
    return [m for m in (n - 1, n + 1) if 0 <= m <= 4]


@pytest.mark.parametrize("seed", range(30))
def test_distances_match_relaxation_on_directed_graphs(seed):
    random = Random(seed)
    edges = {node: random.sample(range(15), random.randint(0, 3)) for node in range(15)}
    best = {0: 0}
    for _, node in itertools.product(edges, edges):
        for target in edges[node] if node in best else []:
            best[target] = min(best.get(target, 99), best[node] + 1)
    search = bfs(0, edges.get)
    assert search.distances == best
    for node in best:
        path = search.path_to(node)
        assert (path[0], path[-1], len(path)) == (0, node, best[node] + 1)
        assert all(b in edges[a] for a, b in itertools.pairwise(path))


def test_the_start_can_be_the_goal():
    search = bfs(2, line, is_goal=lambda n: n == 2)
    assert (search.steps, search.path) == (0, [2])


def test_no_route_is_none_and_exhausted():
    search = bfs(2, line, is_goal=lambda n: n == 9)
    assert (search.steps, search.path, search.path_to(9)) == (None, None, None)
    assert search.exhausted
    assert search.layers() == [[2], [1, 3], [0, 4]]


@pytest.mark.parametrize(("limit", "exhausted"), [(0, False), (3, False), (4, True), (5, True)])
def test_a_step_limit_is_exhaustive_only_if_it_cut_nothing_off(limit, exhausted):
    search = bfs(0, line, max_steps=limit)
    assert (search.exhausted, max(search.distances)) == (exhausted, min(limit, 4))


def test_none_is_a_state_like_any_other():
    edges = {1: [None], None: [2], 2: []}
    assert bfs(1, edges.get, is_goal=lambda state: state is None).path == [1, None]
    assert bfs(1, edges.get).path_to(2) == [1, None, 2]


def test_an_endless_graph_gives_up_and_says_how_to_go_on():
    with pytest.raises(SearchLimitError, match=r"1,000,000 states.*max_states"):
        bfs(0, itertools.count)  # endlessly wide
    with pytest.raises(SearchLimitError, match="1,000 states"):
        bfs(0, lambda n: [n + 1], max_states=1000)  # endlessly long


def test_the_budget_is_exact():
    assert bfs(0, line, max_states=5).exhausted
    with pytest.raises(SearchLimitError):
        bfs(0, line, max_states=4)


def test_a_negative_step_limit_is_refused():
    with pytest.raises(ValueError, match="max_steps"):
        bfs(0, line, max_steps=-1)
