"""CODIL, the small language of lesson 08: compare items with the facts, and obey the last item.

A *statement* is a list of *items*. `LEGS > 2; DANGER = HIGH.` says "if LEGS is over 2, add the fact
that DANGER is HIGH". So an item is a test or a command, according to its place.

A *file* is a named list of statements, and is not on disk. An item that names one reads it: as a
test, which is true if any of its statements is, or as a command. Below, CAT means "lion or tiger".

>>> unit = Unit({"CAT": statements("ANIMAL = LION. ANIMAL = TIGER.")})
>>> for statement in statements("ANIMAL = TIGER. LEGS = 4. CAT; LEGS > 2; DANGER = HIGH."):
...     _ = read(unit, statement)
>>> unit.facts.stack
[('ANIMAL', 'TIGER'), ('LEGS', 4), ('DANGER', 'HIGH')]

Start at `read`, and skip each line with `unit.observer`, which is only for pictures. The `Unit`
holds the facts and the files, and is at the end. Three more things can wait for a second reading:

- `EACH = CAT; PRINT = ANIMAL.` uses a file as data, and prints each animal in turn.
- `N IS = N + 1` works out a value, and adds a newer fact. `N BECOMES N + 1` replaces the fact.
- MEMORY is a file that learns. The command REMEMBER fills it, and its most useful statements rise
  to the top. After it is read, the test $CHANGED says whether that changed any fact.
"""

import operator
from bisect import insort
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

Number = int | Fraction  # exact, so that 0.1 + 0.2 = 0.3 is true


@dataclass(frozen=True)
class Bound:
    """All that is known of a number, after obeying an item such as MELTING POINT > 300."""

    relation: str
    number: Number

    def __repr__(self) -> str:
        return f"{self.relation} {self.number}"


Value = Number | str | Bound | None  # None for a bare name, such as GORILLA
Fact = tuple[str, Value]


class Subject(NamedTuple):
    """A name that a formula looks up."""

    name: str
    measure: str = ""  # as in X (NUMBER), which counts the values of X: see `look_up`


class Operation(NamedTuple):
    symbol: str
    operands: int


Formula = tuple[Number | str | Subject | Operation, ...]  # N + 1 is written (N, 1, +)


@dataclass(frozen=True)
class Item:
    """One test or command, such as LEGS > 2."""

    name: str
    measure: str = ""
    relation: str = ""  # empty for a bare name
    values: tuple[Value, ...] = ()
    formula: Formula = ()  # in place of values, after IS
    negated: bool = False  # it begins with NOT; `result != negated` then flips a result
    text: str = ""


@dataclass(frozen=True)
class Statement:
    """Items that are read from left to right."""

    items: tuple[Item, ...]
    line: int

    def __repr__(self) -> str:
        return "; ".join(item.text for item in self.items) + "."


File = tuple[Statement, ...]
Files = Mapping[str, File]


class Fault(Exception):
    """Ends a run."""

    line = 0  # of the statement that was being read


def statements(text: str) -> File:
    """Read just three forms of item, for the examples: APE, LEGS > 2, and N IS = N + 1.

    A name is one word, and a number is whole. `coursekit.codil.run` reads the whole language.
    """

    def item(text: str) -> Item:
        words = [int(word) if word.isdigit() else word for word in text.split()]
        match words:
            case [str(name)]:
                return Item(name, text=name)
            case [str(name), "=" | "<" | ">" as relation, value] if str(value).isalnum():
                return Item(name, relation=str(relation), values=(value,), text=text.strip())
            case [str(name), "IS", "=", str(other), str(symbol), int(number)]:
                formula = Subject(other), number, Operation(symbol, 2)
                return Item(name, relation="=", formula=formula, text=text.strip())
        raise ValueError(f"{text.strip()!r} is not one of the three forms.")

    lines = [line for line in text.split(".") if line.strip()]
    return tuple(Statement(tuple(map(item, line.split(";"))), n) for n, line in enumerate(lines, 1))


# The rule


