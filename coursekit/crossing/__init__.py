"""River crossings: a table of the two banks, and the Lee wave that finds a way across it."""

from coursekit.crossing.puzzle import Crossing

__all__ = ["Crossing"]
