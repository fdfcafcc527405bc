"""Shortest paths, fast. `core/maze.py` gives the same lengths the plain way.

A shortest path is made of shortest legs from one button to the next. So one wave from each button
is enough, where a search of (square, pressed) would spread over the maze once for every subset.
"""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from coursekit.core.maze import Square
from coursekit.errors import CourseError
from coursekit.maze.ground import Ground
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


@dataclass(frozen=True)
class _Wave:
    """A wave from one square, on the maze laid out in one line inside a border of walls.

    A square that it reached is marked with the way that it came in.
    """

    span: int  # how far along that line the square below is
    marks: bytearray

    def reaches(self, square: Square) -> bool:
        return 0 < self.marks[_index(square, self.span)] < _WALL

    def distance(self, square: Square) -> int:
        return len(self._trail(square)) - 1

    def path(self, square: Square) -> list[Square]:
        return self._squares(self._trail(square)[::-1])

    def reached(self) -> list[Square]:
        return self._squares([n for n, mark in enumerate(self.marks) if 0 < mark < _WALL])

    def _trail(self, square: Square) -> list[int]:
        """The indexes from a square that was reached back to the source."""
        marks, steps = self.marks, (0, *_steps(self.span), 0)
        trail = [here := _index(square, self.span)]
        while step := steps[marks[here]]:
            here -= step
            trail.append(here)
        return trail

    def _squares(self, indexes: list[int]) -> list[Square]:
        rows, columns = np.divmod(np.fromiter(indexes, np.int64, len(indexes)), self.span)
        return list(zip(columns.tolist(), (rows - 1).tolist()))


def _steps(span: int) -> tuple[int, ...]:
    return -span, -1, 1, span


def _index(square: Square, span: int) -> int:
    return (square[1] + 1) * span + square[0]


def _spread(
    ground: Ground, source: Square, avoid: Collection[Square] = (), until: Square | None = None
) -> _Wave:
    """Breadth-first search from `source`, over the whole maze or until it reaches one square."""
    span = ground.width + 1  # one wall serves as both right and left border
    flat = "#" * span + "#".join(ground.rows) + "#" * (span + 1)
    marks = bytearray(flat.encode().translate(bytes.maketrans(b".#", bytes([0, _WALL]))))
    for square in avoid:
        marks[_index(square, span)] = _WALL
    queue, done = [_index(source, span)], 0
    marks[queue[0]] = _SOURCE
    marks.append(0)  # a square beyond the border, which the wave never reaches
    end = _index(until, span) if until and until not in avoid else -1
    waiting = iter(queue)  # which goes on into what is appended
    while done < len(queue) and not marks[end]:
        if len(queue) - done > _WIDE:
            queue, done = _spread_while_wide(queue[done:], marks, span, end), 0
            waiting = iter(queue)
            continue
        done += _BATCH
        for here in islice(waiting, _BATCH):  # written out four times, which is faster than a loop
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
    return _Wave(span, marks)


def _spread_while_wide(squares: list[int], marks: bytearray, span: int, end: int) -> list[int]:
    """The same steps in numpy, which is faster once there are enough squares to share its calls.

    The squares may be at two distances. Those ahead cannot take a square by a longer way, since on
    a grid any longer way is longer by two moves.
    """
    front, shared = np.array(squares), np.frombuffer(marks, np.uint8)
    while len(front) > _WIDE // 2 and not marks[end]:
        parts = []
        for mark, step in enumerate(_steps(span), _UP):
            near = front + step
            parts.append(near[shared[near] == 0])
            shared[parts[-1]] = mark
        front = np.concatenate(parts)
    rest: list[int] = front.tolist()
    return rest


def shortest(ground: Ground, kind: str) -> list[Square]:
    """Raises Unreachable, with the reason, if there is no path."""
    buttons = list(ground.buttons) if kind != "a" else []
    if kind == "b" and len(buttons) > MOST_IN_ANY_ORDER:
        raise CourseError(
            f"Kind b has to weigh every order of the buttons, so its limit is {MOST_IN_ANY_ORDER} "
            f"of them, and this maze has {len(buttons)}. Use fewer, or kind c."
        )
    if ground.width * ground.height * (len(buttons) + 1) > MOST_WORK:
        raise CourseError(
            f"This maze is too large for {count(len(buttons), 'button')}: its squares times one "
            f"more than its buttons must not pass {MOST_WORK:,}."
        )
    if kind == "c" and ground.start in buttons[1:]:
        button = ground.button_at(ground.start)
        why = f"The rat starts on button {button}, which may not be pressed first."
        raise Unreachable(why, [ground.start], buttons[0])
    stops = [ground.start, *(_best_order(ground) if kind == "b" else buttons), ground.goal]
    path = [ground.start]
    for leg, (here, there) in enumerate(pairwise(stops), 1):
        later = buttons[leg:] if kind == "c" else []
        wave = _spread(ground, here, avoid=later, until=there)
        if not wave.reaches(there):
            raise _unreachable(ground, wave, there, later)
        path += wave.path(there)[1:]
    return path


def _unreachable(ground: Ground, wave: _Wave, target: Square, later: list[Square]) -> Unreachable:
    """Say whether walls are in the way, or `later` buttons that may not be pressed yet."""
    reached, name = wave.reached(), f"Button {ground.button_at(target)} at {target}"
    if target == ground.goal and not later:
        name = f"The cheese at {target}"
    if later and _spread(ground, ground.start, until=target).reaches(target):
        edge = [ground.button_at(b) for b in later if any(map(wave.reaches, ground.neighbours(b)))]
        early = f"button {edge[0]}" if len(edge) == 1 else f"one of the buttons {series(edge)}"
        why = f"{name} cannot be reached without stepping on {early} too early."
    else:
        why = (
            f"{name} cannot be reached: walls shut it off from the "
            f"{count(len(reached), 'square')} that the rat can get to."
        )
    return Unreachable(why, reached, target)


def _best_order(ground: Ground) -> list[Square]:
    """Held and Karp's method: the best way to end at each button, for each set of buttons."""
    buttons, size = ground.buttons, len(ground.buttons)
    targets = [*buttons, ground.goal]
    apart = []  # from the start and from each button, the distance to each target
    for source in (ground.start, *buttons):
        wave = _spread(ground, source)
        for target in targets:
            if not wave.reaches(target):
                raise _unreachable(ground, wave, target, [])
        apart.append([wave.distance(target) for target in targets])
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
