"""Searches that take the most promising position from the frontier."""

import math
from heapq import heappop, heappush

from coursekit.search import rules
from coursekit.search.record import Record, Steps
from coursekit.search.rules import LIMIT, Cost, Estimate, Goal, Moves, Position, one_each
from coursekit.search.run import Run, drive


def best_first(
    start: Position, goal: Goal, moves: Moves, estimate: Estimate, limit: int = LIMIT
) -> Run:
    """Examine the position with the lowest estimate, the oldest on a tie. The path may be long."""
    is_goal, expand = rules.goal_test(goal), rules.listed(moves)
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

    return drive("best first", start, goal, loop, limit)


def uniform_cost(
    start: Position, goal: Goal, moves: Moves, cost: Cost = one_each, limit: int = LIMIT
) -> Run:
    """Examine the position that was cheapest to reach. Finds a cheapest path."""
    return _cheapest("uniform cost", start, goal, moves, rules.no_estimate, cost, limit)


def a_star(
    start: Position,
    goal: Goal,
    moves: Moves,
    estimate: Estimate,
    cost: Cost = one_each,
    limit: int = LIMIT,
) -> Run:
    """Examine the position with the lowest cost so far plus estimate, the deepest on a tie.

    Finds a cheapest path if the estimate is never too high.

    >>> a_star(0, 7, lambda n: [n + 1, n + 3], lambda n: abs(7 - n) / 3).cost
    3
    """
    return _cheapest("A*", start, goal, moves, estimate, cost, limit)


def _cheapest(
    method: str,
    start: Position,
    goal: Goal,
    moves: Moves,
    estimate: Estimate,
    cost: Cost,
    limit: int,
) -> Run:
    is_goal, expand = rules.goal_test(goal), rules.listed(moves)
    guess, price = rules.estimating(estimate), rules.costing(cost)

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
                total = spent + (1 if price is one_each else price(here, there))
                if there not in cheapest or total < cheapest[there]:
                    cheapest[there] = total
                    left = guess(there)
                    heappush(frontier, (total + left, left, len(positions)))
                    positions.append(there)
                    parents.append(node)
                    costs.append(total)
                    estimates.append(left)
        return None

    return drive(method, start, goal, loop, limit)
