"""Shortest paths, fast. `core/maze.py` gives the same lengths the plain way.

A shortest path is made of shortest legs from one button to the next. So one wave from each button
is enough, where a search of (square, pressed) would spread over the maze once for every subset.
"""

from collections.abc import Collection
from itertools import islice, pairwise

import numpy as np

from coursekit.core.maze import Maze, Square
from coursekit.errors import CourseError
from coursekit.words import count, series

MOST_IN_ANY_ORDER = 14
MOST_WORK = 30_000_000  # squares times legs

_UP, _LEFT, _RIGHT, _DOWN, _SOURCE, _WALL = range(1, 7)  # and 0 where the wave has not come
_BATCH = 200  # squares, between looks at the goal and at the width of the wave
_WIDE = 64


class Unreachable(Exception):
    """The rat can get to the squares in `reached`, and `target` is not one of them."""

    def __init__(self, why: str, reached: list[Square], target: Square) -> None:
        super().__init__(why)
        self.reached, self.target = reached, target


class _Wave:
    """Breadth-first search from `source`, over the whole maze or until it reaches one square.

    The maze is laid out in one line, inside a border of walls. A square that the wave reaches is
    marked with the way that it came in.
    """

    def __init__(
        self,
        maze: Maze,
        source: Square,
        avoid: Collection[Square] = (),
        until: Square | None = None,
    ) -> None:
        self.span = span = maze.width + 1  # one wall serves as both right and left border
        self.steps = {_UP: -span, _LEFT: -1, _RIGHT: 1, _DOWN: span}
        flat = "#" * span + "#".join(maze.rows) + "#" * (span + 1)
        self.marks = bytearray(flat.encode().translate(bytes.maketrans(b".#", bytes([0, _WALL]))))
        for square in avoid:
            self.marks[self._index(square)] = _WALL
        self.marks[self._index(source)] = _SOURCE
        self.marks.append(0)  # a square beyond the border, which the wave never reaches
        end = self._index(until) if until and until not in avoid else -1
        front = [self._index(source)]
        while front and not self.marks[end]:
            is_wide = len(front) > _WIDE
            front = self._spread_while_wide(front, end) if is_wide else self._spread_a_batch(front)

    def reaches(self, square: Square) -> bool:
        return 0 < self.marks[self._index(square)] < _WALL

    def path(self, square: Square) -> list[Square]:
        return self._squares(self.trail(square)[::-1])

    def reached(self) -> list[Square]:
        return self._squares([n for n, mark in enumerate(self.marks) if 0 < mark < _WALL])

    def trail(self, square: Square) -> list[int]:
        """The indexes from a square that was reached back to the source."""
        marks, steps = self.marks, (0, *self.steps.values(), 0)
        trail = [here := self._index(square)]
        while step := steps[marks[here]]:
            here -= step
            trail.append(here)
        return trail

    def _index(self, square: Square) -> int:
        return (square[1] + 1) * self.span + square[0]

    def _squares(self, indexes: list[int]) -> list[Square]:
        rows, columns = np.divmod(np.fromiter(indexes, np.int64, len(indexes)), self.span)
        return list(zip(columns.tolist(), (rows - 1).tolist()))

    def _spread_a_batch(self, queue: list[int]) -> list[int]:
        """Expand the first squares of the queue, and return the rest of it."""
        marks, span = self.marks, self.span
        for here in islice(queue, _BATCH):  # written out four times, which is faster than a loop
            if not marks[there := here - span]:
                marks[there] = _UP
                queue.append(there)
            if not marks[there := here - 1]:
                marks[there] = _LEFT
                queue.append(there)
            if not marks[there := here + 1]:
                marks[there] = _RIGHT
                queue.append(there)
            if not marks[there := here + span]:
                marks[there] = _DOWN
                queue.append(there)
        return queue[_BATCH:]

    def _spread_while_wide(self, queue: list[int], end: int) -> list[int]:
        """The same steps in numpy, which is faster once enough squares share its calls.

        The squares may be at two distances. Those ahead cannot take a square by a longer way, since
        on a grid any longer way is longer by two moves.
        """
        front, marks = np.array(queue), np.frombuffer(self.marks, np.uint8)
        while len(front) > _WIDE // 2 and not marks[end]:
            parts = []
            for mark, step in self.steps.items():
                near = front + step
                parts.append(near[marks[near] == 0])
                marks[parts[-1]] = mark
            front = np.concatenate(parts)
        rest: list[int] = front.tolist()
        return rest


