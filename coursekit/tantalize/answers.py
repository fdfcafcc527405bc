"""What the solver gives back, for a search and for a logic puzzle, and the paper's report."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from coursekit import search
from coursekit.codil.language import plain, stated, written
from coursekit.core.codil import Fact
from coursekit.display import Draw, Film, Picture, layout, typed
from coursekit.display.notes import card
from coursekit.display.result import Result
from coursekit.logic import fast
from coursekit.logic.pictures import grid_picture
from coursekit.logic.reasoning import MOST_STEPS, Clue, Deduction, Puzzle, deductions
from coursekit.search.pictures import search_film
from coursekit.tantalize import pictures
from coursekit.tantalize.moving import Node, Space, attempt_named
from coursekit.tantalize.problem import ACTION, START, TERMINATE, Problem
from coursekit.words import label

MOST_SOLUTIONS = 10_000
MOST_REPORTED = 200
MOST_LINES = 24  # in a table of states


class Route(NamedTuple):
    """The route to `first`, and then a linked list of states, which many routes can share."""

    first: Node
    onward: "Route | None" = None


class Solution:
    """One way to meet the goal."""

    def __init__(self, route: Route, goal: Node, space: Space) -> None:
        self._route, self.goal, self._space = route, goal, space

    @cached_property
    def nodes(self) -> list[Node]:
        """The start, and the state after each action."""
        nodes, onward = self._route.first.route(), self._route.onward
        while onward:
            here, there = nodes[-1], onward.first
            if there.parent is not here:  # its facts are those of another route, so act again
                again = attempt_named(self._space, here, there.action)
                there = again if isinstance(again, Node) else there
            nodes.append(there)
            onward = onward.onward
        return nodes

    @property
    def actions(self) -> list[str]:
        return [node.action for node in self.nodes[1:]]

    @property
    def facts(self) -> list[tuple[str, Any]]:
        """Every fact that was made on the way, oldest first."""
        return [(name, plain(value)) for name, value in self._facts()]

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The facts as they stood after each action."""
        return [{name: plain(node.value(name)) for name in node.known} for node in self.nodes[1:]]

    def _facts(self) -> list[Fact]:
        return [fact for node in self.nodes for fact in node.made]

    def report(self) -> tuple[list[str], list[str]]:
        """The lines above SOLUTION FOUND, and the items below it."""
        return [" & ".join([START, *self.actions])], list(map(stated, self._facts()))

    def picture(self) -> Picture:
        return facts_table(self.nodes, is_a_route=True)

    def __repr__(self) -> str:
        return self.report()[0][0]

    def _repr_html_(self) -> str:
        return card("", repr(self)[:500], picture=self.picture())


def facts_table(nodes: Sequence[Node], is_a_route: bool) -> Picture:
    """A line for each state, and a column for each name. A long table shows only its two ends."""
    every = range(len(nodes))
    shown = every if len(nodes) <= MOST_LINES else [*every[:10], *every[-5:]]
    names = dict.fromkeys(nodes[0].shown)
    names |= {name: None for n in shown for name in nodes[n].known if name != ACTION}
    header = ["", "action", *names] if is_a_route else ["state", *names]

    def cell(node: Node, name: str) -> str:
        value = node.value(name)
        return "" if name not in node.known else "yes" if value is None else written(value)

    lines: list[list[str]] = []
    marks: dict[tuple[int, int], str] = {}
    for n in shown:
        if n and n - 1 not in shown:
            lines.append(["…"] * len(header))
        node, lead = nodes[n], [f"{n + 1:,}"]
        if is_a_route:
            lead, made = [f"{n:,}", node.action], dict(node.made)
            marks |= {(len(lines), c): "reached" for c, name in enumerate(names, 2) if name in made}
        lines.append([*lead, *(cell(node, name) for name in names)])
    return typed.table(header, lines, marks)


@dataclass(frozen=True, repr=False)
class Answer(Result):
    """How a problem came out. Truthy only when the solver finished, and found a solution."""

    problem: Problem
    outcome: str  # "found", "impossible", "limit" or "fault"
    reason: str
    solutions: Sequence[Any] = field(default_factory=list)
    earlier: Sequence["Answer"] = ()  # what came before each TRY AGAIN
    printed: Sequence[str] = ()
    counted: int = 0  # the solutions, where they are counted without being listed

    @property
    def count(self) -> int:
        """The number of solutions, which may be more than are kept."""
        return self.counted or len(self.solutions)

    @abstractmethod
    def film(self, draw: Draw | None = None) -> Film: ...

    def __str__(self) -> str:
        """The solutions as TANTALIZE printed them."""
        return "\n\n".join(one._report() for one in [*self.earlier, self])

    def _report(self) -> str:
        title, lines = self.problem.title, []
        for number, solution in enumerate(self.solutions[:MOST_REPORTED], 1):
            above, items = solution.report()
            lines += [f"THE FOLLOWING REPRESENTS A SOLUTION OF {title}", *above]
            lines += [f"SOLUTION FOUND = {number}.", f"PROBLEM TITLE = {title}."]
            lines += [",\n".join(items) + "."]
            if sum(map(len, lines)) > 1_000_000 or number == MOST_REPORTED:
                if number < len(self.solutions):
                    lines.append(f"* ONLY THE FIRST {number} ARE PRINTED.")
                break
        remark = [] if self and len(self.solutions) == 1 else [f"* {self.heading()} {self.reason}"]
        found = f"SOLUTION FOUND = {self.count}."
        return "\n".join([*lines, *self.printed[:MOST_REPORTED], *remark, found])


