"""Any tree, step by step: whole if it fits the page, and otherwise through a window."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from coursekit.core.search import ROOT
from coursekit.display import layout, palette, svg
from coursekit.display.picture import Draw, Picture, drawn
from coursekit.display.svg import Point
from coursekit.words import count

MOST_NODES = 1_500

_MOST_WHOLE = 300
_SCALES = (1, 0.8, 0.7, 0.6, 0.52, 0.45)  # at less, a board's lettering cannot be read
_SCREEN, _TALLEST = 470, 800
_LARGEST_BOARD = 320, 200
_WINDOW, _OVERVIEW = 380, 110  # their heights
_EDGES_A_TAG = 32


class GrowingTree(ABC):
    """What to draw at each step. Nodes count from 0, and a parent comes before its children."""

    def __init__(self, states: Sequence[object], parents: Sequence[int], steps: int) -> None:
        self.states, self.parents, self.steps = states, parents, steps

    @abstractmethod
    def mark(self, node: int, step: int) -> str:
        """One of `layout.MARKS`."""

    @abstractmethod
    def focus(self, step: int) -> int:
        """The node to keep in sight."""

    def note(self, node: int, step: int) -> str:
        """What to write under a node, in one line or more."""
        return ""

    def longest_note(self, node: int) -> str:
        """The layout leaves room for this."""
        return self.note(node, self.steps)

    def nodes_at(self, step: int) -> Sequence[int]:
        """Those that have appeared, in order."""
        return range(len(self.parents))

    def path_at(self, step: int) -> Sequence[int]:
        """Nodes to join with a bold line."""
        return ()

    def grid(self, nodes: Sequence[int]) -> dict[int, Point]:
        """Each node's lane and level."""
        levels = {ROOT: -1}
        for node in nodes:
            levels[node] = levels[self.parents[node]] + 1
        return {node: (lane, levels[node]) for node, lane in tidy(self.parents, nodes).items()}


def tree_view(
    tree: GrowingTree, draw: Draw, room: float, high: float = _SCREEN
) -> "Whole | Window":
    """Its `frame(step)` is a picture of one size, at most `room` wide. For up to MOST_NODES.

    A whole tree is drawn smaller if that keeps it under `high`.
    """
    plan = Plan(tree, draw)
    return plan.whole(room, high) or Window(plan, room)


@dataclass(frozen=True)
class Whole:
    """The boards, and their places in a drawing of some size."""

    tree: GrowingTree
    boards: list[Picture]
    places: dict[int, Point]
    sideways: bool
    size: Point
    note_height: float

    def frame(self, step: int) -> Picture:
        nodes = self.tree.nodes_at(step)
        return Picture(*self.size, self.markup(step, nodes, nodes), "")

    def markup(self, step: int, nodes: Iterable[int], children: Iterable[int]) -> str:
        """Some nodes, and the edges that lead to some."""
        tree, path = self.tree, self.tree.path_at(step)
        on_path, parts = set(path), []
        for node in children:
            if (parent := tree.parents[node]) != ROOT:
                is_bold = node in on_path and parent in on_path
                style = (palette.GREEN, 4) if is_bold else (palette.LINE, 1.3)
                parts.append(self._edge(parent, node, *style))
        for node in nodes:
            x, y = self.places[node]
            board, mark = self.boards[node], "path" if node in on_path else tree.mark(node, step)
            if mark in ("examined", "replaced", "dropped"):
                board = replace(
                    board, body=svg.tag("g", board.body, opacity=0.3 if mark == "dropped" else 0.6)
                )
            board = layout.marked(board, mark)
            parts.append(board.centred(x, y))
            for n, line in enumerate(tree.note(node, step).splitlines()):
                half, at = svg.text_width(line, 12) / 2 + 1, y + board.height / 2 + 9 + 15 * n
                parts.append(svg.rect(x - half, at - 7.5, 2 * half, 15, fill=palette.PAPER))
                parts.append(svg.text(x, at, line, 12))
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
        x, y = ends[0]
        if self.sideways or not self.note_height or ends[1][1] < y:
            return svg.line(ends[0], ends[1], colour, width)
        fork = x, y + self.note_height + 3  # below the note, so that no line slants through it
        return svg.line(ends[0], fork, colour, width) + svg.line(fork, ends[1], colour, width)


