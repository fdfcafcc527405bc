"""How each chess piece moves on an empty board."""

from coursekit.pieces.board import Square, gaps
from coursekit.pieces.game import Kind
from coursekit.pieces.piece import by_landing, piece_loop
from coursekit.processes import Crash, Life, Process


def king(here: Square, there: Square, team: str) -> bool:
    return max(gaps(here, there)) == 1


def rook(here: Square, there: Square, team: str) -> bool:
    return 0 in gaps(here, there)


def bishop(here: Square, there: Square, team: str) -> bool:
    across, up = gaps(here, there)
    return across == up


def queen(here: Square, there: Square, team: str) -> bool:
    return rook(here, there, team) or bishop(here, there, team)


def knight(here: Square, there: Square, team: str) -> bool:
    return sorted(gaps(here, there)) == [1, 2]


def pawn(here: Square, there: Square, team: str, ranks: int = 8) -> bool:
    home, forward = (2, 1) if team == "white" else (ranks - 1, -1)
    advance = (there[1] - here[1]) * forward
    return here[0] == there[0] and (advance == 1 or advance == 2 and here[1] == home)


def pawn_capture(here: Square, there: Square, team: str) -> list[Square]:
    forward = 1 if team == "white" else -1
    return [there] if abs(there[0] - here[0]) == 1 and there[1] - here[1] == forward else []


KINDS = {
    letter: Kind(move.__name__, move, by_landing(move))
    for letter, move in zip("KQRBN", (king, queen, rook, bishop, knight))
} | {"P": Kind("pawn", pawn, pawn_capture)}


def by_name(me: Process, name: str, square: Square, team: str) -> Life:
    """A piece that looks up its functions in its process dictionary."""
    me.dictionary |= {kind.name: (kind.move, kind.capture) for kind in KINDS.values()}
    if name not in me.dictionary:
        raise Crash("unknown_piece", name)
    move, capture = me.dictionary[name]
    return (yield from piece_loop(me, move, capture, square, team))
