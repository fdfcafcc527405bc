"""Queens on a chessboard, with a line through any that attack each other."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import comb

from coursekit.display import palette, svg
from coursekit.display.grid import Square, Squares
from coursekit.display.picture import Picture
from coursekit.errors import CourseError
from coursekit.words import count, cut, quote, series

_MOST_SQUARES = 40  # each way. On a larger board, a queen is a dot.
_CROWN = Picture(32, 32, svg.tag("path", d="M8 26l-4-17l7 7l5-11l5 11l7-7l-4 17z"), "")


def queens(
    rows: Sequence[int | None],
    notes: Mapping[Square, object] | None = None,
    clickable: bool = False,
    before: Sequence[int | None] = (),
    best: Sequence[Square] = (),
) -> Picture:
    """`rows[column]` is the row of that column's queen, from 0 at the top, or None.

    `notes` has a short text for any (column, row). A click picks "column row".
    A queen that had another row `before` leaves a blue trail. If it had None, it is only ringed.
    The `best` squares are outlined in green.

    >>> queens([0, 2, 1, None])
    3 queens on 4 columns, in rows 0, 2 and 1, with 1 attack.
    """
    notes = {} if notes is None else notes
    _check(rows, notes)
    size = len(rows)
    placed = [(column, row) for column, row in enumerate(rows) if row is not None]
    if size > _MOST_SQUARES:
        return _as_dots(placed, size)
    squares = Squares.fitting(size, size, (0, 0), 32 * size)
    body = squares.ground(lambda square: palette.WOOD if sum(square) % 2 else palette.WHITE)
    body += (
        squares.filled(best, 0.04, fill=palette.PALE_GREEN, stroke=palette.GREEN) if best else ""
    )
    for (column, row), was in zip(enumerate(rows), before):
        if row is not None and was != row:
            x, y = squares.centre((column, row))
            tail = squares.centre((column, row if was is None else was))
            body += svg.line(tail, (x, y), palette.SKY, squares.side / 6)
            body += svg.circle(x, y, 0.48 * squares.side, fill=palette.SKY)
    attacks = 0
    for line in _lines(placed):
        attacks += comb(len(line), 2)
        if len(line) > 1:
            ends = squares.centre(line[0]), squares.centre(line[-1])
            # Under notes it is a pale band, which hides no figure and looks like no minus sign.
            mark = svg.line(*ends, palette.RED, max(1, squares.side / (3 if notes else 10)))
            body += svg.tag("g", mark, opacity=0.3) if notes else mark
    texts = {square: cut(str(note), 6) for square, note in notes.items() if str(note)}
    body += squares.marked_with([(queen, _CROWN) for queen in placed], texts)
    if clickable:
        body += squares.to_click()
    where = f"in rows {series([row for _, row in placed], 12)}, " if placed else ""
    said = f"{count(len(placed), 'queen')} on {count(size, 'column')}, {where}"
    said += f"with {count(attacks, 'attack')}."
    if texts:
        said += f" Notes: {series([f'{text} at {square}' for square, text in texts.items()], 8)}."
    return squares.picture(body, said)


def _as_dots(placed: Sequence[Square], size: int) -> Picture:
    def centre(queen: Square) -> svg.Point:
        return 400 * (queen[0] + 0.5) / size, 400 * (queen[1] + 0.5) / size

    lines = [line for line in _lines(placed) if len(line) > 1]
    dots = "".join("M{:.1f} {:.1f}h0".format(*centre(queen)) for queen in placed)
    body = svg.rect(0, 0, 400, 400, fill=palette.WHITE, stroke=palette.LINE)
    ends = [(*centre(one[0]), *centre(one[-1])) for one in lines[:2_000]]
    way = "".join("M{:.0f} {:.0f}L{:.0f} {:.0f}".format(*four) for four in ends)
    body += svg.tag("path", d=way, stroke=palette.RED, stroke_width=0.5 if len(ends) > 50 else 1.2)
    width = 3 if size <= 2_000 else 1
    body += svg.tag("path", d=dots, stroke=palette.INK, stroke_width=width, stroke_linecap="round")
    attacks = count(sum(comb(len(line), 2) for line in lines), "attack")
    return Picture(400, 400, body, f"{count(len(placed), 'queen')}, each a dot, with {attacks}.")


def _lines(placed: Sequence[Square]) -> list[list[Square]]:
    """The queens of each row and of each diagonal, from left to right."""
    lines = defaultdict(list)
    for column, row in placed:
        for slope in (-1, 0, 1):
            lines[slope, row - slope * column].append((column, row))
    return list(lines.values())


def _check(rows: Sequence[int | None], notes: Mapping[Square, object]) -> None:
    if not isinstance(rows, list | tuple | range) or not rows:
        raise CourseError(
            f"Give a list with a row for each column, such as [1, 3, None, 2], not {quote(rows)}."
        )
    board = range(len(rows))
    for column, row in enumerate(rows):
        if row is not None and row not in board:
            raise CourseError(
                f"Column {column} has {quote(row)}. On a board of {count(len(rows), 'column')}, a "
                f"row is a whole number from 0 to {board[-1]}, or None for no queen."
            )
    if not isinstance(notes, Mapping):
        raise CourseError(f"Notes are a dictionary from (column, row) to text, not {quote(notes)}.")
    for square in notes:
        if not isinstance(square, tuple) or len(square) != 2 or not all(n in board for n in square):
            raise CourseError(f"A note is at {quote(square)}, which is not a (column, row) here.")
