"""The whole table, and the wave that numbers its cells."""

from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from coursekit.crossing.pictures import BOTH, FORBIDDEN, FREE, OVERLOADED, REASONS
from coursekit.crossing.river import Load, River
from coursekit.crossing.wave import arrival
from coursekit.crossing.window import PART, Window
from coursekit.display import Draw, Film, Picture
from coursekit.display.film import Shown
from coursekit.errors import CourseError
from coursekit.words import count

MOST_ROWS = 4096

_WHY = {
    BOTH: "something would be on both banks at once",
    OVERLOADED: "the boat would be overloaded",
    FORBIDDEN: "a bank would hold forbidden company",
}


def require_fit(river: River, task: str) -> None:
    if river.size > MOST_ROWS:
        raise CourseError(
            f"This cargo's table has {river.size:,} rows and as many columns, which is too large "
            f"to {task}. The limit is {MOST_ROWS:,}, as for 12 different items. solve() and wave() "
            "find a shortest plan without the table."
        )


class Table(Shown):
    """`cells[row, column]` is 0 if it is free, or else 1, 2 or 3 for the reason that struck it."""

    def __init__(self, river: River) -> None:
        require_fit(river, "hold")
        self.river = river
        self.cells = river.cells(range(river.size), range(river.size))

    @property
    def banks(self) -> list[Load]:
        """What is on the left bank in each row, and on the right bank in each column."""
        return [self.river.load(bank) for bank in range(self.river.size)]

    @property
    def counts(self) -> dict[str, int]:
        return {name: int(np.count_nonzero(self.cells == r)) for r, name in REASONS.items()}

    def wave(self) -> "CellWave":
        """Number each free cell with the first crossing that can use it."""
        numbers = np.zeros(self.cells.shape, np.int32)
        lines, crossing = np.zeros(1, np.intp), 0  # the first crossing leaves the right bank empty
        while not numbers[0].any():
            # An odd crossing moves along a column, and an even one along a row.
            written, cells = (numbers, self.cells) if crossing % 2 else (numbers.T, self.cells.T)
            which, across = ((cells[lines] == FREE) & (written[lines] == 0)).nonzero()
            if not len(which):
                break
            crossing += 1
            written[lines[which], across] = crossing
            lines = np.unique(across)
        return CellWave(self.river, numbers, crossing)

    def film(self, draw: Draw | None = None) -> Film:
        """The three kinds of cell, struck out in turn."""
        safe = self.river.safe.nonzero()[0]
        window = Window(self.river, safe[::-1], safe)
        amounts = list(self.counts.values())

        def frame(step: int) -> Picture:
            left = self.cells.size - sum(amounts[1 : step + 1])
            caption = f"Every left bank with every right bank makes {count(left, 'cell')}."
            if step:
                struck = count(amounts[step], "cell")
                caption = f"Strike out {struck}, where {_WHY[step]}. That leaves {left:,}."
            return window.picture(reasons=step).saying(caption)

        return Film(range(len(REASONS)), frame)

    def __repr__(self) -> str:
        counts = ", ".join(f"{name} {amount:,}" for name, amount in self.counts.items())
        return f"A table of {self.river.size:,} × {self.river.size:,} cells: {counts}."


@dataclass(frozen=True, repr=False, eq=False)
class CellWave(Shown):
    """`numbers[row, column]` is 0 where the wave did not come. Truthy if it reached the top row."""

    river: River
    numbers: NDArray[np.int32]
    last: int

    @property
    def crossings(self) -> int | None:
        return self.last if self else None

    def __bool__(self) -> bool:
        return bool(self.numbers[0].any())

    def film(self, draw: Draw | None = None) -> Film:
        def frame(step: int) -> Picture:
            rows, columns = (self.numbers == step).nonzero() if step else ([], [])
            window = Window(self.river, chain(rows[:PART], [self.river.everything]), columns[:PART])
            known = {cell: int(self.numbers[cell]) for cell in window.free()}
            picture = window.picture(
                numbers={c: n for c, n in known.items() if 0 < n <= step}, newest=step
            )
            line = "column" if step % 2 else "row"
            caption = (
                f"Write {step} in every empty free cell that shares a {line} with a {step - 1}"
            )
            if step == 1:
                caption = (
                    "Write 1 in every free cell of the first column, where the right bank is empty"
                )
            caption = (
                f"{caption} ({count(len(rows), 'cell')}). "
                if step
                else "No cell has a number yet. "
            )
            return picture.saying((caption + (repr(self) if step == self.last else "")).strip())

        return Film(range(self.last + 1), frame)

    def __repr__(self) -> str:
        if self:
            return arrival(self.last)
        cells = count(int(np.count_nonzero(self.numbers)), "cell")
        return f"The wave dies out after numbering {cells}, and never reaches the top row."
