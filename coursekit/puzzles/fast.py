"""The fast path for 4x4 boards: iterative deepening, breadth first, a whole wave at a time.

Like IDA*, each round drops every board whose moves so far + estimate is over a bound. Unlike it,
a round is breadth first, so that numpy can move a million boards at once and throw out repeats.

Additive pattern databases for the 4x4 board, built with numpy on first use.

A database knows six tiles, or three. For every way to place them, it holds the fewest moves of
those tiles that bring them home. A placing's index has 4 bits for each tile's square, and a set of
squares is a 16-bit mask.
"""

import builtins
import sys
from collections.abc import Callable, Iterator
from functools import cache, reduce
from itertools import count
from math import perm
from operator import or_
from typing import Any, NamedTuple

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
    from tqdm import tqdm  # as text, since a notebook would save a widget as "model not found"

    tqdm.monitor_interval = 0  # a browser has no threads
    size, shifts = 16 ** len(homes), range(0, 4 * len(homes), 4)
    moves, seen, fresh = (np.zeros(size, kind) for kind in (np.uint8, np.uint16, np.uint16))
    fresh[sum(home << shift for home, shift in zip(homes, shifts))] = room
    with tqdm(
        desc="Building a pattern database",
        total=perm(16, len(homes)),
        unit_scale=True,
        # No time is predicted: the first waves are tiny, so their rate says nothing of the rest.
        bar_format="{l_bar}{bar}| {n_fmt} of {total_fmt} entries",
        miniters=1,
        leave=False,
        file=sys.stdout if hasattr(builtins, "get_ipython") else None,  # which shows stderr in red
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


_BATCH = 1 << 15  # boards moved together: small enough to stay in the processor's cache


class Outcome(NamedTuple):
    path: list[str] | None
    at_least: int  # moves that a solution must have
    expanded: int
    stored: int


class _Packing:
    """Turns the board so that the blank's home is near square 0, and names tiles by their homes."""

    def __init__(self, goal: str) -> None:
        self.turn = min(SYMMETRIES, key=lambda turn: turn[goal.index("_")])
        self.homes = {tile: self.turn[square] for square, tile in enumerate(goal)}
        self.blank = self.homes["_"]
        self.tiles = {home: tile for tile, home in self.homes.items()}

    def pack(self, board: str) -> Array:
        packed = sum(self.homes[tile] << 4 * square for square, tile in zip(self.turn, board))
        return np.array([packed], np.uint64)

    def unpack(self, packed: int) -> str:
        return "".join(self.tiles[packed >> 4 * square & 15] for square in self.turn)


def estimate_for(goal: str) -> Callable[[str], int]:
    packing = _Packing(goal)
    parts = partitions(packing.blank)
    return lambda board: max(int(part.estimate(packing.pack(board))[0]) for part in parts)


def solve(start: str, goal: str, limit: int) -> Outcome:
    """A shortest path between two boards of one parity, unless a round outgrows `limit`.

    The last round would cost more than all the others together. But once those have shown that no
    path is shorter, any path within the bound will do, so a narrow round is tried first.
    """
    packing, expanded, most = _Packing(goal), 0, 0
    first, last, bound = packing.pack(start), packing.pack(goal), estimate_for(goal)(start)
    while True:
        for width in [most // 60, limit] if most > 10_000 else [limit]:
            waves, is_whole = _round(first, packing.blank, bound, width, limit)
            expanded += sum(map(len, waves[:-1]))
            most = max(most, sum(map(len, waves)))
            if not is_whole:
                return Outcome(None, bound, expanded, most)
            if _among(last, waves[-1])[0]:
                path = [packing.unpack(board) for board in _way_back(waves, last, packing.blank)]
                return Outcome(path[::-1], bound, expanded, most)
            del waves
        bound += 2  # a path is odd or even with the estimate


def _round(first: Array, blank: int, bound: int, width: int, room: int) -> tuple[list[Array], bool]:
    """The waves within a bound, each cut to its best `width`, and whether they all had room."""
    waves = [first]
    while len(waves[-1]) and len(waves) <= bound:
        room -= len(waves[-1])
        wave = _next_wave(waves, blank, bound - len(waves), room)
        if wave is None:
            return waves, False
        waves.append(_best(wave, width, blank) if len(wave) > width else wave)
    return waves, True


def _way_back(waves: list[Array], board: Array, blank: int) -> Iterator[int]:
    yield int(board[0])
    for wave in reversed(waves[:-1]):
        before = _neighbours(board, blank)
        board = before[_among(before, wave)][:1]
        yield int(board[0])


def _best(wave: Array, width: int, blank: int) -> Array:
    score = sum(part.estimate(wave) for part in partitions(blank))
    return np.sort(wave[np.argsort(score, kind="stable")[:width]])


def _next_wave(waves: list[Array], blank: int, moves_left: int, room: int) -> Array | None:
    """The new boards that could still be in time, sorted. None if there is no room for them."""
    found, total = [], 0
    for begin in range(0, len(waves[-1]), _BATCH):
        boards = _neighbours(waves[-1][begin : begin + _BATCH], blank)
        for partition in partitions(blank):
            boards = boards[partition.estimate(boards) <= moves_left]
        boards.sort()
        # A move changes the parity, so only the wave before the last can hold a repeat.
        found.append(boards[~_among(boards, waves[-2])] if len(waves) > 1 else boards)
        if (total := total + len(found[-1])) > room:
            return None
    wave = np.concatenate(found)
    found.clear()
    wave.sort()
    return wave[np.append(True, wave[1:] != wave[:-1])] if len(wave) else wave


def _among(boards: Array, wave: Array) -> Array:
    if not len(wave):
        return np.zeros(len(boards), bool)
    return np.asarray(wave.take(wave.searchsorted(boards), mode="clip") == boards)


def _neighbours(boards: Array, blank: int) -> Array:
    ones = np.uint64(0x1111_1111_1111_1111)
    differences = boards ^ ones * np.uint64(blank)  # 0 only on the blank's square
    either = differences | differences >> np.uint64(2)
    hole = ~(either | either >> np.uint64(1)) & ones  # the lowest bit of that square
    moved = []
    for step, on_board in STEPS.items():
        squares = sum(1 << 4 * square for square in range(16) if on_board >> square & 1)
        able = np.flatnonzero(hole & np.uint64(squares))
        there, back = (
            (np.left_shift, np.right_shift) if step > 0 else (np.right_shift, np.left_shift)
        )
        distance = np.uint64(4 * abs(step))
        swap = differences[able] & there(hole[able], distance) * np.uint64(15)
        moved.append(boards[able] ^ swap ^ back(swap, distance))
    return np.concatenate(moved)
