"""What the three games have in common: positions, moves, and counting the ways to play."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from numbers import Integral
from typing import NamedTuple

from coursekit.display import Picture
from coursekit.display.notes import card
from coursekit.errors import CourseError
from coursekit.pieces import pictures
from coursekit.pieces.board import Board, Square, between, name
from coursekit.pieces.piece import CaptureFunction, MoveFunction, Reach, reach
from coursekit.search import rules
from coursekit.words import quote

PERFT_LIMIT, DEEPEST = 300_000, 100


class Kind(NamedTuple):
    name: str
    move: MoveFunction
    capture: CaptureFunction


class Move(NamedTuple):
    here: Square
    there: Square
    takes: tuple[Square, ...] = ()
    becomes: str = ""  # a letter, for a promotion
    partner: "Move | None" = None  # the rook's part in castling

    def __repr__(self) -> str:
        return f"{name(self.here)}{name(self.there)}{self.becomes.lower()}"


class Way(NamedTuple):
    """A move with its squares as bits, ready to be tried against any position."""

    move: Move
    there: int
    passes: int
    takes: int


@dataclass(frozen=True, eq=False, slots=True)
class Piece:
    """What a piece has said of itself. A capital letter is for the team that moves first."""

    letter: str
    bit: int
    steps: tuple[Way, ...]
    captures: tuple[Way, ...]
    attacks: dict[Square, Way]  # by the square that is taken


Survey = Callable[[str, Square], Piece]  # finds out about the piece with this letter, there


class Game(ABC):
    """The rules that no piece can know alone."""

    title: str
    teams: tuple[str, str]
    style = "squares"

    def __init__(self, board: Board, kinds: Mapping[str, Kind]) -> None:
        self.board, self.kinds = board, kinds
        self.survey: Survey = cache(self._survey)

    @abstractmethod
    def moves(self, position: "Position") -> list[Move]: ...

    @abstractmethod
    def why_not(self, position: "Position", here: Square, there: Square) -> str:
        """What is wrong with a move that is not legal, though the piece is the player's own."""

    def after(self, position: "Position", move: Move, survey: Survey) -> "Position":
        return Position(self, moved(position.pieces, move, survey), 1 - position.side)

    def may_go_on(self, moves: list[Move]) -> bool:
        """Whether one of these moves might leave its player with more to do."""
        return False

    def checkers_of(self, position: "Position") -> list[Square]:
        """The pieces that give check, in a game that has such a thing."""
        return []

    def ending(self, position: "Position") -> str:
        """The result, when there is no legal move."""
        return f"{position.turn.title()} cannot move, so {self.teams[1 - position.side]} wins."

    def passes(self, letter: str, here: Square, there: Square) -> list[Square]:
        """The squares that have to be empty."""
        return between(here, there)

    def team_of(self, letter: str) -> str:
        return self.teams[letter.islower()]

    def set_up(self, marks: Mapping[Square, str]) -> dict[Square, Piece]:
        return {square: self.survey(mark, square) for square, mark in marks.items() if mark != "."}

    def _survey(self, letter: str, square: Square) -> Piece:
        _, move, capture = self.kinds[letter.upper()]
        team = self.team_of(letter)
        return self.piece(letter, square, reach(move, capture, square, team, self.board))

    def piece(self, letter: str, here: Square, said: Reach) -> Piece:
        bits = self.board.bits

        def way(there: Square, takes: tuple[Square, ...]) -> list[Way]:
            passed = [one for one in self.passes(letter, here, there) if one not in takes]
            if any(square not in self.board for square in [*passed, *takes]):
                return []  # nothing slides across a hole
            masks = [sum(bits[square] for square in squares) for squares in (passed, takes)]
            return [Way(Move(here, there, takes), bits[there], *masks)]

        steps = [one for there in said.moves for one in way(there, ())]
        captures = [one for there, takes in said.captures.items() for one in way(there, takes)]
        attacks = {square: one for one in captures for square in one.move.takes}
        return Piece(letter, bits[here], tuple(steps), tuple(captures), attacks)


