"""Road maps and terrain as SVG."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise, product
from statistics import median
from typing import Any, NamedTuple

from coursekit.display import Picture, graph, layout, palette, svg
from coursekit.display.grid import WALL, Square, Squares, badge
from coursekit.display.svg import Point
from coursekit.errors import CourseError
from coursekit.search.maps import Painting
from coursekit.words import label, number

Town = Any
Lengths = Mapping[tuple[Town, Town], float]
Rows = Sequence[Sequence[float]]

MOST_UNPLACED, MOST_DRAWN = 400, 20_000
_MOST_NAMED = 60
_TALLEST = 440
_UNREACHED: dict[str, svg.Attribute] = {"fill": palette.WHITE, "stroke": palette.MUTED}


class _Box(NamedTuple):
    """Something that a label should not cover: its centre, and how far it reaches from that."""

    x: float
    y: float
    wide: float
    high: float
    weight: float

    def covers(self, others: Iterable["_Box"]) -> int:
        return sum(
            round(
                weight
                * max(0, min(self.x + self.wide, x + wide) - max(self.x - self.wide, x - wide))
                * max(0, min(self.y + self.high, y + high) - max(self.y - self.high, y - high))
            )
            for x, y, wide, high, weight in others
            if abs(x - self.x) < wide + self.wide
        )


class RoadDrawing:
    """A town with a short name is a box. Any other is a dot, with its name beside it."""

    def __init__(
        self,
        towns: list[Town],
        lengths: Lengths,
        places: Mapping[Town, Point],
        sketch: Mapping[Town, Point],
    ) -> None:
        self.towns, self.lengths, self.places, self.sketch = towns, lengths, places, sketch
        self.is_named = len(towns) <= _MOST_NAMED
        self.is_lettered = self.is_named and all(len(label(town)) <= 2 for town in towns)
        self.radius = 16 if self.is_lettered else 8 if self.is_named else 3.5
        self._plans: dict[float, tuple[dict[Town, Point], dict[Town, Point], Point]] = {}

    @cached_property
    def _spots(self) -> tuple[Mapping[Town, Point], float]:
        """Each town's place, with y downwards, and the most that those may be enlarged."""
        if len(self.towns) > (MOST_DRAWN if self.places else MOST_UNPLACED):
            raise CourseError(
                f"A map can be drawn with up to {MOST_UNPLACED} towns or, if it is given their "
                f"places=, with up to {MOST_DRAWN:,}. This one has {len(self.towns):,}."
            )
        if self.places:
            return {t: (self.places[t][0], -self.places[t][1]) for t in self.towns}, math.inf
        if self.sketch:
            return {t: (52 * self.sketch[t][0], 75 * self.sketch[t][1]) for t in self.towns}, 1
        if self.is_lettered and len(self.towns) <= 12:
            return graph.columns(_layers(self.towns, self.lengths), 105, 90), 1
        return _spread(self.towns, self.lengths), 120

    def _plan(self, room: float) -> tuple[dict[Town, Point], dict[Town, Point], Point]:
        """The centres of the towns and of their labels, and the size of it all."""
        if room not in self._plans:
            spots, most = self._spots
            xs, ys = zip(*spots.values())
            left, top, wide, high = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
            side, end = (46 if self.is_lettered else 52), 46  # margins, for the labels
            scale = min(most, (room - 2 * side) / (wide or 1e-99), _TALLEST / (high or 1e-99))
            centres = {
                town: (side + (x - left) * scale, end + (y - top) * scale)
                for town, (x, y) in spots.items()
            }
            size = wide * scale + 2 * side, high * scale + 2 * end
            self._plans[room] = centres, self._label_places(centres, size), size
        return self._plans[room]

    def _label_places(self, centres: Mapping[Town, Point], size: Point) -> dict[Town, Point]:
        """Each label takes the side of its town where it covers the least, in a few rounds."""
        if not self.is_named:
            return {town: (x, y - 24) for town, (x, y) in centres.items()}
        fixed = [_Box(*centre, self.radius + 2, self.radius + 2, 3) for centre in centres.values()]
        for road in self.lengths:
            way = centres[road[0]], self._bend(road, centres), centres[road[1]]
            fixed += [_Box(*graph.along(*way, n / 12), 2, 2, 3) for n in range(1, 12)]
            if self._shows_lengths(size[0]):
                fixed.append(_Box(*graph.along(*way, 0.5), 12, 7, 1))
        options = {}
        for town, (x, y) in centres.items():
            wide = 22 if self.is_lettered else max(23, 0.53 * svg.text_width(label(town), 12))
            dx, dy = wide + self.radius + 3, 16 + self.radius
            sides = [(0, -dy), (0, dy), (dx, 0), (-dx, 0)]
            sides += [(a * dx, b * dy) for a, b in product((0.6, -0.6), (-1, 1))]
            sides += [(a * dx, b * dy) for a, b in product((1, -1), (-0.6, 0.6))]
            boxes = [_Box(x + a, y + b, wide, 13, 3) for a, b in sides]
            options[town] = {
                box: box.covers(fixed) + (0 if wide - 9 < box.x < size[0] - wide + 9 else 1e4)
                for box in boxes
            }
        labels: dict[Town, _Box] = {}
        for town in self.towns * 3:
            others = [box for other, box in labels.items() if other != town]
            covered = {box: area + box.covers(others) for box, area in options[town].items()}
            labels[town] = min(covered, key=covered.__getitem__)
        return {town: (box.x, box.y) for town, box in labels.items()}

    def _shows_lengths(self, width: float) -> bool:
        """Not where they would crowd out the names."""
        is_crowded = not self.is_lettered and len(self.towns) > 12 and width < 460
        return self.is_named and not is_crowded and set(self.lengths.values()) != {1}

    def _bend(self, road: tuple[Town, Town], centres: Mapping[Town, Point]) -> Point:
        """A road swerves round a town that is in its way, and from a way back of another length."""
        here, there = centres[road[0]], centres[road[1]]
        if self.lengths.get(road[::-1], self.lengths[road]) != self.lengths[road]:
            return graph.swerving(here, there, 26 if self.is_named else 0)
        return graph.bend(here, there, list(centres.values()) if self.is_lettered else [], 36)

    def picture(
        self,
        marks: Mapping[str, Iterable[Town]],
        notes: Mapping[Town, str],
        path: Sequence[Town],
        parents: Mapping[Town, Town] | None = None,
        ends: Mapping[Town, str] | None = None,
        room: float = 720,
    ) -> Picture:
        centres, labels, size = self._plan(room)
        mark_of = {town: mark for mark, towns in marks.items() for town in towns}
        parts = [self._roads(centres, path, parents or {}, self._shows_lengths(size[0]))]
        for index, town in enumerate(self.towns):
            shape = self._town(town, centres[town], mark_of.get(town))
            parts.append(svg.tag("g", shape, data_drag=index) if ends else shape)
        words = ""
        for town in self.towns if self.is_named else filter(centres.__contains__, ends or ()):
            end = (ends or {}).get(town, "")
            name = end if self.is_lettered else label(town)
            words += self._label(labels[town], name, notes.get(town, ""), is_bold=bool(end))
            if end and not self.is_lettered:
                words += svg.text(*centres[town], end[0].upper(), 11, font_weight="bold")
        parts.append(svg.tag("g", words, pointer_events="none", **svg.HALO))
        return Picture(*size, "".join(parts), "")

    def _roads(
        self,
        centres: Mapping[Town, Point],
        path: Sequence[Town],
        parents: Mapping[Town, Town],
        is_measured: bool,
    ) -> str:
        lines, arrows, figures, done = [], [], [], set()
        moves = set(pairwise(path))
        for road, length in self.lengths.items():
            is_two_way = self.lengths.get(road[::-1]) == length
            if is_two_way and road[::-1] in done:
                continue
            done.add(road)
            here, bend, there = centres[road[0]], self._bend(road, centres), centres[road[1]]
            is_bold = road in moves or (is_two_way and road[::-1] in moves)
            colour, width = (palette.GREEN, 4) if is_bold else (palette.LINE, 1.4)
            lines.append(svg.curve(here, bend, there, colour, width))
            if not self.is_named:
                continue
            rim = min(0.3, (self.radius + 3) / max(1, math.dist(here, there)))
            if not is_two_way:
                arrows.append(
                    svg.arrowhead(bend, graph.along(here, bend, there, 1 - rim), palette.INK)
                )
            for child, parent in (road, road[::-1]):
                if child in parents and parents[child] == parent and not is_bold:
                    way = centres[child], bend, centres[parent]
                    tip = min(0.42, rim + 20 / max(1, math.dist(here, there)))
                    arrows.append(svg.arrow(way[0], graph.along(*way, tip), palette.BLUE))
            if is_measured:
                x, y = graph.along(here, bend, there, 0.5)
                figures.append(svg.text(x, y, number(length), 14 if self.is_lettered else 10))
        halo: dict[str, svg.Attribute] = {**svg.HALO, "stroke_width": 6, "fill": palette.MUTED}
        body = "".join(lines + arrows)
        return body + svg.tag("g", "".join(figures), **halo)

    def _town(self, town: Town, centre: Point, mark: str | None) -> str:
        (x, y), radius = centre, self.radius
        style = layout.MARKS[mark] if mark else _UNREACHED
        if not self.is_named:
            style = {**style, "stroke_width": 1, "stroke_dasharray": "none"}
        rounding = 6 if self.is_lettered else radius
        shape = svg.rect(
            x - radius, y - radius, 2 * radius, 2 * radius, **{"rx": rounding, **style}
        )
        if self.is_lettered:
            return shape + svg.text(x, y, label(town), 17, font_family=palette.MONO)
        return shape + svg.circle(x, y, 2 * radius, opacity=0)  # something larger to drag

    def _label(self, centre: Point, name: str, note: str, is_bold: bool) -> str:
        x, y = centre
        body = ""
        if name:
            body += svg.text(x, y - 6, name, 12, font_weight="bold" if is_bold else "normal")
        if note:
            body += svg.text(x, y + 7 if name else y, note, 12, fill=palette.BLUE)
        return body


