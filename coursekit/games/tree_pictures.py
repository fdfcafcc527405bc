"""A game tree, with the values rising through it."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import pairwise
from typing import Any

from coursekit.core.games import Rules, State
from coursekit.core.search import ROOT
from coursekit.display import Draw, Film, Picture, layout, palette, svg
from coursekit.display.picture import after, drawn
from coursekit.display.trees import GrowingTree, tree_view
from coursekit.errors import CourseError
from coursekit.games.replay import MOST_KEPT, OPEN, Bounds, Node, Replay
from coursekit.games.rules import Checked, in_figures, in_full, in_words

_SIGNS = {
    "max": ("M10 1l10 16h-20z", palette.BLUE),
    "min": ("M10 17l10 -16h-20z", palette.RED),
    "chance": ("M10 0l9 9l-9 9l-9 -9z", palette.MUTED),
}


def with_player(board: Picture, player: str) -> Picture:
    """A board under the sign of who moves. The sign stands alone for a board of no size."""
    if player not in _SIGNS:
        return board
    shape, colour = _SIGNS[player]
    sign = Picture(20, 18, svg.tag("path", d=shape, fill=colour), "")
    if not board.height:
        return sign.scaled(1.5)
    return layout.column([sign, board], gap=2, centre=True).saying(board.description)


def board_of(node: Any, draw: Draw) -> Picture:
    """A node's state, drawn as a move from its parent's, under the sign of who moves."""
    draw = after(draw, node.parent.state) if node.parent else draw
    return with_player(drawn(node.state, draw), node.player)


def key_to(players: set[str], marks: dict[str, str]) -> Picture:
    names = {"max": "MAX moves", "min": "MIN moves", "chance": "chance"}
    signs = [
        layout.row([with_player(Picture(0, 0, "", ""), one).scaled(0.55), layout.words(name)], 5)
        for one, name in names.items()
        if one in players
    ]
    return layout.row([*signs, *([layout.legend(marks)] if marks else [])], gap=18)


def enlarged(tree: Picture, width: float = layout.PAGE) -> Picture:
    """A small tree may as well fill the room that it has."""
    return tree.scaled(max(1, min(1.4, width / tree.width, 600 / tree.height)))


class GameTree(GrowingTree):
    def __init__(self, replay: Replay, draw: Draw, blames: bool = False) -> None:
        self.nodes, self._replay, self._draw = replay.tree(), replay, draw
        self._numbers = {node: n for n, node in enumerate(self.nodes)}
        parents = [self._numbers[node.parent] if node.parent else ROOT for node in self.nodes]
        super().__init__(self.nodes, parents, len(replay.steps))
        # For each node, the steps at which its note or its mark changes, and what those become.
        self._notes: dict[Node, list[tuple[int, str]]] = defaultdict(lambda: [(-1, "")])
        self._marks: dict[Node, list[tuple[int, str]]] = defaultdict(lambda: [(-1, "plain")])
        for n, step in enumerate(replay.steps, 1):
            for node, note in step.notes.items():
                self._notes[node].append((n, note if replay.shows_bounds else note.split("\n")[0]))
            self._marks[step.node].append((n, "examined" if step.is_an_end else "frontier"))
            below = step.skipped[:]
            for node in step.skipped:
                self._notes[node].append((n, "✗ cut"))
            for node in below:
                self._marks[node].append(
                    (n, "wrong" if blames and step is replay.wrong_cut else "dropped")
                )
                below += [child for child in node.children or () if child in self._numbers]

    def show_utilities(self) -> None:
        full = self._replay.full
        for leaf in (node for node in self.nodes if not node.player):
            self._notes[leaf].append(
                (0, in_words(Checked(full, 0, True).utility(leaf.state), full))
            )

    def board(self, node: Node) -> Picture:
        return board_of(node, self._draw)

    def path_at(self, step: int) -> list[int]:
        """At the end of a sound search, the best play by both sides."""
        if step < self.steps or not self.steps or self._replay.wrong_cut:
            return []
        path = [self.nodes[0]]
        while path[-1].player in ("max", "min"):
            drawn_below = (one for one in path[-1].children or () if one in self._numbers)
            if not (best := [one for one in drawn_below if one.low == one.high == path[0].low]):
                break
            path.append(best[0])
        return [self._numbers[node] for node in path] if len(path) > 1 else []

    def mark(self, node: int, step: int) -> str:
        is_now = step and node == self.focus(step)
        return "this step" if is_now else _at(self._marks[self.nodes[node]], step)

    def focus(self, step: int) -> int:
        return self._numbers.get(self._replay.steps[step - 1].node, 0) if step else 0

    def note(self, node: int, step: int) -> str:
        one, note = self.nodes[node], _at(self._notes[self.nodes[node]], step)
        if not one.player and note and drawn(one.state, self._draw).description == note:
            return ""  # a leaf that is drawn as its value
        return note

    def longest_note(self, node: int) -> str:
        return max((self.note(node, step) for step, _ in self._notes[self.nodes[node]]), key=len)


def _at(changes: list[tuple[int, str]], step: int) -> str:
    return changes[bisect_right(changes, step, key=lambda change: change[0]) - 1][1]


def tree_film(replay: Replay, draw: Draw, ending: str, blames: bool = False) -> Film:
    """With `blames`, the moves that the first wrong cut skips are marked as wrong."""
    tree = GameTree(replay, draw, blames)
    marks = {"this step": "this step", "frontier": "still trying moves", "examined": "has a value"}
    if any(step.skipped for step in replay.steps):
        marks["dropped"] = "skipped"
    if tree.path_at(tree.steps):
        marks["path"] = "best play"
    if blames and replay.wrong_cut:
        marks["wrong"] = "wrongly skipped"
    view = tree_view(tree, tree.board, layout.WIDE_PAGE)
    parts = [key_to({node.player for node in tree.nodes}, marks)]
    pairs = [OPEN, *(step.bounds for step in replay.steps)]
    bars = _bars(pairs, partial(in_words, rules=replay.full)) if replay.shows_bounds else {}
    if replay.depth_kept < MOST_KEPT:
        parts.append(
            layout.words(
                f"The tree is large, so only its first {replay.depth_kept + 1} levels are shown."
            )
        )

    def frame(step: int) -> Picture:
        caption = replay.steps[step - 1].caption if step else "No node has a value yet."
        caption += replay.steps[step - 1].remark if step and replay.shows_bounds else ""
        caption += f" {ending}" if step == tree.steps else ""
        title = "α and β of the lowest node that is choosing a move"
        bounds = replay.steps[step - 1].bounds if step else OPEN
        now = [layout.titled(title, bars[bounds])] if bars else []
        return layout.column([enlarged(view.frame(step), 680), *now, *parts], gap=12).saying(
            caption
        )

    return Film(range(tree.steps + 1), frame)


def whole_tree(state: State, rules: Rules, draw: Draw | None = None) -> GameTree:
    full = in_full(rules)
    tree = GameTree(Replay(state, full, None, False), draw or full.draw)
    if len(tree.nodes) == 1 and tree.nodes[0].children:
        raise CourseError(f"This tree has over {MOST_KEPT // 4} nodes. Start nearer to the end.")
    tree.show_utilities()
    return tree


def draw_tree(state: State, rules: Rules, draw: Draw | None = None) -> Picture:
    """The whole tree of a small game, with the utility under each leaf."""
    tree = whole_tree(state, rules, draw)
    picture = tree_view(tree, tree.board, layout.PAGE).frame(0)
    leaves = [tree.board(one).description for one in tree.nodes if not one.player]
    key = key_to({node.player for node in tree.nodes}, {})
    return layout.column([picture, key], gap=12).saying(
        f"A game tree, with the leaves {', '.join(leaves)}."
    )


def _bars(pairs: Collection[Bounds], words: Callable[[float], str]) -> dict[Bounds, Picture]:
    """The values that each player would still allow. They are to scale, unless that crowds them."""
    ranks = sorted({bound for pair in pairs for bound in pair} - set(OPEN))
    at = {bound: 230 + 240 * (n + 0.5) / len(ranks) for n, bound in enumerate(ranks)}
    if len(ranks) > 2 and 13 * min(b - a for a, b in pairwise(ranks)) > ranks[-1] - ranks[0]:
        at = {bound: 230 + 240 * (bound - ranks[0]) / (ranks[-1] - ranks[0]) for bound in ranks}
    at |= {-math.inf: 100, math.inf: 600}
    axis = svg.line((100, 46), (600, 46), palette.MUTED)
    for tick in [*OPEN, *ranks[:: len(ranks) // 7 + 1]]:
        axis += svg.line((at[tick], 46), (at[tick], 51), palette.MUTED)
        axis += svg.text(at[tick], 60, words(tick), 12, fill=palette.MUTED)
    bars = {}
    for alpha, beta in set(pairs):
        a, b, left, right = f"α = {words(alpha)}", f"β = {words(beta)}", at[alpha], at[beta]
        body = axis
        body += svg.rect(left, 6, 600 - left, 15, fill=palette.BLUE)
        body += svg.rect(100, 25, right - 100, 15, fill=palette.RED)
        body += svg.text(left - 8, 13, a, 14, "end") + svg.text(right + 8, 32, b, 14, "start")
        body += svg.text(592, 13, "MAX accepts these", 12, "end", fill=palette.WHITE)
        body += svg.text(108, 32, "MIN accepts these", 12, "start", fill=palette.WHITE)
        bars[alpha, beta] = Picture(670, 68, body, f"{a}, {b}")
    return bars


def draw_alpha_beta(moments: Mapping[str, Bounds]) -> Picture:
    """For each title, its alpha and beta as two bars."""
    bars = _bars(moments.values(), in_figures)
    return layout.column(
        [layout.titled(title, bars[one]) for title, one in moments.items()], gap=12
    )
