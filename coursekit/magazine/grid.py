"""Find the collection among a file's rows: its header, and the rows below that are not empty."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from coursekit.errors import CourseError
from coursekit.magazine.cells import is_blank
from coursekit.magazine.columns import MOST_COLUMNS, MOST_ROWS, REQUIRED, cells_of, standard_names

MOST_CELLS = 5_000_000
TOP = 50  # the header must be within this many rows
_SPREADSHEET_ROWS = 1_048_576

Row = Sequence[object]

NO_HEADER = (
    f"None of its first {TOP} rows is a header. One row must name the columns: "
    f"{', '.join(REQUIRED)}."
)


@dataclass(frozen=True)
class Grid:
    header_row: int
    headings: Row
    rows: dict[int, Row]  # by their numbers, as a spreadsheet shows them


def rows_of(mag: pd.DataFrame) -> Iterator[Row]:
    """A table as a file holds it: the header, and then each row."""
    yield list(mag.columns)
    yield from zip(*(cells_of(mag[name]) for name in mag.columns))


def looks_like_an_issue(row: Row) -> bool:
    return sum(bool(re.fullmatch(r"\W*[0-9][0-9.,]*\W*", str(cell)[:20])) for cell in row) >= 6


def likeness(top: Sequence[Row]) -> tuple[int, int]:
    """How many of our columns the likeliest header names, and that row's number."""
    scores = [len(set(standard_names(row[: MOST_COLUMNS + 1])) & set(REQUIRED)) for row in top]
    best = max(scores, default=0)
    return (best, scores.index(best) + 1) if best >= 3 else (0, 0)


def grid(rows: Iterable[Row], header_row: int) -> Grid:
    found: dict[int, Row] = {}
    widest = 0
    for number, row in enumerate(rows, 1):
        if number > _SPREADSHEET_ROWS or len(found) > MOST_ROWS + 1:
            raise CourseError(f"It has over {MOST_ROWS:,} rows, which is the limit. Split it up.")
        if number < header_row and looks_like_an_issue(row):
            raise CourseError(
                f"Row {number} looks like an issue, but is above the header. Move it down."
            )
        if number < header_row or all(map(is_blank, row)):
            continue
        if not all(map(is_blank, row[MOST_COLUMNS:])):
            raise CourseError(f"Row {number} has over {MOST_COLUMNS} columns, which is the limit.")
        found[number] = row[:MOST_COLUMNS]
        widest = max(widest, len(found[number]))
        if widest * (len(found) - 1) > MOST_CELLS:
            raise CourseError(f"It has over {MOST_CELLS:,} cells, which is the limit. Split it up.")
    return Grid(header_row, found.pop(header_row), found)
