"""The answer to a problem under REQUIREMENTS."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from coursekit.codil.language import Fact, plain, stated, written
from coursekit.display import Draw, Film, Picture, layout, typed
from coursekit.display.notes import card
from coursekit.tantalize import counting, deducing, grid_pictures
from coursekit.tantalize.answer import MOST_SOLUTIONS, Answer
from coursekit.tantalize.clues import Clue, Puzzle
from coursekit.tantalize.grid import Grid, Pair
from coursekit.tantalize.problem import Problem
from coursekit.words import series


@dataclass(frozen=True, repr=False)
class Matching:
    """One solution: which values share a row."""

    puzzle: Puzzle
    placing: counting.Placing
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
    counted: int = 0
    clash: Sequence[Clue] = ()

    @property
    def count(self) -> int:
        return self.counted

    @property
    def puzzle(self) -> Puzzle:
        assert self.problem.puzzle
        return self.problem.puzzle

    @cached_property
    def deductions(self) -> list[deducing.Deduction]:
        """The reasoning, as far as its limit. Where clues clash, it reads only those."""
        puzzle = replace(self.puzzle, clues=tuple(self.clash)) if self.clash else self.puzzle
        steps = deducing.deductions(puzzle, "ONE SOLUTION" in self.problem)
        return list(islice(steps, deducing.MOST_STEPS + 1))

    def picture(self) -> Picture:
        if len(self.solutions) > 1:
            one, other = self.solutions[:2]
            tables = [("one solution", one.picture(other)), ("another", other.picture(one))]
            return layout.flow([layout.titled(title, table) for title, table in tables])
        if self.solutions:
            table: Picture = self.solutions[0].picture()
            return table
        rows = [[str(c.number), str(c.line), repr(c).partition(": ")[2]] for c in self.clash]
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
                cut_short = " The player shows no more steps." * (number == deducing.MOST_STEPS)
                caption += f"{cut_short} {self.heading()} {self.reason}"
            lit = [*finding.ticks, *finding.crosses]
            picture = grid_picture(self.puzzle, step.grid, lit, finding.clue, step.clues)
            return picture.saying(f"Step {number}: {caption}")

        return Film(range(len(steps)), frame)


def grid_picture(
    puzzle: Puzzle,
    grid: Grid,
    lit: Sequence[Pair] = (),
    clue: int = 0,
    used: Sequence[int] = (),
    mark: str = "this step",
    clickable: bool = False,
) -> Picture:
    def square(a: int, b: int) -> grid_pictures.Square:
        is_lit = (a, b) in lit or (b, a) in lit
        return grid_pictures.Square(grid.mark(a, b), grid.is_guessed(a, b), mark * is_lit)

    labels = [written(value) for value in puzzle.values]
    clues = [repr(one).partition(": ")[2] for one in puzzle.clues]
    sheet = grid_pictures.clue_list(clues, clue, used, is_whole=clickable)
    return grid_pictures.grid(puzzle.names, labels, square, clickable, sheet)


def solve(problem: Problem, puzzle: Puzzle, limit: int) -> LogicAnswer:
    just_one = "ONE SOLUTION" in problem
    keep = 1 if just_one else MOST_SOLUTIONS
    tally = counting.tally(puzzle, puzzle.clues, keep, limit, most=just_one)
    solutions = [Matching(puzzle, placing) for placing in tally.placings]
    if just_one and solutions:
        return LogicAnswer(problem, "found", "This is the first solution.", solutions, counted=1)
    if not tally.is_complete:
        reason = f"It has made {limit:,} guesses, and counted {tally.count:,} solutions so far."
        return LogicAnswer(problem, "limit", reason, solutions, counted=tally.count)
    if not solutions:
        clash, is_minimal = counting.clash(puzzle, limit)
        numbers = series([clue.number for clue in clash], 30)
        reason = (
            f"Clues {numbers} cannot all hold." if clash[1:] else f"Clue {numbers} cannot hold."
        )
        reason += " Without any one of them, the rest can." * (is_minimal and len(clash) > 1)
        return LogicAnswer(problem, "impossible", reason, [], clash=clash)
    reason = "There is exactly one solution."
    if tally.count > 1:
        kept = f" The first {keep:,} are kept." * (tally.count > keep)
        reason = f"There are {tally.count:,} solutions, so the clues do not settle it.{kept}"
    return LogicAnswer(problem, "found", reason, solutions, counted=tally.count)
