"""What the player plays: frames that are drawn only when asked for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol, runtime_checkable

from coursekit.display import layout, palette, svg
from coursekit.display.files import FilePath
from coursekit.display.notes import card
from coursekit.display.picture import Draw, Picture, as_text, drawn
from coursekit.display.result import Result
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

    def save(self, path: FilePath) -> None:
        self.picture().save(path)

    def _repr_html_(self) -> str:
        return card("", repr(self), picture=self.picture())


Subject = Playable | Sequence[object] | Mapping[str, Any]


def film_of(subject: Subject, draw: Draw | None) -> Film:
    if isinstance(subject, Playable):
        return subject.film(draw)
    if isinstance(subject, list | tuple) and subject and isinstance(subject[0], Result):
        subject = {str(number): one for number, one in enumerate(subject, 1)}
    if isinstance(subject, Mapping) and subject:
        films = [_titled(str(title), film_of(one, draw)) for title, one in subject.items()]
        return side_by_side(films, layout.WIDE_PAGE)
    if not isinstance(subject, list | tuple) or not subject:
        raise CourseError(
            f"The player cannot play {quote(subject)}. Give it a run, a dictionary of "
            "runs, or a list of states."
        )
    return _path_film(tuple(subject), draw or as_text)


def sweep(name: str, values: Sequence[Any], draw: Draw) -> Film:
    """A frame for each value, which is drawn only once. They all have the size of the first."""
    if not isinstance(values, list | tuple | range) or not values:
        raise CourseError(f"Give a list of values for {name}, and not {quote(values)}.")
    picture = cache(lambda n: drawn(values[n - 1], draw))

    def frame(n: int) -> Picture:
        shown = picture(n).within(picture(1).width, picture(1).height)
        shown = layout.column([_track(name, values, n), shown])
        return shown.saying(f"{picture(n).description} ({name} = {label(values[n - 1])})")

    return Film(range(1, len(values) + 1), frame)


def _track(name: str, values: Sequence[Any], chosen: int) -> Picture:
    """A slider that is part of its picture, so that a saved one shows the values too."""
    left, gap = svg.text_width(name, 15) + 8, min(64, 640 / len(values))
    body = svg.text(0, 12, name, 15, "start")
    body += svg.line((left + gap / 2, 12), (left + gap * (len(values) - 0.5), 12), palette.LINE, 4)
    for n, value in enumerate(values, 1):
        x, (radius, colour) = left + gap * (n - 0.5), (5, palette.LINE)
        if n == chosen:
            radius, colour = 10, palette.BLUE
        body += svg.circle(x, 12, radius, fill=colour)
        if n == chosen or gap > 30:
            body += svg.text(x, 34, label(value), 14)
        body += svg.rect(x - gap / 2, 0, gap, 44, opacity=0, data_pick=n, data_drag=n)
    return Picture(left + gap * len(values), 44, body, "")


def side_by_side(films: Sequence[Film], width: float, gap: float = 24) -> Film:
    """Several films in step. One that has ended stays on its last frame."""

    def frame(step: int) -> Picture:
        frames = [film.frame(max(film.steps[0], min(step, film.steps[-1]))) for film in films]
        return layout.flow(frames, gap, width)

    first, last = min(film.steps[0] for film in films), max(film.steps[-1] for film in films)
    return Film(range(first, last + 1), frame)


def _titled(title: str, film: Film) -> Film:
    return Film(film.steps, lambda step: layout.titled(title, film.frame(step)))


def _path_film(path: Sequence[object], draw: Draw) -> Film:
    samples = [drawn(state, draw) for state in path[:: -(len(path) // 50 + 1)]]
    width, height = max(p.width for p in samples), max(p.height for p in samples)
    scale = min(1.5, layout.PAGE / width, 480 / height)

    def frame(step: int) -> Picture:
        what = f"Move {step:,} of {len(path) - 1:,} leads to" if step else "The path starts at"
        picture = drawn(path[step], draw).within(width, height).scaled(scale)
        return picture.saying(f"{what} {label(path[step])}.")

    return Film(range(len(path)), frame)
