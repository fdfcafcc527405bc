"""What every operator is given: a start, a goal, the moves, and perhaps their costs."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from numbers import Number
from typing import Any

from coursekit.errors import CourseError
from coursekit.search import rules
from coursekit.search.rules import Cost, Goal, Moves, Position
from coursekit.words import label, quote


class Problem:
    """Costs come from `cost` or, without it, from any dictionaries that `moves` returns."""

    def __init__(self, start: Position, goal: Goal, moves: Moves, cost: Cost | None) -> None:
        self.moves = rules.listed(moves, self._note_costs if cost is None else None)
        self.start = rules.given_position(start, moves, "The start")
        self.goal = goal if callable(goal) else rules.given_position(goal, moves, "The goal")
        self.is_goal = rules.goal_test(self.goal)
        self.has_costs = cost is not None
        self.cost = (
            rules.costing(self._noted_cost, moves) if cost is None else rules.costing(cost, cost)
        )
        self._costs_from: dict[Position, Mapping[Position, Any]] = {}

    def cost_of(self, path: Sequence[Position]) -> float:
        if not self.has_costs:
            return len(path) - 1
        total: float = 0
        for here, there in pairwise(path):  # as the searches add up, which `sum` does not
            total += self.cost(here, there)
        return total

    def _note_costs(self, here: Position, exits: Mapping[Position, Any]) -> None:
        """Take in {position: cost}, or {position: {"weight": cost}} as networkx keeps it."""
        weights = [one.get("weight") if isinstance(one, Mapping) else one for one in exits.values()]
        if any(isinstance(weight, Number) for weight in weights):
            self.has_costs = True
            self._costs_from[here] = dict(zip(exits, weights))

    def _noted_cost(self, here: Position, there: Position) -> Any:
        return self._costs_from[here][there] if here in self._costs_from else 1


def refuse_pairs(start: Position, reached: Sequence[object]) -> None:
    """A search got no further than these. Were they positions with their costs attached?"""
    if reached and all(_wraps(one, start) for one in reached):
        raise CourseError(
            f"From {label(start)}, the move function gives {quote(reached[0])}, which looks like "
            "a position with something attached. Return just the positions, or a dictionary of "
            "{position: cost}. For (position, cost) pairs, pass lambda here: dict(moves(here))."
        ) from None


def _wraps(value: object, position: Position) -> bool:
    if not isinstance(value, tuple) or len(value) < 2 or _is_like(value, position):
        return False
    return any(_is_like(part, position) for part in value)


def _is_like(value: object, position: Position) -> bool:
    if isinstance(position, tuple):
        return (
            isinstance(value, tuple)
            and len(value) == len(position)
            and all(map(_is_like, value, position))
        )
    return isinstance(value, Number if isinstance(position, Number) else type(position))
