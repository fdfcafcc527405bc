"""Problems worked by hand, under the solver's own rules. Importing this loads ipywidgets."""

from dataclasses import replace
from functools import partial

import ipywidgets

from coursekit.codil.language import Fault, written
from coursekit.display import Draw, layout
from coursekit.display.game import Game, square_of
from coursekit.display.panel import button
from coursekit.display.picture import drawn
from coursekit.errors import CourseError
from coursekit.tantalize import deducing, logic, searching
from coursekit.tantalize.answer import facts_table
from coursekit.tantalize.clues import Puzzle
from coursekit.tantalize.grid import Grid, Pair
from coursekit.tantalize.problem import GOAL, Problem
from coursekit.tantalize.solving import LIMIT
from coursekit.tantalize.space import Action, Position, Space
from coursekit.words import count

Marks = dict[Pair, str]


class Actions(Game[Position]):
    """A button for each action."""

    def __init__(self, problem: Problem, draw: Draw | None) -> None:
        if "CHECK" in problem:  # which must compare all that the solver finds to matter
            keywords = {**problem.keywords, "PRIOR MOVES": ()}
            thorough = searching.solve(replace(problem, keywords=keywords), 5_000)
            problem = replace(problem, also_state=thorough.problem.also_state)
        self.space, self.draw = Space(problem, 20 * LIMIT), draw
        try:
            super().__init__(self.space.start())
        except Fault as fault:
            raise CourseError(f"Line {fault.line}: {fault}") from None
        buttons = [
            button(partial(self.take, action), "Take this action", action.name)
            for turn in self.space.turns
            for action in turn
        ]
        self.put_above(ipywidgets.HBox(buttons).add_class("ck-controls"))
        self.add_class("ck-game")

    def take(self, action: Action) -> None:
        here, turns = self.path[-1], self.space.turns
        if action not in turns[here.depth % len(turns)]:
            return self.redraw(f"{action.name}: it is the turn of another selection.")
        try:
            there = self.space.attempt(here, action)
            if isinstance(there, str):
                return self.redraw(f"{action.name}: {there}")
            self.space.is_goal(there)  # a fault in the goal is this action's to report
        except Fault as fault:
            return self.redraw(f"{action.name}: line {fault.line}: {fault}")
        self.move_to(there)

    def redraw(self, remark: str = "") -> None:
        taken = count(len(self.path) - 1, "action")
        goal = " or ".join(repr(one)[:-1] for one in self.space.problem.file(GOAL))
        progress = f"{taken} so far. The goal is {goal or 'EVERY ACTION'}."
        if self.space.is_goal(self.path[-1]):
            progress = f"That meets the goal, after {taken}."
        now = [drawn(self.path[-1], self.draw).scaled(2)] if self.draw else []
        picture = layout.flow([*now, facts_table(self.path, is_a_route=True)], gap=40)
        self.show(picture.saying(remark or progress))


class LogicGrid(Game[Marks]):
    """A click turns a blank into a cross, a cross into a tick, and a tick into a blank."""

    def __init__(self, problem: Problem, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        keywords = {word: one for word, one in problem.keywords.items() if word != "ONE SOLUTION"}
        self.answer = logic.solve(replace(problem, keywords=keywords), puzzle, LIMIT)
        controls = [
            button(self.check, "Look for marks that are wrong", "Check", "check"),
            button(self.hint, "Make the next mark, and say why", "Hint", "lightbulb"),
        ]
        super().__init__({}, controls)

    @property
    def grid(self) -> Grid:
        marks = self.path[-1]
        ticks, crosses = ([pair for pair in marks if marks[pair] == sign] for sign in "✓✗")
        return Grid.blank(self.puzzle).marked(ticks, crosses, grounds=0)

    def pick(self, part: str) -> None:
        a, b = sorted(square_of(part))
        sign, marks = self.grid.mark(a, b), dict(self.path[-1])
        marks.pop((a, b), None)
        if sign == "✗":
            crossed = Grid.blank(self.puzzle).marked([(a, b)], [], grounds=0)
            if ticks := [p for p, s in marks.items() if s == "✓" and crossed.mark(*p) == "✗"]:
                if (a, b) in self.path[-1]:  # the learner's own cross goes, and the tick's stays
                    self.path.append(marks)
                pair = " with ".join(written(self.puzzle.values[n]) for n in ticks[0])
                remark = (
                    f"That cross follows from your tick for {pair}. To change it, clear the tick."
                )
                return self._show(remark, ticks)
        self.move_to(marks if sign == "✓" else {**marks, (a, b): "✓" if sign else "✗"})

    def _unfounded(self) -> list[Pair]:
        """The marks that some solution contradicts."""
        placings = [solution.placing for solution in self.answer.solutions]
        return [
            (a, b)
            for (a, b), sign in self.path[-1].items()
            if any((placing[a] == placing[b]) != (sign == "✓") for placing in placings)
        ]

    def check(self) -> None:
        if wrong := self._unfounded():
            remark = f"A heavy frame is round the {count(len(wrong), 'mark')} that the clues do "
            self._show(remark + "not bear out.", wrong, mark="wrong")
        elif self.answer and self.answer.count == len(self.answer.solutions):
            self.redraw("Every mark so far is right.")
        else:
            self.redraw(f"The marks cannot be checked. {self.answer.reason}")

    def hint(self) -> None:
        if self._unfounded():
            return self.check()
        finding = deducing.next_finding(self.puzzle, self.grid)
        if not finding:
            stuck = "No simple step follows from these marks. The solver would have to guess."
            return self.redraw(stuck if self.grid.narrowest() else "")
        new = {
            (min(pair), max(pair)): sign
            for sign, pairs in zip("✓✗", (finding.ticks, finding.crosses))
            for pair in pairs
        }
        self.path += [self.path[-1] | new] if new else []
        self._show(finding.sentence, list(new), finding.clue)

    def redraw(self, remark: str = "") -> None:
        progress = "Click a square for a cross, again for a tick, and again to clear it."
        grid = self.grid
        if all(ticks.bit_count() == len(self.puzzle.names) - 1 for ticks in grid.ticks):
            is_solved = not deducing.next_finding(self.puzzle, grid)
            progress = "Solved: every clue holds." if is_solved else "Not quite. Press Check."
        self._show(remark or progress, [])

    def _show(self, caption: str, lit: list[Pair], clue: int = 0, mark: str = "this step") -> None:
        picture = logic.grid_picture(self.puzzle, self.grid, lit, clue, (), mark, clickable=True)
        self.show(picture.saying(caption))
