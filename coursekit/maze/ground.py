"""What a maze is, and the rules of moving in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any

from coursekit.errors import CourseError
from coursekit.search.rules import reversible
from coursekit.words import quote

Square = tuple[int, int]  # (x, y), from the top left
Pressed = frozenset[int]
State = tuple[Square, Pressed]

DIRECTIONS = {"up": (0, -1), "left": (-1, 0), "right": (1, 0), "down": (0, 1)}
MOST_SQUARES = 4_000_000
MOST_BUTTONS = 99


@dataclass(frozen=True)
class Ground:
    """`rows` has # for a wall and . for the rest. Button 1 is `buttons[0]`.

    Kind "a" is just to reach the cheese, "b" to press every button first, and "c" to press them
    in order.
    """

    rows: tuple[str, ...]
    start: Square
    goal: Square
    buttons: tuple[Square, ...]
    kind: str

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def is_inside(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def is_free(self, square: Square) -> bool:
        return self.is_inside(square) and self.rows[square[1]][square[0]] == "."

    @reversible
    def neighbours(self, square: Square) -> list[Square]:
        """The free squares that are up, left, right and down from this one."""
        around = [(square[0] + dx, square[1] + dy) for dx, dy in DIRECTIONS.values()]
        return [near for near in around if self.is_free(near)]

    @cached_property
    def _numbers(self) -> dict[Square, int]:
        return {square: number for number, square in enumerate(self.buttons, 1)}

    def button_at(self, square: Square) -> int | None:
        return self._numbers.get((square[0], square[1]))

    def kind_or(self, kind: str | None) -> str:
        if kind is None:
            return self.kind
        if not isinstance(kind, str) or kind.lower() not in ("a", "b", "c"):
            raise CourseError(
                f"The kind is {quote(kind)}. Give 'a' to ignore the buttons, 'b' to press them in "
                "any order, or 'c' to press them in order."
            )
        return kind.lower()

    def step_on(self, square: Square, pressed: Pressed, kind: str) -> Pressed | None:
        """The buttons pressed after stepping here, or None if this one may not be pressed yet."""
        button = self.button_at(square)
        if kind == "a" or button is None or button in pressed:
            return pressed
        return None if kind == "c" and button != len(pressed) + 1 else pressed | {button}

    def unpressed(self, pressed: Pressed, kind: str) -> list[int]:
        return [] if kind == "a" else [n for n in self._numbers.values() if n not in pressed]

    def puzzle(
        self, kind: str | None = None
    ) -> tuple[State, Callable[[State], bool], Callable[[State], list[State]]]:
        """The start, the goal and the moves, for `search`. A position is (square, pressed)."""
        kind = self.kind_or(kind)
        first = self.step_on(self.start, frozenset(), kind)

        def moves(state: State) -> list[State]:
            after = [
                (near, self.step_on(near, state[1], kind)) for near in self.neighbours(state[0])
            ]
            return [
                (near, pressed)
                for near, pressed in after
                if pressed is not None and first is not None
            ]

        def is_done(state: State) -> bool:
            return state[0] == self.goal and not self.unpressed(state[1], kind)

        return (self.start, first or frozenset()), is_done, moves


def as_square(value: Any, role: str) -> Square:
    pair = value.tolist() if hasattr(value, "tolist") else value
    if not (
        isinstance(pair, Sequence) and len(pair) == 2 and all(isinstance(n, Integral) for n in pair)
    ):
        raise CourseError(f"{role} is {quote(value)}. A square is a pair of whole numbers, (x, y).")
    return int(pair[0]), int(pair[1])


def require_size(width: int, height: int, where: str) -> None:
    if not (width > 0 and height > 0 and width * height <= MOST_SQUARES):
        raise CourseError(
            f"{where}: a maze of {width:,} by {height:,} is not allowed. It needs at least one "
            f"square, and the limit is {MOST_SQUARES:,}."
        )
