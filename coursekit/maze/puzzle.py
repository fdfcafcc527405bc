"""`Maze` and `generate`, and the results of solving a maze and of checking a path."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from coursekit import drawings, search, storage
from coursekit.core import maze as core
from coursekit.core.grammar import tell
from coursekit.core.maze import Pressed, Square
from coursekit.display import Draw, Film, Picture
from coursekit.display.files import FilePath
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.maze import fast, formats, grammar, pictures
from coursekit.maze.formats import as_square
from coursekit.maze.ground import Ground
from coursekit.search.maps import Map, Painting
from coursekit.words import count, label, quote, series

_MOST_RANDOM_BUTTONS = 12
_FEW_STATES = 1_000  # with more, `fast` takes over from the core


class Maze(Ground, Map):
    """A maze never changes. Make one from a drawing, or load one from a file.

    >>> Maze.from_drawing("1.S.G").solve().path
    [(2, 0), (1, 0), (0, 0), (1, 0), (2, 0), (3, 0), (4, 0)]
    """

    @classmethod
    def of(cls, ground: Ground) -> "Maze":
        return cls(ground.rows, ground.start, ground.goal, ground.buttons, ground.kind)

    @classmethod
    def from_drawing(cls, text: str) -> "Maze":
        return cls.of(formats.read_drawing(text))

    @classmethod
    def load(
        cls, path: FilePath, start: Square | None = None, goal: Square | None = None
    ) -> "Maze":
        """Read a .pl file, a .map, or else a drawing. `start` and `goal` replace the file's."""
        file = storage.named(path)
        text = storage.decoded(storage.read(file))
        try:
            ground = formats.read(text, file.suffix.lower())
        except CourseError as error:
            raise CourseError(f"{file.name} cannot be loaded. {error}") from None
        ends = []
        for role, given, own in (("start", start, ground.start), ("goal", goal, ground.goal)):
            ends.append(own if given is None else as_square(given, f"The {role}"))
            if not ground.is_free(ends[-1]):
                raise CourseError(f"The {role}, {ends[-1]}, is not a free square of {file.name}.")
        return cls(ground.rows, ends[0], ends[1], ground.buttons, ground.kind)

    def save(self, path: FilePath) -> None:
        """Write a .pl file, a .map or else a drawing. An old file that holds more is kept too."""
        if note := formats.save(self, storage.named(path)):
            print(note)

    def solve(self, kind: str | None = None) -> "MazeSolution":
        kind = self.kind_or(kind)
        is_small = (self.width * self.height) << len(self.buttons) <= _FEW_STATES
        try:
            # If there is no path, `fast` says why.
            path = (is_small and core.shortest(self, kind)) or fast.shortest(self, kind)
        except fast.Unreachable as failure:
            reached, target = tuple(failure.reached), failure.target
            return MazeSolution("impossible", str(failure), self, kind, None, reached, target)
        reason = f"A shortest path of kind {kind} has {count(len(path) - 1, 'move')}."
        return MazeSolution("found", reason, self, kind, path)

    def check(self, path: Iterable[Any], kind: str | None = None) -> "Walk":
        """Follow a path as far as its first bad step."""
        kind = self.kind_or(kind)
        if isinstance(path, MazeSolution):
            raise CourseError("That is a whole solution. Give its path: maze.solve().path.")
        if isinstance(path, str) or not isinstance(path, Iterable):
            raise CourseError(
                f"The path is {quote(path)}. Give a list of squares, such as [(3, 4), (3, 3)]."
            )
        squares = (as_square(square, f"Step {step}") for step, square in enumerate(path))
        return _walk(self, squares, kind)

    def listen(self, sentences: str | Iterable[str]) -> grammar.Journey:
        """Carry out sentences, keeping the reasons and the pictures."""
        return grammar.listen(self, sentences)

    def follow(self, sentences: str | Iterable[str]) -> list[str]:
        """The assignment's verdict on each sentence, up to the first move that is not valid."""
        return self.listen(sentences).verdicts

    def tell(self, path: Iterable[Any]) -> list[str]:
        """Sentences that take the rat along a path from the start."""
        walk = self.check(path, "a")
        if walk.mistake not in ("", "no cheese"):
            raise CourseError(f"That path cannot be told. {walk.reason}")
        return tell(self, walk.path)

    def place_of(self, state: Any) -> Square:
        """For `play(run, on=maze)`. A state is a square, or a tuple that begins with one."""
        for square in (state, state[0]) if isinstance(state, tuple) and state else ():
            with suppress(TypeError, ValueError):
                x, y = square
                if self.is_free((x, y)):
                    return x, y
        raise CourseError(f"{label(state)} is not a free square (x, y) of this maze.")

    def cost(self, here: Square, there: Square) -> int:
        return 1

    def painted(self, painting: Painting, room: float) -> Picture:
        return pictures.painted(self, painting, room)

    def __str__(self) -> str:
        return formats.drawing(self)

    def __repr__(self) -> str:
        if self.width * self.height > 2500 or not formats.is_drawable(self):
            return f"<a maze of {self.width:,} by {self.height:,}, of kind {self.kind}>"
        return f"Maze.from_drawing({str(self)!r})"

    def _repr_html_(self) -> str:
        return pictures.maze(self)._repr_html_()


