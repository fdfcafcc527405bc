"""Widgets, route maps and plots of problems. Importing this loads ipywidgets."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from textwrap import wrap

from coursekit import storage
from coursekit.codil.language import plain
from coursekit.core.codil import Fault
from coursekit.display import Draw, Picture, chart, layout, palette, svg, typed
from coursekit.display.box import Box, button
from coursekit.display.game import Game
from coursekit.display.panel import Panel
from coursekit.display.picture import drawn
from coursekit.display.work import Work
from coursekit.errors import CourseError
from coursekit.logic import fast
from coursekit.logic.views import LogicGrid
from coursekit.tantalize import moving, pictures
from coursekit.tantalize.answers import Answer, SearchAnswer, facts_table
from coursekit.tantalize.dialogue import Dialogue, problem_file
from coursekit.tantalize.formats import load, read
from coursekit.tantalize.moving import Node, Space
from coursekit.tantalize.pictures import Point, Points
from coursekit.tantalize.problem import GOAL, Problem
from coursekit.tantalize.solver import ITEMS_A_STATE, LIMIT, solve, solve_by_clues, solve_by_search
from coursekit.words import count, quote

_WIDEST = 60  # squares, on a board of routes
_LINES = 16  # that an interview has room for, before it grows


class Actions(Game[Node]):
    """A button for each action."""

    def __init__(self, text: str, problem: Problem, draw: Draw | None) -> None:
        self.problem, self.draw = problem, draw
        super().__init__("actions", text)
        buttons = [
            button(partial(self.make, action.name), "Take this action", action.name)
            for turn in self.space.turns
            for action in turn
        ]
        self.bar.children = buttons
        self.add_class("ck-game")

    def follow(self, moves: list[str]) -> list[Node]:
        """A move is an action's name."""
        self.space = Space(self.problem, ITEMS_A_STATE * LIMIT)
        try:
            path = [moving.start(self.space)]
        except Fault as fault:
            raise CourseError(f"Line {fault.line}: {fault}") from None
        for name in moves:
            path.append(self._after(path[-1], name))
        return path

    def _after(self, here: Node, name: str) -> Node:
        try:
            there = moving.attempt_named(self.space, here, name)
            if isinstance(there, str):
                raise CourseError(f"{name}: {there}")
            moving.is_goal(self.space, there)  # a fault in the goal is this action's to report
        except Fault as fault:
            raise CourseError(f"{name}: line {fault.line}: {fault}") from None
        return there

    def redraw(self, remark: str = "") -> None:
        taken = count(len(self.path) - 1, "action")
        goal = " or ".join(repr(one)[:-1] for one in self.space.problem.file(GOAL))
        progress = f"{taken} so far. The goal is {goal or 'EVERY ACTION'}."
        if moving.is_goal(self.space, self.path[-1]):
            progress = f"That meets the goal, after {taken}."
        now = [drawn(self.path[-1], self.draw).scaled(2)] if self.draw else []
        picture = layout.flow([*now, facts_table(self.path, is_a_route=True)], gap=40)
        self.show(picture.saying(remark or progress))


class Interview(Panel):
    """Type a line and press Enter. When the last question is answered, the problem is solved."""

    def __init__(self, begun: str) -> None:
        start = Dialogue()
        for line in begun.strip().splitlines():
            start = start.after(line.strip())
        self.dialogues = Work(
            "dialogue.txt",
            start,
            lambda dialogue: dialogue.text,
            lambda data: Dialogue.of(storage.decoded(data)),
            self._go_on,
        )
        self.answer: Answer | None = None
        self.box = Box(placeholder="Your answer, then Enter", on_line=self._take_line, width="auto")
        self.box.layout.flex = "1 1 300px"
        self.name = Box("my-problem.txt", label="File", width="190px")
        self.save_button = button(self._save, "Save these lines as a problem file", "Save", "save")
        self.new_button = button(self._begin, "Begin another problem. This can be undone", "New")
        controls = [self.box.add_class("ck-code"), self.name, self.save_button, self.new_button]
        super().__init__(controls)
        self._offered = ""  # the line at fault, if it has been put in the box
        self._go_on()
        self.dialogues.remember("line", self.box)
        self.dialogues.remember("file", self.name)
        self.keep(self.dialogues)

    @property
    def dialogue(self) -> Dialogue:
        return self.dialogues.value

    @property
    def text(self) -> str:
        return self.dialogue.text

    def _take_line(self, line: str) -> None:
        if not line.strip() and not self.dialogue.at_fault:
            return
        try:
            self.dialogues.change(self.dialogue.after(line))
        except CourseError as error:
            self.box.value = line
            return self._redraw(f"{error} That was: {line[:200]}  Correct it, and press Enter.")
        self._go_on()

    def _begin(self) -> None:
        if self.dialogue.turns:
            self.dialogues.replace(Dialogue())

    def _save(self) -> None:
        def write() -> str:
            storage.write(file, self.text.encode(errors="replace"))
            return ""

        try:
            if not self.dialogues.may_replace(file := problem_file(self.name.value), _lines_in):
                raise CourseError(f"{file} exists already, and is left as it is. Use another name.")
            self.dialogues.save(file, _lines_in, write)
            self._redraw(f"Saved {file}.")
        except CourseError as error:
            self._redraw(str(error))

    def _go_on(self) -> None:
        dialogue, self.answer = self.dialogue, None
        at_fault = dialogue.turns[dialogue.at_fault - 1][1] if dialogue.at_fault else ""
        if self.box.value in ("", self._offered):
            self.box.value = self._offered = at_fault
        try:
            self.answer = None if dialogue.question else solve(dialogue.text)
        except CourseError as error:
            return self._redraw(str(error))
        self._redraw(dialogue.objection)

    def _redraw(self, remark: str) -> None:
        parts, caption = [_transcript(self.dialogue)], self.dialogue.question.replace("\n", ". ")
        if self.answer is not None:
            parts, caption = [*parts, *filter(None, [self.answer.picture()])], repr(self.answer)
        self.show(layout.column(parts).saying(remark or caption))


