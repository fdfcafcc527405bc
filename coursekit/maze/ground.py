"""A maze's limits, and the first thing that is wrong with a path through it."""

from collections.abc import Iterable
from dataclasses import dataclass

from coursekit.core import maze as core
from coursekit.core.maze import Pressed, Square, State, way
from coursekit.errors import CourseError
from coursekit.search.rules import reversible
from coursekit.words import quote, series

MOST_SQUARES = 4_000_000
MOST_BUTTONS = 99


class Ground(core.Maze):
    """The core's maze, with its arguments checked."""

    neighbours = reversible(core.Maze.neighbours)

    def puzzle(self, kind: str | None = None) -> core.Problem:
        """The start, the goal and the moves, for `search`. A state is (square, pressed)."""
        return core.problem(self, self.kind_or(kind))

    def kind_or(self, kind: str | None) -> str:
        if kind is None:
            return self.kind
        if not isinstance(kind, str) or kind.lower() not in ("a", "b", "c"):
            raise CourseError(
                f"The kind is {quote(kind)}. Give 'a' to ignore the buttons, 'b' to press them in "
                "any order, or 'c' to press them in order."
            )
        return kind.lower()


@dataclass(frozen=True)
class PathFault:
    """The first thing that is wrong with a path."""

    step: int  # the index of the square at fault
    mistake: str  # in a few words
    reason: str
    square: Square | None = None  # where the rat may not go, if the fault is such a step


def follow(
    ground: Ground, path: Iterable[Square], kind: str
) -> tuple[list[State], PathFault | None]:
    """The states along a path, as far as its first bad step, and its fault if it has one."""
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
        return states, PathFault(step, mistake, f"Step {step:,}, to {square}, {why}.", square)
    return states, _fault_at_the_end(ground, states, kind)


def _fault_at_the_end(ground: Ground, states: list[State], kind: str) -> PathFault | None:
    if not states:
        return PathFault(0, "wrong start", f"The path is empty. It should begin at {ground.start}.")
    square, pressed = states[-1]
    if square != ground.goal:
        reason = f"The path ends at {square}, and the cheese is at {ground.goal}."
        return PathFault(len(states) - 1, "no cheese", reason)
    if left := ground.unpressed(pressed, kind):
        buttons = "button" if len(left) == 1 else "buttons"
        reason = f"The path ends without pressing {buttons} {series(left)}."
        return PathFault(len(states) - 1, "misses a button", reason)
    return None


def require_size(width: int, height: int, where: str) -> None:
    if not (width > 0 and height > 0 and width * height <= MOST_SQUARES):
        raise CourseError(
            f"{where}: a maze of {width:,} by {height:,} is not allowed. It needs at least one "
            f"square, and the limit is {MOST_SQUARES:,}."
        )
