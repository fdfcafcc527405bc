"""What each cell of a collection may hold, and a table that is checked cell by cell.

A cell's reader says why it refuses one. The functions for a whole table add where that cell is.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, time
from decimal import Decimal
from numbers import Real
from typing import Any

import pandas as pd

from coursekit.errors import CourseError
from coursekit.spreadsheet import MOST_ROWS, Row, is_blank
from coursekit.words import nearest, quote, series

_MONTH_NAMES = (
    "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER"
)
MONTHS = [name[:3] for name in _MONTH_NAMES.split()]
# The month by which each other cover date is sorted.
_SEASONS = {"SPRING": 3, "EASTER": 4, "SUMMER": 6, "AUTUMN": 9, "FALL": 9, "WINTER": 12}
_SEASONS |= {"CHRISTMAS": 12, "XMAS": 12, "HOLIDAY": 12}
_YES_OR_NO = {"YES": 1, "Y": 1, "TRUE": 1, "✓": 1, "✔": 1, "NO": 0, "N": 0, "FALSE": 0}
LARGEST = 999_999_999
LONGEST = 32_767  # characters in a cell: all that a spreadsheet will hold

_CODES = "USD|EUR|GBP|CAD|AUD|NZD|CHF|JPY|INR|SEK|NOK|DKK|PLN|CZK|kr\\.?|zł|Kč"
_SIGNS = "".join(c for c in map(chr, range(0x20C1)) if unicodedata.category(c) == "Sc" and c != "¢")
_CURRENCY = re.compile(f"^(?:{_CODES}|[A-Z]{{0,2}}[{_SIGNS}])|(?:{_CODES}|[{_SIGNS}])$")
_LABEL = re.compile(r"(?i)^ *(#|№|no\.?|nr\.?|vol\.?) *(?=[0-9])")
_PLAIN = re.compile(r"([0-9]*)(?:[.,]([0-9]+))?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+)?[eE][+-]?[0-9]{1,2}")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")


def _number(cell: object, money: bool = False) -> Decimal:
    if is_blank(cell):
        raise CourseError("is empty. Fill it in; 0 will do for none")
    if isinstance(cell, str):
        amount = _typed_number(unicodedata.normalize("NFKC", cell).strip(), money)
    elif isinstance(cell, Real | Decimal) and not isinstance(cell, bool) and abs(cell) < math.inf:  # type: ignore[operator]
        amount = Decimal(cell if isinstance(cell, int | Decimal) else float(cell))
    else:
        raise CourseError("is not a number. Write it in digits")
    if amount < 0:
        raise CourseError("is negative. Give 0 or more")
    if amount > LARGEST:
        raise CourseError(f"is over the limit of {LARGEST:,}")
    return amount


def _typed_number(text: str, money: bool) -> Decimal:
    unsigned = text.lstrip("-−")
    bare = _CURRENCY.sub("", unsigned, count=1).strip() if money else unsigned
    if money and bare == "-":  # a spreadsheet's accounting format for 0, as in "$ -"
        return Decimal(0)
    digits = bare.lstrip("-−")
    sign = "-" if (unsigned, digits) != (text, bare) else ""
    plain, grouped = _PLAIN.fullmatch(digits) if digits else None, _GROUPED.fullmatch(digits)
    if _SCIENTIFIC.fullmatch(digits):
        return Decimal(sign + digits.replace(",", "."))
    if plain and grouped:
        raise CourseError(
            f"is ambiguous, since the {grouped[2]!r} may mark thousands or decimals. Leave it out "
            "for thousands, or give no more than two decimals"
        )
    if plain:
        return Decimal(f"{sign}0{plain[1]}.{plain[2] or 0}")
    if grouped:
        return Decimal(f"{sign}{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    raise CourseError(f"is not a number. Write it in digits, such as {'1.95' if money else 2}")


def whole(cell: object) -> int:
    """
    >>> whole("007"), whole(2.0), whole("12 345")
    (7, 2, 12345)
    """
    if isinstance(cell, str) and cell.isascii() and cell.isdigit() and len(cell) < 9:
        return int(cell)
    amount = _number(cell)
    if amount % 1:
        raise CourseError("is not a whole number")
    return int(amount)


def numbered(cell: object) -> int:
    """
    >>> numbered("#380"), numbered("No. 7"), numbered("Vol 41")
    (380, 7, 41)
    """
    is_labelled = isinstance(cell, str) and not cell.isdigit()
    return whole(_LABEL.sub("", str(cell)) if is_labelled else cell)


def copies(cell: object) -> int:
    """
    >>> copies("2"), copies("yes"), copies("No"), copies("")
    (2, 1, 0, 0)
    """
    if is_blank(cell):
        return 0
    word = str(cell).strip().upper() if isinstance(cell, str | bool) else ""
    return _YES_OR_NO[word] if word in _YES_OR_NO else whole(cell)


def year(cell: object) -> int:
    if not 1000 <= whole(cell) <= 9999:
        raise CourseError("is not a year. Write all four digits")
    return whole(cell)


def cents(cell: object) -> int:
    """
    >>> cents("$1,250.50"), cents("1.250,50 €"), cents(0.1 + 0.2)
    (125050, 125050, 30)
    """
    amount = 100 * _number(cell, money=True)
    if abs(amount - round(amount)) > Decimal("0.0001"):  # less is only a float's own error
        raise CourseError("has a fraction of a cent. Round it to two decimals")
    return round(amount)


def month(cell: object) -> str:
    """One month in three letters, and any other cover date as it is written.

    >>> month("January"), month("sept."), month("05"), month("Jan/Feb"), month("Winter")
    ('JAN', 'SEP', 'MAY', 'Jan/Feb', 'Winter')
    """
    if isinstance(cell, str) and (months := _months_in(cell)):
        is_one_month = len(months) == 1 and cell.strip().upper() not in _SEASONS
        return MONTHS[months[0] - 1] if is_one_month else cell.strip()
    with suppress(CourseError):
        if 1 <= whole(cell) <= 12:
            return MONTHS[whole(cell) - 1]
    raise CourseError("is not a month. Write it as JAN, January, 1, Jan/Feb or Winter")


def calendar_order(cover_date: str) -> tuple[list[int], bool, str]:
    """
    >>> sorted(["Winter", "FEB", "Jan/Feb", "Spring", "JAN"], key=calendar_order)
    ['JAN', 'Jan/Feb', 'FEB', 'Spring', 'Winter']
    """
    return _months_in(cover_date), cover_date not in MONTHS, cover_date


def _months_in(cover_date: str) -> list[int]:
    """The number of each month or season that it names, or none if it names anything else."""
    months = []
    for part in re.split(r"[/&+–-]", cover_date[:60].upper()):
        word = part.strip().rstrip(".")
        named = [n for n, name in enumerate(_MONTH_NAMES.split(), 1) if name.startswith(word)]
        if word not in _SEASONS and (len(word) < 3 or not named):
            return []
        months.append(_SEASONS.get(word) or named[0])
    return months


def text(cell: object) -> str:
    """A cell that holds anything at all."""
    if isinstance(cell, datetime) and cell.time() == time():
        cell = cell.date()
    words = "" if cell is None else str(cell)
    if len(words) > LONGEST:
        raise CourseError(f"is over {LONGEST:,} characters long, which is the limit")
    if re.search("[\ud800-\udfff]", words):
        raise CourseError("holds half a character, which cannot be saved. Type it again")
    return words


def money(cell: object) -> float:
    return cents(cell) / 100


Reader = Callable[[object], object]
READERS: dict[str, Reader] = {
    "issue": numbered,
    "vol": numbered,
    "no": numbered,
    "year": year,
    "mon": month,
    "price": money,
    "value": money,
    "own": copies,
    "comment": text,
}


# A whole table

Fault = tuple[int, str, str]  # a row, a column, and what is wrong with their cell

COLUMNS = list(READERS)
REQUIRED = COLUMNS[:-1]
MOST_COLUMNS = 100
_MOST_FAULTS = 5

_UNIT = r"\((\W{1,3}|[A-Z]{3})\)"
_SIGN_OF_CODE = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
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
    faults: list[Fault] = []
    read = {name: _read(name, raw[name], READERS.get(name, text), faults) for name in raw}
    faults += [*_repeats(read["issue"], place), *_mixed_currencies(raw, unit, place)]
    if faults:
        lines = []
        for row, name, why in sorted(faults)[:_MOST_FAULTS]:
            cell = "the cell" if is_blank(raw[name][row]) else quote(raw[name][row])
            lines.append(f"{place(row).capitalize()}, column {name}: {cell} {why}.")
        if len(faults) > _MOST_FAULTS:
            lines.append("There are more faults after these.")
        raise CourseError("\n".join(lines))
    dates = sorted({*MONTHS, *read["mon"]}, key=calendar_order)
    types = _TYPES | {"mon": pd.CategoricalDtype(dates, ordered=True)}
    standard = {name: pd.Series(read.pop(name), dtype=types[name]) for name in COLUMNS}
    return pd.DataFrame(standard | {name: _own_column(texts) for name, texts in read.items()})


def _unit_of(headings: dict[str, object], header: str) -> str:
    """The currency that the headings of price and value name, if they name one."""
    price, value = (
        "".join(re.findall(_UNIT, str(headings[name]))[:1]).strip() for name in ("price", "value")
    )
    units = {_SIGN_OF_CODE.get(unit, unit) for unit in (price, value)}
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


def _read(name: str, column: Sequence[object], reader: Reader, faults: list[Fault]) -> list[Any]:
    """A column's values. Its first few faults are added to `faults`."""
    values, failed = [], 0
    known: dict[object, object] = {}  # most columns hold the same few cells over and over
    for row, cell in enumerate(column):
        # With its type, as 1 equals 1.0 and True. Other cells, such as a list, may have no hash.
        key = type(cell), cell if type(cell) in (str, int, float) else repr(cell)
        if key not in known:
            try:
                known[key] = reader(cell)
            except CourseError as error:
                faults.append((row, name, str(error)))
                if (failed := failed + 1) > _MOST_FAULTS:
                    break
        values.append(known.get(key))
    return values


