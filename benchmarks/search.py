"""The hardest eights puzzle: our operators beside networkx and a bare loop, in one run."""

from collections import deque

import networkx as nx

from benchmarks.timing import compare
from coursekit import search
from coursekit.puzzles import tiles

START, GOAL = "8672543_1", "12345678_"


def bare_loop() -> int:
    """Breadth first with no checks, no limit and no record."""
    frontier, parents = deque([START]), {START: START}
    while (here := frontier.popleft()) != GOAL:
        for there in tiles.moves(here):
            if there not in parents:
                parents[there] = here
                frontier.append(there)
    moves = 0
    while here != START:
        here, moves = parents[here], moves + 1
    return moves


def with_networkx() -> int:
    """networkx needs the whole graph first, so building it is part of the work."""
    graph, boards = nx.Graph(), [START]
    for here in boards:
        for there in tiles.moves(here):
            if there not in graph:
                boards.append(there)
            graph.add_edge(here, there)
    return nx.shortest_path_length(graph, START, GOAL)


if __name__ == "__main__":
    solvers = {
        "networkx": with_networkx,
        "bare loop": bare_loop,
        "breadth_first": lambda: search.breadth_first(START, GOAL, tiles.moves).cost,
        "a_star": lambda: search.a_star(START, GOAL, tiles.moves, tiles.manhattan(GOAL)).cost,
    }
    compare(solvers)
