"""A search's record, indexed by step for the player."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

from coursekit.core.search import ROOT, rounded
from coursekit.display.svg import Point
from coursekit.display.trees import GrowingTree, tidy
from coursekit.search.record import Method, Record
from coursekit.search.rules import Cost
from coursekit.words import count, label, number


class Replay(GrowingTree):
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
        super().__init__(record.states, record.parents[:nodes], steps)
        self.method, self.record, self.route, self.cost = method, record, route, cost
        self.order = record.order[:steps]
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
        self.paths = {steps: route} if route else {}  # to mark, by step
        if route and record.meeting:  # where two searches meet, one state is a node in both trees
            from_start, from_goal = map(record.route, record.meeting)
            self.paths[steps] = from_start + from_goal[::-1]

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

    def note(self, node: int, step: int = 0) -> str:
        """What the search chooses by, such as "3+4" for g and h."""
        return "+".join(value for name, value in self.figures(node).items() if name != "f")

    def path_at(self, step: int) -> list[int]:
        return self.paths.get(step, [])

    def focus(self, step: int) -> int:
        path = self.path_at(step)
        return path[-1] if path and not self.method.is_two_ended else self.order[step - 1]

    def grid(self, nodes: Sequence[int]) -> dict[int, Point]:
        """There may be several trees. One that grows from the goal starts at the far end."""
        trees = defaultdict(list)
        for node in nodes:
            trees[self.roots[node]].append(node)
        far_end = max(len(self.route) - 1, *self.depths)
        grid, first_lane = dict[int, Point](), 0.0
        for root, members in trees.items():
            lanes = tidy(self.parents, members)
            for node, lane in lanes.items():
                depth = self.depths[node]
                grid[node] = first_lane + lane, far_end - depth if self.is_backward(root) else depth
            if len(self.rounds) == 1:  # rounds are shown one at a time, so they share their lanes
                first_lane += max(lanes.values()) + 1
        return grid

    def frontier(self, step: int, most: int) -> list[int]:
        """The first nodes that are waiting after a step, in the order that they will be taken."""
        nodes, joins, leaves = self._in_order_of_taking
        waiting: list[int] = nodes[(joins <= step) & (step < leaves)][:most].tolist()
        return waiting

    @cached_property
    def _in_order_of_taking(self) -> tuple[Any, Any, Any]:
        import numpy as np  # here, as it is slow to load and no search needs it

        keys: Any = self.examined_at  # those that it never examines come last, the oldest first
        if self.method.takes == "newest":
            keys = [-step for step in self.joins]
        elif self.method.takes == "lowest" and self.record.g:
            keys = [(rounded(g + h), h) for g, h in zip(self.record.g, self.record.h)]
        elif self.method.takes == "lowest":
            keys = self.record.h
        nodes = np.array(sorted(range(len(self.parents)), key=keys.__getitem__))
        return nodes, np.array(self.joins)[nodes], np.array(self.leaves)[nodes]

    @cached_property
    def costs(self) -> list[float]:
        """Of the way to each node from its root, whether or not the search chose by that."""
        if not self.cost:
            return list(self.depths)
        costs: list[float] = []
        for node, parent in enumerate(self.parents):
            move = [self.states[parent], self.states[node]]
            if self.is_backward(node):
                move.reverse()
            costs.append(0 if parent == ROOT else costs[parent] + self.cost(*move))
        return costs

    def figures(self, node: int) -> dict[str, str]:
        """Those of g, h and f that the search chooses by."""
        g = self.record.g[node] if self.record.g else 0
        h = self.record.h[node] if self.record.h else 0
        figures = {"g": g, "h": h, "f": g + h}
        return {name: number(figures[name]) for name in self.method.figures}

    def children(self, step: int) -> list[int]:
        """The nodes that this step put on the frontier."""
        joined = range(bisect_left(self.joins, step), bisect_right(self.joins, step))
        return [node for node in joined if self.parents[node] == self.order[step - 1]]

    def is_backward(self, node: int) -> bool:
        return self.method.is_two_ended and self.roots[node] == 1

    def caption(self, step: int) -> str:
        """What this step did, in words."""
        node = self.order[step - 1]
        name = label(self.states[node])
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
        node, states = self.order[step - 1], self.states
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
        choice = self.method.choice.format(**self.figures(node))
        return f", {choice or count(self.depths[node], 'move') + ' from ' + end}"

    @cached_property
    def _first_steps(self) -> dict[object, int]:
        """When each state was first examined."""
        steps = range(self.steps, 0, -1)
        return {self.states[self.order[step - 1]]: step for step in steps}

    def _gain(self, step: int) -> str:
        if self.order[step - 1] in self.record.unexpanded:
            return "It lies on the bound, so its moves are not tried."
        children = self.children(step)
        again = len(self.second_arrivals.intersection(children))
        gains = [count(len(children) - again, "new state")] if len(children) > again else []
        if again:
            gains.append(f"{self.method.second_way} way to {count(again, 'known state')}")
        within = " within the bound" if self.record.bounds and self.method.figures else ""
        return f"Its moves give {' and '.join(gains) or 'nothing new'}{within}."
