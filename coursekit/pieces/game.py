"""What the three games have in common: positions, moves, check, and counting the ways to play."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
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
    """A kind of piece, with the functions by which it moves and captures."""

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
    """A move that a piece could make on an empty board, and the squares that it passes over."""

    move: Move
    passes: frozenset[Square]
    jumps: int = 0  # how many of those squares must have a piece on them

    def is_open(self, occupied: set[Square]) -> bool:
        return len(self.passes & occupied) == self.jumps


@dataclass(frozen=True, eq=False, slots=True)
class Piece:
    """One piece on one square, with its steps and its captures by the square where each ends."""

    letter: str
    side: int  # 0 for the team that moves first, whose letters are capitals
    steps: dict[Square, Way]
    captures: dict[Square, Way]


class Game(ABC):
    """The rules that depend on the whole position."""

    title: str
    teams: tuple[str, str]
    style = "squares"
    cannons = ""  # the letters of pieces that capture only over exactly one other
    # A game is drawn after so many moves with no capture, and none by a piece that cannot go back.
    most_quiet, pawns = 100, ""
    has_multiple_jumps = False  # whether a capture may leave its player with more to do
    has_stalemate = False  # whether it is a draw if a player has no move, and is not in check
    defeat = "{loser} cannot move, so {winner} wins."

    def __init__(self, board: Board, kinds: Mapping[str, Kind]) -> None:
        self.board, self.kinds = board, kinds
        self.piece_on = cache(self._piece_on)

    @abstractmethod
    def moves(self, position: "Position") -> list[Move]: ...

    @abstractmethod
    def why_not(self, position: "Position", here: Square, there: Square) -> str:
        """What is wrong with a move that is not legal, though the piece is the player's own."""

    def after(self, position: "Position", move: Move) -> "Position":
        return Position(self, self.moved(position.pieces, move), 1 - position.side)

    def moved(self, pieces: Mapping[Square, Piece], move: Move) -> dict[Square, Piece]:
        """The pieces as this move leaves them."""
        after = dict(pieces)
        letter = after.pop(move.here).letter
        for square in move.takes:
            del after[square]
        after[move.there] = self.piece_on(move.there, move.becomes or letter)
        return self.moved(after, move.partner) if move.partner else after

    def giving_check(self, position: "Position") -> list[Square]:
        """The pieces that give check, in a game that has such a thing."""
        return []

    def passes(self, letter: str, here: Square, there: Square) -> list[Square]:
        """The squares that have to be empty."""
        return between(here, there)

    def team_of(self, letter: str) -> str:
        return self.teams[1] if letter.islower() else self.teams[0]

    def set_up(self, marks: Mapping[Square, str]) -> dict[Square, Piece]:
        return {here: self.piece_on(here, mark) for here, mark in marks.items() if mark != "."}

    def _piece_on(self, here: Square, letter: str) -> Piece:
        _, move, capture = self.kinds[letter.upper()]
        team = self.team_of(letter)
        return self.piece_with(reach(move, capture, here, team, self.board), here, letter)

    def piece_with(self, said: Reach, here: Square, letter: str) -> Piece:
        """The piece that has this reach, except that nothing slides across a hole."""
        piece = Piece(letter, 1 if letter.islower() else 0, {}, {})
        for there, takes in [*((there, ()) for there in said.moves), *said.captures.items()]:
            passes = frozenset(self.passes(letter, here, there))
            if passes <= self.board.squares:
                ways = piece.captures if takes else piece.steps
                jumps = 1 if takes and letter in self.cannons else 0
                ways[there] = Way(Move(here, there, takes), passes, jumps)
        return piece


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Position:
    """The pieces on the board, and whose turn it is."""

    game: Game
    pieces: Mapping[Square, Piece]
    side: int = 0  # whose turn it is: 0 or 1
    castling: str = ""
    passed: Square | None = None  # the square that a pawn has just passed over
    jumper: Square | None = None  # a piece that is part of the way through a multiple jump
    quiet: int = 0  # the moves since the last capture, or the last by a pawn
    played: int = 0  # the moves since the position was set up

    @property
    def turn(self) -> str:
        return self.game.teams[self.side]

    def moves(self) -> list[Move]:
        """Every legal move. In checkers, each jump of a multiple jump is a move of its own."""
        return [] if self.quiet >= self.game.most_quiet else self.game.moves(self)

    def winner(self) -> str | None:
        """The team that has won. It is None in a draw, and while there are still moves."""
        is_spared = self.game.has_stalemate and not self.game.giving_check(self)
        return None if is_spared or self.game.moves(self) else self.game.teams[1 - self.side]

    def ending(self) -> str:
        if self.game.moves(self):
            return f"The game is drawn: {self.quiet // 2} moves each have made no progress."
        if winner := self.winner():
            return self.game.defeat.format(loser=self.turn.title(), winner=winner)
        return f"Stalemate: {self.turn} cannot move, so the game is drawn."

    def after(self, move: Move) -> "Position":
        if move not in self.moves():
            raise CourseError(f"{quote(move)} is not legal here. Give one of position.moves().")
        return self.after_legal(move)

    def after_legal(self, move: Move) -> "Position":
        """`after`, for a move that is known to be legal."""
        is_progress = move.takes or self.pieces[move.here].letter in self.game.pawns
        quiet = 0 if is_progress else self.quiet + 1
        return replace(self.game.after(self, move), quiet=quiet, played=self.played + 1)

    def choose(self, here: Square, there: Square, becomes: str = "Q") -> Move | str:
        """The legal move between two squares, or else the reason that there is none."""
        moves = self.moves()
        found = [move for move in moves if move[:2] == (here, there)]
        if found:
            wanted = [m for m in found if len(found) == 1 or m.becomes.upper() == becomes.upper()]
            return wanted[0] if wanted else f"A pawn cannot become {quote(becomes)}."
        if not moves:
            return f"The game is over. {self.ending()}"
        if here not in self.pieces:
            return f"There is no piece on {name(here)}."
        if self.pieces[here].side != self.side:
            return f"It is {self.turn}'s turn."
        if there not in self.game.board:
            return f"{name(there)} is not one of this game's squares."
        if here == there:
            return "Staying put is not a move."
        return self.game.why_not(self, here, there)

    def king(self, side: int) -> Square:
        letter = "k" if side else "K"
        return next(square for square, piece in self.pieces.items() if piece.letter == letter)

    def called(self, square: Square) -> str:
        return f"the {self.game.kinds[self.pieces[square].letter.upper()].name} on {name(square)}"

    def status(self) -> str:
        if not self.moves():
            return self.ending()
        if self.jumper:
            return f"{self.turn.title()} must jump again."
        if self.game.giving_check(self):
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
    game, allowance = position.game, rules.limit(limit)

    def games(here: Position, depth: int) -> int:
        nonlocal allowance
        if (allowance := allowance - 1) < 0:
            raise CourseError(
                f"perft has looked at {limit:,} positions, which is its limit. Ask for less "
                "depth, or pass a larger limit."
            )
        moves = game.moves(here)
        if depth == 1 and not (game.has_multiple_jumps and any(move.takes for move in moves)):
            return len(moves)
        total = 0
        for move in moves:
            there = game.after(here, move)
            further = depth if there.side == here.side else depth - 1
            total += games(there, further) if further else 1
        return total

    return games(position, depth) if depth else 1


