"""A picture of one move of min-conflicts, and the backtracking that it is compared with."""

from collections.abc import Sequence

from coursekit.core.local import Queens
from coursekit.display import Picture, layout
from coursekit.display.queens import queens
from coursekit.errors import CourseError
from coursekit.search.rules import whole_number

_MOST_NUMBERED, _MOST_BACKTRACKED, _TRIES = 20, 300, 10_000


def draw_repair(rows: Sequence[int], before: Sequence[int] = ()) -> Picture:
    """If one queen has moved, each square of its column shows how many others attack it."""
    moved = [column for column, (row, was) in enumerate(zip(rows, before)) if row != was]
    title, numbers = " ", {}
    if len(moved) == 1 and len(rows) <= _MOST_NUMBERED:
        board, (column,) = Queens(len(rows)), moved
        for other, row in enumerate(rows):
            board.put(other, row)
        board.lift(column)
        numbers = {(column, row): board.seen_from(column, row) for row in range(len(rows))}
        title = f"Column {column} moved from row {before[column]} to row {rows[column]}."
    picture = queens(rows, numbers, before=before)
    return layout.titled(title, picture).saying(f"{title} {picture.description}".strip())


def backtrack_queens(n: int) -> tuple[str, int]:
    """Lesson 10's search, with forward checking and the fewest values first, for n queens.

    It returns "found", "impossible" or "limit", and how many queens it put down.

    >>> backtrack_queens(3)
    ('impossible', 5)
    """
    if not 1 <= (n := whole_number(n, "number of queens")) <= _MOST_BACKTRACKED:
        raise CourseError(f"Give from 1 to {_MOST_BACKTRACKED} queens, and not {n:,}.")
    tries = 0

    def backtrack(free: dict[int, set[int]]) -> str:
        """`free` has the safe rows of each empty column."""
        nonlocal tries
        if not free:
            return "found"
        column = min(free, key=lambda c: len(free[c]))
        for row in sorted(free.pop(column)):
            if tries == _TRIES:
                return "limit"
            tries += 1
            rest = {c: free[c] - {row, row + c - column, row - c + column} for c in free}
            if (outcome := backtrack(rest)) != "impossible":
                return outcome
        return "impossible"

    return backtrack({column: set(range(n)) for column in range(n)}), tries
