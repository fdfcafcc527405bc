"""Game pieces as processes: message passing, three board games and a referee."""

from coursekit.pieces import checkers, chess, xiangqi
from coursekit.pieces.board import Board
from coursekit.pieces.game import perft
from coursekit.pieces.piece import by_landing, piece_loop, shortest_route
from coursekit.pieces.refereeing import referee
from coursekit.processes import Crash, Shell

__all__ = [
    "Board",
    "Crash",
    "Shell",
    "by_landing",
    "checkers",
    "chess",
    "perft",
    "piece_loop",
    "referee",
    "shortest_route",
    "xiangqi",
]
