"""Replay a search that a learner wrote, from the calls that it makes to the move function."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from coursekit.guard import Stop, guarded
from coursekit.search import rules
from coursekit.search.record import ROOT, Record
from coursekit.search.rules import Goal, ListedMoves, Moves, Position
from coursekit.search.run import Outcome, Run, result
from coursekit.words import count, label, name_of, quote

SECONDS = 10


def watch(
    function: Callable[..., Any],
    start: Position,
    goal: Goal,
    moves: Moves,
    *more: Any,
    limit: int = 100_000,
) -> Run:
    """Call `function(start, goal, moves, *more)`, which returns a path or None, and record it.

    If it crashes or gives a false answer, the outcome is "fault", and the run still plays.
    """
    name, limit = name_of(function), rules.limit(limit)
    is_goal, expand = rules.goal_test(goal), rules.listed(moves)
    record = Record()
    nodes = {rules.position(start, "The start"): record.add(start)}

    def node_of(position: Position, parent: int) -> int:
        if position not in nodes:
            nodes[position] = record.add(position, parent)
        return nodes[position]

    def spy(here: Position) -> list[Position]:
        if len(record.order) >= limit or len(nodes) > limit:
            raise Stop("limit", f"is still searching after {count(len(record.order), 'step')}")
        children = expand(rules.position(here, "What moves was given"))
        record.order.append(node_of(here, ROOT))
        for there in children:
            node_of(there, nodes[here])
        return list(children)

    ending = guarded(lambda: function(start, goal, spy, *more), SECONDS)
    print(ending.printed, end="")
    answer, route = ending.value, None
    outcome: Outcome = "fault"
    if ending.mistake:
        outcome = "limit" if ending.mistake in ("limit", "endless loop") else "fault"
        reason = f"{name} {ending.what}. {ending.where}".strip()
    elif answer is None:
        examined = set(record.order)
        missed = [p for p, node in nodes.items() if node not in examined or is_goal(p)]
        outcome = "fault" if missed else "impossible"
        reason = f"{name} returned None, but {_overlooked(missed, is_goal)}." if missed else ""
    elif flaw := path_flaw(answer, start, is_goal, expand):
        reason = f"{name} returned {quote(answer)}. {flaw[1]}"
    elif len(answer) > 1 and not record.order:
        reason = (
            f"{name} never called the move function passed to it, so there is nothing to watch."
        )
    else:
        outcome, reason, route = "found", "", [nodes[start]]
        for position in answer[1:]:
            route.append(node_of(position, route[-1]))
    expanded = len(record.order)
    if route and record.order[-1:] != route[-1:]:
        record.finish(route[-1])
    return replace(result(name, start, goal, record, outcome, reason, route), expanded=expanded)


def _overlooked(missed: Sequence[Position], is_goal: Callable[[Position], bool]) -> str:
    if any(map(is_goal, missed)):
        return "it had reached the goal"
    return f"it never examined {label(missed[0])}"


def path_flaw(
    path: Any, start: Position, is_goal: Callable[[Position], bool], moves: ListedMoves
) -> tuple[int | None, str] | None:
    """The first step at which this is not a path from start to goal, and why; None if it is."""
    if not isinstance(path, list | tuple) or not path:
        return None, "A path is a list of positions, from the start to the goal."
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
