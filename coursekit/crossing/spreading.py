"""The wave that numbers only the headers. It never looks at the table."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from coursekit.crossing.river import Banks, River


@dataclass(frozen=True)
class Spread:
    """`fronts[n]` holds the banks that the farmer can first leave behind on crossing n.

    Those are left banks, or rows, when n is odd, and right banks, or columns, when it is even.
    """

    fronts: list[Banks]
    looks: int  # how many times a bank was looked at

    @property
    def arrived(self) -> bool:
        """Whether the last crossing leaves the left bank empty."""
        return len(self.fronts) % 2 == 0 and bool(self.fronts[-1][0] == 0)


def spread(river: River) -> Spread:
    # For each header, the most seats to spare with which the wave has reached it; -1 if it has not.
    columns, rows = np.full((2, river.size), -1, np.int16)
    kinds = _kinds_present(river)
    fronts, looks = [np.zeros(1, np.int32)], 0
    while not Spread(fronts, looks).arrived:
        spare = rows if len(fronts) % 2 else columns
        front, looked = _load_boat(river, river.everything - fronts[-1], spare, kinds)
        looks += looked
        front.sort()
        if len(fronts) == 2:
            front = front[1:]  # the empty right bank was numbered at the start
        if not len(front):
            break
        fronts.append(front)
    return Spread(fronts, looks)


def _load_boat(
    river: River, banks: Banks, spare: NDArray[np.int16], kinds: NDArray[np.int32]
) -> tuple[Banks, int]:
    """The new, safe banks that can be left by loading the boat, one item at a time, from these.

    A bank that was reached before with as many seats to spare can lead nowhere new. That is why
    the work grows with the banks, and not with the far more numerous boat loads.
    """
    new, looks = [], 0

    def improved(banks: Banks, seats: int) -> Banks:
        nonlocal looks
        looks += len(banks)
        before = spare[banks]
        unnumbered = banks[before < 0]
        new.append(unnumbered[river.safe[unnumbered]])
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
