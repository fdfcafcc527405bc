"""A maze and a parse tree, as SVG."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from math import fsum
from typing import Any

from coursekit.core.maze import Square
from coursekit.display import Picture, layout, palette, svg
from coursekit.display.grid import WALL, Shades, Squares, badge
from coursekit.maze.ground import Ground
from coursekit.search.maps import Painting
from coursekit.words import cut


def maze(
    ground: Ground,
    *,
    path: Sequence[Square] = (),
    rat: Square | None = None,
    pressed: Collection[int] = (),
    shades: Shades | None = None,
    numbers: Mapping[Square, int] | None = None,
    labels: Mapping[Square, str] | None = None,
    wrong: Square | None = None,
    room: float = 420,
    clickable: bool = False,
) -> Picture:
    """A click picks "x y"."""
    focus = wrong or rat or (path[-1] if path else ground.start)
    squares = Squares.fitting(ground.width, ground.height, focus, room)
    things = _things(ground, pressed) + [(at, badge(text)) for at, text in (labels or {}).items()]
    if rat:
        things.append((rat, _rat()))
    body = squares.ground(partial(_fill, ground), shades)
    body += squares.links(path) if numbers else squares.trail(path)
    body += squares.marked_with(things, {at: str(n) for at, n in (numbers or {}).items()})
    if wrong:
        body += _cross(squares, wrong, is_taken=wrong in dict(things))
    if clickable:
        body += squares.to_click()
    return squares.picture(body, f"A maze of {ground.width:,} by {ground.height:,} squares")


def painted(ground: Ground, painting: Painting, room: float) -> Picture:
    squares = Squares.fitting(ground.width, ground.height, painting.focus, min(room - 36, 560))
    marks, numbers = painting.on_squares(squares)
    body = squares.ground(partial(_fill, ground)) + marks
    return squares.picture(body + squares.marked_with(_things(ground, ()), numbers), "")


def _fill(ground: Ground, square: Square) -> str:
    return palette.WHITE if ground.is_free(square) else WALL


def _things(ground: Ground, pressed: Collection[int]) -> list[tuple[Square, Picture]]:
    buttons = [
        (square, badge(str(n), palette.GREEN if n in pressed else palette.WHITE, 12))
        for n, square in enumerate(ground.buttons, 1)
    ]
    return [(ground.goal, _cheese()), (ground.start, badge("S")), *buttons]


def _cross(squares: Squares, square: Square, is_taken: bool) -> str:
    right, bottom = squares.corner((squares.xs.stop, squares.ys.stop))
    x, y = squares.centre(square)
    x, y = min(max(x, 8), right + 8), min(max(y, 8), bottom + 8)
    if is_taken and squares.side > 25:  # beside a button's number, and not over it
        x, y = x + squares.side / 3, y - squares.side / 3
    cross = f"M{x - 7:.1f} {y - 7:.1f}l14 14m0 -14l-14 14"
    return "".join(
        svg.tag("path", d=cross, stroke=colour, stroke_width=width)
        for colour, width in ((palette.WHITE, 7), (palette.RED, 4))
    )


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
    shown = [cut(word, 12) for word in [*words[:24], "(end)"]]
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
