"""A maze to walk, to edit and to talk to. Importing this loads ipywidgets."""

from dataclasses import replace
from functools import partial

import ipywidgets

from coursekit.display.game import Game, square_of, versus_shortest
from coursekit.display.panel import Panel, button
from coursekit.display.player import Workbench
from coursekit.errors import CourseError
from coursekit.maze.ground import DIRECTIONS, Square
from coursekit.maze.maze import Maze
from coursekit.maze.waves import race, wave
from coursekit.words import count

__all__ = ["editor", "play_maze", "race", "talk", "wave"]

_LONGEST_SIDE = 40
_MOST_BUTTONS = 9


def _clickable(maze: Maze) -> Maze:
    if not isinstance(maze, Maze) or max(maze.width, maze.height) > _LONGEST_SIDE:
        raise CourseError(f"To click on, give a maze of up to {_LONGEST_SIDE} squares each way.")
    return maze


class Rat(Game[Square]):
    """Each move is judged by `Maze.check`."""

    def __init__(self, maze: Maze, kind: str | None) -> None:
        self.maze, self.kind = _clickable(maze), maze.kind_or(kind)
        super().__init__(maze.start)
        self.bind(
            {f"Arrow{name.title()}": partial(self._nudge, *way) for name, way in DIRECTIONS.items()}
        )

    def pick(self, part: str) -> None:
        if square_of(part) != self.path[-1]:
            self.move_to(square_of(part))

    def _nudge(self, dx: int, dy: int) -> None:
        self.move_to((self.path[-1][0] + dx, self.path[-1][1] + dy))

    def redraw(self, remark: str = "") -> None:
        walk, moves = self.maze.check(self.path, self.kind), len(self.path) - 1
        self.path, caption = walk.path or self.path, walk.reason  # a bad step is taken back
        if walk:
            caption += versus_shortest(moves, self.maze.solve(self.kind).cost)
        elif walk.mistake == "no cheese":
            caption = (
                f"{count(moves, 'move')} so far. Click a square next to the rat, or use the "
                "arrow keys."
            )
        self.show(walk.scene(moves + 1, clickable=True).saying(caption))


def play_maze(maze: Maze, kind: str | None = None) -> Rat:
    return Rat(maze, kind)


class Editor(Panel):
    """`editor.maze` is the maze as it now stands."""

    def __init__(self, maze: Maze) -> None:
        self.mazes = [_clickable(maze)]
        look = {"style": {"description_width": "auto"}, "layout": {"width": "auto"}}
        self.tool = ipywidgets.Dropdown(
            options=["wall", "button", "start", "cheese"], description="A click places", **look
        )
        self.kind = ipywidgets.Dropdown(
            options=["a", "b", "c"], value=maze.kind, description="Kind", **look
        )
        super().__init__(
            [self.tool, self.kind, button(self._undo, "Take back the last click", "Undo", "undo")]
        )
        self.kind.observe(lambda _: self._redraw(), "value")
        self._redraw()

    @property
    def maze(self) -> Maze:
        return replace(self.mazes[-1], kind=self.kind.value)

    def pick(self, part: str) -> None:
        maze, (x, y), tool = self.maze, square_of(part), self.tool.value
        if tool == "button" and (x, y) in maze.buttons:
            maze = replace(maze, buttons=tuple(b for b in maze.buttons if b != (x, y)))
        elif (x, y) in (maze.start, maze.goal, *maze.buttons):
            return self._redraw("That square is taken. ")
        elif tool == "button" and len(maze.buttons) >= _MOST_BUTTONS:
            return self._redraw(f"The editor stops at {_MOST_BUTTONS} buttons. ")
        else:
            row = (
                maze.rows[y][:x]
                + ("#" if tool == "wall" and maze.is_free((x, y)) else ".")
                + maze.rows[y][x + 1 :]
            )
            maze = replace(
                maze,
                rows=(*maze.rows[:y], row, *maze.rows[y + 1 :]),
                start=(x, y) if tool == "start" else maze.start,
                goal=(x, y) if tool == "cheese" else maze.goal,
                buttons=maze.buttons + ((x, y),) * (tool == "button"),
            )
        self.mazes.append(maze)
        self._redraw()

    def _undo(self) -> None:
        self.mazes = self.mazes[:-1] or self.mazes
        self._redraw()

    def _redraw(self, refusal: str = "") -> None:
        try:
            picture = self.maze.solve().picture(clickable=True)
        except CourseError as error:
            picture = self.maze.solve("a").picture(clickable=True).saying(str(error))
        self.show(picture.saying(refusal + picture.description))


def editor(maze: Maze) -> Editor:
    """Click to place or remove a wall or a button, and the shortest path follows."""
    return Editor(maze)


def talk(maze: Maze, sentences: str = "") -> Workbench:
    """Type sentences, one to a line, and see each one's parse tree beside the moving rat."""
    bench = Workbench(sentences, lambda text: maze.listen(text).film(), "One sentence on each line")
    bench.go_to(bench.slider.max)
    return bench
