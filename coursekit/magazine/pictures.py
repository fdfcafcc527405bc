"""A shelf of issues, and a few rows of a table, as SVG."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from coursekit.display import Picture, layout, palette, svg

MOST_VOLUMES, MOST_NUMBERS = 60, 26
_PITCH, _LEFT, _TOP = 13, 38, 44
_OWNED = {"fill": palette.BLUE}
_NEEDED = {"fill": palette.WHITE, "stroke": palette.RED, "stroke_width": 1.3}


def shelf(
    issues: Sequence[tuple[int, int, int, int]], chosen: Collection[int] | None = None
) -> Picture:
    """Each (issue, vol, no, own) as a square that can be picked. Those not `chosen` are faint."""
    volumes = sorted({vol for _, vol, _, _ in issues})
    wanted = [vol for issue, vol, _, _ in issues if chosen is not None and issue in chosen]
    first = max(0, min(volumes.index(min(wanted)) if wanted else 0, len(volumes) - MOST_VOLUMES))
    across = {vol: x for x, vol in enumerate(volumes[first : first + MOST_VOLUMES])}
    numbers = sorted({no for _, _, no, _ in issues})[:MOST_NUMBERS]
    down = {no: y for y, no in enumerate(numbers)}
    squares: dict[tuple[int, int], str] = {}
    for issue, vol, no, own in issues:
        if vol in across and no in down and (vol, no) not in squares:
            faint = chosen is not None and issue not in chosen
            square = _square(_LEFT + _PITCH * across[vol], _TOP + _PITCH * down[no], own)
            squares[vol, no] = svg.tag("g", square, data_pick=issue, opacity=0.2 if faint else 1)
    width, height = _LEFT + _PITCH * len(across), _TOP + _PITCH * max(5, len(down))
    gaps = [vol for before, vol in pairwise(across) if vol != before + 1]
    named = {vol for vol, x in across.items() if x % 5 == 0 or gaps or len(across) < 12}
    body = ""
    for vol in sorted(named):
        x = _LEFT + _PITCH * across[vol] + 5
        if vol + 1 in named or vol - 1 in named or gaps:  # on its side, to fit beside the next
            body += svg.text(4 - _TOP, x, str(vol), 10, "start", transform="rotate(-90)")
        else:
            body += svg.text(x, _TOP - 9, str(vol), 11)
    body += "".join(
        svg.text(_LEFT - 6, _TOP + _PITCH * y + 5, str(no), 10, "end") for no, y in down.items()
    )
    body += svg.text(_LEFT, 8, "volume", 13, "start") + svg.text(
        -_TOP, 6, "number", 13, "end", transform="rotate(-90)"
    )
    swatches = {"owned": 1, "more than one copy": 2, "needed": 0}
    key = [
        layout.row([Picture(12, 16, _square(0, 3, own), ""), layout.words(name)], gap=5)
        for name, own in swatches.items()
    ]
    if len(squares) < len(issues):
        key.append(layout.words(f"Only {len(squares):,} of {len(issues):,} issues are shown."))
    owned = sum(own > 0 for *_, own in issues)
    whole = layout.column(
        [Picture(width, height, body + "".join(squares.values()), ""), layout.row(key, 18)], 6
    )
    return whole.saying(f"A shelf map: {owned:,} issues owned, and {len(issues) - owned:,} needed.")


def _square(x: float, y: float, own: int) -> str:
    square = svg.rect(x, y, 10, 10, **(_OWNED if own else _NEEDED))
    return square + (svg.circle(x + 5, y + 5, 2, fill=palette.WHITE) if own > 1 else "")


def rows(
    header: Sequence[str],
    lines: Sequence[Sequence[str]],
    marked: Collection[tuple[int, int]] = (),
    mark: str = "this step",
) -> Picture:
    """A small table, with some (row, column) cells marked. Long cells are cut short."""

    def fitted(cell: str) -> str:
        cell = " ".join(cell.split())
        return cell if len(cell) <= 26 else cell[:25] + "…"

    table = [[fitted(cell) for cell in line] for line in [header, *lines]]
    body, x = "", 0.0
    for column, texts in enumerate(zip(*table)):
        width = 16 + max(svg.text_width(text) for text in texts) * 1.05
        numeric = all(text.replace(".", "").lstrip("-").isdigit() for text in texts[1:])
        for row, text in enumerate(texts):
            if (row - 1, column) in marked:
                body += svg.rect(
                    x + 1, 21 * row + 1, width - 2, 19, **layout.MARKS[mark] | {"stroke_width": 1.5}
                )
            at, anchor = (x + width - 8, "end") if numeric else (x + 8, "start")
            body += svg.text(
                at, 21 * row + 10.5, text, 13, anchor, font_weight="normal" if row else "bold"
            )
        x += width
    body += svg.line((0, 21), (x, 21), palette.INK, 1)
    return Picture(max(1, x), 21 * len(table), body, " / ".join(" ".join(line) for line in table))
