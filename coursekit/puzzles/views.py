"""The puzzles, played by hand. Importing this loads ipywidgets."""

from functools import partial
from math import isqrt

from coursekit import search
from coursekit.display import layout
from coursekit.display.game import Game, versus_shortest
from coursekit.errors import CourseError
from coursekit.puzzles import marbles, pictures, tiles
from coursekit.words import count

_PATIENCE = 50_000  # states to spend on finding out whether the learner's path was shortest
_TILES = "Click a tile next to the blank to slide it, or use the arrow keys."
_MARBLES = "Click any marble to move it into the blank, or press its number: 1 is the leftmost."
_PUZZLES = {
    "tiles": (tiles.moves, pictures.tiles, tiles.linear_conflicts, _TILES),
    "marbles": (marbles.moves, pictures.marbles, marbles.misplaced, _MARBLES),
}


class PuzzleGame(Game[str]):
    """A click is a move exactly when the solver's own move function puts the blank there."""

    def __init__(self, name: str, start: str, goal: str) -> None:
        self.start, self.goal = start, goal
        self.moves, self.draw, self.estimate_for, self.rule = _PUZZLES[name]
        super().__init__(name, f"{start} {goal}")
        self.add_class("ck-game")
        self.bind({"ArrowLeft": partial(self.slide, 1), "ArrowRight": partial(self.slide, -1)})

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

    def slide(self, offset: int) -> None:
        self.pick(str(self.path[-1].index("_") + offset))

    def redraw(self, remark: str = "") -> None:
        board, made = self.path[-1], len(self.path) - 1
        caption = f"{count(made, 'move')} so far. {self.rule}"
        if board == self.goal:
            estimate = self.estimate_for(board)
            best = search.a_star(self.start, board, self.moves, estimate, limit=_PATIENCE).cost
            caption = f"Solved in {count(made, 'move')}.{versus_shortest(made, best)}"
        yours = layout.titled("your board", self.draw(board, True).scaled(1.7))
        target = layout.titled("goal", self.draw(self.goal, False))
        self.show(layout.flow([yours, target], gap=40).saying(remark or caption))


def play_marbles(start: str, goal: str) -> PuzzleGame:
    marbles.validate(start, goal)
    game = PuzzleGame("marbles", start, goal)
    game.bind({str(n + 1): partial(game.pick, str(n)) for n in range(min(9, len(start)))})
    return game


def play_tiles(start: tiles.Written, goal: tiles.Written) -> PuzzleGame:
    game = PuzzleGame("tiles", *tiles.read_pair(start, goal))
    side = isqrt(len(game.start))
    game.bind({"ArrowUp": partial(game.slide, side), "ArrowDown": partial(game.slide, -side)})
    return game
