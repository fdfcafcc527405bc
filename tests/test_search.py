"""The operators, against networkx and on awkward input."""

import functools
import itertools
import math
import random
import sys
import tracemalloc
from dataclasses import dataclass, field

import networkx as nx
import numpy as np
import pytest
from spaces import OPERATORS, random_graph, weight_in

from coursekit import CourseError, search
from coursekit.crossing import Crossing
from coursekit.maze import Maze
from coursekit.puzzles import Roads, marbles
from coursekit.search import memory
from coursekit.search.views import effort_table

every_operator = pytest.mark.parametrize("operator", OPERATORS.values(), ids=OPERATORS)


def line(n):
    return [n - 1, n + 1]


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("name", OPERATORS)
def test_paths_agree_with_networkx(name, directed):
    outcomes = set()
    for seed in range(300):
        graph, start, goal = random_graph(seed, directed)
        calls = []

        def counted(function, calls=calls):
            return lambda node: calls.append(node) or function(node)

        back = {"back": counted(graph.predecessors)} if directed and name == "bidirectional" else {}
        run = OPERATORS[name](start, goal, counted(graph.neighbors), **back)
        outcomes.add(run.outcome)
        assert bool(run) == nx.has_path(graph, start, goal)
        proofs = len(run.path or ()) if name == "bidirectional" else 0  # it tries its path forwards
        assert run.expanded <= len(calls) <= run.expanded + proofs
        if run:
            assert (run.path[0], run.path[-1]) == (start, goal) and nx.is_path(graph, run.path)
            assert run.cost == len(run.path) - 1
        if run and name not in ("depth_first", "best_first"):
            assert run.cost == nx.shortest_path_length(graph, start, goal)
    assert outcomes == {"found", "impossible"}


@pytest.mark.parametrize("operator, most", [(search.a_star, 60), (search.ida_star, 12)])
def test_cheapest_paths_agree_with_networkx_under_any_admissible_estimate(operator, most):
    for seed in range(400):
        graph, start, goal = random_graph(seed, directed=seed % 2, most=most)
        truth = nx.shortest_path_length(graph, target=goal, weight="weight")
        rng = random.Random(seed)  # each node's own fraction, so that it is rarely consistent
        guess = {n: truth.get(n, 9) * rng.choice([0, 0.5, 1]) for n in graph}
        run = operator(start, goal, graph.neighbors, guess.get, weight_in(graph))
        blind = search.uniform_cost(start, goal, graph.neighbors, weight_in(graph))
        assert run.cost == blind.cost == truth.get(start)
        assert not run or nx.path_weight(graph, run.path, "weight") == run.cost


def test_a_star_reopens_a_state():
    roads = Roads({"SA": 1, "AB": 1, "SB": 4, "BG": 4}, one_way=True)
    run = search.a_star("S", "G", roads.moves, lambda town: 5 * (town == "A"), cost=roads.cost)
    assert (run.cost, run.path, run.expanded) == (6, list("SABG"), 4)


@every_operator
def test_the_start_is_the_goal(operator):
    run = operator("WW_BB", "WW_BB", marbles.moves)
    assert run and (run.path, run.cost, run.examined, run.expanded) == (["WW_BB"], 0, 1, 0)
    assert len(run.film().steps) == 1


@every_operator
def test_a_closed_space_is_impossible(operator):
    run = operator("WW_BB", "BBBW_", marbles.moves)
    assert not run and (run.outcome, run.path, run.cost) == ("impossible", None, None)


@every_operator
@pytest.mark.parametrize("branching", [1, 50])
def test_an_endless_space_ends_at_the_limit(operator, branching):
    run = operator(
        0, 0.5, lambda n: [n + d * s for d in range(1, branching + 1) for s in (1, -1)], limit=2000
    )
    assert not run and (run.outcome, run.path) == ("limit", None)
    assert 0 < run.expanded <= 2000 and run.stored <= 2000 + 2 * branching


