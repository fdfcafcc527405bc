"""A logic grid to fill in by hand, and a plot of effort. Importing this loads ipywidgets."""

from collections.abc import Mapping, Sequence

from coursekit.display import Picture, layout, palette, svg
from coursekit.display.box import button
from coursekit.display.game import Game
from coursekit.display.grid import square_of
from coursekit.errors import CourseError
from coursekit.logic.fast import Placing
from coursekit.logic.grid import MarkedGrid, Pair
from coursekit.logic.pictures import grid_picture
from coursekit.logic.reasoning import Puzzle, next_finding
from coursekit.words import count, cut, quote

Mark = tuple[int, int, str]  # a pair of values, and its sign or none
Marks = dict[Pair, str]


class LogicGrid(Game[Marks]):
    """A click turns a blank into a cross, a cross into a tick, and a tick into a blank."""

    def __init__(
        self, text: str, puzzle: Puzzle, placings: Sequence[Placing], doubt: str = ""
    ) -> None:
        """`placings` are the solutions. `doubt` says why, if they cannot confirm a mark."""
        self.puzzle, self.placings, self.doubt = puzzle, placings, doubt
        controls = [
            button(self.check, "Look for marks that are wrong", "Check", "check"),
            button(self.hint, "Make the next mark, and say why", "Hint", "lightbulb"),
        ]
        super().__init__("logic-grid", text, controls)

    def follow(self, moves: list[list[Mark]]) -> list[Marks]:
        """A move is one click's mark, or all those of a hint."""
        path: list[Marks] = [{}]
        values = range(len(self.puzzle.values))
        for move in moves:
            if not all(a in values and b in values and s in ("", "✓", "✗") for a, b, s in move):
                raise CourseError("That is not a mark of this grid.")
            marks = path[-1] | {(a, b): sign for a, b, sign in move}
            path.append({pair: sign for pair, sign in marks.items() if sign})
        return path

    @property
    def grid(self) -> MarkedGrid:
        marks = self.path[-1]
        ticks, crosses = ([pair for pair in marks if marks[pair] == sign] for sign in "✓✗")
        return self.puzzle.blank_grid().marked(ticks, crosses, grounds=0)

    def pick(self, part: str) -> None:
        a, b = sorted(square_of(part))
        sign, marks = self.grid.mark(a, b), dict(self.path[-1])
        marks.pop((a, b), None)
        if sign == "✗":
            crossed = self.puzzle.blank_grid().marked([(a, b)], [], grounds=0)
            if ticks := [p for p, s in marks.items() if s == "✓" and crossed.mark(*p) == "✗"]:
                if (a, b) in self.path[-1]:  # the learner's own cross goes, and the tick's stays
                    self.make([(a, b, "")])
                pair = " with ".join(self.puzzle.words[n] for n in ticks[0])
                remark = f"That cross follows from your tick for {pair}."
                return self._show(f"{remark} To change it, clear the tick.", ticks)
        self.make([(a, b, {"": "✗", "✗": "✓", "✓": ""}[sign])])

    def _wrong_marks(self) -> list[Pair]:
        """The marks that some solution contradicts."""
        return [
            (a, b)
            for (a, b), sign in self.path[-1].items()
            if any((placing[a] == placing[b]) != (sign == "✓") for placing in self.placings)
        ]

    def check(self) -> None:
        if wrong := self._wrong_marks():
            remark = f"A heavy frame is around the {count(len(wrong), 'mark')} that the clues do "
            self._show(remark + "not support.", wrong, mark="wrong")
        elif not self.doubt:
            self.redraw("Every mark so far is right.")
        else:
            self.redraw(f"The marks cannot be checked. {self.doubt}")

    def hint(self) -> None:
        if self._wrong_marks():
            return self.check()
        finding = next_finding(self.puzzle, self.grid)
        if not finding:
            stuck = "No simple step follows from these marks. The solver would have to guess."
            return self.redraw(stuck if self.grid.narrowest() else "")
        new = {
            (min(pair), max(pair)): sign
            for sign, pairs in zip("✓✗", (finding.ticks, finding.crosses))
            for pair in pairs
        }
        if new:
            self.make([(*pair, sign) for pair, sign in new.items()])
        self._show(finding.sentence, list(new), finding.clue)

    def redraw(self, remark: str = "") -> None:
        progress = "Click a square for a cross, again for a tick, and again to clear it."
        grid = self.grid
        if all(ticks.bit_count() == len(self.puzzle.names) - 1 for ticks in grid.ticks):
            is_solved = not next_finding(self.puzzle, grid)
            progress = "Solved: every clue holds." if is_solved else "Not quite. Press Check."
        self._show(remark or progress, [])

    def _show(self, caption: str, lit: list[Pair], clue: int = 0, mark: str = "written") -> None:
        picture = grid_picture(self.puzzle, self.grid, lit, clue, (), mark, clickable=True)
        self.show(picture.saying(caption))


def effort(tries: Mapping[str, int]) -> Picture:
    """A bar for each method, with its name and its number of tries."""
    counts = list(tries.values()) if isinstance(tries, Mapping) else []
    if not 0 < len(counts) <= 20 or not all(isinstance(n, int) and 0 <= n < 1e15 for n in counts):
        raise CourseError(
            "effort needs a dictionary from 1 to 20 names to their numbers of tries, such as "
            f"{{'mine': record.tries}}, not {quote(tries)}."
        )
    body, left = "", max(svg.text_width(cut(str(name), 50)) for name in tries) + 16
    for row, (name, n) in enumerate(tries.items()):
        y, length = 14 + 28 * row, 420 * n / max(*counts, 1)
        body += svg.text(left - 8, y, cut(str(name), 50), anchor="end")
        body += svg.rect(left, y - 10, length, 20, fill=palette.BLUE)
        body += svg.text(left + length + 6, y, f"{n:,}", anchor="start")
    words = "Tries: " + "; ".join(f"{name}, {n:,}" for name, n in tries.items()) + "."
    return layout.titled("values tried", Picture(left + 540, 28 * len(counts), body, "")).saying(
        words
    )
