"""Search operators that know no puzzle: each takes a start, a goal and a move function."""

from coursekit.search.auditing import Audit, audit
from coursekit.search.blind import bidirectional, breadth_first, depth_first
from coursekit.search.deepening import ida_star, iterative_deepening
from coursekit.search.informed import a_star, best_first, uniform_cost
from coursekit.search.run import Run
from coursekit.search.space import distances
from coursekit.search.watching import watch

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
