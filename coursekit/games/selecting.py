"""Monte Carlo tree search, with the choices made by hand. Importing this loads ipywidgets."""

import math
from functools import partial

from coursekit.display.box import button
from coursekit.display.choices import name_for
from coursekit.display.game import Game
from coursekit.errors import CourseError
from coursekit.games.monte_carlo import MonteCarloRun
from coursekit.games.numbers import signed
from coursekit.games.phases import Phases, in_a_sum
from coursekit.words import quote

_NEXT = -1  # the move that goes on from the end of an iteration


class SelectingByHand(Game[int]):
    """It stops at each choice among bounds, and where an iteration that had one ends."""

    def __init__(self, phases: Phases, puzzle: str) -> None:
        self.phases, self.steps, self.stops = phases, phases.steps, list[int]()
        for n, step in enumerate(self.steps):
            has_chosen = self.stops and self.steps[self.stops[-1]].iteration == step.iteration
            ends = step.phase == "Back up" and has_chosen or step is self.steps[-1]
            self.stops += [n] if ends or len(step.bounds or ()) > 1 else []
        go_on = button(partial(self.make, _NEXT), "Begin the next iteration", "Next")
        super().__init__("selecting", puzzle, [go_on])

    def follow(self, moves: list[int]) -> list[int]:
        if len(moves) >= len(self.stops):
            raise CourseError("The search has made all of its playouts.")
        for stop, move in zip(self.stops, moves):
            nodes, bounds = self.phases.tree.nodes, self.steps[stop].bounds or {}
            sums = {nodes.index(child): sum(bound) for child, bound in bounds.items()}
            if move not in (sums or [_NEXT]):
                raise CourseError("Click one of the moves on the right." if sums else "Press Next.")
            if sums and not math.isclose(sums[move], max(sums.values())):
                player = self.steps[stop].way[-2].player.upper()
                working = in_a_sum(*bounds[nodes[move]])
                raise CourseError(f"For {player}, that bound is {working}. Another is higher.")
        return self.stops[: len(moves) + 1]

    def pick(self, part: str) -> None:
        self.make(int(part))

    def redraw(self, remark: str = "") -> None:
        step = self.steps[stop := self.path[-1]]
        picture = self.phases.frame(stop, is_a_question=bool(step.bounds))
        caption = picture.description
        if step.ending and stop != self.stops[-1]:
            caption = (
                f"The lowest green node's playout gave {signed(step.ending[1])}, which is now "
                "counted in every green node. Press Next."
            )
        if step.bounds:
            player = step.way[-2].player.upper()
            caption = f"Iteration {step.iteration}. Click the move that {player} selects."
        self.show(picture.saying(remark or self._news() + caption))

    def _news(self) -> str:
        if len(self.path) < 2 or self.work.value[-1] == _NEXT:
            return ""
        step = self.steps[self.path[-2]]
        if self.phases.tree.nodes[self.work.value[-1]] is not step.way[-1]:
            return "That is a tie, and the search takes the first. "
        return f"Yes: {step.caption} "


def play_selecting(run: MonteCarloRun) -> SelectingByHand:
    """You make the selections of this run, and it does the other three phases."""
    if not isinstance(run, MonteCarloRun) or run.phases is None:
        raise CourseError(f"Give a run of games.mcts that has made a playout, not {quote(run)}.")
    phases = run.phases(run.draw)
    return SelectingByHand(phases, f"{name_for(run.state)} {phases.tree.parents}")
