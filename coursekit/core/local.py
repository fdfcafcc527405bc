"""Local search, as in lesson 15: keep one state, and try to lower its cost.

Each search yields every state that it stands on, with its cost. Its caller decides when to stop,
and `best_of` keeps the best. Here the states are numbers, and 7 is the cheapest.

>>> def neighbours(n):
...     return [n - 1, n + 1]
>>> best_of(hill_climb(0, neighbours, lambda n: abs(n - 7), Random(0)))
(7, 0)
>>> best_of(min_conflicts(8, Random(0)))[1]  # how many pairs of queens attack each other
0
"""

import math
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any

State = Any
Cost = Callable[[State], float]  # of a whole state, and not of a move
Walk = Iterator[tuple[State, float]]


def best_of(walk: Walk) -> tuple[State, float]:
    return min(walk, key=lambda pair: pair[1])


def hill_climb(
    start: State,
    neighbours: Callable[[State], list[State]],
    cost: Cost,
    rng: Random,
    sideways: int = 0,
) -> Walk:
    """Move to a cheapest neighbour, until none is cheaper than here.

    Up to `sideways` moves in a row may go to a neighbour that costs the same.
    """
    here, here_cost, level_moves = start, cost(start), 0
    while True:
        yield here, here_cost
        options = neighbours(here)
        costs = [cost(there) for there in options]
        if not options or min(costs) > here_cost:
            return
        lowest = min(costs)
        level_moves = level_moves + 1 if lowest == here_cost else 0
        if level_moves > sideways:
            return
        here = rng.choice([there for there, one in zip(options, costs) if one == lowest])
        here_cost = lowest


def anneal(
    start: State,
    neighbour: Callable[[State, Random], State],
    cost: Cost,
    temperatures: Iterable[float],
    rng: Random,
) -> Walk:
    """Try one random neighbour at each temperature. Take a worse one too, if it is hot enough."""
    here, here_cost = start, cost(start)
    yield here, here_cost
    for temperature in temperatures:
        there = neighbour(here, rng)
        there_cost = cost(there)
        if there_cost <= here_cost or accepts(there_cost - here_cost, temperature, rng):
            here, here_cost = there, there_cost
        yield here, here_cost


def accepts(rise: float, temperature: float, rng: Random) -> bool:
    """A rise in cost that is equal to the temperature is taken about one time in three."""
    return temperature > 0 and rng.random() < math.exp(-rise / temperature)


def cooling(hot: float, cold: float, steps: int) -> Iterator[float]:
    """Temperatures from `hot` down to `cold`, each a fixed share of the one before.

    >>> list(cooling(8, 1, steps=4))
    [8, 4.0, 2.0, 1.0]
    """
    factor = (cold / hot) ** (1 / max(1, steps - 1)) if hot else 0
    for _ in range(steps):
        yield hot
        hot *= factor


class Queens:
    """A queen in each column. Counts for each line tell at once how many attack a square."""

    def __init__(self, n: int) -> None:
        self.n, self.rows, self.attacks = n, [0] * n, 0
        self.in_row, self.rising, self.falling = [0] * n, [0] * 2 * n, [0] * 2 * n

    def seen_from(self, column: int, row: int) -> int:
        """The queens on the three lines through a square. One on the square counts three times."""
        return self.in_row[row] + self.rising[row + column] + self.falling[row - column + self.n]

    def put(self, column: int, row: int) -> None:
        self.attacks += self.seen_from(column, row)
        self.rows[column] = row
        self._count(column, row, 1)

    def lift(self, column: int) -> None:
        self._count(column, self.rows[column], -1)
        self.attacks -= self.seen_from(column, self.rows[column])

    def _count(self, column: int, row: int, change: int) -> None:
        self.in_row[row] += change
        self.rising[row + column] += change
        self.falling[row - column + self.n] += change


def min_conflicts(n: int, rng: Random) -> Walk:
    """Move a queen that is attacked to the safest row of its column, until none is attacked."""
    board = good_start(n, rng)
    yield list(board.rows), board.attacks
    while board.attacks:
        attacked = [c for c, row in enumerate(board.rows) if board.seen_from(c, row) > 3]
        column = rng.choice(attacked)
        board.lift(column)
        conflicts = [board.seen_from(column, row) for row in range(n)]
        fewest = min(conflicts)
        board.put(column, rng.choice([row for row in range(n) if conflicts[row] == fewest]))
        yield list(board.rows), board.attacks


def good_start(n: int, rng: Random) -> Queens:
    """A good start. Each queen tries some of the free rows, and takes the first that is safe."""
    board, free = Queens(n), list(range(n))
    for column in range(n):
        for _ in range(100):
            place = rng.randrange(len(free))
            if board.seen_from(column, free[place]) == 0:
                break
        board.put(column, free.pop(place))
    return board
