"""Sliding tiles on a 2x2, 3x3 or 4x4 board.

A board is a string, row by row, with _ for the blank and A to F for 10 to 15: "2831647_5".
A start or a goal may be in any form that `read_board` takes.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from math import isqrt
from operator import getitem
from typing import Any

from coursekit import search
from coursekit.display import Picture
from coursekit.errors import CourseError
from coursekit.puzzles import fast, pictures
from coursekit.puzzles.formats import TILES, read_board
from coursekit.search import rules
from coursekit.search.runs import path_in_words
from coursekit.words import count, quote

Written = Any  # a board, in any form that read_board takes

MOST_STORED = 25_000_000  # at 8 bytes each
_NEARLY_FINISHED = 16


def apart(square: int, other: int, side: int) -> int:
    """The rows plus the columns between two squares."""
    return abs(square // side - other // side) + abs(square % side - other % side)


_NEIGHBOURS = {
    size: [[s for s in range(size) if apart(s, blank, isqrt(size)) == 1] for blank in range(size)]
    for size in TILES
}


@rules.reversible
def moves(board: str) -> list[str]:
    """The boards that one move can make, as the blank goes up, left, right and down.

    >>> moves("2831647_5")
    ['2831_4765', '283164_75', '28316475_']
    """
    # This is every tile search's hot loop, so the whole board is checked only when it fails.
    try:
        boards = []
        for square in _NEIGHBOURS[len(board)][board.index("_")]:
            tile = board[square]
            boards.append(board.replace(tile, "*").replace("_", tile).replace("*", "_"))
        return boards
    except (KeyError, ValueError, TypeError, AttributeError):
        raise CourseError(
            f"A search of your own must write {quote(board)} as {read_board(board)!r}, or it will "
            "not know the board again. Pass its start and its goal through tiles.read_board."
        ) from None


vars(moves)["read_state"] = read_board  # for the start and the goal that a search is given


def misplaced(goal: Written) -> Callable[[str], int]:
    """An estimate: how many tiles are not on their goal squares. The blank is not a tile."""
    return tile_estimate(goal, lambda square, home: int(square != home))


def manhattan(goal: Written) -> Callable[[str], int]:
    """An estimate: the rows and columns between each tile and its goal square, added up."""
    goal = read_board(goal)
    return tile_estimate(goal, lambda square, home: apart(square, home, isqrt(len(goal))))


def linear_conflicts(goal: Written) -> Callable[[str], int]:
    """An estimate: Manhattan distance, and 2 for each tile that must step aside in its own line."""
    goal = read_board(goal)
    distance, side = manhattan(goal), isqrt(len(goal))
    lines = [slice(n * side, n * side + side) for n in range(side)]
    lines += [slice(n, None, side) for n in range(side)]
    wanted = [goal[line].replace("_", "") for line in lines]

    def estimate(board: Written) -> int:
        if type(board) is not str or len(board) != len(goal) or "_" not in board:
            board = read_pair(board, goal)[0]
        return distance(board) + 2 * sum(map(_in_the_way, map(board.__getitem__, lines), wanted))

    return estimate


@lru_cache(maxsize=1 << 17)
def _in_the_way(line: str, wanted: str) -> int:
    """How few of the tiles that belong in a line must leave it, for the rest to be in order."""
    places = [wanted.index(tile) for tile in line if tile in wanted]
    longest: list[int] = []  # for each tile, the most that can stay, with it as the last
    for place in places:
        longest.append(1 + max((n for n, p in zip(longest, places) if p < place), default=0))
    return len(places) - max(longest, default=0)


def pattern_estimate(goal: Written) -> Callable[[str], int]:
    """The estimate that `solve` uses on a 4x4 board. It is admissible, but not consistent."""
    goal = read_board(goal)
    if len(goal) != 16:
        raise CourseError(
            f"The pattern databases are for 4x4 boards, and {quote(goal)} is not one."
        )
    look_up = fast.estimate_for(goal)
    return lambda board: look_up(read_pair(board, goal)[0])


def tile_estimate(goal: Written, penalty: Callable[[int, int], int]) -> Callable[[str], int]:
    """An estimate that adds up a penalty for each tile, from a table made once."""
    goal = read_board(goal)
    table = [
        {tile: 0 if tile == "_" else penalty(square, home) for home, tile in enumerate(goal)}
        for square in range(len(goal))
    ]

    def estimate(board: Written) -> int:
        try:
            if len(board) == len(goal):
                return sum(map(getitem, table, board))
        except (KeyError, TypeError):
            pass
        return sum(map(getitem, table, read_pair(board, goal)[0]))

    return estimate


def parity(start: Written, goal: Written) -> tuple[int, int]:
    """The fewest swaps of any two squares that make the goal, and how far the blank must go.

    A move is one swap, and takes the blank one square. So a solution's length is odd or even
    with both of these numbers, and there is none if one is odd and the other even.
    """
    start, goal = read_pair(start, goal)
    board, swaps = list(start), 0
    for square, tile in enumerate(goal):
        if board[square] != tile:
            board[board.index(tile)], board[square] = board[square], tile
            swaps += 1
    return swaps, apart(start.index("_"), goal.index("_"), isqrt(len(goal)))


def solvable(start: Written, goal: Written) -> bool:
    swaps, steps = parity(start, goal)
    return swaps % 2 == steps % 2


def solve(start: Written, goal: Written, limit: int | None = None) -> search.Run:
    """A shortest solution, or at once the reason why there is none.

    A* does the small boards and the nearly finished ones. Pattern databases do the rest.
    """
    limit = rules.limit(MOST_STORED if limit is None else limit)
    start, goal = read_pair(start, goal)
    if solvable(start, goal):
        estimate = manhattan(goal)
        if len(goal) < 16 or estimate(start) <= _NEARLY_FINISHED:
            patience = limit if len(goal) < 16 else min(limit, 10_000)
            run = search.a_star(start, goal, moves, estimate, limit=patience)
            if run or len(goal) < 16:
                return replace(run, draw=draw, plays_path=True)
        return _by_patterns(start, goal, limit)
    swaps, steps = parity(start, goal)
    kind = "even", "odd"
    reason = (
        "The parity is wrong. Each move swaps two squares, and takes the blank one square. "
        f"The goal is {count(swaps, 'swap')} away, which needs an {kind[swaps % 2]} number of "
        f"moves. The blank is {count(steps, 'square')} from its place, which needs an "
        f"{kind[steps % 2]} number. No number is both."
    )
    return search.Run("parity", start, goal, "impossible", reason, draw=draw)


def _by_patterns(start: str, goal: str, limit: int) -> search.Run:
    path, length, expanded, stored = fast.solve(start, goal, limit)
    reason = (
        f"This board needs at least {length} moves, and looking for a path that long would "
        f"take room for over {count(limit, 'state')}."
    )
    return search.Run(
        "pattern databases",
        start,
        goal,
        "found" if path else "limit",
        path_in_words(length, length) if path else reason,
        path,
        length if path else None,
        examined=expanded + bool(path),
        expanded=expanded,
        stored=stored,
        draw=draw,
        plays_path=True,
        _resume=lambda more: _by_patterns(start, goal, limit + more),
    )


def draw(board: Written) -> Picture:
    """Draws a board with a tile lost or doubled too, to show a learner what they made."""
    if not (isinstance(board, str) and set(board) <= set(TILES.get(len(board), "")) and board):
        board = read_board(board)
    return pictures.tiles(board)


def draw_only(kept: str) -> Callable[[str], Picture]:
    """A drawing function that rubs the numbers off all but these tiles."""
    others = set(TILES[16]) - {*kept, "_"}
    return lambda board: pictures.tiles(board, rubbed_out=others).saying(
        f"{draw(board).description}, showing only {kept}"
    )


def read_pair(board: Written, goal: Written) -> tuple[str, str]:
    """A board and its goal, which must be of one size."""
    board, goal = read_board(board), read_board(goal)
    if len(board) != len(goal):
        raise CourseError(f"{quote(board)} and the goal {quote(goal)} must be of one size.")
    return board, goal
