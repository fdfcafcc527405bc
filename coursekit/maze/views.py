"""A maze to walk, to edit and to talk to, and searches drawn on it. This loads ipywidgets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import ipywidgets

from coursekit import search, storage
from coursekit.core.maze import DIRECTIONS, Pressed, Square
from coursekit.display import Film, Picture, layout
from coursekit.display.box import Box, button
from coursekit.display.game import Game, versus_shortest
from coursekit.display.grid import square_of
from coursekit.display.panel import Panel
from coursekit.display.svg import safe
from coursekit.display.work import Work
from coursekit.display.workbench import Trial, Workbench
from coursekit.errors import CourseError
from coursekit.maze import formats, pictures
from coursekit.maze.grammar import BAD_SENTENCE, VALID
from coursekit.maze.puzzle import Maze
from coursekit.search.maps import map_film
from coursekit.words import count, series

__all__ = ["editor", "play_maze", "race", "talk", "wave"]

_LONGEST_SIDE = 40
_MOST_BUTTONS = 9
_USUAL_FILE = "my-maze.txt"
_MOST_STATES = 100_000
_MOST_LAYERS = 8


def _clickable(maze: Maze) -> Maze:
    if not isinstance(maze, Maze) or max(maze.width, maze.height) > _LONGEST_SIDE:
        raise CourseError(f"To click on, give a maze of up to {_LONGEST_SIDE} squares each way.")
    return maze


class Rat(Game[Square]):
    """Each move is judged by `Maze.check`."""

    def __init__(self, maze: Maze, kind: str | None) -> None:
        self.maze, self.kind = _clickable(maze), maze.kind_or(kind)
        super().__init__("rat", f"{self.kind}\n{formats.write(maze, '.pl')}")
        self.bind(
            {
                f"Arrow{name.title()}": partial(self._step_by, *way)
                for name, way in DIRECTIONS.items()
            }
        )

    def follow(self, moves: list[Square]) -> list[Square]:
        walk = self.maze.check([self.maze.start, *moves], self.kind)
        if moves and len(walk.path) <= len(moves):
            raise CourseError(walk.reason)
        return walk.path or [self.maze.start]

    def pick(self, part: str) -> None:
        if square_of(part) != self.path[-1]:
            self._step_to(square_of(part))

    def _step_by(self, dx: int, dy: int) -> None:
        self._step_to((self.path[-1][0] + dx, self.path[-1][1] + dy))

    def _step_to(self, square: Square) -> None:
        walk = self.maze.check([*self.path, square], self.kind)
        if len(walk.path) > len(self.path):
            self.make(square)
        else:  # the bad step is drawn, and not taken
            self.show(walk.scene(len(walk.path), clickable=True).saying(walk.reason))

    def redraw(self, remark: str = "") -> None:
        walk, moves = self.maze.check(self.path, self.kind), len(self.path) - 1
        caption = walk.reason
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
        suffix = ".txt" if formats.is_drawable(_clickable(maze)) else ".pl"
        self.mazes = Work(
            f"maze{suffix}",
            maze,
            lambda one: formats.write(one, suffix if formats.is_drawable(one) else ".pl"),
            _read_kept,
            self._redraw,
        )
        look = {"style": {"description_width": "auto"}, "layout": {"width": "auto"}}
        self.tool = ipywidgets.Dropdown(
            options=["wall", "button", "start", "cheese"], description="A click places", **look
        )
        self.kind = ipywidgets.Dropdown(
            options=["a", "b", "c"], value=self.maze.kind, description="Kind", **look
        )
        self.file = Box(_USUAL_FILE, label="File", width="190px")
        self.save_button = button(self._save, "Write this maze to the file", "Save", "save")
        self.load_button = button(self._load, "Open the file's maze. This can be undone", "Load")
        super().__init__([self.tool, self.kind, self.file, self.save_button, self.load_button])
        self.kind.observe(lambda _: self._change(replace(self.maze, kind=self.kind.value)), "value")
        self.mazes.remember("file", self.file)
        self._redraw()
        self.keep(self.mazes)

    @property
    def maze(self) -> Maze:
        return self.mazes.value

    def pick(self, part: str) -> None:
        maze, (x, y), tool = self.maze, square_of(part), self.tool.value
        if tool == "button" and (x, y) in maze.buttons:
            maze = replace(maze, buttons=tuple(b for b in maze.buttons if b != (x, y)))
        elif (x, y) in (maze.start, maze.goal, *maze.buttons):
            return self._redraw("That square is taken.")
        elif tool == "button" and len(maze.buttons) >= _MOST_BUTTONS:
            return self._redraw(f"The editor stops at {_MOST_BUTTONS} buttons.")
        else:
            rows = [list(row) for row in maze.rows]
            rows[y][x] = "#" if tool == "wall" and maze.is_free((x, y)) else "."
            maze = replace(
                maze,
                rows=tuple(map("".join, rows)),
                start=(x, y) if tool == "start" else maze.start,
                goal=(x, y) if tool == "cheese" else maze.goal,
                buttons=(*maze.buttons, (x, y)) if tool == "button" else maze.buttons,
            )
        self._change(maze)

    def _change(self, maze: Maze) -> None:
        if maze != self.maze:
            self.mazes.change(maze)
            self._redraw()

    def _path(self) -> Path:
        return Path(self.file.value.strip() or _USUAL_FILE).expanduser()

    def _save(self) -> None:
        file = self._path()
        try:
            if not self.mazes.may_replace(file, Maze.load):
                raise CourseError(f"{file} exists already, and is left as it is. Use another name.")
            note = self.mazes.save(file, Maze.load, partial(formats.save, self.maze, file))
            self._redraw(f"Saved {file}. {note}".strip())
        except CourseError as error:
            self._redraw(str(error))

    def _load(self) -> None:
        try:
            self.mazes.load(self._path(), lambda file: _clickable(Maze.load(file)))
            self._redraw("Loaded.")
        except CourseError as error:
            self._redraw(str(error))

    def _redraw(self, news: str = "") -> None:
        self.kind.value = self.maze.kind
        try:
            picture = self.maze.solve().picture(clickable=True)
        except CourseError as error:
            picture = self.maze.solve("a").picture(clickable=True).saying(str(error))
        self.show(picture.saying(f"{news} {picture.description}".strip()))


def _read_kept(data: bytes) -> Maze:
    """The editor's own file holds a drawing, or Prolog facts if the maze cannot be drawn."""
    text = storage.decoded(data)
    return _clickable(Maze.of(formats.read(text, ".pl" if "(" in text else ".txt")))


