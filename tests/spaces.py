"""Every operator under one signature, and seeded random graphs to run them on."""

import random

import networkx as nx

from coursekit import search


def _with_no_estimate(operator):
    return lambda start, goal, moves, **more: operator(start, goal, moves, lambda _: 0, **more)


def _from_both_ends(start, goal, moves, **more):
    return search.bidirectional(start, goal, moves, **{"back": moves, **more})


OPERATORS = {
    "breadth_first": search.breadth_first,
    "depth_first": search.depth_first,
    "iterative_deepening": search.iterative_deepening,
    "bidirectional": _from_both_ends,
    "uniform_cost": search.uniform_cost,
    "best_first": _with_no_estimate(search.best_first),
    "a_star": _with_no_estimate(search.a_star),
    "ida_star": _with_no_estimate(search.ida_star),
}


def random_graph(seed, directed, most=12):
    """A graph, a start and a goal. Some weights are 0, and some goals are out of reach."""
    rng = random.Random(seed)
    size = rng.randint(2, most)
    graph = nx.gnm_random_graph(size, rng.randint(size // 2, 2 * size), seed, directed)
    for edge in graph.edges:
        graph.edges[edge]["weight"] = rng.choice([0, 1, 1, 2, 3, 5, 0.5, 8.25])
    return graph, rng.randrange(size), rng.randrange(size)


def weight_in(graph):
    return lambda here, there: graph[here][there]["weight"]
