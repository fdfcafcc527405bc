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
    edges: Mapping[tuple[Node, Node], str],
    path: Sequence[Node] = (),
    notes: Mapping[Node, str] | None = None,
) -> Picture:
    """Edges map to their labels. One that is not listed both ways gets an arrowhead."""
    shown = {n: layout.marked(p, "path" if n in path else "plain") for n, p in nodes.items()}
    on_path = {frozenset(pair) for pair in pairwise(path)}
    reach = [
        (places[n][0] + dx * (p.width / 2 + 2), places[n][1] + dy * (p.height / 2 + 2))
        for n, p in shown.items()
        for dx, dy in ((-1, -1), (1, 1))
    ]
    lines, labels, done = "", "", set()
    for (here, there), name in edges.items():
        if (there, here) in done or here == there:
            continue
        done.add((here, there))
        bold = frozenset((here, there)) in on_path
        colour = palette.GREEN if bold else palette.LINE
        bend = _bend(places[here], places[there], list(places.values()), shown[here].width)
        tail = _rim(shown[here], places[here], bend)
        tip = _rim(shown[there], places[there], bend)
        curve = "M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}".format(*tail, *bend, *tip)
        lines += svg.tag(
            "path", d=curve, fill="none", stroke=colour, stroke_width=4 if bold else 1.4
        )
        if (there, here) not in edges:
            lines += svg.arrowhead(bend, tip, palette.INK)
        x, y = ((a + 2 * b + c) / 4 for a, b, c in zip(tail, bend, tip))
        reach += [(x - 10, y - 10), (x + 10, y + 10)]
        if name:
            labels += svg.circle(x, y, 10, fill=palette.PAPER) + svg.text(x, y, name, 14)
    for node, note in (notes or {}).items():
        x, y = places[node][0], places[node][1] - shown[node].height / 2 - 9
        half = svg.text_width(note) / 2
        above = [n for edge in edges if node in edge for n in edge if places[n][1] < y]
        if any(places[n][0] == x for n in above):
            x += half + 6  # out of the way of an edge that comes straight down
        labels += svg.rect(x - half, y - 7, 2 * half, 14, fill=palette.PAPER)
        labels += svg.text(x, y, note, fill=palette.BLUE, font_style="italic")
        reach += [(x - half, y - 8), (x + half, y)]
    body = lines + "".join(p.centred(*places[n]) for n, p in shown.items()) + labels
    xs, ys = zip(*reach)
    moved = Picture(0, 0, body, "").at(-min(xs), -min(ys))
    return Picture(max(xs) - min(xs), max(ys) - min(ys), moved, f"A graph of {len(nodes)} nodes")


def _bend(here: Point, there: Point, others: Sequence[Point], width: float) -> Point:
    """The control point of an edge, which swerves if a node lies in its way."""
    length = math.dist(here, there)
    blocked = any(
        math.dist(here, other) + math.dist(other, there) < length + 4
        for other in others
        if other not in (here, there)
    )
    swerve = (width + 0.2 * length) / length if blocked else 0
    (x1, y1), (x2, y2) = here, there
    return (x1 + x2) / 2 + swerve * (y2 - y1), (y1 + y2) / 2 - swerve * (x2 - x1)


def _rim(picture: Picture, centre: Point, towards: Point) -> Point:
    """Where an edge leaves a node: at the side, if the node is wide."""
    dx, dy = towards[0] - centre[0], towards[1] - centre[1]
    if picture.width > 2 * picture.height and dx:
        return centre[0] + math.copysign(picture.width / 2 - 2, dx), centre[1]
    part = 1 / max(abs(dx) / (picture.width / 2 - 2), abs(dy) / (picture.height / 2 - 2))
    return centre[0] + part * dx, centre[1] + part * dy
