"""A piece as a process. It knows its own square and how it moves, and nothing of the others."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar, cast

from coursekit import guard, search
from coursekit.display import Picture
from coursekit.errors import CourseError
from coursekit.pieces import pictures
from coursekit.pieces.board import Board, Square, is_square, name
from coursekit.processes import Crash, Process, ProcessGenerator
from coursekit.words import name_of, quote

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
) -> ProcessGenerator:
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


# A lone piece on a board


def shortest_route(
    move: MoveFunction, start: Square, goal: Square, board: Board = CHESS_BOARD
) -> search.Run:
    """The fewest moves that take a piece from start to goal.

    >>> shortest_route(lambda here, there, team: there[0] == here[0] + 1, (1, 1), (4, 8)).cost
    3
    """
    board = Board(board)  # any collection of squares will do
    for square in (start, goal):
        if square not in board:
            raise CourseError(f"{quote(square)} is not on the board. A square is (x, y), from 1.")
    run = explore_alone(move, board, partial(search.breadth_first, start, goal))
    return replace(run, draw=partial(_draw_alone, board))


def explore_alone(
    move: MoveFunction, board: Board, explore: Callable[[Any], T], team: str = "white"
) -> T:
    """Call `explore` with the moves of a lone piece, and stop a function that fails or hangs."""

    def moves(here: Square) -> list[Square]:
        return [there for there in board if there != here and move(here, there, team)]

    if guard.is_active():
        return explore(moves)
    ending = guard.guarded(partial(explore, moves), SECONDS)
    if ending.mistake:
        trouble = f"{name_of(move)} {ending.what}. {ending.where}".strip()
        raise CourseError(f"Called with (here, there, team), {trouble}")
    return cast(T, ending.value)


def _draw_alone(board: Board, square: Square) -> Picture:
    picture = pictures.board(board.squares, {square: ("•", "black")})
    return picture.scaled(0.45).saying(name(square))