def _repeats(issues: list[int | None], place: Callable[[int], str]) -> Iterator[Fault]:
    first: dict[int, int] = {}
    for row, issue in enumerate(issues):
        if issue is not None and first.setdefault(issue, row) != row:
            yield row, "issue", f"is also in {place(first[issue])}. Keep one row for each issue"


def _mixed_currencies(
    raw: dict[str, Sequence[object]], unit: str, place: Callable[[int], str]
) -> list[Fault]:
    first, source = "" if unit.isalpha() else unit, "the header"  # (CAD) may head amounts in $
    for name in ("price", "value"):
        for row, cell in enumerate(raw[name]):
            if isinstance(cell, str) and (found := _CURRENCY.search(cell.strip())):
                sign = _SIGN_OF_CODE.get(found[0], found[0])
                if not first:
                    first, source = sign, place(row)
                elif sign != first:
                    return [(row, name, f"is not in {first}, as {source} is. Use one currency")]
    return []


def _own_column(texts: list[str]) -> "pd.Series[Any]":
    """A column of the collector's own: numbers if it holds only plain ones, or else text."""
    filled = {text for text in texts if text}
    integers = {text for text in filled if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", text)}
    if filled and filled == integers:
        numbers = [int(text) if text else None for text in texts]
        return pd.Series(numbers, dtype="int64" if all(texts) else "Int64")
    if filled and all(
        re.fullmatch(r"-?[0-9]+\.[0-9]+", t) and repr(float(t)) == t for t in filled - integers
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
    close = nearest(str(column).lower(), map(str, mag.columns), cutoff=0.6)
    mend = f"Did you mean {close!r}?" if close else f"It has {series(mag.columns, 12)}."
    raise CourseError(f"The table has no column called {quote(column)}. {mend}")


def read_column(mag: pd.DataFrame, column: str, reader: Reader) -> list[Any]:
    """One column's cells, checked, since the table may have been made or changed by hand."""
    faults: list[Fault] = []
    found = cells_of(mag[name_in(mag, column)])
    values = _read(column, found, reader, faults)
    for row, _, why in faults:
        raise CourseError(f"Row {mag.index[row]}, column {column}: {quote(found[row])} {why}.")
    return values


def read_argument(value: object, role: str) -> int:
    try:
        return numbered(value)
    except CourseError as error:
        raise CourseError(f"The {role}, {quote(value)}, {error}.") from None
