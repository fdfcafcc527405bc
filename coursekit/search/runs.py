"""The result of a search, and the driver that holds every search to its limit."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial, wraps
from typing import Any, Literal, ParamSpec

from coursekit.core.search import ROOT, Search
from coursekit.display import Draw, Film, Picture, as_text, film_of, filmstrip, gallery
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.search import rules
from coursekit.search.memory import MemoryGauge
from coursekit.search.pictures import search_film
from coursekit.search.record import Method, Record
from coursekit.search.replay import Replay
from coursekit.search.rules import Goal, Problem, State, refuse_pairs
from coursekit.words import count, number

Outcome = Literal["found", "impossible", "limit", "fault"]
P = ParamSpec("P")


@dataclass(frozen=True, repr=False)
class Run(Result):
    """How a search ended, and what it took. Truthy only when it found a path."""

    method: str
    start: State
    goal: Goal
    outcome: Outcome
    reason: str
    path: list[State] | None = None
    cost: float | None = None
    examined: int = 0  # states taken from the frontier, the goal included
    expanded: int = 0  # states whose moves it tried
    generated: int = 0  # nodes that joined the tree, the start included
    stored: int = 0  # the most states that the method needed at one time
    has_costs: bool = False  # otherwise, `cost` counts moves
    draw: Draw = field(default=as_text, compare=False)
    plays_path: bool = field(default=False, compare=False)  # the moves, and not the search
    call: "partial[Run] | None" = field(default=None, compare=False)  # the one that made it
    _replay: Callable[[], Replay] | None = field(default=None, compare=False)
    _resume: Callable[[int], "Run"] | None = field(default=None, compare=False)

    def resume(self, limit: int = rules.LIMIT) -> "Run":
        """Go on from the limit, for `limit` more states. This run stays as it is."""
        limit = rules.limit(limit)
        if self.outcome != "limit":
            return self
        if self._resume is None:
            raise CourseError(
                "A search of your own cannot be resumed. Watch it with a larger limit."
            )
        return replace(
            self._resume(limit), draw=self.draw, plays_path=self.plays_path, call=self.call
        )

    def picture(self, draw: Draw | None = None) -> Picture:
        """The path, or where there is none, the start and the goal."""
        if self.path:
            return filmstrip(self.path, draw or self.draw)
        ends = {"start": self.start} | ({} if callable(self.goal) else {"goal": self.goal})
        return gallery(ends, draw or self.draw)

    def tree(self) -> list[tuple[State | None, State]]:
        """Each state examined, in order, after its parent. The start's parent is None."""
        replay = self.replay()
        if replay.record.why_no_tree:
            raise CourseError(replay.record.why_no_tree)
        states, parents = replay.record.states, replay.parents
        return [
            (None if parents[node] == ROOT else states[parents[node]], states[node])
            for node in replay.order
        ]

    def replay(self) -> Replay:
        """The record, indexed by step, for a topic that draws a search in its own way."""
        if self._replay is None:
            raise CourseError("This run kept no record of a search, so there is nothing to replay.")
        return self._replay()

    def film(self, draw: Draw | None = None) -> Film:
        """One frame for each state examined or, for a puzzle's own solver, on the path."""
        if self.plays_path and self.path:
            return film_of(self.path, draw or self.draw)
        if self._replay is None or not self.examined:
            return Film(range(1), lambda _: self.picture(draw).saying(str(self)))
        return search_film(self._replay(), draw or self.draw, self.ending())

    def ending(self) -> str:
        """What the last caption ends with."""
        return self.reason if self else f"{self.heading()} {self.reason}"

    def summary(self) -> str:
        effort = f"{self.method}: {self.examined:,} examined, {self.expanded:,} expanded"
        return f"{self.reason} ({effort})" if self.examined else self.reason


def remembered(operator: Callable[P, Run]) -> Callable[P, Run]:
    """Each run keeps its call, so that it can be made again on a map that has been changed."""

    @wraps(operator)
    def remembering(*arguments: P.args, **named: P.kwargs) -> Run:
        call = partial(operator, *arguments, **named)
        return replace(call(), call=call)

    # A traceback, or a check that bans the operator, then gives the operator's own name.
    function: Any = remembering
    function.__code__ = function.__code__.replace(co_qualname=operator.__qualname__)
    return remembering


