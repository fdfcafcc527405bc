"""Read one cell, as a person or a spreadsheet wrote it. A refusal says why, but not where."""

import math
import re
import unicodedata
from collections.abc import Callable
from datetime import datetime, time
from decimal import Decimal
from numbers import Real

from coursekit.errors import CourseError

_MONTH_NAMES = (
    "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER"
)
MONTHS = [name[:3] for name in _MONTH_NAMES.split()]
LARGEST = 999_999_999
LONGEST = 32_767  # characters in a cell: all that a spreadsheet will hold

_CODES = "USD|EUR|GBP|CAD|AUD|NZD|CHF|JPY|INR|SEK|NOK|DKK|PLN|CZK|kr\\.?|zł|Kč"
_SIGNS = "".join(c for c in map(chr, range(0x20C1)) if unicodedata.category(c) == "Sc" and c != "¢")
_CURRENCY = re.compile(f"^(?:{_CODES}|[A-Z]{{0,2}}[{_SIGNS}])|(?:{_CODES}|[{_SIGNS}])$")
_PLAIN = re.compile(r"([0-9]*)(?:[.,]([0-9]+))?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+)?[eE][+-]?[0-9]{1,2}")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")


def is_blank(cell: object) -> bool:
    return cell is None or isinstance(cell, str) and not cell.strip()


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
    """
    >>> month("January"), month("sept."), month("05")
    ('JAN', 'SEP', 'MAY')
    """
    word = cell.strip().rstrip(".").upper() if isinstance(cell, str) else ""
    if len(word) >= 3 and any(name.startswith(word) for name in _MONTH_NAMES.split()):
        return word[:3]
    try:
        if 1 <= whole(cell) <= 12:
            return MONTHS[whole(cell) - 1]
    except CourseError:
        pass
    raise CourseError("is not a month. Write it as JAN, January or 1")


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
    "issue": whole,
    "vol": whole,
    "no": whole,
    "year": year,
    "mon": month,
    "price": _money,
    "value": _money,
    "own": whole,
    "comment": text,
}