def generate(width: int, height: int, buttons: int = 0, loops: float = 0.15, seed: int = 0) -> Maze:
    """A maze that can be solved as any kind. `loops` is the share of walls knocked through."""
    if not all(isinstance(n, int) for n in (width, height, buttons, seed)):
        raise CourseError("The width, height, buttons and seed are whole numbers.")
    drawings.require_room(width, height, "A maze")
    if not (
        0 <= buttons <= _MOST_RANDOM_BUTTONS and isinstance(loops, int | float) and 0 <= loops <= 1
    ):
        raise CourseError(
            f"Give from 0 to {_MOST_RANDOM_BUTTONS} buttons, and loops from 0 to 1, not "
            f"{buttons} and {quote(loops)}."
        )
    rng = Random(seed)
    rows = core.random_rows(width, height, loops, rng)
    free = [(x, y) for y, row in enumerate(rows) for x, square in enumerate(row) if square == "."]
    if len(free) < buttons + 2:
        raise CourseError(
            f"A maze of {width} by {height} has no room for a start, cheese and {buttons} buttons."
        )
    places: list[Square] = rng.sample(free[1:-1], buttons)
    maze = Maze(rows, free[0], free[-1], tuple(places), "c" if buttons else "a")
    if buttons and not maze.solve():
        # The way to a button passes only nearer ones, so numbering by distance always works.
        distance = search.distances(maze.start, maze.neighbours, limit=len(free))
        maze = replace(maze, buttons=tuple(sorted(places, key=distance.__getitem__)))
    return maze


@dataclass(frozen=True, repr=False, eq=False)
class MazeSolution(Result):
    """Truthy when there is a path. `path` is its (x, y) squares, or None."""

    outcome: str
    reason: str
    maze: Maze
    kind: str
    path: list[Square] | None
    reached: tuple[Square, ...] = ()  # where the rat can go, if there is no path
    target: Square | None = None  # the button or the cheese that it cannot get to

    @property
    def cost(self) -> int | None:
        return len(self.path) - 1 if self.path else None

    def picture(self, clickable: bool = False) -> Picture:
        """The path, or else the squares that can be reached and a cross on what cannot."""
        if self.path:
            pressed = range(1, len(self.maze.buttons) + 1) if self.kind != "a" else ()
            picture = pictures.maze(self.maze, path=self.path, pressed=pressed, clickable=clickable)
        else:
            shades = {"reached": self.reached}
            picture = pictures.maze(
                self.maze, shades=shades, wrong=self.target, clickable=clickable
            )
        return picture.saying(repr(self))

    def film(self, draw: Draw | None = None) -> Film:
        """The rat walking its path."""
        if self.path:
            return self.maze.check(self.path, self.kind).film()
        return Film(range(1), lambda _: self.picture())


