"""Blocking and check, for the games in which a king must never be left where it can be taken."""

from collections.abc import Iterable

from coursekit.pieces.board import Square, between, name
from coursekit.pieces.game import Game, Move, Piece, Position

# An enemy that bears on a square: its bit, the bits between, and how many of those it must jump.
Line = tuple[int, int, int]


class RoyalGame(Game):
    screened = ""  # the letters of pieces that capture only over exactly one other

    def moves(self, position: Position) -> list[Move]:
        ours, theirs, king = self.sides(position)
        own, enemy = sum([piece.bit for piece in ours]), sum([piece.bit for piece in theirs])
        occupied, bits, lines = own | enemy, self.board.bits, self.lines(theirs, king)
        legal = []
        for move in self.candidates(position, ours, occupied, enemy):
            if lines or move.here == king:
                taken = sum([bits[square] for square in move.takes])
                then = occupied ^ bits[move.here] ^ taken | bits[move.there]
                threats = self.lines(theirs, move.there) if move.here == king else lines
                if attackers(threats, then, taken):
                    continue
            legal.append(move)
        return legal

    def sides(self, position: Position) -> tuple[list[Piece], list[Piece], Square]:
        """The pieces of the player to move, those of the other, and where the first's king is."""
        ours, theirs, king, side = [], [], (0, 0), position.side
        for square, piece in position.pieces.items():
            if piece.letter.islower() == side:
                ours.append(piece)
                king = square if piece.letter in "Kk" else king
            else:
                theirs.append(piece)
        return ours, theirs, king

    def candidates(
        self, position: Position, ours: list[Piece], occupied: int, enemy: int
    ) -> list[Move]:
        """The moves that nothing blocks, whether or not they leave the king safe."""
        moves = []
        for piece in ours:
            screens = piece.letter in self.screened
            for move, there, passes, _ in piece.steps:
                if not (there | passes) & occupied:
                    moves.append(move)
            for move, there, passes, takes in piece.captures:
                if (
                    takes & enemy == takes
                    and not there & occupied & ~takes
                    and (passes & occupied).bit_count() == screens
                ):
                    moves.append(move)
        return moves

    def lines(self, theirs: list[Piece], target: Square) -> list[Line]:
        return [
            (piece.bit, way.passes | way.there & ~way.takes, piece.letter in self.screened)
            for piece in theirs
            if (way := piece.attacks.get(target))
        ]

    def checkers_of(self, position: Position) -> list[Square]:
        """The pieces that could take the king of the player to move."""
        _, theirs, king = self.sides(position)
        occupied = sum(piece.bit for piece in position.pieces.values())
        found = attackers(self.lines(theirs, king), occupied)
        return [square for square, piece in position.pieces.items() if piece.bit & found]

    def why_not(self, position: Position, here: Square, there: Square) -> str:
        pieces, piece, called = position.pieces, position.pieces[here], position.called(here)
        if there in pieces and pieces[there].letter.islower() == position.side:
            return f"You cannot take your own piece, {position.called(there)}."
        ours, theirs, _ = self.sides(position)
        occupied, enemy = (sum(p.bit for p in some) for some in (ours + theirs, theirs))
        for move in self.candidates(position, ours, occupied, enemy):
            if move[:2] == (here, there):
                then = self.after(position, move, self.survey)
                return self.exposure(Position(self, then.pieces, position.side))
        usual, other = (piece.captures, piece.steps)[:: 1 if there in pieces else -1]
        way = next((one for one in usual if one.move.there == there), None)
        if not way and any(one.move.there == there for one in other):
            only = "cannot capture that way" if there in pieces else "goes that way only to capture"
            return f"T{called[1:]} {only}."
        if not way and any(square not in self.board for square in between(here, there)):
            return f"T{called[1:]} cannot go to {name(there)}: there is a hole in the way."
        if not way:
            return f"T{called[1:]} cannot go to {name(there)}: it does not move like that."
        in_the_way = [square for square, one in pieces.items() if one.bit & way.passes]
        if there in pieces and piece.letter in self.screened:
            return f"To capture, {called} must jump exactly one piece, not {len(in_the_way)}."
        if not in_the_way:
            return f"T{called[1:]} would have nothing to take."
        return f"T{called[1:]} is blocked by {position.called(in_the_way[0])}."

    def exposure(self, position: Position) -> str:
        attacker = position.called(self.checkers_of(position)[0])
        return f"That would leave your {self.kinds['K'].name} in check from {attacker}."


def attackers(lines: Iterable[Line], occupied: int, taken: int = 0) -> int:
    """The bits of the enemies, other than those taken, whose lines are open."""
    found = 0
    for bit, passes, screens in lines:
        if not bit & taken and (passes & occupied).bit_count() == screens:
            found |= bit
    return found
