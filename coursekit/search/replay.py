"""A search's record, indexed by step for the player."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

from coursekit.core.search import ROOT, rounded
from coursekit.search.record import Method, Record
from coursekit.search.rules import Cost
from coursekit.words import count, label, number


class Replay:
    """Steps count from 1. A node is on the frontier from step `joins` until step `leaves`."""

    def __init__(
        self,
        method: Method,
        record: Record,
        nodes: int,
        steps: int,
        route: list[int],
        cost: Cost | None,
    ) -> None:
        self.cost = cost
        self.method, self.record, self.route, self.steps = method, record, route, steps
        self.order, self.parents = record.order[:steps], record.parents[:nodes]
        never = steps + 1
        self.examined_at = [never] * nodes
        for step in range(steps, 0, -1):
            self.examined_at[self.order[step - 1]] = step
        self.leaves = self.examined_at[:]
        self.joins, self.depths, self.roots = [0] * nodes, [0] * nodes, list(range(nodes))
        for node, parent in enumerate(self.parents):
            if parent != ROOT:
                self.joins[node] = min(steps, self.examined_at[parent])
                self.depths[node], self.roots[node] = self.depths[parent] + 1, self.roots[parent]
            elif node and not method.is_two_ended:
                self.joins[node] = self.examined_at[node]
        self.rounds = [root for root in record.bounds or [0, *record.restarts] if root < nodes]
        self.second_arrivals = set()
        if method.second_way:
            latest: dict[object, int] = {}
            restarts = set(record.restarts)
            for node, state in enumerate(record.states[:nodes]):
                if node in restarts:
                    latest.clear()
                if state in latest:
                    self.second_arrivals.add(node)
                    older = latest[state]
                    if self.examined_at[older] == never:
                        self.leaves[older] = self.joins[node]
                latest[state] = node
        for first, following in pairwise(self.rounds):  # a new round forgets those still waiting
            for node in range(first, following) if record.restarts else ():
                self.leaves[node] = min(self.leaves[node], self.joins[following])
        for node, step in record.dropped.items():
            if step <= steps and node < nodes:
                self.leaves[node] = min(self.leaves[node], step)
        change = [0] * (never + 1)
        for joined, left in zip(self.joins, self.leaves):
            change[joined] += 1
            change[left] -= 1
        self.frontier_sizes = list(accumulate(change))
        self.paths = {steps: self._route_with_meeting()} if route else {}  # to mark, by step

    def round_at(self, step: int) -> range:
        """The nodes in play: all of them, unless the search keeps starting again."""
        index = bisect_right(self.rounds, self.order[step - 1])
        end = self.rounds[index] if index < len(self.rounds) else len(self.parents)
        return range(self.rounds[index - 1], end)

    def nodes_at(self, step: int) -> range:
        """The nodes in play that have joined the tree by the end of this step."""
        nodes = self.round_at(step)
        return range(nodes.start, bisect_right(self.joins, step, nodes.start, nodes.stop))

    def mark(self, node: int, step: int) -> str:
        if node == self.order[step - 1]:
            return "this step"
        if self.examined_at[node] < step:
            return "examined"
        if self.leaves[node] > step:
            return "frontier"
        return "dropped" if node in self.record.dropped else "replaced"

    def frontier(self, step: int, most: int) -> list[int]:
        """The first nodes that are waiting after a step, in the order that they will be taken."""
        nodes, joins, leaves = self._in_order_of_taking
        waiting: list[int] = nodes[(joins <= step) & (step < leaves)][:most].tolist()
        return waiting

    @cached_property
    def _in_order_of_taking(self) -> tuple[Any, Any, Any]:
        import numpy as np  # here, as it is slow to load and no search needs it

        keys: Any = self.examined_at
        if self.method.takes == "oldest":
            keys = self.joins
        elif self.method.takes == "newest":
            keys = [-step for step in self.joins]
        elif self.method.takes == "lowest":
            keys = self.record.h or list(map(rounded, self.record.g))
            if self.record.g and self.record.h:
                keys = [(rounded(g + h), h) for g, h in zip(self.record.g, keys)]
        nodes = np.array(sorted(range(len(self.parents)), key=keys.__getitem__))
        return nodes, np.array(self.joins)[nodes], np.array(self.leaves)[nodes]

    @cached_property
    def costs(self) -> list[float]:
        """Of the way to each node from its root, whether or not the search chose by that."""
        if not self.cost:
            return list(self.depths)
        costs: list[float] = []
        for node, parent in enumerate(self.parents):
            move = [self.record.states[parent], self.record.states[node]]
            if self.is_backward(node):
                move.reverse()
            costs.append(0 if parent == ROOT else costs[parent] + self.cost(*move))
        return costs

    def figures(self, node: int) -> dict[str, str]:
        """Those of g, h and f that the search chooses by."""
        figures = {}
        if "{g}" in self.method.note:
            figures["g"] = self.record.g[node]
        if "{h}" in self.method.note:
            figures["h"] = self.record.h[node]
        if len(figures) == 2:
            figures["f"] = figures["g"] + figures["h"]
        return {name: number(value) for name, value in figures.items()}

    def children(self, step: int) -> list[int]:
        """The nodes that this step put on the frontier."""
        joined = range(bisect_left(self.joins, step), bisect_right(self.joins, step))
        return [node for node in joined if self.parents[node] == self.order[step - 1]]

    def is_backward(self, node: int) -> bool:
        return self.method.is_two_ended and self.roots[node] == 1

    def _route_with_meeting(self) -> list[int]:
        """The path's nodes. Where two searches meet, one state is a node in both trees."""
        forward = [node for node in self.route if not self.is_backward(node)]
        if not self.method.is_two_ended or len(self.route) < 2:
            return self.route
        states = self.record.states
        twin = next(
            node
            for node in range(len(self.parents))
            if self.is_backward(node) and states[node] == states[forward[-1]]
        )
        return [*forward, twin, *self.route[len(forward) :]]

    def note(self, node: int) -> str:
        """The number that the search chooses by."""
        g, h = self._figures(node)
        return self.method.note.format(g=g, h=h)

    def _figures(self, node: int) -> tuple[str, str]:
        costs, estimates = self.record.g, self.record.h
        return number(costs[node]) if costs else "", number(estimates[node]) if estimates else ""

    def caption(self, step: int) -> str:
        """What this step did, in words."""
        node = self.order[step - 1]
        name = label(self.record.states[node])
        if step == self.steps and self.route:
            if self.method.is_two_ended and len(self.route) > 1:
                return f"Step {step:,}: the two searches meet at {name}."
            return f"Step {step:,}: examine {name}. It is the goal."
        bound = self.record.bounds.get(self.roots[node])
        setting = "" if bound is None else f", with a bound of {number(bound)}"
        caption = f"Step {step:,}{setting}: examine {name}{self._choice(step)}. {self._gain(step)}"
        if self.method.is_watched:  # its frontier is the learner's own, and is not counted here
            return caption
        waiting = count(self.frontier_sizes[step], "state")
        return f"{caption} That leaves {waiting} on the frontier."

    def _choice(self, step: int) -> str:
        node, states = self.order[step - 1], self.record.states
        if node in self.record.restarts:
            return ", the start: the search begins again"
        if self.method.is_watched and (first := self._first_steps[states[node]]) < step:
            return f", again: it was examined at step {first:,}"
        if self.record.why_no_tree:
            return ""
        root = states[self.roots[node]]
        end = "the start" if root == states[0] else label(root)
        if self.is_backward(node):
            end = "the goal"
        if not self.depths[node]:
            return f", {end}" if end != label(root) else ", from which it sets out afresh"
        g, h = self._figures(node)
        choice = self.method.choice.format(g=g, h=h)
        return f", {choice or count(self.depths[node], 'move') + ' from ' + end}"

    @cached_property
    def _first_steps(self) -> dict[object, int]:
        """When each state was first examined."""
        steps = range(self.steps, 0, -1)
        return {self.record.states[self.order[step - 1]]: step for step in steps}

    def _gain(self, step: int) -> str:
        if self.order[step - 1] in self.record.unexpanded:
            return "It lies on the bound, so its moves are not tried."
        children = self.children(step)
        again = len(self.second_arrivals.intersection(children))
        gains = [count(len(children) - again, "new state")] if len(children) > again else []
        if again:
            gains.append(f"{self.method.second_way} way to {count(again, 'known state')}")
        within = " within the bound" if self.record.bounds and self.method.note else ""
        return f"Its moves give {' and '.join(gains) or 'nothing new'}{within}."
