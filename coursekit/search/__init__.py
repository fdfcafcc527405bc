"""Search operators that know no puzzle: each takes a start, a goal and a move function."""

from coursekit.search.operators import (
    a_star,
    best_first,
    bidirectional,
    breadth_first,
    depth_first,
    ida_star,
    iterative_deepening,
    uniform_cost,
)
from coursekit.search.runs import Run
from coursekit.search.spaces import Audit, audit, distances
from coursekit.search.watcher import watch

__all__ = [
    "Audit",
    "Run",
    "a_star",
    "audit",
    "best_first",
    "bidirectional",
    "breadth_first",
    "depth_first",
    "distances",
    "ida_star",
    "iterative_deepening",
    "uniform_cost",
    "watch",
]
