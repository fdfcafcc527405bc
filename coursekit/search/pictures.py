"""A search, step by step: its tree, or a summary of a huge one, beside its frontier."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from coursekit.display import Draw, Film, Picture, layout, svg
from coursekit.display.chart import Chart
from coursekit.display.picture import drawn
from coursekit.display.trees import MOST_NODES, tree_view
from coursekit.search.frontiers import frontier_of
from coursekit.search.replay import Replay
from coursekit.words import count

_GAP = 20
_WIDTH, _HEIGHT = 310, 210  # of a summary's chart
_MOST_BARS = 40
_MOST_BOARDS = 4


def search_film(replay: Replay, draw: Draw, ending: str) -> Film:
    frontier, key = frontier_of(replay, draw), legend_of(replay)
    room = layout.WIDE_PAGE - frontier.width - _GAP
    view: Callable[[int], Picture]
    if replay.record.why_no_tree:
        view = partial(_without_a_tree, replay, draw)
    elif len(replay.parents) > MOST_NODES:
        view = Summary(replay, draw, room).frame
    else:
        view = tree_view(replay, draw, room).frame

    def frame(step: int) -> Picture:
        picture = view(step)
        beside = frontier.picture(step, max(picture.height, 260))
        picture = layout.column([layout.row([picture, beside], _GAP), key], gap=14)
        caption = replay.caption(step)
        return picture.saying(f"{caption} {ending}" if step == replay.steps else caption)

    return Film(range(1, replay.steps + 1), frame)


def legend_of(replay: Replay) -> Picture:
    marks = ["this step", "examined", "frontier", "path"]
    if replay.record.dropped:
        marks.append("dropped")
    early = (n for n, step in enumerate(replay.leaves) if step != replay.examined_at[n])
    if replay.method.second_way and any(node not in replay.record.dropped for node in early):
        marks.append("replaced")
    return layout.legend(marks)


def _without_a_tree(replay: Replay, draw: Draw, step: int) -> Picture:
    why = layout.paragraph(replay.record.why_no_tree, 440)
    return layout.column([why, _close_up(replay, draw, step, 440)])


class Summary:
    def __init__(self, replay: Replay, draw: Draw, room: float) -> None:
        self.replay, self.draw, self.room = replay, draw, room
        self.span = max(replay.depths) // _MOST_BARS + 1  # depths to a bar
        self.bars = max(replay.depths) // self.span + 1
        # For each round and bar: the steps at which its nodes join, leave and are examined.
        groups: dict[tuple[int, int], list[int]] = defaultdict(list)
        for node, depth in enumerate(replay.depths):
            first = replay.rounds[bisect_right(replay.rounds, node) - 1]
            groups[first, depth // self.span].append(node)
        events = replay.joins, replay.leaves, replay.examined_at
        self.times = {
            key: [sorted(map(times.__getitem__, nodes)) for times in events]
            for key, nodes in groups.items()
        }
        either = " or the goal" if replay.method.is_two_ended else ""
        right = max(self.bars * self.span, 6) - 0.5  # with fewer, the axis would mark half moves
        corners = [(-0.5, 0), (right, max(map(len, groups.values())))]
        self.axes = Chart(corners, f"moves from the start{either}", "states", (_WIDTH, _HEIGHT))

    def counts(self, step: int) -> list[tuple[int, int]]:
        """For each bar, how many states have been examined and how many are waiting."""
        first, counts = self.replay.round_at(step).start, []
        for bar in range(self.bars):
            times = self.times.get((first, bar), [[], [], []])
            joined, left, examined = (bisect_right(steps, step) for steps in times)
            counts.append((examined, joined - left))
        return counts

    def frame(self, step: int) -> Picture:
        size = count(len(self.replay.parents), "state")
        heading = layout.words(f"A summary: this tree of {size} is too large to draw.")
        chart = self._chart(step)
        boards = _close_up(self.replay, self.draw, step, max(200, self.room - chart.width - _GAP))
        return layout.column([heading, layout.row([chart, boards], _GAP)])

    def _chart(self, step: int) -> Picture:
        body, now = "", self.replay.depths[self.replay.order[step - 1]] // self.span
        for bar, amounts in enumerate(self.counts(step)):
            left, floor = self.axes.at((bar * self.span - 0.5, 0))
            right, top = self.axes.at(((bar + 1) * self.span - 0.5, 0))
            for amount, mark in zip(amounts, ("examined", "frontier")):
                if amount:
                    height = max(1, floor - self.axes.at((0, amount))[1])
                    top -= height
                    body += svg.rect(left + 1, top, right - left - 2, height, **layout.MARKS[mark])
            if bar == now:
                body += svg.rect(
                    (left + right) / 2 - 4, floor + 2, 8, 8, **layout.MARKS["this step"]
                )
        return self.axes.picture(body)


def _close_up(replay: Replay, draw: Draw, step: int, width: float) -> Picture:
    """The state that a step examines and what it leads to, or at the end, the path."""
    if step in replay.paths:
        route = replay.route or replay.paths[step]
        ends = route if len(route) <= _MOST_BOARDS else [*route[:2], *route[-2:]]
        title = "the path" if ends is route else "the two ends of the path"
        return layout.titled(title, _boards(replay, draw, ends, "path")).within(width, _HEIGHT + 60)
    children = replay.children(step)
    title = f"new on the frontier: {len(children):,}"
    if len(children) > _MOST_BOARDS:
        title += f" ({_MOST_BOARDS} shown)"
    parts = [_boards(replay, draw, [replay.order[step - 1]], "this step"), layout.words(title)]
    if children:
        parts.append(_boards(replay, draw, children[:_MOST_BOARDS], "frontier"))
    stack = layout.column(parts, centre=True)
    return replace(stack, height=max(stack.height, _HEIGHT)).within(width, _HEIGHT + 60)


def _boards(replay: Replay, draw: Draw, nodes: list[int], mark: str) -> Picture:
    boards = []
    for node in nodes:
        board = drawn(replay.states[node], draw).scaled(0.65).at_most(260, 90)
        note = layout.words(replay.note(node), 12)
        boards.append(layout.column([layout.marked(board, mark), note], gap=1, centre=True))
    if boards[0].width > 80:
        return layout.column(boards, gap=0)
    return layout.row(boards, gap=8)