def test_the_default_limit_holds_against_endless_moves_and_growing_states():
    assert search.breadth_first(0, -1, lambda n: [n + 1]).expanded == 1_000_000
    assert search.breadth_first(0, -1, lambda n: itertools.count()).outcome == "limit"
    run = search.depth_first("", "b", lambda word: [word + "a"])
    assert run.outcome == "limit" and "too large" in run.reason and run.stored < 35_000


@every_operator
@pytest.mark.parametrize("goal", ["BB_WW", "BBBW_"])
def test_resuming_gives_the_uninterrupted_run(operator, goal):
    whole = operator("WW_BB", goal, marbles.moves)
    first = run = operator("WW_BB", goal, marbles.moves, limit=5)
    before = repr(first), first.film().frame(1).svg
    while run.outcome == "limit":
        run = run.resume(3)
    assert run == whole and run.resume() is run
    assert (repr(first), first.film().frame(1).svg) == before
    assert first.resume(4) == first.resume(4) and first.resume() == whole


@pytest.mark.parametrize("name", ["iterative_deepening", "ida_star"])
def test_a_deepening_search_stores_only_a_path_and_its_siblings(name):
    run = OPERATORS[name]("", "ccc", lambda word: [word + letter for letter in "abc"])
    assert run.stored == 1 + 3 * 3
    assert run.generated == 1 + 4 + 13 + 40


def test_resuming_does_no_work_twice():
    calls = []
    search.breadth_first(0, 99, lambda n: calls.append(n) or [n + 1], limit=50).resume()
    assert calls == list(range(99))


@every_operator
def test_states_are_never_compared(operator):
    start, *middle, goal = nodes = [object() for _ in range(5)]
    run = operator(start, goal, lambda n: middle if n in (start, goal) else [start, goal])
    assert run.cost == 2 and set(run.path) <= set(nodes)


@every_operator
def test_none_and_zero_are_states(operator):
    graph = {0: [None], None: [0, ()], (): [None]}
    assert operator(0, (), graph.get).path == [0, None, ()]


@pytest.mark.parametrize("name", sorted(OPERATORS.keys() - {"bidirectional"}))
def test_a_goal_may_be_a_function(name):
    assert OPERATORS[name](0, lambda n: n * n == 9, lambda n: [n + 1]).path == [0, 1, 2, 3]


@pytest.mark.parametrize("name", sorted(OPERATORS.keys() - {"iterative_deepening"}))
def test_a_path_of_5000_moves(name):
    def moves(n):
        return [m for m in line(n) if m >= 0]

    ida = name == "ida_star"
    run = (
        search.ida_star(0, 5000, moves, lambda n: 5000 - n)
        if ida
        else OPERATORS[name](0, 5000, moves)
    )
    film = run.film()
    assert run.cost == 5000 and "5,000 moves" in film.frame(film.steps[-1]).description
    assert "not shown" in run.picture().svg


@every_operator
@pytest.mark.parametrize("bad", [[1, 2], np.array([1, 2]), ([1], 2)], ids=repr)
def test_an_unhashable_state_gets_advice(operator, bad):
    for arguments in [(bad, 0, line), (0, bad, line), (0, 1, lambda _: [bad])]:
        with pytest.raises(CourseError, match="Use a tuple or a string"):
            operator(*arguments)


@every_operator
@pytest.mark.parametrize("result", [None, "AB", 7])
def test_a_bad_move_function_is_named_with_the_state(operator, result):
    def my_moves(state):
        return result

    with pytest.raises(CourseError, match=f"From here, my_moves returned {result!r}"):
        operator("here", "there", my_moves)


@pytest.mark.parametrize("name", ["uniform_cost", "a_star", "ida_star"])
@pytest.mark.parametrize("value", [-1, math.nan, math.inf, None, "1"])
def test_a_bad_cost_is_named_with_the_move(name, value):
    def toll(here, there):
        return value

    with pytest.raises(CourseError, match="from 0 to -1, toll returned"):
        OPERATORS[name](0, 3, line, cost=toll)


