"""Pieces as processes: the one loop that every piece runs, and the referee that directs them.

A piece knows its own square, and no other's. Only the referee holds the whole position.
"""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from coursekit import guard, search
from coursekit.display import Picture
from coursekit.errors import CourseError
from coursekit.pieces import pictures
from coursekit.pieces.board import Board, Square, between, is_square, name
from coursekit.processes import Crash, Life, Process
from coursekit.words import name_of, quote

if TYPE_CHECKING:
    from coursekit.pieces.game import Move, Position

MoveFunction = Callable[[Square, Square, str], object]  # (here, there, team): whether it may
CaptureFunction = Callable[[Square, Square, str], Any]  # the same, but: the squares that it takes

CHESS_BOARD = Board.rectangle(8, 8)
SECONDS = 10  # for a search with a learner's move function

T = TypeVar("T")


def piece_loop(
    me: Process,
    move: MoveFunction,
    capture: CaptureFunction,
    square: Square,
    team: str,
    board: Board = CHESS_BOARD,
) -> Life:
    if square not in board:
        raise Crash("invalid_destination", square)
    while True:
        match message := (yield None):
            case (Process() as asker, "move" | "capture" as verb, there) if is_square(there):
                if there not in board:
                    raise Crash("invalid_destination", there)
                rule = move if verb == "move" else capture
                is_allowed = there != square and rule(square, there, team)
                square = there if is_allowed else square
                me.send(asker, ("yes" if is_allowed else "no", square))
            case (Process() as asker, "location"):
                me.send(asker, square)
            case (Process() as asker, "reach"):
                me.send(asker, reach(move, capture, square, team, board))
            case ("promote", new_move, new_capture) if callable(new_move) and callable(new_capture):
                move, capture = new_move, new_capture
            case "done":
                return None
            case _:
                raise Crash("unknown_message", message)


@dataclass(frozen=True, repr=False)
class Reach:
    """Where a piece could go if the board were otherwise empty, and what it would take."""

    moves: tuple[Square, ...]
    captures: dict[Square, tuple[Square, ...]]

    def __repr__(self) -> str:
        return f"{len(self.moves)} moves, {len(self.captures)} captures"


def reach(
    move: MoveFunction, capture: CaptureFunction, here: Square, team: str, board: Iterable[Square]
) -> Reach:
    others = [there for there in board if there != here]
    taken = {there: squares for there in others if (squares := capture(here, there, team))}
    return Reach(
        tuple(there for there in others if move(here, there, team)),
        {
            there: (there,) if squares is True else tuple(squares)
            for there, squares in taken.items()
        },
    )


def by_landing(move: MoveFunction) -> CaptureFunction:
    """The capture function of a piece that takes whatever is on the square that it moves to."""

    def capture(here: Square, there: Square, team: str) -> list[Square]:
        return [there] if move(here, there, team) else []

    capture.__name__ = f"{getattr(move, '__name__', 'its')}_capture"
    return capture


# The referee


def referee(me: Process, position: "Position") -> Life:
    """Spawns a process for each piece, and then takes requests, strictly one at a time.

    All that it knows of how a piece moves is what that piece has told it.
    """
    game, processes = position.game, {}
    for square, piece in position.pieces.items():
        kind, team = game.kinds[piece.letter.upper()], game.team_of(piece.letter)
        rules, title = (kind.move, kind.capture), f"{kind.name} {name(square)}"
        processes[square] = me.spawn(piece_loop, *rules, square, team, game.board, name=title)
    said = yield from _ask(me, processes, list(processes))
    pieces = {s: game.piece(piece.letter, s, said[s]) for s, piece in position.pieces.items()}
    position = replace(position, pieces=pieces)
    while True:
        match message := (yield None):
            case (Process() as asker, "play", here, there, *new) if _is_well_formed(
                here, there, new
            ):
                move = position.choose(here, there, *new)
                if isinstance(move, str):
                    me.send(asker, ("no", move))
                else:
                    position = yield from _carry_out(me, processes, position, move)
                    me.send(asker, ("yes", position.status()))
            case (Process() as asker, "moves"):
                me.send(asker, position.moves())
            case (Process() as asker, "position"):
                me.send(asker, position)
            case "done":
                for process in processes.values():
                    me.send(process, "done")
                return None
            case _:
                raise Crash("unknown_message", message)


