"""Boards and the men on them, drawn from plain values."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from string import ascii_lowercase

from coursekit.display import Picture, layout, palette, svg

Square = tuple[int, int]

_EDGE = 18
_FIGURES = dict(zip("KQRBNP", "♚♛♜♝♞♟"))
_FONTS = "'DejaVu Sans', 'Segoe UI Symbol', 'Apple Symbols', sans-serif"


def board(
    squares: Collection[Square],
    men: Mapping[Square, tuple[str, str]] | None = None,
    marks: Mapping[Square, str] | None = None,
    style: str = "squares",
    clickable: bool = False,
    figures: Mapping[Square, int] | None = None,
    route: Sequence[Square] = (),
) -> Picture:
    """`men` has each one's letter and team. A mark is one of layout's, or else "legal"."""
    width, height = (8, 8) if style == "checkers" else map(max, zip(*squares))
    side = min(38.0, max(342 / max(width, height), min(20, 700 / max(width, height))))

    def centre(square: Square) -> svg.Point:
        return _EDGE + side * (square[0] - 0.5), side * (height - square[1] + 0.5)

    parts = [_points(side, centre)] if style == "points" else []
    for square in ((x, y) for x in range(1, width + 1) for y in range(1, height + 1)):
        x, y = centre(square)
        box, mark = (x - side / 2, y - side / 2, side, side), (marks or {}).get(square)
        if square not in squares and style != "checkers":
            parts.append(_hole(*box[:2], side))
            continue
        fill = palette.WOOD if sum(square) % 2 == 0 else palette.WHITE
        fill, edge = ("transparent", "none") if style == "points" else (fill, palette.LINE)
        drawn = svg.rect(*box, fill=fill, stroke=edge, stroke_width=0.6)
        if mark and mark != "legal":
            drawn += svg.rect(box[0] + 1.5, box[1] + 1.5, side - 3, side - 3, **layout.MARKS[mark])
        if men and square in men:
            drawn += _man(x, y, side, *men[square], style)
        if mark == "legal":
            radius = side * (0.45 if men and square in men else 0.26)
            drawn += svg.circle(
                x, y, radius, fill="none", stroke=palette.BLUE, stroke_width=side / 12
            )
        if figures and square in figures and side > 12:
            drawn += svg.text(x, y, str(figures[square]), side * 0.36)
        parts.append(
            svg.tag("g", drawn, data_pick=f"{square[0]} {square[1]}") if clickable else drawn
        )
    arrows = "".join(_leap(centre(a), centre(b), side) for a, b in zip(route, route[1:]))
    parts.append(svg.tag("g", arrows, pointer_events="none"))
    for n in range(1, max(width, height) + 1, 1 if side > 15 else 5):
        x, y = centre((n, n))
        if n <= width:
            letter = ascii_lowercase[n - 1] if width <= 26 else str(n)
            parts.append(svg.text(x, side * height + 9, letter, 11, fill=palette.MUTED))
        if n <= height:
            parts.append(svg.text(_EDGE - 4, y, str(n), 11, "end", fill=palette.MUTED))
    return Picture(_EDGE + side * width, side * height + _EDGE, "".join(parts), "A board")


def _hole(left: float, top: float, side: float) -> str:
    """Dark and crossed out, so that nobody takes it for a white square."""
    right, bottom = left + side, top + side
    cross = svg.line((left, top), (right, bottom)) + svg.line((left, bottom), (right, top))
    return svg.rect(left, top, side, side, fill=palette.MUTED) + cross


def _leap(here: svg.Point, there: svg.Point, side: float) -> str:
    """An arrow that stops short of the figures at its ends."""
    share = 0.28 * side / math.dist(here, there)
    dx, dy = (there[0] - here[0]) * share, (there[1] - here[1]) * share
    return svg.arrow((here[0] + dx, here[1] + dy), (there[0] - dx, there[1] - dy), palette.GREEN)


def _man(x: float, y: float, side: float, letter: str, team: str, style: str) -> str:
    is_dark = team == "black"
    if style == "squares" and letter in _FIGURES:
        look = {"fill": palette.INK if is_dark else palette.WHITE, "stroke": palette.INK}
        figure = _FIGURES[letter] + "\ufe0e"  # as text, never as an emoji
        return svg.text(x, y, figure, side * 0.85, font_family=_FONTS, stroke_width=1, **look)
    ink = palette.RED if team == "red" else palette.INK
    fill, lettering = (ink, palette.WHITE) if is_dark else (palette.WHITE, ink)
    disc = svg.circle(x, y, side * 0.39, fill=fill, stroke=ink, stroke_width=1.5)
    if style == "checkers" and letter == "M":
        return disc + svg.circle(x, y, side * 0.24, fill="none", stroke=palette.LINE)
    return disc + svg.text(x, y, letter, side * 0.48, fill=lettering, font_weight="bold")


def _points(side: float, centre: Callable[[Square], svg.Point]) -> str:
    """The lines of a xiangqi board, with its river and its two palaces."""
    lines = [((1, y), (9, y)) for y in range(1, 11)] + [((x, 5), (x, 6)) for x in (1, 9)]
    lines += [((x, y), (x, y + 4)) for x in range(1, 10) for y in (1, 6)]
    lines += [((x, y), (10 - x, y + 2)) for x in (4, 6) for y in (1, 8)]
    wood = svg.rect(_EDGE, 0, 9 * side, 10 * side, fill=palette.WOOD)
    river = svg.rect(*centre((1, 6)), 8 * side, side, fill=palette.PALE_BLUE)
    return wood + river + "".join(svg.line(centre(a), centre(b), palette.MUTED) for a, b in lines)
