"""The search loops, as lessons 03 and 04 build them.

Two things differ from the lessons. A frontier holds *nodes*: numbers that `tree.add` gives to a
position and its parent, so that the whole tree can be drawn afterwards. And before a loop tries a
node's moves it says `yield node`, which lets `runs.drive` count the step, and stop at the limit.
A loop returns the goal's node, or None.
"""

import math
from collections import deque
from heapq import heappop, heappush
from typing import Protocol

from coursekit.search.record import ROOT, Record, Steps
from coursekit.search.rules import Estimate, ListedMoves, Position, Problem, exceeds, rounded


def breadth_first(problem: Problem, tree: Record) -> Steps:
    """Examine the oldest position on the frontier."""
    is_goal, moves = problem.is_goal, problem.moves
    frontier, seen = deque([tree.add(problem.start)]), {problem.start}
    while frontier:
        node = frontier.popleft()
        here = tree.positions[node]
        if is_goal(here):
            return node
        yield node
        for there in moves(here):
            if there not in seen:
                seen.add(there)
                frontier.append(tree.add(there, node))
    return None


def depth_first(problem: Problem, tree: Record) -> Steps:
    """Examine the newest position on the frontier."""
    frontier, examined = [tree.add(problem.start)], set()
    while frontier:
        node = frontier.pop()
        here = tree.positions[node]
        if here in examined:
            continue  # it was reached again while it waited, and examined then
        if problem.is_goal(here):
            return node
        yield node
        examined.add(here)
        exits = dict.fromkeys(problem.moves(here))
        children = [tree.add(there, node) for there in exits if there not in examined]
        frontier.extend(reversed(children))  # so that the first move is on top
    return None


class Frontier(Protocol):
    """Decides which waiting node is the best."""

    def put(self, nodes: list[int]) -> None: ...

    def take(self) -> int | None: ...

    def wants_again(self, position: Position) -> bool:
        """Whether a position that has been seen, but not examined, should join once more."""


def best_first(problem: Problem, tree: Record, frontier: Frontier) -> Steps:
    """Examine whichever position the frontier offers."""
    frontier.put([tree.add(problem.start)])
    seen, examined = {problem.start}, set()
    while (node := frontier.take()) is not None:
        here = tree.positions[node]
        if here in examined:
            continue
        if problem.is_goal(here):
            return node
        yield node
        examined.add(here)
        children = []
        for there in problem.moves(here):
            if there not in seen or (there not in examined and frontier.wants_again(there)):
                seen.add(there)
                children.append(tree.add(there, node))
        frontier.put(children)
    return None


class LowestEstimate:
    """A frontier that offers the lowest estimate, and the oldest on a tie."""

    def __init__(self, tree: Record, estimate: Estimate) -> None:
        self.tree, self.estimate = tree, estimate
        self.heap: list[tuple[float, int]] = []

    def put(self, nodes: list[int]) -> None:
        for node in nodes:
            self.tree.estimates.append(self.estimate(self.tree.positions[node]))
            heappush(self.heap, (self.tree.estimates[node], node))

    def take(self) -> int | None:
        return heappop(self.heap)[1] if self.heap else None

    def wants_again(self, position: Position) -> bool:
        return False


def a_star(problem: Problem, tree: Record, estimate: Estimate) -> Steps:
    """Examine the lowest cost so far + estimate, and on a tie the lowest estimate."""
    is_goal, moves, left = problem.is_goal, problem.moves, estimate(problem.start)
    frontier = [(left, left, tree.add_priced(problem.start, ROOT, 0, left))]
    cheapest: dict[Position, float] = {problem.start: 0}
    while frontier:
        _, _, node = heappop(frontier)
        here, spent = tree.positions[node], tree.costs[node]
        if spent > cheapest[here]:
            continue  # a cheaper way here has turned up since
        if is_goal(here):
            return node
        yield node
        for there in moves(here):
            so_far = spent + (problem.cost(here, there) if problem.has_costs else 1)
            known = cheapest.get(there)
            if known is None or (so_far < known and exceeds(known, so_far)):
                cheapest[there], left = so_far, estimate(there)
                total = so_far + left
                if type(total) is float:
                    total = rounded(total)
                heappush(frontier, (total, left, tree.add_priced(there, node, so_far, left)))
    return None


def bidirectional(
    problem: Problem, tree: Record, forth: ListedMoves, back: ListedMoves, trusts_back: bool
) -> Steps:
    """Spread a layer at a time from whichever end has the smaller frontier, until they meet.

    Unless it `trusts_back`, only the search from the start can prove that there is no path.
    """
    if problem.start == problem.goal:
        return tree.add(problem.start)
    seen = {problem.start: tree.add(problem.start)}, {problem.goal: tree.add(problem.goal)}
    frontiers = [[seen[0][problem.start]], [seen[1][problem.goal]]]
    while frontiers[0] and (frontiers[1] or not trusts_back):
        side = 1 if 0 < len(frontiers[1]) < len(frontiers[0]) else 0
        moves, ours, theirs = (forth, back)[side], seen[side], seen[1 - side]
        layer, frontiers[side] = frontiers[side], []
        for node in layer:
            yield node
            for there in moves(tree.positions[node]):
                if there not in ours:
                    ours[there] = tree.add(there, node)
                    frontiers[side].append(ours[there])
                    if there in theirs:
                        tree.meeting = seen[0][there], seen[1][there]
                        return seen[1][there] if side else seen[0][there]
    return None


def deepening(problem: Problem, tree: Record, estimate: Estimate | None) -> Steps:
    """Search depth first within a bound, and raise the bound each time that this fails.

    The bound is on cost so far + estimate or, with no estimate, on the number of moves.
    """
    bound = at_start = estimate(problem.start) if estimate else 0
    while True:
        root = tree.add_priced(problem.start, ROOT, 0, at_start)
        tree.bounds[root], tree.beyond = bound, set()
        frontier, next_bound = [(root, 0)], math.inf
        trail: dict[Position, None] = {}  # the present path; a dict is a set and a stack
        while frontier:
            tree.deepest_stack = max(tree.deepest_stack, len(trail) + len(frontier))
            node, depth = frontier.pop()
            here = tree.positions[node]
            if problem.is_goal(here):
                return node
            yield node
            while len(trail) > depth:
                trail.popitem()
            if not estimate and depth == bound:
                tree.unexpanded.add(node)
                tree.beyond.add(here)
                next_bound = bound + 1
                continue
            trail[here] = None
            children = []
            for there in problem.moves(here):
                if there not in trail:
                    step = problem.cost(here, there) if problem.has_costs else 1
                    so_far, left = tree.costs[node] + step, estimate(there) if estimate else 0
                    if estimate and exceeds(so_far + left, bound):
                        tree.beyond.add(there)
                        next_bound = min(next_bound, so_far + left)
                    else:
                        children.append((tree.add_priced(there, node, so_far, left), depth + 1))
            frontier.extend(reversed(children))
        # If all that lay beyond the bound was expanded by some other way, there is nothing new to
        # meet. Without this test, "impossible" would wait for every path that has no loop in it.
        if tree.beyond <= tree.expanded_since(root):
            return None
        bound = next_bound
