"""Logic grids: clues about which values share a row, and what follows from them."""

from coursekit.logic.fast import clash, tally
from coursekit.logic.model import Clue, Deduction, Puzzle, deductions

__all__ = ["Clue", "Deduction", "Puzzle", "clash", "deductions", "tally"]
