"""The core's table, wave and trace back, on numpy arrays. This wave never builds the table."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from coursekit.core.crossing import (
    BOTH,
    FORBIDDEN,
    FREE,
    NO_ROWER,
    OVERLOADED,
    Bank,
    Cell,
    Numbers,
    River,
)

Banks = NDArray[np.int32]
# `fronts[n]` holds, in order, the banks that get the number n: rows when n is odd, and columns
# when it is even.
Fronts = Sequence[Banks]

_BATCH = 2**16


def wave(river: River) -> tuple[Fronts, int]:
    """The fronts of the wave, and how many times it looked at a bank."""
    # For each header, the most seats to spare with which the wave has reached it; -1 if it has not.
    columns, rows = np.full((2, river.size), -1, np.int16)
    kinds = _kinds_present(river)
    fronts, looks = [np.zeros(1, np.int32)], 0
    while not has_arrived(fronts):
        spare = rows if len(fronts) % 2 else columns
        if river.rowers:  # `_load_boat` ignores who is aboard
            front, looked = _scan_lines(river, fronts[-1], spare)
        else:
            front, looked = _load_boat(river, river.everything - fronts[-1], spare, kinds)
        looks += looked
        front.sort()
        if len(fronts) == 2:
            front = front[1:]  # the empty right bank was numbered at the start
        if not len(front):
            break
        fronts.append(front)
    return fronts, looks


def _scan_lines(river: River, front: Banks, spare: NDArray[np.int16]) -> tuple[Banks, int]:
    """The new, safe banks that meet this front in a free cell."""
    banks = (safe_banks(river) & (spare < 0)).nonzero()[0].astype(np.int32)
    new = banks[(cells(river, front, banks) == FREE).any(axis=0)]
    spare[new] = 0
    return new, len(front) * len(banks)


def fronts_of(rows: Numbers, columns: Numbers) -> Fronts:
    """The core's numbers, in the form that this module gives."""
    numbered = sorted([*rows.items(), *columns.items()])
    last = max(number for _, number in numbered)
    return [np.array([b for b, n in numbered if n == k], np.int32) for k in range(last + 1)]


def has_arrived(fronts: Fronts) -> bool:
    """Whether the last trip leaves the left bank empty."""
    return len(fronts) % 2 == 0 and bool(fronts[-1][0] == 0)


def _load_boat(
    river: River, banks: Banks, spare: NDArray[np.int16], kinds: NDArray[np.int32]
) -> tuple[Banks, int]:
    """The new, safe banks that can be left by loading the boat, one item at a time, from these.

    A bank that was reached before with as many seats to spare can lead nowhere new. That is why
    the work grows with the banks, and not with the far more numerous boat loads.
    """
    safe = safe_banks(river)
    new, looks = [], 0

    def improved(banks: Banks, seats: int) -> Banks:
        nonlocal looks
        looks += len(banks)
        before = spare[banks]
        unnumbered = banks[before < 0]
        new.append(unnumbered[safe[unnumbered]])
        banks = banks[before < seats]
        spare[banks] = seats
        return banks

    banks = improved(banks, river.room)
    for seats in reversed(range(river.room)):
        if not len(banks):
            break
        present, units = kinds[banks], enumerate(river.units.values())
        banks = np.concatenate(
            [improved(banks[present & (1 << bit) != 0] - unit, seats) for bit, unit in units]
        )
    return np.concatenate(new), looks


def _kinds_present(river: River) -> NDArray[np.int32]:
    """For each bank, one bit for each kind that it holds."""
    kinds = np.zeros(1, np.int32)
    for bit, amount in enumerate(river.cargo.values()):
        kinds = np.concatenate([kinds] + [kinds | (1 << bit)] * amount)
    return kinds


def header(river: River, fronts: Fronts, first: int) -> NDArray[np.int32]:
    """The number of each column if `first` is 0, or of each row if it is 1; -1 for no number."""
    numbers = np.full(river.size, -1, np.int32)
    for number in range(first, len(fronts), 2):
        numbers[fronts[number]] = number
    return numbers


# Tracing back.


