"""Annealing on berlin52, with one neighbour and one cost for both; and 10,000 queens."""

import os
import random
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.timing import Work, compare, faster, target

STEPS, QUEENS = 100_000, 10_000


def _berlin() -> Any:
    from coursekit.local import Cities

    return Cities.load(Path(os.environ["COURSEKIT_DATA"], "tsplib/berlin52.tsp"))


def ours() -> Work:
    from coursekit.local import anneal

    cities = _berlin()
    return lambda: anneal(tuple(range(52)), cities.two_opt, cities.length, STEPS).steps


def with_simanneal() -> Work:
    from simanneal import Annealer

    cities, rng = _berlin(), random.Random(0)

    class Tours(Annealer):
        steps, Tmax, Tmin, updates, copy_strategy = STEPS, 200, 2, 0, "slice"

        def move(self) -> None:
            self.state = cities.two_opt(self.state, rng)

        def energy(self) -> float:
            return cities.length(self.state)

    return lambda: Tours(tuple(range(52))).anneal() and STEPS


def _is_solved(rows: Any) -> bool:
    lines = [{rows[column] + slope * column for column in range(QUEENS)} for slope in (-1, 0, 1)]
    return all(len(line) == QUEENS for line in lines)


def our_queens() -> Work:
    from coursekit.local import queens

    return lambda: _is_solved(queens(QUEENS).best)


def with_aima3() -> Work:
    from aima3.csp import NQueensCSP, min_conflicts

    random.seed(0)
    return lambda: _is_solved(min_conflicts(NQueensCSP(QUEENS)))


def main() -> None:
    from coursekit.local import anneal

    solvers = {"ours": our_queens, "aima3": with_aima3}
    faster(compare(f"{QUEENS:,} queens, by min-conflicts", solvers, 1), "aima3", 20)
    if "COURSEKIT_DATA" not in os.environ:
        return print("\nAnnealing is skipped: COURSEKIT_DATA is not set.")
    solvers = {"ours": ours, "simanneal": with_simanneal}
    faster(compare(f"Annealing berlin52 for {STEPS:,} steps", solvers), "simanneal", 1)
    cities, start = _berlin(), tuple(range(52))
    usual = median(anneal(start, cities.two_opt, cities.length, STEPS, n).cost for n in range(10))
    target(f"a median length of {usual:,.0f}", "within 3% of 7,542", usual <= 1.03 * 7542)