@pytest.mark.parametrize("operator", [search.best_first, search.a_star, search.ida_star])
def test_a_bad_estimate_is_named(operator):
    for value in (None, math.nan):
        with pytest.raises(CourseError, match="For 0, your function returned"):
            operator(0, 3, line, lambda _, value=value: value)
    with pytest.raises(CourseError, match=r"pass misplaced\(goal\)"):
        operator("W_", "_W", marbles.moves, marbles.misplaced)
    with pytest.raises(CourseError, match="no brackets"):
        operator(0, 3, line(0), abs)


@pytest.mark.parametrize("limit", [-1, 2.5, "10", None, math.inf, math.nan])
def test_a_bad_limit(limit):
    with pytest.raises(CourseError, match="whole number"):
        search.breadth_first(0, 3, line, limit=limit)


def test_an_error_in_the_learners_function_is_left_as_it_is():
    with pytest.raises(TypeError, match="concatenate"):
        search.breadth_first("a", "b", lambda word: [word + 1])


def test_bidirectional_gives_a_shortest_path_or_refuses():
    g = {1: [7, 5], 2: [5, 6, 4], 3: [5, 4, 1], 4: [2, 3], 5: [1, 3, 6, 2, 7], 6: [4, 7, 5, 2]}
    g[7] = [1, 5, 6]
    with pytest.raises(CourseError, match="that is back=moves"):
        search.bidirectional(7, 4, g.get)
    assert search.bidirectional(7, 4, g.get, nx.DiGraph(g).predecessors).path == [7, 6, 4]
    with pytest.raises(CourseError, match="must be a state"):
        search.bidirectional(0, lambda n: n == 3, line)


def test_a_false_back_never_gives_a_false_path_or_a_false_impossible():
    errors = 0
    for seed in range(500):
        graph, start, goal = random_graph(seed, directed=True)
        try:
            run = search.bidirectional(start, goal, graph.neighbors, back=graph.neighbors)
        except CourseError as error:
            errors += "Pass back=" in str(error)
            continue
        assert bool(run) == nx.has_path(graph, start, goal)
        assert not run or nx.is_path(graph, run.path)
    assert errors > 50


def test_only_our_own_reversible_puzzles_need_no_back():
    river, maze = Crossing("w g c", ["w g", "g c"]), Maze.from_drawing("S..\n.#.\n..G")
    assert search.bidirectional("WW_BB", "BBWW_", marbles.moves).cost == 4
    assert search.bidirectional("S", "G", Roads(["SA", "AG"]).moves).cost == 2
    assert search.bidirectional(river.start, river.goal, river.moves).cost == 7
    assert search.bidirectional(maze.start, maze.goal, maze.neighbours).cost == 4
    only_forwards = functools.wraps(marbles.moves)(lambda board: marbles.moves(board)[:1])
    for moves in (Roads(["SA", "AG"], one_way=True).moves, only_forwards):
        with pytest.raises(CourseError, match="Pass back="):
            search.bidirectional("S", "G", moves)


@pytest.mark.parametrize("directed", [False, True])
def test_order_and_tree_agree_with_networkx(directed):
    for seed in range(300):
        graph, start, _ = random_graph(seed, directed, most=25)
        for operator, edges in [
            (search.depth_first, nx.dfs_edges),
            (search.breadth_first, nx.bfs_edges),
        ]:
            tree = operator(start, "nowhere", graph.neighbors).tree()
            assert tree == [(None, start), *edges(graph, start)]
        cheapest = search.uniform_cost(start, "nowhere", graph.neighbors, weight_in(graph)).tree()
        parents, truth = nx.dijkstra_predecessor_and_distance(graph, start)
        assert [truth[node] for _, node in cheapest] == sorted(truth.values())
        assert all(parent in parents[node] for parent, node in cheapest[1:])


