"""The order in which states are examined: the strategies, and the ratings that they go by."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import product
from typing import Any

from coursekit import search
from coursekit.codil.language import ParseError, plain, simplest, written
from coursekit.core.codil import Fault, Number, Statement, read, read_file
from coursekit.core.search import Search
from coursekit.core.tantalize import Dynamic, PigeonHoles, Rating, by_frontier
from coursekit.search import rules
from coursekit.search.record import Method, Record
from coursekit.search.runs import drive
from coursekit.tantalize import moving
from coursekit.tantalize.moving import Node, Space
from coursekit.tantalize.problem import GOAL, RATING, Problem

NEARNESS = 1_000  # what each move nearer the goal is worth, within BACKTRACK's reach


def explore(
    problem: Problem,
    start: Node,
    is_last: Callable[[Node], bool],
    moves: Callable[[Node], list[Node]],
    rate: Rating | None,
    limit: int,
) -> tuple[search.Run, int]:
    """Search by the problem's strategy. Returns the run, and how many states it dropped."""
    if name := problem.cost:

        def cost(here: Any, there: Any) -> Any:
            return there.value(name) - here.value(name)

        return search.uniform_cost(start, is_last, moves, cost, limit), 0
    if rate is None or ("DYNAMIC" not in problem and "PRIORITY" not in problem):

        def best_move_first(here: Node) -> list[Node]:
            return sorted(moves(here), key=rate, reverse=True) if rate else moves(here)

        operator = search.breadth_first if "SHORTEST" in problem else search.depth_first
        return operator(start, is_last, best_move_first, limit), 0
    forgetting = sum(problem.keywords.get("DYNAMIC", ()))
    if "DYNAMIC" in problem and not forgetting and not problem.memory:
        return search.best_first(start, is_last, moves, lambda node: plain(-rate(node)), limit), 0
    task, trees = rules.Problem(start, is_last, moves, None), list[Record]()

    def loop(tree: Record) -> Search:
        trees.append(tree)
        frontier: Dynamic | PigeonHoles
        if "PRIORITY" in problem:
            minimum, maximum = problem.keywords["PRIORITY"]
            boost = "MAXIMUM RATING" in problem
            frontier = PigeonHoles(tree, rate, minimum, maximum, boost, tree.drop)
        else:
            size = problem.memory or 2 * limit + 1_000
            frontier = Dynamic(tree, rate, size, forgetting, tree.drop)
        return by_frontier(tree, task.start, task.is_goal, task.moves, frontier)

    method = Method("pigeon holes" if "PRIORITY" in problem else "dynamic", second_way="a newer")
    run = drive(method, task, limit, loop)
    return run, len(trees[0].dropped)


def check_cost(name: str, here: Node, there: Node) -> None:
    """CHEAPEST can go only by a number that never falls."""
    before, after = here.value(name), there.value(name)
    if not isinstance(before, Number) or not isinstance(after, Number):
        raise Fault(f"CHEAPEST needs {name} to be a number, from START onwards.")
    if after < before:
        raise Fault(
            f"{there.action} lowers {name} from {written(before)} to {written(after)}. CHEAPEST "
            f"needs a total that never falls, as in {name} IS = {name} + 2."
        )


def rating_for(space: Space, start: Node) -> Rating | None:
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


def _own_rating(space: Space, here: Node) -> Number:
    facts = space.load(here)
    read_file(space.unit, RATING)
    rating = dict(facts.made).get(RATING)
    if not isinstance(rating, Number):
        raise Fault(f"RATING gives no number for the state {here}.")
    return rating


def _share_of_goal(space: Space, here: Node) -> Number:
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


def _near_the_goal(space: Space, start: Node, depth: int) -> dict[Hashable, int]:
    """States near the goal, with their distances from it.

    CODIL cannot be run backwards. So this steps out from the goal, and keeps a step only if
    some action leads straight back: every distance is that of a real route.
    """
    wave = _goal_states(space, start)
    distances = {space.state(goal): 0 for goal in wave}
    for distance in range(1, depth + 1):
        outward = [
            (space.state(here), there) for here in wave for there in moving.moves(space, here)
        ]
        wave = []
        for nearer, there in outward:
            there.used, state = 0, space.state(there)
            if state not in distances and nearer in map(space.state, moving.moves(space, there)):
                distances[state] = distance
                wave.append(there)
    return distances


def _goal_states(space: Space, start: Node) -> list[Node]:
    state, goals = space.problem.state, []
    for statement in space.problem.file(GOAL):
        stated = {item.name: item.values for item in statement.items if item.relation == "="}
        for name in (name for name in state if not stated.get(name)):
            raise ParseError(
                statement.line,
                "BACKTRACK sets out from the goal, so the goal must give a value to every item "
                f"of the state, and it gives none to {name}.",
            )
        for values in product(*(stated[name] for name in state)):
            known = {**start.known, **{name: (value,) for name, value in zip(state, values)}}
            if moving.is_goal(space, goal := Node(known, state)):
                goals.append(goal)
    return goals
