"""The order in which positions are examined: `search`'s own operators, and two of the paper's."""

from collections import deque
from collections.abc import Callable

from coursekit import search
from coursekit.codil.language import Number, plain
from coursekit.codil.model import Memory
from coursekit.search import model, rules
from coursekit.search.record import Method, Record, Steps
from coursekit.search.runs import drive
from coursekit.tantalize.problem import Problem
from coursekit.tantalize.ratings import Rating
from coursekit.tantalize.space import Position

HOLES = 5


class Dynamic:
    """MEMORY as a frontier, with a rating for an activity."""

    def __init__(self, tree: Record, rate: Rating, size: int, forgetting: Number) -> None:
        self.tree, self.rate, self.forgetting = tree, rate, forgetting
        self.memory, self.age, self.dropped = Memory[int](size), 0, 0

    def put(self, nodes: list[int]) -> None:
        # Raising each newcomer does the same as making every older entry fade.
        bonus = self.age * self.forgetting
        self.age += 1
        for node in nodes:
            self.dropped += len(self.memory.add(node, self.rate(self.tree.positions[node]) + bonus))

    def take(self) -> int | None:
        return self.memory.entries.pop(0).content if self.memory.entries else None

    def wants_again(self, position: Position) -> bool:
        return False


class PigeonHoles:
    """Above the maximum, go deeper at once. Below the minimum, drop. Between, sort into five."""

    def __init__(
        self, tree: Record, rate: Rating, minimum: Number, maximum: Number, boost: bool
    ) -> None:
        self.tree, self.rate = tree, rate
        self.minimum, self.maximum, self.boost = minimum, maximum, boost
        self.holes = [deque[int]() for _ in range(HOLES)]
        self.work, self.dropped = deque[int](), 0
        self.highest: Number | None = None  # of the ratings so far

    def put(self, nodes: list[int]) -> None:
        urgent, to_beat = [], self.highest
        for node in nodes:
            rating = self.rate(self.tree.positions[node])
            if rating > self.maximum or to_beat is None or (self.boost and rating > to_beat):
                urgent.append((-rating, node))
            elif rating < self.minimum:
                self.dropped += 1
            else:
                hole = HOLES * (rating - self.minimum) // (self.maximum - self.minimum)
                self.holes[min(hole, HOLES - 1)].append(node)
            self.highest = rating if self.highest is None else max(rating, self.highest)
        self.work.extendleft(node for _, node in sorted(urgent, reverse=True))

    def take(self) -> int | None:
        for hole in reversed(self.holes):
            if not self.work:
                self.work.extend(hole)
                hole.clear()
        return self.work.popleft() if self.work else None

    def wants_again(self, position: Position) -> bool:
        """Above the maximum the search is depth first, so it takes the newest way."""
        return self.rate(position) > self.maximum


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
    forgetting = sum(problem.keywords.get("DYNAMIC", ()))
    if "DYNAMIC" in problem and not forgetting and not problem.memory:
        return search.best_first(start, is_last, moves, lambda p: plain(-rate(p)), limit), 0
    frontiers: list[Dynamic | PigeonHoles] = []

    def loop(task: rules.Problem, tree: Record) -> Steps:
        if "PRIORITY" in problem:
            minimum, maximum = problem.keywords["PRIORITY"]
            frontiers.append(PigeonHoles(tree, rate, minimum, maximum, "MAXIMUM RATING" in problem))
        else:
            frontiers.append(Dynamic(tree, rate, problem.memory or 2 * limit + 1_000, forgetting))
        return model.best_first(task, tree, frontiers[-1])

    method = Method("pigeon holes" if "PRIORITY" in problem else "dynamic", second_way="a newer")
    run = drive(method, rules.Problem(start, is_last, moves, None), limit, loop)
    return run, frontiers[0].dropped