class RoyalGame(Game):
    """A game with blocking and check, in which a piece captures by landing on its prey."""

    def moves(self, position: Position) -> list[Move]:
        """The moves that nothing blocks, and that leave the king where it cannot be taken."""
        king, occupied = position.king(position.side), set(position.pieces)
        on_the_king = self.threats(position, king)
        legal = []
        for move in self.candidates(position):
            threats = self.threats(position, move.there) if move.here == king else on_the_king
            if not threats or _is_safe(move, threats, occupied):
                legal.append(move)
        return legal

    def candidates(self, position: Position) -> list[Move]:
        """The moves that nothing blocks, whether or not they leave the king safe."""
        pieces, occupied, moves = position.pieces, set(position.pieces), []
        for piece in pieces.values():
            if piece.side != position.side:
                continue
            for there, way in piece.steps.items():
                if occupied.isdisjoint(way.passes) and there not in occupied:
                    moves.append(way.move)
            for there, way in piece.captures.items():
                if there in pieces and pieces[there].side != piece.side and way.is_open(occupied):
                    moves.append(way.move)
        return moves

    def threats(self, position: Position, target: Square) -> list[Way]:
        """The waiting player's ways to capture on this square, whether or not they are open."""
        return [
            piece.captures[target]
            for piece in position.pieces.values()
            if piece.side != position.side and target in piece.captures
        ]

    def attackers(self, position: Position, target: Square) -> list[Square]:
        """Where the waiting player has a piece that could capture on this square."""
        occupied = set(position.pieces)
        return [way.move.here for way in self.threats(position, target) if way.is_open(occupied)]

    def giving_check(self, position: Position) -> list[Square]:
        return self.attackers(position, position.king(position.side))

    def why_not(self, position: Position, here: Square, there: Square) -> str:
        pieces, piece, called = position.pieces, position.pieces[here], position.called(here)
        subject = called[0].upper() + called[1:]
        if there in pieces and pieces[there].side == position.side:
            return f"You cannot take your own piece, {position.called(there)}."
        for move in self.candidates(position):
            if move[:2] == (here, there):
                return self.why_unsafe(Position(self, self.moved(pieces, move), position.side))
        if way := (piece.captures if there in pieces else piece.steps).get(there):
            in_the_way = [square for square in pieces if square in way.passes]
            if way.jumps:
                return f"To capture, {called} must jump exactly one piece, not {len(in_the_way)}."
            return f"{subject} is blocked by {position.called(in_the_way[0])}."
        if there in piece.steps:
            return f"{subject} cannot capture that way."
        if there in piece.captures:
            return f"{subject} goes that way only to capture."
        if any(square not in self.board for square in between(here, there)):
            return f"{subject} cannot go to {name(there)}: there is a hole in the way."
        return f"{subject} cannot go to {name(there)}: it does not move like that."

    def why_unsafe(self, position: Position) -> str:
        """Why the player to move may not leave the pieces like this."""
        attacker = position.called(self.giving_check(position)[0])
        return f"That would leave your {self.kinds['K'].name} in check from {attacker}."


def _is_safe(move: Move, threats: list[Way], occupied: set[Square]) -> bool:
    """Whether, after this move, each threat is blocked or its piece is taken."""
    then = occupied.difference([move.here, *move.takes])
    then.add(move.there)
    return not any(way.is_open(then) and way.move.here not in move.takes for way in threats)