def _layers(towns: list[Town], lengths: Lengths) -> list[list[Town]]:
    """Towns in columns, spreading from the first that was named; islands come after."""
    left = dict.fromkeys(towns)
    layers: list[list[Town]] = []
    while left:
        last = layers[-1] if layers else []
        layer = [t for near in last for t in left if (near, t) in lengths] or [next(iter(left))]
        layers.append(list(dict.fromkeys(layer)))
        left = {town: None for town in left if town not in layer}
    return layers


def _spread(towns: list[Town], lengths: Lengths) -> dict[Town, Point]:
    """Places about as far apart as the towns are by road, by stress majorization."""
    import numpy as np  # here, as it is slow to load and no search needs it

    size, index = len(towns), {town: n for n, town in enumerate(towns)}
    usual = median(lengths.values() or [1]) or 1
    apart = np.where(np.eye(size), 0, np.inf)
    for (here, there), length in lengths.items():
        pair = [index[here], index[there]]
        apart[pair, pair[::-1]] = min(2, max(0.7, length / usual))
    for via in range(size):
        apart = np.minimum(apart, apart[:, [via]] + apart[[via], :])
    apart[np.isinf(apart)] = apart[np.isfinite(apart)].max() + 1
    first = apart[0].argmax()  # four towns that are far apart give the first guess its two axes
    second = apart[first].argmax()
    third = np.minimum(apart[first], apart[second]).argmax()
    fourth = apart[third].argmax()
    spots = np.stack([apart[second] - apart[first], apart[third] - apart[fourth]], axis=1) / 2
    spots += np.random.default_rng(0).normal(0, 0.05, spots.shape)
    weights = (1 - np.eye(size)) / (apart + np.eye(size)) ** 2
    for _ in range(200):
        gaps = spots[:, None] - spots[None]
        wanted = spots + gaps * (apart / (np.linalg.norm(gaps, axis=2) + 1e-9))[:, :, None]
        pull = (weights[:, :, None] * wanted).sum(axis=1) / (weights.sum(axis=1)[:, None] + 1e-9)
        spots = (spots + pull) / 2
    return {town: (x, y) for town, (x, y) in zip(towns, spots.round(3).tolist())}


