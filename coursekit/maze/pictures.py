"""A maze and a parse tree, as SVG."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product
from math import fsum
from typing import Any

from coursekit.display import Picture, layout, palette, svg
from coursekit.maze.model import Ground, Square

WHOLE, PART = 128, 48  # a maze with a longer side than the first shows only so many squares
_WALL = "#4a5058"


def maze(
    ground: Ground,
    *,
    path: Sequence[Square] = (),
    rat: Square | None = None,
    pressed: Collection[int] = (),
    shades: Mapping[str, Iterable[Square]] | None = None,
    numbers: Mapping[Square, int] | None = None,
    labels: Mapping[Square, str] | None = None,
    wrong: Square | None = None,
    room: float = 420,
    clickable: bool = False,
) -> Picture:
    """`shades` gives the squares for each of layout's marks. A click picks "x y"."""
    whole = max(ground.width, ground.height) <= WHOLE
    focus = wrong or rat or (path[-1] if path else ground.start)
    xs, ys = (
        range(size) if whole else range(size)[max(0, min(middle - PART // 2, size - PART)) :][:PART]
        for size, middle in ((ground.width, focus[0]), (ground.height, focus[1]))
    )
    side = min(38, room / max(len(xs), len(ys)))
    edge = 20 if side > 15 else 2  # for the coordinates, and for a step off the board

    def centre(square: Square) -> svg.Point:
        return edge + (square[0] - xs.start + 0.5) * side, edge + (
            square[1] - ys.start + 0.5
        ) * side

    def shown(square: Square) -> bool:
        return square[0] in xs and square[1] in ys

    def blocks(runs: Iterable[tuple[int, int, int]]) -> str:
        return "".join(
            f"M{edge + x * side:.1f} "
            f"{edge + y * side:.1f}h{n * side:.1f}v{side:.1f}h{-n * side:.1f}z"
            for x, y, n in runs
        )

    body = svg.rect(edge, edge, len(xs) * side, len(ys) * side, fill=palette.WHITE, stroke=_WALL)
    for mark, squares in (shades or {}).items():
        outline = blocks((x - xs.start, y - ys.start, 1) for x, y in squares if shown((x, y)))
        style = layout.MARKS[mark] | {"stroke_width": min(1, side / 14)}
        body += svg.tag("path", "", d=outline, **{k: v for k, v in style.items() if k != "rx"})
    if side > 9:
        rulings = "".join(
            f"M{edge + n * side:.1f} {edge}v{len(ys) * side:.1f}" for n in range(len(xs))
        )
        rulings += "".join(
            f"M{edge} {edge + n * side:.1f}h{len(xs) * side:.1f}" for n in range(len(ys))
        )
        body += svg.tag("path", d=rulings, stroke=palette.STRUCK, stroke_width=0.6)
    rows = (ground.rows[y][xs.start : xs.stop] for y in ys)
    walls = (
        (run.start(), y, len(run[0]))
        for y, row in enumerate(rows)
        for run in re.finditer("#+", row)
    )
    body += svg.tag("path", d=blocks(walls), fill=_WALL)
    if side > 15:
        body += "".join(svg.text(centre((x, 0))[0], 8, str(x), 10, fill=palette.MUTED) for x in xs)
        body += "".join(svg.text(8, centre((0, y))[1], str(y), 10, fill=palette.MUTED) for y in ys)
    trail = "".join(
        "{}{:.1f} {:.1f}".format("L" if n and shown(path[n - 1]) else "M", *centre(square))
        for n, square in enumerate(path)
        if shown(square)
    )
    body += svg.tag(
        "path", d=trail, fill="none", stroke=palette.GREEN, stroke_width=max(1.5, side / 8)
    )
    size = max(side, 11)
    things = [(ground.goal, _cheese()), (ground.start, _badge("S", palette.WHITE, 3))]
    things += [
        (b, _badge(str(n), palette.GREEN if n in pressed else palette.WHITE, 12))
        for n, b in enumerate(ground.buttons, 1)
    ]
    things += [(at, _badge(text, palette.WHITE, 3)) for at, text in (labels or {}).items()]
    things += [(rat, _rat())] if rat else []
    for square, thing in things:
        if shown(square):
            small = 0.55 if numbers is not None and side > 15 else 1  # leave room for the number
            x, y = centre(square)
            body += thing.centred(
                x - (1 - small) * side / 2, y - (1 - small) * side / 2, small * size / 32
            )
    for square, number in (numbers or {}).items() if side > 15 else []:
        if shown(square):
            x, y = centre(square)
            nudge = side * 0.2 if square in dict(things) else 0
            body += svg.text(x + nudge, y + nudge, str(number), min(13, side / 2))
    if wrong:
        x, y = centre(wrong)
        x, y = min(max(x, 8), edge + len(xs) * side + 8), min(max(y, 8), edge + len(ys) * side + 8)
        if wrong in dict(things) and side > 25:  # beside a button's number, and not over it
            x, y = x + side / 3, y - side / 3
        cross = f"M{x - 7:.1f} {y - 7:.1f}l14 14m0 -14l-14 14"
        body += svg.tag("path", d=cross, stroke=palette.WHITE, stroke_width=7)
        body += svg.tag("path", d=cross, stroke=palette.RED, stroke_width=4)
    for x, y in product(xs, ys) if clickable else []:
        left, top = centre((x, y))
        body += svg.rect(
            left - side / 2, top - side / 2, side, side, opacity=0, data_pick=f"{x} {y}"
        )
    size_in_words = f"A maze of {ground.width:,} by {ground.height:,} squares"
    picture = Picture(edge + len(xs) * side + 16, edge + len(ys) * side + 16, body, size_in_words)
    if whole:
        return picture
    note = layout.words(f"Only part is shown, from ({xs.start}, {ys.start}).").within(
        picture.width, 17
    )
    return layout.column([picture, note], gap=0).saying(size_in_words)


def _badge(text: str, fill: str, radius: float) -> Picture:
    ink = palette.INK if fill == palette.WHITE else palette.WHITE
    body = svg.rect(4, 4, 24, 24, rx=radius, fill=fill, stroke=palette.BLUE, stroke_width=2)
    return Picture(32, 32, body + svg.text(16, 16, text, 15, fill=ink, font_weight="bold"), "")


def _cheese() -> Picture:
    wedge = svg.tag("path", d="M3 26V16L24 6l5 10v10z", fill=palette.ORANGE, stroke=palette.INK)
    holes = "".join(
        svg.circle(x, y, r, fill=palette.PALE_ORANGE)
        for x, y, r in [(11, 21, 2.4), (21, 14, 2), (23, 22, 1.8)]
    )
    return Picture(32, 32, wedge + holes, "")


def _rat() -> Picture:
    fur: dict[str, svg.Attribute] = {"fill": palette.LINE, "stroke": palette.INK}
    body = svg.circle(8, 9, 6, **fur) + svg.circle(24, 9, 6, **fur)
    body += svg.tag("path", "", d="M7 13Q16 5 25 13Q23 24 16 29Q9 24 7 13z", **fur)
    face = "".join(
        svg.circle(x, y, r, fill=palette.INK)
        for x, y, r in [(12.5, 17, 1.5), (19.5, 17, 1.5), (16, 27, 2)]
    )
    return Picture(32, 32, body + face, "")


def parse_tree(
    words: Sequence[str], tree: Any, at: int | None = None, failed: bool = False, depth: int = 0
) -> Picture:
    """A tree over its sentence, with room for `depth` levels. It may be only partly grown.

    A node is (name, child, ...) and a leaf is a word. `at` is the word being looked at.
    """
    shown = [word if len(word) < 13 else word[:11] + "…" for word in [*words[:24], "(end)"]]
    widths = [max(58, svg.text_width(word, 14) + 18) for word in shown]
    centres = [fsum(widths[:n]) + width / 2 for n, width in enumerate(widths)]
    floor = 42 * max(depth, height_of(tree)) + 4
    lines: list[str] = []
    labels: list[str] = []
    following = 0

    def place(node: Any, level: int) -> svg.Point:
        nonlocal following
        if isinstance(node, str):
            following += 1
            return centres[min(following - 1, len(centres) - 1)], floor + 12
        below = [place(child, level + 1) for child in node[1:]]
        x = (below[0][0] + below[-1][0]) / 2 if below else centres[min(following, len(centres) - 1)]
        y = 42 * level + 9
        lines.extend(svg.line((x, y + 9), (bx, by - 11), palette.MUTED) for bx, by in below)
        labels.append(svg.text(x, y, node[0], 13, fill=palette.BLUE, font_style="italic"))
        return x, y

    if tree:
        place(tree, 0)
    body = "".join(lines + labels)
    for n, (word, x, width) in enumerate(zip(shown, centres, widths)):
        if n == at:
            mark = "wrong" if failed else "this step"
        else:
            mark = "path" if n < following else "empty"
        body += svg.rect(
            x - width / 2 + 3, floor, width - 6, 26, **layout.MARKS[mark] | {"stroke_width": 1.5}
        )
        body += svg.text(x, floor + 13, word, 14)
    picture = Picture(fsum(widths), floor + 28, body, f"A parse tree of: {' '.join(shown[:-1])}")
    return picture.scaled(min(1, layout.PAGE / picture.width))


def height_of(tree: Any) -> int:
    return 0 if not tree or isinstance(tree, str) else 1 + max(map(height_of, tree[1:]), default=0)
