"""A maze, a path in parts, a parse tree and a parser's choices, as SVG."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import fsum
from typing import Any

from coursekit.core.grammar import Grammar
from coursekit.core.maze import Square
from coursekit.display import Picture, layout, palette, svg
from coursekit.display.grid import WALL, Shades, Squares, badge
from coursekit.errors import CourseError
from coursekit.maze.ground import Ground
from coursekit.search.maps import Painting
from coursekit.words import count, cut

ParserState = tuple[list[str], list[str]]  # the symbols that are wanted, and the words not yet read

_MOST_CHOICES = 60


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


def parts(ground: Ground, path: Sequence[Square] | None) -> Picture:
    """A path cut at each press, with a maze for each part, so that no part hides another."""
    if not path:
        raise CourseError("There is no path to draw. See whether the search found one.")
    presses = {n: path.index(at) for n, at in enumerate(ground.buttons, 1) if at in path}
    last = len(path) - 1
    names = {last: "cheese" if path[-1] == ground.goal else "end", 0: "start"}
    names |= {step: f"button {n}" for n, step in presses.items()}
    shown = []
    for first, final in pairwise(sorted(names)):
        pressed = [n for n, step in presses.items() if step <= final]
        part = path[first : final + 1]
        picture = maze(ground, path=part, rat=part[-1], pressed=pressed, room=228)
        title = f"{names[first]} to {names[final]}: {count(final - first, 'move')}"
        shown.append(layout.titled(title, picture).saying(title))
    total = layout.words(f"In all: {count(last, 'move')}", 15, palette.INK)
    return layout.column([layout.flow(shown, gap=12), total]) if shown else total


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


@dataclass
class _Choice:
    depth: int
    rule: str  # as in "verb = ran"
    result: str  # the words that it reads, and any dead end
    leads_to_the_goal: bool = False


def choices(
    start: ParserState,
    successors: Callable[[ParserState, Grammar], list[ParserState]],
    grammar: Grammar,
) -> Picture:
    """Each choice that a backtracking parser tries, under the choice that led to it."""
    tried: list[_Choice] = []

    def choose(state: ParserState, depth: int) -> bool:
        for wanted, words in successors(state, grammar):
            if len(tried) > _MOST_CHOICES:
                break
            alternative = " ".join(wanted[: len(wanted) - len(state[0]) + 1])
            result, there = read_on((wanted, words))
            tried.append(choice := _Choice(depth, f"{state[0][0]} = {alternative}", result))
            if not any(there) or choose(there, depth + 1):
                choice.leads_to_the_goal = True
                return True
        return False

    def read_on(state: ParserState) -> tuple[str, ParserState]:
        """What happens up to the next choice, and the state there."""
        read = []
        while (after := successors(state, grammar)) and len(after[0][1]) < len(state[1]):
            read.append(f"reads {state[1][0]!r}")
            state = after[0]
        if any(state) and not after:
            wants, finds = (repr(part[0]) if part else "the end" for part in state)
            read.append(f"✗ wants {wants}, finds {finds}")
        return "; ".join(read), state

    choose(read_on(start)[1], 0)
    columns: list[list[_Choice]] = []
    for one in tried[:_MOST_CHOICES]:
        if one.depth == 0:
            columns.append([])
        columns[-1].append(one)
    key = "✗ is a dead end. The choices with a thick green edge make the derivation."
    if len(tried) > _MOST_CHOICES:
        key = f"✗ is a dead end. Only the first {_MOST_CHOICES} choices are shown."
    outlines = [_outline(column) for column in columns] or [layout.words("There is no choice.")]
    return layout.column([layout.flow(outlines, width=layout.WIDE_PAGE), layout.words(key)])


def _outline(tried: list[_Choice]) -> Picture:
    """A row for each choice, further to the right than its parent and joined to it."""
    body, width, bottoms = "", 0.0, {}
    for row, one in enumerate(tried):
        x, y, wide = 26 * one.depth + 2, 27 * row + 13, svg.text_width(one.rule) + 16
        bottoms[one.depth] = y + 11
        if one.depth:
            corner = x - 14, y
            body += svg.line((x - 14, bottoms[one.depth - 1]), corner) + svg.line(corner, (x, y))
        mark = "path" if one.leads_to_the_goal else "examined"
        body += svg.rect(x, y - 11, wide, 22, rx=5, **layout.MARKS[mark])
        body += svg.text(x + wide / 2, y, one.rule)
        colour = palette.RED if "✗" in one.result else palette.INK
        body += svg.text(x + wide + 8, y, one.result, anchor="start", fill=colour)
        width = max(width, x + wide + 8 + svg.text_width(one.result))
    description = "; ".join(f"{one.rule} {one.result}".strip() for one in tried)
    return Picture(width, 27 * len(tried), body, description)
