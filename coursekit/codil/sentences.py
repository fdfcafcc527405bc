"""Cut text into the pieces that full stops, colons and line ends mark off."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from coursekit.codil.errors import Slip
from coursekit.words import quote

MOST_CHARACTERS = 1_000_000
LONGEST = 5_000

_AS_TYPED = str.maketrans(
    dict(zip("“”„‘’−–×÷", '"""\'\'--*/')) | {"≤": "<=", "≥": ">=", "≠": "<>", "\ufeff": ""}
)
_PIECE = re.compile(r'(?:"[^"]*"|(?<=\d)\.(?=\d)|(?<=[ =<>(*/+-])\.(?=\d)|[^.:])+')
_JOINS = (",", ";", "&")


class Sentence(NamedTuple):
    text: str
    line: int


def lines_of(text: object) -> list[str]:
    """The lines in capitals, with single spaces, and with a word processor's marks undone."""
    if not isinstance(text, str):
        raise Slip(0, f"CODIL is text, in a string, and this is {quote(text)}.")
    if len(text) > MOST_CHARACTERS:
        raise Slip(0, f"The text has over {MOST_CHARACTERS:,} characters, which is the limit.")
    tidy = unicodedata.normalize("NFC", text.translate(_AS_TYPED).upper())
    return [" ".join(line.split()) for line in tidy.splitlines()]


def sentences(lines: list[str]) -> Iterator[Sentence]:
    """A line end closes a statement too, unless a comma, semicolon or & stands beside it.

    >>> [s.text for s in sentences(["* A COMMENT", "X = 1.5. Y = 2,", "Z: END"])]
    ['X = 1.5', 'Y = 2, Z', 'END']
    """
    pending, is_open = None, False
    for number, line in enumerate(lines, 1):
        if not line or line.startswith("*"):
            continue
        for index, piece in enumerate(filter(None, map(str.strip, _PIECE.findall(line)))):
            if pending and is_open and not index and _joined(pending.text, piece):
                pending = Sentence(f"{pending.text} {piece}", pending.line)
            else:
                if pending:
                    yield pending
                pending = Sentence(piece, number)
            if len(pending.text) > LONGEST:
                raise Slip(pending.line, f"this statement has over {LONGEST:,} characters.")
        is_open = not line.endswith((".", ":"))
    if pending:
        yield pending


def _joined(before: str, after: str) -> bool:
    return before.endswith(_JOINS) or after.startswith(_JOINS)
