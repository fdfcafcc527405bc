"""Constraint satisfaction: a record of a solver's domains, and the reasoning on a logic grid."""

from coursekit.logic.boards import AUSTRALIA, SUDOKU, Board, draw_colouring
from coursekit.logic.fast import clash, tally
from coursekit.logic.houses import draw_houses
from coursekit.logic.reasoning import Clue, Deduction, Puzzle, deductions
from coursekit.logic.record import Record

__all__ = [
    "AUSTRALIA",
    "SUDOKU",
    "Board",
    "Clue",
    "Deduction",
    "Puzzle",
    "Record",
    "clash",
    "deductions",
    "draw_colouring",
    "draw_houses",
    "tally",
]
