"""A problem's start, goal, moves and costs, checked so that a slip in one gets a clear message."""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice, pairwise
from numbers import Number
from typing import Any, TypeVar

from coursekit.core.search import State as State
from coursekit.errors import CourseError
from coursekit.words import label, name_of, quote

Goal = Any  # a state, or a function that says whether a state is a goal
Moves = Callable[[State], Iterable[State]]
ListedMoves = Callable[[State], list[State]]
Estimate = Callable[[State], float]
Cost = Callable[[State, State], float]

LIMIT = 1_000_000

F = TypeVar("F", bound=Callable[..., Any])


class Halt(CourseError):
    """Raised in the middle of a search, this ends it with the outcome "limit"."""


def reversible(moves: F) -> F:
    """Marks a move function of ours whose every move can be undone."""
    vars(moves)["undoes"] = moves
    return moves


def is_reversible(moves: Moves) -> bool:
    """A wrapper may copy the mark and drop some moves, so the mark names its own function."""
    if getattr(getattr(moves, "__self__", None), "one_way", False):
        return False
    return getattr(moves, "undoes", None) is getattr(moves, "__func__", moves)


def given_state(value: object, moves: Moves, role: str) -> Hashable:
    """A start or a goal, in the form that `moves` gives. Its `read_state`, if any, converts."""
    read = getattr(moves, "read_state", None)
    return state(read(value) if read else value, role)


def no_estimate(state: State) -> int:
    return 0


def state(value: object, role: str) -> Hashable:
    try:
        hash(value)
    except TypeError:
        raise CourseError(
            f"{role} is {quote(value)}, which cannot be a state: a search has to remember "
            "states, so no part of one may be a list, a set, a dictionary or an array. "
            "Use a tuple or a string."
        ) from None
    return value


def limit(value: object) -> int:
    return whole_number(value, "limit")


def whole_number(value: object, role: str) -> int:
    try:
        if value >= 0 and value == int(value):  # type: ignore[operator, call-overload]
            return int(value)  # type: ignore[call-overload, no-any-return]
    except (TypeError, OverflowError, ValueError):
        pass
    raise CourseError(f"The {role} is {quote(value)}. Give a whole number, 0 or more.")


def require_function(function: object, role: str) -> None:
    if not callable(function):
        mend = "Pass the function itself: its name, with no brackets after it."
        if isinstance(function, Mapping) and role != "cost":
            mend = "To look things up in a dictionary, pass its get, as in table.get."
        raise CourseError(f"{role} should be a function, but it is {quote(function)}. {mend}")


def listed(moves: Moves) -> ListedMoves:
    """Wrap `moves` so that it always returns a list."""
    require_function(moves, "moves")

    def as_a_list(here: State) -> list[State]:
        result = moves(here)
        return result if type(result) is list else as_list(result, moves, here)

    return as_a_list


def as_list(result: object, moves: Moves, here: State) -> list[State]:
    if isinstance(result, str | bytes) or not isinstance(result, Iterable):
        mend = "Is a return missing?" if result is None else "Put even one state in a list."
        raise CourseError(
            f"From {label(here)}, {name_of(moves)} returned {quote(result)}. A move function "
            f"returns a list of the next states, or [] if there are none. {mend}"
        )
    states = list(islice(result, LIMIT + 1))
    if len(states) > LIMIT:
        raise Halt(f"From {label(here)}, {name_of(moves)} gives over {LIMIT:,} moves.")
    return states


def undoable(moves: ListedMoves, mend: str) -> ListedMoves:
    """Wrap `moves` so that it raises an error on meeting a move that has no move back."""
    expanded = set()
    entered_from: dict[State, list[State]] = defaultdict(list)

    def checked(here: State) -> list[State]:
        result = moves(here)
        sources, exits = entered_from.pop(here, []), set(result)
        one_way = [(source, here) for source in sources if source not in exits]
        entrances = set(sources)
        for there in result:
            if there in expanded:
                if there not in entrances:
                    one_way.append((here, there))
            elif there != here:
                entered_from[there].append(here)
        if one_way:
            source, target = map(label, one_way[0])
            raise CourseError(f"The move from {source} to {target} cannot be undone. {mend}")
        expanded.add(here)
        return result

    return checked


def estimating(estimate: Estimate, least: float = 0) -> Estimate:
    """Wrap `estimate` so that it returns a number, `least` or more, or else raises an error."""
    require_function(estimate, "estimate")

    def checked(here: State) -> float:
        value = estimate(here)
        try:
            if value >= least:  # false for NaN too
                return value if type(value) is int else _plain(value)
        except (TypeError, ValueError):
            pass
        if callable(value):
            raise CourseError(
                f"For {label(here)}, {name_of(estimate)} returned a function, not a number. "
                f"It makes an estimate when it is given the goal: pass {name_of(estimate)}(goal)."
            )
        raise CourseError(
            f"For {label(here)}, {name_of(estimate)} returned {quote(value)}. "
            f"An estimate is a number{', 0 or more' if least == 0 else ''}."
        )

    return checked


