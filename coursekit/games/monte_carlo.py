"""Monte Carlo tree search, within limits."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from numbers import Real
from random import Random

from coursekit.core import games as core
from coursekit.core.games import Node, Rules, State
from coursekit.display import Draw, Film, Picture, layout, palette, svg
from coursekit.display.picture import drawn
from coursekit.errors import CourseError
from coursekit.games.numbers import signed
from coursekit.games.phases import Phases, steps_of
from coursekit.games.rules import Checked, FullRules, in_full, refuse_a_repeat
from coursekit.games.runs import Run, win_at_once
from coursekit.search.rules import Halt, whole_number
from coursekit.words import count, quote

MOST_PLAYOUTS = 200_000
_LONGEST = 10_000  # moves in one playout
_MOST_PLAYED, _MOST_BARS = 100, 12


@dataclass(frozen=True, repr=False)
class MonteCarloRun(Run):
    """`value` is the average result of the playouts that began with the move that it chose."""

    tried: tuple[tuple[State, int, float], ...] = ()  # each move, its visits, and their average
    phases: Callable[[Draw], Phases] | None = field(default=None, compare=False)

    def film(self, draw: Draw | None = None) -> Film:
        return self.phases(draw or self.draw).film() if self.phases else super().film(draw)

    def picture(self, draw: Draw | None = None) -> Picture:
        """The moves that it tried most, each over a bar for its visits."""
        columns = []
        for there, visits, average in self.tried[:_MOST_BARS]:
            board = drawn(there, draw or self.draw).at_most(104, 104)
            length = max(1, 96 * visits / self.tried[0][1])
            bar = Picture(96, 12, svg.rect(0, 0, length, 12, fill=palette.BLUE), "")
            figures = (
                layout.words(count(visits, "visit")),
                layout.words(f"average {signed(average)}"),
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
            f"After {count(root.visits, 'playout')}, its choice averages {signed(value)} for MAX."
        )

    def phases(draw: Draw) -> Phases:
        again = _Search(state, full, seed, explore, limit)
        first = islice(again.playouts(), min(root.visits, _MOST_PLAYED))
        results = ((leaf, ending, again.rules.utility(ending)) for leaf, ending in first)
        remark = f"These are the first {_MOST_PLAYED} playouts." * (root.visits > _MOST_PLAYED)
        return Phases(list(steps_of(again.root, results, explore)), draw, remark)

    return MonteCarloRun(
        "Monte Carlo",
        state,
        outcome,
        reason.strip(),
        value,
        best,
        examined,
        root.visits,
        draw=full.draw,
        tried=tried,
        phases=phases if root.visits else None,
    )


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
