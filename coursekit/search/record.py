"""What a search writes down as it goes."""

from dataclasses import dataclass, field
from typing import Any

from coursekit.core.search import ROOT, State, Tree


@dataclass(frozen=True)
class Method:
    """What the player must know of a search. In its words, {g} and {h} are a node's."""

    name: str
    choice: str = ""  # why it examines this state next
    figures: str = ""  # those of g, h and f that it chooses by
    second_way: str = ""  # why a state joins the frontier again, if one can
    takes: str = ""  # "oldest", "newest" or "lowest"; if nothing, only the record tells the order
    is_two_ended: bool = False  # nodes 0 and 1 are the start and the goal
    is_watched: bool = False  # only its calls of the move function are known


@dataclass
class Record(Tree):
    """The search tree, with what the driver or the watcher adds. Its lists only ever grow."""

    order: list[int] = field(default_factory=list)  # the nodes examined
    restarts: list[int] = field(default_factory=list)  # the roots of a learner's later rounds
    dropped: dict[int, int] = field(default_factory=dict)  # the step that took each off, unexamined
    containers: list[dict[str, Any]] = field(default_factory=list)  # a learner's, after each step
    why_no_tree: str = ""  # if the parents are only where each state was first met

    def drop(self, node: int) -> None:
        self.dropped[node] = len(self.order)

    def newest_children(self) -> list[State]:
        """The last state to have joined, and those that joined with it."""
        first = len(self.parents) - 1
        while first and self.parents[first - 1] == self.parents[-1] != ROOT:
            first -= 1
        return self.states[first:]

    def moves_below(self, node: int) -> int:
        """How many moves on the way to the last node were made after this one joined."""
        moves, here = 0, len(self.parents) - 1
        while here > node:
            moves, here = moves + 1, self.parents[here]
        return moves
