"""Find a table in an Excel workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import Any

import openpyxl

from coursekit.errors import CourseError
from coursekit.spreadsheet.table import (
    NO_RESULT,
    TOP,
    Likeness,
    Row,
    Table,
    likeliest_header,
    table_of,
)

_MOST_UNPACKED = 300_000_000

# XML cannot hold control characters, so the format spells them _x000D_. openpyxl leaves that to us.
_SPELLED = re.compile("_x([0-9A-Fa-f]{4})_")


def read_workbook(data: bytes, likeness: Likeness) -> Table:
    with _opened(data) as book:
        tops: dict[str, list[Row]] = {
            sheet.title: [[cell.value for cell in row] for row in islice(_cells(sheet), TOP)]
            for sheet in book.worksheets
        }
        headers = {title: likeliest_header(top, likeness) for title, top in tops.items()}
        title = max(tops, key=lambda one: (headers[one][0], bool(tops[one])))
        formulas: set[tuple[int, int]] = set()
        table = table_of(_values(book[title], formulas, True), headers[title][1])
    if formulas:
        with _opened(data, results=True) as book:
            rows = _values(book[title], formulas, _was_calculated(data))
            table = table_of(rows, headers[title][1])
    del tops[title]
    return replace(table, sheet=title, other_sheets=tops)


@contextmanager
def _opened(data: bytes, results: bool = False) -> Iterator[Any]:
    """The workbook, with its formulas or else with their saved results."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
                raise CourseError(
                    f"It unpacks to over {_MOST_UNPACKED // 10**6} MB, which is the limit."
                )
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles that we do not read
            yield openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results)
    except CourseError:
        raise
    except Exception as error:  # a damaged workbook can raise almost anything
        raise CourseError(
            f"It is not a readable xlsx workbook ({type(error).__name__}). If a spreadsheet can "
            "open it, save it from there as xlsx, with no password."
        ) from None


def _cells(sheet: Any) -> Any:
    sheet.reset_dimensions()  # some programs record a size that leaves rows out
    return sheet.iter_rows()


def _was_calculated(data: bytes) -> bool:
    """A program that writes formulas and cannot work them out saves each result as 0."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        settings = re.search(rb"<(?:\w+:)?calcPr[^>]*>", archive.read("xl/workbook.xml"))
    return settings is not None and not re.search(rb"fullCalcOnLoad=.(1|true)", settings[0])


def _values(sheet: Any, formulas: set[tuple[int, int]], trusts_zero: bool) -> Iterator[Row]:
    """A first reading notes where the formulas are, and a second makes sure of their results."""
    for number, row in enumerate(_cells(sheet), 1):
        values = []
        for column, cell in enumerate(row, 1):
            value = cell.value
            if cell.data_type == "f":
                formulas.add((number, column))
            elif isinstance(value, str) and "_x" in value:
                value = _SPELLED.sub(lambda code: chr(int(code[1], 16)), value)
            elif (number, column) in formulas and cell.data_type != "str":
                value = NO_RESULT if value is None or (value == 0 and not trusts_zero) else value
            values.append(value)
        yield values