def editor(maze: Maze) -> Editor:
    """Click to place or remove a wall or a button, and the shortest path follows."""
    return Editor(maze)


class Talk(Workbench):
    """The rat is in the maze that was given, until one is loaded from a file."""

    def __init__(self, maze: Maze, sentences: str) -> None:
        self.given, self.loaded = maze, ipywidgets.Label()
        self.file = Box(_USUAL_FILE, label="A maze of your own", width="300px")
        self.load_button = button(self._load, "Put the rat in the file's maze", "Load")
        tools = [self.file, self.load_button]
        settings = {"maze": self.loaded}
        super().__init__(
            "sentences", sentences, "One sentence on each line", settings, tools, str(maze)
        )
        self.work.remember("file", self.file)
        self.go_to(self.slider.max)

    def _load(self) -> None:
        try:
            Maze.load(name := self.file.value.strip())
        except CourseError as error:
            self.verdict.value = safe(str(error))
            return
        if name == self.loaded.value:
            self.run_again()
        self.loaded.value = name

    def trial(self, text: str) -> Trial:
        maze = Maze.load(self.loaded.value) if self.loaded.value else self.given
        journey = maze.listen(text)
        numbers = [n for n, line in enumerate(text.splitlines(), 1) if line.strip()]
        bad = [(n, turn) for n, turn in zip(numbers, journey.turns) if turn.verdict != VALID]
        verdict = journey.reason
        if bad and bad[0][1].verdict == BAD_SENTENCE:
            verdict += f" Line {bad[0][0]} is not a valid sentence. {bad[0][1].why}"
        if self.loaded.value:
            verdict = f"In {self.loaded.value}: {verdict}"
        return Trial(journey.film(), verdict, not journey, bad[0][0] if bad else 0)

    def blank(self) -> Picture:
        return self.given.listen("").picture()


