"""Tables typed as text, such as ["#.", ".#"], for the exercises on the wave. A dot is free."""

from collections.abc import Mapping, Sequence

from coursekit import search
from coursekit.crossing import pictures
from coursekit.crossing.pictures import BOTH, FREE, Cell
from coursekit.display import Picture

Typed = Sequence[str]
Header = list[int | None]
Line = tuple[str, int]  # "row" or "column", and which


def free_cells(table: Typed) -> list[Cell]:
    return [(r, c) for r, line in enumerate(table) for c, cell in enumerate(line) if cell == "."]


def headers(table: Typed, upto: float = float("inf")) -> tuple[Header, Header]:
    """The numbers of the rows and of the columns, as far as `upto` or the top row."""
    cells = free_cells(table)

    def crossing(line: Line) -> list[Line]:
        if line[0] == "row":
            return [("column", c) for r, c in cells if r == line[1]]
        return [("row", r) for r, c in cells if c == line[1]]

    distance = search.distances(("column", 0), crossing)
    last = min(upto, distance.get(("row", 0), upto))
    number = {line: n for line, n in distance.items() if n <= last}
    rows = [number.get(("row", r)) for r in range(len(table))]
    return rows, [number.get(("column", c)) for c in range(len(table[0]))]


def draw(
    table: Typed,
    numbers: tuple[Header, Header] | None = None,
    route: Sequence[Cell] = (),
    marks: Mapping[Cell, str] | None = None,
    newest: int | None = None,
) -> Picture:
    """A table, with its header arrays and a route, if it has them."""
    rows, columns = (
        [{i: n for i, n in enumerate(header) if n is not None} for header in numbers]
        if numbers
        else (None, None)
    )
    grid = pictures.Grid(
        [[FREE if cell == "." else BOTH for cell in line] for line in table],
        [str(row) for row in range(len(table))],
        [str(column) for column in range(len(table[0]))],
        {cell: number for number, cell in enumerate(route, 1)},
        rows,
        columns,
        newest,
        dict.fromkeys(route, "path") | dict(marks or {}),
        route,
        titles=("row", "column"),
    )
    return pictures.table(grid).saying(f"The table {'/'.join(table)}")
