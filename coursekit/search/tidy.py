"""Where to put the nodes of a tree, so that no two overlap and parents sit over their children."""

from collections import defaultdict
from collections.abc import Sequence

Outline = list[tuple[float, float]]  # the leftmost and rightmost place on each level


def tidy(parents: Sequence[int], nodes: Sequence[int]) -> dict[int, float]:
    """Places from 0 across one tree, at least 1 apart on a level. Parents come before children."""
    children = defaultdict(list)
    for node in nodes[1:]:
        children[parents[node]].append(node)
    outlines: dict[int, Outline] = {}
    offsets: dict[int, float] = {}
    for node in reversed(nodes):
        below: Outline = []
        shift = 0.0
        for child in children[node]:
            outline = outlines.pop(child)
            shift = max(
                (right + 1 - left for (_, right), (left, _) in zip(below, outline)), default=0
            )
            moved = [(left + shift, right + shift) for left, right in outline]
            joined = [(old[0], new[1]) for old, new in zip(below, moved)]
            below = joined + below[len(joined) :] + moved[len(joined) :]
            offsets[child] = shift
        for child in children[node]:
            offsets[child] -= shift / 2
        outlines[node] = [(0, 0), *((left - shift / 2, right - shift / 2) for left, right in below)]
    places = {nodes[0]: -min(left for left, _ in outlines[nodes[0]])}
    for node in nodes[1:]:
        places[node] = places[parents[node]] + offsets[node]
    return places
