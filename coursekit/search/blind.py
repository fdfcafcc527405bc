"""Searches that know nothing but the moves."""

from coursekit.errors import CourseError
from coursekit.search import rules
from coursekit.search.record import ROOT, Record, Steps
from coursekit.search.rules import LIMIT, Goal, Moves, Position
from coursekit.search.run import Run, drive


def breadth_first(start: Position, goal: Goal, moves: Moves, limit: int = LIMIT) -> Run:
    """Examine the oldest position on the frontier. Finds a path with the fewest moves.

    >>> breadth_first(1, 10, lambda n: [n + 1, 2 * n]).path
    [1, 2, 4, 5, 10]
    """
    is_goal, expand = rules.goal_test(goal), rules.listed(moves)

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

    return drive("breadth first", start, goal, loop, limit)


def depth_first(start: Position, goal: Goal, moves: Moves, limit: int = LIMIT) -> Run:
    """Follow the first new move as far as it leads, then back up. The path may be long."""
    is_goal, expand = rules.goal_test(goal), rules.listed(moves)

    def loop(record: Record) -> Steps:
        positions = record.positions
        frontier, seen, allowed = [record.add(start)], {start}, 0
        while frontier:
            node = frontier.pop()
            if is_goal(positions[node]):
                return record.finish(node)
            while len(positions) > allowed:
                allowed = yield len(positions)
            record.order.append(node)
            first_child = len(positions)
            for there in expand(positions[node]):
                if there not in seen:
                    seen.add(there)
                    record.add(there, node)
            frontier.extend(reversed(range(first_child, len(positions))))
        return None

    return drive("depth first", start, goal, loop, limit)


def bidirectional(
    start: Position, goal: Position, moves: Moves, back: Moves | None = None, limit: int = LIMIT
) -> Run:
    """Search breadth first from both ends until they meet. Finds a path with the fewest moves.

    `back(position)` gives the positions that lead to it. Leave it out only if every move can
    be undone: meeting one that cannot is then an error.
    """
    if callable(goal):
        raise CourseError(
            "A bidirectional search sets out from the goal too, so the goal must be a position, "
            "not a function. Name the position, or use breadth_first."
        )
    rules.position(goal, "The goal")
    mend = "Pass back=, a function that gives the positions leading to a position."

    def loop(record: Record) -> Steps:
        if start == goal:
            return record.finish(record.add(start))
        forth = rules.listed(moves) if back else rules.undoable(rules.listed(moves), mend)
        expand = forth, rules.listed(back) if back else forth
        seen = {start: record.add(start)}, {goal: record.add(goal)}
        frontier, allowed = [[0], [1]], 0
        # Without `back`, a one-way move may lead to the goal unseen, so only the forward
        # search can prove that there is no path.
        while frontier[0] and (frontier[1] or not back):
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
                        if back or record.parents[theirs] == ROOT:
                            record.unexpanded.add(theirs if side else ours)
                        else:
                            forth(there)  # proves the one move of the path not yet seen forwards
                        record.order.append(theirs if side else ours)
                        return record.route(ours) + record.route(theirs)[-2::-1]
        return None

    return drive("bidirectional", start, goal, loop, limit)
