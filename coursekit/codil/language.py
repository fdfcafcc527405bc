"""CODIL as people write and read it: its words, its errors, and each value as text."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from coursekit.core.codil import (
    Bound,
    Fact,
    Fault,
    Formula,
    Item,
    Number,
    Operation,
    Subject,
    Value,
)
from coursekit.errors import CourseError
from coursekit.words import did_you_mean, series

MOST_DIGITS = 500
LONGEST = 5_000  # characters in a statement, or in what JOIN makes

_AS_TYPED = str.maketrans(
    dict(zip("‘’−–×÷", "''--*/")) | {"≤": "<=", "≥": ">=", "≠": "<>", "\ufeff": ""}
)


def in_capitals(text: str) -> str:
    """In capitals, with single spaces, and with a word processor's marks undone."""
    return re.sub(r"\s+", " ", unicodedata.normalize("NFC", text.translate(_AS_TYPED).upper()))


class Quoted(str):
    """Text that is compared in capitals, like any other, but is shown as it was typed.

    >>> Quoted("Big cat") == "BIG CAT", shown(Quoted("Big cat"))
    (True, 'Big cat')
    """

    typed: str

    def __new__(cls, typed: str) -> "Quoted":
        text = super().__new__(cls, in_capitals(typed))
        text.typed = typed
        return text


COMMANDS = ("PRINT", "SAY", "DELETE", "REMEMBER", "$FACTS", "$FORGET", "$MEMORY")
SYSTEM_WORDS = (*COMMANDS, "CREATE", "END", "OBTAIN", "EACH", "MEMORY", "$CHANGED")


def can_be_obeyed(item: Item) -> bool:
    return not (item.negated or item.measure or item.relation == "<>")


def changes_itself(item: Item) -> bool:
    """Whether it is like X IS = X + 1, which can only be meant as a command."""
    symbols = {part.symbol for part in item.formula if isinstance(part, Operation)}
    plain = not item.measure and symbols.isdisjoint(["ABS", "MIN", "MAX"])
    return item.relation == "=" and plain and Subject(item.name) in subjects(item)


def subjects(item: Item) -> list[Subject]:
    """The facts that its formula looks up."""
    return [part for part in item.formula if isinstance(part, Subject)]


class ParseError(CourseError):
    """Text that cannot be read, and the line that is at fault."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(f"Line {line}: {message}" if line else message)
        self.line = line

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows. Python's own lines would say nothing about the CODIL."""
        return [str(self)]


class LimitExceeded(Fault):
    """One of the limits has been reached."""


def outcome_of(fault: Fault) -> str:
    return "limit" if isinstance(fault, LimitExceeded) else "fault"


def is_a_join(formula: Formula) -> bool:
    return bool(formula) and type(formula[-1]) is Operation and formula[-1].symbol == "JOIN"


def simplest(number: Number) -> Number:
    return number.numerator if number.denominator == 1 else number


def plain(value: Value) -> Any:
    """A value as Python programs expect it: 2.5, not Fraction(5, 2)."""
    if isinstance(value, Quoted):
        return str(value)
    if isinstance(value, Bound):
        return Bound(value.relation, plain(value.number))
    return float(value) if isinstance(value, Fraction) and abs(value) < 1e300 else value


def written(value: Value) -> str:
    """A value in full. Only a decimal that never ends is rounded.

    >>> written(Fraction("12345678901.25")), written(Fraction(2, 3))
    ('12345678901.25', '0.666666666667')
    """
    if isinstance(value, Bound):
        return f"{value.relation} {written(value.number)}"
    if not isinstance(value, Fraction):
        return str(value)
    places = value.denominator.bit_length()
    if 10**places % value.denominator:
        # Twelve digits, and more if it takes them to show that the number is not whole.
        off_whole = abs(value - round(value))
        size = Decimal(abs(value.numerator)) / value.denominator
        places = max(11 - size.adjusted(), 2 + len(str(int(1 / off_whole))))
    digits = str(round(abs(value) * 10**places)).rjust(places + 1, "0")
    text = f"{digits[:-places]}.{digits[-places:]}".rstrip("0").rstrip(".")
    return f"-{text}" if value < 0 else text


def shown(value: Value) -> str:
    """A value for people to read, in which quoted text keeps its case."""
    return value.typed if isinstance(value, Quoted) else written(value)


def stated(fact: Fact) -> str:
    """A fact as an item.

    >>> stated(("PRICE", Fraction(5, 2))), stated(("PK", Bound(">", 12))), stated(("APE", None))
    ('PRICE = 2.5', 'PK > 12', 'APE')
    """
    name, value = fact
    if value is None:
        return name
    return f"{name} {written(value)}" if isinstance(value, Bound) else f"{name} = {shown(value)}"


def meant(word: str, known: Iterable[str], others: Iterable[str] = ()) -> str:
    """Offer the nearest of all these words or, if none is near, list the `known` ones."""
    known = list(known)
    listed = f" Those that are known: {series(known, 20)}." if known else ""
    return did_you_mean(word, [*known, *others], cutoff=0.62) or listed
