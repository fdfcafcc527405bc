"""The hardest eights puzzle, with one move function and one estimate for every general solver."""

from collections import deque
from functools import partial
from importlib import import_module
from typing import Any

from benchmarks.timing import Work, compare, faster

START, GOAL = "8672543_1", "12345678_"


def _puzzle() -> tuple[Any, Any]:
    from coursekit.puzzles import tiles

    return tiles.moves, tiles.manhattan(GOAL)


def ours(informed: bool) -> Work:
    from coursekit import search

    moves, estimate = _puzzle()
    if informed:
        return lambda: search.a_star(START, GOAL, moves, estimate).cost
    return lambda: search.breadth_first(START, GOAL, moves).cost


def bare_loop() -> Work:
    """Breadth first with no checks, no limit and no record."""
    moves, _ = _puzzle()

    def work() -> int:
        frontier, parents = deque([START]), {START: START}
        while (here := frontier.popleft()) != GOAL:
            for there in moves(here):
                if there not in parents:
                    parents[there] = here
                    frontier.append(there)
        length = 0
        while here != START:
            here, length = parents[here], length + 1
        return length

    return work


def with_networkx(informed: bool) -> Work:
    """networkx needs the whole graph first, so building it is part of the work."""
    import networkx as nx

    moves, estimate = _puzzle()

    def work() -> int:
        graph, boards = nx.Graph(), [START]
        for here in boards:
            for there in moves(here):
                if there not in graph:
                    boards.append(there)
                graph.add_edge(here, there)
        if informed:
            return nx.astar_path_length(graph, START, GOAL, lambda board, _: estimate(board))
        return nx.shortest_path_length(graph, START, GOAL)

    return work


def with_astar() -> Work:
    from astar import find_path

    moves, estimate = _puzzle()
    find = partial(find_path, heuristic_cost_estimate_fnct=lambda board, _: estimate(board))
    return lambda: len(list(find(START, GOAL, moves))) - 1


def with_aima3() -> Work:
    from aima3.search import Problem, astar_search

    moves, estimate = _puzzle()
    problem = Problem(START, GOAL)
    problem.actions, problem.result = moves, lambda _, board: board
    return lambda: astar_search(problem, lambda node: estimate(node.state)).path_cost


def with_simpleai() -> Work:
    from simpleai.search import SearchProblem, astar

    problem = SearchProblem(START)
    problem.actions, problem.heuristic = _puzzle()
    problem.result, problem.is_goal = lambda _, board: board, GOAL.__eq__
    return lambda: astar(problem, graph_search=True).cost


def with_slidingpuzzle() -> Work:
    """It has a board of its own, and its own code for Manhattan distance."""
    import slidingpuzzle as peer

    board = peer.from_iter(3, 3, map(int, START.replace("_", "0")))
    return lambda: len(peer.search(board, "a*", heuristic=peer.manhattan_distance).solution)


def importing(module: str) -> Work:
    return lambda: bool(import_module(module))


def main() -> None:
    blind = {"networkx": partial(with_networkx, False), "a bare loop": bare_loop}
    times = compare("Eights, 31 moves, breadth first", {"ours": partial(ours, False), **blind}, 5)
    faster(times, "networkx", 3.5)
    faster(times, "a bare loop", 1 / 1.5)

    peers = {"astar": with_astar, "aima3": with_aima3, "simpleai": with_simpleai}
    peers |= {"slidingpuzzle": with_slidingpuzzle}
    solvers = {"ours": partial(ours, True), "networkx": partial(with_networkx, True), **peers}
    times = compare("Eights, 31 moves, A*", solvers)
    faster(times, "networkx", 15)
    faster(times, min(peers, key=lambda name: times[name].seconds), 6)

    modules = {"ours": "coursekit.search", "networkx": "networkx"}
    times = compare("Importing", {name: partial(importing, m) for name, m in modules.items()}, 1)
    faster(times, "networkx", 1)