def _is_well_formed(here: object, there: object, new: list[object]) -> bool:
    return is_square(here) and is_square(there) and [type(one) for one in new] in ([], [str])


def _ask(
    me: Process, processes: dict[Square, Process], squares: list[Square]
) -> Generator[Process, Any, dict[Square, Reach]]:
    """The reach of the piece on each of these squares, as it reports it."""
    said = {}
    for square in squares:
        me.send(processes[square], (me, "reach"))
        said[square] = yield processes[square]
    return said


def _carry_out(
    me: Process, processes: dict[Square, Process], position: "Position", move: "Move"
) -> Generator[Process, Any, "Position"]:
    """Waiting for a piece's reply leaves other requests in the mailbox, so none can cut in."""
    game, parts = position.game, [move, move.partner] if move.partner else [move]
    for square in move.takes:
        me.send(processes.pop(square), "done")
    for part in parts:
        process = processes[part.there] = processes.pop(part.here)
        # A king does not know about castling, so it is walked there a square at a time.
        for square in [*(between(*part[:2]) if part.partner else []), part.there]:
            me.send(process, (me, "capture" if part.takes else "move", square))
            if (reply := (yield process)) != ("yes", square):
                raise Crash("piece_refused", reply)
    if move.becomes:
        kind = game.kinds[move.becomes.upper()]
        me.send(processes[move.there], ("promote", kind.move, kind.capture))
    said = yield from _ask(me, processes, [part.there for part in parts])
    return game.after(
        position, move, lambda letter, square: game.piece(letter, square, said[square])
    )


# A lone piece on a board


def shortest_route(
    move: MoveFunction, start: Square, goal: Square, board: Board = CHESS_BOARD
) -> search.Run:
    """The fewest moves that take a piece from start to goal.

    >>> shortest_route(lambda here, there, team: there[0] == here[0] + 1, (1, 1), (4, 8)).cost
    3
    """
    board = board if isinstance(board, Board) else Board(board)
    for square in (start, goal):
        if square not in board:
            raise CourseError(f"{quote(square)} is not on the board. A square is (x, y), from 1.")
    run = _explore_guarded(move, board, partial(search.breadth_first, start, goal))
    return replace(run, draw=partial(_alone, board))


def wave_from(move: MoveFunction, start: Square, board: Board) -> dict[Square, int]:
    """The fewest moves from the start to each square that the piece can reach."""
    return _explore_guarded(move, board, partial(search.distances, start))


def try_everywhere(move: MoveFunction, board: Board, team: str) -> None:
    """Raise now, and clearly, if a learner's function would fail on some square."""
    _explore_guarded(move, board, lambda moves: list(map(moves, board)), team)


def _explore_guarded(
    move: MoveFunction, board: Board, explore: Callable[[Any], T], team: str = "white"
) -> T:
    """Hand a learner's function to a search, as the moves of a lone piece."""

    def moves(here: Square) -> list[Square]:
        return [there for there in board if there != here and move(here, there, team)]

    if guard.is_active():
        return explore(moves)
    ending = guard.guarded(partial(explore, moves), SECONDS)
    if ending.mistake:
        trouble = f"{name_of(move)} {ending.what}. {ending.where}".strip()
        raise CourseError(f"Called with (here, there, team), {trouble}")
    return cast(T, ending.value)


def _alone(board: Board, square: Square) -> Picture:
    picture = pictures.board(board.squares, {square: ("•", "black")})
    return picture.scaled(0.45).saying(name(square))
