"""The player of min-conflicts, and the backtracking that it is compared with."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from coursekit.core.local import Queens
from coursekit.display import Draw, Film, Picture
from coursekit.display.queens import queens
from coursekit.errors import CourseError
from coursekit.local.runs import Run, Sample
from coursekit.search.rules import whole_number
from coursekit.words import count

_MOST_NUMBERED, _MOST_BACKTRACKED, _TRIES = 20, 300, 10_000


class Repairs(Run):
    def film(self, draw: Draw | None = None) -> Film:
        """On a small board, a move has two steps: the queen is lifted, and then put down."""
        if draw or len(self.best) > _MOST_NUMBERED or len(self.samples) <= self.steps:
            return super().film(draw)
        frames = [
            queens(self.samples[0].state).saying(f"It begins with {_attacks(self.samples[0])}.")
        ]
        for before, now in pairwise(self.samples):
            frames += _move(before, now)
        frames[-1] = frames[-1].saying(f"{frames[-1].description} {self.heading()} {self.reason}")
        return Film(range(len(frames)), lambda n: frames[n].scaled(1.3))


def attackers(rows: Sequence[int], column: int) -> dict[tuple[int, int], int]:
    """For each square of a column, how many of the other columns' queens attack it."""
    board = Queens(len(rows))
    for other, row in enumerate(rows):
        if other != column:
            board.put(other, row)
    return {(column, row): board.seen_from(column, row) for row in range(len(rows))}


def _attacks(sample: Sample) -> str:
    return count(int(sample.cost), "attack")


def _move(before: Sample, now: Sample) -> Iterator[Picture]:
    moved = [column for column, row in enumerate(now.state) if row != before.state[column]]
    if len(moved) != 1:
        what = "It starts again" if moved else "The chosen queen is best where it is"
        yield queens(now.state).saying(f"{what}. The board has {_attacks(now)}.")
        return
    (column,) = moved
    numbers = attackers(now.state, column)
    lifted = [None if other == column else row for other, row in enumerate(now.state)]
    yield queens(lifted, numbers, before=before.state).saying(
        f"The queen of column {column} is attacked, so lift it. Where should it go?"
    )
    yield queens(now.state, before=before.state).saying(
        f"It goes to a square with {count(min(numbers.values()), 'attacker')}. "
        f"The board has {_attacks(now)}."
    )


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
