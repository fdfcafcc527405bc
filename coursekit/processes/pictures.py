"""Sequence diagrams: a line for each process, with time running down the page."""

from collections import defaultdict
from collections.abc import Sequence

from coursekit.core.actors import Event
from coursekit.display import Film, Picture, layout, palette, svg, typed

_ROW, _HEAD, _SLOTS = 26, 30, 3
_PLAYER_ROWS, _DIAGRAM_ROWS = 14, 24  # a player must fit on one screen, with its buttons
_CAPTIONS = {
    "spawn": "{who} spawns {other}.",
    "send": "{who} sends {text} to {other}.",
    "lose": "{who} sends {text} to {other}, which has ended. The message is lost.",
    "take": "{who} receives {text} from its mailbox.",
    "end": "{who} ends.",
    "crash": "{text}",
}


def film(events: Sequence[Event], since: int, ending: str) -> Film:
    """A frame for each event from the index `since`. The last caption is followed by `ending`."""
    if not events:
        return Film(range(1), lambda _: layout.words("Nothing has happened yet."))
    chart = Chart(events)

    def frame(step: int) -> Picture:
        caption = f"Step {step:,}: {_caption(events[step - 1])}"
        if step == len(events) and ending:
            caption += f" {ending}"
        return chart.frame(step).saying(caption)

    return Film(range(min(since + 1, len(events)), len(events) + 1), frame)


def diagram(events: Sequence[Event], names: Sequence[str]) -> Picture:
    """The messages, spawns and crashes among these processes, which are drawn in this order."""
    among = [event for event in events if event.who in names and event.other in (*names, "")]
    shown = [event for event in among if event.kind not in ("take", "end")]
    if not shown:
        return layout.words("Nothing has passed between them.")
    width = 390 if len(names) <= 3 else layout.PAGE - 20  # two small ones fit side by side
    chart = Chart(shown, width, _DIAGRAM_ROWS, names)
    said = " ".join(map(_caption, shown[-_DIAGRAM_ROWS:]))
    return chart.frame(len(shown), mailboxes=False).saying(said)


def _caption(event: Event) -> str:
    return _CAPTIONS[event.kind].format(**event._asdict())


