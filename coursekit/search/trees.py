"""A search tree, step by step: whole if it fits the page, and otherwise through a window."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from coursekit.core.search import ROOT
from coursekit.display import Draw, Picture, layout, palette, svg
from coursekit.display.picture import drawn
from coursekit.display.svg import Point
from coursekit.search.replay import Replay
from coursekit.words import count

MOST_NODES = 1_500

_MOST_WHOLE = 300
_SCALES = (1, 0.8, 0.7, 0.6, 0.52, 0.45)  # at less, a board's lettering cannot be read
_SCREEN, _TALLEST = 470, 800
_LARGEST_BOARD = 320, 200
_WINDOW, _OVERVIEW = 380, 110  # their heights
_EDGES_A_TAG = 32


@dataclass(frozen=True)
class Tree:
    """The boards, and their places in a drawing of some size."""

    replay: Replay
    boards: list[Picture]
    places: dict[int, Point]
    sideways: bool
    size: Point

    def frame(self, step: int) -> Picture:
        nodes = self.replay.nodes_at(step)
        return Picture(*self.size, self.markup(step, nodes, nodes), "")

    def markup(self, step: int, nodes: Iterable[int], children: Iterable[int]) -> str:
        """Some nodes, and the edges that lead to some."""
        replay, path = self.replay, self.replay.paths.get(step, [])
        on_path, parts = set(path), []
        for node in children:
            if (parent := replay.parents[node]) != ROOT:
                is_bold = node in on_path and parent in on_path
                style = (palette.GREEN, 4) if is_bold else (palette.LINE, 1.3)
                parts.append(self._edge(parent, node, *style))
        for node in nodes:
            x, y = self.places[node]
            board, mark = self.boards[node], "path" if node in on_path else replay.mark(node, step)
            if mark in ("examined", "replaced", "dropped"):
                board = replace(board, body=svg.tag("g", board.body, opacity=0.6))
            board = layout.marked(board, mark)
            parts.append(board.centred(x, y))
            if note := replay.note(node):
                half, y = svg.text_width(note, 12) / 2 + 1, y + board.height / 2 + 9
                parts.append(svg.rect(x - half, y - 6.5, 2 * half, 13, fill=palette.PAPER))
                parts.append(svg.text(x, y, note, 12))
        return "".join(parts)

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


class Plan:
    """Lays out a search's tree, or as much of it as has grown."""

    def __init__(self, replay: Replay, draw: Draw) -> None:
        nodes = range(len(replay.parents))
        self.replay, self.grid = replay, _grid(replay, nodes)
        self.boards = [
            drawn(replay.record.states[node], draw).at_most(*_LARGEST_BOARD) for node in nodes
        ]
        self.width = max(board.width for board in self.boards)
        self.height = max(board.height for board in self.boards)
        self.note_width = max(svg.text_width(replay.note(node), 12) for node in nodes)

    def whole(self, room: float) -> Tree | None:
        """The largest drawing that fits the page, growing either downwards or sideways."""
        if len(self.boards) > _MOST_WHOLE:
            return None
        ways = (True, False) if self.width > 2 * self.height else (False, True)
        trees = [
            (self.laid_out(self.grid, scale, sideways, room), scale)
            for scale in _SCALES
            for sideways in ways
        ]
        narrow = [(t, scale) for t, scale in trees if t.size[0] <= room and t.size[1] <= _TALLEST]
        if not narrow:
            return None
        tree, scale = min(narrow, key=lambda pair: max(pair[0].size[1], _SCREEN))
        return replace(tree, boards=[board.scaled(scale) for board in self.boards])

    def laid_out(
        self, grid: Mapping[int, Point], scale: float, sideways: bool, room: float
    ) -> Tree:
        """The places for boards of this scale. The boards themselves are not scaled."""
        lanes, levels = (max(place) + 1 for place in zip(*grid.values()))
        wide = max(self.width * scale + 2 * layout.HALO, self.note_width)
        board_height = self.height * scale + 2 * layout.HALO
        high = board_height + (15 if self.note_width else 0)
        columns, rows = (levels, lanes) if sideways else (lanes, levels)
        least, most, gap_y = (24, 50, 5) if sideways else (5, 24, 14)
        gap_x = min(most, max(least, room / columns - wide))
        places = {}
        for node, (lane, level) in grid.items():
            x, y = (level, lane) if sideways else (lane, level)
            places[node] = x * (wide + gap_x) + wide / 2, y * (high + gap_y) + board_height / 2
        size = columns * (wide + gap_x) - gap_x, rows * (high + gap_y) - gap_y
        return Tree(self.replay, self.boards, places, sideways, size)


