"""Shortest paths, fast. `Ground.puzzle` gives the same lengths the plain way, through `search`.

A shortest path is made of shortest legs from one button to the next. So one wave from each button
is enough, where a search of (square, pressed) would spread over the maze once for every subset.
"""

from array import array
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from coursekit.errors import CourseError
from coursekit.maze.model import Ground, Square
from coursekit.words import count, series

MOST_IN_ANY_ORDER = 14
MOST_WORK = 30_000_000  # squares times legs


class Unreachable(Exception):
    """The rat can get to the squares in `reached`, and `target` is not one of them."""

    def __init__(self, why: str, reached: list[Square], target: Square) -> None:
        super().__init__(why)
        self.why, self.reached, self.target = why, reached, target


@dataclass(frozen=True)
class _Wave:
    """Distances from one square, on the maze laid out in one line inside a border of walls."""

    span: int  # how far along that line the square below is
    distance: Sequence[int]  # -1 where the wave did not come

    def square(self, index: int) -> Square:
        return index % self.span, index // self.span - 1

    def to(self, square: Square) -> int:
        return self.distance[_index(square, self.span)]

    def path(self, square: Square) -> list[Square]:
        """Traced back down the numbers."""
        span, distance = self.span, self.distance
        here = _index(square, span)
        trail = [here]
        for moves in reversed(range(distance[here])):
            for there in (here - span, here - 1, here + 1, here + span):
                if distance[there] == moves:
                    here = there
                    break
            trail.append(here)
        return [self.square(index) for index in reversed(trail)]

    def reached(self) -> list[Square]:
        return [self.square(index) for index, moves in enumerate(self.distance) if moves >= 0]


def _index(square: Square, span: int) -> int:
    return (square[1] + 1) * span + square[0]


def _spread(
    ground: Ground, source: Square, avoid: Collection[Square] = (), until: Square | None = None
) -> _Wave:
    """Breadth-first search from `source`, over the whole maze or until it reaches one square."""
    span = ground.width + 1  # one wall serves as both right and left border
    flat = "#" * span + "#".join(ground.rows) + "#" * (span + 1)
    shut = bytearray(flat.encode().translate(bytes.maketrans(b".#", b"\0\1")))
    for square in [*avoid, source]:
        shut[_index(square, span)] = 1
    distance = array("i", [-1]) * len(shut)
    front, moves = [_index(source, span)], 0
    distance[front[0]] = 0
    end = _index(until, span) if until else 0  # 0 is in the border, and is never reached
    while front and distance[end] < 0:
        moves, last, front = moves + 1, front, []
        for here in last:
            for there in (here - span, here - 1, here + 1, here + span):
                if not shut[there]:
                    shut[there], distance[there] = 1, moves
                    front.append(there)
    return _Wave(span, distance)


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
        why = (
            f"The rat starts on button {ground.button_at(ground.start)}, which may not be "
            "pressed first."
        )
        raise Unreachable(why, [ground.start], buttons[0])
    stops = [ground.start, *(_best_order(ground) if kind == "b" else buttons), ground.goal]
    path = [ground.start]
    for leg, (here, there) in enumerate(pairwise(stops), 1):
        wave = _spread(ground, here, avoid=buttons[leg:] if kind == "c" else (), until=there)
        if wave.to(there) < 0:
            raise _why(ground, wave, there, buttons[leg:] if kind == "c" else [])
        path += wave.path(there)[1:]
    return path


def _why(ground: Ground, wave: _Wave, target: Square, later: Sequence[Square]) -> Unreachable:
    reached, button = wave.reached(), ground.button_at(target)
    name = (
        f"The cheese at {target}"
        if target == ground.goal and not later
        else f"Button {button} at {target}"
    )
    if later and _spread(ground, ground.start, until=target).to(target) >= 0:
        edge = [
            ground.button_at(b) for b in later if any(wave.to(n) >= 0 for n in ground.neighbours(b))
        ]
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
    apart = []
    for source in (ground.start, *buttons):
        wave = _spread(ground, source)
        apart.append([wave.to(square) for square in (*buttons, ground.goal)])
        if -1 in apart[-1]:
            raise _why(ground, wave, (*buttons, ground.goal)[apart[-1].index(-1)], [])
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
