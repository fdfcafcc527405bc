"""The table and the river, as SVG."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from coursekit.core.crossing import BOTH, FORBIDDEN, FREE, NO_ROWER, OVERLOADED, Bank, Cell, Numbers
from coursekit.crossing import fast
from coursekit.crossing.trips import LetteredRiver, in_words
from coursekit.display import Picture, layout, palette, svg
from coursekit.words import count, cut, series

Boat = Literal["left", "over", "back", "right"]
Line = tuple[str, int]  # "row" or "column", and which one

WHOLE, PART = 36, 16  # a table with more rows than the first shows only so many
_FILLS = {
    BOTH: palette.STRUCK,
    OVERLOADED: palette.PALE_ORANGE,
    FORBIDDEN: palette.PALE_RED,
    NO_ROWER: palette.SHADE,
}


@dataclass(frozen=True)
class TableDrawing:
    """A table, and what is written on it. Rows and columns count from the top left."""

    cells: Sequence[Sequence[int]]
    row_names: Sequence[str]
    column_names: Sequence[str]
    numbers: Mapping[Cell, int] = field(default_factory=dict)
    rows: Mapping[int, int] | None = None  # the header arrays
    columns: Mapping[int, int] | None = None
    newest: int | None = None  # the number that this step wrote
    marks: Mapping[Cell, str] = field(default_factory=dict)
    route: Sequence[Cell] = ()
    titles: tuple[str, str] = "left bank", "right bank"
    longest_name: int = 0  # room to leave for names, where they change from frame to frame
    read: Collection[Line] = ()  # the headers that this step looked at


def table(grid: TableDrawing) -> Picture:
    high, wide = len(grid.row_names), len(grid.column_names)
    side = 30 if max(high, wide) <= 9 else 21 if max(high, wide) <= 18 else 14
    type_size = min(14, side - 3)
    letters = max(grid.longest_name, *map(len, [*grid.row_names, *grid.column_names]))
    header = 0 if grid.rows is None else max(side, 24) + 4
    edge = 26 + 0.6 * type_size * letters + header

    def centre(cell: tuple[float, float]) -> svg.Point:
        return edge + (cell[1] + 0.5) * side, edge + (cell[0] + 0.5) * side

    def box(x: float, y: float, mark: str, width: float = side, height: float = side) -> str:
        style = layout.MARKS[mark] | {"rx": 0, "stroke_width": 2 if mark != "empty" else 0.7}
        return svg.rect(x - width / 2, y - height / 2, width, height, **style)

    def header_mark(line: Line, number: int | None) -> str:
        if line in grid.read:
            return "read"
        return "empty" if number is None else mark_of(number)

    def figure(x: float, y: float, number: int) -> str:
        return svg.text(x, y, str(number), type_size if number < 100 else 9, font_weight="bold")

    body = svg.rect(edge, edge, wide * side, high * side, fill=palette.WHITE)
    for reason in _FILLS:
        struck = [(r, c) for r in range(high) for c in range(wide) if grid.cells[r][c] == reason]
        body += _strike([centre(cell) for cell in struck], reason, side)
    rulings = "".join(f"M{edge:.1f} {edge + r * side:.1f}h{wide * side}" for r in range(high + 1))
    rulings += "".join(f"M{edge + c * side:.1f} {edge:.1f}v{high * side}" for c in range(wide + 1))
    body += svg.tag("path", d=rulings, stroke=palette.LINE, stroke_width=0.6)

    def mark_of(number: int) -> str:
        return "this step" if number == grid.newest else "reached"

    marks = {cell: mark_of(n) for cell, n in grid.numbers.items()} | dict(grid.marks)
    body += "".join(
        svg.line(centre(a), centre(b), palette.GREEN, 3) for a, b in pairwise(grid.route)
    )
    body += "".join(box(*centre(cell), mark) for cell, mark in marks.items())
    body += "".join(figure(*centre(cell), n) for cell, n in grid.numbers.items())

    name_at, number_at = edge - header - 5, edge - header / 2 - 2
    for row, name in enumerate(grid.row_names):
        y = centre((row, 0))[1]
        body += svg.text(name_at, y, name, type_size, "end", font_family=palette.MONO)
        if grid.rows is not None:
            number = grid.rows.get(row)
            body += box(number_at, y, header_mark(("row", row), number), header - 4)
            body += "" if number is None else figure(number_at, y, number)
    for column, name in enumerate(grid.column_names):
        x = centre((0, column))[0]
        style = {"font_family": palette.MONO}
        if letters > 3:
            body += svg.text(
                -name_at, x, name, type_size, "start", transform="rotate(-90)", **style
            )
        else:
            body += svg.text(x, name_at - 6, name, type_size - 1, **style)
        if grid.columns is not None:
            number = grid.columns.get(column)
            body += box(x, number_at, header_mark(("column", column), number), side, header - 4)
            body += "" if number is None else figure(x, number_at, number)
    body += svg.text(-edge - high * side / 2, 6, grid.titles[0], transform="rotate(-90)")
    body += svg.text(edge + wide * side / 2, 6, grid.titles[1])
    return Picture(
        edge + wide * side + 2, edge + high * side + 2, body, f"A table of {high} × {wide} cells"
    )


def _strike(centres: Sequence[svg.Point], reason: int, side: float) -> str:
    """Cells struck out for one reason: plain grey, with a stroke, a cross or a dash."""
    if not centres:
        return ""
    half, arm = side / 2, round(side * 0.22)
    squares = "".join(f"M{x - half:.1f} {y - half:.1f}h{side}v{side}h-{side}z" for x, y in centres)
    body = svg.tag("path", d=squares, fill=_FILLS[reason])
    slopes = {BOTH: [], OVERLOADED: [1], FORBIDDEN: [1, -1], NO_ROWER: [0]}[reason]
    strokes = "".join(
        f"M{x - arm:.1f} {y + s * arm:.1f}l{2 * arm} {-2 * s * arm}"
        for x, y in centres
        for s in slopes
    )
    return body + (
        svg.tag("path", d=strokes, stroke=palette.MUTED, stroke_width=1.2) if slopes else ""
    )


def key(names: Mapping[int, str], reasons: int) -> Picture:
    """What a free cell looks like, and those struck for the first so many reasons."""
    frame = svg.rect(0, 0, 16, 16, fill="none", stroke=palette.LINE)
    swatches = {r: _strike([(8, 8)], r, 16) if r != FREE else "" for r in names}
    pairs = [[Picture(16, 16, swatches[r] + frame, ""), layout.words(names[r])] for r in names]
    entries = [layout.row(pair, gap=5) for pair in pairs]
    return replace(
        layout.row(entries, gap=14), body=layout.row(entries[: reasons + 1], gap=14).body
    )


@dataclass(frozen=True)
class Window:
    """The rows and columns of a puzzle's table that a picture shows, named by their banks."""

    river: LetteredRiver
    lefts: list[Bank]
    rights: list[Bank]

    def free(self) -> list[Cell]:
        rows, columns = (fast.cells(self.river, self.lefts, self.rights) == FREE).nonzero()
        return [(self.lefts[row], self.rights[column]) for row, column in zip(rows, columns)]

    def headers(
        self, rows: NDArray[np.int32], columns: NDArray[np.int32], step: int
    ) -> tuple[Numbers, Numbers]:
        """The numbers that the wave has written by this step, for the banks on show."""
        return (
            {bank: int(rows[bank]) for bank in self.lefts if 0 <= rows[bank] <= step},
            {bank: int(columns[bank]) for bank in self.rights if 0 <= columns[bank] <= step},
        )

    def picture(
        self,
        reasons: int = NO_ROWER,
        numbers: Mapping[Cell, int] | None = None,
        headers: tuple[Numbers, Numbers] | None = None,
        newest: int | None = None,
        marks: Mapping[Cell, str] | None = None,
        route: Sequence[Cell] = (),
        read: Collection[Line] = (),
    ) -> Picture:
        """The table, struck out for its first so many reasons. What lies outside is left out."""
        river = self.river
        row = {bank: index for index, bank in enumerate(self.lefts)}
        column = {bank: index for index, bank in enumerate(self.rights)}
        place = {(left, right): (row[left], column[right]) for left in row for right in column}
        rows = columns = None
        if headers:
            rows = {row[bank]: n for bank, n in headers[0].items() if bank in row}
            columns = {column[bank]: n for bank, n in headers[1].items() if bank in column}
        cells = fast.cells(river, self.lefts, self.rights)
        grid = TableDrawing(
            np.where(cells <= reasons, cells, FREE).tolist(),
            [river.label(bank) for bank in self.lefts],
            [river.label(bank) for bank in self.rights],
            {place[cell]: n for cell, n in (numbers or {}).items() if cell in place},
            rows,
            columns,
            newest,
            {place[cell]: mark for cell, mark in (marks or {}).items() if cell in place},
            [place[cell] for cell in route if cell in place],
            longest_name=len(river.label(river.everything)),
            read=[(way, (row if way == "row" else column)[bank]) for way, bank in read],
        )
        parts = [table(grid), key(river.reasons, reasons)]
        if names := [
            f"{letter}: {kind}" for kind, letter in river.letters.items() if kind != letter
        ]:
            parts.append(layout.flow([layout.words(name) for name in names], gap=12))
        if river.size > WHOLE:
            parts.append(
                layout.words(f"Only {PART} of the {river.size:,} rows and columns are shown.")
            )
        return layout.column(parts, gap=8)


