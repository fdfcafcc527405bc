"""Korf's fifteen-puzzle boards, beside slidingpuzzle's A* with its own best estimate."""

import csv
import os
from functools import partial
from pathlib import Path

from benchmarks.timing import Work, compare, faster, target, within

GOAL = "_123456789ABCDEF"
# Boards 12, 42, 55 and 79, from Korf (1985).
EASY = ["E19648C5723_ABDF", "45729ECD_36B81FA", "D8E391_7F54AC26B", "_197BD53EC4286AF"]


def ours(boards: list[str], cold: bool) -> Work:
    from coursekit.puzzles import tiles

    def work() -> list[float | None]:
        return [tiles.solve(board, GOAL).cost for board in boards]

    if not cold:
        work()
    return work


def with_slidingpuzzle() -> Work:
    """Its goal has the blank last, so each board is turned half round and renumbered."""
    import slidingpuzzle as peer

    boards = [peer.from_iter(4, 4, [-GOAL.index(t) % 16 for t in reversed(b)]) for b in EASY]
    return lambda: [len(peer.search(board, "a*").solution) for board in boards]


def published(lengths: list[int]) -> Work:
    return lambda: lengths


def main() -> None:
    solvers = {"ours": partial(ours, EASY, cold=False), "slidingpuzzle": with_slidingpuzzle}
    four = compare("Korf's boards 12, 42, 55 and 79, tables built", solvers, 1)
    faster(four, "slidingpuzzle", 100)
    if "COURSEKIT_DATA" not in os.environ:
        return print("\nAll 100 of Korf's boards: not run, since COURSEKIT_DATA is not set.")
    with (Path(os.environ["COURSEKIT_DATA"]) / "korf100_optimal.csv").open() as file:
        rows = list(csv.DictReader(file))
    boards = ["".join(GOAL[int(tile)] for tile in row["tiles"].split()) for row in rows]
    lengths = partial(published, [int(row["optimal_moves"]) for row in rows])
    solvers = {"ours": partial(ours, boards, cold=True), "the published lengths": lengths}
    cold = compare("All 100 of Korf's boards, from cold", solvers, 1)["ours"]
    peer = four["slidingpuzzle"].seconds
    target(
        f"{cold.seconds:.1f} s", f"under slidingpuzzle's {peer:.1f} for four", cold.seconds < peer
    )
    within(cold, 400)
