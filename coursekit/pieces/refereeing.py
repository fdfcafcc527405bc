"""The referee: the one process that holds the whole position, and directs the pieces."""

from collections.abc import Generator
from dataclasses import replace
from typing import Any

from coursekit.pieces.board import Square, between, is_square, name
from coursekit.pieces.game import Move, Position
from coursekit.pieces.piece import piece_loop
from coursekit.processes import Crash, Process, ProcessGenerator


def referee(me: Process, position: Position) -> ProcessGenerator:
    """Spawns a process for each piece, and then takes requests, strictly one at a time.

    All that it knows of how a piece moves is what that piece has told it.
    """
    game, processes = position.game, {}
    for square, piece in position.pieces.items():
        kind, team = game.kinds[piece.letter.upper()], game.team_of(piece.letter)
        rules, title = (kind.move, kind.capture), f"{kind.name} {name(square)}"
        processes[square] = me.spawn(piece_loop, *rules, square, team, game.board, name=title)
    position = yield from _as_reported(me, processes, position, list(processes))
    while True:
        match message := (yield None):
            case (Process() as asker, "play", here, there, *new) if _is_a_move(here, there, new):
                move = position.choose(here, there, *new)
                if isinstance(move, str):
                    me.send(asker, ("no", move))
                else:
                    position = yield from _carry_out(me, processes, position, move)
                    me.send(asker, ("yes", position.status()))
            case (Process() as asker, "moves"):
                me.send(asker, position.moves())
            case (Process() as asker, "position"):
                me.send(asker, position)
            case "done":
                for process in processes.values():
                    me.send(process, "done")
                return None
            case _:
                raise Crash("unknown_message", message)


def _is_a_move(here: object, there: object, new: list[object]) -> bool:
    return is_square(here) and is_square(there) and [type(one) for one in new] in ([], [str])


def _as_reported(
    me: Process, processes: dict[Square, Process], position: Position, squares: list[Square]
) -> Generator[Process, Any, Position]:
    """The position, in which the piece on each of these squares has the reach that it reports."""
    pieces = dict(position.pieces)
    for square in squares:
        me.send(processes[square], (me, "reach"))
        said = yield processes[square]
        pieces[square] = position.game.piece_with(said, square, pieces[square].letter)
    return replace(position, pieces=pieces)


def _carry_out(
    me: Process, processes: dict[Square, Process], position: Position, move: Move
) -> Generator[Process, Any, Position]:
    """Waiting for a piece's reply leaves other requests in the mailbox, so none can cut in."""
    game, parts = position.game, [move, move.partner] if move.partner else [move]
    for square in move.takes:
        me.send(processes.pop(square), "done")
    for part in parts:
        process = processes[part.there] = processes.pop(part.here)
        # A king does not know about castling, so it is walked there a square at a time.
        for square in [*(between(*part[:2]) if part.partner else []), part.there]:
            me.send(process, (me, "capture" if part.takes else "move", square))
            if (reply := (yield process)) != ("yes", square):
                raise Crash("piece_refused", reply)
    if move.becomes:
        kind = game.kinds[move.becomes.upper()]
        me.send(processes[move.there], ("promote", kind.move, kind.capture))
    arrivals = [part.there for part in parts]
    return (yield from _as_reported(me, processes, position.after_legal(move), arrivals))
