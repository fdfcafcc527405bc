"""A board to play on, and a designer for new pieces. Importing this loads ipywidgets."""

import re
from dataclasses import replace
from typing import Any

import ipywidgets

from coursekit import search
from coursekit.core.actors import Event
from coursekit.display import Draw, Film, layout
from coursekit.display.game import Game
from coursekit.display.grid import square_of
from coursekit.display.panel import Panel
from coursekit.errors import CourseError
from coursekit.pieces import pictures
from coursekit.pieces.board import Board, Square, name
from coursekit.pieces.chess import KINDS
from coursekit.pieces.game import Position
from coursekit.pieces.piece import CHESS_BOARD, MoveFunction, explore_alone, shortest_route
from coursekit.pieces.refereeing import referee
from coursekit.processes import Shell
from coursekit.processes.pictures import Chart
from coursekit.words import count, name_of, quote

_PROMOTIONS = {KINDS[letter].name: letter for letter in "QRBN"}

Request = list[Any]  # two squares, and perhaps what a pawn becomes


def _as_sent(request: Request) -> list[Any]:
    here, there, *becomes = request
    return [tuple(here), tuple(there), *map(str, becomes)]


class RefereedGame(Game[Position]):
    """Every click is a message to a referee, and the board shows only what the referee says."""

    def __init__(self, position: Position) -> None:
        self.choice = ipywidgets.Dropdown(
            options=list(_PROMOTIONS),
            description="A pawn becomes",
            style={"description_width": "auto"},
        )
        self.choice.layout.width = "210px"
        self.start = position
        self._told: list[Request] | None = None  # the moves that the referee has been sent
        puzzle = f"{position!r} {position.castling} {position.passed} {position.jumper}"
        title = re.sub(r"\W+", "-", position.game.title.lower())
        super().__init__(title, puzzle, [self.choice] if "P" in position.game.kinds else [])

    def follow(self, moves: list[Request]) -> list[Position]:
        path = [self.start]
        for request in moves:
            move = path[-1].choose(*_as_sent(request))
            if isinstance(move, str):
                raise CourseError(move)
            path.append(path[-1].after(move))
        return path

    def _start_referee(self) -> None:
        """A referee cannot take a move back, so a new one is told the game so far."""
        self.shell = Shell()
        self.referee = self.shell.spawn(referee, self.start)
        self.position: Position = self._ask("position")
        self._first = len(self.shell.history().events)  # the film leaves out the setting up
        self._messages: list[Event] = []  # of the latest move
        self._told = []
        for request in self.work.value:
            self._play(request)
        self.chosen: Square | None = self.position.jumper

    def _play(self, request: Request) -> str:
        """Send a move to the referee. Returns its objection, if it has one."""
        since = len(self.shell.history().events)
        verdict, words = self._ask("play", *_as_sent(request))
        self._messages = [e for e in self.shell.history().events[since:] if e.kind != "take"]
        if verdict == "no":
            return f"No. {words}"
        self._told = [*(self._told or []), request]
        self.position = self._ask("position")
        self.chosen = self.position.jumper
        return ""

    def _ask(self, *request: object) -> Any:
        self.shell.send(self.referee, (self.shell, *request))
        return self.shell.flush()[0]

    def pick(self, part: str) -> None:
        square, here, position = square_of(part), self.chosen, self.position
        is_own = square in position.pieces and position.pieces[square].side == position.side
        if here is None or is_own:
            self.chosen = square if is_own else None
            return self.redraw("" if is_own else str(position.choose(square, square)))
        choice = _PROMOTIONS[self.choice.value]
        request = [here, square] if choice == "Q" else [here, square, choice]
        if objection := self._play(request):
            return self.redraw(objection)
        self.make(request)

    def redraw(self, remark: str = "") -> None:
        if self._told != self.work.value:
            self._start_referee()
        caption, moves = self.position.status(), self.position.moves()
        marks: dict[Square, str] = {}
        if self.chosen:
            marks = {move.there: "legal" for move in moves if move.here == self.chosen}
            caption += f" Circles mark the {count(len(marks), 'legal square')} for "
            caption += f"{self.position.called(self.chosen)}. Try any other, to hear why not."
            marks[self.chosen] = "written"
        elif moves:
            caption += " Click a piece, and then a square."
        board = self.position.picture(marks, clickable=True)
        room = layout.PAGE - board.width - 16
        chart = layout.words("The messages of each move will appear here.").within(room, 60)
        if self._messages:
            chart = Chart(self._messages, room).frame(len(self._messages), mailboxes=False)
        both = replace(layout.row([board, chart], gap=16), width=layout.PAGE)
        self.show(replace(both, height=max(board.height, 400)).saying(remark or caption))

    def film(self, draw: Draw | None = None) -> Film:
        """The messages of the game so far."""
        film = self.shell.film()
        return Film(film.steps[self._first - 1 :], film.frame)


def board(position: Position) -> RefereedGame:
    """Play chess, checkers or xiangqi by clicking, with the messages beside the board."""
    if not isinstance(position, Position):
        raise CourseError(f"Give a position, such as chess.start(), and not {quote(position)}.")
    return RefereedGame(position)


class Designer(Panel):
    def __init__(self, move: MoveFunction, board: Board) -> None:
        self.move, self.board = move, board
        self.ends = {"the piece": min(board), "the goal": max(board)}
        self.tool = ipywidgets.Dropdown(
            options=list(self.ends),
            description="A click moves",
            style={"description_width": "auto"},
        )
        super().__init__([self.tool])
        self._redraw()

    def pick(self, part: str) -> None:
        self.ends[self.tool.value] = square_of(part)
        try:
            self._redraw()
        except CourseError as error:
            self.show(self.picture.saying(str(error)))

    def _redraw(self) -> None:
        start, goal = self.ends.values()
        run, man = shortest_route(self.move, start, goal, self.board), {start: ("•", "black")}
        away = explore_alone(self.move, self.board, lambda moves: search.distances(start, moves))
        waves = {square: moves for square, moves in away.items() if moves}
        near = [square for square, moves in waves.items() if moves == 1]
        squares, rings = self.board.squares, dict.fromkeys(near, "legal")
        one = pictures.board(squares, man, rings, clickable=True)
        many = pictures.board(squares, man, {goal: "path"}, "squares", True, waves, run.path or ())
        journey = f"It can never reach {name(goal)}: it visits only {count(len(away), 'square')}."
        if run:
            journey = f"It reaches {name(goal)} in {count(away[goal], 'move')}."
        boards = [
            layout.titled("in one move", one),
            layout.titled("moves needed, and a shortest route", many),
        ]
        caption = f"From {name(start)}, {name_of(self.move)} has {count(len(near), 'move')}."
        self.show(layout.flow(boards, gap=30).saying(f"{caption} {journey}"))


def designer(move: MoveFunction, board: Board = CHESS_BOARD) -> Designer:
    """See where a move function reaches, and its shortest route. Click to move either end."""
    return Designer(move, Board(board))
