"""The decision making unit with its commands, its limits, and its messages for each fault."""

from collections.abc import Container, Iterable, Iterator
from typing import Any

from coursekit.codil.language import (
    COMMANDS,
    LONGEST,
    MOST_DIGITS,
    LimitExceeded,
    Quoted,
    can_be_obeyed,
    is_a_join,
    meant,
    shown,
    simplest,
    stated,
    written,
)
from coursekit.core import codil as core
from coursekit.core.codil import Fact, Fault, File, Files, Formula, Item, Statement, Subject, Value

ROOM = 31  # for facts
DEEPEST = 200  # files open at once
MOST_PRINTED = 5_000_000  # characters
_TOO_LARGE = 10**MOST_DIGITS


class CheckedUnit(core.Unit):
    commands = COMMANDS
    facts: "LimitedFacts"

    def __init__(self, files: Files, limit: int) -> None:
        super().__init__(files)
        self.facts, self.limit = LimitedFacts(), limit
        self.printed: list[str] = []
        self.crowded_out: list[Statement] = []
        self.items_read = self.characters_printed = 0
        self.forget_after = 0  # how many items an unused fact survives; 0 for ever

    def begin(self, item: Item, is_obeyed: bool) -> None:
        self._count()
        if is_obeyed and not can_be_obeyed(item):
            raise Fault(f"{item.text} can be tested, but it is last, so it must be obeyed.")
        if not is_obeyed and (item.name in COMMANDS or item.relation == "BECOMES"):
            raise Fault(f"{item.text} is a command, but this file is being used as a condition.")

    def go_deeper(self, name: Value) -> None:
        if len(self.open_files) + self.open_records >= DEEPEST:
            raise LimitExceeded(
                f"{DEEPEST} files are open, one inside another, and {name} is wanted again. "
                "A file that uses itself needs a test that turns false before then."
            )

    def _count(self, amount: int = 1) -> None:
        if self.forget_after:
            self.facts.forget(self.forget_after)
        self.items_read += amount
        self.facts.clock = self.items_read
        if self.items_read > self.limit:
            raise LimitExceeded(
                f"{self.limit:,} items have been read, and there is no end in sight."
            )

    def operand(self, subject: Subject, formula: Formula) -> Value:
        value = super().operand(subject, formula)
        if len(formula) == 1 or is_a_join(formula):
            return value
        if isinstance(value, str):
            raise Fault(f"arithmetic needs numbers, but {subject.name} is the word {value}.")
        return value if core.is_number(value) else None

    def calculate(self, symbol: str, operands: list[Any]) -> Value:
        if symbol == "JOIN":
            if len(text := "".join(map(shown, operands))) > LONGEST:
                raise LimitExceeded(f"JOIN has run away, to a text of over {LONGEST:,} characters.")
            return Quoted(text)
        for word in (one for one in operands if isinstance(one, str)):
            raise Fault(f"arithmetic needs numbers, but {shown(word)} is a word.")
        if not all(map(core.is_number, operands)):
            return None  # a bound is no exact number
        if symbol == "/" and operands[1] == 0:
            raise Fault("this divides by zero.")
        result: core.Number = core.OPERATIONS[symbol](*operands)
        if max(abs(result.numerator), result.denominator) >= _TOO_LARGE:
            raise LimitExceeded(
                f"the arithmetic has run away, to a number of over {MOST_DIGITS} digits."
            )
        return simplest(result)

    def records(self, name: Value, depth: int = 0) -> Iterator[Iterable[Item]]:
        """A file's statements. One that is just the name of a file stands for all of its own."""
        if depth > DEEPEST:
            raise LimitExceeded(f"{name} contains itself, so it has no end as data.")
        for record in self.file_named(name):
            self._count()
            if len(record.items) == 1 and record.items[0].text in self.files:
                yield from self.records(record.items[0].name, depth + 1)
            else:
                yield self._as_facts(name, record)

    def _as_facts(self, name: Value, record: Statement) -> Iterator[Item]:
        for item in record.items:
            self._count()
            if not can_be_obeyed(item) or item.name == "EACH":
                raise Fault(f"{name} cannot serve as data, as {item.text} is not a fact.")
            yield item

    def file_named(self, name: Value) -> File:
        if name == "MEMORY":
            return tuple(entry.content for entry in self.memory.entries)
        if not isinstance(name, str) or name not in self.files:
            raise Fault(f"there is no file {written(name)}.{meant(written(name), self.files)}")
        return self.files[name]

    def command(self, command: str, values: tuple[Any, ...]) -> bool:
        names = [written(value) for value in values]
        match command:
            case "SAY":
                self._print(" ".join(map(shown, values)))
            case "PRINT" if len(names) == 1 and self._is_a_file_and_no_fact(names[0]):
                self._count(len(self.file_named(names[0])))
                for statement in self.file_named(names[0]):
                    self._print(repr(statement))
            case "PRINT":
                facts = [self.facts.newest(name) or (f"{name} UNKNOWN", None) for name in names]
                self._print(", ".join(map(stated, facts or self.facts.stack)) + ".")
            case "DELETE":
                before = len(self.facts.stack)
                for name in names:
                    self.facts.remove(self.facts.newest(name))
                return len(self.facts.stack) < before
            case "REMEMBER":
                for statement in [one for name in names for one in self.file_named(name)]:
                    self._count()
                    self.crowded_out += self.memory.add(statement)
            case "$FACTS":
                self.facts.room = values[0]
            case "$FORGET":
                self.forget_after = values[0]
            case "$MEMORY":
                self.memory.size = values[0]
                self.crowded_out += self.memory.trim()
        return True

    def _print(self, line: str) -> None:
        self.characters_printed += len(line) + 1
        if self.characters_printed > MOST_PRINTED:
            raise LimitExceeded(
                f"PRINT and SAY have written {MOST_PRINTED:,} characters, which is the limit."
            )
        self.printed.append(line)

    def _is_a_file_and_no_fact(self, name: str) -> bool:
        return (name in self.files or name == "MEMORY") and not self.facts.newest(name)


