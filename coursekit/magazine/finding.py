"""Find the issues among a file's rows, and refuse a file in which some might be misread."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

import pandas as pd

from coursekit import spreadsheet
from coursekit.errors import CourseError
from coursekit.magazine import cells
from coursekit.magazine.columns import COLUMNS, MOST_COLUMNS, REQUIRED, collection, standard_names
from coursekit.spreadsheet import NO_RESULT, TOP, Row, Table, is_blank
from coursekit.words import quote, series

_TOTALS = re.compile(r"(?i)\W*(grand |sub-?)?(totals?|sum|average)\b")
_SPLIT_AMOUNT = re.compile(
    r"[^\d.]{0,4}([0-9]{1,3},[0-9]{3}(\.[0-9]+)?|[0-9]+,[0-9]{2})[^\d.]{0,4}"
)


def read(data: bytes, suffix: str) -> pd.DataFrame:
    table = spreadsheet.read_table(data, suffix, _likeness)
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
        _refuse_split_amounts(table, names)
    return _collection(replace(table, rows=_without_totals(table.rows, names)))


def _likeness(row: Row) -> int:
    named = len(set(standard_names(row[: MOST_COLUMNS + 1])) & set(REQUIRED))
    return named if named >= 3 else 0


def _looks_like_an_issue(row: Row) -> bool:
    return sum(bool(re.fullmatch(r"\W*[0-9][0-9.,]*\W*", str(cell)[:20])) for cell in row) >= 6


def _fits(name: str, cell: object) -> bool:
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
        return _looks_like_an_issue(row) and all(map(_fits, names, row))

    sheets = [
        title
        for title, top in table.other_sheets.items()
        if any(_likeness(row) >= 5 or is_an_issue(row) for row in top)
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
    """A comma in an amount makes two cells of it, which a missing or empty last cell can hide."""
    lengths = [len(row) for row in table.rows.values()]
    may_omit = len(lengths) == 1 or min(lengths, default=0) < len(names)
    amounts = [n for n, name in enumerate(names) if name in ("price", "value")]
    for number, row in table.rows.items() if table.separator == "," else ():
        for n in (n for n in amounts if n + 1 < len(row)):
            amount = f"{row[n]},{row[n + 1]}"
            if not (found := _SPLIT_AMOUNT.fullmatch(amount)):
                continue
            is_long = len(row) > len(names)
            is_a_hoard = names[n + 1 : n + 2] == ["own"] and len(found[1].partition(",")[2]) > 2
            joined = dict(zip(names, [*row[:n], "0", *row[n + 2 :]]))
            could_be = all(name in joined and _fits(name, joined[name]) for name in REQUIRED)
            if could_be and (is_long or (may_omit or is_a_hoard) and not is_blank(joined["own"])):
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
        if not (is_blank(row[year]) or _TOTALS.match(str(row[year]))) or _fits("mon", row[mon]):
            return False
        # A comment such as "Average" does not make an issue into one.
        labels = [c for name, c in zip(names, row) if name in REQUIRED or is_blank(row[issue])]
        if any(isinstance(cell, str) and _TOTALS.match(cell) for cell in labels):
            return True
        return is_blank(row[issue]) and number == last and _adds_up(rows, names)

    last = max(rows, default=0)
    return {number: row for number, row in rows.items() if not is_totals(number, row)}


def _adds_up(rows: Mapping[int, Row], names: list[str]) -> bool:
    *issues, totals = (dict(zip(names, row)) for row in rows.values())
    try:
        for name in ("price", "value"):
            if totals.get(name) is NO_RESULT:
                return True
            if not is_blank(totals.get(name)):
                each = [
                    (cells.cents(row.get(name)), cells.copies(row.get("own"))) for row in issues
                ]
                sums = sum(cents for cents, _ in each), sum(cents * own for cents, own in each)
                return cells.cents(totals[name]) in sums
    except CourseError:
        pass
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
    return collection(
        headings,
        [column[1:] for _, column in used],
        lambda row: f"row {numbers[row]}",
        f"The header, in row {table.header_row},",
    )