def _walk(maze: Maze, path: Iterable[Square], kind: str) -> "Walk":
    squares: list[Square] = []
    presses: list[Pressed] = []
    pressed: Pressed = frozenset()

    def not_valid(step: int, mistake: str, reason: str, wrong: Square | None = None) -> Walk:
        return Walk("not valid", reason, maze, squares, presses, step, mistake, wrong)

    for step, square in enumerate(path):
        after = maze.step_on(square, pressed, kind)
        if not squares and square != maze.start:
            mistake, why = "wrong start", f"is not the start. A path begins at {maze.start}"
        elif not maze.is_inside(square):
            mistake, why = "off the board", "is off the board"
        elif squares and not core.way(here := squares[-1], square):
            mistake, why = "not one move", f"is not one square up, down, left or right from {here}"
        elif not maze.is_free(square):
            mistake, why = "into a wall", "is into a wall"
        elif after is None:
            mistake = "button too early"
            why = f"presses button {maze.button_at(square)} before button {len(pressed) + 1}"
        else:
            pressed = after
            squares.append(square)
            presses.append(pressed)
            continue
        return not_valid(step, mistake, f"Step {step:,}, to {square}, {why}.", square)
    if not squares:
        return not_valid(0, "wrong start", f"The path is empty. It should begin at {maze.start}.")
    last = len(squares) - 1
    if squares[last] != maze.goal:
        reason = f"The path ends at {squares[last]}, and the cheese is at {maze.goal}."
        return not_valid(last, "no cheese", reason)
    if left := maze.unpressed(pressed, kind):
        buttons = "button" if len(left) == 1 else "buttons"
        reason = f"The path ends without pressing {buttons} {series(left)}."
        return not_valid(last, "misses a button", reason)
    reason = f"The path reaches the cheese in {count(last, 'move')}, by the rules of kind {kind}."
    return Walk("valid", reason, maze, squares, presses)


@dataclass(frozen=True, repr=False, eq=False)
class Walk(Result):
    """Truthy when the path is valid. Otherwise `step` is the index of its first bad square."""

    outcome: str
    reason: str
    maze: Maze
    path: list[Square]  # as far as it is valid
    pressed: list[Pressed]  # after each of those squares
    step: int | None = None
    mistake: str = ""  # in a few words
    wrong: Square | None = None  # where the rat may not go, if the mistake is such a step

    def scene(self, step: int, clickable: bool = False) -> Picture:
        """The rat after so many moves, with a cross on the bad square if that comes next."""
        known = min(step, len(self.path) - 1)
        return pictures.maze(
            self.maze,
            path=self.path[: step + 1],
            rat=self.path[known] if self.path else None,
            pressed=self.pressed[known] if self.path else (),
            wrong=self.wrong if step > known else None,
            clickable=clickable,
        )

    def film(self, draw: Draw | None = None) -> Film:
        last = len(self.path) - 1 if self.step is None else self.step

        def frame(step: int) -> Picture:
            caption = self._move_in_words(step) if step < len(self.path) else ""
            if step == last:
                caption = f"{caption} {self.reason}".strip()
            return self.scene(step).saying(caption)

        return Film(range(last + 1), frame)

    def _move_in_words(self, step: int) -> str:
        here = self.path[step]
        if step == 0:
            words, new = f"The rat starts at {here}.", self.pressed[0]
        else:
            words = f"Move {step:,}: {core.way(self.path[step - 1], here)}, to {here}."
            new = self.pressed[step] - self.pressed[step - 1]
        return f"{words} That presses button {min(new)}." if new else words

    def picture(self) -> Picture:
        return self.scene(len(self.path)).saying(self.reason)