class LimitedFacts(core.Facts):
    """Facts with only so much room, which note when and how each has been used."""

    def __init__(self, given: Iterable[Fact] = (), room: int = ROOM) -> None:
        super().__init__(given)
        self.room = room
        self.clock = 0  # items read so far
        self.used: dict[int, int] = {}  # by each fact's id, when it was last read or written
        self.touched: dict[str, str] = {}  # whether each name was first "read" or "written"
        self.unwatched: Container[str] = ()  # names that can be counted without being "read"

    def newest(self, name: str) -> Fact | None:
        self.touched.setdefault(name, "read")
        fact = super().newest(name)
        self.used[id(fact)] = self.clock
        return fact

    def every(self, name: str) -> list[Value]:
        if name not in self.unwatched:
            self.touched[name] = "read"
        facts = [fact for fact in self.stack if fact[0] == name]
        for fact in facts:
            self.used[id(fact)] = self.clock
        return [value for _, value in facts]

    def add(self, name: str, value: Value) -> None:
        if len(self.stack) >= self.room:
            raise LimitExceeded(
                f"there is no room for {stated((name, value))[:60]}: the facts hold {self.room} "
                "items. Replace a fact with BECOMES, DELETE one, let old ones fade with "
                f"$FORGET = 20, or make room with $FACTS = {min(1000, 2 * self.room)}."
            )
        self.touched.setdefault(name, "written")
        super().add(name, value)
        self.used[id(self.stack[-1])] = self.clock

    def remove(self, fact: Fact | None) -> None:
        if fact and self.touched.get(fact[0]) == "written":  # an older one may now be read
            del self.touched[fact[0]]
        super().remove(fact)

    def forget(self, span: int) -> None:
        """Take out the facts that none of the last `span` items has used."""
        self.stack = [one for one in self.stack if self.clock - self.used.get(id(one), 0) < span]
