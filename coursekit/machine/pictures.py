"""Memory and registers as text in the book's layout, as a picture, and at each step of a run."""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, cycle, pairwise, zip_longest

from coursekit.core.machine import COUNT, MASK, MEMORY, SCALARS, Cells
from coursekit.display import Film, Picture, layout, palette, svg
from coursekit.machine.formats import Program
from coursekit.machine.state import Banks, Step, Write, undo, vector_names
from coursekit.words import cut, series

Marks = Mapping[tuple[str, int], str]

ROW = 25  # cells of memory to a row
_ROWS, _TEXT_ROWS, _LINES, _ITEMS, _REGISTERS = 6, 20, 16, 10, 8  # the most that are shown
_WIDE, _HIGH, _LEAD = 30, 24, 17
_GAP = 22  # between rows of memory, where arrows run
_ARROWS = palette.BLUE, palette.GREEN, palette.PURPLE, palette.RED


def figure(value: float | None) -> str:
    return "." if value is None else str(value) if isinstance(value, int) else f"{value:.6g}"


def _rows(memory: Cells, most: int, wanted: Iterable[int] = ()) -> list[int]:
    """Which rows of memory to show: those with these cells, then those in use, then the first."""
    every = range(math.ceil(len(memory) / ROW))
    if len(every) <= most:
        return list(every)
    used = (
        row
        for row in every
        if (cells := memory[row * ROW : (row + 1) * ROW]).count(None) < len(cells)
    )
    rows = {0}
    for row in chain(((cell - 1) // ROW for cell in wanted), used, every):
        rows.add(row)
        if len(rows) == most:
            break
    return sorted(rows)


def text(banks: Banks) -> str:
    memory = banks[MEMORY]
    rows = _rows(memory, _TEXT_ROWS)
    lines = _aligned(
        [[f"{row * ROW + 1} :", *map(figure, memory[row * ROW : (row + 1) * ROW])] for row in rows]
    )
    width = max(len("MAIN MEMORY"), len(lines[0]))
    lines[0] = f"{lines[0]:{width}}   {banks[COUNT][0]:>3}"
    top = [f"{'MAIN MEMORY':{width}}   VCT", *lines]
    if len(memory) > len(rows) * ROW:
        top.append("(other rows are not shown)")
    scalars = _aligned([[f"S{n}", figure(value)] for n, value in enumerate(banks[SCALARS], 1)])
    more = ["…"] if len(banks[MASK]) > ROW else []
    vectors = _aligned(
        [[name, *map(figure, banks[name][:ROW]), *more] for name in [*vector_names(banks), MASK]]
    )
    width = max(len("SCALAR REGS"), len(scalars[0]))
    pairs = zip_longest(["SCALAR REGS", *scalars], ["VECTOR REGS", *vectors], fillvalue="")
    return "\n".join([*top, "", *(f"{left:{width}}   {right}".rstrip() for left, right in pairs)])


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    return [" ".join(map(str.rjust, row, widths)) for row in rows]


def machine(
    banks: Banks, marks: Marks, listing: Picture | None = None, pointers: Sequence[int] = ()
) -> Picture:
    top = [listing] if listing else []
    top += [_scalars(banks, marks), _vectors(banks, marks)]
    key = []
    if listing:
        key.append(layout.legend(["wrong"] if "wrong" in marks.values() else ["read", "written"]))
    stale = Picture(_WIDE, _HIGH, _cell(0, 0, 7, None, stale=True), "").scaled(0.7)
    key.append(layout.row([stale, layout.words("beyond the count")], gap=6))
    signs = ["▶ next line", "● stop"] if listing else []
    signs += ["· never written", "→ points to"] if pointers else ["· never written"]
    key.append(layout.words(", ".join(signs)))
    cells = memory_grid(banks[MEMORY], marks, pointers)
    whole = layout.column([layout.row(top, gap=18), cells, layout.row(key, gap=18)])
    return Picture(layout.PAGE, whole.height, whole.body, "The machine's registers and memory")


def _cell(x: float, y: float, value: float | None, mark: str | None, stale: bool = False) -> str:
    plain = {"fill": palette.SHADE if stale else palette.WHITE, "stroke": palette.STRUCK}
    style = layout.MARKS[mark] | {"rx": 0, "stroke_width": 2} if mark else plain
    words = "·" if value is None else figure(value)
    words = words if len(words) < 7 else re.sub(r"e\+?(-?)0*", r"e\1", f"{value:.3g}")
    look: dict[str, svg.Attribute] = {"opacity": 0.5, "font_style": "italic"} if stale else {}
    size = min(13, (_WIDE - 5) / svg.text_width(words, 1))
    box = svg.rect(x + 1, y + 1, _WIDE - 2, _HIGH - 2, **style)
    return box + svg.text(x + _WIDE / 2, y + _HIGH / 2, words, size, "middle", **look)


def _heading(x: float, words: str) -> str:
    return svg.text(x, 8, words, 12, "start", fill=palette.MUTED)


def _marked(marks: Marks, bank: str) -> list[int]:
    """The cells of one bank that are marked, the latest first."""
    return [cell for its_bank, cell in marks if its_bank == bank][::-1]


def memory_grid(memory: Cells, marks: Marks, pointers: Sequence[int]) -> Picture:
    rows = _rows(memory, _ROWS, _marked(marks, MEMORY))
    title = "memory"
    if len(memory) > len(rows) * ROW:
        title += f": only {len(rows)} of its {math.ceil(len(memory) / ROW):,} rows"
    body, left = _heading(0, title), 56
    pitch = _HIGH + (_GAP if pointers else 0)
    floor = 32 + _HIGH + (len(rows) - 1) * pitch
    for x in range(min(ROW, len(memory))):  # above, the first row's addresses; below, what to add
        middle = left + (x + 0.5) * _WIDE
        body += svg.text(middle, 24, str(rows[0] * ROW + x + 1), 10, fill=palette.MUTED)
        body += svg.text(middle, floor + 8, f"+{x}", 9, fill=palette.MUTED)
    corners: dict[float | None, svg.Point] = {}  # the top left of each cell that is shown
    for y, row in enumerate(rows):
        top = 32 + y * pitch
        if y and row != rows[y - 1] + 1:
            body += svg.line((0, top), (left + ROW * _WIDE, top), palette.INK)
        body += svg.text(left - 6, top + _HIGH / 2, str(row * ROW + 1), 12, "end")
        for x, value in enumerate(memory[row * ROW : (row + 1) * ROW]):
            address = row * ROW + x + 1
            corners[address] = left + x * _WIDE, top
            body += _cell(*corners[address], value, marks.get((MEMORY, address)))
    for pointer, colour in zip(pointers, cycle(_ARROWS)):
        if pointer in corners and memory[pointer - 1] in corners:
            body += _pointer(corners[pointer], corners[memory[pointer - 1]], colour)
    return Picture(left + ROW * _WIDE, floor + 14, body, "")


def _pointer(source: svg.Point, target: svg.Point, colour: str) -> str:
    """An arrow that runs between the cells, so that it hides no number."""
    (x, y), tip = source, (target[0] + _WIDE / 2, target[1] + 2)
    start, below, above = (x + _WIDE / 2, y + _HIGH), y + _HIGH + 4, target[1] - 12
    way = [start, (start[0], below), (x + _WIDE, below), (x + _WIDE, above), (tip[0], above), tip]
    if below < above < below + _GAP:  # the next row, with no cells to pass
        way[1:4] = [(start[0], above)]
    lines = "".join(svg.line(here, there, colour, 1.8) for here, there in pairwise(way))
    return svg.circle(*start, 3, fill=colour) + lines + svg.arrowhead(way[-2], tip, colour)


def matrix(cells: Cells, address: int, columns: int) -> Picture:
    """A matrix, and the same cells in a line. Its first column is marked in both."""
    table, line = _heading(0, "the matrix"), _heading(0, "the same cells in memory")
    for n, value in enumerate(cells):
        row, column = divmod(n, columns)
        mark, x = None if column else "read", n * _WIDE
        table += _cell(40 + column * _WIDE, 20 + row * _HIGH, value, mark)
        line += _cell(x, 68, value, mark)
        line += svg.text(x + _WIDE / 2, 102, str(address + n), 11, fill=palette.MUTED)
        if column:
            continue
        table += svg.text(0, 20 + (row + 0.5) * _HIGH, f"row {row + 1}", 11, "start")
        end, middle = x + columns * _WIDE, x + columns * _WIDE / 2
        line += svg.line((x + 3, 114), (end - 3, 114), palette.MUTED, 2)
        line += svg.text(middle, 126, f"row {row + 1}", 11)
        if n + columns < len(cells):
            control, tip = (middle + _WIDE / 2, 30), (end + _WIDE / 2 - 3, 66)
            line += svg.curve((x + _WIDE / 2 + 3, 66), control, tip, palette.BLUE, 1.5)
            line += svg.arrowhead(control, tip, palette.BLUE)
            line += svg.text(control[0], 38, f"+{columns}", 12, fill=palette.BLUE)
    rows = len(cells) // columns
    parts = [
        Picture(40 + columns * _WIDE, 20 + rows * _HIGH, table, ""),
        Picture(len(cells) * _WIDE, 134, line, ""),
    ]
    first_column = series(range(address, address + len(cells), columns), rows)
    return layout.flow(parts).saying(
        f"A matrix of {rows} by {columns}, beside its memory. "
        f"The addresses of its first column are {first_column}."
    )


def _window(total: int, most: int, wanted: int) -> range:
    """Up to `most` of the numbers from 1 to `total`, with the wanted one near the middle."""
    first = max(1, min(wanted - most // 2, total - most + 1))
    return range(first, total + 1)[:most]


def _scalars(banks: Banks, marks: Marks) -> Picture:
    cells, marked = banks[SCALARS], _marked(marks, SCALARS)
    shown = _window(len(cells), _REGISTERS, marked[0] if marked else 1)
    body = _heading(0, "scalars" if len(cells) <= _REGISTERS else f"{_REGISTERS} of {len(cells)}")
    for y, n in enumerate(shown):
        body += svg.text(22, 20 + (y + 0.5) * _HIGH, f"S{n}", 12, "end")
        body += _cell(26, 20 + y * _HIGH, cells[n - 1], marks.get((SCALARS, n)))
    return Picture(26 + _WIDE, 20 + len(shown) * _HIGH, body, "")


def _vectors(banks: Banks, marks: Marks) -> Picture:
    names, size, count = vector_names(banks), len(banks[MASK]), banks[COUNT][0] or 0
    touched = {bank for bank, _ in marks}
    shown = sorted(names, key=lambda name: name not in touched)[:_REGISTERS]
    shown.sort(key=names.index)
    title = "vectors"
    if len(shown) < len(names):
        title += f" ({len(shown)} of {len(names)})"
    if size > _ITEMS:
        title += f": the first {_ITEMS} items of {size:,}"
    body = _heading(0, title)
    for y, name in enumerate([*shown, MASK, COUNT]):
        label = {MASK: "mask", COUNT: "count"}.get(name, name)
        body += svg.text(38, 20 + (y + 0.5) * _HIGH, label, 12, "end")
        for x, value in enumerate(banks[name][:_ITEMS]):
            stale = name != COUNT and x >= count
            body += _cell(42 + x * _WIDE, 20 + y * _HIGH, value, marks.get((name, x + 1)), stale)
    return Picture(42 + min(size, _ITEMS) * _WIDE, 20 + (len(shown) + 2) * _HIGH, body, "")


@dataclass
class Replay:
    """The machine at any step of a run. It undoes and redoes steps on its own copy of the banks."""

    program: Program
    banks: Banks
    history: Sequence[Step]
    end: int  # the statement at which the run stands
    stops: set[int]
    fault: str
    is_clickable: bool = False  # whether a click on a line picks its number
    _undone: list[list[Write]] = field(default_factory=list)

    @property
    def last(self) -> int:
        """A fault has a frame of its own."""
        return len(self.history) + bool(self.fault)

    def next_after(self, step: int) -> int:
        """The index of the statement that is next after so many steps."""
        return self.history[step].at if step < len(self.history) else self.end

    def banks_at(self, step: int) -> Banks:
        while (now := len(self.history) - len(self._undone)) != min(step, len(self.history)):
            if now > step:
                self._undone.append(undo(self.banks, self.history[now - 1].writes))
            else:
                undo(self.banks, self._undone.pop())
        return self.banks

    def picture(self, step: int, wrong: Collection[tuple[str, int]] = ()) -> Picture:
        """The machine after a step, marking what that step read and wrote, or else `wrong`."""
        marks = dict.fromkeys(wrong, "wrong")
        following = self.program.line_of(self.next_after(step))
        if step > len(self.history):
            listing = self._listing(None, following, "wrong")
        elif step and not wrong:
            done = self.history[step - 1]
            listing = self._listing(following, self.program.line_of(done.at), "this step")
            marks = {(bank, cell): "read" for bank, cells in done.reads for cell in cells}
            marks |= {(bank, cell): "written" for bank, cells, _ in done.writes for cell in cells}
        else:
            listing = self._listing(following)
        return machine(self.banks_at(step), marks, listing, self.program.pointers)

    def _listing(self, following: int | None, marked: int | None = None, mark: str = "") -> Picture:
        """The program, with an arrow at the line that is next, and perhaps one line marked."""
        lines, stops, width = self.program.lines, set(map(self.program.line_of, self.stops)), 384
        numbers = _window(len(lines), _LINES, marked or following or 1)
        title = "program"
        if len(lines) > _LINES:
            title += f": {_LINES} lines of {len(lines):,}"
        body = _heading(0, title)
        for y, number in enumerate(numbers):
            top, middle = 20 + y * _LEAD, 20 + (y + 0.5) * _LEAD
            style: dict[str, svg.Attribute] = {"fill": palette.WHITE}
            if number == marked:
                style = layout.MARKS[mark] | {"stroke_width": 1}
            row = svg.rect(0, top, width, _LEAD, **style)
            if number in stops:
                row += svg.circle(8, middle, 4.5, fill=palette.RED, stroke=palette.WHITE)
            if number == following:
                row += svg.arrowhead((0, middle), (25, middle), palette.INK)
            row += svg.text(48, middle, str(number), 11, "end")
            line = cut(lines[number - 1], 45).replace(" ", "\xa0")
            row += svg.text(56, middle, line, 12, "start", font_family=palette.MONO)
            body += svg.tag("g", row, data_pick=number) if self.is_clickable else row
        return Picture(width, 20 + len(numbers) * _LEAD, body, "")

    def caption(self, step: int) -> str:
        if step > len(self.history):
            return ""
        if not step:
            return "Nothing has run yet."
        done, banks = self.history[step - 1], self.banks_at(step)
        statement = self.program.statements[done.at]
        read = dict.fromkeys(_name(bank, cells) for bank, cells in done.reads)
        effects = [f"reads {series(read)}"] if read else []
        written: dict[str, list[str]] = {}
        for bank, cells, _ in done.writes:
            values = written.setdefault(_name(bank, cells), [])
            values += [figure(banks[bank][cell - 1]) for cell in dict.fromkeys(cells[:9])]
        for name, values in list(written.items())[:3]:
            more = " …" if len(values) > 8 else ""
            effects.append(f"writes {' '.join(values[:8])}{more} to {name}")
        if self.next_after(step) != done.at + 1:
            effects.append("jumps")
        elif "label" in statement.instruction.kinds:
            effects.append("does not jump")
        what = "; ".join(effects) or "has no items to work on"
        clock = f"Cycles so far: {done.cycles:,}."
        return f"Step {step:,}, line {statement.line}: {statement.text} {what}. {clock}"

    def film(self, ending: str) -> Film:
        def draw(step: int) -> Picture:
            caption = f"{self.caption(step)} {ending if step == self.last else ''}"
            return self.picture(step).saying(caption.strip())

        # The two ends are kept, since winding from one to the other is the slowest move.
        ends = cache(draw)
        ends(self.last)
        return Film(range(self.last + 1), lambda n: ends(n) if n in (0, self.last) else draw(n))


def _name(bank: str, cells: Sequence[int]) -> str:
    if bank != MEMORY:
        return {SCALARS: f"S{cells[0]}", COUNT: "the count", MASK: "the mask"}.get(bank, bank)
    if cells[0] == cells[-1]:
        return f"cell {cells[0]}"
    stride = cells[1] - cells[0]
    return f"cells {cells[0]}–{cells[-1]}" + ("" if stride == 1 else f" by {stride}")
