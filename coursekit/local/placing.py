"""The player of min-conflicts, and the backtracking that it is compared with."""

from collections.abc import Sequence

from coursekit.core.local import Queens
from coursekit.display.queens import queens
from coursekit.errors import CourseError
from coursekit.local.runs import Record, Run, Sample
from coursekit.search.rules import whole_number
from coursekit.words import count, quote

_MOST_PLAYED, _MOST_BACKTRACKED, _TRIES = 2_000, 300, 10_000


def _board(rows: Sequence[int], without: int | None = None) -> Queens:
    board = Queens(len(rows))
    for column, row in enumerate(rows):
        if column != without:
            board.put(column, row)
    return board


def attackers(rows: Sequence[int], column: int) -> dict[tuple[int, int], int]:
    """For each square of a column, how many of the other columns' queens attack it."""
    board = _board(rows, without=column)
    return {(column, row): board.seen_from(column, row) for row in range(len(rows))}


def repairs(start: Sequence[int], moves: Sequence[tuple[int, int]]) -> Run:
    """The run that makes these moves, each of which is a column and its queen's new row."""
    queens(start)  # which refuses what is not a board
    if (n := len(start)) > _MOST_PLAYED or None in start:
        raise CourseError(f"Give a row for every column, for up to {_MOST_PLAYED:,} columns.")
    board, record = _board(start), Record()
    record.add(tuple(start), board.attacks)
    for move in moves:
        if not isinstance(move, tuple) or len(move) != 2 or not all(k in range(n) for k in move):
            raise CourseError(f"The move {quote(move)} is not a (column, row) of this board.")
        board.lift(move[0])
        board.put(*move)
        record.add(tuple(board.rows), board.attacks)
    return queens_run(record, n, record.with_the_last())


def queens_run(record: Record, n: int, samples: list[Sample]) -> Run:
    outcome, reason = "found", f"None of the {count(n, 'queen')} is attacked."
    if record.lowest:
        outcome = "out of steps"
        reason = f"The best board that it met has {count(int(record.lowest), 'attack')}."
    return Run(
        "min-conflicts", outcome, reason, record.best, record.lowest, record.steps,
        n * record.steps, samples, draw=queens,
    )  # fmt: skip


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