def _lines_in(file: Path) -> Dialogue:
    return Dialogue(tuple(("", line.strip()) for line in load(file).splitlines()))


def _transcript(dialogue: Dialogue) -> Picture:
    """Every line, under its question and beside the number by which it can be changed."""
    lines, asked = [], ""
    for number, (question, line) in enumerate([*dialogue.turns, (dialogue.question, "▮")], 1):
        lines += [(part, palette.BLUE) for part in question.splitlines() if question != asked]
        if number > len(dialogue.turns):
            number = dialogue.at_fault or number
        if number == dialogue.at_fault and line != "▮":
            lines.append((f"{number:3}▶ {line}", palette.RED))
        elif question or line != "▮":
            lines.append((f"{number:3}< {line}", palette.INK))
        asked = question
    width = layout.PAGE - 120
    most = int((width - 16) / typed.CHARACTER)
    rows = [
        (part, colour)
        for line, colour in lines
        for part in wrap(line, most, subsequent_indent=" " * 5)
    ]
    height = max(_LINES, len(rows)) * typed.LINE
    paper = svg.rect(0, 0, width, height, rx=4, fill=palette.WHITE, stroke=palette.LINE)
    body = [typed.typed(8, n, part, colour) for n, (part, colour) in enumerate(rows)]
    return Picture(width, height, paper + "".join(body), "")


def by_hand(text: str, draw: Draw | None = None) -> Actions | LogicGrid:
    """Work a problem yourself: with a button for each action, or else on a logic grid."""
    problem = read(text)
    if problem.puzzle:
        keywords = {word: one for word, one in problem.keywords.items() if word != "ONE SOLUTION"}
        answer = solve_by_clues(replace(problem, keywords=keywords), problem.puzzle, LIMIT)
        placings = [solution.placing for solution in answer.solutions]
        has_them_all = answer and answer.count == len(placings)
        return LogicGrid(text, problem.puzzle, placings, "" if has_them_all else answer.reason)
    if "CHECK" in problem:  # which must compare all that the solver finds to matter
        keywords = {**problem.keywords, "PRIOR MOVES": ()}
        thorough = solve_by_search(replace(problem, keywords=keywords), 5_000)
        problem = replace(problem, also_state=thorough.problem.also_state)
    return Actions(text, problem, draw)


def gauges(**sizes: float) -> Draw:
    """Draws a state's facts as liquid in vessels of these sizes: gauges(SMALL=5, LARGE=8).

    A state may also be a tuple, with a number for each vessel.
    """

    def draw(state: Node | tuple[float, ...]) -> Picture:
        if isinstance(state, Node):
            amounts = [plain(state.value(name.upper())) for name in sizes]
        elif isinstance(state, tuple) and len(state) == len(sizes):
            amounts = list(state)
        else:
            raise CourseError(f"A state needs a number for each gauge, but this is {quote(state)}.")
        levels = dict(zip(sizes, zip(amounts, sizes.values())))
        if not levels or not all(isinstance(n, int | float) and s > 0 for n, s in levels.values()):
            raise CourseError(f"Gauges need sizes above 0 for facts that are numbers: {state}.")
        return pictures.gauges(levels)

    return draw


def crossing(path: Sequence[tuple[int, int, int]]) -> Picture:
    """The river at each state (M, C, BOAT) of a path that begins with everyone on the near bank."""
    if not path:
        raise CourseError("There is no path to draw.")
    (all_m, all_c, _), rivers = path[0], []
    for n, (m, c, boat) in enumerate(path):
        if not (0 <= m <= all_m <= 10 and 0 <= c <= all_c <= 10):
            raise CourseError(
                f"M = {m}, C = {c} cannot be drawn. Each must be from 0 up to its number at the "
                "start, which is at most 10."
            )
        river = pictures.river((m, c), (all_m - m, all_c - c), boat == 1)
        rivers.append(layout.titled(f"after crossing {n}" if n else "the start", river))
    return layout.flow(rivers, gap=14)