def window(river: LetteredRiver, lefts: Iterable[Bank] = (), rights: Iterable[Bank] = ()) -> Window:
    """The whole table if that can be read, and otherwise a part that begins with these banks."""
    return Window(river, _banks_to_show(river, lefts), _banks_to_show(river, rights))


def _banks_to_show(river: LetteredRiver, wanted: Iterable[Bank]) -> list[Bank]:
    if river.size <= WHOLE:
        return list(range(river.size))
    chosen: set[Bank] = set()
    for bank in chain(wanted, range(PART)):
        chosen.add(int(bank))
        if len(chosen) == PART:
            break
    return sorted(chosen)


def numbered_cells(river: LetteredRiver, numbers: NDArray[np.int32], step: int) -> Picture:
    """One step of the wave that numbers cells."""
    rows, columns = (numbers == step).nonzero() if step else ([], [])
    part = window(river, chain(rows[:PART], [river.everything]), columns[:PART])
    written = {cell: int(numbers[cell]) for cell in part.free() if 0 < numbers[cell] <= step}
    picture = part.picture(numbers=written, newest=step)
    if step == 0:
        return picture.saying("No cell has a number yet.")
    if step == 1:
        where = "every free cell of the first column, where the right bank is empty"
    else:
        line = "column" if step % 2 else "row"
        where = f"every empty free cell that shares a {line} with a {step - 1}"
    return picture.saying(f"Write {step} in {where} ({count(len(rows), 'cell')}).")


