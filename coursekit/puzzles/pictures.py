"""Boards and their estimates as SVG. Each square of a board can be picked, by its number."""

from collections.abc import Callable, Container, Sequence
from itertools import pairwise, product
from math import isqrt

from coursekit import search
from coursekit.display import Picture, layout, palette, svg
from coursekit.errors import CourseError
from coursekit.puzzles.roads import Roads
from coursekit.words import count, number, series

CELL = 30


def marbles(board: str, clickable: bool = False) -> Picture:
    """W is white and B is black; any other marble wears its letter."""
    body = svg.rect(0, 0, CELL * len(board), CELL, rx=7, fill=palette.WOOD)
    for hole, marble in enumerate(board):
        x, y = (hole + 0.5) * CELL, CELL / 2
        fill = {"W": palette.WHITE, "B": palette.INK}.get(marble, palette.SKY)
        if marble == "_":
            shape = svg.circle(x, y, 2.5, fill=palette.MUTED)
        else:
            shape = svg.circle(x, y, 11.5, fill=fill, stroke=palette.INK, stroke_width=1.5)
        if marble not in "WB_":
            shape += svg.text(x, y, marble, 16)
        body += svg.tag("g", shape, data_pick=hole) if clickable and marble != "_" else shape
    return Picture(CELL * len(board), CELL, body, board)


def tiles(
    board: str,
    clickable: bool = False,
    marked: Container[str] = (),
    rubbed_out: Container[str] = (),
) -> Picture:
    side = isqrt(len(board))
    body = svg.rect(0, 0, CELL * side + 2, CELL * side + 2, rx=4, fill=palette.MUTED)
    for square, tile in enumerate(board):
        x, y = square % side * CELL + 1, square // side * CELL + 1
        if tile in rubbed_out:
            body += svg.rect(x + 1, y + 1, CELL - 2, CELL - 2, rx=3, fill=palette.LINE)
        elif tile != "_":
            shape = svg.rect(x + 1, y + 1, CELL - 2, CELL - 2, rx=3, fill=palette.WOOD)
            if tile in marked:
                shape = svg.rect(x + 2, y + 2, CELL - 4, CELL - 4, **layout.MARKS["this step"])
            shape += svg.text(
                x + CELL / 2, y + CELL / 2, str(int(tile, 16)), 22 if side < 4 else 19
            )
            body += svg.tag("g", shape, data_pick=square) if clickable else shape
    return Picture(CELL * side + 2, CELL * side + 2, body, in_rows(board))


def in_rows(board: str) -> str:
    """
    >>> in_rows("123_45678")
    '123/_45/678'
    """
    side = isqrt(len(board))
    return "/".join(board[first : first + side] for first in range(0, len(board), side))


def knight_route(route: Sequence[Sequence[int]]) -> Picture:
    """A chessboard with (0, 0) at the top left, and the squares of a route numbered."""
    body = ""
    for x, y in product(range(8), repeat=2):
        fill = palette.WOOD if (x + y) % 2 else palette.WHITE
        body += svg.rect(20 + 24 * x, 20 + 24 * y, 24, 24, fill=fill)
    for n in range(8):
        body += svg.text(32 + 24 * n, 8, str(n), 11) + svg.text(8, 32 + 24 * n, str(n), 11)
    centres = [(32 + 24 * x, 32 + 24 * y) for x, y in route]
    body += "".join(svg.line(*jump, palette.GREEN, 2.5) for jump in pairwise(centres))
    for step, (x, y) in enumerate(centres):
        body += svg.circle(x, y, 9, fill=palette.PALE_GREEN, stroke=palette.GREEN)
        body += svg.text(x, y, str(step))
    return Picture(212, 212, body, f"A knight's route through {series(route, 8)}")


