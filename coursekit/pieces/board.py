"""A board is a set of squares, of any shape. (1, 1) is the bottom left, and y counts upwards."""

from collections.abc import Iterable, Iterator
from itertools import islice
from numbers import Integral
from string import ascii_lowercase
from typing import Any

from coursekit.errors import CourseError
from coursekit.pieces import pictures
from coursekit.words import quote

Square = tuple[int, int]

WIDEST = 100


class Board:
    """The squares that a game is played on. `logic.Board` is another thing: a layout of cards."""

    def __init__(self, squares: Iterable[Square]) -> None:
        squares = squares if isinstance(squares, Iterable) else [squares]
        listed = list(islice(squares, WIDEST**2 + 1))
        for square in listed:
            if not _is_in_range(square):
                raise CourseError(
                    f"A board is a collection of (x, y) squares, each number from 1 to {WIDEST}, "
                    f"and {quote(square)} is not one. For a plain one use Board.rectangle(8, 8)."
                )
        if not 0 < len(listed) <= WIDEST**2:
            raise CourseError(f"A board has from 1 to {WIDEST**2:,} squares.")
        self.squares = frozenset((int(x), int(y)) for x, y in listed)
        self._in_order = sorted(self.squares)
        self.width, self.height = map(max, zip(*self.squares))

    @staticmethod
    def rectangle(width: int, height: int) -> "Board":
        if not _is_in_range((width, height)):
            raise CourseError(f"A board's sides are whole numbers from 1 to {WIDEST}.")
        return Board((x + 1, y + 1) for x in range(width) for y in range(height))

    @staticmethod
    def from_drawing(drawing: str) -> "Board":
        """A full stop for each square, and # for each hole."""
        marks = marks_of(drawing)
        for square, mark in marks.items():
            if mark != ".":
                raise CourseError(
                    f"{name(square)} is {mark!r}. Draw a square as . and a hole as #."
                )
        return Board(marks)

    def __contains__(self, square: object) -> bool:
        return is_square(square) and square in self.squares

    def __iter__(self) -> Iterator[Square]:
        return iter(self._in_order)

    def __len__(self) -> int:
        return len(self.squares)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.squares == other.squares

    def __deepcopy__(self, memo: object) -> "Board":
        return self  # it never changes

    def __hash__(self) -> int:
        return hash(self.squares)

    def __repr__(self) -> str:
        return self.drawing({})

    def drawing(self, marks: dict[Square, str]) -> str:
        rows = [[(x, y) for x in range(1, self.width + 1)] for y in range(self.height, 0, -1)]
        return "\n".join(
            "".join(marks.get(square, "." if square in self.squares else "#") for square in row)
            for row in rows
        )

    def _repr_html_(self) -> str:
        said = f"A board of {len(self):,} squares, {self.width} wide and {self.height} high."
        return pictures.board(self.squares).saying(said)._repr_html_()


def is_square(value: Any) -> bool:
    is_a_pair = isinstance(value, tuple) and len(value) == 2
    return is_a_pair and all(isinstance(n, Integral) for n in value)


def _is_in_range(square: Any) -> bool:
    return is_square(square) and all(1 <= n <= WIDEST for n in square)


def marks_of(drawing: str) -> dict[Square, str]:
    """The character on each square of a drawing. Spaces are ignored, and # is no square."""
    if not isinstance(drawing, str) or len(drawing) > 100 * WIDEST**2:
        raise CourseError(f"A drawing is a string, of up to {WIDEST} rows, not {quote(drawing)}.")
    rows = [row for line in drawing.splitlines() if (row := "".join(line.split()))]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise CourseError(
                f"Row {number} of the drawing has {len(row)} marks, and row 1 has {len(rows[0])}. "
                "Draw a missing square as #."
            )
    return {
        (x, len(rows) - down): mark
        for down, row in enumerate(rows)
        for x, mark in enumerate(row, 1)
        if mark != "#"
    }


def name(square: Square) -> str:
    """
    >>> name((5, 2))
    'e2'
    """
    x, y = square
    return f"{ascii_lowercase[x - 1]}{y}" if 1 <= x <= 26 and y >= 1 else str(square)


def between(here: Square, there: Square) -> list[Square]:
    """The squares passed over on a straight or diagonal line; none for any other leap."""
    dx, dy = there[0] - here[0], there[1] - here[1]
    steps = max(abs(dx), abs(dy))
    if dx and dy and abs(dx) != abs(dy):
        return []
    return [(here[0] + n * dx // steps, here[1] + n * dy // steps) for n in range(1, steps)]


def gaps(here: Square, there: Square) -> tuple[int, int]:
    """How far apart two squares are, across and up, without signs."""
    return abs(there[0] - here[0]), abs(there[1] - here[1])
