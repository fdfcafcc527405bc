"""A search, step by step: its whole tree if that can be read, and otherwise a summary."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from textwrap import wrap

from coursekit.display import Draw, Film, Picture, layout, palette, svg
from coursekit.display.picture import drawn
from coursekit.display.svg import Point
from coursekit.search.record import ROOT, Replay
from coursekit.words import count


def search_film(replay: Replay, draw: Draw, ending: str) -> Film:
    view = None
    if not replay.record.why_no_tree:
        view = Tree.if_readable(replay, draw) or Summary(replay, draw)

    def frame(step: int) -> Picture:
        caption = replay.caption(step)
        picture = view.frame(step) if view else _without_a_tree(replay, draw, step)
        return picture.saying(f"{caption} {ending}" if step == replay.steps else caption)

    return Film(range(1, replay.steps + 1), frame)


def _without_a_tree(replay: Replay, draw: Draw, step: int) -> Picture:
    why = [layout.words(line) for line in wrap(replay.record.why_no_tree, 90)]
    return layout.column([layout.column(why, gap=2), close_up(replay, draw, step)])


_MOST_NODES = 300
_ALWAYS_DRAWN = 40
_SCALES = (1, 0.8, 0.7, 0.6, 0.52, 0.45)  # at less, a board's lettering cannot be read
_SCREEN, _TALLEST = 470, 800


@dataclass(frozen=True)
class Tree:
    replay: Replay
    boards: list[Picture]
    places: dict[int, Point]
    sideways: bool
    size: Point

    @staticmethod
    def if_readable(replay: Replay, draw: Draw) -> "Tree | None":
        """The largest drawing that fits the page, growing either downwards or sideways."""
        nodes = range(len(replay.parents))
        if len(nodes) > _MOST_NODES:
            return None
        boards = [drawn(replay.record.positions[node], draw) for node in nodes]
        width, height = max(b.width for b in boards), max(b.height for b in boards)
        note_width = max(svg.text_width(replay.note(node), 12) for node in nodes)
        note_height = 15 if note_width else 0
        grid = _grid(replay)
        lanes, levels = (max(place) + 1 for place in zip(*grid.values()))
        ways = (True, False) if width > 2 * height else (False, True)

        def laid_out(scale: float, sideways: bool) -> Tree:
            wide = max(width * scale + 2 * layout.HALO, note_width)
            high = height * scale + 2 * layout.HALO + note_height
            columns, rows = (levels, lanes) if sideways else (lanes, levels)
            least, most, gap_y = (24, 50, 5) if sideways else (5, 24, 14)
            gap_x = min(most, max(least, layout.PAGE / columns - wide))
            places = {}
            for node, (lane, level) in grid.items():
                x, y = (level, lane) if sideways else (lane, level)
                middle = (high - note_height) / 2
                places[node] = x * (wide + gap_x) + wide / 2, y * (high + gap_y) + middle
            size = columns * (wide + gap_x) - gap_x, rows * (high + gap_y) - gap_y
            return Tree(replay, [b.scaled(scale) for b in boards], places, sideways, size)

        trees = [laid_out(scale, sideways) for scale in _SCALES for sideways in ways]
        narrow = [tree for tree in trees if tree.size[0] <= layout.PAGE]
        if not narrow:
            return None
        shortest = min(narrow, key=lambda tree: tree.size[1])
        if shortest.size[1] > _TALLEST and len(nodes) > _ALWAYS_DRAWN:
            return None
        return next((tree for tree in narrow if tree.size[1] <= _SCREEN), shortest)

    def frame(self, step: int) -> Picture:
        replay = self.replay
        route = replay.route_with_meeting() if step == replay.steps else []
        nodes = [node for node in replay.round_at(step) if replay.joins[node] <= step]
        body = "".join(
            self._edge(replay.parents[node], node, palette.LINE, 1.3)
            for node in nodes
            if replay.parents[node] != ROOT
        )
        for one, other in pairwise(route):
            if replay.is_backward(one) == replay.is_backward(other):
                body += self._edge(one, other, palette.GREEN, 4)
        for node in nodes:
            x, y = self.places[node]
            board, mark = self.boards[node], self._mark(node, step, route)
            if mark in ("examined", "replaced"):
                board = replace(board, body=svg.tag("g", board.body, opacity=0.6))
            board = layout.marked(board, mark)
            body += board.centred(x, y)
            if note := replay.note(node):
                half, y = svg.text_width(note, 12) / 2 + 1, y + board.height / 2 + 9
                body += svg.rect(x - half, y - 6.5, 2 * half, 13, fill=palette.PAPER)
                body += svg.text(x, y, note, 12)
        marks = ["this step", "examined", "frontier", "path"]
        if replay.leaves != replay.examined_at:
            marks.append("replaced")
        key = layout.legend(marks)
        return layout.column([Picture(*self.size, body, ""), key], gap=14)

    def _mark(self, node: int, step: int, route: list[int]) -> str:
        if node in route:
            return "path"
        if node == self.replay.order[step - 1]:
            return "this step"
        if self.replay.examined_at[node] < step:
            return "examined"
        return "replaced" if self.replay.leaves[node] <= step else "frontier"

    def _edge(self, one: int, other: int, colour: str, width: float) -> str:
        """A line between the sides of two boards that face each other."""
        ends = []
        for node, facing in ((one, other), (other, one)):
            (x, y), board = self.places[node], self.boards[node]
            if self.sideways:
                x += (board.width / 2 + layout.HALO) * (1 if self.places[facing][0] > x else -1)
            else:
                y += (board.height / 2 + layout.HALO) * (1 if self.places[facing][1] > y else -1)
            ends.append((x, y))
        return svg.line(ends[0], ends[1], colour, width)


def _grid(replay: Replay) -> dict[int, Point]:
    """Each node's lane and level. A tree that grows from the goal starts at the far end."""
    trees: dict[int, list[int]] = {}
    for node, root in enumerate(replay.roots):
        trees.setdefault(root, []).append(node)
    far_end = max(len(replay.route) - 1, *replay.depths)
    grid: dict[int, Point] = {}
    first_lane = 0.0
    for root, nodes in trees.items():
        for node, lane in tidy(replay.parents, nodes).items():
            depth = replay.depths[node]
            grid[node] = first_lane + lane, far_end - depth if replay.is_backward(root) else depth
        if not replay.record.bounds:  # rounds are shown one at a time, so they share their lanes
            first_lane = max(lane for lane, _ in grid.values()) + 1
    return grid


