"""Local search: hill climbing, simulated annealing and min-conflicts, and tours of cities."""

from coursekit.local.cities import Cities
from coursekit.local.landscapes import balls, landscape
from coursekit.local.placing import backtrack_queens, repairs
from coursekit.local.runs import Run
from coursekit.local.searches import anneal, hill_climb, queens, watch

__all__ = [
    "Cities",
    "Run",
    "anneal",
    "backtrack_queens",
    "balls",
    "hill_climb",
    "landscape",
    "queens",
    "repairs",
    "watch",
]
