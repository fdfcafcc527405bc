"""A grid of squares, with walls and terrain, and with marks, numbers, arrows and a path on it."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, product

from coursekit.display import layout, palette, svg
from coursekit.display.picture import Picture

Square = tuple[int, int]  # (x, y), from the top left
Shades = Mapping[str, Iterable[Square]]  # the squares that have each of layout's marks

WHOLE, PART = 128, 48  # a grid with a longer side than the first shows only so many squares
WALL = "#4a5058"


@dataclass(frozen=True)
class Squares:
    """The squares that a picture shows, and where. Most methods give the markup of one layer."""

    xs: range
    ys: range
    side: float
    is_whole: bool

    @staticmethod
    def fitting(width: int, height: int, focus: Square, room: float) -> "Squares":
        is_whole = max(width, height) <= WHOLE
        xs, ys = range(width), range(height)
        if not is_whole:
            xs = xs[max(0, min(focus[0] - PART // 2, width - PART)) :][:PART]
            ys = ys[max(0, min(focus[1] - PART // 2, height - PART)) :][:PART]
        return Squares(xs, ys, min(38, room / len(xs), min(room, 420) / len(ys)), is_whole)

    @property
    def has_lettering(self) -> bool:
        return self.side > 15

    @property
    def edge(self) -> float:
        """The room for the coordinates, and for a step off the board."""
        return 20 if self.has_lettering else 2

    def __contains__(self, square: Square) -> bool:
        return square[0] in self.xs and square[1] in self.ys

    def all(self) -> list[Square]:
        return [(x, y) for y, x in product(self.ys, self.xs)]

    def corner(self, square: Square) -> svg.Point:
        x, y = square[0] - self.xs.start, square[1] - self.ys.start
        return self.edge + x * self.side, self.edge + y * self.side

    def centre(self, square: Square) -> svg.Point:
        x, y = self.corner(square)
        return x + self.side / 2, y + self.side / 2

    def floor(self, **style: svg.Attribute) -> str:
        width, height = len(self.xs) * self.side, len(self.ys) * self.side
        return svg.rect(self.edge, self.edge, width, height, **style)

    def filled(self, squares: Iterable[Square], inset: float = 0, **style: svg.Attribute) -> str:
        """A tag for each row, which joins neighbours where they are too small to tell apart."""
        tags, side, gap = [], self.side, inset * self.side
        shown = sorted((y, x) for x, y in squares if x in self.xs and y in self.ys)
        for y, row in groupby(shown, key=lambda pair: pair[0]):
            runs: list[list[int]] = []
            for _, x in row:
                if runs and side <= 9 and sum(runs[-1]) == x:
                    runs[-1][1] += 1
                else:
                    runs.append([x, 1])
            outline = ""
            for x, length in runs:
                (left, top), wide = self.corner((x, y)), length * side - 2 * gap
                outline += f"M{left + gap:.1f} {top + gap:.1f}"
                outline += f"h{wide:.1f}v{side - 2 * gap:.1f}h{-wide:.1f}z"
            tags.append(svg.tag("path", d=outline))
        return svg.tag("g", "".join(tags), **style)

    def shaded(self, shades: Shades, inset: float = 0) -> str:
        body = ""
        for mark, squares in shades.items():
            style = layout.MARKS[mark] | {"stroke_width": min(1, self.side / 14)}
            body += self.filled(squares, inset, **{k: v for k, v in style.items() if k != "rx"})
        return body

    def ground(self, fill_of: Callable[[Square], str], shades: Shades | None = None) -> str:
        """The terrain, any marks, the lines between the squares, and then the walls."""
        fills = defaultdict(list)
        for square in self.all():
            fills[fill_of(square)].append(square)
        fills.pop(palette.WHITE, None)
        walls = self.filled(fills.pop(WALL, []), fill=WALL, stroke=WALL, stroke_width=0.4)
        body = self.floor(fill=palette.WHITE, stroke=WALL)
        body += "".join(self.filled(squares, fill=fill) for fill, squares in fills.items())
        return body + self.shaded(shades or {}) + self.ruled() + walls

    def ruled(self) -> str:
        """Lines between the squares, and the coordinates."""
        edge, side, body = self.edge, self.side, ""
        if side > 9:
            across, down = range(len(self.xs)), range(len(self.ys))
            lines = "".join(f"M{edge + n * side:.1f} {edge}v{len(down) * side:.1f}" for n in across)
            lines += "".join(
                f"M{edge} {edge + n * side:.1f}h{len(across) * side:.1f}" for n in down
            )
            body += svg.tag("path", d=lines, stroke=palette.STRUCK, stroke_width=0.6)
        if self.has_lettering:
            for x in self.xs:
                body += svg.text(self.centre((x, 0))[0], 8, str(x), 10, fill=palette.MUTED)
            for y in self.ys:
                body += svg.text(8, self.centre((0, y))[1], str(y), 10, fill=palette.MUTED)
        return body

    def trail(self, path: Sequence[Square]) -> str:
        line = "".join(
            "{}{:.1f} {:.1f}".format(
                "L" if n and path[n - 1] in self else "M", *self.centre(square)
            )
            for n, square in enumerate(path)
            if square in self
        )
        width = max(1.5, self.side / 8)
        return svg.tag("path", d=line, fill="none", stroke=palette.GREEN, stroke_width=width)

    def links(self, path: Sequence[Square]) -> str:
        """A trail that leaves the middle of each square clear, for its number."""
        if not self.has_lettering:
            return self.trail(path)
        line = ""
        for here, there in pairwise(path):
            if here in self and there in self:
                (x, y), (next_x, next_y) = self.centre(here), self.centre(there)
                dx, dy = next_x - x, next_y - y
                line += f"M{x + 0.32 * dx:.1f} {y + 0.32 * dy:.1f}"
                line += f"L{x + 0.68 * dx:.1f} {y + 0.68 * dy:.1f}"
        return svg.tag(
            "path", d=line, fill="none", stroke=palette.GREEN, stroke_width=self.side / 8
        )

    def arrows(self, targets: Mapping[Square, Square]) -> str:
        """An arrowhead at the edge of each square, which points to its target."""
        heads = []
        for square, target in targets.items():
            (x, y), length = self.centre(square), math.dist(square, target) / self.side or 1
            dx, dy = (target[0] - square[0]) / length, (target[1] - square[1]) / length
            corners = [
                f"{x + along * dx - aside * dy:.1f} {y + along * dy + aside * dx:.1f}"
                for along, aside in ((0.6, 0), (0.36, 0.13), (0.36, -0.13))
            ]
            heads.append(svg.tag("path", d=f"M{'L'.join(corners)}z"))
        return svg.tag("g", "".join(heads), fill=palette.BLUE)

    def marked_with(
        self, things: Iterable[tuple[Square, Picture]], numbers: Mapping[Square, str]
    ) -> str:
        """Things of 32 units square, and numbers, which no line behind them can hide."""
        things = [(square, thing) for square, thing in things if square in self]
        numbers, body = numbers if self.has_lettering else {}, ""
        for square, thing in things:
            scale = 0.55 if square in numbers else 1  # leave room for the number
            x, y = (middle - (1 - scale) * self.side / 2 for middle in self.centre(square))
            body += thing.centred(x, y, scale * max(self.side, 11) / 32)
        taken, words = dict(things), ""
        for square, number in numbers.items():
            if square in self:
                nudge = 0.2 * self.side if square in taken else 0
                x, y = self.centre(square)
                size = min(13, self.side / 2, 1.5 * self.side / len(number))
                words += svg.text(x + nudge, y + nudge, number, size)
        return body + svg.tag("g", words, **svg.HALO)

    def to_click(self) -> str:
        """A click picks "x y"."""
        return "".join(
            svg.rect(*self.corner((x, y)), self.side, self.side, opacity=0, data_pick=f"{x} {y}")
            for x, y in self.all()
        )

    def to_paint(self) -> str:
        """A drag picks "x y" for each square on its way."""
        return self.floor(opacity=0, data_squares=f"{len(self.xs)} {len(self.ys)}")

    def picture(self, body: str, description: str) -> Picture:
        width, height = (self.edge + len(n) * self.side + 16 for n in (self.xs, self.ys))
        picture = Picture(width, height, body, description)
        if self.is_whole:
            return picture
        note = layout.words(f"Only part is shown, from ({self.xs.start}, {self.ys.start}).")
        return layout.column([picture, note.within(width, 17)], gap=0).saying(description)


def badge(text: str, fill: str = palette.WHITE, radius: float = 3) -> Picture:
    ink = palette.INK if fill == palette.WHITE else palette.WHITE
    body = svg.rect(4, 4, 24, 24, rx=radius, fill=fill, stroke=palette.BLUE, stroke_width=2)
    return Picture(32, 32, body + svg.text(16, 16, text, 15, fill=ink, font_weight="bold"), "")


def square_of(part: str) -> Square:
    """The square whose `data-pick` is, for example, "3 4"."""
    x, y = map(int, part.split())
    return x, y
