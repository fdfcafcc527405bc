"""LOOK AHEAD: read the goal as sums of the selections, and see when one cannot come right."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from coursekit.codil.language import ParseError
from coursekit.core.codil import Formula, Item, Number, Operation, Statement, Subject, is_number
from coursekit.tantalize.problem import (
    GOAL,
    ILLEGAL,
    START,
    WORK_OUT,
    Problem,
    builds_on_earlier_rounds,
)

Sum = dict[str, Number]  # what each selection is multiplied by; "" has the part that is fixed


class LookAhead:
    """The goal's sums, and the order in which to make the choices."""

    def __init__(self, problem: Problem, line: int = 0) -> None:
        values: Mapping[str, Any] = problem.selections
        self.ranges = {n: (min(v), max(v)) for n, v in values.items() if all(map(is_number, v))}
        sums = _definitions(problem, line, {name: {name: 1} for name in self.ranges})
        self.goal = [_comparisons(statement, sums) for statement in problem.file(GOAL)]
        if not self.goal or not all(self.goal):
            raise ParseError(
                line,
                "LOOK AHEAD needs a sum of selections in each statement of the goal, such as "
                "C IS = 10 * A + B. It cannot use a product of two selections.",
            )
        self.order = list(values)
        if _any_order_will_do(problem):
            self.order.sort(key=self._impact, reverse=True)

    def _impact(self, name: str) -> Number:
        """How far this choice can move a sum."""
        least, most = self.ranges.get(name, (0, 0))
        impact: Number = max(
            abs(one.get(name, 0) * (most - least)) for sums in self.goal for one, _ in sums
        )
        return impact

    def can_meet_the_goal(self, chosen: Mapping[str, Any]) -> bool:
        """False only if no values of the other selections could meet the goal."""
        return any(all(self._can_hold(*one, chosen) for one in sums) for sums in self.goal)

    def _can_hold(self, gap: Sum, relation: str, chosen: Mapping[str, Any]) -> bool:
        least = most = gap.get("", 0)
        for name, weight in gap.items():
            if name:
                values = [chosen[name]] if name in chosen else self.ranges[name]
                ends = [weight * value for value in values]
                least, most = least + min(ends), most + max(ends)
        return (least <= 0 or relation[0] == ">") and (most >= 0 or relation[0] == "<")


def _definitions(problem: Problem, line: int, sums: dict[str, Sum]) -> dict[str, Sum]:
    """Add START's numbers, and each fact that WORK OUT makes a sum of."""
    given = list(problem.selections)
    for statement in problem.file(WORK_OUT):
        item = statement.items[0]
        if statement.items[1:] or item.relation != "=" or not item.formula or item.name in given:
            raise ParseError(
                statement.line,
                "with LOOK AHEAD, each statement of WORK OUT gives a new fact by a formula, with "
                "no test, as in AB IS = 10 * A + B. Give each unknown a selection of its own.",
            )
        given.append(item.name)
    if builds_on_earlier_rounds(problem):
        raise ParseError(
            line,
            "LOOK AHEAD chooses once from each selection, so nothing may be counted, and WORK OUT "
            "must give each fact before it reads it.",
        )
    first = [statement.items for statement in problem.file(START)]
    if all(len(items) == 1 and items[0].relation == "=" for items in first):
        for name, values in {item.name: item.values for (item,) in first}.items():
            if name not in given and values and isinstance(values[-1], Number):
                sums[name] = {"": values[-1]}
    for statement in problem.file(WORK_OUT):
        if one := _sum_of(statement.items[0].formula, sums):
            sums[statement.items[0].name] = one
    return sums


def _any_order_will_do(problem: Problem) -> bool:
    """Whether what is illegal after some of the choices is still illegal after them all."""
    worked_out = {statement.items[0].name for statement in problem.file(WORK_OUT)}
    first = [statement.items[-1] for statement in problem.file(START)]
    tests = [item for statement in problem.file(ILLEGAL) for item in statement.items]
    return all(item.relation and item.name not in worked_out for item in first) and all(
        item.relation and not item.negated and item.name != "EACH" for item in tests
    )


def _comparisons(statement: Statement, sums: Mapping[str, Sum]) -> list[tuple[Sum, str]]:
    """Those of its tests that compare sums, each as a sum and its relation to 0."""
    if any(item.name == "EACH" for item in statement.items):
        return []
    return [(gap, item.relation) for item in statement.items if (gap := _gap(item, sums))]


def _gap(item: Item, sums: Mapping[str, Sum]) -> Sum | None:
    """A test's left side minus its right, if both are sums."""
    if item.negated or item.relation not in ("=", "<", "<=", ">", ">="):
        return None
    right = item.formula
    if not right and len(item.values) == 1 and isinstance(item.values[0], Number):
        right = (item.values[0],)
    return _sum_of((Subject(item.name), *right, Operation("-", 2)), sums) if right else None


def _sum_of(formula: Formula, sums: Mapping[str, Sum]) -> Sum | None:
    stack: list[Sum] = []
    for part in formula:
        if isinstance(part, Operation):
            one = _combined(part.symbol, stack[-part.operands], stack[-1])
            del stack[-part.operands :]
        elif isinstance(part, Subject):
            one = sums.get(part.name)
        else:
            one = None if isinstance(part, str) else {"": part}
        if one is None:
            return None
        stack.append(one)
    return stack[0]


def _combined(symbol: str, left: Sum, right: Sum) -> Sum | None:
    if symbol in ("+", "-"):
        sign = 1 if symbol == "+" else -1
        return {name: left.get(name, 0) + sign * right.get(name, 0) for name in left | right}
    if symbol == "MINUS":
        return _combined("-", {}, right)
    if symbol == "*" and list(left) == [""]:
        left, right = right, left
    if list(right) != [""] or not (symbol == "*" or (symbol == "/" and right[""])):
        return None
    factor = right[""] if symbol == "*" else 1 / Fraction(right[""])
    return {name: weight * factor for name, weight in left.items()}
