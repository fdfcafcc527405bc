"""Acceptance of any shortest path and any admissible heuristic, against networkx."""

import json
import random

import networkx as nx
import pytest

from coursekit.checks import Wrong, admissible, shortest_path
from coursekit.checks.recording import decoded, encoded


def mistake_of(rule, arguments, got):
    """By a rule that has only the facts that a handout would hold."""
    facts = decoded(json.loads(json.dumps(encoded(rule.facts(arguments)))))
    try:
        decoded({"rule": rule.kind})(facts, got)
    except Wrong as wrong:
        return wrong.mistake
    return None


def any_graph(seed):
    rng, graph = random.Random(seed), nx.gnp_random_graph(7, 0.4, seed, directed=True)
    for edge in graph.edges:
        graph.edges[edge]["weight"] = rng.randint(1, 1 + seed % 3)
    return graph


@pytest.mark.parametrize("seed", range(60))
def test_just_the_shortest_paths_are_accepted(seed):
    graph = any_graph(seed)
    rule, case = shortest_path(lambda n: graph[n]), {"start": 0, "goal": 6}
    if not nx.has_path(graph, 0, 6):
        assert mistake_of(rule, case, None) is None
        assert mistake_of(rule, case, [0, 6]) == "no None"
        return
    best = list(nx.all_shortest_paths(graph, 0, 6, "weight"))
    for path in [*nx.all_simple_paths(graph, 0, 6), [0, 6], [0, 3, 6]]:
        assert (mistake_of(rule, case, path) is None) == (path in best)
    assert mistake_of(rule, case, best[0][::-1]) == "backwards"
    assert mistake_of(rule, case, best[0][1:]) == "leaves out the start"
    assert mistake_of(rule, case, None) == "finds no path"
    for junk in (7, "06", [], [[]], [{}], [0, None], {0, 6}):
        assert mistake_of(rule, case, junk)


def test_an_endless_space_has_shortest_paths_too():
    rule = shortest_path(lambda n: [n + 1, 2 * n], goal=lambda n: n in (5, 6))
    verdicts = [
        mistake_of(rule, {"n": 1}, p) for p in ([1, 2, 4, 5], [1, 2, 3, 6], [1, 2, 3, 4, 5])
    ]
    assert verdicts == [None, None, "not shortest"]


@pytest.mark.parametrize("seed", range(30))
def test_a_heuristic_lies_between_the_weaker_one_and_the_truth(seed):
    graph = any_graph(seed)
    rule = admissible(lambda n: graph[n], 6, at_least=lambda n: int(n != 6))
    for state, truth in nx.shortest_path_length(graph, target=6, weight="weight").items():
        assert mistake_of(rule, {"n": state}, truth) is None
        assert mistake_of(rule, {"n": state}, truth + 0.5) == "overestimates"
        assert mistake_of(rule, {"n": state}, 0) == ("too weak" if truth else None)
        assert mistake_of(rule, {"n": state}, "1") == "not a number"
