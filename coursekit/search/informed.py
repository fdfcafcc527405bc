"""Searches that take the most promising position from the frontier."""

import math
from heapq import heappop, heappush

from coursekit.search import rules
from coursekit.search.problem import Problem
from coursekit.search.record import Method, Record, Steps
from coursekit.search.rounding import exceeds, rounded
from coursekit.search.rules import LIMIT, Cost, Estimate, Goal, Moves, Position
from coursekit.search.run import Run, drive

BEST_FIRST = Method("best first", "which has the lowest estimate, {left}", "{left}")
UNIFORM_COST = Method(
    "uniform cost", "which was the cheapest to reach, at {spent}", "{spent}", "a cheaper"
)
A_STAR = Method(
    "A*",
    "which has the lowest cost so far + estimate, {spent} + {left}",
    "{spent}+{left}",
    "a cheaper",
)


def best_first(
    start: Position,
    goal: Goal,
    moves: Moves,
    estimate: Estimate,
    limit: int = LIMIT,
    *,
    cost: Cost | None = None,
) -> Run:
    """Examine the position with the lowest estimate, the oldest on a tie. The path may be long."""
    problem = Problem(start, goal, moves, cost)
    start, is_goal, expand = problem.start, problem.is_goal, problem.moves
    guess = rules.estimating(estimate, least=-math.inf)

    def loop(record: Record) -> Steps:
        positions, estimates = record.positions, record.estimates
        estimates.append(guess(start))
        frontier = [(estimates[0], record.add(start))]  # a tie never compares positions
        seen, allowed = {start}, 0
        while frontier:
            _, node = heappop(frontier)
            if is_goal(positions[node]):
                return record.finish(node)
            while len(positions) > allowed:
                allowed = yield len(positions)
            record.order.append(node)
            for there in expand(positions[node]):
                if there not in seen:
                    seen.add(there)
                    estimates.append(guess(there))
                    heappush(frontier, (estimates[-1], record.add(there, node)))
        return None

    return drive(BEST_FIRST, problem, loop, limit)


def uniform_cost(
    start: Position, goal: Goal, moves: Moves, cost: Cost | None = None, limit: int = LIMIT
) -> Run:
    """Examine the position that was cheapest to reach. Finds a cheapest path."""
    return _cheapest(UNIFORM_COST, Problem(start, goal, moves, cost), rules.no_estimate, limit)


def a_star(
    start: Position,
    goal: Goal,
    moves: Moves,
    estimate: Estimate,
    cost: Cost | None = None,
    limit: int = LIMIT,
) -> Run:
    """Examine the position with the lowest cost so far plus estimate, the deepest on a tie.

    Finds a cheapest path if the estimate is never too high.

    >>> a_star(0, 7, lambda n: [n + 1, n + 3], lambda n: abs(7 - n) / 3).cost
    3
    """
    return _cheapest(A_STAR, Problem(start, goal, moves, cost), estimate, limit)


def _cheapest(method: Method, problem: Problem, estimate: Estimate, limit: int) -> Run:
    start, is_goal, expand = problem.start, problem.is_goal, problem.moves
    guess, price = rules.estimating(estimate), problem.cost

    def loop(record: Record) -> Steps:
        positions, parents, order = record.positions, record.parents, record.order
        costs, estimates = record.costs, record.estimates
        costs.append(0)
        estimates.append(guess(start))
        frontier = [(estimates[0], estimates[0], record.add(start))]
        cheapest: dict[Position, float] = {start: 0}
        allowed = 0
        while frontier:
            node = heappop(frontier)[2]
            here, spent = positions[node], costs[node]
            if spent > cheapest[here]:
                continue  # a cheaper way here has turned up since
            if is_goal(here):
                return record.finish(node)
            while len(positions) > allowed:
                allowed = yield len(positions)
            order.append(node)
            for there in expand(here):
                total = spent + (price(here, there) if problem.has_costs else 1)
                known = cheapest.get(there)
                if known is None or (total < known and exceeds(known, total)):
                    cheapest[there] = total
                    left = guess(there)
                    priority = total + left
                    if type(priority) is float:
                        priority = rounded(priority)
                    heappush(frontier, (priority, left, len(positions)))
                    positions.append(there)
                    parents.append(node)
                    costs.append(total)
                    estimates.append(left)
        return None

    return drive(method, problem, loop, limit)
