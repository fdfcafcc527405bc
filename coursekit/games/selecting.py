"""Monte Carlo tree search, with the choices made by hand. Importing this loads ipywidgets."""

import math
from dataclasses import replace
from functools import partial

from coursekit.display.box import button
from coursekit.display.choices import name_for
from coursekit.display.game import Game
from coursekit.errors import CourseError
from coursekit.games.monte_carlo import MonteCarloRun
from coursekit.games.numbers import in_a_sum, signed
from coursekit.games.phases import Bounds, Phases, Step
from coursekit.search.rules import whole_number
from coursekit.words import quote

_NEXT = -1  # the move that goes on from a step with no choice


class SelectingByHand(Game[int]):
    """It begins after some iterations. It stops at each choice, each playout, and the end."""

    def __init__(self, phases: Phases, after: int, puzzle: str) -> None:
        self.answers = phases.steps
        self.phases = Phases([*map(_as_a_question, self.answers)], phases.draw, "")
        self.stops = [
            n
            for n, step in enumerate(self.answers)
            if step.iteration > after and (_choices(step) or step.phase == "Simulate")
        ] + [len(self.answers) - 1]
        self.go_on = button(partial(self.make, _NEXT), "Count the result (right arrow)", "Next")
        super().__init__("selecting", puzzle, [self.go_on])
        self.add_class("ck-game").add_class("ck-two-lines")
        self.bind({"ArrowRight": partial(self.make, _NEXT)})

    def follow(self, moves: list[int]) -> list[int]:
        if len(moves) >= len(self.stops):
            raise CourseError("The search has made all of its playouts.")
        for stop, move in zip(self.stops, moves):
            step, nodes = self.answers[stop], self.phases.tree.nodes
            bounds = {nodes.index(child): bound for child, bound in _choices(step).items()}
            if move not in (bounds or [_NEXT]):
                raise CourseError("Click one of the listed moves." if bounds else "Press Next.")
            if bounds and nodes[move] is not step.way[-1]:
                sign = "MIN changes the average's sign. " * (step.way[-2].player == "min")
                is_tied = math.isclose(sum(bounds[move]), max(map(sum, bounds.values())))
                other = "an earlier one is equal" if is_tied else "another is higher"
                raise CourseError(f"{sign}That bound is {in_a_sum(*bounds[move])}, and {other}.")
        return [self.stops[len(moves)]]

    def pick(self, part: str) -> None:
        self.make(int(part.split()[0]))

    def redraw(self, remark: str = "") -> None:
        step, moves = self.answers[now := self.path[-1]], self.work.value
        news, task = "", (picture := self.phases.frame(now)).description
        if moves and step.phase != "Back up":
            last = self.answers[self.stops[len(moves) - 1]]
            news = f"Right. {last.caption}"
            if last.ending:
                news = f"Back up has counted the {signed(last.ending[1])} in each node on the way."
        if bounds := _choices(step):
            player = step.way[-2].player.upper()
            task = f"Iteration {step.iteration}. Click the move that {player} selects."
            if math.isclose(*sorted(map(sum, bounds.values()))[-2:]):
                task += " If two are equal, it takes the first."
        elif step.phase == "Simulate":
            is_new = not step.counts[step.way[-1]][1]
            task = f"{'Expand adds the marked node. ' * is_new}{step.caption} Press Next."
        self.go_on.disabled = step.phase != "Simulate"
        self.show(picture.saying(f"{remark or news}\n{task}".strip()))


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
