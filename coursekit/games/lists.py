"""A game that is nothing but a tree, written as lists inside lists."""

from random import Random
from typing import Any

from coursekit.display import Picture, as_text
from coursekit.errors import CourseError
from coursekit.games.rules import FullRules
from coursekit.search.rules import whole_number
from coursekit.words import quote

Path = tuple[int, ...]  # the place of each move in its list, from the root down

_DEEPEST = 11


def from_lists(tree: Any, first: str = "max") -> tuple[Path, FullRules]:
    """The start and the rules. A number is a finished game, and the players take turns.

    >>> start, rules = from_lists([[3, 12], [2, 4]])
    >>> rules.moves(start), rules.to_move((0,)), rules.utility((0, 1))
    ([(0,), (1,)], 'min', 12)
    """
    if first not in ("max", "min"):
        raise CourseError(f"The first to move is 'max' or 'min', and not {quote(first)}.")
    players = [first, "min" if first == "max" else "max"]

    def part(path: Path) -> Any:
        found = tree
        for place in path:
            found = found[place]
        return found

    def moves(path: Path) -> list[Path]:
        below = part(path)
        return [(*path, n) for n in range(len(below))] if isinstance(below, list | tuple) else []

    def draw(path: Path) -> Picture:
        if moves(path):
            return Picture(0, 0, "", "")
        return as_text(str(part(path)).replace("-", "−"))

    return (), FullRules(moves, lambda path: players[len(path) % 2], part, draw)


def random_tree(depth: int, order: str = "random", seed: int = 0) -> tuple[Path, FullRules]:
    """A tree with three moves at each node. The "best" or the "worst" can be put first."""
    if order not in ("random", "best", "worst") or whole_number(depth, "depth") > _DEEPEST:
        raise CourseError(f"Give a depth of up to {_DEEPEST}, and 'random', 'best' or 'worst'.")
    leaves = Random(seed).sample(range(1, 3**depth + 1), 3**depth)

    def grown(level: int) -> tuple[int, Any]:
        """A value for MAX, and the tree that has it."""
        if level == depth:
            return (value := leaves.pop()), value
        branches, is_max = [grown(level + 1) for _ in range(3)], level % 2 == 0
        if order != "random":
            branches.sort(key=lambda branch: branch[0], reverse=is_max == (order == "best"))
        values, trees = zip(*branches)
        return max(values) if is_max else min(values), list(trees)

    return from_lists(grown(0)[1])
