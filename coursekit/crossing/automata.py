"""The wave and the trace back as state diagrams, run one state at a time beside the table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from coursekit.core.crossing import Cell, Numbers
from coursekit.crossing import pictures
from coursekit.crossing.formats import require_size
from coursekit.crossing.pictures import WHOLE, Line, TableDrawing
from coursekit.crossing.puzzle import Crossing
from coursekit.crossing.trips import LetteredRiver
from coursekit.display import Film, Picture, layout, palette, svg
from coursekit.errors import CourseError
from coursekit.words import count, quote, series


@dataclass(frozen=True)
class Arrow:
    """A transition. `way` is the points that it passes through, and `at` is its label's place."""

    label: str
    way: Sequence[svg.Point]
    at: svg.Point


@dataclass(frozen=True)
class Diagram:
    states: Mapping[str, svg.Point]
    arrows: Mapping[tuple[str, str], Arrow]


WAVE = Diagram(
    {
        "start": (130, 18),
        "find a column": (130, 90),
        "scan the column": (360, 90),
        "arrived": (360, 190),
        "died out": (245, 190),
        "find a row": (130, 290),
        "scan the row": (360, 290),
    },
    {
        ("start", "find a column"): Arrow("", [(130, 34), (130, 74)], (0, 0)),
        ("find a column", "scan the column"): Arrow("found", [(184, 83), (306, 83)], (245, 72)),
        ("scan the column", "find a column"): Arrow("else", [(306, 97), (184, 97)], (245, 108)),
        ("scan the column", "arrived"): Arrow("top row", [(360, 106), (360, 174)], (386, 140)),
        ("find a column", "find a row"): Arrow("no more", [(115, 106), (115, 274)], (142, 190)),
        ("find a column", "died out"): Arrow("nothing new", [(160, 106), (230, 174)], (238, 142)),
        ("find a row", "scan the row"): Arrow("found", [(184, 283), (306, 283)], (245, 272)),
        ("scan the row", "find a row"): Arrow("always", [(306, 297), (184, 297)], (245, 308)),
        ("find a row", "find a column"): Arrow(
            "no more", [(76, 290), (56, 290), (56, 90), (76, 90)], (28, 190)
        ),
        ("find a row", "died out"): Arrow("nothing new", [(160, 274), (230, 206)], (238, 238)),
    },
)

TRACE = Diagram(
    {
        "start": (110, 18),
        "pick a column": (110, 100),
        "done": (310, 100),
        "pick a row": (110, 210),
    },
    {
        ("start", "pick a column"): Arrow("", [(110, 34), (110, 84)], (0, 0)),
        ("pick a column", "done"): Arrow("numbered 0", [(164, 100), (256, 100)], (210, 88)),
        ("pick a column", "pick a row"): Arrow("else", [(130, 116), (130, 194)], (148, 155)),
        ("pick a row", "pick a column"): Arrow("always", [(90, 194), (90, 116)], (64, 155)),
    },
)


@dataclass(frozen=True)
class Transition:
    """A state, what was done in it, and the table afterwards."""

    state: str
    caption: str
    rows: Numbers
    columns: Numbers
    read: Sequence[Line] = ()
    marks: Mapping[Cell, str] = field(default_factory=dict)
    route: Mapping[Cell, int] = field(default_factory=dict)


def wave_steps(river: LetteredRiver) -> Iterator[Transition]:
    free, banks = set(whole_table(river).free()), range(river.size)
    numbers: dict[str, Numbers] = {"row": {}, "column": {0: 0}}

    def step(
        state: str, caption: str, read: Sequence[Line] = (), marks: Mapping[Cell, str] | None = None
    ) -> Transition:
        rows, columns = dict(numbers["row"]), dict(numbers["column"])
        return Transition(state, caption, rows, columns, read, marks or {})

    yield step("start", "Write 0 over the first column.")
    n, here, there = 0, "column", "row"
    while True:
        for line in sorted(bank for bank, number in numbers[here].items() if number == n):
            read = [(here, line)]
            yield step(f"find a {here}", f"The {here} {river.label(line)} is numbered {n}.", read)
            cells = {bank: (line, bank) if here == "row" else (bank, line) for bank in banks}
            new = [bank for bank in banks if cells[bank] in free and bank not in numbers[there]]
            numbers[there] |= dict.fromkeys(new, n + 1)
            marks = dict.fromkeys(cells.values(), "pointed at")
            marks |= {cells[bank]: "this step" for bank in new}
            caption = f"No free cell leads to a new {there}."
            if new:
                names = series(map(river.label, new))
                caption = f"Give the number {n + 1} to {count(len(new), f'new {there}')}: {names}."
            yield step(f"scan the {here}", caption, read, marks)
            if 0 in numbers["row"]:
                yield step("arrived", f"The top row has the number {n + 1}.")
                return
        yield step(f"find a {here}", f"No more {here}s are numbered {n}.")
        if n + 1 not in numbers[there].values():
            yield step("died out", f"No {there} got the number {n + 1}, so there is no plan.")
            return
        n, here, there = n + 1, there, here


