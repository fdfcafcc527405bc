"""The puzzles, played by hand. Importing this loads ipywidgets."""

from collections.abc import Callable
from functools import partial
from math import isqrt

from coursekit import search
from coursekit.display import Picture, layout
from coursekit.display.game import Game, versus_shortest
from coursekit.errors import CourseError
from coursekit.puzzles import marbles, pictures, tiles
from coursekit.words import count

_PATIENCE = 50_000  # states to spend on finding out whether the learner's path was shortest


class PuzzleGame(Game[str]):
    """A click is a move exactly when the solver's own move function puts the blank there."""

    def __init__(
        self,
        start: str,
        goal: str,
        moves: Callable[[str], list[str]],
        draw: Callable[[str, bool], Picture],
        solve: Callable[[], search.Run],
        rule: str,
        columns: int,
    ) -> None:
        self.goal, self.moves, self.draw, self.solve, self.rule = goal, moves, draw, solve, rule
        self.start = start
        super().__init__("tiles" if columns else "marbles", f"{start} {goal}")
        self.add_class("ck-game")
        keys = {"ArrowLeft": partial(self._slide, 1), "ArrowRight": partial(self._slide, -1)}
        if columns:
            keys["ArrowUp"] = partial(self._slide, columns)
            keys["ArrowDown"] = partial(self._slide, -columns)
        else:
            keys |= {str(n + 1): partial(self.pick, str(n)) for n in range(min(9, len(start)))}
        self.bind(keys)

    def follow(self, moves: list[int]) -> list[str]:
        """A move is the place that the blank goes to."""
        path = [self.start]
        for place in moves:
            board = next((b for b in self.moves(path[-1]) if b.index("_") == place), None)
            if not board:
                raise CourseError(f"That is not a move. {self.rule}")
            path.append(board)
        return path

    def pick(self, part: str) -> None:
        self.make(int(part))

    def _slide(self, offset: int) -> None:
        self.pick(str(self.path[-1].index("_") + offset))

    def redraw(self, remark: str = "") -> None:
        board, made = self.path[-1], len(self.path) - 1
        caption = f"{count(made, 'move')} so far. {self.rule}"
        if board == self.goal:
            caption = f"Solved in {count(made, 'move')}.{versus_shortest(made, self.solve().cost)}"
        yours = layout.titled("your board", self.draw(board, True).scaled(1.7))
        target = layout.titled("goal", self.draw(self.goal, False))
        self.show(layout.flow([yours, target], gap=40).saying(remark or caption))


def play_marbles(start: str, goal: str) -> PuzzleGame:
    marbles.validate(start, goal)
    estimate = marbles.misplaced(goal)
    solve = partial(search.a_star, start, goal, marbles.moves, estimate, limit=_PATIENCE)
    rule = "Click any marble to move it into the blank, or press its number: 1 is the leftmost."
    return PuzzleGame(start, goal, marbles.moves, pictures.marbles, solve, rule, columns=0)


def play_tiles(start: tiles.Written, goal: tiles.Written) -> PuzzleGame:
    start, goal = tiles.read_pair(start, goal)
    solve = partial(
        search.a_star, start, goal, tiles.moves, tiles.linear_conflicts(goal), limit=_PATIENCE
    )
    rule = "Click a tile next to the blank to slide it, or use the arrow keys."
    return PuzzleGame(
        start, goal, tiles.moves, pictures.tiles, solve, rule, columns=isqrt(len(start))
    )
