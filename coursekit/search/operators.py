"""The operators that programs call. Each checks its arguments, and drives a search of `core`.

Every one reports what its path costs. Only `uniform_cost`, `a_star` and `ida_star` choose by it.
"""

import math
from collections.abc import Callable
from itertools import pairwise

from coursekit.core import search as core
from coursekit.errors import CourseError
from coursekit.search import rules
from coursekit.search.record import Method, Record
from coursekit.search.rules import LIMIT, Cost, Estimate, Goal, Moves, Problem, State
from coursekit.search.runs import Run, drive, remembered
from coursekit.words import label

_NEEDS_BACK = "Pass back=, a function that gives the states that lead to a state."
BREADTH_FIRST = Method("breadth first", "the oldest state on the frontier", takes="oldest")
DEPTH_FIRST = Method(
    "depth first",
    "from the front of the frontier, where new states go",
    second_way="a newer",
    takes="newest",
)
BIDIRECTIONAL = Method("bidirectional", is_two_ended=True)
ITERATIVE_DEEPENING = Method("iterative deepening", takes="newest")
BEST_FIRST = Method("best first", "which has the lowest estimate, {h}", "h", takes="lowest")
UNIFORM_COST = Method(
    "uniform cost", "which was the cheapest to reach, at {g}", "g", "a cheaper", "lowest"
)
A_STAR = Method(
    "A*", "which has the lowest cost so far + estimate, {g} + {h}", "ghf", "a cheaper", "lowest"
)
IDA_STAR = Method("IDA*", "whose cost so far + estimate is {g} + {h}", "ghf", takes="newest")


@remembered
def breadth_first(
    start: State, goal: Goal, moves: Moves, limit: int = LIMIT, *, cost: Cost | None = None
) -> Run:
    """Examine the oldest state on the frontier. Finds a path with the fewest moves.

    >>> breadth_first(1, 10, lambda n: [n + 1, 2 * n]).path
    [1, 2, 4, 5, 10]
    """
    return _run(BREADTH_FIRST, Problem(start, goal, moves, cost), limit, core.breadth_first)


@remembered
def depth_first(
    start: State, goal: Goal, moves: Moves, limit: int = LIMIT, *, cost: Cost | None = None
) -> Run:
    """Follow the first move to an unexamined state, and back up only when there is none.

    >>> roads = {"S": ["A", "B"], "A": ["B", "C"], "B": ["G"], "C": []}
    >>> depth_first("S", "G", roads.get).tree()
    [(None, 'S'), ('S', 'A'), ('A', 'B'), ('B', 'G')]
    """
    return _run(DEPTH_FIRST, Problem(start, goal, moves, cost), limit, core.depth_first)


@remembered
def iterative_deepening(
    start: State, goal: Goal, moves: Moves, limit: int = LIMIT, *, cost: Cost | None = None
) -> Run:
    """Search depth first to 0 moves, then 1, then 2... Finds a path with the fewest moves."""
    problem = Problem(start, goal, moves, cost)
    return _run(ITERATIVE_DEEPENING, problem, limit, core.iterative_deepening)


@remembered
def bidirectional(
    start: State,
    goal: State,
    moves: Moves,
    back: Moves | None = None,
    limit: int = LIMIT,
    *,
    cost: Cost | None = None,
) -> Run:
    """Search breadth first from both ends until they meet. Finds a path with the fewest moves.

    `back(state)` gives the states that lead to it: if every move can be undone, that is
    `moves` itself. The course's own reversible puzzles need none.
    """
    if callable(goal):
        raise CourseError(
            "A bidirectional search sets out from the goal too, so the goal must be a state, "
            "not a function. Name the state, or use breadth_first."
        )
    problem = Problem(start, goal, moves, cost)
    if back is None and not rules.is_reversible(moves):
        raise CourseError(
            "A bidirectional search also works backwards from the goal, so it must know which "
            f"moves lead there. {_NEEDS_BACK} If every move can be undone, that is back=moves."
        )

    def loop(tree: Record) -> core.Search:
        if back == moves:  # a claim that every move can be undone, which is tested where it shows
            forwards = backwards = rules.undoable(problem.checked_moves, _NEEDS_BACK)
        else:
            forwards, backwards = problem.moves, rules.listed(back) if back else problem.moves
        ends = problem.start, problem.goal
        node = yield from core.bidirectional(tree, *ends, forwards, backwards, back != moves)
        if tree.meeting:
            _try_forwards(problem, [tree.states[one] for one in tree.route(tree.meeting[1])])
        return node

    return drive(BIDIRECTIONAL, problem, limit, loop)


@remembered
def best_first(
    start: State,
    goal: Goal,
    moves: Moves,
    estimate: Estimate,
    limit: int = LIMIT,
    *,
    cost: Cost | None = None,
) -> Run:
    """Examine the state with the lowest estimate, the oldest on a tie. The path may be long."""
    problem, checked = Problem(start, goal, moves, cost), rules.estimating(estimate, -math.inf)
    return _run(BEST_FIRST, problem, limit, core.best_first, checked)


@remembered
def uniform_cost(
    start: State, goal: Goal, moves: Moves, cost: Cost | None = None, limit: int = LIMIT
) -> Run:
    """Examine the state that was cheapest to reach. Finds a cheapest path."""
    problem = Problem(start, goal, moves, cost, by_cost=True)
    return _run(UNIFORM_COST, problem, limit, core.uniform_cost, problem.cost)


@remembered
def a_star(
    start: State,
    goal: Goal,
    moves: Moves,
    estimate: Estimate,
    cost: Cost | None = None,
    limit: int = LIMIT,
) -> Run:
    """Examine the state with the lowest cost so far plus estimate, the deepest on a tie.

    Finds a cheapest path if the estimate is never too high.

    >>> a_star(0, 7, lambda n: [n + 1, n + 3], lambda n: abs(7 - n) / 3).cost
    3
    """
    problem = Problem(start, goal, moves, cost, by_cost=True)
    return _run(A_STAR, problem, limit, core.a_star, rules.estimating(estimate), problem.cost)


@remembered
def ida_star(
    start: State,
    goal: Goal,
    moves: Moves,
    estimate: Estimate,
    cost: Cost | None = None,
    limit: int = LIMIT,
) -> Run:
    """Iterative deepening, with its bound on cost so far plus estimate.

    Finds a cheapest path if the estimate is never too high.
    """
    problem = Problem(start, goal, moves, cost, by_cost=True)
    return _run(IDA_STAR, problem, limit, core.ida_star, rules.estimating(estimate), problem.cost)


def _run(
    method: Method, problem: Problem, limit: int, search: Callable[..., core.Search], *more: object
) -> Run:
    parts = problem.start, problem.is_goal, problem.moves, *more
    return drive(method, problem, limit, lambda tree: search(tree, *parts))


def _try_forwards(problem: Problem, from_the_goal: list[State]) -> None:
    """Test the half of a path that was found backwards."""
    for here, there in pairwise(reversed(from_the_goal)):
        if there not in problem.moves(here):
            raise CourseError(
                f"Working backwards went from {label(there)} to {label(here)}, but there is no "
                f"move from {label(here)} to {label(there)}. {_NEEDS_BACK}"
            )