def terrain_with_key(
    rows: Rows, start: Square | None, goal: Square | None, path: Sequence[Square]
) -> Picture:
    squares = Squares.fitting(len(rows[0]), len(rows), start or (0, 0), 620)
    body = (
        _ground(rows, squares) + squares.trail(path) + squares.marked_with(_ends(start, goal), {})
    )
    return layout.column([squares.picture(body, ""), layout.flow(terrain_key(rows), 18)], gap=0)


def painted_terrain(rows: Rows, painting: Painting, room: float) -> Picture:
    squares = Squares.fitting(len(rows[0]), len(rows), painting.focus, room - 36)
    marks, numbers = painting.on_squares(squares, inset=0.18 if squares.side > 9 else 0)
    body = _ground(rows, squares) + (
        marks if squares.side > 9 else svg.tag("g", marks, opacity=0.7)
    )
    body += squares.marked_with(_ends(painting.start, painting.goal), numbers)
    return squares.picture(body + squares.to_paint(), "")


def _ends(start: Square | None, goal: Square | None) -> list[tuple[Square, Picture]]:
    ends = (goal, badge("G", palette.BLUE)), (start, badge("S"))
    return [(square, picture) for square, picture in ends if square]


def _fills(rows: Rows) -> dict[float, str]:
    """A colour for each cost: white for the cheapest, and a darker brown for the dearer."""
    costs = sorted(set().union(*rows) - {math.inf})
    browns = palette.TERRAIN
    if len(costs) <= len(browns) + 1:
        fills = dict(zip(costs[1:], browns[1:] if len(costs) <= len(browns) else browns))
    else:
        fills = {cost: browns[n * len(browns) // len(costs)] for n, cost in enumerate(costs)}
    return {**fills, costs[0]: palette.WHITE, math.inf: WALL}


def _ground(rows: Rows, squares: Squares) -> str:
    fills = _fills(rows)
    return squares.ground(lambda square: fills[rows[square[1]][square[0]]])


def terrain_key(rows: Rows) -> list[Picture]:
    groups: dict[str, list[float]] = {}
    for cost, fill in sorted(_fills(rows).items()):
        groups.setdefault(fill, []).append(cost)
    key = []
    for fill, costs in groups.items():
        span = "–".join(dict.fromkeys(map(number, (costs[0], costs[-1]))))
        swatch = Picture(16, 16, svg.rect(0, 0, 16, 16, fill=fill, stroke=palette.LINE), "")
        key.append(
            layout.row([swatch, layout.words("wall" if fill == WALL else f"cost {span}")], 6)
        )
    return key
