"""Tables in CSV and xlsx files, as people and spreadsheets save them."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from coursekit import storage
from coursekit.errors import CourseError

TOP = 50  # the header must be within this many rows
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 250_000, 1_000, 5_000_000
_SPREADSHEET_ROWS = 1_048_576
_MOST_UNPACKED = 300_000_000
_SEPARATORS = ",;\t|"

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


def read_table(data: bytes, suffix: str, likeness: Likeness) -> Table:
    """Read a table, with whichever separator or sheet gives the likeliest header."""
    read = _read_workbook if suffix.lower() == ".xlsx" else _read_csv
    return read(data, likeness)


def _likeliest_header(top: Sequence[Row], likeness: Likeness) -> tuple[int, int]:
    """Find the row that is most like a header. Returns its likeness and its number, or zeros."""
    scores = [likeness(row[:MOST_COLUMNS]) for row in top]
    best = max(scores, default=0)
    return best, scores.index(best) + 1 if best else 0


def _table_of(rows: Iterable[Row], header_row: int) -> Table:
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


# Reading CSV


def _read_csv(data: bytes, likeness: Likeness) -> Table:
    text = storage.decoded(data)
    tops = {separator: _top(text, separator) for separator in _SEPARATORS}
    headers = {separator: _likeliest_header(top, likeness) for separator, top in tops.items()}
    separator = max(tops, key=lambda one: (headers[one][0], max(map(len, tops[one]), default=0)))
    header_row = headers[separator][1]
    if "\0" in text and not header_row:
        raise CourseError("It is not text. Save it as CSV, or as xlsx with that ending.")
    headings = tops[separator][header_row - 1] if header_row else []
    table = _table_of(_rows(text, separator, header_row, headings), header_row)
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


# Reading an Excel workbook

# XML cannot hold control characters, so the format spells them _x000D_. openpyxl leaves that to us.
_SPELLED = re.compile("_x([0-9A-Fa-f]{4})_")


def _read_workbook(data: bytes, likeness: Likeness) -> Table:
    with _opened(data) as book:
        tops: dict[str, list[Row]] = {
            sheet.title: [[cell.value for cell in row] for row in islice(_cells(sheet), TOP)]
            for sheet in book.worksheets
        }
        headers = {title: _likeliest_header(top, likeness) for title, top in tops.items()}
        title = max(tops, key=lambda one: (headers[one][0], bool(tops[one])))
        formulas: set[tuple[int, int]] = set()
        table = _table_of(_values(book[title], formulas, True), headers[title][1])
    if formulas:
        with _opened(data, results=True) as book:
            rows = _values(book[title], formulas, _was_calculated(data))
            table = _table_of(rows, headers[title][1])
    del tops[title]
    return replace(table, sheet=title, other_sheets=tops)


@contextmanager
def _opened(data: bytes, results: bool = False) -> Iterator[Any]:
    """The workbook, with its formulas or else with their saved results."""
    import openpyxl  # here, as it is slow to load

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


# Writing CSV in which no text can become a formula

# Where a spreadsheet might see a formula begin. One that expects semicolons ignores our quotation
# marks, so a cell can also begin after a separator or a line break inside a text. Apostrophes
# already there count as part of the risk, so that adding one can always be undone.
_FORMULA = r"""(?=["' ]*[=+\-@])"""
_RISK = rf"(?:^|(?<=[;\t\r\n])){{0}}{_FORMULA}|^{{0}}(?='*[\t\r])"
_UNGUARDED, _GUARDED = re.compile(_RISK.format("")), re.compile(_RISK.format("'"))


def as_csv(rows: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    safe = ([_UNGUARDED.sub("'", c) if isinstance(c, str) else c for c in row] for row in rows)
    return _written(safe, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)


def as_exported(rows: Iterable[Iterable[object]], separator: str) -> bytes:
    """Write CSV as a school's system does: with few quotes, and no apostrophe before -1 or -."""

    def safe(cell: object) -> str:
        text = "" if cell is None else str(cell)
        return text if re.fullmatch(r"-[0-9.,]*", text) else _UNGUARDED.sub("'", text)

    return _written((map(safe, row) for row in rows), delimiter=separator)


def _written(rows: Iterable[Iterable[object]], **dialect: Any) -> bytes:
    page = io.StringIO(newline="")
    csv.writer(page, **dialect).writerows(rows)
    return page.getvalue().encode("utf-8-sig", "replace")  # the BOM tells Excel that it is UTF-8


def unguarded(cell: str) -> str:
    return _GUARDED.sub("", cell) if "'" in cell else cell
