"""Puzzles for the search operators: marbles, sliding tiles and small road maps."""

from coursekit.puzzles import marbles, tiles
from coursekit.puzzles.roads import Roads

__all__ = ["Roads", "marbles", "tiles"]
