"""River crossings: a table of the two banks, and the Lee wave that finds a way across it."""

from coursekit.crossing.crossing import Crossing

__all__ = ["Crossing"]
