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
from coursekit.games.phases import Bounds, Phases, Step
from coursekit.search.rules import whole_number
from coursekit.words import quote

_NEXT = -1  # the move that goes on from a step with no choice


class SelectingByHand(Game[int]):
    """It begins after some iterations. Each move leads to the next step."""

    def __init__(self, phases: Phases, after: int, puzzle: str) -> None:
        self.answers = phases.steps
        self.phases = Phases([*map(_as_a_question, self.answers)], phases.draw, "")
        self.first = sum(step.iteration <= after for step in self.answers)
        self.go_on = button(partial(self.make, _NEXT), "The next phase (right arrow)", "Next")
        super().__init__("selecting", puzzle, [self.go_on])
        self.add_class("ck-game").add_class("ck-two-lines").bind(
            {"ArrowRight": partial(self.make, _NEXT)}
        )

    def follow(self, moves: list[int]) -> list[int]:
        if self.first + len(moves) >= len(self.answers):
            raise CourseError("The search has made all of its playouts.")
        nodes = self.phases.tree.nodes
        for step, move in zip(self.answers[self.first :], moves):
            bounds = _choices(step)
            sums = {nodes.index(child): sum(bound) for child, bound in bounds.items()}
            if move not in (sums or [_NEXT]):
                raise CourseError("Click one of the listed moves." if sums else "Press Next.")
            if sums and not math.isclose(sums[move], max(sums.values())):
                player, working = step.way[-2].player.upper(), in_a_sum(*bounds[nodes[move]])
                sign = "MIN changes the average's sign. " * (player == "MIN")
                raise CourseError(f"{sign}That bound is {working}, and another is higher.")
        return [self.first + len(moves)]

    def pick(self, part: str) -> None:
        self.make(int(part.split()[0]))

    def redraw(self, remark: str = "") -> None:
        step, is_over = self.answers[now := self.path[-1]], self.path[-1] == len(self.answers) - 1
        caption = (picture := self.phases.frame(now)).description
        if _choices(step):
            player = step.way[-2].player.upper()
            caption = f"Iteration {step.iteration}. Select. Click the move that {player} takes."
        if (moves := self.work.value) and moves[-1] != _NEXT:
            is_a_tie = self.phases.tree.nodes[moves[-1]] is not self.answers[now - 1].way[-1]
            news = "That is a tie, so the search takes the first." if is_a_tie else "Right."
            caption = f"{news} {caption}"
        self.go_on.disabled = bool(_choices(step)) or is_over
        self.show(picture.saying(remark or caption))


def _choices(step: Step) -> Bounds:
    return step.bounds if step.bounds and len(step.bounds) > 1 else {}


def _as_a_question(step: Step) -> Step:
    return replace(step, way=step.way[:-1], is_a_question=True) if _choices(step) else step


def play_selecting(run: MonteCarloRun, after: int = 0) -> SelectingByHand:
    """You make this run's selections, `after` so many iterations. It does the other phases."""
    if not isinstance(run, MonteCarloRun) or run.phases is None:
        raise CourseError(f"Give a run of games.mcts that has made a playout, not {quote(run)}.")
    phases = run.phases(run.draw)
    if whole_number(after, "number of iterations") >= phases.steps[-1].iteration:
        raise CourseError(f"There is no iteration after the first {after:,}.")
    return SelectingByHand(phases, after, f"{name_for(run.state)} {phases.tree.parents} {after}")
