"""Test an estimate against the truth, at every position of a finite space."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count as counter

from coursekit.display import Draw, Picture, as_text, filmstrip, gallery, layout
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.search import rules
from coursekit.search.problem import Problem
from coursekit.search.rounding import exceeds
from coursekit.search.rules import LIMIT, Cost, Estimate, Goal, Moves, Position
from coursekit.search.space import explore
from coursekit.words import count, label, number

_NEEDS_START = "Pass start=, and the audit will cover every position that can be reached from it."


@dataclass(frozen=True, repr=False)
class Audit(Result):
    """What an audit found. Truthy when the estimate is both admissible and consistent."""

    origin: Position  # the audit covers the positions that can be reached from here
    estimates: dict[Position, float]
    distances: dict[Position, float]  # the true cost to a goal; infinite where there is no path
    overestimates: list[Position]  # nearest to the goal first
    shortcut: list[Position] | None  # a cheapest path from the first of those
    drop: tuple[Position, Position, float] | None  # a move that costs less than the estimate falls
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
        size = count(len(self.estimates), "position")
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
    start: Position = None,
    cost: Cost | None = None,
    limit: int = LIMIT,
    draw: Draw = as_text,
) -> Audit:
    """Compare an estimate with the true cost, everywhere that can be reached from `start`.

    Where every move can be undone, `start` may be left out: the goal serves instead.

    >>> audit(lambda n: 2 * n, 0, lambda n: [m for m in (n - 1, n + 1) if 0 <= m < 5]).overestimates
    [1, 2, 3, 4]
    """
    if start is None and callable(goal):
        raise CourseError(f"The goal is a function, so there is nowhere to begin. {_NEEDS_START}")
    problem = Problem(goal if start is None else start, goal, moves, cost)
    origin, guess, price = problem.start, rules.estimating(estimate), problem.cost
    if start is not None:
        space = explore(origin, problem.moves, limit)
    else:
        space = explore(origin, rules.undoable(problem.moves, _NEEDS_START), limit)
        if len(space) == 1:
            raise CourseError(
                f"No move leaves {label(origin)}, so a move to it cannot be undone. {_NEEDS_START}"
            )
    truth, onward = _costs_to_goal(space, [p for p in space if problem.is_goal(p)], price)
    truth |= {p: math.inf for p in space if p not in truth}
    estimates = {position: guess(position) for position in truth}
    too_high = [p for p in truth if exceeds(estimates[p], truth[p])]
    drops = (
        (here, there, price(here, there))
        for here in truth
        for there in space[here]
        if estimates[here] > estimates[there]
        and exceeds(estimates[here], price(here, there) + estimates[there])
    )
    shortcut = too_high[:1]
    while shortcut and shortcut[-1] in onward:
        shortcut.append(onward[shortcut[-1]])
    return Audit(origin, estimates, truth, too_high, shortcut or None, next(drops, None), draw)


def _costs_to_goal(
    space: dict[Position, list[Position]], goals: list[Position], price: Cost
) -> tuple[dict[Position, float], dict[Position, Position]]:
    """Spread backwards from every goal at once: true costs, lowest first, and the way to go."""
    sources = defaultdict(list)
    for here, exits in space.items():
        for there in exits:
            sources[there].append(here)
    ticket = counter()
    frontier: list[tuple[float, int, Position]] = [(0, next(ticket), goal) for goal in goals]
    best: dict[Position, float] = dict.fromkeys(goals, 0)
    truth, onward = {}, {}
    while frontier:
        left, _, there = heappop(frontier)
        if there not in truth:
            truth[there] = left
            for here in sources[there]:
                total = left + price(here, there)
                if total < best.get(here, math.inf):
                    best[here], onward[here] = total, there
                    heappush(frontier, (total, next(ticket), here))
    return truth, onward
