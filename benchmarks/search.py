"""The hardest eights puzzle, with one move function and one estimate for every general solver."""

from collections import deque
from functools import partial
from importlib import import_module
from typing import Any

from benchmarks.timing import Measure, Solver, Work, compare, faster

START, GOAL = "8672543_1", "12345678_"


def _puzzle() -> tuple[Any, Any]:
    from coursekit.puzzles import tiles

    return tiles.moves, tiles.manhattan(GOAL)


def ours(method: str) -> Work:
    from coursekit import search

    moves, estimate = _puzzle()
    more = [estimate] if method == "a_star" else []
    return lambda: getattr(search, method)(START, GOAL, moves, *more).cost


def with_nographs(method: str) -> Work:
    """It builds paths, as we do. Each move costs 1."""
    import nographs

    moves, estimate = _puzzle()

    def following(board: str, _: object) -> list[str]:
        return moves(board)

    def priced(board: str, _: object) -> list[tuple[str, int]]:
        return [(there, 1) for there in moves(board)]

    def work() -> int:
        if method == "bidirectional":
            searcher = nographs.BSearchBreadthFirst((following, following))
            return len(list(searcher.start_from((START, GOAL), build_path=True)[1])) - 1
        if method == "breadth_first":
            walk = nographs.TraversalBreadthFirst(following).start_from(START, build_paths=True)
        elif method == "uniform_cost":
            walk = nographs.TraversalShortestPaths(priced).start_from(START, build_paths=True)
        else:
            walk = nographs.TraversalAStar(priced).start_from(estimate, START, build_paths=True)
        return len(walk.paths[walk.go_to(GOAL)]) - 1

    return work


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
    def beside_nographs(method: str, others: dict[str, Solver], repeats: int) -> dict[str, Measure]:
        solvers = {"ours": partial(ours, method), "nographs": partial(with_nographs, method)}
        return compare(f"Eights, 31 moves, {method}", solvers | others, repeats)

    blind = {"networkx": partial(with_networkx, False), "a bare loop": bare_loop}
    times = beside_nographs("breadth_first", blind, 5)
    faster(times, "nographs", 0.85)
    faster(times, "networkx", 3.5)
    faster(beside_nographs("bidirectional", {}, 30), "nographs", 0.85)
    faster(beside_nographs("uniform_cost", {}, 5), "nographs", 0.85)

    peers = {"astar": with_astar, "aima3": with_aima3, "simpleai": with_simpleai}
    peers |= {"slidingpuzzle": with_slidingpuzzle}
    times = beside_nographs("a_star", {"networkx": partial(with_networkx, True), **peers}, 5)
    faster(times, "nographs", 0.85)
    faster(times, "networkx", 15)
    faster(times, min(peers, key=lambda name: times[name].seconds), 6)

    modules = {"ours": "coursekit.search", "networkx": "networkx"}
    times = compare("Importing", {name: partial(importing, m) for name, m in modules.items()}, 1)
    faster(times, "networkx", 1)
