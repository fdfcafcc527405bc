"""Replay a search that a learner wrote, from the calls that it makes to the move function."""

import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from coursekit.guard import Stop, guarded
from coursekit.search import rules
from coursekit.search.containers import ContainerLog
from coursekit.search.memory import MemoryGauge
from coursekit.search.parentage import CallLog
from coursekit.search.record import Method
from coursekit.search.rules import Cost, Goal, ListedMoves, Moves, Problem, State
from coursekit.search.runs import Outcome, Run, refuse_pairs_in, remembered, result
from coursekit.words import count, label, name_of, quote

SECONDS = 10


@remembered
def watch(
    function: Callable[..., Any],
    start: State,
    goal: Goal,
    moves: Moves,
    *more: Any,
    cost: Cost | None = None,
    limit: int = 100_000,
) -> Run:
    """Call `function(start, goal, moves, *more)`, which returns a path or None, and record it.

    If it crashes or gives a false answer, the outcome is "fault", and the run still plays.
    `cost` prices the path, and is passed on if the function has a parameter of that name to fill.
    """
    name, limit = name_of(function), rules.limit(limit)
    passed = _arguments(function, more)
    options = {"cost": cost} if cost and "cost" in passed and passed["cost"] is None else {}
    given_cost = passed.get("cost") if callable(passed.get("cost")) else None
    problem = Problem(start, goal, moves, cost or given_cost)
    log, gauge = CallLog(problem.start, problem.goal), MemoryGauge(problem.start)
    containers, next_sample = ContainerLog(), 0

    def spy(here: State) -> Any:
        nonlocal next_sample
        steps = len(log.calls)
        if steps >= limit or log.met > limit:
            raise Stop("limit", f"is still searching after {count(steps, 'step')}")
        state = log.original(rules.state(here, "What moves was given"))
        children = problem.checked_moves(state)
        copies = log.add(here, children, sys._getframe(1).f_locals)
        containers.begin_step(sys._getframe(1))
        if children and steps >= next_sample:
            if gauge.is_full(state, children, log.met, limit, deeper=steps):
                what = "has states that have grown too large to store any more of them"
                raise Stop("limit", what)
            next_sample = steps + gauge.expansions
        if isinstance(problem.latest, Mapping):
            return dict(zip(copies, problem.latest.values()))
        return copies

    work = partial(function, log.start, log.goal, spy, *more, **options)
    ending = guarded(work, SECONDS, observer=containers.observe)
    print(ending.printed, end="")
    answer, path = ending.value, None
    if type(answer) in (list, tuple):
        answer = type(answer)(map(log.original, answer))
    outcome: Outcome = "fault"
    if ending.mistake:
        outcome = "limit" if ending.mistake in ("limit", "endless loop") else "fault"
        reason = f"{name} {ending.what}. {ending.where}".strip()
    elif answer is None:
        missed = log.overlooked(problem.is_goal)
        outcome = "fault" if missed else "impossible"
        reason = f"{name} returned None, but {missed}." if missed else ""
    elif flaw := path_flaw(answer, problem.start, problem.is_goal, problem.moves):
        reason = f"{name} returned {quote(answer)}. {flaw[1]}"
        if type(answer) is not list:
            reason += " To watch a local search, which returns one state, use local.watch."
    elif len(answer) > 1 and not log.calls:
        reason = (
            f"{name} never called the move function passed to it, so there is nothing to watch."
        )
    else:
        outcome, reason, path = "found", "", answer
    expanded = len(log.calls)
    record, route = log.record(path)
    if not path:
        refuse_pairs_in(record)
    record.containers = containers.steps
    method = Method(name, second_way="another", is_watched=True)
    return replace(result(method, problem, record, outcome, reason, route), expanded=expanded)


def _arguments(function: Callable[..., Any], more: Sequence[object]) -> dict[str, Any]:
    """The function's parameters after the first three, each with its argument or else None."""
    try:
        names = list(inspect.signature(function).parameters)[3:]
    except (TypeError, ValueError):
        return {}
    return dict.fromkeys(names) | dict(zip(names, more))


def path_flaw(
    path: Any, start: State, is_goal: Callable[[State], bool], moves: ListedMoves
) -> tuple[int | None, str] | None:
    """The first step at which this is not a path from start to goal, and why; None if it is."""
    if not isinstance(path, list | tuple) or not path:
        return None, "A path is a list of states, from the start to the goal."
    if isinstance(path[0], list):
        return None, "Its first item is a list. Return just the path, with nothing round it."
    if path[0] != start:
        return 0, f"A path begins with the start, {label(start)}."
    for step, (here, there) in enumerate(pairwise(path), 1):
        if there not in moves(here):
            return step, f"There is no move from {label(here)} to {label(there)}."
    if not is_goal(path[-1]):
        return len(path) - 1, f"It ends at {label(path[-1])}, which is not the goal."
    return None
