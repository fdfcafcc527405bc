"""A lone piece on a board: where it reaches, and its shortest way across."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from coursekit import guard, search
from coursekit.display import Picture
from coursekit.errors import CourseError
from coursekit.pieces import pictures
from coursekit.pieces.board import Board, Square, name
from coursekit.pieces.piece import CHESS_BOARD, MoveFunction
from coursekit.words import name_of, quote

SECONDS = 10

T = TypeVar("T")


def shortest_route(
    move: MoveFunction, start: Square, goal: Square, board: Board = CHESS_BOARD
) -> search.Run:
    """
    >>> shortest_route(lambda here, there, team: there[0] == here[0] + 1, (1, 1), (4, 8)).cost
    3
    """
    board = board if isinstance(board, Board) else Board(board)
    for square in (start, goal):
        if square not in board:
            raise CourseError(f"{quote(square)} is not on the board. A square is (x, y), from 1.")
    run = _carefully(move, board, partial(search.breadth_first, start, goal))
    return replace(run, draw=partial(_alone, board))


def wave_from(move: MoveFunction, start: Square, board: Board) -> dict[Square, int]:
    return _carefully(move, board, partial(search.distances, start))


def try_everywhere(move: MoveFunction, board: Board, team: str) -> None:
    """Raise now, and clearly, if a learner's function would fail on some square."""
    _carefully(move, board, lambda moves: list(map(moves, board)), team)


def _carefully(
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
