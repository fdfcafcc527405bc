"""Depth-first searches that start again with a larger bound, and need only the present path."""

import math

from coursekit.search import rules
from coursekit.search.problem import Problem
from coursekit.search.record import ROOT, Method, Record, Steps
from coursekit.search.rounding import exceeds
from coursekit.search.rules import LIMIT, Cost, Estimate, Goal, Moves, Position
from coursekit.search.run import Run, drive

ITERATIVE_DEEPENING = Method("iterative deepening")
IDA_STAR = Method("IDA*", "whose cost so far + estimate is {spent} + {left}", "{spent}+{left}")


def iterative_deepening(
    start: Position, goal: Goal, moves: Moves, limit: int = LIMIT, *, cost: Cost | None = None
) -> Run:
    """Search depth first to 0 moves, then 1, then 2... Finds a path with the fewest moves."""
    return _deepen(ITERATIVE_DEEPENING, Problem(start, goal, moves, cost), None, limit)


def ida_star(
    start: Position,
    goal: Goal,
    moves: Moves,
    estimate: Estimate,
    cost: Cost | None = None,
    limit: int = LIMIT,
) -> Run:
    """Iterative deepening, with its bound on cost so far plus estimate.

    Finds a cheapest path if the estimate is never too high.
    """
    return _deepen(IDA_STAR, Problem(start, goal, moves, cost), rules.estimating(estimate), limit)


def _deepen(method: Method, problem: Problem, guess: Estimate | None, limit: int) -> Run:
    """With no `guess`, the bound is on the number of moves."""
    start, is_goal, expand = problem.start, problem.is_goal, problem.moves

    def loop(record: Record) -> Steps:
        positions, costs = record.positions, record.costs

        def add(position: Position, parent: int, spent: float, left: float) -> int:
            costs.append(spent)
            record.estimates.append(left)
            return record.add(position, parent)

        bound = at_start = guess(start) if guess else 0
        allowed = 0
        while True:
            root = add(start, ROOT, 0, at_start)
            record.bounds[root] = bound
            frontier = [(root, 0)]
            trail: dict[Position, None] = {}  # the present path; a dict is a set and a stack
            beyond: set[Position] = set()
            next_bound = math.inf
            while frontier:
                record.deepest_stack = max(record.deepest_stack, len(trail) + len(frontier))
                node, depth = frontier.pop()
                here = positions[node]
                if is_goal(here):
                    return record.finish(node)
                while len(positions) + len(beyond) > allowed:
                    allowed = yield len(positions) + len(beyond)
                record.order.append(node)
                while len(trail) > depth:
                    trail.popitem()
                if not guess and depth == bound:
                    record.unexpanded.add(node)
                    beyond.add(here)
                    next_bound = bound + 1
                    continue
                trail[here] = None
                children = []
                for there in expand(here):
                    if there not in trail:
                        total = costs[node] + (
                            problem.cost(here, there) if problem.has_costs else 1
                        )
                        left = guess(there) if guess else 0
                        if not guess or not exceeds(total + left, bound):
                            children.append((add(there, node, total, left), depth + 1))
                        else:
                            beyond.add(there)
                            next_bound = min(next_bound, total + left)
                frontier.extend(reversed(children))
            # The record also tells when a deeper round could meet nothing new. Without it, a
            # proof of "impossible" would have to wait for every path without a loop in it.
            nodes = range(root, len(positions))
            if beyond <= {positions[node] for node in nodes if node not in record.unexpanded}:
                return None
            bound = next_bound

    return drive(method, problem, loop, limit)