@every_operator
def test_every_operator_reports_the_true_cost(operator):
    for seed in range(100):
        graph, start, goal = random_graph(seed, directed=False)
        graph.add_edge(start, "beside", weight=1)
        prices = {n: {m: graph[n][m]["weight"] for m in graph[n]} for n in graph}
        runs = [
            operator(start, goal, graph.neighbors, cost=weight_in(graph)),
            operator(start, goal, prices.get),
            operator(start, goal, graph.adj.get),
            operator(start, goal, nx.MultiGraph(graph).adj.get),
        ]
        for run in runs:
            assert bool(run) == bool(runs[0])
            assert not run or run.cost == nx.path_weight(graph, run.path, "weight")


def test_a_given_cost_overrules_a_dictionarys_and_other_dictionaries_have_none():
    roads = {"S": {"A": 1, "G": 9}, "A": {"G": 1}, "G": {}}
    assert search.uniform_cost("S", "G", roads.get).path == ["S", "A", "G"]
    assert search.uniform_cost("S", "G", roads.get, lambda *_: 2).cost == 2
    assert not search.uniform_cost("S", "G", {"S": {"G": "north"}}.get).has_costs
    assert search.audit(lambda _: 0, "G", roads.get, start="S").distances["S"] == 2
    with pytest.raises(CourseError, match="from S to G, get returned -1"):
        search.uniform_cost("S", "G", {"S": {"G": -1}}.get)


def test_a_table_keeps_moves_and_costs_apart():
    roads = Roads({"SA": 200, "AG": 218, "SG": 450})
    runs = {
        "cheapest": search.uniform_cost("S", "G", roads.moves, roads.cost),
        "priced": search.breadth_first("S", "G", roads.moves, cost=roads.cost),
        "unpriced": search.breadth_first("S", "G", lambda town: list(roads.moves(town))),
    }
    table = effort_table(runs)
    assert table.header[2:4] == ["moves", "path cost"]
    assert [row[2:4] for row in table.rows] == [("2", "418"), ("1", "450"), ("1", "no cost= given")]
    assert "path cost" not in effort_table({"unpriced": runs["unpriced"]}).header


PAIRS = {"S": [("A", 1)], "A": [("G", 2.5), ("S", 1)], "G": [("A", 2.5)]}


@every_operator
@pytest.mark.parametrize(
    "start, goal, moves",
    [
        ("S", "G", lambda town: PAIRS.get(town, [])),
        ("S", "G", PAIRS.get),
        ("S", "G", PAIRS.__getitem__),
        (1, 10, lambda n: [(n + 1, 1), (2 * n, 3)]),
        ((0, 0), (2, 0), lambda p: [((p[0] + 1, p[1]), "east", 1.0)]),
    ],
)
def test_states_with_costs_attached_are_refused_with_the_mend(operator, start, goal, moves):
    with pytest.raises(CourseError, match=r"dict\(moves\(here\)\)"):
        operator(start, goal, moves)


def test_pairs_may_still_be_states():
    layers = {"S": [("A", 1)], ("A", 1): [("A", 2)], ("A", 2): ["G"], "G": []}
    assert search.breadth_first("S", "G", layers.get).cost == 3
    assert search.breadth_first("S", "Z", layers.get).outcome == "impossible"


@pytest.mark.parametrize("root_two", [math.sqrt(2), np.float64(2) ** 0.5])
def test_floats_cost_no_more_effort_than_exact_numbers(root_two):
    def effort(seed, straight, diagonal):
        rng = random.Random(seed)
        free = {(x, y) for x in range(25) for y in range(25) if rng.random() > 0.25} | {(24, 17)}

        def moves(p):
            around = itertools.product(range(p[0] - 1, p[0] + 2), range(p[1] - 1, p[1] + 2))
            return [q for q in around if q in free and q != p]

        def octile(p):
            near, far = sorted([abs(24 - p[0]), abs(17 - p[1])])
            return near * diagonal + (far - near) * straight

        def cost(p, q):
            return straight if p[0] == q[0] or p[1] == q[1] else diagonal

        return search.a_star((0, 0), (24, 17), moves, octile, cost).tree()

    for seed in range(30):
        tree = effort(seed, 1, root_two)
        assert len({state for _, state in tree}) == len(tree)
        assert tree == effort(seed, 10**9, 1_414_213_562)


