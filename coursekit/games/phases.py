"""The player of Monte Carlo tree search: its four phases, on a tree that grows."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from coursekit.core.games import Node, State
from coursekit.core.search import ROOT
from coursekit.display import Draw, Film, Picture, layout, palette, svg
from coursekit.display.picture import after, drawn
from coursekit.display.trees import GrowingTree, tree_view
from coursekit.games.numbers import signed
from coursekit.games.tree_pictures import enlarged, key_to, with_player
from coursekit.words import count

Counts = dict[Node, tuple[float, int]]  # each node's total and visits
Bounds = dict[Node, tuple[float, float]]  # each child's average and bonus
Playout = tuple[Node, State, float]  # where it began, where it ended, and its result

PHASES = "Select", "Expand", "Simulate", "Back up"
_MOST_WITH_UNTRIED, _MOST_BARS, _ROW = 60, 7, 66


@dataclass(frozen=True)
class Step:
    iteration: int
    phase: str
    caption: str
    way: list[Node]  # from the root down
    counts: Counts
    bounds: Bounds | None = None  # from which the last node of the way was chosen
    ending: tuple[State, float] | None = None  # of the playout, with its result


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
            caption = f"{parent.player.upper()} takes the highest bound, {_sum(*bounds[child])}."
            yield step("Select", caption, way[:depth], counts, bounds)
        if len(known) == 1:
            yield step("Select", "There is nothing to choose, so stop at the root.", known, counts)
        caption = "The game is over here, so there is nothing to add."
        if leaf not in counts:
            caption = "This node has an untried move. Add a node for it."
            counts = counts | {leaf: (0, 0)}
        yield step("Expand", caption, way, counts)
        caption = "Play on at random" if leaf.successors else "No move is left to play"
        caption += f". The result is {signed(result)}."
        yield step("Simulate", caption, way, counts, ending=(ending, result))
        counts = counts | {node: (node.total, node.visits) for node in way}
        caption = f"Every node on the way gets one more visit, and {signed(result)} for its total."
        yield step("Back up", caption, way, counts, ending=(ending, result))
        results.append(result)


def _bounds(parent: Node, counts: Counts, explore: float) -> Bounds:
    sign, log_visits = 1 if parent.player == "max" else -1, math.log(counts[parent][1])
    return {
        node: (sign * total / visits, explore * math.sqrt(log_visits / visits))
        for node, (total, visits) in counts.items()
        if node.parent is parent
    }


def _sum(average: float, bonus: float) -> str:
    return f"{round(average, 1) + 0:.1f} + {bonus:.1f} = {average + bonus:.1f}".replace("-", "−")


class MonteCarloTree(GrowingTree):
    """Steps count from 0. In a small tree, a node that has a child shows its untried moves."""

    def __init__(self, steps: list[Step]) -> None:
        self.record, self.nodes = steps, list(steps[-1].counts)
        untried = [
            Node(state, node, [], "")
            for node in self.nodes
            if node.children and node.player != "chance"
            for state in node.successors[len(node.children) :]
        ]
        self.shows_untried = len(self.nodes + untried) <= _MOST_WITH_UNTRIED
        self.nodes += untried if self.shows_untried else []
        parents = [self.nodes.index(node.parent) if node.parent else ROOT for node in self.nodes]
        super().__init__(self.nodes, parents, len(steps) - 1)

    def nodes_at(self, step: int) -> list[int]:
        added = self.record[step].counts
        expanded = {self.nodes[0], *(node.parent for node in added)} if self.shows_untried else ()
        return [n for n, node in enumerate(self.nodes) if node in added or node.parent in expanded]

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
        if (counts := self.record[step].counts.get(self.nodes[node])) is None:
            return "untried"
        return f"{count(counts[1], 'visit')}\ntotal {signed(counts[0])}"


def _bars(step: Step, bounds: Bounds, draw: Draw) -> Picture:
    """As at the slot machines, a dot is an average, and its bar is the bonus."""
    shown = sorted(bounds, key=lambda child: (child is not step.way[-1], -sum(bounds[child])))
    bounds = {child: bound for child, bound in bounds.items() if child in shown[:_MOST_BARS]}
    low = min(average for average, _ in bounds.values())
    unit, body = 125 / (max(map(sum, bounds.values())) - low or 1), ""
    for n, (child, (average, bonus)) in enumerate(bounds.items()):
        x, y = 74 + unit * (average - low), _ROW * (n + 0.5)
        colour = palette.ORANGE if child is step.way[-1] else palette.LINE
        body += drawn(child.state, draw).at_most(56, 56).centred(28, y)
        body += svg.rect(x, y - 7, unit * bonus, 14, fill=colour) + svg.circle(x, y, 7)
        body += svg.text(310, y, _sum(average, bonus), 13, "end")
    title = f"average for {step.way[-2].player.upper()} + bonus = bound"
    return layout.titled(title, Picture(310, _ROW * len(bounds), body, ""))


def _beside(step: Step, draw: Draw) -> Picture:
    if step.bounds:
        return _bars(step, step.bounds, after(draw, step.way[-2].state))
    if not step.ending:
        return Picture(0, 0, "", "")
    if not step.way[-1].successors:
        ended = drawn(step.ending[0], draw).at_most(110, 110)
        return layout.titled(f"a finished game, with the result {signed(step.ending[1])}", ended)
    boards = [drawn(one, draw).at_most(110, 110) for one in (step.way[-1].state, step.ending[0])]
    arrow = Picture(40, 0, svg.arrow((0, boards[0].height / 2), (40, boards[0].height / 2)), "")
    title = f"a random game, with the result {signed(step.ending[1])}"
    return layout.titled(title, layout.row([boards[0], arrow, boards[1]], gap=10))


def phases_film(steps: list[Step], draw: Draw, remark: str) -> Film:
    def board(node: Node) -> Picture:
        picture = drawn(node.state, after(draw, node.parent.state) if node.parent else draw)
        return with_player(picture, node.player)

    tree = MonteCarloTree(steps)
    view = tree_view(tree, board, 560)
    height = 21 + _ROW * min(_MOST_BARS, max(3, *(len(node.children) for node in tree.nodes)))
    key = key_to({node.player for node in tree.nodes}, {"path": "the way down"})
    key = layout.row([key, layout.words(f"Totals are for MAX. {remark}")], gap=18)

    def frame(n: int) -> Picture:
        step = steps[n - 1]
        phases = [
            layout.marked(layout.words(one, 15, palette.INK), "this step" if is_now else "plain")
            for one, is_now in ((one, one == step.phase) for one in PHASES)
        ]
        beside = replace(_beside(step, draw), width=310, height=height)
        beside = layout.column([layout.row(phases, gap=14), beside], gap=16)
        picture = layout.column([layout.row([enlarged(view.frame(n - 1), 560), beside]), key])
        return picture.saying(f"Iteration {step.iteration}. {step.phase}. {step.caption}")

    return Film(range(1, len(steps) + 1), frame)
