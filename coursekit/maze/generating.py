"""Random mazes that can always be solved."""

import random
from dataclasses import replace

from coursekit import search
from coursekit.errors import CourseError
from coursekit.maze.ground import DIRECTIONS, Square, require_size
from coursekit.maze.maze import Maze
from coursekit.words import quote

_MOST_BUTTONS = 12


def generate(width: int, height: int, buttons: int = 0, loops: float = 0.15, seed: int = 0) -> Maze:
    """A maze that can be solved as any kind. `loops` is the share of walls knocked through."""
    if not all(isinstance(n, int) for n in (width, height, buttons, seed)):
        raise CourseError("The width, height, buttons and seed are whole numbers.")
    require_size(width, height, "generate")
    if not (0 <= buttons <= _MOST_BUTTONS and isinstance(loops, int | float) and 0 <= loops <= 1):
        raise CourseError(
            f"Give from 0 to {_MOST_BUTTONS} buttons, and loops from 0 to 1, not "
            f"{buttons} and {quote(loops)}."
        )
    chance = random.Random(seed)
    rows = [["#"] * width for _ in range(height)]
    rows[0][0], trail = ".", [(0, 0)]
    while trail:  # a random depth-first walk over the even squares, breaking the walls between
        x, y = trail[-1]
        ways = [
            (dx, dy)
            for dx, dy in DIRECTIONS.values()
            if 0 <= x + 2 * dx < width
            and 0 <= y + 2 * dy < height
            and rows[y + 2 * dy][x + 2 * dx] == "#"
        ]
        if ways:
            dx, dy = chance.choice(ways)
            rows[y + dy][x + dx] = rows[y + 2 * dy][x + 2 * dx] = "."
            trail.append((x + 2 * dx, y + 2 * dy))
        else:
            trail.pop()
    for y, row in enumerate(rows):
        for x in range(1 - y % 2, width, 2):
            if chance.random() < loops:
                row[x] = "."
    free = [(x, y) for y, row in enumerate(rows) for x, square in enumerate(row) if square == "."]
    if len(free) < buttons + 2:
        raise CourseError(
            f"A maze of {width} by {height} has no room for a start, cheese and {buttons} buttons."
        )
    places: list[Square] = chance.sample(free[1:-1], buttons)
    maze = Maze(
        tuple(map("".join, rows)), free[0], free[-1], tuple(places), "c" if buttons else "a"
    )
    if buttons and not maze.solve():
        # The way to a button passes only nearer ones, so numbering by distance always works.
        distance = search.distances(maze.start, maze.neighbours, limit=len(free))
        maze = replace(maze, buttons=tuple(sorted(places, key=distance.__getitem__)))
    return maze
