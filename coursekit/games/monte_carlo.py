"""Monte Carlo tree search, within limits, and its tree as it grows."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from numbers import Real
from random import Random

from coursekit.core import games as core
from coursekit.core.games import Node, Rules, State
from coursekit.core.search import ROOT
from coursekit.display import Draw, Film, Picture, layout, palette, svg
from coursekit.display.picture import drawn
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
_PHASES = "Select", "Expand", "Simulate", "Back up"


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
    """Each playout takes four steps, from step 1."""

    def __init__(self, search: _Search, playouts: int) -> None:
        self.nodes, self.paths, self.endings = [search.root], list[list[int]](), []
        self.sizes, self.notes, notes = [1], [dict[int, str]()], dict[int, str]()
        for leaf, ending in islice(search.playouts(), playouts):
            self.nodes += [] if leaf in self.nodes else [leaf]
            path: list[int] = []
            node: Node | None = leaf
            while node:
                path.insert(0, self.nodes.index(node))
                notes[path[0]] = f"{_signed(node.total)} in {node.visits}"
                node = node.parent
            self.paths.append(path)
            self.endings.append((ending, search.rules.utility(ending)))
            self.sizes.append(len(self.nodes))
            self.notes.append(dict(notes))
        parents = [self.nodes.index(node.parent) if node.parent else ROOT for node in self.nodes]
        super().__init__(self.nodes, parents, 4 * playouts)

    def nodes_at(self, step: int) -> range:
        return range(self.sizes[(step + 2) // 4])

    def way(self, step: int) -> list[int]:
        return [node for node in self.paths[(step - 1) // 4] if node in self.nodes_at(step)]

    def path_at(self, step: int) -> list[int]:
        return self.way(step) if step % 4 in (0, 1) else []

    def focus(self, step: int) -> int:
        return self.way(step)[-1]

    def mark(self, node: int, step: int) -> str:
        return "this step" if node == self.focus(step) else "plain"

    def note(self, node: int, step: int) -> str:
        return self.notes[step // 4].get(node, "")


def _film(search: _Search, playouts: int, draw: Draw) -> Film:
    tree = _MonteCarloTree(search, min(playouts, _MOST_PLAYED))
    view = tree_view(tree, lambda node: with_player(drawn(node.state, draw), node.player), 760)
    words = "Under each node is the total of its results for MAX, and how many there are."
    if playouts > _MOST_PLAYED:
        words += f" Only the first {_MOST_PLAYED} playouts are shown."
    key = key_to(
        {node.player for node in tree.nodes}, {"this step": "this step", "path": "the way down"}
    )

    def frame(step: int) -> Picture:
        n, phase = divmod(step - 1, 4)
        ending, result = tree.endings[n]
        is_new, went = (
            tree.sizes[n + 1] > tree.sizes[n],
            count(len(tree.way(4 * n + 1)) - 1, "move"),
        )
        captions = [
            f"go down {went} by the highest bounds, to a node with an untried move."
            if is_new
            else f"go down {went} by the highest bounds, to the end of a game.",
            "add a node for one untried move." if is_new else "there is nothing to add.",
            f"play on from there at random. The result is {_signed(result)} for MAX.",
            f"count that {_signed(result)} in every node on the way.",
        ]
        beside = Picture(140, 160, "", "")
        if phase > 1:
            beside = layout.titled("the playout ends", drawn(ending, draw).at_most(140, 140))
        picture = layout.row([view.frame(step), replace(beside, width=140, height=160)], gap=16)
        picture = layout.column([picture, key, layout.words(words)], gap=8)
        return picture.saying(f"Playout {n + 1}. {_PHASES[phase]}: {captions[phase]}")

    return Film(range(1, tree.steps + 1), frame)