class Plan:
    """Lays out a tree, or as much of it as has grown."""

    def __init__(self, tree: GrowingTree, draw: Draw) -> None:
        nodes = range(len(tree.parents))
        self.tree, self.grid = tree, tree.grid(nodes)
        self.boards = [drawn(tree.states[node], draw).at_most(*_LARGEST_BOARD) for node in nodes]
        self.width = max(board.width for board in self.boards)
        self.height = max(board.height for board in self.boards)
        notes = [tree.longest_note(node).splitlines() for node in nodes]
        self.note_width = max((svg.text_width(line, 12) for n in notes for line in n), default=0)
        self.note_height = 15 * max(map(len, notes))

    def whole(self, room: float, high: float = _SCREEN) -> Whole | None:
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
        tree, scale = min(narrow, key=lambda pair: max(pair[0].size[1], high))
        return replace(tree, boards=[board.scaled(scale) for board in self.boards])

    def unbounded(self, nodes: Sequence[int]) -> Whole:
        """A drawing of any size, for a file."""
        tree = self.laid_out(self.tree.grid(nodes), 0.6, self.width > 2 * self.height, 0)
        return replace(tree, boards=[board.scaled(0.6) for board in self.boards])

    def laid_out(
        self, grid: Mapping[int, Point], scale: float, sideways: bool, room: float
    ) -> Whole:
        """The places for boards of this scale. The boards themselves are not scaled."""
        lanes, levels = (max(place) + 1 for place in zip(*grid.values()))
        wide = max(self.width * scale + 2 * layout.HALO, self.note_width)
        board_height = self.height * scale + 2 * layout.HALO
        high = board_height + self.note_height
        columns, rows = (levels, lanes) if sideways else (lanes, levels)
        least, most, gap_y = (24, 50, 5) if sideways else (5, 24, 24 if self.note_height else 14)
        gap_x = min(most, max(least, room / columns - wide))
        places = {}
        for node, (lane, level) in grid.items():
            x, y = (level, lane) if sideways else (lane, level)
            places[node] = x * (wide + gap_x) + wide / 2, y * (high + gap_y) + board_height / 2
        size = columns * (wide + gap_x) - gap_x, rows * (high + gap_y) - gap_y
        return Whole(self.tree, self.boards, places, sideways, size, self.note_height)


class Window:
    """The part of a large tree that is round the step, above an overview of it all.

    Each frame lays out only what has grown so far, so that a node's new children are next to it.
    """

    def __init__(self, plan: Plan, room: float) -> None:
        self.plan, self.tree, self.room = plan, plan.tree, room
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
        nodes, focus = self.tree.nodes_at(step), self.tree.focus(step)
        whole = self.plan.laid_out(self.tree.grid(nodes), self.scale, self.sideways, 0)
        whole = replace(whole, boards=self.boards)
        left, top = (
            max(min(-4, (span - side) / 2), min(middle - side / 2, span - side + 4))
            for middle, side, span in zip(whole.places[focus], (self.room, self.height), whole.size)
        )
        half_x, half_y = self.plan.width * self.scale / 2, self.plan.height * self.scale / 2
        seen = {
            node
            for node, (x, y) in whole.places.items()
            if -half_x < x - left < self.room + half_x and -half_y < y - top < self.height + half_y
        }
        edges = [node for node in nodes if node in seen or self.tree.parents[node] in seen]
        box = f"{left:.0f} {top:.0f} {self.room:.0f} {self.height}"
        markup = whole.markup(step, sorted(seen), edges)
        body = svg.tag("svg", markup, width=self.room, height=self.height, viewBox=box)
        body += svg.rect(0, 0, self.room, self.height, fill="none", stroke=palette.LINE)
        size = count(len(self.boards), "state")
        title = f"All of the tree, which grows to {size}. The dots are those that are shown above."
        overview = layout.titled(title, self._overview(step, nodes, seen, focus))
        return layout.column([Picture(self.room, self.height, body, ""), overview], gap=8)

    def _overview(
        self, step: int, nodes: Sequence[int], seen: Collection[int], focus: int
    ) -> Picture:
        def edges(children: Iterable[int], colour: str, width: float) -> str:
            lines = "".join(
                "M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*self.dots[parent], *self.dots[node])
                for node in children
                if (parent := self.tree.parents[node]) != ROOT
            )
            return svg.tag("path", d=lines, stroke=colour, stroke_width=width)

        # In groups, which stay the same from frame to frame, and so are saved only once.
        groups = (nodes[n : n + _EDGES_A_TAG] for n in range(0, len(nodes), _EDGES_A_TAG))
        body = "".join(edges(group, palette.LINE, 1) for group in groups)
        body += edges(self.tree.path_at(step), palette.GREEN, 3)
        body += "".join(svg.circle(*self.dots[n], 1.8, fill=palette.INK) for n in sorted(seen))
        body += svg.circle(*self.dots[focus], 4.5, fill=palette.ORANGE, stroke=palette.INK)
        return Picture(self.room, _OVERVIEW, body, "")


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
