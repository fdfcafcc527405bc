"""A rat in a maze: shortest paths past buttons, and sentences that tell it where to go."""

from coursekit.maze.grammar import GRAMMAR, parse
from coursekit.maze.puzzle import Maze, generate

__all__ = ["GRAMMAR", "Maze", "generate", "parse"]