class Window:
    """The part of a large tree that is round the step, above an overview of it all.

    Each frame lays out only what has grown so far, so that a node's new children are next to it.
    """

    def __init__(self, plan: Plan, room: float) -> None:
        self.plan, self.replay, self.room = plan, plan.replay, room
        self.sideways = plan.width > 2 * plan.height
        self.scale = max(0.45, min(0.7, 130 / plan.width, 56 / plan.height))
        self.boards = [board.scaled(self.scale) for board in plan.boards]
        whole = plan.laid_out(plan.grid, self.scale, self.sideways, 0)
        self.height = min(_WINDOW, round(whole.size[1]) + 8)
        grid = {n: place[::-1] if self.sideways else place for n, place in plan.grid.items()}
        across, down = (max(place) or 1 for place in zip(*grid.values()))
        self.dots = {
            node: (6 + x * (room - 12) / across, 6 + y * (_OVERVIEW - 12) / down)
            for node, (x, y) in grid.items()
        }

    def frame(self, step: int) -> Picture:
        replay, nodes = self.replay, self.replay.nodes_at(step)
        tree = self.plan.laid_out(_grid(replay, nodes), self.scale, self.sideways, 0)
        tree = replace(tree, boards=self.boards)
        path = replay.paths.get(step)
        focus = path[-1] if path and not replay.method.is_two_ended else replay.order[step - 1]
        left, top = (
            max(min(-4, (whole - side) / 2), min(middle - side / 2, whole - side + 4))
            for middle, side, whole in zip(tree.places[focus], (self.room, self.height), tree.size)
        )
        half_x, half_y = self.plan.width * self.scale / 2, self.plan.height * self.scale / 2
        seen = {
            node
            for node, (x, y) in tree.places.items()
            if -half_x < x - left < self.room + half_x and -half_y < y - top < self.height + half_y
        }
        edges = [node for node in nodes if node in seen or replay.parents[node] in seen]
        box = f"{left:.0f} {top:.0f} {self.room:.0f} {self.height}"
        markup = tree.markup(step, sorted(seen), edges)
        body = svg.tag("svg", markup, width=self.room, height=self.height, viewBox=box)
        body += svg.rect(0, 0, self.room, self.height, fill="none", stroke=palette.LINE)
        size = count(len(self.boards), "state")
        title = f"All of the tree, which grows to {size}. The dots are those that are shown above."
        overview = layout.titled(title, self._overview(step, nodes, seen, focus))
        return layout.column([Picture(self.room, self.height, body, ""), overview], gap=8)

    def _overview(self, step: int, nodes: range, seen: Collection[int], focus: int) -> Picture:
        def edges(children: Iterable[int], colour: str, width: float) -> str:
            lines = "".join(
                "M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*self.dots[parent], *self.dots[node])
                for node in children
                if (parent := self.replay.parents[node]) != ROOT
            )
            return svg.tag("path", d=lines, stroke=colour, stroke_width=width)

        # In groups, which stay the same from frame to frame, and so are saved only once.
        groups = (nodes[n : n + _EDGES_A_TAG] for n in range(0, len(nodes), _EDGES_A_TAG))
        body = "".join(edges(group, palette.LINE, 1) for group in groups)
        body += edges(self.replay.paths.get(step, []), palette.GREEN, 3)
        body += "".join(svg.circle(*self.dots[n], 1.8, fill=palette.INK) for n in sorted(seen))
        body += svg.circle(*self.dots[focus], 4.5, fill=palette.ORANGE, stroke=palette.INK)
        return Picture(self.room, _OVERVIEW, body, "")


def _grid(replay: Replay, nodes: range) -> dict[int, Point]:
    """Each node's lane and level. A tree that grows from the goal starts at the far end."""
    trees: dict[int, list[int]] = {}
    for node in nodes:
        trees.setdefault(replay.roots[node], []).append(node)
    far_end = max(len(replay.route) - 1, *replay.depths)
    grid: dict[int, Point] = {}
    first_lane = 0.0
    for root, members in trees.items():
        lanes = tidy(replay.parents, members)
        for node, lane in lanes.items():
            depth = replay.depths[node]
            grid[node] = first_lane + lane, far_end - depth if replay.is_backward(root) else depth
        if len(replay.rounds) == 1:  # rounds are shown one at a time, so they share their lanes
            first_lane += max(lanes.values()) + 1
    return grid


@dataclass
class _Outline:
    """A tree's leftmost and rightmost place on each level, the deepest first, before a shift."""

    levels: list[tuple[float, float]]
    shift: float = 0

    def join(self, other: "_Outline") -> float:
        """Take in a tree on the right, as close as it can come. Returns how far that moves it."""
        shared = range(-min(len(self.levels), len(other.levels)), 0)
        overlap = max(self.levels[n][1] + 1 - other.levels[n][0] for n in shared)
        ours, theirs = self.shift, self.shift + overlap
        # Only the levels that both have are touched, so that a deep tree takes no longer.
        joined = [(self.levels[n][0] + ours, other.levels[n][1] + theirs) for n in shared]
        if len(other.levels) > len(self.levels):
            self.levels, self.shift = other.levels, theirs
        self.levels[shared[0] :] = [(a - self.shift, b - self.shift) for a, b in joined]
        return theirs - other.shift


def tidy(parents: Sequence[int], nodes: Sequence[int]) -> dict[int, float]:
    """Places from 0 across one tree, at least 1 apart on a level. Parents come before children."""
    children = defaultdict(list)
    for node in nodes[1:]:
        children[parents[node]].append(node)
    outlines: dict[int, _Outline] = {}
    offsets: dict[int, float] = {}
    for node in reversed(nodes):
        outline = outlines.pop(children[node][0]) if children[node] else _Outline([])
        shifts = [0, *(outline.join(outlines.pop(child)) for child in children[node][1:])]
        for child, shift in zip(children[node], shifts):
            offsets[child] = shift - shifts[-1] / 2
        outline.shift -= shifts[-1] / 2
        outline.levels.append((-outline.shift, -outline.shift))
        outlines[node] = outline
    whole = outlines[nodes[0]]
    places = {nodes[0]: -min(left for left, _ in whole.levels) - whole.shift}
    for node in nodes[1:]:
        places[node] = places[parents[node]] + offsets[node]
    return places
