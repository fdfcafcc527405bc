"""A collection as CSV."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import pandas as pd

from coursekit import spreadsheet, storage
from coursekit.errors import CourseError
from coursekit.magazine.cells import is_blank
from coursekit.magazine.grid import (
    NO_HEADER,
    TOP,
    Grid,
    Row,
    grid,
    likeness,
    looks_like_an_issue,
    rows_of,
)


def read(data: bytes) -> Grid:
    stream = io.StringIO(storage.decoded(data), newline="")
    scores = {separator: likeness(_top(stream, separator)) for separator in spreadsheet.SEPARATORS}
    separator = max(scores, key=lambda one: scores[one][0])
    header_row = scores[separator][1]
    if not header_row:
        raise CourseError(NO_HEADER)
    headings = _top(stream, separator)[header_row - 1]
    spaced = all(str(heading).startswith(" ") for heading in headings[1:] if heading)
    return grid(_rows(stream, separator, spaced, header_row, len(headings)), header_row)


def _top(stream: io.StringIO, separator: str) -> list[Row]:
    stream.seek(0)
    rows: list[Row] = []
    with suppress(csv.Error):  # the proper reading reports it, with its row
        rows.extend(islice(csv.reader(stream, delimiter=separator), TOP))
    return rows


def _rows(
    stream: io.StringIO, separator: str, spaced: bool, header_row: int, width: int
) -> Iterator[Row]:
    stream.seek(0)
    as_we_write = stream.readline().startswith('"issue","vol","no"')  # so its quoting is sound
    stream.seek(0)
    yield from islice(csv.reader(stream, delimiter=separator), header_row - 1)
    number = header_row
    try:
        for row in csv.reader(stream, delimiter=separator, skipinitialspace=spaced, strict=True):
            if not all(map(is_blank, row[width:])):
                raise CourseError(
                    f"Row {number} has {len(row)} cells, and the header has {width}. "
                    f"Put quotation marks round any cell that holds a {separator!r}."
                )
            later_lines = [
                line
                for cell in row
                if "\n" in cell or "\r" in cell
                for line in cell.splitlines()[1:]
            ]
            if not as_we_write and any(
                looks_like_an_issue(line.split(separator)) for line in later_lines
            ):
                raise csv.Error("a cell runs on into the rows below")
            yield list(map(spreadsheet.unguarded, row[:width]))
            number += 1
    except csv.Error as error:
        raise CourseError(
            f"Row {number} cannot be read ({error}). Look there for a quotation mark that has no "
            "partner; inside a quoted cell, write it twice."
        ) from None


def write(mag: pd.DataFrame) -> bytes:
    return spreadsheet.as_csv(rows_of(mag))
