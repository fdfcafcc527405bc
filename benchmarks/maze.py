"""Shortest paths in generated mazes beside networkx, and how the time grows."""

import time

import networkx as nx

from benchmarks.timing import compare
from coursekit.maze import Maze, generate


def with_networkx(maze: Maze) -> int:
    free = {
        (x, y) for y, row in enumerate(maze.rows) for x, square in enumerate(row) if square == "."
    }
    edges = (((x, y), near) for x, y in free for near in ((x + 1, y), (x, y + 1)) if near in free)
    return nx.shortest_path_length(nx.Graph(edges), maze.start, maze.goal)


if __name__ == "__main__":
    maze = generate(512, 512)
    compare(
        {"networkx": lambda: with_networkx(maze), "solve": lambda: maze.solve().cost}, repeats=3
    )
    for side, buttons, kind in [(500, 0, "a"), (1000, 0, "a"), (2000, 0, "a"), (100, 12, "b")]:
        maze = generate(side, side, buttons)
        began = time.process_time()
        assert maze.solve(kind)
        print(
            f"{side} by {side}, {buttons} buttons, kind {kind}: {time.process_time() - began:.2f} s"
        )
