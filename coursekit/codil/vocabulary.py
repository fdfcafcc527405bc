"""Which names some statements give and which they ask for, so that a slip can be spotted."""

from collections import defaultdict
from collections.abc import Iterable

from coursekit.codil.syntax import SYSTEM_WORDS, Statement, Subject
from coursekit.codil.values import Value, written


class Vocabulary:
    """Each name or value is kept with the first line that uses it."""

    def __init__(self) -> None:
        self.given: dict[str, int] = {}
        self.asked: dict[str, int] = {}
        self.computed: set[str] = set()
        self.founded: set[str] = set()  # given a value that does not need an earlier one
        self.counted: set[str] = set()
        self.values_given: dict[str, dict[Value, int]] = defaultdict(dict)
        self.values_asked: dict[str, dict[Value, int]] = defaultdict(dict)

    def learn(self, statements: Iterable[Statement], use: str) -> None:
        """Note the words of statements that serve as a "command", a "condition" or "data"."""
        for statement in statements:
            line = statement.line
            for item in statement.items:
                for name, measure in [(item.name, item.measure), *item.subjects()]:
                    self.counted.update([name] if measure else [])
                for subject in item.subjects():
                    self.asked.setdefault(subject.name, line)
                if item.name in SYSTEM_WORDS:
                    for value in item.values if item.name in ("PRINT", "DELETE", "EACH") else ():
                        self.asked.setdefault(written(value), line)
                    continue
                gives = use == "data" or use == "command" and item is statement.items[-1]
                (self.given if gives else self.asked).setdefault(item.name, line)
                self.computed.update([item.name] if gives and item.formula else [])
                if gives and Subject(item.name) not in item.subjects():
                    self.founded.add(item.name)
                for value in item.values:
                    values = self.values_given if gives else self.values_asked
                    values[item.name].setdefault(value, line)


def slip_for(word: str, known: Iterable[str]) -> str:
    """A known word that one slip of the fingers would turn into this one, if there is any.

    >>> slip_for("MAMAL", ["MAMMAL"]), slip_for("ROOM A", ["ROOM B"]), slip_for("JUG1", ["JUG2"])
    ('MAMMAL', '', '')
    """
    return next((other for other in known if _one_slip_apart(word, other)), "")


def _one_slip_apart(typed: str, known: str) -> bool:
    if typed == known or abs(len(typed) - len(known)) > 1:
        return False
    if typed.replace(" ", "") == known.replace(" ", ""):
        return True
    first = next((n for n, pair in enumerate(zip(typed, known)) if pair[0] != pair[1]), None)
    first = min(len(typed), len(known)) if first is None else first
    a, b = typed[first:], known[first:]
    word = known[:first].rpartition(" ")[2] + b.partition(" ")[0]
    if len(word) < 4 or (a[:1] + b[:1]).isdigit():
        return False
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b
