"""Monte Carlo tree search, with the choices made by hand. Importing this loads ipywidgets."""

import math
from dataclasses import replace
from functools import partial

from coursekit.display.box import button
from coursekit.display.choices import name_for
from coursekit.display.game import Game
from coursekit.errors import CourseError
from coursekit.games.monte_carlo import MonteCarloRun
from coursekit.games.numbers import in_a_sum
from coursekit.games.phases import Phases, Step
from coursekit.words import quote

_NEXT = -1  # the move that goes on from a step with no choice


class SelectingByHand(Game[int]):
    """It begins at the first choice among bounds. Each move leads to the next step."""

    def __init__(self, phases: Phases, puzzle: str) -> None:
        self.answers = phases.steps
        self.phases = Phases([*map(_as_a_question, self.answers)], phases.draw, "")
        self.first = next((n for n, step in enumerate(self.answers) if step.bounds), 0)
        self.go_on = button(partial(self.make, _NEXT), "The next phase (right arrow)", "Next")
        super().__init__("selecting", puzzle, [self.go_on])
        self.add_class("ck-game").bind({"ArrowRight": partial(self.make, _NEXT)})

    def follow(self, moves: list[int]) -> list[int]:
        if self.first + len(moves) >= len(self.answers):
            raise CourseError("The search has made all of its playouts.")
        nodes = self.phases.tree.nodes
        for step, move in zip(self.answers[self.first :], moves):
            bounds = step.bounds or {}
            sums = {nodes.index(child): sum(bound) for child, bound in bounds.items()}
            if move not in (sums or [_NEXT]):
                raise CourseError("Click one of the listed moves." if sums else "Press Next.")
            if sums and not math.isclose(sums[move], max(sums.values())):
                player, working = step.way[-2].player.upper(), in_a_sum(*bounds[nodes[move]])
                raise CourseError(f"For {player}, that bound is {working}. Another is higher.")
        return [self.first + len(moves)]

    def pick(self, part: str) -> None:
        self.make(int(part.split()[0]))

    def redraw(self, remark: str = "") -> None:
        step, is_over = self.answers[now := self.path[-1]], self.path[-1] == len(self.answers) - 1
        caption = f"{step.phase}. {step.caption}" + " That was the last iteration." * is_over
        if step.bounds:
            caption = f"Select. Click the move that {step.way[-2].player.upper()} takes."
        if (moves := self.work.value) and moves[-1] != _NEXT:
            is_a_tie = self.phases.tree.nodes[moves[-1]] is not self.answers[now - 1].way[-1]
            news = "That is a tie, so the search takes the first." if is_a_tie else "Right."
            caption = f"{news} {caption}"
        self.go_on.disabled = bool(step.bounds) or is_over
        self.show(self.phases.frame(now).saying(remark or caption))


def _as_a_question(step: Step) -> Step:
    return replace(step, way=step.way[:-1], is_a_question=True) if step.bounds else step


def play_selecting(run: MonteCarloRun) -> SelectingByHand:
    """You make the selections of this run, and it does the other three phases."""
    if not isinstance(run, MonteCarloRun) or run.phases is None:
        raise CourseError(f"Give a run of games.mcts that has made a playout, not {quote(run)}.")
    phases = run.phases(run.draw)
    return SelectingByHand(phases, f"{name_for(run.state)} {phases.tree.parents}")
