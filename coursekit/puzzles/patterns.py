"""Additive pattern databases for the 4x4 board, built with numpy on first use.

A database knows six tiles, or three. For every way to place them, it holds the fewest moves of
those tiles that bring them home. A placing's index has 4 bits for each tile's square, and a set of
squares is a 16-bit mask.
"""

import os
from functools import cache, reduce
from itertools import count
from math import perm
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The eight ways to turn the board or flip it over, each as where it takes every square.
_GRID = np.arange(16).reshape(4, 4)
SYMMETRIES = [np.rot90(grid, n).ravel().tolist() for grid in (_GRID, _GRID.T) for n in range(4)]
ACROSS_THE_DIAGONAL = SYMMETRIES[4]

# Each step, with the squares from which it stays on the board.
STEPS = {-4: 0xFFF0, -1: 0xEEEE, 1: 0x7777, 4: 0x0FFF}
_GROUPS = (4, 5, 8, 9, 12, 13), (6, 7, 10, 11, 14, 15), (1, 2, 3)


class Partition:
    """Three groups that share no tile, so that their moves can be added up.

    It reads packed boards: 4 bits for each square, holding the home of the tile that is on it.
    """

    def __init__(self, groups: list[list[int]], blank: int) -> None:
        self.tables: list[tuple[Array, int]] = []
        share, shift = np.zeros((16, 16), np.int64), 0  # what a tile on a square adds to the index
        for homes in groups:
            # Groups that are mirror images share one table.
            turn = min(SYMMETRIES, key=lambda turn: sorted(turn[home] for home in homes))
            homes = sorted(homes, key=turn.__getitem__)
            pattern = tuple(turn[home] for home in homes)
            free = np.array([0xFFFF ^ sum(1 << home for home in pattern)], np.uint16)
            room = int(_flood(np.array([1 << turn[blank]], np.uint16), free)[0])
            self.tables.append((database(pattern, room), shift))
            for home in homes:
                share[:, home] = np.array(turn, np.int64) << shift
                shift += 4
        row = np.arange(1 << 16)
        self.rows = [sum(share[4 * r + c, row >> 4 * c & 15] for c in range(4)) for r in range(4)]

    def estimate(self, boards: Array) -> Array:
        rows = boards.astype("<u8", copy=False).view("<u2").reshape(-1, 4)
        index: Any = sum(np.take(table, rows[:, r]) for r, table in enumerate(self.rows))
        moves: Any = sum(table[index >> shift & len(table) - 1] for table, shift in self.tables)
        return np.asarray(moves)


@cache
def partitions(blank: int) -> tuple[Partition, Partition]:
    """Two ways to group the tiles, for a blank whose home is 0, 1, 4 or 5. Take the larger sum."""

    def grouped(view: list[int]) -> Partition:
        groups = [[view[square] for square in group] for group in _GROUPS]
        return Partition([[0 if home == blank else home for home in g] for g in groups], blank)

    return grouped(SYMMETRIES[0]), grouped(ACROSS_THE_DIAGONAL)


@cache
def database(homes: tuple[int, ...], room: int) -> Array:
    """A wave out from the goal, at which the blank is somewhere in `room`.

    Other tiles move free of charge, so the blank is not on one square but anywhere in a region.
    """
    from tqdm.auto import tqdm  # here, since in a notebook it loads ipywidgets

    tqdm.monitor_interval = 0  # a browser has no threads
    size, shifts = 16 ** len(homes), range(0, 4 * len(homes), 4)
    moves, seen, fresh = (np.zeros(size, kind) for kind in (np.uint8, np.uint16, np.uint16))
    fresh[sum(home << shift for home, shift in zip(homes, shifts))] = room
    with tqdm(
        desc="Building a pattern database",
        total=perm(16, len(homes)),
        unit_scale=True,
        unit=" placings",
        leave=False,
        disable=bool(os.environ.get("TQDM_DISABLE")),  # which its notebook bar ignores
        delay=0.2,  # the small ones are over before then
    ) as progress:
        for wave in count():
            placings = np.flatnonzero(fresh).astype(np.int32)
            if not len(placings):
                break
            squares = [np.uint16(1) << (placings >> s & 15).astype(np.uint16) for s in shifts]
            blanks = _flood(fresh[placings], ~reduce(or_, squares))
            first_time = placings[seen[placings] == 0]
            moves[first_time] = wave
            seen[placings] |= blanks
            fresh[placings] = 0
            progress.update(len(first_time))
            for step, on_board in STEPS.items():
                beside_a_blank = _stepped(blanks, -step) & on_board
                for shift, square in zip(shifts, squares):
                    able = np.flatnonzero(square & beside_a_blank)
                    there, vacated = placings[able] + (step << shift), square[able]
                    new = np.flatnonzero(seen[there] & vacated == 0)
                    fresh[there[new]] |= vacated[new]
    return moves


def _stepped(squares: Array, step: int) -> Array:
    able = squares & STEPS[step]
    return able << step if step > 0 else able >> -step


def _flood(region: Array, free: Array) -> Array:
    """All the free squares that are joined to a region."""
    while True:
        wider = reduce(or_, (_stepped(region, step) for step in STEPS), region) & free
        if np.array_equal(wider, region):
            return region
        region = wider
