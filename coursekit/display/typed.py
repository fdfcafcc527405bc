"""Typewritten lines, whose widths are known without a browser."""

from collections.abc import Collection, Mapping, Sequence

from coursekit.display import layout, palette, svg
from coursekit.display.picture import Picture
from coursekit.words import cut

SIZE, CHARACTER, LINE = 12, 7.2, 20


def fitted(text: str, width: float) -> str:
    return cut(text, max(1, int(width / CHARACTER)))


def typed(x: float, line: float, text: str, colour: str = palette.INK) -> str:
    """Text on a numbered line. A no-break space keeps its width where a plain one would not."""
    spaced = text.replace(" ", "\xa0")
    return svg.text(
        x, (line + 0.5) * LINE, spaced, SIZE, "start", fill=colour, font_family=palette.MONO
    )


def table(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    marks: Mapping[tuple[int, int], str] | None = None,
    right_aligned: Collection[int] = (),
) -> Picture:
    """Columns of text that fit the page. `marks` picks out cells, by row and column."""
    lines = [
        [fitted(cell, max(300, 1500 / len(header) - 20)) for cell in cells]
        for cells in [header, *rows]
    ]
    widths = [CHARACTER * max(map(len, cells)) + 16 for cells in zip(*lines)]
    shown = max(1, sum(sum(widths[: n + 1]) <= layout.PAGE for n in range(len(widths))))
    width, parts = sum(widths[:shown]), []
    for n, cells in enumerate(lines):
        if n % 2 == 0:
            fill = palette.PALE_BLUE if n == 0 else palette.WHITE
            parts.append(svg.rect(0, n * LINE, width, LINE, fill=fill))
        x = 0.0
        for column, cell in enumerate(cells[:shown]):
            if mark := (marks or {}).get((n - 1, column)):
                style = {**layout.MARKS[mark], "stroke_width": 1.2}
                parts.append(svg.rect(x + 2, n * LINE + 2, widths[column] - 4, LINE - 4, **style))
            left = x + 8
            if column in right_aligned:
                left = x + widths[column] - 8 - CHARACTER * len(cell)
            parts.append(typed(left, n, cell))
            x += widths[column]
    edge = svg.rect(0, 0, width, len(lines) * LINE, fill="none", stroke=palette.LINE)
    said = "; ".join(", ".join(filter(None, cells)) for cells in lines[:13])
    picture = Picture(width, len(lines) * LINE, "".join(parts) + edge, said)
    if shown >= len(widths):
        return picture
    note = layout.words(f"Only {shown} of {len(widths)} columns fit.")
    return layout.column([picture, note], gap=4)
