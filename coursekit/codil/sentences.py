"""Cut text into the pieces that full stops, colons and line ends mark off."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from coursekit.codil.errors import Slip
from coursekit.words import quote

MOST_CHARACTERS = 1_000_000
LONGEST = 5_000

_AS_TYPED = str.maketrans(
    dict(zip("“”„‘’−–×÷", '"""\'\'--*/')) | {"≤": "<=", "≥": ">=", "≠": "<>", "\ufeff": ""}
)
_PIECE = re.compile(r'(?:"[^"]*"|(?<=\d)\.(?=\d)|(?<=[ =<>(*/+,&-])\.(?=\d)|[^.:])+')
_JOINS = tuple(",;&+-*/")
_SUM_MARKS = re.compile(r"\b(?:ABS|MIN|MAX) ?\(|\( ?(?:NUMBER|REPEATS) ?\)|[-+*/(),]")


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
    """A line end closes a statement too, unless , ; & or a sign of arithmetic is at the break.

    >>> [s.text for s in sentences(["* A COMMENT", "X = 1.5. Y = 2,", "Z: END"])]
    ['X = 1.5', 'Y = 2, Z', 'END']
    """
    pending, is_open = None, False

    @cache
    def words_in_use() -> set[str]:
        return set(re.findall(r"[\w']+", " ".join(one for one in lines if one[:1] != "*")))

    for number, line in enumerate(lines, 1):
        if line.startswith("*") and pending and is_open:
            _refuse_a_product(pending, Sentence(line, number), words_in_use())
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


def _refuse_a_product(before: Sentence, comment: Sentence, words_in_use: set[str]) -> None:
    """A comment that could be the rest of the sum above it is not guessed at."""
    last_item = before.text.rpartition(";")[2]
    if before.text.endswith(_JOINS) or not re.search(r"\b(IS|BECOMES)\b", last_item):
        return
    rest = _PIECE.findall(comment.text)[0].partition(";")[0]
    words = _SUM_MARKS.sub(" ", rest).replace(".", " ").split()
    if words and all(word.isdigit() or word in words_in_use for word in words):
        raise Slip(
            comment.line,
            f"a line that begins with * is a comment, but {comment.text[:40]} could be the rest "
            f"of the sum on line {before.line}. To multiply, move the * to the end of the line "
            "above. If it is a comment, end the line above with a full stop.",
        )
