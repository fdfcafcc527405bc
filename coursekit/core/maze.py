"""A rat in a maze, as in lesson 06. Its state is its square, together with the buttons pressed.

With that for a state, any search solves any kind of maze. Here the rat must go back for a button.

>>> corridor = Maze((".....",), start=(2, 0), goal=(4, 0), buttons=((0, 0),), kind="b")
>>> [x for x, y in shortest(corridor)]
[2, 1, 0, 1, 2, 3, 4]
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from random import Random

from .search import breadth_first, solve

Square = tuple[int, int]  # (x, y), from the top left
Pressed = frozenset[int]  # the numbers of some buttons
State = tuple[Square, Pressed]
Problem = tuple[State, Callable[[State], bool], Callable[[State], list[State]]]

DIRECTIONS = {"up": (0, -1), "left": (-1, 0), "right": (1, 0), "down": (0, 1)}


@dataclass(frozen=True)
class Maze:
    """A grid with walls, buttons, a start and a goal.

    `rows` has # for a wall and . for the rest. Button 1 is `buttons[0]`. Kind "a" is just to
    reach the goal, "b" to press every button first, and "c" to press them in order. `kind` is
    the one that the maze was made for, and it can be solved as any.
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
        x, y = square
        return 0 <= x < self.width and 0 <= y < self.height

    def is_free(self, square: Square) -> bool:
        x, y = square
        return self.is_inside(square) and self.rows[y][x] == "."

    def neighbours(self, square: Square) -> list[Square]:
        """The free squares that are up, left, right and down from this one."""
        x, y = square
        around = [(x + dx, y + dy) for dx, dy in DIRECTIONS.values()]
        return [near for near in around if self.is_free(near)]

    @cached_property
    def _numbers(self) -> dict[Square, int]:
        return {square: number for number, square in enumerate(self.buttons, 1)}

    def button_at(self, square: Square) -> int | None:
        x, y = square
        return self._numbers.get((x, y))

    def step_on(self, square: Square, pressed: Pressed, kind: str) -> Pressed | None:
        """The buttons pressed after stepping here, or None if this one may not be pressed yet."""
        button = self.button_at(square)
        if kind == "a" or button is None or button in pressed:
            return pressed
        if kind == "c" and button != len(pressed) + 1:
            return None
        return pressed | {button}

    def unpressed(self, pressed: Pressed, kind: str) -> list[int]:
        """The buttons that must still be pressed before the rat may eat."""
        return [] if kind == "a" else [n for n in self._numbers.values() if n not in pressed]


def problem(maze: Maze, kind: str) -> Problem:
    """The start, the goal test and the moves, for any search."""
    first = maze.step_on(maze.start, frozenset(), kind)

    def is_goal(state: State) -> bool:
        square, pressed = state
        return square == maze.goal and not maze.unpressed(pressed, kind)

    def moves(state: State) -> list[State]:
        if first is None:  # the rat starts on a button that may not be pressed yet
            return []
        square, pressed = state
        states = []
        for there in maze.neighbours(square):
            after = maze.step_on(there, pressed, kind)
            if after is not None:
                states.append((there, after))
        return states

    return (maze.start, first or frozenset()), is_goal, moves


def shortest(maze: Maze, kind: str | None = None) -> list[Square] | None:
    """The squares of a shortest path, or None if there is none."""
    states = solve(breadth_first, *problem(maze, kind or maze.kind))
    return None if states is None else [square for square, pressed in states]


def way(here: Square, there: Square) -> str | None:
    """The direction of the move between two squares, or None if they are not side by side."""
    for name, (dx, dy) in DIRECTIONS.items():
        if (here[0] + dx, here[1] + dy) == (there[0], there[1]):
            return name
    return None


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
        for x in range(1 - y % 2, width, 2):  # the walls between two of those squares
            if rng.random() < loops:
                row[x] = "."
    return tuple("".join(row) for row in rows)
