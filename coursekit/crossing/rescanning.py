"""Count what each wave must read, to find the rows or columns that it numbered last."""

from dataclasses import dataclass
from functools import cached_property

from coursekit.core.crossing import Cell
from coursekit.crossing.automata import whole_table
from coursekit.crossing.puzzle import CellWave, Crossing, Wave
from coursekit.display import Draw, Film, Picture, layout
from coursekit.display.film import Shown
from coursekit.words import count


@dataclass(frozen=True, repr=False, eq=False)
class Rescanning(Shown):
    """It counts only the reads that find those lines, since both waves then scan them alike."""

    by_cells: CellWave
    by_headers: Wave

    @cached_property
    def searches(self) -> list[list[Cell]]:
        """For each number from 1 up, the cells read. Each line is read until the number is met."""
        numbers, lines = self.by_cells.numbers, range(self.by_cells.river.size)
        searches = []
        # A wave that arrives does not look for its last number.
        for n in range(1, self.by_headers.last + (0 if self.by_headers else 1)):
            read = []
            for line in lines:
                for across in lines:
                    cell = (line, across) if n % 2 else (across, line)
                    read.append(cell)
                    if numbers[cell] == n:
                        break
            searches.append(read)
        return searches

    @property
    def cells_read(self) -> int:
        return sum(map(len, self.searches))

    @property
    def headers_read(self) -> int:
        return len(self.searches) * self.by_headers.river.size

    def film(self, draw: Draw | None = None) -> Film:
        return Film(range(len(self.searches) + 1), self._frame)

    def _frame(self, n: int) -> Picture:
        river, wave, numbers = self.by_headers.river, self.by_headers, self.by_cells.numbers
        table, way = whole_table(river), "row" if n % 2 else "column"
        read = self.searches[n - 1] if n else []
        written = {cell: int(numbers[cell]) for cell in table.free() if 0 < numbers[cell] <= n}
        marks = {cell: "this step" if numbers[cell] == n else "read" for cell in read}
        cells = table.picture(numbers=written, newest=n, marks=marks)
        lines = range(river.size if n else 0)
        found = wave.fronts[n].tolist()
        headers = table.picture(
            headers=table.headers(wave.rows, wave.columns, n),
            newest=n,
            read=[(way, line) for line in lines if line not in found],
        )
        totals = sum(map(len, self.searches[:n])), n * river.size
        halves = [
            layout.titled(f"{count(total, noun)} read so far", picture)
            for total, noun, picture in zip(totals, ("cell", "header"), (cells, headers))
        ]
        both = layout.column([layout.row(halves, 24), layout.legend(["read", "this step"])])
        caption = "Both waves start in the first column, so there is nothing to look for yet."
        if n:
            caption = (
                f"Which {way}s have the number {n}? To find out, one wave reads "
                f"{count(len(read), 'cell')}, and the other reads {count(river.size, 'header')}."
            )
        if n == len(self.searches):
            caption += f" {self!r}"
        return both.scaled(min(1, layout.PAGE / both.width)).saying(caption)

    def __repr__(self) -> str:
        cells, headers = count(self.cells_read, "cell"), count(self.headers_read, "header")
        return f"In all, finding the lines takes {cells}, or {headers}."


def rescanning(river: Crossing) -> Rescanning:
    """The wave that numbers cells beside the wave that numbers headers, and what each reads."""
    whole_table(river)
    return Rescanning(river.table().wave(), river.wave())
