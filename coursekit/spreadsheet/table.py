"""A file's rows, sorted into a header, those above it, and those below."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from coursekit.errors import CourseError

TOP = 50  # the header must be within this many rows
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 250_000, 1_000, 5_000_000
_SPREADSHEET_ROWS = 1_048_576

Row = Sequence[object]
Likeness = Callable[[Row], int]  # how much a row is like the wanted header; 0 for not at all


class _NoResult:
    """Stands in a cell whose formula was saved without being worked out."""

    why = (
        "holds a formula with no saved result. Open the file in a spreadsheet, have it "
        "recalculate everything, and save it again"
    )


TOTALS = re.compile(r"(?i)\W*(grand |sub-?)?(totals?|sum|average)\b")  # the label of such a row
NO_RESULT = _NoResult()


@dataclass(frozen=True)
class Table:
    """Rows are known by their numbers, as a spreadsheet shows them. Empty ones are left out."""

    header_row: int  # 0 if there is none
    headings: Row
    rows: Mapping[int, Row]
    above: Mapping[int, Row]
    separator: str = ""  # none in a workbook
    sheet: str = ""
    other_sheets: dict[str, list[Row]] = field(default_factory=dict)  # the top of each


def is_blank(cell: object) -> bool:
    return cell is None or isinstance(cell, str) and not cell.strip()


def likeliest_header(top: Sequence[Row], likeness: Likeness) -> tuple[int, int]:
    """Find the row that is most like a header. Returns its likeness and its number, or zeros."""
    scores = [likeness(row[:MOST_COLUMNS]) for row in top]
    best = max(scores, default=0)
    return best, scores.index(best) + 1 if best else 0


def table_of(rows: Iterable[Row], header_row: int) -> Table:
    found: dict[int, Row] = {}
    widest = 0
    for number, row in enumerate(rows, 1):
        if number > _SPREADSHEET_ROWS or len(found) > MOST_ROWS + TOP:
            raise CourseError(f"It has over {MOST_ROWS:,} rows, which is the limit. Split it up.")
        if all(map(is_blank, row)):
            continue
        if not all(map(is_blank, row[MOST_COLUMNS:])):
            raise CourseError(
                f"Row {number} has over {MOST_COLUMNS:,} columns, which is the limit."
            )
        found[number] = row[:MOST_COLUMNS]
        widest = max(widest, len(found[number]))
        if widest * (len(found) - 1) > MOST_CELLS:
            raise CourseError(f"It has over {MOST_CELLS:,} cells, which is the limit. Split it up.")
    above = {number: found.pop(number) for number in range(header_row) if number in found}
    return Table(header_row, found.pop(header_row, []), found, above)
