"""Find a table in a file, by its header."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from coursekit import storage
from coursekit.errors import CourseError
from coursekit.spreadsheet.table import (
    TOP,
    Likeness,
    Row,
    Table,
    is_blank,
    likeliest_header,
    table_of,
)

_SEPARATORS = ",;\t|"


def read_table(data: bytes, suffix: str, likeness: Likeness) -> Table:
    """Read a table, with whichever separator or sheet gives the likeliest header."""
    if suffix.lower() == ".xlsx":
        from coursekit.spreadsheet.xlsx import read_workbook  # openpyxl is slow to load

        return read_workbook(data, likeness)
    text = storage.decoded(data)
    tops = {separator: _top(text, separator) for separator in _SEPARATORS}
    headers = {separator: likeliest_header(top, likeness) for separator, top in tops.items()}
    separator = max(tops, key=lambda one: (headers[one][0], max(map(len, tops[one]), default=0)))
    header_row = headers[separator][1]
    if "\0" in text and not header_row:
        raise CourseError("It is not text. Save it as CSV, or as xlsx with that ending.")
    headings = tops[separator][header_row - 1] if header_row else []
    table = table_of(_rows(text, separator, header_row, headings), header_row)
    return replace(table, separator=separator)


def _top(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(csv.Error):  # the proper reading reports it, with its row
        lines = io.StringIO(text[:1_000_000], newline="")
        rows.extend(islice(csv.reader(lines, delimiter=separator), TOP))
    return rows


def _rows(text: str, separator: str, header_row: int, headings: Row) -> Iterator[Row]:
    lines, width = io.StringIO(text, newline=""), len(headings)
    is_spaced = width > 1 and all(str(one).startswith(" ") for one in headings[1:] if one)
    number = max(1, header_row)
    try:
        titles = csv.reader(lines, delimiter=separator)  # not strict, as they may be untidy
        yield from islice(titles, number - 1)
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=is_spaced, strict=True):
            if 1 < width < len(row):
                is_split = any(cell.startswith(" ") and cell.strip() for cell in row)
                if is_split or not all(map(is_blank, row[width:])):
                    raise CourseError(
                        f"Row {number} has {len(row)} cells, and the header has {width}. "
                        f"Put quotation marks round any cell that holds a {separator!r}."
                    )
            yield row
            number += 1
    except csv.Error as error:
        raise CourseError(
            f"Row {number} cannot be read ({error}). Look there for a quotation mark that has no "
            "partner; inside a quoted cell, write it twice."
        ) from None