def shortest(maze: Maze, kind: str) -> list[Square]:
    """Raises Unreachable, with the reason, if there is no path."""
    buttons = list(maze.buttons) if kind != "a" else []
    if kind == "b" and len(buttons) > MOST_IN_ANY_ORDER:
        raise CourseError(
            f"Kind b has to weigh every order of the buttons, so its limit is {MOST_IN_ANY_ORDER} "
            f"of them, and this maze has {len(buttons)}. Use fewer, or kind c."
        )
    if maze.width * maze.height * (len(buttons) + 1) > MOST_WORK:
        raise CourseError(
            f"This maze is too large for {count(len(buttons), 'button')}: its squares times one "
            f"more than its buttons must not pass {MOST_WORK:,}."
        )
    if kind == "c" and maze.start in buttons[1:]:
        button = maze.button_at(maze.start)
        why = f"The rat starts on button {button}, which may not be pressed first."
        raise Unreachable(why, [maze.start], buttons[0])
    stops = [maze.start, *(_best_order(maze) if kind == "b" else buttons), maze.goal]
    path = [maze.start]
    for leg, (here, there) in enumerate(pairwise(stops), 1):
        later = buttons[leg:] if kind == "c" else []
        wave = _Wave(maze, here, avoid=later, until=there)
        if not wave.reaches(there):
            raise _unreachable(maze, wave, there, later)
        path += wave.path(there)[1:]
    return path


def _unreachable(maze: Maze, wave: _Wave, target: Square, later: list[Square]) -> Unreachable:
    """Say whether walls are in the way, or `later` buttons that may not be pressed yet."""
    reached, name = wave.reached(), f"Button {maze.button_at(target)} at {target}"
    if target == maze.goal and not later:
        name = f"The cheese at {target}"
    if later and _Wave(maze, maze.start, until=target).reaches(target):
        edge = [maze.button_at(b) for b in later if any(map(wave.reaches, maze.neighbours(b)))]
        early = f"button {edge[0]}" if len(edge) == 1 else f"one of the buttons {series(edge)}"
        why = f"{name} cannot be reached without stepping on {early} too early."
    else:
        why = (
            f"{name} cannot be reached: walls shut it off from the "
            f"{count(len(reached), 'square')} that the rat can get to."
        )
    return Unreachable(why, reached, target)


def _best_order(maze: Maze) -> list[Square]:
    """Held and Karp's method: the best way to end at each button, for each set of buttons."""
    buttons, size = maze.buttons, len(maze.buttons)
    targets = [*buttons, maze.goal]
    apart = []  # from the start and from each button, the distance to each target
    for source in (maze.start, *buttons):
        wave = _Wave(maze, source)
        for target in targets:
            if not wave.reaches(target):
                raise _unreachable(maze, wave, target, [])
        apart.append([len(wave.trail(target)) - 1 for target in targets])
    # For the buttons done, as bits, and the last of them: the fewest moves, and their order.
    best: dict[tuple[int, int], tuple[int, tuple[int, ...]]] = {(0, -1): (0, ())}
    for _ in range(size):
        longer: dict[tuple[int, int], tuple[int, tuple[int, ...]]] = {}
        for (done, last), (moves, order) in best.items():
            for button in range(size):
                if not done >> button & 1:
                    key, total = (done | 1 << button, button), moves + apart[last + 1][button]
                    if key not in longer or total < longer[key][0]:
                        longer[key] = total, (*order, button)
        best = longer
    _, order = min(
        (moves + apart[last + 1][size], order) for (_, last), (moves, order) in best.items()
    )
    return [buttons[button] for button in order]
