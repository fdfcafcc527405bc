"""Boards and maps as SVG. Each square of a board can be picked, by its number."""

from collections.abc import Container, Mapping, Sequence
from itertools import pairwise, product
from math import isqrt

from coursekit.display import Picture, as_text, graph, layout, palette, svg
from coursekit.display.svg import Point
from coursekit.words import number, series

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


def road_map(
    lengths: Mapping[tuple[str, str], float],
    places: Mapping[str, Point],
    path: Sequence[str],
    estimates: Mapping[str, float],
) -> Picture:
    """Lengths are shown unless they are all 1."""
    measured = set(lengths.values()) != {1}
    edges = {road: number(length) if measured else "" for road, length in lengths.items()}
    towns = {town: as_text(town).scaled(0.85) for road in lengths for town in road}
    if places:
        spots = {town: (52 * places[town][0], 75 * places[town][1]) for town in towns}
    else:
        spots = graph.columns(_layers(list(lengths)), 105, 110 if estimates else 80)
    notes = {town: f"est. {number(value)}" for town, value in estimates.items()}
    roads = [
        f"{here}{'–' if (there, here) in edges else '→'}{there} {length}".strip()
        for (here, there), length in edges.items()
        if here < there or (there, here) not in edges
    ]
    description = f"A map with the roads {series(roads, 30)}."
    if notes:
        description += (
            f" Estimates: {series((f'{t} {number(e)}' for t, e in estimates.items()), 30)}."
        )
    if path:
        description += f" The path through {series(path, 30)} is marked."
    return graph.graph(towns, spots, edges, path, notes).saying(description)


def _layers(roads: list[tuple[str, str]]) -> list[list[str]]:
    """Towns in columns, spreading from the first that was named; islands come after."""
    left = dict.fromkeys(town for road in roads for town in road)
    layers: list[list[str]] = []
    while left:
        last = layers[-1] if layers else []
        layer = [t for near in last for t in left if (near, t) in roads] or [next(iter(left))]
        layers.append(list(dict.fromkeys(layer)))
        left = {town: None for town in left if town not in layer}
    return layers
