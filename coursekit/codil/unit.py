"""The decision making unit: it compares each item with the facts, and obeys the last."""

from collections.abc import Callable, Iterator
from typing import Any

from coursekit.codil.errors import Fault, Overrun
from coursekit.codil.facts import Facts
from coursekit.codil.memory import Memory
from coursekit.codil.syntax import (
    COMMANDS,
    File,
    Files,
    Formula,
    Item,
    Operation,
    Statement,
    Subject,
    meant,
)
from coursekit.codil.values import Bound, Value, combined, holds, is_number, stated, written

DEEPEST = 200
MEMORY_SIZE = 20

# Told of each decision: the statement, the item's place in it, and what was decided.
Observer = Callable[[Statement, int, str], None]


class Unit:
    def __init__(self, files: Files, limit: int, observer: Observer | None = None) -> None:
        self.files, self.limit, self.observer = dict(files), limit, observer
        self.facts, self.memory = Facts(), Memory[Statement](MEMORY_SIZE)
        self.printed: list[str] = []
        self.crowded_out: list[Statement] = []
        self.open_files: list[str] = []
        self.open_records = self.items_read = 0
        self.span = 0  # how many items an unused fact survives; 0 for ever
        self.changed = False  # whether the last reading of MEMORY changed the facts

    def read(self, statement: Statement, obeying: bool = True, start: int = 0) -> bool:
        """Read items until one is false. Says whether the last was obeyed, or else was true."""
        items = statement.items
        try:
            for index in range(start, len(items)):
                item = items[index]
                self._count_an_item()
                if item.name == "EACH":
                    return self._each(statement, index, obeying)
                is_obeyed = obeying and index == len(items) - 1
                is_file = not item.relation and (item.name in self.files or item.name == "MEMORY")
                if is_obeyed and not item.can_be_obeyed:
                    raise Fault(f"{item.text} can be tested, but it is last, so it must be obeyed.")
                if is_file:
                    self._note(statement, index, "command" if is_obeyed else "condition")
                    result = self.read_file(item.name, is_obeyed) != item.negated
                else:
                    result = self._obey(item) if is_obeyed else self.is_true(item)
                if self.observer and not (is_file and is_obeyed):
                    decisions = ("nothing", "obeyed") if is_obeyed else ("false", "true")
                    self._note(statement, index, decisions[result])
                if not result:
                    return False
        except Fault as fault:
            fault.line = fault.line or statement.line
            raise
        return True

    def read_file(self, name: str, obeying: bool = True) -> bool:
        """As a command, read every statement. As a condition, stop at the first true one."""
        self._go_deeper(name)
        self.open_files.append(name)
        result = False
        if name == "MEMORY":
            result = self._read_memory(obeying)
        else:
            for statement in self.files[name]:
                result |= self.read(statement, obeying)
                if result and not obeying:
                    break
        self.open_files.pop()
        return result

    def is_true(self, item: Item) -> bool:
        """Compare an item with the facts. What is not known is not true."""
        if item.name in COMMANDS or item.relation == "BECOMES":
            raise Fault(f"{item.text} is a command, but this file is being used as a condition.")
        if not item.relation:
            found = self.changed if item.name == "$CHANGED" else self.facts.newest(item.name)
            return bool(found) != item.negated
        known = self._look_up(item.name, item.measure)
        if item.formula:
            value = self.evaluate(item.formula)
            return (value is not None and holds(known, item.relation, value)) != item.negated
        test = all if item.relation == "<>" else any
        return test([holds(known, item.relation, value) for value in item.values]) != item.negated

    def evaluate(self, formula: Formula) -> Value:
        """A formula's value, or None if it needs something that is not known."""
        stack: list[Any] = []
        for part in formula:
            if isinstance(part, Operation):
                operands = stack[-part.operands :]
                stack[-part.operands :] = [combined(part.symbol, operands)]
            elif isinstance(part, Subject):
                value = self._look_up(*part)
                if len(formula) > 1 and isinstance(value, str):
                    raise Fault(f"arithmetic needs numbers, but {part.name} is the word {value}.")
                if len(formula) > 1 and not is_number(value):
                    return None
                stack.append(value)
            else:
                stack.append(part)
        result: Value = stack[0]
        return result

    def file(self, name: Value) -> File:
        if name == "MEMORY":
            return tuple(entry.content for entry in self.memory.entries)
        if not isinstance(name, str) or name not in self.files:
            raise Fault(f"there is no file {written(name)}.{meant(written(name), self.files)}")
        return self.files[name]

    def _look_up(self, name: str, measure: str) -> Value:
        if measure:
            values = self.facts.every(name)
            return len(values) if measure == "NUMBER" else sum(v == values[-1] for v in values[:-1])
        fact = self.facts.newest(name)
        return fact[1] if fact else None

    def _obey(self, item: Item) -> bool:
        if item.name in COMMANDS:
            return self._command(item.name, item.values)
        values: Any = item.values or [None]
        if item.formula:
            values = [self.evaluate(item.formula)]
            if values[0] is None:
                return False
        if item.relation == "BECOMES":
            self.facts.remove(self.facts.newest(item.name))
        for value in values:
            if item.relation[:1] in ("<", ">"):
                if not is_number(value):
                    raise Fault(f"{item.text} needs a number on its right.")
                value = Bound(item.relation, value)
            # MEMORY is read again and again, and would fill the facts with copies.
            if "MEMORY" not in self.open_files or self.facts.newest(item.name) != (
                item.name,
                value,
            ):
                self.facts.add(item.name, value)
        return True

    def _command(self, command: str, values: tuple[Any, ...]) -> bool:
        names = [written(value) for value in values]
        match command:
            case "SAY":
                self.printed.append(" ".join(names))
            case "PRINT" if len(names) == 1 and self._only_a_file(names[0]):
                self._count_an_item(len(self.file(names[0])))
                self.printed += map(repr, self.file(names[0]))
            case "PRINT":
                facts = [self.facts.newest(name) or (f"{name} UNKNOWN", None) for name in names]
                self.printed.append(", ".join(map(stated, facts or self.facts.stack)) + ".")
            case "DELETE":
                before = len(self.facts.stack)
                for name in names:
                    self.facts.remove(self.facts.newest(name))
                return len(self.facts.stack) < before
            case "REMEMBER":
                for statement in [one for name in names for one in self.file(name)]:
                    self._count_an_item()
                    self.crowded_out += self.memory.add(statement)
            case "$FACTS":
                self.facts.room = values[0]
            case "$FORGET":
                self.span = values[0]
            case "$MEMORY":
                self.memory.size = values[0]
                self.crowded_out += self.memory.trim()
        return True

    def _only_a_file(self, name: str) -> bool:
        return (name in self.files or name == "MEMORY") and not self.facts.newest(name)

    def _each(self, statement: Statement, index: int, obeying: bool) -> bool:
        """Use a file as data: put each record on the facts in turn, and read on."""
        result, name = False, statement.items[index].values[0]
        for record in self._records(name, 0):
            already = len(self.facts.made)
            for item in record.items:
                self._count_an_item()
                if not item.can_be_obeyed or item.name == "EACH":
                    raise Fault(f"{name} cannot serve as data, as {item.text} is not a fact.")
                self._obey(item)
            borrowed = self.facts.made[already:]
            del self.facts.made[already:]
            self._note(statement, index, "record")
            self._go_deeper(name)
            self.open_records += 1
            result |= self.read(statement, obeying, index + 1)
            self.open_records -= 1
            for fact in borrowed:
                self.facts.remove(fact)
            if result and not obeying:
                break
        return result

    def _records(self, name: Value, depth: int) -> Iterator[Statement]:
        """A file's statements. One that is just the name of a file stands for all of its own."""
        if depth > DEEPEST:
            raise Overrun(f"{name} contains itself, so it has no end as data.")
        for record in self.file(name):
            self._count_an_item()
            if len(record.items) == 1 and record.items[0].text in self.files:
                yield from self._records(record.items[0].name, depth + 1)
            else:
                yield record

    def _read_memory(self, obeying: bool) -> bool:
        before, result = dict(self.facts.stack), False
        for entry in self.memory.entries[:]:
            if self.read(entry.content, obeying):
                entry.activity += 1
                result = True
                if not obeying:
                    break
        self.memory.sort()
        self.changed = dict(self.facts.stack) != before
        return result

    def _go_deeper(self, name: Value) -> None:
        if len(self.open_files) + self.open_records >= DEEPEST:
            raise Overrun(
                f"{DEEPEST} files are open, one inside another, and {name} is wanted again. "
                "A file that uses itself needs a test that turns false before then."
            )

    def _count_an_item(self, amount: int = 1) -> None:
        if self.span:
            self.facts.forget(self.span)
        self.items_read += amount
        self.facts.clock = self.items_read
        if self.items_read > self.limit:
            raise Overrun(f"{self.limit:,} items have been read, and there is no end in sight.")

    def _note(self, statement: Statement, index: int, decision: str) -> None:
        if self.observer:
            self.observer(statement, index, decision)
