"""The fast path for 4x4 boards: iterative deepening, breadth first, a whole wave at a time.

Like IDA*, each round drops every board whose moves so far + estimate is over a bound. Unlike it,
a round is breadth first, so that numpy can move a million boards at once and throw out repeats.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from coursekit.puzzles import patterns
from coursekit.puzzles.patterns import Array

_BATCH = 1 << 15  # boards moved together: small enough to stay in the processor's cache


class Outcome(NamedTuple):
    path: list[str] | None
    at_least: int  # moves that a solution must have
    expanded: int
    stored: int


class _Packing:
    """Turns the board so that the blank's home is near square 0, and names tiles by their homes."""

    def __init__(self, goal: str) -> None:
        self.turn = min(patterns.SYMMETRIES, key=lambda turn: turn[goal.index("_")])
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
    parts = patterns.partitions(packing.blank)
    return lambda board: max(int(part.estimate(packing.pack(board))[0]) for part in parts)


def solve(start: str, goal: str, limit: int) -> Outcome:
    """A shortest path between two boards of one parity, unless a round outgrows `limit`.

    The last round would cost more than all the others together. But once those have shown that no
    path is shorter, any path within the bound will do, so a narrow round is tried first.
    """
    packing, expanded, most = _Packing(goal), 0, 0
    first, last, bound = packing.pack(start), packing.pack(goal), estimate_for(goal)(start)
    while True:
        for width in [most // 60] * (most > 10_000) + [limit]:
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
    score = sum(part.estimate(wave) for part in patterns.partitions(blank))
    return np.sort(wave[np.argsort(score, kind="stable")[:width]])


def _next_wave(waves: list[Array], blank: int, moves_left: int, room: int) -> Array | None:
    """The new boards that could still be in time, sorted. None if there is no room for them."""
    found, total = [], 0
    for begin in range(0, len(waves[-1]), _BATCH):
        boards = _neighbours(waves[-1][begin : begin + _BATCH], blank)
        for partition in patterns.partitions(blank):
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
    for step, on_board in patterns.STEPS.items():
        squares = sum(1 << 4 * square for square in range(16) if on_board >> square & 1)
        able = np.flatnonzero(hole & np.uint64(squares))
        there, back = (np.left_shift, np.right_shift)[:: 1 if step > 0 else -1]
        distance = np.uint64(4 * abs(step))
        swap = differences[able] & there(hole[able], distance) * np.uint64(15)
        moved.append(boards[able] ^ swap ^ back(swap, distance))
    return np.concatenate(moved)