def trace_steps(river: Crossing) -> Iterator[Transition]:
    table, solution = whole_table(river), river.solve()
    if solution.trips is None:
        raise CourseError("This puzzle has no plan to trace back. wave_diagram shows why.")
    last, cells = len(solution.trips), river.check(solution.trips).route
    headers = table.headers(solution.wave.rows, solution.wave.columns, last)
    yield Transition(
        "start", f"Begin in the top row, which is numbered {last}.", *headers, [("row", 0)]
    )
    route: dict[Cell, int] = {}
    for n in range(last, 0, -1):
        left, right = cell = cells[n - 1]
        lines = [("row", left), ("column", right)]
        (here, known), (there, picked) = lines if n % 2 else lines[::-1]
        caption = (
            f"The {there} {river.label(picked)} is numbered {n - 1}, and meets the {here} "
            f"{river.label(known)} in a free cell. That is trip {n}."
        )
        marks = dict.fromkeys(route, "path") | {cell: "this step"}
        route = route | {cell: n}
        yield Transition(f"pick a {there}", caption, *headers, [(there, picked)], marks, route)
    caption = f"The route is whole, with {count(last, 'trip')}."
    yield Transition("done", caption, *headers, [], dict.fromkeys(route, "path"), route)


def wave_diagram(river: Crossing) -> Film:
    """The wave's state diagram, with the present state marked, beside the table."""
    return _film(river, WAVE, list(wave_steps(river)))


def trace_diagram(river: Crossing) -> Film:
    """The trace back's state diagram, with the present state marked, beside the table."""
    return _film(river, TRACE, list(trace_steps(river)))


def whole_table(river: LetteredRiver) -> TableDrawing:
    if not isinstance(river, LetteredRiver):
        raise CourseError(f"This needs a Crossing, not {quote(river)}. Give the puzzle itself.")
    require_size(river.cargo, WHOLE, "a picture of the whole table")
    return pictures.window(river)


def _film(river: LetteredRiver, diagram: Diagram, steps: Sequence[Transition]) -> Film:
    whole = whole_table(river)

    def frame(index: int) -> Picture:
        step = steps[index]
        table = whole.picture(
            numbers=step.route,
            headers=(step.rows, step.columns),
            marks=step.marks,
            route=list(step.route),
            read=step.read,
        )
        states = _draw(diagram, steps[index - 1].state if index else "", step.state)
        table = table.scaled(min(1, (layout.PAGE - states.width - 16) / table.width))
        return layout.row([states, table], 16).saying(f"State: {step.state}. {step.caption}")

    return Film(range(len(steps)), frame)


def _draw(diagram: Diagram, before: str, now: str) -> Picture:
    """The present state is marked, and the arrow that led to it is thick."""
    body = ""
    for ends, arrow in diagram.arrows.items():
        colour, width = (palette.INK, 3.0) if ends == (before, now) else (palette.MUTED, 1.2)
        body += "".join(svg.line(a, b, colour, width) for a, b in pairwise(arrow.way))
        body += svg.arrowhead(arrow.way[-2], arrow.way[-1], colour)
        if arrow.label:
            body += svg.text(*arrow.at, arrow.label, 12, fill=colour)
    for state, (x, y) in diagram.states.items():
        plain = {"fill": palette.WHITE, "stroke": palette.MUTED, "rx": 16}
        style = layout.MARKS["this step"] if state == now else plain
        node = svg.rect(x - 54, y - 16, 108, 32, **style) + svg.text(x, y, state)
        body += svg.tag("g", node, data_state=state)
    xs, ys = zip(*diagram.states.values())
    return Picture(max(xs) + 56, max(ys) + 28, body, "")
