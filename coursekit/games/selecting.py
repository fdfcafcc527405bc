"""Monte Carlo tree search, with the choices made by hand. Importing this loads ipywidgets."""

from dataclasses import replace

from coursekit.display.choices import name_for
from coursekit.display.game import Game
from coursekit.errors import CourseError
from coursekit.games.monte_carlo import MonteCarloRun
from coursekit.games.numbers import signed
from coursekit.games.phases import Phases
from coursekit.words import quote


class SelectingByHand(Game[int]):
    """It stops at each step that chooses by the bounds. A state is the place of that step."""

    def __init__(self, phases: Phases, puzzle: str) -> None:
        self.phases, self.steps = phases, phases.steps
        choices = [n for n, step in enumerate(self.steps) if len(step.bounds or ()) > 1]
        self.stops = [*choices, len(self.steps)]
        super().__init__("selecting", puzzle)

    def follow(self, moves: list[int]) -> list[int]:
        if len(moves) >= len(self.stops):
            raise CourseError("The search has made all of its playouts.")
        for stop, node in zip(self.stops, moves):
            if node != self.phases.tree.nodes.index(self.steps[stop].way[-1]):
                raise CourseError("Not that one. Take the highest bound, or on a tie the first.")
        return self.stops[: len(moves) + 1]

    def pick(self, part: str) -> None:
        self.make(int(part))

    def redraw(self, remark: str = "") -> None:
        if (stop := self.path[-1]) == len(self.steps):
            picture = self.phases.frame(stop - 1)
            return self.show(picture.saying(remark or picture.description))
        step, before = self.steps[stop], self.steps[stop - 1]
        news = ""
        if before.ending:
            result = signed(before.ending[1])
            news = f"The last playout gave {result}, and is now in the totals. "
        player = step.way[-2].player.upper()
        sign = " Its averages have the other sign from the totals." * (player == "MIN")
        question = f"Iteration {step.iteration}. {player} chooses.{sign} Click a bar."
        picture = self.phases.frame(stop, is_a_question=True)
        self.show(replace(picture, description=remark or news + question))


def play_selecting(run: MonteCarloRun) -> SelectingByHand:
    """You make the selections of this run, and it does the other three phases."""
    if not isinstance(run, MonteCarloRun) or run.phases is None:
        raise CourseError(f"Give a run of games.mcts that has made a playout, not {quote(run)}.")
    phases = run.phases(run.draw)
    return SelectingByHand(phases, f"{name_for(run.state)} {phases.tree.parents}")
