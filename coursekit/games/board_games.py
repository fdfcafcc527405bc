"""The rules for any position of chess, checkers or xiangqi. The team that moves first is MAX."""

from coursekit.display import Picture
from coursekit.display.grid import square_of
from coursekit.errors import CourseError
from coursekit.games.rules import Clicks, FullRules
from coursekit.pieces.game import Position
from coursekit.words import quote

WIN = 1_000_000
_WORTH: dict[str, float] = {"pawn": 1, "rook": 5, "queen": 9, "man": 2, "soldier": 1, "adviser": 2}
_WORTH |= {"elephant": 2, "horse": 4, "cannon": 4.5, "chariot": 9}  # any other piece is worth 3


def moves(position: Position) -> list[Position]:
    if not isinstance(position, Position):
        raise CourseError(f"Give a position, such as chess.start(), and not {quote(position)}.")
    return [position.after_legal(move) for move in position.moves()]


def _has_ended(position: Position) -> bool:
    return not (position.moves() if isinstance(position, Position) else moves(position))


def to_move(position: Position) -> str:
    return "min" if position.side else "max"


def utility(position: Position) -> float:
    """A sooner win is worth a little more."""
    if (winner := position.winner()) is None:
        return 0
    win = WIN + 1 / (1 + position.played)
    return win if winner == position.game.teams[0] else -win


def material(position: Position) -> float:
    """An evaluation: what each piece is worth, and a little for each square within its reach."""
    total = 0.0
    for piece in position.pieces.values():
        worth = _WORTH.get(position.game.kinds[piece.letter.upper()].name, 3)
        total += (-1 if piece.side else 1) * (worth + len(piece.steps) / 100)
    return total


def _board(position: Position, before: Position | None, clicks: Clicks) -> Picture:
    earlier = (before or position).pieces
    changed = earlier.keys() ^ position.pieces.keys()
    changed |= {at for at, piece in position.pieces.items() if earlier.get(at) is not piece}
    marks = dict.fromkeys(changed, "reached")
    for here in map(square_of, clicks[:1]):
        marks |= {move.there: "legal" for move in position.moves() if move.here == here}
        marks[here] = "written"
    return position.picture(marks, clickable=True)


def _clicks(position: Position) -> list[Clicks]:
    return [tuple(f"{x} {y}" for x, y in move[:2]) for move in position.moves()]


def _draw(position: Position) -> Picture:
    return position.picture().scaled(0.7)


BOARD_GAMES = FullRules(
    moves,
    to_move,
    utility,
    _draw,
    WIN,
    material,
    clicks=_clicks,
    board=_board,
    has_ended=_has_ended,
)
