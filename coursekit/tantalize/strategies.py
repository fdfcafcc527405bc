"""The order in which positions are examined: the strategies, and the ratings that they go by."""

from collections import deque
from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import product
from typing import Any, Protocol

from coursekit import search
from coursekit.codil.language import Fault, Number, Slip, Statement, plain, simplest, written
from coursekit.codil.model import Memory, read, read_file
from coursekit.core.search import IsGoal, Moves, Search, State, Tree
from coursekit.search import rules
from coursekit.search.record import Method, Record
from coursekit.search.runs import drive
from coursekit.tantalize import model
from coursekit.tantalize.model import Position, Space
from coursekit.tantalize.problem import GOAL, RATING, Problem

HOLES = 5
NEARNESS = 1_000  # what each move nearer the goal is worth, within BACKTRACK's reach

Rating = Callable[[Position], Number]  # unlike an estimate, it is better when it is higher


def explore(
    problem: Problem,
    start: Position,
    is_last: Callable[[Position], bool],
    moves: Callable[[Position], list[Position]],
    rate: Rating | None,
    limit: int,
) -> tuple[search.Run, int]:
    """Search by the problem's strategy. Returns the run, and how many positions it dropped."""
    if name := problem.cost:

        def cost(here: Any, there: Any) -> Any:
            return there.value(name) - here.value(name)

        return search.uniform_cost(start, is_last, moves, cost, limit), 0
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
    task, trees = rules.Problem(start, is_last, moves, None), list[Record]()

    def loop(tree: Record) -> Search:
        trees.append(tree)
        if "PRIORITY" in problem:
            minimum, maximum = problem.keywords["PRIORITY"]
            holes = PigeonHoles(tree, rate, minimum, maximum, "MAXIMUM RATING" in problem)
            return by_frontier(tree, task.start, task.is_goal, task.moves, holes)
        size = problem.memory or 2 * limit + 1_000
        return by_frontier(
            tree, task.start, task.is_goal, task.moves, Dynamic(tree, rate, size, forgetting)
        )

    method = Method("pigeon holes" if "PRIORITY" in problem else "dynamic", second_way="a newer")
    run = drive(method, task, limit, loop)
    return run, len(trees[0].dropped)


class Frontier(Protocol):
    """It holds the waiting nodes, and decides which is the best."""

    def put(self, nodes: list[int]) -> None: ...

    def take(self) -> int | None: ...

    def wants_again(self, state: State) -> bool:
        """Whether a state that has been seen, but not examined, should join once more."""


def by_frontier(
    tree: Tree, start: State, is_goal: IsGoal, moves: Moves, frontier: Frontier
) -> Search:
    """Examine whichever node the frontier offers."""
    frontier.put([tree.add(start)])
    seen, examined = {start}, set()
    while (node := frontier.take()) is not None:
        here = tree.states[node]
        if here in examined:
            continue
        if is_goal(here):
            return node
        yield node
        examined.add(here)
        children = []
        for there in moves(here):
            if there not in seen or (there not in examined and frontier.wants_again(there)):
                seen.add(there)
                children.append(tree.add(there, node))
        frontier.put(children)
    return None


class Dynamic:
    """MEMORY as a frontier, with a rating for an activity."""

    def __init__(self, tree: Record, rate: Rating, size: int, forgetting: Number) -> None:
        self.tree, self.rate, self.forgetting = tree, rate, forgetting
        self.memory, self.age = Memory[int](size), 0

    def put(self, nodes: list[int]) -> None:
        # Raising each newcomer does the same as making every older entry fade.
        bonus = self.age * self.forgetting
        self.age += 1
        for node in nodes:
            for forgotten in self.memory.add(node, self.rate(self.tree.states[node]) + bonus):
                self.tree.drop(forgotten)

    def take(self) -> int | None:
        return self.memory.entries.pop(0).content if self.memory.entries else None

    def wants_again(self, state: Position) -> bool:
        return False


