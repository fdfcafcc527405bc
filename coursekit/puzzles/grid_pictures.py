"""Terrain as SVG."""

import math
from collections.abc import Sequence

from coursekit.display import Picture, layout, palette, svg
from coursekit.display.grid import WALL, Square, Squares, badge
from coursekit.search.maps import Painting
from coursekit.words import number

Rows = Sequence[Sequence[float]]


def terrain_with_key(
    rows: Rows, start: Square | None, goal: Square | None, path: Sequence[Square]
) -> Picture:
    squares = Squares.fitting(len(rows[0]), len(rows), start or (0, 0), 620)
    body = (
        _ground(rows, squares) + squares.trail(path) + squares.marked_with(_ends(start, goal), {})
    )
    return layout.column([squares.picture(body, ""), layout.flow(terrain_key(rows), 18)], gap=0)


def painted_terrain(rows: Rows, painting: Painting, room: float) -> Picture:
    squares = Squares.fitting(len(rows[0]), len(rows), painting.focus, room - 36)
    marks, numbers = painting.on_squares(squares, inset=0.18 if squares.side > 9 else 0)
    body = _ground(rows, squares) + (
        marks if squares.side > 9 else svg.tag("g", marks, opacity=0.7)
    )
    body += squares.marked_with(_ends(painting.start, painting.goal), numbers)
    return squares.picture(body + squares.to_paint(), "")


def _ends(start: Square | None, goal: Square | None) -> list[tuple[Square, Picture]]:
    ends = (goal, badge("G", palette.BLUE)), (start, badge("S"))
    return [(square, picture) for square, picture in ends if square]


def _fills(rows: Rows) -> dict[float, str]:
    """A colour for each cost: white for the cheapest, and a darker brown for the dearer."""
    costs = sorted(set().union(*rows) - {math.inf})
    browns = palette.TERRAIN
    if len(costs) <= len(browns) + 1:
        fills = dict(zip(costs[1:], browns[1:] if len(costs) <= len(browns) else browns))
    else:
        fills = {cost: browns[n * len(browns) // len(costs)] for n, cost in enumerate(costs)}
    return {**fills, costs[0]: palette.WHITE, math.inf: WALL}


def _ground(rows: Rows, squares: Squares) -> str:
    fills = _fills(rows)
    return squares.ground(lambda square: fills[rows[square[1]][square[0]]])


def terrain_key(rows: Rows) -> list[Picture]:
    groups: dict[str, list[float]] = {}
    for cost, fill in sorted(_fills(rows).items()):
        groups.setdefault(fill, []).append(cost)
    key = []
    for fill, costs in groups.items():
        span = "–".join(dict.fromkeys(map(number, (costs[0], costs[-1]))))
        swatch = Picture(16, 16, svg.rect(0, 0, 16, 16, fill=fill, stroke=palette.LINE), "")
        key.append(
            layout.row([swatch, layout.words("wall" if fill == WALL else f"cost {span}")], 6)
        )
    return key