def path_in_words(moves: int, cost: float) -> str:
    price = "" if cost == moves else f", and costs {number(cost)}"
    return f"The path has {count(moves, 'move')}{price}."


def drive(method: Method, problem: Problem, limit: int, loop: Callable[[Record], Search]) -> Run:
    """Run `loop(record)` until it ends or holds more than `limit` states."""
    return _Driver(method, problem, loop).run(rules.limit(limit))


class _Driver:
    """Each expansion is of a node in the record, so one limit bounds both time and memory."""

    def __init__(self, method: Method, problem: Problem, loop: Callable[[Record], Search]) -> None:
        self.method, self.problem, self.loop = method, problem, loop
        self.record, self.gauge = Record(), MemoryGauge(problem.start)
        self.steps = loop(self.record)
        self.waiting: int | None = None  # the node at which it has paused

    def run(self, limit: int) -> Run:
        record, route = self.record, None
        outcome: Outcome = "limit"
        try:
            reason = self._advance(limit)
        except StopIteration as stop:
            reason, self.waiting = "", None
            if stop.value is None:
                outcome = "impossible"
                refuse_pairs_in(record)
            else:
                record.order.append(stop.value)
                record.unexpanded.add(stop.value)
                outcome, route = "found", record.solution(stop.value)
        except rules.Halt as error:
            reason, self.waiting = str(error), None
        except Exception as error:
            refuse_pairs_in(record)
            if isinstance(error, TypeError) and record.order:  # it may be a list for a state
                self.problem.checked_moves(record.states[record.order[-1]])
            raise
        held, paused_at = len(record.states) + len(record.beyond), self.waiting

        def resume(more: int) -> Run:
            # A loop can go on only once. Later calls start again, and so get the same result.
            can_go_on = paused_at is not None and paused_at == self.waiting
            driver = self if can_go_on else _Driver(self.method, self.problem, self.loop)
            return driver.run(max(limit, held) + more)

        return result(self.method, self.problem, record, outcome, reason, route, resume)

    def _advance(self, limit: int) -> str:
        """Take steps until there is a reason to pause, and return that."""
        record, gauge, steps = self.record, self.gauge, self.steps
        states, order = record.states, record.order
        node = next(steps) if self.waiting is None else self.waiting
        sampled = 0
        while True:
            self.waiting, held = node, len(states) + len(record.beyond)
            if held > limit:
                return f"It has met over {count(limit, 'state')}, and the goal may lie further on."
            parent, children = states[record.parents[-1]], record.newest_children()
            if gauge.is_full(parent, children, held, limit, record.moves_below(sampled)):
                return "Its states have grown too large to store any more of them."
            sampled = len(states) - 1
            allowed = len(states) + min(limit - held, gauge.expansions * len(children) - 1)
            while len(states) <= allowed:
                order.append(node)
                node = next(steps)


def refuse_pairs_in(record: Record) -> None:
    """Pairs that are taken for states lead nowhere, so the search ends one move from a root."""
    parents = record.parents
    if all(parent == ROOT or parents[parent] == ROOT for parent in parents):
        reached = [there for there, parent in zip(record.states, parents) if parent != ROOT]
        if reached:
            refuse_pairs(record.states[0], reached)


def result(
    method: Method,
    problem: Problem,
    record: Record,
    outcome: Outcome,
    reason: str,
    route: list[int] | None,
    resume: Callable[[int], Run] | None = None,
) -> Run:
    """The run that a record describes, as the record stands now."""
    nodes, examined = len(record.states), len(record.order)
    price = problem.cost if problem.has_costs else None
    path = cost = None
    if route:
        path = [record.states[node] for node in route]
        cost = record.g[route[-1]] if record.g else problem.cost_of(path)
        reason = path_in_words(len(path) - 1, cost)
    elif outcome == "impossible" and method.is_two_ended:
        reason = "One search has examined all that it can reach, without meeting the other."
    elif outcome == "impossible":
        reason = "Every state that can be reached has been examined, and none is the goal."
    return Run(
        method.name,
        problem.start,
        problem.goal,
        outcome,
        reason,
        path,
        cost,
        examined,
        expanded=examined - len(record.unexpanded),
        generated=nodes,
        stored=record.deepest_stack or nodes,
        has_costs=problem.has_costs,
        _replay=lambda: Replay(method, record, nodes, examined, route or [], price),
        _resume=resume,
    )