class PigeonHoles:
    """Above the maximum, go deeper at once. Below the minimum, drop. Between, sort into five."""

    def __init__(
        self, tree: Record, rate: Rating, minimum: Number, maximum: Number, boost: bool
    ) -> None:
        self.tree, self.rate = tree, rate
        self.minimum, self.maximum, self.boost = minimum, maximum, boost
        self.holes = [deque[int]() for _ in range(HOLES)]
        self.work = deque[int]()
        self.highest: Number | None = None  # of the ratings so far

    def put(self, nodes: list[int]) -> None:
        urgent, to_beat = [], self.highest
        for node in nodes:
            rating = self.rate(self.tree.states[node])
            if rating > self.maximum or to_beat is None or (self.boost and rating > to_beat):
                urgent.append((-rating, node))
            elif rating < self.minimum:
                self.tree.drop(node)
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

    def wants_again(self, state: Position) -> bool:
        """Above the maximum the search is depth first, so it takes the newest way."""
        return self.rate(state) > self.maximum


def check_cost(name: str, here: Position, there: Position) -> None:
    """CHEAPEST can go only by a number that never falls."""
    before, after = here.value(name), there.value(name)
    if not isinstance(before, Number) or not isinstance(after, Number):
        raise Fault(f"CHEAPEST needs {name} to be a number, from START onwards.")
    if after < before:
        raise Fault(
            f"{there.action} lowers {name} from {written(before)} to {written(after)}. CHEAPEST "
            f"needs a total that never falls, as in {name} IS = {name} + 2."
        )


def rating_for(space: Space, start: Position) -> Rating | None:
    """The sum of whichever of RATING, DISTANCE and BACKTRACK the problem has."""
    problem, parts = space.problem, list[Rating]()
    if RATING in problem.files:
        parts.append(lambda here: _own_rating(space, here))
    if "DISTANCE" in problem:
        parts.append(lambda here: _share_of_goal(space, here))
    if "BACKTRACK" in problem:
        depth = int(problem.keywords["BACKTRACK"][0])
        near = _near_the_goal(space, start, depth)
        parts.append(lambda here: NEARNESS * (depth + 1 - near.get(space.state(here), depth + 1)))
    return (lambda here: sum(part(here) for part in parts)) if parts else None


def _own_rating(space: Space, here: Position) -> Number:
    facts = space.load(here)
    read_file(space.unit, RATING)
    rating = dict(facts.made).get(RATING)
    if not isinstance(rating, Number):
        raise Fault(f"RATING gives no number for the position {here}.")
    return rating


def _share_of_goal(space: Space, here: Position) -> Number:
    """The percentage of true items, in the statement of the goal that has the most."""
    space.load(here)
    shares = [Fraction(0)]
    for statement in space.problem.file(GOAL):
        singly = [Statement((item,), statement.line) for item in statement.items]
        if any(item.name == "EACH" for item in statement.items):
            singly = [statement]  # its items mean nothing apart
        true = sum(read(space.unit, one, obeying=False) for one in singly)
        shares.append(Fraction(100 * true, len(singly)))
    return simplest(max(shares))


def _near_the_goal(space: Space, start: Position, depth: int) -> dict[Hashable, int]:
    """States near the goal, with their distances from it.

    CODIL cannot be run backwards. So this steps out from the goal, and keeps a step only if
    some action leads straight back: every distance is that of a real route.
    """
    wave = _goal_positions(space, start)
    distances = {space.state(goal): 0 for goal in wave}
    for distance in range(1, depth + 1):
        outward = [
            (space.state(here), there) for here in wave for there in model.moves(space, here)
        ]
        wave = []
        for nearer, there in outward:
            there.used, state = 0, space.state(there)
            if state not in distances and nearer in map(space.state, model.moves(space, there)):
                distances[state] = distance
                wave.append(there)
    return distances


def _goal_positions(space: Space, start: Position) -> list[Position]:
    state, goals = space.problem.state, []
    for statement in space.problem.file(GOAL):
        stated = {item.name: item.values for item in statement.items if item.relation == "="}
        for name in (name for name in state if not stated.get(name)):
            raise Slip(
                statement.line,
                "BACKTRACK sets out from the goal, so the goal must give a value to every item "
                f"of the state, and it gives none to {name}.",
            )
        for values in product(*(stated[name] for name in state)):
            known = {**start.known, **{name: (value,) for name, value in zip(state, values)}}
            if model.is_goal(space, goal := Position(known, state)):
                goals.append(goal)
    return goals
