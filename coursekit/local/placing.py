"""The player of min-conflicts, and the backtracking that it is compared with."""

from collections.abc import Sequence

from coursekit.core.local import Queens
from coursekit.display import Film, Picture
from coursekit.display.queens import queens
from coursekit.errors import CourseError
from coursekit.search.rules import whole_number
from coursekit.words import count, quote

_MOST_NUMBERED, _MOST_PLAYED, _MOST_BACKTRACKED, _TRIES = 20, 2_000, 300, 10_000


Rows = Sequence[int | None]  # the row of each column's queen, if it has one


def _board(rows: Rows, without: int | None = None) -> Queens:
    board = Queens(len(rows))
    for column, row in enumerate(rows):
        if column != without and row is not None:
            board.put(column, row)
    return board


def attackers(rows: Rows, column: int) -> dict[tuple[int, int], int]:
    """For each square of a column, how many of the other columns' queens attack it."""
    board = _board(rows, without=column)
    return {(column, row): board.seen_from(column, row) for row in range(len(rows))}


def repairs(start: Rows, moves: Sequence[tuple[int, int]]) -> Film:
    """Each move is a column and a row. On a small board it has two steps: to look, and to go."""
    queens(start)  # which refuses what is not a board
    if (n := len(start)) > _MOST_PLAYED:
        raise CourseError(f"Give a board of up to {_MOST_PLAYED:,} columns, and not {n:,}.")
    for move in moves:
        if not isinstance(move, tuple) or len(move) != 2 or not all(k in range(n) for k in move):
            raise CourseError(f"The move {quote(move)} is not a (column, row) of this board.")

    def after(done: int) -> Rows:
        latest = dict(moves[:done])
        return [latest.get(column, row) for column, row in enumerate(start)]

    def large(done: int) -> Picture:
        return queens(after(done))

    def small(step: int) -> Picture:
        rows = after(step // 2)
        if step % 2:
            column = moves[step // 2][0]
            picture = queens(rows, attackers(rows, column))
            caption = f"Column {column} is next. Which of its squares has the fewest attackers?"
        else:
            picture = queens(rows, before=after(step // 2 - 1) if step else ())
            attacks = _board(rows).attacks
            caption = f"The board has {count(attacks, 'attack')}."
            caption += " Solved!" if not attacks and None not in rows else ""
        return picture.scaled(1.4).saying(caption)

    if n > _MOST_NUMBERED:
        return Film(range(len(moves) + 1), large)
    return Film(range(2 * len(moves) + 1), small)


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
