"""The search tree, with a drawing of each position. A node keeps its place in every frame."""

from dataclasses import dataclass, replace
from itertools import pairwise

from coursekit.display import Draw, Picture, layout, palette, svg
from coursekit.display.picture import drawn
from coursekit.display.svg import Point
from coursekit.search.record import ROOT
from coursekit.search.replay import Replay
from coursekit.search.tidy import tidy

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
        key = layout.legend(marks + ["replaced"] * (replay.leaves != replay.examined_at))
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
