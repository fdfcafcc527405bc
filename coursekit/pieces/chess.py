"""Chess positions: the usual start, any in FEN, or one drawn on a board of your own."""

import re
from collections.abc import Mapping

from coursekit.errors import CourseError
from coursekit.pieces.board import Board, Square, marks_of, name
from coursekit.pieces.chess_pieces import (
    KINDS,
    bishop,
    by_name,
    king,
    knight,
    pawn,
    pawn_capture,
    queen,
    rook,
)
from coursekit.pieces.chess_rules import CASTLINGS, Chess
from coursekit.pieces.game import Kind, Position
from coursekit.pieces.piece import CHESS_BOARD, MoveFunction, by_landing
from coursekit.pieces.routes import try_everywhere
from coursekit.words import count, name_of, quote

__all__ = ["bishop", "by_name", "from_drawing", "from_fen", "king", "knight", "pawn"]
__all__ += ["pawn_capture", "queen", "rook", "start"]

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
WIDEST = 26

_CHESS = Chess(CHESS_BOARD, {})


def start() -> Position:
    return from_fen(START)


def from_fen(fen: str) -> Position:
    """A position in Forsyth-Edwards Notation. The two move counts may be left off."""
    fields = fen.strip().strip("\"'").split(maxsplit=7) if isinstance(fen, str) else []
    if not 4 <= len(fields) <= 6:
        raise CourseError(
            f"{quote(fen)} is not FEN, which has the pieces, the side to move, castling, "
            "en passant "
            f"and two move counts, with spaces between. For example: {START}"
        )
    placement, side, castling, passed, *counts = fields
    if side.lower() not in ("w", "b"):
        raise CourseError(f"The side to move is {quote(side)} in this FEN. Write w or b.")
    for number in counts:
        if not re.fullmatch("[0-9]+", number):
            raise CourseError(f"FEN ends with two whole numbers, and {quote(number)} is not one.")
    marks, black = _marks(placement), int(side.lower() == "b")
    position = _checked(_CHESS, marks, black)
    rights, square = _rights(castling, marks), _passed(passed.lower(), marks, black)
    return Position(_CHESS, position.pieces, black, rights, square)


def from_drawing(drawing: str, **new: MoveFunction) -> Position:
    """White to move, with no castling. `A=archbishop` makes A and a into pieces of your own."""
    marks = marks_of(drawing)
    board = Board(marks)
    if max(board.width, board.height) > WIDEST:
        raise CourseError(f"A game's board may be up to {WIDEST} squares a side.")
    for letter, move in new.items():
        if not re.fullmatch("[A-Z]", letter) or letter in KINDS or not callable(move):
            raise CourseError(
                f"{letter}={quote(move)} is no new piece. Give a capital letter other than K, Q, "
                "R, B, N and P, and a move function, as in A=archbishop."
            )
        for team in Chess.teams:
            try_everywhere(move, board, team)
    kinds = {
        letter: Kind(name_of(move).replace("your function", letter), move, by_landing(move))
        for letter, move in new.items()
    }
    return _checked(Chess(board, kinds), marks, 0)


def _marks(placement: str) -> dict[Square, str]:
    ranks = placement.split("/", 9)
    if len(ranks) != 8:
        found = "more than 8" if len(ranks) > 8 else len(ranks)
        raise CourseError(f"A board has 8 ranks, with / between them, and this FEN has {found}.")
    marks: dict[Square, str] = {}
    for y, rank in zip(range(8, 0, -1), ranks):
        if stray := re.search("[^1-8KQRBNPkqrbnp]", rank):
            raise CourseError(
                f"Rank {y} of this FEN has {stray[0]!r}. Use KQRBNP for white, kqrbnp for black, "
                "and 1 to 8 for empty squares."
            )
        if pair := re.search("[1-8]{2}", rank):
            raise CourseError(f"Rank {y} of this FEN has {pair[0]}. One digit counts a whole gap.")
        squares = re.sub("[1-8]", lambda digit: "." * int(digit[0]), rank[:99])
        if len(squares) != 8:
            found = count(len(squares), "square")
            raise CourseError(f"Rank {y} of this FEN, {quote(rank)}, has {found}. It needs 8.")
        marks |= {(x, y): mark for x, mark in enumerate(squares, 1)}
    return marks


def _checked(game: Chess, marks: Mapping[Square, str], side: int) -> Position:
    for square, mark in marks.items():
        if mark != "." and not (mark.isascii() and mark.upper() in game.kinds):
            raise CourseError(f"{name(square)} has {mark!r}, which is no piece, square or hole.")
        if mark in "Pp" and square[1] in (1, game.board.height):
            raise CourseError(
                f"A pawn is on {name(square)}. None can be on the first or last rank."
            )
    for letter, team in zip("Kk", game.teams):
        if (kings := list(marks.values()).count(letter)) != 1:
            raise CourseError(
                f"Each side has one king, but {team} has {kings}. Its letter is {letter}."
            )
    pieces = game.set_up(marks)
    waiting = Position(game, pieces, 1 - side)
    for attacker in game.checkers_of(waiting):
        raise CourseError(
            f"It is {game.teams[side]}'s turn, but {waiting.turn}'s king is already in check from "
            f"{waiting.called(attacker)}, which no game can reach."
        )
    return Position(game, pieces, side)


def _rights(castling: str, marks: Mapping[Square, str]) -> str:
    rights = "".join(right for right in CASTLINGS if right in castling)
    if castling != "-" and len(rights) != len(castling):
        raise CourseError(f"Castling is {quote(castling)} in this FEN. Write some of KQkq, or -.")
    for right in rights:
        move = CASTLINGS[right]
        assert move.partner
        if marks[move.here] + marks[move.partner.here] != ("KR", "kr")[right.islower()]:
            raise CourseError(
                f"This FEN has the castling right {right}, which needs a king on "
                f"{name(move.here)} and its rook on {name(move.partner.here)}. Take that "
                "letter out."
            )
    return rights


def _passed(passed: str, marks: Mapping[Square, str], side: int) -> Square | None:
    if passed == "-":
        return None
    y, onward, victim = (3, 1, "P") if side else (6, -1, "p")
    if not re.fullmatch(f"[a-h]{y}", passed):
        raise CourseError(
            f"En passant is {quote(passed)} in this FEN. Write -, or a square of rank {y}."
        )
    x = ord(passed[0]) - ord("a") + 1
    if [marks[x, y + n * onward] for n in (-1, 0, 1)] != [".", ".", victim]:
        raise CourseError(
            f"This FEN allows en passant on {passed}, but no pawn can have just passed it."
        )
    return x, y
