"""A maze and its rules. A position is the rat's square, together with the buttons it has pressed.

With that for a position, any search solves any kind of maze. `fast.py` finds paths as short,
with less work.

>>> from coursekit import search
>>> corridor = Ground((".....",), start=(2, 0), goal=(4, 0), buttons=((0, 0),), kind="b")
>>> search.breadth_first(*corridor.puzzle()).cost
6
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from random import Random

from coursekit.errors import CourseError
from coursekit.search.rules import reversible
from coursekit.words import quote, series

Square = tuple[int, int]  # (x, y), from the top left
Pressed = frozenset[int]
State = tuple[Square, Pressed]

DIRECTIONS = {"up": (0, -1), "left": (-1, 0), "right": (1, 0), "down": (0, 1)}
MOST_SQUARES = 4_000_000
MOST_BUTTONS = 99

_WAYS = {offset: name for name, offset in DIRECTIONS.items()}


@dataclass(frozen=True)
class Ground:
    """A grid with walls, buttons, a start and a goal.

    `rows` has # for a wall and . for the rest. Button 1 is `buttons[0]`. Kind "a" is just to
    reach the cheese, "b" to press every button first, and "c" to press them in order.
    """

    rows: tuple[str, ...]
    start: Square
    goal: Square
    buttons: tuple[Square, ...]
    kind: str

    def puzzle(
        self, kind: str | None = None
    ) -> tuple[State, Callable[[State], bool], Callable[[State], list[State]]]:
        """The start, the goal and the moves, for `search`. A position is (square, pressed)."""
        kind = self.kind_or(kind)
        first = self.step_on(self.start, frozenset(), kind)

        def moves(state: State) -> list[State]:
            if first is None:  # the rat starts on a button that may not be pressed yet
                return []
            square, pressed = state
            states = []
            for near in self.neighbours(square):
                after = self.step_on(near, pressed, kind)
                if after is not None:
                    states.append((near, after))
            return states

        def is_done(state: State) -> bool:
            square, pressed = state
            return square == self.goal and not self.unpressed(pressed, kind)

        return (self.start, first or frozenset()), is_done, moves

    @reversible
    def neighbours(self, square: Square) -> list[Square]:
        """The free squares that are up, left, right and down from this one."""
        around = [(square[0] + dx, square[1] + dy) for dx, dy in DIRECTIONS.values()]
        return [near for near in around if self.is_free(near)]

    def step_on(self, square: Square, pressed: Pressed, kind: str) -> Pressed | None:
        """The buttons pressed after stepping here, or None if this one may not be pressed yet."""
        button = self.button_at(square)
        if kind == "a" or button is None or button in pressed:
            return pressed
        return None if kind == "c" and button != len(pressed) + 1 else pressed | {button}

    def unpressed(self, pressed: Pressed, kind: str) -> list[int]:
        return [] if kind == "a" else [n for n in self._numbers.values() if n not in pressed]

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


def way(here: Square, there: Square) -> str | None:
    """The direction of the move between two squares, or None if they are not side by side."""
    return _WAYS.get((there[0] - here[0], there[1] - here[1]))


# Checking a path.


@dataclass(frozen=True)
class Fault:
    """The first thing that is wrong with a path."""

    step: int  # the index of the square at fault
    mistake: str  # in a few words
    reason: str
    square: Square | None = None  # where the rat may not go, if the fault is such a step


def follow(ground: Ground, path: Iterable[Square], kind: str) -> tuple[list[State], Fault | None]:
    """The positions along a path, as far as its first bad step, and its fault if it has one."""
    states: list[State] = []
    here: Square | None = None
    pressed: Pressed = frozenset()
    for step, square in enumerate(path):
        after = ground.step_on(square, pressed, kind)
        if here is None and square != ground.start:
            mistake, why = "wrong start", f"is not the start. A path begins at {ground.start}"
        elif not ground.is_inside(square):
            mistake, why = "off the board", "is off the board"
        elif here is not None and not way(here, square):
            mistake, why = "not one move", f"is not one square up, down, left or right from {here}"
        elif not ground.is_free(square):
            mistake, why = "into a wall", "is into a wall"
        elif after is None:
            mistake = "button too early"
            why = f"presses button {ground.button_at(square)} before button {len(pressed) + 1}"
        else:
            here, pressed = square, after
            states.append((here, pressed))
            continue
        return states, Fault(step, mistake, f"Step {step:,}, to {square}, {why}.", square)
    return states, _fault_at_the_end(ground, states, kind)


def _fault_at_the_end(ground: Ground, states: list[State], kind: str) -> Fault | None:
    if not states:
        return Fault(0, "wrong start", f"The path is empty. It should begin at {ground.start}.")
    square, pressed = states[-1]
    if square != ground.goal:
        reason = f"The path ends at {square}, and the cheese is at {ground.goal}."
        return Fault(len(states) - 1, "no cheese", reason)
    if left := ground.unpressed(pressed, kind):
        buttons = "button" if len(left) == 1 else "buttons"
        reason = f"The path ends without pressing {buttons} {series(left)}."
        return Fault(len(states) - 1, "misses a button", reason)
    return None


# Making a maze.


def random_rows(width: int, height: int, loops: float, rng: Random) -> tuple[str, ...]:
    """Corridors that are all joined. `loops` is the share of walls that are then knocked down."""
    rows = [["#"] * width for _ in range(height)]
    rows[0][0], trail = ".", [(0, 0)]
    while trail:  # a random depth-first walk over the even squares, breaking the walls between
        x, y = trail[-1]
        ways = [
            (dx, dy)
            for dx, dy in DIRECTIONS.values()
            if 0 <= x + 2 * dx < width
            and 0 <= y + 2 * dy < height
            and rows[y + 2 * dy][x + 2 * dx] == "#"
        ]
        if ways:
            dx, dy = rng.choice(ways)
            rows[y + dy][x + dx] = rows[y + 2 * dy][x + 2 * dx] = "."
            trail.append((x + 2 * dx, y + 2 * dy))
        else:
            trail.pop()
    for y, row in enumerate(rows):
        for x in range(1 - y % 2, width, 2):
            if rng.random() < loops:
                row[x] = "."
    return tuple("".join(row) for row in rows)


def require_size(width: int, height: int, where: str) -> None:
    if not (width > 0 and height > 0 and width * height <= MOST_SQUARES):
        raise CourseError(
            f"{where}: a maze of {width:,} by {height:,} is not allowed. It needs at least one "
            f"square, and the limit is {MOST_SQUARES:,}."
        )
