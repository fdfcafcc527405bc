"""Any problem, played by clicking on a successor. Importing this loads ipywidgets."""

from functools import partial

from coursekit.core.search import exceeds
from coursekit.display import Draw, Picture, as_text, layout
from coursekit.display.choices import by_name, choice, name_for
from coursekit.display.game import Game, versus_shortest
from coursekit.display.picture import drawn
from coursekit.errors import CourseError
from coursekit.search.operators import uniform_cost
from coursekit.search.rules import Cost, Goal, Moves, Problem, State, refuse_pairs
from coursekit.words import count, label, name_of, number

_PATIENCE = 50_000  # states to spend on finding out whether the path was a cheapest


def by_hand(
    start: State, goal: Goal, moves: Moves, draw: Draw = as_text, *, cost: Cost | None = None
) -> "ByHand":
    """A widget that shows a state and its successors. A click on one makes that move."""
    return ByHand(Problem(start, goal, moves, cost), draw, name_of(moves))


class ByHand(Game[State]):
    """A move is kept as the name of the state that it leads to, since their order may vary."""

    def __init__(self, problem: Problem, draw: Draw, title: str) -> None:
        self.problem, self.draw = problem, draw
        goal = name_of(problem.goal) if callable(problem.goal) else name_for(problem.goal)
        super().__init__("by-hand", f"{name_for(problem.start)} {goal} {title}")
        self.add_class("ck-game")
        self.bind({str(n): partial(self.pick, str(n)) for n in range(1, 10)})

    def successors(self, state: State) -> dict[str, State]:
        states = list(dict.fromkeys(self.problem.checked_moves(state)))
        refuse_pairs(state, states)
        return by_name(states, state)

    def follow(self, moves: list[str]) -> list[State]:
        path = [self.problem.start]
        for name in moves:
            if name not in (options := self.successors(path[-1])):
                raise CourseError(f"No move leads from {label(path[-1])} to {name}.")
            path.append(options[name])
        self.successors(path[-1])  # which also notes their costs
        return path

    def pick(self, part: str) -> None:
        names = list(self.successors(self.path[-1]))
        if int(part) <= len(names) and not self.problem.is_goal(self.path[-1]):
            self.make(names[int(part) - 1])

    def redraw(self, remark: str = "") -> None:
        here, problem = self.path[-1], self.problem
        top = [layout.titled("you are here", self._board(here, 1.2, 420))]
        if not callable(problem.goal):
            top.append(layout.titled("goal", self._board(problem.goal, 0.8, 260)))
        options = [] if problem.is_goal(here) else list(self.successors(here).values())
        parts = [layout.flow(top, gap=40)]
        if options:
            choices = [self._choice(n, there) for n, there in enumerate(options, 1)]
            parts.append(layout.titled("successors", layout.flow(choices, gap=12)))
        self.show(layout.column(parts, gap=16).saying(remark or self._caption(bool(options))))

    def _board(self, state: State, scale: float, most: float) -> Picture:
        return drawn(state, self.draw).scaled(scale).at_most(most, most)

    def _choice(self, n: int, there: State) -> Picture:
        words = f"{n}"
        if self.problem.has_costs:
            words += f": cost {number(self.problem.cost(self.path[-1], there))}"
        if there in self.path:
            words += " (visited)"
        return choice(drawn(there, self.draw), words, n, is_new=there not in self.path)

    def _caption(self, can_move: bool) -> str:
        problem, made = self.problem, count(len(self.path) - 1, "move")
        cost = problem.cost_of(self.path)
        if problem.has_costs:
            made += f", at a cost of {number(cost)}"
        if not problem.is_goal(self.path[-1]):
            if can_move:
                return f"So far: {made}. Click a successor, or press its number."
            return f"So far: {made}. No move leaves this state: press Undo."
        ends = problem.start, problem.goal
        best = uniform_cost(*ends, problem.moves, problem.cost, limit=_PATIENCE).cost
        if not problem.has_costs or best is None:
            return f"Solved in {made}.{versus_shortest(len(self.path) - 1, best)}"
        if exceeds(cost, best):
            return f"Solved in {made}. It can be done for {number(best)}: see if you can."
        return f"Solved in {made}. There is no cheaper way."
