"""Constraint satisfaction: a record of a solver's domains, and the reasoning on a logic grid."""

from coursekit.logic.boards import AUSTRALIA, SUDOKU, Board
from coursekit.logic.fast import clash, tally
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
    "tally",
]
