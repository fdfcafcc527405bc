"""Tables typed as text, such as ["#.", ".#"], for the exercises on the wave. A dot is free."""

from collections.abc import Mapping, Sequence

from coursekit.core.crossing import BOTH, FREE, Cell, Numbers, wave
from coursekit.crossing import pictures
from coursekit.display import Picture

Typed = Sequence[str]
Header = list[int | None]


def free_cells(table: Typed) -> list[Cell]:
    return [(r, c) for r, line in enumerate(table) for c, cell in enumerate(line) if cell == "."]


def headers(table: Typed, upto: float = float("inf")) -> tuple[Header, Header]:
    """The numbers of the rows and of the columns, as far as `upto` or the top row."""
    rows, columns = wave(free_cells(table))
    return _as_list(rows, len(table), upto), _as_list(columns, len(table[0]), upto)


def _as_list(numbers: Numbers, length: int, upto: float) -> Header:
    written = {line: n for line, n in numbers.items() if n <= upto}
    return [written.get(line) for line in range(length)]


def draw(
    table: Typed,
    numbers: tuple[Header, Header] | None = None,
    route: Sequence[Cell] = (),
    marks: Mapping[Cell, str] | None = None,
    newest: int | None = None,
) -> Picture:
    """A table, with its headers and a route, if it has them."""
    rows = {row: str(row) for row in range(len(table))}
    columns = {column: str(column) for column in range(len(table[0]))}
    cells = {(r, c): FREE if table[r][c] == "." else BOTH for r in rows for c in columns}
    picture = pictures.TableDrawing(cells, rows, columns, titles=("row", "column")).picture(
        numbers={cell: number for number, cell in enumerate(route, 1)},
        headers=(_as_numbers(numbers[0]), _as_numbers(numbers[1])) if numbers else None,
        newest=newest,
        marks=dict.fromkeys(route, "path") | dict(marks or {}),
        route=route,
    )
    return picture.saying(f"The table {'/'.join(table)}")


def _as_numbers(header: Header) -> Numbers:
    return {line: n for line, n in enumerate(header) if n is not None}
