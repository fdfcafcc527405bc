"""Constraint satisfaction, as in lesson 10: give each variable a value, so that all rules hold.

A rule joins two variables. Colour three regions that all touch, if A is red and B is not blue:

>>> domains = {"A": {"red"}, "B": {"red", "green"}, "C": {"red", "green", "blue"}}
>>> def different(x, y):
...     return x != y
>>> arcs = arcs_of(domains, [("A", different, "B"), ("B", different, "C"), ("A", different, "C")])
>>> list(solutions(domains, arcs))
[{'A': 'red', 'B': 'green', 'C': 'blue'}]
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

Variable = Any
Domains = dict[Variable, set[Any]]  # the values that each variable could still have
Allowed = Callable[[Any, Any], bool]  # whether two values may go together
Arcs = dict[Variable, list[tuple[Variable, Allowed]]]  # each variable's constraints
Look = Callable[[Domains, Arcs, Variable], bool]  # may narrow the domains; False at a dead end
Choose = Callable[[Domains, list[Variable]], Variable]


def arcs_of(
    variables: Iterable[Variable], constraints: Iterable[tuple[Variable, Allowed, Variable]]
) -> Arcs:
    """Each constraint, as seen from both of its ends."""
    arcs: Arcs = {variable: [] for variable in variables}
    for a, allowed, b in constraints:
        arcs[a].append((b, allowed))
        arcs[b].append((a, swapped(allowed)))
    return arcs


def swapped(allowed: Allowed) -> Allowed:
    return lambda x, y: allowed(y, x)


# What to do after a variable has been given a value


def no_conflict(domains: Domains, arcs: Arcs, variable: Variable) -> bool:
    """Only test the value against each neighbour that has just one."""
    (x,) = domains[variable]
    for neighbour, allowed in arcs[variable]:
        if len(domains[neighbour]) == 1 and not allowed(x, min(domains[neighbour])):
            return False
    return True


def forward_checking(domains: Domains, arcs: Arcs, variable: Variable) -> bool:
    """Narrow the neighbours' domains."""
    narrow_neighbours(domains, arcs, variable)
    return all(domains.values())


def arc_consistency(domains: Domains, arcs: Arcs, variable: Variable) -> bool:
    """Narrow the neighbours' domains, and their neighbours', until nothing changes."""
    queue = deque([variable])
    while queue:
        for changed in narrow_neighbours(domains, arcs, queue.popleft()):
            if not domains[changed]:
                return False
            if changed not in queue:
                queue.append(changed)
    return True


def narrow_neighbours(domains: Domains, arcs: Arcs, variable: Variable) -> list[Variable]:
    """Remove the values that this variable does not support. List the neighbours that lost any."""
    changed = []
    for neighbour, allowed in arcs[variable]:
        kept = {y for y in domains[neighbour] if any(allowed(x, y) for x in domains[variable])}
        if kept != domains[neighbour]:
            domains[neighbour] = kept
            changed.append(neighbour)
    return changed


# Which variable to try next


def in_order(domains: Domains, waiting: list[Variable]) -> Variable:
    return waiting[0]


def fewest_values(domains: Domains, waiting: list[Variable]) -> Variable:
    return min(waiting, key=lambda variable: len(domains[variable]))


# The search


def solutions(
    domains: Domains, arcs: Arcs, look: Look = arc_consistency, choose: Choose = fewest_values
) -> Iterator[dict[Variable, Any]]:
    """Every way to give each variable a value, one at a time."""
    domains = dict(domains)
    given = [variable for variable in domains if len(domains[variable]) == 1]
    if all(look(domains, arcs, variable) for variable in given):
        waiting = [variable for variable in domains if variable not in given]
        yield from backtrack(domains, arcs, waiting, look, choose)


def backtrack(
    domains: Domains, arcs: Arcs, waiting: list[Variable], look: Look, choose: Choose
) -> Iterator[dict[Variable, Any]]:
    """Try each value of one waiting variable, and then solve for the rest."""
    if not waiting:
        yield {variable: min(values) for variable, values in domains.items()}
        return
    variable = choose(domains, waiting)
    rest = [other for other in waiting if other != variable]
    for value in sorted(domains[variable], key=repr):
        trial = domains | {variable: {value}}
        if look(trial, arcs, variable):
            yield from backtrack(trial, arcs, rest, look, choose)