def numbered_headers(
    river: LetteredRiver,
    fronts: fast.Fronts,
    rows: NDArray[np.int32],
    columns: NDArray[np.int32],
    step: int,
) -> Picture:
    """One step of the wave that numbers rows and columns."""
    # A large table shows this step's headers, one source for each, and then earlier ones.
    new = fronts[step][:PART]
    sources = [next(fast.sources(river, fronts[step - 1], b)) for b in new[:4]] if step else []
    same = chain(new, *(front[:PART] for front in fronts[step::-2][:PART]))
    other = chain(sources, *(front[:PART] for front in fronts[:step][::-2][:PART]))
    part = window(river, same, other) if step % 2 else window(river, other, same)
    lefts, rights = part.headers(rows, columns, step)
    marks = {}
    for left, right in part.free():
        if left in lefts and right in rights:
            is_new = max(lefts[left], rights[right]) == step
            marks[left, right] = "this step" if is_new else "reached"
    picture = part.picture(headers=(lefts, rights), newest=step, marks=marks)
    return picture.saying(_wave_caption(river, fronts[step], step))


def _wave_caption(river: LetteredRiver, front: fast.Banks, step: int) -> str:
    if step == 0:
        return "The right bank starts empty, so write 0 over the first column."
    here, there = ("column", "row") if step % 2 else ("row", "column")
    if len(front) > 6:
        names = count(len(front), there)
    else:
        noun = there if len(front) == 1 else f"{there}s"
        names = f"{noun} {series(map(river.label, front))}"
    return (
        f"Crossing {step}: look along each {here} numbered {step - 1}, for free cells whose "
        f"{there} has no number yet. Give the number {step} to {names}."
    )


