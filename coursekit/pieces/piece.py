"""The one loop that every piece of every game runs. It knows its own square, and no other's."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from coursekit.pieces.board import Board, Square, is_square
from coursekit.processes import Crash, Life, Process

MoveFunction = Callable[[Square, Square, str], object]  # (here, there, team): whether it may
CaptureFunction = Callable[[Square, Square, str], Any]  # the same, but: the squares that it takes

CHESS_BOARD = Board.rectangle(8, 8)


@dataclass(frozen=True, repr=False)
class Reach:
    """Where a piece could go if the board were otherwise empty, and what it would take."""

    moves: tuple[Square, ...]
    captures: dict[Square, tuple[Square, ...]]

    def __repr__(self) -> str:
        return f"{len(self.moves)} moves, {len(self.captures)} captures"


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