def test_rounding_starts_no_further_round_and_hides_no_saving():
    roads = Roads({"SA": 0.1, "AB": 0.2, "BG": 0.3}, one_way=True)
    left = {"S": 0.6, "A": 0.5, "B": 0.3, "G": 0}.get
    assert search.ida_star("S", "G", roads.moves, left, roads.cost).examined == 4
    tolls = Roads({"SG": 1e14 + 2, "SA": 1e14, "AG": 1.0})
    assert search.uniform_cost("S", "G", tolls.moves, tolls.cost).cost == 1e14 + 1


def test_numpys_small_numbers_do_not_overflow():
    run = search.uniform_cost(0, 3, lambda n: [n + 1], lambda *_: np.uint8(200))
    assert run.cost == 600


@dataclass(frozen=True)
class Trail:
    steps: frozenset


@pytest.mark.parametrize("name", ["breadth_first", "depth_first", "a_star"])
@pytest.mark.parametrize(
    "start, moves",
    [
        ((0, ()), lambda p: [(p[0] + 1, p[1] + (p[0],))]),
        (2, lambda n: [n * n]),
        ((0, 3), lambda p: [(p[0] + 1, p[1] ** 2 if p[0] > 500 else p[1])]),
        ("ab", lambda word: [word * 10]),
        (Trail(frozenset()), lambda p: [Trail(p.steps | {len(p.steps)})]),
    ],
)
def test_states_that_keep_growing_end_at_the_limit(name, start, moves, monkeypatch):
    monkeypatch.setattr(memory, "_BYTES_EACH", 50)  # 50 MB in all
    tracemalloc.start()
    run = OPERATORS[name](start, None, moves)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert run.outcome == "limit" and "too large" in run.reason
    assert peak < 70e6


def test_what_states_share_is_not_counted_against_them():
    walls = frozenset(range(200_000))
    assert search.breadth_first((walls, 0), lambda p: p[1] == 9_999, lambda p: [(walls, p[1] + 1)])

    @dataclass(frozen=True)
    class Node:
        state: int
        parent: object = field(compare=False)

    assert search.depth_first(Node(0, None), Node(9_999, None), lambda n: [Node(n.state + 1, n)])


@pytest.mark.parametrize("kind", [nx.Graph, nx.MultiGraph])
@pytest.mark.parametrize("operator", [search.uniform_cost, search.a_star, search.ida_star])
def test_a_search_by_cost_does_not_count_moves_where_edges_have_lengths(kind, operator):
    more = [] if operator is search.uniform_cost else [lambda _: 0]
    graph = kind(
        [(a, b, {"length": n}) for a, b, n in [("S", "G", 9), ("S", "A", 1), ("A", "G", 1)]]
    )
    with pytest.raises(CourseError, match="'length', and no 'weight'"):
        operator("S", "G", lambda n: graph[n], *more)
    assert search.breadth_first("S", "G", lambda n: graph[n]).path == ["S", "G"]
    assert operator("S", "G", kind([("S", "G")]).__getitem__, *more).cost == 1
    partly = {"S": {"A": {}}, "A": {"G": {"weight": 5}}}
    with pytest.raises(CourseError, match="from S to A has no 'weight'"):
        operator("S", "G", partly.get, *more)


@pytest.mark.parametrize("moves", [lambda s: [s + s, s + "b"], lambda s: [s + "b", s + s]])
def test_states_that_grow_along_some_branches_stay_within_the_memory_limit(moves, monkeypatch):
    monkeypatch.setattr(memory, "_BYTES_EACH", 100)
    run = search.breadth_first("a", "", moves)
    assert run.outcome == "limit"
    assert sum(map(sys.getsizeof, run.replay().record.states)) < 1.3 * 100 * 10**6