def talk(maze: Maze, sentences: str | Sequence[str] = "") -> Talk:
    """Type sentences, one to a line, and see each one's parse tree beside the moving rat."""
    return Talk(maze, sentences if isinstance(sentences, str) else "\n".join(sentences))


def _drawable(run: search.Run) -> search.Run:
    if run.outcome == "limit":
        raise CourseError(
            f"There are over {_MOST_STATES:,} states, which is too many to draw. Use a "
            "smaller maze or fewer buttons; solve() has no such trouble."
        )
    return run


def wave(maze: Maze, kind: str | None = None) -> Film:
    """The Lee wave, a move at a time, with one layer for each set of pressed buttons."""
    run = search.breadth_first(*maze.puzzle(kind), limit=_MOST_STATES)
    replay = _drawable(run).replay()
    last = len(run.path) - 1 if run.path else max(replay.depths)
    layers: dict[Pressed, dict[Square, int]] = {}
    for (square, pressed), depth in zip(replay.record.states, replay.depths):
        if depth <= last:
            layers.setdefault(pressed, {})[square] = depth
    used = {pressed for _, pressed in run.path or []}
    shown = sorted(layers, key=lambda pressed: pressed not in used)[:_MOST_LAYERS]
    shown.sort(key=lambda pressed: (len(pressed), sorted(pressed)))
    # The width of a layer, by how many there are.
    room = {1: 420, 2: 350, 3: 220, 4: 350 if maze.width > 9 else 152}.get(len(shown), 152)

    def layer(pressed: Pressed, step: int) -> Picture:
        numbers = {square: n for square, n in layers[pressed].items() if n <= step}
        route = [square for square, held in run.path or [] if held == pressed and step == last]
        newest = [square for square, n in numbers.items() if n == step]
        shades = {"reached": list(numbers), "this step": newest, "path": route}
        picture = pictures.maze(
            maze, path=route, pressed=pressed, shades=shades, numbers=numbers, room=room
        )
        return layout.titled(f"pressed: {series(sorted(pressed), 4)}", picture)

    def frame(step: int) -> Picture:
        new = sum(n == step for numbers in layers.values() for n in numbers.values())
        opened = [
            series(sorted(p)) for p, numbers in layers.items() if min(numbers.values()) == step > 0
        ]
        caption = f"After {count(step, 'move')}, the wave reaches {count(new, 'new state')}."
        caption += f" It enters the layer for {opened[0]}." if len(opened) == 1 else ""
        if step == last and run:
            caption += " One is the cheese, with nothing left to press."
        elif step == last:
            caption += " Then it dies out."
        parts = [layout.flow([layer(pressed, step) for pressed in shown], gap=14)]
        if len(shown) < len(layers):
            parts.append(
                layout.words(f"Only {len(shown)} of the {len(layers):,} layers are shown.")
            )
        return layout.column(parts).saying(caption)

    return Film(range(last + 1), frame)


def race(maze: Maze) -> Film:
    """Breadth first, best first and A* side by side, a step at a time. Buttons are ignored."""

    def manhattan(square: Square) -> int:
        return abs(square[0] - maze.goal[0]) + abs(square[1] - maze.goal[1])

    puzzle = maze.start, maze.goal, maze.neighbours
    runs = [
        search.breadth_first(*puzzle, limit=_MOST_STATES),
        search.best_first(*puzzle, manhattan, limit=_MOST_STATES),
        search.a_star(*puzzle, manhattan, limit=_MOST_STATES),
    ]
    return map_film({run.method: _drawable(run) for run in runs}, maze)
