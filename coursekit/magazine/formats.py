"""Load and save a collection, as CSV or xlsx. docs/formats.md describes the formats."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from operator import mul
from pathlib import Path
from typing import Any

import openpyxl
import pandas as pd
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter

from coursekit import spreadsheet, storage
from coursekit.display.files import FilePath
from coursekit.errors import CourseError
from coursekit.magazine import cells
from coursekit.magazine.cells import COLUMNS, REQUIRED, rows_of, standard_names
from coursekit.spreadsheet import MOST_CELLS, NO_RESULT, TOP, TOTALS, Row, Table, is_blank
from coursekit.words import quote, series

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
_last_seen: dict[Path, int] = {}  # a hash of each file, as this program last loaded or saved it


def load(path: FilePath) -> pd.DataFrame:
    """Read a collection from a CSV or xlsx file."""
    file = _file(path)
    _last_seen[file.resolve()] = hash(storage.read(file))
    return read(file)


def read(file: Path) -> pd.DataFrame:
    """The collection in a file. Unlike `load`, this does not let `save` replace it unasked."""
    data = storage.read(_file(file))
    try:
        return from_bytes(data, file.suffix)
    except CourseError as error:
        raise CourseError(f"{file.name} cannot be loaded. {error}") from None


def save(mag: pd.DataFrame, path: FilePath) -> None:
    """Write a CSV or xlsx file. An old one is kept if it holds more, or has changed unseen."""
    file = _file(path)
    if note := write(mag, file, lambda old: _last_seen.get(file.resolve()) == hash(old)):
        print(note)
    _last_seen[file.resolve()] = hash(storage.read(file))


def write(mag: pd.DataFrame, path: FilePath, is_seen: Callable[[bytes], bool]) -> str:
    """Save. Unless the old file `is_seen` and is an earlier save, keep it and return a note."""
    mag, file = cells.tidy(mag), _file(path)
    suffix = file.suffix.lower()
    try:
        if mag.size > MOST_CELLS or len(data := as_bytes(mag, suffix)) > storage.MOST_BYTES:
            raise CourseError("It would be too large to load again. Split the collection up.")
    except CourseError as error:
        raise CourseError(f"{file.name} has not been saved. {error}") from None
    return storage.write_and_keep(
        file, data, lambda old: is_seen(old) and _is_an_earlier_save(old, suffix, mag)
    )


def as_bytes(mag: pd.DataFrame, suffix: str) -> bytes:
    if suffix == ".xlsx":
        return _as_workbook(mag)
    return spreadsheet.as_csv(rows_of(mag), _SEPARATORS[suffix])


def _is_an_earlier_save(data: bytes, suffix: str, mag: pd.DataFrame) -> bool:
    """Whether a file is just what `save` wrote for these issues and columns, or fewer."""
    try:
        old = from_bytes(data, suffix)
        again = as_bytes(old, suffix)
    except CourseError:
        return False
    if suffix == ".xlsx":
        is_ours = _workbook_contents(again) == _workbook_contents(data)
    else:
        is_ours = again == data
    loses_no_issue = bool(old["issue"].isin(mag["issue"]).all())
    return is_ours and loses_no_issue and set(old.columns) <= set(mag.columns)


def _file(path: object) -> Path:
    suffixes = (*_SEPARATORS, ".xlsx")
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() not in suffixes:
        raise CourseError(
            f"{quote(str(path))} is not the name of a CSV or xlsx file. End the name with .csv or "
            ".xlsx; a spreadsheet can convert other kinds with Save As."
        )
    return Path(path).expanduser()


# Finding the issues in a file

_SPLIT_AMOUNT = re.compile(
    r"[^\d.]{0,4}([0-9]{1,3},[0-9]{3}(\.[0-9]+)?|[0-9]+,[0-9]{2})[^\d.]{0,4}"
)


def from_bytes(data: bytes, suffix: str) -> pd.DataFrame:
    """Find the issues among a file's rows, and refuse a file in which some might be misread."""
    table = spreadsheet.read_table(data, suffix, _columns_named)
    if not table.header_row:
        raise CourseError(
            f"None of its first {TOP} rows is a header. One row must name the columns: "
            f"{', '.join(REQUIRED)}."
        )
    _refuse_issues_elsewhere(table)
    names = standard_names(table.headings)
    if table.separator and data.startswith(spreadsheet.as_csv([COLUMNS], table.separator)[:-2]):
        rows = {n: [spreadsheet.unguarded(str(c)) for c in row] for n, row in table.rows.items()}
        headings = [spreadsheet.unguarded(str(heading)) for heading in table.headings]
        table = replace(table, headings=headings, rows=rows)
    elif table.separator:
        _refuse_loose_quotes(table)
        if table.separator == ",":
            _refuse_split_amounts(table, names)
    return _collection(replace(table, rows=_without_totals(table.rows, names)))


def _columns_named(row: Row) -> int:
    """How many of the required columns a row names, or 0 if too few for it to be a header."""
    named = len(set(standard_names(row[: cells.MOST_COLUMNS + 1])) & set(REQUIRED))
    return named if named >= 3 else 0


def _looks_like_an_issue(row: Row) -> bool:
    return sum(bool(re.fullmatch(r"\W*[0-9][0-9.,]*\W*", str(cell)[:20])) for cell in row) >= 6


def _is_readable(name: str, cell: object) -> bool:
    try:
        cells.READERS.get(name, cells.text)(cell)
    except CourseError:
        return False
    return True


