"""The table and the river, as SVG."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise, product

import numpy as np
from numpy.typing import NDArray

from coursekit.core.crossing import BOTH, FORBIDDEN, FREE, NO_ROWER, OVERLOADED, Bank, Cell, Numbers
from coursekit.crossing import fast
from coursekit.crossing.trips import LetteredRiver, Trip, Trouble, banks_after, in_words, side_after
from coursekit.display import Picture, layout, palette, svg
from coursekit.words import count, cut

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
    """The rows and columns of a table that a picture shows. `picture` writes on them."""

    cells: Mapping[Cell, int]  # FREE, or the reason that strikes each
    rows: Mapping[int, str]  # each with its name, in order
    columns: Mapping[int, str]
    titles: tuple[str, str] = "left bank", "right bank"
    longest_name: int = 0  # room to leave for names, where they change from frame to frame
    notes: Sequence[Picture] = ()  # to go underneath

    def free(self) -> list[Cell]:
        return [cell for cell, reason in self.cells.items() if reason == FREE]

    def headers(
        self, rows: NDArray[np.int32], columns: NDArray[np.int32], step: int
    ) -> tuple[Numbers, Numbers]:
        """The numbers that the wave has written by this step, for the banks on show."""
        return (
            {bank: int(rows[bank]) for bank in self.rows if 0 <= rows[bank] <= step},
            {bank: int(columns[bank]) for bank in self.columns if 0 <= columns[bank] <= step},
        )

    def picture(
        self,
        numbers: Mapping[Cell, int] | None = None,
        headers: tuple[Numbers, Numbers] | None = None,
        newest: int | None = None,  # the number that this step wrote
        marks: Mapping[Cell, str] | None = None,
        route: Sequence[Cell] = (),
        read: Collection[Line] = (),  # the headers that this step looked at
        outlines: Mapping[Line, str] | None = None,  # a mark round a whole row or column
    ) -> Picture:
        """Whatever is written on a cell that is not shown is left out."""
        high, wide = len(self.rows), len(self.columns)
        side = 30 if max(high, wide) <= 9 else 21 if max(high, wide) <= 18 else 14
        type_size = min(14, side - 3)
        letters = max(self.longest_name, *map(len, [*self.rows.values(), *self.columns.values()]))
        header = max(side, 24) + 4 if headers else 0
        edge = 26 + 0.6 * type_size * letters + header
        xs = {column: edge + (n + 0.5) * side for n, column in enumerate(self.columns)}
        ys = {row: edge + (n + 0.5) * side for n, row in enumerate(self.rows)}
        centres = {(row, column): (xs[column], ys[row]) for row, column in self.cells}

        def mark_of(number: int) -> str:
            return "this step" if number == newest else "reached"

        def box(x: float, y: float, mark: str, width: float = side, height: float = side) -> str:
            style = layout.MARKS[mark] | {"rx": 0, "stroke_width": 2 if mark != "empty" else 0.7}
            return svg.rect(x - width / 2, y - height / 2, width, height, **style)

        def figure(x: float, y: float, number: int) -> str:
            return svg.text(x, y, str(number), type_size if number < 100 else 9, font_weight="bold")

        def header_box(x: float, y: float, line: Line, number: int | None, *size: float) -> str:
            if number is None:
                return box(x, y, "read" if line in read else "empty", *size)
            mark = "read" if line in read else mark_of(number)
            return box(x, y, mark, *size) + figure(x, y, number)

        body = svg.rect(edge, edge, wide * side, high * side, fill=palette.WHITE)
        for reason in _FILLS:
            struck = [centres[cell] for cell in self.cells if self.cells[cell] == reason]
            body += _strike(struck, reason, side)
        rulings = [f"M{edge:.1f} {edge + r * side:.1f}h{wide * side}" for r in range(high + 1)]
        rulings += [f"M{edge + c * side:.1f} {edge:.1f}v{high * side}" for c in range(wide + 1)]
        body += svg.tag("path", d="".join(rulings), stroke=palette.LINE, stroke_width=0.6)

        numbers = {cell: n for cell, n in (numbers or {}).items() if cell in centres}
        marks = {cell: mark_of(n) for cell, n in numbers.items()} | dict(marks or {})
        for (way, bank), mark in (outlines or {}).items():
            outline = dict(layout.MARKS[mark], fill="none", stroke_width=3)
            if way == "row":
                body += svg.rect(edge, ys[bank] - side / 2, wide * side, side, **outline)
            else:
                body += svg.rect(xs[bank] - side / 2, edge, side, high * side, **outline)
        for here, there in pairwise(centres[cell] for cell in route if cell in centres):
            body += svg.line(here, there, palette.GREEN, 3)
        body += "".join(box(*centres[cell], marks[cell]) for cell in marks if cell in centres)
        body += "".join(figure(*centres[cell], n) for cell, n in numbers.items())

        name_at, number_at, mono = edge - header - 5, edge - header / 2 - 2, palette.MONO
        for row, y in ys.items():
            body += svg.text(name_at, y, self.rows[row], type_size, "end", font_family=mono)
            if headers:
                body += header_box(number_at, y, ("row", row), headers[0].get(row), header - 4)
        for column, x in xs.items():
            name = self.columns[column]
            if letters > 3:
                turned = {"transform": "rotate(-90)", "font_family": mono}
                body += svg.text(-name_at, x, name, type_size, "start", **turned)
            else:
                body += svg.text(x, name_at - 6, name, type_size - 1, font_family=mono)
            if headers:
                number = headers[1].get(column)
                body += header_box(x, number_at, ("column", column), number, side, header - 4)
        body += svg.text(-edge - high * side / 2, 6, self.titles[0], transform="rotate(-90)")
        body += svg.text(edge + wide * side / 2, 6, self.titles[1])
        words = f"A table of {high} × {wide} cells"
        picture = Picture(edge + wide * side + 2, edge + high * side + 2, body, words)
        return layout.column([picture, *self.notes], gap=8) if self.notes else picture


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
    if strokes:
        body += svg.tag("path", d=strokes, stroke=palette.MUTED, stroke_width=1.2)
    return body


def _key(names: Mapping[int, str], reasons: int) -> Picture:
    """What a free cell looks like, and those struck for the first so many reasons."""
    frame = svg.rect(0, 0, 16, 16, fill="none", stroke=palette.LINE)
    swatches = {r: _strike([(8, 8)], r, 16) if r != FREE else "" for r in names}
    pairs = [[Picture(16, 16, swatches[r] + frame, ""), layout.words(names[r])] for r in names]
    entries = [layout.row(pair, gap=5) for pair in pairs]
    shown = layout.row(entries[: reasons + 1], gap=14)
    return replace(layout.row(entries, gap=14), body=shown.body)  # of one size in every frame


def window(
    river: LetteredRiver,
    lefts: Iterable[Bank] = (),
    rights: Iterable[Bank] = (),
    *,
    reasons: int = NO_ROWER,
) -> TableDrawing:
    """A puzzle's table, struck out for its first so many reasons.

    If it is too large to read, this is a part of it that begins with these banks.
    """
    rows = {bank: river.label(bank) for bank in _banks_to_show(river, lefts)}
    columns = {bank: river.label(bank) for bank in _banks_to_show(river, rights)}
    struck = fast.cells(river, list(rows), list(columns))
    struck[struck > reasons] = FREE
    cells = dict(zip(product(rows, columns), struck.ravel().tolist()))
    notes = [_key(river.reasons, reasons)]
    if names := [f"{letter}: {kind}" for kind, letter in river.letters.items() if kind != letter]:
        notes.append(layout.flow([layout.words(name) for name in names], gap=12))
    if river.size > WHOLE:
        notes.append(layout.words(f"Only {PART} of the {river.size:,} rows and columns are shown."))
    return TableDrawing(
        cells, rows, columns, longest_name=len(river.label(river.everything)), notes=notes
    )


def _banks_to_show(river: LetteredRiver, wanted: Iterable[Bank]) -> list[Bank]:
    if river.size <= WHOLE:
        return list(range(river.size))
    each_once = list(dict.fromkeys(chain(map(int, wanted), range(PART))))
    return sorted(each_once[:PART])


def moored(river: LetteredRiver, trips: Sequence[Trip]) -> Picture:
    """The river after these trips, with the boat unloaded."""
    banks = banks_after(river, trips)
    return scene(river, banks["left"], banks["right"], side_after(trips))


def under_way(river: LetteredRiver, trip: Trip, framed: str = "") -> Picture:
    """The river during a trip. A boat that cannot set out stays at its bank."""
    boat = "over" if trip.number % 2 else "back"
    if trip.mistake in ("not there", "no rower"):
        boat = "left" if trip.number % 2 else "right"
    return scene(river, trip.left, trip.right, boat, trip.trouble, framed=framed)


def scene(
    river: LetteredRiver,
    left: Bank,
    right: Bank,
    boat: str,
    trouble: Trouble = (),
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
    boat: str,
    trouble: Collection[tuple[str, str]] = (),
    clickable: bool = False,
    on_hull: str = "farmer",
    framed: str = "",
) -> Picture:
    """`places` says what is on the "left", in the "boat" and on the "right".

    The boat is at the "left" or the "right", or is on its way "over" or "back".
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
            plain = {"fill": palette.WHITE, "stroke": palette.INK, "rx": 11}
            style = layout.MARKS["wrong"] if (place, kind) in trouble else plain
            item = svg.rect(xs[place] - token / 2, y - 11, token, 22, **style)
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
