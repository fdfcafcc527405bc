"""Read a grid of squares that is drawn in text, for a `Grid` or a `Maze`."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from coursekit.errors import CourseError
from coursekit.words import count

Row = tuple[str, Sequence[Any]]  # what a message calls it, such as "Line 3", and its signs


def rows_of(text: str) -> list[Row]:
    """Blank lines and indentation do not count."""
    lines = enumerate(text.splitlines(), 1)
    return [(f"Line {number}", signs_of(line)) for number, line in lines if line.strip()]


def signs_of(line: str) -> Sequence[str]:
    """A sign is one character. With spaces between the squares, it may be a longer number.

    >>> list(signs_of("  S.#")), signs_of("S 12 #")
    (['S', '.', '#'], ['S', '12', '#'])
    """
    words = line.split()
    if len(words) > 1 and all(re.fullmatch(r".|[\d.]*\d", word) for word in words):
        return words
    return line.strip()


def require_width(rows: Sequence[Row], width: int) -> None:
    for place, signs in rows:
        if len(signs) != width:
            raise CourseError(
                f"{place} has {count(len(signs), 'square')}, and should have {width:,}. Give every "
                "row the same number, with . for open ground."
            )


def find(rows: Sequence[Row], wanted: Collection[str]) -> dict[str, tuple[int, int]]:
    """The square (x, y) of each of these signs that is there, by its capital. None may repeat."""
    found: dict[str, tuple[int, int]] = {}
    for y, (place, signs) in enumerate(rows):
        for x, sign in enumerate(signs) if any(one in signs for one in wanted) else ():
            is_wanted = isinstance(sign, str) and sign in wanted
            if is_wanted and found.setdefault(sign.upper(), (x, y)) != (x, y):
                raise CourseError(f"{place}: this is a second {sign.upper()}. Keep only one.")
    return found
