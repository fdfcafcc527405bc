"""What only a referee of chess can know: promotion, en passant, castling and mate."""

from collections.abc import Mapping
from functools import partial

from coursekit.pieces.board import Board, Square, between, name
from coursekit.pieces.chess_pieces import KINDS, pawn
from coursekit.pieces.game import Kind, Move, Piece, Position, Survey, moved
from coursekit.pieces.royal import RoyalGame, attackers

CASTLINGS = {
    right: Move((5, rank), (king, rank), partner=Move((corner, rank), (rook, rank)))
    for rights, rank in (("KQ", 1), ("kq", 8))
    for right, king, corner, rook in zip(rights, (7, 3), (8, 1), (6, 4))
}
# Once anything leaves one of these squares, or lands on it, these rights are gone.
_SPOILS = {(5, 1): "KQ", (8, 1): "K", (1, 1): "Q", (5, 8): "kq", (8, 8): "k", (1, 8): "q"}


class Chess(RoyalGame):
    title, teams = "Chess", ("white", "black")

    def __init__(self, board: Board, new: Mapping[str, Kind]) -> None:
        pawns = KINDS["P"]._replace(move=partial(pawn, ranks=board.height))
        super().__init__(board, {**KINDS, "P": pawns, **new})

    def candidates(
        self, position: Position, ours: list[Piece], occupied: int, enemy: int
    ) -> list[Move]:
        moves, pieces = [], position.pieces
        pawns, last_rank = ("p", 1) if position.side else ("P", self.board.height)
        for move in super().candidates(position, ours, occupied, enemy):
            if move.there[1] == last_rank and pieces[move.here].letter == pawns:
                moves += [move._replace(becomes=new) for new in ("QRBN", "qrbn")[position.side]]
            else:
                moves.append(move)
        if passed := position.passed:
            for piece in ours:
                if piece.letter == pawns and (way := piece.attacks.get(passed)):
                    moves.append(way.move._replace(takes=((passed[0], way.move.here[1]),)))
        for right in position.castling:
            if right.islower() == position.side and not self._hindrance(position, right, occupied):
                moves.append(CASTLINGS[right])
        return moves

    def _hindrance(self, position: Position, right: str, occupied: int) -> str:
        """Why a player with this right cannot castle now. Landing in check is for `moves`."""
        king, rook = CASTLINGS[right], CASTLINGS[right].partner
        assert rook
        if not position.pieces.keys().isdisjoint(between(king.here, rook.here)):
            return "To castle, every square between the king and the rook must be empty."
        theirs = self.sides(position)[1]
        if attackers(self.lines(theirs, king.here), occupied):
            return "A king cannot castle out of check."
        if attackers(self.lines(theirs, rook.there), occupied):
            return f"A king cannot castle across {name(rook.there)}, which is attacked."
        return ""

    def after(self, position: Position, move: Move, survey: Survey) -> Position:
        (x, y), (_, new_y) = move.here, move.there
        is_double = abs(new_y - y) == 2 and position.pieces[move.here].letter in "Pp"
        castling = position.castling
        for square in (move.here, move.there, *move.takes):
            for right in _SPOILS.get(square, ""):
                castling = castling.replace(right, "")
        passed = (x, (y + new_y) // 2) if is_double else None
        pieces = moved(position.pieces, move, survey)
        return Position(self, pieces, 1 - position.side, castling, passed)

    def why_not(self, position: Position, here: Square, there: Square) -> str:
        for right, move in CASTLINGS.items():
            if move[:2] == (here, there) and position.pieces[here].letter == "Kk"[right.islower()]:
                if right not in position.castling:
                    return "Castling needs a king and a rook that have never moved."
                occupied = sum(piece.bit for piece in position.pieces.values())
                if hindrance := self._hindrance(position, right, occupied):
                    return hindrance
        return super().why_not(position, here, there)

    def ending(self, position: Position) -> str:
        if self.checkers_of(position):
            return f"Checkmate: {self.teams[1 - position.side]} wins."
        return f"Stalemate: {position.turn} cannot move, so the game is drawn."
