"""A maze, and all that can be asked of it."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from coursekit import storage
from coursekit.errors import CourseError
from coursekit.maze import drawings, facts, pictures, talking
from coursekit.maze.ground import Ground, Square, as_square
from coursekit.maze.walks import Solution, Walk
from coursekit.words import quote

FilePath = str | os.PathLike[str]


class Maze(Ground):
    """A maze never changes. Make one from a drawing, or load one from a file.

    >>> Maze.from_drawing("1.S.G").solve().path
    [(2, 0), (1, 0), (0, 0), (1, 0), (2, 0), (3, 0), (4, 0)]
    """

    @classmethod
    def of(cls, ground: Ground) -> "Maze":
        return cls(ground.rows, ground.start, ground.goal, ground.buttons, ground.kind)

    @classmethod
    def from_drawing(cls, text: str) -> "Maze":
        return cls.of(drawings.read_drawing(text))

    @classmethod
    def load(
        cls, path: FilePath, start: Square | None = None, goal: Square | None = None
    ) -> "Maze":
        """Read a .pl file, a .map, or else a drawing. `start` and `goal` replace the file's."""
        file = _file(path)
        text = storage.decoded(storage.read(file))
        try:
            ground = _read(text, file.suffix.lower())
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
        file = _file(path)
        suffix = file.suffix.lower()

        def is_only_a_maze(old: bytes) -> bool:
            try:
                return as_text(_read(storage.decoded(old), suffix), suffix).encode() == old
            except CourseError:
                return False

        storage.save(file, as_text(self, suffix).encode(), is_only_a_maze)

    def solve(self, kind: str | None = None) -> Solution:
        return Solution(self, self.kind_or(kind))

    def check(self, path: Iterable[Any], kind: str | None = None) -> Walk:
        """Follow a path as far as its first bad step."""
        return Walk(self, path, self.kind_or(kind))

    def listen(self, sentences: str | Iterable[str]) -> talking.Journey:
        """Carry out sentences, keeping the reasons and the pictures."""
        return talking.Journey(self, sentences)

    def follow(self, sentences: str | Iterable[str]) -> list[str]:
        """The assignment's verdict on each sentence, up to the first move that is not valid."""
        return self.listen(sentences).verdicts

    def tell(self, path: Iterable[Any]) -> list[str]:
        """Sentences that take the rat along a path from the start."""
        walk = self.check(path, "a")
        if walk.mistake not in ("", "no cheese"):
            raise CourseError(f"That path cannot be told. {walk.reason}")
        return talking.tell(self, walk.path)

    def __str__(self) -> str:
        return drawings.drawing(self)

    def __repr__(self) -> str:
        if self.width * self.height > 2500 or not drawings.is_drawable(self):
            return f"<a maze of {self.width:,} by {self.height:,}, of kind {self.kind}>"
        return f"Maze.from_drawing({str(self)!r})"

    def _repr_html_(self) -> str:
        return pictures.maze(self)._repr_html_()


def _read(text: str, suffix: str) -> Ground:
    return {".pl": facts.read, ".map": drawings.read_map}.get(suffix, drawings.read_drawing)(text)


def as_text(ground: Ground, suffix: str) -> str:
    """A maze as a file with this ending holds it."""
    if suffix == ".pl":
        return facts.write(ground)
    if suffix == ".map" and ground.buttons:
        raise CourseError("A .map file has no buttons. Save this maze as .pl, which does.")
    if not drawings.is_drawable(ground):
        raise CourseError(
            "This kind of file cannot show two things on one square, or over 15 buttons. "
            "Save this maze as .pl, which can."
        )
    return drawings.write_map(ground) if suffix == ".map" else f"{drawings.drawing(ground)}\n"


def _file(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\n" in str(path):
        raise CourseError(
            f"{quote(path)} is not a file's name. For a drawing, use Maze.from_drawing."
        )
    return Path(path).expanduser()
