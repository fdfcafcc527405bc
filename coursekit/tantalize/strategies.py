"""The order in which positions are examined: `search`'s own operators, and two of the paper's."""

from collections import deque
from collections.abc import Callable
from typing import Protocol

from coursekit import search
from coursekit.codil.memory import Memory
from coursekit.codil.values import Number, plain
from coursekit.search import problem as search_problem
from coursekit.search.record import Method, Record, Steps
from coursekit.search.run import drive
from coursekit.tantalize.problem import Problem
from coursekit.tantalize.ratings import Rating
from coursekit.tantalize.space import Position

HOLES = 5


class Frontier(Protocol):
    """Holds the nodes of a search's record."""

    def put(self, rated: list[tuple[Number, int]]) -> int:
        """Take in one position's children, and say how many nodes had to be dropped."""

    def take(self) -> int | None: ...

    def goes_deeper(self, rating: Number) -> bool:
        """Whether such a position is followed at once, even if it is waiting already."""


class Dynamic:
    """MEMORY as a frontier, with a rating for an activity."""

    def __init__(self, size: int, forgetting: Number) -> None:
        self.memory, self.forgetting, self.age = Memory[int](size), forgetting, 0

    def put(self, rated: list[tuple[Number, int]]) -> int:
        # Raising each newcomer does the same as making every older entry fade.
        bonus = self.age * self.forgetting
        self.age += 1
        return sum(len(self.memory.add(node, rating + bonus)) for rating, node in rated)

    def take(self) -> int | None:
        return self.memory.entries.pop(0).content if self.memory.entries else None

    def goes_deeper(self, rating: Number) -> bool:
        return False


class PigeonHoles:
    """Above the maximum, go deeper at once. Below the minimum, drop. Between, sort into five."""

    def __init__(self, minimum: Number, maximum: Number, boost: bool) -> None:
        self.minimum, self.maximum, self.boost = minimum, maximum, boost
        self.holes = [deque[int]() for _ in range(HOLES)]
        self.work = deque[int]()
        self.record: Number | None = None  # the highest rating so far

    def put(self, rated: list[tuple[Number, int]]) -> int:
        urgent, dropped, record = [], 0, self.record
        for rating, node in rated:
            if rating > self.maximum or record is None or (self.boost and rating > record):
                urgent.append((-rating, node))
            elif rating < self.minimum:
                dropped += 1
            else:
                hole = HOLES * (rating - self.minimum) // (self.maximum - self.minimum)
                self.holes[min(hole, HOLES - 1)].append(node)
            self.record = rating if self.record is None else max(rating, self.record)
        self.work.extendleft(node for _, node in sorted(urgent, reverse=True))
        return dropped

    def take(self) -> int | None:
        for hole in reversed(self.holes):
            if not self.work:
                self.work.extend(hole)
                hole.clear()
        return self.work.popleft() if self.work else None

    def goes_deeper(self, rating: Number) -> bool:
        return rating > self.maximum


def explore(
    problem: Problem,
    start: Position,
    is_last: Callable[[Position], bool],
    moves: Callable[[Position], list[Position]],
    rate: Rating | None,
    limit: int,
) -> tuple[search.Run, int]:
    """Search by the problem's strategy. Returns the run, and how many positions it dropped."""
    operator = search.breadth_first if "SHORTEST" in problem else search.depth_first
    if rate is None:
        return operator(start, is_last, moves, limit), 0
    if "DYNAMIC" not in problem and "PRIORITY" not in problem:
        return operator(
            start, is_last, lambda p: sorted(moves(p), key=rate, reverse=True), limit
        ), 0
    if "PRIORITY" in problem:
        minimum, maximum = problem.keywords["PRIORITY"]
        holes = PigeonHoles(minimum, maximum, "MAXIMUM RATING" in problem)
        return _with_frontier("pigeon holes", holes, start, is_last, moves, rate, limit)
    forgetting = sum(problem.keywords["DYNAMIC"])
    if not forgetting and not problem.memory:
        return search.best_first(start, is_last, moves, lambda p: plain(-rate(p)), limit), 0
    memory = Dynamic(problem.memory or 2 * limit + 1_000, forgetting)
    return _with_frontier("dynamic", memory, start, is_last, moves, rate, limit)


def _with_frontier(
    method: str,
    frontier: Frontier,
    start: Position,
    is_last: Callable[[Position], bool],
    moves: Callable[[Position], list[Position]],
    rate: Rating,
    limit: int,
) -> tuple[search.Run, int]:
    dropped = 0

    def loop(record: Record) -> Steps:
        nonlocal dropped
        positions, allowed = record.positions, 0
        met, examined = {start}, set[Position]()
        frontier.put([(rate(start), record.add(start))])
        while (node := frontier.take()) is not None:
            if positions[node] in examined:
                continue
            if is_last(positions[node]):
                return record.finish(node)
            while len(positions) > allowed:
                allowed = yield len(positions)
            record.order.append(node)
            examined.add(positions[node])
            children = []
            for there in dict.fromkeys(moves(positions[node])):
                if there not in examined:
                    rating = rate(there)
                    if there not in met or frontier.goes_deeper(rating):
                        met.add(there)
                        children.append((rating, record.add(there, node)))
            dropped += frontier.put(children)
        return None

    problem = search_problem.Problem(start, is_last, moves, None)
    return drive(Method(method, second_way="a newer"), problem, loop, limit), dropped
