"""Nim. Take any number of sticks from one heap. Whoever takes the last stick wins."""

from coursekit.display import Picture, palette, svg
from coursekit.games.rules import Clicks, FullRules

State = tuple[tuple[int, ...], str]  # the sticks in each heap, and who is to move


def moves(state: State) -> list[State]:
    heaps, player = state
    other = "min" if player == "max" else "max"
    return [
        ((*heaps[:n], left, *heaps[n + 1 :]), other)
        for n, size in enumerate(heaps)
        for left in range(size)
    ]


def to_move(state: State) -> str:
    return state[1]


def utility(state: State) -> int:
    """The other player has just taken the last stick."""
    return -1 if state[1] == "max" else 1


def draw(state: State, before: State | None = None, clicks: Clicks | None = None) -> Picture:
    """A shelf for each heap. A click on a stick takes it, and all those to its right."""
    heaps, body = state[0], ""
    width, height = 14 * max(2, *(before[0] if before else heaps)), 24 * len(heaps)
    for y, (size, was) in enumerate(zip(heaps, before[0] if before else heaps)):
        body += svg.rect(1, 24 * y + 22, width - 2, 1.5, fill=palette.MUTED)
        for x in range(was):
            fill, edge = (palette.TERRAIN[2], palette.INK) if x < size else ("none", palette.LINE)
            body += svg.rect(14 * x + 4, 24 * y + 4, 6, 17, rx=2, fill=fill, stroke=edge)
            if clicks is not None and x < size:
                body += svg.rect(14 * x, 24 * y, 14, 24, opacity=0, data_pick=f"{y} {x}")
    paper = svg.rect(-4, -3, width + 8, height + 6, rx=5, fill=palette.WHITE, stroke=palette.LINE)
    body = Picture(0, 0, paper + body, "").at(4, 3)
    picture = Picture(width + 8, height + 6, body, f"heaps of {', '.join(map(str, heaps))}")
    return picture if clicks is None else picture.scaled(2.6)


def _clicks(state: State) -> list[Clicks]:
    return [(f"{n} {left}",) for n, size in enumerate(state[0]) for left in range(size)]


def _spots(state: State) -> list[svg.Point]:
    heaps, height = state[0], 24 * len(state[0]) + 6
    sticks = [(x, y) for y, size in enumerate(heaps) for x in range(size)]
    return [((14 * x + 11) / height, (24 * y + 15) / height) for x, y in sticks]


RULES = FullRules(moves, to_move, utility, draw, win=1, clicks=_clicks, board=draw, spots=_spots)
