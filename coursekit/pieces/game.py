"""What the three games have in common: positions, moves, check, and counting the ways to play."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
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
    """A move with its squares as bits, ready to be tried against any position."""

    move: Move
    there: int
    passes: int
    takes: int


@dataclass(frozen=True, eq=False, slots=True)
class Piece:
    """The moves of one piece from one square. A capital letter is for the team that moves first."""

    letter: str
    bit: int
    steps: tuple[Way, ...]
    captures: tuple[Way, ...]
    attacks: dict[Square, Way]  # by the square that is taken


Survey = Callable[[str, Square], Piece]  # finds out about the piece with this letter, there


class Game(ABC):
    """The rules that depend on the whole position."""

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
        return self.teams[1] if letter.islower() else self.teams[0]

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
    """The pieces on the board, and whose turn it is."""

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
            further = depth if there.side == here.side else depth - 1
            total += games(there, further) if further else 1
        return total

    return games(position, depth) if depth else 1


# An enemy that bears on a square: its bit, the bits between, and how many of those it must jump.
Line = tuple[int, int, int]


class RoyalGame(Game):
    """A game with blocking and check: a king must never be left where it can be taken."""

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
            screens = 1 if piece.letter in self.screened else 0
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
            (
                piece.bit,
                way.passes | way.there & ~way.takes,
                1 if piece.letter in self.screened else 0,
            )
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
        subject = called[0].upper() + called[1:]
        if there in pieces and pieces[there].letter.islower() == position.side:
            return f"You cannot take your own piece, {position.called(there)}."
        ours, theirs, _ = self.sides(position)
        occupied, enemy = (sum(p.bit for p in some) for some in (ours + theirs, theirs))
        for move in self.candidates(position, ours, occupied, enemy):
            if move[:2] == (here, there):
                then = self.after(position, move, self.survey)
                return self.exposure(Position(self, then.pieces, position.side))
        if there in pieces:
            usual, other = piece.captures, piece.steps
        else:
            usual, other = piece.steps, piece.captures
        way = next((one for one in usual if one.move.there == there), None)
        if not way and any(one.move.there == there for one in other):
            only = "cannot capture that way" if there in pieces else "goes that way only to capture"
            return f"{subject} {only}."
        if not way and any(square not in self.board for square in between(here, there)):
            return f"{subject} cannot go to {name(there)}: there is a hole in the way."
        if not way:
            return f"{subject} cannot go to {name(there)}: it does not move like that."
        in_the_way = [square for square, one in pieces.items() if one.bit & way.passes]
        if there in pieces and piece.letter in self.screened:
            return f"To capture, {called} must jump exactly one piece, not {len(in_the_way)}."
        if not in_the_way:
            return f"{subject} would have nothing to take."
        return f"{subject} is blocked by {position.called(in_the_way[0])}."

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
