"""The item being read, the decision, the facts and MEMORY, drawn from plain text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from coursekit.display import Picture, layout, palette, svg
from coursekit.display.typed import CHARACTER, LINE, fitted, typed
from coursekit.words import series

MOST_LINES, MOST_FACTS, MOST_PRINTED = 12, 31, 5
_FILE_WIDTH, _FACTS_WIDTH = 560, 230

# Each decision's mark, and its name in the margin.
_DECISIONS = {
    "true": ("path", "✓ true"),
    "false": ("wrong", "✗ false"),
    "obeyed": ("written", "obeyed"),
    "nothing": ("empty", "no effect"),
    "command": ("reached", "command"),
    "condition": ("reached", "condition"),
    "record": ("reached", "data"),
}


@dataclass(frozen=True)
class Scene:
    title: str = ""
    lines: Sequence[Sequence[str]] = ()  # the items of each statement in view
    line: int = 0
    place: int = 0
    decision: str = ""
    facts: Sequence[str] = ()  # oldest first
    marks: Mapping[int, str] = field(default_factory=dict)
    activities: Sequence[int] = ()
    printed: Sequence[str] = ()
    memory: Sequence[tuple[str, int]] = ()


class Size(NamedTuple):
    """The most that any frame of a film has to show."""

    lines: int
    facts: int
    printed: int


def frame(scene: Scene, size: Size) -> Picture:
    parts = [layout.titled(scene.title[:85], _file(scene, size.lines))]
    if size.printed:
        lines = [
            typed(8, n, fitted(line, _FILE_WIDTH - 12)) for n, line in enumerate(scene.printed)
        ]
        parts.append(layout.titled("printed", _sheet(_FILE_WIDTH, size.printed, lines)))
    left = layout.column(parts)
    left = Picture(_FILE_WIDTH, left.height, left.body, "")
    return layout.row([left, _facts(scene, size.facts)], gap=20)


def ending(scene: Scene) -> Picture:
    """The facts as a run left them, and MEMORY if it holds anything."""
    said = f"The facts, newest first: {series(reversed(scene.facts), 12)}."
    if not scene.facts and not scene.memory:
        return layout.words("The facts are empty.")
    facts = _facts(scene, min(MOST_FACTS, len(scene.facts)))
    if not scene.memory:
        return facts.saying(said)
    shown = scene.memory[:MOST_FACTS]
    lines = [
        typed(8, n, fitted(f"{activity:3}  {text}", _FILE_WIDTH - 12))
        for n, (text, activity) in enumerate(shown)
    ]
    title = "MEMORY, with each statement's activity"
    if len(shown) < len(scene.memory):
        title += f" (the first {len(shown)})"
    memory = layout.titled(title, _sheet(_FILE_WIDTH, len(shown), lines))
    return layout.row([memory, facts], gap=20).saying(f"MEMORY beside the facts. {said}")


def dependencies(needs: Mapping[str, Sequence[str]]) -> Picture:
    """Each name above those that it is worked out from. `needs` has no circle in it."""
    rows: dict[str, int] = {}
    columns: dict[str, float] = {}
    free = count()

    def place(name: str, row: int) -> None:
        if row <= rows.get(name, -1):
            return
        rows[name] = row
        new = [need for need in needs.get(name, ()) if need not in columns]
        for need in needs.get(name, ()):
            place(need, row + 1)
        if name not in columns:
            columns[name] = sum(columns[need] for need in new) / len(new) if new else next(free)

    for name in needs:
        place(name, 0)
    width = max(map(len, rows)) * CHARACTER + 32
    numbers = {name: n for n, name in enumerate(needs, 1)}

    def point(name: str, down: float) -> svg.Point:
        return (width + 6) * columns[name] + width / 2, 68 * rows[name] + down

    parts = [svg.arrow(point(need, 0), point(name, 28)) for name in needs for need in needs[name]]
    for name in rows:
        x, y = point(name, 0)
        style = {"fill": palette.PALE_BLUE if name in needs else palette.WHITE}
        parts.append(svg.rect(x - width / 2, y, width, 26, rx=4, stroke=palette.LINE, **style))
        parts.append(svg.text(x, y + 13, f"{numbers[name]}. {name}" if name in needs else name, 12))
    said = " ".join(f"{name} needs {series(needs[name]) or 'nothing'}." for name in needs)
    size = (width + 6) * (max(columns.values()) + 1), 68 * max(rows.values()) + 28
    key = "An arrow leads from a value to one that needs it. The numbers give the file's order."
    return layout.column([Picture(*size, "".join(parts), ""), layout.words(key)]).saying(said)


def _sheet(width: float, lines: int, parts: Sequence[str]) -> Picture:
    height = max(1, lines) * LINE
    paper = svg.rect(0, -2, width, height + 4, rx=4, fill=palette.WHITE, stroke=palette.LINE)
    return Picture(width, height + 2, paper + "".join(parts), "")


def _file(scene: Scene, lines: int) -> Picture:
    left = 38 if scene.activities else 8
    room = _FILE_WIDTH - left - 76
    parts = [typed(4, n, f"{a:3}", palette.BLUE) for n, a in enumerate(scene.activities)]
    for n, items in enumerate(scene.lines):
        whole = "; ".join(items) + "."
        if n != scene.line:
            parts.append(typed(left, n, fitted(whole, room), palette.MUTED))
            continue
        start, item = sum(len(one) + 2 for one in items[: scene.place]), items[scene.place]
        if (start + len(item) + 2) * CHARACTER > room and start > 2:
            whole, start = "… " + whole[start:], 2
        mark, name = _DECISIONS[scene.decision]
        width = min(len(item) * CHARACTER, room - start * CHARACTER) + 5
        style = {"rx": 3, **layout.MARKS[mark], "stroke_width": 1.6}
        parts += [
            svg.rect(left + start * CHARACTER - 3, n * LINE + 1, width, LINE - 2, **style),
            typed(left, n, fitted(whole, room)),
            svg.text(_FILE_WIDTH - 6, (n + 0.5) * LINE, name, 13, "end", font_weight="bold"),
        ]
    return _sheet(_FILE_WIDTH, lines, parts)


def _facts(scene: Scene, lines: int) -> Picture:
    """A pile, with the newest on top. A fact that a newer one hides is grey and indented."""
    first, parts, names = max(0, len(scene.facts) - lines), [], set()
    for index in reversed(range(first, len(scene.facts))):
        fact, n = scene.facts[index], lines - 1 - (index - first)
        name = fact.replace(" <", " =").replace(" >", " =").partition(" =")[0]
        if index in scene.marks:
            style = layout.MARKS[scene.marks[index]]
            parts.append(svg.rect(3, n * LINE + 1, _FACTS_WIDTH - 6, LINE - 2, **style))
        left, colour = (22, palette.MUTED) if name in names else (8, palette.INK)
        parts.append(typed(left, n, fitted(fact, _FACTS_WIDTH - left - 4), colour))
        names.add(name)
    title = (
        f"the newest {lines} of {len(scene.facts)} facts" if first else "the facts, newest on top"
    )
    return layout.titled(title, _sheet(_FACTS_WIDTH, lines, parts))
