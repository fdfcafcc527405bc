"""Connect Four. Drop a disc into one of seven columns. Four in a line win. X is MAX, and begins.

Each player's discs are the bits of one number, so that a few shifts can find a line. A column has
seven bits, from the bottom up. The seventh is always 0, so that no line runs into the next column.
"""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from coursekit.core.games import Rules
from coursekit.display import Picture, layout, palette, svg
from coursekit.errors import CourseError
from coursekit.games.rules import Clicks, FullRules
from coursekit.words import quote

WIN = 1_000_000  # and 1 more for each empty square, so that a sooner win is worth more

_COLUMNS = [0b111111 << 7 * column for column in range(7)]
_BOTTOM, _FULL = sum(1 << 7 * column for column in range(7)), sum(_COLUMNS)
_LINES = [
    slice(first, first + 4 * step, step)
    for step in (1, 7, 6, 8)  # up, across, and the two diagonals
    for first in range(49)
    if all(_FULL >> first + n * step & 1 for n in range(4))
]


class Board(NamedTuple):
    """Make one with `after`."""

    xs: int
    os: int

    def _signs(self) -> str:
        # In hexadecimal, each bit has a digit of its own: 1 for an X, and 2 for an O.
        digits = int(f"{self.xs:b}", 16) + 2 * int(f"{self.os:b}", 16)
        return f"{digits:049x}"[::-1].replace("0", ".").replace("1", "X").replace("2", "O")

    def rows(self) -> list[str]:
        """Six strings of X, O and dots, from the top down."""
        signs = self._signs()
        return [signs[row::7] for row in reversed(range(6))]

    def lines(self) -> list[str]:
        """All 69 places where four could be in a line, each as a string such as "XX.O"."""
        signs = self._signs()
        return [signs[line] for line in _LINES]

    def __repr__(self) -> str:
        return "/".join(row for row in self.rows() if row.strip(".")) or "an empty board"

    def _repr_html_(self) -> str:
        return draw(self)._repr_html_()


START = Board(0, 0)


def after(columns: str) -> Board:
    """The board after these moves. Columns count from 1.

    >>> after("4453").rows()[-2:]
    ['...O...', '..OXX..']
    """
    board = START
    for n, column in enumerate(str(columns).replace(" ", "").replace(",", ""), 1):
        options = dict(zip(_clicks(board), moves(board)))
        if (column,) not in options:
            why = (
                f"Give one of {', '.join(one for (one,) in options)}."
                if options
                else "The game is over."
            )
            raise CourseError(f"Move {n} of {quote(columns)} cannot be {quote(column)}. {why}")
        board = options[column,]
    return board


def _has_four(discs: int) -> bool:
    up, across = discs & discs >> 1, discs & discs >> 7  # the first of each two in a line
    falling, rising = discs & discs >> 6, discs & discs >> 8
    return bool(
        up & up >> 2 or across & across >> 14 or falling & falling >> 12 or rising & rising >> 16
    )


def moves(board: Board) -> list[Board]:
    """From left to right."""
    if type(board) is not Board:
        raise CourseError(
            f"{quote(board)} is not a board. Make one with connect_four.after('4453')."
        )
    xs, os = board
    free, new = (xs | os) + _BOTTOM, tuple.__new__  # the lowest empty square of each column
    if xs.bit_count() == os.bit_count():
        return (
            [] if _has_four(os) else [new(Board, (xs | d, os)) for c in _COLUMNS if (d := free & c)]
        )
    return [] if _has_four(xs) else [new(Board, (xs, os | d)) for c in _COLUMNS if (d := free & c)]


def column(board: Board, successor: Board) -> int:
    """The column, from 1, of the move from a board to its successor."""
    return ((successor.xs ^ board.xs) + (successor.os ^ board.os)).bit_length() // 7 + 1


def to_move(board: Board) -> str:
    return "max" if board.xs.bit_count() == board.os.bit_count() else "min"


def utility(board: Board) -> int:
    win = WIN + 42 - (board.xs | board.os).bit_count()
    return win if _has_four(board.xs) else -win if _has_four(board.os) else 0


_MASKS = [sum(1 << square for square in range(49)[line]) for line in _LINES]
_THROUGH = Counter(square for line in _LINES for square in range(49)[line])
# For each binary digit, its worth, and the squares in whose number of lines it is 1.
_DIGITS = [(n, sum(1 << at for at in _THROUGH if _THROUGH[at] & n)) for n in (1, 2, 4, 8)]


def central(board: Board) -> int:
    """An evaluation: each disc is worth the number of lines that pass through its square."""
    (xs, os), total = board, 0
    for worth, squares in _DIGITS:
        total += worth * ((xs & squares).bit_count() - (os & squares).bit_count())
    return total


