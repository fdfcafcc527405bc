"""Marbles in a row of holes, such as "WW_BB". Any marble may jump into the one blank."""

import re
from collections.abc import Callable

from coursekit.display import Picture
from coursekit.errors import CourseError
from coursekit.puzzles import pictures
from coursekit.search.rules import reversible
from coursekit.words import quote


@reversible
def moves(board: str) -> list[str]:
    """The boards that one move can make, taking the marbles from left to right.

    >>> moves("WW_BB")
    ['_WWBB', 'W_WBB', 'WWB_B', 'WWBB_']
    """
    validate(board)
    return [
        (board[:hole] + "*" + board[hole + 1 :]).replace("_", marble).replace("*", "_")
        for hole, marble in enumerate(board)
        if marble != "_"
    ]


def misplaced(goal: str) -> Callable[[str], int]:
    """An estimate: how many marbles lie where the goal has something else. The blank is none."""
    validate(goal)
    marbles = sorted(goal)

    def estimate(board: str) -> int:
        if not isinstance(board, str) or sorted(board) != marbles:
            validate(board, goal)
        return sum(here != there and here != "_" for here, there in zip(board, goal))

    return estimate


def draw(board: str) -> Picture:
    """Draws a board that has lost or gained a blank too, to show a learner what they made."""
    if not (isinstance(board, str) and re.fullmatch(r"\w{1,40}", board)):
        validate(board)
    return pictures.marbles(board)


def validate(board: str, goal: str | None = None) -> None:
    """Refuse what is not a board, or has other marbles than its goal."""
    if not (isinstance(board, str) and board.count("_") == 1 and board.replace("_", "x").isalnum()):
        raise CourseError(
            f"{quote(board)} is not a marble board. Write a string with a letter for each "
            "marble and one _ for the blank, such as 'WW_BB'."
        )
    if goal is not None:
        validate(goal)
        if sorted(board) != sorted(goal):
            raise CourseError(
                f"{quote(board)} and the goal {quote(goal)} have different marbles. "
                "Give both the same letters, in the same case."
            )
