"""Game trees that are solved by hand. Importing this loads ipywidgets."""

import math
from dataclasses import replace
from typing import Any

from coursekit.core.games import Rules, State
from coursekit.core.search import ROOT
from coursekit.display import Draw, Picture, as_text, layout, svg
from coursekit.display.choices import name_for
from coursekit.display.game import Game
from coursekit.display.trees import GrowingTree, tree_view
from coursekit.errors import CourseError
from coursekit.games.lists import from_lists
from coursekit.games.replay import Node
from coursekit.games.rules import in_full, in_words
from coursekit.games.tree_pictures import enlarged, key_to, whole_tree
from coursekit.words import quote

_MOST_LEAVES = 16
_LESSONS_TREE = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]  # here, so that the lesson does not show it


class HiddenTree(GrowingTree):
    """What follows from the leaves that have been turned over. A leaf is its number in the tree."""

    def __init__(self, lists: Any) -> None:
        start, self.rules = from_lists(lists)
        self.tree, self.turned = whole_tree(start, self.rules), list[int]()
        super().__init__(self.tree.nodes, self.tree.parents, 0)
        self.leaves = [n for n, node in enumerate(self.tree.nodes) if not node.player]

    def limits(self, n: int) -> tuple[float, float]:
        """The lowest and the highest that a node's value could be: minimax, done twice."""
        node = self.tree.nodes[n]
        if not node.player:
            return (
                (self.rules.utility(node.state),) * 2 if n in self.turned else (-math.inf, math.inf)
            )
        below = [self.limits(child) for child, up in enumerate(self.parents) if up == n]
        best = max if node.player == "max" else min
        return best(low for low, _ in below), best(high for _, high in below)

    def is_solved(self) -> bool:
        low, high = self.limits(0)
        return low == high

    def could_matter(self, leaf: int) -> bool:
        """Whether, from what is known, both players might let the game come to this leaf."""
        alpha, beta, node = -math.inf, math.inf, leaf
        while (node := self.parents[node]) != ROOT:
            low, high = self.limits(node)
            if self.tree.nodes[node].player == "max":
                alpha = max(alpha, low)
            else:
                beta = min(beta, high)
        return alpha < beta

    def known(self, n: int) -> str:
        low, high = (in_words(limit, self.rules) for limit in self.limits(n))
        if low == "−∞":
            return "not known" if high == "∞" else f"{high} or less"
        return low if low == high else f"{low} or more" if high == "∞" else f"{low} to {high}"

    def note(self, node: int, step: int) -> str:
        return "" if node in self.leaves else self.known(node)

    def longest_note(self, node: int) -> str:
        return "" if node in self.leaves else "not known"

    def mark(self, node: int, step: int) -> str:
        is_skipped = node in self.leaves and node not in self.turned and self.is_solved()
        return "dropped" if is_skipped else "plain"

    def focus(self, step: int) -> int:
        return 0

    def board(self, node: Node) -> Picture:
        n, board = self.tree.nodes.index(node), self.tree.board(node)
        if n not in self.leaves or n in self.turned:
            return board
        back = as_text("?")
        cover = svg.rect(0, 0, back.width, back.height, opacity=0, data_pick=n)
        return replace(back, body=back.body + cover)


class LeavesByHand(Game[list[int]]):
    def __init__(self, tree: HiddenTree, puzzle: str) -> None:
        self.tree = tree
        super().__init__("leaves", puzzle)
        self.add_class("ck-game")

    def follow(self, moves: list[int]) -> list[list[int]]:
        for n, leaf in enumerate(moves):
            if leaf not in self.tree.leaves or leaf in moves[:n]:
                raise CourseError("Click a leaf that is still hidden.")
        return [moves]

    def pick(self, part: str) -> None:
        self.make(int(part))

    def redraw(self, remark: str = "") -> None:
        tree = self.tree
        tree.turned, needless = [], []
        for leaf in self.path[-1]:
            needless += [] if tree.could_matter(leaf) else [leaf]
            tree.turned.append(leaf)
        caption = f"The value at the top is {tree.known(0)}. Click a leaf to turn it over."
        if tree.is_solved():
            hidden = len(tree.leaves) - len(tree.turned)
            caption = (
                f"You proved that the value is {tree.known(0)}, and skipped {hidden} of the leaves."
            )
            caption += (
                f" You could have skipped {hidden + len(needless)} of them." if needless else ""
            )
        elif needless and needless[-1] == tree.turned[-1]:
            caption = "That leaf could not matter: a player already has a better choice above it."
        picture = tree_view(tree, tree.board, layout.WIDE_PAGE).frame(0)
        key = key_to({"max", "min"}, {})
        self.show(layout.column([picture, key], gap=12).saying(remark or caption))


