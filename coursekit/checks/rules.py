"""Acceptance for any shortest path, any admissible heuristic, or any of some results.

Each first works out the facts about a case, and then judges by those alone. So a handout can hold
the facts, and need not hold the move function.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from heapq import heappop, heappush
from itertools import pairwise
from numbers import Real
from typing import Any

from coursekit.checks.attempt import Wrong, no_return
from coursekit.checks.comparison import same
from coursekit.core.search import exceeds
from coursekit.errors import CourseError
from coursekit.search import audit, uniform_cost
from coursekit.search.rules import Goal, Moves, Problem, State
from coursekit.words import count, label, number, quote

Arguments = Mapping[str, Any]  # of one case, by the names of the answer's parameters
Facts = dict[str, Any]


@dataclass(frozen=True)
class Rule:
    """A ready-made `accept`. A handout has only its kind, and the facts about each case."""

    kind: str
    facts: Callable[[Arguments], Facts] = dict
    moves: Moves | None = None
    goal: Goal = None

    def __call__(self, facts: Facts, got: Any) -> bool:
        """Return True, or else raise Wrong."""
        _JUDGES[self.kind](facts, got)
        return True


def puzzle_in(arguments: Arguments, moves: Moves | None, goal: Goal) -> tuple[State, Goal, Moves]:
    """A case gives the start first. It also gives `moves` and `goal`, if the rule lacks them."""
    given = {"moves": moves, "goal": goal}
    parts: dict[str, Any] = {n: arguments.get(n) if v is None else v for n, v in given.items()}
    for name in (name for name, part in parts.items() if part is None):
        raise CourseError(f"Give accept its {name}=, as the answer has no parameter {name}.")
    return next(iter(arguments.values())), parts["goal"], parts["moves"]


def shortest_path(moves: Moves | None = None, goal: Goal = None) -> Rule:
    """For `accept=`: any shortest path, or cheapest if `moves` gives costs; or None if none."""
    return Rule("ShortestPath", partial(_path_facts, moves, goal), moves, goal)


def _path_facts(moves: Moves | None, goal: Goal, arguments: Arguments) -> Facts:
    """Each state that is on some shortest path, with those that come just before it."""
    start, goal, moves = puzzle_in(arguments, moves, goal)
    run = uniform_cost(start, goal, moves)
    if run.outcome == "limit":
        raise CourseError(f"The case {label(start)} is too large to solve. {run.reason}")
    if run.cost is None:
        return {"cost": None}
    problem = Problem(start, goal, moves, None, by_cost=True)
    parents, goals = _cheapest_ways(problem, run.cost)
    before, waiting = {}, goals[:]
    while waiting:
        if (state := waiting.pop()) not in before:
            before[state] = parents[state]
            waiting += parents[state]
    has_costs = run.cost != len(run.path or ()) - 1
    return {
        "cost": run.cost,
        "has costs": has_costs,
        "start": problem.start,
        "goals": goals,
        "before": before,
    }


def _cheapest_ways(problem: Problem, most: float) -> tuple[dict[State, list[State]], list[Any]]:
    """Uniform cost, keeping every parent that ties. Also gives the goals that cost no more."""
    g: dict[State, float] = {problem.start: 0}
    parents: dict[State, list[State]] = {problem.start: []}
    frontier, goals, ticket = [(g[problem.start], 0, problem.start)], [], 0
    while frontier and not exceeds(frontier[0][0], most):
        so_far, _, here = heappop(frontier)
        if so_far > g[here]:
            continue
        if problem.is_goal(here):
            goals.append(here)
        for there in problem.checked_moves(here):
            total = so_far + problem.cost(here, there)
            if there not in g or exceeds(g[there], total):
                g[there], parents[there], ticket = total, [here], ticket + 1
                heappush(frontier, (total, ticket, there))
            elif not exceeds(total, g[there]):
                parents[there].append(here)
    return parents, goals


def _judge_path(facts: Facts, got: Any) -> None:
    if facts["cost"] is None:
        if got is not None:
            why = "No moves lead from the start to the goal, so it should return None."
            raise Wrong(why, "no None")
        return
    start, best = facts["start"], "cheapest" if facts["has costs"] else "shortest"
    size = f"has {count(facts['cost'], 'move')}"
    if facts["has costs"]:
        size = f"costs {number(facts['cost'])}"
    if got is None:
        raise Wrong(f"There is a path, and the {best} {size}.", "finds no path")
    if not isinstance(got, list | tuple) or not got or _frozen(got) == start:
        raise Wrong("A path is a list of states, from the start to the goal.", "not a path")
    path = list(map(_frozen, got))
    if not (flaw := _flaw(facts, path, best)):
        return
    ends = [[*path, goal] for goal in facts["goals"]]
    for mended, mistake, why in [
        ([path[::-1]], "backwards", "It should run from the start to the goal."),
        ([[start, *path]], "leaves out the start", "A path begins with the start itself."),
        (ends, "leaves out the goal", "A path ends with the goal itself."),
    ]:
        if not all(_flaw(facts, one, best) for one in mended):
            raise Wrong(why, mistake)
    if path[0] == start and not facts["has costs"] and len(path) - 1 > facts["cost"]:
        why = f"That is {count(len(path) - 1, 'step')}, and the shortest path {size}. {flaw}"
        raise Wrong(why, "not shortest")
    raise Wrong(flaw, "not cheapest" if facts["has costs"] else "not a path")


def _flaw(facts: Facts, path: list[State], best: str) -> str:
    if path[0] != facts["start"]:
        return f"A path begins with the start, {label(facts['start'])}."
    for here, there in pairwise(path):
        if here not in facts["before"].get(there, ()):
            return f"No {best} path goes from {label(here)} straight to {label(there)}."
    return "" if path[-1] in facts["goals"] else f"It ends at {label(path[-1])}, and not the goal."


def _frozen(value: Any) -> Any:
    """Make a state hashable again: one that has been through an array has lists in it."""
    if isinstance(value, list | tuple):
        return tuple(map(_frozen, value))
    if isinstance(value, set):
        return frozenset(value)
    return value if type(value).__hash__ is not None else quote(value)


def admissible(
    moves: Moves | None = None, goal: Goal = None, *, at_least: Callable[..., float]
) -> Rule:
    """For `accept=`: an estimate that is never above the true cost, nor below `at_least`'s."""
    distances: dict[tuple[Goal, Moves], dict[State, float]] = {}

    def facts(arguments: Arguments) -> Facts:
        state, its_goal, its_moves = puzzle_in(arguments, moves, goal)
        known = distances.setdefault((its_goal, its_moves), {})
        if state not in known:
            known |= audit(lambda _: 0, its_goal, its_moves, start=state).distances
        least = 0 if at_least is None else at_least(*arguments.values())
        return {"truth": known[state], "least": float(least)}

    return Rule("Admissible", facts, moves, goal)


def _judge_heuristic(facts: Facts, got: Any) -> None:
    if got is None:
        raise no_return()
    if not isinstance(got, Real) or got != got:
        raise Wrong("A heuristic returns a number.", "not a number")
    h = math.inf if got > 1e300 else -math.inf if got < -1e300 else float(got)  # type: ignore[operator]
    if exceeds(h, facts["truth"]):
        why = f"The true cost from there is {number(facts['truth'])}, so that is too high."
        raise Wrong(why, "overestimates")
    if exceeds(facts["least"], h):
        why = f"That is not too high, but it should be at least {number(facts['least'])}."
        raise Wrong(why, "too weak")


def one_of(results: Callable[..., Iterable[Any]]) -> Rule:
    """For `accept=`: any that `results` lists for the same arguments; or None if it lists none."""
    return Rule("OneOf", lambda case: {"results": list(results(*case.values())) or [None]})


def _judge_one_of(facts: Facts, got: Any) -> None:
    if not any(same(got, one) for one in facts["results"]):
        first, *others = facts["results"]
        raise Wrong(f"{'One' if others else 'The'} right result is {quote(first)}.")


_JUDGES = {"ShortestPath": _judge_path, "Admissible": _judge_heuristic, "OneOf": _judge_one_of}
