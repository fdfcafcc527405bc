"""A shelf of issues, a few rows of a table, and a mask that chooses rows, as SVG."""

from collections.abc import Collection
from itertools import pairwise

import pandas as pd

from coursekit.display import Picture, layout, palette, svg, typed
from coursekit.errors import CourseError
from coursekit.magazine import cells
from coursekit.magazine.cells import read_column
from coursekit.words import count

MOST_VOLUMES, MOST_NUMBERS, MOST_ROWS = 60, 26, 8
_WIDEST_CELL, _MOST_MASKED = 190, 12
_PITCH, _LEFT, _TOP = 13, 38, 44
_OWNED = {"fill": palette.BLUE}
_NEEDED = {"fill": palette.WHITE, "stroke": palette.RED, "stroke_width": 1.3}


def shelf(mag: pd.DataFrame, chosen: pd.DataFrame | None = None) -> Picture:
    """A map of the issues owned and needed, a column to each volume. `chosen` rows stand out."""
    issues = list(zip(*(read_column(mag, n, cells.whole) for n in ("issue", "vol", "no", "own"))))
    picked = set() if chosen is None else set(read_column(chosen, "issue", cells.whole))
    volumes = sorted({vol for _, vol, _, _ in issues})
    wanted = [vol for issue, vol, _, _ in issues if issue in picked]
    first = max(0, min(volumes.index(min(wanted)) if wanted else 0, len(volumes) - MOST_VOLUMES))
    across = {vol: x for x, vol in enumerate(volumes[first : first + MOST_VOLUMES])}
    numbers = sorted({no for _, _, no, _ in issues})[:MOST_NUMBERS]
    down = {no: y for y, no in enumerate(numbers)}
    squares: dict[tuple[int, int], str] = {}
    for issue, vol, no, own in issues:
        if vol in across and no in down and (vol, no) not in squares:
            faint = chosen is not None and issue not in picked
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
    body += svg.text(_LEFT, 8, "volume", 13, "start")
    body += svg.text(-_TOP, 6, "number", 13, "end", transform="rotate(-90)")
    body += "".join(squares.values())
    swatches = {"owned": 1, "more than one copy": 2, "needed": 0}
    key = [
        layout.row([Picture(12, 16, _square(0, 3, own), ""), layout.words(name)], gap=5)
        for name, own in swatches.items()
    ]
    if len(squares) < len(issues):
        key.append(layout.words(f"Only {len(squares):,} of {len(issues):,} issues are shown."))
    owned = sum(own > 0 for *_, own in issues)
    whole = layout.column([Picture(width, height, body, ""), layout.row(key, 18)], 6)
    return whole.saying(f"A shelf map: {owned:,} issues owned, and {len(issues) - owned:,} needed.")


def _square(x: float, y: float, own: int) -> str:
    square = svg.rect(x, y, 10, 10, **(_OWNED if own else _NEEDED))
    return square + (svg.circle(x + 5, y + 5, 2, fill=palette.WHITE) if own > 1 else "")


def rows(
    table: pd.DataFrame,
    most: int = MOST_ROWS,
    marked: Collection[tuple[int, int]] = (),
    mark: str = "this step",
) -> Picture:
    """The first rows of any DataFrame, with some (row, column) cells marked."""
    header = [_cell_text(heading) for heading in table.columns]
    lines = [list(map(_cell_text, row)) for row in table.iloc[:most].itertuples(index=False)]
    numeric = [n for n, texts in enumerate(zip(*lines)) if all(map(_is_number, texts))]
    picture = typed.table(header, lines, dict.fromkeys(marked, mark), right_aligned=numeric)
    if len(table) <= most:
        return picture
    note = layout.words(f"{count(len(table) - most, 'row')} not shown")
    return layout.column([picture, note], gap=2)


def choosing(mag: pd.DataFrame, mask: "pd.Series[bool]") -> Picture:
    """A table, a mask beside it, and an arrow from each True to its row of `mag[mask]`."""
    if not (isinstance(mask, pd.Series) and mask.dtype == bool and mask.index.equals(mag.index)):
        raise CourseError('Give a table and a mask made from it, such as mag["own"] == 0.')
    names = [name for name in mag.columns if name in ("issue", "vol", "value", "own", mask.name)]
    top, bits = mag[names].head(_MOST_MASKED), list(mask.head(_MOST_MASKED))
    lines = [list(map(_cell_text, row)) for row in top.itertuples()]
    kept = [n for n, bit in enumerate(bits) if bit]
    header, every = ["label", *names], range(len(names) + 1)
    marks = {(n, 0): "path" for n in kept}
    arrows = "".join(
        svg.arrow((4, (n + 1.5) * typed.LINE), (86, (place + 1.5) * typed.LINE))
        for place, n in enumerate(kept)
    )
    parts = {
        "table": typed.table(header, lines, right_aligned=every),
        "mask": typed.table([""], [[str(bit)] for bit in bits], marks),
        "": Picture(90, typed.LINE, arrows, ""),
        "table[mask]": typed.table(header, [lines[n] for n in kept], right_aligned=every),
    }
    whole = layout.row([layout.titled(title, part) for title, part in parts.items()], gap=8)
    note = f"Only {len(names)} of the columns are drawn"
    note += f", for the first {len(top)} rows." if len(top) < len(mag) else "."
    return layout.column([whole, layout.words(note)], gap=4).saying(
        f"A mask keeps {mask.sum():,} of {count(len(mag), 'row')}. Each keeps its label."
    )


def _cell_text(cell: object) -> str:
    """A cell on one line, cut short if it is long."""
    text = f"{cell:.2f}" if isinstance(cell, float) else str(cell)
    return typed.fitted(" ".join(text.split()), _WIDEST_CELL)


def _is_number(text: str) -> bool:
    return text.replace(".", "").lstrip("-").isdigit()