def scene(
    river: LetteredRiver,
    left: Bank,
    right: Bank,
    boat: Boat,
    trouble: tuple[tuple[str, str], ...] = (),
    clickable: bool = False,
    framed: str = "",
) -> Picture:
    """The river, with these banks and everything else in the boat."""
    banks = {"left": left, "boat": river.aboard(left, right), "right": right}
    places = {place: river.group(bank) for place, bank in banks.items()}
    words = "; ".join(f"{place}: {in_words(group)}" for place, group in places.items())
    hull = count(river.seats, "seat") if river.rowers else "farmer"
    picture = banks_and_boat(list(river.cargo), places, boat, trouble, clickable, hull, framed)
    return picture.saying(words)


def banks_and_boat(
    kinds: Sequence[str],
    places: Mapping[str, Mapping[str, int]],
    boat: Boat,
    trouble: Collection[tuple[str, str]] = (),
    clickable: bool = False,
    on_hull: str = "farmer",
    framed: str = "",
) -> Picture:
    """`places` says what is on the "left", in the "boat" and on the "right".

    A clickable item is picked as its place and its kind's number, such as "left 0".
    `framed` names a bank to draw a frame round.
    """
    token = min(110, max(46, max(svg.text_width(kind, 14) for kind in kinds) + 32))
    bank, water, height = token + 14, token + 76, 26 * len(kinds) + 84
    body = svg.rect(0, 0, 2 * bank + water, height, rx=6, fill=palette.PALE_GREEN)
    body += svg.rect(bank, 0, water, height, fill=palette.PALE_BLUE)
    if framed:
        x = 1.5 if framed == "left" else bank + water + 1.5
        body += svg.rect(x, 1.5, bank - 3, height - 3, rx=6, **layout.MARKS["path"])
    shift = {"left": -30, "right": 30}.get(boat, 0)
    xs = {"left": bank / 2, "boat": bank + water / 2 + shift, "right": 1.5 * bank + water}
    deck, half = height - 34, token / 2 + 8
    hull = f"M{xs['boat'] - half:.1f} {deck}h{2 * half:.1f}l-10 15h{20 - 2 * half:.1f}z"
    body += svg.tag("path", d=hull, fill=palette.WOOD, stroke=palette.INK, data_part="hull")
    body += svg.text(xs["boat"], deck + 7, on_hull, 11)
    if boat in ("over", "back"):
        ends = [(xs["boat"] - 24, height - 9), (xs["boat"] + 24, height - 9)]
        tail, tip = ends if boat == "over" else ends[::-1]
        body += svg.arrow(tail, tip, palette.INK)
    for place, group in places.items():
        if place != "boat":
            body += svg.text(xs[place], 13, place, 12, fill=palette.MUTED)
        for seat, (kind, amount) in enumerate(group.items()):
            row = kinds.index(kind)
            y = deck - 13 - 26 * seat if place == "boat" else 40 + 26 * row
            name = cut(kind, 11) + (f" ×{amount}" if amount > 1 else "")
            style = {"fill": palette.WHITE, "stroke": palette.INK, "rx": 11}
            item = svg.rect(
                xs[place] - token / 2,
                y - 11,
                token,
                22,
                **(layout.MARKS["wrong"] if (place, kind) in trouble else style),
            )
            item += svg.text(xs[place], y, name, 14 if len(name) < 6 or amount == 1 else 11)
            body += svg.tag("g", item, data_pick=f"{place} {row}") if clickable else item
    return Picture(2 * bank + water, height, body, "")


def state(left: str, right: str, side: str, letters: int, dot: str) -> Picture:
    """The two banks in letters, small enough for a node of a graph. A dot marks the boat."""
    bank = 12 * letters + 6
    body = svg.rect(0, 0, 2 * bank + 26, 34, rx=6, fill=palette.WHITE, stroke=palette.LINE)
    body += svg.rect(bank, 0.5, 26, 33, fill=palette.PALE_BLUE)
    body += svg.circle(bank + (6 if side == "left" else 20), 17, 5, fill=palette.INK)
    for x, name in ((bank / 2, left), (1.5 * bank + 26, right)):
        body += svg.text(x, 17, name, 20, font_family=palette.MONO)
    return Picture(2 * bank + 26, 34, body, f"{left} | {right}, with the {dot} on the {side}")
