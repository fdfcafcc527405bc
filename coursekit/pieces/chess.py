"""Chess: how its pieces move, its rules, and positions from FEN or from a drawing."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from coursekit.errors import CourseError
from coursekit.pieces.board import Board, Square, between, gaps, marks_of, name
from coursekit.pieces.game import Kind, Move, Position, RoyalGame
from coursekit.pieces.piece import CHESS_BOARD, MoveFunction, by_landing, explore_alone, piece_loop
from coursekit.processes import Crash, Process, ProcessGenerator
from coursekit.words import count, name_of, quote

__all__ = ["bishop", "by_name", "from_drawing", "from_fen", "king", "knight", "pawn"]
__all__ += ["pawn_capture", "queen", "rook", "start"]

# How each piece moves on an empty board


def king(here: Square, there: Square, team: str) -> bool:
    return max(gaps(here, there)) == 1


def rook(here: Square, there: Square, team: str) -> bool:
    return 0 in gaps(here, there)


def bishop(here: Square, there: Square, team: str) -> bool:
    across, up = gaps(here, there)
    return across == up


def queen(here: Square, there: Square, team: str) -> bool:
    return rook(here, there, team) or bishop(here, there, team)


def knight(here: Square, there: Square, team: str) -> bool:
    return sorted(gaps(here, there)) == [1, 2]


def pawn(here: Square, there: Square, team: str, ranks: int = 8) -> bool:
    home, forward = (2, 1) if team == "white" else (ranks - 1, -1)
    advance = (there[1] - here[1]) * forward
    return here[0] == there[0] and (advance == 1 or advance == 2 and here[1] == home)


def pawn_capture(here: Square, there: Square, team: str) -> list[Square]:
    forward = 1 if team == "white" else -1
    return [there] if abs(there[0] - here[0]) == 1 and there[1] - here[1] == forward else []


KINDS = {
    letter: Kind(move.__name__, move, by_landing(move))
    for letter, move in zip("KQRBN", (king, queen, rook, bishop, knight))
} | {"P": Kind("pawn", pawn, pawn_capture)}


def by_name(me: Process, name: str, square: Square, team: str) -> ProcessGenerator:
    """A piece that looks up its functions in its process dictionary."""
    me.dictionary |= {kind.name: (kind.move, kind.capture) for kind in KINDS.values()}
    if name not in me.dictionary:
        raise Crash("unknown_piece", name)
    move, capture = me.dictionary[name]
    return (yield from piece_loop(me, move, capture, square, team))


# The rules that need the whole position: promotion, en passant, castling and mate

# For each right to castle: the king's move, and the rook's.
CASTLINGS = {
    "K": (Move((5, 1), (7, 1)), Move((8, 1), (6, 1))),
    "Q": (Move((5, 1), (3, 1)), Move((1, 1), (4, 1))),
    "k": (Move((5, 8), (7, 8)), Move((8, 8), (6, 8))),
    "q": (Move((5, 8), (3, 8)), Move((1, 8), (4, 8))),
}
# Once anything leaves one of these squares, or lands on it, these rights are gone.
_RIGHTS = {(5, 1): "KQ", (8, 1): "K", (1, 1): "Q", (5, 8): "kq", (8, 8): "k", (1, 8): "q"}


class Chess(RoyalGame):
    title, teams, pawns = "Chess", ("white", "black"), "Pp"
    has_stalemate, defeat = True, "Checkmate: {winner} wins."

    def __init__(self, board: Board, new: Mapping[str, Kind]) -> None:
        pawns = KINDS["P"]._replace(move=partial(pawn, ranks=board.height))
        super().__init__(board, {**KINDS, "P": pawns, **new})

    def candidates(self, position: Position) -> list[Move]:
        moves, pieces = [], position.pieces
        pawns, last_rank = ("p", 1) if position.side else ("P", self.board.height)
        for move in super().candidates(position):
            if move.there[1] == last_rank and pieces[move.here].letter == pawns:
                letters = "qrbn" if position.side else "QRBN"
                moves += [move._replace(becomes=letter) for letter in letters]
            else:
                moves.append(move)
        if passed := position.passed:
            for piece in pieces.values():
                if piece.letter == pawns and (way := piece.captures.get(passed)):
                    moves.append(way.move._replace(takes=((passed[0], way.move.here[1]),)))
        for right in position.castling:
            if right.islower() == position.side and not self._obstacle(position, right):
                king_move, rook_move = CASTLINGS[right]
                moves.append(king_move._replace(partner=rook_move))
        return moves

    def _obstacle(self, position: Position, right: str) -> str:
        """Why a player with this right cannot castle now. Landing in check is for `moves`."""
        king_move, rook_move = CASTLINGS[right]
        if not position.pieces.keys().isdisjoint(between(king_move.here, rook_move.here)):
            return "To castle, every square between the king and the rook must be empty."
        if self.attackers(position, king_move.here):
            return "A king cannot castle out of check."
        if self.attackers(position, rook_move.there):
            return f"A king cannot castle across {name(rook_move.there)}, which is attacked."
        return ""

    def after(self, position: Position, move: Move) -> Position:
        (x, y), (_, new_y) = move.here, move.there
        is_double = abs(new_y - y) == 2 and position.pieces[move.here].letter in "Pp"
        lost = _RIGHTS.get(move.here, "") + _RIGHTS.get(move.there, "")
        castling = "".join(right for right in position.castling if right not in lost)
        passed = (x, (y + new_y) // 2) if is_double else None
        pieces = self.moved(position.pieces, move)
        return Position(self, pieces, 1 - position.side, castling, passed)

    def why_not(self, position: Position, here: Square, there: Square) -> str:
        for right, (move, _) in CASTLINGS.items():
            letter = "k" if right.islower() else "K"
            if move[:2] == (here, there) and position.pieces[here].letter == letter:
                if right not in position.castling:
                    return "Castling needs a king and a rook that have never moved."
                if obstacle := self._obstacle(position, right):
                    return obstacle
        return super().why_not(position, here, there)


# Setting up a position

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
            f"en passant and two move counts, with spaces between. For example: {START}"
        )
    placement, side, castling, passed, *counts = fields
    if side.lower() not in ("w", "b"):
        raise CourseError(f"The side to move is {quote(side)} in this FEN. Write w or b.")
    for number in counts:
        if not re.fullmatch("[0-9]+", number):
            raise CourseError(f"FEN ends with two whole numbers, and {quote(number)} is not one.")
    marks, black = _marks(placement), 1 if side.lower() == "b" else 0
    position = _checked(_CHESS, marks, black)
    rights, square = _rights(castling, marks), _passed(passed.lower(), marks, black)
    quiet = int(counts[0][:9]) if counts else 0
    return replace(position, castling=rights, passed=square, quiet=quiet)


def from_drawing(drawing: str, **new: MoveFunction) -> Position:
    """White to move, with no castling. `A=archbishop` makes A and a into pieces of your own."""
    marks = marks_of(drawing)
    board = Board(marks)
    if max(board.width, board.height) > WIDEST:
        raise CourseError(f"A game's board may be up to {WIDEST} squares a side.")
    kinds = {}
    for letter, move in new.items():
        if not re.fullmatch("[A-Z]", letter) or letter in KINDS or not callable(move):
            raise CourseError(
                f"{letter}={quote(move)} is no new piece. Give a capital letter other than K, Q, "
                "R, B, N and P, and a move function, as in A=archbishop."
            )
        for team in Chess.teams:  # so that a function which fails on some square does so now
            explore_alone(move, board, lambda moves: list(map(moves, board)), team)
        kinds[letter] = Kind(name_of(move).replace("your function", letter), move, by_landing(move))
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
    for attacker in game.giving_check(waiting):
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
        king_home, rook_home = (move.here for move in CASTLINGS[right])
        if marks[king_home] + marks[rook_home] != ("kr" if right.islower() else "KR"):
            raise CourseError(
                f"This FEN has the castling right {right}, which needs a king on "
                f"{name(king_home)} and its rook on {name(rook_home)}. Take that letter out."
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
