"""English checkers. The board is the dark squares, and a capture lands beyond its prey."""

from collections.abc import Mapping

from coursekit.pieces.board import Board, Square, between, gaps, name
from coursekit.pieces.game import Game, Kind, Move, Piece, Position

BOARD = Board((x, y) for x, y in Board.rectangle(8, 8) if (x + y) % 2 == 0)


def _is_forward(here: Square, there: Square, team: str) -> bool:
    return (there[1] > here[1]) == (team == "black")


def king(here: Square, there: Square, team: str) -> bool:
    return gaps(here, there) == (1, 1)


def king_capture(here: Square, there: Square, team: str) -> list[Square]:
    return between(here, there) if gaps(here, there) == (2, 2) else []


def man(here: Square, there: Square, team: str) -> bool:
    return _is_forward(here, there, team) and king(here, there, team)


def man_capture(here: Square, there: Square, team: str) -> list[Square]:
    return king_capture(here, there, team) if _is_forward(here, there, team) else []


class Checkers(Game):
    title, teams, style = "Checkers", ("black", "white"), "checkers"
    most_quiet, pawns = 80, "Mm"
    has_multiple_jumps = True

    def moves(self, position: Position) -> list[Move]:
        pieces, side = position.pieces, position.side
        ours = [piece for piece in pieces.values() if piece.side == side]
        if position.jumper:
            ours = [pieces[position.jumper]]
        moves = [move for piece in ours for move in _jumps(piece, pieces)] or [
            way.move for piece in ours for to, way in piece.steps.items() if to not in pieces
        ]
        letter, last_rank, crowned = ("m", 1, "k") if side else ("M", 8, "K")
        return [
            move._replace(becomes=crowned)
            if move.there[1] == last_rank and pieces[move.here].letter == letter
            else move
            for move in moves
        ]

    def after(self, position: Position, move: Move) -> Position:
        pieces = self.moved(position.pieces, move)
        if move.takes and not move.becomes and _jumps(pieces[move.there], pieces):
            return Position(self, pieces, position.side, jumper=move.there)
        return Position(self, pieces, 1 - position.side)

    def why_not(self, position: Position, here: Square, there: Square) -> str:
        piece, called = position.pieces[here], position.called(here)
        if position.jumper not in (None, here):
            return f"The piece that has just jumped must go on, and it is not {called}."
        if there in position.pieces:
            return f"{name(there)} is occupied."
        if there in piece.captures:
            return "A jump must be over one of the other side's pieces."
        if there in piece.steps:
            jumper = position.called(self.moves(position)[0].here)
            return f"Jumping is compulsory, and {jumper} can."
        return f"{called.capitalize()} cannot go to {name(there)}: it does not move like that."


def _jumps(piece: Piece, pieces: Mapping[Square, Piece]) -> list[Move]:
    """Its captures that land on an empty square, and take one of the other side's pieces."""
    jumps = []
    for there, way in piece.captures.items():
        (prey,) = way.move.takes
        if there not in pieces and prey in pieces and pieces[prey].side != piece.side:
            jumps.append(way.move)
    return jumps


GAME = Checkers(BOARD, {"M": Kind("man", man, man_capture), "K": Kind("king", king, king_capture)})


def start() -> Position:
    marks = {(x, y): "M" if y < 4 else "m" if y > 5 else "." for x, y in BOARD}
    return Position(GAME, GAME.set_up(marks))
