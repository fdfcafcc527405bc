"""What a search writes down as it goes. Results and pictures are both read from it."""

from collections.abc import Generator
from dataclasses import dataclass, field

from coursekit.search.rules import Position

ROOT = -1

# A search in progress. When it holds more positions than it is allowed, it yields how many,
# and waits to be sent a larger allowance. It returns the nodes of its path, or None.
Steps = Generator[int, int, list[int] | None]


@dataclass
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
    deepest_stack: int = 0  # the most that a deepening search has needed to hold

    def add(self, position: Position, parent: int = ROOT) -> int:
        self.positions.append(position)
        self.parents.append(parent)
        return len(self.positions) - 1

    def route(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        nodes = []
        while node != ROOT:
            nodes.append(node)
            node = self.parents[node]
        return nodes[::-1]

    def finish(self, node: int) -> list[int]:
        """Examine the goal, and give the route to it."""
        self.order.append(node)
        self.unexpanded.add(node)
        return self.route(node)
