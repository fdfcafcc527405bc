"""Whole state spaces: the distance to each state, and an estimate tested against the truth."""

import math
from dataclasses import dataclass, field

from coursekit.core.search import exceeds
from coursekit.display import Draw, Picture, as_text, filmstrip, gallery, layout
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.search import rules
from coursekit.search.operators import breadth_first
from coursekit.search.rules import LIMIT, Cost, Estimate, Goal, Moves, Problem, State
from coursekit.words import count, label, number


def explore(start: State, moves: Moves, limit: int = LIMIT) -> dict[State, list[State]]:
    """Every state within reach, nearest first, with the states that it leads to."""
    expand, space = rules.listed(moves), {}
    start = rules.given_state(start, moves, "The start")

    def noting(here: State) -> list[State]:
        space[here] = expand(here)
        return space[here]

    if breadth_first(start, lambda _: False, noting, limit).outcome == "limit":
        raise CourseError(
            f"The space round {label(start)} does not fit within the limit of "
            f"{count(limit, 'state')}. Use a smaller puzzle, or pass a larger limit."
        )
    return space


def distances(start: State, moves: Moves, limit: int = LIMIT) -> dict[State, int]:
    """The fewest moves from the start to every state within reach, nearest first.

    >>> distances(0, lambda n: [(n + 1) % 4, (n - 1) % 4])
    {0: 0, 1: 1, 3: 1, 2: 2}
    """
    space = explore(start, moves, limit)
    distance = {next(iter(space)): 0}
    for here, exits in space.items():
        for there in exits:
            distance.setdefault(there, distance[here] + 1)
    return distance


_NEEDS_START = "Pass start=, and the audit will cover every state that can be reached from it."


@dataclass(frozen=True, repr=False)
class Audit(Result):
    """What an audit found. Truthy when the estimate is both admissible and consistent."""

    origin: State  # the audit covers the states that can be reached from here
    estimates: dict[State, float]
    distances: dict[State, float]  # the true cost to a goal; infinite where there is no path
    overestimates: list[State]  # nearest to the goal first
    shortcut: list[State] | None  # a cheapest path from the first of those
    drop: tuple[State, State, float] | None  # a move that costs less than the estimate falls
    draw: Draw = field(default=as_text, compare=False)

    @property
    def admissible(self) -> bool:
        """The estimate is never above the true cost."""
        return not self.overestimates

    @property
    def consistent(self) -> bool:
        """The estimate is 0 at a goal, and no move lowers it by more than the move costs."""
        return self.admissible and self.drop is None

    def picture(self) -> Picture | None:
        """The simplest case against the estimate."""
        if self.shortcut:
            here = self.shortcut[0]
            title = f"estimate {number(self.estimates[here])}, truth {number(self.distances[here])}"
            return layout.titled(title, filmstrip(self.shortcut, self.draw))
        if self.drop:
            ends = {f"estimate {number(self.estimates[p])}": p for p in self.drop[:2]}
            return gallery(ends, self.draw)
        return None

    def _findings(self) -> tuple[str, str]:
        size = count(len(self.estimates), "state")
        size += f" that can be reached from {label(self.origin)}"
        if self.overestimates:
            here = self.overestimates[0]
            message = (
                f"The estimate is too high at {len(self.overestimates):,} of the {size}. The "
                f"simplest is {label(here)}, where it says {number(self.estimates[here])} and the "
                f"true cost is {number(self.distances[here])}."
            )
            return "Not admissible.", message
        if self.drop:
            here, there, cost = self.drop
            message = (
                f"In all {size}, the estimate is never too high. But the move from "
                f"{label(here)} to {label(there)} costs {number(cost)}, and the estimate falls "
                f"from {number(self.estimates[here])} to {number(self.estimates[there])}."
            )
            return "Admissible, but not consistent.", message
        message = (
            f"In all {size}, the estimate is never too high, and never falls by more than a "
            "move costs."
        )
        if min(self.distances.values()) == math.inf:
            message += " That says little, since no goal can be reached."
        return "Admissible and consistent.", message

    def __post_init__(self) -> None:
        vars(self).update(
            outcome="valid" if self.consistent else "not valid", reason=self._findings()[1]
        )

    def heading(self) -> str:
        return self._findings()[0]


def audit(
    estimate: Estimate,
    goal: Goal,
    moves: Moves,
    start: State = None,
    cost: Cost | None = None,
    limit: int = LIMIT,
    draw: Draw = as_text,
) -> Audit:
    """Compare an estimate with the true cost, everywhere that can be reached from `start`.

    Where every move can be undone, `start` may be left out: the goal serves instead.

    >>> audit(lambda n: 2 * n, 0, lambda n: [m for m in (n - 1, n + 1) if 0 <= m < 5]).overestimates
    [1, 2, 3, 4]
    """
    import networkx as nx  # here, as it is slow to load and no search needs it

    if start is None and callable(goal):
        raise CourseError(f"The goal is a function, so there is nowhere to begin. {_NEEDS_START}")
    problem = Problem(goal if start is None else start, goal, moves, cost)
    origin, guess, price = problem.start, rules.estimating(estimate), problem.cost
    if start is not None:
        space = explore(origin, problem.moves, limit)
    else:
        space = explore(origin, rules.undoable(problem.checked_moves, _NEEDS_START), limit)
        if len(space) == 1:
            raise CourseError(
                f"No move leaves {label(origin)}, so a move to it cannot be undone. {_NEEDS_START}"
            )
    states = list(space)  # numbered, as networkx does not take None for a node
    number_of = {state: n for n, state in enumerate(states)}
    goals = [n for n, state in enumerate(states) if problem.is_goal(state)]
    backwards: nx.DiGraph[int] = nx.DiGraph()
    backwards.add_nodes_from(goals)
    backwards.add_weighted_edges_from(
        (number_of[there], number_of[here], price(here, there))
        for here in space
        for there in space[here]
    )
    lengths = nx.multi_source_dijkstra_path_length(backwards, goals) if goals else {}
    truth = {states[n]: length for n, length in lengths.items()}
    truth |= {p: math.inf for p in space if p not in truth}
    estimates = {state: guess(state) for state in truth}
    too_high = [p for p in truth if exceeds(estimates[p], truth[p])]
    drops = (
        (here, there, price(here, there))
        for here in truth
        for there in space[here]
        if estimates[here] > estimates[there]
        and exceeds(estimates[here], price(here, there) + estimates[there])
    )
    shortcut = None
    if too_high:
        _, way = nx.multi_source_dijkstra(backwards, goals, number_of[too_high[0]])
        shortcut = [states[n] for n in reversed(way)]
    return Audit(origin, estimates, truth, too_high, shortcut, next(drops, None), draw)
