"""TANTALIZE, as in lesson 09: a problem is some CODIL files, and a state is a set of facts.

A move is an attempt at an action: put the state's facts in the unit, obey the action's file, and
test whether the result is illegal. Any search can then solve the problem.

>>> from .codil import statements
>>> unit = Unit({
...     "ADD": statements("N IS = N + 1."),
...     "DOUBLE": statements("N IS = N * 2."),
...     "ILLEGAL": statements("N = 5."),
...     "GOAL": statements("N = 10."),
... })
>>> [dict(state)["N"] for state in shortest(unit, {"N": 1}, ["ADD", "DOUBLE"])]
[1, 2, 4, 8, 9, 10]
"""

from collections import deque
from collections.abc import Callable, Mapping, Sequence

from .codil import Facts, Memory, Number, Statement, Unit, Value, read, read_file
from .search import IsGoal, Moves, Search, State, Tree, breadth_first, solve

GOAL, ILLEGAL = "GOAL", "ILLEGAL"  # the names of two files


def take(unit: Unit, action: str) -> bool:
    """Obey an action, on the facts in the unit. It is available only if some of it is obeyed."""
    return action in unit.files and read_file(unit, action)


def broken_rule(unit: Unit) -> Statement | None:
    """The first illegal statement that is true of the facts in the unit."""
    for statement in unit.files.get(ILLEGAL, ()):
        if read(unit, statement, obeying=False):
            return statement
    return None


def meets_goal(unit: Unit) -> bool:
    """Whether any statement of the goal is true. If it has none, any facts will do."""
    return not unit.files.get(GOAL) or read_file(unit, GOAL, obeying=False)


def shortest(unit: Unit, start: Mapping[str, Value], actions: Sequence[str]) -> list[State] | None:
    """Solve a problem that has no key words. A state holds the newest value of each name."""

    def is_goal(state: State) -> bool:
        unit.facts = Facts(state)
        return meets_goal(unit)

    def moves(state: State) -> list[State]:
        states = []
        for action in actions:
            unit.facts = Facts(state)
            if take(unit, action) and not broken_rule(unit):
                newest = dict(unit.facts.stack)
                states.append(frozenset(newest.items()))
        return states

    return solve(breadth_first, frozenset(start.items()), is_goal, moves)


# TANTALIZE's own strategies. Each is a frontier that goes by a rating, and may forget states.

HOLES = 5

Rating = Callable[[State], Number]  # unlike a heuristic, it is better when it is higher
Drop = Callable[[int], None]  # is told of each node that is forgotten


def by_frontier(
    tree: Tree, start: State, is_goal: IsGoal, moves: Moves, frontier: "Dynamic | PigeonHoles"
) -> Search:
    """Examine whichever node the frontier offers. The frontier must have been given this tree."""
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
    """CODIL's MEMORY as a frontier: the highest rating comes first, and the lowest is forgotten."""

    def __init__(self, tree: Tree, rate: Rating, size: int, forgetting: Number, drop: Drop) -> None:
        self.tree, self.rate, self.forgetting, self.drop = tree, rate, forgetting, drop
        self.memory, self.age = Memory[int](size), 0

    def put(self, nodes: list[int]) -> None:
        # Raising each newcomer does the same as making every older entry fade.
        bonus = self.age * self.forgetting
        self.age += 1
        for node in nodes:
            for forgotten in self.memory.add(node, self.rate(self.tree.states[node]) + bonus):
                self.drop(forgotten)

    def take(self) -> int | None:
        return self.memory.entries.pop(0).content if self.memory.entries else None

    def wants_again(self, state: State) -> bool:
        """Whether a state that has been seen, but not examined, should join once more."""
        return False


class PigeonHoles:
    """Above the maximum, go deeper at once. Below the minimum, drop. Between, wait in a hole.

    There are five holes, each for a fifth of that range, and the highest is emptied first.

    With `boost`, a rating that is the highest so far also counts as above the maximum.
    """

    def __init__(
        self, tree: Tree, rate: Rating, minimum: Number, maximum: Number, boost: bool, drop: Drop
    ) -> None:
        self.tree, self.rate, self.drop = tree, rate, drop
        self.minimum, self.maximum, self.boost = minimum, maximum, boost
        self.holes = [deque[int]() for _ in range(HOLES)]
        self.work = deque[int]()
        self.highest: Number | None = None  # of the ratings so far

    def put(self, nodes: list[int]) -> None:
        urgent, to_beat = [], self.highest  # None for the start, which is always urgent
        for node in nodes:
            rating = self.rate(self.tree.states[node])
            if rating > self.maximum or to_beat is None or (self.boost and rating > to_beat):
                urgent.append((-rating, node))
            elif rating < self.minimum:
                self.drop(node)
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

    def wants_again(self, state: State) -> bool:
        """Above the maximum the search is depth first, so it takes the newest way."""
        return self.rate(state) > self.maximum
