"""Monte Carlo tree search, within limits, and its tree as it grows."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, pairwise
from numbers import Real
from random import Random

from coursekit.core import games as core
from coursekit.core.games import Node, Rules, State
from coursekit.core.search import ROOT
from coursekit.display import Draw, Film, Picture, layout, palette, svg
from coursekit.display.picture import after, drawn
from coursekit.display.trees import GrowingTree, tree_view
from coursekit.errors import CourseError
from coursekit.games.rules import Checked, FullRules, in_full, refuse_a_repeat
from coursekit.games.runs import Run, win_at_once
from coursekit.games.tree_pictures import key_to, with_player
from coursekit.search.rules import Halt, whole_number
from coursekit.words import count, number, quote

MOST_PLAYOUTS = 200_000
_LONGEST = 10_000  # moves in one playout
_MOST_PLAYED, _MOST_BARS = 100, 12


@dataclass(frozen=True, repr=False)
class MonteCarloRun(Run):
    """`value` is the average result of the playouts that began with the move that it chose."""

    tried: tuple[tuple[State, int, float], ...] = ()  # each move, its visits, and their average

    def picture(self, draw: Draw | None = None) -> Picture:
        """The moves that it tried most, each over a bar for its visits."""
        columns = []
        for there, visits, average in self.tried[:_MOST_BARS]:
            board = drawn(there, draw or self.draw).at_most(104, 104)
            length = max(1, 96 * visits / self.tried[0][1])
            bar = Picture(96, 12, svg.rect(0, 0, length, 12, fill=palette.BLUE), "")
            figures = (
                layout.words(count(visits, "visit")),
                layout.words(f"average {_signed(average)}"),
            )
            columns.append(layout.column([board, bar, *figures], gap=3, centre=True))
        return layout.flow(columns, gap=12) if columns else super().picture(draw)


def mcts(
    state: State,
    rules: Rules,
    playouts: int = 1000,
    seed: int = 0,
    explore: float = 1,
    limit: int = 10_000_000,
) -> MonteCarloRun:
    """Grow a tree by random playouts, and choose the move that was visited most."""
    full = in_full(rules)
    if not 1 <= whole_number(playouts, "number of playouts") <= MOST_PLAYOUTS:
        raise CourseError(f"Give from 1 to {MOST_PLAYOUTS:,} playouts, and not {playouts:,}.")
    if not isinstance(explore, Real) or not 0 <= explore < math.inf:
        raise CourseError(f"explore is {quote(explore)}. Give a number, 0 or more.")
    search, outcome, reason = _Search(state, full, seed, explore, limit), "estimated", ""
    try:
        for _ in islice(search.playouts(), int(playouts)):
            pass
    except Halt as halt:
        outcome, reason = "limit", f"{halt} "
    root, examined = search.root, min(search.checked.examined, limit)
    children = sorted(root.children, key=lambda child: -child.visits)
    tried = tuple((c.state, c.visits, c.total / c.visits) for c in children if c.visits)
    value = best = None
    if outcome != "limit":
        chosen = core.most_visited(root) if root.player in ("max", "min") else root
        value = chosen.total / chosen.visits
        best = None if chosen is root else win_at_once(state, search.rules, value, chosen.state)
        reason = (
            f"After {count(root.visits, 'playout')}, its choice averages {_signed(value)} for MAX."
        )

    def film(draw: Draw) -> Film:
        return _film(_Search(state, full, seed, explore, limit), root.visits, draw)

    return MonteCarloRun(
        "Monte Carlo", state, outcome, reason.strip(), value, best, examined, root.visits, None,
        full.draw, film if root.visits else None, tried,
    )  # fmt: skip


def _signed(value: float) -> str:
    return "+" * (round(value, 2) > 0) + number(round(value, 2) or 0).replace("-", "−")


def _tenths(value: float) -> str:
    return f"{round(value, 1) + 0:.1f}".replace("-", "−")


class _Search:
    def __init__(
        self, state: State, full: FullRules, seed: int, explore: float, limit: int
    ) -> None:
        self.full, self.explore, self.rng = full, explore, Random(seed)
        self.checked = Checked(full, max(1, whole_number(limit, "limit")), allows_chance=True)
        self.rules = Rules(self.checked.moves, self.checked.to_move, self._result)
        self.root = core.new_node(state, None, self.rules, self.rng)

    def playouts(self) -> Iterator[tuple[Node, State]]:
        playout = self._playout if self.full.playout is core.random_playout else self.full.playout
        return core.grow(self.root, self.rules, self.rng, self.explore, playout)

    def _result(self, state: State) -> float:
        """Where a win is known, one is as good as another. So is an infinite one."""
        value = self.checked.utility(state)
        return math.copysign(1, value) if abs(value) >= self.full.win else value

    def _playout(self, state: State, rules: Rules, rng: Random) -> State:
        path = []

        def moves(here: State) -> object:
            path.append(here)
            if len(path) > _LONGEST:
                refuse_a_repeat(path, "Add a rule that ends it.")
                raise Halt(f"A random game has gone on for over {_LONGEST:,} moves.")
            if successors := rules.moves(here):
                rules.to_move(here)  # which refuses a chance that has no probabilities
            return successors

        return core.random_playout(state, replace(rules, moves=moves), rng)


class _MonteCarloTree(GrowingTree):
    """Each iteration takes four steps, from step 1."""

    def __init__(self, search: _Search, playouts: int) -> None:
        self.nodes, self.paths, self.endings = [search.root], list[list[int]](), []
        self.explore, self.counts = search.explore, [[(0.0, 0)]]  # each node's total and visits
        for leaf, ending in islice(search.playouts(), playouts):
            self.nodes += [] if leaf in self.nodes else [leaf]
            path: list[int] = []
            node: Node | None = leaf
            while node:
                path.insert(0, self.nodes.index(node))
                node = node.parent
            self.paths.append(path)
            self.endings.append((ending, search.rules.utility(ending)))
            self.counts.append([(node.total, node.visits) for node in self.nodes])
        parents = [self.nodes.index(node.parent) if node.parent else ROOT for node in self.nodes]
        super().__init__(self.nodes, parents, 4 * playouts)

    def nodes_at(self, step: int) -> range:
        return range(len(self.counts[(step + 2) // 4]))

    def way(self, step: int) -> list[int]:
        return [node for node in self.paths[(step - 1) // 4] if node in self.nodes_at(step)]

    def path_at(self, step: int) -> list[int]:
        return self.way(step) if step % 4 in (0, 1) else []

    def focus(self, step: int) -> int:
        return self.way(step)[-1]

    def mark(self, node: int, step: int) -> str:
        return "this step" if node == self.focus(step) else "plain"

    def note(self, node: int, step: int) -> str:
        counts = self.counts[step // 4]
        total, visits = counts[node] if node < len(counts) else (0, 0)
        note = f"{_signed(total)} in {visits}" if visits else ""
        if bound := self.bounds(self.parents[node], step).get(node):
            note += "\n{} + {} = {}".format(*map(_tenths, (*bound, sum(bound))))
        return note

    def bounds(self, parent: int, step: int) -> dict[int, tuple[float, float]]:
        """The average and the bonus of each child, if this step chooses among them."""
        if step % 4 != 1 or parent not in self.way(step)[:-1]:
            return {}
        counts, player = self.counts[step // 4], self.nodes[parent].player
        results = [result for _, result in self.endings[: step // 4]]
        explore = self.explore * (max(results) - min(results) or 1)
        sign, log_visits = 1 if player == "max" else -1, math.log(counts[parent][1])
        return {
            node: (sign * total / visits, explore * math.sqrt(log_visits / visits))
            for node, (total, visits) in enumerate(counts)
            if self.parents[node] == parent and player != "chance"
        }

    def longest_note(self, node: int) -> str:
        return f"{self.note(node, self.steps)}\n−0.0+0.0 = 0.0"

    def board(self, node: Node, draw: Draw) -> Picture:
        return with_player(
            drawn(node.state, after(draw, node.parent.state) if node.parent else draw), node.player
        )

    def beside(self, step: int, draw: Draw) -> Picture:
        picture = Picture(0, 0, "", "")
        if step % 4 in (3, 0):
            ending = drawn(self.endings[(step - 1) // 4][0], draw)
            picture = layout.titled("the playout ends", ending.at_most(110, 110))
        return replace(picture, width=110, height=130)

    def caption(self, step: int) -> str:
        n, phase = divmod(step - 1, 4)
        is_new = len(self.counts[n + 1]) > len(self.counts[n])
        result, end = _signed(self.endings[n][1]), "a move is untried" if is_new else "it is over"
        choices = ""
        for parent, child in list(pairwise(self.way(step)))[-2:]:
            if bound := self.bounds(parent, step).get(child):
                working = f"{_tenths(bound[0])} + {_tenths(bound[1])}"
                choices += (
                    f"{self.nodes[parent].player.upper()} takes the highest bound, {working}. "
                )
        return [
            f"Select: {choices}Stop, as {end}." if choices else f"Select: stop where {end}.",
            "Expand: add a node for that move." if is_new else "Expand: there is nothing to add.",
            f"Simulate: play on at random. The result is {result}.",
            f"Back up: count that {result} in every node on the way.",
        ][phase]

    def key(self) -> Picture:
        marks = {"this step": "this step", "path": "the way down"}
        words = [
            "'+2 in 3' is a total of 2 for MAX, in 3 visits.",
            "Under that: the average for the player who is choosing + the bonus = the bound.",
        ]
        players = key_to({node.player for node in self.nodes}, marks)
        return layout.column([players, *map(layout.words, words)], gap=6)


def _film(search: _Search, playouts: int, draw: Draw) -> Film:
    tree = _MonteCarloTree(search, min(playouts, _MOST_PLAYED))
    view, below = tree_view(tree, partial(tree.board, draw=draw), 790), [tree.key()]
    if playouts > _MOST_PLAYED:
        below.append(layout.words(f"Only the first {_MOST_PLAYED} playouts are shown."))

    def frame(step: int) -> Picture:
        picture = layout.row([view.frame(step), tree.beside(step, draw)], gap=16)
        caption = f"Iteration {(step + 3) // 4}. {tree.caption(step)}"
        return layout.column([picture, *below], gap=8).saying(caption)

    return Film(range(1, tree.steps + 1), frame)