def _plain(value: Any) -> Any:
    """Python's own number for numpy's, whose sums overflow and round much sooner."""
    return value.item() if hasattr(value, "item") else value


class Problem:
    """Costs come from `cost` or, without it, from any dictionaries that `moves` returns."""

    def __init__(
        self, start: State, goal: Goal, moves: Moves, cost: Cost | None, by_cost: bool = False
    ) -> None:
        """`by_cost` is for a search that chooses by cost, and so must not overlook any."""
        require_function(moves, "moves")
        if cost is not None:
            require_function(cost, "cost")
        self._moves, self._cost, self._by_cost = moves, cost, by_cost
        self.start = given_state(start, moves, "The start")
        self.goal = goal if callable(goal) else given_state(goal, moves, "The goal")
        self.is_goal = goal if callable(goal) else partial(operator.eq, self.goal)
        self.has_costs = cost is not None
        self._costs_from: dict[State, Mapping[State, Any]] = {}
        self._unpriced: tuple[State, State] | None = None  # an edge that has no weight

    def moves(self, here: State) -> list[State]:
        """The moves, as a list. `latest` keeps them in the form that they were given."""
        self.latest = exits = self._moves(here)
        if type(exits) is list:
            return exits
        if self._cost is None and isinstance(exits, Mapping):
            self._note_costs(here, exits)
        return as_list(exits, self._moves, here)

    def cost(self, here: State, there: State) -> float:
        """A finite number, 0 or more, or else an error."""
        if self._cost is not None:
            value = self._cost(here, there)
        elif self.has_costs and here in self._costs_from:
            value = self._costs_from[here][there]
        else:
            return 1
        try:
            if 0 <= value < math.inf:
                return value if type(value) is int else _plain(value)
        except (TypeError, ValueError):
            pass
        raise CourseError(
            f"For the move from {label(here)} to {label(there)}, "
            f"{name_of(self._cost or self._moves)} returned {quote(value)}. "
            "A cost is a finite number, 0 or more."
        )

    def checked_moves(self, here: State) -> list[State]:
        """The moves, each sure to be a state. The loops leave this test until one fails."""
        result = self.moves(here)
        try:
            hash(tuple(result))
        except TypeError:
            for there in result:
                state(there, f"From {label(here)}, one move that {name_of(self._moves)} gives")
        return result

    def cost_of(self, path: Sequence[State]) -> float:
        total: float = 0
        for here, there in pairwise(path):  # as the searches add up, which `sum` does not
            total += self.cost(here, there)
        return total

    def _note_costs(self, here: State, exits: Mapping[State, Any]) -> None:
        """Take in {state: cost}, or {state: {"weight": cost}} as networkx keeps it."""
        weights = list(map(_weight, exits.values()))
        if any(isinstance(weight, Number) for weight in weights):
            self.has_costs = True
            self._costs_from[here] = dict(zip(exits, weights))
        elif self._by_cost and (edges := [e for e in exits.values() if isinstance(e, Mapping)]):
            require_weights([*edges, *(one for edge in edges for one in edge.values())])
            self._unpriced = here, next(iter(exits))
        if self.has_costs and self._unpriced:
            source, target = map(label, self._unpriced)
            raise CourseError(
                f"The edge from {source} to {target} has no 'weight', and others have. Give it one."
            )


def _weight(value: Any) -> Any:
    """In a networkx multigraph, it is that of the lightest edge."""
    if not isinstance(value, Mapping):
        return value
    if value and all(isinstance(edge, Mapping) and "weight" in edge for edge in value.values()):
        return min(edge["weight"] for edge in value.values())
    return value.get("weight")


def require_weights(edges: Iterable[Any]) -> None:
    """Refuse a graph's edges if they have numbers, but none under the name that networkx uses."""
    data = [pair for edge in edges if isinstance(edge, Mapping) for pair in edge.items()]
    numbers = {key for key, value in data if isinstance(value, Number)}
    if numbers and not any(key == "weight" for key, _ in data):
        name = quote(min(numbers, key=lambda key: (key != "length", str(key))))
        raise CourseError(
            f"The graph's edges have {name}, and no 'weight'. If that is their length, first run "
            f"nx.set_edge_attributes(graph, nx.get_edge_attributes(graph, {name}), 'weight')."
        )


def refuse_pairs(start: State, reached: Sequence[object]) -> None:
    """A search got no further than these. Were they states with their costs attached?"""
    if reached and all(_wraps(one, start) for one in reached):
        raise CourseError(
            f"From {label(start)}, the move function gives {quote(reached[0])}, which looks like "
            "a state with something attached. Return just the states, or a dictionary of "
            "{state: cost}. For (state, cost) pairs, pass lambda here: dict(moves(here))."
        ) from None


def _wraps(value: object, state: State) -> bool:
    if not isinstance(value, tuple) or len(value) < 2 or _is_like(value, state):
        return False
    return any(_is_like(part, state) for part in value)


def _is_like(value: object, state: State) -> bool:
    if isinstance(state, tuple):
        return (
            isinstance(value, tuple)
            and len(value) == len(state)
            and all(map(_is_like, value, state))
        )
    return isinstance(value, Number if isinstance(state, Number) else type(state))
