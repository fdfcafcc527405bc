"""Turn a grid of cells into a collection, or say which cells are at fault."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any

import pandas as pd

from coursekit.errors import CourseError
from coursekit.magazine import cells
from coursekit.magazine.cells import MONTHS, READERS
from coursekit.spreadsheet import Row, is_blank
from coursekit.words import quote, series

COLUMNS = list(READERS)
REQUIRED = COLUMNS[:-1]
MOST_ROWS = 250_000
MOST_COLUMNS = 100
_MOST_FAULTS = 5

_UNIT = r"\((\W{1,3}|[A-Z]{3})\)"
_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
_ALIASES = {"volume": "vol", "number": "no", "month": "mon", "owned": "own", "comments": "comment"}
_TYPES: dict[str, Any] = {
    **dict.fromkeys(REQUIRED, "int64"),
    "price": "float64",
    "value": "float64",
    "comment": "str",
}


def standard_names(headings: Sequence[object]) -> list[str]:
    """Our name for each heading that we know, such as "Price ($)", and the others as they are."""
    texts = ["" if heading is None else str(heading) for heading in headings]
    keys = [re.sub(f"{_UNIT}|[.:#]", "", text[:40]).strip().lower() for text in texts]
    for alias, name in _ALIASES.items():
        if name not in keys:
            keys = [name if key == alias else key for key in keys]
    return [key if key in COLUMNS else text for key, text in zip(keys, texts)]


def collection(
    headings: Sequence[object],
    columns: Sequence[Sequence[object]],
    place: Callable[[int], str],
    header: str = "The table",
) -> pd.DataFrame:
    """The standard columns, checked and in order, and then any others. `place` names a row."""
    names = [
        name if name.strip() else f"column {n}"
        for n, name in enumerate(standard_names(headings), 1)
    ]
    _check_headings(names, header)
    unit = _unit_of(dict(zip(names, headings)), header)
    raw = dict(zip(names, columns))
    size = len(raw["issue"])
    if size > MOST_ROWS:
        raise CourseError(
            f"There are over {MOST_ROWS:,} issues, which is the limit. Split them up."
        )
    raw = {name: raw.get(name, [""] * size) for name in COLUMNS} | raw
    faults: list[tuple[int, str, str]] = []
    read = {name: _read(name, column, faults) for name, column in raw.items()}
    faults += _repeats(read["issue"], place) + _mixed_currencies(raw, unit, place)
    if faults:
        lines = []
        for row, name, why in sorted(faults)[:_MOST_FAULTS]:
            cell = "the cell" if is_blank(raw[name][row]) else quote(raw[name][row])
            lines.append(f"{place(row).capitalize()}, column {name}: {cell} {why}.")
        more = ["There are more faults after these."] * (len(faults) > _MOST_FAULTS)
        raise CourseError("\n".join(lines + more))
    dates = sorted({*MONTHS, *read["mon"]}, key=cells.calendar_order)
    types = _TYPES | {"mon": pd.CategoricalDtype(dates, ordered=True)}
    return pd.DataFrame(
        {n: pd.Series(read[n], dtype=types[n]) if n in types else _extra(read[n]) for n in read}
    )


def _unit_of(headings: dict[str, object], header: str) -> str:
    """The currency that the headings of price and value name, if they name one."""
    price, value = (
        "".join(re.findall(_UNIT, str(headings[name]))[:1]).strip() for name in ("price", "value")
    )
    units = {_SIGNS.get(unit, unit) for unit in (price, value)}
    if len(units) > 1 and ("" not in units or not units.isdisjoint("¢%")):
        raise CourseError(
            f"{header} has {quote(headings['price'])} beside {quote(headings['value'])}. Give both "
            "in one unit, so that they can be compared."
        )
    return max(units)


def _check_headings(names: list[str], header: str) -> None:
    if len(names) > MOST_COLUMNS:
        raise CourseError(f"{header} has over {MOST_COLUMNS} columns, which is the limit.")
    if missing := [name for name in REQUIRED if name not in names]:
        raise CourseError(
            f"{header} has no column called {' or '.join(missing)}. It has {series(names, 12)}. "
            "Add what is missing, or rename a heading."
        )
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise CourseError(f"{header} has two columns called {quote(twice)}. Rename one of them.")


def _read(name: str, column: Sequence[object], faults: list[tuple[int, str, str]]) -> list[Any]:
    reader, values, failed = READERS.get(name, cells.text), [], 0
    known: dict[str, object] = {}  # most columns hold the same few cells over and over
    for row, cell in enumerate(column):
        key = repr(cell) if type(cell) is not int or cell < cells.LARGEST else "large"
        if key not in known:
            try:
                known[key] = reader(cell)
            except CourseError as error:
                faults.append((row, name, str(error)))
                if (failed := failed + 1) > _MOST_FAULTS:
                    break
        values.append(known.get(key))
    return values


def _repeats(issues: list[int | None], place: Callable[[int], str]) -> list[tuple[int, str, str]]:
    first: dict[int, int] = {}
    again = [
        r for r, issue in enumerate(issues) if issue is not None and first.setdefault(issue, r) != r
    ]
    return [
        (
            row,
            "issue",
            f"is also in {place(issues.index(issues[row]))}. Keep one row for each issue",
        )
        for row in again[: _MOST_FAULTS + 1]
    ]


def _mixed_currencies(
    raw: dict[str, Sequence[object]], unit: str, place: Callable[[int], str]
) -> list[tuple[int, str, str]]:
    first, source = "" if unit.isalpha() else unit, "the header"  # (CAD) may head amounts in $
    for name in ("price", "value"):
        for row, sign in enumerate(map(cells.currency, raw[name])):
            if sign and not first:
                first, source = _SIGNS.get(sign, sign), place(row)
            if sign and _SIGNS.get(sign, sign) != first:
                return [(row, name, f"is not in {first}, as {source} is. Use one currency")]
    return []


def _extra(texts: list[str]) -> "pd.Series[Any]":
    """A column of the collector's own: numbers if it holds only plain ones, or else text."""
    filled = {text for text in texts if text}
    whole = {text for text in filled if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", text)}
    if filled and filled == whole:
        numbers = [int(text) if text else None for text in texts]
        return pd.Series(numbers, dtype="int64" if all(texts) else "Int64")
    if filled and all(
        re.fullmatch(r"-?[0-9]+\.[0-9]+", t) and repr(float(t)) == t for t in filled - whole
    ):
        return pd.Series([float(text) if text else None for text in texts], dtype="float64")
    return pd.Series(texts, dtype="str")


def tidy(mag: pd.DataFrame, place: Callable[[int], str] = lambda row: f"row {row}") -> pd.DataFrame:
    """A DataFrame from anywhere, held to the same rules as a file."""
    require_table(mag)
    columns = [cells_of(mag.iloc[:, n]) for n in range(mag.shape[1])]
    return collection(list(mag.columns), columns, place)


def rows_of(mag: pd.DataFrame) -> Iterator[Row]:
    """A table as a file holds it: the header, and then each row."""
    yield list(mag.columns)
    yield from zip(*(cells_of(mag[name]) for name in mag.columns))


def cells_of(column: "pd.Series[Any]") -> list[object]:
    return [None if gone else cell for cell, gone in zip(column.tolist(), column.isna().tolist())]


def require_table(mag: object) -> None:
    if not isinstance(mag, pd.DataFrame):
        raise CourseError(
            f"The first argument should be a collection, such as sample(), but it is {quote(mag)}."
        )


def name_in(mag: pd.DataFrame, column: object) -> str:
    """The table's own name for a column, which may be asked for in any letter case."""
    require_table(mag)
    for name in (column, standard_names([column])[0]):
        if isinstance(name, str) and name in mag.columns:
            return name
    nearest = get_close_matches(str(column).lower(), map(str, mag.columns), n=1)
    mend = f"Did you mean {nearest[0]!r}?" if nearest else f"It has {series(mag.columns, 12)}."
    raise CourseError(f"The table has no column called {quote(column)}. {mend}")


def read_column(mag: pd.DataFrame, column: str, reader: Callable[[object], Any]) -> list[Any]:
    """One column's cells, checked, since the table may have been made or changed by hand."""
    found = cells_of(mag[name_in(mag, column)])
    known = {}
    for cell in dict.fromkeys(found):
        try:
            known[cell] = reader(cell)
        except CourseError as error:
            row = mag.index[found.index(cell)]
            raise CourseError(f"Row {row}, column {column}: {quote(cell)} {error}.") from None
    return [known[cell] for cell in found]


def read_argument(value: object, role: str) -> int:
    try:
        return cells.numbered(value)
    except CourseError as error:
        raise CourseError(f"The {role}, {quote(value)}, {error}.") from None
