"""Search, as in lessons 03 and 04: find a path from a start to a goal, one move at a time.

>>> def moves(n):
...     return [n + 1, 2 * n]
>>> solve(breadth_first, 1, lambda n: n == 10, moves)
[1, 2, 4, 5, 10]

The goal is a function that tests a state, and a search is run by `solve`. Two things let a search
be drawn and paused.

- The *frontier*, where things wait to be examined, holds *nodes*. A node is a number, which
  `tree.add` gives to a state and its parent.
- A search says `yield node` before it tries that node's moves. Its caller may go on, or stop.

Each search returns the goal's node, or None if there is no path.
"""

import math
from collections import deque
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import Any

State = Any  # any value that can be in a set
IsGoal = Callable[[State], bool]
Moves = Callable[[State], Iterable[State]]  # the states that are one move away
Cost = Callable[[State, State], float]  # of one move
Heuristic = Callable[[State], float]  # an estimate of the cost from a state to a goal
Search = Generator[int, None, int | None]  # yields nodes, and returns the goal's or None

ROOT = -1  # stands for the parent of a node that has none


@dataclass
class Tree:
    """The search tree. Node n has the state `states[n]`, and was reached from `parents[n]`."""

    states: list[State] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    g: list[float] = field(default_factory=list)  # the cost from the start, if the search uses it
    h: list[float] = field(default_factory=list)  # the heuristic, likewise
    # Leave the rest until you come to their searches.
    # A bidirectional search notes where its halves meet, as one node of each.
    meeting: tuple[int, int] | None = None
    # A deepening search notes these. `bounds` and `deepest_stack` are only for showing afterwards.
    beyond: set[State] = field(default_factory=set)  # the states that the latest bound cut off
    unexpanded: set[int] = field(default_factory=set)  # nodes whose moves were not tried
    bounds: dict[int, float] = field(default_factory=dict)  # the bound that goes with each root
    deepest_stack: int = 0  # the most nodes that it needed at one time

    def add(self, state: State, parent: int = ROOT) -> int:
        self.states.append(state)
        self.parents.append(parent)
        return len(self.states) - 1

    def add_priced(self, state: State, parent: int, g: float, h: float) -> int:
        self.g.append(g)
        self.h.append(h)
        return self.add(state, parent)

    def route(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        nodes = []
        while node != ROOT:
            nodes.append(node)
            node = self.parents[node]
        return nodes[::-1]

    def solution(self, node: int) -> list[int]:
        """The nodes from the start to the goal, given the node that a search returned."""
        if self.meeting is None:
            return self.route(node)
        from_start, from_goal = self.route(self.meeting[0]), self.route(self.meeting[1])
        return from_start + from_goal[::-1][1:]  # the state where they meet is in both


def solve(search: Callable[..., Search], *problem: Any, **named: Any) -> list[State] | None:
    """Run a search to its end, and return the path."""
    tree = Tree()
    steps = search(tree, *problem, **named)
    try:
        while True:
            next(steps)
    except StopIteration as stop:  # this is how a generator's return value arrives
        if stop.value is None:
            return None
        return [tree.states[node] for node in tree.solution(stop.value)]


# Blind search


def breadth_first(tree: Tree, start: State, is_goal: IsGoal, moves: Moves) -> Search:
    """Examine the oldest node on the frontier. Finds a path with the fewest moves."""
    frontier, seen = deque([tree.add(start)]), {start}
    while frontier:
        node = frontier.popleft()
        here = tree.states[node]
        if is_goal(here):
            return node
        yield node
        for there in moves(here):
            if there not in seen:
                seen.add(there)
                frontier.append(tree.add(there, node))
    return None


def depth_first(tree: Tree, start: State, is_goal: IsGoal, moves: Moves) -> Search:
    """Examine the newest node on the frontier. The path may be long."""
    frontier, examined = [tree.add(start)], set()
    while frontier:
        node = frontier.pop()
        here = tree.states[node]
        if here in examined:
            continue  # a newer node has examined this state
        if is_goal(here):
            return node
        yield node
        examined.add(here)
        options = dict.fromkeys(moves(here))  # each only once, and in order
        children = [tree.add(there, node) for there in options if there not in examined]
        frontier.extend(reversed(children))  # so that the first move is on top
    return None


def bidirectional(
    tree: Tree, start: State, goal: State, moves: Moves, back: Moves, trusts_back: bool = True
) -> Search:
    """Search breadth first from both ends, a layer at a time, until they meet.

    Here the goal is a state, and `back(state)` gives the states that lead to it. If `back` may
    miss some, pass `trusts_back=False`: running out of them is then no proof that there is no path.

    >>> solve(bidirectional, 1, 4, lambda n: [n + 1], lambda n: [n - 1])
    [1, 2, 3, 4]
    """
    if start == goal:
        return tree.add(start)
    nodes = [{start: tree.add(start)}, {goal: tree.add(goal)}]  # side 0 goes forward, 1 back
    frontiers = [[start], [goal]]
    while frontiers[0] and (frontiers[1] or not trusts_back):
        side = 1 if 0 < len(frontiers[1]) < len(frontiers[0]) else 0  # the smaller, if it has any
        ours, theirs = nodes[side], nodes[1 - side]
        step = moves if side == 0 else back
        layer, frontiers[side] = frontiers[side], []
        for here in layer:
            node = ours[here]
            yield node
            for there in step(here):
                if there not in ours:
                    ours[there] = tree.add(there, node)
                    frontiers[side].append(there)
                    if there in theirs:
                        tree.meeting = nodes[0][there], nodes[1][there]
                        return ours[there]
    return None


# Search by cost. Sums of floats are not exact, and two ways of equal cost must still tie.
# On a first reading, take `exceeds(a, b)` for `a > b`, and `rounded(a)` for `a`.


def exceeds(value: float, bound: float) -> bool:
    """Greater, by more than rounding could explain.

    >>> 0.1 + 0.2 > 0.3, exceeds(0.1 + 0.2, 0.3), exceeds(1e15 + 1, 1e15)
    (True, False, True)
    """
    if value <= bound:
        return False
    if is_exact(value) and is_exact(bound):
        return True
    return not math.isclose(value, bound, rel_tol=1e-12)


def rounded(value: float) -> float:
    """To 12 digits, so that values which differ only by rounding become equal."""
    return value if type(value) is int or is_exact(value) else float(f"{value:.12g}")


def is_exact(value: float) -> bool:
    """True of integers, fractions and whole floats. In other floats an error may hide."""
    return not isinstance(value, float) or value.is_integer()


def uniform_cost(tree: Tree, start: State, is_goal: IsGoal, moves: Moves, cost: Cost) -> Search:
    """Examine the node with the lowest g, and on a tie the oldest. Finds a cheapest path.

    >>> roads = {"S": {"A": 1, "G": 9}, "A": {"G": 2}, "G": {}}
    >>> solve(uniform_cost, "S", lambda town: town == "G", roads.get, lambda a, b: roads[a][b])
    ['S', 'A', 'G']
    """
    frontier: list[tuple[float, int]] = [(0, tree.add_priced(start, ROOT, 0, 0))]
    cheapest: dict[State, float] = {start: 0}
    while frontier:
        _, node = heappop(frontier)
        here = tree.states[node]
        if tree.g[node] > cheapest[here]:
            continue  # a cheaper way here has been found since
        if is_goal(here):
            return node
        yield node
        for there in moves(here):
            g = tree.g[node] + cost(here, there)
            if there not in cheapest or exceeds(cheapest[there], g):
                cheapest[there] = g
                heappush(frontier, (rounded(g), tree.add_priced(there, node, g, 0)))
    return None


# Search with a heuristic


def best_first(
    tree: Tree, start: State, is_goal: IsGoal, moves: Moves, heuristic: Heuristic
) -> Search:
    """Examine the node with the lowest h, and on a tie the oldest. The path may be long."""
    h = heuristic(start)
    tree.h.append(h)
    frontier, seen = [(h, tree.add(start))], {start}
    while frontier:
        _, node = heappop(frontier)
        here = tree.states[node]
        if is_goal(here):
            return node
        yield node
        for there in moves(here):
            if there not in seen:
                seen.add(there)
                h = heuristic(there)
                tree.h.append(h)
                heappush(frontier, (h, tree.add(there, node)))
    return None


def a_star(
    tree: Tree, start: State, is_goal: IsGoal, moves: Moves, heuristic: Heuristic, cost: Cost
) -> Search:
    """Examine the node with the lowest g + h. On a tie, take the lowest h, and then the oldest.

    Finds a cheapest path if the heuristic is never too high.
    """
    h = heuristic(start)
    frontier = [(h, h, tree.add_priced(start, ROOT, 0, h))]
    cheapest: dict[State, float] = {start: 0}
    while frontier:
        _, _, node = heappop(frontier)
        here = tree.states[node]
        if tree.g[node] > cheapest[here]:
            continue  # a cheaper way here has been found since
        if is_goal(here):
            return node
        yield node
        for there in moves(here):
            g = tree.g[node] + cost(here, there)
            if there not in cheapest or exceeds(cheapest[there], g):
                cheapest[there], h = g, heuristic(there)
                heappush(frontier, (rounded(g + h), h, tree.add_priced(there, node, g, h)))
    return None


# Deepening: depth first within a bound, again and again with a higher bound. These need only the
# present path and its siblings. We keep the whole tree just so that it can be drawn.

Path = dict[State, None]  # its keys are the states in order: like a list, but `in` is quick


def iterative_deepening(tree: Tree, start: State, is_goal: IsGoal, moves: Moves) -> Search:
    """The bound is on the number of moves. Finds a path with the fewest."""
    bound = 0
    while True:
        root = tree.add(start)
        tree.bounds[root], tree.beyond = bound, set()
        frontier = [(root, 0)]
        path: Path = {}
        while frontier:
            node, depth = frontier.pop()
            here = tree.states[node]
            if is_goal(here):
                return node
            yield node
            if depth == bound:
                tree.unexpanded.add(node)
                tree.beyond.add(here)
                continue
            step_to(path, here, depth)
            children = [tree.add(there, node) for there in moves(here) if there not in path]
            frontier.extend((child, depth + 1) for child in reversed(children))
            tree.deepest_stack = max(tree.deepest_stack, len(path) + len(frontier))
        if is_exhausted(tree, root):
            return None
        bound += 1


def ida_star(
    tree: Tree, start: State, is_goal: IsGoal, moves: Moves, heuristic: Heuristic, cost: Cost
) -> Search:
    """The bound is on g + h. Finds a cheapest path if the heuristic is never too high."""
    bound = at_start = heuristic(start)
    while True:
        root, next_bound = tree.add_priced(start, ROOT, 0, at_start), math.inf
        tree.bounds[root], tree.beyond = bound, set()
        frontier = [(root, 0)]
        path: Path = {}
        while frontier:
            node, depth = frontier.pop()
            here = tree.states[node]
            if is_goal(here):
                return node
            yield node
            step_to(path, here, depth)
            children = []
            for there in moves(here):
                if there not in path:
                    g, h = tree.g[node] + cost(here, there), heuristic(there)
                    if exceeds(g + h, bound):
                        tree.beyond.add(there)
                        next_bound = min(next_bound, g + h)
                    else:
                        children.append(tree.add_priced(there, node, g, h))
            frontier.extend((child, depth + 1) for child in reversed(children))
            tree.deepest_stack = max(tree.deepest_stack, len(path) + len(frontier))
        if is_exhausted(tree, root):
            return None
        bound = next_bound


def step_to(path: Path, here: State, depth: int) -> None:
    """Back up the path to the parent of a state that is `depth` moves down. Then add that state."""
    while len(path) > depth:
        path.popitem()  # which removes the newest
    path[here] = None


def is_exhausted(tree: Tree, root: int) -> bool:
    """Whether a higher bound would meet nothing new.

    In a triangle S, A, B with a bound of 2, the path S, A, B is cut off at B. But nothing is lost,
    as B's moves were tried on the shorter path S, B. We ask that of every state that was cut off.
    (IDA* makes no node for such a state, so all of its nodes were expanded.)
    """
    nodes = range(root, len(tree.states))
    expanded = {tree.states[node] for node in nodes if node not in tree.unexpanded}
    return tree.beyond.issubset(expanded)
