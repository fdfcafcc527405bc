"""The puzzles, played by hand. Importing this loads ipywidgets."""

from collections.abc import Callable
from functools import partial
from math import isqrt

from coursekit import search
from coursekit.display import Picture, layout
from coursekit.display.panel import Panel, button
from coursekit.puzzles import marbles, pictures, tiles
from coursekit.words import count

_PATIENCE = 50_000  # positions to spend on finding out whether the learner's path was shortest


class Game(Panel):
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
        self.path = [start]
        super().__init__(
            [
                button(self.undo, "Take back the last move", "Undo", "undo"),
                button(self.restart, "Go back to the start", "Start again", "fast-backward"),
            ]
        )
        self.add_class("ck-game")
        if columns:
            arrows = {"ArrowLeft": 1, "ArrowRight": -1, "ArrowUp": columns, "ArrowDown": -columns}
            self.bind({key: partial(self._slide, offset) for key, offset in arrows.items()})
        self._redraw()

    def pick(self, part: str) -> None:
        board = next((b for b in self.moves(self.path[-1]) if b.index("_") == int(part)), None)
        if board:
            self.path.append(board)
        self._redraw(refused=not board)

    def _slide(self, offset: int) -> None:
        self.pick(str(self.path[-1].index("_") + offset))

    def undo(self) -> None:
        self.path = self.path[:-1] or self.path
        self._redraw()

    def restart(self) -> None:
        self.path = self.path[:1]
        self._redraw()

    def _redraw(self, refused: bool = False) -> None:
        board, made = self.path[-1], count(len(self.path) - 1, "move")
        if refused:
            caption = f"That is not a move. {self.rule}"
        elif board == self.goal:
            caption = f"Solved in {made}. {self._compared()}"
        else:
            caption = f"{made} so far. {self.rule}"
        yours = layout.titled("your board", self.draw(board, True).scaled(1.7))
        target = layout.titled("goal", self.draw(self.goal, False))
        self.show(layout.flow([yours, target], gap=40).saying(caption.strip()))

    def _compared(self) -> str:
        best = self.solve()
        if not best:
            return ""
        if best.cost == len(self.path) - 1:
            return "There is no shorter way."
        return f"It can be done in {best.cost}: start again, and see if you can."


def play_marbles(start: str, goal: str) -> Game:
    marbles.validate(start, goal)
    estimate = marbles.misplaced(goal)
    solve = partial(search.a_star, start, goal, marbles.moves, estimate, limit=_PATIENCE)
    rule = "Click any marble to move it into the blank."
    return Game(start, goal, marbles.moves, pictures.marbles, solve, rule, columns=0)


def play_tiles(start: str, goal: str) -> Game:
    tiles.validate(start, goal)
    solve = partial(
        search.a_star, start, goal, tiles.moves, tiles.linear_conflicts(goal), limit=_PATIENCE
    )
    rule = "Click a tile next to the blank to slide it, or use the arrow keys."
    return Game(start, goal, tiles.moves, pictures.tiles, solve, rule, columns=isqrt(len(start)))
