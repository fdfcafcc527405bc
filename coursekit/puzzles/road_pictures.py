"""A road map as SVG, with a place found for each name and each length."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, product
from statistics import median
from typing import Any, NamedTuple

from coursekit.display import Picture, graph, layout, palette, svg
from coursekit.display.svg import Point
from coursekit.errors import CourseError
from coursekit.words import count, label, number

Town = Any
Road = tuple[Town, Town]
Lengths = Mapping[Road, float]
Colours = Mapping[frozenset[Town], Sequence[str]]  # of the lines that share a road
Spots = tuple[Mapping[Town, Point], float]  # places with y downwards, and the most to enlarge them

MOST_UNPLACED, MOST_DRAWN = 400, 20_000
MOUNTAIN = "^"  # in a sketch. Roads go round it, as they do round a town.
_MOST_NAMED = 60
_TALLEST = 440
_NARROWEST = 400  # for names. With less room, a map is drawn this wide and then shrunk.
_LINE = 5  # the width of a road that has a colour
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


def _is_lettered(towns: list[Town]) -> bool:
    return len(towns) <= _MOST_NAMED and all(len(label(town)) <= 2 for town in towns)


def spots_for(
    towns: list[Town], lengths: Lengths, places: Mapping[Town, Point], sketch: Mapping[Town, Point]
) -> Spots:
    if len(towns) > (MOST_DRAWN if places else MOST_UNPLACED):
        raise CourseError(
            f"A map can be drawn with up to {MOST_UNPLACED} towns or, if it is given their "
            f"places=, with up to {MOST_DRAWN:,}. This one has {len(towns):,}."
        )
    if places:
        return {t: (places[t][0], -places[t][1]) for t in towns}, math.inf
    if sketch:
        shown = [*towns, *sketch.keys() & {MOUNTAIN}]
        return {t: (52 * sketch[t][0], 75 * sketch[t][1]) for t in shown}, 1
    if _is_lettered(towns) and len(towns) <= 12:
        return graph.columns(_layers(towns, lengths), 105, 90), 1
    return _spread(towns, lengths), 120


class RoadDrawing:
    """A map at one width. A town with a short name is a box, and any other is a labelled dot."""

    def __init__(
        self, towns: list[Town], lengths: Lengths, colours: Colours, spots: Spots, room: float
    ) -> None:
        self.towns, self.lengths, self.colours, self.room = towns, lengths, colours, room
        self.is_named, self.is_lettered = len(towns) <= _MOST_NAMED, _is_lettered(towns)
        self.is_measured = self.is_named and set(lengths.values()) != {1}
        self.radius = 16 if self.is_lettered else 8 if self.is_named else 3.5
        self._figure_size = 14 if self.is_lettered else 10
        self.roads: dict[Road, bool] = {}  # each only once, with whether it runs both ways
        for road, length in lengths.items():
            if not self.roads.get(road[::-1]):
                self.roads[road] = lengths.get(road[::-1]) == length
        self.centres, self.size = self._fitted(*spots)
        self._boxes = [_Box(*c, self.radius + 1, self.radius + 1, 3) for c in self.centres.values()]
        self.names = self._name_places()
        self.figures = self._figure_places()  # the lengths for which there is room

    def _fitted(self, spots: Mapping[Town, Point], most: float) -> tuple[dict[Town, Point], Point]:
        """The towns' centres, and the picture's size."""
        room = self.room if self.is_lettered else max(self.room, _NARROWEST)
        xs, ys = zip(*spots.values())
        left, top, wide, high = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
        side, end = (46 if self.is_lettered else 52), 46  # margins, for the labels
        scale = min(most, (room - 2 * side) / (wide or 1e-99), _TALLEST / (high or 1e-99))
        centres = {
            town: (side + (x - left) * scale, end + (y - top) * scale)
            for town, (x, y) in spots.items()
        }
        return centres, (wide * scale + 2 * side, high * scale + 2 * end)

    def _name_places(self) -> dict[Town, _Box]:
        """Each name takes the side of its town where it covers the least, in a few passes."""
        if not self.is_named:
            return {town: _Box(x, y - 24, 0, 0, 0) for town, (x, y) in self.centres.items()}
        fixed = self._boxes[:]
        for road in self.roads:
            way = self._way(road)
            thick = 10 if frozenset(road) in self.colours else 3
            fixed += [_Box(*graph.along(*way, n / 24), thick, thick, 3) for n in range(1, 24)]
            if self.is_measured:
                fixed.append(self._figure_at(road, graph.along(*way, 0.5)))
        options, right = {}, self.size[0] + 9
        for town, (x, y) in self.centres.items():
            wide = 22 if self.is_lettered else max(23, 0.53 * svg.text_width(label(town), 12))
            dx, dy = wide + self.radius + 3, 16 + self.radius
            sides = [(0, -dy), (0, dy), (dx, 0), (-dx, 0)]
            sides += [(a * dx, b * dy) for a, b in product((0.6, -0.6), (-1, 1))]
            sides += [(a * dx, b * dy) for a, b in product((1, -1), (-0.6, 0.6))]
            boxes = [_Box(x + a, y + b, wide, 13, 6) for a, b in sides]
            options[town] = {
                box: box.covers(fixed) + (0 if wide - 9 < box.x < right - wide else 1e4)
                for box in boxes
            }
        names: dict[Town, _Box] = {}
        for town in self.towns * 3:
            others = [box for other, box in names.items() if other != town]
            covered = {box: area + box.covers(others) for box, area in options[town].items()}
            names[town] = min(covered, key=covered.__getitem__)
        return names

    def _figure_places(self) -> dict[Road, _Box]:
        """Each length slides along its road, or steps off it, until it touches nothing."""
        taken, figures = [*self._boxes, *self.names.values()], {}
        for road in self.roads if self.is_measured else ():
            here, bend, there = self._way(road)
            # A number on a coloured line would break it.
            asides = (17, -17, 0) if frozenset(road) in self.colours else (0, 10, -10)
            for aside, share in product(asides, (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74)):
                point = graph.along(here, bend, there, share)
                box = self._figure_at(road, graph.beside(point, here, there, aside))
                if not box.covers(taken):
                    figures[road] = box
                    taken.append(box)
                    break
        return figures

    def _figure_at(self, road: Road, point: Point) -> _Box:
        width = svg.text_width(number(self.lengths[road]), self._figure_size)
        return _Box(*point, width / 2 + 2, self._figure_size / 2 + 1, 2)

    def _way(self, road: Road) -> tuple[Point, Point, Point]:
        """A road swerves round a town that is in its way, and from a way back of another length."""
        here, there = self.centres[road[0]], self.centres[road[1]]
        if self.lengths.get(road[::-1], self.lengths[road]) != self.lengths[road]:
            return here, graph.swerving(here, there, 26 if self.is_named else 0), there
        towns = list(self.centres.values()) if self.is_lettered else []
        return here, graph.bend(here, there, towns, 36), there

    def picture(
        self,
        marks: Mapping[str, Iterable[Town]],
        notes: Mapping[Town, str],
        path: Sequence[Town],
        parents: Mapping[Town, Town],
        ends: Mapping[Town, str],
    ) -> Picture:
        mark_of = {town: mark for mark, towns in marks.items() for town in towns}
        parts = [self._roads(path, parents), self._figures()]
        if MOUNTAIN in self.centres and MOUNTAIN not in self.towns:
            parts.insert(0, _mountain(*self.centres[MOUNTAIN]))
        for index, town in enumerate(self.towns):
            shape = self._town(town, mark_of.get(town))
            parts.append(svg.tag("g", shape, data_drag=index) if ends else shape)
        words = ""
        for town in self.towns if self.is_named else filter(self.centres.__contains__, ends):
            end = ends.get(town, "")
            name = end if self.is_lettered else label(town)
            words += self._label(self.names[town], name, notes.get(town, ""), is_bold=bool(end))
            if end and not self.is_lettered:
                words += svg.text(*self.centres[town], end[0].upper(), 11, font_weight="bold")
        parts.append(svg.tag("g", words, pointer_events="none", **svg.HALO))
        picture = Picture(*self.size, "".join(parts), "")
        if self.is_measured and (missing := len(self.roads) - len(self.figures)):
            note = layout.words(f"There is no room here for {count(missing, 'length')}.", 12)
            picture = layout.column([picture, note], gap=0)
        return picture.at_most(self.room, math.inf)

    def _roads(self, path: Sequence[Town], parents: Mapping[Town, Town]) -> str:
        under, lines, arrows = [], [], []
        moves = set(pairwise(path))
        for road, is_two_way in self.roads.items():
            here, bend, there = way = self._way(road)
            is_bold = road in moves or (is_two_way and road[::-1] in moves)
            if colours := self.colours.get(frozenset(road)):
                lines += _side_by_side(way, colours)
                if is_bold:  # a line may be green itself, so the path is a band round it
                    under.append(svg.curve(*way, palette.GREEN, _LINE * len(colours) + 11))
                    under.append(svg.curve(*way, palette.PALE_GREEN, _LINE * len(colours) + 7))
            else:
                lines.append(
                    svg.curve(*way, *((palette.GREEN, 4) if is_bold else (palette.LINE, 1.4)))
                )
            if not self.is_named:
                continue
            length = max(1, math.dist(here, there))
            rim = min(0.3, (self.radius + 3) / length)
            if not is_two_way:
                arrows.append(svg.arrowhead(bend, graph.along(*way, 1 - rim), palette.INK))
            for child, parent in (road, road[::-1]):
                if child in parents and parents[child] == parent and not is_bold:
                    tail = self.centres[child]
                    tip = graph.along(
                        tail, bend, self.centres[parent], min(0.42, rim + 20 / length)
                    )
                    arrows.append(svg.arrow(tail, tip, palette.INK if colours else palette.BLUE))
        return "".join(under + lines + arrows)

    def _figures(self) -> str:
        body = "".join(
            svg.text(box.x, box.y, number(self.lengths[road]), self._figure_size)
            for road, box in self.figures.items()
        )
        halo: dict[str, svg.Attribute] = {**svg.HALO, "stroke_width": 5, "fill": palette.MUTED}
        return svg.tag("g", body, **halo)

    def _town(self, town: Town, mark: str | None) -> str:
        (x, y), radius = self.centres[town], self.radius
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

    def _label(self, box: _Box, name: str, note: str, is_bold: bool) -> str:
        x, y = box.x, box.y
        body = ""
        if name:
            body += svg.text(x, y - 6, name, 12, font_weight="bold" if is_bold else "normal")
        if note:
            body += svg.text(x, y + 7 if name else y, note, 12, fill=palette.BLUE)
        return body


def _mountain(x: float, y: float) -> str:
    rock = svg.tag(
        "path", d=f"M{x - 52:.0f} {y + 22:.0f}l26 -30l10 10l18 -26l50 46z", fill=palette.TERRAIN[2]
    )
    return rock + svg.tag(
        "path", d=f"M{x + 2:.0f} {y - 24:.0f}l15 14l-10 -2l-6 6l-9 -4z", fill=palette.SHADE
    )


def _side_by_side(way: tuple[Point, Point, Point], colours: Sequence[str]) -> list[str]:
    """The lines that share a road."""
    lines = []
    for n, colour in enumerate(colours):
        aside = _LINE * (n - (len(colours) - 1) / 2)
        here, bend, there = (graph.beside(point, way[0], way[2], aside) for point in way)
        lines.append(svg.curve(here, bend, there, colour, _LINE))
    return lines


def line_key(colour: str, name: str) -> Picture:
    swatch = Picture(24, 17, svg.line((0, 9), (24, 9), colour, _LINE), "")
    return layout.row([swatch, layout.words(name)], 6)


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
