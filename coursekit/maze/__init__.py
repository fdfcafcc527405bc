"""A rat in a maze: shortest paths past buttons, and sentences that tell it where to go."""

from coursekit.core.grammar import GRAMMAR
from coursekit.maze.grammar import parse
from coursekit.maze.puzzle import Maze, generate

__all__ = ["GRAMMAR", "Maze", "generate", "parse"]
