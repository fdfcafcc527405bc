import math
import random

import networkx as nx
import pytest
from spaces import random_graph, weight_in

from coursekit import CourseError, search
from coursekit.puzzles import Roads


def test_audits_agree_with_networkx():
    findings = set()
    for seed in range(400):
        graph, start, goal = random_graph(seed, directed=seed % 2)
        rng, cost = random.Random(seed), weight_in(graph)
        truth = nx.shortest_path_length(graph, target=goal, weight="weight")
        fractions = rng.choice([[1], [0, 1], [1, 1, 1, 2]])
        guess = {
            n: truth.get(n, math.inf) and truth.get(n, 50) * rng.choice(fractions) for n in graph
        }
        space = nx.descendants(graph, start) | {start}
        too_high = {n for n in space if guess[n] > truth.get(n, math.inf)}
        steady = all(guess[n] <= cost(n, m) + guess[m] for n in space for m in graph[n])

        audit = search.audit(guess.get, goal, graph.neighbors, start=start, cost=cost)
        assert audit.distances == {n: truth.get(n, math.inf) for n in space}
        assert set(audit.overestimates) == too_high
        assert (audit.admissible, audit.consistent) == (not too_high, steady)
        if too_high:
            assert nx.path_weight(graph, audit.shortcut, "weight") == min(map(truth.get, too_high))
        assert ("<img" in audit._repr_html_()) == (not audit)
        findings.add((audit.admissible, audit.consistent))
    assert findings == {(True, True), (True, False), (False, False)}


def test_an_estimate_above_zero_at_the_goal_is_neither():
    audit = search.audit(lambda _: 1, "G", Roads(["SG"]).moves)
    assert (audit.admissible, audit.consistent, audit.shortcut) == (False, False, ["G"])


def test_rounding_is_not_an_overestimate():
    roads = Roads({"SA": 0.7, "AG": 0.1})
    assert search.audit({"S": 0.8, "A": 0.1, "G": 0}.get, "G", roads.moves, cost=roads.cost)


@pytest.mark.parametrize("roads", ["SA AG", "SA AG GS", "SG GA AG AB"])
def test_one_way_moves_need_a_start(roads):
    moves, estimate = Roads(roads.split(), one_way=True).moves, lambda town: 9 * (town == "S")
    with pytest.raises(CourseError, match="cannot be undone. Pass start="):
        search.audit(estimate, "G", moves)
    assert search.audit(estimate, "G", moves, start="S").overestimates == ["S"]


def test_several_goals_need_a_start():
    def moves(n):
        return [m for m in (n - 1, n + 1) if 0 <= m <= 6]

    with pytest.raises(CourseError, match="Pass start="):
        search.audit(abs, lambda n: n in (0, 6), moves)
    assert search.audit(abs, lambda n: n in (0, 6), moves, start=3).overestimates == [6, 5, 4]


def test_an_endless_space_is_refused():
    with pytest.raises(CourseError, match="limit of 500 states"):
        search.audit(abs, 0, lambda n: [n - 1, n + 1], limit=500)


def test_every_verdict_says_which_states_it_covers():
    moves = {"S": ["A"], "A": ["G"], "G": ["A"]}.get
    for estimate in ({"A": 1, "G": 0}.get, {"A": 2, "G": 0}.get):
        assert "2 states that can be reached from G" in search.audit(estimate, "G", moves).reason
    steep = search.audit({"S": 2, "A": 0, "G": 0}.get, "G", moves, start="S")
    assert "3 states that can be reached from S" in steep.reason
