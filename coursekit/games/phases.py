"""The player of Monte Carlo tree search: its four phases, on a tree that grows."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from string import ascii_uppercase

from coursekit.core.games import Node, State, most_visited
from coursekit.core.search import ROOT
from coursekit.display import Draw, Film, Picture, layout, palette, svg
from coursekit.display.picture import after, drawn
from coursekit.display.trees import GrowingTree, tree_view
from coursekit.games.numbers import in_a_sum, signed
from coursekit.games.tree_pictures import board_of, enlarged, key_to
from coursekit.words import count

Counts = dict[Node, tuple[float, int]]  # each node's total and visits
Bounds = dict[Node, tuple[float, float]]  # each child's average and bonus
Playout = tuple[Node, State, float]  # where it began, where it ended, and its result

PHASES = "Select", "Expand", "Simulate", "Back up"
_MOST_WITH_UNTRIED, _MOST_BARS, _ROW, _WIDE = 25, 7, 66, 290


@dataclass(frozen=True)
class Step:
    iteration: int
    phase: str
    caption: str
    way: list[Node]  # from the root down
    counts: Counts
    bounds: Bounds | None = None  # from which the last node of the way was chosen
    ending: tuple[State, float] | None = None  # of the playout, with its result
    is_a_question: bool = False  # then the way stops before the choice, which is not marked


def steps_of(root: Node, playouts: Iterable[Playout], explore: float) -> Iterator[Step]:
    """Select has a step for each choice on the way down. Each other phase has one."""
    counts: Counts = {root: (0, 0)}
    results: list[float] = []
    for n, (leaf, ending, result) in enumerate(playouts, 1):
        way, step = [leaf], partial(Step, n)
        while parent := way[0].parent:
            way.insert(0, parent)
        known = [node for node in way if node in counts]
        for depth, (parent, child) in enumerate(pairwise(known), 2):
            if parent.player == "chance":
                yield step("Select", "Chance picks a move.", way[:depth], counts)
                continue
            bounds = _bounds(parent, counts, explore * (max(results) - min(results) or 1))
            name = f"{_letters(root)[child]}, which" if child in _letters(root) else "the move that"
            caption = "With the signs changed, " * (parent.player == "min")
            caption += f"{parent.player.upper()} takes {name} has the highest bound, "
            caption += f"{in_a_sum(*bounds[child])}."
            yield step("Select", caption, way[:depth], counts, bounds)
        if len(known) == 1:
            why = "has an untried move" if root.successors else "is a finished game"
            yield step("Select", f"The root {why}, so stop there.", known, counts)
        caption = "The game is over at this node, so there is nothing to add."
        if leaf not in counts:
            caption = "This node has an untried move. Add a node for it."
            counts = counts | {leaf: (0, 0)}
        yield step("Expand", caption, way, counts)
        caption = "Play on at random" if leaf.successors else "The game is already over"
        caption += f". The result is {signed(result)}."
        yield step("Simulate", caption, way, counts, ending=(ending, result))
        counts = counts | {node: (node.total, node.visits) for node in way}
        caption = f"Every node on the way gets one more visit, and {signed(result)} for its total."
        yield step("Back up", caption, way, counts, ending=(ending, result))
        results.append(result)


def _letters(root: Node) -> dict[Node, str]:
    return dict(zip(root.children, ascii_uppercase))


def _bounds(parent: Node, counts: Counts, explore: float) -> Bounds:
    sign, log_visits = 1 if parent.player == "max" else -1, math.log(counts[parent][1])
    return {
        node: (sign * total / visits, explore * math.sqrt(log_visits / visits))
        for node, (total, visits) in counts.items()
        if node.parent is parent
    }


class MonteCarloTree(GrowingTree):
    """Steps count from 0. A small tree shows its untried moves too, down to its last level."""

    def __init__(self, steps: list[Step]) -> None:
        self.record, self.nodes = steps, list(steps[-1].counts)
        levels = max(3, *(len(step.way) for step in steps))
        upper = dict.fromkeys(node for step in steps for node in step.way[: levels - 1])
        untried = [
            Node(state, node, [], "")
            for node in upper
            if node.player != "chance"
            for state in node.successors[len(node.children) :]
        ]
        self.shows_untried = len(self.nodes + untried) <= _MOST_WITH_UNTRIED
        self.nodes += untried if self.shows_untried else []
        parents = [self.nodes.index(node.parent) if node.parent else ROOT for node in self.nodes]
        super().__init__(self.nodes, parents, len(steps) - 1)
        moves = [node for node in self.nodes if node.parent is self.nodes[0]]
        self.names = {node: f"{letter}: " for node, letter in zip(moves, ascii_uppercase)}
        self.labels = self.names | {
            reply: f"{name[0]}{n}: "
            for move, name in self.names.items()
            for n, reply in enumerate(move.children, 1)
        }

    def nodes_at(self, step: int) -> list[int]:
        added = self.record[step].counts
        return [
            n
            for n, node in enumerate(self.nodes)
            if node in added or self.shows_untried and node.parent in added
        ]

    def path_at(self, step: int) -> list[int]:
        now = self.record[step]
        way = [self.nodes.index(node) for node in now.way]
        return way[:-1] if now.phase in ("Expand", "Simulate") else way

    def focus(self, step: int) -> int:
        return self.nodes.index(self.record[step].way[-1])

    def mark(self, node: int, step: int) -> str:
        if self.nodes[node] not in self.record[step].counts:
            return "replaced"
        return "this step" if node == self.focus(step) else "plain"

    def note(self, node: int, step: int) -> str:
        name = self.labels.get(self.nodes[node], "")
        if (counts := self.record[step].counts.get(self.nodes[node])) is None:
            return f"{self.names.get(self.nodes[node], '')}untried"
        return f"{name}{count(counts[1], 'visit')}\ntotal {signed(counts[0])}"


class Phases:
    """Draws each step: the tree, and beside it the bounds or the playout."""

    def __init__(self, steps: list[Step], draw: Draw, remark: str) -> None:
        self.steps, self.draw, self.tree = steps, draw, MonteCarloTree(steps)
        self.view = tree_view(self.tree, self._board, 520, high=600)
        bars = min(_MOST_BARS, max(3, *(len(node.children) for node in self.tree.nodes)))
        self.height = 21 + _ROW * bars
        key = key_to({node.player for node in self.tree.nodes}, {"path": "the way down"})
        self.key = layout.row([key, layout.words(f"Totals are for MAX. {remark}")], gap=18)

    def _board(self, node: Node) -> Picture:
        board, pick = board_of(node, self.draw), self.tree.nodes.index(node)
        cover = svg.rect(0, 0, board.width, board.height, opacity=0, data_pick=pick)
        return replace(board, body=board.body + cover)

    def film(self) -> Film:
        return Film(range(1, len(self.steps) + 1), lambda n: self.frame(n - 1))

    def frame(self, n: int) -> Picture:
        step, root = self.steps[n], self.tree.nodes[0]
        phases = []
        for phase in PHASES:
            mark = "this step" if phase == step.phase else "plain"
            phases.append(layout.marked(layout.words(phase, 15, palette.INK), mark))
        beside = self._bars(step, step.bounds) if step.bounds else self._game(step)
        beside = replace(beside, width=_WIDE, height=self.height)
        beside = layout.column([layout.row(phases, gap=8), beside], gap=16)
        picture = layout.row([enlarged(self.view.frame(n), 520), beside], gap=12)
        caption = f"Iteration {step.iteration}. {step.phase}. {step.caption}"
        visits = sorted(child.visits for child in root.children)
        if n == len(self.steps) - 1 and len(set(visits[-2:])) > 1 and root.player != "chance":
            name = self.tree.names.get(most_visited(root), "").strip(": ")
            caption += f" {name} has the most visits, so it would be played." if name else ""
        return layout.column([picture, self.key]).saying(caption)

    def _bars(self, step: Step, bounds: Bounds) -> Picture:
        """As at the slot machines, a dot is an average, and its bar is the bonus."""
        *_, parent, chosen = [*step.way, None] if step.is_a_question else step.way
        assert parent
        shown = sorted(bounds, key=lambda child: (child is not chosen, -sum(bounds[child])))
        bounds = {child: bound for child, bound in bounds.items() if child in shown[:_MOST_BARS]}
        asks_for_sums = step.is_a_question and parent.player == "min"  # to change the signs
        low = min(average for average, _ in bounds.values())
        unit, body = 200 / (max(map(sum, bounds.values())) - low or 1), ""
        for n, (child, (average, bonus)) in enumerate(bounds.items()):
            x, y = 80 + unit * (average - low), _ROW * (n + 0.5)
            colour = palette.ORANGE if child is chosen else palette.LINE
            words = in_a_sum(average, bonus)
            bar = svg.rect(x, y + 3, unit * bonus, 14, fill=colour) + svg.circle(x, y + 10, 7)
            if asks_for_sums:
                total, visits = step.counts[child]
                words = f"average for MAX: {signed(total / visits)}"
                bar = svg.text(73, y + 10, f"bonus: {bonus:.2f}", 14, "start")
            board = drawn(child.state, after(self.draw, parent.state)).at_most(56, 56)
            body += svg.text(73, y - 12, self.tree.labels.get(child, "") + words, 14, "start")
            body += board.centred(28, y) + bar
            pick = f"{self.tree.nodes.index(child)} in the list"
            body += svg.rect(0, _ROW * n, _WIDE, _ROW, opacity=0, data_pick=pick)
        title = f"average for {parent.player.upper()} + bonus = bound"
        title = "MIN chooses among these" if asks_for_sums else title
        return layout.titled(title, Picture(_WIDE, _ROW * len(bounds), body, ""))

    def _game(self, step: Step) -> Picture:
        if not step.ending:
            return Picture(0, 0, "", "")
        leaf, (ending, result) = step.way[-1], step.ending
        first, last = (drawn(state, self.draw).at_most(110, 110) for state in (leaf.state, ending))
        if not leaf.successors:
            return layout.titled(f"a finished game, with the result {signed(result)}", last)
        arrow = Picture(40, 0, svg.arrow((0, first.height / 2), (40, first.height / 2)), "")
        title = f"a random game, with the result {signed(result)}"
        return layout.titled(title, layout.row([first, arrow, last], gap=10))
