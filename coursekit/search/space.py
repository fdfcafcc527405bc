"""Everything that can be reached, for spaces small enough to hold."""

from coursekit.errors import CourseError
from coursekit.search import rules
from coursekit.search.blind import breadth_first
from coursekit.search.rules import LIMIT, Moves, Position
from coursekit.words import count, label


def explore(start: Position, moves: Moves, limit: int = LIMIT) -> dict[Position, list[Position]]:
    """Every position within reach, nearest first, with the positions that it leads to."""
    expand, space = rules.listed(moves), {}
    start = rules.given_position(start, moves, "The start")

    def noting(here: Position) -> list[Position]:
        space[here] = expand(here)
        return space[here]

    if breadth_first(start, lambda _: False, noting, limit).outcome == "limit":
        raise CourseError(
            f"The space round {label(start)} does not fit within the limit of "
            f"{count(limit, 'position')}. Use a smaller puzzle, or pass a larger limit."
        )
    return space


def distances(start: Position, moves: Moves, limit: int = LIMIT) -> dict[Position, int]:
    """The fewest moves from the start to every position within reach, nearest first.

    >>> distances(0, lambda n: [(n + 1) % 4, (n - 1) % 4])
    {0: 0, 1: 1, 3: 1, 2: 2}
    """
    space = explore(start, moves, limit)
    distance = {next(iter(space)): 0}
    for here, exits in space.items():
        for there in exits:
            distance.setdefault(there, distance[here] + 1)
    return distance
