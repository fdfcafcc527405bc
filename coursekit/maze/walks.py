"""A path, followed as far as the rules allow; and the result of solving a maze."""

from collections.abc import Iterable
from typing import Any

from coursekit.display import Draw, Film, Picture
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.maze import pictures, routes
from coursekit.maze.ground import DIRECTIONS, Ground, Pressed, Square, as_square
from coursekit.words import count, quote, series

_WAYS = {offset: name for name, offset in DIRECTIONS.items()}


def way(here: Square, there: Square) -> str | None:
    return _WAYS.get((there[0] - here[0], there[1] - here[1]))


class Walk(Result):
    """Truthy when the path is valid. Otherwise `step` is the index of its first bad square."""

    def __init__(self, ground: Ground, path: Iterable[Any], kind: str) -> None:
        if isinstance(path, Solution):
            raise CourseError("That is a whole solution. Give its path: maze.solve().path.")
        if isinstance(path, str) or not isinstance(path, Iterable):
            raise CourseError(
                f"The path is {quote(path)}. Give a list of squares, such as [(3, 4), (3, 3)]."
            )
        self.ground, self.kind = ground, kind
        self.path: list[Square] = []  # as far as it is valid
        self.pressed: list[Pressed] = []  # after each of those squares
        self.step: int | None = None
        self.outcome, self.mistake, self.reason, self._wrong = "not valid", "", "", None
        for step, given in enumerate(path):
            square = as_square(given, f"Step {step}")
            pressed = ground.step_on(square, self.pressed[-1] if step else frozenset(), kind)
            if fault := self._fault(square, pressed):
                self.step, self._wrong, self.mistake = step, square, fault[0]
                self.reason = f"Step {step:,}, to {square}, {fault[1]}."
                return
            self.path.append(square)
            self.pressed.append(pressed or frozenset())
        self._judge_the_end()

    def _fault(self, square: Square, pressed: Pressed | None) -> tuple[str, str] | None:
        ground = self.ground
        if not self.path and square != ground.start:
            return "wrong start", f"is not the start. A path begins at {ground.start}"
        if not ground.is_inside(square):
            return "off the board", "is off the board"
        if self.path and not way(self.path[-1], square):
            return "not one move", f"is not one square up, down, left or right from {self.path[-1]}"
        if not ground.is_free(square):
            return "into a wall", "is into a wall"
        if pressed is None:
            due = len(self.pressed[-1]) + 1 if self.path else 1
            return (
                "button too early",
                f"presses button {ground.button_at(square)} before button {due}",
            )
        return None

    def _judge_the_end(self) -> None:
        if not self.path:
            self.step, self.mistake = 0, "wrong start"
            self.reason = f"The path is empty. It should begin at {self.ground.start}."
            return
        moves, left = (
            count(len(self.path) - 1, "move"),
            self.ground.unpressed(self.pressed[-1], self.kind),
        )
        if self.path[-1] != self.ground.goal:
            self.mistake = "no cheese"
            self.reason = (
                f"The path ends at {self.path[-1]}, and the cheese is at {self.ground.goal}."
            )
        elif left:
            self.mistake = "misses a button"
            self.reason = (
                f"The path ends without pressing button{'s' * (len(left) > 1)} {series(left)}."
            )
        else:
            self.outcome = "valid"
            self.reason = (
                f"The path reaches the cheese in {moves}, by the rules of kind {self.kind}."
            )
        self.step = len(self.path) - 1 if self.mistake else None

    def scene(self, step: int, clickable: bool = False) -> Picture:
        """The rat after so many moves, with a cross on the bad square if that comes next."""
        known = min(step, len(self.path) - 1)
        return pictures.maze(
            self.ground,
            path=self.path[: step + 1],
            rat=self.path[known] if self.path else None,
            pressed=self.pressed[known] if self.path else (),
            wrong=self._wrong if step > known else None,
            clickable=clickable,
        )

    def film(self, draw: Draw | None = None) -> Film:
        last = max(0, len(self.path) - (self._wrong is None))

        def frame(step: int) -> Picture:
            caption = ""
            if step < len(self.path):
                here, new = (
                    self.path[step],
                    self.pressed[step] - (self.pressed[step - 1] if step else frozenset()),
                )
                caption = (
                    f"Move {step:,}: {way(self.path[step - 1], here)}, to {here}."
                    if step
                    else f"The rat starts at {here}."
                )
                caption += f" That presses button {min(new)}." if new else ""
            return self.scene(step).saying(f"{caption} {self.reason * (step == last)}".strip())

        return Film(range(last + 1), frame)

    def picture(self) -> Picture:
        return self.scene(len(self.path)).saying(self.reason)


class Solution(Result):
    """Truthy when there is a path. `path` is its (x, y) squares, or None."""

    def __init__(self, ground: Ground, kind: str) -> None:
        self.ground, self.kind = ground, kind
        self.path: list[Square] | None = None
        self.cost: int | None = None
        try:
            self.path = routes.shortest(ground, kind)
        except routes.Unreachable as failure:
            self.outcome, self.reason = "impossible", failure.why
            self.reached, self._target = failure.reached, failure.target
        else:
            self.outcome, self.cost = "found", len(self.path) - 1
            self.reason = f"A shortest path of kind {kind} has {count(self.cost, 'move')}."

    def picture(self, clickable: bool = False) -> Picture:
        """The path, or else the squares that can be reached and a cross on what cannot."""
        if self.path:
            pressed = range(1, len(self.ground.buttons) + 1) if self.kind != "a" else ()
            picture = pictures.maze(
                self.ground, path=self.path, pressed=pressed, clickable=clickable
            )
        else:
            shades = {"reached": self.reached}
            picture = pictures.maze(
                self.ground, shades=shades, wrong=self._target, clickable=clickable
            )
        return picture.saying(repr(self))

    def film(self, draw: Draw | None = None) -> Film:
        """The rat walking its path."""
        if self.path:
            return Walk(self.ground, self.path, self.kind).film()
        return Film(range(1), lambda _: self.picture())
