"""The item being read, the decision, the facts and MEMORY."""

from collections.abc import Mapping, Sequence
from itertools import count, pairwise

from coursekit.codil.decisions import Decision
from coursekit.codil.language import stated
from coursekit.core.codil import File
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
_GATES = {
    True: ("path", "✓", "true"),
    False: ("wrong", "✗", "false"),
    None: ("empty", " ", "not reached"),
}


def frame(step: Decision, printed: Sequence[str], longest_file: int, most_facts: int) -> Picture:
    """One decision. The sizes are those of the whole run, so that its frames are all alike."""
    parts = [_file(step, min(MOST_LINES, longest_file))]
    if printed:
        latest = printed[max(0, step.printed - MOST_PRINTED) : step.printed]
        parts.append(_listing("printed", latest, min(MOST_PRINTED, len(printed))))
    left = layout.column(parts)
    left = Picture(_FILE_WIDTH, left.height, left.body, "")
    newest = {name: index for index, (name, _) in enumerate(step.facts)}
    marks = {newest[name]: "read" for name in step.touched if name in newest}
    marks |= dict.fromkeys(range(len(step.facts) - step.made, len(step.facts)), "written")
    facts = _facts([stated(fact) for fact in step.facts], marks, min(MOST_FACTS, most_facts))
    return layout.row([left, facts], gap=20)


def ending(facts: Sequence[str], memory: Sequence[tuple[str, int]] = ()) -> Picture:
    """The facts as a run left them, oldest first, and MEMORY if it holds anything."""
    if not facts and not memory:
        return layout.words("The facts are empty.")
    said = f"The facts, newest first: {series(reversed(facts), 12)}."
    pile = _facts(facts, {}, min(MOST_FACTS, len(facts)))
    if not memory:
        return pile.saying(said)
    lines = [f"{activity:3}  {text}" for text, activity in memory[:MOST_FACTS]]
    title = "MEMORY, with each statement's activity"
    if len(lines) < len(memory):
        title += f" (the first {len(lines)})"
    both = layout.row([_listing(title, lines, len(lines)), pile], gap=20)
    return both.saying(f"MEMORY beside the facts. {said}")


def condition(
    name: str, file: File, results: Mapping[tuple[int, int], bool], facts: Sequence[str]
) -> Picture:
    """Each statement as a road, with its items on it. `results` are by statement and place."""
    labels = [[fitted(item.text, 260) for item in statement.items] for statement in file]
    widths = [[(len(label) + 2) * CHARACTER + 14 for label in line] for line in labels]
    right = 50 + max(sum(line) + 20 * len(line) for line in widths)
    is_true, top = False, 16
    roads, passed, gates, said = [], [], [], []
    for row, line in enumerate(labels):
        x, y = 50.0, top + 40 * row
        way = [(0, top), (30, top), (30, y), (right, y), (right, top), (right + 30, top)]
        roads += [svg.line(here, there, width=2) for here, there in pairwise(way)]
        if results.get((row, len(line) - 1)):
            is_true = True
            passed = [svg.line(here, there, palette.GREEN, 4) for here, there in pairwise(way)]
        for place, (label, width) in enumerate(zip(line, widths[row])):
            mark, sign, words = _GATES[results.get((row, place))]
            style = {"rx": 4, **layout.MARKS[mark], "stroke_width": 1.6}
            gates += [
                svg.rect(x, y - 13, width, 26, fill=palette.WHITE),
                svg.rect(x, y - 13, width, 26, **style),
                typed(x + 7, y / LINE - 0.5, f"{sign} {label}"),
            ]
            said.append(f"{label} is {words}")
            x += width + 20
    verdict = f"{name} is {'true' if is_true else 'false'}"
    body = "".join([*roads, *passed, *gates])
    drawing = Picture(right + 30, 40 * len(file) - 8, body, "")
    given = layout.paragraph(f"With {series(facts) if facts else 'no facts'}:", drawing.width)
    whole = layout.column([given, drawing, layout.words(verdict, 14, palette.INK)], gap=6)
    return whole.saying(f"{series(said, 40)}. So {verdict}.")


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


def _listing(title: str, lines: Sequence[str], room: int) -> Picture:
    parts = [typed(8, n, fitted(line, _FILE_WIDTH - 12)) for n, line in enumerate(lines)]
    return layout.titled(title, _sheet(_FILE_WIDTH, room, parts))


def _file(step: Decision, lines: int) -> Picture:
    """The statements round the one that is being read, in which the item is marked."""
    current = next((n for n, one in enumerate(step.file) if one is step.statement), 0)
    top = max(0, min(current - MOST_LINES // 2, len(step.file) - MOST_LINES))
    in_view = slice(top, top + MOST_LINES)
    title = f"the file {step.name}" if step.name else "the text"
    if len(step.file) > MOST_LINES:
        title += f", statements {top + 1} to {top + MOST_LINES} of {len(step.file)}"
    if step.depth > 1:
        title += f", {step.depth} files deep"
    left = 38 if step.activities else 8
    room = _FILE_WIDTH - left - 76
    parts = [typed(4, n, f"{a:3}", palette.BLUE) for n, a in enumerate(step.activities[in_view])]
    for n, statement in enumerate(step.file[in_view]):
        whole, items = repr(statement), [item.text for item in statement.items]
        if top + n != current:
            parts.append(typed(left, n, fitted(whole, room), palette.MUTED))
            continue
        start, item = sum(len(one) + 2 for one in items[: step.place]), items[step.place]
        if (start + len(item) + 2) * CHARACTER > room and start > 2:
            whole, start = "… " + whole[start:], 2
        mark, name = _DECISIONS[step.decision]
        width = min(len(item) * CHARACTER, room - start * CHARACTER) + 5
        style = {"rx": 3, **layout.MARKS[mark], "stroke_width": 1.6}
        parts += [
            svg.rect(left + start * CHARACTER - 3, n * LINE + 1, width, LINE - 2, **style),
            typed(left, n, fitted(whole, room)),
            svg.text(_FILE_WIDTH - 6, (n + 0.5) * LINE, name, 13, "end", font_weight="bold"),
        ]
    return layout.titled(title[:85], _sheet(_FILE_WIDTH, lines, parts))


def _facts(facts: Sequence[str], marks: Mapping[int, str], lines: int) -> Picture:
    """A pile, with the newest on top. A fact that a newer one hides is grey and indented."""
    first, parts, names = max(0, len(facts) - lines), [], set()
    for index in reversed(range(first, len(facts))):
        fact, n = facts[index], lines - 1 - (index - first)
        name = fact.replace(" <", " =").replace(" >", " =").partition(" =")[0]
        if index in marks:
            style = layout.MARKS[marks[index]]
            parts.append(svg.rect(3, n * LINE + 1, _FACTS_WIDTH - 6, LINE - 2, **style))
        left, colour = (22, palette.MUTED) if name in names else (8, palette.INK)
        parts.append(typed(left, n, fitted(fact, _FACTS_WIDTH - left - 4), colour))
        names.add(name)
    title = f"the newest {lines} of {len(facts)} facts" if first else "the facts, newest on top"
    return layout.titled(title, _sheet(_FACTS_WIDTH, lines, parts))
