"""Read one cell, as a person or a spreadsheet wrote it. A refusal says why, but not where."""

import math
import re
import unicodedata
from collections.abc import Callable
from datetime import datetime, time
from decimal import Decimal
from numbers import Real

from coursekit.errors import CourseError
from coursekit.spreadsheet import is_blank

_MONTH_NAMES = (
    "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER"
)
MONTHS = [name[:3] for name in _MONTH_NAMES.split()]
# The month by which each other cover date is sorted.
_SEASONS = {"SPRING": 3, "EASTER": 4, "SUMMER": 6, "AUTUMN": 9, "FALL": 9, "WINTER": 12}
_SEASONS |= {"CHRISTMAS": 12, "XMAS": 12, "HOLIDAY": 12}
_YES_OR_NO = dict.fromkeys(["YES", "Y", "TRUE", "✓", "✔"], 1) | dict.fromkeys(
    ["NO", "N", "FALSE"], 0
)
LARGEST = 999_999_999
LONGEST = 32_767  # characters in a cell: all that a spreadsheet will hold

_CODES = "USD|EUR|GBP|CAD|AUD|NZD|CHF|JPY|INR|SEK|NOK|DKK|PLN|CZK|kr\\.?|zł|Kč"
_SIGNS = "".join(c for c in map(chr, range(0x20C1)) if unicodedata.category(c) == "Sc" and c != "¢")
_CURRENCY = re.compile(f"^(?:{_CODES}|[A-Z]{{0,2}}[{_SIGNS}])|(?:{_CODES}|[{_SIGNS}])$")
_LABEL = re.compile(r"(?i)^ *(#|№|no\.?|nr\.?|vol\.?) *(?=[0-9])")
_PLAIN = re.compile(r"([0-9]*)(?:[.,]([0-9]+))?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+)?[eE][+-]?[0-9]{1,2}")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")


def currency(cell: object) -> str:
    """The sign or code beside an amount, if it has one."""
    found = _CURRENCY.search(cell.strip()) if isinstance(cell, str) else None
    return found[0] if found else ""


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
    try:
        if 1 <= whole(cell) <= 12:
            return MONTHS[whole(cell) - 1]
    except CourseError:
        pass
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


def _money(cell: object) -> float:
    return cents(cell) / 100


READERS: dict[str, Callable[[object], object]] = {
    "issue": numbered,
    "vol": numbered,
    "no": numbered,
    "year": year,
    "mon": month,
    "price": _money,
    "value": _money,
    "own": copies,
    "comment": text,
}
