"""Xiangqi, or Chinese chess, on 9 by 10 points. Red is at the bottom, and moves first."""

from coursekit.pieces.board import Board, Square, between, gaps, marks_of
from coursekit.pieces.chess import knight, rook
from coursekit.pieces.game import Kind, Move, Position, RoyalGame, Way
from coursekit.pieces.piece import by_landing

BOARD = Board.rectangle(9, 10)
START = """
    rheakaehr
    .........
    .c.....c.
    s.s.s.s.s
    .........
    .........
    S.S.S.S.S
    .C.....C.
    .........
    RHEAKAEHR
"""


def _rank(point: Square, team: str) -> int:
    """Counting from the team's own edge. The river runs between 5 and 6."""
    return point[1] if team == "red" else 11 - point[1]


def _in_palace(point: Square, team: str) -> bool:
    return 4 <= point[0] <= 6 and _rank(point, team) <= 3


def general(here: Square, there: Square, team: str) -> bool:
    return sum(gaps(here, there)) == 1 and _in_palace(there, team)


def adviser(here: Square, there: Square, team: str) -> bool:
    return gaps(here, there) == (1, 1) and _in_palace(there, team)


def elephant(here: Square, there: Square, team: str) -> bool:
    return gaps(here, there) == (2, 2) and _rank(there, team) <= 5


def soldier(here: Square, there: Square, team: str) -> bool:
    advance = _rank(there, team) - _rank(here, team)
    return sum(gaps(here, there)) == 1 and (advance == 1 or advance == 0 and _rank(here, team) > 5)


class Xiangqi(RoyalGame):
    title, teams, style, cannons = "Xiangqi", ("red", "black"), "points", "Cc"
    most_quiet = 120

    def passes(self, letter: str, here: Square, there: Square) -> list[Square]:
        if letter in "Hh":  # a horse takes one step straight, and then one diagonally
            (x, y), (new_x, new_y) = here, there
            return [(x + int((new_x - x) / 2), y + int((new_y - y) / 2))]
        return between(here, there)

    def threats(self, position: Position, target: Square) -> list[Way]:
        """The two generals may not face each other along an open file."""
        threats, other = super().threats(position, target), position.king(1 - position.side)
        if other[0] == target[0]:
            threats.append(Way(Move(other, target), frozenset(between(other, target))))
        return threats

    def why_not(self, position: Position, here: Square, there: Square) -> str:
        letter, team = position.pieces[here].letter.upper(), position.turn
        if letter in "KA" and not _in_palace(there, team):
            return f"{position.called(here).capitalize()} may not leave its palace."
        if letter == "E" and _rank(there, team) > 5:
            return "An elephant may not cross the river."
        return super().why_not(position, here, there)

    def why_unsafe(self, position: Position) -> str:
        if position.pieces[self.giving_check(position)[0]].letter in "Kk":
            return "That would leave the two generals facing each other."
        return super().why_unsafe(position)


_MOVES = {"general": general, "adviser": adviser, "elephant": elephant, "horse": knight}
_MOVES |= {"chariot": rook, "cannon": rook, "soldier": soldier}
GAME = Xiangqi(
    BOARD,
    {k: Kind(name, move, by_landing(move)) for k, (name, move) in zip("KAEHRCS", _MOVES.items())},
)


def start() -> Position:
    return Position(GAME, GAME.set_up(marks_of(START)))
