"""How promising a position is. Unlike an estimate, a rating is better when it is higher."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import product

from coursekit.codil.language import Fault, Number, Slip, Statement, simplest
from coursekit.codil.model import read, read_file
from coursekit.tantalize.problem import GOAL, RATING
from coursekit.tantalize.space import Position, Space

HOLLOW = 1_000  # what each move nearer the goal is worth, within BACKTRACK's reach

Rating = Callable[[Position], Number]


def rating_for(space: Space, start: Position) -> Rating | None:
    """The sum of whichever of RATING, DISTANCE and BACKTRACK the problem has."""
    problem, parts = space.problem, list[Rating]()
    if RATING in problem.files:
        parts.append(lambda here: _users_own(space, here))
    if "DISTANCE" in problem:
        parts.append(lambda here: _share_of_goal(space, here))
    if "BACKTRACK" in problem:
        depth = int(problem.keywords["BACKTRACK"][0])
        hollow = _hollow(space, start, depth)
        parts.append(lambda here: HOLLOW * (depth + 1 - hollow.get(space.state(here), depth + 1)))
    return (lambda here: sum(part(here) for part in parts)) if parts else None


def _users_own(space: Space, here: Position) -> Number:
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


def _hollow(space: Space, start: Position, depth: int) -> dict[Hashable, int]:
    """States near the goal, with their distances from it.

    CODIL cannot be run backwards. So this steps out from the goal, and keeps a step only if
    some action leads straight back: every distance is that of a real route.
    """
    wave = _goal_positions(space, start)
    distances = {space.state(goal): 0 for goal in wave}
    for distance in range(1, depth + 1):
        outward = [(space.state(here), there) for here in wave for there in space.moves(here)]
        wave = []
        for nearer, there in outward:
            there.used, state = 0, space.state(there)
            if state not in distances and nearer in map(space.state, space.moves(there)):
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
            if space.is_goal(goal := Position(known, state)):
                goals.append(goal)
    return goals
