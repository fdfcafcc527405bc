"""What the puzzles that are played by hand share: a history, and a way back through it."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import ipywidgets

from coursekit.display.panel import Panel, button

T = TypeVar("T")


class Game(Panel, Generic[T]):
    def __init__(self, start: T, controls: Sequence[ipywidgets.Widget] = ()) -> None:
        self.path = [start]
        super().__init__(
            [
                *controls,
                button(self.undo, "Take back the last move", "Undo", "undo"),
                button(self.restart, "Go back to the start", "Start again", "fast-backward"),
            ]
        )
        self.redraw()

    def redraw(self, remark: str = "") -> None:
        """Show the last position of the path, under this remark if there is one."""
        raise NotImplementedError

    def move_to(self, position: T) -> None:
        self.path.append(position)
        self.redraw()

    def undo(self) -> None:
        self.path = self.path[:-1] or self.path
        self.redraw()

    def restart(self) -> None:
        self.path = self.path[:1]
        self.redraw()
