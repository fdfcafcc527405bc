"""A puzzle that is played by hand. Its work is the list of moves that have been made."""

import json
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import ipywidgets

from coursekit.display.panel import Panel
from coursekit.display.work import Work
from coursekit.errors import CourseError

T = TypeVar("T")
Move = Any  # whatever JSON can hold


class Game(Panel, Generic[T]):
    """A topic supplies `follow` and `redraw`. `puzzle` is any text that tells this one apart."""

    work: Work[list[Move]]

    def __init__(self, name: str, puzzle: str, controls: Sequence[ipywidgets.Widget] = ()) -> None:
        self.path = self.follow([])
        super().__init__(controls)
        self.work = Work(
            f"{name}.json", [], _write, self._read, self._returned, puzzle, is_a_game=True
        )
        self._returned()
        self.keep(self.work)

    def follow(self, moves: list[Move]) -> list[T]:
        """What the moves lead through, in order. One that is not legal raises CourseError."""
        raise NotImplementedError

    def redraw(self, remark: str = "") -> None:
        """Show the last state of the path, under this remark if there is one."""
        raise NotImplementedError

    def make(self, move: Move) -> None:
        """Make a move, or else say why not."""
        moves = [*self.work.value, move]
        try:
            self.path = self.follow(moves)
        except CourseError as error:
            return self.redraw(str(error))
        self.work.change(moves)
        self.redraw()

    def undo(self) -> None:
        self.work.undo()

    def restart(self) -> None:
        self.work.reset()

    def _returned(self) -> None:
        self.path = self.follow(self.work.value)
        self.redraw()

    def _read(self, data: bytes) -> list[Move]:
        if not isinstance(moves := json.loads(data), list):
            raise TypeError
        self.follow(moves)
        return moves


def _write(moves: list[Move]) -> str:
    """One move to a line."""
    return "[\n" + ",\n".join(json.dumps(move, ensure_ascii=False) for move in moves) + "\n]\n"


def versus_shortest(made: int, best: float | None) -> str:
    """How a finished game compares with the solver's, if that is known."""
    if best is None:
        return ""
    if best == made:
        return " There is no shorter way."
    return f" It can be done in {best}: start again, and see if you can."
