"""Requirements and illegal statements, turned into the clues of a logic puzzle."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from coursekit.codil.language import ParseError, meant, subjects, written
from coursekit.codil.unit import CheckedUnit, LimitedFacts
from coursekit.core.codil import Fact, Fault, Files, Item, Statement, Value, is_number, read
from coursekit.logic.reasoning import Case, Clue, Group, Puzzle
from coursekit.tantalize.problem import MOST_ROWS, ORDER, ORDERS
from coursekit.words import count, series

MOST_VALUES, MOST_CASES, MOST_CLUES = 100, 5_000, 1_000


def puzzle_of(
    selections: Mapping[str, Sequence[Value]], files: Files, heading: str, goal_line: int
) -> Puzzle:
    """The CODIL unit tries each statement on the values that it mentions, and on no others."""
    sizes = {len(values) for values in selections.values()}
    if len(sizes) > 1:
        lengths = series((f"{name} has {len(values)}" for name, values in selections.items()), 12)
        raise ParseError(
            0, f"Each value is used once, so the lists must be of one length. {lengths}."
        )
    if len(selections) < 2:
        raise ParseError(
            0, "REQUIREMENTS matches up two selections or more, and there is only one."
        )
    if max(sizes) > MOST_ROWS or max(sizes) * len(selections) > MOST_VALUES:
        raise ParseError(
            0, f"A puzzle may have {MOST_ROWS} values in a list, and {MOST_VALUES} in all."
        )
    reader = _ClueReader(selections, files)
    reader.check_goal(goal_line)
    statements = [(one, True) for one in files["REQUIREMENTS"]]
    statements += [(one, False) for one in files["ILLEGAL"]]
    if len(statements) > MOST_CLUES:
        raise ParseError(0, f"A puzzle may have up to {MOST_CLUES:,} clues.")
    clues, cases = [], dict[str, tuple[Case, ...]]()
    for number, (statement, is_required) in enumerate(statements, 1):
        text = repr(statement)
        if text not in cases:
            cases[text] = reader.cases(statement)
        clues.append(Clue(number, statement.line, text, is_required, cases[text]))
    values = tuple(value for values in selections.values() for value in values)
    words = tuple(map(written, values))
    return Puzzle(tuple(selections), values, words, tuple(clues), reader.scale, heading)


class _ClueReader:
    """Turns a statement into the ways in which it can be true."""

    def __init__(self, selections: Mapping[str, Sequence[Value]], files: Files) -> None:
        self.selections, self.names, self.files = selections, list(selections), files
        self.size = len(selections[self.names[0]])
        self.unit = CheckedUnit(files, limit=1_000_000)
        self.scale: int | None = None

    def check_goal(self, line: int) -> None:
        goal = self.files["GOAL"]
        everything = [(name, value) for name in self.names for value in self.selections[name]]
        counts = all(item.measure == "NUMBER" for one in goal for item in one.items)
        if goal and not (counts and any(self._is_true(one, everything) for one in goal)):
            raise ParseError(
                line,
                f"a solution has {count(self.size, 'row')}, so the goal is {self.names[0]} "
                f"(NUMBER) = {self.size}, or nothing. Put anything else among the requirements.",
            )

    def cases(self, statement: Statement) -> tuple[Case, ...]:
        items, line = statement.items, statement.line
        orders = [
            (place, found)
            for place, item in enumerate(items)
            if not item.relation
            and item.name not in self.files
            and (found := re.fullmatch(ORDER, item.name))
        ]
        if not orders:
            return tuple((group,) for group in self._groups(items, line))
        place, order = orders[0]
        if len(orders) > 1 or place in (0, len(items) - 1) or items[place].negated:
            raise ParseError(
                line,
                f"an order clue has one thing on each side, as in PET = CAT; {order[0]}; PET = "
                "DOG. To deny it, put it among the illegal situations.",
            )
        sides = self._groups(items[:place], line), self._groups(items[place + 1 :], line)
        places = list(enumerate(self._scale(order[2], line)))
        spots = [(a, b) for (m, a), (n, b) in product(places, places) if n - m in ORDERS[order[1]]]
        self._limit(len(sides[0]) * len(sides[1]) * len(spots), line)
        cases = [
            (tuple({*left, a}), tuple({*right, b}))
            for left, right, (a, b) in product(*sides, spots)
        ]
        return tuple(case for case in cases if self._is_possible(case))

    def _is_possible(self, case: Case) -> bool:
        left, right = case
        distinct = all(len({value // self.size for value in one}) == len(one) for one in case)
        return distinct and not set(left) & set(right)

    def _scale(self, name: str | None, line: int) -> list[int]:
        """A selection's values in their order: by size if numbers, and otherwise as listed."""
        numeric = [n for n in self.names if all(map(is_number, self.selections[n]))]
        if not name and len(numeric) != 1:
            example = f"BEFORE IN {(numeric or self.names)[0]}"
            raise ParseError(line, f"say which selection gives the order, as in {example}.")
        name = name or numeric[0]
        if name not in self.names:
            raise ParseError(line, f"{name} is not a selection.{meant(name, self.names)}")
        index, values = self.names.index(name), list[Any](self.selections[name])
        self.scale = index if self.scale is None else self.scale
        places = sorted(range(self.size), key=lambda n: values[n] if name in numeric else n)
        return [index * self.size + place for place in places]

    def _groups(self, items: Sequence[Item], line: int) -> list[Group]:
        """Every choice of the mentioned values that makes all these items true."""
        mentioned, options = self._mentioned(items, line), []
        for name in mentioned:
            first = self.names.index(name) * self.size
            own = [i for i in items if i.name == name and i.values]
            own = [] if any(item.name == "EACH" for item in items) else own
            for value in (v for item in own if item.relation in ("=", "<>") for v in item.values):
                if value not in self.selections[name]:
                    known = map(written, self.selections[name])
                    raise ParseError(
                        line, f"{name} is never {written(value)}.{meant(str(value), known)}"
                    )
            options.append(
                [
                    (first + n, (name, value))
                    for n, value in enumerate(self.selections[name])
                    if self._is_true(Statement(tuple(own), line), [(name, value)])
                ]
            )
            if not options[-1] and len(own) > 1:
                raise ParseError(
                    line,
                    f"all the items of a clue are about one row, which has only one {name}. For "
                    f"either of two values write {name} = A & B, and otherwise make two clues.",
                )
        self._limit(prod(map(len, options)), line)
        return [
            tuple(number for number, _ in choice)
            for choice in product(*options)
            if self._is_true(Statement(tuple(items), line), [fact for _, fact in choice])
        ]

    def _mentioned(self, items: Sequence[Item], line: int) -> list[str]:
        waiting, names = list(items), set[str]()
        while waiting:
            item = waiting.pop()
            if item.measure or any(subject.measure for subject in subjects(item)):
                raise ParseError(line, f"a clue is about one row, so it cannot count: {item.text}.")
            files = map(written, item.values) if item.name == "EACH" else [item.name]
            for name in {*files, *(subject.name for subject in subjects(item))} - names:
                names.add(name)
                waiting += [i for statement in self.files.get(name, ()) for i in statement.items]
        if names.isdisjoint(self.names):
            raise ParseError(line, f"a clue must mention a selection, such as {self.names[0]}.")
        return [name for name in self.names if name in names]

    def _is_true(self, statement: Statement, facts: list[Fact]) -> bool:
        self.unit.facts = LimitedFacts(facts, room=2 * MOST_VALUES)
        try:
            return read(self.unit, statement, obeying=False)
        except Fault as fault:
            raise ParseError(fault.line, str(fault)) from None

    def _limit(self, cases: int, line: int) -> None:
        if cases > MOST_CASES:
            raise ParseError(
                line, f"this clue can be true in over {MOST_CASES:,} ways. Split it up."
            )
