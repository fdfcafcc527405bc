"""Searches that know nothing but the moves. They report what a path costs, and ignore it."""

from itertools import pairwise

from coursekit.errors import CourseError
from coursekit.search import rules
from coursekit.search.problem import Problem
from coursekit.search.record import Method, Record, Steps
from coursekit.search.rules import LIMIT, Cost, Goal, ListedMoves, Moves, Position
from coursekit.search.run import Run, drive
from coursekit.words import label

BREADTH_FIRST = Method("breadth first", "the oldest position on the frontier")
DEPTH_FIRST = Method(
    "depth first", "from the front of the frontier, where new positions go", second_way="a newer"
)
BIDIRECTIONAL = Method("bidirectional", is_two_ended=True)

_NEEDS_BACK = "Pass back=, a function that gives the positions that lead to a position."


def breadth_first(
    start: Position, goal: Goal, moves: Moves, limit: int = LIMIT, *, cost: Cost | None = None
) -> Run:
    """Examine the oldest position on the frontier. Finds a path with the fewest moves.

    >>> breadth_first(1, 10, lambda n: [n + 1, 2 * n]).path
    [1, 2, 4, 5, 10]
    """
    problem = Problem(start, goal, moves, cost)
    start, is_goal, expand = problem.start, problem.is_goal, problem.moves

    def loop(record: Record) -> Steps:
        positions, parents, order = record.positions, record.parents, record.order
        record.add(start)
        seen, allowed = {start}, 0
        for node, here in enumerate(positions):  # the frontier is the rest of this growing list
            if is_goal(here):
                return record.finish(node)
            while len(positions) > allowed:
                allowed = yield len(positions)
            order.append(node)
            for there in expand(here):
                if there not in seen:
                    seen.add(there)
                    positions.append(there)
                    parents.append(node)
        return None

    return drive(BREADTH_FIRST, problem, loop, limit)


def depth_first(
    start: Position, goal: Goal, moves: Moves, limit: int = LIMIT, *, cost: Cost | None = None
) -> Run:
    """Follow the first move to an unexamined position, and back up only when there is none.

    >>> roads = {"S": ["A", "B"], "A": ["B", "C"], "B": ["G"], "C": []}
    >>> depth_first("S", "G", roads.get).tree()
    [(None, 'S'), ('S', 'A'), ('A', 'B'), ('B', 'G')]
    """
    problem = Problem(start, goal, moves, cost)

    def loop(record: Record) -> Steps:
        positions = record.positions
        frontier, examined, allowed = [record.add(problem.start)], set(), 0
        while frontier:
            node = frontier.pop()
            here = positions[node]
            if here in examined:
                continue  # it was reached again while it waited, and examined then
            if problem.is_goal(here):
                return record.finish(node)
            while len(positions) > allowed:
                allowed = yield len(positions)
            record.order.append(node)
            examined.add(here)
            exits = dict.fromkeys(problem.moves(here))
            children = [record.add(there, node) for there in exits if there not in examined]
            frontier.extend(reversed(children))
        return None

    return drive(DEPTH_FIRST, problem, loop, limit)


def bidirectional(
    start: Position,
    goal: Position,
    moves: Moves,
    back: Moves | None = None,
    limit: int = LIMIT,
    *,
    cost: Cost | None = None,
) -> Run:
    """Search breadth first from both ends until they meet. Finds a path with the fewest moves.

    `back(position)` gives the positions that lead to it: if every move can be undone, that is
    `moves` itself. The course's own reversible puzzles need none.
    """
    if callable(goal):
        raise CourseError(
            "A bidirectional search sets out from the goal too, so the goal must be a position, "
            "not a function. Name the position, or use breadth_first."
        )
    problem = Problem(start, goal, moves, cost)
    start, goal = problem.start, problem.goal
    if back is None and not rules.is_reversible(moves):
        raise CourseError(
            "A bidirectional search also works backwards from the goal, so it must know which "
            f"moves lead there. {_NEEDS_BACK} If every move can be undone, that is back=moves."
        )

    def both_ways() -> tuple[ListedMoves, ListedMoves]:
        if back is None:
            return problem.moves, problem.moves
        if back == moves:
            checked = rules.undoable(problem.moves, _NEEDS_BACK)
            return checked, checked
        return problem.moves, rules.listed(back)

    def loop(record: Record) -> Steps:
        if start == goal:
            return record.finish(record.add(start))
        expand = both_ways()
        seen = {start: record.add(start)}, {goal: record.add(goal)}
        frontier, allowed = [[0], [1]], 0
        # Under back=moves, a one-way move could lead to the goal unseen. Only the search from the
        # start is sure to meet it, so only that one can prove that there is no path.
        while frontier[0] and (frontier[1] or back == moves):
            side = int(0 < len(frontier[1]) < len(frontier[0]))
            layer, frontier[side] = frontier[side], []
            for node in layer:
                while len(record.positions) > allowed:
                    allowed = yield len(record.positions)
                record.order.append(node)
                for there in expand[side](record.positions[node]):
                    if there in seen[side]:
                        continue
                    seen[side][there] = record.add(there, node)
                    frontier[side].append(seen[side][there])
                    if there in seen[1 - side]:
                        ours, theirs = seen[0][there], seen[1][there]
                        record.finish(theirs if side else ours)
                        onward = record.route(theirs)[::-1]
                        _prove([record.positions[node] for node in onward], problem.moves)
                        return record.route(ours) + onward[1:]
        return None

    return drive(BIDIRECTIONAL, problem, loop, limit)


def _prove(path: list[Position], moves: ListedMoves) -> None:
    """Try forwards the half of a path that was found backwards."""
    for here, there in pairwise(path):
        if there not in moves(here):
            raise CourseError(
                f"Working backwards went from {label(there)} to {label(here)}, but there is no "
                f"move from {label(here)} to {label(there)}. {_NEEDS_BACK}"
            )