Outline = list[tuple[float, float]]  # the leftmost and rightmost place on each level


def tidy(parents: Sequence[int], nodes: Sequence[int]) -> dict[int, float]:
    """Places from 0 across one tree, at least 1 apart on a level. Parents come before children."""
    children = defaultdict(list)
    for node in nodes[1:]:
        children[parents[node]].append(node)
    outlines: dict[int, Outline] = {}
    offsets: dict[int, float] = {}
    for node in reversed(nodes):
        below: Outline = []
        shift = 0.0
        for child in children[node]:
            outline = outlines.pop(child)
            shift = max(
                (right + 1 - left for (_, right), (left, _) in zip(below, outline)), default=0
            )
            moved = [(left + shift, right + shift) for left, right in outline]
            joined = [(old[0], new[1]) for old, new in zip(below, moved)]
            below = joined + below[len(joined) :] + moved[len(joined) :]
            offsets[child] = shift
        for child in children[node]:
            offsets[child] -= shift / 2
        outlines[node] = [(0, 0), *((left - shift / 2, right - shift / 2) for left, right in below)]
    places = {nodes[0]: -min(left for left, _ in outlines[nodes[0]])}
    for node in nodes[1:]:
        places[node] = places[parents[node]] + offsets[node]
    return places


_WIDTH, _HEIGHT, _LEFT = 430, 210, 66
_MOST_BARS = 40
_MOST_BOARDS = 4


