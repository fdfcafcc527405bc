"""What a search writes down as it goes. Results and pictures are both read from it."""

from collections.abc import Generator
from dataclasses import dataclass, field

from coursekit.search.rules import Position

ROOT = -1

# A search in progress. When it holds more positions than it is allowed, it yields how many,
# and waits to be sent a larger allowance. It returns the nodes of its path, or None.
Steps = Generator[int, int, list[int] | None]


@dataclass(frozen=True)
class Method:
    """What the player must know of a search. In its words, {spent} and {left} are a node's."""

    name: str
    choice: str = ""  # why it examines this position next
    note: str = ""  # what to write under each position
    second_way: str = ""  # why a position joins the frontier again, if one can
    is_two_ended: bool = False  # nodes 0 and 1 are the start and the goal
    is_watched: bool = False  # only its calls of the move function are known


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
    why_no_tree: str = ""  # if the parents are only where each position was first met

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
        return self.route(node)
