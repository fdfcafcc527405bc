"""What a search writes down as it goes, and the same indexed by step for the player."""

from bisect import bisect_left, bisect_right
from collections.abc import Generator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from coursekit.search.rules import Position
from coursekit.words import count, label, number

ROOT = -1

# A search in progress. It yields each node before trying its moves, and returns the goal's.
Steps = Generator[int, None, int | None]


@dataclass(frozen=True)
class Method:
    """What the player must know of a search. In its words, {spent} and {left} are a node's."""

    name: str
    choice: str = ""  # why it examines this position next
    note: str = ""  # what to write under each position
    second_way: str = ""  # why a position joins the frontier again, if one can
    is_two_ended: bool = False  # nodes 0 and 1 are the start and the goal
    is_watched: bool = False  # only its calls of the move function are known


@dataclass(slots=True)
class Record:
    """The search tree, in parallel lists that only ever grow.

    A node is an index into them: one arrival at a position. Nodes are numbered in the order in
    which they joined the frontier, and parallel lists are much faster than an object for each.
    """

    positions: list[Position] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    costs: list[float] = field(default_factory=list)  # empty unless the search uses them
    estimates: list[float] = field(default_factory=list)  # likewise
    order: list[int] = field(default_factory=list)  # the nodes examined
    unexpanded: set[int] = field(default_factory=set)  # examined, but not asked for their moves
    bounds: dict[int, float] = field(default_factory=dict)  # of each deepening round, by its root
    beyond: set[Position] = field(default_factory=set)  # met past the bound, in this round
    meeting: tuple[int, int] | None = None  # where two searches meet, as a node of each
    deepest_stack: int = 0  # the most that a deepening search has needed to hold
    why_no_tree: str = ""  # if the parents are only where each position was first met

    def add(self, position: Position, parent: int = ROOT) -> int:
        self.positions.append(position)
        self.parents.append(parent)
        return len(self.positions) - 1

    def add_priced(self, position: Position, parent: int, cost: float, estimate: float) -> int:
        self.positions.append(position)
        self.parents.append(parent)
        self.costs.append(cost)
        self.estimates.append(estimate)
        return len(self.positions) - 1

    def expanded_since(self, first: int) -> set[Position]:
        nodes = range(first, len(self.positions))
        return {self.positions[node] for node in nodes if node not in self.unexpanded}

    def route(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        nodes = []
        while node != ROOT:
            nodes.append(node)
            node = self.parents[node]
        return nodes[::-1]

    def newest_children(self) -> list[Position]:
        """The last position to have joined, and those that joined with it."""
        first = len(self.parents) - 1
        while first and self.parents[first - 1] == self.parents[-1] != ROOT:
            first -= 1
        return self.positions[first:]

    def moves_below(self, node: int) -> int:
        """How many moves on the way to the last node were made after this one joined."""
        moves, here = 0, len(self.parents) - 1
        while here > node:
            moves, here = moves + 1, self.parents[here]
        return moves

    def finish(self, node: int) -> list[int]:
        """Examine the goal, and give the route to it."""
        self.order.append(node)
        self.unexpanded.add(node)
        if self.meeting:
            return self.route(self.meeting[0]) + self.route(self.meeting[1])[-2::-1]
        return self.route(node)


class Replay:
    """Steps count from 1. A node is on the frontier from step `joins` until step `leaves`."""

    def __init__(
        self, method: Method, record: Record, nodes: int, steps: int, route: list[int]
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
            elif node and not method.is_two_ended:
                self.joins[node] = self.examined_at[node]
        self.rounds = [root for root in record.bounds if root < nodes] or [0]
        self.second_arrivals = set()
        if method.second_way:
            latest: dict[object, int] = {}
            for node, position in enumerate(record.positions[:nodes]):
                if position in latest:
                    self.second_arrivals.add(node)
                    older = latest[position]
                    if self.examined_at[older] == never:
                        self.leaves[older] = self.joins[node]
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
        return self.method.is_two_ended and self.roots[node] == 1

    def route_with_meeting(self) -> list[int]:
        """The path's nodes. Where two searches meet, one position is a node in both trees."""
        forward = [node for node in self.route if not self.is_backward(node)]
        if not self.method.is_two_ended or len(self.route) < 2:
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
        return self.method.note.format(spent=spent, left=left)

    def _figures(self, node: int) -> tuple[str, str]:
        costs, estimates = self.record.costs, self.record.estimates
        return number(costs[node]) if costs else "", number(estimates[node]) if estimates else ""

    def caption(self, step: int) -> str:
        """What this step did, in words."""
        node = self.order[step - 1]
        name = label(self.record.positions[node])
        if step == self.steps and self.route:
            if self.method.is_two_ended and len(self.route) > 1:
                return f"Step {step:,}: the two searches meet at {name}."
            return f"Step {step:,}: examine {name}. It is the goal."
        bound = self.record.bounds.get(self.roots[node])
        setting = "" if bound is None else f", with a bound of {number(bound)}"
        caption = f"Step {step:,}{setting}: examine {name}{self._choice(step)}. {self._gain(step)}"
        if self.method.is_watched:  # whose own frontier cannot be seen
            return caption
        waiting = count(self.frontier_sizes[step], "position")
        return f"{caption} That leaves {waiting} on the frontier."

    def _choice(self, step: int) -> str:
        node, positions = self.order[step - 1], self.record.positions
        if self.method.is_watched and (first := self._first_steps[positions[node]]) < step:
            return f", again: it was examined at step {first:,}"
        if self.record.why_no_tree:
            return ""
        root = positions[self.roots[node]]
        end = "the start" if root == positions[0] else label(root)
        if self.is_backward(node):
            end = "the goal"
        if not self.depths[node]:
            return f", {end}" if end != label(root) else ", from which it sets out afresh"
        spent, left = self._figures(node)
        choice = self.method.choice.format(spent=spent, left=left)
        return f", {choice or count(self.depths[node], 'move') + ' from ' + end}"

    @cached_property
    def _first_steps(self) -> dict[object, int]:
        """When each position was first examined."""
        steps = range(self.steps, 0, -1)
        return {self.record.positions[self.order[step - 1]]: step for step in steps}

    def _gain(self, step: int) -> str:
        if self.order[step - 1] in self.record.unexpanded:
            return "It lies on the bound, so its moves are not tried."
        children = self.children(step)
        again = len(self.second_arrivals.intersection(children))
        gains = [count(len(children) - again, "new position")] if len(children) > again else []
        if again:
            gains.append(f"{self.method.second_way} way to {count(again, 'known position')}")
        within = " within the bound" if self.record.bounds and self.method.note else ""
        return f"Its moves give {' and '.join(gains) or 'nothing new'}{within}."
