"""The operators, against networkx and on awkward input."""

import itertools
import math
import random

import networkx as nx
import numpy as np
import pytest
from spaces import OPERATORS, random_graph, weight_in

from coursekit import CourseError, search
from coursekit.puzzles import Roads, marbles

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
        assert bool(run) == nx.has_path(graph, start, goal) and run.expanded == len(calls)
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


def test_a_star_reopens_a_position():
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


def test_the_default_limit_holds_against_endless_moves_and_growing_positions():
    assert search.breadth_first(0, -1, lambda n: [n + 1]).expanded == 1_000_000
    assert search.breadth_first(0, -1, lambda n: itertools.count()).outcome == "limit"
    run = search.depth_first("", "b", lambda word: [word + "a"])
    assert run.outcome == "limit" and "too large" in run.reason and run.stored < 30_000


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


def test_resuming_does_no_work_twice():
    calls = []
    search.breadth_first(0, 99, lambda n: calls.append(n) or [n + 1], limit=50).resume()
    assert calls == list(range(99))


@every_operator
def test_positions_are_never_compared(operator):
    start, *middle, goal = nodes = [object() for _ in range(5)]
    run = operator(start, goal, lambda n: middle if n in (start, goal) else [start, goal])
    assert run.cost == 2 and set(run.path) <= set(nodes)


@every_operator
def test_none_and_zero_are_positions(operator):
    graph = {0: [None], None: [0, ()], (): [None]}
    assert operator(0, (), graph.get).path == [0, None, ()]


@pytest.mark.parametrize("name", OPERATORS.keys() - {"bidirectional"})
def test_a_goal_may_be_a_function(name):
    assert OPERATORS[name](0, lambda n: n * n == 9, lambda n: [n + 1]).path == [0, 1, 2, 3]


@pytest.mark.parametrize("name", OPERATORS.keys() - {"iterative_deepening"})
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
def test_an_unhashable_position_gets_advice(operator, bad):
    for arguments in [(bad, 0, line), (0, bad, line), (0, 1, lambda _: [bad])]:
        with pytest.raises(CourseError, match="Use a tuple or a string"):
            operator(*arguments)


@every_operator
@pytest.mark.parametrize("result", [None, "AB", 7])
def test_a_bad_move_function_is_named_with_the_position(operator, result):
    def my_moves(position):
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


def test_bidirectional_without_back_never_gives_a_false_path_or_a_false_impossible():
    errors = 0
    for seed in range(500):
        graph, start, goal = random_graph(seed, directed=True)
        try:
            run = search.bidirectional(start, goal, graph.neighbors)
        except CourseError as error:
            errors += "cannot be undone. Pass back=" in str(error)
            continue
        assert bool(run) == nx.has_path(graph, start, goal)
        if run:
            assert nx.is_path(graph, run.path)
            assert run.cost == nx.shortest_path_length(graph, start, goal)
    assert errors > 50
    with pytest.raises(CourseError, match="must be a position"):
        search.bidirectional(0, lambda n: n == 3, line)
