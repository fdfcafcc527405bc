"""The record of a run: each decision of the unit, and its caption."""

from typing import NamedTuple

from coursekit.codil.language import COMMANDS, stated
from coursekit.codil.unit import CheckedUnit
from coursekit.core.codil import Fact, File, Statement
from coursekit.words import count, series


class Decision(NamedTuple):
    """One decision of the unit, with all that a picture of it needs."""

    name: str  # of the file that is being read; empty for the text itself
    file: File
    depth: int
    statement: Statement
    place: int  # of the item in the statement
    decision: str
    facts: tuple[Fact, ...]
    touched: tuple[str, ...]  # the names that it read
    made: int  # how many of the newest facts this step added
    activities: tuple[int, ...]  # of the statements, where the file is MEMORY
    printed: int  # how many lines so far

    def caption(self) -> str:
        items, known = self.statement.items, dict(self.facts)
        item, unknown = items[self.place], [name for name in self.touched if name not in known]
        new = series(map(stated, self.facts[len(self.facts) - self.made :]))
        if self.decision in ("command", "condition"):
            return f"{item.name} is a file. Read it as a {self.decision}."
        if self.decision == "record":
            return f"the next record of {item.values[0]} goes on the facts: {new}."
        if self.decision == "nothing":
            why = f"{unknown[-1]} is not known" if unknown else "it lacks an exact number"
            return f"{item.text} is last, but {why}, so nothing is done."
        if self.decision == "obeyed":
            obeyed = f"{item.text} is last, so it is obeyed."
            if item.name in COMMANDS:
                return obeyed
            effect = f"{new} joins the facts." if self.made else "The facts say that already."
            return f"{obeyed} {effect}"
        evidence = []
        for name in self.touched:
            if item.measure and name == item.name:
                amount = sum(other == name for other, _ in self.facts)
                evidence.append(f"{count(amount, 'fact')} named {name}")
            elif name in known:
                evidence.append(stated((name, known[name])))
            else:
                evidence.append(f"nothing about {name}")
        why = f": the facts have {series(evidence)}" if evidence else ""
        if self.decision == "false":
            return f"{item.text} is false{why}. That ends the statement."
        last = self.place == len(items) - 1
        return f"{item.text} is true{why}. " + (f"So {self.name} is true." if last else "Read on.")


class Recorder:
    """Observes a unit. Steps share whatever has not changed between them."""

    def __init__(self, unit: CheckedUnit, text: File) -> None:
        self.unit, self.text = unit, text
        self.steps: list[Decision] = []

    def __call__(self, statement: Statement, place: int, decision: str) -> None:
        unit, facts = self.unit, self.unit.facts
        name = unit.open_files[-1] if unit.open_files else ""
        file, stack = unit.file_named(name) if name else self.text, tuple(facts.stack)
        activities = tuple(int(e.activity) for e in unit.memory.entries) if name == "MEMORY" else ()
        earlier = self.steps[-1] if self.steps else None
        old = {id(fact) for fact in earlier.facts} if earlier else set()
        if earlier:
            file = earlier.file if name == "MEMORY" and earlier.file == file else file
            activities = earlier.activities if earlier.activities == activities else activities
        made = sum(id(fact) not in old for fact in stack)
        if earlier and not made and len(stack) == len(earlier.facts):
            stack = earlier.facts
        touched = tuple(n for n, how in facts.touched.items() if how == "read")
        facts.touched.clear()
        depth, lines = len(unit.open_files), len(unit.printed)
        step = Decision(
            name, file, depth, statement, place, decision, stack, touched, made, activities, lines
        )
        self.steps.append(step)
