"""Domains as a picture: a card for each variable, with the values that it has left."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from coursekit.display import Picture, layout, palette, svg
from coursekit.display.svg import Point
from coursekit.errors import CourseError
from coursekit.words import cut, label, quote, series

Domains = Mapping[Any, Collection[Any]]

_LINE, _GAP = 13, 3
TINTS = {"red": palette.PALE_RED, "green": palette.PALE_GREEN, "blue": palette.PALE_BLUE}


@dataclass(frozen=True)
class Board:
    """Where a `Record` draws each variable's card. For a game's squares, see `pieces.Board`.

    A step of 1, across or down, is the size of a card.
    """

    places: Mapping[Any, Point]
    links: Sequence[tuple[Any, Any]] = ()  # variables to join with a line
    outlines: Mapping[Any, Sequence[Point]] = field(default_factory=dict)  # regions of a map

    def check(self, variables: Collection[Any]) -> None:
        if not isinstance(self.places, Mapping) or not isinstance(self.outlines, Mapping):
            raise CourseError("A board's places and outlines are dictionaries, by variable.")
        for link in self.links:
            if not isinstance(link, tuple | list) or len(link) != 2:
                raise CourseError(f"A link is a pair of variables, not {quote(link)}.")
        for variable in [*variables, *(end for link in self.links for end in link)]:
            if variable not in self.places:
                raise CourseError(f"The board has no place for {quote(variable)}. Give it one.")
        corners = [point for outline in self.outlines.values() for point in outline]
        for point in [*self.places.values(), *corners]:
            is_pair = isinstance(point, tuple | list) and len(point) == 2
            if not is_pair or not all(isinstance(n, int | float) and 0 <= n <= 200 for n in point):
                raise CourseError(f"A place is (x, y), each from 0 to 200, not {quote(point)}.")


def in_a_square(variables: Collection[Any]) -> Board:
    across = math.ceil(math.sqrt(len(variables)))
    return Board({v: (n % across * 1.1, n // across * 1.3) for n, v in enumerate(variables)})


def domains_picture(
    board: Board,
    values: Sequence[Any],
    domains: Domains,
    lost: Domains,
    tried: Collection[Any],
    conflicts: Sequence[tuple[Any, Any]] = (),
) -> Picture:
    """A value has the same spot on every card. Those just `lost` are there, with a line through."""
    slot = max(16, *(svg.text_width(_short(value), 11) + 8 for value in values))
    across = len(values)
    if across * slot > 90:
        across = max(1, round(math.sqrt(len(values) * _LINE / slot)))
    width = max(across * slot + 4, *(svg.text_width(_short(v), 10) + 8 for v in domains))
    height = _LINE * (1 + math.ceil(len(values) / across)) + 3

    def centre(place: Point) -> Point:
        return (place[0] + 0.5) * (width + _GAP), (place[1] + 0.5) * (height + _GAP)

    def card(variable: Any) -> Picture:
        left, gone = domains[variable], lost.get(variable, ())
        style: dict[str, svg.Attribute] = {"fill": palette.WHITE, "stroke": palette.LINE}
        if not left:
            style = layout.MARKS["wrong"]
        elif variable in tried:
            style = layout.MARKS["written"]
        body = svg.rect(0, 0, width, height, **style)
        body += svg.text(3, 8, _short(variable), 10, "start", fill=palette.BLUE)
        if len(left) < 2 and not (left and gone):
            word = _short(*left) if left else "none"
            size = min(20, height - 14, 20 * (width - 6) / max(1, svg.text_width(word, 20)))
            body += svg.text(width / 2, height / 2 + 5, word, size, font_weight="bold")
            return Picture(width, height, body, "")
        for n, value in enumerate(values):
            x = (width - across * slot) / 2 + (n % across + 0.5) * slot
            y = (n // across + 1.55) * _LINE
            if value in left:
                body += svg.text(x, y, _short(value), 11)
            elif value in gone:
                body += svg.text(x, y, _short(value), 11, fill=palette.RED)
                ends = (x - slot / 2 + 2, y + 3), (x + slot / 2 - 2, y - 3)
                body += svg.line(*ends, palette.RED, 1.5)
        return Picture(width, height, body, "")

    parts, extent = [], list(board.places.values())
    for variable, outline in board.outlines.items():
        left = domains.get(variable, ())
        tint = TINTS.get(next(iter(left)), palette.SHADE) if len(left) == 1 else palette.PAPER
        corners = " ".join("{:.1f},{:.1f}".format(*centre(point)) for point in outline)
        parts.append(svg.tag("polygon", points=corners, fill=tint, stroke=palette.MUTED))
        extent += [(x - 0.4, y - 0.4) for x, y in outline]
    for a, b in board.links:
        parts.append(svg.line(centre(board.places[a]), centre(board.places[b]), palette.MUTED, 2))
    for a, b in conflicts:
        parts.append(svg.line(centre(board.places[a]), centre(board.places[b]), palette.INK, 7))
    parts += [card(variable).centred(*centre(board.places[variable])) for variable in domains]
    size = centre((max(x for x, _ in extent) + 0.5, max(y for _, y in extent) + 0.5))
    return Picture(*size, "".join(parts), "").at_most(layout.PAGE, 480)


def _short(value: object) -> str:
    return cut(label(value), 14)


def _on_the_map(degrees: str) -> list[Point]:
    """Points written as east,south."""
    pairs = [map(float, pair.split(",")) for pair in degrees.split()]
    return [((east - 113) / 3.3, (south - 10.5) / 3.9) for east, south in pairs]


_REGIONS = {  # each one's card, and then its outline
    "WA": "121.5,25.5 129,15 126.5,13.8 123,16.5 121,19.6 114,22 113.5,26 115.7,32 115,34.3 "
    "118,35 123.5,34 126,32.3 129,31.7",
    "NT": "133.5,20 129,15 131,12.2 136.8,12.2 135.5,14.8 138,16.5 138,26 129,26",
    "SA": "135.5,29.2 129,26 141,26 141,38 139,35.7 137.8,33.2 135.7,34.9 134,32.4 129,31.7",
    "Q": "144.5,23 138,16.5 140.8,17.6 142.4,10.8 145.3,15 146.3,19 150.8,22.7 153,25.3 "
    "153.5,28.3 149,29 141,29 141,26 138,26",
    "NSW": "147.5,31.9 141,29 149,29 153.5,28.3 152.7,32 150.8,35 150,37.5 148,36 "
    "144.5,35.8 141,34",
    "V": "143.7,37.9 141,34 144.5,35.8 148,36 150,37.5 146.4,39.1 143.5,38.8 141,38",
    "T": "150.6,42 144.7,40.7 148.2,40.8 148,43.2 146,43.5",
}
AUSTRALIA = Board(
    {region: _on_the_map(points)[0] for region, points in _REGIONS.items()},
    outlines={region: _on_the_map(points)[1:] for region, points in _REGIONS.items()},
)
SUDOKU = Board(
    {
        f"{row}{x + 1}": (x + x // 3 * 0.2, y + y // 3 * 0.2)
        for y, row in enumerate("ABCDEFGHI")
        for x in range(9)
    }
)


def draw_colouring(colours: Mapping[str, str], borders: Sequence[tuple[str, str]]) -> Picture:
    """Australia in these colours, with a heavy line between neighbours that have the same one."""
    Board(AUSTRALIA.places, borders).check([])
    if not isinstance(colours, Mapping) or set(colours) != set(_REGIONS):
        raise CourseError(f"Give a dictionary with a colour for each of {series(_REGIONS, 7)}.")
    for region, colour in colours.items():
        if colour not in list(TINTS):
            raise CourseError(f"{region} is {quote(colour)}. Use 'red', 'green' or 'blue'.")
    conflicts = [(a, b) for a, b in borders if colours[a] == colours[b]]
    said = "Solved. Every border has two different colours."
    if conflicts:
        pairs = series([f"{a}–{b}" for a, b in conflicts], 9)
        said = f"The same colour is on both sides of {pairs}."
    domains = {region: {colour} for region, colour in colours.items()}
    picture = domains_picture(AUSTRALIA, sorted(TINTS), domains, {}, (), conflicts)
    return layout.column([layout.words(said, 14, palette.INK), picture]).saying(said)
