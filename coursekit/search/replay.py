"""A record, indexed so that the state after any step can be read off at once."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from coursekit.search.record import ROOT, Record
from coursekit.words import count, label, number

_CHOICES = {
    "breadth first": "the oldest position on the frontier",
    "depth first": "from the front of the frontier, where new positions go",
    "best first": "which has the lowest estimate, {left}",
    "uniform cost": "which was the cheapest to reach, at {spent}",
    "A*": "which has the lowest cost so far + estimate, {spent} + {left}",
    "IDA*": "whose cost so far + estimate is {spent} + {left}",
}


class Replay:
    """Steps count from 1. A node is on the frontier from step `joins` until step `leaves`."""

    def __init__(
        self, method: str, record: Record, nodes: int, steps: int, route: list[int]
    ) -> None:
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
            elif node and method != "bidirectional":
                self.joins[node] = self.examined_at[node]
        self.rounds = [root for root in record.bounds if root < nodes] or [0]
        self.second_arrivals = set()
        if method in ("A*", "uniform cost"):
            latest: dict[object, int] = {}
            for node, position in enumerate(record.positions[:nodes]):
                if position in latest:
                    self.second_arrivals.add(node)
                    older = latest[position]
                    self.leaves[older] = min(self.leaves[older], self.joins[node])
                latest[position] = node
        change = [0] * (never + 1)
        for joined, left in zip(self.joins, self.leaves):
            change[joined] += 1
            change[left] -= 1
        self.frontier_sizes = list(accumulate(change))

    def round_at(self, step: int) -> range:
        """The nodes in play: all of them, unless the search keeps starting again."""
        index = bisect_right(self.rounds, self.order[step - 1])
        end = self.rounds[index] if index < len(self.rounds) else len(self.parents)
        return range(self.rounds[index - 1], end)

    def children(self, step: int) -> list[int]:
        """The nodes that this step put on the frontier."""
        joined = range(bisect_left(self.joins, step), bisect_right(self.joins, step))
        return [node for node in joined if self.parents[node] == self.order[step - 1]]

    def is_backward(self, node: int) -> bool:
        return self.method == "bidirectional" and self.roots[node] == 1

    def route_with_meeting(self) -> list[int]:
        """The path's nodes. Where two searches meet, one position is a node in both trees."""
        forward = [node for node in self.route if not self.is_backward(node)]
        if self.method != "bidirectional" or len(self.route) < 2:
            return self.route
        positions = self.record.positions
        twin = next(
            node
            for node in range(len(self.parents))
            if self.is_backward(node) and positions[node] == positions[forward[-1]]
        )
        return [*forward, twin, *self.route[len(forward) :]]

    def note(self, node: int) -> str:
        """The number that the search chooses by."""
        spent, left = self._figures(node)
        notes = {"best first": left, "uniform cost": spent, "A*": f"{spent}+{left}"}
        return notes.get(self.method.removeprefix("ID"), "")

    def _figures(self, node: int) -> tuple[str, str]:
        costs, estimates = self.record.costs, self.record.estimates
        return number(costs[node]) if costs else "", number(estimates[node]) if estimates else ""

    def caption(self, step: int) -> str:
        """What this step did, in words."""
        node = self.order[step - 1]
        name = label(self.record.positions[node])
        if step == self.steps and self.route:
            if self.method == "bidirectional" and len(self.route) > 1:
                return f"Step {step:,}: the two searches meet at {name}."
            return f"Step {step:,}: examine {name}. It is the goal."
        spent, left = self._figures(node)
        end = "goal" if self.is_backward(node) else "start"
        choice = _CHOICES.get(self.method, f"{count(self.depths[node], 'move')} from the {end}")
        choice = choice.format(spent=spent, left=left) if self.depths[node] else f"the {end}"
        if self.examined_at[node] < step:
            choice = f"again: it was examined at step {self.examined_at[node]:,}"
        bound = self.record.bounds.get(self.roots[node])
        setting = "" if bound is None else f", with a bound of {number(bound)}"
        waiting = count(self.frontier_sizes[step], "position")
        return (
            f"Step {step:,}{setting}: examine {name}, {choice}. {self._gain(step)} "
            f"That leaves {waiting} on the frontier."
        )

    def _gain(self, step: int) -> str:
        if self.order[step - 1] in self.record.unexpanded:
            return "It lies on the bound, so its moves are not tried."
        children = self.children(step)
        cheaper = len(self.second_arrivals.intersection(children))
        gains = [count(len(children) - cheaper, "new position")] if len(children) > cheaper else []
        if cheaper:
            gains.append(f"a cheaper way to {count(cheaper, 'known position')}")
        within = " within the bound" if self.method == "IDA*" else ""
        return f"Its moves give {' and '.join(gains) or 'nothing new'}{within}."