def queens(columns: Sequence[int]) -> Picture:
    """A chess board with a queen in each row, in these columns, and any attacks between them."""
    if len(columns) > 8 or not all(column in range(1, 9) for column in columns):
        raise CourseError("Give a list of up to eight columns, each from 1 to 8.")
    return pictures.queens(columns)


def journey(path: Points | None, examined: Collection[Point], size: int) -> Picture:
    """A path of (X, Y) states, drawn over those examined, on a square board."""
    squares = _squares(size)
    board = pictures.board(("X", "Y"), squares, squares, set(examined), path or [], 400)
    effort = f"{_moves(path)}, {len(examined):,} of {size * size:,} squares examined"
    return pictures.with_board_key(layout.titled(effort, board)).saying(effort)


def journeys(results: Mapping[str, tuple[Points | None, Collection[Point]]], size: int) -> Picture:
    """Several journeys side by side, each from a pair of a path and the states examined."""
    if not results:
        raise CourseError("There is nothing to draw. Give a dictionary from titles to results.")
    squares, boards = _squares(size), []
    for title, (path, examined) in results.items():
        board = pictures.board(("X", "Y"), squares, squares, set(examined), path or [], 240)
        boards.append(_with_effort(title, path, len(examined), board))
    return pictures.with_board_key(layout.flow(boards, gap=10))


def beam(
    iterations: Sequence[tuple[Sequence[Points], Sequence[Points]]], rate: Callable[[Point], float]
) -> Picture:
    """For each iteration of a beam search on (X, Y) states: its new paths, and those it keeps."""
    numbers = [n for paths, _ in iterations for path in paths for point in path for n in point]
    if not numbers or not all(n in range(1, 21) for n in numbers):
        raise CourseError("Give some paths of (X, Y) states, with each number from 1 to 20.")
    boards = []
    for n, (paths, kept) in enumerate(iterations, 1):
        board = pictures.beam(paths, kept, rate, max(numbers))
        boards.append(layout.titled(f"iteration {n}: keep {len(kept)} of {len(paths)}", board))
    return pictures.with_beam_key(layout.flow(boards))


def _squares(size: int) -> range:
    if size not in range(1, _WIDEST + 1):
        raise CourseError(f"The size of the board must be a whole number from 1 to {_WIDEST}.")
    return range(1, size + 1)


def _moves(path: Points | None) -> str:
    return count(len(path) - 1, "move") if path else "no path"


def _with_effort(title: str, path: Points | None, examined: int, board: Picture) -> Picture:
    effort = f"{_moves(path)}, {examined:,} examined"
    parts = [layout.words(title, 13, palette.INK), layout.words(effort), board]
    return layout.column(parts, gap=2, centre=True).saying(f"{title}: {effort}")


def interview(begun: str = "") -> Interview:
    """Be asked for a problem. Any lines in `begun` count as typed already."""
    return Interview(begun)


def routes(answers: Mapping[str, Answer], across: str, up: str) -> Picture:
    """Each answer's first route and its effort, on a board whose axes are two of the facts."""
    names = across.upper(), up.upper()

    def point(node: Node) -> Point:
        x, y = map(node.value, names)
        if not (isinstance(x, int) and isinstance(y, int)):
            raise CourseError(f"{across} and {up} must be whole numbers, but here is {node}.")
        return x, y

    searches = {title: one for title, one in answers.items() if isinstance(one, SearchAnswer)}
    examined = {title: set(map(point, one.met)) for title, one in searches.items()}
    if len(searches) < len(answers) or not any(examined.values()):
        raise CourseError("Only a search has a path. Give a dictionary from titles to answers.")
    axes = [range(min(ns), max(ns) + 1) for ns in zip(*set().union(*examined.values()))]
    if any(axis.stop - axis.start > _WIDEST for axis in axes):
        raise CourseError(f"The board would be over {_WIDEST} squares wide, and too fine to read.")
    boards = []
    for title, answer in searches.items():
        route = [point(node) for solution in answer.solutions[:1] for node in solution.nodes]
        board = pictures.board(names, axes[0], axes[1], examined[title], route)
        boards.append(_with_effort(title, route, answer.examined, board))
    return pictures.with_board_key(layout.flow(boards, gap=30))


def shrinking(texts: Mapping[str, str]) -> Picture:
    """How many arrangements are left as each clue is added, for each puzzle."""
    lines = {}
    for name, text in texts.items():
        if not (puzzle := read(text).puzzle):
            raise CourseError(f"{name} has no REQUIREMENTS, and so no clues.")
        tallies = [
            fast.tally(puzzle, puzzle.clues[:n], 0, LIMIT) for n in range(len(puzzle.clues) + 1)
        ]
        left = {n: one.count for n, one in enumerate(tallies) if one.is_complete and one.count}
        gaps = " (where some are left, and could be counted)" * (len(left) < len(tallies))
        lines[f"{name}{gaps}"] = left
    return chart.lines(lines, "clues so far", "arrangements left (log scale)", log="y")