def _refuse_issues_elsewhere(table: Table) -> None:
    for number, row in table.above.items():
        if _looks_like_an_issue(row):
            raise CourseError(
                f"Row {number} looks like an issue, but is above the header. Move it down."
            )
    names = standard_names(table.headings)

    def is_an_issue(row: Row) -> bool:
        return _looks_like_an_issue(row) and all(map(_is_readable, names, row))

    sheets = [
        title
        for title, top in table.other_sheets.items()
        if any(_columns_named(row) >= 5 or is_an_issue(row) for row in top)
    ]
    if sheets:
        raise CourseError(
            f"The sheets {series([table.sheet, *sheets])} each hold a collection. Keep one to a "
            "file, or put all the issues on one sheet."
        )


def _refuse_loose_quotes(table: Table) -> None:
    for number, row in table.rows.items():
        broken = (cell for cell in map(str, row) if "\n" in cell or "\r" in cell)
        for line in (line for cell in broken for line in cell.splitlines()[1:]):
            if _looks_like_an_issue(line.split(table.separator)):
                raise CourseError(
                    f"Row {number} cannot be read (a cell runs on into the rows below). Look there "
                    "for a quotation mark that has no partner."
                )


def _refuse_split_amounts(table: Table, names: list[str]) -> None:
    """Refuse a row in which an amount's comma, with no quotation marks, may have split it."""
    # That would make the row too long, unless rows may leave out their last cell.
    lengths = [len(row) for row in table.rows.values()]
    may_omit = len(lengths) == 1 or min(lengths, default=0) < len(names)
    amounts = [n for n, name in enumerate(names) if name in ("price", "value")]
    for number, row in table.rows.items():
        for n in (n for n in amounts if n + 1 < len(row)):
            amount = f"{row[n]},{row[n + 1]}"
            if not (found := _SPLIT_AMOUNT.fullmatch(amount)):
                continue
            is_long = len(row) > len(names)
            owns_hundreds = names[n + 1 : n + 2] == ["own"] and len(found[1].partition(",")[2]) > 2
            joined = dict(zip(names, [*row[:n], "0", *row[n + 2 :]]))
            could_be = all(name in joined and _is_readable(name, joined[name]) for name in REQUIRED)
            if could_be and (
                is_long or (may_omit or owns_hundreds) and not is_blank(joined["own"])
            ):
                raise CourseError(
                    f"Row {number}: {quote(amount)} could be one amount or two cells. If it is "
                    "one, leave out its comma or put quotation marks round it. If not, give "
                    f"{row[n]} two decimals."
                )


def _without_totals(rows: Mapping[int, Row], names: list[str]) -> Mapping[int, Row]:
    """A row of totals has no date. It says that it is one, or else is last and adds up."""
    if not set(REQUIRED) <= set(names):
        return rows
    issue, year, mon = map(names.index, ("issue", "year", "mon"))

    def is_totals(number: int, row: Row) -> bool:
        row = [*row, *[None] * len(names)]
        if not (is_blank(row[year]) or TOTALS.match(str(row[year]))) or _is_readable(
            "mon", row[mon]
        ):
            return False
        # A comment such as "Average" does not make an issue into one.
        labels = [c for name, c in zip(names, row) if name in REQUIRED or is_blank(row[issue])]
        if any(isinstance(cell, str) and TOTALS.match(cell) for cell in labels):
            return True
        return is_blank(row[issue]) and number == last and _adds_up(rows, names)

    last = max(rows, default=0)
    return {number: row for number, row in rows.items() if not is_totals(number, row)}


def _adds_up(rows: Mapping[int, Row], names: list[str]) -> bool:
    *issues, totals = (dict(zip(names, row)) for row in rows.values())
    with suppress(CourseError):
        for name in ("price", "value"):
            if totals.get(name) is NO_RESULT:
                return True
            if not is_blank(totals.get(name)):
                amounts = [cells.cents(row.get(name)) for row in issues]
                owned = [cells.copies(row.get("own")) for row in issues]
                return cells.cents(totals[name]) in (sum(amounts), sum(map(mul, amounts, owned)))
    return False


def _collection(table: Table) -> pd.DataFrame:
    numbers = list(table.rows)
    columns: Iterable[Sequence[object]] = zip_longest(table.headings, *table.rows.values())
    used = [(n, column) for n, column in enumerate(columns, 1) if not all(map(is_blank, column))]
    headings = [f"column {n}" if is_blank(column[0]) else column[0] for n, column in used]
    for heading, (_, column) in zip(headings, used):
        if NO_RESULT in column:
            number = [table.header_row, *numbers][column.index(NO_RESULT)]
            raise CourseError(f"Row {number}, column {heading} {NO_RESULT.why}.")
    return cells.collection(
        headings,
        [column[1:] for _, column in used],
        lambda row: f"row {numbers[row]}",
        f"The header, in row {table.header_row},",
    )


# Writing an Excel workbook

# XML cannot hold control characters, so the format spells them _x000D_. openpyxl leaves that to us.
_TO_SPELL = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def _workbook_contents(data: bytes) -> dict[str, bytes]:
    """All that a workbook holds, but for the time at which it was written."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = set(archive.namelist()) - {"docProps/core.xml"}
        return {name: archive.read(name) for name in names}


def _as_workbook(mag: pd.DataFrame) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("collection")
    sheet.freeze_panes = "A2"
    # Without its size on record, a sheet is read through once more each time that it is opened.
    sheet.calculate_dimension = lambda: f"A1:{get_column_letter(mag.shape[1])}{len(mag) + 1}"

    def written(value: Any, name: str) -> object:
        if isinstance(value, str) and value:
            spelled = _TO_SPELL.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
            if len(spelled) > cells.LONGEST:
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