class Chart:
    """Shows the latest events, as many as fit, with the mailboxes of the processes in them."""

    def __init__(
        self,
        events: Sequence[Event],
        width: float = layout.PAGE - 20,
        rows: int = _PLAYER_ROWS,
        names: Sequence[str] = (),
    ) -> None:
        self.events, self.width, self.most_lanes = events, width, int(width // 112)
        self.rows = min(rows, len(events))
        self.order = {name: n for n, name in enumerate(names or _names(events))}
        self.letters: dict[str, list[int]] = defaultdict(list)
        self.taken = {event.sent: n for n, event in enumerate(events) if event.kind == "take"}
        self.born = {e.other: n for n, e in enumerate(events) if e.kind == "spawn"}
        self.died = {e.who: n for n, e in enumerate(events) if e.kind in ("end", "crash")}
        for n, event in enumerate(events):
            if event.kind == "send":
                self.letters[event.other].append(n)

    def mailbox(self, name: str, step: int) -> list[str]:
        if self.died.get(name, step) < step:
            return []
        waiting = (n for n in self.letters[name] if n < step <= self.taken.get(n, step))
        return [self.events[n].text for n in waiting]

    def frame(self, step: int, mailboxes: bool = True) -> Picture:
        first = max(0, step - self.rows)
        while len(_names(self.events[first:step])) > self.most_lanes:
            first += 1
        few = len(self.order) <= self.most_lanes
        names = sorted(
            self.order if few else _names(self.events[first:step]), key=self.order.__getitem__
        )
        lane = min(260, self.width / len(names))
        width = lane * len(names) if few else self.width
        xs = {name: (n + 0.5) * lane for n, name in enumerate(names)}
        bottom, parts = _HEAD + _ROW * self.rows + 8, []

        def y(index: int) -> float:
            return min(bottom, max(_HEAD - 6, _HEAD + _ROW * (index - first + 0.7)))

        now = svg.rect(0, y(step - 1) - 18, width, _ROW, fill=palette.PALE_ORANGE)
        parts.append(now if mailboxes else "")
        for name, x in xs.items():
            died = self.died.get(name, step)
            if self.born.get(name, -1) < step:
                ends = y(self.born.get(name, -9)), y(died) if died < step else bottom
                parts.append(svg.line((x, ends[0]), (x, ends[1])))
            title = svg.text(x, 11, typed.fitted(name, lane), 13, font_weight="bold")
            parts.append(
                svg.rect(x - lane / 2 + 3, 0, lane - 6, 22, rx=4, fill=palette.SHADE) + title
            )
            if mailboxes:
                parts.append(_mailbox(self.mailbox(name, step), x, bottom, lane))
        parts += [_event(self.events[n], xs, y(n), width) for n in range(first, step)]
        height = bottom + _SLOTS * 17 + 26 if mailboxes else bottom
        chart = Picture(width, height, "".join(parts), "")
        hidden = f"{first:,} earlier events are not shown." if first else ""
        return layout.column([layout.words(hidden, 11).within(width, 14), chart], gap=0)


def _names(events: Sequence[Event]) -> list[str]:
    """The processes that these events draw, in order of first appearance."""
    names = []
    for event in events:
        names.append(event.who)
        if event.other and event.kind != "take":
            names.append(event.other)
    return list(dict.fromkeys(names))


def _event(event: Event, xs: dict[str, float], y: float, width: float) -> str:
    x = xs[event.who]
    if event.kind == "take":
        return svg.circle(x, y - 4, 4, fill=palette.BLUE) + _note(x, y - 4, "receives", width)
    if event.kind in ("end", "crash"):
        colour = palette.RED if event.kind == "crash" else palette.INK
        bar = svg.line((x - 7, y - 11), (x + 7, y + 3), colour, 2.5)
        cross = bar + svg.line((x - 7, y + 3), (x + 7, y - 11), colour, 2.5)
        return cross + _note(x, y - 4, "crashes" if event.kind == "crash" else "ends", width)
    tip = xs[event.other]
    colour = {"spawn": palette.GREEN, "send": palette.INK, "lose": palette.RED}[event.kind]
    words = {"spawn": "spawn", "send": event.text, "lose": f"lost: {event.text}"}[event.kind]
    words = typed.fitted(words, min(width, max(330, abs(tip - x))))
    half = len(words) * typed.CHARACTER * 11 / 24
    middle = max(half, min(width - half, (x + tip) / 2))
    style = {"font_family": palette.MONO, "fill": colour, **svg.HALO}
    arrow = svg.arrow((x if x != tip else x + 24, y), (tip, y), colour)
    return arrow + svg.text(middle, y - 9, words, 11, "middle", **style)


def _note(x: float, y: float, words: str, width: float) -> str:
    side, anchor = (-12, "end") if x + 70 > width else (12, "start")
    return svg.text(x + side, y, words, 11, anchor, fill=palette.MUTED)


def _mailbox(letters: list[str], x: float, top: float, lane: float) -> str:
    left, shown = x - lane / 2 + 3, letters[:_SLOTS]
    parts = [
        svg.rect(left, top, lane - 6, _SLOTS * 17 + 4, fill=palette.WHITE, stroke=palette.LINE)
    ]
    for n, letter in enumerate(shown):
        parts.append(svg.rect(left + 2, top + 3 + 17 * n, lane - 10, 15, fill=palette.PALE_BLUE))
        words = typed.fitted(letter, (lane - 12) * 1.2)
        parts.append(svg.text(x, top + 10.5 + 17 * n, words, 10, font_family=palette.MONO))
    title = f"mailbox: {len(letters):,}" if letters else "mailbox: empty"
    return "".join(parts) + svg.text(x, top + _SLOTS * 17 + 15, title, 11, fill=palette.MUTED)
