"""The part of a puzzle's table that a picture shows: all of it, if that can be read."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from coursekit.crossing import pictures
from coursekit.crossing.pictures import FREE, Cell
from coursekit.crossing.river import Bank, River
from coursekit.display import Picture, layout

WHOLE = 36
PART = 16


class Window:
    """Rows and columns are named by their banks. A large table shows those asked for first."""

    def __init__(
        self, river: River, lefts: Iterable[Bank] = (), rights: Iterable[Bank] = ()
    ) -> None:
        self.river = river
        self.lefts, self.rights = self._choose(lefts), self._choose(rights)
        self.cells = river.cells(self.lefts, self.rights)

    def _choose(self, wanted: Iterable[Bank]) -> list[Bank]:
        if self.river.size <= WHOLE:
            return list(range(self.river.size))
        chosen: set[Bank] = set()
        for bank in chain(wanted, range(PART)):
            chosen.add(int(bank))
            if len(chosen) == PART:
                break
        return sorted(chosen)

    def free(self) -> list[Cell]:
        rows, columns = (self.cells == FREE).nonzero()
        return [(self.lefts[row], self.rights[column]) for row, column in zip(rows, columns)]

    def picture(
        self,
        reasons: int = pictures.FORBIDDEN,
        numbers: Mapping[Cell, int] | None = None,
        headers: tuple[Mapping[Bank, int], Mapping[Bank, int]] | None = None,
        newest: int | None = None,
        marks: Mapping[Cell, str] | None = None,
        route: Sequence[Cell] = (),
    ) -> Picture:
        """The table, struck out for its first so many reasons. What lies outside is left out."""
        river = self.river
        row = {bank: index for index, bank in enumerate(self.lefts)}
        column = {bank: index for index, bank in enumerate(self.rights)}
        place = {(left, right): (row[left], column[right]) for left in row for right in column}
        rows, columns = (
            [
                {index[b]: n for b, n in header.items() if b in index}
                for header, index in zip(headers, (row, column))
            ]
            if headers
            else (None, None)
        )
        grid = pictures.Grid(
            (self.cells * (self.cells <= reasons)).tolist(),
            [river.label(bank) for bank in self.lefts],
            [river.label(bank) for bank in self.rights],
            {place[cell]: n for cell, n in (numbers or {}).items() if cell in place},
            rows,
            columns,
            newest,
            {place[cell]: mark for cell, mark in (marks or {}).items() if cell in place},
            [place[cell] for cell in route if cell in place],
            longest_name=len(river.label(river.everything)),
        )
        parts = [pictures.table(grid), pictures.key(reasons)]
        if names := [
            f"{letter}: {kind}" for kind, letter in river.letters.items() if kind != letter
        ]:
            parts.append(layout.flow([layout.words(name) for name in names], gap=12))
        if river.size > WHOLE:
            parts.append(
                layout.words(f"Only {PART} of the {river.size:,} rows and columns are shown.")
            )
        return layout.column(parts, gap=8)
