"""The logic grid of the puzzle magazines: a staircase of blocks, one for each two selections."""

from collections.abc import Sequence
from textwrap import wrap

from coursekit.display import Picture, layout, palette, svg, typed
from coursekit.logic.grid import MarkedGrid, Pair
from coursekit.logic.reasoning import Puzzle
from coursekit.words import cut

_MOST_SQUARES, _MOST_CLUES = 36, 16


def grid_picture(
    puzzle: Puzzle,
    grid: MarkedGrid,
    lit: Sequence[Pair] = (),
    clue: int = 0,
    used: Sequence[int] = (),
    mark: str = "written",
    clickable: bool = False,
) -> Picture:
    """The grid and the clues. The squares in `lit` get the `mark`, and the clues in use are marked.

    The clues go as high as they can in the corner that the staircase leaves free.
    """
    names, size = puzzle.names, puzzle.size
    shown = min(len(names), _MOST_SQUARES // size + 1)
    columns, rows = range(1, shown), [0, *range(shown - 1, 1, -1)]
    side = min(30, 500 // (size * len(columns)))
    labels = [cut(label, 14) for label in puzzle.words]
    margin = max(svg.text_width(label, 11) for label in labels) + 26
    block, parts, upright = side * size, [], []
    for c, selection in enumerate(columns):
        parts.append(_heading(margin + (c + 0.5) * block, 7, names[selection], block))
        for n in range(size):
            x = margin + c * block + (n + 0.5) * side
            upright.append(svg.text(4 - margin, x, labels[selection * size + n], 11, "start"))
    for r, selection in enumerate(rows):
        top = margin + r * block
        upright.append(_heading(-top - block / 2, 7, names[selection], block))
        for m in range(size):
            a = selection * size + m
            parts.append(svg.text(margin - 4, top + (m + 0.5) * side, labels[a], 11, "end"))
            for place in range((len(columns) - r) * size):
                x, b = margin + place * side, size + place
                frame = mark if (a, b) in lit or (b, a) in lit else ""
                drawn = _square(x, top + m * side, side, grid, (a, b), frame)
                parts.append(svg.tag("g", drawn, data_pick=f"{a} {b}") if clickable else drawn)
        for c in range(len(columns) - r):
            box = margin + c * block, top, block, block
            parts.append(svg.rect(*box, fill="none", stroke=palette.INK, stroke_width=1.5))
    parts.append(svg.tag("g", "".join(upright), transform="rotate(-90)"))
    clues = _clue_list([one.wording for one in puzzle.clues], clue, used, is_whole=clickable)
    extent = margin + block * len(columns) + 1
    left = min(extent + 20, layout.PAGE - clues.width)
    steps_in_the_way = len(columns) - max(0, (left - 12 - margin) // block)
    top = margin + steps_in_the_way * block + 12 if steps_in_the_way > 0 else 0
    width, height = max(extent, left + clues.width), max(extent, top + clues.height)
    picture = Picture(width, height, "".join(parts) + clues.at(left, top), "A logic grid")
    if shown == len(names):
        return picture
    return layout.column([picture, layout.words(f"Only the first {shown} selections are shown.")])


def _heading(x: float, y: float, name: str, room: float) -> str:
    return svg.text(x, y, typed.fitted(name, room), 11, font_weight="bold", fill=palette.BLUE)


def _square(x: float, y: float, side: float, grid: MarkedGrid, pair: Pair, frame: str) -> str:
    sign, is_guessed = grid.mark(*pair), grid.is_guessed(*pair)
    fill = palette.PALE_GREEN if sign == "✓" else palette.WHITE
    parts = svg.rect(x, y, side, side, fill=fill, stroke=palette.STRUCK)
    if frame:
        parts += svg.rect(x + 1.5, y + 1.5, side - 3, side - 3, **layout.MARKS[frame])
    if sign:
        colour = palette.GREEN if sign == "✓" else palette.MUTED
        path = "M-5 0L-1.5 4L5-4.5" if sign == "✓" else "M-3-3L3 3M-3 3L3-3"
        parts += svg.tag(
            "path",
            d=path,
            transform=f"translate({x + side / 2:.1f} {y + side / 2:.1f}) scale({side / 19:.2f})",
            fill="none",
            stroke=palette.PURPLE if is_guessed else colour,
            stroke_width=2.2 if sign == "✓" else 1.2,
        )
    if is_guessed:
        parts += svg.text(x + side - 3, y + 4.5, "?", 8, fill=palette.PURPLE)
    return parts


def _clue_list(clues: Sequence[str], read: int, used: Sequence[int], is_whole: bool) -> Picture:
    """The clue that is being read is marked, and so are the others that the step rests on.

    Unless the list `is_whole`, it shows only the clues near that one, at a line each.
    """
    most = len(clues) if is_whole else _MOST_CLUES
    top = max(0, min(read - most // 2, len(clues) - most))
    width = min(layout.PAGE, typed.CHARACTER * (max(map(len, clues), default=0) + 4) + 10)
    parts, line = [], 0
    for number, clue in enumerate(clues[top : top + most], top + 1):
        text, room = f"{number:2}  {clue}", int((width - 8) / typed.CHARACTER)
        lines = wrap(text, room, subsequent_indent="    ") if is_whole else [cut(text, room)]
        if number == read or number in used:
            style = layout.MARKS["written" if number == read else "read"]
            height = len(lines) * typed.LINE - 3
            parts.append(svg.rect(0, line * typed.LINE + 1.5, width, height, **style))
        parts += [typed.typed(4, n, words) for n, words in enumerate(lines, line)]
        line += len(lines)
    title = "the clues" if len(clues) <= most else f"the clues ({most} of {len(clues)})"
    return layout.titled(title, Picture(width, typed.LINE * line, "".join(parts), ""))