def play_leaves(tree: Any = _LESSONS_TREE) -> LeavesByHand:
    """Find the value of a tree, given as lists inside lists, by turning over its leaves."""
    hidden = HiddenTree(tree)
    if not 1 < len(hidden.leaves) <= _MOST_LEAVES:
        raise CourseError(f"Give a tree with 2 to {_MOST_LEAVES} leaves, and not {quote(tree)}.")
    return LeavesByHand(hidden, repr(tree))


class ChosenTree(GrowingTree):
    """A node has a value once one of its children has been chosen."""

    def __init__(self, state: State, rules: Rules, draw: Draw | None) -> None:
        self.tree, self.rules = whole_tree(state, rules, draw), in_full(rules)
        super().__init__(self.tree.nodes, self.tree.parents, 0)
        self.values, self.chosen = dict[int, float](), list[int]()

    def values_after(self, chosen: list[int]) -> dict[int, float]:
        nodes = self.tree.nodes
        values = {n: self.rules.utility(one.state) for n, one in enumerate(nodes) if not one.player}
        for child in chosen:
            if 0 in values:
                raise CourseError("Every node has its value.")
            if not 0 < child < len(nodes) or (parent := self.parents[child]) in values:
                raise CourseError("Click a child of a node that has no value yet.")
            options = [n for n, up in enumerate(self.parents) if up == parent]
            if not all(n in values for n in options):
                raise CourseError(
                    "Not yet. Find a ? whose children all have numbers, and click a child."
                )
            best, wish = (max, "highest") if nodes[parent].player == "max" else (min, "lowest")
            if values[child] != best(values[n] for n in options):
                raise CourseError(f"{nodes[parent].player.upper()} chooses, and wants the {wish}.")
            values[parent] = values[child]
        return values

    def note(self, node: int, step: int) -> str:
        return in_words(self.values[node], self.rules) if node in self.values else "?"

    def mark(self, node: int, step: int) -> str:
        return "reached" if node in self.chosen else "plain"

    def path_at(self, step: int) -> list[int]:
        path = [0] if 0 in self.values else []
        for child in reversed(self.chosen):  # each was chosen before its parent was
            path += [child] if path and self.parents[child] == path[-1] else []
        return path

    def focus(self, step: int) -> int:
        return 0

    def board(self, node: Node) -> Picture:
        board, n = self.tree.board(node), self.tree.nodes.index(node)
        cover = svg.rect(0, 0, board.width, board.height, opacity=0, data_pick=n)
        return replace(board, body=board.body + cover)


class MinimaxByHand(Game[dict[int, float]]):
    def __init__(self, tree: ChosenTree, puzzle: str) -> None:
        self.tree = tree
        super().__init__("minimax", puzzle)
        self.add_class("ck-game")

    def follow(self, moves: list[int]) -> list[dict[int, float]]:
        return [self.tree.values_after(moves)]

    def pick(self, part: str) -> None:
        self.make(int(part))

    def redraw(self, remark: str = "") -> None:
        tree = self.tree
        tree.values, tree.chosen = self.path[-1], self.work.value
        caption = "Find a ? whose children have values. Click the child that its player chooses."
        if 0 in tree.values:
            caption = f"With the best play on both sides, the game is worth {tree.note(0, 0)}."
        elif tree.chosen:
            caption = f"Yes, so that node is worth {tree.note(tree.chosen[-1], 0)}. {caption}"
        key = key_to({"max", "min"}, {"reached": "chosen", "path": "best play"})
        picture = enlarged(tree_view(tree, tree.board, layout.PAGE).frame(0))
        self.show(layout.column([picture, key]).saying(remark or caption))


def play_minimax(state: State, rules: Rules, draw: Draw | None = None) -> MinimaxByHand:
    """Find the value of a small game from the bottom up, by choosing a move at each node."""
    tree = ChosenTree(state, rules, draw)
    if any(node.player == "chance" for node in tree.tree.nodes):
        raise CourseError("Chance moves in this game, so it has no minimax value.")
    return MinimaxByHand(tree, f"{name_for(state)} {tree.parents}")
