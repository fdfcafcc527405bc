"""Pictures made of pictures: rows, columns, marks, legends and filmstrips."""

from collections.abc import Mapping, Sequence

from coursekit.display import palette, svg
from coursekit.display.picture import Draw, Picture, as_text, drawn
from coursekit.errors import CourseError
from coursekit.words import count, series

PAGE = 820  # the width that fits a notebook on a laptop
WIDE_PAGE = 920  # a laptop shrinks this a little, and it can still be read
HALO = 4

# Each mark differs in its outline as well as its colour.
MARKS: dict[str, dict[str, svg.Attribute]] = {
    "plain": {"fill": "none"},
    "examined": {"fill": palette.SHADE, "stroke": palette.LINE},
    "frontier": {
        "fill": palette.PALE_BLUE,
        "stroke": palette.BLUE,
        "stroke_width": 1.6,
        "stroke_dasharray": "4 3",
    },
    "this step": {
        "fill": palette.ORANGE,
        "stroke": palette.INK,
        "stroke_width": 2,
        "rx": 0,
        "data_now": "",  # on a narrow screen, a saved player scrolls to this, or else to the path
    },
    "path": {
        "fill": palette.PALE_GREEN,
        "stroke": palette.GREEN,
        "stroke_width": 3,
        "data_path": "",
    },
    "reached": {"fill": palette.PALE_BLUE, "stroke": palette.BLUE},
    "read": {"fill": palette.PALE_BLUE, "stroke": palette.BLUE, "stroke_dasharray": "4 2", "rx": 0},
    "written": {"fill": palette.PALE_ORANGE, "stroke": palette.INK, "stroke_width": 2, "rx": 0},
    "empty": {"fill": "none", "stroke": palette.MUTED, "stroke_dasharray": "2 2"},
    "pointed at": {"fill": "none", "stroke": palette.INK},
    "replaced": {"fill": "none", "stroke": palette.MUTED, "stroke_dasharray": "1 3"},
    "dropped": {"fill": "none", "stroke": palette.RED, "stroke_dasharray": "1 3"},
    "wrong": {"fill": palette.PALE_RED, "stroke": palette.RED, "stroke_width": 3, "rx": 0},
}


def words(line: str, size: float = 13, colour: str = palette.MUTED) -> Picture:
    width = max(1, svg.text_width(line, size))
    return Picture(
        width, size + 4, svg.text(width / 2, size / 2 + 2, line, size, fill=colour), line
    )


def paragraph(text: str, width: float, size: float = 13, colour: str = palette.MUTED) -> Picture:
    """Words that wrap at this width."""
    lines = [""]
    for word in text.split():
        if lines[-1] and svg.text_width(f"{lines[-1]} {word}", size) > 0.96 * width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    body = "".join(
        svg.text(0, (n + 0.5) * (size + 5), line, size, "start", fill=colour)
        for n, line in enumerate(lines)
    )
    return Picture(width, len(lines) * (size + 5), body, text)


def row(pictures: Sequence[Picture], gap: float = 24) -> Picture:
    """Side by side, with their tops in line."""
    x, body = 0.0, ""
    for picture in pictures:
        body += picture.at(x, 0)
        x += picture.width + gap
    height = max(picture.height for picture in pictures)
    return Picture(x - gap, height, body, "; ".join(p.description for p in pictures))


def column(pictures: Sequence[Picture], gap: float = 10, centre: bool = False) -> Picture:
    width = max(picture.width for picture in pictures)
    y, body = 0.0, ""
    for picture in pictures:
        body += picture.at((width - picture.width) / 2 if centre else 0, y)
        y += picture.height + gap
    return Picture(width, y - gap, body, "; ".join(p.description for p in pictures))


def flow(pictures: Sequence[Picture], gap: float = 24, width: float = PAGE) -> Picture:
    """A row that wraps at the edge of the page."""
    return column([row(line, gap) for line in in_lines(pictures, gap, width)], gap=12)


def in_lines(pictures: Sequence[Picture], gap: float, width: float) -> list[list[Picture]]:
    lines: list[list[Picture]] = [[]]
    for picture in pictures:
        if lines[-1] and sum(p.width + gap for p in lines[-1]) + picture.width > width:
            lines.append([])
        lines[-1].append(picture)
    return lines


def titled(title: str, picture: Picture) -> Picture:
    return column([words(title), picture], gap=4).saying(f"{title}: {picture.description}")


def marked(picture: Picture, mark: str) -> Picture:
    width, height = picture.width + 2 * HALO, picture.height + 2 * HALO
    halo = svg.rect(0, 0, width, height, **{"rx": 6, **MARKS[mark]})
    return Picture(width, height, halo + picture.at(HALO, HALO), picture.description)


def legend(marks: Sequence[str] | Mapping[str, str]) -> Picture:
    """A dictionary gives each mark other words than its name."""
    names = marks if isinstance(marks, Mapping) else {mark: mark for mark in marks}
    swatch = Picture(14, 8, "", "")
    key = row([row([marked(swatch, mark), words(names[mark])], gap=6) for mark in marks], gap=18)
    return Picture(key.width, key.height, svg.tag("g", key.body, data_key=""), key.description)


def gallery(states: Mapping[str, object] | Sequence[object], draw: Draw = as_text) -> Picture:
    """States side by side: a list of them, or a dictionary from titles to them."""
    if isinstance(states, Mapping):
        return flow([titled(title, drawn(one, draw)) for title, one in states.items()])
    shown = [drawn(state, draw) for state in states[:40]] or [words("nothing")]
    more = [words(f"and {len(states) - 40:,} more")] if len(states) > 40 else []
    return flow(shown + more, gap=12).saying(series(states))


def filmstrip(
    path: Sequence[object] | None, draw: Draw = as_text, wrong: int | None = None
) -> Picture:
    """A path, state by state. A long one shows its two ends, and any `wrong` step."""
    if not path:
        raise CourseError("There is no path to draw. See whether the search found one.")
    last = len(path) - 1
    steps = list(range(len(path)))
    if last > 35:
        near_wrong = [] if wrong is None else steps[max(0, wrong - 1) : wrong + 1]
        steps = sorted({*steps[:8], *near_wrong, *steps[-8:]})
    cells = []
    for before, step in zip([-1, *steps], steps):
        board = marked(drawn(path[step], draw).scaled(0.7), "wrong" if step == wrong else "plain")
        if step > before + 1:
            skipped = words(f"… {count(step - before - 1, 'state')} not shown …")
            cells.append(skipped.within(skipped.width + 30, board.height))
        middle = board.height / 2
        pointer = Picture(
            20, board.height, svg.arrow((0, middle), (18, middle)) if step else "", ""
        )
        title = f"{step:,} ✗" if step == wrong else f"{step:,}"
        cells.append(row([pointer, column([board, words(title, 12)], 0, centre=True)], gap=0))
    return flow(cells, gap=2).saying(f"A path of {count(last, 'move')}: {series(path, 12)}")
