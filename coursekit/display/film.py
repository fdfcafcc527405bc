"""What the player plays: frames that are drawn only when asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from coursekit.display.notes import card
from coursekit.display.picture import Draw, Picture, as_text, drawn
from coursekit.errors import CourseError
from coursekit.words import label, quote


@dataclass(frozen=True)
class Film:
    """Frames of one size, one for each step. A frame's description is its caption."""

    steps: range
    frame: Callable[[int], Picture]

    def film(self, draw: Draw | None = None) -> "Film":
        return self


@runtime_checkable
class Playable(Protocol):
    def film(self, draw: Draw | None = None) -> Film: ...


class Shown(Playable):
    """Shows itself in a notebook as the last frame of its film, under its own text form."""

    def picture(self) -> Picture:
        film = self.film()
        return film.frame(film.steps[-1]).saying(repr(self))

    def _repr_html_(self) -> str:
        return card("", repr(self), picture=self.picture())


def film_of(subject: Playable | Sequence[object], draw: Draw | None) -> Film:
    if isinstance(subject, Playable):
        return subject.film(draw)
    if not isinstance(subject, list | tuple) or not subject:
        raise CourseError(
            f"The player cannot play {quote(subject)}. Give it a run, or a list of positions."
        )
    return _path_film(tuple(subject), draw or as_text)


def _path_film(path: Sequence[object], draw: Draw) -> Film:
    samples = [drawn(position, draw) for position in path[:: -(len(path) // 50 + 1)]]
    width, height = max(p.width for p in samples), max(p.height for p in samples)

    def frame(step: int) -> Picture:
        what = f"Move {step:,} of {len(path) - 1:,} leads to" if step else "The path starts at"
        picture = drawn(path[step], draw).within(width, height).scaled(1.5)
        return picture.saying(f"{what} {label(path[step])}.")

    return Film(range(len(path)), frame)
