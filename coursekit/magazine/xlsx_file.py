"""A collection as an Excel workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import openpyxl
import pandas as pd
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter

from coursekit.errors import CourseError
from coursekit.magazine.cells import LONGEST
from coursekit.magazine.grid import NO_HEADER, TOP, Grid, Row, grid, likeness, rows_of
from coursekit.words import quote, series

_MOST_UNPACKED = 300_000_000

# XML cannot hold control characters, so the format spells them _x000D_. openpyxl leaves that to us.
_SPELLED = re.compile("_x([0-9A-Fa-f]{4})_")
_TO_SPELL = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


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


def read(data: bytes) -> Grid:
    with _opened(data) as book:
        scores = {
            sheet.title: likeness(
                [[cell.value for cell in row] for row in islice(_cells(sheet), TOP)]
            )
            for sheet in book.worksheets
        }
        best = max((score for score, _ in scores.values()), default=0)
        titles = [title for title in scores if scores[title][0] == best]
        if not best:
            raise CourseError(NO_HEADER)
        if len(titles) > 1:
            raise CourseError(
                f"The sheets {series(titles)} each hold a collection. Keep one to a file."
            )
        header_row = scores[titles[0]][1]
        formulas: set[tuple[int, int]] = set()
        found = grid(_values(book[titles[0]], header_row, formulas), header_row)
    if formulas:
        with _opened(data, results=True) as book:
            return grid(_values(book[titles[0]], header_row, formulas), header_row)
    return found


def _values(sheet: Any, header_row: int, formulas: set[tuple[int, int]]) -> Iterator[Row]:
    """A first reading notes where the formulas are, and a second makes sure of their results."""
    for number, row in enumerate(_cells(sheet), 1):
        values = []
        for column, cell in enumerate(row, 1):
            value = cell.value
            if cell.data_type == "f" and number >= header_row:
                formulas.add((number, column))
            elif value is None and cell.data_type != "str" and (number, column) in formulas:
                raise CourseError(
                    f"Row {number}, column {get_column_letter(column)} holds a formula with no "
                    "saved result. Open the file in a spreadsheet, and save it again."
                )
            elif isinstance(value, str) and "_x" in value:
                value = _SPELLED.sub(lambda code: chr(int(code[1], 16)), value)
            values.append(value)
        yield values


def require_one_sheet(data: bytes) -> None:
    """Saving replaces the whole workbook, so it must hold nothing but the collection."""
    with _opened(data) as book:
        filled = [sheet for sheet in book.worksheets if any(_cells(sheet))]
        if len(filled) + len(book.chartsheets) > 1:
            raise CourseError(
                f"It has the sheets {series(book.sheetnames)}, and saving would keep only one. "
                "Save under another name."
            )


def write(mag: pd.DataFrame) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("collection")
    sheet.freeze_panes = "A2"
    # Without its size on record, a sheet is read through once more each time that it is opened.
    sheet.calculate_dimension = lambda: f"A1:{get_column_letter(mag.shape[1])}{len(mag) + 1}"

    def written(value: Any, name: str) -> object:
        if isinstance(value, str) and value:
            spelled = _TO_SPELL.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
            if len(spelled) > LONGEST:
                raise CourseError(f"{quote(value)} is too long for an xlsx cell. Save as CSV.")
            cell = WriteOnlyCell(sheet, spelled)
            cell.data_type, cell.number_format = "s", "@"  # text, even after it has been edited
            return cell
        if name in ("price", "value"):
            cell = WriteOnlyCell(sheet, value)
            cell.number_format = "0.00"
            return cell
        return None if value == "" else value

    names = list(mag.columns)
    try:
        for row in rows_of(mag):
            sheet.append([written(value, name) for value, name in zip(row, names)])
    finally:
        book.save(stream := io.BytesIO())  # which also removes openpyxl's temporary file
    return stream.getvalue()
