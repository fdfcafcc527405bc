"""Tic-tac-toe. A state is nine signs, row by row, such as "X...O....". X is MAX, and begins."""

from coursekit.display import Picture, layout, palette, svg
from coursekit.errors import CourseError
from coursekit.games.rules import Clicks, FullRules
from coursekit.words import quote

START = "........."
_LINES = [slice(0, 3), slice(3, 6), slice(6, 9), slice(0, 9, 4), slice(2, 7, 2)]
_LINES += [slice(column, 9, 3) for column in range(3)]


def utility(board: str) -> int:
    for line in _LINES:
        if board[line] in ("XXX", "OOO"):
            return 1 if board[line] == "XXX" else -1
    return 0


def to_move(board: str) -> str:
    return "min" if board.count("X") > board.count("O") else "max"


def moves(board: str) -> list[str]:
    if not isinstance(board, str) or len(board) != 9 or board.strip("XO."):
        raise CourseError(f"{quote(board)} is not a board. Give nine of X, O and ., row by row.")
    if utility(board):
        return []
    sign = "X" if to_move(board) == "max" else "O"
    return [board[:n] + sign + board[n + 1 :] for n in range(9) if board[n] == "."]


def draw(board: str, before: str | None = None, clicks: Clicks | None = None) -> Picture:
    body = svg.rect(0, 0, 66, 66, fill=palette.WHITE)
    for n, sign in enumerate(board):
        x, y = 22 * (n % 3), 22 * (n // 3)
        if before and before[n] != sign:
            body += svg.rect(x, y, 22, 22, fill=layout.MARKS["written"]["fill"])
        if sign == "X":
            cross = f"M{x + 5} {y + 5}l12 12m0 -12l-12 12"
            body += svg.tag("path", d=cross, stroke=palette.BLUE, stroke_width=2.5)
        elif sign == "O":
            body += svg.circle(
                x + 11, y + 11, 6.5, fill="none", stroke=palette.RED, stroke_width=2.5
            )
        elif clicks is not None:
            body += svg.rect(x, y, 22, 22, opacity=0, data_pick=str(n + 1))
    body += svg.tag("path", d="M22 0v66M44 0v66M0 22h66M0 44h66", stroke=palette.LINE)
    for line in (line for line in _LINES if board[line] in ("XXX", "OOO")):
        one, _, other = ((11 + 22 * (n % 3), 11 + 22 * (n // 3)) for n in range(9)[line])
        body += svg.line(one, other, palette.INK, 2)
    picture = Picture(66, 66, body, f"{board[:3]}/{board[3:6]}/{board[6:]}")
    return picture if clicks is None else picture.scaled(3)


def _clicks(board: str) -> list[Clicks]:
    return [(str(n + 1),) for n in range(9) if board[n] == "."]


def _spots(board: str) -> list[svg.Point]:
    return [((n % 3 + 0.5) / 3, (n // 3 + 0.5) / 3) for n in range(9) if board[n] == "."]


RULES = FullRules(moves, to_move, utility, draw, win=1, clicks=_clicks, board=draw, spots=_spots)