def manhattan(board: str, goal: str) -> Picture:
    """Each misplaced tile alone on the board, with an arrow for each square of its way home."""
    side, parts, lengths = isqrt(len(board)), [], []
    for tile in sorted(t for t, right in zip(board, goal) if t not in (right, "_")):
        row, column = divmod(board.index(tile), side)
        home_row, home_column = divmod(goal.index(tile), side)
        way = [(column, r) for r in _from_to(row, home_row)]
        way += [(c, home_row) for c in _from_to(column, home_column)[1:]]
        centres = [((x + 0.5) * CELL + 1, (y + 0.5) * CELL + 1) for x, y in way]
        alone = tiles(board, marked=tile, rubbed_out=board.replace(tile, ""))
        x, y = centres[-1]
        body = alone.body + svg.rect(x - 13, y - 13, 26, 26, **layout.MARKS["frontier"])
        for (x, y), (to_x, to_y) in pairwise(centres):
            tail = x + 0.35 * (to_x - x), y + 0.35 * (to_y - y)
            body += svg.arrow(tail, (to_x, to_y), palette.INK)
        rows, columns = abs(row - home_row), abs(column - home_column)
        said = f"{count(rows, 'row')} + {count(columns, 'column')}"
        drawing = Picture(alone.width, alone.height, body, "").scaled(1.3)
        part = layout.column([drawing, layout.words(said, 13, palette.INK)], 4, centre=True)
        parts.append(layout.titled(f"tile {int(tile, 16)}", part.saying(said)))
        lengths.append(rows + columns)
    total = f"Manhattan distance: {' + '.join(map(str, lengths)) or 0} = {sum(lengths)}"
    ends = layout.gallery({"board": board, "goal": goal}, tiles)
    ways = [layout.flow(parts)] if parts else []
    return layout.column([ends, *ways, layout.words(total, 16, palette.INK)], gap=14)


def _from_to(first: int, last: int) -> range:
    step = 1 if first <= last else -1
    return range(first, last + step, step)


def last_frontier(roads: Roads, start: str, goal: str, estimate: Callable[[str], float]) -> Picture:
    """The frontier as A* takes the goal: each node's g + h, over g + its true cost left."""
    if not (run := search.a_star(start, goal, roads.moves, estimate, roads.cost)):
        raise CourseError(f"No path leads from {start} to {goal}. Choose another goal.")
    replay = run.replay()
    nodes = replay.frontier(run.examined - 1, run.generated)
    waiting = {replay.record.states[node]: replay.record.g[node] for node in nodes}
    bars = [
        (town, g, estimate(town), g + rest)
        for town, g in waiting.items()
        if (rest := search.uniform_cost(town, goal, roads.moves, roads.cost).cost) is not None
    ]
    unit = 520 / (max(max(g + h, truth) for _, g, h, truth in bars) or 1)
    height, line = 36 + 66 * len(bars), 40 + unit * waiting[goal]
    found = f"the path that A* returns costs {number(waiting[goal])}"
    body = svg.line((line, 20), (line, height), palette.GREEN, 2.5)
    body += svg.text(line, 8, found, 14, fill=palette.GREEN)
    said = []
    for n, (town, g, h, truth) in enumerate(bars):
        y = 32 + 66 * n
        body += svg.text(14, y + 24, town, 20, font_family=palette.MONO)
        body += _bar(40, y, unit * g, f"g = {number(g)}", "examined")
        body += _bar(40 + unit * g, y, unit * h, f"h = {number(h)}", "frontier")
        body += svg.text(
            48 + unit * (g + h), y + 12, f"f = {number(g + h)}", 14, "start", **svg.HALO
        )
        best = f"g + true cost left = {number(truth)}"
        body += _bar(40, y + 26, unit * truth, best, "written")
        said.append(f"{town} has g = {number(g)} and h = {number(h)}, and {best}")
    return Picture(640, height, body, f"{'; '.join(said)}; {found}.")


def _bar(x: float, y: float, width: float, words: str, mark: str) -> str:
    if not width:
        return ""
    box = svg.rect(x, y, width, 23, **{**layout.MARKS[mark], "stroke_width": 1})
    return box + svg.text(x + 8, y + 12, words, 14, "start")
