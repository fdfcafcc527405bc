"""A small graph, with a picture at each node."""

import math
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from typing import TypeVar

from coursekit.display import layout, palette, svg
from coursekit.display.picture import Picture
from coursekit.display.svg import Point

Node = TypeVar("Node", bound=Hashable)


def columns(layers: Sequence[Sequence[Node]], across: float, down: float) -> dict[Node, Point]:
    """Places for nodes, one column to a layer."""
    return {
        node: (x * across, (y - (len(layer) - 1) / 2) * down)
        for x, layer in enumerate(layers)
        for y, node in enumerate(layer)
    }


def graph(
    nodes: Mapping[Node, Picture],
    places: Mapping[Node, Point],
    edges: Sequence[tuple[Node, Node]],
    path: Sequence[Node] = (),
) -> Picture:
    """An edge that is not listed both ways gets an arrowhead."""
    shown = {n: layout.marked(p, "path" if n in path else "plain") for n, p in nodes.items()}
    on_path = {frozenset(pair) for pair in pairwise(path)}
    reach = [
        (places[n][0] + dx * (p.width / 2 + 2), places[n][1] + dy * (p.height / 2 + 2))
        for n, p in shown.items()
        for dx, dy in ((-1, -1), (1, 1))
    ]
    lines, done = "", set()
    for here, there in edges:
        if (there, here) in done or here == there:
            continue
        done.add((here, there))
        bold = frozenset((here, there)) in on_path
        colour = palette.GREEN if bold else palette.LINE
        control = bend(places[here], places[there], list(places.values()), shown[here].width)
        tail = _rim(shown[here], places[here], control)
        tip = _rim(shown[there], places[there], control)
        lines += svg.curve(tail, control, tip, colour, 4 if bold else 1.4)
        if (there, here) not in edges:
            lines += svg.arrowhead(control, tip, palette.INK)
        x, y = along(tail, control, tip, 0.5)
        reach += [(x - 10, y - 10), (x + 10, y + 10)]
    body = lines + "".join(p.centred(*places[n]) for n, p in shown.items())
    xs, ys = zip(*reach)
    moved = Picture(0, 0, body, "").at(-min(xs), -min(ys))
    return Picture(max(xs) - min(xs), max(ys) - min(ys), moved, f"A graph of {len(nodes)} nodes")


def bend(here: Point, there: Point, others: Sequence[Point], width: float) -> Point:
    """The control point of an edge, which swerves if a node lies in its way."""
    length = math.dist(here, there)
    blocked = any(
        math.dist(here, other) + math.dist(other, there) < length + 4
        for other in others
        if other not in (here, there)
    )
    return swerving(here, there, width + 0.2 * length if blocked else 0)


def swerving(here: Point, there: Point, distance: float) -> Point:
    """A point so far to one side of an edge's middle."""
    return beside(((here[0] + there[0]) / 2, (here[1] + there[1]) / 2), here, there, distance)


def beside(point: Point, here: Point, there: Point, distance: float) -> Point:
    """A point moved so far, at right angles to an edge."""
    share = distance / (math.dist(here, there) or 1)
    return point[0] + share * (there[1] - here[1]), point[1] - share * (there[0] - here[0])


def along(here: Point, control: Point, there: Point, share: float) -> Point:
    """The point that is a share of the way along a curved edge."""
    x, y = (
        (1 - share) ** 2 * a + 2 * share * (1 - share) * b + share**2 * c
        for a, b, c in zip(here, control, there)
    )
    return x, y


def _rim(picture: Picture, centre: Point, towards: Point) -> Point:
    """Where an edge leaves a node: at the side, if the node is wide."""
    dx, dy = towards[0] - centre[0], towards[1] - centre[1]
    if picture.width > 2 * picture.height and dx:
        return centre[0] + math.copysign(picture.width / 2 - 2, dx), centre[1]
    part = 1 / max(abs(dx) / (picture.width / 2 - 2), abs(dy) / (picture.height / 2 - 2))
    return centre[0] + part * dx, centre[1] + part * dy
