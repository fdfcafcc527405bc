"""The referee: the one process that holds the whole position, and directs the pieces."""

from collections.abc import Generator
from dataclasses import replace
from typing import Any

from coursekit.pieces.board import Square, between, is_square, name
from coursekit.pieces.game import Move, Position
from coursekit.pieces.piece import Reach, piece_loop
from coursekit.processes import Crash, Life, Process


def referee(me: Process, position: Position) -> Life:
    """Spawns a process for each piece, and then takes requests, strictly one at a time.

    All that it knows of how a piece moves is what that piece has told it.
    """
    game, processes = position.game, {}
    for square, piece in position.pieces.items():
        kind, team = game.kinds[piece.letter.upper()], game.team_of(piece.letter)
        rules, title = (kind.move, kind.capture), f"{kind.name} {name(square)}"
        processes[square] = me.spawn(piece_loop, *rules, square, team, game.board, name=title)
    said = yield from _ask(me, processes, list(processes))
    pieces = {s: game.piece(piece.letter, s, said[s]) for s, piece in position.pieces.items()}
    position = replace(position, pieces=pieces)
    while True:
        match message := (yield None):
            case (Process() as asker, "play", here, there, *new) if _is_well_formed(
                here, there, new
            ):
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


def _is_well_formed(here: object, there: object, new: list[object]) -> bool:
    return is_square(here) and is_square(there) and [type(one) for one in new] in ([], [str])


def _ask(
    me: Process, processes: dict[Square, Process], squares: list[Square]
) -> Generator[Process, Any, dict[Square, Reach]]:
    """The reach of the piece on each of these squares, as it reports it."""
    said = {}
    for square in squares:
        me.send(processes[square], (me, "reach"))
        said[square] = yield processes[square]
    return said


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
    said = yield from _ask(me, processes, [part.there for part in parts])
    return game.after(
        position, move, lambda letter, square: game.piece(letter, square, said[square])
    )