def read(unit: "Unit", statement: Statement, obeying: bool = True, start: int = 0) -> bool:
    """Compare each item with the facts, and obey the last. A false item ends the statement.

    In a condition, `obeying` is False, and the last item is compared like the others.
    """
    try:
        for place in range(start, len(statement.items)):
            item = statement.items[place]
            is_obeyed = obeying and place == len(statement.items) - 1
            unit.begin(item, is_obeyed)
            if item.name == "EACH":
                return each(unit, statement, place, obeying)
            if unit.is_a_file(item):
                unit.observer(statement, place, "command" if is_obeyed else "condition")
                result = read_file(unit, item.name, is_obeyed) != item.negated
            elif is_obeyed:
                result = obey(unit, item)
                unit.observer(statement, place, "obeyed" if result else "nothing")
            else:
                result = is_true(unit, item)
            if not is_obeyed:
                unit.observer(statement, place, "true" if result else "false")
            if not result:
                return False
    except Fault as fault:
        fault.line = fault.line or statement.line
        raise
    return True


def read_file(unit: "Unit", name: str, obeying: bool = True) -> bool:
    """As a command, read every statement. As a condition, stop at the first true one."""
    unit.go_deeper(name)
    unit.open_files.append(name)
    result = False
    if name == "MEMORY":
        result = read_memory(unit, obeying)
    else:
        for statement in unit.files[name]:
            result |= read(unit, statement, obeying)
            if result and not obeying:
                break
    unit.open_files.pop()
    return result


def read_memory(unit: "Unit", obeying: bool) -> bool:
    """Read MEMORY like a file, and then sort it by how often each statement has been of use."""
    before, result = dict(unit.facts.stack), False
    for entry in unit.memory.entries[:]:
        if read(unit, entry.content, obeying):
            entry.activity += 1
            result = True
            if not obeying:
                break
    unit.memory.sort()
    unit.changed = dict(unit.facts.stack) != before
    return result


def each(unit: "Unit", statement: Statement, place: int, obeying: bool) -> bool:
    """Use a file as data: put each record on the facts in turn, and read the later items."""
    result, name = False, statement.items[place].values[0]
    for record in unit.records(name):
        already = len(unit.facts.made)
        for item in record:
            obey(unit, item)
        borrowed = unit.facts.made[already:]  # the record's facts, which are removed again below
        del unit.facts.made[already:]
        unit.observer(statement, place, "record")
        unit.go_deeper(name)
        unit.open_records += 1
        result |= read(unit, statement, obeying, place + 1)
        unit.open_records -= 1
        for fact in borrowed:
            unit.facts.remove(fact)
        if result and not obeying:
            break
    return result


def is_true(unit: "Unit", item: Item) -> bool:
    """Compare an item with the facts. What is not known is not true."""
    if not item.relation:
        found = unit.changed if item.name == "$CHANGED" else unit.facts.newest(item.name)
        return bool(found) != item.negated
    known = look_up(unit, item.name, item.measure)
    if item.formula:
        value = evaluate(unit, item.formula)
        return (value is not None and holds(known, item.relation, value)) != item.negated
    # X = A & B is true if X is either, and X <> A & B ("not equal") if it is neither.
    test = all if item.relation == "<>" else any
    return test([holds(known, item.relation, value) for value in item.values]) != item.negated


def obey(unit: "Unit", item: Item) -> bool:
    """Add an item to the facts, or carry out its command. Says whether that could be done."""
    values: Any = item.values or [None]
    if item.formula:
        values = [evaluate(unit, item.formula)]
        if values[0] is None:
            return False
    if item.name in unit.commands:
        return unit.command(item.name, values if item.relation else ())
    if item.relation == "BECOMES":
        unit.facts.remove(unit.facts.newest(item.name))
    for value in values:
        if item.relation[:1] in ("<", ">"):
            if not is_number(value):
                raise Fault(f"{item.text} needs a number on its right.")
            value = Bound(item.relation, value)
        # MEMORY is read again and again, and would fill the facts with copies.
        if "MEMORY" in unit.open_files and unit.facts.newest(item.name) == (item.name, value):
            continue
        unit.facts.add(item.name, value)
    return True


# Values

ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "MINUS": operator.neg,
    "ABS": abs,
    "MIN": min,
    "MAX": max,
}


def is_number(value: object) -> bool:
    return type(value) in (int, Fraction)