def moved(pieces: Mapping[Square, Piece], move: Move, survey: Survey) -> dict[Square, Piece]:
    after = dict(pieces)
    letter = after.pop(move.here).letter
    for square in move.takes:
        del after[square]
    after[move.there] = survey(move.becomes or letter, move.there)
    return moved(after, move.partner, survey) if move.partner else after


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Position:
    game: Game
    pieces: Mapping[Square, Piece]
    side: int = 0  # whose turn it is: 0 or 1
    castling: str = ""
    passed: Square | None = None  # the square that a pawn has just passed over
    jumper: Square | None = None  # a piece that is part of the way through a multiple jump

    @property
    def turn(self) -> str:
        return self.game.teams[self.side]

    def moves(self) -> list[Move]:
        """Every legal move. In checkers, each jump of a multiple jump is a move of its own."""
        return self.game.moves(self)

    def after(self, move: Move) -> "Position":
        if move not in self.moves():
            raise CourseError(f"{quote(move)} is not legal here. Give one of position.moves().")
        return self.game.after(self, move, self.game.survey)

    def choose(self, here: Square, there: Square, becomes: str = "Q") -> Move | str:
        """The legal move between two squares, or else the reason that there is none."""
        moves = self.moves()
        found = [move for move in moves if move[:2] == (here, there)]
        if found:
            wanted = [m for m in found if len(found) == 1 or m.becomes.upper() == becomes.upper()]
            return wanted[0] if wanted else f"A pawn cannot become {quote(becomes)}."
        if not moves:
            return f"The game is over. {self.game.ending(self)}"
        if here not in self.pieces:
            return f"There is no piece on {name(here)}."
        if self.pieces[here].letter.islower() != self.side:
            return f"It is {self.turn}'s turn."
        if there not in self.game.board:
            return f"{name(there)} is not one of this game's squares."
        if here == there:
            return "Staying put is not a move."
        return self.game.why_not(self, here, there)

    def called(self, square: Square) -> str:
        return f"the {self.game.kinds[self.pieces[square].letter.upper()].name} on {name(square)}"

    def status(self) -> str:
        if not self.moves():
            return self.game.ending(self)
        if self.jumper:
            return f"{self.turn.title()} must jump again."
        if self.game.checkers_of(self):
            return f"Check! {self.turn.title()} to move."
        return f"{self.turn.title()} to move."

    def _key(self) -> tuple[object, ...]:
        return self.game.title, repr(self), self.castling, self.passed, self.jumper

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._key() == other._key()

    def __deepcopy__(self, memo: object) -> "Position":
        return self  # it never changes

    def __hash__(self) -> int:
        return hash(self._key())

    def picture(
        self, marks: Mapping[Square, str] | None = None, clickable: bool = False
    ) -> Picture:
        men = {
            square: (piece.letter.upper(), self.game.team_of(piece.letter))
            for square, piece in self.pieces.items()
        }
        picture = pictures.board(self.game.board.squares, men, marks, self.game.style, clickable)
        return picture.saying(f"{self.game.title}. {self.status()}")

    def __repr__(self) -> str:
        letters = {square: piece.letter for square, piece in self.pieces.items()}
        return f"{self.game.board.drawing(letters)}\n{self.turn} to move"

    def _repr_html_(self) -> str:
        return card("", self.status(), picture=self.picture())


def perft(position: Position, depth: int, limit: int = PERFT_LIMIT) -> int:
    """How many different games of just this many turns there are. `limit` bounds the work."""
    if not isinstance(position, Position):
        raise CourseError(f"perft needs a position, such as chess.start(), not {quote(position)}.")
    if not isinstance(depth, Integral) or not 0 <= depth <= DEEPEST:
        raise CourseError(f"The depth is {quote(depth)}. Give a whole number from 0 to {DEEPEST}.")
    game, left = position.game, rules.limit(limit)

    def games(here: Position, depth: int) -> int:
        nonlocal left
        if (left := left - 1) < 0:
            raise CourseError(
                f"perft has looked at {limit:,} positions, which is its limit. Ask for less "
                "depth, or pass a larger limit."
            )
        moves = game.moves(here)
        if depth == 1 and not game.may_go_on(moves):
            return len(moves)
        total = 0
        for move in moves:
            there = game.after(here, move, game.survey)
            further = depth - (there.side != here.side)
            total += games(there, further) if further else 1
        return total

    return games(position, depth) if depth else 1
