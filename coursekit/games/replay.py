"""Work out what a game search knew at each step, from nothing but the leaves that it read.

So one player serves our searches and a learner's, however those are written. For each node we keep
the lowest and the highest that its value could be. Alpha is the highest `low` of a MAX node on the
present path, and beta is the lowest `high` of a MIN node.
"""

import math
from collections import Counter
from dataclasses import dataclass, field
from operator import gt, le
from typing import Any

from coursekit.core.games import Evaluate, Rules, State, alpha_beta
from coursekit.errors import CourseError
from coursekit.games.rules import Checked, FullRules, in_words
from coursekit.search.parentage import fresh_copy
from coursekit.words import count, label

Bounds = tuple[float, float]  # alpha and beta

OPEN = -math.inf, math.inf
MOST_KEPT = 400  # nodes. Of a larger tree only the top levels are kept.


@dataclass(eq=False, slots=True)
class Node:
    state: State
    parent: "Node | None"
    depth: int
    copy: State  # what the search is given. Its identity tells two equal states apart.
    probability: float = 1
    player: str = ""  # nobody, until it is known to have moves
    children: list["Node"] | None = None
    low: float = -math.inf
    high: float = math.inf
    is_done: bool = False


@dataclass
class Step:
    node: Node
    caption: str
    is_an_end: bool  # the node gets its value here, and is not just entered
    notes: dict[Node, str]  # those that change
    skipped: list[Node] = field(default_factory=list)
    remark: str = ""  # on alpha and beta, for a search that has them
    bounds: Bounds = OPEN  # where moves are being tried


