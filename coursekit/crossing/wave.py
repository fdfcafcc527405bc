"""The wave on the two header arrays, and the trace back from its end."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from coursekit.crossing.pictures import FREE, Cell
from coursekit.crossing.river import Bank, River
from coursekit.crossing.spreading import spread
from coursekit.crossing.window import PART, Window
from coursekit.display import Draw, Film, Picture
from coursekit.display.film import Shown
from coursekit.words import count, series

_BATCH = 2**16


def arrival(crossings: int) -> str:
    return f"The wave reaches the top row, an empty left bank, in {count(crossings, 'crossing')}."


class Wave(Shown):
    """Truthy if it reached the top row. The first column starts at 0, so numbers are crossings."""

    def __init__(self, river: River) -> None:
        record = spread(river)
        self.river, self.fronts, self.looks = river, record.fronts, record.looks
        self.last = len(self.fronts) - 1
        self.crossings = self.last if record.arrived else None

    @cached_property
    def rows(self) -> NDArray[np.int32]:
        """The number beside each row, or -1 where the wave did not come."""
        return self._header(1)

    @cached_property
    def columns(self) -> NDArray[np.int32]:
        """The number over each column, or -1."""
        return self._header(0)

    def _header(self, first: int) -> NDArray[np.int32]:
        header = np.full(self.river.size, -1, np.int32)
        for number in range(first, len(self.fronts), 2):
            header[self.fronts[number]] = number
        return header

    def sources(self, number: int, bank: Bank) -> Iterator[Bank]:
        """The headers numbered one lower that meet this one in a free cell, the fullest first."""
        earlier = self.fronts[number - 1]
        fitting = earlier[: earlier.searchsorted(np.int32(self.river.everything - bank), "right")]
        for first in range(0, len(fitting), _BATCH):
            batch = fitting[::-1][first : first + _BATCH]
            # The table is symmetric, so it does not matter which of the two is the row.
            yield from batch[self.river.cells([bank], batch)[0] == FREE].tolist()

    def routes(self) -> Iterator[list[Cell]]:
        """Each shortest route, as the cell of each crossing. A trace back meets no dead ends."""
        trail: list[Bank] = []
        choices: list[Iterator[Bank]] = [iter([0])] if self else []
        while choices:
            del trail[len(choices) - 1 :]
            bank = next(choices[-1], None)
            if bank is None:
                choices.pop()
                continue
            trail.append(bank)
            if number := self.last + 1 - len(trail):
                choices.append(self.sources(number, bank))
            else:
                banks = trail[::-1]
                yield [
                    (banks[n], banks[n - 1]) if n % 2 else (banks[n - 1], banks[n])
                    for n in range(1, len(banks))
                ]

    def headers(self, window: Window, step: int) -> tuple[dict[Bank, int], dict[Bank, int]]:
        """The numbers that have been written by this step, for the banks on show."""
        rows = {bank: int(self.rows[bank]) for bank in window.lefts if 0 <= self.rows[bank] <= step}
        return rows, {
            b: int(self.columns[b]) for b in window.rights if 0 <= self.columns[b] <= step
        }

    def film(self, draw: Draw | None = None) -> Film:
        return Film(range(self.last + 1), self._frame)

    def _frame(self, step: int) -> Picture:
        # A large table shows this step's headers, one source for each, and then earlier ones.
        new = self.fronts[step][:PART]
        sources = [next(self.sources(step, bank)) for bank in new[:4]] if step else []
        same = chain(new, *(front[:PART] for front in self.fronts[step::-2][:PART]))
        other = chain(sources, *(front[:PART] for front in self.fronts[:step][::-2][:PART]))
        window = Window(self.river, *((same, other) if step % 2 else (other, same)))
        rows, columns = self.headers(window, step)
        marks = {}
        for left, right in window.free():
            if left in rows and right in columns:
                newest = max(rows[left], columns[right]) == step
                marks[left, right] = "this step" if newest else "reached"
        picture = window.picture(headers=(rows, columns), newest=step, marks=marks)
        ending = f" {self!r}" if step == self.last else ""
        return picture.saying(self._caption(step) + ending)

    def _caption(self, step: int) -> str:
        if not step:
            return "The right bank starts empty, so write 0 over the first column."
        here, there = ("column", "row") if step % 2 else ("row", "column")
        front = self.fronts[step]
        names = f"{there}{'s' * (len(front) > 1)} {series(map(self.river.label, front[:6]))}"
        return (
            f"Crossing {step}: look along each {here} numbered {step - 1}, for free cells whose "
            f"{there} has no number yet. Give the number {step} to "
            f"{names if len(front) <= 6 else count(len(front), there)}."
        )

    def __bool__(self) -> bool:
        return self.crossings is not None

    def __repr__(self) -> str:
        if self:
            return arrival(self.last)
        if not self.last:
            return "The wave cannot begin: no first trip leaves a safe bank behind."
        rows, columns = (sum(map(len, self.fronts[first::2])) for first in (1, 0))
        return (
            f"The wave dies out in {count(rows, 'row')} and {count(columns, 'column')}: no free "
            "cell leads out of them, and the top row is not among them."
        )