@dataclass(frozen=True, repr=False)
class SearchAnswer(Answer):
    """The answer to a problem of actions, or of SELECT."""

    met: Sequence[Node] = ()  # the states examined, in their order
    run: search.Run | None = None

    @property
    def examined(self) -> int:
        return len(self.met)

    def summary(self) -> str:
        effort = f" ({self.run.method}: {self.examined:,} examined)" if self.run is not None else ""
        again = f" This is attempt {len(self.earlier) + 1}." if self.earlier else ""
        return self.reason + again + effort

    def details(self) -> str:
        return "\n".join(self.printed[:20])

    def picture(self) -> Picture:
        if self.solutions:
            best = TERMINATE in self.problem.files
            title = "the last solution" if best else "the first solution"
            table: Picture = self.solutions[-1 if best else 0].picture()
            return layout.titled(title, table) if len(self.solutions) > 1 else table
        if self.outcome == "fault" and self.met:
            return layout.titled("the way there", facts_table(self.met[-1].route(), True))
        if self.met:
            return layout.titled("the states examined", facts_table(self.met, False))
        return layout.words("No state was examined.")

    def film(self, draw: Draw | None = None) -> Film:
        """One frame for each state examined."""
        ending = f"{self.heading()} {self.reason}"
        if self.run is None or not self.run.examined:
            return Film(range(1), lambda _: self.picture().saying(ending))
        replay, goals = self.run.replay(), {solution.goal for solution in self.solutions}
        # The search may go on past a solution, so each is marked as it is met, and one at the end.
        replay.paths = {
            step: replay.record.route(node)
            for step, (node, here) in enumerate(zip(replay.order, self.met), 1)
            if here in goals
        }
        if paths := list(replay.paths.values()):
            best = paths[-1] if TERMINATE in self.problem.files else paths[0]
            replay.paths.setdefault(replay.steps, best)
        film = search_film(replay, draw or pictures.state, ending)

        def frame(step: int) -> Picture:
            picture, here = film.frame(step), self.met[step - 1]
            if here not in goals:
                return picture
            found = f"Step {step:,}: examine {label(here)}. It meets the goal."
            return picture.saying(
                f"{found} {ending if step == film.steps[-1] else 'On to the next.'}"
            )

        return Film(film.steps, frame)


@dataclass(frozen=True, repr=False)
class Matching:
    """One solution: which values share a row."""

    puzzle: Puzzle
    placing: fast.Placing
    actions: tuple[str, ...] = ()

    def _rows(self) -> list[list[Fact]]:
        puzzle = self.puzzle
        rows: list[list[Fact]] = [[] for _ in range(puzzle.size)]
        for value, row in enumerate(self.placing):
            rows[row].append(puzzle.fact(value))
        # The paper prints the first selection's last value first. An order is worth keeping.
        return rows[::-1] if puzzle.scale is None else rows

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [{name: plain(value) for name, value in row} for row in self._rows()]

    @property
    def facts(self) -> list[tuple[str, Any]]:
        return [fact for row in self.rows for fact in row.items()]

    def report(self) -> tuple[list[str], list[str]]:
        first = f"START SELECT = {self.puzzle.heading}"
        return [], [first, *(stated(fact) for row in self._rows() for fact in row)]

    def picture(self, beside: "Matching | None" = None) -> Picture:
        """A table. What differs from another solution is marked."""
        rows = self._rows()
        marks = {
            (r, c): "written"
            for r, pair in enumerate(zip(rows, beside._rows() if beside else []))
            for c, (ours, theirs) in enumerate(zip(*pair))
            if ours != theirs
        }
        cells = [[written(value) for _, value in row] for row in rows]
        return typed.table(self.puzzle.names, cells, marks)

    def __repr__(self) -> str:
        return "\n".join(", ".join(map(stated, row)) + "." for row in self._rows())

    def _repr_html_(self) -> str:
        return card("", "", picture=self.picture())


@dataclass(frozen=True, repr=False)
class LogicAnswer(Answer):
    """The answer to a problem under REQUIREMENTS."""

    clash: Sequence[Clue] = ()

    @property
    def puzzle(self) -> Puzzle:
        assert self.problem.puzzle
        return self.problem.puzzle

    @cached_property
    def deductions(self) -> list[Deduction]:
        """The reasoning, as far as its limit. Where clues clash, it reads only those."""
        puzzle = replace(self.puzzle, clues=tuple(self.clash)) if self.clash else self.puzzle
        steps = deductions(puzzle, "ONE SOLUTION" in self.problem)
        return list(islice(steps, MOST_STEPS + 1))

    def picture(self) -> Picture:
        if len(self.solutions) > 1:
            one, other = self.solutions[:2]
            tables = [("one solution", one.picture(other)), ("another", other.picture(one))]
            return layout.flow([layout.titled(title, table) for title, table in tables])
        if self.solutions:
            table: Picture = self.solutions[0].picture()
            return table
        rows = [[str(c.number), str(c.line), c.wording] for c in self.clash]
        if not rows:
            return layout.words("No solution was reached.")
        return layout.titled("the clues that clash", typed.table(["clue", "line", ""], rows[:30]))

    def film(self, draw: Draw | None = None) -> Film:
        """One frame for each deduction, on the logic grid."""
        steps = self.deductions

        def frame(number: int) -> Picture:
            step = steps[number]
            finding, caption = step.finding, step.sentence
            if number == len(steps) - 1:
                if number == MOST_STEPS:
                    caption += " The player shows no more steps."
                caption += f" {self.heading()} {self.reason}"
            lit = [*finding.ticks, *finding.crosses]
            picture = grid_picture(self.puzzle, step.grid, lit, finding.clue, step.clues)
            return picture.saying(f"Step {number}: {caption}")

        return Film(range(len(steps)), frame)