class Replay:
    """Give a search `start` and `rules`, and afterwards call `finished`.

    With `shows_bounds` left as None, alpha and beta are shown if the search makes any cut.
    """

    def __init__(
        self, state: State, rules: FullRules, depth: int | None, shows_bounds: bool | None
    ) -> None:
        self.full, self._depth, self.shows_bounds = rules, depth, shows_bounds
        self._checked = Checked(rules, math.inf, allows_chance=True)
        self.root = self._latest = Node(state, None, 0, fresh_copy(state))
        self._nodes = {id(self.root.copy): self.root}
        self.start, self.rules = self.root.copy, Rules(self._moves, rules.to_move, self._utility)
        self._path: list[Node] = []  # the nodes whose moves are being tried
        self._widths, self.depth_kept = Counter({0: 1}), MOST_KEPT
        self.steps: list[Step] = []
        self.wrong_cut: Step | None = None
        self.missed_cut: Step | None = None  # after which it went on, though the leaf allowed a cut
        self._could_cut: Step | None = None
        self.examined = self.leaves = 0

    # What the search calls

    def _moves(self, given: State) -> Any:
        node = self._node_of(given)
        children = self.children_of(node)
        if node.player == "chance":
            return {child.copy: child.probability for child in children}
        return [child.copy for child in children]

    def _utility(self, given: State) -> float:
        node = self._node_of(given)
        return self._read(node, self._checked.utility(node.state), "This leaf is worth")

    def guessing(self, evaluate: Evaluate) -> Evaluate:
        def guess(given: State) -> float:
            node = self._node_of(given)
            value = evaluate(node.state)
            if node.depth != self._depth:  # it is only putting the moves in order
                return value
            return self._read(node, value, "The search goes no deeper, and evaluates this as")

        return guess

    def children_of(self, node: Node) -> list[Node]:
        if node.children is None:
            moves = self._checked.moves(node.state)
            node.player = self._checked.to_move(node.state) if moves else ""
            node.children = [Node(one, node, node.depth + 1, fresh_copy(one)) for one in moves]
            for child in node.children:
                child.probability = moves[child.state] if node.player == "chance" else 1
                self._nodes[id(child.copy)] = child
            if node.depth != self._depth and node.depth < self.depth_kept:
                self._widths[node.depth + 1] += len(moves)
                while self._widths.total() > MOST_KEPT and len(self._widths) > 2:
                    del self._widths[deepest := max(self._widths)]
                    self.depth_kept = deepest - 1
        return node.children

    def _node_of(self, given: State) -> Node:
        found, near = self._nodes.get(id(given)), self._latest
        while found is None:  # the search has made its own copy, so take the nearest that is equal
            found = next((n for n in [near, *(near.children or ())] if n.state == given), None)
            if found is None and near.parent is None:
                raise CourseError(f"{label(given)} is not a state that the moves have led to.")
            near = near.parent or near
        self._latest = found
        return found

    # What follows from that

    def _read(self, leaf: Node, value: float, words: str) -> float:
        if not leaf.is_done:
            way, node = [], leaf.parent
            while node and node not in self._path:
                way.append(node)
                node = node.parent
            while self._path and self._path[-1] is not node:
                self._leave()
            if self._could_cut and self._could_cut.node.parent is node:
                self.missed_cut = self.missed_cut or self._could_cut
            for node in reversed(way):
                self._enter(node)
            leaf.low = leaf.high = value
            self.leaves += 1
            was_open = le(*self._bounds())
            step = self._end(leaf, f"{words} {in_words(value, self.full)}.", [])
            self._could_cut = step if was_open and gt(*self._bounds()) else None
        return value

    def _bounds(self) -> Bounds:
        alpha, beta = OPEN
        for node in self._path:
            if node.player == "chance":  # a bound from above says nothing about one throw
                alpha, beta = OPEN
            elif node.player == "max":
                alpha = max(alpha, node.low)
            else:
                beta = min(beta, node.high)
        return alpha, beta

    def _enter(self, node: Node) -> None:
        node.is_done = False
        self._path.append(node)
        if node.depth < self.depth_kept:
            moves = count(len(node.children or ()), "move")
            caption = f"{node.player.upper()} is to move, and has {moves}."
            step = Step(node, caption, False, {node: self._open_note(node)}, bounds=self._bounds())
            alpha, beta = (in_words(bound, self.full) for bound in step.bounds)
            source = ", from above" if node.parent else ""
            step.remark = f" It begins with α = {alpha} and β = {beta}{source}."
            self.steps.append(step)

    def _leave(self) -> None:
        node, children = self._path[-1], self._path[-1].children or []
        skipped, (alpha, beta) = [child for child in children if not child.is_done], self._bounds()
        self._path.pop()
        lows, highs = [child.low for child in children], [child.high for child in children]
        if node.player == "chance":
            chances = [child.probability for child in children]
            node.low, node.high = (
                math.fsum(p * v for p, v in zip(chances, side) if p) for side in (lows, highs)
            )
            caption = f"Chance moves here, so the value is the average, {self._note(node)}."
        else:
            best = max if node.player == "max" else min
            node.low, node.high = best(lows), best(highs)
            caption = (
                f"{node.player.upper()} has tried every move. The value is {self._note(node)}."
            )
        if skipped and node.player != "chance":
            caption = self._cut_in_words(node, alpha, beta, len(skipped))
        step = self._end(node, caption, skipped)
        if skipped or alpha >= beta or not node.parent:
            step.bounds = alpha, beta
        if node.player != "chance":
            a, b = (in_words(bound, self.full) for bound in (alpha, beta))
            step.notes[node] += f"\nα={a}, β={b}"
        if alpha >= beta and not skipped:
            step.remark = " α has reached β, but no move is left to skip."
        if skipped and alpha < beta:
            self.wrong_cut = self.wrong_cut or step

    def _cut_in_words(self, node: Node, alpha: float, beta: float, skipped: int) -> str:
        us, them = ("MAX", "MIN") if node.player == "max" else ("MIN", "MAX")
        ours, theirs = (alpha, beta) if node.player == "max" else (beta, alpha)
        has = f"{us} is sure of {in_words(ours, self.full)} or {'more' if us == 'MAX' else 'less'}"
        offer, moves = in_words(theirs, self.full), count(skipped, "move")
        if alpha >= beta:
            return (
                f"Cut, as α = {in_words(alpha, self.full)} and β = {in_words(beta, self.full)}. "
                f"Here {has}. But {them} could get {offer} by an earlier choice, and so has "
                f"no reason to come here. {moves.capitalize()} can be skipped."
            )
        other = f"the best other choice that {them} has is {offer}"
        other = f"{them} has no other choice yet" if abs(theirs) == math.inf else other
        return f"It skips {moves}, which could still matter: {has}, and {other}."

    def _end(self, node: Node, caption: str, skipped: list[Node]) -> Step:
        """Give a node its value, and pass that up."""
        node.is_done, parent = True, node.parent
        self.examined += 1
        step = Step(node, caption, True, {node: self._note(node)}, skipped)
        if parent and parent.player != "chance":
            before, bounds = (parent.low, parent.high), self._bounds()
            if parent.player == "max":
                parent.low = max(parent.low, node.low)
            else:
                parent.high = min(parent.high, node.high)
            news = "the best so far" if before != (parent.low, parent.high) else "no better"
            step.caption += (
                "" if skipped else f" For {parent.player.upper()} above it, that is {news}."
            )
            step.bounds = self._bounds()
            if news != "no better" and step.bounds == bounds and not skipped:
                name, bound = ("α", bounds[0]) if parent.player == "max" else ("β", bounds[1])
                step.remark = f" But {name} stays at {in_words(bound, self.full)}, from above."
            for change, old, new in zip(("α rises", "β falls"), bounds, step.bounds):
                if new != old and not skipped:
                    step.remark = f" So its {change} to {in_words(new, self.full)}."
            step.notes[parent] = self._open_note(parent)
        if node.depth <= self.depth_kept:
            self.steps.append(step)
        if node.depth >= self.depth_kept or node.depth == self._depth:
            self._forget_below(node)
        return step

    def _forget_below(self, node: Node) -> None:
        for child in node.children or ():
            self._forget_below(child)
            self._nodes.pop(id(child.copy), None)
        node.children = None

    def _note(self, node: Node) -> str:
        if node.low == node.high:
            return in_words(node.low, self.full)
        if node.low == -math.inf and node.high == math.inf:
            return "?"
        if node.high == math.inf or node.low > -math.inf and node.low >= self._bounds()[1]:
            return f"≥ {in_words(node.low, self.full)}"
        return f"≤ {in_words(node.high, self.full)}"

    def _open_note(self, node: Node) -> str:
        """The best so far and, on a second line, alpha and beta."""
        alpha, beta = (in_words(bound, self.full) for bound in self._bounds())
        return f"{self._note(node)}\nα={alpha}, β={beta}"

    def finished(self) -> "Replay":
        while self._path:
            self._leave()
        if self.shows_bounds is None:
            self.shows_bounds = any(step.skipped for step in self.steps)
        kept = self.depth_kept
        self.steps = [one for one in self.steps if one.node.depth < kept + one.is_an_end]
        return self

    def tree(self) -> list[Node]:
        """The nodes to draw, level by level. Those that were skipped are there if they all fit."""
        deepest = min(self.depth_kept, math.inf if self._depth is None else self._depth)
        seen = [self.root]
        for node in seen:
            seen += (node.children or ()) if node.depth < deepest else ()
        whole, kept = [self.root], self.depth_kept
        for node in whole:
            whole += self.children_of(node) if node.depth < deepest else ()
            if len(whole) > MOST_KEPT // 4:
                whole = seen
                break
        self.depth_kept = kept
        return whole


def alpha_beta_replay(state: State, rules: FullRules) -> Replay:
    replay = Replay(state, rules, None, True)
    alpha_beta(replay.start, replay.rules)
    return replay.finished()