def open_lines(board: Board) -> int:
    """Lesson 13's evaluation: a line with 1, 2 or 3 discs of one player is worth 1, 4 or 16."""
    total = 0
    for line in _MASKS:
        xs, os = (board.xs & line).bit_count(), (board.os & line).bit_count()
        total += 0 if xs and os else 4**xs // 4 - 4**os // 4
    return total


def _has_ended(board: Board) -> bool:
    xs, os = board
    return _has_four(os if xs.bit_count() == os.bit_count() else xs) or xs | os == _FULL


def _playout(board: Board, rules: Rules, rng: Random) -> Board:
    """Make the moves that `random_playout` would, without building every successor."""
    is_x = to_move(board) == "max"
    ours, theirs = board if is_x else board[::-1]
    free = (ours | theirs) + _BOTTOM
    columns, choice = [column for column in _COLUMNS if free & column], rng.choice
    while columns and not _has_four(theirs):
        column = choice(columns)
        disc = free & column
        free += disc
        if not free & column:
            columns.remove(column)
        ours, theirs, is_x = theirs, ours | disc, not is_x
    return Board(ours, theirs) if is_x else Board(theirs, ours)


def _centre(square: int) -> svg.Point:
    return 10 + 16 * (square // 7), 90 - 16 * (square % 7)


def draw_line(board: Board, n: int) -> Picture:
    """The board, with a band on the squares of `board.lines()[n]`."""
    picture, line = draw(board), _LINES[n]
    ends = _centre(line.start), _centre(line.stop - line.step)
    band = svg.tag("g", svg.line(*ends, palette.GREEN, 15), opacity=0.35, stroke_linecap="round")
    body = picture.body + Picture(0, 0, band, "").scaled(1.5).body
    return Picture(picture.width, picture.height, body, board.lines()[n])


def draw_horizon(boards: Mapping[str, Board], depth: int) -> Picture:
    """A line of play, with a title for each board, and a wall after those that a search sees."""
    path = list(boards.values())
    parts = [
        layout.titled(title, draw(board, path[n - 1] if n else None).scaled(0.9))
        for n, (title, board) in enumerate(boards.items())
    ]
    wall = svg.tag("path", d="M25 20v150", stroke=palette.INK, stroke_dasharray="6 4")
    parts.insert(depth, Picture(50, 170, wall + svg.text(25, 8, "horizon"), "the horizon"))
    return layout.flow(parts, gap=14)


def draw(board: Board, before: Board | None = None, clicks: Clicks | None = None) -> Picture:
    """The latest disc has a black edge, and a winning line is joined."""
    signs, earlier = board._signs(), (before or board)._signs()
    body = svg.rect(0, 0, 116, 100, rx=4, fill=palette.SHADE)
    for square in (square for square in range(49) if square % 7 < 6):
        x, y = _centre(square)
        if signs[square] == "O":
            body += svg.circle(
                x, y, 5, fill=palette.PALE_ORANGE, stroke=palette.RED, stroke_width=3
            )
        else:
            body += svg.circle(
                x, y, 6.5, fill=palette.BLUE if signs[square] == "X" else palette.WHITE
            )
        if signs[square] == "X":
            cross = f"M{x - 2.5} {y - 2.5}l5 5m0 -5l-5 5"
            body += svg.tag("path", d=cross, stroke=palette.WHITE, stroke_width=1.2)
        if signs[square] != earlier[square]:
            body += svg.circle(x, y, 7.4, fill="none", stroke=palette.INK, stroke_width=1.2)
    for line in (line for line in _LINES if signs[line] in ("XXXX", "OOOO")):
        body += svg.line(_centre(line.start), _centre(line.stop - line.step), palette.INK, 2)
    for column in range(7):
        body += svg.text(10 + 16 * column, 106, str(column + 1), 7)
        if clicks is not None:
            body += svg.rect(2 + 16 * column, 0, 16, 110, opacity=0, data_pick=str(column + 1))
    return Picture(116, 110, body, repr(board)).scaled(1.5 if clicks is None else 2.8)


def _clicks(board: Board) -> list[Clicks]:
    return [(str(n),) for n, sign in enumerate(board.rows()[0], 1) if sign == "."]


def _spots(board: Board) -> list[svg.Point]:
    free = ((board.xs | board.os) + _BOTTOM) & _FULL
    return [(x / 110, y / 110) for x, y in (_centre(n) for n in range(49) if free >> n & 1)]


RULES = FullRules(
    moves, to_move, utility, draw, WIN, central, _playout, _clicks, draw, _has_ended, _spots
)