class Summary:
    def __init__(self, replay: Replay, draw: Draw) -> None:
        self.replay, self.draw = replay, draw
        self.span = max(replay.depths) // _MOST_BARS + 1  # depths to a bar
        self.bars = max(replay.depths) // self.span + 1
        # For each round and bar: the steps at which its nodes join, leave and are examined.
        groups: dict[tuple[int, int], list[int]] = defaultdict(list)
        for node, depth in enumerate(replay.depths):
            groups[replay.roots[node] if replay.record.bounds else 0, depth // self.span].append(
                node
            )
        events = replay.joins, replay.leaves, replay.examined_at
        self.times = {
            key: [sorted(map(times.__getitem__, nodes)) for times in events]
            for key, nodes in groups.items()
        }
        self.tallest = max(map(len, groups.values()))

    def counts(self, step: int) -> list[tuple[int, int]]:
        """For each bar, how many positions have been examined and how many are waiting."""
        first, counts = self.replay.round_at(step).start, []
        for bar in range(self.bars):
            times = self.times.get((first, bar), [[], [], []])
            joined, left, examined = (bisect_right(steps, step) for steps in times)
            counts.append((examined, joined - left))
        return counts

    def frame(self, step: int) -> Picture:
        size = count(len(self.replay.parents), "position")
        heading = layout.words(f"A summary: this tree of {size} is too large to draw.")
        both = layout.row([self._chart(step), close_up(self.replay, self.draw, step)])
        key = layout.legend(["this step", "examined", "frontier", "path"])
        return layout.column([heading, both, key])

    def _chart(self, step: int) -> Picture:
        floor, pitch = _HEIGHT + 10, _WIDTH / self.bars
        body = svg.line((_LEFT, 10), (_LEFT, floor)) + svg.line(
            (_LEFT, floor), (_LEFT + _WIDTH, floor)
        )
        unit = 10 ** (len(str(self.tallest)) - 1)
        for tick in range(0, self.tallest + 1, unit if self.tallest < 6 * unit else 2 * unit):
            body += svg.text(
                _LEFT - 5, floor - _HEIGHT * tick / self.tallest, f"{tick:,}", 11, "end"
            )
        for bar, amounts in enumerate(self.counts(step)):
            x, top = _LEFT + bar * pitch, float(floor)
            for amount, mark in zip(amounts, ("examined", "frontier")):
                if amount:
                    height = max(1, _HEIGHT * amount / self.tallest)
                    top -= height
                    body += svg.rect(x + 1, top, pitch - 2, height, **layout.MARKS[mark])
            if bar % (self.bars // 9 + 1) == 0:
                body += svg.text(x + pitch / 2, floor + 22, f"{bar * self.span:,}", 11)
        now = self.replay.depths[self.replay.order[step - 1]] // self.span
        body += svg.rect(
            _LEFT + (now + 0.5) * pitch - 4, floor + 4, 8, 8, **layout.MARKS["this step"]
        )
        either = self.replay.method.is_two_ended
        across = "moves from the start or the goal" if either else "moves from the start"
        body += svg.text(_LEFT + _WIDTH / 2, floor + 41, across)
        body += svg.text(-floor / 2, 6, "positions", transform="rotate(-90)")
        return Picture(_LEFT + _WIDTH, floor + 50, body, "")


def close_up(replay: Replay, draw: Draw, step: int) -> Picture:
    """The position that a step examines and what it leads to, or at the end, the path."""
    return _close_up(replay, draw, step).within(300, _HEIGHT + 60)


def _close_up(replay: Replay, draw: Draw, step: int) -> Picture:
    if step == replay.steps and replay.route:
        route = replay.route
        ends = route if len(route) <= _MOST_BOARDS else [*route[:2], *route[-2:]]
        title = "the path" if ends is route else "the two ends of the path"
        return layout.titled(title, _boards(replay, draw, ends, "path"))
    children = replay.children(step)
    title = f"new on the frontier: {len(children):,}"
    if len(children) > _MOST_BOARDS:
        title += f" ({_MOST_BOARDS} shown)"
    parts = [_boards(replay, draw, [replay.order[step - 1]], "this step"), layout.words(title)]
    if children:
        parts.append(_boards(replay, draw, children[:_MOST_BOARDS], "frontier"))
    stack = layout.column(parts, centre=True)
    return Picture(stack.width, max(stack.height, _HEIGHT), stack.body, "")


def _boards(replay: Replay, draw: Draw, nodes: list[int], mark: str) -> Picture:
    boards = []
    for node in nodes:
        board = drawn(replay.record.positions[node], draw).scaled(0.65)
        note = layout.words(replay.note(node), 12)
        boards.append(layout.column([layout.marked(board, mark), note], gap=1, centre=True))
    if boards[0].width > 80:
        return layout.column(boards, gap=0)
    return layout.row(boards, gap=8)
