"""Cities, and the length of a tour that visits each once and returns to the first."""

import math
import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import Any

from coursekit.display import Picture, palette, svg
from coursekit.display.svg import Point
from coursekit.errors import CourseError
from coursekit.words import count, cut, number, quote, series

MOST_CITIES = 100_000
_MOST_IN_A_TABLE, _MOST_NAMED = 500, 30
_ROOM = 360


def _geo(here: Point, there: Point) -> int:
    """TSPLIB's own formula, in which 38.24 means 38 degrees and 24 minutes."""
    lat1, long1, lat2, long2 = (
        3.141592 * (int(x) + 5 * (x - int(x)) / 3) / 180 for x in (*here, *there)
    )
    q1, q2, q3 = math.cos(long1 - long2), math.cos(lat1 - lat2), math.cos(lat1 + lat2)
    return int(6378.388 * math.acos(max(-1, min(1, ((1 + q1) * q2 - (1 - q1) * q3) / 2))) + 1)


def _on_the_globe(here: Point, there: Point) -> float:
    lat1, long1, lat2, long2 = map(math.radians, (*here, *there))
    north, east = math.sin((lat2 - lat1) / 2), math.sin((long2 - long1) / 2)
    return (
        2
        * 6371
        * math.asin(min(1, math.sqrt(north**2 + math.cos(lat1) * math.cos(lat2) * east**2)))
    )


DISTANCES: dict[str, Callable[[Point, Point], float]] = {
    "plane": math.dist,
    "globe": _on_the_globe,
    "EUC_2D": lambda here, there: int(math.dist(here, there) + 0.5),
    "ATT": lambda a, b: math.ceil(math.sqrt(((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2) / 10)),
    "GEO": _geo,
}


class Cities:
    """Made from a list of (x, y), or a dictionary from names to those. Cities count from 0.

    >>> Cities([(0, 0), (3, 0), (3, 4)]).length([0, 1, 2])
    12.0

    With `kind="globe"`, a place is (latitude, longitude), and lengths are in kilometres.
    """

    def __init__(self, places: Mapping[Any, Any] | Sequence[Any], kind: str = "plane") -> None:
        if kind not in DISTANCES:
            raise CourseError(f"The kind is {quote(kind)}. Give one of {series(DISTANCES)}.")
        named = places if isinstance(places, Mapping) else dict(enumerate(places))
        if not 3 <= len(named) <= MOST_CITIES:
            raise CourseError(
                f"A tour needs from 3 to {MOST_CITIES:,} cities, and not {len(named):,}."
            )
        self.names, self.kind = list(map(str, named)), kind
        self.places = [_place(name, place, kind) for name, place in named.items()]
        self._all, self._is_named = set(range(len(named))), isinstance(places, Mapping)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Cities":
        """Read a TSPLIB file, or a table of names and places that ends in .csv or .xlsx."""
        from coursekit import storage  # here, as these are slow to load and no search needs them
        from coursekit.local import formats

        data = storage.read(file := storage.named(path))
        try:
            return cls(*formats.read(data, file.suffix.lower()))
        except CourseError as error:
            raise CourseError(f"{file.name} cannot be loaded. {error}") from None

    def __len__(self) -> int:
        return len(self.places)

    def distance(self, here: int, there: int) -> float:
        return 0 if here == there else DISTANCES[self.kind](self.places[here], self.places[there])

    @cached_property
    def _table(self) -> list[list[float]]:
        return [[self.distance(a, b) for b in range(len(self))] for a in range(len(self))]

    def length(self, tour: Sequence[int]) -> float:
        self._require_a_tour(tour)
        table = self._table if len(tour) <= _MOST_IN_A_TABLE else None
        total: float = 0
        here = tour[-1]
        for there in tour:
            total += table[here][there] if table else self.distance(here, there)
            here = there
        return total

    def _require_a_tour(self, tour: Any) -> None:
        try:
            if len(tour) == len(self._all) and set(tour) == self._all and tour[0] is not None:
                return
        except TypeError:
            pass
        raise CourseError(
            f"{quote(tour)} is not a tour. List each number from 0 to {len(self) - 1:,} just once."
        )

    def two_opt(self, tour: Sequence[int], rng: Random) -> tuple[int, ...]:
        """A neighbour for `anneal`: the tour with a random part reversed."""
        tour, a, b = tuple(tour), rng.randrange(len(tour)), rng.randrange(len(tour))
        first, last = min(a, b), max(a, b) + 1
        return tour[:first] + tour[first:last][::-1] + tour[last:]

    @cached_property
    def centres(self) -> list[Point]:
        """In a picture, with north at the top."""
        spots = self.places
        if self.kind in ("globe", "GEO"):
            squeeze = math.cos(math.radians(sum(lat for lat, _ in spots) / len(spots)))
            spots = [(long * squeeze, lat) for lat, long in spots]
        xs, ys = zip(*spots)
        left, top = min(xs), max(ys)
        scale = _ROOM / (max(max(xs) - left, top - min(ys)) or 1)
        return [(30 + (x - left) * scale, 20 + (top - y) * scale) for x, y in spots]

    def draw(
        self, tour: Sequence[int] | None = None, before: Sequence[int] | None = None
    ) -> Picture:
        """Compared with the tour `before`, new roads are orange, and old ones are dashed."""
        centres, body, said = self.centres, "", repr(self)
        if tour is not None:
            said = f"A tour of length {number(round(self.length(tour), 1))}."
            corners = " ".join("{:.1f},{:.1f}".format(*centres[city]) for city in tour)
            body = svg.tag(
                "polygon",
                points=corners,
                fill="none",
                stroke=palette.BLUE,
                stroke_width=2,
                stroke_linejoin="round",
            )
        if tour is not None and before is not None:
            for here, there in sorted(_roads(before) - _roads(tour)):
                gone = svg.line(centres[here], centres[there], palette.INK, 1.8)
                body += svg.tag("g", gone, stroke_dasharray="3 3")
            for here, there in sorted(_roads(tour) - _roads(before)):
                body += svg.line(centres[here], centres[there], palette.ORANGE, 4.5)
        radius = 3.5 if len(self) < 200 else 1
        body += "".join(svg.circle(*centre, radius, fill=palette.INK) for centre in centres)
        if self._is_named and len(self) <= _MOST_NAMED:
            names = (
                svg.text(x, y - 11, cut(name, 12), 11) for name, (x, y) in zip(self.names, centres)
            )
            body += svg.tag("g", "".join(names), **svg.HALO)
        return Picture(max(x for x, _ in centres) + 30, max(y for _, y in centres) + 10, body, said)

    def __repr__(self) -> str:
        return f"A map of {count(len(self), 'place')}."

    def _repr_html_(self) -> str:
        return self.draw()._repr_html_()


def _roads(tour: Sequence[int]) -> set[tuple[int, int]]:
    return {(min(road), max(road)) for road in pairwise([*tour, tour[0]])}


def _place(name: object, place: Any, kind: str) -> Point:
    try:
        x, y = map(float, () if isinstance(place, str) else place)
        if max(abs(x), abs(y)) < 1e15 > abs(x + y) and (
            kind != "globe" or abs(x) <= 90 and abs(y) <= 360
        ):
            return x, y
    except (TypeError, ValueError):
        pass
    wanted = (
        "a latitude from -90 to 90, and a longitude" if kind == "globe" else "two numbers, (x, y)"
    )
    raise CourseError(f"The place of {name} is {quote(place)}. Give {wanted}.")