def sources(river: River, earlier: Banks, bank: Bank) -> Iterator[Bank]:
    """The banks of the front before that meet this one in a free cell, the fullest first."""
    fitting = earlier[: earlier.searchsorted(np.int32(river.everything - bank), "right")]
    for first in range(0, len(fitting), _BATCH):
        batch = fitting[::-1][first : first + _BATCH]
        # The table is symmetric, so it does not matter which of the two is the row.
        yield from batch[cells(river, [bank], batch)[0] == FREE].tolist()


def routes(river: River, fronts: Fronts) -> Iterator[list[Cell]]:
    """Each shortest route, as the cell of each trip. A trace back meets no dead ends."""
    banks = [0] * len(fronts)  # the row or column that is chosen from each front
    choices: list[Iterator[Bank]] = [iter([0])] if has_arrived(fronts) else []
    while choices:  # a stack, since a route may be too long for recursion
        number = len(fronts) - len(choices)
        if (bank := next(choices[-1], None)) is None:
            choices.pop()
            continue
        banks[number] = bank
        if number:
            choices.append(sources(river, fronts[number - 1], bank))
        else:
            yield [(b, a) if n % 2 else (a, b) for n, (a, b) in enumerate(pairwise(banks), 1)]


def count_routes(river: River, fronts: Fronts) -> int:
    if not has_arrived(fronts):
        return 0
    ways = {0: 1}
    for earlier, front in pairwise(fronts):
        ways = {
            bank: sum(ways[source] for source in sources(river, earlier, bank))
            for bank in front.tolist()
        }
    return ways[0]


def fewest_seats(river: River) -> int | None:
    """The smallest boat for this cargo, if any."""

    def will_do(seats: int) -> bool:
        fronts, _ = wave(River(river.cargo, river.rules, seats, river.rowers, river.forbidden))
        return has_arrived(fronts)

    total = sum(river.cargo.values())
    if river.rowers or river.forbidden is not None:
        # All that we know is that a larger boat can do whatever a smaller one can.
        seats = bisect_left(range(total + 1), True, key=will_do)
        return seats if seats <= total else None
    # The first trip must carry enough to leave a safe bank. With one seat more, that load
    # can stay aboard while the rest cross one by one. So only one boat needs trying.
    items = np.zeros(1, np.int16)
    for amount in river.cargo.values():
        items = np.concatenate([items + n for n in range(amount + 1)])
    least = total - int(items[safe_banks(river)].max())
    return least if will_do(least) else least + 1


# The table.


def safe_banks(river: River) -> NDArray[np.bool_]:
    """For each bank, whether the boat may leave it. With no farmer, the rest must be safe too."""
    safe = _safe_groups(river)
    return safe & safe[::-1] if river.rowers else safe


@lru_cache(maxsize=2)  # the largest takes 16 MB
def _safe_groups(river: River) -> NDArray[np.bool_]:
    kinds = list(river.cargo)[::-1]
    safe = np.ones([river.cargo[kind] + 1 for kind in kinds], dtype=bool)
    for rule in river.rules:
        safe[tuple(slice(rule.get(kind, 0), None) for kind in kinds)] = False
    safe.flat[list(river.forbidden or ())] = False
    return safe.ravel()


def cells(river: River, lefts: ArrayLike, rights: ArrayLike) -> NDArray[np.uint8]:
    """Part of the table: for each left and right bank, FREE or the first reason against."""
    left, right = np.asarray(lefts, np.int32)[:, None], np.asarray(rights, np.int32)[None, :]
    safe = safe_banks(river)
    table = np.where(safe[left] & safe[right], np.uint8(FREE), np.uint8(FORBIDDEN))
    doubled, aboard = np.zeros(table.shape, bool), np.zeros(table.shape, np.int16)
    for kind, amount in river.cargo.items():
        on_left = (left // river.units[kind] % (amount + 1)).astype(np.int16)
        on_right = (right // river.units[kind] % (amount + 1)).astype(np.int16)
        afloat = amount - on_left - on_right
        doubled |= afloat < 0
        aboard += afloat
    if river.rowers:
        load = np.maximum(river.everything - left - right, 0)  # nonsense where it is doubled
        rowers = sum(1 << bit for bit, kind in enumerate(river.cargo) if kind in river.rowers)
        table[~_safe_groups(river)[load]] = FORBIDDEN
        table[(table == FREE) & (_kinds_present(river)[load] & rowers == 0)] = NO_ROWER
    table[aboard > river.room] = OVERLOADED
    table[doubled] = BOTH
    return table