def holds(known: Any, relation: str, value: Any) -> bool:
    """Whether what is known makes the comparison certain.

    >>> holds(Bound(">", 300), ">", 200), holds(Bound(">", 300), ">", 400)
    (True, False)
    """
    if known is None or type(value) is Bound:
        return False
    if type(known) is Bound:
        if not is_number(value):
            return False
        is_ruled_out = not ORDERS[known.relation](value, known.number)  # as 200 is by X > 300
        if relation == "<>":
            return is_ruled_out
        is_the_edge = value == known.number and relation.endswith("=")  # X >= 300, asked again
        points_the_same_way = relation[0] == known.relation[0]
        return points_the_same_way and (is_ruled_out or is_the_edge)
    if relation in ("=", "<>"):
        return bool(known == value) == (relation == "=")
    return is_number(known) and is_number(value) and bool(ORDERS[relation](known, value))


def look_up(unit: "Unit", name: str, measure: str) -> Value:
    """A name's newest value; or how many values it has; or how many older ones equal the newest."""
    if measure:
        values = unit.facts.every(name)
        return len(values) if measure == "NUMBER" else sum(v == values[-1] for v in values[:-1])
    fact = unit.facts.newest(name)
    return fact[1] if fact else None


def evaluate(unit: "Unit", formula: Formula) -> Value:
    """A formula's value, or None if it needs something that is not known."""
    stack: list[Any] = []
    for part in formula:
        if isinstance(part, Operation):  # its result takes the place of its operands
            stack[-part.operands :] = [unit.calculate(part.symbol, stack[-part.operands :])]
        elif isinstance(part, Subject):
            stack.append(unit.operand(part, formula))
        else:
            stack.append(part)
        if stack[-1] is None:
            return None
    value: Value = stack[0]
    return value


# The unit


class Unit:
    """The decision making unit: its files, its facts and its MEMORY.

    The library's subclass adds the limits, the messages, and commands such as PRINT.
    """

    commands: tuple[str, ...] = ()

    def __init__(self, files: Files) -> None:
        self.files, self.facts, self.memory = dict(files), Facts(), Memory[Statement](size=20)
        self.open_files: list[str] = []
        self.open_records = 0
        self.changed = False  # whether the last reading of MEMORY changed the facts
        # Told of each decision: the statement, the item's place in it, and what was decided.
        self.observer: Callable[[Statement, int, str], None] = lambda *decision: None

    def is_a_file(self, item: Item) -> bool:
        return not item.relation and (item.name in self.files or item.name == "MEMORY")

    def records(self, name: Any) -> Iterator[Iterable[Item]]:
        return (statement.items for statement in self.files[name])

    def operand(self, subject: Subject, formula: Formula) -> Value:
        return look_up(self, subject.name, subject.measure)

    def calculate(self, symbol: str, operands: list[Any]) -> Value:
        return OPERATIONS[symbol](*operands) if all(map(is_number, operands)) else None

    def command(self, command: str, values: tuple[Any, ...]) -> bool:
        raise NotImplementedError

    def begin(self, item: Item, is_obeyed: bool) -> None:
        """Called before each item, so that a subclass can count and check it."""

    def go_deeper(self, name: Value) -> None:
        """Called before each file or record is opened, likewise."""


class Facts:
    """A short list, addressed by name, last in and first out."""

    def __init__(self, given: Iterable[Fact] = ()) -> None:
        self.stack = list(given)
        self.made: list[Fact] = []  # those that were not given, but added

    def newest(self, name: str) -> Fact | None:
        for fact in reversed(self.stack):
            if fact[0] == name:
                return fact
        return None

    def every(self, name: str) -> list[Value]:
        """All the values of a name, oldest first."""
        return [value for other, value in self.stack if other == name]

    def add(self, name: str, value: Value) -> None:
        self.stack.append(fact := (name, value))
        self.made.append(fact)

    def remove(self, fact: Fact | None) -> None:
        """Take out this very fact, and not another that is equal to it."""
        self.stack = [one for one in self.stack if one is not fact]


T = TypeVar("T")


@dataclass
class Entry(Generic[T]):
    content: T
    activity: Number


class Memory(Generic[T]):
    """Up to `size` entries, the most active first. Equals keep their order.

    CODIL keeps statements in one, and TANTALIZE keeps states.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.entries: list[Entry[T]] = []

    def add(self, content: T, activity: Number = 0) -> list[T]:
        """Store an entry, and return whatever there is then no room for."""
        insort(self.entries, Entry(content, activity), key=lambda entry: -entry.activity)
        return self.trim()

    def trim(self) -> list[T]:
        dropped = [entry.content for entry in self.entries[self.size :]]
        del self.entries[self.size :]
        return dropped

    def sort(self) -> None:
        self.entries.sort(key=lambda entry: -entry.activity)
